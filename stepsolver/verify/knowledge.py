"""What a reader of the path knows at some step."""

from collections.abc import Iterable

from stepsolver.model.facts import Fact, Holds, Implies, Related, Twins, removal_of
from stepsolver.model.relations import Classes
from stepsolver.model.rules import Rules


class Knowledge:
    """The facts learnt so far, and two things that go without saying.

    A placed digit leaves every cell that its own sees. Alike and opposite follow along chains and from known shades.
    """

    def __init__(self, rules: Rules, facts: Iterable[Fact]) -> None:
        self._rules, self._board = rules, rules.board
        self.masks = list(rules.full)
        self._pairs: set[Related | Twins] = set()
        self._lemmas: set[Implies] = set()
        self.learn(facts)

    def learn(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if isinstance(fact, Related | Twins):
                self._pairs |= {fact, fact._replace(cell=fact.other, other=fact.cell)}
                continue
            if isinstance(fact, Implies):
                self._lemmas.add(fact)
                continue
            variable, mask = removal_of(self._board, fact)
            self.masks[variable] &= ~mask
            if isinstance(fact, Holds):
                keep = ~self._board.spread(1 << fact.rank)
                for peer in self._rules.peer_lists[fact.cell]:
                    self.masks[peer] &= keep

    def knows(self, fact: Fact) -> bool:
        if isinstance(fact, Related):
            return fact in self._pairs or self._follows_by_chain(fact)
        if isinstance(fact, Implies):
            return fact in self._lemmas or all(map(self.knows, fact.results))
        if isinstance(fact, Twins):
            one, other = (self._board.ranks(self.masks[cell]) for cell in (fact.cell, fact.other))
            return fact in self._pairs or ((one | other).bit_count() == 1 if fact.equal else not one & other)
        variable, mask = removal_of(self._board, fact)
        return not self.masks[variable] & mask

    def _follows_by_chain(self, fact: Related) -> bool:
        """Known shades are links to one imaginary unshaded cell. Links that disagree make any relation known."""
        shades = ((cell, self._board.shade_of(self.masks[cell])) for cell in self._board.cells)
        links = [Related(len(self.masks), cell, shade) for cell, shade in shades if shade is not None]
        relations = Classes[Related]()
        for link in (*links, *(pair for pair in self._pairs if isinstance(pair, Related))):
            opposite = relations.opposite(link.cell, link.other)
            if opposite is None:
                relations.add(link)
            elif opposite != link.opposite:
                return True
        return relations.opposite(fact.cell, fact.other) == fact.opposite
