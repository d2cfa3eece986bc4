"""A trial as a finding: its rating, its premises and its sub-steps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import product
from operator import and_

from stepsolver.engine.argued_branch import ArguedBranch
from stepsolver.engine.branches import Branch
from stepsolver.engine.removals import as_conclusions, as_premises, beyond, present, removals_of, shared
from stepsolver.engine.trial_words import trial_text
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import WHAT_IF_STEPS, Deduction, Kind, Marks, Technique
from stepsolver.model.facts import Fact, Holds, Implies, Shade, cells_of
from stepsolver.model.rules import cited
from stepsolver.solving.trials import names

MOST_CASES = 5
_STARTING_STEPS = 8


@dataclass(slots=True)
class Trial:
    """One supposition that breaks a rule, or a split whose cases agree.

    `split` opens the text of a split. `given` are the candidates whose absence makes its cases exhaustive.
    """

    branches: Sequence[Branch]
    conclusions: tuple[Fact, ...]
    split: str = ""
    given: Removals = ()
    technique: Technique = field(init=False)
    rating: float = field(init=False)

    def __post_init__(self) -> None:
        shades_only = all(isinstance(f, Shade) for b in self.branches for f in b.run.supposition.conclusions)
        if any(isinstance(step.source, Branch) for branch in self.branches for step in branch.steps):
            self.technique = names.NESTED_BIFURCATION
        elif self.length > WHAT_IF_STEPS:
            self.technique = names.BIFURCATION
        elif isinstance(self.conclusions[0], Implies):
            self.technique = names.IMPLICATION
        elif not self.length and not self.split and not self.branches[1:]:
            self.technique = names.ONE_RULE
        elif self.split:
            self.technique = names.EITHER_WAY
        else:
            self.technique = names.SHADE_WHAT_IF if shades_only else names.DIGIT_WHAT_IF
        self.rating = names.rate(self.technique, self.length)

    @property
    def length(self) -> int:
        return sum(branch.length for branch in self.branches)

    @property
    def refutes(self) -> bool:
        """Whether it concludes just that its suppositions are false."""
        return not self.split and not isinstance(self.conclusions[0], Implies)

    def argue(self, wanted: tuple[Fact, ...], free: Masks | None) -> "ArguedTrial":
        """Cases that refute what nothing needs are left out."""
        if not self.refutes or not self.branches[1:]:
            return ArguedTrial(self, free)
        run = self.branches[0].run
        gone = present(run.base, removals_of(run.engine.board, wanted))
        return ArguedTrial(refuting([case for case in self.branches if beyond(gone, case.run.supposed)]), free)


def worth(gain: float, length: int) -> float:
    """What a trial unlocks for the trouble of following it. Starting one at all counts as several sub-steps."""
    return gain / (length + _STARTING_STEPS if length else 1)


def intersection(masks: Iterable[int]) -> int:
    return reduce(and_, masks, -1)


def refuting(cases: Sequence[Branch]) -> Trial:
    """The trial in which each case supposes something of the same variable, and breaks a rule."""
    run = cases[0].run
    refuted = ((run.supposed[0][0], ~intersection(case.run.supposed[0][1] for case in cases)),)
    return Trial(cases, as_conclusions(run.engine.rules, run.base, refuted, places=False))


class ArguedTrial:
    """A trial with premises for each sub-step. Its own are those that no earlier sub-step of the case provides."""

    def __init__(self, trial: Trial, free: Masks | None) -> None:
        self.trial, self.conclusions = trial, trial.conclusions
        self.technique, self.rating = trial.technique, trial.rating
        self._rules = rules = trial.branches[0].run.engine.rules

        def nested(branch: Branch, conclusions: tuple[Fact, ...]) -> ArguedTrial:
            return ArguedTrial(Trial([branch], conclusions), free)

        self._cases = [ArguedBranch(branch, free, nested) for branch in trial.branches]
        unrefuted = removals_of(rules.board, self.conclusions) if trial.refutes else ()
        for branch in trial.branches:
            unrefuted = shared(unrefuted, branch.run.supposed)
        gone = [*trial.given, *unrefuted, *(pair for case in self._cases for pair in case.gone)]
        links = dict.fromkeys(link for case in self._cases for link in case.links)
        self.premises: tuple[Fact, ...] = (*as_premises(rules, gone), *links)

    def add_cases(self, other: "ArguedTrial") -> None:
        """Take in a what-if that makes the same argument. Making it again is no harder."""
        self.conclusions += other.conclusions
        self.trial = Trial([*self.trial.branches, *other.trial.branches], self.conclusions)
        self.technique, self.rating = self.trial.technique, max(self.rating, other.rating)
        self.premises = tuple(dict.fromkeys(self.premises + other.premises))
        self._cases += other._cases

    def tell(self, shown: Masks) -> Deduction:
        trial = self.trial
        cases = [case.tell(shown) for case in self._cases]
        steps = tuple(step for case in cases for step in case)
        kind: Kind = "bifurcation" if trial.technique.rating >= names.BIFURCATION.rating else "what-if"
        marks = Marks(cells=tuple(cells_of(case[0].conclusions[0] for case in cases)))
        clues = cited(*(step.clues for step in steps))
        if trial.technique is names.ONE_RULE:
            placed = [fact.cell for fact in steps[0].conclusions if isinstance(fact, Holds)]
            # With no sub-step to show it, the step itself rests on the clues through which its digit is seen.
            clues = cited(clues, self._rules.sight_clues(product(placed, cells_of(steps[-1].premises))))
            kind, marks = "direct", steps[-1].marks._replace(cells=(*marks.cells, *steps[-1].marks.cells))
            if marks.properties is not None:
                cleared = (house.cells for cell in placed for house in self._rules.board.houses_at[cell])
                marks = marks._replace(houses=(*marks.houses, *cleared))
        text = trial_text(self._rules, shown, trial.split, cases, kind)
        return Deduction(
            trial.technique,
            self.premises,
            self.conclusions,
            text,
            clues,
            marks,
            max(self.rating, *(step.rating for step in steps)),
            kind,
            () if kind == "direct" else steps,
        )
