"""Tell what one line of text is: a whole puzzle, a row of a grid, a border or prose."""

import re
from collections.abc import Sequence
from math import isqrt

from stepsolver.readers.limits import SIZES
from stepsolver.readers.text.piece import Words

BLANKS = ".0Xx*_-?"
LINK = re.compile(
    r"://|(?:f-puzzles\.com|sudokupad\.app|sudokumaker\.app|sudokupad\.svencodes\.com|crackingthecryptic\.com|tinyurl\.com)/|penpa-edit/|[?&]bd="
    r"|^(?:fpuzzles|fpuz|scl|ctc)?N4[\w+/%-]{12}",
    re.IGNORECASE,
)
KILLER_NUMBERS = re.compile(r"3x3:(d?):k:")
KILLER_ARROWS = re.compile(r"(?=.*[<>^])[0-9A-Za-jv<>^`',.]{70,90}")
LIBRARY = re.compile(r":[0-9]{4}[^:]*:[^:]*:([^:]*):([^:]*)")
PLACED = re.compile(r"((?=[0-9.]*\+|[0-9.]{81}:[1-9]{3}(?: [1-9]{3})+$)(?:\+?[0-9.]){81})(?::([1-9 ]*))?")
SOLO = re.compile(r"[0-9]{1,2}(?:x[0-9]{1,2}|j)[a-z0-9]{0,8}:[a-z0-9_,]{10,}")
WIKI = re.compile(r"S9B[0-9a-zA-Z]{100,}")

_TIDY = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200c\u200d\u2060\u00ad\x1a")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u00b7\u2022", ".")
    | {"\u2026": "...", "\u2013": "-", "\u2014": "--"}
    | dict.fromkeys(map(chr, range(0x2500, 0x2580)), "|")
    | dict.fromkeys("\u2500\u2501\u2550", "=")
    | {chr(0xFF10 + digit): str(digit) for digit in range(10)}
)
_BORDER = re.compile(r"[-+|*=:.'!~,/\\ \t_]*")
_FIELD = re.compile(r"""[^\s,;|:"'=#]+""")
_GRID_FIELD = re.compile(r"[0-9A-Pa-pXx.*_?-]+")
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[1-9][0-9]{1,2}", re.IGNORECASE)
_DATE = re.compile(r"\s*(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}([-/.])[0-9]{2}\1(?:19|20)[0-9]{2})[\s,;]*")
_POINT_ZERO = re.compile(r"(?<=[0-9])(?:\.0+(?:[eE]\+00)?|[eE]\+00)$")
_LABEL = re.compile(r"^\s*(?:[A-J]|[rR][0-9]{1,2})\s*(?=\|)")
_WALLS = str.maketrans(dict.fromkeys("|!:[]{}\"'/", " "))
_MARKED = re.compile(r"[-+*#<>@^~()%$&]*[a-z]?[0-9][-+*#<>@^~()%$&0-9]*[a-z]?")
_WORD = re.compile(r"[0-9]+|[A-Pa-pXx.*_?-]")
_ONE_LINE_LENGTHS = {size * size for size in SIZES[1:]}
_SMALL_GRID = frozenset(BLANKS + "1234")
_LONGEST_ROW = 2000
_SHORTEST_GRID, _SHORTEST_CODE = 24, 70
_HASH = re.compile(r"[0-9a-fA-F-]+|.*[/\\\\].*")


def tidy(line: str) -> str:
    """Plain forms of what word processors and chat programs put in."""
    return line if line.isascii() and "\x1a" not in line else line.translate(_TIDY)


def is_border(line: str) -> bool:
    ruled = "--" in line or "==" in line or "_" * 17 in line or "- - - +" in line or not line.strip("|+ ")
    return ruled and bool(_BORDER.fullmatch(line))


def find_code(line: str) -> str:
    """The part of a line that is a whole puzzle or an attempt at one, leaving out ids, ratings and solutions."""
    line = line.strip()
    if (
        is_plain_grid(line)
        or line.startswith('{"')
        or LIBRARY.match(line)
        or KILLER_NUMBERS.match(line)
        or any(form.fullmatch(line) for form in (WIKI, PLACED, SOLO))
    ):
        return line
    if KILLER_ARROWS.fullmatch(line):
        return line
    parts: list[str] = _FIELD.findall(line[:20_000])
    fields = [part for part in parts if len(part) >= _SHORTEST_GRID and _is_gridlike(part)]
    exact = [field for field in fields if len(field) in _ONE_LINE_LENGTHS or len(field) == 729]
    if LINK.search(line) and not (exact and exact[0] in line.partition("://")[0]):
        return line
    if fields and any(_is_other_code(part) for part in parts if part not in fields):
        return line
    if fields:
        longest = max(map(len, fields))
        fields = [field for field in fields if len(field) > longest * 0.6]
        return next((field for field in fields if any(blank in field for blank in BLANKS)), fields[0])
    if len(line) > _SHORTEST_GRID and min(readings(line), default=0) in _ONE_LINE_LENGTHS:
        return line
    if len(parts) > 1 and (small := next(filter(is_small_grid, parts), None)):
        return small
    return rounded[0] if (rounded := _ROUNDED.search(line[:2000])) else ""


def _is_other_code(field: str) -> bool:
    """A long field that is no grid, word, id or hash may hold cages or regions, so the grid is not the whole puzzle."""
    marks = sum(not char.isalnum() or char.isdigit() for char in field)
    return len(field) >= _SHORTEST_CODE and marks > len(field) / 4 and not _HASH.fullmatch(field)


def has_other_code(line: str) -> bool:
    parts = _FIELD.findall(line[:20_000])
    return bool(SOLO.fullmatch(line)) or (
        len(parts) > 1 and any(_is_other_code(p) and not _is_gridlike(p) for p in parts)
    )


def is_plain_grid(line: str) -> bool:
    return len(line) == 81 and not line.strip(".0123456789")


def is_small_grid(cells: Sequence[str]) -> bool:
    return len(cells) == 16 and _SMALL_GRID.issuperset(cells)


def resembles_row(line: str, width: int) -> bool:
    """Whether a line that cannot be read as a row was meant to be one."""
    return sum(char in ".0123456789,;\t" for char in line[:200]) >= max(width - 2, 3)


def first_stray(line: str) -> str:
    found = re.search(r"[^-.0-9Xx*_?|,;\s][^-.0-9|,;\s]*", line)
    return (found[0] if found else line.strip())[:40]


def is_rounded(code: str) -> bool:
    return bool(_ROUNDED.fullmatch(code))


def readings(line: str) -> dict[int, Words]:
    """The ways to cut a line into cells, by their number. The rows around it decide which is meant."""
    if len(line) > _LONGEST_ROW or _DATE.fullmatch(line):
        return {}
    line = _LABEL.sub("", line)
    fields = _as_fields(line)
    unended = fields[:9] if fields[9:] == (".",) else ()
    found: dict[int, Words] = {}
    for words in (fields, unended, _as_characters(line), _as_words(line)):
        if len(words) in SIZES or (isqrt(len(words)) in SIZES and len(words) > SIZES[-1]):
            found.setdefault(len(words), words)
    return found


def _is_gridlike(field: str) -> bool:
    """Mostly digits and blanks, so that a grid with a stray character is an error and not a title."""
    plain = sum(map(field.count, "0123456789.*_Xx"))
    if _GRID_FIELD.fullmatch(field) and plain + field.count("-") > len(field) * 0.8:
        return plain > 0
    return plain > len(field) * 0.85 or (len(field) >= 95 and bool(_GRID_FIELD.fullmatch(field)))


def _as_characters(line: str) -> Words:
    cells = "".join(re.split(r"[\s,;+]+", line.translate(_WALLS)))
    if not _GRID_FIELD.fullmatch(cells):
        return ()
    letters = cells.strip(BLANKS + "123456789")
    if letters and (len(cells) < 10 or (not cells.isupper() and cells.count(".") + cells.count("0") < 2)):
        return ()
    return tuple(cells)


def _as_words(line: str) -> Words:
    words = re.split(r"[\s,;]+", line.translate(_WALLS).strip(" \t,;"))
    if len(words) in (9, 81):
        # Forums decorate the candidates of a pattern, as in *678 or <3>.
        words = [re.sub(r"[^0-9u]", "", word) if _MARKED.fullmatch(word) else word for word in words]
        fits = all(_fits(word.removeprefix("u"), 9) for word in words)
        return tuple(words) if fits else ()
    size = len(words) if len(words) in SIZES else isqrt(len(words))
    return tuple(words) if all(_fits(word, size) for word in words) else ()


def _as_fields(line: str) -> Words:
    """A row from a spreadsheet or a ruled table, where an empty field is an empty cell."""
    delimiter = max(",;\t|", key=line.count)
    if line.count(delimiter) < 3:
        return ()
    inner = line.strip().removeprefix("|").removesuffix("|") if delimiter == "|" else line
    words = tuple(_POINT_ZERO.sub("", field.strip(' "')) or "." for field in inner.split(delimiter))
    size = len(words) if len(words) in SIZES else isqrt(len(words))
    return words if all(_fits(word, size) for word in words) else ()


def _fits(word: str, size: int) -> bool:
    if not _WORD.fullmatch(word):
        return False
    if size > 9:
        return len(word) <= 2
    if len(word) == 1:
        return not _is_letter(word)
    distinct = len(set(word)) == len(word)
    return word == "10" or (distinct and (size == 9 or (min(word) > "0" and int(max(word)) <= size)))


def _is_letter(word: str) -> bool:
    return word.isalpha() and word not in BLANKS
