"""A cell and the cells linked to it in pairs."""

from collections.abc import Iterable, Sequence

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import SHADE_RELATIONS, Arc, Bond, clues_of
from stepsolver.techniques.links.link_words import Claim, around, being, name_of, needed_links, rule_of
from stepsolver.words.phrases import options

_MOST_RULES = 2
"""One step quotes no more different rules than this."""


class Fan(Watcher):
    """A candidate goes if a cell linked to it has nothing that may stand beside it. All arcs leave one cell."""

    technique = catalogue.PARTNERS
    cost = 3

    def __init__(self, arcs: Sequence[Arc]) -> None:
        self.arcs, self.origin = arcs, arcs[0].origin
        self.cells = (self.origin, *(arc.target for arc in arcs))
        self.clues = clues_of(arc.bond for arc in arcs)
        self._spokes = [(arc.target, arc.allows) for arc in arcs]

    def narrow(self, masks: Masks) -> Cuts | None:
        mask = masks[self.origin]
        cuts: Cuts = ()
        for target, allows in self._spokes:
            if cut := masks[target] & ~allows[mask]:
                if cut == masks[target]:
                    return None
                cuts += ((target, cut),)
        return cuts

    def _claims(self, masks: Masks, wanted: Cuts | None) -> list[Claim]:
        if wanted is None:
            return [next((arc, cut) for arc in self.arcs if (cut := arc.cut(masks)) == masks[arc.target])]
        cuts = dict(wanted)
        return [(arc, cut) for arc in self.arcs if (cut := cuts.get(arc.target, 0) & masks[arc.target])]

    def focused(self, masks: Masks, wanted: Cuts | None) -> Watcher:
        claims = self._claims(masks, wanted)
        return Fan([needed_links(masks, *claim) for claim in claims]) if claims else self

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        if len(wanted) == 1:
            return (wanted,)
        groups: dict[tuple[str, ...], list[tuple[int, int]]] = {}
        for arc, cut in self._claims(masks, wanted):
            rule = tuple(link.says for link in arc.bond.links if link.relation not in SHADE_RELATIONS)
            groups.setdefault(rule, []).append((arc.target, cut))
        return (wanted,) if sum(map(len, groups)) <= _MOST_RULES else [tuple(group) for group in groups.values()]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        claims = [(needed_links(masks, arc, cut), cut) for arc, cut in self._claims(masks, wanted)]
        technique = max((name_of(masks, *claim) for claim in claims), key=lambda technique: technique.rating)
        text, (arc, cut) = around(masks, claims), claims[0]
        if wanted is None:
            text += f" But {being(arc.bond.board, arc.target, cut)}."
        return Reason(text, Marks(cells=(self.origin,)), technique)


class EasyFan(Fan):
    """Only those removals of a fan that are no harder than a technique."""

    used = "ladder"

    def __init__(self, arcs: Sequence[Arc], technique: Technique) -> None:
        super().__init__(arcs)
        self.technique = technique

    def narrow(self, masks: Masks) -> Cuts | None:
        if not (cuts := super().narrow(masks)):
            return cuts
        claims = self._claims(masks, cuts)
        return tuple((a.target, cut) for a, cut in claims if name_of(masks, a, cut).rating <= self.technique.rating)


class Partnerless(Watcher):
    """A candidate goes if the rule lets nothing at all stand beside it."""

    technique = catalogue.NO_PARTNER
    used = "ladder"
    cost = 2

    def __init__(self, bond: Bond) -> None:
        self.bond, self.cells, self.clues = bond, bond.cells, bond.clues
        self.dead = dict.fromkeys(bond.cells, 0)
        for arc in bond.blind_arcs:
            self.dead[arc.target] |= bond.board.full & ~arc.allows[bond.board.full]

    def narrow(self, masks: Masks) -> Cuts | None:
        cuts = tuple((cell, masks[cell] & dead) for cell, dead in self.dead.items() if masks[cell] & dead)
        return None if any(masks[cell] == cut for cell, cut in cuts) else cuts

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, lost = self.bond.board, 0
        for cell, _ in wanted or self.dead.items():
            lost |= self.dead[cell]
        return Reason(f"{rule_of([self.bond])} That gives no partner to {options(board, lost)}.")

    def focused(self, masks: Masks, wanted: Cuts | None) -> Watcher:
        alone = Partnerless(Bond(self.bond.rules, self.bond.links[:1]))
        return alone if alone.dead == self.dead else self
