"""Empty puzzles to start from, each with the clues that it is set with."""

from collections.abc import Mapping
from typing import NamedTuple

from stepsolver.clues.build import build_puzzle
from stepsolver.model.puzzle import Puzzle

Entry = Mapping[str, object]


class Ruleset(NamedTuple):
    """`tools` are clues with no place yet, and `clues` hold everywhere. `low` is the smallest digit."""

    title: str
    summary: str
    tools: tuple[Entry, ...] = ()
    shading: Entry | None = None
    clues: tuple[Entry, ...] = ()
    low: int = 1

    def file(self, size: int) -> dict[str, object]:
        entries = {
            "title": self.title,
            "size": size,
            "digits": self.low != 1 and f"{self.low}-{self.low + size - 1}",
            "clues": [dict(clue) for clue in self.clues],
            "shading": self.shading and dict(self.shading),
        }
        return {key: value for key, value in entries.items() if value or key == "clues"}


def _types(*names: str, **fields: object) -> tuple[Entry, ...]:
    return tuple({"type": name, **fields} for name in names)


RULESETS = {
    "signed": Ruleset(
        "Signed yin-yang",
        "Shaded digits are negative on renbans and nabners.",
        _types("renban", "nabner"),
        {"kind": "yin-yang", "shaded_value": "negative"},
        low=0,
    ),
    "island-skyscrapers": Ruleset(
        "Island skyscrapers",
        "Land stands above the water, and outside clues count islands.",
        _types("island-skyscraper") + _types("white-dot", "black-dot", shade="same"),
        {"kind": "nurikabe"},
        _types("shade-fortress"),
    ),
    "yin-yang": Ruleset(
        "Yin-yang sudoku",
        "Two connected shades, with dots between opposite ones.",
        _types("white-dot", "black-dot", shade="different"),
        {"kind": "yin-yang"},
    ),
    "nurikabe": Ruleset("Nurikabe sudoku", "Islands in connected water.", _types("island"), {"kind": "nurikabe"}),
    "cave": Ruleset(
        "Cave sudoku",
        "A circled digit counts the cave cells that it sees.",
        _types("count", look="n e s w", of="unshaded", reach="sight", shade="unshaded"),
        {"kind": "cave"},
    ),
    "doublers": Ruleset(
        "Doublers", "One digit in each house counts twice in cages.", _types("cage"), {"kind": "doublers"}
    ),
    "sudoku": Ruleset("Sudoku", "No shading. Add givens, or any clues."),
}


def ruleset_of(puzzle: Puzzle) -> Ruleset | None:
    """The first whose shading, values and whole-grid rules the puzzle has."""
    board, entries = puzzle.board, [clue.fields(puzzle.board) for clue in puzzle.clues]
    for ruleset in RULESETS.values():
        empty = build_puzzle(ruleset._replace(low=board.low).file(board.size), ruleset.title).board
        alike = (empty.shading, empty.value_tables) == (board.shading, board.value_tables)
        if alike and all(clue in entries for clue in ruleset.clues):
            return ruleset
    return None
