"""The JSON of the editors in which setters keep their puzzles."""

import json
from dataclasses import replace

from stepsolver.model.errors import PuzzleError
from stepsolver.readers.draft import Draft
from stepsolver.readers.editors import fpuzzles, sudokumaker, sudokupad
from stepsolver.readers.editors.shortened import expand
from stepsolver.readers.limits import check_depth, too_deep
from stepsolver.readers.node import Node

__all__ = ["CARRIED_FILE", "parse", "read"]

CARRIED_FILE = "stepsolver"
"""The key in `metadata` under which an exported link has its puzzle file."""


def parse(text: str) -> Node:
    """Parse JSON, or SudokuPad's shortened form of it."""
    try:
        try:
            document = json.loads(text, strict=False)
        except json.JSONDecodeError as error:
            try:
                document = json.loads(expand(text), strict=False)
            except json.JSONDecodeError:
                raise error from None
    except json.JSONDecodeError as error:
        raise PuzzleError(f"its JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}") from None
    except ValueError:
        raise PuzzleError("its JSON holds a number that is too long") from None
    except RecursionError:
        raise too_deep() from None
    check_depth(document)
    return Node(document)


def read(document: Node) -> Draft:
    if isinstance(notes := document["metadata"].value, dict) and isinstance(file := notes.get(CARRIED_FILE), str):
        # The grid is still read, for a player's entries to go in.
        grid = Node({key: document[key].value for key in ("cells", "regions")})
        return replace(sudokupad.read(grid) if grid["cells"] else Draft(0), carried=file)
    if isinstance(document["puzzle"].value, dict):
        return sudokumaker.read(document["puzzle"])
    if document["grid"]:
        return fpuzzles.read(document)
    if document["cells"]:
        return sudokupad.read(document)
    raise PuzzleError("this JSON has no grid: it is not a puzzle from f-puzzles, SudokuPad or SudokuMaker")
