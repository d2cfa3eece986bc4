"""Editing the log into a path: drop what nothing uses, and order what is left so that the eye can follow."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from stepsolver.core.board import Masks
from stepsolver.core.clock import Clock
from stepsolver.core.deduction import Deduction
from stepsolver.core.facts import Fact, Holds, Lacks, Shade
from stepsolver.core.path import Step
from stepsolver.core.rules import Rules
from stepsolver.solving.attempt import Found
from stepsolver.solving.findings import Argument, Watched
from stepsolver.solving.needs import Needs
from stepsolver.solving.replay import after, step_of

Argued = Deduction | Argument
Goal = Callable[[Found, Fact], bool]
"""Whether a conclusion is wanted for its own sake."""


def decides(_: Found, fact: Fact) -> bool:
    return isinstance(fact, Holds | Shade)


def prune(rules: Rules, start: Masks, log: Sequence[Sequence[Found]], goal: Goal, clock: Clock) -> list[list[Argued]]:
    """The arguments that the goals depend on, wave by wave. Once time is up, premises are no longer trimmed."""
    needs, waves = Needs(rules), []
    free = _free_masks(rules, start, log)
    opening = [list[Argued](wave) for wave in _all_wanted(log, goal)]
    for position in reversed(range(len(opening), len(log))):
        kept: list[Argued] = []
        for found in _most_useful_first(log[position], needs, goal):
            parts = [(fact, fact if goal(found, fact) else needs.part_of(fact)) for fact in found.conclusions]
            if not any(part for _, part in parts):
                continue
            if isinstance(found, Deduction):
                needs.shades_named &= found.kind != "convention"
                facts = tuple(fact for fact, part in parts if part)
                kept.append(found if facts == found.conclusions else replace(found, conclusions=facts))
            else:
                wanted = tuple(part for _, part in parts if part)
                known = None if clock.expired else free[position]
                if known and isinstance(found, Watched):
                    wanted = found.absorb(wanted, needs.masks, known)
                kept.append(found.argue(wanted, known))
            for fact in kept[-1].conclusions:
                needs.meet(fact)
        for argument in kept:
            needs.add(argument.premises)
        waves.append(kept)
    return opening + [wave for wave in reversed(waves) if wave]


def _all_wanted(log: Sequence[Sequence[Found]], goal: Goal) -> Iterator[list[Deduction]]:
    """The first waves, for as long as there is nothing in them to drop or to argue. An easy classic has no others."""
    for wave in log:
        whole = [d for d in wave if isinstance(d, Deduction) and len(d.conclusions) == 1 and goal(d, d.conclusions[0])]
        if len(whole) < len(wave):
            return
        yield whole


def _most_useful_first(wave: Sequence[Found], needs: Needs, goal: Goal) -> Sequence[Found]:
    def use(found: Found) -> tuple[bool, int, int]:
        if any(goal(found, fact) for fact in found.conclusions):
            return False, 0, 0
        size = len(found.premises) + len(found.steps) if isinstance(found, Deduction) else 0
        return True, -sum(needs.part_of(fact) is not None for fact in found.conclusions), size

    return sorted(wave, key=use) if len(wave) > 1 else wave


def _free_masks(rules: Rules, start: Masks, log: Sequence[Sequence[Found]]) -> list[Masks]:
    """Before each wave, what placed digits and known shades alone say. Finished deductions have no use for it."""
    if all(isinstance(found, Deduction) for wave in log for found in wave):
        return []
    free = [start]
    for wave in log:
        free.append(after(rules, free[-1], (f for found in wave for f in found.conclusions if decides(found, f))))
    return free


def narrate(rules: Rules, start: Masks, waves: Sequence[Sequence[Argued]]) -> Iterator[Step]:
    """Word each argument on the grid that the earlier ones leave, unless they leave it nothing to say."""
    masks, here = start, 0
    for position, wave in enumerate(waves):
        following = waves[position + 1] if position + 1 < len(waves) else ()
        for argument in _in_reading_order(rules.board.size, wave, following, here):
            if _is_old(masks, argument.conclusions):
                continue
            deduction = argument if isinstance(argument, Deduction) else argument.tell(masks)
            yield step_of(rules, deduction, masks)
            masks, here = after(rules, masks, deduction.conclusions), deduction.conclusions[0].cell


def _is_old(masks: Masks, facts: Sequence[Fact]) -> bool:
    return isinstance(facts[0], Lacks) and all(isinstance(f, Lacks) and not masks[f.cell] & f.mask for f in facts)


def _in_reading_order(size: int, wave: Sequence[Argued], following: Sequence[Argued], here: int) -> Iterator[Argued]:
    """Always the nearest step next. Eliminations that the following wave picks up come last, beside their use."""
    if len(wave) == 1:
        yield wave[0]
        return
    groups: tuple[list[Argued], list[Argued]] = (list(wave), [])
    if Lacks in [type(fact) for argument in wave for fact in argument.conclusions]:
        cited = {fact.cell for argument in following for fact in argument.premises}
        groups = ([], [])
        for argument in wave:
            groups[any(isinstance(f, Lacks) and f.cell in cited for f in argument.conclusions)].append(argument)
    row, column = divmod(here, size)
    for group in groups:
        places = [divmod(argument.conclusions[0].cell, size) for argument in group]
        while group:
            distances = [abs(r - row) + abs(c - column) for r, c in places]
            nearest = distances.index(min(distances))
            row, column = places.pop(nearest)
            yield group.pop(nearest)
