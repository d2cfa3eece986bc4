"""Small puzzles, and ways to run the command as a process."""

import json
import subprocess
import sys
import time
from typing import NamedTuple

from tests.support import ROOT

CLASSIC = "...8..7.2..3..9..1..1.6..9..8......7..61.58..5......4..2..7.5..1..5..2..6.5..4..."
SOLUTION = "459831762263759481871462395384926157796145823512387649928673514147598236635214978"
AMBIGUOUS = CLASSIC[:54] + "." * 27
BROKEN = "8" + CLASSIC[1:]

COMMAND = (sys.executable, "-m", "stepsolver")
_PATIENCE = 120


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def record(self):
        return json.loads(self.out)

    @property
    def rows(self):
        return rows_of(self.out)


def easy(count):
    """Different puzzles that take a few singles each."""
    return [
        "".join("." if cell in (i % 81, (i // 81 + 40) % 81) else d for cell, d in enumerate(SOLUTION))
        for i in range(count)
    ]


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


def rows_of(jsonl):
    """Rows without the one field that varies."""
    return [{key: value for key, value in json.loads(line).items() if key != "seconds"} for line in jsonl.splitlines()]


def start(*arguments, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], cwd=ROOT, encoding="utf-8", **pipes | options)


def finish(process, text=None):
    with process:
        try:
            out, err = process.communicate(text, timeout=_PATIENCE)
        finally:
            process.kill()
    return Result(process.returncode, out, err)


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the command made no progress"
        time.sleep(0.02)
