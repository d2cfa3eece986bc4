"""The tests that every technique gets from one `Example`: the example, a near miss, and soundness."""

import os
from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest

from stepsolver.model.bitset import members
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Excludes, Holds, Lacks, Related, Relation, Shade, Twins, removal_of
from stepsolver.referee import Referee
from stepsolver.reports.record import step_record
from stepsolver.techniques.ladder import ladder
from stepsolver.verify.knowledge import Knowledge
from stepsolver.verify.record import read_record
from stepsolver.verify.replay import Replay
from tests.support import facts, grid_of, puzzle_of, steps_found

POSITIONS = 6 * int(os.environ.get("STEPSOLVER_TEST_SCALE", "1"))
MOST_STEPS_PROVEN = 6

YIN_YANG = 'shading = { kind = "yin-yang" }'
NURIKABE = 'shading = { kind = "nurikabe" }'
NEGATIVE = 'shading = { kind = "yin-yang", shaded_value = "negative" }'
SIGNED = f'digits = "0-8"\n{NEGATIVE}'


def clue(kind, cells="", more=""):
    return ", ".join(filter(None, [f'type = "{kind}"', cells and f'cells = "{cells}"', more]))


def puzzle(top, *clues):
    """A puzzle file, from its opening lines and the insides of its clues."""
    return f"{top}\nclues = [{', '.join(f'{{ {one} }}' for one in clues)}]"


def without(digit, cells):
    return ", ".join(f"{cell}!={digit}" for cell in cells.split())


class Example(NamedTuple):
    """In `puzzle`, the technique concludes `fact` from the facts `known`, and not from those of `almost`.

    `almost_puzzle` is the near miss's own puzzle, if it has one. Facts are written as in a record, parted by commas.
    """

    puzzle: str
    known: str
    fact: str
    almost: str
    almost_puzzle: str = ""


class Family:
    """Subclass this, and give `examples` an entry for each technique's name, or for "name: remark"."""

    examples = {}

    def pytest_generate_tests(self, metafunc):
        if "name" in metafunc.fixturenames:
            metafunc.parametrize("name", self.examples)

    def test_example(self, name, snapshot):
        example = self.examples[name]
        grid = position(example.puzzle, example.known)
        steps = [step for step in steps_found(grid, technique_of(name)) if concludes(grid, step, example.fact)]
        assert steps
        Prover(example.puzzle).prove(grid, steps[0])
        assert steps[0].text == snapshot

    def test_near_miss(self, name):
        example = self.examples[name]
        grid = position(example.almost_puzzle or example.puzzle, example.almost)
        assert not all(map(grid.knows, facts(grid.rules, example.fact))), "the near miss knows the fact already"
        assert not [step for step in steps_found(grid, technique_of(name)) if concludes(grid, step, example.fact)]

    def test_sound(self, name):
        """Near the example, whatever its propagators find follows by SAT from the premises and clues that it cites."""
        example, chance = self.examples[name], Random(name)
        start, prover = position(example.puzzle, example.known), Prover(example.puzzle)
        own = [p for p in ladder(start.rules) if steps_found(start, technique_of(name), [p])]
        proven = 0
        for grid in (start, *(nearby(example, chance) for _ in range(POSITIONS))):
            steps = steps_found(grid, propagators=[*own[:3], *(p for p in own[3:] if chance.random() < 0.1)])
            for step in chance.sample(steps, min(len(steps), MOST_STEPS_PROVEN)):
                prover.prove(grid, step)
                proven += 1
        assert proven


def technique_of(name):
    return name.partition(":")[0]


_puzzles = {}


def built(text):
    """The same puzzle for the same text, so that it has one set of rules and one ladder."""
    if text not in _puzzles:
        _puzzles.clear()
        _puzzles[text] = puzzle_of(text)
    return _puzzles[text]


def position(text, known):
    grid = grid_of(built(text), known)
    grid.unique = lambda: Referee(built(text), Clock()).verdict().status == "solved"
    return grid


def concludes(grid, step, text):
    """Whether a step's conclusions give these facts. A digit or a shade must be concluded as such."""
    after = grid.copy()
    for fact in step.deduction.conclusions:
        after.apply(fact)
    return all(map(after.knows, facts(grid.rules, text))) and not all(map(grid.knows, facts(grid.rules, text)))


def nearby(example, chance):
    """The example with a few facts forgotten and a few made up. It need not have a solution."""
    grid = position(example.puzzle, "")
    board, known = grid.board, facts(grid.rules, example.known)
    cells = [fact.cell for fact in known + facts(grid.rules, example.fact)]
    cells += [cell for rule in grid.rules.primitives if len(rule.cells) <= 2 * board.size for cell in rule.cells]
    made_up = []
    for _ in range(chance.randint(1, 6)):
        cell, rank = chance.choice(chance.choice((cells, cells, board.cells))), chance.randrange(board.size)
        choices = [Holds(cell, rank), Lacks(cell, board.spread(1 << rank)), Lacks(cell, chance.randint(1, board.full))]
        if known and isinstance(known[0], Twins) and not grid.rules.sees(cell, other := chance.choice(cells)):
            choices += [Twins(cell, other, chance.random() < 0.5)] * 3 * (cell != other)
        if board.shading:
            shaded = chance.random() < 0.5
            choices += [Shade(cell, shaded)] * 3 + [Related(cell, chance.choice(board.neighbours[cell]), shaded)]
        if grid.rules.quantities:
            quantity = chance.choice(grid.rules.quantities)
            choices.append(Excludes(quantity, chance.randint(1, quantity.full)))
        made_up.append(chance.choice(choices))
    for fact in [fact for fact in known if chance.random() > 1 / max(len(known), 4)] + made_up:
        after = grid.copy()
        after.apply(fact)
        if all(after.masks) and all(
            any(after.ranks[c] >> r & 1 for c in h.cells) for h in board.houses for r in members(board.unshaded)
        ):
            grid = after
    return grid


class Prover:
    """Holds a step to what `verify` asks of it."""

    def __init__(self, text):
        self.puzzle = built(text) if isinstance(text, str) else text
        self.replay = Replay(self.puzzle, Clock())

    def prove(self, grid, step):
        deduction = step.deduction
        for fact in deduction.premises:
            variable, mask = removal_of(grid.board, fact)
            assert grid.knows(fact) if isinstance(fact, Relation) else not grid.masks[variable] & mask, (fact, step)
        assert deduction.argument.endswith("."), step
        record = {"format": 1, "status": "stuck", "steps": [step_record(step)]}
        (saved,) = read_record(self.puzzle, record).steps
        if step.kind == "contradiction":
            saved = replace(saved, number="1.1")
        try:
            self.replay.check(saved, Knowledge(self.puzzle.rules, saved.premises))
        except Exception as fault:
            pytest.fail(f"{fault}\n{record['steps'][0]}")
