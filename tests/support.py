"""What tests share: building positions, running one technique, and checking facts against a solution."""

import re
import tomllib
from pathlib import Path

import pytest

from stepsolver.clues.build import build_puzzle
from stepsolver.engine.findings import findings
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Excludes, Holds, Lacks, Related, Shade, Twins, excluded
from stepsolver.model.grid import Grid
from stepsolver.solving.replay import step_of
from stepsolver.techniques.ladder import ladder
from tests.clues.meaning import values_of

ROOT = Path(__file__).parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not beside this checkout")


def puzzle_of(toml):
    return build_puzzle(tomllib.loads(toml), "test")


def cell(board, name):
    return board.names.index(name)


def facts(rules, text):
    """Facts from a comma-separated list in the record's notation. `r1c1 in 1 2 3` also limits a cell's digits."""
    board, found = rules.board, []
    for item in filter(None, map(str.strip, re.split(r",(?![^(]*\))", text))):
        if measure := re.fullmatch(r"(\w+\(.*\))(!=|=|<=|>=)(-?\d+)", item):
            quantity, value = next(q for q in rules.quantities if q.key == measure[1]), int(measure[3])
            kept = quantity.between(
                *{"<=": (quantity.low, value), ">=": (value, quantity.high)}.get(measure[2], (value, value))
            )
            found.append(Excludes(quantity, kept if measure[2] == "!=" else quantity.full ^ kept))
            continue
        name, verb, rest = re.fullmatch(r"(r\d+c\d+) ?(!=|=|like|unlike|in) ?(.+)", item).groups()
        at, words = cell(board, name), rest.split()
        ranks = sum(1 << int(word) - board.low for word in words if word.isdigit())
        if verb in ("like", "unlike"):
            found.append(Related(at, cell(board, rest), verb == "unlike"))
        elif rest.startswith("r"):
            found.append(Twins(at, cell(board, rest), verb == "="))
        elif verb == "in":
            found.append(Lacks(at, board.full & ~board.spread(ranks)))
        elif verb == "=":
            found.append(Holds(at, ranks.bit_length() - 1) if ranks else Shade(at, rest == "shaded"))
        else:
            shade = board.full if words[0].isdigit() else board.shade_mask(words[0] == "shaded")
            found.append(Lacks(at, board.spread(ranks) & shade))
    return found


def grid_of(puzzle, known=""):
    """The starting grid of a puzzle, or of puzzle-file text, with further facts applied."""
    grid = Grid.start(puzzle_of(puzzle) if isinstance(puzzle, str) else puzzle)
    for fact in facts(grid.rules, known):
        grid.apply(fact)
    return grid


def steps_found(grid, technique=None, propagators=None):
    """Every step that the ladder's propagators, or these, find in a position; only one technique's, if it is named.

    A broken rule comes as a step of the kind "contradiction".
    """
    deductions, free = [], list(grid.rules.full)
    for propagator in ladder(grid.rules) if propagators is None else propagators:
        for found in propagator.infer(grid):
            if isinstance(found, Deduction):
                deductions.append(found)
            else:
                deductions += [f.argue(f.conclusions, free).tell(grid.masks) for f in findings(propagator, grid, found)]
    return [step_of(grid.rules, d, grid.masks) for d in deductions if technique in (None, d.technique.name)]


def concluded(steps):
    return {fact for step in steps for fact in step.conclusions}


def true_of(board, fact, filling):
    if isinstance(fact, Related):
        return (filling.shaded[fact.cell] != filling.shaded[fact.other]) == fact.opposite
    if isinstance(fact, Excludes):
        return not set(fact.quantity.values(fact.mask)) & values_of(board, fact.quantity, filling)
    candidate = filling.digits[fact.cell] - board.low + board.size * filling.shaded[fact.cell]
    return not excluded(board, fact) >> candidate & 1


def false_steps(board, steps, filling):
    """The steps that a solution refutes. A convention step may swap its shades."""
    wrong = []
    for step in steps:
        said = (*step.deduction.premises, *step.deduction.conclusions)
        if not all(true_of(board, fact, filling) for fact in said):
            if step.kind == "convention":
                filling = filling.swapped()
            else:
                wrong.append(step)
    return wrong
