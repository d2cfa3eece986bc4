"""Sentences on the sizes and the digits that an island can have: what its clues allow, then what the grid does."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from stepsolver.model.bitset import bitset, highest, lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.geometry import cells_cut
from stepsolver.model.memo import union
from stepsolver.model.primitives import Island
from stepsolver.techniques.islands.digit_sets import Fit
from stepsolver.techniques.islands.growth import Growth
from stepsolver.techniques.islands.words import located
from stepsolver.techniques.totals.digit_sets import avoiding, holding
from stepsolver.techniques.totals.equation_words import worked
from stepsolver.words.clauses import joined
from stepsolver.words.digits import digits, spots
from stepsolver.words.misfits import Attempt, misfits
from stepsolver.words.phrases import a_number, capital, cell_count, counted, listed, numbers

MOST_LISTED = 4

Said = tuple[str, str]
"""Sentences, and their cause as a clause about the island."""


class Plan(NamedTuple):
    """An island of some size with at least these cells, and the family of its sets of ranks if none may repeat."""

    cells: int
    size: int
    sets: int


def subject(growth: Growth) -> str:
    """As in "The island at r1c2, with total 20 and no repeats,". One with duties has just been named."""
    islands, terms = growth.islands, []
    for rule in _clues(growth):
        measures = {"size": rule.size, "total": rule.total, "height": rule.height}
        if shown := [word for word, measure in measures.items() if measure == "digit"]:
            terms.append(f"{listed(shown)} given by {islands.board.names[rule.cells[0]]}")
        terms += [f"{w} {' to '.join(map(str, sorted(set(m))))}" for w, m in measures.items() if isinstance(m, tuple)]
        terms += [f"size times total {rule.size_times_total}"] * (rule.size_times_total is not None)
    terms += [f"at least {islands.min_size} cells"] * len(islands.least) + ["no repeats"] * len(islands.distinct)
    name = "That island" if growth.site.duties else f"The island at {islands.name(growth.group)}"
    return f"{name}, with {listed(terms)}," if terms else name


def _sums(growth: Growth, family: int) -> str:
    sets = sorted(map(growth.islands.board.digits_in, members(family)), key=lambda s: (len(s), s))
    return listed(("+".join(map(str, each)) for each in sets), "or")


def _clues(growth: Growth) -> list[Island]:
    return growth.islands.measures_in(growth.group)


def _product(growth: Growth) -> int:
    return next(filter(None, (clue.size_times_total for clue in _clues(growth))), 0)


def _cells(growth: Growth, sizes: list[int]) -> str:
    totals = (f"{counted(size, 'cell')} totalling {_product(growth) // size}" for size in sizes)
    return listed(totals, "or") if _product(growth) else cell_count(sizes)


def _asked(growth: Growth, cells: int, size: int) -> Fit | None:
    """What the clues alone ask of an island of this size with these cells."""
    return growth.filled(cells, size - cells.bit_count(), growth.islands.board.unshaded, blank=True)


def _pool(growth: Growth, size: int) -> int:
    return union(growth.ranks[cell] for cell in members(growth.room(size) ^ growth.group))


def _attempts(growth: Growth, plan: Plan, *pin: tuple[int, int]) -> Iterator[Attempt]:
    """One for each of a plan's sets of digits that the clues allow."""
    low, found = growth.islands.board.low, _asked(growth, plan.cells, plan.size)
    cells, pool = {c: growth.ranks[c] for c in (*members(plan.cells), *dict(pin))}, _pool(growth, plan.size)
    for ranks in members(found.sets & plan.sets if found and len(cells) <= plan.size else 0):
        shown = plan.size - low, sum(members(ranks)) + (plan.size - 1) * low, highest(ranks)
        pins = [
            (clue.cells[0], rank)
            for clue in growth.islands.measures_in(plan.cells)
            for measure, rank in zip((clue.size, clue.total, clue.height), shown, strict=True)
            if measure == "digit"
        ]
        yield Attempt(ranks, cells, pool, (*pins, *pin))


def _limits(growth: Growth) -> str:
    """The sentences that lead to an island's sizes: its cells and its room, then its clues, then the candidates."""
    islands, board, count, room = growth.islands, growth.islands.board, growth.group.bit_count(), growth.site.zone
    left, spare = range(max(count, islands.min_size), islands.most(growth.group) + 1), room.bit_count() - count
    has = [f"at least {counted(count, 'cell')}"] * (count > 1)
    has += [f"room for at most {counted(count + spare, 'cell')}"] * (spare < left.stop - count - 1)
    extent = f"has {listed(has)}" if spare else f"is closed at {counted(count, 'cell')}"
    said = [f"{subject(growth)} {extent}" if has or not spare else f"Take t{subject(growth)[1:].rstrip(',')}"]
    tried = [size for size in left if size <= count + spare]
    for clue in _clues(growth):
        shown = board.digits_in(growth.ranks[clue.cells[0]])
        allowed = range(clue.size[0], clue.size[1] + 1) if isinstance(clue.size, tuple) else shown
        if clue.size and tried != (tried := [size for size in tried if size in allowed]) and allowed is shown:
            said.append(f"{board.names[clue.cells[0]]} is {numbers(shown)}")
    if (asked := [size for size in tried if _asked(growth, growth.group, size)]) != tried:
        said.append(_by_clues(growth, [size for size in tried if size not in asked], asked))
    if known := [size for size in asked if not growth.site.sizes >> size & 1]:
        said.append(f"an earlier step ruled out {cell_count(known)}")
    failing: dict[str, list[int]] = {}
    for size in (size for size in asked if size not in (*growth.fits, *known)):
        failing.setdefault(_failure(growth, size), []).append(size)
    said += [f"with {_cells(growth, own)}, it would {why}" for why, own in failing.items()]
    return " ".join(f"{capital(sentence)}." for sentence in said)


def _by_clues(growth: Growth, failing: list[int], asked: list[int]) -> str:
    """Why its clues alone rule out some sizes. A total does so by the bounds of those beside the sizes left."""
    if product := _product(growth):
        only = f"only {_cells(growth, asked)}" if asked else "no size"
        return f"its size must divide {product} and leave a total that so many digits can make, which allows {only}"
    digits, clauses, other = sorted(set(growth.islands.board.digits)), [], []
    low, high = next((clue.total for clue in _clues(growth) if isinstance(clue.total, tuple)), (0, inf))
    for size in [size for size in failing if {size - 1, size + 1} & {*asked}] or failing:
        own = [size] * any(clue.size == "digit" for clue in _clues(growth))
        rest = [d for d in digits if d not in own] if growth.islands.distinct else sorted(digits * size)
        least, most = (own + order[: size - len(own)] for order in (rest, rest[::-1]))
        cells = f"{counted(size, 'cell')}{f' with {a_number(size)}' * bool(own and size > 1)}"
        if sum(most) < low or sum(least) > high:
            bound = f"most {worked(most)}" if sum(most) < low else f"least {worked(least)}"
            clauses.append(f"{cells} would total at {bound}")
        else:
            other.append(size)
    return joined([*clauses, f"no digits for {cell_count(other)} meet those terms"] if other else clauses)


def _failure(growth: Growth, size: int) -> str:
    """What follows "it would", for a size that its clues allow and the grid does not."""
    room = growth.room(size)
    if not all(room & duty for duty in growth.site.duties):
        return "not get there"
    if room.bit_count() < size:
        return f"lack room, as it can take {spots(growth.islands.board, room ^ growth.group) or 'nothing'} at most"
    return unfilled(growth, growth.group, size)


def unfilled(growth: Growth, cells: int, size: int) -> str:
    """What follows "would", for an island of this size with these cells, which no digits fit."""
    if not (found := _asked(growth, cells, size)):
        return "not meet its clues"
    if not found.sets:
        least, most = _extremes(growth, cells, size, _pool(growth, size))
        return f"not meet its clues with digits from {worked(least)} up to {worked(most)}"
    why = misfits(growth.islands.board, _attempts(growth, Plan(cells, size, found.sets)))
    few = found.sets.bit_count() <= 2 * MOST_LISTED
    return f"need {_sums(growth, found.sets)}, but {why}" if few else f"have no digits that fit, as {why}"


def _extremes(growth: Growth, cells: int, size: int, pool: int) -> tuple[list[int], list[int]]:
    """The least and the greatest digits of these cells, and of new ones up to this size."""
    own = [*map(growth.ranks.__getitem__, members(cells)), *[pool] * (size - cells.bit_count())]
    least, most = ([end(ranks) + growth.islands.board.low for ranks in own if ranks] for end in (lowest, highest))
    return least, most


def _with_repeats(growth: Growth, ways: Sequence[Plan], cells: int) -> str:
    """Sentences, after a space, on what bounds these cells of an island that may repeat digits."""
    clues, others = _clues(growth), dict[tuple[int, int], int]()
    for cell in members(cells) if any(clue.total or clue.size_times_total for clue in clues) else ():
        ends = [_extremes(growth, p.cells & ~(1 << cell), p.size - 1, _pool(growth, p.size)) for p in ways]
        span = min(sum(least) for least, _ in ends), max(sum(most) for _, most in ends)
        others[span] = others.get(span, 0) | 1 << cell
    text = " Its height is its highest digit." * any(clue.height for clue in clues)
    for (least, most), own in others.items():
        text += f" Without {spots(growth.islands.board, own, 'or')}, it totals {numbers(range(least, most + 1))}."
    return text


def impossible(growth: Growth, _: Removals) -> Said:
    return f"{_limits(growth)} That leaves it no size.", "has no size left"


def sizes(growth: Growth, _: Removals = ()) -> Said:
    """The sizes that the island has left, and what limits them unless they are just those stated."""
    fits = list(growth.fits)
    cause = f"must have {(cells := _cells(growth, fits))}"
    if (fits[0], fits[-1]) in [clue.size for clue in _clues(growth)]:
        return f"{subject(growth)} {cause}.", cause
    text = _limits(growth)
    return text if text.endswith((f"only {cells}.", f"at {cells}.")) else f"{text} It {cause}.", cause


def plans(growth: Growth) -> list[Plan]:
    return [Plan(growth.group, size, found.sets) for size, found in growth.fits.items()]


def digit_sets(growth: Growth, ways: Sequence[Plan], absent: int = 0, present: int = 0) -> str:
    """A sentence, after a space, on the sets of digits left or, if they are many, on ranks that all lack or have."""
    board, left = growth.islands.board, union(plan.sets for plan in ways)
    if not all(plan.sets for plan in ways):
        return ""
    kept, claim = left, f"its digits are {_sums(growth, left)}"
    if left.bit_count() > MOST_LISTED:
        kept = avoiding(board.size, absent) & holding(board.size, present)
        claim = f"every set of digits that fits {'lacks' if absent else 'has'} {digits(board, absent or present)}"
    why = misfits(board, (attempt for plan in ways for attempt in _attempts(growth, plan._replace(sets=~kept))))
    return f" {f'Since {why}, {claim}' if why else capital(claim)}." * bool(kept == left or absent or present)


def placings(growth: Growth, ways: Sequence[Plan], wanted: Removals) -> str:
    """Sentences, after a space, on digits that are in no set, or leave the other cells no way to hold the rest."""
    board, sized = growth.islands.board, [clue.cells[0] for clue in _clues(growth) if clue.size == "digit"]
    lost = [(cell, rank) for cell, mask in wanted if cell not in sized for rank in members(mask & growth.ranks[cell])]
    if not all(plan.sets for plan in ways):
        return _with_repeats(growth, ways, cells_cut(lost)) * bool(lost)
    left, pins = union(plan.sets for plan in ways), dict[str, list[tuple[int, int]]]()
    used, tried = union(members(left)), -1 if left.bit_count() > MOST_LISTED else left
    for cell, rank in (pin for pin in lost if used >> pin[1] & 1):
        own = (plan._replace(sets=tried & holding(board.size, 1 << rank)) for plan in ways)
        attempts = [attempt for plan in own for attempt in _attempts(growth, plan, (cell, rank))]
        if why := misfits(board, attempts):
            sets = bitset(attempt.ranks for attempt in attempts)
            clash = any(own != cell and held == rank for attempt in attempts for own, held in attempt.pins)
            if tried < 0 and sets.bit_count() <= MOST_LISTED and not clash:
                why = f"its digits would be {_sums(growth, sets)}, but {why}"
            pins.setdefault(why, []).append((cell, rank))
    text = digit_sets(growth, ways, absent=bitset(rank for _, rank in lost) & ~used) * bool(lost)
    for why, group in pins.items():
        cells, ranks = map(bitset, zip(*group, strict=True))
        text += f" Putting {digits(board, ranks, 'or')} in {spots(board, cells, 'or')} fails, as {why}."
    return text


def own_digits(growth: Growth, wanted: Removals) -> Said:
    """Of its own cells, and of those that would join it."""
    (text, cause), board, left = sizes(growth), growth.islands.board, union(plan.sets for plan in plans(growth))
    if beside := cells_cut(wanted) & ~growth.group:
        text += f" As land, {spots(board, beside, 'or')} would join it."
    cause += f": {_sums(growth, left)}" if 0 < left.bit_count() <= MOST_LISTED else ""
    return text + placings(growth, plans(growth), wanted), f"can add only {further(growth)}" if beside else cause


def holds(places: dict[int, int], growth: Growth, wanted: Removals) -> Said:
    lost = growth.islands.board.ranks_cut(wanted)
    places = {rank: own for rank, own in places.items() if lost >> rank & 1} or places
    cause = f"must hold {located(growth.islands.board, places)}"
    text = f"{sizes(growth)[0]}{digit_sets(growth, plans(growth), present=bitset(places))} It {cause}."
    left = union(plan.sets for plan in plans(growth))
    return text, f"can only be {_sums(growth, left)}, so it {cause}" if 0 < left.bit_count() <= MOST_LISTED else ""


def further(growth: Growth) -> str:
    return digits(growth.islands.board, growth.overall.further if growth.overall else 0, "or")
