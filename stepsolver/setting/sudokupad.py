"""A SudokuPad link, made from the shapes that the walkthrough draws."""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element

from stepsolver.model.board import Board, Filling
from stepsolver.model.puzzle import Puzzle
from stepsolver.readers.editors import CARRIED_FILE
from stepsolver.readers.lz import compress
from stepsolver.readers.published.colours import ink
from stepsolver.reports import prose
from stepsolver.reports.drawing.shapes import CELL
from stepsolver.reports.drawing.styled import styled
from stepsolver.setting.document import file_of

Part = dict[str, Any]

LARGEST_CHECKED = 9

_SCALE = 64 / CELL
"""SudokuPad's unit of thickness and font size, in ours."""
_LEFT_OUT = {"casing", "bulb-casing", "sign-halo", "spot"}
"""Halos, which need our order of drawing."""
_ON_TOP = {"dot", "plate", "tag-plate", "shaded-mark", "unshaded-mark"}
_CLEAR = "#00000000"
_LETTER_WIDTH = 0.58
"""As a share of the font size."""
_SHIFTS = {"start": 0.5, "end": -0.5}


def link(puzzle: Puzzle, solution: Filling | None) -> str:
    text = json.dumps(document(puzzle, solution), separators=(",", ":"))
    return "https://sudokupad.app/scl" + quote(compress(text), safe="")


def document(puzzle: Puzzle, solution: Filling | None) -> Part:
    board, file, picture = puzzle.board, file_of(puzzle), styled(puzzle)
    givens, entries = dict(puzzle.givens), [clue.fields(board) for clue in puzzle.clues]
    cells = [{"value": str(givens[cell])} if cell in givens else {} for cell in board.cells]
    cages = {position: cage for position, entry in enumerate(entries) if (cage := _cage(board, entry))}
    metadata = {
        "title": prose.title(puzzle),
        "author": puzzle.author,
        "rules": _rules(puzzle, picture),
        "antiknight": {"type": "anti-knight"} in entries,
        "antiking": {"type": "anti-king"} in entries,
        CARRIED_FILE: file,
    }
    if solution and max(solution.digits) <= LARGEST_CHECKED:
        metadata["solution"] = "".join(map(str, solution.digits))
    layers: dict[str, list[Part]] = {"lines": [], "underlays": [], "overlays": []}
    for group in picture.iter("g"):
        drawn = "data-clue" in group.attrib and int(group.attrib["data-clue"]) not in cages
        for element in group if drawn or group.get("data-layer") == "shades" else ():
            for layer, part in _parts(element):
                layers[layer].append(part)
    return {
        "id": f"stepsolver-{sha256(file.encode('utf-8', 'replace')).hexdigest()[:16]}",
        "cellSize": 50,
        "metadata": metadata,
        "cells": [cells[start : start + board.size] for start in range(0, len(cells), board.size)],
        "regions": [[divmod(cell, board.size) for cell in h.cells] for h in board.houses if h.kind == "box"],
        "cages": list(cages.values()),
        **layers,
    }


def _cage(board: Board, entry: dict[str, object]) -> Part | None:
    """SudokuPad checks a cage by its digits, so only a plain one is given as a cage. Others are drawn."""
    if entry["type"] != "cage" or board.worth or not entry.keys() <= {"type", "cells", "sum"}:
        return None
    cage: Part = {
        "cells": [divmod(board.names.index(n), board.size) for n in str(entry["cells"]).split()],
        "unique": True,
    }
    total = entry.get("sum")
    return (
        cage | ({"value": str(total)} if total is not None else {}) | ({"sum": total} if isinstance(total, int) else {})
    )


def _rules(puzzle: Puzzle, picture: Element) -> str:
    """The setter's words, then ours, which name the colour that each line has here."""
    colours = {
        int(group.attrib["data-clue"]): colour.name
        for group in picture.iterfind(".//g[@data-clue]")
        for line in group.iterfind("path")
        if "line" in line.attrib["class"].split() and (colour := ink(line.attrib["stroke"]))
    }
    sentences = []
    for rule in prose.rules(puzzle):
        name = colours.get(rule.clues[0]) if rule.clues else None
        sentences.append(f"{name.capitalize()} lines: {rule.text}" if name else rule.text)
    if puzzle.board.shading and puzzle.shades:
        dark, light = map(puzzle.board.shade_word, (True, False))
        sentences.append(f"A cell with a small square in its corner is {dark}, and one with a small ring is {light}.")
    own = [puzzle.rules_text.strip(), "As drawn here:"] if puzzle.rules_text.strip() else []
    return "\n\n".join([*own, *sentences])


def _parts(element: Element) -> Iterator[tuple[str, Part]]:
    styles = set(element.get("class", "").split())
    if element.tag == "title" or styles & _LEFT_OUT:
        return
    if element.tag == "path":
        yield from (("lines", line) for line in _lines(element))
    elif element.tag == "text":
        yield "overlays", _writing(element)
    else:
        yield "overlays" if styles & _ON_TOP else "underlays", _patch(element)


def _lines(path: Element) -> Iterator[Part]:
    style: Part = {"color": _colour(path, "stroke"), "thickness": _thickness(path)}
    if dashes := path.get("stroke-dasharray"):
        style["stroke-dasharray"] = dashes
    if (fill := _colour(path, "fill")) != _CLEAR:
        style |= {"fill": fill} | ({"color": fill} if style["color"] == _CLEAR else {})
    for run, closed in re.findall(r"M([^MZ]+)(Z?)", path.attrib["d"]):
        points = [_point(*map(float, pair.split(","))) for pair in run.split()]
        yield {"wayPoints": points + points[:1] * bool(closed), **style}


def _writing(text: Element) -> Part:
    words, size = text.text or "", float(text.get("font-size", 16))
    shift = _SHIFTS.get(text.get("text-anchor", ""), 0) * len(words) * size * _LETTER_WIDTH
    return {
        "center": _point(float(text.attrib["x"]) + shift, float(text.attrib["y"])),
        "width": 0.25,
        "height": 0.25,
        "text": words,
        "fontSize": round(size * _SCALE),
        "color": _colour(text, "fill"),
        "backgroundColor": _CLEAR,
        "borderColor": _CLEAR,
    }


def _patch(element: Element) -> Part:
    """A circle or a rectangle."""
    sizes = {name: float(element.get(name, 0)) for name in ("cx", "cy", "r", "x", "y", "width", "height", "rx")}
    if element.tag == "circle":
        centre, width, height = (sizes["cx"], sizes["cy"]), 2 * sizes["r"], 2 * sizes["r"]
    else:
        width, height = sizes["width"], sizes["height"]
        centre = sizes["x"] + width / 2, sizes["y"] + height / 2
    return {
        "center": _point(*centre),
        "width": round(width / CELL, 3),
        "height": round(height / CELL, 3),
        "rounded": element.tag == "circle" or sizes["rx"] >= min(width, height) / 3,
        "backgroundColor": _colour(element, "fill"),
        "borderColor": _colour(element, "stroke"),
        "thickness": _thickness(element),
    }


def _point(x: float, y: float) -> list[float]:
    return [round(y / CELL, 3), round(x / CELL, 3)]


def _thickness(element: Element) -> float:
    return round(float(element.get("stroke-width", 1)) * _SCALE, 1)


def _colour(element: Element, paint: str) -> str:
    """As #RRGGBBAA."""
    if not (found := re.fullmatch(r"#([0-9a-f]{3}|[0-9a-f]{6})", element.get(paint, ""), re.IGNORECASE)):
        return _CLEAR
    digits = found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1])
    return f"#{digits}{round(255 * float(element.get(f'{paint}-opacity', 1))):02x}".upper()
