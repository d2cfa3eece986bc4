"""What rules a line's shapes out, and the few such limits that an argument cites."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from stepsolver.engine.propagator import Reason, Wording
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House, Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.memo import union
from stepsolver.techniques.renban.line import Line, LineState

CROSSING_ZERO = Technique(
    "crossing-zero",
    "Crossing zero",
    3.0,
    "A renban has both signs only if it holds -1, 0 and 1, and then repeats each digit up to its shorter end. If it "
    "cannot hold a 0 and two 1s, its cells other than a 0 all have one shade.",
)
LINE_CLAIMING = Technique(
    "line-claiming",
    "Digit a house puts on a line",
    3.2,
    "When all of a house's places for a digit lie on one renban or nabner, the line holds that digit. Only the sets "
    "of values that include it remain. If the line has the digit at most once, its cells see each other for that "
    "digit, as cells of one house do.",
)
LINE_PIGEONHOLE = Technique(
    "line-pigeonhole",
    "One copy to a house",
    3.8,
    "A line with signed values may hold a digit twice, but each house holds it once. So the line's cells in one house "
    "need that many different digits, and the two copies of a digit lie in cells that do not see each other.",
)
LINE_BLOCK = Technique(
    "line-block",
    "A line over a 2x2 block",
    3.8,
    "A 2x2 block that lies wholly on a line cannot be one shade, so the line has a value of each shade there. With "
    "signed values, a renban that covers a block must reach 0, and if it stops there the 0 is in the block.",
)

Kind = Literal["needs", "range", "lacks", "once", "block", "house", "claims"]
_PLAINEST_FIRST = get_args(Kind)
_SMALL_SET = 6
_FEW_LIMITS = 2
"""An argument that needs more than this many of the cells cites the line's known range instead."""


class Limit(NamedTuple):
    """A fact about the line that leaves only the shapes in `allows`.

    needs:  `positions` take different values from `levels`.
    range:  the lowest value is that of one of these shapes.
    lacks:  no cell can take the one level in `levels`.
    once:   the twins in `levels` cannot both be placed, since their places all see each other.
    block:  `positions` are separate 2x2 blocks. Each needs a cell of the shade whose levels are `shade`, from `levels`.
    house:  `positions` lie in `house`, so they take different digits from `levels`.
    claims: `house` has the digit of `rank` in one of `positions`, as one of `levels`.
    """

    allows: int
    kind: Kind
    levels: int = 0
    positions: tuple[int, ...] = ()
    house: House | None = None
    rank: int = 0
    shade: int = 0


def limits(state: LineState, houses: bool, among: int) -> Iterator[Limit]:
    """Those that the line's own cells set, and that rule out any of the shapes `among`."""
    line, sets, places, shapes = state.line, state.sets, state.places, state.line.shapes
    for levels in dict.fromkeys(sets):
        if among & ~(allows := shapes.meeting[levels]):
            yield Limit(allows, "needs", levels, (sets.index(levels),))
        if levels.bit_count() <= _SMALL_SET or line.spaced:
            group = [i for i, own in enumerate(sets) if own | levels == levels]
            if len(group) > 1 and among & ~(allows := shapes.with_values[levels, len(group)]):
                yield Limit(allows, "needs", levels, tuple(group))
    for level, having in enumerate(shapes.having):
        if not places[level] and among & having:
            yield Limit(~having, "lacks", 1 << level)
    if not houses:
        return
    for low, high in line.scale.twins:
        if among & (both := shapes.having[low] & shapes.having[high]) and not line.apart[places[low]] & places[high]:
            yield Limit(~both, "once", 1 << low | 1 << high)
    for house, positions, _ in line.big_parts:
        levels = union([sets[i] for i in positions])
        if among & ~(allows := shapes.with_digits[levels, len(positions)]):
            yield Limit(allows, "house", levels, positions, house)
    for shade in line.block_needs:
        separate: tuple[int, ...] = ()
        for block in line.blocks:
            levels = shade & union([sets[i] for i in block])
            yield Limit(shapes.meeting[levels], "block", levels, block, shade=shade)
            separate += block if set(block).isdisjoint(separate) else ()
        if len(separate) > 4:
            yield Limit(shapes.with_values[shade, len(separate) // 4], "block", shade, separate, shade=shade)


def claims(line: Line, masks: Masks) -> Iterator[Limit]:
    """The digits that a house can hold only on the line."""
    board = line.board
    for house, positions, _ in line.parts:
        inside = union([masks[line.cells[i]] for i in positions])
        elsewhere = union([masks[cell] for cell in house.cells if cell not in line.cells])
        for rank in members(board.ranks(inside) & ~board.ranks(elsewhere)):
            levels = line.scale.levels[inside & board.spread(1 << rank)]
            yield Limit(line.shapes.meeting[levels], "claims", levels, positions, house, rank)


def remaining(state: LineState, masks: Masks, houses: bool) -> int:
    """The shapes that neither a limit nor the line's known range rules out."""
    line = state.line
    if (left := state.choices.get(houses)) is None:
        left, meeting = line.shapes.all, line.shapes.meeting
        for own in state.sets:
            left &= meeting[own]
        left = state.choices[houses] = _left(limits(state, houses, left), left)
    return left & line.starting[masks[line.lowest.variable]] if line.lowest else left


class Grounds:
    """The few limits that rule out the shapes in `unwanted`, each no tighter than that takes, and the shapes `left`."""

    def __init__(self, line: Line, masks: Masks, houses: bool, unwanted: int, claimed: Iterable[Limit] = ()) -> None:
        self.line, self.state, self._unwanted = line, line.state(masks), unwanted & line.shapes.all
        offered = [*limits(self.state, houses, self._unwanted), *claimed]
        known = [Limit(line.starting[masks[line.lowest.variable]], "range")] if line.lowest else []
        plain = [limit for limit in offered if limit.kind in ("needs", "lacks")]
        self.limits = self._cover(plain)
        if self.limits[_FEW_LIMITS:] or _left(plain, self._unwanted):
            self.limits = self._cover(known + (offered if _left(known + plain, self._unwanted) else plain))
        for limit in self.limits.copy():
            self.limits.remove(limit)
            if own := _left(self.limits, self._unwanted):
                self.limits.append(self._loosened(limit, own))
        self.left = _left(self.limits, line.shapes.all)

    def _cover(self, offered: list[Limit]) -> list[Limit]:
        offered = sorted(offered, key=lambda x: (_PLAINEST_FIRST.index(x.kind), len(x.positions), x.levels.bit_count()))
        chosen, left = [], self._unwanted
        while offered := [limit for limit in offered if left & ~limit.allows]:
            chosen.append(min(offered, key=lambda limit: (left & limit.allows).bit_count()))
            left &= chosen[-1].allows
        return chosen

    def _loosened(self, limit: Limit, own: int) -> Limit:
        """A limit that asks less of the cells and still rules out the shapes `own`. A known digit or range is free."""
        shapes, scale, count = self.line.shapes, self.line.scale, len(limit.positions)
        if limit.kind == "range" and limit.allows.bit_count() > 1:
            return limit._replace(allows=shapes.all & ~own)
        if limit.kind in ("needs", "house", "block") and (limit.shade or scale.ranks[limit.levels].bit_count() > 1):
            holding, most = shapes.with_digits if limit.house else shapes.with_values, limit.shade or scale.everything
            for levels in (most, limit.levels | most & ~shapes.reach(own)):
                if not own & (allows := holding[levels, count // 4 if limit.shade else count]):
                    return limit._replace(allows=allows, levels=levels)
        return limit

    def premises(self) -> Removals:
        """What must be gone for the limits to hold."""
        return merged(pair for limit in self.limits for pair in self._gone(limit))

    def _gone(self, limit: Limit) -> Removals:
        line, levels = self.line, limit.levels
        if limit.kind == "range" and line.lowest:
            return ((line.lowest.variable, line.starts[line.shapes.all & ~limit.allows]),)
        if limit.kind in ("lacks", "once"):
            return line.removals(line.pairs(levels, -1) & ~self.state.table)
        if limit.kind == "claims" and limit.house:
            digit, kept = line.board.spread(1 << limit.rank), line.scale.mask[levels]
            return tuple((cell, digit & ~kept if cell in line.cells else digit) for cell in limit.house.cells)
        return line.removals(line.pairs((limit.shade or -1) & ~levels, bitset(limit.positions)))

    def reason(
        self, words: Callable[[], Wording], technique: Technique, lacking: int = 0, gone: Removals = ()
    ) -> Reason:
        """For a step that also needs the table `lacking` and `gone`. It takes the hardest name of its parts."""
        crossing = self.line.scale.signed and not self.line.spaced
        names = {"once": CROSSING_ZERO if crossing else LINE_PIGEONHOLE, "house": LINE_PIGEONHOLE}
        names |= {"claims": LINE_CLAIMING, "block": LINE_BLOCK}
        name = max([technique, *(names.get(x.kind, technique) for x in self.limits)], key=lambda t: t.rating)
        premises = merged((*self.premises(), *self.line.removals(lacking), *gone))
        return Reason(lambda: words()._replace(technique=name), premises)


def _left(some: Iterable[Limit], choice: int) -> int:
    for limit in some:
        choice &= limit.allows
    return choice
