"""Sentences about what one linked cell leaves the next."""

from collections.abc import Callable, Iterator, Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import members
from stepsolver.model.deduction import Marks
from stepsolver.model.grid import Grid
from stepsolver.techniques.links.pairs import Chain, alternation, carried
from stepsolver.techniques.links.words import being, names_of, rule_of
from stepsolver.words import shades
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import listed, named, numbers, options

_MOST_NAMED = 4


def emptied(grid: Grid, cell: int, words: Callable[[], Wording]) -> Wording:
    return (told := words())._replace(text=f"{told.text} That leaves nothing for {grid.board.names[cell]}.")


def partners(grid: Grid, chains: Sequence[Chain]) -> Wording:
    board, pairs = grid.board, [pair for chain in chains for pair, _ in chain]
    shores = [chain[0] for chain in chains if chain[0][0].kinds == {"shore"} and not chain[0][0].sight]
    others = [chain for chain in chains if chain[0] not in shores]
    sentences = [_shore(grid, shores)] if shores else []
    sentences += [rule_of(pair for chain in others for pair, _ in chain)] if others else []
    if seeing := [f"{board.names[pair.origin]} sees {board.names[pair.target]}" for pair in pairs if pair.sight]:
        sentences.append(f"{listed(seeing)}, so their digits differ.")
    sentences += (_chain(grid, chain) for chain in others)
    origins = tuple(dict.fromkeys(chain[0][0].origin for chain in chains))
    known = joined([being(board, cell, grid.masks[cell]) for cell in origins if grid.masks[cell] != board.full])
    cause = f"by {names_of(pairs)}{f', as {known}' * bool(known)}"
    return Wording(" ".join(dict.fromkeys(sentences)), Marks(cells=origins), cause=cause)


def _chain(grid: Grid, chain: Chain) -> str:
    board, (pair, cut) = grid.board, chain[0]
    kept, origin = carried(grid.masks, [pair for pair, _ in chain]), board.names[pair.origin]
    if all(pair.shades_only for pair, _ in chain):
        return f"{origin} is {shades.being(board, bool(board.shade_of(kept[0])))}."
    if all(pair.kinds == {"rise"} for pair, _ in chain) and (counting := _counting(grid, chain, kept)):
        return counting
    if between := [being(board, pair.target, mask) for (pair, _), mask in zip(chain[:-1], kept[1:], strict=False)]:
        return f"{being(board, pair.origin, kept[0])}, so in turn {joined(between)}."
    if not (needed := pair.needs[cut]):
        return f"That gives no partner to {options(board, cut)}."
    if kept[0] in (board.shaded, board.unshaded) and kept[0] != board.full:
        return f"{being(board, pair.origin, kept[0])}, which gives no partner to {options(board, cut)} beside it."
    if board.ranks(kept[0]).bit_count() <= 3 or needed.bit_count() >= kept[0].bit_count():
        return f"{being(board, pair.origin, kept[0])}."
    if pair.kinds == {"equal"}:
        return f"{origin} cannot be {options(board, needed)}."
    wish = f"For {board.names[pair.target]} to be {options(board, cut)}"
    return f"{wish}, {origin} would have to be {options(board, needed)}, which it cannot be."


def _counting(grid: Grid, chain: Chain, kept: Sequence[int]) -> str:
    """Bounds along a rise. Where a cell lacks the value next in turn, the count skips to its nearest candidate.

    It is empty if some candidate goes although it is within its bound.
    """
    board, first = grid.board, chain[0][0]
    values, upward = first.links[0].values, first.along(first.links[0])
    verb, limit = "is" if values == board.digits else "has value", "at least" if upward else "at most"

    def bound(mask: int) -> int:
        return (min if upward else max)(values[candidate] for candidate in members(mask))

    limits = ((pair.allows[before], cut) for (pair, cut), before in zip(chain, kept, strict=False))
    if any(bound(allowed | 1 << gone) == bound(allowed) for allowed, cut in limits if allowed for gone in members(cut)):
        return ""

    def counted() -> Iterator[str]:
        for at, ((pair, _), before, after) in enumerate(zip(chain, kept, kept[1:], strict=False), 1):
            name, allowed = board.names[pair.target], pair.allows[before]
            if not allowed:
                yield f"{name} has no room"
            elif at < len(chain) and bound(after) != bound(allowed):
                yield f"{name} {verb} {limit} {bound(after)} by its candidates"
            elif len(chain) <= _MOST_NAMED or at in (1, len(chain)) or pair.sight:
                yield f"{name} {verb} {limit} {bound(allowed)}"

    counting = f" counting {'up' if upward else 'down'} cell by cell," * (len(chain) > _MOST_NAMED)
    return f"{board.names[first.origin]} {verb} {limit} {bound(kept[0])}, so{counting} {listed(counted())}."


def _shore(grid: Grid, shores: Chain) -> str:
    board, origin = grid.board, shores[0][0].origin
    digits, shaded = board.digits_in(grid.masks[origin]), bool(grid.masks[origin] & board.shaded)
    digit, other = digits[0 if shaded else -1], board.shade_word(not shaded)
    bound = f" and at {'least' if shaded else 'most'} {digit}" if digit != board.digits[-(not shaded)] else ""
    fact = f"{board.names[origin]} is {shades.being(board, shaded)}{bound if digits[1:] else f' {digit}'}"
    if digit == board.digits[-shaded]:
        return f"{fact}, so by the fortress rule no {other} cell can be beside it."
    limit = f"at least {digit + 1}" if shaded else f"at most {digit - 1}"
    text, targets = f"{fact}, so by the fortress rule any {other} cell beside it is {limit}.", []
    for pair, cut in shores:
        if board.shade_of(mask := grid.masks[pair.target]) is None and board.shade_of(mask & ~cut) is not None:
            targets.append(pair.target)
    verb = "are" if targets[1:] else "is"
    return f"{text} {named(board, targets)} {verb} too {'small' if shaded else 'large'} for that." if targets else text


def alternating(grid: Grid, chains: Sequence[Chain]) -> Wording | None:
    """The argument that a line alternates, if one cell's side gives all that goes."""
    board, first = grid.board, chains[0][0][0]
    if any(chain[0][0].origin != first.origin for chain in chains) or max(map(len, chains)) == 1:
        return None
    link = first.links[0]
    sides = alternation(board, link, board.full) or {}
    for turns in (list(sides), list(sides)[::-1]) if sides else ():
        steps = ((pair, cut & turns[at % 2]) for chain in chains for at, (pair, cut) in enumerate(chain, 1))
        if not grid.masks[first.origin] & turns[1] and all(link in pair.links and not cut for pair, cut in steps):
            kinds = listed(f"{word} ({numbers(link.values[c] for c in members(s))})" for s, word in sides.items())
            side = f"{board.names[first.origin]} is {sides[turns[0]]}"
            text = f"{rule_of([first])} The line therefore alternates between {kinds}, and {side}."
            return Wording(text, Marks(cells=(first.origin,)), cause=f"{link.source.name} alternates, and {side}")
    return None
