"""Names and sentences for what one linked cell says about the next."""

from collections.abc import Iterable, Sequence

from stepsolver.model.bitset import highest, lowest
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Technique
from stepsolver.model.primitives import Links
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import SHADE_RELATIONS, Arc, Bond
from stepsolver.techniques.scale import scale_of
from stepsolver.words.clauses import LONGEST
from stepsolver.words.phrases import listed, named, options

Claim = tuple[Arc, int]
"""An arc, and candidates of its target that its origin does not allow."""


def rule_of(bonds: Iterable[Bond]) -> str:
    """The bonds' rules as a sentence. Clues that say the same are named together."""
    sources: dict[str, dict[str, None]] = {}
    for bond in bonds:
        says: dict[str, list[str]] = {}
        for link in sorted(bond.links, key=lambda link: link.relation not in SHADE_RELATIONS):
            says.setdefault(link.source.name, []).append(link.says)
        for name, clauses in says.items():
            sources.setdefault(", and ".join(clauses), {})[name] = None
    clauses, last_place = [], ""
    for said, names in sources.items():
        kind, place = _kind_and_place(list(names))
        said = said.replace("its cells", "their cells") if len(names) > 1 else said
        clauses.append(f"{kind}{' there' if place and place == last_place else place}, {said}")
        last_place = place
    return f"By {'; by '.join(clauses)}."


def brief_rule_of(bonds: Iterable[Bond]) -> str:
    """The bonds' rules without the clues' places, for a step that rests on many."""
    links = [link for bond in bonds for link in bond.links]
    kinds: dict[str, dict[str, None]] = {}
    for link in [link for link in links if link.relation not in SHADE_RELATIONS] or links:
        kind, place = _kind_and_place([link.source.name])
        kinds.setdefault(link.says, {})[f"{kind}s" if place else kind] = None
    text = f"By {'; by '.join(f'{listed(names)}, {says}' for says, names in kinds.items())}."
    if len(text) <= LONGEST // 2:
        return text
    return f"Follow {listed(dict.fromkeys(f'the {link.source.noun}s' for link in links))}."


def _kind_and_place(names: list[str]) -> tuple[str, str]:
    """Split "the white dot between r1c1 and r1c2". Several such are "the white dots at r1c1-r1c2 and r1c2-r1c3"."""
    split = [name.partition(" between ") for name in names]
    if not all(kind == split[0][0] and between for kind, between, _ in split):
        return listed(names), ""
    if len(names) == 1:
        return split[0][0], f" between {split[0][2]}"
    return f"{split[0][0]}s", f" at {listed(cells.replace(' and ', '-') for _, _, cells in split)}"


def being(board: Board, cell: int, mask: int) -> str:
    return f"{board.names[cell]} is {options(board, mask)}"


def name_of(masks: Masks, arc: Arc, cut: int) -> Technique:
    """The easiest technique by which an arc removes these candidates."""
    bond, board, origin = arc.bond, arc.bond.board, masks[arc.origin]
    blind = not cut & arc.blind().allows[origin]
    if blind and bond.relations <= set(SHADE_RELATIONS):
        return catalogue.LINKED_SHADE
    if bond.relations == {"shore"}:
        return _shore_name(board, origin, masks[arc.target]) if blind else catalogue.SHORE_ORDER
    if bond.relations == {"shore", "rise"}:
        return catalogue.COMPARISON_CHAIN
    if blind and bond.main.relation in ("rise", "equal") and len(bond.links) == 1:
        return catalogue.THERMOMETER if bond.main.relation == "rise" else catalogue.EQUAL_CELLS
    if _loses_shade(board, masks[arc.target], cut) and _conditional(bond):
        return catalogue.CONDITION_FAILS
    return catalogue.KNOWN_PARTNER if blind and board.ranks(origin).bit_count() == 1 else catalogue.PARTNERS


def _shore_name(board: Board, origin: int, target: int) -> Technique:
    if board.shade_of(target) is not None:
        return catalogue.SHORE
    ends = (1, 1 << board.size - 1)
    extreme = board.ranks(origin) in ends or board.ranks(target) in ends
    return catalogue.SHORE_EXTREMES if extreme else catalogue.SHORE_ORDER


def _loses_shade(board: Board, mask: int, cut: int) -> bool:
    return board.shade_of(mask) is None and board.shade_of(mask & ~cut) is not None


def _conditional(bond: Bond) -> bool:
    return any(link.relation == "other" and " if " in link.says for link in bond.links)


def needed_links(masks: Masks, arc: Arc, cut: int) -> Arc:
    """The same arc with only those of its bond's links that the removal needs."""
    for link in arc.bond.links[::-1]:
        if rest := [other for other in arc.bond.links if other is not link]:
            arcs = Bond(arc.bond.rules, rest).arcs
            fewer = next(other for other in arcs if (other.origin, other.target) == (arc.origin, arc.target))
            arc = arc if cut & fewer.allows[masks[arc.origin]] else fewer
    return arc


def around(masks: Masks, claims: Sequence[Claim]) -> str:
    """Why one cell denies candidates to the cells linked to it."""
    shores = [claim for claim in claims if _by_shore_bound(masks, *claim)]
    others = [claim for claim in claims if claim not in shores]
    sentences = [_shore(masks, shores)] if shores else []
    if others:
        sentences.append(rule_of(arc.bond for arc, _ in others))
        fact = _from_origin(masks, others)
        sentences += [] if sentences[0].startswith(f"{fact[:-1]}, so") else [fact]
    return " ".join(sentences)


def _by_shore_bound(masks: Masks, arc: Arc, cut: int) -> bool:
    return arc.bond.relations == {"shore"} and not cut & arc.blind().allows[masks[arc.origin]]


def _shore(masks: Masks, claims: Sequence[Claim]) -> str:
    board, origin = claims[0][0].bond.board, claims[0][0].origin
    ranks, shaded = board.ranks(masks[origin]), bool(masks[origin] & board.shaded)
    digit = board.low + (lowest(ranks) if shaded else highest(ranks))
    bound = f" and at {'least' if shaded else 'most'} {digit}" if digit != board.digits[-(not shaded)] else ""
    bound = f" {digit}" if ranks.bit_count() == 1 else bound
    other = board.shade_word(not shaded)
    if digit == board.low + (board.size - 1) * shaded:
        follows = f"no {other} cell can be beside it"
    else:
        follows = f"any {other} cell beside it is {f'at least {digit + 1}' if shaded else f'at most {digit - 1}'}"
    text = f"{board.names[origin]} is {board.shade_word(shaded)}{bound}, so by the fortress rule {follows}."
    lost = [(arc.target, cut) for arc, cut in claims if _loses_shade(board, masks[arc.target], cut)]
    if not lost or follows.startswith("no"):
        return text
    verb = "are" if lost[1:] else "is"
    return f"{text} {named(board, [cell for cell, _ in lost])} {verb} too {'small' if shaded else 'large'} for that."


def _from_origin(masks: Masks, claims: Sequence[Claim]) -> str:
    arc, cut = claims[0]
    board, mask = arc.bond.board, masks[arc.origin]
    sighted = [one.target for one, lost in claims if lost & one.blind().allows[mask]]
    sight = f", and its digit differs from {named(board, sighted)}, which it sees" if sighted else ""
    if not claims[1:] and _carries_shade(arc, mask):
        order = "larger" if _upward(arc) else "smaller"
        return f"{being(board, arc.origin, mask)}, and {board.names[arc.target]} is {order}."
    if len(claims) > 1 or sighted or board.ranks(mask).bit_count() <= 3:
        return f"{_fact(arc, mask) if len(claims) == 1 else being(board, arc.origin, mask)}{sight}."
    if arc.bond.main.relation == "rise" and len(arc.bond.links) == 1:
        return f"{_fact(arc, mask)}."
    partners, origin = arc.reversed().blind().allows[cut], board.names[arc.origin]
    if not partners:
        return f"Nothing in {origin} can go with {options(board, cut)}."
    if arc.bond.main.relation == "equal":
        return f"{origin} cannot be {options(board, partners)}."
    if partners.bit_count() >= mask.bit_count():
        return f"{being(board, arc.origin, mask)}."
    wish = f"For {board.names[arc.target]} to be {options(board, cut)}"
    return f"{wish}, {origin} would have to be {options(board, partners)}, which it cannot be."


def _fact(arc: Arc, mask: int) -> str:
    """What matters about the origin: a bound on a rise, and otherwise its candidates."""
    bond, board = arc.bond, arc.bond.board
    if bond.main.relation in SHADE_RELATIONS:
        return f"{board.names[arc.origin]} is {board.shade_word(bool(mask & board.shaded))}"
    if bond.main.relation != "rise" or len(bond.links) > 1 or board.ranks(mask).bit_count() == 1:
        return being(board, arc.origin, mask)
    return f"{board.names[arc.origin]} {bound_of(board, bond.main, mask, _upward(arc))}"


def _upward(arc: Arc) -> bool:
    return arc.bond.cells.index(arc.origin) < arc.bond.cells.index(arc.target)


def _carries_shade(arc: Arc, mask: int) -> bool:
    """Whether digits rise from an unshaded cell, or fall from a shaded one, under the fortress rule."""
    bond = arc.bond
    by_digit = bond.relations == {"shore", "rise"} and bond.main.values == bond.board.digits
    return by_digit and bond.board.shade_of(mask) is (not _upward(arc))


def bound_of(board: Board, link: Links, mask: int, least: bool) -> str:
    """As in "is at least 3" or "has value at most -2"."""
    scale = scale_of(link.values, board.digits)
    level = (lowest if least else highest)(scale.levels[mask])
    return f"{'is' if scale.plain else 'has value'} at {'least' if least else 'most'} {scale.values[level]}"
