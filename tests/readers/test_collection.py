import io
import json
import pickle
import sys
from itertools import islice

import pytest

from stepsolver.model.errors import PuzzleError
from stepsolver.readers import limits
from stepsolver.readers.collection import entries
from tests.readers.making import PUZZLE, ROWS, SOLUTION, fpuzzles, link

OTHER = PUZZLE[::-1]
GRID = "\n".join(ROWS)
SMALL = "1..4" + "." * 11 + "2"


def outcomes(*inputs):
    """Each entry's grid on one line, or its error. Entries travel to workers, so they go through a pickle."""
    found = []
    for entry in pickle.loads(pickle.dumps(list(entries(inputs)))):
        try:
            puzzle = entry.load()
        except PuzzleError as error:
            found.append(error)
        else:
            found.append("".join(str(dict(puzzle.givens).get(cell, ".")) for cell in puzzle.board.cells))
    return found


@pytest.fixture
def saved(tmp_path):
    def save(text, name="many.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


PAIRS = {
    "lines": f"# two\n{PUZZLE}\n\n{OTHER}\n",
    "lines under a heading": f"My puzzles\n==========\n{PUZZLE}\n{OTHER}",
    "titled grids": f"Grid 01\n{GRID}\nGrid 02\n{GRID[::-1]}",
    "grids with no gap": f"{GRID}\n{GRID[::-1]}",
    "a line and a titled grid": f"{PUZZLE}\nSecond\n{GRID[::-1]}",
    "links": f"{link(fpuzzles(PUZZLE))}\n{link(fpuzzles(OTHER))}",
    "json lines": f"{json.dumps(fpuzzles(PUZZLE))}\n{json.dumps({'link': link(fpuzzles(OTHER))})}",
    "csv": f"solution,Puzzle\n{SOLUTION},{PUZZLE}\n,\n,{OTHER}",
    "csv without a header": f"1,{PUZZLE},{SOLUTION}\n2,{OTHER},",
    "semicolons under title rows": f"sep=;\nExport, May;\n;\nid;grid\n1;{PUZZLE}\n2;{OTHER}",
    "an empty row under the header": f"a,b,c,puzzle\n,,,\n,,{SOLUTION},{PUZZLE}\n,,,{OTHER}",
    "tabs": f"puzzle\tgrid\n1\t{PUZZLE}\n2\t{OTHER}",
    "quotes": f'"name","puzzle"\n"A, with\ntwo lines","{GRID}"\n"B","\'{OTHER}"',
    "links in a table": f"name,link\nA,{link(fpuzzles(PUZZLE))}\nB,{link(fpuzzles(OTHER))}",
    "one column": f"puzzle\n{PUZZLE}\n{OTHER}",
}


@pytest.mark.parametrize("name", PAIRS)
def test_files_of_two_puzzles(saved, name):
    assert outcomes(saved(PAIRS[name])) == [PUZZLE, OTHER]


@pytest.mark.parametrize("bad", [PUZZLE[1:], PUZZLE[:9], "oops", "1 2", "x" * (limits.MOST_BYTES + 5)], ids=range(5))
@pytest.mark.parametrize(
    ("good", "grid"), [(PUZZLE, PUZZLE), (SMALL, SMALL), (link(fpuzzles(PUZZLE)), PUZZLE)], ids=range(3)
)
def test_a_bad_line_is_one_entry_that_raises(saved, good, grid, bad):
    first, error, last = outcomes(saved(f"{good}\n{bad}\n{good}"))
    assert (first, last) == (grid, grid)
    assert "many.txt:2: " in str(error)


def test_a_bad_grid_does_not_take_the_next_with_it(saved):
    error, last = outcomes(saved(f"One\n{GRID[10:]}\nTwo\n{GRID}"))
    assert "8 rows" in str(error)
    assert last == PUZZLE


def test_a_damaged_row_after_a_grid_that_starts_with_an_empty_row(saved):
    rows = [",".join(row.replace(".", "0")) for row in ROWS]
    first, error = outcomes(saved("\n".join(["," * 8, *rows[1:], "", rows[0] + "z"])))
    assert first == "." * 9 + PUZZLE[9:]
    assert "many.txt:11: " in str(error)


def test_an_empty_puzzle_field_is_not_replaced_by_the_solution(saved):
    error, last = outcomes(saved(f"puzzle,solution\n,{SOLUTION}\n{PUZZLE},{SOLUTION}"))
    assert "many.txt:2: the column 'puzzle' is empty" in str(error)
    assert last == PUZZLE


def test_titles_come_from_the_table(saved):
    assert [entry.load().title for entry in entries([saved(PAIRS["quotes"])])] == ["A, with two lines", "B"]


def test_many_small_grids(saved):
    assert outcomes(saved(f"{SMALL}\n" * 35)) == [SMALL] * 35


def test_a_folder_is_read_in_order_without_other_files(saved, tmp_path):
    saved(f'givens = """\n{PUZZLE}\n"""', "b/one.toml")
    saved(OTHER, "a.SDM")
    saved(json.dumps(fpuzzles(SOLUTION), indent=1), "c.json")
    saved("Notes", "README.md")
    saved("junk", ".hidden.txt")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert outcomes(tmp_path) == [OTHER, PUZZLE, SOLUTION]


def test_inputs_that_cannot_be_read_do_not_stop_the_rest(saved, tmp_path):
    (tmp_path / "empty").mkdir()
    *errors, last = outcomes(tmp_path / "gone.txt", tmp_path / "empty", saved(""), "sample:none", PUZZLE)
    causes = ["no such file", "no file ending in", "it is empty", "no sample"]
    assert [cause in str(error) for cause, error in zip(causes, errors, strict=True)] == [True] * 4
    assert last == PUZZLE


class Endless(io.RawIOBase):
    def __init__(self, head, line):
        self.pending, self.line, self.served = head.encode(), line.encode(), 0

    def readable(self):
        return True

    def readinto(self, buffer):
        chunk, self.pending = self.pending or self.line, b""
        buffer[: len(chunk)] = chunk
        self.served += 1
        assert self.served < 1000, "the reader is not streaming"
        return len(chunk)


@pytest.mark.parametrize(("head", "line"), [("", f"{PUZZLE}\n"), ("id,puzzle\n", f"1,{PUZZLE}\n"), ("", f"{GRID}\n")])
def test_standard_input_is_streamed(monkeypatch, head, line):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless(head, line))))
    assert [len(entry.load().givens) for entry in islice(entries(["-"]), 5)] == [81 - PUZZLE.count(".")] * 5


def test_a_title_may_start_like_a_comment(saved):
    file = saved(f"title,puzzle\n#1,{PUZZLE}\n# a remark, of sorts\n# 2,{OTHER}\n")
    assert outcomes(file) == [PUZZLE, OTHER]
    assert [entry.load().title for entry in entries([file])] == ["#1", "# 2"]


@pytest.mark.parametrize("head", ["", "title,puzzle,rating\n,,-\n"])
def test_numbered_rows_are_kept_with_or_without_a_header(saved, head):
    assert outcomes(saved(f"{head}#1,{PUZZLE},2\n#2,{OTHER},3\n")) == [PUZZLE, OTHER]


def test_the_first_title_may_have_two_lines(saved):
    file = saved(f'title,puzzle\n"Low\ntide",{PUZZLE}\nFlood,{OTHER}\n')
    assert [entry.load().title for entry in entries([file])] == ["Low tide", "Flood"]


@pytest.mark.parametrize("later", ["B", '"B"'])
def test_an_unclosed_quote_is_named_and_costs_one_row(saved, later):
    error, *rest = outcomes(saved(f'title,puzzle\n"A,{PUZZLE}\n{later},{OTHER}\nC,{PUZZLE}\n'))
    assert "on line 2, which is never closed" in str(error)
    assert rest == [OTHER, PUZZLE]


@pytest.mark.parametrize("line", [f"3x3k:zzzc,{'_a' * 50},10_6_8a11", f"{PUZZLE} {'3_14a15b9_' * 9}"])
def test_a_grid_beside_an_unknown_code_gets_no_verdict(saved, line):
    (error,) = outcomes(saved(line))
    assert error.status == "unsupported"


def test_placed_digits_and_removed_candidates_are_no_clues(saved):
    assert outcomes(saved(f"+7{PUZZLE[1:]}:213 914")) == [PUZZLE]
