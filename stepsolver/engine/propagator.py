"""The one contract of techniques: a propagator reads a grid, and yields what follows, each with its reason."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, NamedTuple

from stepsolver.engine.removals import covers, present
from stepsolver.model.board import Removals
from stepsolver.model.deduction import NO_MARKS, Deduction, Marks, Technique
from stepsolver.model.facts import Relation
from stepsolver.model.grid import Grid
from stepsolver.words.claims import nothing_left

BROKEN: Removals = ()
"""What is inferred, and what a reason is asked for, when a rule is broken: no removal would mend that."""


class Wording(NamedTuple):
    """The argument in whole sentences without the closing "So ...", its picture, and its name if not the usual.

    `cause` is the argument in a few words, which a what-if puts after the result: "its only place in row 4".
    """

    text: str
    marks: Marks = NO_MARKS
    technique: Technique | None = None
    cause: str = ""


class Reason(NamedTuple):
    """Why some removals hold, as data. `words` is a wording function with its arguments, called only if shown.

    premises:  the candidates that must be gone, for all of the inference's removals that are wanted or gone already.
               State them where that is easy, since they then cost nothing to find.
               The words may speak of these alone.
    reads:     without `premises`, the variables that the argument may rest on; by default, all of the propagator's.
               The engine forgets what it can of them while the propagator still `proves` the removals, and asks for
               the reason again on the grid that the reader sees.
    clues:     those that it cites, if not the propagator's.
    relations: the links and lemmas of `grid.relations` that it uses.
    target:    set by the engine: the variable that a broken rule leaves with nothing.
    """

    words: Callable[[], Wording]
    premises: Removals | None = None
    reads: Iterable[int] | None = None
    clues: tuple[int, ...] | None = None
    relations: tuple[Relation, ...] = ()
    target: int | None = None


def worded(words: Callable[..., Wording], *data: object) -> Callable[[Removals], Reason]:
    """The reason that is just `words(*data, wanted)`, and leaves its premises to the engine."""
    return lambda wanted: Reason(partial(words, *data, wanted))


class Inference(NamedTuple):
    """Removals, or `BROKEN`, with a lazy reason: `reason(wanted)` argues for any part of them that is in the grid.

    An inference is one idea, and becomes one step. Where it is quicker to find many at once, `split(wanted)` parts
    them into ideas afterwards. Removals may be gone already, and may leave a variable nothing.
    """

    removals: Removals
    reason: Callable[[Removals], Reason]
    split: Callable[[Removals], Iterable[Removals]] | None = None

    def ideas(self, wanted: Removals) -> list[Removals]:
        return list(self.split(wanted)) if self.split and wanted else [wanted]

    def as_broken(self, grid: Grid) -> "Inference | None":
        """Itself if a rule is broken. One idea that leaves a variable nothing is a broken rule too."""
        masks = grid.masks
        for variable, mask in self.removals:
            if not masks[variable] & ~mask and len(self.ideas(last := ((variable, masks[variable]),))) == 1:
                return Inference(BROKEN, partial(self._emptying, grid, last))
        return None if self.removals else self

    def _emptying(self, grid: Grid, last: Removals, _: Removals) -> Reason:
        reason, variable = self.reason(last), last[0][0]

        def words() -> Wording:
            wording = reason.words()
            return wording._replace(text=f"{wording.text} {nothing_left(grid.rules, *last[0])}")

        premises = reason.premises if reason.premises is None else (*reason.premises, *grid.gone([variable]))
        return reason._replace(words=words, premises=premises, target=variable)


class Propagator(ABC):
    """A pure function of the masks of `variables`, which serves the ladder and trials alike.

    It must be sound for any masks, none of them empty, and may rely on nothing but the base rules and the clues that
    it cites. It sleeps until one of its variables changes, and its results are cached by their masks. It may remove
    candidates from other variables, but must not read them.

    technique: the easiest that it tells, which is its place on the ladder.
    cost:      the work of one call, in microseconds, roughly. Trials run cheap propagators first.
    seldom:    few calls find anything, so in trials it waits as if it cost several times as much.
    wakes_on:  "shades" or "digits" if nothing else about a cell matters to it. With "relations" it reads shades and
               `grid.relations`.
    used:      "stuck" is on the ladder, but after short what-ifs in a puzzle with clues.
    easier:    weaker forms, easiest first. They join the ladder, and a step is told by the first that proves it.
    """

    technique: Technique
    variables: tuple[int, ...]
    clues: tuple[int, ...] = ()
    cost: int = 10
    seldom = False
    wakes_on: Literal["shades", "digits", "relations", "anything"] = "anything"
    used: Literal["ladder", "stuck", "trials", "both"] = "both"
    easier: tuple["Propagator", ...] = ()

    @abstractmethod
    def infer(self, grid: Grid) -> Iterable[Inference | Deduction]:
        """All that follows, the plainest first. Yield nothing where nothing does: empty removals mean `BROKEN`.

        On the ladder alone, it may yield whole deductions, as for a pattern that is rated by its length or a
        conclusion that is a relation.
        """

    @property
    def forms(self) -> tuple["Propagator", ...]:
        """Its easier forms, and then itself."""
        return (*self.easier, self)

    def inferences(self, grid: Grid) -> list[Inference]:
        """Those with something left to remove, and only that part. A broken rule stands alone."""
        found = []
        for inference in self.infer(grid):
            assert isinstance(inference, Inference)
            if not inference.removals:
                return [inference]
            if removals := present(grid.masks, inference.removals):
                found.append(Inference(removals, inference.reason, inference.split))
        return found

    def covering(self, grid: Grid, wanted: Removals) -> Inference | None:
        """The first inference that removes all that is left of `wanted`, or for `BROKEN` that finds a rule broken."""
        for inference in self.infer(grid):
            if isinstance(inference, Inference):
                if wanted and covers(grid.masks, inference.removals, wanted):
                    return inference
                if not wanted and (broken := inference.as_broken(grid)):
                    return broken
        return None

    def plainest_words(self, grid: Grid, wanted: Removals) -> Wording:
        """The argument of its easiest form that proves `wanted`, for a step that quotes it."""
        found = next(filter(None, (form.covering(grid, wanted) for form in self.forms)))
        return found.reason(wanted).words()

    def proves(self, grid: Grid, wanted: Removals) -> bool:
        """Override this where one claim is much quicker to test than to find."""
        return self.covering(grid, wanted) is not None


class Finder(Propagator):
    """A search of the whole grid for a pattern, which states its deductions in full and is never asleep.

    `find` yields every deduction of the lowest rating that it can find, and may yield harder ones.
    """

    variables = ()
    cost = 60

    def __init__(self, technique: Technique, find: Callable[[Grid], Iterable[Deduction]], costly: bool = False) -> None:
        self.technique, self.find, self.used = technique, find, "stuck" if costly else "ladder"

    def infer(self, grid: Grid) -> Iterable[Deduction]:
        return self.find(grid)
