"""A total with its cells parted into groups that see each other."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import combinations
from typing import TypeVar

from stepsolver.engine.propagator import BROKEN, Inference, Wording, worded
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House, Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.primitives import Cases, Primitive, Table, Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading.quotas import quotas_of
from stepsolver.techniques.totals.equation_words import StatedTotal, multiple
from stepsolver.techniques.totals.groups import Cap, is_one_shade
from stepsolver.techniques.totals.regions import houses_named
from stepsolver.techniques.totals.sums import Layout, Sum, layout_of, share_of
from stepsolver.words.phrases import capital, counted, options
from stepsolver.words.shades import noun

Needs = tuple[tuple[int, int], ...]
_Rule = TypeVar("_Rule", bound=Primitive)


class Equation(StatedTotal):
    """It binds where each cell of `needs` lies in its mask. With `several`, it draws on `counts_several`.

    Where a house has only so many marked cells, it draws on that too, and its `uncapped` form does not.
    """

    bars_uncounted = True
    """Whether a digit that a group counts is barred from those of its cells that are not counted."""

    def __init__(self, rules: Rules, total: Total, needs: Needs = (), several: bool = False) -> None:
        super().__init__(rules, total)
        self.clues, self.needs, self.several = cited(total), needs, several
        self.variables = tuple(dict.fromkeys([*total.cells, *dict(needs)]))

    def binds(self, masks: Masks) -> bool:
        return not any(masks[cell] & ~mask for cell, mask in self.needs)

    def statement(self) -> str:
        sentences = [f"{self.board.names[cell]} is {options(self.board, mask)}." for cell, mask in self.needs]
        sentences.append(super().statement())
        if self.several:
            own = self.subject(self.total.target)
            sentences.append(f"{own} cannot equal one cell that it sees, so it counts at least two.")
        return " ".join(sentences)

    def told(self, argument: str, cause: str = "") -> Wording:
        if houses := self.capping:
            quotas = quotas_of(self.rules)
            which = f"{capital(houses_named(houses))} {'each have' if houses[1:] else 'has'}"
            few = counted(quotas.each, noun(self.board, quotas.marked))
            argument = f"{'A house has' if houses[2:] else which} only {few}. {argument}"
        return super().told(argument, cause)

    @cached_property
    def capping(self) -> list[House]:
        """The houses that hold more cells of one group than they may have marked."""
        quotas, found = quotas_of(self.rules), list[House]()
        if quotas.of_houses and self.reads_shades and not self.several:
            cap = Cap(tuple(quota.cells for quota in quotas.of_houses), quotas.mask, quotas.each)
            for cells in self.layout:
                share = share_of(cap, self.board.size, cells, [self.tables[cell] for cell in cells])
                for own in (bitset(cells[index] for index in members(own)) for own in (share.sets if share else ())):
                    found.append(next(house for house in self.board.houses[::-1] if not own & ~house.bits))
        return list(dict.fromkeys(found))

    @cached_property
    def uncapped(self) -> "Equation":
        plain = copy(self)
        plain.capping = []
        plain.sum = plain.sum_over(plain.layout)
        return plain

    def sum_over(self, layout: Layout) -> Sum:
        quotas = quotas_of(self.rules)
        cap = Cap(tuple(house.bits for house in self.capping), quotas.mask, quotas.each) if self.capping else None
        return Sum(self.board.size, self.total, layout, self.several, cap)

    def unfilled(self, cells: Sequence[int]) -> str:
        """Why some cells make no amount at all."""
        if self.several:
            return "fewer than two different digits would count"
        crowded = f" or have too many {noun(self.board, quotas_of(self.rules).marked)}s" if self.capping else ""
        return f"{self.subject(cells)} would repeat a digit{crowded}"

    @cached_property
    def counts_several(self) -> bool:
        """Whether a digit totals one shade of cells that it sees, and so cannot count just one of them."""
        size, digits, (cells, *rest) = self.board.size, self.board.digits, self.layout
        own, table = self.total.target, self.tables[cells[0]]
        if not (self.exact and self.total.low == 0 and len(own) == 1 and rest == [own] and cells[1:] and digits[0]):
            return False
        copies = multiple(digits, self.tables[own[0]]) == -1 and digits[:size] in (table[:size], table[size:])
        sees = not bitset(cells) & ~self.rules.house_peers[own[0]]
        return copies and sees and is_one_shade(size, [self.tables[cell] for cell in cells])

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.rules, self.total)

    @cached_property
    def sum(self) -> Sum:
        return self.sum_over(self.layout)

    @cached_property
    def reads_shades(self) -> bool:
        return any(table[: self.board.size] != table[-self.board.size :] for table in self.total.tables)

    def clues_with(self, layout: Layout) -> tuple[int, ...]:
        """The clues behind the total and behind its groups' seeing each other."""
        if self.total.distinct:
            return self.clues
        pairs = (pair for cells in layout for pair in combinations(cells, 2))
        return cited(self.clues, self.rules.sight_clues(pairs))

    def at_least(self, technique: Technique) -> Technique:
        """The technique under which an argument of this kind from this equation is filed."""
        return technique


@lru_cache(maxsize=2)
def equations(rules: Rules) -> list[Equation]:
    return [Equation(rules, total) for total in rules.all(Total)]


@lru_cache(maxsize=2)
def readings(rules: Rules) -> list[list[Equation]]:
    """Each clue that is a total, with one equation for each shade of its own cell if it depends on that."""
    plain = {equation.total: equation for equation in equations(rules)}
    clues = by_own_shade(rules, Total)
    return [[plain.get(total) or Equation(rules, total, needs) for total, needs in clue] for clue in clues]


def by_own_shade(rules: Rules, kind: type[_Rule]) -> list[list[tuple[_Rule, Needs]]]:
    """Each clue that is one such primitive, or one for each shade of its own cell, with the shade that each needs."""
    found: list[list[tuple[_Rule, Needs]]] = [[(rule, ())] for rule in rules.all(kind)]
    for cases in (rule.cases for rule in rules.all(Cases) if rule.theme == "shade"):
        own = [(then[0], needs) for _, needs, then in cases if len(then) == 1 and isinstance(then[0], kind)]
        if own and len(own) == len(cases):
            found.append(own)
    return found


def total_of_unknown(rule: Cases) -> tuple[Total, int] | None:
    """If the cases only say that one total is a multiple of their unknown: that total, and the multiple."""
    found: dict[object, tuple[Total, int]] = {}
    for value, case in zip(rule.unknown.values if rule.unknown else (), rule.cases, strict=False):
        if not case.possible:
            continue
        if case.needs or len(case.then) != 1 or not isinstance(total := case.then[0], Total):
            return None
        scale = total.low // value if value else 0
        if total.negate or not total.low == total.high == scale * value or (value and scale < 1):
            return None
        if value:
            found[total.cells, total.tables, scale] = total, scale
    return next(iter(found.values())) if len(found) == 1 else None


def equal_by_unknown(rules: Rules) -> dict[Total, tuple[int, ...]]:
    """Totals that are one unknown, each set against the shortest of them; and that one's clue."""
    sharing: dict[object, list[Total]] = {}
    for rule in rules.all(Cases):
        if rule.unknown and (found := total_of_unknown(rule)):
            sharing.setdefault((rule.unknown, found[1]), []).append(found[0])
    equations = {}
    for totals in sharing.values():
        least, *others = sorted(totals, key=lambda total: len(total.cells))
        for total in (total for total in others if set(total.cells).isdisjoint(least.cells)):
            source = total.source._replace(name=f"{total.source.name} (equal to {least.source.name})")
            tables = (*total.tables, *(tuple(-amount for amount in table) for table in least.tables))
            equations[Total(source, total.cells + least.cells, tables, 0, 0, total.measure, least.cells)] = cited(least)
    return equations


@lru_cache(maxsize=1 << 14)
def amounts_in(table: Table, mask: int) -> tuple[int, ...]:
    """The different amounts that these candidates add, least first."""
    return tuple(sorted({table[candidate] for candidate in members(mask)}))


def inferred(removals: Removals | None, words: Callable[[Removals], Wording]) -> tuple[Inference, ...]:
    """Removals, or None for a broken rule, as an inference whose premises are left to the engine."""
    return () if removals == () else (Inference(removals or BROKEN, worded(words)),)
