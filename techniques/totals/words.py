"""The combinations that remain for a total, listed for the reader."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import product
from math import gcd, prod

from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import Wording
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.matching import shortfall
from stepsolver.techniques.cases.words import were
from stepsolver.techniques.shading.quotas import quotas_of
from stepsolver.techniques.totals import digit_sets
from stepsolver.techniques.totals.digit_sets import ANY
from stepsolver.techniques.totals.equation import Equation, amounts_in
from stepsolver.techniques.totals.equation_words import addition, balance, with_remainder, worked
from stepsolver.techniques.totals.groups import OneShade, is_one_shade
from stepsolver.techniques.totals.sums import Part, Sum, supposing
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import capital, listed, named, numbers, options
from stepsolver.words.shades import noun

Way = tuple[int, ...]
"""What some cells add, least first."""

LIMITS = ("at most ", "at least ")
_MOST_LISTED = 7
_MOST_TRACKED = 4000
_FEW_TOTALS = 5


def one_combination(equation: Equation, masks: Masks, wanted: Removals) -> Wording:
    text, layout = Working(equation, masks).spelled(0), equation.sum
    anywhere = layout.fit(list(equation.rules.full), layout.goal)
    always = anywhere and anywhere[0].family.bit_count() == 1
    opening = "With no digit repeated, that can only be" if always else "The candidates allow only"
    return equation.told(f"{opening} {text}.", f" is {text}")


def combinations_left(equation: Equation, masks: Masks, wanted: Removals) -> Wording:
    return equation.told(*Working(equation, masks).argument(wanted))


class Working:
    """The arithmetic of a total in one position. `keep` limits the digit sets of the layout's first part."""

    def __init__(self, equation: Equation, masks: Masks, layout: Sum | None = None, keep: int = ANY) -> None:
        self._equation, self._masks, self._layout, self._keep = equation, masks, layout or equation.sum, keep
        self._parts, self._board = self._layout.parts, equation.board
        self._allowed = self._layout.allowed(masks, self._layout.goal, keep) or []

    def argument(self, wanted: Removals) -> tuple[str, str]:
        """Why the total leaves no room for `wanted`: by all its combinations if they are few, or else by arithmetic.

        It comes with a cause, to follow the total's name.
        """
        if not (wanted and self._allowed):
            return f"But {self._crowded_out() if self._allowed else self.shortfall()}.", ""
        touched = [i for i, part in enumerate(self._parts) if any(cell in part.cells for cell, _ in wanted)]
        if whole := self._whole_ways():
            cause = f" allows only {listed(whole, 'or')}"
            text = f"The candidates {'then ' * (self._keep != ANY)}allow only {listed(whole, 'or')}."
        elif len(touched) < len(self._parts) and all(map(self.spelled, touched)):
            rest = joined(self.reach([part for i, part in enumerate(self._parts) if i not in touched]))
            text, cause = f"Now {rest}. Then {joined([self.need(i) for i in touched])}.", f", where {rest}"
        else:
            return " ".join(suppositions(self._equation, self._parted(wanted), self._miss)), " would otherwise fail"
        return " ".join([text, *(why for index in touched for why in self._misplaced(index, wanted))]), cause

    def _misplaced(self, index: int, wanted: Removals) -> list[str]:
        """Why candidates go although a listed combination of their part has what they add."""
        equation, cells, ways = self._equation, self._parts[index].cells, self._ways(index)
        sign, tables = equation.sign(cells[0]), [equation.tables[cell] for cell in cells]
        obstacles, repeats = dict[str, dict[str, None]](), 0
        for cell, mask in (cut for cut in wanted if cut[0] in cells):
            for candidate, way in product(members(mask), ways):
                if (amount := equation.tables[cell][candidate]) not in way:
                    continue
                uncounted = not amount and equation.bars_uncounted and is_one_shade(self._board.size, tables)
                if uncounted and self._board.digits[candidate] in way:
                    repeats |= 1 << candidate
                else:
                    why = self._obstacle(cells, way, cell, candidate)
                    obstacles.setdefault(why, {})[self._sum_of(sign * own for own in way)] = None
        sole = not ways[1:] and not self._parts[1:]
        texts = [capital(why) if sole else f"With {listed(sums, 'or')}, {why}" for why, sums in obstacles.items()]
        digits = listed(self._board.digits_in(repeats), "or")
        texts += [f"A cell that is not counted cannot repeat a counted {digits}"] * bool(repeats)
        return [f"{text}." for text in texts]

    def _obstacle(self, cells: Sequence[int], way: Way, cell: int, candidate: int) -> str:
        """The smallest group of amounts or of cells that runs short once a candidate has its share of a way."""
        equation, sign, rest = self._equation, self._equation.sign(cell), list(way)
        rest.remove(equation.tables[cell][candidate])
        can = {own: amounts_in(equation.tables[own], self._masks[own]) for own in cells}
        others = [own for own in cells if own != cell]
        hidden = [rest[i] for i in shortfall([bitset(own for own in others if n in can[own]) for n in rest])]
        naked = [others[i] for i in shortfall([bitset(i for i, n in enumerate(rest) if n in can[c]) for c in others])]
        if not hidden:
            return f"{options(self._board, 1 << candidate)} in {self._board.names[cell]} would take {self._snag()}"
        if 0 in hidden or len(naked) < len(hidden):
            taken = {sign * n for own in naked for n in can[own] if n in way}
            return f"{named(self._board, naked)} {'use up' if naked[1:] else 'needs'} the {listed(sorted(taken))}"
        places = [own for own in cells if not {*hidden}.isdisjoint(can[own])]
        return f"only {named(self._board, places)} can supply the {listed(sorted(sign * n for n in hidden))}"

    def shortfall(self) -> str:
        """What the cells can make, where that never meets the total."""
        equation, made = self._equation, self._made(self._parts)
        if not made:
            return equation.unfilled(next(part.cells for part in self._parts if not self._made([part])))
        if equation.exact and not equation.total.target and len(made) > _FEW_TOTALS:
            step = gcd(*(amount - min(made) for amount in made))
            if (equation.total.low - min(made)) % step:
                shifts = (
                    a - d for own in equation.tables.values() for a, d in zip(own, self._board.digits, strict=True)
                )
                why = " (as their digits do, since shading a digit keeps its remainder)" * (gcd(*shifts) == step)
                return equation.gives(equation.cells, with_remainder(min(made), step)) + why
        return joined(self.reach(self._parts))

    def reach(self, parts: Sequence[Part]) -> list[str]:
        """What these parts can make, a clause for each side of the equation."""
        equation, clauses = self._equation, []
        for sign in (1, -1):
            if side := [part for part in parts if equation.sign(part.cells[0]) == sign]:
                made = {sign * amount for amount in self._made(side)}
                clauses.append(equation.gives(sorted(cell for part in side for cell in part.cells), _outline(made)))
        return clauses

    def need(self, index: int = 0) -> str:
        """What one part must make, with its combinations if they are few."""
        cells, group, _ = self._parts[index]
        totals = (self._equation.sign(cells[0]) * (total + group.base) for total in members(self._allowed[index]))
        ways = self.spelled(index) if cells[1:] and not self._equation.total.counts else ""
        if ways and not self._parts[1:]:
            return f"the candidates allow only {ways}"
        return self._equation.gives(cells, numbers(totals), "must") + f", which can only be {ways}" * bool(ways)

    def spelled(self, index: int) -> str:
        """A part's combinations, as in "1+5 or 2+4"; empty if they are many."""
        sign, ways = self._equation.sign(self._parts[index].cells[0]), self._ways(index)
        sums = dict.fromkeys(self._sum_of(sign * amount for amount in way) for way in ways)
        return "" if ways[_MOST_LISTED:] else listed(sums, "or")

    def _ways(self, index: int) -> list[Way]:
        keep = ANY if index else self._keep
        return ways_of(self._equation, self._parts[index], self._masks, self._allowed[index], keep)

    def _made(self, parts: Iterable[Part]) -> set[int]:
        return sums_of(part.amounts(self._masks, self._keep if part is self._parts[0] else ANY) for part in parts)

    def _sum_of(self, amounts: Iterable[int]) -> str:
        """Cells that add nothing because of their shade are left out."""
        return addition(amount for amount in amounts if amount or not self._board.low) or "0"

    def _whole_ways(self) -> list[str]:
        """Every combination of the whole total, if they are few."""
        layout, choices = self._layout, [self._ways(index) for index in range(len(self._parts))]
        if prod(map(len, choices)) > _MOST_TRACKED or self._equation.total.counts:
            return []
        fitting = [c for c in product(*choices) if layout.goal >> max(0, sum(map(sum, c)) - layout.base) & 1]
        return [] if fitting[_MOST_LISTED:] else list(dict.fromkeys(map(self._spelled_whole, fitting)))

    def _spelled_whole(self, choice: Sequence[Way]) -> str:
        sides: dict[int, list[int]] = {1: [], -1: []}
        for part, way in zip(self._parts, choice, strict=True):
            sign = self._equation.sign(part.cells[0])
            sides[sign] += [sign * amount for amount in way]
        left, right, gap = self._sum_of(sides[1]), self._sum_of(sides[-1]), sum(sides[1]) - sum(sides[-1])
        return balance([left], [right], gap).replace(" + ", "+") if sides[-1] else left

    def _crowded_out(self) -> str:
        """The total can be met, but only by counting the digits that some uncounted cell needs."""
        for index, (cells, group, read) in enumerate(self._parts):
            kept = group.support(read(self._masks), ANY if index else self._keep, self._allowed[index]).masks
            if 0 in kept:
                return f"{self.need(index)}, and that leaves no digit for {self._board.names[cells[kept.index(0)]]}"
        return "a digit would repeat in it"

    def _snag(self) -> str:
        """What stands in the way when the amounts themselves can be found."""
        marked = self._equation.capping and noun(self._board, quotas_of(self._equation.rules).marked)
        marks = f"too many {marked}s" * bool(marked)
        return listed(filter(None, ["a repeated digit", marks, "a forbidden combination" * (self._keep != ANY)]), "or")

    def _parted(self, wanted: Removals) -> Removals:
        """Each cell's candidates, parted by whether they make the total too small, too large or neither."""
        ones = [(cell, 1 << candidate) for cell, mask in wanted for candidate in members(mask)]
        return tuple(cut for side in (-1, 0, 1) for cut in merged(one for one in ones if self._side(*one) == side))

    def _side(self, cell: int, mask: int) -> int:
        made = Working(self._equation, supposing(self._masks, cell, mask), self._layout, self._keep)._made(self._parts)
        return (min(made) > self._equation.total.high) - (max(made) < self._equation.total.low) if made else 0

    def _miss(self, cell: int, mask: int) -> str:
        """What the cells could make at best with some candidates, or else what the others would have to make."""
        equation, masks = self._equation, supposing(self._masks, cell, mask)
        if side := self._side(cell, mask):
            return f"{extremes(equation, self._parts, masks, side > 0, self._keep, cell)}, which misses"
        supposed = Working(equation, masks, self._layout, self._keep)
        others = [other for other in sorted(equation.cells) if other != cell]
        rest = [other for other in others if equation.sign(other) == equation.sign(cell)] or others
        if not (possible := supposed._made(self._parts)) or not (equation.exact and rest):
            return supposed.shortfall() + ", which misses" * bool(possible)
        apart = self._made(part for part in self._parts if {*part.cells}.isdisjoint([cell, *rest]))
        sign, adds = equation.sign(rest[0]), amounts_in(equation.tables[cell], mask)
        due = {equation.total.low - own - more for own in adds for more in apart}
        demand = equation.gives(rest, numbers(sign * own for own in due), "would have to")
        choices = [amounts_in(equation.tables[other], masks[other]) for other in rest]
        if not due & (made := sums_of(choices)):
            return f"{demand}, but the candidates give only {_outline({sign * own for own in made})}"
        tried = product(*choices) if rest[1:] and prod(map(len, choices)) <= _MOST_TRACKED else ()
        ways = {self._sum_of(sign * n for n in way) for way in tried if sum(way) in due}
        shown = f" ({listed(sorted(ways), 'or')})" * (0 < len(ways) <= _MOST_LISTED)
        return f"{demand}{shown}, which takes {self._snag()}"


def suppositions(equation: Equation, wanted: Removals, outcome: Callable[[int, int], str]) -> list[str]:
    """A sentence for what some candidates of a cell would lead to. Cells that lead to the same share one."""
    board, alike = equation.board, dict[str, list[tuple[int, int]]]()
    shades = [board.shade_mask(shaded) for shaded in (False, True)] if equation.several else [board.full]
    for cell, mask in wanted:
        for some in filter(None, [mask] if equation.sign(cell) < 0 else [mask & shade for shade in shades]):
            alike.setdefault(outcome(cell, some), []).append((cell, some))
    return [f"If {were(board, merged(cuts))}, then {then}." for then, cuts in alike.items()]


def sides(equation: Equation, amounts: dict[int, int], limits: Sequence[str] = ("", "")) -> list[str]:
    """What some cells add, a clause for each side of the equation."""
    clauses = []
    for sign, limit in zip((1, -1), limits, strict=True):
        if cells := sorted(cell for cell in amounts if equation.sign(cell) == sign):
            if equation.total.counts and sign > 0:
                so_far = "" if limit or len(amounts) == len(equation.cells) else " so far"
                which = [cell for cell in cells if amounts[cell]]
                shown = f" ({named(equation.board, which)})" * bool(which and not which[_MOST_LISTED + 1 :])
                clauses.append(f"the count{so_far} is {limit}{sum(amounts[cell] for cell in cells)}{shown}")
            else:
                clauses.append(equation.gives(cells, limit + worked([sign * amounts[cell] for cell in cells])))
    return clauses


def extremes(
    equation: Equation, parts: Sequence[Part], masks: Masks, rising: bool, keep: int = ANY, supposed: int | None = None
) -> str:
    """The least or the greatest of some parts. That a cell which is never negative adds at least 0 goes unsaid."""
    board, end, counts, clauses, lone = equation.board, min if rising else max, equation.total.counts, [], {}
    for part in parts:
        own = keep if part is parts[0] else ANY
        if not (amounts := part.amounts(masks, own)):
            return equation.unfilled(part.cells)
        if not (
            end(amounts) or end(equation.tables[part.cells[0]]) or (counts and not any(p.cells[1:] for p in parts))
        ):
            continue
        if not part.cells[1:]:
            lone[part.cells[0]] = amounts
            continue
        way = (ways_of(equation, part, masks, 1 << end(amounts) - part.group.base, own) or [(end(amounts),)])[0]
        sign = equation.sign(part.cells[0])
        made = worked([sign * amount for amount in way if amount or not board.low])
        subject = "the cells" if len(part.cells) == len(equation.cells) > 2 else equation.subject(part.cells)
        if takers := [cell for cell in _takers(equation, part, masks, own, rising) if cell != supposed]:
            made += f" (as {_limited(board, {cell: board.ranks(masks[cell]) for cell in takers})})"
        clauses.append(
            f"{subject}, all different, {'count' if counts else 'make'} {LIMITS[rising == (sign > 0)]}{made}"
        )
    open_sides = {equation.sign(cell) for cell, amounts in lone.items() if amounts[1:]}
    limits = [LIMITS[rising == (sign > 0)] * (sign in open_sides) for sign in (1, -1)]
    return joined(clauses + sides(equation, {cell: end(amounts) for cell, amounts in lone.items()}, limits))


def _limited(board: Board, ranks: dict[int, int]) -> str:
    """The digits of some cells, or those that they lack if that is shorter."""
    clauses = []
    for own in dict.fromkeys(ranks.values()):
        cells, gone = [cell for cell in ranks if ranks[cell] == own], board.unshaded ^ own
        verb, said = "are each" if cells[1:] else "is", min(own, gone, key=int.bit_count)
        clauses.append(f"{named(board, cells)} {verb if said == own else 'cannot be'} {numbers(board.digits_in(said))}")
    return joined(clauses)


def _takers(equation: Equation, part: Part, masks: Masks, keep: int, rising: bool) -> list[int]:
    """Open cells that need not count, but tighten a part's bound by needing digits of their own."""
    if not isinstance(part.group, OneShade):
        return []
    board, bound = equation.board, part.amounts(masks, keep)[rising - 1]
    shades = product(part.cells, (board.shaded, board.unshaded))
    lacking = {
        cell: shade & ~board.spread(ranks)
        for cell, shade in shades
        if masks[cell] & shade and amounts_in(equation.tables[cell], shade) == (0,)
        if (ranks := board.ranks(masks[cell])) & ranks - 1
    }

    def holds(kept: list[int]) -> bool:
        freed = [mask if cell in kept else mask | lacking.get(cell, 0) for cell, mask in enumerate(masks)]
        return part.amounts(freed, keep)[rising - 1] == bound

    return sorted(needed(sorted(lacking, key=lambda cell: lacking[cell].bit_count()), holds))


def ways_of(equation: Equation, part: Part, masks: Masks, allowed: int, keep: int = ANY) -> list[Way]:
    """The combinations by which a part makes an allowed total; none if there are too many to work out."""
    size, (kept, family) = equation.board.size, part.group.support(part.read(masks), keep, allowed)
    group, digits = part.group, equation.board.unshaded
    states: set[tuple[int, Way]] = {(group.start, ())}
    for index, (cell, mask) in enumerate(zip(part.cells, kept, strict=True)):
        moves = {((1 << c % size) + group.tally(index, c), equation.tables[cell][c]) for c in members(mask)}
        if isinstance(group, OneShade):
            moves = {(step if amount else 0, amount) for step, amount in moves}
        states = {
            (state + step, tuple(sorted((*way, amount))))
            for state, way in states
            for step, amount in moves
            if not state & step & digits and not state + step & group.overflow
        }
        if len(states) > _MOST_TRACKED:
            return []
    if isinstance(part.group, OneShade) and not equation.board.low:
        family |= (family & ~digit_sets.lacking(size)[0]) >> 1  # A counted 0 adds nothing, so it is not tracked.
    ways = (way for state, way in states if family >> (state & digits) & 1)
    return sorted({way for way in ways if allowed >> max(0, sum(way) - group.base) & 1})


def sums_of(choices: Iterable[Collection[int]]) -> set[int]:
    """Every sum of one number from each."""
    made = {0}
    for amounts in choices:
        made = {before + amount for before in made for amount in amounts}
    return made


def _outline(totals: set[int]) -> str:
    least, most = min(totals), max(totals)
    if len(totals) > _FEW_TOTALS and totals == set(range(least, most + 1, 2)):
        return f"{with_remainder(least, 2)} from {least} to {most}"
    return numbers(totals)
