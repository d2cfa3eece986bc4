"""The sentence that cites an implication."""

from stepsolver.engine.propagator import Wording
from stepsolver.engine.removals import as_premises
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.facts import Implies, cells_of
from stepsolver.model.grid import Grid
from stepsolver.words.claims import claims


def known_implication(grid: Grid, lemma: Implies, premises: Removals, denied: Removals) -> Wording:
    full = list(grid.rules.full)
    now = claims(grid.board, full, as_premises(grid.rules, premises))
    text = f"It is known that {claims(grid.board, full, [lemma])}. {'But' if denied else 'Now'} {now}."
    cells = tuple(cells_of((*lemma.conditions, *lemma.results)))
    return Wording(text, Marks(cells=cells), cause=f"by the known implication, since {now}")
