"""Deadly patterns: cells whose digits could be exchanged without breaking any rule.

A puzzle with one solution cannot end in one, provided that no given and no clue tells the two fillings apart.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Fact
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Island, Islands, PerDigit, Skyline
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic import uniqueness_words as words
from stepsolver.techniques.houses.evidence import absent, clues_of, confined, limited, pencilled, places, removals
from stepsolver.techniques.houses.subsets import tight_choices

_LARGEST_SUBSET = 5


@lru_cache(maxsize=2)
def touched(rules: Rules) -> int:
    """The cells whose digit some clue may read. A rule about islands may read any."""
    if any(isinstance(primitive, Island | Islands | Skyline) for primitive in rules.primitives):
        return bitset(rules.board.cells)
    readers = (p for p in rules.primitives if p.source.clue is not None or isinstance(p, PerDigit))
    return bitset(cell for primitive in readers for cell in primitive.cells)


@dataclass
class Deadly:
    """`core` gives each cell's deadly digits, and `extras` the other digits of those that have any: the *roof*.

    `warning` is a sentence that says why some extra digit must be true.
    """

    grid: Grid
    technique: Technique
    rating: float
    core: dict[int, int]
    extras: dict[int, int]
    warning: Callable[[], str]

    def step(
        self, gone: list[Fact], text: Callable[[], str], support: Iterable[Fact] = (), houses: tuple[House, ...] = ()
    ) -> Deduction:
        grid, board = self.grid, self.grid.board
        limits = ((cell, board.unshaded & ~core & ~self.extras.get(cell, 0)) for cell, core in self.core.items())
        premises = [fact for cell, ranks in limits if ranks for fact in absent(grid, 1 << cell, ranks)]
        candidates = tuple(pair for cell, core in self.core.items() for pair in pencilled(grid, 1 << cell, core))
        return Deduction(
            self.technique,
            tuple(dict.fromkeys((*premises, *support))),
            tuple(gone),
            lambda: f"{self.warning()} {text()}",
            marks=Marks(tuple(house.cells for house in houses), cells=tuple(self.core), candidates=candidates),
            rating=round(self.rating, 1),
            needs_unique=True,
        )

    def escapes(self, surcharge: float = 0.0) -> Iterator[Deduction]:
        """What follows from some extra digit being true. All but the plainest case pay `surcharge`."""
        grid, board, roof, extra = self.grid, self.grid.board, bitset(self.extras), union(self.extras.values())
        harder = replace(self, rating=self.rating + surcharge) if surcharge else self
        if len(self.extras) == 1:
            if gone := removals(grid, roof, ~extra):
                yield self.step(gone, partial(words.only_escape, board, roof))
        elif extra.bit_count() == 1 and (gone := removals(grid, grid.rules.seeing[roof] & ~grid.placed, extra)):
            yield harder.step(gone, partial(words.one_digit, board, roof, extra))
        houses = [house for house in board.houses if not roof & ~house.bits] if len(self.extras) > 1 else []
        for house in houses if extra.bit_count() > 1 else ():
            yield from harder._subsets(house, roof, extra)
        for house in houses if len(self.extras) == 2 else ():
            yield from harder._locked_roof(house, roof)

    def _subsets(self, house: House, roof: int, extra: int) -> Iterator[Deduction]:
        """The cell that takes an extra digit completes a naked subset with other cells of its house."""
        grid = self.grid
        others = [(1 << cell, grid.ranks[cell] | extra) for cell in members(house.bits & ~grid.placed & ~roof)]
        for size in range(extra.bit_count() - 1, min(len(others), _LARGEST_SUBSET + 1)):
            for cells, ranks in tight_choices(others, size, size + 1):
                if victims := grid.rules.seeing[cells | roof] & places(grid, ranks):
                    text = partial(words.subset, grid.board, roof, extra, cells, ranks)
                    step = self.step(removals(grid, victims, ranks), text, limited(grid, members(cells)), (house,))
                    clues = clues_of(grid.rules, (), ((cells, victims),))
                    yield replace(step, clues=clues, rating=round(step.rating + 0.1 * min(size, 3), 1))

    def _locked_roof(self, house: House, roof: int) -> Iterator[Deduction]:
        """One of the two cells with extra digits takes a deadly digit, so the other may not."""
        grid, (one, other) = self.grid, self.extras
        for rank in members(self.core[one] & self.core[other]):
            if grid.spots[rank] & house.bits == roof:
                text = partial(words.locked_roof, grid.board, house, rank, roof)
                if gone := [f for cell in self.extras for f in removals(grid, 1 << cell, self.core[cell] ^ 1 << rank)]:
                    yield self.step(gone, text, confined(grid, house, rank), (house,))
