"""Bringing an ambiguous puzzle down to one solution."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from stepsolver.clues.symmetry import is_symmetric
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.model.puzzle import Puzzle
from stepsolver.setting.proposals import Proposal
from stepsolver.setting.solutions import Solutions

_RIVALS = 8
"""How many other solutions a proposal is tried on, to choose the one that rules out most."""
_RIVAL_BUDGET = 300
_SPARING_BUDGET = 3000
"""The conflicts allowed to show that an addition is spare. One that is so hard to do without is kept."""


def some_solution(puzzle: Puzzle, clock: Clock, random: Random) -> Filling:
    """The stored solution as far as the puzzle allows it, and otherwise one at random."""
    board, solutions = puzzle.board, Solutions(puzzle, clock)
    digits = [(cell, digit) for cell, digit in enumerate(puzzle.stored_digits or ()) if digit is not None]
    stored = solutions.entries(digits, enumerate(puzzle.stored_shading or ()))
    if not solutions.exist(kept := stored):
        solutions.exist(kept := [])
    found = solutions.found()
    shades = [(cell, random.random() < 0.5) for cell in board.cells if board.shading]
    wishes = solutions.entries([(cell, random.choice(board.digits)) for cell in board.cells], shades)
    for wish in random.sample(wishes, len(wishes)):
        if solutions.exist([*kept, wish], _RIVAL_BUDGET):
            kept, found = [*kept, wish], solutions.found()
    return found


def narrowing(
    puzzle: Puzzle, solution: Filling, pools: Sequence[Sequence[Proposal]], clock: Clock, random: Random
) -> Iterator[list[Proposal]]:
    """Ever shorter lists of proposals that leave only this solution. A later pool serves where the earlier fail."""
    narrower = _Narrower(puzzle, solution, pools, clock, random)
    chosen: list[Proposal] = []
    while rivals := narrower.rivals(chosen):
        chosen.append(narrower.best(chosen, rivals))
    yield chosen
    for proposal in sorted(chosen, key=lambda proposal: proposal.clue is not None):
        rest = [other for other in chosen if other is not proposal]
        if narrower.solutions.exist(narrower.conditions(rest), _SPARING_BUDGET) is False:
            yield (chosen := rest)


class _Narrower:
    """Every proposed clue is in one model, switched off until it is chosen."""

    def __init__(
        self, puzzle: Puzzle, solution: Filling, pools: Sequence[Sequence[Proposal]], clock: Clock, random: Random
    ) -> None:
        self.puzzle, self.solution, self.random = puzzle, solution, random
        self.pools = [random.sample(pool, len(pool)) for pool in pools]
        clues = [proposal.clue for pool in pools for proposal in pool if proposal.clue]
        self.positions = {id(clue): position for position, clue in enumerate(clues, len(puzzle.clues))}
        self.solutions = solutions = Solutions(replace(puzzle, clues=(*puzzle.clues, *clues)), clock, switched=True)
        own = map(solutions.clue, range(len(puzzle.clues)))
        for condition in (*own, *solutions.entries(puzzle.givens, puzzle.shades)):
            solutions.require(condition)

    def conditions(self, chosen: Sequence[Proposal]) -> list[int]:
        """Those of a solution other than the chosen one. Its swap counts as another once symmetry is lost."""
        clues = [proposal.clue for proposal in chosen if proposal.clue]
        stated = any(p.addition.shade for p in chosen) or any(list(clue.stated_shades()) for clue in clues)
        symmetric = self.puzzle.symmetric and not stated and is_symmetric(self.puzzle.board, clues)
        return [*self.solutions.other_than(self.solution, symmetric), *map(self._condition, chosen)]

    def _condition(self, proposal: Proposal) -> int:
        if proposal.clue:
            return self.solutions.clue(self.positions[id(proposal.clue)])
        (cell,) = proposal.cells
        if proposal.addition.given:
            return self.solutions.digit(cell, self.solution.digits[cell])
        return self.solutions.shade(cell, self.solution.shaded[cell])

    def rivals(self, chosen: Sequence[Proposal]) -> list[Filling]:
        """Some other solutions, spread about by asking each to differ in a cell drawn at random."""
        solutions, conditions = self.solutions, self.conditions(chosen)
        if not solutions.exist(conditions):
            return []
        found = [solutions.found()]
        for condition in self.random.sample(solutions.of(self.solution), 2 * _RIVALS):
            if len(found) < _RIVALS and solutions.exist([*conditions, -condition], _RIVAL_BUDGET):
                found.append(solutions.found())
        return found

    def best(self, chosen: Sequence[Proposal], rivals: Sequence[Filling]) -> Proposal:
        board, taken = self.puzzle.board, {seat for proposal in chosen for seat in proposal.seats}
        for pool in self.pools:
            free = [proposal for proposal in pool if not proposal.seats & taken]
            scores = [sum(not proposal.holds(board, rival) for rival in rivals) for proposal in free]
            if any(scores):
                return free[scores.index(max(scores))]
        raise RuntimeError("no given tells two solutions apart")
