"""The rules of links as sentences, and the arguments about the digits of several linked cells."""

from collections.abc import Iterable, Mapping, Sequence
from math import comb

from stepsolver.engine.propagator import Reason, Wording
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Links, Table
from stepsolver.techniques.links.pairs import Clash, Pair
from stepsolver.words.clauses import joined, seeing
from stepsolver.words.digits import a_digit, digits
from stepsolver.words.phrases import capital, counted, listed, named, options

_MOST_PLACES = 3


def rule_of(pairs: Iterable[Pair]) -> str:
    """The rules of some pairs as a sentence. Clues that say the same are named together."""
    by_clue: dict[str, dict[str, Links]] = {}
    for pair in pairs:
        board = pair.rules.board
        for link in pair.links:
            by_clue.setdefault(link.source.name, {})[link.says] = link
    by_rule: dict[str, list[Links]] = {}
    for own in by_clue.values():
        by_rule.setdefault(", and ".join(own), []).append(next(iter(own.values())))
    return f"By {'; by '.join(f'{_clues(board, links)}, {says}' for says, links in by_rule.items())}."


def _clues(board: Board, links: Sequence[Links]) -> str:
    nouns = listed(dict.fromkeys(link.source.noun for link in links), "or")
    if len(links) > _MOST_PLACES:
        return f"each marked {nouns}"
    if links[1:] and all(len(link.cells) == 2 for link in links):
        return f"the {nouns} on each of {listed('-'.join(board.names[c] for c in link.cells) for link in links)}"
    return listed(link.source.name for link in links)


def being(board: Board, cell: int, mask: int) -> str:
    """What a cell is, or what it is not if that is less to list."""
    if mask != board.full and mask.bit_count() > 2 * (board.full ^ mask).bit_count():
        return f"{board.names[cell]} cannot be {options(board, board.full ^ mask)}"
    return f"{board.names[cell]} is {options(board, mask)}"


def distinct_partners(pairs: Sequence[Pair], cases: Mapping[tuple[tuple[int, ...], int], int]) -> Wording:
    """`cases` gives, for some of the partners and the ranks that they are left, the candidates that leave them so."""
    board, cells = pairs[0].rules.board, tuple(pair.target for pair in pairs)
    clauses = [
        f"{options(board, cut)} would leave {'them' if group == cells else named(board, group)} only "
        + digits(board, ranks)
        for (group, ranks), cut in cases.items()
    ]
    need = f"{named(board, cells)} see each other, so they need {counted(len(cells), 'different digit')}."
    return Wording(f"{rule_of(pairs)} {need} In {board.names[pairs[0].origin]}, {joined(clauses)}.", Marks(cells=cells))


def pair_pointing(grid: Grid, pair: Pair, rank: int, wanted: Removals) -> Wording:
    board, cells = grid.board, (pair.origin, pair.target)
    fillings = {
        tuple(sorted((board.digits[first], board.digits[second])))
        for first in members(grid.masks[pair.origin])
        for second in members(grid.masks[pair.target] & pair.follows[first])
    }
    sets = listed((f"{{{a}, {b}}}" for a, b in sorted(fillings)), "or")
    text = f"{named(board, cells)} can only be {sets}, so one of them is {a_digit(board, rank)}."
    return Wording(f"{rule_of([pair])} {text} {seeing(board, list(dict(wanted)))} both.", Marks(cells=cells))


def line_pointing(board: Board, seen: Sequence[int], rank: int, wanted: Removals, failure: Reason) -> Wording:
    """`failure` tells how the line breaks once the digit is barred from the cells in `seen`."""
    text = f"{capital(a_digit(board, rank))} in {named(board, dict(wanted), 'or', 4)} would see {named(board, seen)}"
    return Wording(f"{text}, barring {rank + board.low} there. {failure.words().text}", Marks(cells=tuple(seen)))


def dot_fillings(pairs: Sequence[Pair], cells: Sequence[int], found: list[Table], wanted: Removals) -> Wording:
    rules, board = pairs[0].rules, pairs[0].rules.board
    later = {a: [b for b in cells[at + 1 :] if rules.house_peers[a] >> b & 1] for at, a in enumerate(cells)}
    clauses = joined([f"{board.names[cell]} sees {named(board, others)}" for cell, others in later.items() if others])
    mutual = sum(map(len, later.values())) == comb(len(cells), 2)
    sight = ", which all see each other" if mutual else clauses and f", where {clauses}"
    spelt = listed(dict.fromkeys("-".join(str(board.digits[c]) for c in filling) for filling in found), "or")
    result = f"In that order they can only be {spelt}." if found else "No such filling fits their candidates."
    sentences = [rule_of(pairs), f"That links {named(board, cells)}{sight}.", result]
    kept, outside = [], dict[tuple[int, tuple[int, ...]], list[int]]()
    for cell, cut in wanted:
        if cell not in cells:
            seen = tuple(other for other in cells if rules.house_peers[cell] >> other & 1)
            outside.setdefault((board.ranks(cut), seen), []).append(cell)
        elif board.ranks(used := bitset(filling[cells.index(cell)] for filling in found)) & board.ranks(cut):
            kept.append(being(board, cell, used))
    sentences += [f"In each, {joined(kept)}."] if kept else []
    for (ranks, seen), targets in outside.items():
        held = listed(a_digit(board, rank) for rank in members(ranks))
        sentences.append(f"{seeing(board, targets)} {named(board, seen)}, which always include {held}.")
    return Wording(" ".join(sentences), Marks(cells=tuple(cells)))


def link_forcing(board: Board, house: House, rank: int, clashes: Sequence[Clash], wanted: Removals) -> Wording:
    targets, lost, cases = named(board, dict(wanted), most=4), options(board, wanted[0][1]), dict[str, list[int]]()
    for place, way, pair, forced in clashes:
        linked, digit = board.names[pair.target] if pair else "", a_digit(board, forced)
        effects = {
            "fills": "fills that cell",
            "sees": f"sees {targets}",
            "bars": f"allows no {lost} in {targets}",
            "forces": f"puts {digit} in {linked}, which sees {targets}",
            "blocks": f"sees {linked}, where {lost} in {targets} would put {digit}",
        }
        cases.setdefault(effects[way], []).append(place)
    places = [clash.place for clash in clashes]
    sentences = [f"The {rank + board.low} of {house.name} is in {named(board, places, 'or')}."]
    sentences += [rule_of(pairs)] if (pairs := [clash.pair for clash in clashes if clash.pair]) else []
    sentences += [f"In {named(board, cells, 'or')} it {effect}." for effect, cells in cases.items()]
    return Wording(" ".join(sentences), Marks(areas=(house.cells,), candidates=tuple((cell, rank) for cell in places)))


def peak(grid: Grid, cells: Sequence[int], rivals: Sequence[int], floors: Sequence[int], wanted: Removals) -> Wording:
    """Each corner must pass the rank in `floors`, which is the least of its neighbour in `rivals`, to be the peak."""
    board, land, water = grid.board, grid.board.shade_word(False), grid.board.shade_word(True)
    tops = {cell: (grid.masks[cell] & board.unshaded).bit_length() - 1 for cell in cells}
    wet = [cell for cell in cells if tops[cell] < 0]
    clauses, peaks = [f"{named(board, wet)} {'are' if wet[1:] else 'is'} {water}"] if wet else [], []
    for cell, rival, floor in zip(cells, rivals, floors, strict=True):
        if tops[cell] > floor:
            peaks.append(cell)
        elif cell not in wet:
            if_land = f" as {land}" * (board.ranks(grid.masks[cell]) >> floor > 1)
            clauses.append(f"{board.names[cell]}{if_land} cannot exceed {board.names[rival]}")
    text = (
        f"The 2x2 block at {board.names[cells[0]]} cannot be all {water}, and by the fortress rule its largest {land} "
        "cell exceeds both its neighbours there. "
    )
    text += f"{joined(clauses)}, so that cell is {named(board, peaks, 'or')}." if peaks else f"But {joined(clauses)}."
    for cell, cut in wanted:
        ways = [f"{land} and at least {floors[cells.index(cell)] + 1 + board.low}"] if cell in peaks else []
        if others := [other for other in peaks if other != cell]:
            top = max(tops[other] for other in others) + board.low
            ways.append(f"below {named(board, others, 'or')}, which is then at most {top}")
        if others or cut & board.unshaded:
            text += f" That means {board.names[cell]} is {', or else '.join(ways)}."
    return Wording(text, Marks(areas=(tuple(cells),)))
