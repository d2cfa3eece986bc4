"""The classic ladder, rated on Sudoku Explainer's scale."""

from collections.abc import Iterable

from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.rules import Rules
from techniques.classic import (
    chains,
    colouring,
    fish,
    forcing,
    intersections,
    set_chains,
    singles,
    subsets,
    sue_de_coq,
    turbots,
    uniqueness,
    wings,
)

_FAMILIES = (
    singles,
    intersections,
    subsets,
    fish,
    turbots,
    wings,
    uniqueness,
    colouring,
    chains,
    set_chains,
    sue_de_coq,
    forcing,
)

TECHNIQUES: tuple[Technique, ...] = tuple(technique for family in _FAMILIES for technique in family.TECHNIQUES)


def rungs(rules: Rules) -> Iterable[Finder]:
    return [rung for family in _FAMILIES for rung in family.rungs(rules)]
