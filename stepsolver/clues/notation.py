"""How fields are written in a puzzle file. Each reader's complaint follows the name of its field."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import AfterValidator, BeforeValidator, PlainValidator, ValidationInfo

from stepsolver.model.board import Board
from stepsolver.model.primitives import Unknown
from stepsolver.model.values import Value
from stepsolver.words.phrases import listed

LARGEST_NUMBER = 10**6
MOST_CELLS = 1024
DIRECTIONS = {
    "n": (-1, 0),
    "ne": (-1, 1),
    "e": (0, 1),
    "se": (1, 1),
    "s": (1, 0),
    "sw": (1, -1),
    "w": (0, -1),
    "nw": (-1, -1),
}
CONDITIONS = ("shaded", "unshaded", "mixed")

_DIGIT_WORDS = ("odd", "even", "same")
_CELL = re.compile(r"r([0-9]{1,4})c([0-9]{1,4})")
_RANGE = re.compile(r"\s*(-?[0-9]{1,18})\s*(?:[-\u2013]|to)\s*(-?[0-9]{1,18})\s*", re.IGNORECASE)
_SYNONYMS = {
    "water": "shaded",
    "island": "unshaded",
    "land": "unshaded",
    "north": "n",
    "up": "n",
    "east": "e",
    "right": "e",
    "south": "s",
    "down": "s",
    "west": "w",
    "left": "w",
}


class Letter(int):
    """Stands in a clue's field for an unknown, and prints as its name. As a number it is none that a file can give."""

    unknown: Unknown

    def __new__(cls, unknown: Unknown) -> "Letter":
        letter = super().__new__(cls, LARGEST_NUMBER + int.from_bytes(unknown.name.encode(), "big"))
        letter.unknown = unknown
        return letter

    def __reduce__(self) -> tuple[type["Letter"], tuple[Unknown]]:
        return Letter, (self.unknown,)

    def __repr__(self) -> str:
        return self.unknown.name


class Span(NamedTuple):
    """The whole numbers from `low` to `high`."""

    low: int
    high: int

    def has(self, number: Value) -> bool:
        return self.low <= number <= self.high

    def spoken(self) -> str:
        return str(self.low) if self.low == self.high else f"between {self.low} and {self.high}"

    def written(self) -> int | str:
        if self.low == self.high:
            return str(self.low) if isinstance(self.low, Letter) else self.low
        return f"{self.low}{' to ' if self.low < 0 else '-'}{self.high}"


def quoted(value: object) -> str:
    """A user's value, short and harmless in a terminal."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(char if char.isprintable() else "?" for char in text[:40]) + "..." * (len(text) > 40)
    return f'"{text}"' if isinstance(value, str) else text


def suggestion(word: object, known: Iterable[str], synonyms: dict[str, str] = _SYNONYMS) -> str:
    """A sentence that offers the nearest known word, with a space before it, or nothing."""
    choices, text = list(known), str(word)[:60].lower()
    near = [synonyms[text]] if synonyms.get(text) in choices else get_close_matches(text, choices, 1, 0.65)
    return f' Did you mean "{near[0]}"?' if near else ""


def tidy_word(value: object) -> object:
    """Capitals, spaces and underscores make no difference to a keyword."""
    return "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value


def _words(value: object, example: str) -> list[str]:
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise ValueError(f'must be text such as "{example}", not {quoted(value)}.')
    words = value.lower().replace(",", " ").replace(";", " ").split(maxsplit=MOST_CELLS)
    if len(words) > MOST_CELLS:
        raise ValueError(f"has more than {MOST_CELLS} entries, which is the limit.")
    return words


def _keywords(value: object, known: Iterable[str], example: str) -> tuple[str, ...]:
    words, choices = _words(value, example), list(known)
    for word in words or [""]:
        if word not in choices:
            raise ValueError(f"has {quoted(word)}, which is not {listed(choices, 'or')}.{suggestion(word, choices)}")
    return tuple(choice for choice in choices if choice in words)


def read_cells(value: object, board: Board) -> tuple[int, ...]:
    if isinstance(value, str):
        value = re.sub(r"(?<=[0-9])(?=[rR][0-9])", " ", value)
    cells = []
    for word in _words(value, "r1c1 r1c2"):
        if not (match := _CELL.fullmatch(word)):
            raise ValueError(f"has {quoted(word)}, which is not a cell. Write r2c5 for row 2, column 5.")
        row, column, size = int(match[1]), int(match[2]), board.size
        if not (1 <= row <= size and 1 <= column <= size):
            raise ValueError(f"has {word}, which is off the {size}x{size} grid: it runs from r1c1 to r{size}c{size}.")
        cells.append((row - 1) * size + column - 1)
    return tuple(cells)


def _board(info: ValidationInfo) -> Board:
    assert isinstance(info.context, Board)
    return info.context


def _cells(value: object, info: ValidationInfo) -> tuple[int, ...]:
    return read_cells(value, _board(info))


def read_number(value: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,18}\s*", value):
        value = int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise ValueError(f"must be a whole number, not {quoted(value)}.")
    if abs(value) > LARGEST_NUMBER:
        raise ValueError(f"is too large: the limit is {LARGEST_NUMBER:,}.")
    return value


def read_span(value: object) -> Span:
    if isinstance(value, str) and (match := _RANGE.fullmatch(value)):
        low, high = read_number(match[1]), read_number(match[2])
        if low > high:
            raise ValueError(f'runs backwards. Did you mean "{Span(high, low).written()}"?')
        return Span(low, high)
    if isinstance(value, str) and not value.strip().lstrip("+-").isdecimal():
        raise ValueError(f'must be a whole number or a range such as "1-7", not {quoted(value)}.')
    return Span(read_number(value), read_number(value))


def _measure(value: object) -> Span | Literal["digit"]:
    if tidy_word(value) == "digit":
        return "digit"
    try:
        span = read_span(value)
    except ValueError:
        raise ValueError(f'must be a whole number, a range such as "1-7", or "digit", not {quoted(value)}.') from None
    if span.low < 0:
        raise ValueError("cannot be negative.")
    return span


def _digits(value: object, info: ValidationInfo) -> tuple[int, ...]:
    board = _board(info)
    if isinstance(value, int | list):
        value = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    words, known = _words(value, "1166"), {str(digit): digit for digit in board.digits}
    if max(board.digits) <= 9:
        words = list("".join(words)[:MOST_CELLS])
    for word in words or [""]:
        if word not in known:
            advice = " Put spaces between the digits." if len(word) > 1 else ""
            raise ValueError(f"has {quoted(word)}, but the digits are {board.low} to {max(board.digits)}.{advice}")
    return tuple(known[word] for word in words)


def _digit_choice(value: object, info: ValidationInfo) -> tuple[int, ...] | str:
    if isinstance(word := tidy_word(value), str) and word[:1].isalpha():
        if word not in _DIGIT_WORDS:
            choices = 'digits such as "1357", "odd", "even" or "same"'
            raise ValueError(f"must be {choices}, not {quoted(value)}.{suggestion(word, _DIGIT_WORDS)}")
        return word
    return tuple(sorted(set(_digits(value, info))))


def _cells_or_grid(value: object, info: ValidationInfo) -> tuple[int, ...]:
    return tuple(_board(info).cells) if tidy_word(value) == "grid" else _cells(value, info)


def _index(number: int, info: ValidationInfo) -> int:
    if not 1 <= number <= _board(info).size:
        raise ValueError(f"must be from 1 to {_board(info).size}, not {number}.")
    return number


def at_least(least: int) -> AfterValidator:
    def check(number: int) -> int:
        if number < least:
            raise ValueError(f"must be at least {least}, not {number}.")
        return number

    return AfterValidator(check)


T = TypeVar("T")
Word = Annotated[T, BeforeValidator(tidy_word)]
Cells = Annotated[tuple[int, ...], PlainValidator(_cells)]
Digits = Annotated[tuple[int, ...], PlainValidator(_digits)]
CellsOrGrid = Annotated[tuple[int, ...], PlainValidator(_cells_or_grid)]
DigitChoice = Annotated[tuple[int, ...] | Literal["odd", "even", "same"] | None, PlainValidator(_digit_choice)]
Number = Annotated[int, BeforeValidator(read_number)]
Positive = Annotated[Number, at_least(1)]
Index = Annotated[Number, AfterValidator(_index)]
Range = Annotated[Span, PlainValidator(read_span)]
IslandMeasure = Annotated[Span | Literal["digit"] | None, PlainValidator(_measure)]
Look = Annotated[tuple[str, ...], PlainValidator(lambda value: _keywords(value, DIRECTIONS, "n se"))]
When = Annotated[tuple[str, ...], PlainValidator(lambda value: _keywords(value, CONDITIONS, "shaded mixed"))]
TypeNames = Annotated[tuple[str, ...], PlainValidator(lambda value: tuple(_words(value, "white-dot black-dot")))]
