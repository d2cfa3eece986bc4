"""What follows from one shade having to be connected: exits and pockets."""

from collections.abc import Callable, Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.model.bitset import bitset, lowest
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cells_cut
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.shading import connection_words as words
from stepsolver.techniques.shading.shading_rules import Parting, ShadePropagator, ShadingRules

ONLY_EXIT = Technique(
    "only-exit",
    "Only exit",
    1.5,
    "Where a shade is connected, a group of it that has not yet joined the rest and has one way out must take it, and "
    "follow it for as long as there is no choice.",
)
POCKET = Technique(
    "pocket",
    "Pocket",
    2.4,
    "A connected shade cannot appear where it cannot get to. Cells that are walled off from a known cell of that "
    "shade all take the other one.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    shading = ShadingRules(rules)
    for shaded in shading.connected:
        pocket = Pocket(shading, shaded)
        pocket.used, pocket.easier = "trials", (Pocket(shading, shaded),)
        yield pocket


class Connection(ShadePropagator):
    """What the lemmas of one connected shade share. `own` and `other` are the cells known to have it and not to.

    The shade must reach its known cells and, if the other may fill no window, every window. A known cell is the
    plainer goal to tell of, but a window needs no premise. So the form for trials takes whichever needs fewer, and
    an easier form tells the step by a known cell if the trial has one anyway.
    """

    def __init__(self, shading: ShadingRules, shaded: bool) -> None:
        self._connected, self._in_every_window = shading.connected[shaded], (not shaded) in shading.no_block
        super().__init__(shading.board, cited(self._connected, shading.no_block.get(not shaded)))
        self.shaded = shaded

    def reach(self, own: int, other: int) -> int:
        """Where the shade can get to from its first known cell."""
        return self.plane.flood(own & -own, self.plane.everywhere & ~other)

    def falls_short(self, reached: int, own: int) -> bool:
        """Whether the shade must also lie beyond the cells reached."""
        return bool(own & ~reached or (self._in_every_window and self.plane.full_windows(~reached)))

    def parting(self, own: int, other: int, gaps: int = 0, *, to_cell: bool = False) -> Parting:
        """The plainest way in which the shade is parted, as it is if it cannot use `gaps`."""
        found, left = [], own
        while left:
            side = self.reach(left, other | gaps)
            left &= ~side
            if self.falls_short(side, own):
                found.append(self.parting_at(side, own, other, gaps, to_cell=to_cell))
        return min(found, key=lambda parting: (parting.grounds.bit_count(), parting.side.bit_count()))

    def parting_at(self, side: int, own: int, other: int, gaps: int = 0, *, to_cell: bool = False) -> Parting:
        plane = self.plane
        bounds = plane.grow(side) & ~side
        inside = plane.nearest(gaps or bounds, own & side)
        near = gaps or 1 << inside
        goals = [1 << plane.nearest(near, own & ~side)] if own & ~side else []
        windows = plane.full_windows(~side) if self._in_every_window else 0
        if windows and (not goals or (self.used == "trials" and not to_cell)):
            goals.append(plane.window(plane.nearest(near, windows)))
        found = []
        for goal in goals:
            beyond = plane.flood(goal & ~bounds, plane.everywhere & ~bounds)
            found.append(Parting(self.shaded, side, (plane.grow(beyond) | goal) & bounds & other, inside, goal))
        return min(found, key=lambda parting: parting.grounds.bit_count())

    def reason(self, grid: Grid, parting: Parting, told: Callable[[], Wording]) -> Reason:
        return Reason(told, self.known(grid, parting.grounds), clues=self._connected if parting.to_cell else None)


class OnlyExit(Connection):
    """A group with one undecided neighbour takes it, if the shade must also lie elsewhere."""

    technique = ONLY_EXIT
    cost = 30

    def infer(self, grid: Grid) -> Iterator[Inference]:
        plane, (own, other) = self.plane, grid.sides(self.shaded)
        for group in sorted(plane.groups(own), key=int.bit_count):
            reached, corridor = group, []
            while (exits := plane.grow(reached) & ~reached & ~other).bit_count() == 1 and not exits & own:
                if not self.falls_short(reached, own):
                    break
                corridor.append(lowest(exits))
                reached |= exits
            if corridor:
                yield Inference(plane.paint(reached ^ group, self.shaded), partial(self._reason, grid, group, corridor))

    def _reason(self, grid: Grid, group: int, corridor: list[int], wanted: Removals) -> Reason:
        own, other = grid.sides(self.shaded)
        corridor = corridor[: 1 + max(corridor.index(cell) for cell, _ in wanted)]
        side = group | bitset(corridor[:-1])
        parting = self.parting_at(side, own, other, 1 << corridor[-1])._replace(wall=self.plane.grow(side) & other)
        return self.reason(grid, parting, partial(words.only_exit, self.board, parting, group, corridor))


class Pocket(Connection):
    """A cell with no route to a known cell of a connected shade has the other shade."""

    technique = POCKET
    cost = 12

    def infer(self, grid: Grid) -> Iterator[Inference]:
        plane, (own, other) = self.plane, grid.sides(self.shaded)
        lost = own and plane.everywhere ^ other ^ self.reach(own, other)
        if lost & own:
            yield Inference(BROKEN, partial(self._reason, grid, 0))
        elif lost:
            for pocket in plane.groups(lost):
                yield Inference(plane.paint(pocket, not self.shaded), partial(self._reason, grid, pocket))

    def _reason(self, grid: Grid, pocket: int, wanted: Removals) -> Reason:
        own, other = grid.sides(self.shaded)
        parting = self.parting_at(pocket, own | cells_cut(wanted), other) if pocket else self.parting(own, other)
        return self.reason(grid, parting, partial(words.pocket, self.board, parting, not wanted))
