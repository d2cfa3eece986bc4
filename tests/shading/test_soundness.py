"""Shading watchers against plain enumeration."""

import random
from functools import cache
from itertools import groupby, product

import pytest

from stepsolver.model.board import Filling
from stepsolver.model.deduction import Deduction, Finder
from stepsolver.model.facts import Lacks, Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Links, NoBlock, Segments, Source
from stepsolver.techniques import shading
from stepsolver.techniques.shading.carry import Carry
from stepsolver.techniques.shading.clashes import RIM_CLASHES
from stepsolver.techniques.shading.copies import RIM_COPIES
from stepsolver.techniques.shading.tied_walls import TiedWall
from tests.shading.examples import puzzle
from tests.shading.support import legal, rules_of, shadings, sudokus, told, watchers
from tests.support import grid_of, puzzle_of, true_of

NO_LAND_BLOCK = NoBlock(Source(0, "the islands rule", "islands"), tuple(range(16)), False)
SHADES = ("same", "same", "same", "different")
ODD_IF_SHADED = 'type = "odd", cells = "r1c1", when = "shaded"'
ALIKE_SUM = 'type = "sum", when = "shaded unshaded", value = 4'
RIM_RENBANS = 'type = "renban", cells = "r1c4 r1c3 r1c2 r1c1 r2c1 r3c1 r4c1", each = "segment", when = "shaded"'
BAY = "##oooo #o###o #o#o#o #o#ooo #o#ooo ######"


def solutions_of(rules):
    found = shadings(rules.board)
    if NO_LAND_BLOCK in rules.primitives:
        return [s for s in found if all(any(s[cell] for cell in window) for window in rules.board.windows)]
    return found


@cache
def check_watchers(kind, *stated):
    """The evidence of a step rules out no solution. Like the other checks, it returns the techniques that it met."""
    rules = rules_of(4, kind, *stated)
    board, rng, solutions = rules.board, random.Random(1), solutions_of(rules)
    having = [[sum(1 << i for i, s in enumerate(solutions) if s[c] == shade) for shade in (0, 1)] for c in board.cells]
    rungs, used = watchers(shading, rules), set()
    for _ in range(600):
        share, errors = rng.random(), rng.choice((0, 0, 0.2))
        shades = [shade ^ (rng.random() < errors) for shade in rng.choice(solutions)]
        masks = [board.shade_mask(shade) if rng.random() < share else board.full for shade in shades]
        for watcher in rungs:
            for idea, bare, reason in told(watcher, masks):
                used.add(reason.technique or watcher.technique)
                alive = (1 << len(solutions)) - 1
                for cell, mask in enumerate(bare):
                    if mask != board.full:
                        alive &= having[cell][mask == board.shaded]
                assert not any(alive & having[cell][gone == board.shaded] for cell, gone in idea or ())
                assert idea or not alive
    return used


@cache
def check_bay():
    """A larger sea, with a few cells hidden, has room for a ring round several cells."""
    rules, rng, used = rules_of(6, "nurikabe"), random.Random(6), set()
    board, sea = rules.board, [mark == "#" for mark in BAY.replace(" ", "")]
    rungs = watchers(shading, rules)
    for _ in range(25):
        hidden = rng.sample(board.cells, 5)
        masks = [board.full if cell in hidden else board.shade_mask(sea[cell]) for cell in board.cells]
        fillings = product(*((False, True) if cell in hidden else (sea[cell],) for cell in board.cells))
        solutions = [filling for filling in fillings if legal(board, filling)]
        for watcher in rungs:
            for idea, _, reason in told(watcher, masks):
                used.add(reason.technique or watcher.technique)
                assert not any(gone & board.shade_mask(s[cell]) for s in solutions for cell, gone in idea)
    return used


@cache
def check_carrying():
    """Shaded neighbours differ by at least 2, so 1 and 2 alternate with 3 and 4."""
    rules = grid_of(puzzle("yin-yang", 'type = "whisper", each = "pair", when = "shaded", gap = 2', size=4)).rules
    board, rng, used, solutions = rules.board, random.Random(7), set(), []
    for shades in shadings(board):
        pairs = [(a, b) for a in board.cells for b in board.neighbours[a] if a < b and shades[a] and shades[b]]
        grids = (ranks for ranks in sudokus(board) if all(abs(ranks[a] - ranks[b]) > 1 for a, b in pairs))
        solutions += [[1 << rank + 4 * shade for rank, shade in zip(ranks, shades, strict=True)] for ranks in grids]
    (carry,) = (watcher for watcher in watchers(shading, rules) if isinstance(watcher, Carry))
    for _ in range(100):
        masks = [board.full] * len(board.cells)
        for cell in rng.sample(board.cells, 3):
            masks[cell] = rng.choice(solutions)[cell] | rng.choice(solutions)[cell]
        if (cuts := carry.narrow(masks)) != ():
            used.add(carry.explain(masks, cuts).technique or carry.technique)
            alive = [s for s in solutions if all(own & mask for own, mask in zip(s, masks, strict=True))]
            assert not any(s[cell] & gone for s in alive for cell, gone in cuts or [(0, board.full)])
    return used


def true_in(shades, fact):
    if isinstance(fact, Related):
        return (shades[fact.cell] != shades[fact.other]) == fact.opposite
    return shades[fact.cell] == fact.shaded


@cache
def check_finders(kind):
    """A step on related cells follows from its premises."""
    rules, rng = rules_of(4, kind), random.Random(3)
    board, solutions = rules.board, shadings(rules.board)
    finders, used = [rung for rung in shading.rungs(rules) if isinstance(rung, Finder)], set()
    for _ in range(300):
        grid, shades = Grid(rules), rng.choice(solutions)
        for cell in rng.sample(board.cells, rng.randrange(7)):
            grid.apply(Shade(cell, shades[cell]))
        for _ in range(rng.randrange(8)):
            cell, other = rng.sample(
                [cell for cell in board.cells if rng.random() < 0.2 or not grid.settled >> cell & 1], 2
            )
            grid.apply(Related(cell, other, shades[cell] != shades[other]))
        for step in (step for finder in finders for step in finder.find(grid, 12)):
            used.add(step.technique)
            assert all(map(grid.knows, step.premises))
            assert step.conclusions and not any(map(grid.knows, step.conclusions))
            assert len(step.reason) < 380
            fitting = solutions
            for premise in step.premises:
                fitting = [s for s in fitting if true_in(s, premise)]
            assert all(true_in(s, fact) for s in fitting for fact in step.conclusions), step
    return used


def random_ties(rng, board):
    """Clues that tie shades: dots, and a line on which no run is a single cell."""
    pairs = [(cell, other) for cell in board.cells for other in board.neighbours[cell] if cell < other]
    names = (" ".join(board.names[cell] for cell in pair) for pair in rng.sample(pairs, rng.randint(1, 4)))
    clues = [f'type = "white-dot", cells = "{cells}", shade = "{rng.choice(SHADES)}"' for cells in names]
    line = " ".join(board.names[cell] for cell in rng.sample(board.cells, rng.randint(2, 4)))
    return [*clues, f'type = "count", cells = "{line}", each = "segment", value = "2-4"', ODD_IF_SHADED]


def keeps_ties(rules, shades, clues):
    """Whether a shading obeys all that these clues say of shades alone."""
    for rule in (rule for rule in rules.primitives if rule.source.clue in clues):
        own = [shades[cell] for cell in rule.cells]
        if isinstance(rule, Segments) and any(len(list(run)) < 2 for _, run in groupby(own)):
            return False
        if isinstance(rule, Links) and rule.relation == ("alike" if own[0] != own[1] else "opposite"):
            return False
    return True


def assert_follows(rules, step, solutions):
    """A step and its sub-steps follow from their own premises and clues. A contradiction's hold nowhere."""
    if step.kind != "assume":
        fitting = (s for s in solutions if all(true_in(s, fact) for fact in step.premises))
        for shades in (s for s in fitting if keeps_ties(rules, s, step.clues)):
            assert step.conclusions and all(true_in(shades, fact) for fact in step.conclusions), step
    for sub in step.steps:
        assert_follows(rules, sub, solutions)


@cache
def check_ties():
    """Steps that rest on the ties which clues state."""
    rng, board, used = random.Random(4), rules_of(4, "yin-yang").board, set()
    for _ in range(120):
        rules = grid_of(puzzle("yin-yang", *random_ties(rng, board), size=4)).rules
        possible = [s for s in shadings(board) if keeps_ties(rules, s, range(9))]
        for shades in rng.sample(possible, min(3, len(possible))):
            grid, (first, *others) = Grid(rules), rng.sample(board.cells, rng.choice((3, 10, 11)))
            for cell in others:
                grid.apply(Related(first, cell, shades[first] != shades[cell]))
            for step in (s for rung in shading.rungs(rules) if isinstance(rung, Finder) for s in rung.find(grid, 12)):
                used.add(step.technique)
                assert all(map(grid.knows, step.premises))
                assert_follows(rules, step, shadings(board))
            masks = [board.shade_mask(shade) if rng.random() < 0.4 else board.full for shade in shades]
            for watcher in (watcher for watcher in watchers(shading, rules) if isinstance(watcher, TiedWall)):
                for idea, bare, _ in told(watcher, masks):
                    known = tuple(Shade(c, mask == board.shaded) for c, mask in enumerate(bare) if mask != board.full)
                    painted = tuple(Shade(cell, watcher.shaded) for cell, _ in idea)
                    step = Deduction(watcher.technique, known, painted, "", watcher.focused(masks, idea).clues)
                    assert_follows(rules, step, shadings(board))
    return used


@cache
def check_rim_digits(technique, *clues):
    """Steps that read digits on the border follow from their premises, in every finished grid."""
    whole, rng, used = puzzle_of(puzzle("yin-yang", *clues, size=4)), random.Random(5), set()
    board = whole.board
    grids = (Filling(tuple(rank + 1 for rank in ranks), s) for s in shadings(board) for ranks in sudokus(board))
    solutions = [filling for filling in grids if all(clue.holds(board, filling) for clue in whole.clues)]
    finders = [rung for rung in shading.rungs(whole.rules) if rung.technique is technique]
    for filling in rng.sample(solutions, 100):
        grid, (cell, other) = Grid(whole.rules), rng.sample(board.rim, 2)
        grid.apply(Related(cell, other, filling.shaded[cell] != filling.shaded[other]))
        light = 1 << rng.randrange(4)
        for cell, candidate in enumerate(board.candidates_of(filling)):
            grid.apply(Lacks(cell, (rng.getrandbits(8) | light) & ~(1 << candidate)))
            if (shade := board.shade_of(grid.masks[cell])) is not None:
                grid.apply(Shade(cell, shade))
        for step in (step for finder in finders for step in finder.find(grid, 12)):
            used.add(step.technique)
            assert all(map(grid.knows, step.premises))
            for solution in (s for s in solutions if all(true_of(board, fact, s) for fact in step.premises)):
                assert all(true_of(board, fact, solution) for fact in step.conclusions), step
    return used


CHECKS = {
    "yin-yang": (check_watchers, "yin-yang"),
    "nurikabe": (check_watchers, "nurikabe"),
    "no land block": (check_watchers, "nurikabe", NO_LAND_BLOCK),
    "bay": (check_bay,),
    "carrying": (check_carrying,),
    "yin-yang relations": (check_finders, "yin-yang"),
    "nurikabe relations": (check_finders, "nurikabe"),
    "stated ties": (check_ties,),
    "clashes": (check_rim_digits, RIM_CLASHES, *(f'{ALIKE_SUM}, cells = "{p}"' for p in ("r1c1 r1c2", "r1c3 r1c4"))),
    "copies": (check_rim_digits, RIM_COPIES, RIM_RENBANS),
}


@pytest.mark.parametrize("name", CHECKS)
def test_steps_are_sound(name):
    check, *arguments = CHECKS[name]
    assert check(*arguments)


def test_the_checks_meet_every_technique():
    assert set().union(*(check(*arguments) for check, *arguments in CHECKS.values())) == set(shading.TECHNIQUES)


@pytest.mark.parametrize("kind", ["yin-yang", "nurikabe"])
def test_trial_watchers_accept_exactly_the_legal_finished_grids(kind):
    rules, rng = rules_of(4, kind), random.Random(2)
    board = rules.board
    rungs = [watcher for watcher in watchers(shading, rules) if watcher.used == "both"]
    for _ in range(1500):
        shades = [shade ^ (rng.random() < 0.08) for shade in rng.choice(shadings(board))]
        masks = [board.shade_mask(shade) for shade in shades]
        assert all(watcher.narrow(masks) is not None for watcher in rungs) == legal(board, shades)
