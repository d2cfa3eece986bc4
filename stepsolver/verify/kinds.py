"""Whether a step is as small as its `kind` says."""

from stepsolver.model.deduction import (
    BIFURCATION_DEPTH,
    BIFURCATION_STEPS,
    MOST_CLUES,
    MOST_PLACED,
    SEARCH_RATING,
    WHAT_IF_STEPS,
)
from stepsolver.model.facts import Holds
from stepsolver.verify.record import SavedStep

_TRIAL_LIMITS = {"what-if": (WHAT_IF_STEPS, 1), "bifurcation": (BIFURCATION_STEPS, BIFURCATION_DEPTH)}
_INSIDE_ONLY = ("assume",)
_ENDINGS = ("contradiction", "search")
_OUTSIDE_ONLY = ("convention", "search")


def misnamed(step: SavedStep) -> str | None:
    """How the step breaks the limits of its kind, if it does."""
    inside = "." in step.number
    if step.kind in (_OUTSIDE_ONLY if inside else _INSIDE_ONLY):
        return f"its kind, {step.kind}, cannot stand {'inside' if inside else 'outside'} a trial"
    if step.conclusions and step.kind == "contradiction":
        return "a contradiction can have no conclusions"
    if step.breaks and step.kind not in _ENDINGS:
        return "it has no conclusion"
    if cause := _underrated(step):
        return cause
    if step.kind in _TRIAL_LIMITS:
        return _overgrown(step, *_TRIAL_LIMITS[step.kind])
    if step.steps:
        return f"its kind, {step.kind}, can have no sub-steps"
    if step.kind == "direct" and len(set(step.clues)) > MOST_CLUES:
        return f"it cites {len(set(step.clues))} clues, and a direct step may cite {MOST_CLUES}"
    placed = sum(isinstance(fact, Holds) for fact in step.conclusions)
    if step.kind == "direct" and placed > MOST_PLACED:
        return f"it places {placed} digits, and a direct step may place {MOST_PLACED}"
    return None


def _underrated(step: SavedStep) -> str | None:
    if step.rating is None:
        return None
    if step.kind == "search" and step.rating != SEARCH_RATING:
        return f"it is rated {step.rating}, and search is rated {SEARCH_RATING}"
    harder = next((inner for inner in step.steps if (inner.rating or 0) > step.rating), None)
    return f"it is rated {step.rating}, below its sub-step {harder.number}" if harder else None


def _overgrown(trial: SavedStep, longest: int, deepest: int) -> str | None:
    if not trial.steps or trial.steps[0].kind != "assume":
        return f"a {trial.kind} must open with an assumption"
    if (length := _length(trial)) > longest:
        return f"it has {length} sub-steps, and a {trial.kind} may have {longest}"
    if (depth := _depth(trial)) > deepest:
        return f"it is {depth} trials deep, and a {trial.kind} may be {deepest}"
    return None


def _length(trial: SavedStep) -> int:
    return sum(1 + _length(step) for step in trial.steps if step.kind not in ("assume", "contradiction"))


def _depth(step: SavedStep) -> int:
    return 1 + max(map(_depth, step.steps)) if step.steps else 0
