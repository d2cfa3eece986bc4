"""Every rung, on small random puzzles: what it says holds in every filling, and it can say why."""

import math
import random
from collections import Counter
from functools import cache, partial
from itertools import pairwise

import pytest

from stepsolver.model.deduction import MOST_CLUES, Finder
from stepsolver.model.facts import Lacks, Related, cells_of, excluded
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Run, Spaced
from stepsolver.model.rules import Rules
from stepsolver.solving.findings import present, watched
from stepsolver.techniques.links import TECHNIQUES, rungs
from stepsolver.techniques.links.catalogue import CHEQUER
from tests.lines.fillings import (
    RELATIONS,
    board_of,
    connected_filling,
    fillings,
    line_of,
    links_of,
    random_board,
    random_masks,
    random_path,
    when_shaded,
)


def one_line(kind, rng):
    board = random_board(rng)
    return Rules(board, [line_of(kind, board, random_path(rng, board, rng.randint(2, 5)))])


def signed_line(rng):
    """A line that is long for its board, so that it repeats digits. It often covers a 2x2 block."""
    board = board_of(4, low=0, factor=-1)
    kind, length = rng.choice([(Run, 4), (Run, 5), (Spaced, 3), (Spaced, 4)])
    cells = (*rng.choice(board.windows), *random_path(rng, board, length)) if rng.random() < 0.4 else ()
    return Rules(board, [line_of(kind, board, tuple(dict.fromkeys(cells))[:length] or random_path(rng, board, length))])


def two_lines(rng):
    board = board_of(4)
    cells = rng.sample(range(8), 6)
    return Rules(board, [line_of(Run, board, cells[:3]), line_of(Run, board, cells[3:], 1)])


def linked(relation, rng, board=None):
    board = board or random_board(rng)
    cells = random_path(rng, board, rng.randint(2, 4))
    pieces = [cells] if rng.random() < 0.5 else list(pairwise(cells))
    stated = [(piece, relation) for piece in pieces]
    others = [*RELATIONS, *(["alike", "opposite", "shore"] * 2 if board.shading else [])]
    stated += [(rng.choice([cells[:2], pieces[0]]), rng.choice(others))] * (rng.random() < 0.4)
    return rules_of(board, stated)


def signed_links(relation, rng):
    return linked(relation, rng, board_of(4, factor=-1))


def fortress_block(rng):
    stated = [(pair, "shore") for pair in pairwise((5, 6, 10, 9, 5))]
    return rules_of(board_of(4, factor=1, shading="nurikabe"), stated + [((5, 6), "rise")] * (rng.random() < 0.3))


def fortress_row(rng):
    cells = rng.choice([(4, 5, 6), (1, 5, 9)])
    return rules_of(board_of(4, factor=1, shading="nurikabe"), [(pair, "shore") for pair in pairwise(cells)])


def whisper(rng):
    board = board_of(6)
    return rules_of(board, [(random_path(rng, board, 4), "gap")])


def conditional_dot(rng):
    board = board_of(rng.choice([4, 6]), factor=1)
    return Rules(board, [when_shaded(board, links_of(board, random_path(rng, board, 2), "difference"))])


def clones(rng):
    board = board_of(4)
    return rules_of(board, [(rng.sample(board.cells, 2), "equal")])


def rules_of(board, stated):
    return Rules(board, [links_of(board, piece, relation, clue) for clue, (piece, relation) in enumerate(stated)])


PUZZLES = {
    "renban": (partial(one_line, Run), 70),
    "nabner": (partial(one_line, Spaced), 100),
    "signed line": (signed_line, 120),
    "two lines": (two_lines, 30),
    "fortress block": (fortress_block, 40),
    "fortress row": (fortress_row, 80),
    "whisper": (whisper, 40),
    "conditional": (conditional_dot, 20),
    "clones": (clones, 300),
    **{relation: (partial(linked, relation), 30) for relation in RELATIONS},
    **{f"signed {relation}": (partial(signed_links, relation), 30) for relation in ("rise", "gap", "alike")},
}
"""Makers of random rules, each with how many to try."""


def random_grid(rng, rules, cells):
    grid = Grid(rules)
    for cell, mask in enumerate(random_masks(rng, rules.board, cells)):
        grid.apply(Lacks(cell, rules.board.full ^ mask))
    if rules.board.shading and rng.random() < 0.5:
        grid.apply(Related(*rng.sample(cells, 2), rng.random() < 0.5))
    if rng.random() < 0.4:
        homes = [house for house in rules.board.houses if cells[0] in house.cells]
        house = rng.choice(rng.choice([homes, homes, rules.board.houses]))
        digit = rules.board.spread(1 << rng.randrange(rules.board.size))
        spared = cells if house in homes else [*cells, *rng.sample(house.cells, 2)]
        for cell in set(house.cells) - set(spared):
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
    for house in board.houses:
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


@cache
def checked(name):
    """Check every step on one kind of puzzle, and count them by technique."""
    (make, rounds), rng, counts = PUZZLES[name], random.Random(name), Counter()
    for _ in range(rounds):
        rules = make(rng)
        cells = list(dict.fromkeys(c for rule in rules.primitives if rule.source.clue is not None for c in rule.cells))
        grid = random_grid(rng, rules, cells)
        for deduction in (found for rung in rungs(rules) for found in findings(rung, grid)):
            text = deduction.reason if isinstance(deduction.reason, str) else deduction.reason()
            assert counterexample(rules, deduction, cells) is None, text
            assert text.endswith(".") and len(text) < 420, text
            assert len(deduction.clues) <= MOST_CLUES
            counts[deduction.technique] += 1
    return counts


@pytest.mark.parametrize("name", PUZZLES)
def test_steps_follow_from_their_premises(name):
    assert checked(name).total() > PUZZLES[name][1] // 2


def test_every_technique_is_checked():
    """The chequered shade rests on the whole grid, so the next test checks it."""
    assert {technique for name in PUZZLES for technique in checked(name)} == set(TECHNIQUES) - {CHEQUER}


@pytest.mark.parametrize("relation", ["difference", "gap"])
def test_a_chequered_shade_keeps_every_connected_filling(relation):
    rng, board, removed = random.Random(relation), board_of(6, factor=1), 0
    pairs = [(cell, other) for cell in board.cells for other in board.neighbours[cell] if cell < other]
    links = [when_shaded(board, links_of(board, pair, relation)) for pair in pairs]
    (watcher,) = (rung for rung in rungs(Rules(board, links)) if rung.technique is CHEQUER)
    for _ in range(50):
        filling = connected_filling(rng, board, links[0].follows)
        cuts = watcher.narrow(random_masks(rng, board, board.cells, filling))
        assert cuts is not None
        assert not any(mask >> filling[cell] & 1 for cell, mask in cuts)
        removed += bool(cuts)
    assert removed > 10
