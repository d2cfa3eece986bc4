"""Why a renban or nabner loses some values, in words."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import NamedTuple

from stepsolver.engine.watcher import Cuts, Reason, emptying
from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import Marks, Technique
from stepsolver.techniques.renban import catalogue
from stepsolver.techniques.renban.blame import Blame, blame, failure, said
from stepsolver.techniques.renban.line import Limit, Line, Sets
from stepsolver.techniques.renban.shapes import Shapes
from stepsolver.techniques.renban.value_words import Grounds, barring, remaining, shape_names
from stepsolver.words.phrases import capital, counted

Target = tuple[int, int]
"""A position and a level that it cannot take."""

Cases = dict[Blame, list[int]]
"""Arguments, each with the shapes in which it applies."""

_MOST_CASES = 3


class _Lone(NamedTuple):
    """The line holds one of `levels`, a value or both values of a digit, and only `position` can take any."""

    position: int
    levels: int


class Story:
    """Sorts a watcher's removals by their argument, and words one argument.

    `choice` is the shapes that `limits` leave, and `placing` whether the watcher asks where their values go.
    """

    def __init__(self, line: Line, sets: Sets, choice: int, limits: Callable[[], list[Limit]], placing: bool) -> None:
        self.line, self.sets, self.choice, self.placing = line, sets, choice, placing
        self.unbarred = line.unbarred(sets)
        self.shapes = line.shapes or Shapes(line.scale, [])
        self._find_limits = limits

    @cached_property
    def _lones(self) -> dict[int, _Lone]:
        scale, found = self.line.scale, {}
        usable = self.placing and self.choice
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
        if not self.placing or not self.choice & self.shapes.having[level]:
            return None
        if scale.ranks[pair].bit_count() > 1 or self.choice & self.shapes.with_values[pair, 2]:
            return None
        homes = (x for x in self._limits if x.kind == "claims" or (x.kind == "needs" and not x.positions[1:]))
        return next((x for x in homes if not x.levels & ~pair and position not in x.positions), None)

    @cached_property
    def _limits(self) -> list[Limit]:
        return self._find_limits()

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
        both = f"{grounds.it} cannot hold both {line.scale.bare(pair, 'and')}"
        once = both if pair.bit_count() > 1 else f"{grounds.it} has at most one {digit}"
        return Reason(grounds.sentence(once, where), marks, technique)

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

    def broken(self, left: Sets) -> Reason:
        """Why the line cannot be filled. `left` is what the watcher lets each cell keep."""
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

    def _lone_place(self, lone: _Lone) -> Reason:
        line = self.line
        grounds, cell = self._grounds(~self.shapes.meeting[lone.levels]), line.cells[lone.position]
        text = grounds.always(line.scale.one(lone.levels), f"Only {line.board.names[cell]} can take that.")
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
        given = "" if always else f"if {grounds.it} has {line.scale.describe(levels)}, "
        it, then = grounds.it if always else "it", self._each(cases)
        if by_value:
            values = line.scale.say(first.levels, "and")
            text = grounds.always(values, then) if always else grounds.sentence(f"{given}it also has {values}", then)
        elif len(cases) > 1 and line.spaced:
            text = grounds.sentence(f"{given}only {counted(covered.bit_count(), 'such set')} can fit", then)
        else:
            text = grounds.sentence(f"{given}{it} can only hold {shape_names(line, shapes.chosen(covered))}", then)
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
