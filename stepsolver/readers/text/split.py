"""Cut a stream of lines into puzzles, holding only one at a time."""

import re
from collections.abc import Iterable, Iterator

from stepsolver.readers.limits import MOST_BYTES, SIZES
from stepsolver.readers.messages import excerpt
from stepsolver.readers.text import lines, saved, table
from stepsolver.readers.text.block import Block, Row, alone
from stepsolver.readers.text.piece import Piece

_HEADER = re.compile(r"#(?:A(?![a-z])(?P<author>.*)|D(?![a-z])(?P<title>.*)|U\s*(?P<source>http.*))")
_NUMBERED = re.compile(r"#[0-9]{1,9}[,;:\s]")
"""A puzzle's number, which starts no comment."""
_MOVE = re.compile(r"I[0-9]{3}|E[0-9]{5,13}")
_FRAGMENT = re.compile(r"[>\s]*+([\w+/%=&-]++)[.>)]?")
_PADDING = ' \t,;"'


def pieces(text: Iterable[str]) -> Iterator[Piece]:
    """Every puzzle of a text in order, and a piece with a `problem` for each stretch that should have been one."""
    return saved.joined(_Splitter().split(iter(text)))


class _Splitter:
    """Prose is a title, except among one-line puzzles: there it stands where a puzzle should, and is reported."""

    def __init__(self) -> None:
        self.ready: list[Piece] = []
        self.block = Block()
        self.heading: dict[str, str] = {}
        self.aside: Piece | None = None
        self.link: Piece | None = None
        self.fragments: list[str] = []
        self.started = False
        self.listing = False
        self.width = 0

    def split(self, text: Iterator[str]) -> Iterator[Piece]:
        header = None
        for number, line in enumerate(map(lines.tidy, text), 1):
            if header and header.fits(line):
                yield from table.rows(header, number, line, text)
                return
            if not self.continues_link(line.strip()):
                self.take(number, line)
            if self.started or self.link or self.block.rows:
                header = header if self.block.rows and self.block.is_void else None
            elif line.strip(_PADDING + "-"):
                header = table.header(line) or (header if line.startswith("#") or lines.is_border(line) else None)
            yield from self.ready
            self.ready.clear()
        self.end_link()
        self.end_block()
        self.end_aside()
        yield from self.ready

    def take(self, number: int, line: str) -> None:
        bare = line.strip()
        if len(line) > MOST_BYTES:
            self.add_line(Piece(number, problem=f"the line is longer than {MOST_BYTES:,} characters, the limit"))
        elif not bare and "\t" not in line:
            return
        elif bare.startswith(("#", "//", "```", "[Puzzle]")) and not (_NUMBERED.match(bare) and lines.find_code(bare)):
            if found := _HEADER.match(bare):
                self.heading |= {key: text.strip() for key, text in found.groupdict().items() if text}
        elif self.started and not self.listing and _MOVE.fullmatch(bare):
            self.ready.append(Piece(number, history=(bare,)))
        elif not bare.strip(_PADDING + "|") and (row := _row(number, line)):
            self.take_empty_fields(row)
        elif lines.is_border(bare) or not bare.strip(_PADDING):
            self.take_border(number, line)
        elif code := lines.find_code(line):
            self.take_code(Piece(number, code))
        elif row := _row(number, line):
            self.take_row(row)
        else:
            self.take_prose(number, line)

    def take_empty_fields(self, row: Row) -> None:
        if self.block.width in row.ways if self.block.rows else not self.listing:
            self.take_row(row._replace(void=True))

    def take_border(self, number: int, line: str) -> None:
        if self.block.is_ruler:
            self.block = Block()
        elif self.block.has_dashes and "+" not in line and (row := _row(number, line)) and self.block.width in row.ways:
            self.take_row(row)

    def take_code(self, piece: Piece) -> None:
        if lines.LINK.search(piece.code) and not piece.code.startswith("{"):
            self.link = piece
        else:
            self.add_line(piece)

    def continues_link(self, line: str) -> bool:
        """Mail programs break a long link into lines of one length, and a shorter last one."""
        if not self.link:
            return False
        found = _FRAGMENT.fullmatch(line)
        if found and (self.fragments or _lacks_its_end(self.link.code)) and not lines.is_plain_grid(line):
            self.fragments.append(found[1])
            if len(found[1]) < len(self.fragments[0]) or len(self.fragments) * len(found[1]) > MOST_BYTES:
                self.end_link()
            return True
        self.end_link()
        return False

    def end_link(self) -> None:
        if self.link:
            self.add_line(self.link._replace(code="".join([self.link.code, *self.fragments])))
            self.link, self.fragments = None, []

    def take_row(self, row: Row) -> None:
        if self.block.rows and self.block.excludes(row):
            self.end_block()
        if self.block.add(row):
            self.end_block()

    def take_prose(self, number: int, line: str) -> None:
        if not self.block.is_void and not self.block.is_list and lines.resembles_row(line, self.block.width):
            self.take_row(Row(number, {self.block.width: ()}, lines.first_stray(line)))
            return
        self.end_block()
        self.end_aside()
        if self.listing:
            self.aside = Piece(number, problem=f"{excerpt(line)!r} is not a grid or a link", prose=True)
        if self.started or "title" not in self.heading:
            self.heading["title"] = excerpt(line.strip(_PADDING), 200)

    def end_aside(self) -> None:
        if self.aside:
            self.ready.append(self.aside)
            self.aside, self.heading = None, {}

    def end_block(self) -> None:
        block, self.block = self.block, Block()
        if block.is_void:
            return
        if block.is_list or (len(block.rows) == 1 and (self.listing or 16 in block.rows[0].ways)):
            for row in block.rows:
                self.add_line(alone(row))
        elif len(block.rows) == 1 and self.width in block.rows[0].ways:
            self.add(Piece(block.rows[0].line, problem=f"the grid above already has its {self.width} rows"))
        elif len(block.rows) == 1:
            # A number or a date above a grid.
            self.heading.setdefault("title", "".join(block.rows[0].ways[block.width]))
        else:
            self.add(block.piece(self.heading.get("title", "")))
            self.listing, self.width = False, block.width

    def add_line(self, piece: Piece) -> None:
        self.end_block()
        self.end_aside()
        self.add(piece)
        self.listing = True

    def add(self, piece: Piece) -> None:
        title, author, source = (self.heading.get(key, "") for key in ("title", "author", "source"))
        self.ready.append(piece._replace(title=title, author=author, source=source))
        self.heading, self.aside, self.started = {}, None, True


def _row(number: int, line: str) -> Row | None:
    ways = {width: words for width, words in lines.readings(line).items() if width in SIZES}
    return Row(number, ways) if ways else None


def _lacks_its_end(link: str) -> bool:
    from stepsolver.readers.links import is_cut_short

    return is_cut_short(link)
