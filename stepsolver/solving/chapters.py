"""The solve in a few paragraphs: a chapter for each key step, within a fixed number of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from typing import overload

from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Chapter, Step
from stepsolver.solving import chapter_words as words
from stepsolver.solving.chapter_gains import Progress
from stepsolver.solving.chapter_titles import Names
from stepsolver.solving.highlights import NOTABLE, Idea, ideas, is_plain

MOST_WORDS = 600
"""In all the titles and texts together."""
_LONGEST_TITLE = 12
_LONGEST_PASSAGE = 85
_MOST_ASIDES = 2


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


@dataclass
class _Passage:
    """Whole sentences, which give way to fuller ones if there is room. Each of those comes with its urgency."""

    text: str
    fuller: Sequence[tuple[tuple[int, float], str]]


# The order in which words are spent.
_KEY_RESULT, _TRIALS, _GAIN, _KEY_OUTLINE, _REPEATS, _KEY_ARGUMENT, _ASIDE = range(7)


def tell(puzzle: Puzzle, steps: Sequence[Step]) -> tuple[Chapter, ...]:
    """One chapter for each key step, and one for what comes before the first."""
    if not steps:
        return ()
    names, progress, found = Names(puzzle), Progress(puzzle), ideas(steps)
    starts = sorted({0, *(place for place, step in enumerate(steps) if step.key)})
    spans = [range(first, end) for first, end in pairwise([*starts, len(steps)])]
    titles: list[str] = []
    drafts, told = [], {step.technique for step in steps if step.key}
    for span in spans:
        own = [idea for idea in found if idea.places[0] in span]
        titles.append(next(title for title in _titles(names, steps, span) if title not in titles))
        drafts.append(list(_passages(names, progress, steps, span, own, told)))
    _spend(MOST_WORDS - sum(map(_length, titles)), [passage for draft in drafts for passage in draft])
    return tuple(
        Chapter(title, " ".join(passage.text for passage in draft if passage.text), span[0], span[-1])
        for title, draft, span in zip(titles, drafts, spans, strict=True)
    )


def _length(text: str) -> int:
    return len(text.split())


def _titles(names: Names, steps: Sequence[Step], span: range) -> Iterator[str]:
    """The best first, and without end."""
    first = steps[span[0]]
    wanted = names.titles(first) if first.key else names.opening_titles(steps[: span.stop])
    fitting = [title for title in wanted if _length(title) <= _LONGEST_TITLE] or [f"Around {names.cell(first)}"]
    yield from fitting
    yield from (f"{fitting[0]}, part {part}" for part in count(2))


def _passages(
    names: Names, progress: Progress, steps: Sequence[Step], span: range, own: list[Idea], told: set[str]
) -> Iterator[_Passage]:
    """The idea that opens a chapter, what it yields, and the other ideas on the way. It adds to `told` and `progress`."""
    opening = not steps[span[0]].key
    lead = _lead(steps, span) if opening else own[0]
    said = lead.places if lead else []
    if lead:
        step = steps[said[0]]
        tellings = zip((_KEY_RESULT, _KEY_OUTLINE, _KEY_ARGUMENT), words.tellings(names, step), strict=True)
        yield _Passage("", [((stage, -lead.worth), text) for stage, text in tellings])
        yield _Passage("", [((_TRIALS if step.steps else _REPEATS, 0), words.repeats(names, [steps[p] for p in said]))])
        told.add(step.technique)
    rest = [steps[place] for place in span if place not in said]
    gain = progress.advance(steps[span.start : span.stop])
    yield _Passage(
        words.bare_gain(gain),
        [((_GAIN, 0), words.gain(names, gain, rest, span.start, bool(lead), span.stop == len(steps)))],
    )
    yield _Passage("", [((_TRIALS, 0), words.other_trials(names, rest))])
    others = [idea for idea in own if idea.places[0] not in said and _is_news(steps[idea.places[0]], told)]
    best = sorted(others, key=lambda idea: -idea.worth)[:_MOST_ASIDES]
    for idea in sorted(best, key=lambda idea: idea.places[0]):
        if _is_news(step := steps[idea.places[0]], told):
            told.add(step.technique)
            yield _Passage("", [((_ASIDE, -idea.worth), words.aside(step, len(told)))])


def _is_news(step: Step, told: set[str]) -> bool:
    return step.kind == "direct" and step.rating > NOTABLE and step.technique not in told


def _lead(steps: Sequence[Step], span: range) -> Idea | None:
    """The way in, where no key step gives it: the first idea of a variant's own, with its repeats."""
    first = next((place for place in span if not is_plain(steps[place])), None)
    if first is None:
        return None
    return Idea([first])


def _spend(words_left: int, passages: Sequence[_Passage]) -> None:
    words_left -= sum(_length(passage.text) for passage in passages)
    offers = [(urgency, text, passage) for passage in passages for urgency, text in passage.fuller]
    for _, text, passage in sorted(offers, key=lambda offer: offer[0]):
        cost = _length(text) - _length(passage.text)
        if cost <= words_left and _length(text) <= _LONGEST_PASSAGE:
            passage.text, words_left = text, words_left - cost
