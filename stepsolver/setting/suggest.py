"""What to add to a puzzle: until it has one solution, or, if it has, until it needs no trial."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from stepsolver import api
from stepsolver.advice import Addition, Suggestions
from stepsolver.model.board import Filling
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Status
from stepsolver.setting import proposals
from stepsolver.setting.document import Document, file_of, read
from stepsolver.setting.easing import easing
from stepsolver.setting.narrowing import narrowing, some_solution
from stepsolver.setting.proposals import Proposal
from stepsolver.setting.rulesets import Entry
from stepsolver.words.phrases import counted

_DRAWS, _QUICK_SIZE = 10, 6
"""How many solutions are tried, on grids up to that size, for one that needs few givens and stated shades."""


class _Plan(NamedTuple):
    solution: Filling
    chosen: list[Proposal]

    @property
    def entries(self) -> int:
        return sum(not proposal.clue for proposal in self.chosen)


def suggest(
    puzzle: Puzzle, types: Iterable[str] = (), *, seed: int = 0, time_limit: float = api.TIME_LIMIT
) -> Suggestions:
    """Suggest clues of these `types`, by default like the puzzle's own, and givens where those are not enough.

    The same `seed` gives the same suggestions. From an empty grid, they are a whole puzzle.
    """
    clock = Clock(time_limit)
    tools = proposals.tools_of(puzzle, [types] if isinstance(types, str) else list(types))
    verdict = api.check(puzzle, time_limit=time_limit)
    if verdict.status not in ("solved", "multiple"):
        return _result(puzzle, verdict.status, f"Nothing can be suggested. {verdict.message}")
    plans: list[_Plan] = []
    late = ""
    try:
        clock.enforce(lambda: plans.extend(_plans(puzzle, verdict.solution, tools, clock, Random(seed))))
    except (OutOfTimeError, KeyboardInterrupt):
        if not plans:
            return _result(puzzle, "time-limit", "Time ran out before enough was found to add.")
        late = " Time ran out, so fewer may do."
    solution, chosen = min(plans, key=lambda plan: (plan.entries, len(plan.chosen)))
    if not chosen:
        return _result(puzzle, "solved", "The puzzle has one solution, and needs no trial.")
    additions = sorted((proposal.addition for proposal in chosen), key=lambda addition: not addition.clue)
    gain = "needs no trial" if verdict.solution else "has one solution"
    message = f"With {counted(len(additions), 'addition')}, the puzzle {gain}.{late}"
    text = with_additions(file_of(puzzle), puzzle, additions, keep_solution=_is_stored(puzzle, solution))
    return Suggestions(read(text), "solved", message, tuple(additions), text)


def _plans(
    puzzle: Puzzle, only: Filling | None, tools: Sequence[Entry], clock: Clock, random: Random
) -> Iterator[_Plan]:
    """`only` is the solution of a unique puzzle. For another, solutions are drawn at random."""
    for _ in range(_DRAWS if tools and not only and puzzle.board.size <= _QUICK_SIZE else 1):
        solution, chosen = only or some_solution(puzzle, clock, random), list[Proposal]()
        pools = proposals.clues(puzzle, solution, tools, random), proposals.entries(puzzle, solution)
        for chosen in (easing if only else narrowing)(puzzle, solution, pools, clock, random):
            yield _Plan(solution, chosen)
        if not _Plan(solution, chosen).entries:
            return


def with_additions(text: str, puzzle: Puzzle, additions: Sequence[Addition], *, keep_solution: bool = True) -> str:
    """The puzzle's file with these added."""
    board, document, givens = puzzle.board, Document(text), dict(puzzle.givens)
    for addition in additions:
        if addition.clue:
            document.add_clue(addition.clue)
        elif addition.given and addition.digit is not None:
            givens[board.names.index(addition.given)] = addition.digit
            document.set_givens(board, givens)
        elif addition.shade:
            document.set_shade(board, [board.names.index(addition.shade)], addition.shaded)
    if not keep_solution:
        document.drop_solution()
    return document.text


def _result(puzzle: Puzzle, status: Status, message: str) -> Suggestions:
    return Suggestions(puzzle, status, message, (), file_of(puzzle))


def _is_stored(puzzle: Puzzle, solution: Filling) -> bool:
    digits = all(
        stored in (None, digit) for stored, digit in zip(puzzle.stored_digits or (), solution.digits, strict=False)
    )
    return digits and puzzle.stored_shading in (None, solution.shaded)
