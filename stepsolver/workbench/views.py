"""A puzzle, a link's reading and a fault, as the page needs them."""

import re
from typing import Any

from stepsolver.clues.unknowns import Declaration
from stepsolver.model.puzzle import Puzzle
from stepsolver.readers.draft import Draft
from stepsolver.reports import page, prose
from stepsolver.setting.document import WHERE
from stepsolver.setting.proposals import tools_of
from stepsolver.words.phrases import capital

Json = dict[str, Any]

_TYPE_KEY = re.compile(r"""(?:^|[{,])\s*["']?type["']?\s*=""", re.IGNORECASE)


def view(puzzle: Puzzle) -> Json:
    board = puzzle.board
    rules = prose.rules(puzzle)
    return {
        "title": prose.title(puzzle),
        "size": board.size,
        "low": board.low,
        "shadeNames": board.shading and board.shading.names,
        "givens": dict(puzzle.givens),
        "shades": dict(puzzle.shades),
        "board": page.board(puzzle),
        "boardWithMargin": page.board(puzzle, margin=1),
        "clues": [
            {"name": capital(clue.name(board)), "rule": clue.rule(board), "fields": clue.fields(board)}
            for clue in puzzle.clues
            if not isinstance(clue, Declaration)
        ],
        "rules": [{"text": r.text, "swatch": s} for r, s in zip(rules, page.swatches(puzzle, rules), strict=True)],
        "rulesText": puzzle.rules_text.strip(),
        "tools": [{key: value for key, value in tool.items() if value is not None} for tool in tools_of(puzzle)],
    }


def reading(draft: Draft) -> Json:
    return {
        "understood": draft.understood,
        "unread": [*draft.sentences, *dict.fromkeys(draft.unread)],
        "objection": draft.objection,
        "drawings": [{"look": sketch.look, "fields": sketch.fields} for sketch in draft.sketches],
    }


def fault(message: str, text: str) -> Json:
    """With the line of the puzzle file that it speaks of, from 1, if that can be told."""
    if not message.startswith((WHERE, "it is not valid TOML")):
        return {"message": capital(message)}
    message = message.removeprefix(f"{WHERE}: ")
    return {"message": capital(message), "line": _line(message, text.split("\n"))}


def _line(message: str, lines: list[str]) -> int | None:
    if found := re.search(r"at line (\d+)", message):
        return int(found[1])
    if found := re.match(r"clue (\d+)", message):
        starts = [at for at, line in enumerate(lines, 1) for _ in _TYPE_KEY.finditer(line.partition("#")[0])]
        return next(iter(starts[int(found[1]) - 1 :]), None)
    start = None
    if table := re.match(r"\[\w+\]", message):
        start = next((at for at, line in enumerate(lines, 1) if line.strip().lower().startswith(table[0])), None)
    field = re.search(r'`(\w+)`|field "(\w+)"', message)
    key = re.compile(rf"\s*{field[1] or field[2]}\s*=", re.IGNORECASE) if field else None
    return next((at for at, line in enumerate(lines, 1) if key and at > (start or 0) and key.match(line)), start)
