"""The fillings of a clue that is stated as a state machine."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.machine import DEAD, machine_of
from stepsolver.model.memo import union
from stepsolver.model.primitives import Scan
from stepsolver.model.rules import Rules, cited
from stepsolver.techniques.cases.scan_words import ScanWords
from stepsolver.techniques.strongest import propagator_for

FILLINGS = Technique(
    "clue-fillings",
    "A clue's fillings",
    3.4,
    "List the ways in which one clue can still be filled. A candidate that appears in none of them is impossible.",
)

_MOST_ENUMERATED = 400
_REMEMBERED = 1 << 15


def propagators(rules: Rules) -> Iterator[Propagator]:
    return (Fillings(scan, rules) for scan in rules.all(Scan))


@propagator_for.register(Scan)
class Fillings(Propagator):
    """Keeps the candidates on some accepted path.

    Once the paths are few, those that repeat a digit in a row, column or region are dropped too.
    """

    technique = FILLINGS

    def __init__(self, scan: Scan, rules: Rules) -> None:
        self._board, self.variables, self.clues = rules.board, scan.cells, cited(scan)
        board, self._width = rules.board, len(rules.board.digits)
        machine = machine_of(scan, members(board.full))
        self._layers = [_layer_of(rows) for rows in machine]
        self._clashes = [self._clashes_at(place, rules) for place in range(len(scan.cells))]
        self._crowded = any(any(own) for own in self._clashes)
        self._words = ScanWords(board, scan, self._kept, self._few_fillings)
        self.cost = 10 + 5 * len(machine) + sum(map(len, machine)) // 8

    def _clashes_at(self, place: int, rules: Rules) -> list[int]:
        """For each candidate of a cell, the packed candidates of earlier cells that have its digit in a house."""
        board, peers = rules.board, rules.house_peers[self.variables[place]]
        seen = bitset(i * self._width for i, other in enumerate(self.variables[:place]) if peers >> other & 1)
        return [seen * board.spread(1 << candidate % board.size) for candidate in range(self._width)]

    def infer(self, grid: Grid) -> Iterator[Inference]:
        masks, kept = grid.masks, self._kept(grid.masks)
        removals = tuple([(cell, masks[cell] ^ mask) for cell, mask in kept.items() if masks[cell] != mask])
        if removals or not kept:
            yield Inference(removals or BROKEN, lambda wanted: Reason(partial(self._words.tell, masks, wanted)))

    def _live(self, masks: Masks) -> tuple[list[int], list[int]]:
        """The states on accepted paths before each cell and after the last, and each cell's candidates on them."""
        kept, states = [masks[cell] for cell in self.variables], [int(bool(self._layers[0].rows))]
        for layer, mask in zip(self._layers, kept, strict=True):
            if not states[-1]:
                return [], []
            states.append(_onward(layer, states[-1], mask))
        for place in range(len(kept) - 1, -1, -1) if states[-1] else ():
            states[place], kept[place] = _back(self._layers[place], states[place], kept[place], states[place + 1])
        return (states, kept) if states[-1] else ([], [])

    def _fillings(self, states: list[int], kept: list[int]) -> list[int] | None:
        """Those that repeat no digit in a house, each with its candidates packed; None if the paths are many."""
        ways, layers = {0: 1}, []
        for layer, mask, live in zip(self._layers, kept, states[1:], strict=True):
            further, moves, paths = dict[int, int](), [], 0
            for state, count in ways.items():
                for after, by in layer.moves[state]:
                    if by & mask and live >> after & 1:
                        moves.append((state, by & mask, after))
                        paths += (more := count * (by & mask).bit_count())
                        further[after] = further.get(after, 0) + more
                if paths > _MOST_ENUMERATED:
                    return None
            ways = further
            layers.append(moves)
        begun = {0: [0]}
        for place, (moves, clashes) in enumerate(zip(layers, self._clashes, strict=True)):
            longer: dict[int, list[int]] = {}
            for state, by, after in moves:
                for candidate in members(by) if (own := begun.get(state)) else ():
                    bit, clash = 1 << place * self._width + candidate, clashes[candidate]
                    longer.setdefault(after, []).extend([start | bit for start in own or () if not start & clash])
            begun = longer
        return begun.get(0, [])

    def _fields(self, packed: int) -> list[int]:
        return [packed >> place * self._width & self._board.full for place in range(len(self.variables))]

    def _kept(self, masks: Masks) -> dict[int, int]:
        """Each cell's candidates that some filling uses. Empty if there is no filling."""
        states, kept = self._live(masks)
        if kept and self._crowded and (fillings := self._fillings(states, kept)) is not None:
            kept = self._fields(union(fillings)) if fillings else []
        return dict(zip(self.variables, kept, strict=False))

    def _few_fillings(self, masks: Masks) -> list[tuple[int, ...]]:
        states, kept = self._live(masks)
        fillings = self._fillings(states, kept) if kept else None
        return [tuple(map(lowest, self._fields(filling))) for filling in fillings or ()]


class _Layer:
    """The moves at one cell. A set of states is an integer.

    Candidates that move every state alike form a class. A state's row has a field for each class, with the bit of the
    state that follows, so one union of rows moves a whole set of states by every candidate at once.
    """

    def __init__(self, table: Sequence[Sequence[int]]) -> None:
        columns: dict[tuple[int, ...], int] = {}
        for candidate, column in enumerate(zip(*table, strict=True)):
            if max(column) != DEAD:
                columns[column] = columns.get(column, 0) | 1 << candidate
        width = 1 + max(map(max, table), default=0)
        self.field = (1 << width) - 1
        self.classes = [(place * width, mask) for place, mask in enumerate(columns.values())]
        self.rows: list[int] = []
        self.moves: list[list[tuple[int, int]]] = []
        """The states that follow each, with the candidates that lead there."""
        for afters in zip(*columns, strict=True):
            moves, row = dict[int, int](), 0
            for (shift, mask), after in zip(self.classes, afters, strict=True):
                if after != DEAD:
                    moves[after], row = moves.get(after, 0) | mask, row | 1 << shift + after
            self.rows.append(row)
            self.moves.append(list(moves.items()))


_layer_of = lru_cache(maxsize=256)(_Layer)


@lru_cache(maxsize=_REMEMBERED // 8)
def _rows_of(layer: _Layer, states: int) -> tuple[list[tuple[int, int]], int]:
    """Each of the states, as a set, with its row; and the union of those rows."""
    rows = [(1 << state, layer.rows[state]) for state in members(states)]
    return rows, union([row for _, row in rows])


@lru_cache(maxsize=_REMEMBERED)
def _onward(layer: _Layer, states: int, mask: int) -> int:
    moved = _rows_of(layer, states)[1]
    return union([moved >> shift for shift, own in layer.classes if own & mask]) & layer.field


@lru_cache(maxsize=_REMEMBERED)
def _back(layer: _Layer, states: int, mask: int, needed: int) -> tuple[int, int]:
    """Those of the states, and of the candidates, that lead to a needed state."""
    (rows, moved), wanted, kept = _rows_of(layer, states), 0, 0
    for shift, own in layer.classes:
        if own & mask and moved >> shift & needed:
            wanted, kept = wanted | needed << shift, kept | own
    return sum([state for state, row in rows if row & wanted]), kept & mask
