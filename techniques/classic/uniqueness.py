"""Unique rectangles and loops, and the bivalue universal grave. Each needs a puzzle proven to have one solution."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import NO_REGION, Board, House
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic import uniqueness_words as words
from stepsolver.techniques.classic.deadly import Deadly, touched
from stepsolver.techniques.houses.evidence import confined, finder, removals, with_count

UNIQUE_RECTANGLE = Technique(
    "unique-rectangle",
    "Unique rectangle",
    4.5,
    "Four cells in two rows, two columns and two boxes cannot all hold the same two digits: the digits could be "
    "swapped, and the puzzle has one solution. One of the cells therefore holds another digit. This needs a puzzle "
    "proven unique, and no given or clue on the four cells.",
)
AVOIDABLE_RECTANGLE = Technique(
    "avoidable-rectangle",
    "Avoidable rectangle",
    4.5,
    "This is a unique rectangle in which some corners are already filled. As long as none was given, the finished "
    "rectangle could still be swapped, so the empty corners must not complete it.",
)
UNIQUE_LOOP = Technique(
    "unique-loop",
    "Unique loop",
    4.6,
    "Six or more cells that lie two to a row, a column and a box cannot all hold the same two digits, because the "
    "digits could be swapped. As in a unique rectangle, one of the cells holds another digit.",
)
HIDDEN_RECTANGLE = Technique(
    "hidden-rectangle",
    "Hidden rectangle",
    4.7,
    "A possible unique rectangle has one of its digits confined to it in two lines. Putting a digit in a certain "
    "corner would then force the other three corners and complete the rectangle, so that digit goes.",
)
GRAVE = Technique(
    "bug",
    "Bivalue universal grave",
    5.6,
    "If every empty cell had two digits, and every digit two places in each house, then taking the other digit in "
    "every cell would turn one solution into a second. When a few candidates are all that stands between the grid and "
    "that state, one of them is true.",
)

_LOOP_RATINGS = {6: 4.6, 8: 4.7, 10: 5.0, 12: 5.0, 14: 5.0}
_MOST_ROOF_CELLS = 4

Corners = tuple[int, int, int, int]
"""In reading order, so that corner i is opposite corner 3 - i."""


def propagators(rules: Rules) -> Iterator[Finder]:
    if touched(rules).bit_count() <= len(rules.board.cells) - 4:
        yield finder(UNIQUE_RECTANGLE, _if_unique, rectangles)
        yield finder(UNIQUE_LOOP, _if_unique, loops)
        yield finder(HIDDEN_RECTANGLE, _if_unique, hidden_rectangles)
        yield finder(GRAVE, _if_unique, graves, costly=True)


def _if_unique(find: Callable[[Grid], Iterator[Deduction]], grid: Grid) -> list[Deduction]:
    """The deductions, if the puzzle is proven to have one solution. The referee is asked only when there are some."""
    found = list(find(grid))
    return found if found and grid.unique() else []


@lru_cache(maxsize=2)
def _frames(board: Board) -> list[tuple[int, Corners]]:
    """The rectangles in which a swap keeps every region whole."""
    frames, n = [], board.size
    for top, bottom in combinations(range(0, n * n, n), 2):
        for left, right in combinations(range(n), 2):
            corners = (top + left, top + right, bottom + left, bottom + right)
            a, b, c, d = (board.regions[cell] for cell in corners)
            if (a, d) in ((b, c), (c, b)) and (a != d or a == NO_REGION):
                frames.append((bitset(corners), corners))
    return frames


def _open_rectangles(grid: Grid) -> Iterator[tuple[Corners, int]]:
    """Rectangles that could end with only two digits, where some corners are already down to those."""
    barred, left, pairs = touched(grid.rules) | grid.given, grid.ranks, with_count(grid, 2, 2)
    narrow = pairs | grid.placed
    for bits, corners in _frames(grid.board):
        if bits & narrow and not bits & barred and bits & ~grid.placed:
            a, b, c, d = corners
            one, other = left[a] & left[d], left[b] & left[c]
            if one and other:
                options = {left[cell] for cell in members(bits & pairs)}
                if bits & grid.placed:
                    options.add(one | other)
                for pair in sorted(options):
                    if pair.bit_count() == 2 and one & pair and other & pair and (one | other) & pair == pair:
                        yield corners, pair


def _swappable(grid: Grid, technique: Technique, rating: float, cells: tuple[int, ...], pair: int) -> Deadly:
    extras = {cell: grid.ranks[cell] & ~pair for cell in cells if grid.ranks[cell] & ~pair}
    warning = partial(words.swappable, grid.board, cells, pair)
    return Deadly(grid, technique, rating, dict.fromkeys(cells, pair), extras, warning)


def rectangles(grid: Grid) -> Iterator[Deduction]:
    """Some corner of a swappable rectangle holds a third digit."""
    for corners, pair in _open_rectangles(grid):
        technique = AVOIDABLE_RECTANGLE if bitset(corners) & grid.placed else UNIQUE_RECTANGLE
        yield from _swappable(grid, technique, technique.rating, corners, pair).escapes()


def hidden_rectangles(grid: Grid) -> Iterator[Deduction]:
    """A candidate that would force the other three corners into a swappable rectangle is false."""
    n, lines = grid.board.size, grid.board.houses
    for corners, pair in _open_rectangles(grid):
        if (bits := bitset(corners)) & grid.placed:
            continue
        rows, columns = [lines[cell // n] for cell in corners], [lines[n + cell % n] for cell in corners]
        floor = [grid.ranks[cell] == pair for cell in corners]
        for rank in members(pair):
            outside = grid.spots[rank] & ~bits
            for i, cell in enumerate(corners):
                if floor[3 - i] and not outside & (rows[i].bits | columns[i].bits):
                    yield from _forcing(grid, corners, pair, 1 << cell, pair ^ 1 << rank, rank, (rows[i], columns[i]))
            for i, houses in ((i, houses) for i in (0, 1) for houses in (rows[::3], columns[::3])):
                if floor[i] and floor[3 - i] and not outside & (houses[0].bits | houses[1].bits):
                    roof = 1 << corners[1 - i] | 1 << corners[2 + i]
                    yield from _forcing(grid, corners, pair, roof, 1 << rank, rank, tuple(houses))


def _forcing(
    grid: Grid, corners: Corners, pair: int, cells: int, doomed: int, rank: int, houses: tuple[House, ...]
) -> Iterator[Deduction]:
    if gone := removals(grid, cells, doomed):
        pattern = _swappable(grid, HIDDEN_RECTANGLE, HIDDEN_RECTANGLE.rating, corners, pair)
        reason = partial(words.hidden_rectangle, grid.board, houses, rank, cells, doomed)
        yield pattern.step(gone, reason, (fact for house in houses for fact in confined(grid, house, rank)), houses)


def loops(grid: Grid) -> Iterator[Deduction]:
    """As a rectangle, for more cells that lie two to a house and alternate."""
    pairs = with_count(grid, 2, 2) & ~touched(grid.rules)
    floors: dict[int, int] = {}
    for cell in members(pairs):
        floors[grid.ranks[cell]] = floors.get(grid.ranks[cell], 0) | 1 << cell
    for pair, floor in floors.items():
        if floor.bit_count() >= 3:
            low, high = members(pair)
            for cells in _loops_in(grid, grid.spots[low] & grid.spots[high] & ~touched(grid.rules), floor):
                if rating := _LOOP_RATINGS.get(cells.bit_count()):
                    yield from _swappable(grid, UNIQUE_LOOP, rating, members(cells), pair).escapes()


def _loops_in(grid: Grid, cells: int, floor: int) -> list[int]:
    """Sets of these cells, in two colours, such that every house has one cell of each colour or none at all."""
    peers, houses = grid.rules.peers, grid.board.houses
    found = set()
    stack = [(1 << start, 0, cells & ~(floor & (1 << start) - 1)) for start in members(floor)]
    while stack:
        grid.clock.spend(5)
        odd, even, allowed = stack.pop()
        house = next((h.bits for h in houses if bool(h.bits & odd) != bool(h.bits & even)), 0)
        if not house:
            found.add(odd | even)
            continue
        present, lacking = (odd, even) if house & odd else (even, odd)
        for cell in members(house & allowed & ~present):
            whole = odd | even | 1 << cell
            if not peers[cell] & lacking and whole.bit_count() <= max(_LOOP_RATINGS) and _usable(grid, whole & ~floor):
                stack.append((present, lacking | 1 << cell, allowed))
    return sorted(found)


def _usable(grid: Grid, roof: int) -> bool:
    """Whether these cells with extra digits are few or alike enough to lead anywhere."""
    if roof.bit_count() <= 2:
        return True
    ranks = {grid.ranks[cell] for cell in members(roof)}
    return roof.bit_count() <= _MOST_ROOF_CELLS and len(ranks) == 1 and ranks.pop().bit_count() == 3


def graves(grid: Grid) -> Iterator[Deduction]:
    """With two digits a cell and two places a digit in each house, the other choice everywhere is a solution too."""
    empty, houses = grid.board.everywhere ^ grid.placed, grid.board.houses
    roof = empty & ~with_count(grid, 2, 2)
    if empty & touched(grid.rules) or not 0 < roof.bit_count() <= _MOST_ROOF_CELLS:
        return
    extras = {}
    for cell in members(roof):
        around = [house.bits for house in houses if house.bits >> cell & 1]
        crowded = (r for r in members(grid.ranks[cell]) if all((grid.spots[r] & h).bit_count() > 2 for h in around))
        extras[cell] = bitset(crowded)
    core = {cell: grid.ranks[cell] & ~extras.get(cell, 0) for cell in members(empty)}
    kept = [bitset(cell for cell, ranks in core.items() if ranks >> rank & 1) for rank in range(grid.board.size)]
    if all(ranks.bit_count() == 2 for ranks in core.values()) and all(
        (cells & house.bits).bit_count() in (0, 2) for cells in kept for house in houses
    ):
        warning = partial(words.grave, grid.board, extras)
        yield from Deadly(grid, GRAVE, GRAVE.rating, core, extras, warning).escapes(surcharge=0.1)
