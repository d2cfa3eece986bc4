"""Picturing some cells in one shade and following that to a broken rule, where the rules treat both shades alike."""

from collections.abc import Sequence
from typing import NamedTuple

from stepsolver.engine.watcher import Cuts, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import ASSUME, Deduction
from stepsolver.model.facts import Related
from stepsolver.model.geometry import cells_cut

_MOST_ROUNDS = 6


class Move(NamedTuple):
    """What a watcher concluded from the pictured shades of `grounds`. With no `cuts` it found a rule broken."""

    watcher: Watcher
    grounds: Masks
    cuts: Cuts | None


class Refutation(NamedTuple):
    """The set of pictured cells that a broken rule rests on, and the moves that lead to it."""

    cells: int
    moves: list[Move]

    @property
    def length(self) -> int:
        return len(self.moves) - 1

    def steps(self, board: Board, anchor: int) -> list[Deduction]:
        """The moves as sub-steps. Each pictured shade stands for being alike or opposite to `anchor`."""
        steps = []
        for watcher, masks, cuts in self.moves:
            watcher = watcher.focused(masks, cuts)
            text, marks, technique, _ = watcher.explain(masks, cuts)
            known = (cell for cell in board.cells if masks[cell] != board.full and cell != anchor)
            premises = tuple(Related(anchor, cell, masks[cell] == board.unshaded) for cell in known)
            ties = tuple(Related(anchor, cell, bool(gone & board.shaded)) for cell, gone in cuts or ())
            step = Deduction(technique or watcher.technique, premises, ties, text, watcher.clues, marks)
            step.kind = "direct" if cuts else "contradiction"
            steps.append(step)
        return steps


def supposing(board: Board, guess: str, ties: tuple[Related, ...], pictured: str) -> Deduction:
    """The sub-step that opens a case. `guess` says `ties` as a clause, and `pictured` names what is shaded in it."""
    text = f"Suppose {guess}. Picture {pictured} {board.shade_word(True)}: the argument is the same either way."
    return Deduction(ASSUME, (), ties, text, kind="assume")


class Picturer:
    """`watchers` read only shades, easiest first, and their rules hold with the shades swapped."""

    def __init__(self, board: Board, watchers: Sequence[Watcher]) -> None:
        self.board, self._watchers = board, [(watcher, bitset(watcher.cells)) for watcher in watchers]
        self.cost = 3 * sum(watcher.cost for watcher in watchers)

    def refute(self, dark: int, light: int = 0) -> Refutation | None:
        """Why these sets of cells cannot be shaded and unshaded, if a few rounds of the watchers show it."""
        board, causes = self.board, list[Move]()
        masks, changed = [board.full] * len(board.cells), dark | light
        for cell in members(changed):
            masks[cell] = board.shade_mask(bool(dark >> cell & 1))
        for _ in range(_MOST_ROUNDS):
            due, seen, masks, changed = [w for w, own in self._watchers if own & changed], masks, masks.copy(), 0
            for watcher in due:
                if (cuts := watcher.narrow(seen)) is None:
                    return self._traced(self._move(watcher, seen, None), causes)
                if news := tuple(cut for cut in cuts if masks[cut[0]] == board.full):
                    causes.append(Move(watcher, seen, news))
                for cell, gone in news:
                    masks[cell] ^= gone
                    changed |= 1 << cell
        return None

    def _traced(self, ending: Move, causes: list[Move]) -> Refutation:
        moves, needed = [ending], self._known(ending)
        for watcher, seen, cuts in reversed(causes):
            wanted = tuple(cut for cut in cuts or () if needed >> cut[0] & 1)
            for idea in watcher.ideas(seen, wanted) if wanted else ():
                moves.append(self._move(watcher, seen, idea))
                needed = needed ^ cells_cut(idea) | self._known(moves[-1])
        return Refutation(needed, moves[::-1])

    def _known(self, move: Move) -> int:
        return bitset(cell for cell, mask in enumerate(move.grounds) if mask != self.board.full)

    def _move(self, watcher: Watcher, seen: Masks, cuts: Cuts | None) -> Move:
        """The move with no ground that it can do without."""
        evidence = bitset(watcher.evidence(seen, cuts))
        masks = [mask if evidence >> cell & 1 else self.board.full for cell, mask in enumerate(seen)]
        for cell in members(evidence):
            masks[cell] = self.board.full
            if not watcher.shows(masks, cuts):
                masks[cell] = seen[cell]
        return Move(watcher, masks, cuts)
