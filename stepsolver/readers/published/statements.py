"""From a rules text to statements such as "green lines: whisper 5".

A clause is understood when it has the pattern of one rule and no word outside that rule's vocabulary, so a twist
cannot pass as the rule that it twists. A sentence is understood when all its clauses are. Any other is reported, with
a guess at the rules that it resembles.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from html import unescape
from typing import NamedTuple

from stepsolver.readers.draft import Fields
from stepsolver.readers.published import colours
from stepsolver.readers.published.phrases import Rule, pattern, plain, spelled, table

_MOST_SENTENCES, _LONGEST_SENTENCE, _MOST_CLAUSES = 150, 500, 16
_MOST_STRANGERS, _MOST_GUESSES, _LONGEST_GUESSED_GROUP = 2, 30, 5
_END = re.compile(r"(?:(?<=[.!])|(?<=\w\?)|(?<=[.!?][)\]\"]))\s+|(?<=[a-z\d )][a-z\d]\.)(?=[A-Z][a-z ])|\n|\\n|\u2022")
_TAG = re.compile(r"</?(?:[biupa]|em|strong|span|div|font|[uo]l|li|h\d)(?: [^<>]{0,200})?>", re.IGNORECASE)
_BREAKING_TAG = re.compile(r"<(?:br ?/?|/p|/li|/div|/h\d)>", re.IGNORECASE)
_ABBREVIATION = re.compile(r"\b(e)\.? ?(g)\b\.?|\b(i)\.? ?(e)\b\.?", re.IGNORECASE)
_NUMBERING = re.compile(r"^\W*\d{1,2}[.)](?:\s|$)|(?<![\w(])(?:[a-d]|i{1,3})\)")
_EXAMPLE = r"(?:so,? )?(?:eg|for example|for instance|example|as an example|such as(?= \d))\b"
_EXAMPLES = re.compile(rf"[(\[]\s*{_EXAMPLE}(?:[^()\[\]]|\([^()]*\))*[)\]]?|\b{_EXAMPLE}.*", re.IGNORECASE)
_RESTATED = re.compile(r"\((?:ie|re:|that is|in other words)[^()]*\)?|\b(?:ie|in other words)\b.*", re.IGNORECASE)
_BREAK = re.compile(r"(?<!\S)(?:[,:]|ie(?= )|whil(?:e|st)(?= )|(?=(?:and|but|nor|such that|so that) ))(?: |$|(?=\S))")
_EITHER = re.compile(r"(?P<start>.*? )either (?P<one>.+?) or (?P<other>.+)", re.IGNORECASE)
_COLOUR = pattern(rf"(?:(?:light|dark) )?(?:{'|'.join(colours.WORDS)})")


@dataclass(frozen=True)
class Statement:
    """`named` says that the text gave the rule's name, as a heading does, and did not spell it out."""

    rule: Rule
    colours: tuple[str, ...] = ()
    settings: Fields = field(default_factory=dict)
    named: bool = False
    guessed: bool = False
    sentence: str = field(default="", compare=False)


class Unread(NamedTuple):
    """A sentence that was not understood. If only some `strangers` among its words were not, it was used."""

    sentence: str
    strangers: tuple[str, ...] = ()
    guessed: bool = False

    @property
    def changes_rules(self) -> bool:
        return bool(table().changes.search(spelled(self.sentence[:_LONGEST_SENTENCE])))


class _Parse(NamedTuple):
    """`topic` is the last clause that named a shape, which a later one may speak of as "it" or not at all.

    `idle` counts the words that went to remarks, which must not swallow a rule that stands beside them.
    """

    statements: tuple[Statement, ...]
    topic: str
    strangers: tuple[str, ...] = ()
    idle: int = 0

    @property
    def cost(self) -> tuple[int, int, int]:
        """A clause that states a rule of its own is not to be lost among the words that another rule allows."""
        return len(self.strangers), self.idle, -len({s.rule for s in self.statements if not s.rule.is_remark})

    def then(self, rest: "_Parse") -> "_Parse":
        return _Parse(
            self.statements + rest.statements, rest.topic, self.strangers + rest.strangers, self.idle + rest.idle
        )


def speaks_of(sentence: str, rule: Rule) -> bool:
    text = plain(spelled(sentence[:_LONGEST_SENTENCE]))
    called = rule.called and pattern(rule.called).search(text)
    return bool(called or (rule.subject and rule.subject.called.search(text)))


def alternatives(sentence: str) -> set[Rule]:
    """The rules of "numbers show either this or that", if each half is understood."""
    halves = _EITHER.fullmatch(sentence) if len(sentence) <= _LONGEST_SENTENCE else None
    parses = [_read_sentence(halves["start"] + halves[half], "") for half in ("one", "other")] if halves else []
    understood = [parse for parse in parses if parse and not parse.strangers]
    return {statement.rule for parse in understood for statement in parse.statements} if understood[1:] else set()


def read(text: str) -> tuple[list[Statement], list[Unread]]:
    statements: list[Statement] = []
    unread: list[Unread] = []
    sentences, topic = list(_sentences(text)), ""
    for sentence in sentences[:_MOST_SENTENCES]:
        short = len(sentence) <= _LONGEST_SENTENCE
        parse = _read_sentence(sentence, topic) if short else None
        if parse:
            statements += (replace(statement, sentence=sentence) for statement in parse.statements)
            unread += [Unread(sentence, parse.strangers)] if parse.strangers else []
        else:
            guesses = _guesses(sentence, topic) if short and len(unread) < _MOST_GUESSES else []
            statements += guesses
            unread.append(Unread(sentence, guessed=bool(guesses)))
        topic = parse.topic if parse else ""
    if rest := sentences[_MOST_SENTENCES:]:
        unread.append(Unread(" ".join(rest)))
    return _settled(statements), unread


def without_html(text: str) -> str:
    return unescape(_TAG.sub("", _BREAKING_TAG.sub("\n", text)))


def _sentences(text: str) -> Iterator[str]:
    text = _ABBREVIATION.sub(lambda found: "".join(filter(None, found.groups())), without_html(text))
    return (sentence.strip(" -*\t\r") for sentence in _END.split(text) if any(map(str.isalpha, sentence)))


def _without_asides(sentence: str) -> str:
    return _EXAMPLES.sub(" ", _NUMBERING.sub(" ", sentence))


def _clauses(text: str) -> list[str]:
    clauses = [clause.strip() for clause in _BREAK.split(text) if clause.strip()]
    return clauses if len(clauses) <= _MOST_CLAUSES else []


def _read_sentence(sentence: str, topic: str) -> _Parse | None:
    """Examples are passed over. So is what follows "i.e.", or a heading of the setter's own, if the rest is a rule."""
    sentence = _without_asides(sentence)
    texts = [spelled(sentence), spelled(_RESTATED.sub(" ", sentence))]
    if not texts[0].strip(" ,:") or (not texts[1].strip(" ,:") and topic):
        return _Parse((), topic)
    for text in texts[:2]:
        heading, _, rest = text.partition(" : ")
        if rest and len(heading.split()) <= 4 and not table().changes.search(heading):
            texts.append(rest)
    wordings = [clauses for text in dict.fromkeys(map(plain, texts)) if (clauses := _clauses(text))]
    for most in (0,) if table().changes.search(texts[0]) else (0, _MOST_STRANGERS):
        for clauses in wordings:
            parse = _grouped(clauses, topic, partial(_read_clause, most_strangers=most))
            if parse and len(parse.strangers) <= most:
                return parse
    return None


def _guesses(sentence: str, topic: str) -> list[Statement]:
    """The rules that leave the fewest words of a sentence unexplained."""
    clauses = _clauses(plain(spelled(_without_asides(sentence))))
    parse = _grouped(clauses, topic, _guess_clause, _LONGEST_GUESSED_GROUP)
    return [replace(statement, guessed=True, sentence=sentence) for statement in parse.statements] if parse else []


def _grouped(
    clauses: Sequence[str], topic: str, reader: Callable[[str, str], _Parse | None], longest: int = _MOST_CLAUSES
) -> _Parse | None:
    """Group the clauses so that each group states a rule, trying long groups first."""

    @cache
    def rest(start: int, topic: str) -> _Parse | None:
        if start == len(clauses):
            return _Parse((), topic)
        found = []
        for end in range(min(len(clauses), start + longest), start, -1):
            head = reader(" ".join(clauses[start:end]), topic)
            if head and (tail := rest(end, head.topic)):
                found.append(head.then(tail))
        return min(found, key=lambda parse: parse.cost, default=None)

    return rest(0, topic)


def _read_clause(text: str, topic: str, most_strangers: int) -> _Parse | None:
    found = []
    for rule, others in _words_outside(text):
        strangers = tuple(word for word in others if not word.isdecimal())
        if len(strangers) > most_strangers or any(map(_has_meaning, strangers)):
            continue
        if parse := _read_as(rule, text, topic):
            numbers = {int(word) for word in others if word.isdecimal()}
            if numbers <= {*parse.statements[0].settings.values()}:
                found.append(parse._replace(strangers=strangers))
    return _best(found)


def _guess_clause(text: str, topic: str) -> _Parse:
    """At least a third of the words must be the rule's own. A clause that resembles no rule is all strangers."""
    own = tuple(word for word in text.split() if word not in table().filler)
    likely = ((rule, others) for rule, others in _words_outside(text) if 3 * len(others) <= 2 * len(own))
    found = [parse._replace(strangers=others) for rule, others in likely if (parse := _read_as(rule, text, topic))]
    return _best(found) or _Parse((), topic, own)


def _words_outside(text: str) -> Iterator[tuple[Rule, tuple[str, ...]]]:
    """For each rule, the words of a clause that are not in its vocabulary."""
    words, uncoloured = text.split(), _COLOUR.sub("", text).split()
    for rule in table().rules.values():
        vocabulary = rule.vocabulary
        yield rule, tuple([word for word in (uncoloured if rule.on else words) if word not in vocabulary])


def _best(parses: Sequence[_Parse]) -> _Parse | None:
    """A rule that is spelled out beats one that is only named. Between equals, the first in the table wins."""
    best = min(parses, key=lambda parse: (len(parse.strangers), parse.statements[0].named), default=None)
    if best and best.statements[0].rule.together:
        return best._replace(statements=tuple(s for parse in parses for s in parse.statements if s.rule.together))
    if best and (names := best.statements[0].rule.stands_for):
        return best._replace(statements=tuple(replace(best.statements[0], rule=table().rules[name]) for name in names))
    return best


def _read_as(rule: Rule, text: str, topic: str) -> _Parse | None:
    called = pattern(rule.called).search(text) if rule.called else None
    said = next(filter(None, (pattern(says).search(text) for says in rule.says)), None)
    if not (match := said or called) or (rule.unless and re.search(rule.unless, text)):
        return None
    if text.split().count("not") > min(1, match[0].split().count("not")):
        return None
    own = tuple(_COLOUR.findall(text))
    if rule.subject:
        if not (called or rule.subject.called.search(text)):
            if not rule.subject.called.search(topic) and not (rule.called and pattern(rule.called).search(topic)):
                return None
        elif own or not rule.subject.called.search(topic) or not re.search(r"\b(?:this|these|such|same)\b", text):
            topic = text
        own = own or tuple(_COLOUR.findall(topic))
    settings: Fields = {key: _setting(value) for key, value in match.groupdict().items() if value}
    statement = Statement(rule, own if rule.on else (), settings, not said)
    return _Parse((statement,), topic, idle=len(text.split()) * rule.is_remark)


def _setting(word: str) -> int | str:
    return int(word) if word.isdecimal() else table().settings.get(word, word)


def _has_meaning(word: str) -> bool:
    """A word that some rule uses cannot be passed over in another. Nor can a number or a cell's name."""
    return word in _known() or any(map(str.isdigit, word))


@cache
def _known() -> frozenset[str]:
    return frozenset(colours.WORDS).union(*(rule.vocabulary for rule in table().rules.values()), ["onebox", "only"])


def _settled(statements: Sequence[Statement]) -> list[Statement]:
    """One statement for each rule and colour. A name gives way to the rule that is spelled out for it."""
    kept: list[Statement] = []
    for statement in sorted(
        statements, key=lambda s: (s.guessed and not s.colours, s.named, s.guessed, not s.colours, not s.settings)
    ):
        same = [at for at, other in enumerate(kept) if _restates(statement, other)]
        if not same:
            kept.append(statement)
        for at in same:
            guessed = kept[at].guessed and statement.guessed
            kept[at] = replace(kept[at], colours=kept[at].colours or statement.colours, guessed=guessed)
            if statement.rule.scoped or (statement.named and statement.rule.named_shading):
                kept.append(statement)
    return [one for one in kept if not any(_gives_way(one, other) for other in kept)]


def _restates(statement: Statement, other: Statement) -> bool:
    first, second = statement.rule, other.rule
    kin = first is second or (statement.named and bool(first.on) and first.clue_type == second.clue_type)
    if first is not second and other.named:
        return False
    agree = not statement.settings or statement.settings == other.settings
    return kin and agree and (not other.colours or set(statement.colours) <= set(other.colours))


def _gives_way(one: Statement, other: Statement) -> bool:
    overlap = not one.colours or one.colours == other.colours
    return one is not other and other.rule.name in one.rule.yields and overlap and one.guessed >= other.guessed
