"""The walkthrough for a terminal."""

from collections.abc import Iterator, Sequence

from reports.safe import one_line
from stepsolver.core.path import Hint, SolvePath, Step


def write_path(path: SolvePath) -> str:
    head = [one_line(path.puzzle.title), f"{path.status}: {one_line(path.message)}"]
    return "\n".join([*head, *_steps(path.steps)]) + "\n"


def write_hint(hint: Hint) -> str:
    return "\n".join([one_line(hint.text), *_steps(hint.steps)]) + "\n"


def _steps(steps: Sequence[Step], indent: str = "") -> Iterator[str]:
    for step in steps:
        yield f"{indent}{one_line(step.deduction.technique.title)}. {one_line(step.text)}"
        yield from _steps(step.steps, indent + "    ")
