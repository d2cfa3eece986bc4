"""Which drawer each clue type has, and the tags that tell similar drawings apart without colour."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from stepsolver.model.board import Board
from stepsolver.model.puzzle import Clue
from stepsolver.reports.drawing import counts, lines, marks
from stepsolver.reports.drawing.shapes import Shape
from stepsolver.reports.drawing.sheet import Sheet, Sketch


class Look(NamedTuple):
    """Looks of one `family` differ by little more than colour, so they show their `letter` when they meet."""

    draw: Callable[[Sheet, Sketch], Iterable[Shape]]
    family: str
    letter: str = ""


# Later looks are drawn over earlier ones.
LOOKS = {
    "extra-region": Look(marks.extra_region, "area"),
    "magic-square": Look(marks.extra_region, "area", "magic"),
    "clone": Look(marks.clone, "area"),
    "indexer": Look(marks.indexer, "cell"),
    "minimum": Look(marks.extreme, "cell"),
    "maximum": Look(marks.extreme, "cell"),
    "even": Look(marks.parity_cells, "cell"),
    "odd": Look(marks.parity_cells, "cell"),
    "diagonal": Look(lines.diagonal, "diagonal"),
    "anti-diagonal": Look(lines.diagonal, "diagonal"),
    "thermo": Look(lines.thermo, "bulb"),
    "renban": Look(lines.line, "line", "R"),
    "nabner": Look(lines.line, "line", "N"),
    "whisper": Look(lines.line, "line", "W"),
    "palindrome": Look(lines.line, "line", "P"),
    "region-sum": Look(lines.line, "line", "RS"),
    "segment-sum": Look(lines.line, "line", "SS"),
    "entropic": Look(lines.line, "line", "E"),
    "modular": Look(lines.line, "line", "M"),
    "parity": Look(lines.line, "line", "Pa"),
    "zipper": Look(lines.zipper, "line", "Z"),
    "sum-line": Look(lines.line, "line", "T"),
    "sequence": Look(lines.line, "line", "Sq"),
    "same-difference": Look(lines.line, "line", "SD"),
    "index-line": Look(lines.index_line, "line", "I"),
    "own-line": Look(lines.line, "line", "?"),
    "rider": Look(counts.rider, "rider"),
    "between": Look(lines.ringed, "ends"),
    "lockout": Look(lines.ringed, "ends"),
    "double-arrow": Look(lines.ringed, "ends"),
    "split-pea": Look(lines.ringed, "ends"),
    "arrow": Look(lines.arrow, "arrow"),
    "average-arrow": Look(lines.arrow, "arrow", "avg"),
    "pointing-sum": Look(counts.pointing, "arrow"),
    "pointing-product": Look(counts.pointing, "arrow", "\xd7"),
    "pointing-count": Look(counts.pointing, "arrow", "#"),
    "cage": Look(marks.cage, "area"),
    "own-cage": Look(marks.cage, "area", "?"),
    "group-sum": Look(counts.group, "area"),
    "group-product": Look(counts.group, "area"),
    "group-count": Look(counts.group, "area"),
    "looking-sum": Look(counts.looking, "ring", "\N{GREEK CAPITAL LETTER SIGMA}"),
    "looking-product": Look(counts.looking, "ring", "\xd7"),
    "looking-count": Look(counts.looking, "ring"),
    "counting-circles": Look(marks.rings, "ring", "#"),
    "shades": Look(marks.shades, "cell"),
    "own-cells": Look(marks.rings, "ring", "?"),
    "island": Look(counts.island, "ring"),
    "islands": Look(counts.islands, "cell"),
    "candidates": Look(marks.candidates, "cell"),
    "quad": Look(marks.quad, "corner"),
    "white-dot": Look(marks.dot, "edge"),
    "black-dot": Look(marks.dot, "edge"),
    "own-dot": Look(marks.dot, "edge", "?"),
    "pair-sum": Look(marks.pair_sum, "edge"),
    "greater-than": Look(marks.greater_than, "edge"),
    "little-killer": Look(marks.little_killer, "diagonal"),
    "sandwich": Look(marks.outside, "outside", "sand"),
    "x-sum": Look(marks.outside, "outside", "X"),
    "skyscraper": Look(marks.outside, "outside", "sky"),
    "numbered-room": Look(marks.outside, "outside", "room"),
    "island-skyscraper": Look(marks.outside, "outside", "isles"),
    "outside-sum": Look(marks.outside, "outside", "\N{GREEK CAPITAL LETTER SIGMA}"),
    "outside-product": Look(marks.outside, "outside", "\xd7"),
    "runs": Look(marks.runs, "outside", "runs"),
    "outside-count": Look(marks.outside, "outside", "#"),
}

_RIDERS = ("cage", "group-sum", "group-count", "group-product")
_CONNECTIVES = {"any": "\N{LOGICAL OR}", "all": "", "not": "\N{NOT SIGN}"}
_SHADES = {"shaded": "■", "unshaded": "□", "mixed": "◩", "same": "=", "different": "≠", "opposite": "≠"}
_MODIFIERS: dict[str, dict[str, str]] = {
    "when": _SHADES,
    "of": _SHADES | {"either": "◩"},
    "between": {"shaded": "■■", "unshaded": "□□"},
    "with": {"odd": "o", "even": "e", "same": "="},
    "first": {},
    "shade": {"same": "=", "different": "≠"},
    "each": {"cell": "·", "pair": ":", "segment": "/"},
    "reads": {"digit": "d"},
    "reach": {"first-run": "1st"},
    "kind": {"row": "R", "column": "C", "box": "B"},
    "gap": {},
    "modulus": {},
}


def sketches(board: Board, clues: Sequence[Clue]) -> list[Sketch | None]:
    """How to draw each clue; None for a rule of the whole grid."""
    parts = [list(_parts(board, clue.fields(board), getattr(clue, "drawn_as", None))) for clue in clues]
    drawn = {(at, part): sketch for at, own in enumerate(parts) for part, sketch in enumerate(own)}
    on_lines = {_place(sketch) for sketch in drawn.values() if LOOKS[sketch.look].family == "line"}
    drawn |= {at: replace(s, look="rider") for at, s in drawn.items() if s.look in _RIDERS and _place(s) in on_lines}
    letters, varying = _letters(drawn.values()), _varying(drawn.values())
    companies: dict[object, list[Sketch]] = {}
    for sketch in drawn.values():
        companies.setdefault(_seat(sketch), []).append(sketch)
    for at, sketch in drawn.items():
        tag = sketch.tag + letters[sketch.fields["type"], sketch.look] + _signs(sketch, varying)
        drawn[at] = replace(_seated(sketch, companies[_seat(sketch)]), tag=tag)
    found = ([drawn[at, part] for part in range(len(own))] for at, own in enumerate(parts))
    return [replace(own[0], others=tuple(own[1:])) if own else None for own in found]


def _parts(board: Board, fields: Mapping[str, Any], own: str | None, sign: str = "") -> Iterator[Sketch]:
    """The sketch of a clue, or those of its innermost parts, tagged with the connectives that they stand under."""
    if own is None and fields["type"] in _CONNECTIVES:
        for part in fields["clues"]:
            yield from _parts(board, part, None, sign + _CONNECTIVES[fields["type"]])
    elif sketch := _sketch(board, fields, own):
        yield replace(sketch, tag=sign[-2:], doubtful=bool(sign))


def _sketch(board: Board, fields: Mapping[str, Any], own: str | None) -> Sketch | None:
    kind = str(fields["type"])
    if fields.get("over") == "grid":
        fields = {**fields, "over": fields.get("cells", "")}
        if "cells" not in fields:
            return None
    if not fields.keys() & {"cells", "side", "over", "direction"}:
        return None
    if own is None and kind in ("count", "sum", "product"):
        return Sketch(counts.look_of(board, fields), fields)
    if own is None and kind in LOOKS:
        return Sketch(kind, fields)
    return Sketch(f"own-{own}" if f"own-{own}" in LOOKS else "own-cells", fields)


def _letters(drawn: Collection[Sketch]) -> dict[tuple[str, str], str]:
    """Each type's letter, if another type of its family is on the grid. A setter's own type has its initials."""
    kinds = {(sketch.fields["type"], sketch.look) for sketch in drawn}
    families = [LOOKS[look].family for _, look in kinds]
    found = {}
    for kind, look in kinds:
        _, family, letter = LOOKS[look]
        initials = "".join(word[:1] for word in kind.split("-"))[:3].lower()
        found[kind, look] = "" if families.count(family) == 1 else initials if letter == "?" else letter
    return found


def _varying(drawn: Collection[Sketch]) -> set[tuple[str, str]]:
    """The looks and modifiers that differ from place to place. What all have in common is left to the rules."""
    found = set()
    for key in _MODIFIERS:
        uses: dict[str, dict[object, set[object]]] = {}
        for sketch in drawn:
            uses.setdefault(sketch.look, {}).setdefault(_place(sketch), set()).add(sketch.fields.get(key))
        found |= {(look, key) for look, places in uses.items() if len(set(map(frozenset, places.values()))) > 1}
    return found


def _signs(sketch: Sketch, varying: set[tuple[str, str]]) -> str:
    shown = [(key, str(sketch.fields.get(key, ""))) for key in _MODIFIERS if (sketch.look, key) in varying]
    return "".join(_MODIFIERS[key].get(word, word * word.isdigit()) for key, text in shown for word in text.split())


def _place(sketch: Sketch) -> object:
    return frozenset(sketch.fields.get("cells", "").split()), sketch.fields.get("side"), sketch.fields.get("index")


def _seat(sketch: Sketch) -> object:
    return LOOKS[sketch.look].family, _place(sketch)


def _seated(sketch: Sketch, company: Sequence[Sketch]) -> Sketch:
    """Clues that look alike share a seat. So a mark that holds in some shadings and lies in others is drawn once."""

    def face(other: Sketch) -> object:
        return [other.fields.get(key) for key in ("type", "sum", "difference", "ratio", "digits")]

    faces = [face(other) for at, other in enumerate(company) if face(other) not in map(face, company[:at])]
    negate = all(other.fields.get("negate") for other in company if face(other) == face(sketch))
    fields = {**sketch.fields, "negate": negate}
    return replace(sketch, fields=fields, seat=faces.index(face(sketch)), seats=len(faces))
