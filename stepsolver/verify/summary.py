"""What a record says beside its steps: its grade, its chapters, and the evidence for its status."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from stepsolver.model.board import Filling
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Grade
from stepsolver.verify.fields import cell_list, clue_list, filling, list_of, number, typed

_OWN_STATUS = {
    "solution": "solved",
    "grade": "solved",
    "solutions": "multiple",
    "differing_cells": "multiple",
    "conflicting_clues": "no-solution",
    "conflicting_cells": "no-solution",
}


class Conflict(NamedTuple):
    """Clues, and cells whose givens and stated shades cannot hold together with them."""

    clues: tuple[int, ...]
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Summary:
    """None where the record makes no such claim. `stray` names a field that belongs to another status."""

    solution: Filling | None
    grade: Grade | None
    solutions: tuple[Filling, ...] | None
    differing: tuple[int, ...] | None
    conflict: Conflict | None
    chapters: tuple[tuple[int, int], ...] | None
    stray: str | None


def read_summary(puzzle: Puzzle, fields: dict[str, Any], status: str) -> Summary:
    board = puzzle.board
    present = [name for name in _OWN_STATUS if fields.get(name) is not None]
    solutions = differing = conflict = None
    if "solutions" in present or "differing_cells" in present:
        grids = typed(fields.get("solutions"), list, "`solutions`")
        solutions = tuple(filling(board, grid, "an item of `solutions`") for grid in grids)
    if "differing_cells" in present:
        differing = cell_list(board, fields["differing_cells"], "`differing_cells`")
    if "conflicting_clues" in present or "conflicting_cells" in present:
        conflict = Conflict(
            clue_list(fields.get("conflicting_clues"), len(puzzle.clues), "`conflicting_clues`"),
            cell_list(board, fields.get("conflicting_cells"), "`conflicting_cells`"),
        )
    return Summary(
        filling(board, fields.get("solution"), "`solution`") if status == "solved" else None,
        _grade(fields["grade"]) if "grade" in present else None,
        solutions,
        differing,
        conflict,
        tuple(map(_chapter, list_of(fields["chapters"], dict, "`chapters`"))) if "chapters" in fields else None,
        next((name for name in present if _OWN_STATUS[name] != status), None),
    )


def _grade(value: object) -> Grade:
    fields = typed(value, dict, "`grade`")
    return Grade(
        number(fields.get("rating"), "`rating` of `grade`"),
        typed(fields.get("label"), str, "`label` of `grade`"),
        number(fields.get("effort"), "`effort` of `grade`"),
        typed(fields.get("hardest"), str, "`hardest` of `grade`"),
        tuple(list_of(fields.get("bottlenecks", []), int, "`bottlenecks` of `grade`")),
        number(fields.get("trial_share"), "`trial_share` of `grade`"),
    )


def _chapter(fields: dict[str, Any]) -> tuple[int, int]:
    first, last = (typed(fields.get(end), int, f"`{end}` of each chapter") for end in ("first", "last"))
    return first, last
