"""A line of linked cells, read from end to end."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from stepsolver.core.bitset import highest, lowest
from stepsolver.core.board import Masks
from stepsolver.core.deduction import Marks
from stepsolver.core.watcher import Cuts, Reason, Watcher
from stepsolver.core.words import capital, listed, numbers, options
from techniques.lines import catalogue
from techniques.lines.bonds import SHADE_RELATIONS, Arc, Bond, alternation
from techniques.lines.link_words import around, being, bound_of, name_of, needed_links, rule_of
from techniques.lines.phrases import emptying
from techniques.lines.scale import scale_of

Route = list[Arc]
"""Arcs that carry a fact from the origin of the first to the target of the last."""

_LONGEST_STORY = 5
_NAMES = {"rise": catalogue.THERMOMETER, **dict.fromkeys(SHADE_RELATIONS, catalogue.LINKED_SHADE)}


def carried(masks: Masks, route: Sequence[Arc]) -> list[int]:
    """What each cell of a route keeps, from its first cell on."""
    kept = [masks[route[0].origin]]
    for arc in route:
        kept.append(masks[arc.target] & arc.allows[kept[-1]])
    return kept


class Chain(Watcher):
    """A candidate goes if the next cell has nothing that may stand beside it, and so on along the whole line."""

    def __init__(self, bond: Bond) -> None:
        self.bond, self.board, self.cells, self.clues = bond, bond.board, bond.cells, bond.clues
        self.technique = _NAMES.get(bond.main.relation, catalogue.PARTNERS)
        self.cost = 1 + len(bond.cells)
        arcs = bond.blind_arcs if bond.relations <= set(SHADE_RELATIONS) else bond.arcs
        self._arcs = [(arc.origin, arc.target, arc.allows) for arc in arcs]

    def narrow(self, masks: Masks) -> Cuts | None:
        left: dict[int, int] = {}
        for origin, target, allows in self._arcs:
            before = left.get(target) or masks[target]
            after = before & allows[left.get(origin) or masks[origin]]
            if after != before:
                if not after:
                    return None
                left[target] = after
        return tuple([(cell, masks[cell] ^ mask) for cell, mask in left.items()]) if left else ()

    def _routes(self, masks: Masks, cell: int, cut: int) -> list[tuple[Route, int]]:
        """The shortest routes into a cell that remove these candidates, each with its share of them."""
        at, arcs, count = self.cells.index(cell), self.bond.arcs, len(self.cells) - 1
        sides = sorted((arcs[:at], arcs[count : 2 * count - at]), key=len)
        options_by_side = [[side[-length:] for length in range(1, len(side) + 1)] for side in sides]
        routes = sorted((route for side in options_by_side for route in side), key=len)
        if whole := next((route for route in routes if not cut & carried(masks, route)[-1]), None):
            return [(whole, cut)]
        shares = [cut & ~carried(masks, sides[0])[-1], cut & carried(masks, sides[0])[-1]]
        return [
            (next(route for route in side if not share & carried(masks, route)[-1]), share)
            for side, share in zip(options_by_side, shares, strict=True)
        ]

    def _story(self, masks: Masks, wanted: Cuts) -> list[Route]:
        """The routes behind some removals, with those that lie within another left out."""
        routes = sorted((route for cell, cut in wanted for route, _ in self._routes(masks, cell, cut)), key=len)
        kept: list[Route] = []
        for route in routes[::-1]:
            kept += [] if any(set(route) <= set(longer) for longer in kept) else [route]
        return kept

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        if len(wanted) == 1 or self.technique is not catalogue.PARTNERS or self._alternation(masks, wanted):
            return (wanted,)
        if sum(map(len, self._story(masks, wanted))) <= _LONGEST_STORY:
            return (wanted,)
        groups: dict[int, list[tuple[int, int]]] = {}
        for cell, cut in wanted:
            groups.setdefault(self._routes(masks, cell, cut)[0][0][0].origin, []).append((cell, cut))
        return [tuple(group) for group in groups.values()]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        if wanted is None:
            cell = self.cells[carried(masks, self.bond.arcs[: len(self.cells) - 1]).index(0)]
            return emptying(self.explain(masks, ((cell, masks[cell]),)), self.board.names[cell])
        routes = self._story(masks, wanted)
        marks = Marks(cells=tuple(dict.fromkeys(route[0].origin for route in routes)))
        if self.technique is catalogue.LINKED_SHADE:
            origin = marks.cells[0]
            shade = self.board.shade_word(bool(masks[origin] & self.board.shaded))
            if self.board.shade_of(masks[origin]) is not None:
                return Reason(f"{rule_of([self.bond])} {self.board.names[origin]} is {shade}.", marks)
        if self.bond.relations == {"rise"} and (climb := climbs(self.bond, masks, routes, wanted)):
            return Reason(f"{rule_of([self.bond])} {climb}", marks)
        if len(marks.cells) == 1 and all(len(route) == 1 for route in routes):
            cuts = dict(wanted)
            claims = [(needed_links(masks, arc, cuts[arc.target]), cuts[arc.target]) for (arc,) in routes]
            return Reason(around(masks, claims), marks, name_of(masks, *claims[0]))
        return self._alternation(masks, wanted) or Reason(self._told(masks, routes), marks, catalogue.PARTNERS)

    def _told(self, masks: Masks, routes: list[Route]) -> str:
        board, clauses = self.board, []
        for route in routes:
            kept = carried(masks, route)
            steps = [f"{board.names[a.target]} {options(board, m)}" for a, m in zip(route[:-1], kept[1:], strict=False)]
            steps = steps if sum(map(len, steps)) < 150 // len(routes) else [f"in turn {steps[-1]}"] if steps else []
            clauses.append(
                being(board, route[0].origin, kept[0]) + f", which makes {', then '.join(steps)}" * bool(steps)
            )
        sighted = any(arc.cut(masks) != arc.blind().cut(masks) for route in routes for arc in route)
        sight = " Neighbours that see each other also differ." * sighted
        return f"{rule_of([self.bond])}{sight} {'; '.join(clauses)}."

    @cached_property
    def _sides(self) -> dict[int, str] | None:
        return alternation(self.board, self.bond.main, self.board.full)

    def _alternation(self, masks: Masks, wanted: Cuts) -> Reason | None:
        """The argument that the line alternates, if one cell's side gives all that is wanted."""
        if (words := self._sides) is None:
            return None
        technique = catalogue.PARITY if "odd" in words.values() else catalogue.POLARITY
        for at, origin in enumerate(self.cells):
            for turns in (list(words), list(words)[::-1]):
                if masks[origin] & turns[1] or any(cut & turns[(self.cells.index(c) - at) % 2] for c, cut in wanted):
                    continue
                values = scale_of(self.bond.main.values, self.board.digits)
                kinds = listed(f"{word} ({values.say(values.levels[side])})" for side, word in words.items())
                kinds = kinds if technique is catalogue.POLARITY else "odd and even"
                rule = rule_of([self.bond])[:-1]
                turn = "" if "alternate" in rule else f", so they alternate between {kinds}"
                text = f"{rule}{turn}. {self.board.names[origin]} is {words[turns[0]]}."
                return Reason(text, Marks(cells=(origin,)), technique)
        return None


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
    board = bond.board
    text = f"{board.names[route[0].origin]} is {bound_of(board, bond.main, start, upward)}"
    tied = bond.main.amount == 0 and len(set(bounds)) > 1 and any(arc.allows is not arc.blind().allows for arc in route)
    sight = ", and cells that see each other differ" * tied
    if len(bounds) < 2 or (len(route) == 1 and len(bounds) == 2):
        return f"{text}{sight}."
    steady = all(abs(b - a) == 1 for a, b in pairwise(bounds)) and upward and len(bounds) > 4
    turn = numbers(bounds[1:]) if steady else listed(bounds[1:])
    cells = "next cell is" if len(bounds) == 2 else f"cells {'after' if upward else 'before'} it are"
    cells = cells if upward or len(bounds) > 2 else "cell before is"
    order = " in turn" * (len(bounds) > 2)
    return capital(f"{text}{sight}, so the {cells} {'at least' if upward else 'at most'} {turn}{order}.")
