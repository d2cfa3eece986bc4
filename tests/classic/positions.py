"""Positions for the classic techniques, written by their pattern alone on an otherwise open grid."""

from functools import partial

from stepsolver.model.clock import Clock
from stepsolver.path import SolvePath
from stepsolver.reports.record import record
from stepsolver.techniques.ladder import declared, ladder
from stepsolver.verify.record import Grounds, read_record
from stepsolver.verify.uniqueness import deadly_part, pinned
from tests.support import grid_of, puzzle_of, steps_found

PLAIN = puzzle_of("size = 9")
RATINGS = {technique.name: technique.rating for technique in (*declared("houses"), *declared("classic"))}


def spelt(conditions):
    """Facts for conditions, each a fact such as `r1c1 in 1 2` or a digit's places: `5 in row 1: r1c2 r1c7`."""
    board, known = PLAIN.board, []
    for condition in conditions:
        if ":" not in condition:
            known.append(condition)
            continue
        where, places = condition.split(":")
        digit, name = where.strip().split(" in ")
        house = next(house for house in board.houses if house.name == name)
        known += [f"{board.names[cell]}!={digit}" for cell in house.cells if board.names[cell] not in places]
    return ",".join(known)


def position(conditions, puzzle=PLAIN, unique=True):
    grid = grid_of(puzzle, spelt(conditions))
    grid.unique = lambda: unique
    return grid


def found(grid, name):
    """The steps of one technique. Its finder may be filed under a slightly easier relative."""
    return steps_found(grid, name, [p for p in ladder(grid.rules) if 0 <= RATINGS[name] - p.technique.rating < 0.35])


def follows(prover, puzzle, step):
    """Whether SAT proves a step from its premises and what it cites, allowing for a deadly pattern's second filling."""
    (saved,) = read_record(puzzle, record(SolvePath(puzzle, "stuck", steps=(step,)))).steps
    grounds = Grounds(tuple(saved.premises), saved.clues, saved.houses, saved.properties)
    if not saved.pattern:
        return not prover.unsupported(grounds, saved.conclusions)
    excuse = partial(deadly_part, puzzle, saved.pattern, Clock())
    return not pinned(puzzle, saved.pattern) and not prover.unsupported(grounds, saved.conclusions, excuse)
