"""The JSON record of a path or a hint. Other people's scripts read it: add fields, never change them."""

import json
from typing import Any

from stepsolver.model.board import Board, Filling
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Grade, Hint, SolvePath, Step, Verdict

FORMAT = 1

Record = dict[str, Any]


def record(path: SolvePath, steps: bool = True) -> Record:
    board = path.puzzle.board
    found = _head(path.status, path.message, path.puzzle.title)
    if path.status == "solved":
        found["solution"] = path.solution and _filling(board, path.solution)
        found["grade"] = path.grade and grade_record(path.grade)
    if path.verdict and path.verdict.status == path.status:
        found |= evidence(board, path.verdict)
    found |= _reading(path.puzzle)
    if steps:
        found["chapters"] = [chapter._asdict() for chapter in path.chapters]
        found["steps"] = [step_record(step) for step in path.steps]
    return found


def error_record(status: str, message: str, title: str = "") -> Record:
    """The record of input that never became a puzzle."""
    return _head(status, message, title) | {"chapters": [], "steps": []}


def hint_record(hint: Hint) -> Record:
    steps = [step_record(step) for step in hint.steps]
    found = {"format": FORMAT, "status": hint.status, "text": hint.text, "cells": list(hint.cells)}
    return found | _reading(hint.original) | {"steps": steps}


def _reading(puzzle: Puzzle) -> Record:
    parts = {"understood": list(puzzle.understood), "not_understood": list(puzzle.unread)}
    return {"reading": parts} if puzzle.origin == "link" else {}


def write_path(path: SolvePath) -> str:
    return dumps(record(path))


def write_hint(hint: Hint) -> str:
    return dumps(hint_record(hint))


def dumps(found: Record) -> str:
    """A record with one field and one step a line. It is all ASCII, so it is safe on any terminal."""
    fields = [
        f"  {json.dumps(key)}: {_steps(value) if key == 'steps' else json.dumps(value)}" for key, value in found.items()
    ]
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _steps(steps: list[Record]) -> str:
    return "[\n" + ",\n".join(f"    {json.dumps(step)}" for step in steps) + "\n  ]" if steps else "[]"


def _head(status: str, message: str, title: str) -> Record:
    return {"format": FORMAT, "title": title, "status": status, "message": message, "solution": None, "grade": None}


def _filling(board: Board, filling: Filling) -> Record:
    shading = "".join(".#"[shaded] for shaded in filling.shaded) if board.shading else None
    return {"digits": list(filling.digits), "shading": shading}


def grade_record(grade: Grade) -> Record:
    return {
        "rating": round(grade.rating, 2),
        "label": grade.label,
        "effort": round(grade.effort, 1),
        "hardest": grade.hardest,
        "bottlenecks": list(grade.bottlenecks),
        "trial_share": round(grade.trial_share, 3),
        "effort_range": list(grade.effort_range),
        "percentile": grade.percentile,
        "upper_bound": grade.upper_bound,
    }


def evidence(board: Board, verdict: Verdict) -> Record:
    cells = [board.names[cell] for cell in verdict.cells]
    if verdict.status == "multiple":
        return {"solutions": [_filling(board, filling) for filling in verdict.solutions], "differing_cells": cells}
    if verdict.status == "no-solution":
        return {"conflicting_clues": list(verdict.clues), "conflicting_cells": cells}
    return {}


def step_record(step: Step) -> Record:
    found = {
        "technique": step.technique,
        "kind": step.kind,
        "rating": round(step.rating, 2),
        "key": step.key,
        "text": step.text,
        "clues": list(step.clues),
        "houses": list(step.houses),
        "properties": list(step.properties),
        "premises": list(step.premises),
        "conclusions": list(step.conclusions),
        "steps": [step_record(inner) for inner in step.steps],
    }
    if step.deduction.needs_unique:
        found |= {"needs_unique": True, "pattern": [step.board.names[cell] for cell in step.deduction.marks.cells]}
    return found
