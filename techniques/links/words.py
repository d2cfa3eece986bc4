"""The rules of links as sentences, and the arguments about several linked or related cells."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, combinations

from stepsolver.engine.propagator import Propagator, Reason, Wording
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.facts import Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Links, Table
from stepsolver.techniques.cases.one_case import Idea, plainest_ideas
from stepsolver.techniques.cases.words import in_turn, were, with_result
from stepsolver.techniques.links.pairs import Clash, Pair, Route
from stepsolver.techniques.shading.related_words import given, traces_of
from stepsolver.words.claims import claims
from stepsolver.words.clauses import either, joined, seeing
from stepsolver.words.digits import a_digit, digits
from stepsolver.words.phrases import capital, counted, listed, named, options
from stepsolver.words.shades import a_noun

_MOST_PLACES = 3
_MOST_NAMED = 4


def rule_of(pairs: Iterable[Pair]) -> str:
    """The rules of some pairs, a sentence for each kind of clue."""
    by_clue, by_rule = dict[str, dict[str, Links]](), dict[str, list[Links]]()
    for pair in pairs:
        board = pair.rules.board
        for link in pair.links:
            by_clue.setdefault(link.source.name, {})[link.says] = link
    for own in by_clue.values():
        by_rule.setdefault(", and ".join(own), []).append(next(iter(own.values())))
    return " ".join(f"By {_clues(board, links)}, {says}." for says, links in by_rule.items())


def _clues(board: Board, links: Sequence[Links]) -> str:
    nouns = listed(dict.fromkeys(link.source.noun for link in links), "or")
    if len(links) > _MOST_PLACES:
        return f"each marked {nouns}"
    if links[1:] and all(len(link.cells) == 2 for link in links):
        return f"the {nouns} on each of {listed('-'.join(board.names[c] for c in link.cells) for link in links)}"
    return listed(link.source.name for link in links)


def names_of(pairs: Iterable[Pair]) -> str:
    """For a cause, which names the cells anyway: a line by its name, and a mark by its kind."""
    links = (link for pair in pairs for link in pair.links)
    return listed(dict.fromkeys(link.source.name if link.cells[2:] else f"the {link.source.noun}" for link in links))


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
    text = f"{rule_of(pairs)} {need} In {board.names[pairs[0].origin]}, {joined(clauses)}."
    left = digits(board, union(ranks for _, ranks in cases), "or")
    return Wording(text, Marks(cells=cells), cause=f"by {names_of(pairs)}, {named(board, cells)} would clash on {left}")


def pair_pointing(grid: Grid, pair: Pair, rank: int, wanted: Removals) -> Wording:
    board, cells = grid.board, (pair.origin, pair.target)
    sets = _sets(board, pair.digit_sets(grid.masks), "or")
    held = f"{named(board, cells)} can only be {sets}"
    text = f"{held}, so one of them is {a_digit(board, rank)}. {seeing(board, list(dict(wanted)))} both."
    return Wording(f"{rule_of([pair])} {text}", Marks(cells=cells), cause=f"by {names_of([pair])}, {held}")


def line_pointing(route: Route, seen: Sequence[int], rank: int, wanted: Removals, failure: Reason) -> Wording:
    """`failure` tells how the line breaks once the digit is barred from the cells in `seen`."""
    board = route[0].rules.board
    text = f"{capital(a_digit(board, rank))} in {named(board, dict(wanted), 'or', 4)} would see {named(board, seen)}"
    text += f", barring {rank + board.low} there. {failure.words().text}"
    cause = f"{names_of(route)} needs {a_digit(board, rank)} in {named(board, seen, 'or')}"
    return Wording(text, Marks(cells=tuple(seen)), cause=cause)


def dot_fillings(grid: Grid, pairs: Sequence[Pair], cells: Table, found: list[Table], wanted: Removals) -> Wording:
    rules, board, order = grid.rules, grid.board, sorted(range(len(cells)), key=cells.__getitem__)
    cells, found = tuple(sorted(cells)), sorted(tuple(filling[at] for at in order) for filling in found)
    mutual = all(rules.house_peers[a] >> b & 1 for a, b in combinations(cells, 2))
    sight = ", which all see each other" if mutual else ", of which those in one house differ"
    spelt = listed(dict.fromkeys("-".join(str(board.digits[c]) for c in filling) for filling in found), "or")
    result = f"can only be {spelt}" if found else "cannot be filled"
    cause = f"by {names_of(pairs)}, {named(board, cells)} {result}"
    result = f"By their candidates, they {result}{' in that order' * bool(found)}."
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
    return Wording(" ".join(sentences), Marks(cells=cells), cause=cause)


def dominoes(house: House, options: Mapping[Pair, Collection[int]], families: Collection[Collection[int]]) -> Wording:
    """Each pair has its `options`, which are sets of ranks. `families` are the ways to choose one for each."""
    board, alike = next(iter(options)).rules.board, dict[str, list[str]]()
    for pair, own in options.items():
        alike.setdefault(_sets(board, own, "or"), []).append(f"{board.names[pair.origin]}-{board.names[pair.target]}")
    each = joined([f"{listed(names)} can {'each ' * bool(names[1:])}be {sets}" for sets, names in alike.items()])
    ways = either([_sets(board, family, "and") for family in families])
    who = f"{counted(len(options), 'domino', 'dominoes')} in {house.name}"
    ending = f"can only be {ways}" if families else "cannot be filled"
    text = f"{rule_of(options)} {each}. With no digit repeated, these {who} {ending}."
    cells = tuple(cell for pair in options for cell in (pair.origin, pair.target))
    return Wording(
        text, Marks((house.cells,), cells=cells), cause=f"the dominoes {listed(chain(*alike.values()))} {ending}"
    )


def _sets(board: Board, sets: Iterable[int], last: str) -> str:
    return listed((f"{{{', '.join(map(str, own))}}}" for own in sorted(map(board.digits_in, sets))), last)


def link_forcing(board: Board, house: House, rank: int, clashes: Sequence[Clash], wanted: Removals) -> Wording:
    """Suppose what is removed, and then find fault with each of the house's places."""
    target = "that cell" if wanted[1:] else board.names[wanted[0][0]]
    digit, faults = a_digit(board, rank), dict[str, list[int]]()
    for place, way, pair, forced in clashes:
        linked = board.names[pair.target] if pair else ""
        effects = {
            "fills": "which is taken",
            "sees": f"which {target} sees",
            "blocks": f"which {linked} sees",
            "bars": f"where {digit} cannot stand beside that",
            "forces": f"where {digit} would put {a_digit(board, forced)} in {linked}, in sight of {target}",
        }
        faults.setdefault(effects[way], []).append(place)
    pairs, places = [clash.pair for clash in clashes if clash.pair], [clash.place for clash in clashes]
    held = named(board, dict.fromkeys(clash.pair.target for clash in clashes if clash.pair and clash.way == "blocks"))
    text = f"{rule_of(pairs)} Suppose {were(board, wanted)}{f', which puts {digit} in {held}' * bool(held)}. "
    text += f"The {rank + board.low} of {house.name} then has no place: it could only be "
    text += "; or ".join(f"in {named(board, cells, 'or')}, {fault}" for fault, cells in faults.items())
    marks = Marks(areas=(house.cells,), candidates=tuple((cell, rank) for cell in places))
    return Wording(
        f"{text}.".lstrip(), marks, cause=f"it would leave no place for the {rank + board.low} of {house.name}"
    )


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
        ways = [options(board, grid.masks[cell] & board.unshaded & -2 << floors[cells.index(cell)])] * (cell in peaks)
        if others := [other for other in peaks if other != cell]:
            top = max(tops[other] for other in others) + board.low
            ways.append(f"below {named(board, others, 'or')}, which is then at most {top}")
        if others or cut & board.unshaded:
            text += f" That means {board.names[cell]} is {', or else '.join(ways)}."
    cause = f"the 2x2 block at {board.names[cells[0]]} needs {a_noun(board, False)} above both its neighbours there"
    cause += f", and only {named(board, peaks, 'or')} can be that" * bool(peaks)
    return Wording(text, Marks(areas=(tuple(cells),)), cause=cause)


def no_lone_corner(
    board: Board, cells: tuple[int, ...], link: Related, cell: int, sides: list[int], top: int
) -> Wording:
    """By `link`, the corner of a block that is far from `cell` is not its only unshaded cell."""
    land, name, far = board.shade_word(False), board.names[cell], board.names[cells[3 - cells.index(cell)]]
    text = (
        f"{given(board, [link])}The 2x2 block at {board.names[cells[0]]} needs {a_noun(board, False)}, and so one "
        f"besides {far}. If {name} is {board.shade_word(True)}, then {named(board, sides, 'or')} "
        f"is {land}, and by the fortress rule larger than {name}. As {land}, neither is above {top + board.low}."
    )
    return Wording(text, Marks(areas=(cells,), traces=traces_of([link])))


def both_shades(clue: Propagator, grid: Grid, group: Sequence[Related], by_shade: Sequence[Sequence[Idea]]) -> str:
    """Each case in turn, or only the first if the second is the same with the shades swapped."""
    board, size, rule = grid.board, grid.board.size, ""
    light, dark = ({cell: cut for _, removals, _ in ideas for cell, cut in removals} for ideas in by_shade)
    signed = all(a == -b for a, b in zip(board.values, board.values[size:], strict=False))
    swapped = {cell: (cut >> size | cut << size) & board.full for cell, cut in dark.items()}
    mirrored = signed and light and light == swapped
    mirrored = mirrored and all(grid.masks[c] == board.spread(grid.ranks[c]) for c in board.cells)
    sentences = [f"{claims(board, grid.masks, group[1:])}."] if group[1:] else []
    for shaded, ideas in enumerate(by_shade[:1] if mirrored else by_shade):
        shades = [Shade(tie.other, shaded != tie.opposite) for tie in (group[:1] if group[_MOST_NAMED:] else group)]
        sentences.append(f"Suppose {'instead that ' * shaded}{claims(board, list(grid.rules.full), shades)}.")
        plain = (plainest_ideas(clue, *own[:2]) if own[1] and own[2].premises is None else [own] for own in ideas)
        text = in_turn(map(with_result, chain(*plain))) or "Then the result is already known."
        sentences.append(text.removeprefix(rule))
        sentences += ["That case is out."] * any(not cut or not all(held.without(cut).masks) for held, cut, _ in ideas)
        rule = f"{text.partition('. ')[0]}. "
    mirror = "With the shades swapped, every value changes sign and the same argument holds."
    return " ".join([*sentences, *[mirror] * bool(mirrored)])
