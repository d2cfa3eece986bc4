"""Watchers that pass candidates from cell to linked cell."""

from collections.abc import Sequence

from stepsolver.core.board import Masks
from stepsolver.core.deduction import Technique
from stepsolver.core.watcher import Cuts, Reason, Watcher
from techniques.lines.bonds import Arc, Bond


class Partners(Watcher):
    """A candidate goes if a linked cell has nothing that may stand beside it.

    The arcs are followed in order, each from what the earlier ones left, so one step covers a whole line.
    """

    def __init__(self, bond: Bond, technique: Technique, arcs: Sequence[Arc]) -> None:
        self.bond, self.technique, self.arcs, self.clues = bond, technique, arcs, bond.clues
        self.cells = tuple(dict.fromkeys(cell for arc in arcs for cell in arc[:2]))
        self.cost = 1 + len(arcs) // 2

    def narrow(self, masks: Masks) -> Cuts | None:
        left: dict[int, int] = {}
        for origin, target, allows in self.arcs:
            before = left.get(target) or masks[target]
            after = before & allows[left.get(origin) or masks[origin]]
            if after != before:
                if not after:
                    return None
                left[target] = after
        return tuple([(cell, masks[cell] ^ mask) for cell, mask in left.items()]) if left else ()

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        return Reason(f"By {self.bond.main.source.name}, {self.bond.main.says}.")
