"""Watchers of one renban or nabner."""

from collections.abc import Hashable, Iterable
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from stepsolver.core.bitset import bitset, members
from stepsolver.core.board import Masks
from stepsolver.core.deduction import Marks, Technique
from stepsolver.core.watcher import Cuts, Reason, Watcher
from stepsolver.core.words import capital, counted
from techniques.lines import catalogue
from techniques.lines.blame import Blame, blame, failure, said
from techniques.lines.line import Limit, Line, Sets
from techniques.lines.phrases import emptying
from techniques.lines.shapes import Shapes, room
from techniques.lines.value_words import Grounds, barring, remaining, shape_names

Target = tuple[int, int]
"""A position and a level that it cannot take."""

Cases = dict[Blame, list[int]]
"""Arguments, each with the shapes in which it applies."""

_MOST_CASES = 3


class _Lone(NamedTuple):
    """The line holds one of `levels`, a value or both values of a digit, and only `position` can take any."""

    position: int
    levels: int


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
        story, groups = _Story(self, masks), dict[Hashable, dict[int, int]]()
        for position, level in story.targets(wanted):
            group, cell = groups.setdefault(story.argument(position, level), {}), self.line.cells[position]
            group[cell] = group.get(cell, 0) | dict(wanted)[cell] & self.line.scale.mask[1 << level]
        return [tuple(group.items()) for group in groups.values()]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        story = _Story(self, masks)
        return story.broken() if wanted is None else story.tell(story.targets(wanted))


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


class _Story:
    """Sorts a watcher's removals by their argument, and words one argument."""

    def __init__(self, watcher: LineValues, masks: Masks) -> None:
        self.watcher, self.masks, self.line = watcher, masks, watcher.line
        self.sets = self.line.sets(masks)
        self.unbarred = self.line.unbarred(self.sets)
        self.shapes = self.line.shapes or Shapes(self.line.scale, [])
        self.choice = watcher.choice(self.shapes, masks, self.sets)

    @cached_property
    def _lones(self) -> dict[int, _Lone]:
        scale, found = self.line.scale, {}
        usable = self.watcher.depth >= Depth.PLACES and self.choice
        for levels in [
            *(1 << low | 1 << high for low, high in scale.twins),
            *(1 << v for v in range(len(scale.values))),
        ]:
            if usable and not self.choice & ~self.shapes.meeting[levels]:
                spots = [i for i, own in enumerate(self.sets) if own & levels]
                found.update({i: _Lone(i, levels) for i in spots if len(spots) == 1})
        return found

    def targets(self, wanted: Cuts) -> list[Target]:
        levels, cells = self.line.scale.levels, self.line.cells
        return [(cells.index(cell), level) for cell, mask in wanted for level in members(levels[mask])]

    def argument(self, position: int, level: int) -> Hashable:
        if not self.unbarred[position] >> level & 1:
            return "barred"
        if (lone := self._lones.get(position)) and not lone.levels >> level & 1:
            return lone
        if once := self._once(position, level):
            return once
        return frozenset(self._cases([(position, level)]))

    def _once(self, position: int, level: int) -> Limit | None:
        """A limit that puts the level's digit elsewhere on the line, when no remaining shape has it twice."""
        scale = self.line.scale
        pair = scale.of_ranks[scale.rank_sets[level]]
        if self.watcher.depth < Depth.PLACES or not self.choice & self.shapes.having[level]:
            return None
        if scale.ranks[pair].bit_count() > 1 or self.choice & self.shapes.with_values[pair, 2]:
            return None
        homes = (x for x in self._limits if x.kind == "claims" or (x.kind == "needs" and not x.positions[1:]))
        return next((x for x in homes if not x.levels & ~pair and position not in x.positions), None)

    @cached_property
    def _limits(self) -> list[Limit]:
        return self.watcher.limits(self.shapes, self.masks, self.sets)

    def _only_copy(self, home: Limit) -> Reason:
        line = self.line
        pair = line.scale.of_ranks[line.scale.ranks[home.levels]]
        grounds, digit = self._grounds(self.shapes.with_values[pair, 2]), line.scale.digits_in(pair)[0]
        where = f"The {digit} of {home.house.name} lies on it." if home.house else ""
        where = where or f"{line.board.names[line.cells[home.positions[0]]]} is that {digit}."
        marks = Marks(
            areas=(home.house.cells,) if home.house else (), cells=tuple(line.cells[i] for i in home.positions)
        )
        technique = grounds.technique(catalogue.LINE_CLAIMING if home.house else catalogue.LINE_PLACE)
        return Reason(grounds.sentence(f"it has at most one {digit}", where), marks, technique)

    def _cases(self, targets: Iterable[Target]) -> Cases:
        """For each argument, the remaining shapes in which it denies a target."""
        cases: Cases = {}
        for position, level in targets:
            for shape in self.shapes.chosen(self.choice & self.shapes.having[level]):
                shapes = cases.setdefault(blame(self.line, shape, self.sets, position, level), [])
                shapes += [] if shape in shapes else [shape]
        return cases

    def _grounds(self, unwanted: int) -> Grounds:
        return Grounds(self.line, self.shapes, self._limits, unwanted)

    def broken(self) -> Reason:
        line, sets = self.line, self.sets
        if not all(self.unbarred):
            position = self.unbarred.index(0)
            reason = self.tell([(position, level) for level in members(sets[position])])
            return emptying(reason, line.board.names[line.cells[position]])
        if line.shapes is None:
            count = counted(len(line.cells), "value")
            return Reason(f"The candidates on {line.source.name} have no room for {count} with gaps between.")
        if not self.choice:
            return self._out_of_shape(line.scale.everything)
        if cases := self._failures():
            return self._by_case(cases, line.scale.everything)
        left = self.watcher.within(self.shapes, self.choice, sets, self.unbarred)
        left = [bitset(v for v in members(own) if not self._once(i, v)) for i, own in enumerate(left)]
        position = min(range(len(left)), key=lambda i: (left[i] > 0, sets[i].bit_count()))
        targets = [(position, level) for level in members(self.unbarred[position])]
        if homes := [home for target in targets if (home := self._once(*target))]:
            return emptying(self._only_copy(homes[0]), line.board.names[line.cells[position]])
        cases, levels = self._cases(targets), self.unbarred[position]
        reason = self._by_case(cases, levels) if cases else self._out_of_shape(levels)
        return emptying(reason, line.board.names[line.cells[position]])

    def _failures(self) -> Cases:
        """Why each remaining shape cannot be filled at all, or nothing unless that is so of every one."""
        cases: Cases = {}
        for shape in self.shapes.chosen(self.choice) if self.line.listable(self.choice) else ():
            if (found := failure(self.line, shape, self.sets)) is None:
                return {}
            cases.setdefault(found, []).append(shape)
        return cases

    def tell(self, targets: list[Target]) -> Reason:
        argument, levels = self.argument(*targets[0]), bitset(level for _, level in targets)
        if argument == "barred":
            technique = catalogue.NABNER_EXCLUSION if self.line.spaced else catalogue.LINE_REPEAT
            return Reason(*barring(self.line, self.sets, targets), technique)
        if isinstance(argument, Limit):
            return self._only_copy(argument)
        if isinstance(argument, _Lone):
            return self._lone_place(argument)
        return self._by_case(self._cases(targets), levels) if argument else self._out_of_shape(levels)

    def _lone_place(self, lone: "_Lone") -> Reason:
        line = self.line
        grounds, cell = self._grounds(~self.shapes.meeting[lone.levels]), line.cells[lone.position]
        text = grounds.sentence(
            f"it has {line.scale.one(lone.levels)}", f"Only {line.board.names[cell]} can take that."
        )
        return Reason(text, Marks(areas=grounds.marks.areas, cells=(cell,)), grounds.technique(catalogue.LINE_PLACE))

    def _out_of_shape(self, levels: int) -> Reason:
        grounds = self._grounds(self.shapes.meeting[levels])
        text = grounds.sentence(remaining(grounds, levels))
        return Reason(text, grounds.marks, grounds.technique(shape_technique(self.line)))

    def _by_case(self, cases: Cases, levels: int) -> Reason:
        line, shapes = self.line, self.shapes
        first = next(iter(cases))
        own = [self.sets[i] for i in members(first.positions)]
        if len(cases) == 1 and first.kind == "naked" and not any(levels & ~first.levels for levels in own):
            marks = Marks(cells=tuple(line.cells[i] for i in members(first.positions)))
            return Reason(
                f"On {line.source.name} no value repeats, and {said(line, first)}.", marks, _case_technique(cases)
            )
        by_value = len(cases) == 1 and first.kind in ("hidden", "twin") and first.positions > 0
        if by_value:
            covered = shapes.with_values[first.levels, first.levels.bit_count()]
        else:
            covered = bitset(shapes.list.index(shape) for group in cases.values() for shape in group)
        always = not self.choice & ~covered
        grounds = self._grounds(~covered & (shapes.all if always else shapes.meeting[levels]))
        given = "" if always else f"if it holds {line.scale.describe(levels)}, "
        if by_value:
            result = f"it {'has' if always else 'also has'} {line.scale.say(first.levels, 'and')}"
        elif len(cases) > 1 and line.spaced:
            result = f"only {counted(covered.bit_count(), 'such set')} can fit"
        else:
            result = f"they are {shape_names(line, shapes.chosen(covered))}"
        text = grounds.sentence(given + result, self._each(cases))
        cells = tuple(dict.fromkeys(line.cells[i] for found in cases for i in members(found.positions)))
        marks = Marks(areas=grounds.marks.areas, cells=cells)
        return Reason(text, marks, grounds.technique(_case_technique(cases)))

    def _each(self, cases: Cases) -> str:
        line = self.line
        if len(cases) == 1:
            return f"{capital(said(line, next(iter(cases))))}."
        told = "; ".join(f"with {shape_names(line, group)}, {said(line, found)}" for found, group in cases.items())
        if len(cases) <= _MOST_CASES and len(told) < 220:
            return f"{capital(told)}."
        found, group = next(iter(cases.items()))
        return f"With {shape_names(line, group[:1])}, {said(line, found)}; the others fail in the same way."


def _case_technique(cases: Iterable[Blame]) -> Technique:
    if any(found.kind == "block" for found in cases):
        return catalogue.LINE_BLOCK
    if any(found.kind in ("twin", "overflow") for found in cases):
        return catalogue.HOUSE_PIGEONHOLE
    lone = all(found.kind == "hidden" and found.levels.bit_count() == 1 for found in cases)
    return catalogue.LINE_PLACE if lone else catalogue.LINE_SUBSET


def shape_technique(line: Line) -> Technique:
    if not line.spaced:
        return catalogue.RENBAN_RANGE
    return catalogue.FULL_NABNER if line.shapes and len(line.shapes.list) == 1 else catalogue.NABNER_PACKING
