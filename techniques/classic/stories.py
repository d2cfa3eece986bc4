"""What follows from supposing one candidate, trimmed to the singles that its ending needs, and told as sub-steps."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from stepsolver.engine.last_digit import NAKED_SINGLE
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Holds
from stepsolver.model.grid import Grid
from stepsolver.techniques.classic.survey import Choice, Survey, conflicts
from stepsolver.techniques.houses.evidence import confined, limited
from stepsolver.techniques.houses.singles import HIDDEN_SINGLE_BOX, HIDDEN_SINGLE_LINE
from stepsolver.words.digits import a_digit
from stepsolver.words.phrases import listed


class Squeeze(NamedTuple):
    """The true candidates in `causes` remove the rivals of `candidate` in a house, or else in its cell."""

    candidate: int
    house: House | None
    causes: int


class Story(NamedTuple):
    """A supposed candidate and the singles that follow. In `failure`, the causes remove the candidate itself too."""

    supposed: int
    singles: tuple[Squeeze, ...]
    failure: Squeeze | None = None


def follow(survey: Survey, choices: Sequence[Choice], supposed: int, target: int = 0) -> Story:
    """Place singles in rounds until a choice is empty or the `target` candidate goes. One of those must happen."""
    clash = conflicts(survey.rules)
    live, true = survey.live & ~clash[supposed], 1 << supposed
    needs = {supposed: true}
    singles: list[Squeeze] = []
    while not target or live & target:
        narrowed = [(choice, left) for choice in choices if not (left := choice.bits & live) & left - 1]
        endings = [_blame(choice, 0, true, needs, clash) for choice, left in narrowed if not left]
        if endings:
            support, failure = min(endings, key=lambda ending: ending[0].bit_count())
            return Story(supposed, tuple(s for s in singles if support >> s.candidate & 1), failure)
        forced = [_blame(choice, left, true, needs, clash) for choice, left in narrowed if not left & true]
        assert forced, "the lanes and the story disagree"
        for support, single in sorted(forced, key=lambda option: option[0].bit_count()):
            if (live & ~true) >> single.candidate & 1:
                needs[single.candidate] = support | 1 << single.candidate
                true |= 1 << single.candidate
                live &= ~clash[single.candidate]
                singles.append(single)
    support = min((needs[c] for c in members(true & clash[target.bit_length() - 1])), key=int.bit_count)
    return Story(supposed, tuple(single for single in singles if support >> single.candidate & 1))


def _blame(choice: Choice, left: int, true: int, needs: dict[int, int], clash: list[int]) -> tuple[int, Squeeze]:
    """Few true candidates that leave only `left` of a choice, and all that those rest on, as `needs` has it."""
    support = causes = 0
    for options in sorted((clash[c] & true for c in members(choice.bits ^ left)), key=int.bit_count):
        if not options & causes:
            cause = options.bit_length() - 1
            if options & options - 1:
                cause = min(((needs[c] | support).bit_count(), c) for c in members(options))[1]
            support |= needs[cause]
            causes |= 1 << cause
    return support, Squeeze((left or choice.bits).bit_length() - 1, choice.house, causes)


def holds(board: Board, candidate: int) -> Holds:
    rank, cell = divmod(candidate, len(board.cells))
    return Holds(cell, rank)


def stated(board: Board, candidate: int) -> str:
    """As in "r1c1 is 5"."""
    fact = holds(board, candidate)
    return f"{board.names[fact.cell]} is {fact.rank + board.low}"


def known(grid: Grid, candidate: int, house: House | None) -> list[Fact]:
    """Premises that a candidate has no rivals in a house, or else in its cell, but those that it has now."""
    fact = holds(grid.board, candidate)
    return confined(grid, house, fact.rank) if house else limited(grid, (fact.cell,))


def sub_steps(technique: Technique, grid: Grid, story: Story, outside: list[Fact]) -> Iterator[Deduction]:
    """The steps of one case. Their premises that hold outside the case are added to `outside`."""
    board = grid.board
    opening = partial(_tell_supposed, board, story.supposed)
    yield Deduction(technique, (), (holds(board, story.supposed),), opening, kind="assume")
    for squeeze in (*story.singles, *filter(None, (story.failure,))):
        house, premises = squeeze.house, known(grid, squeeze.candidate, squeeze.house)
        outside += premises
        facts = (*premises, *(holds(board, cause) for cause in members(squeeze.causes)))
        marks = Marks((house.cells,)) if house else Marks(cells=(holds(board, squeeze.candidate).cell,))
        reason = partial(_tell_squeeze, board, squeeze, squeeze is story.failure)
        if squeeze is story.failure:
            yield Deduction(technique, facts, (), reason, marks=marks, kind="contradiction")
        else:
            single = (HIDDEN_SINGLE_BOX if house.kind == "box" else HIDDEN_SINGLE_LINE) if house else NAKED_SINGLE
            yield Deduction(single, facts, (holds(board, squeeze.candidate),), reason, marks=marks)


def _tell_supposed(board: Board, candidate: int) -> str:
    return f"Suppose that {stated(board, candidate)}."


def squeezed(board: Board, squeeze: Squeeze, count: str) -> str:
    """As in "row 3 has no place left for a 5" and "r1c1 has one digit left"."""
    fact = holds(board, squeeze.candidate)
    if squeeze.house:
        return f"{squeeze.house.name} has {count} place left for {a_digit(board, fact.rank)}"
    return f"{board.names[fact.cell]} has {count} digit left"


def _tell_squeeze(board: Board, squeeze: Squeeze, fails: bool) -> str:
    facts = sorted(holds(board, cause) for cause in members(squeeze.causes))
    causes = listed(f"{fact.rank + board.low} in {board.names[fact.cell]}" for fact in facts)
    result = squeezed(board, squeeze, "no" if fails else "one")
    return f"With {causes}, {result}." if causes else f"Already {result}."
