"""The properties of a shading, by the names that steps cite them by."""

import re

from stepsolver.model.primitives import NoBlock, Primitive
from stepsolver.model.rules import Rules

_WORDS: dict[type[Primitive], str] = {NoBlock: "no_2x2"}
"""The puzzle file's word for a property, where that is not the name of its primitive."""


def property_name(rule: Primitive) -> str:
    """As in "shaded connected" and "unshaded no_2x2"."""
    shaded = getattr(rule, "shaded", None)
    return ("" if shaded is None else "shaded " if shaded else "unshaded ") + property_word(type(rule))


def property_word(kind: type[Primitive]) -> str:
    return _WORDS.get(kind) or re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


def properties_of(rules: Rules) -> dict[str, Primitive]:
    """Every primitive that comes from no clue is a property of the shading."""
    return {property_name(rule): rule for rule in rules.by_clue.get(None, ())}
