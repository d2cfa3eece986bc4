"""Cut a stream of lines into puzzles, holding only one at a time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from stepsolver.readers.limits import MOST_BYTES, MOST_LINES, SIZES
from stepsolver.readers.messages import excerpt
from stepsolver.readers.text import lines, table
from stepsolver.readers.text.piece import Piece, Words

_MOVE = re.compile(r"I[0-9]{3}|E[0-9]{5,13}")
_FRAGMENT = re.compile(r"[>\s]*([\w+/%=-]+)[.>)]?")
_WIDEST_WRAP = 200
_SMALL_GRID = set(lines.BLANKS + "1234")


def pieces(text: Iterable[str]) -> Iterator[Piece]:
    """Every puzzle of a text in order, and a piece with a `problem` for each stretch that should have been one."""
    return _stacked(_Splitter().split(iter(text)))


class _Splitter:
    def __init__(self) -> None:
        self.rows: list[tuple[int, dict[int, Words]]] = []
        self.ready: list[Piece] = []
        self.heading = Piece(0)
        self.aside: Piece | None = None
        self.wrapped: Piece | None = None
        self.seen = self.listing = self.dashes = False

    def split(self, text: Iterator[str]) -> Iterator[Piece]:
        header = None
        for number, raw in enumerate(text, 1):
            line = lines.tidy(raw)
            if header and header.fits(line):
                yield from table.rows(header, number, line, text)
                return
            self.take(number, line)
            if not self.seen and line.strip(" \t,;"):
                header = None if self.rows else table.header(line)
            elif self.seen:
                header = None
            yield from self.ready
            self.ready.clear()
        self.end_link()
        self.end_grid()
        self.end_aside()
        yield from self.ready

    def take(self, number: int, line: str) -> None:
        bare = line.strip()
        if self.continues_link(bare):
            return
        if len(line) > MOST_BYTES:
            self.add_line(Piece(number, problem=f"the line is longer than {MOST_BYTES:,} characters, the limit"))
        elif bare.startswith(("#", "//", "```")):
            self.take_comment(bare)
        elif self.seen and not self.rows and _MOVE.fullmatch(bare):
            self.ready.append(Piece(number, history=(bare,)))
        elif not bare.strip(' \t,;"') or lines.is_border(bare):
            self.take_filler(number, line)
        elif code := lines.find_code(line):
            self.take_code(number, code)
        elif ways := {width: words for width, words in lines.readings(line).items() if width in SIZES}:
            self.take_row(number, ways)
        else:
            self.take_prose(number, line)

    def take_comment(self, line: str) -> None:
        """Of the headers of an .sdk file, the author, the description and the address are kept."""
        letter, text = line[1:2], line[2:].strip()
        if field := {"A": "author", "D": "title", "U": "source"}.get(letter):
            self.heading = self.heading._replace(**{field: text})  # type: ignore[arg-type]

    def take_filler(self, number: int, line: str) -> None:
        """Borders and empty lines say nothing, except where they can be a row without a digit."""
        ways = lines.readings(line) if line.strip(" ") else {}
        if len(self.rows) == 1 and "-" in line and _is_ruler(self.rows[0][1]):
            self.rows.clear()
        elif lines.is_border(line.strip()) and line.strip() and not line.strip().startswith("| "):
            if self.dashes and self.rows and self.width() in ways and "+" not in line:
                self.take_row(number, ways)
        elif ways := {width: words for width, words in ways.items() if width in SIZES}:
            if self.width() in ways if self.rows else not self.seen:
                self.take_row(number, ways)

    def take_code(self, number: int, code: str) -> None:
        piece = Piece(number, code)
        if 40 <= len(code) <= _WIDEST_WRAP and lines.LINK.search(code) and "N4" in code and not code.endswith("="):
            self.end_grid()
            self.wrapped = piece
        else:
            self.add_line(piece)

    def continues_link(self, line: str) -> bool:
        """Mail programs break a long link into lines."""
        if not self.wrapped:
            return False
        fragment = _FRAGMENT.fullmatch(line) if len(self.wrapped.code) < MOST_BYTES // 10 else None
        if fragment and not line.isdigit() and not lines.LINK.match(line):
            self.wrapped = self.wrapped._replace(code=self.wrapped.code + fragment[1])
            if len(line) < 40:
                self.end_link()
            return True
        self.end_link()
        return False

    def end_link(self) -> None:
        if self.wrapped:
            self.add_line(self.wrapped)
            self.wrapped = None

    def take_row(self, number: int, ways: dict[int, Words]) -> None:
        if len(self.rows) == 1 and all(abs(width - other) > 1 for width in ways for other in self.rows[0][1]):
            self.end_grid()
        elif self.rows and all(_is_small_grid(row) for _, row in self.rows) and 16 not in ways:
            self.end_grid()
        elif self.rows and _is_empty_fields(self.rows) and self.width() not in ways:
            self.rows.clear()
        self.dashes = (self.dashes and bool(self.rows)) or any("-" in words for words in ways.values())
        self.rows.append((number, ways))
        if len(self.rows) >= self.width():
            self.end_grid()

    def width(self) -> int:
        """The number of cells on which most rows agree; nine, and then the least, wins a tie."""
        votes = Counter(width for _, ways in self.rows for width in ways)
        return max(votes, key=lambda width: (votes[width], width == 9, -width))

    def take_prose(self, number: int, line: str) -> None:
        if len(self.rows) > 1 and len(self.rows) < self.width() and _resembles_row(line, self.width()):
            stray = next((char for char in line if char not in lines.BLANKS + "123456789| \t"), line[0])
            self.rows.append((number, {0: (stray,)}))
            if len(self.rows) >= self.width():
                self.end_grid()
            return
        self.end_grid()
        self.end_aside()
        if self.listing:
            self.aside = Piece(number, problem=f"{excerpt(line)!r} is not a grid or a link", prose=True)
        if not self.heading.title or self.seen:
            self.heading = self.heading._replace(title=line.strip(' \t,;"')[:200])

    def end_aside(self) -> None:
        """Prose among one-line puzzles stands where a puzzle should, unless it proves to be a grid's title."""
        if self.aside:
            self.ready.append(self.aside)
            self.aside, self.heading = None, Piece(0)

    def add_line(self, piece: Piece) -> None:
        self.end_grid()
        self.end_aside()
        self.add(piece)
        self.listing = True

    def add(self, piece: Piece) -> None:
        heading = self.heading
        self.ready.append(piece._replace(title=heading.title, author=heading.author, source=heading.source))
        self.heading, self.aside, self.seen = Piece(0), None, True

    def end_grid(self) -> None:
        if not self.rows:
            return
        rows, width = self.rows, self.width()
        self.rows = []
        if all(_is_small_grid(ways) for _, ways in rows):
            for number, ways in rows:
                self.add_line(Piece(number, grids=(ways[16],)))
        elif len(rows) == 1 and self.listing:
            self.add_line(_grid(rows, width))
        elif len(rows) == 1:
            # A number or a date above or below a grid.
            self.heading = self.heading._replace(title=self.heading.title or "".join(rows[0][1][width]))
        elif len(rows) == width or not _is_empty_fields(rows):
            self.add(_grid(rows, width))
            self.listing = False


def _grid(rows: list[tuple[int, dict[int, Words]]], width: int) -> Piece:
    first = rows[0][0]
    if len(rows) == 1:
        return Piece(first, problem=f"it has {width} cells, but a grid on one line has 16, 36, 81 or 256")
    for number, ways in rows:
        if 0 in ways:
            return Piece(number, problem=f"{ways[0][0]!r} is neither a digit nor a blank")
        if width not in ways:
            count = min(ways, key=lambda other: abs(other - width))
            return Piece(number, problem=f"this row has {count} cells, but the other rows have {width}")
    if len(rows) != width:
        return Piece(first, problem=f"the grid has {len(rows)} rows of {width} cells, but should have {width}")
    return Piece(first, grids=(tuple(word for _, ways in rows for word in ways[width]),))


def _is_small_grid(ways: dict[int, Words]) -> bool:
    """Sixteen cells without a digit above 4 are a 4x4 grid, unless rows of a 16x16 grid follow."""
    return 16 in ways and _SMALL_GRID.issuperset(ways[16])


def _is_empty_fields(rows: list[tuple[int, dict[int, Words]]]) -> bool:
    return all(set(words) == {"."} for _, ways in rows for words in ways.values())


def _is_ruler(ways: dict[int, Words]) -> bool:
    return any(words == tuple(str(n) for n in range(1, width + 1)) for width, words in ways.items())


def _resembles_row(line: str, width: int) -> bool:
    return sum(char in ".0123456789" for char in line[:200]) >= width - 2


def _stacked(stream: Iterable[Piece]) -> Iterator[Piece]:
    """Join the parts of a saved game: its clues, perhaps its digits so far, and its pencil marks or its moves."""
    held: list[Piece] = []
    moves: list[str] = []
    for piece in stream:
        if piece.history:
            moves += piece.history if len(moves) < MOST_LINES else ()
            continue
        if held and (moves or not _continues(held[-1], piece)):
            yield from _released(held, moves)
        if held and any(len(word) > 1 for word in piece.grids[0]):
            yield held[0]._replace(grids=(held[0].grids[0], piece.grids[0]))
            held.clear()
        elif piece.grids and len(piece.grids[0]) == 81:
            yield from held[:-1]
            held[:] = [*held[-1:], piece]
        else:
            yield piece
    yield from _released(held, moves)


def _released(held: list[Piece], moves: list[str]) -> list[Piece]:
    released = [*held[:-1], *(piece._replace(history=tuple(moves)) for piece in held[-1:])]
    held.clear()
    moves.clear()
    return released


def _continues(earlier: Piece, later: Piece) -> bool:
    if later.title or not later.grids or len(later.grids[0]) != 81:
        return False
    kept = [old == new for old, new in zip(earlier.grids[0], later.grids[0], strict=True) if old not in lines.BLANKS]
    return bool(kept) and all(kept) and all(len(word) == 1 for word in earlier.grids[0])
