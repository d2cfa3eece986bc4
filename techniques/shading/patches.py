"""Groups of cells whose shadings are listed, and read together with what is known to be alike or opposite."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import NamedTuple

from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Fact, Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.techniques.shading.related_shade import chains

Tie = Shade | Related

_MOST_LIMITS = 4
"""In one step. That is enough to keep each of two stretches of the border from both shades."""


class Proof(NamedTuple):
    """Every shading that fits `ties` and `limits` agrees on the conclusions, and on `goal` only with all of them."""

    ties: list[Tie]
    limits: list[int]
    goal: Tie
    conclusions: tuple[Tie, ...]

    def deduction(
        self, grid: Grid, technique: Technique, told: Wording, clues: tuple[int, ...], *more: Fact
    ) -> Deduction:
        """`more` are the premises of its limits."""
        shades = (tie for tie in self.ties if isinstance(tie, Shade))
        links = chains(grid, (tie for tie in self.ties if isinstance(tie, Related)))
        premises = tuple(dict.fromkeys((*shades, *links, *more)))
        return Deduction(technique, premises, self.conclusions, told.text, clues, told.marks)


class Patch:
    """Sets of its shadings are integers, indexed by position in `shadings`, each of which is a set of shaded cells.

    `dark` has those that shade each cell. A *limit* is the set that some further rule or clue allows.
    """

    def __init__(self, cells: tuple[int, ...], shadings: Sequence[int]) -> None:
        self.cells, self.shadings, self.every = cells, shadings, (1 << len(shadings)) - 1
        self.dark = {cell: bitset(n for n, shaded in enumerate(shadings) if shaded >> cell & 1) for cell in cells}

    def fitting(self, evidence: Iterable[Tie | int]) -> int:
        alive, dark = self.every, self.dark
        for item in evidence:
            if isinstance(item, Shade):
                alive &= dark[item.cell] if item.shaded else ~dark[item.cell]
            elif isinstance(item, Related):
                differ = dark[item.cell] ^ dark[item.other]
                alive &= differ if item.opposite else ~differ
            else:
                alive &= item
        return alive

    def without(self, cells: Iterable[int], *shades: bool) -> int:
        """The limit that these cells do not all have these shades, or this one."""
        return self.every ^ self.fitting(map(Shade, cells, cycle(shades)))

    def agreed(self, alive: int) -> tuple[int, int]:
        """The cells that all of some shadings leave unshaded, and those that all of them shade."""
        light = bitset(cell for cell, dark in self.dark.items() if not alive & dark)
        return light, bitset(cell for cell, dark in self.dark.items() if alive & dark == alive)

    def support(self, ties: Sequence[Tie], limits: Iterable[int], target: int) -> tuple[list[Tie], list[int]]:
        """Few of the ties and limits that leave only shadings of `target`. Limits go first, and earlier ones."""
        evidence: list[Tie | int] = [*limits, *ties]
        kept = needed(evidence, lambda fewer: not self.fitting(fewer) & ~target)
        return [item for item in kept if not isinstance(item, int)], [item for item in kept if isinstance(item, int)]

    def known(self, grid: Grid, *, every_pair: bool = False) -> list[Tie]:
        """The shades known here, and a tie from each undecided cell to the last related one before it, or to each."""
        ties: list[Tie] = []
        classes: dict[int, list[tuple[int, bool]]] = {}
        for cell in self.cells:
            if (shade := grid.board.shade_of(grid.masks[cell])) is not None:
                ties.append(Shade(cell, shade))
                continue
            root, flip = grid.relations.find(cell)
            earlier = classes.setdefault(root, [])
            ties += [Related(other, cell, flip != turn) for other, turn in (earlier if every_pair else earlier[-1:])]
            earlier.append((cell, flip))
        return ties

    def _news(self, grid: Grid, alive: int) -> list[Tie]:
        """What some shadings agree on that the grid does not know, shades first, and no relation that others imply."""
        shades, links, firsts, joined = list[Tie](), list[Tie](), dict[int, int](), set()
        for cell in self.cells if alive else ():
            if grid.board.shade_of(grid.masks[cell]) is not None:
                continue
            if (dark := self.dark[cell] & alive) in (0, alive):
                shades.append(Shade(cell, bool(dark)))
                continue
            first = firsts.setdefault(min(dark, dark ^ alive), cell)
            if (pair := (first, grid.relations.find(cell)[0])) not in joined:
                joined.add(pair)
                links += [Related(first, cell, dark != self.dark[first] & alive)] if first != cell else []
        return shades + links

    def proof(self, grid: Grid, limits: Sequence[int]) -> Proof | None:
        """Something new, with all else that its few premises give. If there are limits, it needs one of them."""
        plain = self.fitting(self.known(grid))
        grid.clock.spend(2 * len(self.cells))
        for goal in self._news(grid, plain & self.fitting(limits)):
            target = self.fitting([goal])
            if plain & ~target or not limits:
                ties = self.known(grid, every_pair=True)
                ties.sort(key=lambda tie: -len(chains(grid, [tie])) if isinstance(tie, Related) else -1)
                grid.clock.spend(10 * len(ties))
                ties, used = self.support(ties, limits, target)
                if len(used) <= _MOST_LIMITS:
                    return Proof(ties, used, goal, tuple(self._news(grid, self.fitting((*ties, *used)))))
        return None
