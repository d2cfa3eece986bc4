"""The ranked ladder. No list names the techniques: they are found in the modules of their families.

A module joins in by declaring a `Technique` and a function `propagators(rules)`.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from stepsolver.engine.propagator import Propagator
from stepsolver.model.deduction import Technique
from stepsolver.model.rules import Rules

CLASSIC_FAMILIES = ("houses", "classic")
"""All that a classic needs, so it loads no others."""
FAMILIES = (*CLASSIC_FAMILIES, "cases", "shading", "islands", "renban", "links", "totals", "segments", "sets")
_NEED_A_SHADING = ("shading", "islands", "segments")


@cache
def modules(family: str) -> tuple[ModuleType, ...]:
    package = import_module(f"{__package__}.{family}")
    return (package, *(import_module(f"{package.__name__}.{found.name}") for found in iter_modules(package.__path__)))


@lru_cache(maxsize=2)
def ladder(rules: Rules) -> tuple[Propagator, ...]:
    """The propagators for these rules, easiest first. A mere easier form of another runs on the ladder alone."""
    families = CLASSIC_FAMILIES if rules.ordinary else FAMILIES
    loaded = [m for family in families if rules.board.shading or family not in _NEED_A_SHADING for m in modules(family)]
    builders = [module.propagators for module in loaded if _declares_propagators(module)]
    offered = dict.fromkeys(propagator for build in builders for propagator in build(rules))
    found = dict.fromkeys(form for propagator in offered for form in propagator.forms)
    for form in found.keys() - offered.keys():
        form.used = "ladder"
    return tuple(sorted(found, key=lambda propagator: propagator.technique.rating))


def _declares_propagators(module: ModuleType) -> bool:
    return getattr(vars(module).get("propagators"), "__module__", None) == module.__name__


def declared(family: str) -> Iterator[Technique]:
    """The techniques that a family's modules name, alone or as the values of a table."""
    for module in modules(family):
        for value in vars(module).values():
            yield from (t for t in (value.values() if type(value) is dict else [value]) if isinstance(t, Technique))
