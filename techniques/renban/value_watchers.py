"""Watchers of one renban or nabner."""

from collections.abc import Hashable, Iterable
from enum import IntEnum
from functools import partial

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Technique
from stepsolver.techniques.renban import catalogue
from stepsolver.techniques.renban.line import Limit, Line, Sets
from stepsolver.techniques.renban.shapes import Shapes, room
from stepsolver.techniques.renban.value_story import Story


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
        self.cost = 10 + len(line.cells) * (1 + depth * (1 if line.spaced else 3))
        self.used = "ladder"

    def narrow(self, masks: Masks) -> Cuts | None:
        line = self.line
        sets = line.sets(masks)
        kept = line.unbarred(sets)
        if self.depth is not Depth.BARS and all(kept):
            if line.shapes:
                kept = self.within(line.shapes, self.choice(line.shapes, masks, sets), sets, kept)
            elif room(line.scale, bitset(level for own in sets for level in members(own))) < len(sets):
                return None
        return line.cuts(masks, sets, kept)

    def choice(self, shapes: Shapes, masks: Masks, sets: Sets) -> int:
        return self.line.choice(shapes, sets, self.houses)

    def limits(self, shapes: Shapes, masks: Masks, sets: Sets) -> list[Limit]:
        return list(self.line.limits(shapes, sets, self.houses))

    def within(self, shapes: Shapes, choice: int, sets: Sets, kept: Sets) -> list[int]:
        """What each cell keeps that has a place in a chosen shape."""
        reach = shapes.reach(choice)
        unplaced = reached = [own & reach for own in kept]
        if self.depth is Depth.SHAPES or not self.line.listable(choice):
            return reached
        places = self.line.places(sets)
        for shape in shapes.chosen(choice):
            if any(own & shape for own in unplaced) and (fit := self._fit(shape, sets, places)):
                unplaced = [own & ~fitting for own, fitting in zip(unplaced, fit, strict=True)]
        return [own ^ lost for own, lost in zip(reached, unplaced, strict=True)]

    def _fit(self, shape: int, sets: Sets, places: Sets) -> list[int] | None:
        if self.depth is Depth.PLACES:
            return self.line.with_lone_places(shape, sets, places)
        return self.line.fitted(shape, sets, places, self.houses)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        if self.depth is Depth.BARS:
            return (wanted,)
        story, groups = self._story(masks), dict[Hashable, dict[int, int]]()
        for position, level in story.targets(wanted):
            group, cell = groups.setdefault(story.argument(position, level), {}), self.line.cells[position]
            group[cell] = group.get(cell, 0) | dict(wanted)[cell] & self.line.scale.mask[1 << level]
        return [tuple(group.items()) for group in groups.values()]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        story = self._story(masks)
        if wanted is None:
            return story.broken(self.within(story.shapes, story.choice, story.sets, story.unbarred))
        return story.tell(story.targets(wanted))

    def _story(self, masks: Masks) -> Story:
        line, sets = self.line, self.line.sets(masks)
        shapes = line.shapes or Shapes(line.scale, [])
        limits = partial(self.limits, shapes, masks, sets)
        return Story(line, sets, self.choice(shapes, masks, sets), limits, self.depth >= Depth.PLACES)


class Claimed(LineValues):
    """A digit whose places in a house all lie on the line is on the line, so only the shapes with it remain.

    If none of those has the digit twice, it leaves the line's cells outside that house.
    """

    def __init__(self, line: Line) -> None:
        super().__init__(line, catalogue.LINE_CLAIMING, Depth.PLACES, houses=True)
        self.cells = tuple(dict.fromkeys([*line.cells, *(cell for _, rest in line.remainders for cell in rest)]))
        self.cost += len(self.cells) // 2

    def choice(self, shapes: Shapes, masks: Masks, sets: Sets) -> int:
        left = super().choice(shapes, masks, sets)
        for limit in self.line.claims(shapes, masks):
            left &= limit.allows
        return left

    def narrow(self, masks: Masks) -> Cuts | None:
        line, shapes, sets = self.line, self.line.shapes, self.line.sets(masks)
        if not shapes or not (claims := list(line.claims(shapes, masks))):
            return ()
        choice = self.choice(shapes, masks, sets)
        kept = self.within(shapes, choice, sets, line.unbarred(sets))
        for claim in claims:
            pair = line.scale.rank_levels[claim.rank]
            if line.scale.ranks[pair].bit_count() == 1 and not choice & shapes.with_values[pair, 2]:
                kept = [own if i in claim.positions else own & ~pair for i, own in enumerate(kept)]
        return line.cuts(masks, sets, kept)

    def limits(self, shapes: Shapes, masks: Masks, sets: Sets) -> list[Limit]:
        return [*super().limits(shapes, masks, sets), *self.line.claims(shapes, masks)]
