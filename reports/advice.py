"""The answers to a setter's questions, as blocks of text and as JSON records."""

import json
from collections.abc import Iterator

from stepsolver.advice import Advice, Candidates, Comparison, Redundancy, Spare, Suggestions
from stepsolver.model.deduction import TRIAL_KINDS
from stepsolver.path import Grade, SolvePath
from stepsolver.reports import prose, record, text
from stepsolver.reports.grids import possibility_grid
from stepsolver.reports.outline import Block, Bullets, Figure, Heading, Item, Paragraph
from stepsolver.reports.record import Record
from stepsolver.words.phrases import capital, counted, listed


def write(advice: Advice, format: str) -> str:
    if format not in ("text", "json"):
        raise ValueError(f"There is no format {format!r} for this result. Choose from text, json.")
    return record.dumps(advice_record(advice)) if format == "json" else text.write_blocks(_blocks(advice))


def advice_record(advice: Advice) -> Record:
    return {"format": record.FORMAT, "status": advice.status, "message": advice.message, **_fields(advice)}


def _fields(advice: Advice) -> Record:
    match advice:
        case Candidates():
            names = ("candidates", "shading", "count", "exact", "complete", "unproven", "unproven_shades")
            conflict = record.evidence(advice.puzzle.board, advice.verdict) if advice.verdict else {}
            return {name: getattr(advice, name) for name in names} | conflict
        case Redundancy():
            parts = {name: list(map(_spare, getattr(advice, name))) for name in ("redundant", "redundant_shades")}
            return parts | {"grade": _grade(advice.grade), "complete": advice.complete}
        case Suggestions():
            return {"suggestions": [_stated(addition._asdict()) for addition in advice.suggestions]}
        case Comparison():
            return {
                "before": _summary(advice.before),
                "after": _summary(advice.after),
                "added": advice.added,
                "removed": advice.removed,
                "gained": [_step(advice.after, place) for place in advice.gained],
                "lost": [_step(advice.before, place) for place in advice.lost],
                "parting": advice.parting,
            }


def _stated(fields: Record) -> Record:
    return {key: value for key, value in fields.items() if value is not None}


def _grade(grade: Grade | None) -> Record | None:
    return record.grade_record(grade) if grade else None


def _spare(part: Spare) -> Record:
    return _stated(part._asdict()) | {"grade": _grade(part.grade)}


def _trials(path: SolvePath) -> dict[str, int]:
    return {kind: sum(step.kind == kind for step in path.steps) for kind in TRIAL_KINDS}


def _summary(path: SolvePath) -> Record:
    return {"status": path.status, "grade": _grade(path.grade), "steps": len(path.steps), "trials": _trials(path)}


def _step(path: SolvePath, place: int) -> Record:
    step = path.steps[place]
    return {"step": place, "technique": step.technique, "rating": round(step.rating, 2), "text": step.text}


def _blocks(advice: Advice) -> Iterator[Block]:
    if advice.message:
        yield Paragraph([advice.message])
    match advice:
        case Candidates() if advice.status != "no-solution":
            yield Figure(possibility_grid(advice.puzzle.board, advice.candidates, advice.unproven, advice.shading))
            if advice.unproven_shades:
                yield Paragraph([f"The shade may yet prove forced in {listed(advice.unproven_shades)}."])
        case Redundancy() if parts := (*advice.redundant, *advice.redundant_shades):
            yield Bullets([Item(_spare_line(part)) for part in parts])
            if advice.grade:
                yield Paragraph([f"As it stands: {_brief(advice.grade)}."])
        case Suggestions() if advice.suggestions:
            yield Bullets([Item(capital(new.name), _entry(new.clue)) for new in advice.suggestions])
        case Comparison():
            yield from _comparison(advice)


def _brief(grade: Grade) -> str:
    return f"{grade.label} ({grade.rating:.1f}), {prose.duration(grade)}"


def _spare_line(part: Spare) -> str:
    name = capital(part.name) if part.clue is None else f"Clue {part.clue + 1}, {part.name}"
    return f"{name}. Without it: {_brief(part.grade) if part.grade else 'not graded'}."


def _entry(clue: object) -> list[str]:
    fields = clue.items() if isinstance(clue, dict) else ()
    return [f"{{ {', '.join(f'{key} = {json.dumps(value)}' for key, value in fields)} }}"] if fields else []


def _comparison(found: Comparison) -> Iterator[Block]:
    changes = [(verb, parts) for verb, parts in (("Added", found.added), ("Removed", found.removed)) if parts]
    edits = [Item(f"{verb}: {listed(parts)}.") for verb, parts in changes]
    versions = (("Before", found.before), ("After", found.after))
    yield Bullets([*edits, *(Item(f"{name}: {_outcome(path)}.") for name, path in versions)])
    for title, path, places in (("lost", found.before, found.lost), ("gained", found.after, found.gained)):
        if places:
            yield Heading(f"Key steps {title}")
            yield Bullets([Item(f"Step {place + 1}. {_told(path, place)}") for place in places])
    if found.parting is None:
        yield Paragraph(["The paths are the same."])
    else:
        yield Heading(f"The paths part at step {found.parting + 1}")
        yield Bullets([Item(f"{name}: {_told(path, found.parting)}") for name, path in versions])


def _outcome(path: SolvePath) -> str:
    trials = [counted(count, prose.TRIAL_NOUNS[kind]) for kind, count in _trials(path).items() if count]
    grade = _brief(path.grade) if path.grade else prose.HEADLINES[path.status].lower()
    return f"{grade}; {counted(len(path.steps), 'step')}, with {listed(trials) or 'no trial'}"


def _told(path: SolvePath, place: int) -> str:
    if place >= len(path.steps):
        return "The path has ended."
    step = path.steps[place]
    return f"{step.deduction.technique.title} ({step.rating:.1f}). {step.text}"
