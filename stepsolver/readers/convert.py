"""Write any readable input as a tidy puzzle file."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import wrap

from stepsolver.model.errors import PuzzleError
from stepsolver.readers import sources
from stepsolver.readers.draft import Draft, Fields, Sketch
from stepsolver.readers.messages import excerpt

_ORDER = ("format", "title", "author", "source", "size", "digits", "givens", "regions", "rules")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WIDTH = 110
_LONG_LINE = re.compile(rf"(?=.{{{_WIDTH + 1}}}).{{1,{_WIDTH - 2}}} (?=\S)")
_HOW_TO_ADD = "Drawn, with no rule known. To add one, remove its # and put a clue type in place of its look."


def convert(source: str | Path, looks: sources.Looks | None = None) -> str:
    """The puzzle file. Whatever was drawn but not understood is in it as commented-out clues."""
    found = sources.resolve(source)
    return converted(sources.understand(found.text(), found.where, looks or {}), found.where)


def converted(contents: sources.Contents, where: str) -> str:
    if not isinstance(contents, Draft):
        sources.build(contents, where)
        return write(contents)
    draft, refused = _without_refused(contents)
    sources.build(draft.data(), where)
    notes = [*_reading_notes(draft), *refused, *_sketch_lines(draft.sketches)]
    return write(draft.data(), notes, [] if draft.shading else _shading_template(draft.rules))


def _without_refused(draft: Draft) -> tuple[Draft, list[str]]:
    """Comment out the clues that a puzzle file may not hold, such as a cage with more cells than digits."""
    if not _objection(draft):
        return draft, []
    kept, notes = [], []
    for clue in draft.clues:
        if objection := _objection(replace(draft, clues=[clue])):
            notes += [*_comment(f"Not possible as it stands: {objection}"), f"# {written_value(clue)},"]
        else:
            kept.append(clue)
    return replace(draft, clues=kept), notes


def _objection(draft: Draft) -> str:
    try:
        sources.build(draft.data(), "")
    except PuzzleError as error:
        return excerpt(str(error).lstrip(": "), 400)
    return ""


def _reading_notes(draft: Draft) -> Iterator[str]:
    notes = [f"Read {how}." for how in draft.understood]
    notes += [f"Not understood: {part}" for part in (*draft.sentences, *dict.fromkeys(draft.unread))]
    for note in (*notes, draft.objection):
        yield from _comment(note)


def _sketch_lines(sketches: Sequence[Sketch]) -> Iterator[str]:
    """Those that look alike come together under one name, so that one replacement gives them all a type."""
    groups: dict[str, dict[str, None]] = {}
    for sketch in sketches:
        entry = f"{written_value({'type': sketch.look} | sketch.fields)}," if sketch.fields else f"({sketch.look})"
        groups.setdefault(sketch.look, {})[f"# {entry}  # {sketch.note}" if sketch.note else f"# {entry}"] = None
    if groups:
        yield from _comment(_HOW_TO_ADD)
    for group in groups.values():
        yield from group


def _shading_template(rules: str) -> list[str]:
    kind = next((kind for kind in ("nurikabe", "yin-yang") if re.search(kind.replace("-", ".?"), rules.lower())), None)
    return ["", "# [shading]", f'# kind = "{kind}"'] if kind else []


def _comment(text: str) -> list[str]:
    return wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="# ")


def write(data: Fields, notes: Sequence[str] = (), template: Sequence[str] = ()) -> str:
    tables = {key: value for key, value in data.items() if isinstance(value, dict)}
    plain = [key for key in dict.fromkeys([*_ORDER, *data]) if key in data and key not in tables and key != "clues"]
    lines = [_entry(key, data[key]) for key in plain]
    clues = data.get("clues")
    listing = [f"{written_value(clue)}," for clue in clues] if isinstance(clues, list) else []
    if listing or notes or not lines:
        lines += ["clues = [", *(f"  {line}" for line in (*listing, *notes)), "]"]
    lines += template
    for name, table in tables.items():
        lines += ["", f"[{_key(name)}]", *(_entry(key, value) for key, value in table.items())]
    return "\n".join(lines) + "\n"


def _entry(key: str, value: object) -> str:
    if isinstance(value, str) and ("\n" in value or (key == "rules" and len(value) > _WIDTH)):
        body = re.sub(r'"(?="|\Z)', r'\\"', value.replace("\\", "\\\\"))
        # A backslash at the end of a line joins it to the next, so wrapping leaves the text as it was.
        folded = _LONG_LINE.sub("\\g<0>\\\\\n", _escaped(body))
        return f'{_key(key)} = """\n{folded}"""'
    return f"{_key(key)} = {written_value(value)}"


def written_value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {written_value(inner)}' for key, inner in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(written_value, value))}]"
    return _escaped(json.dumps(value, ensure_ascii=False)) if isinstance(value, str | bool) else str(value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else written_value(key)


def _escaped(text: str) -> str:
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
