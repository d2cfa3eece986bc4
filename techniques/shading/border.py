"""The border of a grid in which both shades are connected: its shade changes at most twice.

Each technique reads the list of such shadings, less those that frame parity or some witnesses rule out.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import BROKEN, Finder, Inference, Propagator, Reason
from stepsolver.engine.removals import as_premises
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import MOST_CLUES, Deduction, Technique
from stepsolver.model.facts import Shade
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading import border_words as words
from stepsolver.techniques.shading.patches import Tie
from stepsolver.techniques.shading.shading_rules import ShadePropagator, Shades, ShadingRules
from stepsolver.techniques.shading.witnesses import Witness, border_of, frame_edges, possible_witnesses, witnesses

RIM = Technique(
    "rim",
    "Rim",
    2.8,
    "When both shades are connected, the shade changes at most twice round the border, or their paths would cross. "
    "So once both shades are on the border, the stretch between two cells of one shade that avoids the other is "
    "all that shade.",
)
RIM_RELATIONS = Technique(
    "rim-relations",
    "Alike and opposite round the rim",
    3.4,
    "The shade changes at most twice round the border, and there is a change on each side of two opposite cells. "
    "Once both changes are accounted for, every other stretch of the border has one shade, even if it is not yet "
    "known which.",
)
BORDER_ARC = Technique(
    "border-arc",
    "A clue that breaks the border",
    3.7,
    "When both shades are connected, each one's border cells form one arc. If a clue keeps a stretch of the border "
    "from being all of a shade, that arc cannot pass along it, so its cells on either side join the other way round.",
)
BORDER_CHANGES = Technique(
    "border-changes",
    "Clues that use up the border's changes",
    4.1,
    "When both shades are connected, the border changes shade at most twice. If clues keep each of two stretches of "
    "it from being all one shade, those stretches hold both changes, and each arc between them has one shade.",
    formerly=("rim-clashes",),
)
FRAME_PARITY = Technique(
    "frame-parity",
    "Frame parity",
    5.5,
    "Every 2x2 block of a yin-yang holds both shades, so the line between the shades passes each inner grid point "
    "once. Colour the points like a chessboard: the line alternates, which fixes the parity of its two ends. "
    "Each shade owns an odd number of the frame's unit edges on a grid of odd size, and an even number otherwise.",
)
FRAME_RELATIONS = Technique(
    "frame-relations",
    "Frame parity pairs",
    5.6,
    "Frame parity lets the second change of shade on the border fall only at every other place, once the first is "
    "fixed. The border cells between those places are alike in pairs.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    shading = ShadingRules(rules)
    if not shading.both_connected:
        return
    yield Rim(shading)
    yield Finder(RIM_RELATIONS, partial(_relations, RIM_RELATIONS, shading, ()))
    if possible := possible_witnesses(rules):
        yield Finder(BORDER_CHANGES, partial(_relations, BORDER_CHANGES, shading, possible))
        if lasting := witnesses((witness for witness in possible if not witness.clues[1:]), Grid.empty(rules)):
            yield BorderArc(shading, rules, lasting)
    if len(shading.no_block) == 2:
        yield (frame := FrameParity(shading))
        yield Finder(FRAME_RELATIONS, frame.relations)


class Rim(ShadePropagator):
    """Border cells take the shade on which all shadings that fit the known shades agree.

    A subclass adds limits, and infers only what needs them.
    """

    technique = RIM
    cost = 8

    def __init__(self, shading: ShadingRules) -> None:
        super().__init__(shading.board, shading.uncrossed)
        self.variables, self.border = self.board.rim, border_of(self.board)
        self._ideas = Memo(self._work_out)

    def limits(self, shades: Shades) -> Sequence[int] | None:
        return None

    def infer(self, grid: Grid) -> Iterator[Inference]:
        light, dark = grid.shades
        for removals in self._ideas[light & self.plane.rim, dark & self.plane.rim]:
            yield Inference(removals, partial(self._reason, grid))

    def _ties(self, shades: Shades) -> list[Shade]:
        return [Shade(cell, shaded) for shaded in (False, True) for cell in members(shades[shaded] & self.plane.rim)]

    def _work_out(self, shades: Shades) -> list[Removals]:
        border, limits = self.border, self.limits(shades)
        plain = border.fitting(self._ties(shades))
        if not (alive := plain & border.fitting(limits or ())):
            return [BROKEN] if plain or limits is None else []
        old = shades if limits is None else border.agreed(plain)
        new = (cells & ~before for cells, before in zip(border.agreed(alive), old, strict=True))
        return [idea for shaded, cells in enumerate(new) if cells for idea in self.ideas(cells, bool(shaded))]

    def ideas(self, cells: int, shaded: bool) -> list[Removals]:
        return [self.plane.paint(cells, shaded)]

    def _reason(self, grid: Grid, wanted: Removals) -> Reason:
        """It rests on the known cells nearest to those that it decides."""
        goals, rim = [Shade(cell, not mask & self.board.shaded) for cell, mask in wanted], self.board.rim
        start = rim.index(goals[0].cell) if goals else 0
        away = {cell: min((place - start) % len(rim), (start - place) % len(rim)) for place, cell in enumerate(rim)}
        ties = sorted(self._ties(grid.shades), key=lambda tie: -away[tie.cell])
        target = self.border.fitting(goals) if goals else 0
        kept, limits = self.border.support(ties, self.limits(grid.shades) or (), target)
        reason = self.argue(kept, limits, goals)
        return reason._replace(premises=self.known(grid, bitset(tie.cell for tie in kept)))

    def argue(self, ties: list[Tie], limits: list[int], goals: list[Shade]) -> Reason:
        return Reason(partial(words.rim, self.board, ties, goals))


class BorderArc(Rim):
    """With the witnesses that hold whatever the digits. Whole clues come last, so that they are told if they do."""

    technique = BORDER_ARC

    def __init__(self, shading: ShadingRules, rules: Rules, lasting: dict[int, Witness]) -> None:
        super().__init__(shading)
        empty = Grid.empty(rules)
        self._witnesses = {part.limit: part for whole in lasting.values() for part in whole.shorter(empty)} | lasting
        self._grounds = {witness: witness.grounds(empty) for witness in self._witnesses.values()}
        self._uncrossed = self.clues
        self.clues = cited(self.clues, *(grounds.clues for grounds in self._grounds.values()))

    def limits(self, shades: Shades) -> Sequence[int]:
        return [limit for limit, witness in self._witnesses.items() if witness.is_open(shades)]

    def ideas(self, cells: int, shaded: bool) -> list[Removals]:
        return [self.plane.paint(group, shaded) for group in self.plane.groups(cells)]

    def argue(self, ties: list[Tie], limits: list[int], goals: list[Shade]) -> Reason:
        used = {witness: self._grounds[witness] for witness in map(self._witnesses.__getitem__, limits)}
        clues = cited(self._uncrossed, *(grounds.clues for grounds in used.values()))
        return Reason(partial(words.changes, self.board, ties, used, goals), clues=clues)


class FrameParity(Rim):
    """With both shades on the border, each owns a number of frame edges that has the parity of the grid's size.

    Needs both block bans too. The boundary is then one path through all the inner grid points, and a path's length
    fixes whether its ends have the same chessboard colour.
    """

    technique = FRAME_PARITY

    def __init__(self, shading: ShadingRules) -> None:
        super().__init__(shading)
        self.clues, board = shading.clues, self.board
        self._parity = bitset(
            position
            for position, shaded in enumerate(self.border.shadings)
            if shaded in (0, self.plane.rim) or frame_edges(board, shaded) % 2 == board.size % 2
        )

    def limits(self, shades: Shades) -> Sequence[int]:
        return [self._parity]

    def ideas(self, cells: int, shaded: bool) -> list[Removals]:
        return [(removal,) for removal in self.plane.paint(cells, shaded)]

    def _arcs(self, ties: list[Tie], goals: Sequence[Tie]) -> set[int]:
        """The shorter arc of each shading that only parity rules out."""
        border = self.border
        failing = border.fitting(ties) & ~(border.fitting(goals) if goals else 0)
        return {min(arc := border.shadings[n], arc ^ self.plane.rim, key=int.bit_count) for n in members(failing)}

    def argue(self, ties: list[Tie], limits: list[int], goals: list[Shade]) -> Reason:
        return Reason(lambda: words.frame(self.board, ties, goals[0] if goals else None, self._arcs(ties, goals)))

    def relations(self, grid: Grid) -> Iterator[Deduction]:
        if proof := self.border.proof(grid, [self._parity]):
            arcs = self._arcs(proof.ties, [proof.goal])
            told = words.frame(self.board, proof.ties, proof.goal, arcs)
            yield proof._replace(conclusions=(proof.goal,)).deduction(grid, FRAME_RELATIONS, told, self.clues)


def _relations(name: Technique, shading: ShadingRules, possible: Sequence[Witness], grid: Grid) -> Iterator[Deduction]:
    """What follows from known relations and shades, with those of the possible witnesses that hold by now."""
    border = border_of(grid.board)
    alive = border.fitting(border.known(grid))
    found = witnesses((witness for witness in possible if alive & ~witness.limit), grid)
    if (found or not possible) and (proof := border.proof(grid, list(found))):
        used = {found[limit]: found[limit].grounds(grid) for limit in proof.limits}
        clues = cited(shading.uncrossed, *(grounds.clues for grounds in used.values()))
        told = words.changes(grid.board, proof.ties, used, proof.conclusions)
        digits = as_premises(grid.rules, (gone for grounds in used.values() for gone in grounds.premises))
        if len(clues) <= MOST_CLUES:
            yield proof.deduction(grid, name, told, clues, *digits)
