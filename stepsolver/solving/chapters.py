"""The solve in a few paragraphs: a chapter for each main idea, within a fixed number of words."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from itertools import count, pairwise
from typing import NamedTuple, overload

from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Chapter, Step
from stepsolver.solving import chapter_words as words
from stepsolver.solving.chapter_gains import Gain, Progress
from stepsolver.solving.chapter_titles import Names
from stepsolver.solving.chapter_words import length
from stepsolver.solving.highlights import Idea, chapter_starts, ideas, is_plain, pattern

MOST_WORDS = 600
"""In all the titles and texts together."""
_LONGEST_TITLE = 12
_LONGEST_PASSAGE = 110
_LONGEST_ASIDE = 45
_LEAST_ASIDE_RATING = 3.0
_OPENING_STEPS = 12


@dataclass(frozen=True)
class Chapters(Sequence[Chapter]):
    """A path's chapters, written when they are first read, since grading a collection never reads them."""

    puzzle: Puzzle
    steps: tuple[Step, ...]

    @cached_property
    def _written(self) -> tuple[Chapter, ...]:
        return tell(self.puzzle, self.steps)

    @overload
    def __getitem__(self, index: int) -> Chapter: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Chapter]: ...
    def __getitem__(self, index: int | slice) -> Chapter | Sequence[Chapter]:
        return self._written[index]

    def __len__(self) -> int:
        return len(self._written)

    def __repr__(self) -> str:
        return repr(self._written)


class _Need(IntEnum):
    """The order in which words are spent."""

    RESULT = auto()
    TRIALS = auto()
    GAIN = auto()
    ARGUMENT = auto()
    REPEATS = auto()
    DETAIL = auto()
    ASIDE = auto()


class _Offer(NamedTuple):
    need: _Need
    text: str
    worth: float = 0.0


class _Passage:
    """Whole sentences, which give way to each fuller offer that there is room for."""

    def __init__(self, *offers: _Offer, text: str = "") -> None:
        self.offers, self.text = offers, text


def tell(puzzle: Puzzle, steps: Sequence[Step]) -> tuple[Chapter, ...]:
    if not steps:
        return ()
    spans = [range(first, end) for first, end in pairwise([*chapter_starts(steps), len(steps)])]
    teller = _Teller(puzzle, steps, spans)
    titles, drafts = [teller.title(span) for span in spans], [teller.passages(span) for span in spans]
    _spend(MOST_WORDS - sum(map(length, titles)), [passage for draft in drafts for passage in draft])
    return tuple(
        Chapter(title, " ".join(passage.text for passage in draft if passage.text), span[0], span[-1])
        for title, draft, span in zip(titles, drafts, spans, strict=True)
    )


def _spend(words_left: int, passages: Sequence[_Passage]) -> None:
    """The titles and the passages' first texts are short enough to fit always."""
    words_left -= sum(length(passage.text) for passage in passages)
    offers = [(offer, passage) for passage in passages for offer in passage.offers]
    for offer, passage in sorted(offers, key=lambda pair: (pair[0].need, -pair[0].worth)):
        cost = length(offer.text) - length(passage.text)
        if cost <= words_left and length(offer.text) <= _LONGEST_PASSAGE:
            passage.text, words_left = offer.text, words_left - cost


class _Teller:
    """Drafts chapters in order, and remembers what it has said so as not to say it twice."""

    def __init__(self, puzzle: Puzzle, steps: Sequence[Step], spans: Sequence[range]) -> None:
        self.steps, self.ideas = steps, ideas(steps)
        self.names, self.progress = Names(puzzle), Progress(puzzle)
        self.titles: set[str] = set()
        self.means: set[str] = set()
        self.told: set[Hashable] = {pattern(steps[span[0]]) for span in spans}

    def title(self, span: range) -> str:
        title = next(title for title in self._titles(span) if title not in self.titles)
        self.titles.add(title)
        return title

    def _titles(self, span: range) -> Iterator[str]:
        """The best first, and without end."""
        names, first = self.names, self.steps[span[0]]
        if self._is_led(span):
            wanted = names.titles(first)
        else:
            lead = self._lead(span)
            wanted = names.opening_titles(self.steps[: span.stop], self.steps[lead.places[0]] if lead else None)
        fitting = [title for title in wanted if length(title) <= _LONGEST_TITLE] or [f"Around {names.cell(first)}"]
        yield from fitting
        yield from (f"{fitting[0]}, part {part}" for part in count(2))

    def _is_led(self, span: range) -> bool:
        """Whether its first step is its idea. A path may open on routine instead."""
        return span[0] > 0 or self.steps[0].key

    def passages(self, span: range) -> list[_Passage]:
        """The idea that opens a chapter, what it yields, and the other ideas on the way."""
        lead = self._lead(span)
        run = [self.steps[place] for place in lead.places] if lead else []
        rest = [self.steps[place] for place in span if not lead or place not in lead.places]
        opening = list(self._idea(run, lead.worth)) if lead else []
        trials = _Passage(
            _Offer(_Need.TRIALS, words.trials_counted(rest)), _Offer(_Need.REPEATS, words.trials(run, rest))
        )
        naming = _Passage(_Offer(_Need.GAIN, words.convention(rest)))
        on_the_way = [trials, *self._aside(span)]
        gain = self.progress.advance(self.steps[span.start : span.stop])
        yields = self._yield(gain, rest, follows=bool(lead))
        if gain.finished and lead:
            return [*opening, naming, *on_the_way, yields]
        ending = []
        if span.stop == len(self.steps) and not gain.finished:
            short, full = words.unfinished(self.steps[-1])
            ending.append(_Passage(_Offer(_Need.RESULT, full), text=short))
        return [*opening, naming, yields, *on_the_way, *ending]

    def _lead(self, span: range) -> Idea | None:
        """The idea of its first step, or else the most telling of the first steps that use the variant's own rules."""
        steps = self.steps
        if self._is_led(span):
            return next((idea for idea in self.ideas if idea.places[0] == span[0]), self._with_repeats(span[0], span))
        own = [place for place in span if not is_plain(steps[place]) and steps[place].kind in ("direct", "convention")]
        if not own:
            return None
        best = max(own[:_OPENING_STEPS], key=lambda p: steps[p].rating * len(steps[p].deduction.conclusions) ** 0.5)
        return self._with_repeats(best, span)

    def _with_repeats(self, first: int, span: range) -> Idea:
        idea = pattern(self.steps[first])
        return Idea([first, *(place for place in span if place != first and pattern(self.steps[place]) == idea)])

    def _idea(self, run: Sequence[Step], worth: float) -> Iterator[_Passage]:
        self.told.add(pattern(run[0]))
        tellings = zip((_Need.RESULT, _Need.ARGUMENT, _Need.DETAIL), words.tellings(self.names, run[0]), strict=False)
        yield _Passage(*(_Offer(need, text, worth) for need, text in tellings))
        yield _Passage(
            _Offer(_Need.REPEATS if run[0].kind == "direct" else _Need.TRIALS, words.repeats(self.names, run))
        )

    def _aside(self, span: range) -> Iterator[_Passage]:
        """The best idea of the chapter that nothing else tells."""
        for idea in sorted(self.ideas, key=lambda idea: -idea.worth):
            step = self.steps[idea.places[0]]
            news = idea.places[0] in span and step.kind == "direct" and pattern(step) not in self.told
            if news and step.rating > _LEAST_ASIDE_RATING and length(step.deduction.argument) <= _LONGEST_ASIDE:
                self.told.add(pattern(step))
                yield _Passage(_Offer(_Need.ASIDE, words.aside(step), idea.worth))
                return

    def _yield(self, gain: Gain, rest: Sequence[Step], follows: bool) -> _Passage:
        means = self.names.means(rest)
        fresh = means if gain.finished or not self.means.issuperset(means) else []
        self.means.update(means)
        return _Passage(_Offer(_Need.GAIN, words.gain(self.names, gain, fresh, follows)), text=words.bare_gain(gain))
