"""Fish: some rows hold a digit only in as many columns, or the other way round."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from operator import and_

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic import words
from stepsolver.techniques.classic.strong_links import each_digit
from stepsolver.techniques.houses.evidence import absent, clues_of, finder, pencilled, removals
from stepsolver.techniques.houses.subsets import tight_choices
from stepsolver.words.phrases import capital, counted

_TITLES = {2: "X-Wing", 3: "swordfish", 4: "jellyfish"}
_SASHIMI_FINS = ", without which a row would have one place at most"


def _technique(form: str, size: int, rating: float) -> Technique:
    title = f"{form} {_TITLES[size]}".strip()
    shape = f"In {counted(size, 'row')}, a digit's places lie in the same {counted(size, 'column')}"
    lesson = f"{shape}. The rows supply those columns' copies of the digit, so it leaves the rest of the columns."
    if form:
        lesson = (
            f"{shape}, except for a few called fins{_SASHIMI_FINS * (form == 'sashimi')}. Either a fin holds the "
            "digit, or the rows supply those columns' copies of it. A cell elsewhere in the columns that sees every "
            "fin loses the digit both ways."
        )
    return Technique(title.lower().replace(" ", "-"), capital(title), rating, f"{lesson} Rows and columns may swap.")


BASIC = {size: _technique("", size, rating) for size, rating in ((2, 3.2), (3, 3.8), (4, 5.2))}
FINNED = {size: _technique("finned", size, rating) for size, rating in ((2, 4.3), (3, 6.6), (4, 6.8))}
SASHIMI = {size: _technique("sashimi", size, finned.rating) for size, finned in FINNED.items()}


def propagators(rules: Rules) -> Iterator[Finder]:
    for size in BASIC:
        if 2 * size <= rules.board.size:
            yield finder(BASIC[size], each_digit(partial(basic_fish, size)))
            yield finder(FINNED[size], each_digit(partial(finned_fish, size)), costly=size > 2)


def _views(board: Board) -> tuple[tuple[Sequence[House], Sequence[House]], ...]:
    """Base lines and cover lines: rows against columns, then the reverse."""
    rows, columns = board.houses[: board.size], board.houses[board.size : 2 * board.size]
    return (rows, columns), (columns, rows)


def _along(bases: Sequence[House], cells: int) -> list[int]:
    """For each base line, the cover lines in which it meets these cells."""
    return [bitset(map(base.cells.index, members(cells & base.bits))) for base in bases]


@lru_cache(maxsize=4)
def _unseen(rules: Rules, view: int) -> list[list[int]]:
    """For each cell, `_along` of the other cells that it does not see."""
    bases = _views(rules.board)[view][0]
    return [_along(bases, ~(peers | 1 << cell)) for cell, peers in enumerate(rules.peers)]


def _squeezed(lines: Iterable[int], size: int, room: int) -> list[tuple[int, int]]:
    """Each way for `size` base lines to have all their places in exactly `room` cover lines, as two sets of lines."""
    short = [(1 << i, places) for i, places in enumerate(lines) if 0 < places.bit_count() <= room]
    if len(short) < size:
        return []
    return [choice for choice in tight_choices(short, size, room) if choice[1].bit_count() == room]


def basic_fish(size: int, grid: Grid, rank: int) -> Iterator[Deduction]:
    """Each base line holds the digit in a different cover line, which uses it up in them all."""
    for bases, covers in _views(grid.board):
        for chosen, covered in _squeezed(_along(bases, grid.spots[rank]), size, size):
            yield from _step(grid, rank, _pick(bases, chosen), _pick(covers, covered))


def finned_fish(size: int, grid: Grid, rank: int) -> Iterator[Deduction]:
    """With the digit in a victim, the base lines would have to fit it into one cover line too few."""
    free = grid.spots[rank]
    if grid.board.size - grid.holders[rank].bit_count() < size + 2:
        return
    grid.clock.spend(5 * free.bit_count())
    for view, (bases, covers) in enumerate(_views(grid.board)):
        lines, unseen = _along(bases, free), _unseen(grid.rules, view)
        shapes = {
            (chosen, covered | 1 << own)
            for own, cover in enumerate(covers)
            for victim in members(free & cover.bits)
            for chosen, covered in _squeezed(map(and_, lines, unseen[victim]), size, size - 1)
        }
        for chosen, covered in sorted(shapes):
            if free & _cells(_pick(bases, chosen)) & ~_cells(_pick(covers, covered)):
                yield from _step(grid, rank, _pick(bases, chosen), _pick(covers, covered))


def _pick(lines: Sequence[House], chosen: int) -> list[House]:
    return [lines[i] for i in members(chosen)]


def _cells(lines: list[House]) -> int:
    return sum(line.bits for line in lines)


def _step(grid: Grid, rank: int, bases: list[House], covers: list[House]) -> Iterator[Deduction]:
    free, base, cover = grid.spots[rank], _cells(bases), _cells(covers)
    fins, victims, family = free & base & ~cover, free & cover & ~base, BASIC
    if fins:
        victims &= grid.rules.seeing[fins]
        family = SASHIMI if any((free & cover & line.bits).bit_count() < 2 for line in bases) else FINNED
    if victims:
        premises, gone = absent(grid, base & ~cover ^ fins, 1 << rank), removals(grid, victims, 1 << rank)
        areas, other_areas = (tuple(line.cells for line in lines) for lines in (bases, covers))
        marks = Marks(areas, other_areas, members(fins), pencilled(grid, free & base, 1 << rank))
        text = partial(words.fish, grid.board, rank, bases, covers, fins)
        clues = clues_of(grid.rules, (), ((fins, victims),))
        yield Deduction(family[len(bases)], tuple(premises), tuple(gone), text, clues, marks)
