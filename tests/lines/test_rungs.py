"""Every rung, on small random puzzles: what it says holds in every filling, and it can say why."""

import math
import random
from itertools import pairwise

import pytest

from stepsolver.core.deduction import MOST_CLUES, Finder
from stepsolver.core.facts import Lacks, Related, cells_of, excluded
from stepsolver.core.grid import Grid
from stepsolver.core.primitives import Run, Spaced
from stepsolver.core.rules import Rules
from stepsolver.solving.findings import present, watched
from techniques.lines import TECHNIQUES, rungs
from tests.lines.fillings import (
    RELATIONS,
    board_of,
    fillings,
    line_of,
    links_of,
    random_board,
    random_masks,
    random_path,
)


def random_rules(rng, kind):
    board = random_board(rng) if kind != "shore" else board_of(4, factor=1, shading="nurikabe")
    if kind in (Run, Spaced):
        return Rules(board, [line_of(kind, board, random_path(rng, board, rng.randint(2, 5)))])
    cells = random_path(rng, board, rng.randint(2, 4)) if kind != "shore" else (5, 6, 10, 9, 5)
    pieces = [cells] if kind != "shore" and rng.random() < 0.5 else list(pairwise(cells))
    stated = [(piece, kind) for piece in pieces]
    others = [*RELATIONS, *(["alike", "opposite", "shore"] * 2 if board.shading else [])]
    stated += [(rng.choice([cells[:2], pieces[0]]), rng.choice(others))] * (rng.random() < 0.4)
    return Rules(board, [links_of(board, piece, relation, clue) for clue, (piece, relation) in enumerate(stated)])


def random_grid(rng, rules, cells):
    grid = Grid(rules)
    for cell, mask in enumerate(random_masks(rng, rules.board, cells)):
        grid.apply(Lacks(cell, rules.board.full ^ mask))
    if rules.board.shading and rng.random() < 0.5:
        grid.apply(Related(*rng.sample(cells, 2), rng.random() < 0.5))
    if rng.random() < 0.3:
        house = rng.choice([house for house in rules.board.houses if cells[0] in house.cells])
        digit = rules.board.spread(1 << rng.randrange(rules.board.size))
        for cell in set(house.cells) - set(cells):
            grid.apply(Lacks(cell, digit))
    return grid


def holds(board, fact, filling):
    if isinstance(fact, Related):
        return ((filling[fact.cell] >= board.size) != (filling[fact.other] >= board.size)) == fact.opposite
    return not excluded(board, fact) >> filling[fact.cell] & 1


def houses_can_be_filled(rules, masks, filling):
    """Whether each house can still hold every digit."""
    board = rules.board
    held = {cell: board.ranks(1 << candidate) for cell, candidate in filling.items()}
    for house in (house for house in board.houses if any(cell in held for cell in house.cells)):
        ranks = 0
        for cell in house.cells:
            seen = sum({own for other, own in held.items() if rules.house_peers[cell] >> other & 1})
            ranks |= held.get(cell) or board.ranks(masks[cell]) & ~seen
        if ranks != board.unshaded:
            return False
    return True


def counterexample(rules, deduction, cells):
    """A filling that meets the premises and the cited clues, and yet breaks a conclusion."""
    board, masks = rules.board, [rules.board.full] * len(rules.board.cells)
    for fact in deduction.premises:
        masks[fact.cell] &= ~excluded(board, fact)
    ties = [fact for fact in deduction.premises if isinstance(fact, Related)]
    cited = [rule for rule in rules.primitives if rule.source.clue in deduction.clues]
    for fact in deduction.conclusions:
        order, denied = list(dict.fromkeys([*cells_of([fact]), *cells])), masks.copy()
        denied[fact.cell] &= excluded(board, fact) or board.full
        for filling in fillings(rules, denied, order, cited):
            false = not holds(board, fact, filling) and all(holds(board, tie, filling) for tie in ties)
            if false and houses_can_be_filled(rules, masks, filling):
                return filling
    return None


def findings(rung, grid):
    masks = grid.masks.copy()
    if isinstance(rung, Finder):
        return list(rung.find(grid, math.inf))
    cuts = rung.narrow(masks)
    if cuts is None:
        assert rung.focused(masks, None).explain(masks, None).text.endswith(".")
        primitives = [rule for rule in grid.rules.primitives if rule.source.clue is not None]
        cells = list(dict.fromkeys(cell for rule in primitives for cell in rule.cells))
        assert not any(
            houses_can_be_filled(grid.rules, masks, f) for f in fillings(grid.rules, masks, cells, primitives)
        )
        return []
    cuts = present(masks, cuts)
    found = watched(grid.board, rung, masks, cuts)[:2] if cuts and all(cut != masks[c] for c, cut in cuts) else []
    return [one.argue(one.conclusions[:3], [grid.board.full] * len(masks)).tell(masks) for one in found]


@pytest.mark.parametrize(("kind", "rounds"), [(Run, 150), (Spaced, 150), ("shore", 25), *((r, 25) for r in RELATIONS)])
def test_steps_follow_from_their_premises(kind, rounds):
    rng, count = random.Random(str(kind)), 0
    for _ in range(rounds):
        rules = random_rules(rng, kind)
        cells = list(dict.fromkeys(c for rule in rules.primitives if rule.source.clue is not None for c in rule.cells))
        grid = random_grid(rng, rules, cells)
        for deduction in (found for rung in rungs(rules) for found in findings(rung, grid)):
            text = deduction.reason if isinstance(deduction.reason, str) else deduction.reason()
            assert counterexample(rules, deduction, cells) is None, text
            assert deduction.technique in TECHNIQUES
            assert text.endswith(".") and len(text) < 400, text
            assert len(deduction.clues) <= MOST_CLUES
            count += 1
    assert count > rounds // 2
