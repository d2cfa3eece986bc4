"""Every clue's primitives allow exactly the grids that its plain check accepts."""

import pytest

from stepsolver.clues.registry import BUILT_IN
from stepsolver.model import primitives as p
from tests.clues.meaning import satisfied
from tests.clues.samples import LOCAL, MODIFIERS, UNMODIFIED, puzzle_of, random_filling, random_puzzles


def modifiers_for(name):
    plain = [(None, None)]
    if name in UNMODIFIED:
        return plain * {"not": 250, "any": 60, "runs": 60}.get(name, 12)
    return MODIFIERS + plain * (120 if name in ("count", "sum", "product") else 8)


def test_every_type_is_sampled():
    assert set(LOCAL | UNMODIFIED) == set(BUILT_IN)


def assert_reads_only_its_cells(rule):
    if isinstance(rule, p.Cases):
        for case in rule.cases:
            assert {cell for cell, _ in case.needs} <= set(rule.cells)
            for inner in case.then:
                assert set(inner.cells) <= set(rule.cells)
                assert_reads_only_its_cells(inner)
    if isinstance(rule, p.Segments):
        for inner in rule.piece(rule.cells[:2], True) or ():
            assert set(inner.cells) <= set(rule.cells[:2])
    assert rule.cells or isinstance(rule, p.Islands)


@pytest.mark.parametrize("name", BUILT_IN)
def test_primitives_agree_with_the_plain_check(name):
    verdicts = agreement(random_puzzles(name, modifiers_for(name)))
    assert verdicts == {True, False} or name == "anti-king"  # No 4x4 sudoku is anti-king.


@pytest.mark.parametrize("name", [name for name, kind in BUILT_IN.items() if "with" in kind.file_fields()])
def test_primitives_agree_when_cells_are_dropped(name):
    modifiers = MODIFIERS[::3] + [(None, None)] * (100 if name in ("count", "sum", "product") else 20)
    assert agreement(random_puzzles(name, modifiers, selecting=True)) == {True, False}


def agreement(puzzles):
    """The verdicts that the plain checks gave."""
    verdicts = set()
    for rng, puzzle in puzzles:
        board, clue = puzzle.board, puzzle.clues[0]
        stated = list(clue.primitives(board, 0))
        for rule in stated:
            assert_reads_only_its_cells(rule)
        for _ in range(25):
            filling = random_filling(rng, board)
            holds = clue.holds(board, filling)
            assert all(satisfied(board, rule, filling) for rule in stated) == holds, (clue.fields(board), filling)
            verdicts.add(holds)
    return verdicts


@pytest.mark.parametrize("name", BUILT_IN)
def test_fields_read_back_as_the_same_clue_and_words_are_whole(name):
    for _, puzzle in random_puzzles(name, modifiers_for(name)[:34:2], seed=1, kinds=("nurikabe",), expressions=False):
        board, clue = puzzle.board, puzzle.clues[0]
        shading = board.shading and {"kind": "nurikabe", "shaded_value": board.factor}
        again = puzzle_of(clue.fields(board), shading=shading, size=4, digits=f"{board.low}-{board.low + 3}")
        assert again.clues == puzzle.clues
        assert clue.name(board).startswith("the ")
        assert clue.rule(board)[0].isupper() and clue.rule(board).endswith(".") and "  " not in clue.rule(board)
