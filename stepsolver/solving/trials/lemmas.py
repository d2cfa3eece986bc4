"""Breaking a long or nested refutation into a few short arguments, each of which proves an implication."""

from collections.abc import Iterator
from itertools import combinations

from stepsolver.engine.branches import Branch, derivation, refutation
from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.engine import Engine
from stepsolver.engine.removals import after, as_conclusions, as_premises, merged, present, removals_of
from stepsolver.engine.run import Run
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Removals
from stepsolver.model.deduction import WHAT_IF_STEPS
from stepsolver.model.facts import Fact, Implies
from stepsolver.model.memo import union
from stepsolver.solving.trials.trial import Trial, refuting

MOST_LEMMAS = 3
"""A what-if that needs more lemmas than this is a bifurcation in all but name, and is shown as one."""
_MOST_RESULTS = 3
_MILESTONES_COMPARED = 20


def with_lemmas(branch: Branch) -> list[Trial]:
    """Lemmas, and last the what-if that they make short; or nothing, if too many are needed."""
    inner = [step.source for step in branch.steps if isinstance(step.source, Branch)]
    if len(inner) > MOST_LEMMAS or branch.length > (MOST_LEMMAS + 1) * WHAT_IF_STEPS:
        return []
    engine = branch.run.engine
    grid, prover = engine.grid, _Prover(engine)
    try:
        last = all(prover.deny(branch.run.supposed, case.run.supposed) for case in inner) and prover.refute(
            branch.run.supposed
        )
    finally:
        engine.relate(grid)
    return [*prover.lemmas, refuting([last])] if last else []


class _Prover:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._rules, self._base = engine, engine.rules, engine.grid.masks
        self.lemmas: list[Trial] = []

    def deny(self, outer: Removals, inner: Removals) -> bool:
        """Prove that the outer supposition implies that the inner one is false."""
        both = merged((*outer, *inner))
        if not all(self._engine.grid.without(both).masks) or not (branch := self.refute(both)):
            return False
        ((variable, gone),) = inner
        results = as_conclusions(self._rules, list(self._rules.full), ((variable, ~gone),), places=False)
        return self._learn(branch, outer, results)

    def refute(self, supposed: Removals) -> Branch | None:
        """A short refutation, once lemmas stand for its longest stretches."""
        while True:
            run = Run(self._engine, self._base, supposed)
            room = (MOST_LEMMAS - len(self.lemmas) + 1) * WHAT_IF_STEPS
            branch = refutation(run, room) if run.follow(BUDGETS.bifurcation_rounds) else None
            if not branch or branch.length <= WHAT_IF_STEPS:
                return branch
            if not any(self._derive(branch, results) for results in _milestones(branch)):
                return None

    def _derive(self, branch: Branch, results: tuple[Fact, ...]) -> bool:
        goal = removals_of(self._rules.board, results)
        for supposed in (*((one,) for one in branch.run.supposed[: len(branch.run.supposed) - 1]), branch.run.supposed):
            run = Run(self._engine, self._base, supposed)
            run.follow(BUDGETS.what_if_rounds)
            if all(run.masks) and not present(run.masks, goal) and (proof := derivation(run, goal, WHAT_IF_STEPS)):
                return self._learn(proof, supposed, results)
        return False

    def _learn(self, proof: Branch, supposed: Removals, results: tuple[Fact, ...]) -> bool:
        lemma, grid = Implies(as_premises(self._rules, supposed), results), self._engine.grid.copy()
        if len(self.lemmas) >= MOST_LEMMAS or grid.knows(lemma):
            return False
        self.lemmas.append(Trial([proof], (lemma,)))
        grid.apply(lemma)
        self._engine.relate(grid)
        return True


def _milestones(branch: Branch) -> Iterator[tuple[Fact, ...]]:
    """The results of a few sub-steps that a short argument reaches, and that save most if they are simply cited."""
    rules, steps = branch.run.engine.rules, branch.steps
    masks = [after(rules, branch.run.base, branch.run.supposition.conclusions)]
    parents, ancestors = list[int](), list[int]()
    for position, step in enumerate(steps):
        own = [i for i in range(position) if any(masks[i][v] & ~masks[i + 1][v] & mask for v, mask in step.uses)]
        parents.append(bitset(own))
        ancestors.append(union(ancestors[parent] for parent in own) | 1 << position)
        masks.append(after(rules, masks[-1], step.conclusions))

    def length_citing(cited: tuple[int, ...]) -> int:
        needed = 1 << len(steps) - 1
        for position in reversed(range(len(steps))):
            if needed >> position & 1 and position not in cited:
                needed |= parents[position]
        return (needed & ~bitset(cited)).bit_count()

    near = [position for position in range(len(steps) - 1) if ancestors[position].bit_count() <= WHAT_IF_STEPS]
    lengths = {
        cited: length_citing(cited)
        for count in range(1, _MOST_RESULTS + 1)
        for cited in combinations(near[-_MILESTONES_COMPARED:], count)
        if union(ancestors[position] for position in cited).bit_count() <= WHAT_IF_STEPS
    }
    branch.run.engine.clock.spend(len(lengths) * len(steps) // 8)
    for cited in sorted(lengths, key=lambda cited: max(lengths[cited], WHAT_IF_STEPS) + len(cited))[:3]:
        if lengths[cited] < len(steps) - 1:
            yield tuple(fact for position in cited for fact in steps[position].conclusions)
