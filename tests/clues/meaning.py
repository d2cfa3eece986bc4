"""What each primitive and quantity means, as a plain test of a finished grid."""

from itertools import combinations, groupby, pairwise, takewhile

from stepsolver.clues.check import all_differ, areas, has_block
from stepsolver.model import primitives as p
from stepsolver.model import quantities as q


def satisfied(board, primitive, filling):
    assert all_differ(primitive.cells), f"a cell is listed twice in {primitive}"
    return _MEANINGS[type(primitive)](board, primitive, filling, board.candidates_of(filling))


def values_of(board, quantity, filling):
    """The values that a quantity has in a grid that obeys its clue: one, unless several cases hold."""
    rule, chosen = quantity.rule, board.candidates_of(filling)
    match quantity:
        case q.IslandHeight():
            return {max(_island_digits(board, filling, quantity.cell), default=board.low - 1)}
        case q.IslandSize():
            return {len(_island_digits(board, filling, quantity.cell))}
        case q.LowestValue():
            return {min(rule.values[chosen[cell]] for cell in rule.cells)}
        case q.SegmentTotal():
            return {sum(rule.values[chosen[cell]] for cell in cells) for cells, _ in _segments_of(rule, filling)}
        case q.SightLength():
            (arm,) = (arm for arm in rule.arms if quantity.cell in arm)
            return {len(list(takewhile(lambda cell: rule.match >> chosen[cell] & 1, arm)))}
    return _cases(board, rule, filling, chosen)


def _allow(board, rule, filling, chosen):
    return all(rule.mask >> chosen[cell] & 1 for cell in rule.cells)


def _distinct(board, rule, filling, chosen):
    return all_differ(filling.digits[cell] for cell in rule.cells)


def _links(board, rule, filling, chosen):
    return all(rule.follows[chosen[cell]] >> chosen[other] & 1 for cell, other in pairwise(rule.cells))


def _gaps(rule, chosen):
    return [high - low for low, high in pairwise(sorted(rule.values[chosen[cell]] for cell in rule.cells))]


def _run(board, rule, filling, chosen):
    return all(gap == 1 for gap in _gaps(rule, chosen))


def _spaced(board, rule, filling, chosen):
    return all(gap > 1 for gap in _gaps(rule, chosen))


def _contains(board, rule, filling, chosen):
    ranks = [chosen[cell] % board.size for cell in rule.cells]
    return all(ranks.count(rank) >= rule.ranks.count(rank) for rank in rule.ranks)


def _total(board, rule, filling, chosen):
    total = sum(table[chosen[cell]] for cell, table in zip(rule.cells, rule.tables, strict=True))
    if rule.distinct and not _distinct(board, rule, filling, chosen):
        return False
    return (rule.low <= total <= rule.high) != rule.negate


def _sight(board, rule, filling, chosen):
    seen = [cell for arm in rule.arms for cell in takewhile(lambda cell: rule.match >> chosen[cell] & 1, arm)]
    total = sum(rule.weights[chosen[cell]] for cell in seen) + sum(table[chosen[cell]] for cell, table in rule.terms)
    return (rule.low <= total <= rule.high) != rule.negate


def _scan(board, rule, filling, chosen):
    state = rule.start
    for position, cell in enumerate(rule.cells):
        state = rule.advance(state, position, chosen[cell])
        if state is None:
            return False
    return rule.accepts(state)


def _cases(board, rule, filling, chosen):
    """The positions of the cases that hold."""
    return {
        position
        for position, case in enumerate(rule.cases)
        if all(mask >> chosen[cell] & 1 for cell, mask in case.needs)
        and all(satisfied(board, inner, filling) for inner in case.then)
    }


def _segments_of(rule, filling):
    cells = rule.cells
    changes = [i for i in range(len(cells)) if filling.shaded[cells[i]] != filling.shaded[cells[i - 1]]]
    if rule.closed and changes:
        cells = cells[changes[0] :] + cells[: changes[0]]
    return [(tuple(run), shaded) for shaded, run in groupby(cells, filling.shaded.__getitem__)]


def _segments(board, rule, filling, chosen):
    pieces = [rule.piece(cells, shaded) for cells, shaded in _segments_of(rule, filling)]
    return all(piece is not None and all(satisfied(board, inner, filling) for inner in piece) for piece in pieces)


def _equal_segments(board, rule, filling, chosen):
    return len({sum(rule.values[chosen[cell]] for cell in cells) for cells, _ in _segments_of(rule, filling)}) == 1


def _connected(board, rule, filling, chosen):
    return len(areas(board, filling.shaded, rule.shaded)) <= 1


def _no_block(board, rule, filling, chosen):
    return not has_block(board, filling.shaded, rule.shaded)


def _island_digits(board, filling, cell):
    return [filling.digits[c] for island in areas(board, filling.shaded, False) if cell in island for c in island]


def _island(board, rule, filling, chosen):
    own, digits = filling.digits[rule.cells[0]], _island_digits(board, filling, rule.cells[0])
    if not digits or rule.size_times_total not in (None, len(digits) * sum(digits)):
        return False
    measures = ((rule.size, len(digits)), (rule.total, sum(digits)), (rule.height, max(digits)))
    return all(found == own if m == "digit" else m[0] <= found <= m[1] for m, found in measures if m is not None)


def _islands(board, rule, filling, chosen):
    islands = areas(board, filling.shaded, False)
    if rule.cells and sorted(len(island & set(rule.cells)) for island in islands) != [1] * len(rule.cells):
        return False
    if rule.distinct and not all(all_differ(filling.digits[cell] for cell in island) for island in islands):
        return False
    if rule.no_touch and any(set(w) & a and set(w) & b for w in board.windows for a, b in combinations(islands, 2)):
        return False
    return all(len(island) >= rule.min_size for island in islands)


def _areas(board, rule, filling, chosen):
    for zone in rule.zones:
        inside = tuple(shaded == rule.shaded and bool(zone >> c & 1) for c, shaded in enumerate(filling.shaded))
        for area in areas(board, inside, True):
            digits, values = [filling.digits[c] for c in area], sorted(rule.tables[c][chosen[c]] for c in area)
            height = (len(area), len(area)) if rule.height == "size" else rule.height
            spans = (rule.size, rule.total, height, rule.different)
            found = (len(area), sum(values) / rule.unit, max(digits), len(set(digits)))
            run = not values[0] % rule.unit and all(b - a == rule.unit for a, b in pairwise(values))
            fits = all(span[0] <= number <= span[1] for span, number in zip(spans, found, strict=True) if span)
            if not fits or (rule.distinct and not all_differ(digits)) or (rule.renban and not run):
                return False
    return True


def _skyline(board, rule, filling, chosen):
    heights = [max(_island_digits(board, filling, cell)) for cell in rule.cells if not filling.shaded[cell]]
    seen = sum(all(height > earlier for earlier in heights[:place]) for place, height in enumerate(heights))
    return rule.low <= seen <= rule.high


_MEANINGS = {
    p.Allow: _allow,
    p.Distinct: _distinct,
    p.Links: _links,
    p.Run: _run,
    p.Spaced: _spaced,
    p.Contains: _contains,
    p.Total: _total,
    p.Sight: _sight,
    p.Scan: _scan,
    p.Cases: lambda *arguments: bool(_cases(*arguments)),
    p.Segments: _segments,
    p.EqualSegments: _equal_segments,
    p.Connected: _connected,
    p.NoBlock: _no_block,
    p.Island: _island,
    p.Islands: _islands,
    p.Areas: _areas,
    p.Skyline: _skyline,
}
