"""The rest of the border, when a total needs a shade somewhere along one stretch of it."""

from collections.abc import Iterable, Iterator, Sequence

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.techniques.shading.border import hull
from stepsolver.techniques.totals import ways
from stepsolver.techniques.totals.equation import Equation
from stepsolver.words.phrases import listed

BORDER_ARC = Technique(
    "border-arc",
    "A total that breaks the border",
    3.7,
    "In yin-yang each shade's border cells form one arc. If a total keeps a stretch of the border from being all "
    "shaded, the shaded arc cannot pass along it, so shaded cells on either side are joined the other way round. "
    "The same holds for the unshaded cells.",
)


class BorderArc(Watcher):
    """A stretch of the border holds a cell that is not `shaded`, so those that are lie together on the rest of it.

    Needs both shades connected. The stretch's two ends count as part of the rest.
    """

    technique = BORDER_ARC
    reads = "shades"
    cost = 6

    def __init__(self, equation: Equation, start: int, edges: int, shaded: bool) -> None:
        self.equation, self.shaded, board = equation, shaded, equation.board
        around = board.rim[start:] + board.rim[: start + 1]
        self._stretch, self.cells = around[: edges + 1], around[edges:]
        self.clues = equation.clues_with(equation.layout)
        self._own, self._other = board.shade_mask(shaded), board.shade_mask(not shaded)

    @property
    def holds(self) -> bool:
        """Whether the total fails with the whole stretch in this shade, whatever the digits."""
        layout = self.equation.sum
        return not layout.reach(self._one_shade()) & layout.goal

    def _one_shade(self) -> Masks:
        board = self.equation.board
        return [self._own if cell in self._stretch else board.full for cell in board.cells]

    def _known(self, masks: Masks, lacking: int) -> list[int]:
        return [place for place, cell in enumerate(self.cells) if not masks[cell] & lacking]

    def narrow(self, masks: Masks) -> Cuts | None:
        if not (own := self._known(masks, self._other)):
            return ()
        first, last, others = own[0], own[-1], self._known(masks, self._own)
        if any(first < place < last for place in others):
            return None
        before = max((place for place in others if place < first), default=0)
        after = min((place for place in others if place > last), default=len(self.cells))
        cuts = [(cell, self._other) for cell in self.cells[first:last]]
        cuts += [(cell, self._own) for cell in self.cells[:before] + self.cells[after:]]
        return tuple((cell, masks[cell] & gone) for cell, gone in cuts if masks[cell] & gone)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """The arc itself is one idea, and what lies beyond each of its ends another."""
        first, parts = self._known(masks, self._other)[0], dict[int, list[tuple[int, int]]]()
        for cell, mask in wanted:
            parts.setdefault(0 if mask & self._other else 1 + (self.cells.index(cell) < first), []).append((cell, mask))
        return map(tuple, parts.values())

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        equation, board = self.equation, self.equation.board
        shade, other = board.shade_word(self.shaded), board.shade_word(not self.shaded)
        made = listed(ways.reach(equation, equation.sum, self._one_shade(), equation.sum.parts))
        ends = f"{board.names[self._stretch[0]]} clockwise to {board.names[self._stretch[-1]]}"
        arc = f"The border's {shade} cells form one arc, which {self._course(masks, wanted)}."
        text, *_ = equation.reason(
            f"Were the border all {shade} from {ends}, then {made}; so a cell there is {other}. {arc}",
            f"That needs a border cell from {ends} to be {other}. {arc}",
        )
        return Reason(text, Marks(areas=(self._stretch,)))

    def _course(self, masks: Masks, wanted: Cuts | None) -> str:
        board, own, others = self.equation.board, self._known(masks, self._other), self._known(masks, self._own)
        names, other = [board.names[cell] for cell in self.cells], board.shade_word(not self.shaded)
        if wanted and not wanted[0][1] & self._other:
            before = self.cells.index(wanted[0][0]) < own[0]
            wall = max(p for p in others if p < own[0]) if before else min(p for p in others if p > own[-1])
            return (
                f"holds {names[own[0 if before else -1]]} and can pass neither that cell nor the {other} {names[wall]}"
            )
        blocked = [f". But {names[place]} on the way is {other}" for place in others if own[0] < place < own[-1]]
        return f"must join {names[own[0]]} to {names[own[-1]]} the other way round{''.join(blocked[:1])}"


def border_arcs(equations: Sequence[Equation]) -> Iterator[Watcher]:
    for equation in equations:
        rim = equation.board.rim
        if len(places := [(place, 0) for place, cell in enumerate(rim) if cell in equation.tables]) > 1:
            arcs = (BorderArc(equation, *hull(len(rim), places), shaded) for shaded in (False, True))
            yield from (arc for arc in arcs if arc.holds)
