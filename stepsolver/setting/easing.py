"""Bringing a unique puzzle to where direct steps solve it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from stepsolver.model.board import Filling, Masks
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Lacks, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.puzzle import Puzzle
from stepsolver.setting.proposals import Proposal
from stepsolver.solving.attempt import Attempt, Options
from stepsolver.solving.loop import Loop
from stepsolver.techniques.ladder import ladder

_TRIED = 8
"""How many proposals are tried each time that direct steps run out."""


def easing(
    puzzle: Puzzle, solution: Filling, pools: Sequence[Sequence[Proposal]], clock: Clock, random: Random
) -> Iterator[list[Proposal]]:
    """Ever shorter lists of proposals with which no trial is needed. A later pool serves where the earlier fail."""

    def reach(added: Sequence[Proposal], known: Masks | None = None) -> Grid:
        return _direct_steps(_with(puzzle, solution, added), solution, known or [], clock)

    chosen: list[Proposal] = []
    grid = reach(chosen)
    while not grid.finished:
        known, taken = grid.masks[: len(puzzle.board.cells)], {seat for p in chosen for seat in p.seats}
        for pool in pools:
            free = [p for p in pool if not p.seats & taken and _may_help(p, grid)]
            tried = [(reach([*chosen, p], known), p) for p in random.sample(free, min(_TRIED, len(free)))]
            if tried and _doubt((best := min(tried, key=lambda pair: _doubt(pair[0])))[0]) < _doubt(grid):
                break
        grid, chosen = best[0], [*chosen, best[1]]
    yield chosen
    for proposal in chosen[:-1]:
        if reach(rest := [other for other in chosen if other is not proposal]).finished:
            yield (chosen := rest)


def _may_help(proposal: Proposal, grid: Grid) -> bool:
    addition = proposal.addition
    decided = grid.placed if addition.given else grid.settled if addition.shade else grid.placed & grid.settled
    return any(not decided >> cell & 1 for cell in proposal.cells)


def _doubt(grid: Grid) -> int:
    return sum(mask.bit_count() for mask in grid.masks[: len(grid.board.cells)])


def _with(puzzle: Puzzle, solution: Filling, added: Sequence[Proposal]) -> Puzzle:
    clues = [proposal.clue for proposal in added if proposal.clue]
    givens = [(p.cells[0], solution.digits[p.cells[0]]) for p in added if p.addition.given]
    shades = [(p.cells[0], solution.shaded[p.cells[0]]) for p in added if p.addition.shade]
    shades += [shade for clue in clues for shade in clue.stated_shades()]
    return replace(
        puzzle,
        clues=(*puzzle.clues, *clues),
        givens=(*puzzle.givens, *givens),
        shades=(*puzzle.shades, *shades),
        symmetric=puzzle.symmetric and not shades and all(clue.is_shade_blind(puzzle.board) for clue in clues),
    )


def _direct_steps(puzzle: Puzzle, solution: Filling, known: Masks, clock: Clock) -> Grid:
    """As far as a solve gets before its first trial, going on from `known`."""
    attempt, board = Attempt(puzzle, Options(uniqueness=False), clock), puzzle.board
    for cell, mask in enumerate(known):
        attempt.grid.apply(Lacks(cell, board.full ^ mask))
        if board.shading and (shaded := board.shade_of(mask)) is not None:
            attempt.grid.apply(Shade(cell, shaded))
    rungs = ladder(puzzle.rules)

    def run() -> None:
        classic = not puzzle.rules.primitives
        Loop(attempt, rungs, lambda costly: [found for found in costly() if _is_direct(found)] if classic else []).run()

    run()
    if puzzle.symmetric and not attempt.grid.settled:
        cell = max(attempt.grid.relations.classes(), key=len, default=[0])[0]
        attempt.grid = attempt.grid.copy()
        attempt.grid.apply(Shade(cell, solution.shaded[cell]))
        run()
    return attempt.grid


def _is_direct(found: object) -> bool:
    return getattr(found, "kind", "direct") == "direct"
