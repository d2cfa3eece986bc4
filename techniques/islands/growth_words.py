"""Sentences on how islands could still grow. Most are given one island's growth and the set of cells concluded."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.deduction import Marks, Technique
from stepsolver.techniques.islands.growth import Growth, growth_of
from stepsolver.techniques.islands.island_map import IslandMap
from stepsolver.techniques.islands.words import located
from stepsolver.words.clauses import joined
from stepsolver.words.digits import spots
from stepsolver.words.phrases import capital, cell_count, counted, listed, named, numbers

_MOST_LISTED = 4


Said = tuple[str, str]
"""Sentences, and their cause as a clause about the island."""


def on_growth(growth: Growth, technique: Technique, say: Callable[[Growth, int], Said], cells: int) -> Wording:
    marks = Marks((tuple(members(growth.group)),), (tuple(members(growth.reach ^ growth.group)),))
    (text, cause), name = say(growth, cells), growth.islands.name(growth.group)
    return Wording(text, marks, None if growth.site.duties else technique, f"the island at {name} {cause}")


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


def _limits(growth: Growth) -> str:
    """The sentences that lead to an island's sizes: its cells, its room, what is known, and the sizes that fail."""
    islands, count, most = growth.islands, growth.group.bit_count(), growth.islands.most(growth.group)
    room = growth.site.zone.bit_count()
    left, clauses = bitset(range(max(count, islands.min_size), most + 1)), list[str]()
    for clue in islands.measures_in(growth.group):
        shown = islands.board.digits_in(growth.ranks[clue.cells[0]])
        allowed = range(clue.size[0], clue.size[1] + 1) if isinstance(clue.size, tuple) else shown
        if clue.size and left != (left := left & bitset(allowed)) and allowed is shown:
            clauses.append(f"{islands.board.names[clue.cells[0]]} is {numbers(shown)}")
    if left != (left := left & growth.site.sizes):
        clauses.append(f"its size is known to be {numbers(members(growth.site.sizes & (2 << most) - 2)) or 'larger'}")
    cramped = left != (left := left & (2 << room) - 1)
    if failing := members(left & ~bitset(growth.fits)):
        digits = "digits fit on its way there with" if growth.site.duties else "digits within its reach fit"
        clauses.append(f"no {digits} a size of {numbers(failing)}{_wanted(growth, failing[-1])}")
    text = f"{_subject(growth)} has {counted(count, 'cell')} so far{_placed(growth, ', holding {}') * bool(failing)}"
    text += f", and room for {room - count or 'no'} more" * cramped
    return " ".join(f"{capital(sentence)}." for sentence in (text, joined(clauses)) if sentence)


def _wanted(growth: Growth, size: int) -> str:
    """The digits that its clues alone would ask of an island of this size, if there are few ways."""
    board, site = growth.islands.board, growth.site
    free = growth_of(growth.islands, site._replace(layers=(board.everywhere,) * board.size, duties=()))
    found = free.filled(site.group, size - site.group.bit_count(), board.unshaded)
    few = found and 0 < found.sets.bit_count() <= _MOST_LISTED
    return f" ({size} would need {_sums(growth, found.sets)})" if found and few else ""


def _sums(growth: Growth, family: int) -> str:
    sets = sorted(map(growth.islands.board.digits_in, members(family)), key=lambda s: (len(s), s))
    return listed(("+".join(map(str, each)) for each in sets), "or")


def impossible(growth: Growth, _: int) -> Said:
    return f"{_limits(growth)} That leaves it no size.", "has no size left"


def sizes(growth: Growth, _: int = 0, detail: str = "") -> Said:
    """The sizes that the island has left, and what limits them unless they are just those stated."""
    clues, fits = growth.islands.measures_in(growth.group), list(growth.fits)
    text, stated = cell_count(fits), (fits[0], fits[-1]) in [clue.size for clue in clues]
    for product in [clue.size_times_total for clue in clues if clue.size_times_total and len(fits) < _MOST_LISTED]:
        text = listed((f"{counted(size, 'cell')} totalling {product // size}" for size in fits), "or")
    cause = f"must have {text}{detail}"
    return f"{_subject(growth) if stated else f'{_limits(growth)} It'} {cause}.", cause


def own_digits(growth: Growth, _: int = 0) -> Said:
    assert growth.overall
    if growth.overall.sets.bit_count() > _MOST_LISTED or not all(fit.sets for fit in growth.fits.values()):
        return sizes(growth, detail=_placed(growth, ", and has {} already"))
    return sizes(growth, detail=f": {_sums(growth, growth.overall.sets)}")


def needs(growth: Growth, cells: int) -> Said:
    opening = f"{sizes(growth)[0]} It" if growth.group & growth.islands.measured else _subject(growth)
    goal = "get there" if growth.site.duties else f"grow to {min(growth.fits)} cells"
    text = f"{opening} cannot {goal} without {named(growth.islands.board, members(cells))}."
    return text, f"has no other way to {goal}"


def holds(places: dict[int, int], growth: Growth, _: int) -> Said:
    cause = f"must hold {located(growth.islands.board, places)}"
    return f"{own_digits(growth)[0]} It {cause}.", cause


def _further(growth: Growth) -> str:
    return numbers(growth.islands.board.digits_in(growth.overall.further if growth.overall else 0))


def joiners(growth: Growth, _: int) -> Said:
    return f"{own_digits(growth)[0]} Any cell that joins it is {_further(growth)}.", f"can add only {_further(growth)}"


def refusals(growth: Growth, cells: int) -> Said:
    """Why the island can take none of these cells beside it."""
    if not growth.slack:
        return f"{sizes(growth)[0]} It is complete.", "is complete"
    why = _grouped(growth, cells, lambda cell: _refusal(growth, cell))
    clauses = "; ".join(f"{where} {reason}" for reason, where in why)
    return f"{sizes(growth)[0]} As island, {clauses}.", f"cannot grow there: {clauses}"


def _grouped(growth: Growth, cells: int, say: Callable[[int], str]) -> list[tuple[str, str]]:
    """Each thing that is said of some of these cells, with their names."""
    said = {cell: say(cell) for cell in members(cells)}
    return [(s, named(growth.islands.board, (c for c in said if said[c] == s))) for s in dict.fromkeys(said.values())]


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


def shapes(left: Collection[int], growth: Growth, cells: int) -> Said:
    """The shapes that are left or, if they are too many to list, how they meet the cells concluded."""
    board, added = growth.islands.board, [members(shape ^ growth.group) for shape in left]
    cause = f"has {counted(len(left), 'shape') if left else 'no shape'} left"
    cause += " with no pool or cut in the water" * (len(left) < len(growth.shapes or ()))
    text = f"{sizes(growth)[0]} It {cause}"
    if 0 < len(left) <= _MOST_LISTED:
        ways = listed(("+".join(board.names[cell] for cell in own) or "nothing" for own in added), "or")
        return f"{text}, adding {ways}.", f"can add only {ways}"

    def meeting(cell: int) -> str:
        return " or ".join(sorted({"takes" if shape >> cell & 1 else "borders" for shape in left}, reverse=True))

    meetings = listed(map(" ".join, _grouped(growth, cells & ~growth.group, meeting))) if left else ""
    return (f"{text}. Each {meetings}.", f"{cause}, and each {meetings}") if meetings else (f"{text}.", cause)


def always_at(left: Collection[int], places: dict[int, int], growth: Growth, _: int) -> Said:
    where = located(growth.islands.board, places)
    return f"{shapes(left, growth, 0)[0]} Each has its {where}.", f"has its {where} in every shape"


class Rival(NamedTuple):
    """An island that has a way of so many `steps` to some cells, and can take only `cells`."""

    growth: Growth
    cells: int
    steps: int


def _falling_short(rivals: Sequence[Rival], goal: int) -> str:
    clauses = []
    for growth, cells, steps in sorted(rivals, key=lambda rival: rival.steps - rival.growth.slack):
        board = growth.islands.board
        if duties := growth.site.duties:
            limit = f"must go to {spots(board, duties[0], 'or')}, which no other reaches"
        elif not growth.slack:
            limit = "is complete"
        elif steps > growth.slack:
            limit = f"is {counted(steps, 'step')} away and can add only {counted(growth.slack, 'cell')}"
        elif cells != growth.reach:
            limit = f"{sizes(growth)[1]}, and its shapes that fit cover only {spots(board, cells & ~growth.group)}"
        elif beside := goal & growth.plane.grow(growth.group):
            limit = f"cannot take {board.names[lowest(beside)]}, which {_refusal(growth, lowest(beside))}"
        else:
            limit = f"{sizes(growth)[1]}, and can add only {_further(growth)}, which leaves it no way there"
        clauses.append(f"the island at {growth.islands.name(growth.group)} {limit}")
    return "; ".join(clauses) or "water and other islands are in the way"


def too_far(known: IslandMap, rivals: Sequence[Rival], cells: int) -> Wording:
    where = named(known.board, members(cells), "or", 5)
    text = f"{where} is land, but no island can reach it" if cells & known.land else f"No island can reach {where}"
    marks = Marks(other_areas=tuple(tuple(members(rival.cells)) for rival in rivals), cells=tuple(members(cells)))
    return Wording(f"{text}: {_falling_short(rivals, cells)}.", marks, cause="no island can reach that far")


def obliged(known: IslandMap, growth: Growth, rivals: dict[int, list[Rival]], rest: Callable[[], Wording]) -> Wording:
    """`rivals` has those of each of the island's duties."""
    wording, only, goals, text = rest(), f"only the island at {growth.islands.name(growth.group)} can reach", [], ""
    for duty, own in rivals.items():
        where = spots(known.board, duty, "or")
        goals.append(f"the land at {where}" if duty & known.land else f"{where} to prevent a pool")
        others = [rival for rival in own if rival.growth.group != growth.group]
        text += f"{capital(only)} {goals[-1]}{f': {_falling_short(others, duty)}' * bool(others)}. "
    return wording._replace(text=text + wording.text, cause=f"{only} {listed(goals)}")
