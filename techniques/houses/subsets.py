"""Subsets: as many cells as digits, tied to each other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.model.bitset import members
from stepsolver.model.board import House, Removals
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Holds
from stepsolver.model.geometry import cells_cut
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.houses import words
from stepsolver.techniques.houses.evidence import clues_of, finder, lacking, on_ladder, places, removals, with_count
from stepsolver.words.phrases import counted

_NOUNS = {2: "pair", 3: "triple", 4: "quad"}


def _by_size(kind: str, ratings: tuple[float, ...], lesson: str) -> dict[int, Technique]:
    return {
        size: Technique(
            f"{kind} {_NOUNS[size]}".lower().replace(" ", "-"),
            f"{kind} {_NOUNS[size]}",
            rating,
            lesson.format(cells=counted(size, "cell"), digits=counted(size, "digit")),
        )
        for size, rating in enumerate(ratings, 2)
    }


NAKED = _by_size(
    "Naked",
    (3.0, 3.6, 5.0),
    "When {cells} that see each other have only {digits} between them, they use those digits up. Remove the digits "
    "from every cell that sees them all.",
)
HIDDEN = _by_size(
    "Hidden",
    (3.4, 4.0, 5.4),
    "When {digits} fit in only {cells} of a house, they fill those cells. Remove every other digit from the cells.",
)
DIRECT_HIDDEN = _by_size(
    "Direct hidden",
    (2.0, 2.5),
    "When {digits} fit in only {cells} of a house, those cells are as good as filled. That can leave another digit "
    "with one place in the same house.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for family, find in ((DIRECT_HIDDEN, direct_hidden_subsets), (NAKED, naked_subsets), (HIDDEN, hidden_subsets)):
        yield from (finder(technique, find, size) for size, technique in family.items())
    yield from (Subsets(house) for house in rules.houses)


def tight_choices(sets: Sequence[tuple[int, int]], size: int, room: int) -> list[tuple[int, int]]:
    """Every way to choose `size` of these (label, set) pairs whose sets have at most `room` members in all.

    Labels are single bits. Each choice is the union of its labels and the union of its sets.
    """
    partial_choices = [(0, 0, 0)]
    for still in range(size - 1, -1, -1):
        partial_choices = [
            (labels | sets[i][0], wider, i + 1)
            for labels, union, start in partial_choices
            for i in range(start, len(sets) - still)
            if (wider := union | sets[i][1]).bit_count() <= room
        ]
    return [(labels, union) for labels, union, _ in partial_choices]


class Subsets(Propagator):
    """Naked pairs and triples, and hidden pairs, in one house."""

    technique = NAKED[2]
    wakes_on = "digits"
    used = "trials"
    cost = 10
    seldom = True

    def __init__(self, house: House) -> None:
        self._house, self.variables, self.clues = house, house.cells, cited(house)

    def infer(self, grid: Grid) -> Iterator[Inference]:
        board, masks, size, every = grid.board, grid.masks, grid.board.size, grid.board.unshaded
        once = twice = thrice = 0
        small, empty = [], []
        for cell in self.variables:
            ranks = (masks[cell] | masks[cell] >> size) & every
            thrice |= twice & ranks
            twice |= once & ranks
            once |= ranks
            if (count := ranks.bit_count()) > 1:
                empty.append((1 << cell, ranks))
                if count < 4:
                    small.append(empty[-1])
        for count in (2, 3) if len({ranks for _, ranks in small}) < len(small) else (3,):
            # With one cell over, a subset gives no more than that cell's hidden single.
            for cells, ranks in tight_choices(small, count, count) if count <= min(len(small), len(empty) - 2) else ():
                mask = board.spread(ranks)
                if gone := [(c, mask) for c in self.variables if masks[c] & mask and not cells >> c & 1]:
                    yield Inference(tuple(gone), partial(_naked, grid, cells, ranks))
        if (scarce := twice & ~thrice) & scarce - 1 and len(empty) > 2:
            spots = [(1 << r, sum([cell for cell, ranks in empty if ranks >> r & 1])) for r in members(scarce)]
            for ranks, cells in tight_choices([pair for pair in spots if pair[1].bit_count() == 2], 2, 2):
                if any(own & ~ranks for cell, own in empty if cell & cells):
                    yield Inference(lacking(board, cells, ~ranks), partial(_hidden, grid, self._house, cells, ranks))


def _naked(grid: Grid, cells: int, ranks: int, wanted: Removals) -> Reason:
    """Cells that all differ, with as many digits between them as cells, hold all of those digits."""
    victims = cells_cut(wanted)
    wording = partial(words.naked_subset, grid, cells, ranks, victims, NAKED[cells.bit_count()])
    clues = clues_of(grid.rules, (), ((cells, cells | victims),))
    return Reason(wording, lacking(grid.board, cells, ~ranks), clues=clues)


def _hidden(grid: Grid, house: House, cells: int, ranks: int, _: Removals = ()) -> Reason:
    """Digits with as many places in a house as there are digits fill those places."""
    wording = partial(words.hidden_subset, grid, house, cells, ranks, HIDDEN[cells.bit_count()])
    return Reason(wording, lacking(grid.board, house.bits ^ cells, ranks), clues=cited(house))


def naked_subsets(size: int, grid: Grid) -> Iterator[Deduction]:
    """On the ladder the cells need not share a house, as long as they see each other."""
    peers, left, small = grid.rules.peers, grid.ranks, with_count(grid, 2, size)
    groups = [(1 << cell, left[cell], peers[cell]) for cell in members(small)]
    for _ in range(size - 1):
        grid.clock.spend(3 * len(groups))
        groups = [
            (cells | 1 << cell, wider, seen & peers[cell])
            for cells, ranks, seen in groups
            for cell in members(seen & small & -(1 << cells.bit_length()))
            if (wider := ranks | left[cell]).bit_count() <= size
        ]
    for cells, ranks, seen in groups:
        if ranks.bit_count() == size and (victims := seen & places(grid, ranks)):
            reason = _naked(grid, cells, ranks, lacking(grid.board, victims, ranks))
            yield on_ladder(NAKED[size], grid, reason, removals(grid, victims, ranks))


def _hidden_sets(size: int, grid: Grid) -> Iterator[tuple[House, int, int]]:
    """Houses, with `size` ranks and the `size` cells that are their only places."""
    for house in grid.rules.houses:
        if (empty := house.bits & ~grid.placed).bit_count() > size:
            for ranks, cells in _hidden_among(size, tuple([cells & empty for cells in grid.spots])):
                yield house, ranks, cells


@lru_cache(maxsize=512)
def _hidden_among(size: int, spots: tuple[int, ...]) -> list[tuple[int, int]]:
    """Most houses are as they were at the last look."""
    scarce = [(1 << rank, cells) for rank, cells in enumerate(spots) if 1 < cells.bit_count() <= size]
    return [pair for pair in tight_choices(scarce, size, size) if pair[1].bit_count() == size] if scarce else []


def hidden_subsets(size: int, grid: Grid) -> Iterator[Deduction]:
    found = set()
    for house, ranks, cells in _hidden_sets(size, grid):
        if (cells, ranks) not in found and (gone := removals(grid, cells, ~ranks)):
            found.add((cells, ranks))
            yield on_ladder(HIDDEN[size], grid, _hidden(grid, house, cells, ranks), gone)


def direct_hidden_subsets(size: int, grid: Grid) -> Iterator[Deduction]:
    """A hidden subset takes all but one of another digit's places in its house, so that digit goes in the last."""
    found = set()
    for house, ranks, cells in _hidden_sets(size, grid):
        for rank, free in enumerate(grid.spots):
            left = free & house.bits & ~cells
            if free & cells and left.bit_count() == 1 and (left, rank) not in found:
                found.add((left, rank))
                wording = partial(words.direct_subset, grid, house, cells, ranks, rank)
                premises = lacking(grid.board, house.bits ^ cells, ranks)
                premises += lacking(grid.board, house.bits & ~free, 1 << rank)
                reason = Reason(wording, premises, clues=cited(house))
                yield on_ladder(DIRECT_HIDDEN[size], grid, reason, [Holds(left.bit_length() - 1, rank)])
