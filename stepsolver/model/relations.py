"""What is known between variables: which cells are alike or opposite in shade, and which facts imply others."""

from stepsolver.model.facts import Implies, Related


class Relations:
    """A union-find with parity that remembers the links which proved it, and a list of lemmas."""

    def __init__(self) -> None:
        self.lemmas: tuple[Implies, ...] = ()
        self._root: dict[int, tuple[int, bool]] = {}
        self._classes: dict[int, list[int]] = {}
        self._links: dict[int, list[Related]] = {}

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

    def add(self, link: Related) -> None:
        """Join two classes that were not related."""
        (root, flip), (old, other_flip) = self.find(link.cell), self.find(link.other)
        moved = self._classes.pop(old, [old])
        for cell in moved:
            self._root[cell] = (root, self.find(cell)[1] ^ flip ^ other_flip ^ link.opposite)
        self._classes[root] = sorted(self._classes.get(root, [root]) + moved)
        for cell in (link.cell, link.other):
            self._links.setdefault(cell, []).append(link)

    def chain(self, cell: int, other: int) -> list[Related]:
        """The proven links that lead from one related cell to another. Steps cite these as premises."""
        routes: dict[int, list[Related]] = {cell: []}
        waiting = [cell]
        while other not in routes:
            here = waiting.pop()
            for link in self._links[here]:
                if (there := link.cell + link.other - here) not in routes:
                    routes[there] = [*routes[here], link]
                    waiting.append(there)
        return routes[other]

    def copy(self) -> "Relations":
        other = Relations()
        other.lemmas = self.lemmas
        other._root, other._classes = self._root.copy(), self._classes.copy()
        other._links = {cell: links.copy() for cell, links in self._links.items()}
        return other
