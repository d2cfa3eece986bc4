"""What tests share: building positions, running one technique, and checking facts against a solution."""

import math
import re
import tomllib
from pathlib import Path

import pytest

from stepsolver.clues.build import build_puzzle
from stepsolver.core.deduction import Finder
from stepsolver.core.facts import Holds, Lacks, Related, Shade, excluded
from stepsolver.core.grid import Grid
from stepsolver.solving.findings import present, watched
from stepsolver.solving.replay import step_of
from techniques.ladder import ladder

ROOT = Path(__file__).parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not beside this checkout")


def puzzle_of(toml):
    return build_puzzle(tomllib.loads(toml), "test")


def cell(board, name):
    return board.names.index(name)


def facts(board, text):
    """Facts from a comma-separated list in the record's notation. `r1c1 in 1 2 3` also limits a cell's digits."""
    found = []
    for item in filter(None, map(str.strip, text.split(","))):
        name, verb, rest = re.fullmatch(r"(r\d+c\d+) ?(!=|=|like|unlike|in) ?(.+)", item).groups()
        at, words = cell(board, name), rest.split()
        ranks = sum(1 << int(word) - board.low for word in words if word.isdigit())
        if verb in ("like", "unlike"):
            found.append(Related(at, cell(board, rest), verb == "unlike"))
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
    for fact in facts(grid.board, known):
        grid.apply(fact)
    return grid


def steps_found(grid, technique=None, rungs=None):
    """Every step that the ladder's rungs, or these, find in a position; only one technique's, if it is named."""
    deductions, masks = [], grid.masks.copy()
    for rung in ladder(grid.rules).rungs if rungs is None else rungs:
        if isinstance(rung, Finder):
            deductions += rung.find(grid, math.inf)
        elif cuts := present(masks, rung.narrow(masks) or ()):
            free = [grid.board.full] * len(masks)
            deductions += [f.argue(f.conclusions, free).tell(masks) for f in watched(grid.board, rung, masks, cuts)]
    return [step_of(grid.rules, d, masks) for d in deductions if technique in (None, d.technique.name)]


def concluded(steps):
    return {fact for step in steps for fact in step.conclusions}


def true_of(board, fact, filling):
    if isinstance(fact, Related):
        return (filling.shaded[fact.cell] != filling.shaded[fact.other]) == fact.opposite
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
