"""What the later steps of a path ask of the earlier ones."""

from collections.abc import Sequence

from stepsolver.core.facts import Fact, Holds, Lacks, Related, excluded
from stepsolver.core.rules import Rules


class Needs:
    """The facts that later steps cite and that no step seen so far, going backwards, provides."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._board = rules, rules.board
        self.masks = [0] * len(rules.board.cells)
        self._links: set[frozenset[int]] = set()
        self.shades_named = True
        """Before the shades are named, a digit that is needed gone in one shade is said to go in both."""

    def add(self, premises: Sequence[Fact]) -> None:
        for fact in premises:
            if isinstance(fact, Related):
                self._links.add(frozenset((fact.cell, fact.other)))
            else:
                self.masks[fact.cell] |= excluded(self._board, fact)

    def part_of(self, fact: Fact) -> Fact | None:
        """As much of a conclusion as is needed."""
        if isinstance(fact, Related):
            return fact if frozenset((fact.cell, fact.other)) in self._links else None
        board = self._board
        wanted = self.masks[fact.cell]
        needed = (wanted if self.shades_named else board.spread(board.ranks(wanted))) & excluded(board, fact)
        if isinstance(fact, Lacks):
            return Lacks(fact.cell, needed) if needed else None
        if isinstance(fact, Holds) and not needed:
            digit = board.spread(1 << fact.rank)
            needed = any(self.masks[peer] & digit for peer in self._rules.peer_lists[fact.cell])
        return fact if needed else None

    def meet(self, fact: Fact) -> None:
        self.masks[fact.cell] &= ~excluded(self._board, fact)
        if isinstance(fact, Holds):
            keep, masks = ~self._board.spread(1 << fact.rank), self.masks
            for peer in self._rules.peer_lists[fact.cell]:
                masks[peer] &= keep
