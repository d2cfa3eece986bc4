"""Clues and entries that every editor has, each in its own spelling."""

import re
from collections.abc import Iterable, Mapping, Sequence

from stepsolver.readers.draft import Draft, Spot
from stepsolver.readers.node import Node
from stepsolver.readers.published.drawings import Mark, centre

_LABELLED = re.compile(r"([A-Za-z]{3,20}):(.*)", re.DOTALL)
_DOT_AMOUNTS = {"white-dot": ("difference", 1), "black-dot": ("ratio", 2), "pair-sum": ("sum", None)}
_UNORDERED = ("renban", "nabner")
FOG_CAGES = ("FOW", "FOGLIGHT")
FOG_KEYS = ("foglight", "fogofwar", "triggereffect")
SWITCHES = {"antiknight": "anti-knight", "antiking": "anti-king", "nonconsecutive": "non-consecutive"}
NOTES = ("title", "author", "rules", "solution", "norowcol", *SWITCHES)


def labelled(text: str) -> tuple[str, str] | None:
    """The name and the text of metadata kept in a cage, as in "title: Frozen shore"."""
    found = _LABELLED.fullmatch(text)
    return (found[1].lower(), found[2].strip()) if found else None


def notes(holders: Iterable[Node], cages: Node) -> dict[str, list[str]]:
    """What SudokuPad calls metadata. It honours the same names in tables and as the labels of cages."""
    found: dict[str, list[str]] = {key: [] for key in NOTES}
    for holder in holders:
        for key in NOTES:
            found[key] += [holder[key].text()] if holder[key] else []
    for cage in cages.items():
        if (note := labelled(cage["value"].text())) and note[0] in found:
            found[note[0]].append(note[1])
    return found


def is_on(texts: Iterable[str]) -> bool:
    return any(text.lower() not in ("", "false") for text in texts)


def has_fog(document: Node, cages: Node) -> bool:
    lights = (cage["value"].text().upper() in FOG_CAGES for cage in cages.items())
    return any(document[key] for key in FOG_KEYS) or any(lights)


def listed_digits(solution: Node) -> list[int | None]:
    """A stored solution: a list, or a string with or without separators. Anything but a number is None."""
    if isinstance(solution.value, list):
        return [item.whole() for item in solution.items()]
    text = solution.text()[:2000]
    words = re.split(r"[\s,]+", text)
    return [Node(word).whole() for word in (words if len(words) > 16 or "," in text else "".join(words))]


def give(draft: Draft, values: Mapping[Spot, Node]) -> None:
    """Set the givens. A given 0 moves the digits down by one; what is no digit of the grid is sketched."""
    numbers = {value.whole() for spot, value in values.items() if draft.cell_at(spot) is not None}
    if draft.low == 1 and 0 in numbers and draft.size not in numbers:
        draft.low = 0
    for spot, value in values.items():
        cell, digit = draft.cell_at(spot), value.whole()
        if cell is not None and digit is not None and digit in draft.digits:
            draft.givens[cell] = digit
        elif value.text():
            draft.draw(Mark(centre(spot), text=value.text()))


def note_progress(draft: Draft, cell: int, digit: int | None, marks: Node) -> None:
    """Keep a player's entries, which are no part of the puzzle. Marks that are not digits are the player's own code."""
    listed = marks.items() if isinstance(marks.value, list) else []
    if digit is not None:
        draft.progress.digits[cell] = digit
    elif digits := sorted({number for mark in listed if (number := mark.whole()) is not None}):
        draft.progress.marks[cell] = tuple(digits)


def add_line(draft: Draft, kind: str, cells: Sequence[int], **fields: object) -> None:
    """A line of one cell says nothing, and a set of digits counts a cell once however often it is crossed."""
    cells = list(dict.fromkeys(cells)) if kind in _UNORDERED else cells
    if len(cells) > 1:
        draft.add(kind, cells, **fields)


def add_arrows(draft: Draft, bulb: Sequence[int], shafts: Iterable[Sequence[int]]) -> None:
    """Each shaft starts in the bulb, whose cells spell a number in reading order."""
    tails = [shaft[1:] for shaft in shafts if len(shaft) > 1]
    if not tails or not bulb:
        sketch(draft, "arrow without a shaft or a bulb", bulb)
        return
    for tail in tails:
        draft.add("arrow", [*sorted(bulb), *tail], pill=len(bulb) if len(bulb) > 1 else None)


def add_dot(draft: Draft, kind: str, cells: Sequence[int] | None, amount: int, **fields: object) -> None:
    key, default = _DOT_AMOUNTS[kind]
    draft.add(kind, cells, **({} if amount == default else {key: amount}), **fields)


def ban_dots(draft: Draft, kind: str, amounts: Iterable[int], exempt: Sequence[str] = ()) -> None:
    """No two neighbours are so related, unless a dot of this kind or of an `exempt` kind is between them."""
    for amount in sorted(set(amounts)):
        add_dot(draft, kind, None, amount, each="pair", negate=True, skip=" ".join([kind, *exempt]) if exempt else None)


def add_outside(draft: Draft, kind: str, spot: Spot, value: Node) -> None:
    beside = draft.beside(spot)
    if beside and value.whole() is not None:
        draft.add(kind, None, **beside, value=value.whole())
    elif value.text():
        draft.draw(Mark(centre(spot), text=value.text()))


def add_little_killer(draft: Draft, cells: Sequence[int], value: Node) -> None:
    if cells and value.whole() is not None:
        draft.add("little-killer", cells, sum=value.whole())
    else:
        sketch(draft, "diagonal arrow", cells, value)


def diagonal(draft: Draft, spot: Spot, down: int, right: int) -> list[int]:
    """The cells met from a place outside the grid, if the first step enters it."""
    cells: list[int] = []
    while (cell := draft.cell_at(spot := (spot[0] + down, spot[1] + right))) is not None:
        cells.append(cell)
    return cells


def sketch(draft: Draft, look: str, cells: Sequence[int], label: Node | None = None) -> None:
    """Report one of the editor's own clues that cannot be what its key says."""
    draft.sketch(look, {"cells": draft.names(cells)}, f'marked "{label.text()}"' if label and label.text() else "")
