"""The fillings of a clue that is stated as a state machine."""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import BROKEN, Inference, Propagator, Reason
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Technique
from stepsolver.model.grid import Grid
from stepsolver.model.machine import DEAD, minimal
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

_Layers = list[list[tuple[int, int, int]]]
"""For each cell, the live moves: a state, the candidates that make the move, and the next state."""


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
        self._earlier_peers = [
            [place for place, other in enumerate(scan.cells[:count]) if rules.house_peers[cell] >> other & 1]
            for count, cell in enumerate(scan.cells)
        ]
        machine = minimal(scan.start, scan.advance, scan.accepts, len(scan.cells), members(rules.board.full))
        self._moves = [[_moves_from(row) for row in layer] for layer in machine]
        self._words = ScanWords(rules.board, scan, self._kept, self._few_fillings)
        self.cost = 40 + sum(len(moves) for layer in self._moves for moves in layer) // 8

    def infer(self, grid: Grid) -> Iterator[Inference]:
        masks, kept = grid.masks, self._kept(grid.masks)
        removals = tuple([(cell, masks[cell] ^ mask) for cell, mask in kept.items() if masks[cell] != mask])
        if removals or not kept:
            yield Inference(removals or BROKEN, lambda wanted: Reason(partial(self._words.tell, masks, wanted)))

    def _live(self, masks: Masks) -> tuple[_Layers, int]:
        """The moves on accepted paths, and how many such paths there are."""
        layers: _Layers = []
        states = {0} if self._moves[0] else set()
        for cell, moves in zip(self.variables, self._moves, strict=True):
            mask = masks[cell]
            layers.append([(s, by & mask, after) for s in states for after, by in moves[s] if by & mask])
            states = {after for _, _, after in layers[-1]}
        ways = dict.fromkeys(states, 1)
        for layer in reversed(layers):
            layer[:] = [move for move in layer if move[2] in ways]
            before: dict[int, int] = {}
            for state, by, after in layer:
                before[state] = before.get(state, 0) + by.bit_count() * ways[after]
            ways = before
        return layers, sum(ways.values())

    def _fillings(self, layers: _Layers, chosen: tuple[int, ...] = (), state: int = 0) -> Iterator[tuple[int, ...]]:
        if len(chosen) == len(layers):
            yield chosen
            return
        seen = bitset(chosen[place] % self._board.size for place in self._earlier_peers[len(chosen)])
        free = ~self._board.spread(seen)
        for start, by, after in layers[len(chosen)]:
            for candidate in members(by & free) if start == state else ():
                yield from self._fillings(layers, (*chosen, candidate), after)

    def _kept(self, masks: Masks) -> dict[int, int]:
        """Each cell's candidates that some filling uses. Empty if there is no filling."""
        layers, count = self._live(masks)
        if count <= _MOST_ENUMERATED and any(self._earlier_peers):
            kept = [bitset(column) for column in zip(*self._fillings(layers), strict=True)]
        else:
            kept = [union(by for _, by, _ in layer) for layer in layers]
        return dict(zip(self.variables, kept, strict=True)) if kept and all(kept) else {}

    def _few_fillings(self, masks: Masks) -> list[tuple[int, ...]]:
        layers, count = self._live(masks)
        return list(self._fillings(layers)) if count <= _MOST_ENUMERATED else []


def _moves_from(row: Sequence[int]) -> list[tuple[int, int]]:
    """The states that follow one, each with the candidates that lead there."""
    return [(after, sum(1 << c for c, to in enumerate(row) if to == after)) for after in sorted(set(row) - {DEAD})]
