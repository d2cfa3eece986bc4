"""From a name on the command line to text, and from text to what it says."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from stepsolver.model.errors import PuzzleError
from stepsolver.model.puzzle import Puzzle
from stepsolver.readers import files, puzzle_file, samples
from stepsolver.readers.draft import Draft, Fields
from stepsolver.readers.limits import MOST_BYTES, MOST_LINES, too_large
from stepsolver.readers.messages import excerpt, located
from stepsolver.readers.text import cells, codes, killer, lines, split
from stepsolver.readers.text.piece import Piece, Words
from stepsolver.words.phrases import listed

Contents = Draft | Fields
"""A reader's draft, or a parsed puzzle file."""

Looks = Mapping[str, str]
"""The rule that the user gives to drawings of each look, as in {"purple line": "renban"}."""

_MOST_LOOKS = 30
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_ABOVE_JSON = re.compile(r'\A(?:[^{\n]{0,300}\n){1,10}(?=\{ *\n\s*")')
_FILE_NAME = re.compile(r"[^:?]*\.[A-Za-z]{2,6}")


class Source(NamedTuple):
    """`content` is a file, the text itself, or None for standard input."""

    where: str
    content: Path | str | None

    def text(self) -> str:
        with located(self.where):
            return self.content if isinstance(self.content, str) else files.read_whole(self.content)


def resolve(source: str | Path) -> Source:
    name = str(source)
    if name == "-":
        return Source("standard input", None)
    if os.path.exists(name):
        return Source(_printable(name), Path(name))
    if name.lower().startswith(samples.PREFIX):
        return Source(_printable(name), samples.path_of(name[len(samples.PREFIX) :]))
    if not name.strip() or "\0" in name:
        raise PuzzleError("No puzzle was named. Give a file, a link, a grid, - or sample:NAME.")
    if isinstance(source, str) and (kind := _kind_of_text(name[:MOST_BYTES])):
        return Source(kind, name)
    return Source(_printable(name), Path(name))


def cleaned(text: str) -> str:
    """Without a byte-order mark, other line endings, a code fence, or a remark above JSON. Lines keep their numbers."""
    if len(text) > MOST_BYTES:
        raise too_large()
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = _FENCE.sub("", text) if text.lstrip().startswith("```") else text
    return _ABOVE_JSON.sub(lambda found: "\n" * found[0].count("\n"), text)


def is_json(text: str) -> bool:
    return bool(re.match(r"""\s*\{\s*["'\w}]""", text))


def read(text: str, where: str) -> Contents:
    """The one puzzle of a text."""
    with located(where):
        text = cleaned(text)
        if is_json(text) and not is_json_lines(text):
            return _read_json(text)
        if where.lower().endswith(".toml") or puzzle_file.is_toml(text):
            return puzzle_file.parse(text)
        piece = only_piece(text)
    return read_piece(piece, place(where, piece) if "\n" in text.strip() else where)


def is_json_lines(text: str) -> bool:
    return bool(re.match(r"\s*\{[^\n]*\}[ \t]*\n\s*\{", text))


def place(where: str, piece: Piece) -> str:
    return f"{where}:{piece.line}"


def only_piece(text: str) -> Piece:
    """Lines of prose around a puzzle are passed over."""
    rows = text.split("\n", MOST_LINES)
    found = [piece for piece in split.pieces(rows[:MOST_LINES]) if not piece.prose]
    good = [piece for piece in found if not piece.problem]
    if len(good) > 1 or (len(found) > 1 and len(good) == len(found)):
        count = f"{'more than ' if len(rows) > MOST_LINES else ''}{len(found) - (len(rows) > MOST_LINES):,}"
        raise PuzzleError(f"it holds {count} puzzles. Pick one, or use `stepsolver grade` for all of them.")
    if len(rows) > MOST_LINES:
        raise PuzzleError(f"it has more than {MOST_LINES:,} lines, the limit for one puzzle")
    if not found:
        raise no_puzzle(text)
    return next((piece for piece in found if piece.problem), None) or found[0]


def no_puzzle(text: str) -> PuzzleError:
    if not text.strip():
        return PuzzleError("it is empty")
    return PuzzleError(f"no puzzle file, grid or link was found in it. It starts {excerpt(text)!r}.")


def read_piece(piece: Piece, where: str) -> Contents:
    with located(where):
        if is_json(piece.code):
            return _read_json(piece.code)
        if lines.LINK.search(piece.code) and not codes.WIKI_LINK.search(piece.code):
            from stepsolver.readers import links

            if (draft := links.read(piece.code)).carried:
                return puzzle_file.parse(draft.carried)
        else:
            draft = killer.read(piece.code) or cells.draft_of(grids_of(piece)[0])
    draft.title, draft.author = draft.title or piece.title, draft.author or piece.author
    draft.source = draft.source or piece.source
    return draft


def grids_of(piece: Piece) -> tuple[Words, ...]:
    """The clues first, and the player's position last."""
    if piece.problem:
        raise PuzzleError(piece.problem)
    grids = piece.grids or codes.grids(piece.code)
    return (*grids, codes.replayed(grids[-1], piece.history)) if piece.history else grids


def interpreted(contents: Contents, where: str, looks: Looks) -> Contents:
    """A link's drawings and rules text, read as clues."""
    if not isinstance(contents, Draft) or contents.origin != "link":
        return contents
    from stepsolver.readers.published.matching import interpret

    with located(where):
        return interpret(contents, {plain_look(look): rule.strip().lower() for look, rule in looks.items()})


def plain_look(look: str) -> str:
    return " ".join(look.lower().replace("gray", "grey").split())


def understand(text: str, where: str, looks: Looks) -> Contents:
    """The one puzzle of a text, interpreted. Every look that the user named must be drawn in it."""
    contents = interpreted(read(text, where), where, looks)
    draft = contents if isinstance(contents, Draft) else Draft(0)
    for look in looks:
        if plain_look(look) not in draft.looks:
            drawn = f"It has {listed(draft.looks[:_MOST_LOOKS])}." if draft.looks else "It has no drawings."
            raise PuzzleError(f'{where}: --as names "{excerpt(look)}", but nothing in it looks like that. {drawn}')
    return contents


def build(contents: Contents, where: str) -> Puzzle:
    if isinstance(contents, Draft):
        return contents.puzzle(where)
    from stepsolver.clues.build import build_puzzle

    return build_puzzle(contents, where)


def _read_json(text: str) -> Contents:
    """An editor's JSON, or a record with a link or a grid in it."""
    from stepsolver.readers import editors

    document = editors.parse(text)
    for key in ("puzzle", "link"):
        if isinstance(code := document[key].value, str) and not is_json(code) and lines.find_code(code):
            return read_piece(Piece(1, lines.find_code(code), title=document["title"].text()), f'its "{key}"')
    draft = editors.read(document)
    return puzzle_file.parse(draft.carried) if draft.carried else draft


def _kind_of_text(name: str) -> str:
    """What to call an argument that is a puzzle itself, and not the name of a file."""
    line = lines.tidy(name)
    if is_json(line) or puzzle_file.is_toml(line):
        return "the puzzle"
    if lines.LINK.search(line.strip()):
        return "the link"
    if _FILE_NAME.fullmatch(line) and not lines.KILLER_ARROWS.fullmatch(line):
        return ""
    return "the grid" if "\n" in line or lines.find_code(line) or 16 in lines.readings(line) else ""


def _printable(name: str) -> str:
    return excerpt(name, 300)
