"""A traced trial as a finding: its premises and its sub-steps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from stepsolver.core.board import Masks
from stepsolver.core.deduction import WHAT_IF_STEPS, Deduction, Kind, Marks, Technique
from stepsolver.core.facts import Fact, Related, Shade, cells_of, plainest
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Cuts
from stepsolver.core.words import claims
from stepsolver.solving.findings import Claim, cuts_of, premises_of, simplest
from stepsolver.solving.premises import relax
from stepsolver.solving.replay import after
from techniques.trials import names
from techniques.trials.cells import Ties
from techniques.trials.run import Removal
from techniques.trials.trace import Branch, Line
from techniques.trials.wording import refutation_text, split_text


@dataclass(slots=True)
class Trial:
    """One supposition that breaks a rule, or a split whose cases agree.

    `split` opens the text of a split. `given` are the candidates whose absence makes its cases exhaustive.
    """

    rules: Rules
    branches: Sequence[Branch]
    conclusions: tuple[Fact, ...]
    split: str = ""
    given: Cuts = ()
    technique: Technique = field(init=False)
    rating: float = field(init=False)

    def __post_init__(self) -> None:
        lines = [line for branch in self.branches for line in branch.lines]
        shades_only = all(isinstance(f, Shade) for branch in self.branches for f in branch.supposition.facts)
        if any(line.inner for line in lines):
            self.technique = names.NESTED_BIFURCATION
        elif self.length > WHAT_IF_STEPS:
            self.technique = names.BIFURCATION
        elif self.split:
            self.technique = names.EITHER_WAY
        else:
            self.technique = names.SHADE_WHAT_IF if shades_only else names.DIGIT_WHAT_IF
        self.rating = names.rate(self.technique, self.length, shades_only=shades_only)

    @property
    def length(self) -> int:
        return sum(branch.length for branch in self.branches)

    def argue(self, wanted: tuple[Fact, ...], free: Masks | None) -> "Story":
        return Story(self, self.conclusions, free)


class Story:
    """A trial with premises for itself and for each sub-step. `context` is what a nested trial takes from outside."""

    def __init__(
        self, trial: Trial, conclusions: tuple[Fact, ...], free: Masks | None, context: Iterable[Removal] = ()
    ) -> None:
        self.trial, self.board, self.conclusions, self._free = trial, trial.rules.board, conclusions, free
        self.technique, self.rating = trial.technique, trial.rating
        self.outside: dict[int, int] = dict(trial.given)
        """The candidates that the trial needs to be gone before any trial starts."""
        self.links: list[Related] = []
        self.cases = [[self._argue(branch, line) for line in branch.lines] for branch in trial.branches]
        context = list(context)
        for branch in trial.branches:
            self._rely_on(branch.goal, branch.uses)
            context += branch.borrowed
        if not trial.split:
            opposite = cuts_of(self.board, trial.branches[0].supposition.facts)[0][1]
            self._rely_on([(cell, cut & opposite) for cell, cut in cuts_of(self.board, conclusions)], context)
        gone = dict(self.outside)
        for removal in context:
            gone[removal.cell] = gone.get(removal.cell, 0) | removal.mask
        facts = [fact for cell in sorted(gone) for fact in plainest(self.board, cell, gone[cell])]
        self.premises: tuple[Fact, ...] = (*facts, *dict.fromkeys(self.links))

    def _rely_on(self, gone: Iterable[tuple[int, int]], inside: Sequence[Removal]) -> None:
        for cell, mask in gone:
            for removal in inside:
                mask &= ~removal.mask if removal.cell == cell else -1
            if mask:
                self.outside[cell] = self.outside.get(cell, 0) | mask

    def _argue(self, branch: Branch, line: Line) -> "Claim | Story":
        board = self.board
        if line.inner:
            story = Story(Trial(self.trial.rules, [line.inner], line.facts), line.facts, self._free, line.uses)
            self._rely_on(story.outside.items(), ())
            self.links += story.links
            return story
        assert line.event.watcher
        masks, free = _without(branch.base, line.uses), self._free and _without(self._free, line.uses)
        wanted = cuts_of(board, line.facts) or None
        watcher = simplest(line.event.watcher, masks, wanted)
        loose = relax(board, watcher, masks, wanted, free)
        self._rely_on([(cell, board.full ^ mask) for cell, mask in enumerate(loose) if mask != board.full], line.uses)
        links = watcher.links(loose, wanted) if isinstance(watcher, Ties) else []
        self.links += links
        found = masks if watcher is not line.event.watcher else line.event.position
        return Claim(board, watcher, loose, found, (*premises_of(board, loose), *links), line.facts, supposed=True)

    def tell(self, shown: Masks) -> Deduction:
        trial, board = self.trial, self.board
        cases = [self._tell_case(*pair, shown) for pair in zip(trial.branches, self.cases, strict=True)]
        steps = tuple(step for case in cases for step in case)
        kind: Kind = "bifurcation" if trial.technique.rating >= names.BIFURCATION.rating else "what-if"
        if trial.split:
            text = split_text(board, trial.split, cases, trial.length, kind)
        else:
            text = refutation_text(board, cases[0], trial.length, kind)
        return Deduction(
            trial.technique,
            self.premises,
            self.conclusions,
            text,
            tuple(sorted({clue for step in steps for clue in step.clues})),
            Marks(cells=tuple(cells_of(case[0].conclusions[0] for case in cases))),
            max(trial.rating, *(step.rating for step in steps)),
            kind,
            steps,
        )

    def _tell_case(self, branch: Branch, arguments: Sequence["Claim | Story"], masks: Masks) -> list[Deduction]:
        facts = branch.supposition.facts
        opening = f"Suppose {claims(self.board, masks, facts)}."
        steps = [Deduction(names.ASSUME, (), facts, opening, kind="assume")]
        for argument in arguments:
            masks = after(self.trial.rules, masks, steps[-1].conclusions)
            steps.append(argument.tell(masks))
        return steps


def _without(masks: Masks, removals: Iterable[Removal]) -> Masks:
    masks = masks.copy()
    for removal in removals:
        masks[removal.cell] &= ~removal.mask
    return masks
