"""The shortest alternating chains over a set of strong links, from every start at once."""

from collections.abc import Iterator, Sequence

from stepsolver.model.bitset import members
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo
from stepsolver.techniques.classic.strong_links import Chain, Node, Strong, conflicts, strong_links


class LinkGraph:
    """Nodes joined by strong links, and by the weak links that follow from sight.

    With `within_cells`, two digits of one cell are weakly linked too. `kills[n]` is the set of candidates that go if
    node n is true. `if_true[k][n]` and `if_false[k][n]` are those that go by at most k strong links.
    """

    def __init__(self, grid: Grid, links: Sequence[Strong], within_cells: bool) -> None:
        self._grid, self._area, self._within_cells = grid, len(grid.ranks), within_cells
        self._conflicts, self._live = conflicts(grid.rules), strong_links(grid).live
        number: dict[Node, int] = {}
        for link in links:
            number.setdefault(link.off, len(number))
        self.nodes = list(number)
        self._leaving: list[dict[int, Strong]] = [{} for _ in number]
        for link in links:
            self._leaving[number[link.off]].setdefault(number[link.on], link)
        self._bits = [cells << rank * self._area for rank, cells in number]
        self._by_first: dict[int, list[int]] = {}
        for node, bits in enumerate(self._bits):
            self._by_first.setdefault(bits.bit_length() - 1, []).append(node)
        self._firsts = sum(1 << candidate for candidate in self._by_first)
        self.kills = [self.killed_by(node) for node in number]
        falsified = Memo(self.falsified)
        self._weak = [falsified[kills] for kills in self.kills]
        self.if_true, self.if_false = [self.kills], [[0] * len(number)]
        self.size = len(links) + sum(map(len, self._weak))

    def killed_by(self, node: Node) -> int:
        rank, cells = node
        if self._within_cells and not cells & cells - 1:
            return self._conflicts[rank * self._area + cells.bit_length() - 1] & self._live
        return (self._grid.rules.seeing[cells] & self._grid.spots[rank]) << rank * self._area

    def falsified(self, gone: int) -> list[int]:
        """The nodes that are false once these candidates have gone."""
        bits, kept, by_first = self._bits, ~gone, self._by_first
        return [node for first in members(gone & self._firsts) for node in by_first[first] if not bits[node] & kept]

    def reach(self, length: int) -> bool:
        """Follow chains up to this many strong links. False if they reach no further than shorter ones."""
        while len(self.if_false) <= length:
            if_false = _gather(self._leaving, self.if_true[-1], self.if_false[0])
            self.if_false.append(if_false)
            self.if_true.append(_gather(self._weak, if_false, self.kills))
        return self.if_false[length] != self.if_false[length - 1]

    def chains(self, length: int, done: int) -> Iterator[tuple[Chain, int]]:
        """Chains of at most this length, with what both ends kill, until all such candidates outside `done` are met."""
        for start, (near, far) in enumerate(zip(self.kills, self.if_false[length], strict=True)):
            while near & far and (new := near & far & ~done):
                chain = self._route(start, new & -new, length)
                gone = near & self.killed_by(chain[-1].on)
                done |= gone
                yield chain, gone

    def shortest(self, starts: list[int], target: int) -> Chain:
        """The fewest links from one of these false nodes to the target's removal."""
        ways = ((node, length) for length, kills in enumerate(self.if_false) for node in starts if kills[node] & target)
        node, length = next(ways)
        return self._route(node, target, length)

    def _route(self, start: int, target: int, length: int) -> Chain:
        """The links from a false node to one that kills the target, which `if_false[length]` says exist."""
        chain = []
        while True:
            length -= 1
            end = next(node for node in self._leaving[start] if self.if_true[length][node] & target)
            chain.append(self._leaving[start][end])
            if self.kills[end] & target:
                return tuple(chain)
            start = next(node for node in self._weak[end] if self.if_false[length][node] & target)


def _gather(sources: Sequence[Sequence[int] | dict[int, Strong]], sets: list[int], seeds: list[int]) -> list[int]:
    gathered = []
    for nodes, union in zip(sources, seeds, strict=True):
        for node in nodes:
            union |= sets[node]
        gathered.append(union)
    return gathered
