"""The sentences of singles, locked candidates and subsets. Cell sets and rank sets are integers."""

from collections.abc import Collection

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.techniques.houses.evidence import pencilled
from stepsolver.words.digits import a_digit, digits, spots
from stepsolver.words.phrases import capital, listed, named

_MOST_BLOCKERS_NAMED = 4


def last_cell(board: Board, house: House, rank: int) -> str:
    return f"{capital(house.name)} has one empty cell and lacks only {a_digit(board, rank)}."


def hidden_single(board: Board, house: House, rank: int, blockers: Collection[int], ruled_out: int) -> str:
    needs, digit = f"{capital(house.name)} needs {a_digit(board, rank)}", rank + board.low
    if not blockers or len(blockers) > _MOST_BLOCKERS_NAMED or ruled_out.bit_count() > _MOST_BLOCKERS_NAMED:
        return f"{needs}, and only one of its cells can still take it."
    where = named(board, sorted(blockers))
    blocks = f"the {digit}s at {where} block" if len(blockers) > 1 else f"the {digit} at {where} blocks"
    if ruled_out:
        return f"{needs}. It is ruled out of {spots(board, ruled_out)}, and {blocks} all but one of the other cells."
    return f"{needs}, and {blocks} all its empty cells but one."


def naked_single(board: Board, cell: int, seen: int, ruled_out: int) -> str:
    name = board.names[cell]
    if not seen:
        return f"Only one digit is left for {name}."
    if not ruled_out:
        return f"{name} sees every digit but one: {digits(board, seen)}."
    return f"{name} sees {digits(board, seen)}, and cannot be {digits(board, ruled_out, 'or')}."


def places_left(board: Board, house: House, rank: int, left: int, technique: Technique | None = None) -> Wording:
    text = f"{capital(house.name)} has {'one' if left else 'no'} place left for {a_digit(board, rank)}."
    return Wording(text, Marks((house.cells,)), technique, f"its only place in {house.name}")


def _must_be(board: Board, house: House, rank: int, places: int) -> str:
    return f"The {rank + board.low} of {house.name} must be in {spots(board, places, 'or')}"


def locked(grid: Grid, house: House, rank: int, places: int, victims: int, technique: Technique) -> Wording:
    rules, opening, digit = grid.rules, _must_be(grid.board, house, rank, places), rank + grid.board.low
    marks = Marks((house.cells,), candidates=pencilled(grid, places, 1 << rank))
    cover = next((other for other in rules.houses if not (places | victims) & ~other.bits), None)
    cause = f"the {digit} of {house.name} is in {cover.name if cover else spots(grid.board, places, 'or')}"
    if cover:
        text = f"{opening}, which makes it the {digit} of {cover.name} too."
        if places == house.bits & cover.bits:
            text = f"{capital(cause)}, so the rest of {cover.name} has none."
        return Wording(text, marks._replace(other_areas=(cover.cells,)), technique, cause)
    pairs = ((place, victim) for place in members(places) for victim in members(victims))
    means = list(dict.fromkeys(source.name for pair in pairs if (source := rules.seen_through(*pair))))
    through = f", counting {listed(means)}," if 0 < len(means) < 3 else ""
    marks = marks._replace(houses=tuple(h.cells for h in grid.board.houses if h.bits & places and h.bits & victims))
    return Wording(f"{opening}. A cell that sees each of these{through} cannot hold another.", marks, technique, cause)


def direct_lock(grid: Grid, house: House, rank: int, places: int, other: House, blocked: int) -> Wording:
    board = grid.board
    return Wording(
        f"{_must_be(board, house, rank, places)}, which keeps it out of {spots(board, blocked)}. "
        f"{capital(other.name)} then has one place left for {a_digit(board, rank)}.",
        Marks((other.cells,), (house.cells,), candidates=pencilled(grid, places, 1 << rank)),
    )


def naked_subset(grid: Grid, cells: int, ranks: int, victims: int, technique: Technique) -> Wording:
    houses = [house for house in grid.rules.houses if not cells & ~house.bits and victims & house.bits]
    use = f", so between them they use those digits up in {' and '.join(house.name for house in houses)}"
    if victims & ~union(house.bits for house in houses):
        use = ". They see each other, so they use those digits up for any cell that sees them all"
    marks = Marks(tuple(house.cells for house in houses), (), members(cells), pencilled(grid, cells))
    where = spots(grid.board, cells)
    text = f"{where} can only be {digits(grid.board, ranks, 'or')}{use}."
    return Wording(text, marks, technique, f"{where} use up {digits(grid.board, ranks)}")


def hidden_subset(grid: Grid, house: House, cells: int, ranks: int, technique: Technique | None = None) -> Wording:
    which, where = digits(grid.board, ranks), spots(grid.board, cells)
    text = f"In {house.name}, the digits {which} fit only in {where}, so they fill those cells."
    marks = Marks((house.cells,), (), members(cells), pencilled(grid, cells, ranks))
    return Wording(text, marks, technique, f"{house.name} has {which} only in {where}")


def direct_subset(grid: Grid, house: House, cells: int, ranks: int, rank: int) -> Wording:
    subset = hidden_subset(grid, house, cells, ranks)
    return subset._replace(text=f"{subset.text} That leaves one place there for {a_digit(grid.board, rank)}.")
