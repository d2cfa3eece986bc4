"""Routes along a line of linked cells, and the sentences that follow a fact down them."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from stepsolver.engine.watcher import Cuts
from stepsolver.model.bitset import highest, lowest
from stepsolver.model.board import Masks
from stepsolver.techniques.links.bonds import Arc, Bond
from stepsolver.techniques.links.link_words import being, bound_of, rule_of
from stepsolver.techniques.scale import scale_of
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import listed

Route = list[Arc]
"""Arcs that carry a fact from the origin of the first to the target of the last."""

_MOST_NAMED = 3
_ROOM_FOR_STEPS = 180


def carried(masks: Masks, route: Sequence[Arc]) -> list[int]:
    """What each cell of a route keeps, from its first cell on."""
    kept = [masks[route[0].origin]]
    for arc in route:
        kept.append(masks[arc.target] & arc.allows[kept[-1]])
    return kept


def cell_by_cell(bond: Bond, masks: Masks, routes: list[Route]) -> str:
    """The bond's rule, then what each route leaves in each cell before its last."""
    board, sentences, origins = bond.board, [rule_of([bond])], set[int]()
    if any(arc.cut(masks) != arc.blind().cut(masks) for route in routes for arc in route):
        sentences.append("Neighbours that see each other also differ.")
    for route in routes:
        kept, origin = carried(masks, route), route[0].origin
        steps = [being(board, arc.target, mask) for arc, mask in zip(route[:-1], kept[1:], strict=False)]
        if sum(map(len, steps)) > _ROOM_FOR_STEPS // len(routes):
            steps = [f"cell by cell {steps[-1]}"]
        if origin not in origins:
            sentences.append(f"{being(board, origin, kept[0])}{f', so {joined(steps)}' if steps else ''}.")
        elif steps:
            sentences.append(f"On its other side, {joined(steps)}.")
        origins.add(origin)
    return " ".join(sentences)


def climbs(bond: Bond, masks: Masks, routes: list[Route], wanted: Cuts) -> str:
    """Counting up and down a rise, or nothing if bounds alone do not give what is wanted."""
    scale, sentences = scale_of(bond.main.values, bond.board.digits), []
    levels = {cell: scale.levels[cut] for cell, cut in wanted}
    for upward in (True, False):
        own = [route for route in routes if (route[0] in bond.arcs[: len(bond.pairs)]) == upward]
        arcs = [arc for arc in bond.arcs if any(arc in route for route in own)]
        if not arcs:
            continue
        route = bond.arcs[bond.arcs.index(arcs[0]) : bond.arcs.index(arcs[-1]) + 1]
        kept = carried(masks, route)
        bounds = [(lowest if upward else highest)(scale.levels[mask]) for mask in kept if mask]
        for arc, mask in zip(route, kept[1:], strict=True):
            below = (1 << lowest(scale.levels[mask])) - 1 if mask else -1
            above = -2 << highest(scale.levels[mask]) if mask else -1
            levels[arc.target] = levels.get(arc.target, 0) & ~(below if upward else above)
        sentences.append(_count(bond, route, kept[0], [scale.values[level] for level in bounds], upward))
    return "" if any(levels.values()) else " ".join(sentences)


def _count(bond: Bond, route: Route, start: int, bounds: list[int], upward: bool) -> str:
    """`bounds` are those of the route's cells from its origin on, as far as any candidate is left."""
    board, scale = bond.board, scale_of(bond.main.values, bond.board.digits)
    text = f"{board.names[route[0].origin]} {bound_of(board, bond.main, start, upward)}"
    tied = bond.main.amount == 0 and len(set(bounds)) > 1 and any(arc.allows is not arc.blind().allows for arc in route)
    text += ", and cells that see each other differ" * tied
    if not (reached := list(zip(route, bounds[1:], strict=False))):
        return f"{text}."
    limit, way = ("at least", "up") if upward else ("at most", "down")
    if len(reached) > _MOST_NAMED:
        last, steps = board.names[reached[-1][0].target], _in_turn(bounds[1:], 1 if upward else -1)
        return f"{text}, so counting {way} the candidates to {last} gives {limit} {steps}."
    skips = any(abs(scale.values.index(b) - scale.values.index(a)) > 1 for a, b in pairwise(bounds))
    verbs = [" is" if scale.plain else " has value", *[""] * len(reached)]
    told = (f"{board.names[a.target]}{verb} {limit} {bound}" for (a, bound), verb in zip(reached, verbs, strict=False))
    return f"{text}, so {'by their candidates ' * (skips and len(reached) > 1)}{listed(told)}."


def _in_turn(bounds: list[int], step: int) -> str:
    """Numbers in their own order, with long runs as "8, 7, ..., 1"."""
    parts: list[object] = []
    for _, group in groupby(enumerate(bounds), lambda pair: pair[1] - step * pair[0]):
        run = [bound for _, bound in group]
        parts += [f"{run[0]}, {run[1]}, ..., {run[-1]}"] if len(run) > 4 else run
    return listed(parts)
