"""Finding the few facts that a watcher's conclusion rests on, by forgetting the others."""

from collections.abc import Iterable

from stepsolver.core.bitset import members
from stepsolver.core.board import Board, Masks
from stepsolver.core.watcher import Cuts, Watcher

_EFFORT = 2_500
"""The work that one step's premises may take. Past it, the rest are kept, which is always sound."""
_FEWEST_TESTS = 14

_Atoms = list[tuple[int, int]]


def grounds(watcher: Watcher, masks: Masks, wanted: Cuts | None) -> list[int]:
    """The cells that an argument may rest on, its own targets included."""
    return list(dict.fromkeys([*watcher.evidence(masks, wanted), *(cell for cell, _ in wanted or ())]))


def relax(board: Board, watcher: Watcher, masks: Masks, wanted: Cuts | None, free: Masks | None) -> Masks:
    """The loosest masks found from which the watcher still proves `wanted`.

    `free` is what the reader knows at no cost: what placed digits and known shades say. Other eliminations are
    forgotten first, since each one that stays keeps a step in the path. With no `free`, nothing is searched for.
    """
    cells = grounds(watcher, masks, wanted)
    state = _only(board, masks, cells)
    if not watcher.proves(state, wanted):
        cells = list(dict.fromkeys([*watcher.cells, *cells]))
        state = _only(board, masks, cells)
    if free is not None:
        forgetter = _Forgetter(board, watcher, state, wanted)
        forgetter.forget([(cell, bits) for cell in cells if (bits := free[cell] & ~masks[cell])], by_digit=True)
        forgetter.forget([(cell, bits) for cell in cells if (bits := board.full & ~free[cell])], by_digit=False)
    return state


def _only(board: Board, masks: Masks, cells: Iterable[int]) -> Masks:
    state = [board.full] * len(masks)
    for cell in cells:
        state[cell] = masks[cell]
    return state


class _Forgetter:
    """Gives candidates back to `state` in halves, then by shade or digit, wherever the proof survives."""

    def __init__(self, board: Board, watcher: Watcher, state: Masks, wanted: Cuts | None) -> None:
        self.board, self.watcher, self.state, self.wanted = board, watcher, state, wanted
        self.tests = 0

    def forget(self, atoms: _Atoms, *, by_digit: bool) -> None:
        self.tests = max(_FEWEST_TESTS, _EFFORT // self.watcher.cost)
        if self._try(atoms):
            return
        kept = self._halve(atoms)
        for cell, bits in kept:
            self._try_parts(cell, bits, self._by_shade_or_digit(cell, bits))
        for cell, bits in kept if by_digit else ():
            bits &= ~self.state[cell]
            self._try_parts(cell, bits, [bits & self.board.spread(1 << r) for r in members(self.board.ranks(bits))])

    def _halve(self, atoms: _Atoms) -> _Atoms:
        """The atoms that must stay, of a list that cannot all go."""
        if len(atoms) < 2:
            return atoms
        parts = [[atom] for atom in atoms] if len(atoms) < 6 else [atoms[: len(atoms) // 2], atoms[len(atoms) // 2 :]]
        return [atom for part in parts if not self._try(part) for atom in self._halve(part)]

    def _by_shade_or_digit(self, cell: int, bits: int) -> list[int]:
        """What to give back so that only the cell's shade, or only its digits, stay known."""
        board, mask = self.board, self.state[cell]
        if not board.shading:
            return []
        shade = board.shade_of(mask)
        return [bits & board.shade_mask(shade) if shade is not None else 0, bits & board.spread(board.ranks(mask))]

    def _try_parts(self, cell: int, whole: int, parts: list[int]) -> None:
        for part in parts:
            if part not in (0, whole):
                self._try([(cell, part)])

    def _try(self, atoms: _Atoms) -> bool:
        if not atoms:
            return True
        if self.tests <= 0:
            return False
        self.tests -= 1
        looser = self.state.copy()
        for cell, bits in atoms:
            looser[cell] |= bits
        if not self.watcher.proves(looser, self.wanted):
            return False
        self.state[:] = looser
        return True
