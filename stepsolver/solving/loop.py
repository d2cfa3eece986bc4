"""The loop: apply the easiest wave, and look again."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from stepsolver.core.deduction import Deduction, Finder
from stepsolver.core.facts import Fact, Lacks, Shade, excluded
from stepsolver.core.grid import Grid
from stepsolver.core.path import Wave
from stepsolver.solving.attempt import Attempt, Fallback, Found, Ladder
from stepsolver.solving.climber import BrokenError, Climber
from stepsolver.solving.findings import leftover_remark


class Loop:
    """Advances an attempt's grid. `log` has each wave's findings, and `waves` their measures."""

    def __init__(self, attempt: Attempt, ladder: Ladder) -> None:
        self.attempt, self.grid, self.ladder = attempt, attempt.grid, ladder
        self.start = self.grid.masks.copy()
        self.log: list[list[Found]] = []
        self.waves: list[Wave] = []
        self.plain = Climber(attempt, (r for r in ladder.rungs if not (isinstance(r, Finder) and r.costly)))
        self._costly: Climber | None = None
        self._fallback: Fallback | None = None

    @property
    def costly(self) -> Climber:
        if self._costly is None:
            self._costly = Climber(self.attempt, (r for r in self.ladder.rungs if isinstance(r, Finder) and r.costly))
        return self._costly

    def run(self, enough: Callable[[], bool] = lambda: False) -> None:
        """Go on until the grid is finished, `enough` is true, or nothing is found."""
        if not all(self.grid.masks):
            raise BrokenError
        while not self.grid.finished and not enough():
            wave = self.plain.easiest() or self._fall_back()
            if not wave or not self._apply(wave):
                return

    def _fall_back(self) -> Sequence[Found]:
        if self._fallback is None:
            self._fallback = self.ladder.fallback(self.attempt)
        return self._fallback(lambda: self.costly.easiest())

    def _apply(self, wave: Sequence[Found]) -> bool:
        grid = self.grid
        empty, unsettled = ((grid.everywhere ^ cells).bit_count() for cells in (grid.placed, grid.settled))
        if grid.board.shading:
            wave = [_with_shades(grid, found) if isinstance(found, Deduction) else found for found in wave]
        # Findings that remove the same candidate all stay in the log, so that the path can choose among them.
        removals = {f for found in wave for f in found.conclusions if isinstance(f, Lacks) and not grid.knows(f)}
        kept = []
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
        if kept:
            self.log.append(kept)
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
    reason, remark = deduction.reason, leftover_remark(board, shades, Shade)
    return replace(
        deduction,
        premises=(*deduction.premises, *premises),
        conclusions=(*deduction.conclusions, *shades),
        reason=lambda: (reason if isinstance(reason, str) else reason()) + remark,
    )
