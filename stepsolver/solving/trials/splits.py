"""Either way: what follows in every case of a split is true."""

from collections.abc import Callable, Iterator, Sequence
from operator import add
from typing import NamedTuple

from stepsolver.engine.branches import Branch, derivation, refutation
from stepsolver.engine.budgets import BUDGETS
from stepsolver.engine.removals import as_conclusions, merged, present, removals_of
from stepsolver.engine.run import Run
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import WHAT_IF_STEPS
from stepsolver.model.facts import Fact, Related
from stepsolver.model.relations import Relations
from stepsolver.solving.trials.probes import Guess, Probes
from stepsolver.solving.trials.trial import Trial, worth
from stepsolver.words.phrases import capital, named, numbers
from stepsolver.words.quantities import is_within
from stepsolver.words.shades import being

_GOALS_RATED = 8
_GOALS_TRACED = 4


class Split(NamedTuple):
    """Guesses of which one is true, since the candidates of `given` are gone. `text` says so."""

    guesses: tuple[Guess, ...]
    given: Removals
    text: str


class _Goal(NamedTuple):
    """A conclusion, and what each case must remove to reach it."""

    facts: tuple[Fact, ...]
    cuts: tuple[Removals, ...]


def splits(probes: Probes, most_cases: int) -> Iterator[Split]:
    """A cell's shades; then its digits, a quantity's values and a digit's places, fewest cases first."""
    board, base = probes.engine.board, probes.base
    for cell in board.cells:
        if board.shade_of(base[cell]) is None:
            text = f"{board.names[cell]} is {being(board, True)} or {being(board, False)}."
            yield Split((Guess(cell, board.shaded), Guess(cell, board.unshaded)), (), text)
    for count in range(2, most_cases + 1):
        for cell in board.cells:
            if (ranks := board.ranks(base[cell])).bit_count() == count:
                guesses = tuple(Guess(cell, board.spread(1 << rank)) for rank in members(ranks))
                text = f"{board.names[cell]} is {numbers(board.digits_in(ranks))}."
                yield Split(guesses, ((cell, board.full ^ board.spread(ranks)),), text)
        for quantity in probes.engine.rules.quantities:
            if (mask := base[quantity.variable]).bit_count() == count and probes.engine.reads(quantity.variable):
                guesses = tuple(Guess(quantity.variable, 1 << value) for value in members(mask))
                text = f"{capital(is_within(board, quantity, mask, mask))}."
                yield Split(guesses, ((quantity.variable, quantity.full ^ mask),), text)
        for house in board.houses:
            for rank in range(board.size):
                digit = board.spread(1 << rank)
                if len(places := [cell for cell in house.cells if base[cell] & digit]) == count:
                    given = tuple((cell, digit) for cell in house.cells if cell not in places)
                    text = f"The {rank + board.low} of {house.name} is in {named(board, places, 'or')}."
                    yield Split(tuple(Guess(cell, digit) for cell in places), given, text)


def settle_split(
    probes: Probes, relations: Relations, split: Split, limit: int, could_use: Callable[[float], bool]
) -> Trial | None:
    """A trial of at most `limit` sub-steps for the most useful of what all cases of a split agree on."""
    short = limit <= WHAT_IF_STEPS
    goals = _goals(probes, relations, split, [probes.end(guess) for guess in split.guesses])
    if not goals or not could_use(probes.unlocked_by([fact for goal in goals for fact in goal.facts])):
        return None
    runs = [probes.short_run(guess, BUDGETS.split_rounds) if short else probes.run(guess) for guess in split.guesses]
    for run in () if short else runs:
        run.follow(BUDGETS.bifurcation_rounds, thrifty=True)
    goals = _goals(probes, relations, split, [run.masks if all(run.masks) else None for run in runs])
    rounds = {goal: sum(map(_round_reached, runs, goal.cuts)) for goal in goals}
    goals = sorted((goal for goal in goals if rounds[goal] <= limit + 2), key=rounds.__getitem__)[:_GOALS_RATED]
    goals.sort(key=lambda goal: -worth(probes.unlocked_by(goal.facts), rounds[goal]))
    trial, reached = None, _Goal((), ((),) * len(runs))
    for goal in goals[:_GOALS_TRACED]:
        if trial and probes.unlocked_by(reached.facts + goal.facts) <= probes.unlocked_by(reached.facts):
            continue
        both = _Goal(reached.facts + goal.facts, tuple(map(merged, map(add, reached.cuts, goal.cuts))))
        if branches := _branches(runs, both, limit):
            trial, reached = Trial(branches, both.facts, split.text, split.given), both
    return trial


def _branches(runs: Sequence[Run], goal: _Goal, limit: int) -> list[Branch] | None:
    branches: list[Branch] = []
    for run, cuts in zip(runs, goal.cuts, strict=True):
        room, careful = limit - sum(branch.length for branch in branches), limit <= WHAT_IF_STEPS
        reached = all(run.masks) and not present(run.masks, cuts)
        branch = derivation(run, cuts, room, careful=careful) if reached else refutation(run, room, careful=careful)
        if branch is None:
            return None
        branches.append(branch)
    return branches


def _round_reached(run: Run, cuts: Removals) -> int:
    latest = 0
    for cell, cut in cuts:
        left = run.base[cell] & cut
        for removal in run.losses[cell]:
            if left & removal.mask:
                left &= ~removal.mask
                latest = max(latest, removal.round)
        if left:
            return len(run.trail)
    return latest


def _goals(probes: Probes, relations: Relations, split: Split, ends: Sequence[Masks | None]) -> list[_Goal]:
    board, base = probes.engine.board, probes.base
    open_ends = [end for end in ends if end]
    if len(open_ends) < 2:
        return []
    probes.engine.clock.spend(12 * len(ends))
    union = open_ends[0]
    for end in open_ends[1:]:
        union = list(map(int.__or__, union, end))
    goals = []
    for cell in range(len(base)) if union != base else ():
        if base[cell] != union[cell]:
            facts = as_conclusions(probes.engine.rules, base, ((cell, base[cell] ^ union[cell]),), places=False)[:1]
            goals.append(_Goal(facts, (removals_of(board, facts),) * len(ends)))
    if not split.given and board.shading and len(open_ends) == len(ends) == 2:
        goals += _relation_goals(probes, relations, split, open_ends)
    return goals


def _relation_goals(probes: Probes, relations: Relations, split: Split, ends: Sequence[Masks]) -> Iterator[_Goal]:
    """A cell whose shade turns with the split cell's is alike or opposite to it."""
    board, origin = probes.engine.board, split.guesses[0].variable
    if origin >= len(board.cells) or board.shade_of(split.guesses[0].mask) is None:
        return
    for cell, (first, second) in zip(board.cells, zip(*ends, strict=True), strict=False):
        if not first & second and relations.opposite(origin, cell) is None:
            shade, other = board.shade_of(first), board.shade_of(second)
            if shade is not None and other is not None and shade != other:
                cuts = (((cell, board.shade_mask(other)),), ((cell, board.shade_mask(shade)),))
                yield _Goal((Related(origin, cell, not shade),), cuts)
