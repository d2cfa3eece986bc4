"""The strongest propagator of a primitive, for techniques that reason about one primitive inside another."""

from functools import singledispatch

from stepsolver.engine.propagator import Propagator
from stepsolver.model.primitives import Primitive
from stepsolver.model.rules import Rules


@singledispatch
def propagator_for(rule: Primitive, rules: Rules) -> Propagator:
    """It reads only the primitive's own cells and quantities. Each family registers its own."""
    raise TypeError(f"no propagator reads a {type(rule).__name__} alone")
