"""Editing the trail into a path: drop what nothing uses, and order what is left so that the eye can follow."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from stepsolver.engine.findings import Argument, Finding
from stepsolver.engine.last_digit import NAKED_SINGLE, written_in
from stepsolver.engine.removals import after, present, removals_of
from stepsolver.engine.trail import Needs, Round, decides, walk_back
from stepsolver.model.board import Board, Masks
from stepsolver.model.clock import Clock
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Excludes, Fact, Holds, Lacks, removal_of
from stepsolver.model.rules import Rules
from stepsolver.path import Step
from stepsolver.solving.attempt import Found
from stepsolver.solving.replay import step_of

Argued = Deduction | Argument
Trail = Sequence[Round[Found]]
Goal = Callable[[Found, Fact], bool]
"""Whether a conclusion is wanted for its own sake."""


def prune(
    rules: Rules, start: Masks, trail: Trail, goal: Goal, clock: Clock, cited: Sequence[Fact] = ()
) -> list[list[Argued]]:
    """The arguments that the goals and the `cited` facts depend on, wave by wave.

    Once time is up, premises are no longer trimmed.
    """
    opening = [list[Argued](wave) for wave in _all_wanted(trail, goal)]
    if len(opening) == len(trail):
        return opening
    needs, free = Needs(rules, start), _free_masks(rules, start, trail)[len(opening) :]
    needs.add(cited)

    def argue(position: int, found: Found, wanted: tuple[Fact, ...]) -> Argued:
        if isinstance(found, Deduction):
            needs.shades_named &= found.kind != "convention"
            facts = _whole(found, wanted)
            return found if facts == found.conclusions else replace(found, conclusions=facts)
        known = None if clock.expired else free[position]
        if known and isinstance(found, Finding):
            bounds = {fact.quantity: fact for fact in found.conclusions if isinstance(fact, Excludes)}
            wanted = tuple(bounds[fact.quantity] if isinstance(fact, Excludes) else fact for fact in wanted)
            wanted = found.absorb(wanted, needs.masks, known)
        return found.argue(wanted, known)

    return opening + list(walk_back(trail[len(opening) :], needs, argue, goal))[::-1]


def _whole(found: Deduction, wanted: tuple[Fact, ...]) -> tuple[Fact, ...]:
    """Each conclusion of which a part is wanted."""
    if wanted == found.conclusions:
        return wanted
    narrowed = {(fact[0], fact.tag) for fact in wanted if isinstance(fact, Lacks | Excludes)}
    return tuple(fact for fact in found.conclusions if fact in wanted or (fact[0], fact.tag) in narrowed)


def _all_wanted(trail: Trail, goal: Goal) -> Iterator[list[Deduction]]:
    """The first waves, for as long as there is nothing in them to drop or to argue. An easy classic has no others."""
    for _, wave in trail:
        whole = [d for d in wave if isinstance(d, Deduction) and len(d.conclusions) == 1 and goal(d, d.conclusions[0])]
        if len(whole) < len(wave):
            return
        yield whole


def _free_masks(rules: Rules, start: Masks, trail: Trail) -> list[Masks]:
    """Before each wave, what placed digits and known shades alone say. Finished deductions have no use for it."""
    if all(isinstance(found, Deduction) for _, wave in trail for found in wave):
        return []
    free = [start]
    for _, wave in trail:
        free.append(after(rules, free[-1], (f for found in wave for f in found.conclusions if decides(found, f))))
    return free


def narrate(rules: Rules, start: Masks, waves: Sequence[Sequence[Argued]], *, singles: bool = False) -> Iterator[Step]:
    """Word each argument on the grid that the earlier ones leave, unless they leave it nothing to say.

    With `singles`, a harder argument gives way to naked singles if they leave it only digits to write in.
    """
    masks, here = start, 0
    for position, wave in enumerate(waves):
        following = waves[position + 1] if position + 1 < len(waves) else ()
        for argument in _in_reading_order(rules.board.size, wave, following, here):
            if argument.conclusions and _is_old(rules.board, masks, argument.conclusions):
                continue
            if isinstance(argument, Deduction):
                told = [argument]
            else:
                told = (singles and _as_singles(rules, argument, masks)) or [argument.tell(masks)]
            for deduction in told:
                yield step_of(rules, deduction, masks)
                masks = after(rules, masks, deduction.conclusions)
                here = deduction.conclusions[0].cell if deduction.conclusions else here


def _as_singles(rules: Rules, argument: Argument, masks: Masks) -> list[Deduction]:
    digits = [fact for fact in argument.conclusions if isinstance(fact, Holds)]
    if argument.rating <= NAKED_SINGLE.rating or present(masks, removals_of(rules.board, digits)):
        return []
    others = [fact for fact in argument.conclusions if not isinstance(fact, Holds)]
    return [written_in(rules, fact) for fact in digits] if _is_old(rules.board, masks, others) else []


def _is_old(board: Board, masks: Masks, facts: Sequence[Fact]) -> bool:
    return all(isinstance(f, Lacks | Excludes) and not masks[removal_of(board, f)[0]] & f.mask for f in facts)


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
