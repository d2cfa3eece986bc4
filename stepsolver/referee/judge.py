"""The questions that the solving loop puts to the referee."""

import math
from functools import cached_property

from stepsolver.model.board import Board, Filling, Masks
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Excludes, Fact
from stepsolver.model.grid import Grid
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Verdict
from stepsolver.referee.conflict import explain_conflict
from stepsolver.referee.model import Model
from stepsolver.words.phrases import counted, named

_CORE_BUDGET = 1500


class Referee:
    """Answers by SAT, from the primitives alone. Any call may raise OutOfTimeError."""

    def __init__(self, puzzle: Puzzle, clock: Clock) -> None:
        self._puzzle, self._clock = puzzle, clock

    def verdict(self, known: Masks | None = None) -> Verdict:
        """No solution, one or several; in a symmetric puzzle, up to swapping the shades.

        `known` holds candidates that soundly remain, perhaps after a convention. It only saves time.
        """
        solutions = self._solutions(self._domains(known))
        if not solutions:
            return explain_conflict(self._puzzle, self._clock)
        if len(solutions) == 1:
            swap = ", up to swapping the shades" if self._puzzle.symmetric else ""
            return Verdict("solved", f"There is exactly one solution{swap}.", tuple(solutions))
        return _ambiguity(self._puzzle.board, *solutions)

    def is_unique(self, conflicts: int) -> bool | None:
        """Whether there is just one solution; None if about so many conflicts do not tell, on any machine."""
        solutions = self._solutions(self._domains(None), conflicts)
        return None if solutions is None else len(solutions) == 1

    def clues_behind(self, known: Masks, fact: Fact) -> tuple[int, ...]:
        """Clues from which, with `known` and the base rules, a true fact follows; all, if that is hard to tell."""
        model = self._switched
        switches = [model.switch(position) for position in range(len(self._puzzle.clues))]
        rules = self._puzzle.rules
        facts = [model.grid.within(cell, known[cell]) for cell in rules.board.cells]
        measured = zip(rules.quantities, known[len(rules.board.cells) :], strict=False)
        facts += [model.literal(Excludes(one, one.full ^ mask)) for one, mask in measured if mask != one.full]
        assumptions = [*facts, -model.literal(fact), *switches]
        refuted = bool(switches) and model.formula.solve(assumptions, _CORE_BUDGET) is False
        used = set(model.formula.core(assumptions) if refuted else switches)
        return tuple(position for position, switch in enumerate(switches) if switch in used)

    @cached_property
    def _switched(self) -> Model:
        return Model(self._puzzle.rules, self._clock, switched=True)

    def _domains(self, known: Masks | None) -> Masks:
        board = self._puzzle.board
        masks = Grid.start(self._puzzle).masks[: len(board.cells)]
        if known is not None:
            masks = [mask & other for mask, other in zip(masks, known, strict=False)]
        if self._puzzle.symmetric and all(mask == board.spread(board.ranks(mask)) for mask in masks):
            masks[0] &= board.unshaded
        return masks

    def _solutions(self, domains: Masks, conflicts: float = math.inf) -> list[Filling] | None:
        """Up to two solutions. None if the search needs more than so many conflicts."""
        if not all(domains):
            return []
        model = Model(self._puzzle.rules, self._clock, domains)
        found: list[Filling] = []
        while len(found) < 2 and (more := model.formula.solve((), conflicts - model.formula.effort)) is not False:
            if more is None:
                return None
            found.append(solution := model.grid.filling())
            model.grid.forbid(solution)
            if self._puzzle.symmetric:
                model.grid.forbid(solution.swapped())
        return found


def _ambiguity(board: Board, first: Filling, second: Filling) -> Verdict:
    pairs = zip(board.candidates_of(first), board.candidates_of(second), strict=True)
    cells = [cell for cell, (one, other) in enumerate(pairs) if one != other]
    cell = cells[0]
    one, other = (
        f"{board.shade_word(s.shaded[cell])} {s.digits[cell]}" if board.shading else str(s.digits[cell])
        for s in (first, second)
    )
    message = (
        f"There is more than one solution. Two of them differ in {counted(len(cells), 'cell')} "
        f"({named(board, cells)}): {board.names[cell]} is {one} in the first and {other} in the second."
    )
    return Verdict("multiple", message, (first, second), tuple(cells))
