"""Removals, which pair variables with masks, and their passage to and from facts."""

from collections.abc import Iterable

from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.deduction import MOST_PLACED
from stepsolver.model.facts import Excludes, Fact, Holds, Lacks, Related, Shade, plainest, removal_of
from stepsolver.model.rules import Rules

Pairs = Iterable[tuple[int, int]]


def present(masks: Masks, removals: Pairs) -> Removals:
    """The part that is still in the masks."""
    return tuple([(variable, left) for variable, mask in removals if (left := mask & masks[variable])])


def merged(removals: Pairs) -> Removals:
    """With each variable once."""
    gone: dict[int, int] = {}
    for variable, mask in removals:
        if mask:
            gone[variable] = gone.get(variable, 0) | mask
    return tuple(gone.items())


def beyond(removals: Pairs, others: Pairs) -> Removals:
    """The part that `others` leave."""
    gone = dict(others)
    return tuple([(variable, left) for variable, mask in removals if (left := mask & ~gone.get(variable, 0))])


def shared(removals: Pairs, others: Pairs) -> Removals:
    gone = dict(others)
    return tuple([(variable, both) for variable, mask in removals if (both := mask & gone.get(variable, 0))])


def between(before: Masks, after: Masks, variables: Iterable[int]) -> Removals:
    """What some variables have lost."""
    return tuple([(variable, lost) for variable in variables if (lost := before[variable] & ~after[variable])])


def first_emptied(masks: Masks, removals: Pairs) -> Removals:
    """The first removal, if any, that is just what its variable has left."""
    return tuple([cut for cut in removals if cut[1] == masks[cut[0]]][:1])


def covers(masks: Masks, removals: Removals, wanted: Removals) -> bool:
    """Whether `removals` take all of `wanted` that is in the masks, or both stand for a broken rule."""
    if not (removals and wanted):
        return not (removals or wanted)
    gone = dict(removals)
    return not any(masks[variable] & mask & ~gone.get(variable, 0) for variable, mask in wanted)


def removals_of(board: Board, facts: Iterable[Fact]) -> Removals:
    """What facts rule out of their own variables."""
    return merged(removal_of(board, fact) for fact in facts)


def after(rules: Rules, masks: Masks, facts: Iterable[Fact]) -> Masks:
    """A copy of the masks with these facts applied. A placed digit leaves all that its cell sees."""
    board, masks = rules.board, masks.copy()
    for fact in facts:
        if isinstance(fact, Holds):
            keep = ~board.spread(1 << fact.rank)
            masks[fact.cell] &= ~keep
            for peer in rules.peer_lists[fact.cell]:
                masks[peer] &= keep
        elif not isinstance(fact, Related):
            variable, mask = removal_of(board, fact)
            masks[variable] &= ~mask
    return masks


def as_conclusions(rules: Rules, masks: Masks, removals: Pairs, *, places: bool = True) -> tuple[Fact, ...]:
    """Removals as facts: a shade or, if `places`, a digit wherever they leave only one."""
    board, facts = rules.board, list[Fact]()
    room, area = MOST_PLACED if places else 0, len(board.cells)
    for variable, cut in removals:
        before = masks[variable]
        left = before & ~cut
        cut &= before
        if variable >= area:
            facts.append(Excludes(rules.quantity(variable), cut))
            continue
        if left and board.shading and (shade := board.shade_of(left)) is not None and board.shade_of(before) is None:
            facts.append(Shade(variable, shade))
            cut &= board.shade_mask(shade)
        ranks = board.ranks(left)
        if room and ranks.bit_count() == 1 and ranks != board.ranks(before):
            facts.append(Holds(variable, ranks.bit_length() - 1))
            room -= 1
        elif cut:
            facts.append(Lacks(variable, cut))
    return tuple(facts)


def as_premises(rules: Rules, gone: Pairs) -> tuple[Fact, ...]:
    """Facts that say just that these candidates are gone, as a shade and a digit where they amount to that."""
    board, facts = rules.board, list[Fact]()
    for variable, mask in sorted(merged(gone)):
        if mask := mask & rules.full[variable]:
            is_cell = variable < len(board.cells)
            facts += plainest(board, variable, mask) if is_cell else [Excludes(rules.quantity(variable), mask)]
    return tuple(facts)
