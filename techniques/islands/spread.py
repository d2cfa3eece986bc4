"""How one cell's shade spreads where land is higher than the water beside it, and links join cells of one shade."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from stepsolver.core.bitset import bitset, highest, lowest, members
from stepsolver.core.board import Board
from stepsolver.core.primitives import Links
from stepsolver.core.words import capital, listed, named, numbers
from techniques.islands.chart import Chart

F = TypeVar("F")

_MOST_CELLS = 9
"""Ties carry a shade no further than this, so that one sentence can name every cell."""


class Tie(NamedTuple):
    """Links that give a neighbour a cell's shade. `follows[c]` is what `other` may be beside candidate `c`."""

    other: int
    follows: tuple[int, ...]
    links: tuple[Links, ...]


Ties = list[list[Tie]]


@lru_cache(maxsize=64)
def ties_of(board: Board, links: tuple[Links, ...]) -> Ties:
    """For each cell, the neighbours that are linked to its shade."""
    pairs: dict[tuple[int, int], Tie] = {}
    for link in links:
        for first, second in pairwise(link.cells):
            for cell, other, follows in ((first, second, link.follows), (second, first, _reversed(link.follows))):
                known = pairs.get((cell, other), Tie(other, follows, ()))
                pairs[cell, other] = Tie(other, tuple(map(int.__and__, known.follows, follows)), (*known.links, link))
    ties: Ties = [[] for _ in board.cells]
    for (cell, other), tie in pairs.items():
        mixes = (
            _beside(tie.follows, board.unshaded) & board.shaded or _beside(tie.follows, board.shaded) & board.unshaded
        )
        if other in board.neighbours[cell] and not mixes:
            ties[cell].append(tie)
    return ties


@lru_cache(maxsize=64)
def _reversed(follows: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(bitset(c for c, mask in enumerate(follows) if mask >> after & 1) for after in range(len(follows)))


@lru_cache(maxsize=1 << 14)
def _beside(follows: tuple[int, ...], mask: int) -> int:
    allowed = 0
    for candidate in members(mask):
        allowed |= follows[candidate]
    return allowed


class Spread:
    """The cells that must share the shade of `cell` if it is among `own`, which are candidates of one shade.

    The `core` is the cell and those tied to it. A neighbour of the core is *beaten* if it has no digit with which to
    take the other shade across that shore. Ties carry the shade on from there, and nothing further is followed.
    `sources` gives each of these `cells` the one that it takes its shade from.
    """

    def __init__(self, chart: Chart, ties: Ties, cell: int, own: int) -> None:
        board = chart.board
        self.chart, self.ties, self.cell, self.shaded = chart, ties, cell, own > board.unshaded
        self._digit = 0 if own & own - 1 else board.spread(board.ranks(own))
        self._peers = chart.plane.peers[cell]
        self.core = {cell: own}
        for tie in ties[cell]:
            if left := self._unseen(tie.other) & _beside(tie.follows, own):
                self.core[tie.other] = left
        self.sources = dict.fromkeys(self.core, cell)
        self.beaten = [other for source in self.core for other in self._beat(source)]
        waiting = list(self.sources)
        for source in waiting:
            for tie in ties[source]:
                if tie.other not in self.sources and chart.undecided >> tie.other & 1 and len(waiting) < _MOST_CELLS:
                    self.sources[tie.other] = source
                    waiting.append(tie.other)
        self.cells = bitset(self.sources)

    def _beat(self, source: int) -> Iterator[int]:
        across, undecided = self._across(source), self.chart.undecided
        for other in self.chart.board.neighbours[source]:
            if undecided >> other & 1 and other not in self.sources and not self._left(other) & across:
                self.sources[other] = source
                yield other

    def _across(self, source: int) -> int:
        """The candidates of the other shade that may lie beside a cell of the core."""
        board = self.chart.board
        if self.shaded:
            return board.unshaded & -2 << lowest(self.core[source] >> board.size)
        return (1 << highest(self.core[source])) - 1 << board.size

    def _unseen(self, cell: int) -> int:
        mask = self.chart.masks[cell]
        return mask & ~self._digit if self._peers >> cell & 1 else mask

    def _left(self, cell: int) -> int:
        """A cell's candidates, less the supposed digit and those that need it as a partner."""
        mask = self._unseen(cell)
        for tie in self.ties[cell]:
            if self._digit and self._peers >> tie.other & 1:
                mask &= _beside(_reversed(tie.follows), self.chart.board.full & ~self._digit)
        return mask

    def opposed(self, cell: int) -> int:
        """What a cell could be in the other shade."""
        mask = self._left(cell) & self.chart.board.shade_mask(not self.shaded)
        for source in self.chart.board.neighbours[cell]:
            if source in self.core:
                mask &= self._across(source)
        return mask

    def behind(self, cells: int) -> list[int]:
        """The cells of the spread that are among these or pass the shade on to them, in the order of the spread."""
        for cell in reversed(self.sources):
            if cells >> cell & 1:
                cells |= 1 << self.sources[cell]
        return [cell for cell in self.sources if cells >> cell & 1]

    def told(self, cells: list[int], shore: Links) -> str:
        """Sentences on how these cells of the spread get their shade."""
        board = self.chart.board
        shade, own = board.shade_word(self.shaded), board.digits_in(self.core[self.cell])
        some = self._digit or self.chart.masks[self.cell] & board.shade_mask(self.shaded) != self.core[self.cell]
        text = f"Suppose {board.names[self.cell]} is {shade}{f' {numbers(own)}' * bool(some)}"
        if partners := [cell for cell in cells if cell in self.core and cell != self.cell]:
            text += f", and so by the {self._nouns(partners)} {listed([self._partner(c, cells) for c in partners])}"
        sentences = [text]
        if beaten := [cell for cell in cells if cell in self.beaten]:
            compare = "exceed" if self.shaded else "be below"
            sources = named(board, sorted({self.sources[cell] for cell in beaten}), "or")
            sentences.append(
                f"{self.stranded(beaten)}{named(board, sorted(beaten))} cannot {compare} "
                f"{sources}, so {shore.source.name} makes {'them' if beaten[1:] else 'it'} {shade} too"
            )
        if carried := [cell for cell in cells if cell not in self.core and cell not in self.beaten]:
            verb = "are" if carried[1:] else "is"
            sentences.append(f"By the {self._nouns(carried)}, so {verb} {named(board, sorted(carried))}")
        return " ".join(f"{capital(sentence)}." for sentence in sentences)

    def _partner(self, cell: int, cells: list[int]) -> str:
        board = self.chart.board
        matters = any(self.sources[other] == cell for other in cells if other in self.beaten)
        digits = f" {numbers(board.digits_in(self.core[cell]))}" * (matters or self.core[cell].bit_count() <= 2)
        return f"{board.names[cell]} is {board.shade_word(self.shaded)}{digits}"

    def stranded(self, cells: Iterable[int]) -> str:
        """A sentence on the digits that cells could take in the other shade, but for the partner that they need."""
        board, losers, lost = self.chart.board, [], 0
        for cell in cells:
            gone = self._unseen(cell) & ~self._left(cell)
            for source in board.neighbours[cell]:
                if source in self.core and self.sources.get(cell, source) == source:
                    gone &= self._across(source)
            losers += [cell] * bool(gone)
            lost |= gone
        if not lost:
            return ""
        digit, where = board.digits_in(self._digit)[0], named(board, sorted(losers), "or")
        if board.ranks(lost).bit_count() == 1:
            return f"That {digit} leaves no partner for {board.digits_in(lost)[0]} at {where}. "
        return f"That {digit} rules out the digits at {where} that need it as a partner. "

    def _nouns(self, cells: list[int]) -> str:
        """A name for the ties that pass the shade to these cells, such as "white dot" or "dots"."""
        nouns = [t.links[0].source.noun for cell in cells for t in self.ties[cell] if t.other == self.sources[cell]]
        kind, *others = {noun.split()[-1] for noun in nouns}
        return f"{'link' if others else kind}s" if nouns[1:] else nouns[0]


def reach(ties: Ties, board: Board, cell: int) -> int:
    """Every cell that a spread from this one could take in."""
    core = [cell, *(tie.other for tie in ties[cell])]
    cells = list({other for source in core for other in (source, *board.neighbours[source])})
    for source in cells:
        cells += [tie.other for tie in ties[source] if tie.other not in cells]
    return bitset(cells)


def refuted(
    chart: Chart, ties: Ties, cell: int, shaded: bool, fault: Callable[[Spread], F | None]
) -> Iterator[tuple[Spread, F]]:
    """The spreads from a cell that have a fault: that of as many extreme digits as share one, then single digits."""
    candidates = sorted(members(chart.masks[cell] & chart.board.shade_mask(shaded)), reverse=shaded)
    widest, count = None, 0
    while count < len(candidates) and (
        found := fault(spread := Spread(chart, ties, cell, bitset(candidates[: count + 1])))
    ):
        widest, count = (spread, found), count + 1
    if widest:
        yield widest
    for candidate in candidates[max(count, 1) :]:
        spread = Spread(chart, ties, cell, 1 << candidate)
        if found := fault(spread):
            yield spread, found
        elif not spread.beaten and not ties[cell]:
            return
