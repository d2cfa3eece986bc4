"""A link whose rules were not all read is never reported as solved wrongly."""

import pytest

import stepsolver
from stepsolver.path import SolvePath
from stepsolver.readers import load, read_text
from stepsolver.readers.stored import reconcile
from tests.readers.making import PUZZLE, SOLUTION, fpuzzles, link

RELABELLED = SOLUTION.translate(str.maketrans("12", "21"))
LINE = [{"lines": [["R1C1", "R1C2"]], "outlineC": "#FF0000"}]
OPEN = SOLUTION.replace("1", ".").replace("2", ".")


def solved(document):
    return stepsolver.solve(load(link(document)))


def test_a_link_that_agrees_with_its_stored_solution():
    path = solved(fpuzzles(PUZZLE, solution=list(SOLUTION), ruleset="Normal rules."))
    assert (path.status, path.message) == ("solved", "")


def test_a_link_that_disagrees_with_its_stored_solution():
    path = solved(fpuzzles(PUZZLE, solution=list(RELABELLED)))
    assert (path.status, path.solution, path.grade, path.steps) == ("unsupported", None, None, ())
    assert "disagree with its stored solution at r1c2" in path.message


def test_an_unfinished_path_that_has_left_the_stored_solution():
    steps = solved(fpuzzles(PUZZLE)).steps[:-1]
    for stored, status in ((SOLUTION, "time-limit"), (RELABELLED, "unsupported")):
        puzzle = load(link(fpuzzles(PUZZLE, solution=stored)))
        assert reconcile(SolvePath(puzzle, "time-limit", steps=steps)).status == status


@pytest.mark.parametrize(("givens", "status"), [(OPEN, "multiple"), ("55", "no-solution")])
def test_no_single_solution_is_unsupported_only_if_something_was_unread(givens, status):
    assert solved(fpuzzles(givens)).status == status
    for keys, part in (({"ruleset": "Mind the gap."}, '"Mind the gap."'), ({"line": LINE}, "red line.")):
        path = solved(fpuzzles(givens, **keys))
        assert path.status == "unsupported"
        assert f"Not understood: {part}" in path.message


def test_a_link_that_solves_all_the_same_warns_of_what_was_unread():
    path = solved(fpuzzles(PUZZLE, line=LINE))
    assert path.status == "solved"
    assert "not understood: red line" in path.message


def test_a_file_that_disagrees_with_its_stored_solution_is_solved_with_a_warning():
    path = stepsolver.solve(read_text(f'givens = "{PUZZLE}"\n[solution]\ndigits = "{RELABELLED}"', "a.toml"))
    assert (path.status, path.solution.digits) == ("solved", tuple(map(int, SOLUTION)))
    assert "stored solution differs" in path.message


@pytest.mark.parametrize(("stated", "warned"), [("", False), ('shaded = "r1c1"', True)])
def test_a_symmetric_puzzle_may_store_either_shading(stated, warned):
    text = f'size = 4\n[shading]\nkind = "yin-yang"\n{stated}\n[solution]\nshading = "#####..##.######"'
    puzzle = read_text(text, "a.toml")
    swapped = puzzle.board.filling_of([0 if shaded else 4 for shaded in puzzle.stored_shading])
    assert bool(reconcile(SolvePath(puzzle, "solved", solution=swapped)).message) == warned
