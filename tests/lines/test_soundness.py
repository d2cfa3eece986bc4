"""No watcher removes a candidate that some filling uses, and the fullest refuse every broken finished line."""

import random

import pytest

from stepsolver.model.primitives import Run, Spaced
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import fullest
from tests.lines.fillings import (
    RELATIONS,
    allowed,
    fillings,
    line_of,
    links_of,
    random_board,
    random_masks,
    random_path,
)


def random_primitive(rng, board, kind, longest=5):
    cells = random_path(rng, board, rng.randint(2, longest))
    return line_of(kind, board, cells) if kind in (Run, Spaced) else links_of(board, cells, kind)


@pytest.mark.parametrize("kind", [Run, Spaced, *RELATIONS])
def test_fullest_keeps_every_filling(kind):
    rng, removed = random.Random(1), 0
    for _ in range(300 if kind in (Run, Spaced) else 40):
        board = random_board(rng)
        primitive = random_primitive(rng, board, kind, 6 if kind in (Run, Spaced) else 4)
        rules = Rules(board, [primitive])
        masks = random_masks(rng, board, primitive.cells)
        cuts = fullest(rules, primitive).narrow(masks)
        for filling in fillings(rules, masks, primitive.cells, [primitive]):
            assert cuts is not None
            assert not any(mask >> filling[cell] & 1 for cell, mask in cuts)
        removed += cuts is None or len(cuts)
    assert removed > 10


@pytest.mark.parametrize("kind", [Run, Spaced, *RELATIONS])
def test_fullest_refuses_broken_finished_lines(kind):
    rng, broken = random.Random(2), 0
    for _ in range(100):
        board = random_board(rng)
        primitive = random_primitive(rng, board, kind)
        chosen = {cell: rng.randrange(len(board.values)) for cell in primitive.cells}
        masks = [1 << chosen.get(cell, 0) for cell in board.cells]
        if not allowed(primitive, chosen):
            broken += 1
            assert fullest(Rules(board, [primitive]), primitive).narrow(masks) is None
    assert broken > 10
