"""Real links and saved files, read but not solved."""

import json

from stepsolver.clues.check import is_solution
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock
from stepsolver.readers import load, read_text
from stepsolver.readers.collection import entries
from stepsolver.readers.convert import convert
from stepsolver.referee import Referee
from tests.readers.making import clues_of
from tests.support import CORPUS, needs_corpus

pytestmark = needs_corpus


def links():
    return [json.loads(line) for line in (CORPUS / "links.jsonl").read_text().splitlines()]


def test_every_link_loads_and_allows_its_solution():
    broken = []
    for row in links():
        puzzle = load(row["link"])
        digits = tuple(map(int, row["solution"].split(",") if "," in row["solution"] else row["solution"]))
        if row["expect"] == "decline" or puzzle.board.shading:
            continue
        if not is_solution(puzzle, Filling(digits, (False,) * len(digits))):
            broken.append(row["id"])
    assert not broken


def test_converted_links_are_the_same_puzzles():
    for row in links()[::6]:
        before, after = load(row["link"]), read_text(convert(row["link"]), row["id"])
        for puzzle_part in ("board", "givens", "title", "author", "rules_text", "stored_digits"):
            assert getattr(before, puzzle_part) == getattr(after, puzzle_part)
        assert clues_of(before) == clues_of(after)


def test_every_saved_file_of_classics_holds_proper_puzzles():
    variants = ("killer", "sudokupad-written")
    files = [path for path in sorted((CORPUS / "formats").iterdir()) if not path.name.startswith(variants)]
    statuses = {entry.where: Referee(entry.load(), Clock()).verdict().status for entry in entries(files)}
    assert len(statuses) == 39
    assert set(statuses.values()) == {"solved"}


def test_both_killer_codes_cover_their_cells_once():
    for name in ("killer_3x3k.txt", "killer_short.txt"):
        cells = [cell for clue in clues_of(load(CORPUS / "formats" / name)) for cell in clue["cells"].split()]
        assert len(cells) == len(set(cells)) >= 80
