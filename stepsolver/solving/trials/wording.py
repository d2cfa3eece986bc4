"""A trial in one paragraph: as much of its story as fits."""

from collections.abc import Callable, Sequence

from stepsolver.model.board import Board
from stepsolver.model.deduction import Deduction, Kind, Technique
from stepsolver.model.facts import Excludes, Holds, Lacks, Shade, cells_of
from stepsolver.words.claims import claims
from stepsolver.words.phrases import counted, listed

_LONGEST_STORY = 380
"""A what-if tells its sub-steps in its own text as far as this many characters allow."""
_LONGEST_ENDING = 380


def split_text(board: Board, split: str, cases: Sequence[Sequence[Deduction]], length: int, kind: Kind) -> str:
    ending = "Both cases agree" if len(cases) == 2 else "All cases agree"
    if kind != "what-if":
        return f"A long trial. {split} {ending}, after {length} steps in all."
    for chain in (_chain, _bare_chain):
        stories = [_case_story(board, case, chain) for case in cases]
        if sum(map(len, stories)) <= _LONGEST_STORY:
            return f"{split} {' '.join(stories)} {ending}."
    return f"{split} {ending}, after {counted(length, 'step')} in all."


def _brief(board: Board, step: Deduction) -> str:
    """A sub-step's result as a clause."""
    decided = [fact for fact in step.conclusions if not isinstance(fact, Lacks | Excludes)]
    return claims(board, [board.full] * len(board.cells), decided or step.conclusions)


def _chain(board: Board, steps: Sequence[Deduction]) -> str:
    return "; ".join(f"{_brief(board, step)} ({_inline(step.technique)})" for step in steps)


def _bare_chain(board: Board, steps: Sequence[Deduction]) -> str:
    """Only the digits and shades that fall, and the last result."""
    deciding = [step for step in steps[:-1] if any(isinstance(f, Holds | Shade) for f in step.conclusions)]
    return "; ".join(_brief(board, step) for step in (*deciding, *steps[-1:]))


def _inline(technique: Technique) -> str:
    title = technique.title
    return title if title[1:] != title[1:].lower() else title.lower()


def _case_story(board: Board, case: Sequence[Deduction], chain: Callable[[Board, Sequence[Deduction]], str]) -> str:
    opening, *rest = case
    if not rest:
        return f"If {_brief(board, opening)}, the result follows at once."
    if rest[-1].kind == "contradiction":
        return f"If {_brief(board, opening)}, a rule breaks ({_inline(rest[-1].technique)})."
    return f"If {_brief(board, opening)}, then {chain(board, rest)}."


def refutation_text(board: Board, steps: Sequence[Deduction], length: int, kind: Kind) -> str:
    opening, *middle, ending = steps
    broken = ending.argument
    if len(broken) > _LONGEST_ENDING:
        broken = f"The last sub-step shows how ({_inline(ending.technique)})."
    guess = _brief(board, opening)
    if kind == "bifurcation":
        inner = sum(bool(step.steps) for step in middle)
        nesting = f", with {counted(inner, 'further trial')} among them" if inner else ""
        return f"A long trial: suppose {guess}. After {counted(length, 'step')}{nesting}, a rule breaks. {broken}"
    question = f"What if {guess.replace(' is ', ' were ', 1)}?"
    if not middle:
        return f"{question} {broken}"
    for story in (
        f"Then {_chain(board, middle)}.",
        f"Then, in {counted(length, 'step')}: {_bare_chain(board, middle)}.",
    ):
        if len(story) + len(broken) <= _LONGEST_STORY:
            return f"{question} {story} Now a rule breaks. {broken}"
    decided = cells_of(f for step in middle for f in step.conclusions if isinstance(f, Holds | Shade))
    through = listed(board.names[cell] for cell in (decided or cells_of(middle[-1].conclusions))[:5])
    return f"{question} Follow that for {counted(length, 'step')}, by way of {through}. Now a rule breaks. {broken}"
