"""The walkthrough for a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from stepsolver.path import Chapter, Hint, SolvePath, Step
from stepsolver.reports import outline
from stepsolver.reports.prose import Mention
from stepsolver.reports.quantities import with_recall
from stepsolver.reports.safe import one_line

WIDTH = 100


def write_path(path: SolvePath) -> str:
    return write_blocks(outline.of_path(path), path.steps)


def write_hint(hint: Hint) -> str:
    return write_blocks(outline.of_hint(hint), hint.steps)


def write_blocks(blocks: Iterable[outline.Block], steps: Sequence[Step] = ()) -> str:
    return "\n\n".join("\n".join(_lines(block, steps)) for block in blocks) + "\n"


def _lines(block: outline.Block, steps: Sequence[Step]) -> Iterator[str]:
    match block:
        case outline.Heading(text, level):
            yield from (one_line(text), "=-."[level - 1] * min(WIDTH, len(one_line(text))))
        case outline.Paragraph(parts):
            yield _wrapped("".join(part if isinstance(part, str) else _mention(part) for part in parts))
        case outline.Bullets(items):
            for item in items:
                yield _wrapped(item.text, "- ")
                yield from (_wrapped(detail, "    ") for detail in item.details)
        case outline.Figure(lines):
            yield from lines
        case Chapter(title, text, first, last):
            places = f"step {first + 1}" if first == last else f"steps {first + 1}-{last + 1}"
            yield from (_wrapped(f"{title} ({places})"), _wrapped(text, "  "))
        case outline.Steps(places, roles):
            for index in places:
                yield _numbered(steps, index, roles.get(index, ""))
                yield from _trial(steps[index], " " * (len(str(len(steps))) + 4))


def _mention(mention: Mention) -> str:
    return ", ".join(filter(None, (f"step {mention.place + 1}", mention.title)))


def _numbered(steps: Sequence[Step], index: int, role: str) -> str:
    step = steps[index]
    name = step.deduction.technique.title + outline.step_notes(step, role)
    return _wrapped(f"{name}. {with_recall(step)}", f"{index + 1:>{len(str(len(steps)))}}. ")


def _trial(trial: Step, indent: str) -> Iterator[str]:
    for step in trial.steps:
        if step.kind == "assume":
            yield _wrapped(step.text, f"{indent}? ")
        elif step.kind == "contradiction":
            yield _wrapped(with_recall(step), f"{indent}  x ")
        else:
            yield _wrapped(f"{step.deduction.technique.title}. {with_recall(step)}", f"{indent}  - ")
            yield from _trial(step, indent + " " * 4)


def _wrapped(text: str, lead: str = "") -> str:
    return textwrap.fill(
        one_line(text),
        WIDTH,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_long_words=False,
        break_on_hyphens=False,
    )
