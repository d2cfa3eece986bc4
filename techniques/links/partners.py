"""A candidate needs a partner along each of its links."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason, Wording
from stepsolver.engine.removals import as_conclusions, beyond, merged, removals_of
from stepsolver.model.board import Removals
from stepsolver.model.deduction import MOST_CLUES, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Links
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import partner_words
from stepsolver.techniques.links.pairs import Chain, Pair, Route, both_ways, carried, clues_of, lines_of, pairs_from
from stepsolver.techniques.strongest import propagator_for

LINKED_SHADE = Technique(
    "linked-shade",
    "Shade across a link",
    1.2,
    "Some clues say that their cells are alike in shade, or opposite. One known shade then gives the others.",
)
KNOWN_PARTNER = Technique(
    "known-partner",
    "Partner of a known digit",
    1.7,
    "A dot, a sum or a line ties a cell to its neighbour. Once one digit is known, the neighbour keeps only the "
    "candidates that may stand beside it.",
)
SHORE = Technique(
    "shore",
    "Shore",
    1.7,
    "Under the fortress rule, an unshaded cell is larger than each shaded cell beside it. So it exceeds the least "
    "that they can be, and they stay below the most that it can be. A shaded 9 has only shaded neighbours.",
    ("shore-extremes",),
)
NO_PARTNER = Technique(
    "no-partner",
    "Digit with no partner",
    2.0,
    "Some digits can stand beside nothing under a rule. With the digits 1 to 9, a black dot never touches 5, 7 or 9, "
    "and a whisper never holds 5.",
)
EQUAL_PARTNERS = Technique(
    "equal-partners",
    "Equal partners",
    2.0,
    "Mirrored cells of a palindrome and matching cells of a clone are equal. Whatever one cannot be, the other cannot "
    "be either.",
)
THERMOMETER = Technique(
    "thermometer",
    "Rising values",
    2.0,
    "Along a thermometer or across an inequality, each cell lies above the least that the one before can be, and "
    "below the most that the one after can be. Count up from the low end and down from the high end.",
)
PARTNERS = Technique(
    "partners",
    "Partners",
    2.4,
    "Each candidate of a linked cell needs a partner among the candidates of the next. One without a partner goes, "
    "which may in turn leave a candidate further along without one. Where a rule depends on shades, that can decide "
    "a shade: under the fortress rule, a larger neighbour of an unshaded cell is unshaded.",
    ("condition-fails", "shore-order", "comparison-chain"),
)
ALTERNATION = Technique(
    "alternating-line",
    "A line that alternates",
    2.4,
    "Neighbours on a whisper are one low and one high, and consecutive digits are one odd and one even. Such a line "
    "alternates, so one cell decides the side of them all.",
    ("whisper-polarity", "alternating-parity"),
)

_BY_KIND = {"alike": LINKED_SHADE, "opposite": LINKED_SHADE, "rise": THERMOMETER, "equal": EQUAL_PARTNERS}


def propagators(rules: Rules) -> Iterator[Propagator]:
    """One for each cell with its plain pairs, and one for each longer line."""
    for link in (link for link in rules.all(Links) if link.relation not in _BY_KIND):
        singly = [[pair] for route in both_ways(rules, [link], sight=False) for pair in route]
        if any(pair.allows[rules.board.full] != rules.board.full for (pair,) in singly):
            yield Partnerless(singly, NO_PARTNER)
    for pairs in pairs_from(rules).values():
        plain = [[pair] for pair in pairs if any(len(link.cells) == 2 for link in pair.links)]
        for routes in [plain] if plain and len(clues_of(pairs)) <= MOST_CLUES else [[route] for route in plain]:
            of_shades = [[few] for (pair,) in routes if (few := pair.part(shades=True)).shades_only]
            easier = [Partners(of_shades, LINKED_SHADE)] if of_shades else []
            easier.append(EasyPartners(routes, KNOWN_PARTNER))
            if any(pair.kinds <= {"rise", "equal"} for (pair,) in routes):
                easier.append(EasyPartners(routes, THERMOMETER))
            yield ExactPartners(routes, [*easier, Partners(routes, PARTNERS)])
    for links in (links for links in lines_of(rules) if links[0].cells[2:]):
        parts = [[link] for link in links if _line_technique([link]) is LINKED_SHADE and links[1:]]
        forms = [Partners(both_ways(rules, part), _line_technique(part)) for part in (*parts, links)]
        yield ExactPartners(forms[-1].routes, forms)


@propagator_for.register
def _strongest(rule: Links, rules: Rules) -> Propagator:
    return ExactPartners(both_ways(rules, [rule]))


def _line_technique(links: Sequence[Links]) -> Technique:
    return PARTNERS if links[1:] else _BY_KIND.get(links[0].relation, PARTNERS)


class Partners(Propagator):
    """Along each route, a candidate goes if the cell before keeps nothing that may stand beside it.

    The routes are the pairs of one cell, or a line both ways, after which every candidate left is in some filling.
    This form has the engine trim its premises, so that a step says all that they give.
    """

    def __init__(self, routes: Sequence[Route], technique: Technique) -> None:
        self.routes, self.technique, self.used = routes, technique, "ladder"
        pairs = [pair for route in routes for pair in route]
        self.variables = tuple(dict.fromkeys(cell for pair in pairs for cell in (pair.origin, pair.target)))
        self.clues, self._is_line = clues_of(pairs), len(pairs) > len(routes)
        self.cost = 1 + len(self.variables) if self._is_line else 3
        self._sweeps = [(route[0].origin, [(pair.target, pair.allows) for pair in route]) for route in routes]

    def infer(self, grid: Grid) -> Sequence[Inference]:
        masks, cuts = grid.masks, []
        for origin, onward in self._sweeps:
            mask = masks[origin]
            for target, allows in onward:
                allowed = allows[mask]
                mask = masks[target] & allowed
                if not mask:
                    return [Inference(BROKEN, partial(self._broken, grid, target))]
                if mask != masks[target]:
                    cuts.append((target, grid.board.full ^ allowed))
        return [Inference(merged(cuts), partial(self._reason, grid))] if cuts else ()

    def _broken(self, grid: Grid, cell: int, _: Removals) -> Reason:
        """Ending a trial here, and not on the emptied cell, saves it a sub-step."""
        reason = self._reason(grid, ((cell, grid.masks[cell]),))
        return reason._replace(words=partial(partner_words.emptied, grid, cell, reason.words))

    def _chains(self, grid: Grid, wanted: Removals, implied: Removals = ()) -> list[Chain]:
        """On a line, what goes for want of partners on both sides is put down to the side that says it sooner."""
        orders = (self.routes, self.routes[::-1])[: 1 + self._is_line]
        return min((_chains(grid, own, dict(wanted), dict(implied)) for own in orders), key=lambda c: sum(map(len, c)))

    def _reason(self, grid: Grid, wanted: Removals) -> Reason:
        chains = self._chains(grid, wanted)
        return Reason(partial(_words, grid, chains), clues=clues_of(pair for chain in chains for pair, _ in chain))


class EasyPartners(Partners):
    """Only those pairs of a cell whose removals are no harder than the technique."""

    def infer(self, grid: Grid) -> Sequence[Inference]:
        masks, cuts = grid.masks, []
        for (pair,) in self.routes:
            cut = masks[pair.target] & ~pair.allows[masks[pair.origin]]
            if cut and _name(grid, pair.plainest(masks[pair.origin], cut)).rating <= self.technique.rating:
                cuts.append((pair.target, cut))
        return [Inference(merged(cuts), partial(self._reason, grid))] if cuts else ()


class Partnerless(Partners):
    """The candidates that have no partner even in an empty grid."""

    def infer(self, grid: Grid) -> Sequence[Inference]:
        return super().infer(grid.only(()))


class ExactPartners(Partners):
    """The form for trials, which states its premises: that the partners of what goes are gone."""

    def __init__(self, routes: Sequence[Route], easier: Sequence[Partners] = ()) -> None:
        super().__init__(routes, easier[-1].technique if easier else _line_technique(routes[0][0].links))
        self.easier, self.used = tuple(easier), "trials"

    def _reason(self, grid: Grid, wanted: Removals) -> Reason:
        """A digit or a shade needs the cell's other candidates gone too, by the same partners or else already."""
        implied = removals_of(grid.board, as_conclusions(grid.rules, grid.masks, wanted))
        implied += tuple((cell, grid.board.full) for cell, cut in wanted if cut == grid.masks[cell])
        chains, gone, proven = self._chains(grid, wanted, implied), [], []
        for chain in chains:
            allowed = grid.board.full
            for pair, cut in chain:
                gone.append((pair.origin, pair.needs[cut] & allowed))
                allowed = pair.allows[allowed & ~pair.needs[cut]]
                proven.append((pair.target, ~allowed))
        premises = merged((*gone, *beyond(merged(implied), merged(proven))))
        clues = clues_of(pair for chain in chains for pair, _ in chain)
        return Reason(lambda: _words(grid.only(()).without(gone), chains), premises, clues=clues)


def _chains(grid: Grid, routes: Sequence[Route], wanted: dict[int, int], implied: dict[int, int]) -> list[Chain]:
    """Trace removals back along the routes, as far as their partners are still in the grid.

    A cell of known digit also takes on what is `implied` in the next, since that needs no more of it.
    """
    masks, chains = grid.masks, list[Chain]()
    for route in routes:
        partners = 0
        for pair, mask in zip(reversed(route), carried(masks, route)[-2::-1], strict=True):
            barred = ~pair.allows[mask]
            if cut := wanted.get(pair.target, 0) & barred:
                wanted[pair.target] ^= cut
                cut |= implied.get(pair.target, 0) & barred if _is_known(grid, pair.origin) else 0
            if cut := cut | partners:
                chains += [] if partners else [[]]
                chains[-1].insert(0, (plainest := pair.plainest(mask, cut), cut))
                partners = plainest.needs[cut] & masks[pair.origin]
    return chains


def _is_known(grid: Grid, cell: int) -> bool:
    return grid.board.ranks(grid.masks[cell]).bit_count() == 1


def _name(grid: Grid, pair: Pair) -> Technique:
    """The easiest technique that reads this pair."""
    if pair.kinds == {"shore"}:
        sure = _is_known(grid, pair.origin) or grid.board.shade_of(grid.masks[pair.target]) is not None
        return SHORE if sure else PARTNERS
    technique = _line_technique(pair.links)
    return KNOWN_PARTNER if technique is PARTNERS and _is_known(grid, pair.origin) else technique


def _words(grid: Grid, chains: Sequence[Chain]) -> Wording:
    names = (_line_technique(c[0][0].links) if c[1:] else _name(grid, c[0][0]) for c in chains)
    technique = max(names, key=lambda technique: technique.rating)
    if technique is not THERMOMETER and not any(pair.needs[cut] for chain in chains for pair, cut in chain):
        technique = NO_PARTNER
    elif technique is PARTNERS and (wording := partner_words.alternating(grid, chains)):
        return wording._replace(technique=ALTERNATION)
    return partner_words.partners(grid, chains)._replace(technique=technique)
