"""The walkthrough as Markdown that diffs well: a step is one line, and no line holds a step's number."""

from collections.abc import Iterable, Iterator, Sequence

from stepsolver.model.facts import Excludes
from stepsolver.path import Hint, SolvePath, Step
from stepsolver.reports import outline
from stepsolver.reports.quantities import with_recall
from stepsolver.reports.safe import markdown


def write_path(path: SolvePath) -> str:
    return _write(outline.of_path(path), path.steps)


def write_hint(hint: Hint) -> str:
    return _write(outline.of_hint(hint), hint.steps)


def _write(blocks: Iterable[outline.Block], steps: Sequence[Step]) -> str:
    return "\n\n".join("\n".join(_lines(block, steps)) for block in blocks) + "\n"


def _lines(block: outline.Block, steps: Sequence[Step]) -> Iterator[str]:
    match block:
        case outline.Heading(text, level):
            yield f"{'#' * level} {markdown(text)}"
        case outline.Paragraph(parts):
            yield markdown("".join(part if isinstance(part, str) else _mention(steps[part.place]) for part in parts))
        case outline.Bullets(items):
            for item in items:
                yield f"- {markdown(item.text)}"
                yield from (f"  - {markdown(detail)}" for detail in item.details)
        case outline.Figure(lines):
            yield from ("```text", *lines, "```")
        case outline.KeySteps(roles):
            yield from (f"- {_step(steps[index], role)}" for index, role in roles.items())
        case outline.AllSteps():
            for step in steps:
                # Markdown numbers a list by itself, so an inserted step changes no other line.
                yield f"1. {_step(step)}"
                yield from _trial(step, " " * 3)


def _mention(step: Step) -> str:
    first = step.deduction.conclusions[0]
    place = first.quantity.rule.source.name if isinstance(first, Excludes) else step.board.names[first.cell]
    return f"{step.deduction.technique.title} at {place}"


def _step(step: Step, role: str = "") -> str:
    name = f"**{markdown(step.deduction.technique.title)}**{outline.step_notes(step, role)}"
    return f"{name}. {markdown(with_recall(step))}"


def _trial(trial: Step, indent: str) -> Iterator[str]:
    for step in trial.steps:
        if step.kind == "assume":
            yield f"{indent}- *{markdown(step.text)}*"
        elif step.kind == "contradiction":
            yield f"{indent}  - **Contradiction.** {markdown(with_recall(step))}"
        else:
            yield f"{indent}  - **{markdown(step.deduction.technique.title)}.** {markdown(with_recall(step))}"
            yield from _trial(step, indent + " " * 4)
