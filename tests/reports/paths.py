"""Small paths written out by hand, so that these tests do not move when a technique does."""

from dataclasses import replace
from functools import partial

from stepsolver.engine.removals import after
from stepsolver.model.board import Filling
from stepsolver.model.deduction import Deduction, Link, Marks, Technique
from stepsolver.model.grid import Grid
from stepsolver.path import Grade, Hint, SolvePath, Verdict
from stepsolver.solving.replay import step_of
from tests.support import facts, puzzle_of

PUZZLE = '''
title = "Pond"
size = 4
givens = """
1...
..1.
....
...1
"""
clues = [{ type = "renban", cells = "r1c2 r1c3" }, { type = "white-dot", cells = "r4c1 r4c2" }]
[shading]
kind = "nurikabe"
shaded = "r1c1"
'''
FILLING = Filling((1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1), (True,) * 4 + (True, False, False, True) * 3)
EASY = Technique("easy", "Easy one", 1.2, "The lesson of the easy one.")
CHAIN = Technique("chain", "Chain", 4.0, "The lesson of the chain.")
TRIAL = Technique("trial", "What if", 5.5, "The lesson of the trial.")
HOSTILE = "</script><b>x</b> \x1b[31m [a](javascript:alert(1)) *bold* `code` & <img src=x onerror=alert(1)>"


def _deduction(rules, technique, premises, conclusions, words, **more):
    return Deduction(technique, tuple(facts(rules, premises)), tuple(facts(rules, conclusions)), words, **more)


def deductions(rules):
    deduce = partial(_deduction, rules)
    trial = (
        deduce(TRIAL, "", "r2c2=shaded", "Suppose r2c2 is water.", kind="assume"),
        deduce(EASY, "r2c2=shaded", "r2c4=4", "An inner reason."),
        deduce(TRIAL, "r2c4=4", "", "The dot breaks.", kind="contradiction", clues=(1,)),
    )
    links = (Link((4,), 2, (4,), 3, True), Link((4,), 3, (12,), 3, False))
    return [
        deduce(EASY, "r1c1=1", "r3c2=1", "First reason, from r1c1."),
        deduce(EASY, "r1c1=1", "r1c2=2", "Second reason.", clues=(0,)),
        deduce(EASY, "", "r4c1 like r4c2, r4c2 unlike r4c3", "Third reason."),
        deduce(CHAIN, "r2c1!=2", "r2c1!=4, r3c4!=shaded 2", "Fourth reason.", marks=Marks(links=links)),
        deduce(TRIAL, "r4c1 like r4c2", "r2c2=unshaded", "What if r2c2 were water?", kind="what-if", steps=trial),
        deduce(EASY, "r2c1!=4, r2c1!=1", "r2c1=3", "Last reason.", marks=Marks(cells=(0, 1)), needs_unique=True),
    ]


def steps_of(puzzle, found):
    steps, masks = [], Grid.start(puzzle).masks
    for deduction in found:
        steps.append(replace(step_of(puzzle.rules, deduction, masks), key=deduction.technique != EASY))
        masks = after(puzzle.rules, masks, deduction.conclusions)
    return tuple(steps)


def solved(**changes):
    """A path with a routine run, a chain and a what-if. `changes` go to its puzzle."""
    puzzle = replace(puzzle_of(PUZZLE), **changes)
    grade = Grade(5.5, "very hard", 1500.0, "trial", (4,), 1 / 6, (1000.0, 2400.0), 10)
    return SolvePath(puzzle, "solved", "", steps_of(puzzle, deductions(puzzle.rules)), FILLING, grade)


def unsolved(status):
    other = Filling((1, 2, 4, 3, *FILLING.digits[4:]), FILLING.shaded)
    verdicts = {
        "multiple": Verdict("multiple", "Two ways.", (FILLING, other), (2, 3)),
        "no-solution": Verdict("no-solution", "No way.", (), (0,), (1,)),
    }
    return replace(
        solved(), status=status, message="A message.", solution=None, grade=None, verdict=verdicts.get(status)
    )


def measured():
    """An unfinished path that concludes, cites and supposes quantities."""
    skyscraper = '{ type = "island-skyscraper", side = "left", index = 3, value = 2 }'
    puzzle = puzzle_of(PUZZLE.replace('"r4c1 r4c2" }', f'"r4c1 r4c2" }}, {skyscraper}'))
    deduce = partial(_deduction, puzzle.rules)
    trial = (
        deduce(TRIAL, "", "lowest(0)=3", "Suppose the renban starts at 3.", kind="assume"),
        deduce(TRIAL, "lowest(0)=3", "", "It breaks.", kind="contradiction"),
    )
    found = [
        deduce(EASY, "", "height(r3c1)<=3", "First reason."),
        deduce(EASY, "r1c1=1", "r3c2=1", "Second reason."),
        deduce(EASY, "height(r3c1)<=3", "r2c1!=unshaded 4", "Third reason."),
        deduce(TRIAL, "", "lowest(0)!=3", "What if it starts at 3?", kind="what-if", steps=trial),
    ]
    return SolvePath(puzzle, "stuck", "A message.", steps_of(puzzle, found))


def hostile():
    """Every piece of text that a stranger or a plugin supplies is an attack."""
    path = solved(title=HOSTILE, author=HOSTILE, source="javascript:alert(1)", rules_text=f"# {HOSTILE}\n\n- {HOSTILE}")
    found = [replace(d, words=HOSTILE) for d in deductions(path.puzzle.rules)]
    return replace(path, message=HOSTILE, steps=steps_of(path.puzzle, found))


def hint(level):
    original = replace(puzzle_of(PUZZLE), stored_digits=FILLING.digits, stored_shading=FILLING.shaded)
    puzzle = replace(original, givens=(*original.givens, (3, 4)))
    steps = steps_of(puzzle, deductions(puzzle.rules)[:1]) if level == 3 else ()
    return Hint(puzzle, original, "hint", level, "Look at row 3.", ("r3c1", "r3c2"), steps)
