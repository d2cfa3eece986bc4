"""Holding the propagators of cases and segments to plain enumeration of a small clue."""

from itertools import product

from stepsolver.model.bitset import bitset, members
from stepsolver.model.grid import Grid
from stepsolver.techniques.ladder import ladder


def own_propagators(rules, used=None):
    families = ("stepsolver.techniques.cases", "stepsolver.techniques.segments")
    return [p for p in ladder(rules) if type(p).__module__.startswith(families) and used in (None, p.used)]


def random_masks(chance, rules, cells):
    """Random candidates in these cells, few enough to enumerate."""
    masks, count, room = list(rules.full), len(rules.board.digits), 200
    for cell in chance.sample(cells, len(cells)):
        size = chance.randint(1, min(count, room))
        masks[cell], room = bitset(chance.sample(range(count), size)), room // size
    return masks


def used_by_solutions(own, cells, masks):
    """Each cell's candidates in the fillings that repeat no digit in a house and pass the clues' plain checks."""
    board, used = own.board, dict.fromkeys(cells, 0)
    pairs = [(a, b) for a in cells for b in cells if a < b and own.rules.house_peers[a] >> b & 1]
    for choice in product(*(members(masks[cell]) for cell in cells)):
        chosen = [dict(zip(cells, choice, strict=True)).get(cell, 0) for cell in board.cells]
        apart = all((chosen[a] - chosen[b]) % board.size for a, b in pairs)
        if apart and all(one.holds(board, board.filling_of(chosen)) for one in own.clues):
            used = {cell: mask | 1 << chosen[cell] for cell, mask in used.items()}
    return used


def enumerated(own, chance, positions):
    """Check all that is found against plain enumeration, word it, and count the removals and broken rules."""
    stated = (rule for rule in own.rules.primitives if rule.source.clue is not None)
    read = own.clues[0].line(own.board) if hasattr(own.clues[0], "line") else ()
    cells = sorted({*read, *(cell for rule in stated for cell in rule.cells)})
    propagators, removals, breaks = own_propagators(own.rules), 0, 0
    for _ in range(positions if propagators else 0):
        grid = Grid.empty(own.rules).with_masks(random_masks(chance, own.rules, cells))
        used = used_by_solutions(own, cells, grid.masks)
        for inference in (inference for propagator in propagators for inference in propagator.inferences(grid)):
            gone = inference.removals or used.items()
            assert not any(mask & used.get(variable, 0) for variable, mask in gone), own.clues[0].fields(own.board)
            removals, breaks = removals + bool(inference.removals), breaks + (not inference.removals)
            for idea in inference.ideas(inference.removals):
                text = inference.reason(idea).words().text
                assert text.endswith(".") and not any(flaw in text for flaw in ("  ", " ,", " .")), text
    return removals, breaks
