"""A total with its cells parted into groups that see each other."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import combinations

from stepsolver.engine.propagator import BROKEN, Inference, Reason, Wording
from stepsolver.model.bitset import members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.primitives import Table, Total
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.totals.equation_words import StatedTotal
from stepsolver.techniques.totals.sums import Layout, Sum, layout_of


class Equation(StatedTotal):
    def __init__(self, rules: Rules, total: Total) -> None:
        super().__init__(rules, total)
        self.clues = cited(total)

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.rules, self.total)

    @cached_property
    def sum(self) -> Sum:
        return Sum(self.board.size, self.total, self.layout)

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

    def clues_seeing(self, removals: Removals) -> tuple[int, ...]:
        """The clues behind the total, and those by which the cells of these removals see its cells."""
        pairs = ((cell, own) for cell, _ in removals for own in self.cells)
        return cited(self.clues_with(self.layout), self.rules.sight_clues(pairs))


@lru_cache(maxsize=2)
def equations(rules: Rules) -> list[Equation]:
    return [Equation(rules, total) for total in rules.all(Total)]


@lru_cache(maxsize=1 << 14)
def amounts_in(table: Table, mask: int) -> tuple[int, ...]:
    """The different amounts that these candidates add, least first."""
    return tuple(sorted({table[candidate] for candidate in members(mask)}))


def inferred(removals: Removals | None, words: Callable[[Removals], Wording]) -> tuple[Inference, ...]:
    """Removals, or None for a broken rule, as an inference whose premises are left to the engine."""
    return () if removals == () else (Inference(removals or BROKEN, lambda wanted: Reason(partial(words, wanted))),)
