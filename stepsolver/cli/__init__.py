"""The command line: turns every outcome into output and an exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from stepsolver.cli import output
from stepsolver.model.errors import PuzzleError

_INTERRUPTED = 130
_CLOSED_PIPE = 141
_WINDOWS = "win32"


def main() -> None:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")
    # Trials fill caches with tuples that form no cycles, and the collector would spend a tenth of the time on them.
    # Commands that go through many puzzles must collect more often, to stay small.
    gc.set_threshold(500_000 if sys.argv[1:2] == ["solve"] else 10_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = run(sys.argv[1:])
    except output.ClosedPipeError:
        status = _CLOSED_PIPE
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes standard output once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # Python would otherwise go through those caches again as it exits.
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    try:
        from stepsolver.cli.commands import app

        return int(app(_expanded(arguments) or ["--help"], prog_name="stepsolver", standalone_mode=False) or 0)
    except PuzzleError as error:
        return _fail(arguments, error.status, str(error))
    except KeyboardInterrupt:
        output.say("Interrupted.")
        return _INTERRUPTED
    except output.ClosedPipeError:
        raise
    except Exception as error:
        # Typer's usage errors come from click, or from its own copy of click, according to its version.
        if describe := getattr(error, "format_message", None):
            return _fail(arguments, "invalid", _wrong_call(describe(), arguments))
        if os.environ.get("STEPSOLVER_DEBUG"):
            raise
        if isinstance(error, OSError | MemoryError):
            return _fail(arguments, "unsupported", f"the system stopped the command: {str(error) or 'out of memory'}")
        return _fail(arguments, "unsupported", output.bug_report(error))


def _expanded(arguments: Sequence[str]) -> list[str]:
    """Shells on Windows leave wildcards, as in `grade *.sdm`, to the program."""
    if sys.platform != _WINDOWS:
        return list(arguments)
    from glob import glob

    return [name for argument in arguments for name in sorted(glob(argument)) or [argument]]


def _wrong_call(fault: str, arguments: Sequence[str]) -> str:
    from stepsolver.cli.commands import app

    known = {command.callback.__name__ for command in app.registered_commands if command.callback}
    command = [word for word in arguments[:1] if word in known]
    stop = "" if fault.endswith((".", "?", "?)")) else "."
    return f"{fault}{stop} See `{' '.join(['stepsolver', *command])} --help`."


def _fail(arguments: Sequence[str], status: str, message: str) -> int:
    output.say(f"stepsolver: {message}")
    if _wants_json(arguments):
        from stepsolver.reports.record import dumps, error_record

        as_hint = {"text": message, "cells": []} if arguments[0] == "hint" else {}
        with suppress(PuzzleError):
            output.show(dumps(error_record(status, message) | as_hint))
    return output.exit_status(status)


def _wants_json(arguments: Sequence[str]) -> bool:
    """Read from the raw arguments, since a wrong call must print a record too."""
    words = [part.lower() for argument in arguments for part in argument.split("=", 1)]
    return any(words[i : i + 2] == ["--format", "json"] for i in range(len(words)))
