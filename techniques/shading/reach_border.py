"""What follows from every area of a shade having to reach the border, as the walls of a cave do."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Marks, Technique, Trace
from stepsolver.model.geometry import cells_cut
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo, union
from stepsolver.model.primitives import ReachBorder
from stepsolver.model.properties import property_name
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading.shading_rules import ShadePropagator
from stepsolver.words.phrases import named

LANDLOCKED = Technique(
    "shut-off-from-border",
    "Shut off from the border",
    1.6,
    "In a cave, every group of wall cells reaches the border. Cells that the cave surrounds have no way there, so "
    "they are cave too.",
)
WAY_TO_BORDER = Technique(
    "way-to-border",
    "Only way to the border",
    2.2,
    "In a cave, every group of wall cells reaches the border. A cell that lies on every route from a wall to the "
    "border is wall too.",
)

_MOST_NAMED = 6


def propagators(rules: Rules) -> Iterator[Propagator]:
    for rule in rules.all(ReachBorder):
        yield from (kind(rules.board, rule) for kind in (Landlocked, WayToBorder))


class Reaching(ShadePropagator):
    def __init__(self, board: Board, rule: ReachBorder) -> None:
        super().__init__(board)
        self.shaded, self.word, self._property = rule.shaded, self.board.shade_word(rule.shaded), property_name(rule)

    def shut_off(self, other: int) -> int:
        """The cells from which no route that avoids `other` leads to the border."""
        free = self.plane.everywhere & ~other
        return free & ~self.plane.flood(free & self.plane.rim, free)

    def marks(self, side: int, *traces: Trace) -> Marks:
        return Marks(areas=(members(side),), traces=traces, properties=(self._property,))


class Landlocked(Reaching):
    """Cells that the other shade surrounds have that shade too."""

    technique = LANDLOCKED
    cost = 10

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for side in self.plane.groups(self.shut_off(grid.shades[not self.shaded])):
            inside = side & grid.shades[self.shaded]
            removals = BROKEN if inside else self.plane.paint(side, not self.shaded)
            yield Inference(removals, partial(self._reason, grid, side, inside & -inside))

    def _reason(self, grid: Grid, side: int, inside: int, _: Removals) -> Reason:
        wall = self.plane.grow(side) & ~side
        return Reason(partial(self._words, side, wall, inside), self.known(grid, wall | inside))

    def _words(self, side: int, wall: int, inside: int) -> Wording:
        board, other = self.board, self.board.shade_word(not self.shaded)
        shut = f"the {self.word} cell " * bool(inside) + named(board, members(inside or side), most=4)
        text = (
            f"{named(board, members(wall), most=_MOST_NAMED)} are {other} and shut {shut} off from the border, which "
            f"every group of {self.word} cells must reach."
        )
        walls = (Trace("wall", line) for line in self.plane.strokes(wall))
        return Wording(text, self.marks(side, *walls), cause="shut off from the border")


class WayToBorder(Reaching):
    """A cell without which a known cell of the shade would be shut off has the shade."""

    technique = WAY_TO_BORDER
    cost = 40

    def __init__(self, board: Board, rule: ReachBorder) -> None:
        super().__init__(board, rule)
        self._gates = Memo(self._gates_of)

    def _gates_of(self, shades: tuple[int, int]) -> dict[int, int]:
        """For a known cell, the cells that it cannot do without. They all lie on any one route to the border."""
        plane, own, other = self.plane, shades[self.shaded], shades[not self.shaded]
        free, found = plane.everywhere & ~other, {}
        for group in plane.groups(own & ~plane.flood(own & plane.rim, own)):
            route = (cell for cell in plane.route(group, plane.rim, free) if not own >> cell & 1)
            if gates := bitset(cell for cell in route if not plane.flood(group, free ^ 1 << cell) & plane.rim):
                found[lowest(group)] = gates
        return found

    def infer(self, grid: Grid) -> Iterator[Inference]:
        for start, gates in self._gates[grid.shades].items():
            yield Inference(self.plane.paint(gates, self.shaded), partial(self._reason, grid, start))

    def _reason(self, grid: Grid, start: int, wanted: Removals) -> Reason:
        plane, other, gates = self.plane, grid.shades[not self.shaded], cells_cut(wanted)
        free = plane.everywhere & ~other
        side = union(plane.flood(1 << start, free ^ 1 << gate) for gate in members(gates))
        start = plane.nearest(gates, plane.flood(1 << start, grid.shades[self.shaded]))
        told = partial(self._words, start, side, gates, plane.route(1 << start, plane.rim, free))
        return Reason(told, self.known(grid, plane.grow(side) & other | 1 << start))

    def _words(self, start: int, side: int, gates: int, route: tuple[int, ...]) -> Wording:
        name, through = self.board.names[start], named(self.board, members(gates), most=_MOST_NAMED)
        text = f"The {self.word} cell {name} must reach the border, and every route there passes through {through}."
        return Wording(text, self.marks(side, Trace("route", route)), cause=f"{name}'s only way to the border")
