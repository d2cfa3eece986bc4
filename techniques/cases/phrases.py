"""Phrases that this family's sentences share."""

from collections.abc import Iterable, Sequence
from itertools import islice

from stepsolver.model.board import Board, Masks
from stepsolver.words.phrases import listed, named, options

LONGEST_TEXT = 370
_LONGEST_GIVEN = 90


def given(board: Board, masks: Masks, cells: Sequence[int]) -> str:
    """What is known of some cells, to follow "with": "r1c1 (3 or 4) and r1c2 (shaded)"."""
    text = listed(f"{board.names[cell]} ({options(board, masks[cell])})" for cell in cells)
    if len(text) > _LONGEST_GIVEN:
        return f"the candidates left in {named(board, cells, most=5)}"
    return text or "any digits"


def as_many_as_fit(opening: str, sentences: Iterable[str], rest: str = "The same check rules out the rest.") -> str:
    """The opening and the sentences. Past the longest text, `rest` stands for all but the first few."""
    text, later = opening, iter(sentences)
    for place, sentence in enumerate(later):
        if place and len(text) + len(sentence) > LONGEST_TEXT:
            ending = " ".join([sentence, *islice(later, 2)])
            fits = len(text) + len(ending) <= LONGEST_TEXT + len(rest) and next(later, None) is None
            return f"{text} {ending if fits else rest}"
        text = f"{text} {sentence}"
    return text
