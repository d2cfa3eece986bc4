"""Random short lines, and every way to fill them by the rules' plain meaning."""

from dataclasses import replace
from itertools import combinations

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, box_regions
from stepsolver.model.primitives import Links, NoBlock, Run, Source, Spaced
from stepsolver.model.shading import GENRES

RELATIONS = {
    "rise": (1, lambda a, b: b > a),
    "gap": (3, lambda a, b: abs(a - b) >= 3),
    "difference": (1, lambda a, b: abs(a - b) == 1),
    "ratio": (2, lambda a, b: a == 2 * b or b == 2 * a),
    "sum": (5, lambda a, b: a + b == 5),
    "equal": (0, lambda a, b: a == b),
    "other": (0, lambda a, b: abs(a - b) != 1),
}


def board_of(size=9, low=1, factor=None, shading="yin-yang"):
    return Board(
        size, box_regions(size), low, None if factor is None else GENRES[shading], 1 if factor is None else factor
    )


def random_board(rng):
    return board_of(rng.choice([4, 6, 6]), rng.choice([0, 1]), rng.choice([None, 1, -1, -1, -1, 2, 0, -2]))


def random_path(rng, board, length):
    """Cells that touch, at least at a corner, so that some share houses and some do not."""
    cells = [rng.choice(board.cells)]
    moves = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    while len(cells) < length and (free := [c for c in board.around(cells[-1], moves) if c not in cells]):
        cells.append(rng.choice(free))
    return tuple(cells)


def line_of(kind, board, cells, clue=0):
    noun = "renban" if kind is Run else "nabner"
    return kind(Source(clue, f"the {noun} from {board.names[cells[0]]}", noun), tuple(cells), board.values)


def links_of(board, cells, relation, clue=0):
    count, values = len(board.values), board.values
    shaded = [c >= board.size for c in range(count)]
    amount, by_value = RELATIONS.get(relation, (0, None))
    by_candidate = {
        "alike": lambda a, b: shaded[a] == shaded[b],
        "opposite": lambda a, b: shaded[a] != shaded[b],
        "shore": lambda a, b: (
            shaded[a] == shaded[b]
            or ((board.digits[a] < board.digits[b]) == shaded[a] and board.digits[a] != board.digits[b])
        ),
    }.get(relation, lambda a, b: by_value(values[a], values[b]))
    follows = tuple(bitset(b for b in range(count) if by_candidate(a, b)) for a in range(count))
    source = Source(clue, f"the line from {board.names[cells[0]]}", "line")
    says = f"neighbours keep the {relation} rule"
    return Links(source, tuple(cells), follows, relation, says, values, amount)


def when_shaded(board, link):
    """The same link, binding only two shaded cells."""
    follows = [board.full] * board.size + [mask | board.unshaded for mask in link.follows[board.size :]]
    return replace(link, follows=tuple(follows), relation="other", says=f"{link.says} if they are both shaded")


def connected_filling(rng, board, follows):
    """A candidate for each cell. The shaded cells are connected and neighbours obey `follows`; digits may repeat."""
    shaded = {rng.choice(board.cells): rng.choice(members(board.shaded))}
    for _ in range(40):
        cell, mask = rng.choice(board.neighbours[rng.choice(list(shaded))]), board.shaded
        for other in board.neighbours[cell]:
            mask &= follows[shaded[other]] if other in shaded else board.full
        if mask and cell not in shaded:
            shaded[cell] = rng.choice(members(mask))
    return {cell: shaded.get(cell, rng.randrange(board.size)) for cell in board.cells}


def random_masks(rng, board, cells, keep=None):
    masks = [board.full] * len(board.cells)
    for cell in cells:
        density = rng.choice([0.1, 0.3, 0.5, 0.8])
        mask = board.mask_where(lambda _: rng.random() < density)  # noqa: B023
        if rng.random() < 0.4:
            mask = board.spread(board.ranks(mask))
        masks[cell] = mask | 1 << (keep[cell] if keep and cell in keep else rng.randrange(len(board.values)))
    return masks


def allowed(primitive, chosen):
    """Whether the cells chosen so far could be part of a filling; exact once all are chosen."""
    if isinstance(primitive, Links):
        pairs = zip(primitive.cells, primitive.cells[1:], strict=False)
        return all(primitive.follows[chosen[a]] >> chosen[b] & 1 for a, b in pairs if a in chosen and b in chosen)
    values = [primitive.values[chosen[cell]] for cell in primitive.cells if cell in chosen]
    gaps = [abs(a - b) for a, b in combinations(values, 2)]
    return all(gap > 1 if isinstance(primitive, Spaced) else 0 < gap < len(primitive.cells) for gap in gaps)


def fillings(rules, masks, cells, primitives):
    """Every choice of candidates for `cells` that obeys the primitives, the houses and the ban on 2x2 blocks."""
    board = rules.board
    rivals = {cell: {c for house in board.houses if cell in house.cells for c in house.cells} for cell in cells}

    blocks, bans = [w for w in board.windows if set(w) <= set(cells)], rules.all(NoBlock)

    def extend(chosen):
        if len(chosen) == len(cells):
            shades = [{chosen[cell] >= board.size for cell in block} for block in blocks]
            if not any({ban.shaded} in shades for ban in bans):
                yield chosen
            return
        cell = cells[len(chosen)]
        used = {board.digits[c] for other, c in chosen.items() if other in rivals[cell]}
        for candidate in members(masks[cell]):
            more = {**chosen, cell: candidate}
            if board.digits[candidate] not in used and all(allowed(p, more) for p in primitives):
                yield from extend(more)

    return extend({})
