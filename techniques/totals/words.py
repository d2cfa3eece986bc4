"""The combinations that remain for a total, listed for the reader."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import product
from math import gcd, prod

from stepsolver.engine.propagator import Wording
from stepsolver.engine.removals import merged
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks, Removals
from stepsolver.techniques.totals import digit_sets
from stepsolver.techniques.totals.digit_sets import ANY
from stepsolver.techniques.totals.equation import Equation, amounts_in
from stepsolver.techniques.totals.equation_words import addition, balance, with_remainder
from stepsolver.techniques.totals.groups import Capped, OneShade, is_one_shade
from stepsolver.techniques.totals.sums import Part, Sum, supposing
from stepsolver.words.phrases import listed, named, numbers, options

Way = tuple[int, ...]
"""What some cells add, least first."""

MOST_CASES = 4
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
        cause = " has no such combination"
        if whole := self._whole_ways():
            text = f"The candidates allow only {listed(whole, 'or')}."
            cause = cause if whole[MOST_CASES:] else f" allows only {listed(whole, 'or')}"
        elif len(touched) < len(self._parts) and all(map(self.spelled, touched)):
            rest = self.reach([part for i, part in enumerate(self._parts) if i not in touched])
            text, cause = (
                f"Now {listed(rest)}. That works only if {listed(map(self.need, touched))}.",
                f", where {rest[-1]}",
            )
        else:
            return self._misses(wanted), cause
        misplaced, taken = [], 0
        for index in touched:
            part, ways = self._parts[index], self._ways(index)
            table = self._equation.tables[part.cells[0]]
            always = bitset(c for c, amount in enumerate(table) if amount and all(amount in way for way in ways))
            tables = [self._equation.tables[cell] for cell in part.cells]
            one_shade = isinstance(part.group, OneShade | Capped) and is_one_shade(self._board.size, tables)
            repeats = self._board.spread(self._board.ranks(always)) & ~always if one_shade else 0
            for cell, mask in (cut for cut in wanted if cut[0] in part.cells):
                used = bitset(c for c in members(mask) if any(self._equation.tables[cell][c] in way for way in ways))
                taken |= used & repeats
                misplaced.append((cell, used & ~repeats))
        text += f" That always counts {listed(self._board.digits_in(taken))}, which cannot appear again." * bool(taken)
        return f"{text} {self._misses(merged(misplaced))}".strip(), cause

    def shortfall(self) -> str:
        """What the cells can make, where that never meets the total."""
        equation, made = self._equation, self._made(self._parts)
        if not made:
            return equation.unfilled(next(part.cells for part in self._parts if not self._made([part])))
        if equation.exact and not equation.total.target and len(made) > _FEW_TOTALS:
            step = gcd(*(amount - min(made) for amount in made))
            if (equation.total.low - min(made)) % step:
                return equation.gives(equation.cells, with_remainder(min(made), step))
        return listed(self.reach(self._parts))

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
        ways = self.spelled(index) if cells[1:] else ""
        return self._equation.gives(cells, numbers(totals)) + f" ({ways})" * bool(ways)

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
        few = len(fitting) <= (MOST_CASES if choices[1:] else _MOST_LISTED)
        return list(dict.fromkeys(map(self._spelled_whole, fitting))) if few else []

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
            kept, family = group.support(read(self._masks), ANY if index else self._keep, self._allowed[index])
            if 0 in kept:
                cell = cells[kept.index(0)]
                taken = digit_sets.common(group.size, family) & self._board.ranks(self._masks[cell])
                digits, name = listed(self._board.digits_in(taken)), self._board.names[cell]
                return f"{self.need(index)} only by counting {digits} elsewhere, which leaves nothing for {name}"
        return "a digit would repeat in it"

    def _misses(self, wanted: Removals) -> str:
        """What each removed candidate would ask of the other cells, or else what all could make with it."""
        repeats: list[bool] = []
        cases = suppositions(self._equation, wanted, partial(self._miss, repeats))
        verdict = f"The candidates do not allow that{' without a repeat' * any(repeats)}."
        return " ".join(cases + [verdict] * bool(repeats))

    def _miss(self, repeats: list[bool], cell: int, mask: int) -> str:
        """Where it asks an amount of other cells, it adds to `repeats` whether they must also differ from this one."""
        equation, sign = self._equation, self._equation.sign(cell)
        supposed = Working(equation, supposing(self._masks, cell, mask), self._layout, self._keep)
        others = [other for other in sorted(equation.cells) if other != cell]
        rest = [other for other in others if equation.sign(other) == sign] or others
        if not (equation.exact and rest and supposed._made(self._parts)):
            return supposed.shortfall()
        apart = self._made(part for part in self._parts if {*part.cells}.isdisjoint([cell, *rest]))
        sign, adds = equation.sign(rest[0]), amounts_in(equation.tables[cell], mask)
        due = {equation.total.low - own - more for own in adds for more in apart}
        repeats.append(bool(due & sums_of(amounts_in(equation.tables[c], self._masks[c]) for c in rest)))
        amount = numbers(sign * own for own in due)
        if rest[2:] and sign == equation.sign(cell):
            return f"the other {len(rest)} cells would have to make {amount}"
        return equation.gives(rest, amount, "would have to")


def suppositions(equation: Equation, wanted: Removals, outcome: Callable[[int, int], str]) -> list[str]:
    """A sentence for what some candidates of a cell would lead to. Cells that lead to the same share one."""
    board, alike = equation.board, dict[str, dict[int, list[int]]]()
    shades = [board.shade_mask(shaded) for shaded in (False, True)] if equation.several else [board.full]
    for cell, mask in wanted:
        for some in filter(None, [mask] if equation.sign(cell) < 0 else [mask & shade for shade in shades]):
            alike.setdefault(outcome(cell, some), {}).setdefault(some, []).append(cell)
    ifs = ([f"{named(board, c, 'or')} were {options(board, m)}" for m, c in own.items()] for own in alike.values())
    return [f"If {', or if '.join(some)}, then {then}." for some, then in zip(ifs, alike, strict=True)]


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
