"""The fillings of a clue that is stated as a state machine."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.machine import DEAD, Machine, minimal
from stepsolver.model.primitives import Scan
from stepsolver.model.rules import Rules
from stepsolver.techniques.cases.scan_words import ScanWords

FILLINGS = Technique(
    "clue-fillings",
    "A clue's fillings",
    3.4,
    "List the ways in which one clue can still be filled. A candidate that appears in none of them is impossible.",
)

_MOST_ENUMERATED = 400

_Layers = list[list[tuple[int, int, int]]]
"""For each cell, the live moves: a state, the candidates that make the move, and the next state."""


class Fillings(Watcher):
    """Keeps the candidates on some accepted path.

    Once the paths are few, those that repeat a digit in cells that see each other are dropped too.
    """

    technique = FILLINGS

    def __init__(self, rules: Rules, scan: Scan) -> None:
        self.rules, self.board, self.scan, self.cells = rules, rules.board, scan, scan.cells
        own = () if scan.source.clue is None else (scan.source.clue,)
        self.clues = tuple(sorted({*own, *rules.sight_clues(combinations(scan.cells, 2))[:6]}))
        self._earlier_peers = [
            [j for j in range(i) if rules.sees(cell, self.cells[j]) and self._cited(cell, self.cells[j])]
            for i, cell in enumerate(self.cells)
        ]
        self.cost = 40 + sum(len(moves) for layer in self._moves for moves in layer) // 8

    def _cited(self, cell: int, other: int) -> bool:
        source = self.rules.seen_through(cell, other)
        return source is None or source.clue in self.clues

    @cached_property
    def _moves(self) -> list[list[list[tuple[int, int]]]]:
        """For each cell and state, the next states, each with the candidates that lead there."""
        scan = self.scan
        machine: Machine = minimal(scan.start, scan.advance, scan.accepts, len(scan.cells), members(self.board.full))
        return [
            [
                [(after, sum(1 << c for c, to in enumerate(row) if to == after)) for after in sorted(set(row) - {DEAD})]
                for row in layer
            ]
            for layer in machine
        ]

    def _live(self, masks: Masks) -> tuple[_Layers, int]:
        """The moves on accepted paths, and how many such paths there are."""
        layers: _Layers = []
        states = {0} if self._moves[0] else set()
        for cell, moves in zip(self.cells, self._moves, strict=True):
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
        seen = 0
        for position in self._earlier_peers[len(chosen)]:
            seen |= 1 << chosen[position] % self.board.size
        free = ~self.board.spread(seen)
        for start, by, after in layers[len(chosen)]:
            for candidate in members(by & free) if start == state else ():
                yield from self._fillings(layers, (*chosen, candidate), after)

    def narrow(self, masks: Masks) -> Cuts | None:
        layers, count = self._live(masks)
        kept = [0] * len(layers)
        if count <= _MOST_ENUMERATED and any(self._earlier_peers):
            for filling in self._fillings(layers):
                kept = [mask | 1 << candidate for mask, candidate in zip(kept, filling, strict=True)]
        else:
            for position, layer in enumerate(layers):
                for _, by, _ in layer:
                    kept[position] |= by
        if not all(kept):
            return None
        return tuple(
            (cell, masks[cell] ^ mask) for cell, mask in zip(self.cells, kept, strict=True) if masks[cell] != mask
        )

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        words = ScanWords(self.board, self.scan, self.narrow, self._few_fillings)
        return Reason(words.tell(masks, wanted), Marks(cells=self.cells))

    def _few_fillings(self, masks: Masks) -> list[tuple[int, ...]]:
        layers, count = self._live(masks)
        return list(self._fillings(layers)) if count <= _MOST_ENUMERATED else []
