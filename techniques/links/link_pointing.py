"""Digits that linked cells cannot do without."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.engine.removals import beyond
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import words
from stepsolver.techniques.links.pairs import Route, both_ways, carried, clues_of, is_strict, lines_of, views_of
from stepsolver.techniques.links.partners import ExactPartners

LINK_POINTING = Technique(
    "link-pointing",
    "Digit that linked cells need",
    3.0,
    "Linked cells may be unable to do without some digit: a black dot among 2, 4 and 8 always has the 4. A cell that "
    "sees all its places among them cannot hold it.",
    ("signed-thermometer",),
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for links in lines_of(rules):
        if any(link.relation not in ("alike", "opposite", "equal", "shore") for link in links):
            yield LinkPointing(rules, both_ways(rules, [link for link in links if link.relation != "shore"])[0])


class LinkPointing(Propagator):
    """A cell cannot hold a digit if the line has no filling without that digit in the cells that it sees."""

    technique = LINK_POINTING

    def __init__(self, rules: Rules, route: Route) -> None:
        self._route, self.clues = route, clues_of(route)
        self.variables = (route[0].origin, *(pair.target for pair in route))
        self._views = views_of(rules, self.variables)
        self.cost = 5 + 2 * len(self.variables) * (1 + len(self._views))
        self.used = "both" if is_strict(route[0]) else "ladder"

    def _filling(self, masks: Masks) -> list[int] | None:
        """One way to fill the line, as a mask for each of its cells."""
        kept = carried(masks, self._route)
        if not kept[-1]:
            return None
        for at in range(len(kept) - 1, 0, -1):
            kept[at] &= -kept[at]
            kept[at - 1] &= self._route[at - 1].needs[kept[at]]
        kept[0] &= -kept[0]
        return kept

    def infer(self, grid: Grid) -> Iterator[Inference]:
        """Only a digit that all fillings so far have in view is tried. One that is placed there needs no link."""
        board, fillings = grid.board, [first] if (first := self._filling(grid.masks)) else []
        for view, targets in self._views.items() if fillings else ():
            ranks = board.unshaded
            for filling in fillings:
                ranks &= board.ranks(union([filling[at] for at in view]))
            for rank in members(ranks):
                digit, without = board.spread(1 << rank), grid.masks.copy()
                for at in view:
                    without[self.variables[at]] &= ~digit
                if all(without) and (other := self._filling(without)):
                    fillings.append(other)
                elif all(without):
                    yield Inference(tuple([(c, digit) for c in targets]), partial(self._reason, grid, view, rank))

    def _reason(self, grid: Grid, view: Sequence[int], rank: int, wanted: Removals) -> Reason:
        if len(self._route) == 1:
            return Reason(partial(words.pair_pointing, grid, self._route[0], rank, wanted))
        barred = {self.variables[at]: grid.board.spread(1 << rank) for at in view}
        failure = ExactPartners([self._route]).infer(grid.without(barred.items()))[0].reason(BROKEN)
        premises = beyond(failure.premises or (), barred.items())
        return Reason(partial(words.line_pointing, self._route, list(barred), rank, wanted, failure), premises)
