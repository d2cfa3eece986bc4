"""The table of wordings, and the plain form of a sentence that its patterns read."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

from stepsolver.readers.draft import Fields

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_FIGURES = {word: str(number) for number, word in enumerate(_NUMBERS)}
_PLURAL = re.compile(
    r"(?:(?<=[a-z]x)|(?<=ch)|(?<=ss)|(?<=^x)|(?<=o))es$|(?<=ki)s$|(?<![sui])(?<!^a)(?<!^ha)(?<!^it)(?<!^)s$"
)
_SPELLINGS = (
    (r"[\u2018\u2019`\u00b4]", "'"),
    (r"[\u2010-\u2015\u2212]", "-"),
    (r"(?<=\d) ?[x\u00d7*] ?(?=\d)", "x"),
    (r"(?<=\dx\d)(?=[a-z])|(?<=[a-z\d])(?=\+)|(?<=\+)(?=[a-z\d])", " "),
    (r"can't|cannot|\bcant\b", "can not"),
    (r"n't", " not"),
    (r"'s\b|\(s\)", ""),
    (r"\b\d(?:(?:, ?|/)(?:or |and )?\d\b| or \d\b){2,}", lambda found: re.sub(r"\D", "", found[0])),
    (r"(?<=\d) ?([-:]) ?(?=\d)", r"\1"),
    (r"\s-+\s|(?<!\d):|:(?!\d)|=", " : "),
    (r"[,;()\[\]{}]", " , "),
    (r"&", " and "),
    (r"(?<!\d)[-/]|[-/](?!\d)|[^\w\s,:<>+?/-]|_|\?$", " "),
)


class Noun(NamedTuple):
    called: re.Pattern[str]
    words: frozenset[str]


@dataclass(frozen=True, eq=False)
class Rule:
    """One row of the table."""

    name: str
    on: Sequence[str] = ()
    usual: Sequence[str] = ()
    noun: str = ""
    called: str = ""
    says: Sequence[str] = ()
    words: str = ""
    unless: str = ""
    join: str = "each"
    shares: bool = False
    clue: Fields | list[Fields] = field(default_factory=list)
    otherwise: Fields | None = None
    defaults: Fields = field(default_factory=dict)
    stands_for: Sequence[str] = ()
    yields: Sequence[str] = ()
    bans: Sequence[str] = ()
    if_present: bool = False
    shading: Fields = field(default_factory=dict)
    named_shading: Fields = field(default_factory=dict)
    fog: bool = False
    of_digits: bool = False
    scoped: bool = False
    together: bool = False

    @property
    def clues(self) -> list[Fields]:
        return self.clue if isinstance(self.clue, list) else [self.clue]

    @property
    def clue_type(self) -> str:
        return str(self.clues[0]["type"]) if self.clue else ""

    @property
    def is_remark(self) -> bool:
        return not (self.clue or self.stands_for or self.bans or self.shading or self.called or self.together)

    @cached_property
    def subject(self) -> Noun | None:
        return table().nouns[self.noun or self.on[0].lower()] if self.on or self.noun else None

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every word that a clause with this rule may hold."""
        own = _words_of([self.called, *self.says, self.words])
        return own | table().filler | (self.subject.words if self.subject else frozenset())


class Table(NamedTuple):
    synonyms: list[tuple[str, re.Pattern[str]]]
    filler: frozenset[str]
    changes: re.Pattern[str]
    settings: Mapping[str, str]
    nouns: Mapping[str, Noun]
    rules: Mapping[str, Rule]


@cache
def table() -> Table:
    data: dict[str, Any] = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8"))
    return Table(
        [(plain, pattern(others)) for plain, others in data["synonyms"]],
        _words_of([data["filler"]]),
        pattern(data["changes"].replace("\n", "")),
        data["settings"],
        {name: Noun(pattern(noun["called"]), _words_of(noun.values())) for name, noun in data["nouns"].items()},
        {row["name"]: Rule(**row) for row in data["rule"]},
    )


@cache
def pattern(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{text})(?!\S)")


def spelled(sentence: str) -> str:
    """Words with one space between them. Of all punctuation, only `,` and `:` are left, as words."""
    text = unicodedata.normalize("NFKC", sentence).lower()
    for old, new in _SPELLINGS:
        text = re.sub(old, new, text)
    return " ".join(_FIGURES.get(word) or _PLURAL.sub("", re.sub("(?<=..)ies$", "y", word)) for word in text.split())


def plain(text: str) -> str:
    """A spelled sentence with one word for each meaning."""
    for word, others in table().synonyms:
        text, count = others.subn(word, text)
        text = " ".join(text.split()) if count else text
    return text


def filled(template: Fields, settings: Fields) -> Fields:
    """`"$gap"` stands for the setting of that name. A field whose setting is missing is left out."""

    def fill(value: object) -> object:
        if not isinstance(value, str):
            return value
        return settings.get(value[1:]) if value.startswith("$") else Template(value).substitute(settings)

    return {key: done for key, value in template.items() if (done := fill(value)) is not None}


def _words_of(patterns: Iterable[str]) -> frozenset[str]:
    return frozenset(
        re.findall(
            r"\d(?:-\d)+|[a-z0-9]+|[<>+?](?= )|[<>]", re.sub(r"\?P<\w+>|\?<[=!]|\[.*?\]|\\.", " ", " ".join(patterns))
        )
    )
