"""Witnesses that a stretch of the border cannot be all of a shade, from the clues that lie on it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, takewhile
from typing import NamedTuple

from stepsolver.engine.premises import loosest
from stepsolver.engine.propagator import Inference, Propagator
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Removals
from stepsolver.model.geometry import plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Primitive
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading.patches import Patch
from stepsolver.techniques.strongest import propagator_for


@lru_cache(maxsize=4)
def border_of(board: Board) -> Patch:
    """The shadings of the border with at most two changes: no others, if both shades are connected."""
    whole, arcs = bitset(board.rim), [0]
    arcs += [bitset(board.rim[start:end]) for start, end in combinations(range(len(board.rim)), 2)]
    return Patch(board.rim, [*arcs, *(whole ^ arc for arc in arcs)])


def stretch_over(board: Board, cells: int) -> tuple[int, ...]:
    """The shortest stretch of the border, clockwise, that has all the border cells of a set."""
    places = [place for place, cell in enumerate(board.rim) if cells >> cell & 1]
    spans = zip(places, [places[-1], *(place + len(board.rim) for place in places[:-1])], strict=True)
    return min(((board.rim * 2)[start : end + 1] for start, end in spans), key=len)


def frame_edges(board: Board, cells: int) -> int:
    """How many unit edges of the grid's frame belong to these cells."""
    return sum(4 - len(board.neighbours[cell]) for cell in members(cells))


class BorderClue(NamedTuple):
    """A primitive, its strongest propagator, and the set of its cells on the border."""

    rule: Primitive
    propagator: Propagator
    cells: int

    def supposing(self, grid: Grid, shaded: bool) -> tuple[int, list[Inference]]:
        """With those cells in one shade: the ranks left to all its cells, or none if it breaks, and the inferences."""
        grid = grid.without(plane_of(grid.board).paint(self.cells, shaded))
        grid.clock.spend(self.propagator.cost)
        found = self.propagator.inferences(grid)
        masks = grid.without(removal for inference in found for removal in inference.removals).masks
        if (found and not found[0].removals) or not all(masks[variable] for variable in self.propagator.variables):
            return 0, found
        return grid.board.ranks(union(masks[cell] for cell in self.rule.cells)), found


class Grounds(NamedTuple):
    """What a witness rests on. `ranks` are the digits left to its clues; `supposed` has just the premises and shade."""

    premises: Removals
    clues: tuple[int, ...]
    ranks: int
    supposed: Grid


class Witness(NamedTuple):
    """Were the stretch all `shaded`, one clue would break, or two in a house would have fewer digits than cells.

    `limit` is the set of the border's shadings that it allows.
    """

    stretch: tuple[int, ...]
    shaded: bool
    clues: tuple[BorderClue, ...]
    limit: int

    def holds(self, ranks: Iterable[int]) -> bool:
        """Given the ranks left to each clue."""
        return union(ranks).bit_count() < (sum(len(clue.rule.cells) for clue in self.clues) if self.clues[1:] else 1)

    def is_open(self, shades: Sequence[int]) -> bool:
        """Whether it says something that neither a known shade does, nor its clue by deciding a last cell."""
        stretch = bitset(self.stretch)
        return not stretch & shades[not self.shaded] and (stretch & ~shades[self.shaded]).bit_count() > 1

    def grounds(self, grid: Grid) -> Grounds:
        def holds(looser: Grid) -> bool:
            return self.holds(clue.supposing(looser, self.shaded)[0] for clue in self.clues)

        variables = {variable for clue in self.clues for variable in clue.propagator.variables}
        loose = loosest(grid, variables, holds, sum(clue.propagator.cost for clue in self.clues))
        ranks, found = zip(*(clue.supposing(loose, self.shaded) for clue in self.clues), strict=True)
        clues = [cited(clue.rule, clue.propagator.clues) for clue in self.clues]
        clues += [
            inference.reason(idea).clues or ()
            for own in found
            for inference in own
            for idea in inference.ideas(inference.removals)
        ]
        supposed = loose.without(plane_of(grid.board).paint(union(clue.cells for clue in self.clues), self.shaded))
        return Grounds(loose.gone(sorted(variables)), cited(*clues), union(ranks), supposed)

    def shorter(self, grid: Grid) -> Iterator["Witness"]:
        """The shortest parts of its stretch that break its one clue as well."""
        (clue,), start = self.clues, 0
        cells = [cell for cell in self.stretch if clue.cells >> cell & 1]
        for end in range(2, len(cells) + 1):
            parts = (clue._replace(cells=bitset(cells[first:end])) for first in range(start, end - 1))
            if breaking := list(takewhile(lambda part: not part.supposing(grid, self.shaded)[0], parts)):
                start += len(breaking)
                yield _witness(grid.board, (breaking[-1],), self.shaded)


def _witness(board: Board, clues: tuple[BorderClue, ...], shaded: bool) -> Witness:
    stretch = stretch_over(board, union(clue.cells for clue in clues))
    return Witness(stretch, shaded, clues, border_of(board).without(stretch, shaded))


def possible_witnesses(rules: Rules) -> list[Witness]:
    """For each clue with two cells on the border and each two along one side: pairs, then long stretches, first."""
    board, rim = rules.board, plane_of(rules.board).rim
    readable = (
        rule for rule in rules.primitives if propagator_for.dispatch(type(rule)) is not propagator_for.dispatch(object)
    )
    clues = [
        BorderClue(rule, propagator_for(rule, rules), cells)
        for rule in readable
        if (cells := bitset(rule.cells) & rim).bit_count() > 1
    ]
    groups: list[tuple[BorderClue, ...]] = [(clue,) for clue in clues]
    for side in (house.bits for house in board.houses if not house.bits & ~rim):
        along = (clue for clue in clues if not bitset(clue.rule.cells) & ~side)
        groups += [(one, other) for one, other in combinations(along, 2) if not one.cells & other.cells]
    found = (_witness(board, group, shaded) for group in groups for shaded in (True, False))
    return sorted(found, key=lambda witness: (-len(witness.clues), -len(witness.stretch)))


def witnesses(possible: Iterable[Witness], grid: Grid) -> dict[int, Witness]:
    """Those that hold in a position, by their limits."""
    left = cache(lambda clue, shaded: clue.supposing(grid, shaded)[0])
    return {
        w.limit: w for w in possible if w.is_open(grid.shades) and w.holds(left(clue, w.shaded) for clue in w.clues)
    }
