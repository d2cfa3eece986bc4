"""Files as people save them, and the limits on them."""

import io
import json
import subprocess
import sys

import pytest

from stepsolver.clues import file as puzzle_file
from stepsolver.model.errors import PuzzleError
from stepsolver.readers import limits, load, read_text, samples
from stepsolver.readers.collection import entries
from tests.readers.making import GIVENS, PUZZLE, ROWS, SOLUTION, fpuzzles

GRID = "\n".join(ROWS)
TEXTS = {"a.txt": f"Fjörd\n{GRID}", "a.toml": f'title = "Fjörd"\ngivens = """\n{GRID}\n"""'}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(tmp_path, monkeypatch, name, encoding, newline):
    data = TEXTS[name].replace("\n", newline).encode(encoding)
    (tmp_path / name).write_bytes(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    for puzzle in (load(tmp_path / name), load("-"), *(entry.load() for entry in entries([tmp_path]))):
        assert (puzzle.title, puzzle.givens) == ("Fjörd", GIVENS)
    assert not sys.stdin.closed


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "it is empty"),
        (b"# only a comment", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "it is a picture"),
        (b"PK\x03\x04\0\0", "spreadsheet"),
        (bytes(range(256)), "binary file"),
        (b"#" * (limits.MOST_BYTES + 1), "larger than 1,000,000 bytes"),
        ("title = \u201cShore\u201d".encode(), "line 1.*Curly quotation marks"),
        (b"clues = [" + b"1," * 200_000 + b"]", "250,000 characters of TOML"),
        (b"clues = [", "left open"),
        (b"clues = " + b"[" * 45 + b"1" + b"]" * 45, "nested more than 40 deep"),
        (b"clues = " + b"[" * 100_000, "nested more than 40 deep"),
        (b"a." * 100_000 + b"a = 1", "nested more than 40 deep"),
        (b"size = " + b"9" * 5000, "too long"),
    ],
    ids=range(13),
)
def test_unusable_files_are_named_with_the_cause(tmp_path, data, words):
    (tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(PuzzleError, match=rf"a\.toml: .*{words}"):
        load(tmp_path / "a.toml")


@pytest.mark.parametrize(
    "text", [TEXTS["a.toml"], json.dumps(fpuzzles(PUZZLE), indent=1), f"id,puzzle\n1,{PUZZLE}"], ids=range(3)
)
def test_text_copied_from_a_chat(tmp_path, text):
    (tmp_path / "a.txt").write_text(f"```text\n{text}\n```\n".replace(" = ", "\u00a0= "), "utf-8")
    assert [entry.load().givens for entry in entries([tmp_path])] == [load(tmp_path / "a.txt").givens] == [GIVENS]


def test_a_remark_above_json_does_not_make_its_solution_the_puzzle(tmp_path):
    (tmp_path / "a.txt").write_text("// From Ann\n" + json.dumps(fpuzzles(PUZZLE, solution=SOLUTION), indent=1))
    assert [entry.load().givens for entry in entries([tmp_path])] == [load(tmp_path / "a.txt").givens] == [GIVENS]


def test_too_many_lines():
    with pytest.raises(PuzzleError, match="more than 10,000 lines"):
        read_text("\n" * 20_000 + PUZZLE, "a.txt")


def test_links_have_the_limits_of_puzzle_files():
    assert (limits.SIZES, limits.MOST_CLUES) == (puzzle_file.SIZES, puzzle_file.MOST_CLUES)


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    (tmp_path / "shore.toml").touch()
    with pytest.raises(PuzzleError, match=r"no such file. Did you mean .*shore\.toml"):
        load(str(tmp_path / "shor.toml"))


@pytest.mark.parametrize("name", ["20310102_120000_000000_000001.txt", "missing", "2031/01/02"])
def test_a_name_with_many_digits_is_still_a_file(name):
    with pytest.raises(PuzzleError, match=f"{name}: there is no such file"):
        load(name)


def test_a_folder_is_not_a_puzzle(tmp_path):
    with pytest.raises(PuzzleError, match=r"it is a folder.*grade"):
        load(tmp_path)


def test_messages_carry_no_control_characters():
    with pytest.raises(PuzzleError, match="no puzzle") as caught:
        read_text("hello \x1b[2J", "a.txt")
    assert str(caught.value).isprintable()


def test_samples_are_loaded_by_name():
    name = samples.names()[0]
    assert load(f"sample:{name}") == load(samples.path_of(name))
    with pytest.raises(PuzzleError, match=f"Did you mean sample:{name}"):
        load(f"sample:{name}x")


def test_a_classic_is_read_without_heavy_imports():
    code = f"import sys, stepsolver.readers as r; r.load('{PUZZLE}'); print({{'pydantic', 'ssl'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize(
    "ending", [b"\x1a", b"\n# \xc3\xa9 and \xe9\x81", b"\n#" + b" " * 300_000 + b"\xe9"], ids=range(3)
)
def test_stray_bytes_do_not_keep_a_file_from_opening(tmp_path, ending):
    (tmp_path / "a.txt").write_bytes(PUZZLE.encode() + ending)
    assert load(tmp_path / "a.txt").givens == GIVENS
