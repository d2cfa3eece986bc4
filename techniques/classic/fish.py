"""Fish: some rows hold a digit only in as many columns, or the other way round."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from stepsolver.core.bitset import members
from stepsolver.core.board import Board, House
from stepsolver.core.deduction import Deduction, Finder, Marks, Technique
from stepsolver.core.grid import Grid
from stepsolver.core.rules import Rules
from stepsolver.core.words import capital, counted, listed
from techniques.classic.evidence import absent, cited, pencilled, removals, seeing
from techniques.classic.phrases import spots
from techniques.classic.subsets import tight_choices
from techniques.classic.survey import each_digit

_TITLES = {2: "X-Wing", 3: "swordfish", 4: "jellyfish"}


def _technique(form: str, size: int, rating: float) -> Technique:
    title = f"{form} {_TITLES[size]}".strip()
    shape = f"In {counted(size, 'row')}, a digit's places lie in the same {counted(size, 'column')}"
    lesson = f"{shape}. The rows supply those columns' copies of the digit, so it leaves the rest of the columns."
    if form:
        lesson = (
            f"{shape}, except for a few called fins. Either a fin holds the digit, or the rows supply those columns' "
            "copies of it. A cell elsewhere in the columns that sees every fin loses the digit both ways."
        )
    if form == "sashimi":
        lesson = lesson.replace("called fins", "called fins, without which a row would have one place at most")
    return Technique(title.lower().replace(" ", "-"), capital(title), rating, f"{lesson} Rows and columns may swap.")


BASIC = {size: _technique("", size, rating) for size, rating in ((2, 3.2), (3, 3.8), (4, 5.2))}
FINNED = {size: _technique("finned", size, rating) for size, rating in ((2, 4.3), (3, 6.6), (4, 6.8))}
SASHIMI = {size: _technique("sashimi", size, finned.rating) for size, finned in FINNED.items()}
TECHNIQUES = (*BASIC.values(), *FINNED.values(), *SASHIMI.values())


class _Fish(NamedTuple):
    rank: int
    bases: list[House]
    covers: list[House]
    fins: int


def rungs(rules: Rules) -> Iterator[Finder]:
    for size in BASIC:
        if 2 * size <= rules.board.size:
            yield Finder(BASIC[size], each_digit(partial(basic_fish, size)))
            yield Finder(FINNED[size], each_digit(partial(finned_fish, size)), costly=size > 2)


def _views(board: Board, free: int) -> Iterator[tuple[Sequence[House], Sequence[House], list[int]]]:
    """Rows against columns, then the reverse: base lines, cover lines, and each base's places as a set of covers."""
    n = board.size
    by_row, by_column = [free >> row * n & board.unshaded for row in range(n)], [0] * n
    for cell in members(free):
        by_column[cell % n] |= 1 << cell // n
    yield board.houses[:n], board.houses[n : 2 * n], by_row
    yield board.houses[n : 2 * n], board.houses[:n], by_column


def basic_fish(size: int, grid: Grid, rank: int) -> Iterator[Deduction]:
    """Each base line holds the digit in a different cover line, which uses it up in them all."""
    for bases, covers, lines in _views(grid.board, grid.spots[rank]):
        short = [(1 << i, line) for i, line in enumerate(lines) if 1 < line.bit_count() <= size]
        for chosen, covered in tight_choices(short, size, size):
            if covered.bit_count() == size:
                yield from _step(grid, rank, _pick(bases, chosen), _pick(covers, covered))


def finned_fish(size: int, grid: Grid, rank: int) -> Iterator[Deduction]:
    """With the digit in a victim, the base lines would have to fit it into one cover line too few."""
    board, free = grid.board, grid.spots[rank]
    if sum(bool(free & row.bits) for row in board.houses[: board.size]) < size + 2:
        return
    shapes: dict[tuple[int, int, int], tuple[list[House], list[House]]] = {}
    for victim in members(free):
        grid.clock.spend(20)
        own = divmod(victim, board.size)
        for turn, (bases, covers, lines) in enumerate(_views(board, free & ~grid.rules.peers[victim] ^ 1 << victim)):
            short = [(1 << i, line) for i, line in enumerate(lines) if 0 < line.bit_count() < size]
            for chosen, covered in tight_choices(short, size, size - 1) if len(short) >= size else ():
                covered |= 1 << own[1 - turn]
                if covered.bit_count() == size:
                    shapes[turn, chosen, covered] = _pick(bases, chosen), _pick(covers, covered)
    for bases, covers in shapes.values():
        if free & _cells(bases) & ~_cells(covers):
            yield from _step(grid, rank, bases, covers)


def _pick(lines: Sequence[House], chosen: int) -> list[House]:
    return [lines[i] for i in members(chosen)]


def _cells(lines: list[House]) -> int:
    return sum(line.bits for line in lines)


def _step(grid: Grid, rank: int, bases: list[House], covers: list[House]) -> Iterator[Deduction]:
    free, base, cover = grid.spots[rank], _cells(bases), _cells(covers)
    fins, victims, family = free & base & ~cover, free & cover & ~base, BASIC
    if fins:
        victims &= seeing(grid.rules, fins)
        family = SASHIMI if any((free & cover & line.bits).bit_count() < 2 for line in bases) else FINNED
    if victims:
        yield Deduction(
            family[len(bases)],
            tuple(absent(grid, base & ~cover ^ fins, 1 << rank)),
            tuple(removals(grid, victims, 1 << rank)),
            partial(_tell, grid.board, _Fish(rank, bases, covers, fins)),
            cited(grid.rules, (), ((fins, victims),)),
            Marks(
                tuple(line.cells for line in bases),
                tuple(line.cells for line in covers),
                tuple(members(fins)),
                pencilled(grid, members(free & base), 1 << rank),
            ),
        )


def _lines(lines: list[House]) -> str:
    return f"{lines[0].kind}s {listed(line.name.split()[-1] for line in lines)}"


def _tell(board: Board, fish: _Fish) -> str:
    digit, bases, covers = fish.rank + board.low, _lines(fish.bases), _lines(fish.covers)
    if not fish.fins:
        return f"{capital(bases)} can hold {digit} only in {covers}, so they take the {digit} of each of those lines."
    return (
        f"Either {spots(board, fish.fins, 'or')} is {digit}, or {bases} can hold {digit} only in {covers} and take the "
        f"{digit} of each of those lines."
    )
