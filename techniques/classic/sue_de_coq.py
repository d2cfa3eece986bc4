"""Sue de Coq: cells in two crossing houses with just enough digits to fill them."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import members
from stepsolver.model.board import House
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Fact
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic import words
from stepsolver.techniques.classic.almost_locked import subsets
from stepsolver.techniques.classic.strong_links import crossings
from stepsolver.techniques.houses.evidence import clues_of, finder, limited, pencilled, places, removals

SUE_DE_COQ = Technique(
    "sue-de-coq",
    "Sue de Coq",
    7.5,
    "Take cells where a line crosses a box, with a few more from the line and from the box. If they have just enough "
    "digits to fill them, each digit is used as often as the two houses allow. It then leaves the rest of the house "
    "that holds all its places among these cells.",
)

_MOST_DIGITS = 7
_MOST_WING_DIGITS = 6
_MOST_CELLS = 10
"""Houses with more empty cells than this have too many subsets to try."""

Part = tuple[int, int]
"""Cells, and all the ranks that they may take."""


def propagators(rules: Rules) -> Iterator[Finder]:
    yield finder(SUE_DE_COQ, sue_de_coq, costly=True)


def _parts(grid: Grid, cells: int, room: int) -> list[Part]:
    return subsets(tuple((cell, grid.ranks[cell]) for cell in members(cells)), room)


def _wings(grid: Grid, cells: int, ranks: int) -> list[tuple[Part, int]]:
    """Sets of these cells that must take some of these ranks, each with how many at least."""
    parts = _parts(grid, cells, _MOST_WING_DIGITS)
    grid.clock.spend(len(parts) // 4 + 5)
    return [(part, taken) for part in parts if (taken := part[0].bit_count() - (part[1] & ~ranks).bit_count()) > 0]


def sue_de_coq(grid: Grid) -> Iterator[Deduction]:
    """The two wings take different digits from the crossing, and leave it only as many digits as it has cells."""
    empty = grid.board.everywhere ^ grid.placed
    done: set[Fact] = set()
    for box, lines in crossings(grid.rules):
        for line in lines if box.kind == "box" else ():
            if max((house.bits & empty).bit_count() for house in (box, line)) <= _MOST_CELLS:
                for hub, one, other in _patterns(grid, box.bits & empty, line.bits & empty):
                    step = _step(grid, hub, (box, one), (line, other))
                    if step and not done.issuperset(step.conclusions):
                        done.update(step.conclusions)
                        yield step


def _patterns(grid: Grid, box: int, line: int) -> Iterator[tuple[Part, Part, Part]]:
    if (box & line).bit_count() < 2:
        return
    for cells, ranks in _parts(grid, box & line, _MOST_DIGITS):
        spare = ranks.bit_count() - cells.bit_count()
        if spare >= 2 and cells.bit_count() >= 2 and (box_wings := _wings(grid, box ^ cells, ranks)):
            for other, taken in _wings(grid, line ^ cells, ranks):
                for one, also_taken in box_wings:
                    if taken + also_taken == spare and not one[1] & other[1] & ranks and not one[0] & other[0]:
                        yield (cells, ranks), one, other


def _step(grid: Grid, hub: Part, one: tuple[House, Part], other: tuple[House, Part]) -> Deduction | None:
    gone, shares = [], []
    for (house, (cells, ranks)), (_, (_, far_ranks)) in ((one, other), (other, one)):
        used = ranks | hub[1] & ~far_ranks
        gone += removals(grid, house.bits & ~hub[0] & ~cells & places(grid, used), used)
        shares.append((house, cells, ranks))
    if not gone:
        return None
    own = hub[0] | one[1][0] | other[1][0]
    marks = Marks((one[0].cells,), (other[0].cells,), members(own), pencilled(grid, own))
    text, clues = partial(words.sue_de_coq, grid.board, hub, shares), clues_of(grid.rules, (one[0], other[0]))
    return Deduction(SUE_DE_COQ, tuple(limited(grid, members(own))), tuple(dict.fromkeys(gone)), text, clues, marks)
