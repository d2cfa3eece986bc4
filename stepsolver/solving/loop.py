"""The loop: apply the easiest wave, and look again."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property

from stepsolver.engine.propagator import Propagator
from stepsolver.engine.trail import Round
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Excludes, Fact, Lacks, Shade, excluded
from stepsolver.model.grid import Grid
from stepsolver.path import Wave
from stepsolver.solving.attempt import Attempt, Fallback, Found
from stepsolver.solving.scheduler import BrokenError, Scheduler
from stepsolver.words.claims import leftover_remark

Ladder = Sequence[Propagator]
"""The propagators for one set of rules, easiest first."""


class Loop:
    """Advances an attempt's grid. `trail` has each wave's findings, and `waves` their measures."""

    _first_stall: tuple[int, Grid]

    def __init__(self, attempt: Attempt, ladder: Ladder, fallback: Fallback | None = None) -> None:
        self.attempt, self.ladder, self._fallback = attempt, ladder, fallback
        self.start = attempt.grid.masks
        self.trail: list[Round[Found]] = []
        self.waves: list[Wave] = []
        self.plain = Scheduler(attempt, (p for p in ladder if p.used in ("ladder", "both")))

    @property
    def grid(self) -> Grid:
        return self.attempt.grid

    @cached_property
    def costly(self) -> Scheduler:
        return Scheduler(self.attempt, (p for p in self.ladder if p.used == "stuck"))

    def run(self, enough: Callable[[], bool] = lambda: False) -> None:
        """Go on until the grid is finished, `enough` is true, or nothing is found."""
        if not all(self.grid.masks):
            raise BrokenError
        while not self.grid.finished and not enough():
            wave = self.plain.easiest() or self._fall_back()
            if not wave or not self.apply(wave):
                return

    def from_first_stall(self, fallback: Fallback) -> "Loop":
        """A new loop that stands where this one first looked for a trial."""
        attempt, (count, grid) = copy(self.attempt), self._first_stall
        attempt.grid = grid
        again = Loop(attempt, self.ladder, fallback)
        again.start, again.trail, again.waves = self.start, self.trail[:count], self.waves[:count]
        return again

    def _fall_back(self) -> Sequence[Found]:
        if self._fallback is None:
            from stepsolver.solving.trials.strategy import Strategy

            self._first_stall = len(self.trail), self.grid
            self._fallback = Strategy(self.attempt, self.ladder).advance
        return self._fallback(lambda: self.costly.easiest())

    def apply(self, wave: Sequence[Found]) -> bool:
        grid = self.grid
        before = grid.masks
        empty, unsettled = ((grid.board.everywhere ^ cells).bit_count() for cells in (grid.placed, grid.settled))
        if grid.board.shading:
            wave = [_with_shades(grid, found) if isinstance(found, Deduction) else found for found in wave]
        # Findings that remove the same candidate all stay on the trail, so that the path can choose among them.
        removals = {
            f for found in wave for f in found.conclusions if isinstance(f, Lacks | Excludes) and not grid.knows(f)
        }
        kept = []
        grid = grid.copy()
        for found in wave:
            facts: list[Fact] = []
            for fact in found.conclusions:
                if fact in removals or not grid.knows(fact):
                    grid.apply(fact)
                    facts.append(fact)
            if facts:
                found.conclusions = tuple(facts)
                kept.append(found)
        if not all(grid.masks):
            raise BrokenError
        self.attempt.grid = grid
        if kept:
            self.trail.append(Round(before, kept))
            self.waves.append(Wave(kept[0].technique, kept[0].rating, len(kept), empty, unsettled))
        return bool(kept)


def _with_shades(grid: Grid, deduction: Deduction) -> Deduction:
    """Add the shade of each cell that the deduction leaves with only one."""
    board = grid.board
    left: dict[int, int] = {}
    for fact in deduction.conclusions:
        left[fact.cell] = left.get(fact.cell, grid.masks[fact.cell]) & ~excluded(board, fact)
    premises, shades = [], []
    for cell, mask in left.items():
        shade = board.shade_of(mask)
        if shade is None or grid.settled >> cell & 1 or Shade(cell, shade) in deduction.conclusions:
            continue
        other = board.shade_mask(not shade)
        for fact in deduction.conclusions:
            other &= ~excluded(board, fact) if fact.cell == cell else -1
        premises += [Lacks(cell, other)] if other else []
        shades.append(Shade(cell, shade))
    if not shades:
        return deduction
    remark = leftover_remark(board, shades, Shade)
    return replace(
        deduction,
        premises=(*deduction.premises, *premises),
        conclusions=(*deduction.conclusions, *shades),
        words=lambda: deduction.argument + remark,
    )
