"""Sentences on how islands could still grow. Most are given one island's growth and the set of cells concluded."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.deduction import Marks, Technique
from stepsolver.techniques.islands.growth import Growth
from stepsolver.techniques.islands.island_map import IslandMap
from stepsolver.words.digits import spots
from stepsolver.words.phrases import capital, cell_count, counted, listed, named, numbers

_MOST_LISTED = 4
_MOST_CELLS_IN_SHAPES = 10


def on_growth(growth: Growth, technique: Technique, say: Callable[[Growth, int], str], cells: int) -> Wording:
    marks = Marks((tuple(members(growth.group)),), (tuple(members(growth.reach ^ growth.group)),))
    return Wording(say(growth, cells), marks, None if growth.site.duties else technique)


def _subject(growth: Growth) -> str:
    """As in "The island at r1c2, with total 20 and no repeats,". One with duties has just been named."""
    islands, terms = growth.islands, []
    for rule in islands.measures_in(growth.group):
        measures = {"size": rule.size, "total": rule.total, "height": rule.height}
        if shown := [word for word, measure in measures.items() if measure == "digit"]:
            terms.append(f"{listed(shown)} given by {islands.board.names[rule.cells[0]]}")
        terms += [f"{w} {' to '.join(map(str, sorted(set(m))))}" for w, m in measures.items() if isinstance(m, tuple)]
        terms += [f"size times total {rule.size_times_total}"] * (rule.size_times_total is not None)
    terms += [f"at least {islands.min_size} cells"] * len(islands.least) + ["no repeats"] * len(islands.distinct)
    name = "That island" if growth.site.duties else f"The island at {islands.name(growth.group)}"
    return f"{name}, with {listed(terms)}," if terms else name


def _placed(growth: Growth, phrase: str) -> str:
    held = [ranks for cell in members(growth.group) if (ranks := growth.ranks[cell]).bit_count() == 1]
    return phrase.format(listed(sorted(lowest(ranks) + growth.islands.board.low for ranks in held))) * bool(held)


def impossible(growth: Growth, _: int) -> str:
    count, room = growth.group.bit_count(), growth.site.zone.bit_count()
    text = f"{_subject(growth)} has {counted(count, 'cell')}{_placed(growth, ' holding {}')}"
    text += f", and room for {room - count or 'no'} more" * (room < growth.islands.most(growth.group))
    return f"{text}. No size that is left to it has digits that fit{' and gets it there' * bool(growth.site.duties)}."


def sizes(growth: Growth, _: int = 0, detail: str = "") -> str:
    """The sizes that the island has left, and what limits them unless they are just those stated."""
    clues, fits = growth.islands.measures_in(growth.group), list(growth.fits)
    text, stated = cell_count(fits), (fits[0], fits[-1]) in [clue.size for clue in clues]
    for product in [clue.size_times_total for clue in clues if clue.size_times_total and len(fits) < _MOST_LISTED]:
        text = listed((f"{counted(size, 'cell')} totalling {product // size}" for size in fits), "or")
    limit = f"has room and digits {'to get there only with' if growth.site.duties else 'only for'}"
    if ~growth.site.sizes & (2 << len(growth.islands.board.cells)) - 1:
        stated, limit = stated or growth.site.sizes == bitset(fits), f"of the sizes left to it {limit}"
    return f"{_subject(growth)} {'must have' if stated else limit} {text}{detail}."


def own_digits(growth: Growth, _: int = 0) -> str:
    assert growth.overall
    if growth.overall.sets.bit_count() > _MOST_LISTED or not all(fit.sets for fit in growth.fits.values()):
        return sizes(growth, detail=_placed(growth, ", and has {} already"))
    sets = sorted(map(growth.islands.board.digits_in, members(growth.overall.sets)), key=lambda s: (len(s), s))
    return sizes(growth, detail=f": {listed(('+'.join(map(str, each)) for each in sets), 'or')}")


def needs(growth: Growth, cells: int) -> str:
    opening = f"{sizes(growth)} It" if growth.group & growth.islands.measured else _subject(growth)
    goal = "get there" if growth.site.duties else "grow that large"
    return f"{opening} cannot {goal} without {named(growth.islands.board, members(cells), most=4)}."


def holds(rank: int, growth: Growth, _: int) -> str:
    where = named(growth.islands.board, members(growth.holdings[rank]), "or", 5)
    return f"{own_digits(growth)} It must hold {rank + growth.islands.board.low}, at {where}."


def _further(growth: Growth) -> str:
    return numbers(growth.islands.board.digits_in(growth.overall.further if growth.overall else 0))


def joiners(growth: Growth, _: int) -> str:
    return f"{own_digits(growth)} Any cell that joins it is {_further(growth)}."


def refusals(growth: Growth, cells: int) -> str:
    """Why the island can take none of these cells beside it."""
    if not growth.slack:
        return f"{sizes(growth)} It is complete."
    by_reason: dict[str, list[int]] = {}
    for cell in members(cells):
        by_reason.setdefault(_refusal(growth, cell), []).append(cell)
    clauses = (f"{named(growth.islands.board, own, most=3)} {reason}" for reason, own in by_reason.items())
    return f"{sizes(growth)} As island, {'; '.join(clauses)}."


def _refusal(growth: Growth, cell: int) -> str:
    assert growth.overall
    site, grown = growth.site, growth.plane.flood(1 << cell, growth.site.land)
    if not site.zone >> cell & 1:
        return f"would {'touch' if growth.islands.no_touch else 'join'} another clue's island"
    if not growth.ranks[cell] & growth.overall.further:
        return f"could not be {_further(growth)}, as any new cell must"
    if brought := growth.plane.beside[cell] & ~site.group & site.land:
        land = f"would bring the land at {growth.islands.board.names[lowest(brought)]}"
        if grown.bit_count() > max(growth.fits):
            return f"{land} and make {counted(grown.bit_count(), 'cell')}"
        if not site.duties or not growth.can_hold(grown, growth.overall.further):
            return f"{land}, and then no digits fit"
    return "would leave it too few cells to get there" if site.duties else "would leave it no digits that fit"


def shapes(left: Collection[int], growth: Growth, cells: int) -> str:
    """The shapes that are left or, if they are too many to list, how they meet the cells concluded."""
    board, added = growth.islands.board, [members(shape ^ growth.group) for shape in left]
    text = f"{sizes(growth)} {capital(counted(len(left), 'shape fits', 'shapes fit') if left else 'no shape fits')}"
    text += " with no pool or cut in the water" * (len(left) < len(growth.shapes or ()))
    if left and len(left) < _MOST_LISTED and sum(map(len, added)) <= _MOST_CELLS_IN_SHAPES:
        return f"{text}, adding {listed(('+'.join(board.names[c] for c in own) or 'nothing' for own in added), 'or')}."
    by_verb: dict[str, list[int]] = {}
    for cell in members(cells & ~growth.group):
        ways = {"takes" if shape >> cell & 1 else "borders" for shape in left}
        by_verb.setdefault(" or ".join(sorted(ways, reverse=True)), []).append(cell)
    meetings = listed(f"{verb} {named(board, own, most=3)}" for verb, own in by_verb.items())
    return f"{text}. {'Each' if added[1:] else 'It'} {meetings}." if meetings else f"{text}."


def always_at(left: Collection[int], rank: int, places: int, growth: Growth, _: int) -> str:
    where = named(growth.islands.board, members(places), "or", 4)
    return f"{shapes(left, growth, 0)} Its {rank + growth.islands.board.low} is always at {where}."


class Rival(NamedTuple):
    """An island that has a way of so many `steps` to some cells, and can take only `cells`."""

    growth: Growth
    cells: int
    steps: int


def _falling_short(rivals: Sequence[Rival]) -> str:
    clauses = []
    for growth, cells, steps in sorted(rivals, key=lambda rival: rival.steps - rival.growth.slack):
        if duties := growth.site.duties:
            limit = f"must go to {spots(growth.islands.board, duties[0], 'or')}, which no other reaches"
        elif not growth.slack:
            limit = "is complete"
        elif steps > growth.slack:
            limit = f"is {counted(steps, 'step')} away and can add only {counted(growth.slack, 'cell')}"
        elif cells != growth.reach:
            limit = "has no shape that gets there"
        else:
            limit = "would take in digits or land that it cannot hold"
        clauses.append(f"the island at {growth.islands.name(growth.group)} {limit}")
    if rest := clauses[_MOST_LISTED - 1 :]:
        clauses[_MOST_LISTED - 1 :] = [f"the reach of {counted(len(rest), 'other')} is marked, and ends short too"]
    return "; ".join(clauses) or "water and other islands are in the way"


def too_far(known: IslandMap, rivals: Sequence[Rival], cells: int) -> Wording:
    where = named(known.board, members(cells), "or", 5)
    text = f"{where} is land, but no island can reach it" if cells & known.land else f"No island can reach {where}"
    marks = Marks(other_areas=tuple(tuple(members(rival.cells)) for rival in rivals), cells=tuple(members(cells)))
    return Wording(f"{text}: {_falling_short(rivals)}.", marks)


def obliged(known: IslandMap, growth: Growth, rivals: Iterable[Rival], rest: Callable[[], Wording]) -> Wording:
    board, duties, wording = known.board, growth.site.duties, rest()
    goals = [
        f"the land at {spots(board, duty)}" if duty & known.land else f"{spots(board, duty, 'or')} to prevent a pool"
        for duty in duties
    ]
    others = [rival for rival in rivals if rival.growth.group != growth.group]
    why = f": {_falling_short(others)}" if len(duties) == 1 and 0 < len(others) < _MOST_LISTED - 1 else ""
    text = f"Only the island at {growth.islands.name(growth.group)} can reach {listed(goals)}{why}."
    return wording._replace(text=f"{text} {wording.text}")
