"""The walkthrough as Markdown that diffs well: a step is one line, and no line holds a step's number."""

import html
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from stepsolver.model.facts import Excludes
from stepsolver.path import Chapter, Hint, SolvePath, Step
from stepsolver.reports import digest, outline
from stepsolver.reports.quantities import with_recall
from stepsolver.reports.safe import markdown, one_line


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
        case Chapter(title, text):
            yield f"**{markdown(title)}.** {markdown(text)}"
        case outline.Steps(places, roles, fold):
            runs = digest.runs(steps, fold, places)
            together = groupby(runs, key=lambda run: run.summary)
            yield "\n\n".join("\n".join(_run(summary, group, steps, roles)) for summary, group in together)


def _run(summary: str, runs: Iterable[digest.Run], steps: Sequence[Step], roles: dict[int, str]) -> Iterator[str]:
    """One list, folded if it has a summary. Markdown is read inside an HTML block only after a blank line."""
    if summary:
        yield from (f"<details><summary>Routine: {html.escape(one_line(summary))}</summary>", "")
    for place in (place for run in runs for place in run.places):
        yield f"- {_step(steps[place], roles.get(place, ''))}"
        yield from _trial(steps[place], " " * 2)
    if summary:
        yield from ("", "</details>")


def _mention(step: Step) -> str:
    first = step.deduction.conclusions[0]
    place = first.quantity.rule.source.name if isinstance(first, Excludes) else step.board.names[first.cell]
    return f"{step.deduction.technique.title} at {place}"


def _step(step: Step, role: str) -> str:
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
