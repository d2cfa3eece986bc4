"""Using an implication that an earlier trial proved."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.engine.removals import present, removals_of
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.facts import Implies
from stepsolver.model.grid import Grid
from stepsolver.model.memo import Memo
from stepsolver.model.rules import Rules
from stepsolver.techniques.cases import words

KNOWN_IMPLICATION = Technique(
    "known-implication",
    "Known implication",
    2.9,
    "An earlier step showed that one thing forces another. Once the first is true, so is the second. Once the second "
    "is false, so is the first.",
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    yield KnownImplication(rules)


class KnownImplication(Propagator):
    technique = KNOWN_IMPLICATION
    wakes_on = "relations"
    cost = 3

    def __init__(self, rules: Rules) -> None:
        self.variables = tuple(range(len(rules.full)))
        self._sides = Memo[Implies, list[Removals]](
            lambda lemma: [removals_of(rules.board, side) for side in lemma[:2]]
        )

    def infer(self, grid: Grid) -> Iterator[Inference]:
        masks, full = grid.masks, grid.rules.full
        for lemma in grid.relations.lemmas:
            conditions, results = self._sides[lemma]
            unmet = present(masks, conditions)
            if len(unmet) > 1:
                continue
            met = tuple(pair for pair in conditions if not masks[pair[0]] & pair[1])
            denied = tuple((v, full[v] & ~gone) for v, gone in results if not masks[v] & ~gone)[:1]
            if denied:
                removals = tuple((v, full[v] & ~gone) for v, gone in conditions if masks[v] & gone)
                yield Inference(removals or BROKEN, partial(_reason, grid, lemma, met + denied, denied))
            elif not unmet:
                yield Inference(results, partial(_reason, grid, lemma, met, ()))


def _reason(grid: Grid, lemma: Implies, premises: Removals, denied: Removals, wanted: Removals) -> Reason:
    return Reason(partial(words.known_implication, grid, lemma, premises, denied), premises, relations=(lemma,))
