"""Which shading rules a puzzle has. Each lemma asks here, so none fires without its premises."""

from typing import NamedTuple

from stepsolver.model.primitives import Connected, NoBlock, Primitive
from stepsolver.model.rules import Rules


class Laws(NamedTuple):
    """For each shade that must be connected, or may fill no window, the clues that say so: none for a base rule."""

    connected: dict[bool, tuple[int, ...]]
    no_block: dict[bool, tuple[int, ...]]

    @classmethod
    def of(cls, rules: Rules) -> "Laws":
        # Base rules come first among the primitives; read backwards, they replace a clue that repeats them.
        connected = {rule.shaded: cited(rule) for rule in reversed(rules.all(Connected))}
        return cls(connected, {rule.shaded: cited(rule) for rule in reversed(rules.all(NoBlock))})

    @property
    def both_connected(self) -> bool:
        return len(self.connected) == 2

    @property
    def complete(self) -> bool:
        """Whether both shades are connected and neither fills a window."""
        return self.both_connected and len(self.no_block) == 2

    @property
    def clues(self) -> tuple[int, ...]:
        return tuple(sorted({clue for rule in self for clues in rule.values() for clue in clues}))


def cited(*primitives: Primitive) -> tuple[int, ...]:
    """The clues behind some primitives."""
    return tuple(sorted({rule.source.clue for rule in primitives if rule.source.clue is not None}))
