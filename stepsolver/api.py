"""The public calls. They join the core to the techniques and the reports."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from stepsolver import readers
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.deduction import Technique
from stepsolver.model.errors import NoHintError, PuzzleError
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Hint, Position, SolvePath
from stepsolver.readers.stored import declined, reconcile
from stepsolver.solving import outcome
from stepsolver.solving.attempt import Options
from stepsolver.words.phrases import counted

if TYPE_CHECKING:
    from stepsolver.advice import Advice

TIME_LIMIT = 120.0


def load(source: str | Path, looks: Mapping[str, str] | None = None) -> Puzzle:
    """Read a puzzle from a file, a link, a one-line grid, `-` or `sample:NAME`. Raises PuzzleError.

    `looks` gives the rule of a link's drawings, as in {"purple line": "renban"}.
    """
    return readers.load(source, looks)


def solve(
    puzzle: Puzzle,
    *,
    time_limit: float = TIME_LIMIT,
    bifurcation: bool = True,
    uniqueness: bool = True,
    max_rating: float | None = None,
    exclude: Iterable[str] = (),
    avoid: int | None = None,
    progress: Callable[[float, str], None] | None = None,
) -> SolvePath:
    """Find and grade a solve path.

    The result has `status`, `message`, `steps`, `solution` and `grade`. `exclude` names techniques to leave out.
    `avoid` is the number, from 1, of a clue to put off for as long as steps can be made without it.
    `progress` is called now and then with the share decided, from 0 to 1, and what is being tried. The time limit
    and Ctrl-C both give the status "time-limit", with the steps found so far.
    """
    from stepsolver.solving.avoiding import put_off, with_remark
    from stepsolver.techniques.ladder import ladder

    if avoid is not None and not 1 <= avoid <= len(puzzle.clues):
        raise PuzzleError(f"There is no clue {avoid} to avoid: the puzzle has {counted(len(puzzle.clues), 'clue')}.")
    clock = Clock(time_limit, watchdog=bool(puzzle.clues))
    try:
        options = _options(bifurcation, uniqueness, max_rating, exclude, progress)
        if refusal := declined(puzzle):
            return refusal
        opening = partial(put_off, avoid - 1, ladder) if avoid else None
        path = reconcile(outcome.solve(puzzle, clock.enforce(lambda: ladder(puzzle.rules)), options, clock, opening))
        return with_remark(path, avoid - 1) if avoid else path
    except (OutOfTimeError, KeyboardInterrupt) as error:
        return outcome.unstarted(puzzle, error)


def check(puzzle: Puzzle, *, time_limit: float = TIME_LIMIT) -> SolvePath:
    """Count solutions without looking for a path. The result is that of `solve`, with no steps and no grade."""
    return declined(puzzle) or reconcile(outcome.count_solutions(puzzle, Clock(time_limit)))


def hint(
    puzzle: Puzzle,
    position: str | Path | Position | None = None,
    level: int = 3,
    *,
    every: bool = False,
    shaded: str = "",
    unshaded: str = "",
    time_limit: float = TIME_LIMIT,
    uniqueness: bool = True,
    max_rating: float | None = None,
    exclude: Iterable[str] = (),
    progress: Callable[[float, str], None] | None = None,
) -> Hint:
    """Help a player who has reached `position`, a file or a one-line grid.

    Level 1 says where to look, 2 which idea to use, and 3 gives the steps. `every` lists all steps now open.
    The result has `status`, `text`, `cells` and `steps`. If the puzzle has several solutions, the steps hold in all
    that fit the position. Raises PuzzleError if it has none, or no step is found in time.
    """
    from stepsolver.readers.position import load_position
    from stepsolver.solving.hints import Adviser
    from stepsolver.techniques.classic.instances import instances
    from stepsolver.techniques.ladder import ladder

    if level not in (1, 2, 3):
        raise PuzzleError(f"The hint level must be 1, 2 or 3, not {level}.")
    if isinstance(position, str | Path):
        position = load_position(position, puzzle, shaded, unshaded)
    entries = position or Position()
    options = _options(True, uniqueness, max_rating, exclude, progress)
    clock = Clock(time_limit)
    verdict = declined(puzzle) or reconcile(outcome.count_solutions(puzzle, clock))
    adviser = Adviser(verdict, ladder, instances, options, clock)
    try:
        return clock.enforce(lambda: adviser.hint(entries, level, every))
    except OutOfTimeError:
        raise NoHintError("No step was found within the time limit.", "time-limit") from None


def render(result: "SolvePath | Hint | Advice", format: str = "text") -> str:
    """A path or a hint as "text", "markdown", "json" or "html". The answer to a setter's question is text or JSON."""
    from stepsolver import reports

    if not isinstance(result, SolvePath | Hint):
        from stepsolver.reports import advice

        return advice.write(result, format)
    return reports.render_hint(result, format) if isinstance(result, Hint) else reports.render(result, format)


def _options(
    bifurcation: bool,
    uniqueness: bool,
    max_rating: float | None,
    exclude: Iterable[str],
    progress: Callable[[float, str], None] | None,
) -> Options:
    barred = frozenset(technique_named(name).name for name in ([exclude] if isinstance(exclude, str) else exclude))
    return Options(bifurcation, uniqueness, math.inf if max_rating is None else max_rating, barred, progress)


def technique_named(name: str) -> Technique:
    """Look a technique up in any case, suggesting the nearest name for a misspelt one."""
    from difflib import get_close_matches

    known, wanted = _techniques(), "-".join(name.lower().replace("_", " ").split())
    if wanted not in known:
        near = get_close_matches(wanted[:80], known, 1)
        advice = f"Did you mean {near[0]!r}?" if near else "`stepsolver techniques` lists them."
        raise PuzzleError(f"There is no technique {name!r}. {advice}")
    return known[wanted]


def catalogue() -> list[Technique]:
    """Every technique, easiest first."""
    from stepsolver.solving.trials.names import TECHNIQUES
    from stepsolver.techniques.ladder import FAMILIES, declared

    found = {*TECHNIQUES, *(technique for family in FAMILIES for technique in declared(family))}
    return sorted(found, key=lambda technique: (technique.rating, technique.name))


@cache
def _techniques() -> dict[str, Technique]:
    return {name: technique for technique in catalogue() for name in (technique.name, *technique.formerly)}
