"""Island rules checked from their definitions, and solutions to check them on."""

from functools import cache

from stepsolver.model.primitives import Island, Islands, Links, NoBlock, Skyline, Source


def source(clue, name="the clue"):
    return Source(clue, name, "clue")


def shore_links(board, clue):
    size = board.size
    after_land = [board.unshaded | (1 << rank) - 1 << size for rank in range(size)]
    after_water = [board.shaded | board.unshaded & -(2 << rank) for rank in range(size)]
    return [
        Links(source(clue, "the fortress rule"), house.cells, (*after_land, *after_water), "shore", "", board.digits)
        for house in board.houses[: 2 * size]
    ]


def random_solution(board, rng):
    """The ranks of a 6x6 sudoku, and a sea grown cell by cell."""
    names = rng.sample(range(6), 6)
    ranks = tuple(names[(3 * row + row // 2 + column) % 6] for row in range(6) for column in range(6))
    water = [rng.choice(board.cells)]
    for _ in range(120):
        cell = rng.choice(board.neighbours[rng.choice(water)])
        if cell not in water and not any({cell, *water}.issuperset(window) for window in board.windows):
            water.append(cell)
    return ranks, tuple(cell in water for cell in board.cells)


@cache
def islands_of(board, shades):
    """Each land cell's island."""
    found = {}
    for start in board.cells:
        if not shades[start] and start not in found:
            island = [start]
            for cell in island:
                island += [other for other in board.neighbours[cell] if not shades[other] and other not in island]
            found.update(dict.fromkeys(island, frozenset(island)))
    return found


def seen(board, ranks, shades, line):
    islands, count, tallest = islands_of(board, shades), 0, -1
    for height in (max(ranks[other] for other in islands[cell]) for cell in line if cell in islands):
        count += height > tallest
        tallest = max(tallest, height)
    return count


def obeys(board, rule, ranks, shades):
    islands = islands_of(board, shades)
    if isinstance(rule, Skyline):
        return rule.low <= seen(board, ranks, shades, rule.cells) <= rule.high
    if isinstance(rule, Links):
        pairs = [pair for i in range(3) for pair in (rule.cells[i : i + 2], rule.cells[i : i + 2][::-1])]
        return all(ranks[land] > ranks[water] for land, water in pairs if shades[water] and not shades[land])
    if isinstance(rule, NoBlock):
        return all(any(shades[cell] != rule.shaded for cell in window) for window in board.windows)
    if not isinstance(rule, Island | Islands):
        return True
    if any(shades[cell] for cell in rule.cells):
        return False
    return (measures_up if isinstance(rule, Island) else all_in_order)(board, rule, ranks, islands)


def measures_up(board, rule, ranks, islands):
    digits, own = [ranks[cell] + board.low for cell in islands[rule.cells[0]]], ranks[rule.cells[0]] + board.low
    for measure, amount in ((rule.size, len(digits)), (rule.total, sum(digits)), (rule.height, max(digits))):
        low, high = (own, own) if measure == "digit" else measure or (amount, amount)
        if not low <= amount <= high:
            return False
    return rule.size_times_total in (None, len(digits) * sum(digits))


def all_in_order(board, rule, ranks, islands):
    corners = [pair for a, b, c, d in board.windows for pair in ((a, d), (b, c))]
    if rule.no_touch and any(islands[a] != islands[b] for a, b in corners if a in islands and b in islands):
        return False
    return all(
        len(island) >= rule.min_size
        and (not rule.cells or len(island.intersection(rule.cells)) == 1)
        and (not rule.distinct or len({ranks[cell] for cell in island}) == len(island))
        for island in islands.values()
    )
