"""Positions for the classic techniques, written by their pattern alone on an otherwise open grid."""

import math
from functools import partial

from stepsolver.model.clock import Clock
from stepsolver.model.facts import Lacks
from stepsolver.path import SolvePath
from stepsolver.reports.record import record
from stepsolver.solving.replay import step_of
from stepsolver.techniques import classic
from stepsolver.techniques.ladder import declared
from stepsolver.verify.record import read_record
from stepsolver.verify.uniqueness import deadly_part, pinned
from tests.support import cell, facts, grid_of, puzzle_of

PLAIN = puzzle_of("size = 9")
RATINGS = {technique.name: technique.rating for technique in (*declared("houses"), *declared("classic"))}


def position(conditions, puzzle=PLAIN, unique=True):
    """Each condition is a fact such as `r1c1 in 1 2`, or a digit's places in a house: `5 in row 1: r1c2 r1c7`."""
    grid = grid_of(puzzle)
    board = grid.board
    for condition in conditions:
        if ":" not in condition:
            grid.apply(*facts(board, condition))
            continue
        where, places = condition.split(":")
        digit, name = where.strip().split(" in ")
        house = next(house for house in grid.rules.houses if house.name == name)
        for other in set(house.cells) - {cell(board, place) for place in places.split()}:
            grid.apply(Lacks(other, board.spread(1 << int(digit) - board.low)))
    grid.unique = lambda: unique
    return grid


def found(grid, name):
    """The steps of one technique. Its rung may be filed under a slightly easier relative."""
    rungs = [rung for rung in classic.rungs(grid.rules) if 0 <= RATINGS[name] - rung.technique.rating < 0.35]
    deductions = [deduction for rung in rungs for deduction in rung.find(grid, math.inf)]
    return [step_of(grid.rules, d, grid.masks.copy()) for d in deductions if d.technique.name == name]


def follows(prover, puzzle, step):
    """Whether SAT proves a step from its premises and clues, allowing for a deadly pattern's second filling."""
    (saved,) = read_record(puzzle, record(SolvePath(puzzle, "stuck", steps=(step,)))).steps
    if not saved.pattern:
        return not prover.unsupported(saved)
    excuse = partial(deadly_part, puzzle, saved.pattern, Clock())
    return not pinned(puzzle, saved.pattern) and not prover.unsupported(saved, excuse=excuse)
