"""Totals and the relations between shades."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from stepsolver.engine.watcher import Cuts
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Deduction, Technique, Trace
from stepsolver.model.facts import Fact, Lacks, Related
from stepsolver.model.grid import Grid
from stepsolver.techniques.totals import ways
from stepsolver.techniques.totals.cuts import known, loosened, replaced
from stepsolver.techniques.totals.equation import Equation
from stepsolver.words.phrases import listed, options

TOTAL_RELATES = Technique(
    "total-relates-shades",
    "Shades tied by a total",
    3.1,
    "A total can tie two shades together before either is known. Two signed cells that make 0 have opposite shades, "
    "since with one shade they could not cancel.",
)
TOTAL_WITH_RELATIONS = Technique(
    "total-with-relations",
    "Total of related cells",
    3.4,
    "Cells known to be alike or opposite can be shaded in only two ways. "
    "A candidate that completes the total in neither of them can go.",
)

_MOST_RELATED = 5


def _shaded(equation: Equation, masks: Masks, shades: dict[int, bool]) -> Masks:
    supposed = masks.copy()
    for cell, shaded in shades.items():
        supposed[cell] &= equation.board.shade_mask(shaded)
    return supposed


def _undecided(grid: Grid, equation: Equation) -> list[int]:
    return [cell for cell in equation.cells if grid.board.shade_of(grid.masks[cell]) is None]


class Signs:
    """Finders over the totals that read shades. What a total allows is remembered by its cells' candidates."""

    def __init__(self, equations: Sequence[Equation]) -> None:
        self._equations = equations
        self._ties = lru_cache(maxsize=4 * len(equations))(self._ties_of)

    def relate(self, grid: Grid) -> Iterator[Deduction]:
        """Two cells are opposite if the total fails with both shaded and with both unshaded; alike likewise."""
        for equation in self._equations:
            if 1 < len(cells := _undecided(grid, equation)) <= _MOST_RELATED:
                grid.clock.spend(equation.sum.cost)
                masks = [mask if cell in equation.tables else 0 for cell, mask in enumerate(grid.masks)]
                for link in self._ties(equation, tuple(masks), tuple(cells)):
                    if grid.relations.opposite(link.cell, link.other) is None:
                        yield self._tie(grid, equation, link)
                        break

    @staticmethod
    def _ties_of(equation: Equation, masks: tuple[int, ...], cells: tuple[int, ...]) -> list[Related]:
        links = (Related(*pair, opposite) for pair in combinations(cells, 2) for opposite in (False, True))
        return [link for link in links if _forced(equation, list(masks), link)]

    @staticmethod
    def _tie(grid: Grid, equation: Equation, link: Related) -> Deduction:
        masks = grid.masks.copy()
        loose = loosened(grid, equation.cells, lambda looser: _forced(equation, looser, link))

        def reason() -> str:
            layout = equation.sum
            made = [
                listed(ways.reach(equation, layout, case, layout.parts)) for case in _against(equation, masks, link)
            ]
            pair = f"{equation.subject(link[:2])} {'alike' if link.opposite else 'in opposite shades'}"
            first = equation.board.names[link.cell]
            ways_round = [f"{text} if {first} is {equation.board.shade_word(bool(s))}" for s, text in enumerate(made)]
            either = made[0] if made[0] == made[1] else "; ".join(ways_round)
            return equation.reason(f"With {pair}, {either}.", f"With {pair}, no combination does that.").text

        premises, clues = known(grid, loose, equation.cells), equation.clues_with(equation.layout)
        return Deduction(TOTAL_RELATES, premises, (link,), reason, clues, equation.marks())

    def use(self, grid: Grid) -> Iterator[Deduction]:
        """A class of related cells has two shadings. What the total rules out in both is ruled out."""
        for equation in self._equations:
            classes: dict[int, list[int]] = {}
            for cell in _undecided(grid, equation):
                classes.setdefault(grid.relations.find(cell)[0], []).append(cell)
            for cells in classes.values():
                if len(cells) > 1 and (deduction := _either_way(grid, equation, cells)):
                    yield deduction


def _against(equation: Equation, masks: Masks, link: Related) -> list[Masks]:
    """The two ways to shade a pair that break the link."""
    return [_shaded(equation, masks, {link.cell: s, link.other: s == link.opposite}) for s in (False, True)]


def _forced(equation: Equation, masks: Masks, link: Related) -> bool:
    return not any(equation.sum.reach(case) & equation.sum.goal for case in _against(equation, masks, link))


def _out_of_reach(equation: Equation, cases: Sequence[Masks], cuts: Cuts) -> str:
    """What the total's cells would make, in either shading, with the first of the removals."""
    (cell, cut), layout, board = cuts[0], equation.sum, equation.board
    supposed = [replaced(case, cell, case[cell] & cut) for case in cases if case[cell] & cut]
    made = dict.fromkeys(listed(ways.reach(equation, layout, case, layout.parts)) for case in supposed)
    rest = " The other removals miss in the same way." * (len(cuts) > 1)
    return f"If {board.names[cell]} were {options(board, cut)}, then {'; or, shaded the other way, '.join(made)}.{rest}"


def _either_way(grid: Grid, equation: Equation, cells: list[int]) -> Deduction | None:
    layout, masks, relations = equation.sum, grid.masks.copy(), grid.relations
    grid.clock.spend(2 * layout.cost)
    flips = {cell: bool(relations.opposite(cells[0], cell)) for cell in cells}
    cases = [
        _shaded(equation, masks, {cell: shaded ^ flip for cell, flip in flips.items()}) for shaded in (False, True)
    ]
    kept = dict.fromkeys(equation.cells, 0)
    for case in cases:
        for part, support in zip(layout.parts, layout.fit(case, layout.goal) or (), strict=False):
            for cell, mask in zip(part.cells, support.masks, strict=True):
                kept[cell] |= mask
    conclusions: tuple[Fact, ...] = tuple(
        Lacks(cell, masks[cell] ^ left) for cell, left in kept.items() if masks[cell] != left
    )
    if not conclusions or not all(kept.values()):
        return None
    links = tuple(dict.fromkeys(link for cell in cells[1:] for link in relations.chain(cells[0], cell)))

    def reason() -> str:
        alike, opposite = ([cell for cell in cells if flips[cell] == flip] for flip in (False, True))
        tie = f"{equation.subject(alike)} share a shade"
        if opposite:
            verb = "is" if len(alike) == 1 else "are"
            tie = f"{equation.subject(alike)} {verb} opposite in shade to {equation.subject(opposite)}"
        left = [text for case in cases if (text := ways.all_ways(equation, layout, case)) is not None]
        cuts = tuple((cell, masks[cell] ^ mask) for cell, mask in kept.items() if masks[cell] != mask)
        texts = [f"That allows only {'; or, shaded the other way, '.join(dict.fromkeys(left))}."] * all(left)
        texts.append(_out_of_reach(equation, cases, cuts))
        texts.append(f"Neither shading has a combination with {ways.placements(equation.board, cuts)}.")
        return equation.reason(*(f"Also, {tie}. {text}" for text in texts)).text

    traces = tuple(Trace("opposite" if link.opposite else "alike", link[:2]) for link in links)
    marks, clues = equation.marks()._replace(traces=traces), equation.clues_with(equation.layout)
    return Deduction(
        TOTAL_WITH_RELATIONS, (*links, *known(grid, masks, equation.cells)), conclusions, reason, clues, marks
    )
