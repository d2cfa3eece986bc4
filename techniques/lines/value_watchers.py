"""Watchers of one renban or nabner."""

from collections.abc import Iterable
from enum import IntEnum

from stepsolver.core.board import Masks
from stepsolver.core.deduction import Technique
from stepsolver.core.watcher import Cuts, Reason, Watcher
from techniques.lines.line import Line, Sets
from techniques.lines.shapes import room


class Depth(IntEnum):
    """How far a watcher looks. Each depth includes those before it."""

    BARS = 0
    SHAPES = 1
    PLACES = 2
    SUBSETS = 3


class LineValues(Watcher):
    """A line holds one of its shapes, each value once, so a candidate goes if it fits in none that remains.

    A cell also bars from the whole line whatever clashes with all its values. With `houses`, two values of one digit
    must lie in cells that share no house. A nabner's shapes are tried in turn only when they are few.
    """

    def __init__(self, line: Line, technique: Technique, depth: Depth, houses: bool = False) -> None:
        self.line, self.technique, self.depth, self.houses = line, technique, depth, houses
        self.cells, self.clues = line.cells, line.clues
        self.cost = 10 + len(line.cells) * (1 + 2 * depth)
        self.used = "ladder"

    def narrow(self, masks: Masks) -> Cuts | None:
        sets = self.line.sets(masks)
        return self.line.cuts(masks, sets, self.kept(sets))

    def kept(self, sets: Sets) -> list[int]:
        """The levels that each cell keeps. Some cell keeps none if the line is broken."""
        line = self.line
        kept = line.unbarred(sets)
        if self.depth is Depth.BARS or not all(kept):
            return kept
        if (shapes := line.shapes) is None:
            reach = line.scale.levels[0]
            for own in sets:
                reach |= own
            return kept if room(line.scale, reach) >= len(sets) else [0] * len(sets)
        choice = line.choice(shapes, sets, self.houses)
        reach = shapes.reach(choice)
        kept = [own & reach for own in kept]
        if self.depth is Depth.SHAPES or not line.listable(choice):
            return kept
        places, unsupported = line.places(sets), kept
        for shape in shapes.chosen(choice):
            if any(own & shape for own in unsupported) and (fit := self.fit(shape, sets, places)):
                unsupported = [own & ~fitting for own, fitting in zip(unsupported, fit, strict=True)]
        return [own ^ lost for own, lost in zip(kept, unsupported, strict=True)]

    def fit(self, shape: int, sets: Sets, places: Sets) -> list[int] | None:
        if self.depth is Depth.PLACES:
            return self.line.with_lone_places(shape, sets, places)
        return self.line.fitted(shape, sets, places, self.houses)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        return (wanted,)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        return Reason(f"The values of {self.line.source.name} must fit its cells.")
