"""A walkthrough as a run of blocks, which the text and Markdown writers set in their own ways."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stepsolver.model.board import Board
from stepsolver.model.grid import Grid
from stepsolver.model.puzzle import Clue, Puzzle
from stepsolver.path import Chapter, Hint, SolvePath, Step
from stepsolver.reports import prose, quantities
from stepsolver.reports.grids import candidate_grid, filling_grid, position_grid, puzzle_grid
from stepsolver.reports.replay import as_set_up, final_grid, known_entries
from stepsolver.words.phrases import named, options

_SIDES = {"top": "above column", "bottom": "below column", "left": "left of row", "right": "right of row"}
_IN_THE_RULE = {"type", "cells", "side", "index", "shade", "each", "when", "negate", "reads", "of", "reach"}
_IN_THE_RULE |= {"between", "with", "first", "self"}
_SHORT_PLACE = 32


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    parts: prose.Sentence


class Item(NamedTuple):
    text: str
    details: Sequence[str] = ()


class Bullets(NamedTuple):
    items: Sequence[Item]


class Figure(NamedTuple):
    """Lines of our own making, to be set in a fixed width."""

    lines: Sequence[str]


class Steps(NamedTuple):
    """The steps at these positions, and what each key step is to the path. A format may `fold` routine runs."""

    places: range
    roles: dict[int, str]
    fold: bool = True


Block = Heading | Paragraph | Bullets | Figure | Chapter | Steps


def of_path(path: SolvePath) -> Iterator[Block]:
    yield from _puzzle(path.puzzle)
    yield from _outcome(path)
    if path.chapters:
        yield Heading("The solve" if path.solution else "The solve so far")
        yield from path.chapters
    if path.steps:
        yield from _steps(path)
    yield from _ending(path)


def of_hint(hint: Hint) -> Iterator[Block]:
    yield from _paragraphs(prose.hint_summary(hint))
    if hint.steps:
        yield Steps(range(len(hint.steps)), {}, fold=False)
    yield from _reading(hint.original)


def _steps(path: SolvePath) -> Iterator[Block]:
    roles = {place: role or "key" for place, role in prose.roles(path).items()}
    yield Heading("Steps")
    for chapter in path.chapters:
        yield from (Heading(chapter.title, 3), Steps(range(chapter.first, chapter.last + 1), roles))
    if not path.chapters:
        yield Steps(range(len(path.steps)), roles)


def step_notes(step: Step, role: str = "") -> str:
    """What goes in brackets after a step's name."""
    notes = [] if step.kind == "convention" else [f"{step.rating:.1f}"]
    if step.kind in prose.TRIAL_NOUNS and step.kind not in step.deduction.technique.title.lower().replace(" ", "-"):
        notes.append(step.kind)
    if step.kind == "contradiction":
        notes.append("a rule breaks")
    if step.deduction.needs_unique:
        notes.append("relies on uniqueness")
    notes += [role] if role else []
    return f" ({', '.join(notes)})" if notes else ""


def _paragraphs(text: str) -> list[Block]:
    return [Paragraph([line]) for line in text.splitlines() if line.strip()]


def _puzzle(puzzle: Puzzle) -> Iterator[Block]:
    yield Heading(prose.title(puzzle), 1)
    credits = [f"{label} {text}" for label, text in (("By", puzzle.author), ("Source:", puzzle.source)) if text]
    yield from (Paragraph([credit]) for credit in credits)
    yield Figure(puzzle_grid(puzzle))
    yield Heading("Rules")
    yield Bullets(
        [
            Item(rule.text, _places(puzzle.board, [puzzle.clues[at] for at in rule.clues]))
            for rule in prose.rules(puzzle)
        ]
    )
    if puzzle.rules_text.strip():
        yield Heading("In the setter's words", 3)
        yield from _paragraphs(puzzle.rules_text)
    yield from _reading(puzzle)


def _reading(puzzle: Puzzle) -> Iterator[Block]:
    for heading, parts in (("How the link was read", puzzle.understood), ("Not understood", puzzle.unread)):
        if parts:
            yield from (Heading(heading, 3), Bullets([Item(part) for part in parts]))


def _places(board: Board, clues: Sequence[Clue]) -> list[str]:
    """Where these clues are, and their numbers. Short entries share a line."""
    places = list(filter(None, (_place(clue.fields(board)) for clue in clues)))
    return [", ".join(places)] if places and max(map(len, places)) <= _SHORT_PLACE else places


def _place(fields: dict[str, object]) -> str:
    if isinstance(parts := fields.get("clues"), list):
        inner = "; ".join(f"{part['type']} {_place(part)}".strip() for part in parts)
        return f"[{inner}]"
    if isinstance(items := fields.get("value"), list):
        fields = fields | {"value": ", ".join(map(str, items)) or "none"}
    if "side" in fields:
        where = f"{_SIDES[str(fields['side'])]} {fields['index']}"
    else:
        where = "-".join(str(fields.get("cells", "")).split())
    details = [f"{key.replace('_', ' ')} {value}" for key, value in fields.items() if key not in _IN_THE_RULE]
    return f"{where} ({', '.join(details)})".strip() if details and (where or "over" in fields) else where


def _outcome(path: SolvePath) -> Iterator[Block]:
    if path.grade:
        yield Heading("Grade")
        yield Paragraph([prose.grade_line(path.grade)])
        yield from map(Paragraph, prose.why(path))
    else:
        yield Heading(prose.HEADLINES[path.status])
    yield from _paragraphs(path.message)


def _ending(path: SolvePath) -> Iterator[Block]:
    board, verdict = path.puzzle.board, path.verdict
    if path.solution:
        yield from (Heading("Solution"), Figure(filling_grid(board, path.solution)))
    elif path.status == "multiple" and verdict:
        yield Heading("Two solutions")
        yield from (Figure(filling_grid(board, filling)) for filling in verdict.solutions)
        yield Paragraph([f"They differ at {named(board, verdict.cells, most=len(board.cells))}."])
    if path.status in ("stuck", "time-limit") or (path.status == "multiple" and path.steps):
        yield from _position(final_grid(as_set_up(path), path.steps))


def _position(grid: Grid) -> Iterator[Block]:
    board = grid.board
    yield from (Heading("Position reached"), Figure(position_grid(board, *known_entries(grid))))
    yield from (Paragraph(["Candidates:"]), Figure(candidate_grid(board, grid.masks[: len(board.cells)])))
    if known := [Item(text) for text in _shade_knowledge(grid)]:
        yield from (Paragraph(["Of the undecided cells:"]), Bullets(known))
    if measured := [Item(text) for text in quantities.known(grid)]:
        yield from (Paragraph(["Also known:"]), Bullets(measured))


def _shade_knowledge(grid: Grid) -> Iterator[str]:
    """What the grids cannot show: related shades, and digits that hold in one shade only."""
    board = grid.board
    undecided = [cell for cell in board.cells if board.shade_of(grid.masks[cell]) is None]
    for cells in grid.relations.classes():
        if cells[0] in undecided:
            opposite = [cell for cell in cells if grid.relations.opposite(cells[0], cell)]
            alike = named(board, [cell for cell in cells if cell not in opposite], most=len(cells))
            other = f" The other shade: {named(board, opposite, most=len(cells))}." if opposite else ""
            yield f"One shade: {alike}.{other}"
    for cell in undecided:
        if (mask := grid.masks[cell]) != board.spread(board.ranks(mask)):
            yield f"{board.names[cell]} is {options(board, mask)}."
