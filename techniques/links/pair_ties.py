"""Two cells whose digits let them be only alike, or only opposite."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import lowest
from stepsolver.model.board import Board
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Fact, Lacks, Related, plainest
from stepsolver.model.grid import Grid
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import Arc
from stepsolver.techniques.links.link_words import being, rule_of
from stepsolver.techniques.renban.catalogue import CROSSING_ZERO
from stepsolver.techniques.renban.line import Line
from stepsolver.techniques.renban.value_words import Grounds
from stepsolver.words.phrases import capital, counted, listed, named

Find = Callable[[Grid], Iterator[Deduction]]


def _loose_pairs(grid: Grid, cells: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Pairs of cells whose shades are neither known nor related."""
    roots = [(cell, grid.relations.find(cell)[0]) for cell in cells if not grid.settled >> cell & 1]
    return ((a, b) for (a, root), (b, other) in combinations(roots, 2) if root != other)


def _digit_facts(grid: Grid, *cells: int) -> tuple[Fact, ...]:
    board = grid.board
    return tuple(f for cell in cells for f in plainest(board, cell, board.full ^ board.spread(grid.ranks[cell])))


def _is(board: Board, cell: int, ranks: int) -> str:
    return being(board, cell, board.spread(ranks))


def clashes(line: Line, technique: Technique, grid: Grid) -> Iterator[Deduction]:
    """Two cells are opposite if in one shade their values would be equal, or on a nabner consecutive."""
    board, scale = line.board, line.scale
    narrow = [cell for cell in line.cells if grid.ranks[cell].bit_count() <= 3]
    for a, b in _loose_pairs(grid, narrow):
        repeat = grid.ranks[a] == grid.ranks[b] and grid.ranks[a].bit_count() == 1
        if repeat != (technique is catalogue.REPEAT_OPPOSITE):
            continue
        sides = [[scale.levels[grid.ranks[cell] << shift] for cell in (a, b)] for shift in (0, board.size)]
        if all(not second & ~line.barred_by(first) for first, second in sides):
            facts = f"{_is(board, a, grid.ranks[a])} and {_is(board, b, grid.ranks[b])}"
            facts = f"{named(board, (a, b))} both hold {board.digits_in(grid.ranks[a])[0]}" if repeat else facts
            clash = "equal" if repeat else "equal or consecutive" if grid.ranks[a] & grid.ranks[b] else "consecutive"
            text = f"{facts}. In one shade their values would be {clash}, which {line.source.name} forbids."
            yield Deduction(
                technique, _digit_facts(grid, a, b), (Related(a, b, True),), text, line.clues, Marks(cells=(a, b))
            )


def far_apart(line: Line, grid: Grid) -> Iterator[Deduction]:
    """On a signed renban, non-zero digits whose sum is at least its length share a shade."""
    board = line.board
    least = {cell: lowest(grid.ranks[cell]) + board.low for cell in line.cells if not grid.settled >> cell & 1}
    if not least:
        return
    anchor = max(least, key=least.__getitem__)
    floor = max(1, len(line.cells) - least[anchor])
    others = _unrelated(grid, anchor, [cell for cell, digit in least.items() if digit >= floor])
    if others and least[anchor]:
        floor = min(least[cell] for cell in others)
        bounds = [(anchor, least[anchor]), *((cell, floor) for cell in others)]
        text = (
            f"{board.names[anchor]} is at least {least[anchor]} and {named(board, others)} at least {floor}. With "
            f"opposite signs they would span {least[anchor] + floor + 1} values or more, and {line.source.name} has "
            f"{counted(len(line.cells), 'cell')}."
        )
        premises = tuple(Lacks(c, board.spread((1 << d - board.low) - 1)) for c, d in bounds if d > board.low)
        ties = tuple(Related(anchor, cell, False) for cell in others)
        yield Deduction(catalogue.TOO_FAR_APART, premises, ties, text, line.clues, Marks(cells=(anchor, *others)))


def one_sign(line: Line, grid: Grid) -> Iterator[Deduction]:
    """If no remaining range of a signed renban has both signs, its non-zero cells share a shade."""
    board, scale, shapes = line.board, line.scale, line.shapes
    zero = board.mask_where(lambda candidate: board.digits[candidate] == 0)
    cells = [cell for cell in line.cells if not grid.masks[cell] & zero and not grid.settled >> cell & 1]
    if not shapes or not cells or not (others := _unrelated(grid, cells[0], cells)):
        return
    signs = [scale.levels[side & ~zero] for side in (board.shaded, board.unshaded)]
    crossing, sets = shapes.meeting[signs[0]] & shapes.meeting[signs[1]], line.sets(grid.masks)
    grid.clock.spend(4 * len(sets))
    if line.choice(shapes, sets, True) & crossing:
        return
    grounds = Grounds(line, shapes, line.limits(shapes, sets, True), crossing)
    text = grounds.sentence(f"{grounds.it} cannot cross zero") if crossing else _no_crossing(line, bool(zero))
    text += f" {named(board, [cells[0], *others], most=6)} are not 0." if zero else ""
    premises = (*grounds.premises(), *(Lacks(cell, zero) for cell in (cells[0], *others) if zero))
    ties = tuple(Related(cells[0], cell, False) for cell in others)
    yield Deduction(CROSSING_ZERO, premises, ties, text, line.clues, grounds.marks)


def _no_crossing(line: Line, zero: bool) -> str:
    lack = "it is too short" if zero else "no digit is 0"
    return capital(f"{line.source.name} needs the values -1, 0 and 1 to have both signs, and {lack}.")


def _unrelated(grid: Grid, anchor: int, cells: Sequence[int]) -> list[int]:
    """One of the cells from each class other than the anchor's."""
    classes = {grid.relations.find(cell)[0]: cell for cell in reversed(cells)}
    return sorted(cell for root, cell in classes.items() if root != grid.relations.find(anchor)[0])


def linked(arc: Arc, grid: Grid) -> Iterator[Deduction]:
    """Two linked cells are opposite if no digits suit them when alike, and the other way round."""
    board, a, b = grid.board, arc.origin, arc.target
    if grid.settled >> a & 1 or grid.settled >> b & 1 or grid.relations.opposite(a, b) is not None:
        return
    for opposite in (False, True):
        partners = [(shade, board.shade_mask(shade != opposite)) for shade in (True, False)]
        needs = sum(arc.allows[grid.masks[a] & board.shade_mask(shade)] & side for shade, side in partners)
        if not needs & grid.masks[b]:
            known = (*plainest(board, a, board.full ^ grid.masks[a]), *([Lacks(b, needs)] if needs else []))
            text = partial(_linked_reason, arc, grid.masks[a], grid.masks[b], opposite)
            tie = Related(a, b, not opposite)
            yield Deduction(catalogue.PAIR_SHADES, known, (tie,), text, arc.bond.clues, Marks(cells=(a, b)))
            return


def _linked_reason(arc: Arc, first: int, second: int, opposite: bool) -> str:
    board = arc.bond.board
    facts = [
        being(board, cell, mask) for cell, mask in ((arc.origin, first), (arc.target, second)) if mask != board.full
    ]
    given = f"{listed(facts)}, and no two of these" if facts else "No two digits"
    return f"{rule_of([arc.bond])} {given} fit in {'opposite shades' if opposite else 'one shade'}."


def pair_finders(lines: Sequence[Line], arcs: Sequence[Arc]) -> Iterator[Finder]:
    renbans = [line for line in lines if line.scale.signed and not line.spaced]
    repeat, close = catalogue.REPEAT_OPPOSITE, catalogue.CLOSE_OPPOSITE
    finds: dict[Technique, list[Find]] = {
        repeat: [partial(clashes, line, repeat) for line in lines],
        close: [partial(clashes, line, close) for line in lines if line.spaced],
        CROSSING_ZERO: [partial(one_sign, line) for line in renbans],
        catalogue.TOO_FAR_APART: [partial(far_apart, line) for line in renbans],
        catalogue.PAIR_SHADES: [partial(linked, arc) for arc in arcs],
    }
    return (Finder(technique, partial(_each, own)) for technique, own in finds.items() if own)


def _each(finds: Sequence[Find], grid: Grid) -> Iterator[Deduction]:
    if grid.settled != grid.board.everywhere:
        grid.clock.spend(3 * len(finds))
        for find in finds:
            yield from find(grid)
