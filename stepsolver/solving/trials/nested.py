"""Nested bifurcation: a trial that needs trials of its own."""

from typing import NamedTuple

from stepsolver.engine.branches import Branch, refutation
from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.run import Run
from stepsolver.model.deduction import BIFURCATION_STEPS
from stepsolver.solving.trials.probes import Guess, Probes

_MOST_INNER_TRIALS = 40
_COMPARED = 6
_SHADES_FIRST = 4
_FEWEST_DIGITS = 80


class Plan(NamedTuple):
    """A guess, and the inner guesses whose refutation, in order, makes it break a rule."""

    guess: Guess
    inner: list["Plan"]


def promising(probes: Probes, guesses: list[Guess]) -> list[Guess]:
    """A few different shades first, since refuting one decides a cell; then the rest."""
    board = probes.engine.board
    shades: dict[tuple[int, ...], Guess] = {}
    for guess in _by_reach(probes, [guess for guess in guesses if guess.mask in (board.shaded, board.unshaded)]):
        shades.setdefault(tuple(probes.end(guess) or ()), guess)
    return list(dict.fromkeys([*list(shades.values())[:_SHADES_FIRST], *_by_reach(probes, guesses)]))


def _by_reach(probes: Probes, guesses: list[Guess]) -> list[Guess]:
    """Guesses in order of how much follows from them and, less so, from their denial."""
    total = probes.weight(probes.base)
    probes.engine.clock.spend(4 * len(guesses))
    reach = {guess: total - probes.weight(end) for guess in guesses if (end := probes.end(guess))}
    widest = sorted(reach, key=lambda guess: -reach[guess])[:40]
    return sorted(widest, key=lambda guess: -(reach[guess] ** 2) * probes.gain(guess))


def pivotal(probes: Probes) -> list[Guess]:
    """The guesses whose denial decides something and, in an open grid, those that come nearest."""
    digits = probes.digits()
    deciding = sum(choices <= 2 for choices, _ in digits)
    return probes.shades() + [guess for _, guess in digits[: max(deciding, _FEWEST_DIGITS)]]


def plan(probes: Probes, guess: Guess, depth: int, until: int) -> Plan | None:
    """Look for a refutation with `depth` levels of trials inside it, until the clock's work reaches `until`."""
    start = probes.end(guess)
    if start is None:
        return Plan(guess, [])
    inside = probes.within(start)
    inner: list[Plan] = []
    while len(inner) < _MOST_INNER_TRIALS and (step := _next_inner(inside, depth, until)):
        inner.append(step)
        rest = inside.denied(step.guess)
        if rest is None:
            return Plan(guess, inner)
        inside.move_to(rest)
    return None


def _next_inner(probes: Probes, depth: int, until: int) -> Plan | None:
    clock, guesses, failing = probes.engine.clock, pivotal(probes), []
    for guess in probes.failing(guesses):
        failing += [guess] if guess else []
        if len(failing) >= _COMPARED or clock.work > until:
            break
    if clock.work > until:
        return None
    if failing:
        return Plan(max(failing, key=probes.gain), [])
    for guess in promising(probes, guesses)[: 2 if depth > 1 else 0]:
        if deeper := plan(probes, guess, depth - 1, until):
            return deeper
    return None


def carry_out(probes: Probes, planned: Plan) -> Branch | None:
    """Redo a plan with reasons, and trim it."""
    run = probes.run(planned.guess)
    return refutation(run, BIFURCATION_STEPS, careful=False) if _breaks(run, planned) else None


def _breaks(run: Run, planned: Plan) -> bool:
    for step in planned.inner:
        if run.follow(BUDGETS.bifurcation_rounds, thrifty=True):
            break
        left, mask = run.masks[step.guess.variable], step.guess.mask
        if left & mask and left & ~mask and _breaks(inner := run.nested(step.guess.removals(run.engine.rules)), step):
            run.refute(inner)
    return run.follow(BUDGETS.bifurcation_rounds, thrifty=True)
