"""A line of linked cells, read from end to end."""

from collections.abc import Iterable
from functools import cached_property

from stepsolver.engine.watcher import Cuts, Reason, Watcher, emptying
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import SHADE_RELATIONS, Bond, alternation
from stepsolver.techniques.links.link_words import around, name_of, needed_links, rule_of
from stepsolver.techniques.links.routes import Route, carried, cell_by_cell, climbs
from stepsolver.techniques.scale import scale_of
from stepsolver.words.phrases import listed

_LONGEST_STORY = 5
_NAMES = {"rise": catalogue.THERMOMETER, **dict.fromkeys(SHADE_RELATIONS, catalogue.LINKED_SHADE)}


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
        alternating = self._alternation(masks, wanted)
        return alternating or Reason(cell_by_cell(self.bond, masks, routes), marks, catalogue.PARTNERS)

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
