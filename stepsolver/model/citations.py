"""The houses and shading properties that a deduction rests on, read off the cells that it speaks of.

Nothing is proven here, so it is quick, and may name one that the argument could do without. `verify` does the proof.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Marks
from stepsolver.model.facts import Excludes, Fact, Holds, Implies, Lacks, Related, Shade, cells_of, excluded
from stepsolver.model.primitives import Connected, Island, Islands, NoBlock, PerHouse, Primitive, Skyline
from stepsolver.model.properties import properties_of
from stepsolver.model.rules import Rules

_WINDOW = 4
_ON_ISLANDS = (Island, Islands, Skyline)


class Citations(NamedTuple):
    houses: tuple[str, ...] = ()
    properties: tuple[str, ...] = ()


def citations(rules: Rules, deduction: Deduction, inner: Iterable[Citations] = ()) -> Citations:
    """A trial cites what its `inner` steps cite, the houses that its digits clear, and any whose places it tries."""
    board = rules.board
    if deduction.kind in ("assume", "convention"):
        return Citations()
    if deduction.kind == "search":
        return Citations(tuple(house.name for house in board.houses), tuple(properties_of(rules)))
    if deduction.steps:
        names = {name for part in inner for names in part for name in names}
        names.update(house.name for house in _split_houses(board, deduction))
        names.update(board.house_names[house] for house in _cleared(board, deduction))
        houses = tuple(house.name for house in board.houses if house.name in names)
        # Relations may follow from the failed case by way of the shading, as they do round the rim.
        relating = any(isinstance(fact, Related) for fact in deduction.conclusions)
        return Citations(houses, tuple(name for name in properties_of(rules) if relating or name in names))
    if (marks := deduction.marks).properties is not None:
        return Citations(tuple(house.name for house in board.houses if house.cells in marks.houses), marks.properties)
    if not rules.primitives and _is_hidden_single(deduction):
        return Citations(_houses_of_single(board, deduction))
    facts = list(_plain((*deduction.premises, *deduction.conclusions)))
    cells = _cells(deduction, facts)
    if not rules.primitives:
        return Citations(_houses(board, deduction, cells))
    stated = _in_play(rules, deduction.clues, cells)
    spanned = bitset(cell for rule in stated for cell in rule.cells)
    houses = _houses(board, deduction, (cells | spanned) & ~_shade_only(facts, stated))
    return Citations(houses, _properties(rules, facts, stated, cells | spanned) if board.shading else ())


def _is_hidden_single(deduction: Deduction) -> bool:
    marks = deduction.marks
    return len(marks.areas) == 1 and marks == Marks(marks.areas) and [*map(type, deduction.conclusions)] == [Holds]


def _houses_of_single(board: Board, single: Deduction) -> tuple[str, ...]:
    """Its house, and those through which digits block the rest. Most of a classic's steps take this short way."""
    house, named, blockers = bitset(single.marks.areas[0]), 1 << single.conclusions[0].cell, []
    for fact in single.premises:
        named |= 1 << fact.cell
        if isinstance(fact, Holds) and not house >> fact.cell & 1:
            blockers.append(fact)
    chosen = {house, *_blocking(board, blockers, house & ~named)}
    return tuple([name for bits, name in board.house_names.items() if bits in chosen])


def _plain(facts: Iterable[Fact]) -> Iterator[Fact]:
    for fact in facts:
        if isinstance(fact, Implies):
            yield from _plain((*fact.conditions, *fact.results))
        else:
            yield fact


def _cells(deduction: Deduction, facts: list[Fact]) -> int:
    marks = deduction.marks
    return bitset((*cells_of(facts), *marks.cells, *(cell for cell, _ in marks.candidates)))


def _in_play(rules: Rules, clues: tuple[int, ...], cells: int) -> list[Primitive]:
    """The primitives of the cited clues. Of a clue that is repeated all over the grid, only those at these cells."""
    found = []
    for clue in clues:
        stated = rules.by_clue.get(clue, [])
        if len(stated) > 2 * rules.board.size:
            stated = [rule for rule in stated if any(cells >> cell & 1 for cell in rule.cells)] or stated
        found += stated
    return found


def _shade_only(facts: list[Fact], stated: list[Primitive]) -> int:
    """The cells whose digits play no part. Those of an island do if a clue adds them up or takes the largest."""
    if not all(isinstance(rule, _ON_ISLANDS) for rule in stated):
        return 0
    shades = [fact for fact in facts if isinstance(fact, Shade | Related)]
    if any(map(_reads_island_digits, stated)) or any(isinstance(f, Excludes) for f in facts):
        shades = [fact for fact in shades if isinstance(fact, Shade) and fact.shaded]
    return bitset(cells_of(shades)) & ~bitset(fact.cell for fact in facts if isinstance(fact, Holds | Lacks))


def _reads_island_digits(rule: Primitive) -> bool:
    if isinstance(rule, Island):
        return (rule.total, rule.height, rule.size_times_total) != (None, None, None)
    return isinstance(rule, Skyline)


def _houses(board: Board, deduction: Deduction, cells: int) -> tuple[str, ...]:
    """Those in the picture, those that confine or block a digit, and enough more to join all cells that may clash."""
    if not cells:
        return ()
    marks, chosen = deduction.marks, set()
    pictured = sets = 0
    for area in map(bitset, (*marks.areas, *marks.other_areas)):
        if area in board.house_names:
            chosen.add(area)
            pictured |= area
        else:
            sets |= area
    unnamed = pictured & ~cells
    blockers = [f for f in deduction.premises if isinstance(f, Holds) and unnamed and not pictured >> f.cell & 1]
    if unnamed and not marks.candidates:
        # The pattern's own cells, and those that it clears, may keep a digit out of a house just as well.
        own = (*marks.cells, *cells_of(deduction.conclusions))
        across = [(cell, area) for cell in own for area in chosen if area & unnamed and not area >> cell & 1]
        chosen.update(house.bits for cell, area in across for house in board.houses_at[cell] if house.bits & area)
    chosen.update(_blocking(board, blockers, unnamed), map(bitset, marks.houses))
    groups = [(cells | sets) & ~bitset(f.cell for f in blockers if not deduction.clues and len(marks.areas) == 1)]
    if marks.candidates and not deduction.clues and not deduction.needs_unique:
        groups = _places(board, deduction, sets, unnamed)
        for rank, places in enumerate(groups):
            chosen.update(house.bits for house in _confining(board, deduction.premises, rank, places))
    for group in groups:
        if group & group - 1 and all(group & ~house for house in chosen):
            for house in sorted(board.house_names, key=lambda house: -(house & group).bit_count()):
                if (part := house & group) & part - 1 and all(part & ~other for other in chosen):
                    chosen.add(house)
    return tuple(name for house, name in board.house_names.items() if house in chosen)


def _blocking(board: Board, blockers: list[Holds], cells: int) -> Iterator[int]:
    """The houses through which placed digits keep themselves out of these cells."""
    left: dict[int, int] = {}
    for cell, rank, _ in blockers:
        for house in board.houses_at[cell]:
            if house.bits & left.setdefault(rank, cells):
                left[rank] &= ~house.bits
                yield house.bits


def _places(board: Board, deduction: Deduction, sets: int, unnamed: int) -> list[int]:
    """For each rank, the cells in which a pattern has it or takes it away.

    The cells of its `sets` count with all their digits. A digit that it places must first leave the `unnamed` cells.
    """
    places = [sets] * board.size
    for fact in deduction.premises:
        if isinstance(fact, Holds):
            places[fact.rank] |= 1 << fact.cell
        elif isinstance(fact, Lacks) and sets >> fact.cell & 1:
            for rank in members(board.unshaded ^ board.ranks(board.full ^ fact.mask)):
                places[rank] &= ~(1 << fact.cell)
    for cell, rank in deduction.marks.candidates:
        places[rank] |= 1 << cell
    for link in deduction.marks.links:
        places[link.rank] |= bitset(link.cells)
        places[link.other_rank] |= bitset(link.other_cells)
    for fact in _plain(deduction.conclusions):
        if isinstance(fact, Holds):
            places[fact.rank] |= 1 << fact.cell | (0 if deduction.marks.links else unnamed)
        for rank in members(board.ranks(excluded(board, fact))) if isinstance(fact, Holds | Lacks) else ():
            places[rank] |= 1 << fact.cell
    return places


def _confining(board: Board, premises: tuple[Fact, ...], rank: int, places: int) -> list[House]:
    """The houses in which the premises leave a digit only these places."""
    if not places:
        return []
    digit = board.spread(1 << rank)
    covered = places | bitset(fact.cell for fact in premises if excluded(board, fact) & digit)
    return [house for house in board.houses if not house.bits & ~covered]


def _cleared(board: Board, trial: Deduction) -> Iterator[int]:
    """The houses through which the digits placed in a case remove what its later steps rest on."""
    outside = [0] * len(board.cells)
    for fact in trial.premises:
        outside[fact.cell] |= excluded(board, fact)
    stated: list[int] = []
    placed: list[Holds] = []
    for step in trial.steps:
        if step.kind == "assume":
            stated, placed = outside.copy(), [fact for fact in trial.premises if isinstance(fact, Holds)]
        for fact in step.premises:
            yield from _clearing(board, placed, fact, stated)
        for fact in step.conclusions:
            stated[fact.cell] |= excluded(board, fact)
        placed += [fact for fact in step.conclusions if isinstance(fact, Holds)]
        for fact in trial.conclusions if step.conclusions else ():
            yield from _clearing(board, placed, fact, stated)


def _clearing(board: Board, placed: list[Holds], fact: Fact, stated: list[int]) -> Iterator[int]:
    if ranks := board.ranks(excluded(board, fact) & ~stated[fact.cell]):
        blockers = [digit for digit in placed if ranks >> digit.rank & 1 and digit.cell != fact.cell]
        yield from _blocking(board, blockers, 1 << fact.cell)


def _split_houses(board: Board, trial: Deduction) -> list[House]:
    supposed = [fact for step in trial.steps if step.kind == "assume" for fact in step.conclusions]
    placed = [fact for fact in supposed if isinstance(fact, Holds)]
    places = bitset(fact.cell for fact in placed)
    if len({fact.rank for fact in placed}) != 1:
        return []
    return [house for house in _confining(board, trial.premises, placed[0].rank, places) if house.bits & places]


def _properties(rules: Rules, facts: list[Fact], stated: list[Primitive], cells: int) -> tuple[str, ...]:
    """Those that can bear on the cells. An island reaches beyond the cells of its clue, so all can bear on that."""
    board, properties = rules.board, properties_of(rules)
    if any(isinstance(rule, _ON_ISLANDS) for rule in stated):
        return tuple(properties)
    if stated:
        block = any(all(cells >> cell & 1 for cell in window) for window in board.windows)
        bears = block or _may_wall_off(rules, cells)
        return tuple(name for name, rule in properties.items() if bears or isinstance(rule, PerHouse))
    about_shades = cells_of(fact for fact in facts if _tells_shades_apart(board, fact))
    if len(about_shades) < 3:
        # It takes three cells to settle a block or to shut in a corner.
        return ()
    if cells.bit_count() == _WINDOW and members(cells) in board.windows:
        shades = [fact.shaded for fact in facts if isinstance(fact, Shade)][: _WINDOW - 1]
        for name, rule in properties.items():
            if isinstance(rule, NoBlock) and shades == [rule.shaded] * (_WINDOW - 1):
                return (name,)
    return tuple(properties)


def _tells_shades_apart(board: Board, fact: Fact) -> bool:
    if isinstance(fact, Lacks):
        return fact.mask != board.spread(board.ranks(fact.mask))
    return isinstance(fact, Shade | Related | Excludes)


def _may_wall_off(rules: Rules, cells: int) -> bool:
    """Whether the cells surround one of their own, part the other cells, or can alternate too often round the rim."""
    board = rules.board
    if len(rules.all(Connected)) > 1 and sum(cells >> cell & 1 for cell in board.rim) > 3:
        return True
    if any(all(cells >> other & 1 for other in board.neighbours[cell]) for cell in members(cells)):
        return True
    rest = {cell for cell in board.cells if not cells >> cell & 1}
    reached = [rest.pop()]
    for cell in reached:
        near = rest.intersection(board.neighbours[cell])
        rest -= near
        reached += near
    return bool(rest)
