"""What is known between variables: alike or opposite shades, equal or unequal digits, and implications."""

from collections.abc import Sequence
from copy import copy
from typing import Generic, TypeVar

from stepsolver.model.facts import Implies, Related, Relation, Twins

L = TypeVar("L", bound=Related | Twins)


class Classes(Generic[L]):
    """A union-find with parity that remembers the links which proved it."""

    def __init__(self) -> None:
        self._root: dict[int, tuple[int, bool]] = {}
        self._classes: dict[int, list[int]] = {}
        self._links: dict[int, tuple[L, ...]] = {}

    def find(self, cell: int) -> tuple[int, bool]:
        """The cell that stands for this one's class, and whether the two are opposite."""
        return self._root.get(cell) or (cell, False)

    def opposite(self, cell: int, other: int) -> bool | None:
        """Whether two cells are opposite; None if they are not related."""
        (root, flip), (other_root, other_flip) = self.find(cell), self.find(other)
        return flip != other_flip if root == other_root else None

    def class_of(self, cell: int) -> list[int]:
        return self._classes.get(self.find(cell)[0]) or [cell]

    def classes(self) -> list[list[int]]:
        """Every class of two or more cells."""
        return list(self._classes.values())

    def add(self, link: L) -> None:
        """Join two classes that were not related. A copy that was made before stays as it is."""
        (root, flip), (old, other_flip) = self.find(link.cell), self.find(link.other)
        flip ^= other_flip ^ (isinstance(link, Related) and link.opposite)
        moved = self.class_of(old)
        self._classes = {**self._classes, root: sorted(self.class_of(root) + moved)}
        self._classes.pop(old, None)
        self._root = self._root | {cell: (root, self.find(cell)[1] ^ flip) for cell in moved}
        self._links = self._links | {cell: (*self._links.get(cell, ()), link) for cell in (link.cell, link.other)}

    def chain(self, cell: int, other: int) -> list[L]:
        """The proven links that lead from one related cell to another. Steps cite these as premises."""
        routes: dict[int, list[L]] = {cell: []}
        waiting = [cell]
        while other not in routes:
            here = waiting.pop()
            for link in self._links[here]:
                if (there := link.cell + link.other - here) not in routes:
                    routes[there] = [*routes[here], link]
                    waiting.append(there)
        return routes[other]


class Relations(Classes[Related]):
    """The classes of shades; those of `equal` digits; the pairs proven `unequal`; and the implications proven."""

    def __init__(self) -> None:
        super().__init__()
        self.equal = Classes[Twins]()
        self.unequal: tuple[Twins, ...] = ()
        self.lemmas: tuple[Implies, ...] = ()

    def knows(self, fact: Relation) -> bool:
        if isinstance(fact, Related):
            return self.opposite(fact.cell, fact.other) == fact.opposite
        if isinstance(fact, Twins):
            return self.equal.opposite(fact.cell, fact.other) is not None if fact.equal else fact in self.unequal
        return fact in self.lemmas

    def links_behind(self, fact: Relation) -> Sequence[Relation]:
        """What steps concluded, from which a known fact follows."""
        if isinstance(fact, Related):
            return self.chain(fact.cell, fact.other)
        return self.equal.chain(fact.cell, fact.other) if isinstance(fact, Twins) and fact.equal else [fact]

    def knowing(self, fact: Relation) -> "Relations":
        """With one more fact, which is new and agrees with the others."""
        more = copy(self)
        if isinstance(fact, Related):
            more.add(fact)
        elif isinstance(fact, Implies):
            more.lemmas += (fact,)
        elif fact.equal:
            more.equal = copy(self.equal)
            more.equal.add(fact)
        else:
            more.unequal += (fact,)
        return more
