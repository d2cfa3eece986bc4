"""The ranked ladder: every family's rungs, easiest first."""

from functools import lru_cache

from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from stepsolver.solving.attempt import Attempt, Fallback, Ladder
from techniques import classic


def _variant_rungs(rules: Rules) -> list[Watcher | Finder]:
    """Imported only here, since a classic has no use for them."""
    from techniques import variants

    return [rung for family in variants.FAMILIES for rung in family.rungs(rules)]


@lru_cache(maxsize=2)
def ladder(rules: Rules) -> Ladder:
    rungs: list[Watcher | Finder] = list(classic.rungs(rules))
    if rules.primitives or not rules.ordinary:
        rungs += _variant_rungs(rules)
    rungs.sort(key=lambda rung: rung.technique.rating)

    def fallback(attempt: Attempt) -> Fallback:
        from techniques.trials.strategy import Strategy

        return Strategy(attempt, [rung for rung in rungs if isinstance(rung, Watcher)]).advance

    return Ladder(tuple(rungs), fallback)


def catalogue() -> list[Technique]:
    """Every technique, easiest first."""
    from techniques import variants
    from techniques.trials import names

    found = {t.name: t for family in (classic, names, *variants.FAMILIES) for t in family.TECHNIQUES}
    return sorted(found.values(), key=lambda technique: (technique.rating, technique.name))
