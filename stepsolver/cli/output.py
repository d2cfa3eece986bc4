"""Where results go: standard output, or a file that is written whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from stepsolver.model.errors import PuzzleError


class ClosedPipeError(Exception):
    """Whoever was reading standard output has gone."""


def exit_status(status: str) -> int:
    return 0 if status == "solved" else 2 if status in ("invalid", "unsupported") else 1


def bug_report(error: Exception) -> str:
    return (
        f"internal error ({type(error).__name__}: {error}). This is a bug in stepsolver, not a fault of the puzzle. "
        "Set STEPSOLVER_DEBUG=1 to see where it arose."
    )


def show(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        raise ClosedPipeError from None
    except OSError as error:
        raise PuzzleError(f"standard output: cannot be written: {error.strerror}") from None


def say(message: str) -> None:
    """A line on standard error."""
    from stepsolver.reports.safe import terminal

    with suppress(OSError):
        print(terminal(message), file=sys.stderr, flush=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise ClosedPipeError from None
    except OSError as error:
        raise PuzzleError(f"{path}: cannot be written: {error.strerror or error}") from None


def check_target(path: Path | None, inputs: Iterable[str | Path]) -> None:
    """Refuse, before any long work, an output file that cannot be written or that is one of the inputs."""
    if path is None:
        return
    with writing(path):
        if path.is_dir():
            raise PuzzleError(f"{path}: is a folder; give a file name to write to")
        if not path.parent.is_dir():
            raise PuzzleError(f"{path}: cannot be written: there is no folder {path.parent}")
        touched = [path] if is_device(path) else [path.resolve().parent, *[path] * path.exists()]
        if not all(os.access(place, os.W_OK) for place in touched):
            raise PuzzleError(f"{path}: cannot be written: permission denied")
        if path.is_file() and any(os.path.isfile(given) and path.samefile(given) for given in inputs):
            raise PuzzleError(f"{path}: is also the input, and would be overwritten; choose another name")


def is_device(path: Path) -> bool:
    """A pipe, a terminal or a descriptor, which cannot be replaced as a file can."""
    return path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd")))


def deliver(text: str, path: Path | None) -> None:
    if path is None:
        show(text)
        return
    data = text.encode("utf-8", "replace")
    with writing(path):
        if is_device(path):
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".stepsolver-{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            put_in_place(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def put_in_place(draft: Path, target: Path) -> None:
    if target.exists():
        draft.chmod(stat.S_IMODE(target.stat().st_mode))
    draft.replace(target)
