"""`verify` on a saved record."""

import json
from pathlib import Path

from stepsolver.cli import output
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.errors import PuzzleError
from stepsolver.model.puzzle import Puzzle
from stepsolver.readers import files
from stepsolver.reports.safe import terminal
from stepsolver.verify import verify

_MOST_CHARACTERS = 64_000_000


def verify_file(puzzle: Puzzle, path: Path, time_limit: float) -> int:
    try:
        record, clock = _read(path), Clock(time_limit)
        result = clock.enforce(lambda: verify(puzzle, record, clock))
    except PuzzleError as error:
        raise PuzzleError(f"{path}: {error}") from None
    except OutOfTimeError:
        output.show("The time limit was reached before every step was checked.\n")
        return 1
    output.show(f"{terminal(result.message)}\n")
    return 0 if result.ok else 1


def _read(path: Path) -> dict[str, object]:
    with files.opened(None if str(path) == "-" else path) as stream:
        text = stream.read(_MOST_CHARACTERS + 1)
    if len(text) > _MOST_CHARACTERS:
        raise PuzzleError(f"a record may have at most {_MOST_CHARACTERS // 1_000_000} million characters")
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise PuzzleError(f"line {error.lineno}, column {error.colno}: this is not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise PuzzleError("this JSON is nested too deeply, or has too long a number, to be a record") from None
    if not isinstance(record, dict):
        raise PuzzleError("a record is a JSON object, as `stepsolver solve --format json` writes it")
    return record
