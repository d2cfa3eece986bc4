"""Small boards, plain enumeration and a check of watchers against it."""

from itertools import groupby

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, box_regions
from stepsolver.model.primitives import Contains, Sight, Source, Total
from stepsolver.model.shading import GENRES


def board_of(size=9, factor=None, low=1):
    return Board(
        size, box_regions(size), low, None if factor is None else GENRES["yin-yang"], 1 if factor is None else factor
    )


def source(noun="cage", clue=0):
    return Source(clue, f"the {noun}", noun)


def negated(table):
    return tuple(-amount for amount in table)


def cage(board, cells, amount, clue=0):
    return Total(source("cage", clue), cells, (board.values,) * len(cells), amount, amount, "digits", distinct=True)


def arrow(board, cells, clue=0):
    tables = (negated(board.values), *[board.values] * (len(cells) - 1))
    return Total(source("arrow", clue), cells, tables, 0, 0, "digits", target=cells[:1])


def holds(board, rule, chosen):
    """The plain meaning of a primitive, for one candidate in each cell."""
    if isinstance(rule, Contains):
        ranks = [chosen[cell] % board.size for cell in rule.cells]
        return all(ranks.count(rank) >= rule.ranks.count(rank) for rank in rule.ranks)
    if isinstance(rule, Total):
        if rule.distinct and len({chosen[cell] % board.size for cell in rule.cells}) < len(rule.cells):
            return False
        made = sum(table[chosen[cell]] for cell, table in zip(rule.cells, rule.tables, strict=True))
    elif isinstance(rule, Sight):
        made = sum(table[chosen[cell]] for cell, table in rule.terms)
        for arm in rule.arms:
            for cell in arm:
                if not rule.match >> chosen[cell] & 1:
                    break
                made += rule.weights[chosen[cell]]
    else:
        runs = [(shade, list(run)) for shade, run in groupby(map(chosen.get, rule.cells), lambda c: c >= board.size)]
        if rule.closed and len(runs) > 1 and runs[0][0] == runs[-1][0]:
            runs[0][1].extend(runs.pop()[1])
        return len({sum(rule.values[candidate] for candidate in run) for _, run in runs}) == 1
    return (rule.low <= made <= rule.high) != rule.negate


def fillings(rules, cells, masks, chosen=None):
    """Every way to fill these cells in which those that see each other differ."""
    chosen, size = {} if chosen is None else chosen, rules.board.size
    if len(chosen) == len(cells):
        yield dict(chosen)
        return
    cell = cells[len(chosen)]
    taken = {candidate % size for other, candidate in chosen.items() if rules.sees(cell, other)}
    for candidate in members(masks[cell]):
        if candidate % size not in taken:
            yield from fillings(rules, cells, masks, {**chosen, cell: candidate})


def random_masks(rng, board, most):
    count = len(board.digits)
    return [bitset(rng.sample(range(count), rng.randint(1, min(most, count)))) for _ in board.cells]


def check(watcher, masks, solutions):
    """The watcher keeps every solution and can explain itself. Returns its cuts."""
    cuts = watcher.narrow(masks)
    if cuts is None:
        assert not solutions
    for cell, mask in cuts or ():
        assert cell in watcher.cells
        assert mask and mask & masks[cell] == mask != masks[cell]
        assert not any(mask >> solution[cell] & 1 for solution in solutions)
    ideas = [None] if cuts is None else [*watcher.ideas(masks, cuts), cuts[:1]] if cuts else []
    for wanted in ideas:
        assert watcher.shows(masks, wanted)
        text = watcher.explain(masks, wanted).text
        assert text.endswith(".") and len(text) < 380, text
    return cuts
