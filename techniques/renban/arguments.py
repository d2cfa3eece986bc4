"""Why a renban or nabner loses some values: its removals sorted into ideas, each with its premises."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from stepsolver.engine.propagator import Reason
from stepsolver.engine.removals import merged, present, shared
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.memo import union
from stepsolver.techniques.cases.words import in_turn
from stepsolver.techniques.renban import words
from stepsolver.techniques.renban.fitting import Fit, Obstacle
from stepsolver.techniques.renban.limits import LINE_BLOCK, LINE_PIGEONHOLE, Grounds, Limit
from stepsolver.techniques.renban.line import Line, LineState, entries

LINE_REPEAT = Technique(
    "line-repeat",
    "No repeated value",
    2.0,
    "A renban never repeats a value, so a known value leaves the rest of the line. Where shading changes values, the "
    "same digit may still return in the other shade.",
)
NABNER_EXCLUSION = Technique(
    "nabner-exclusion",
    "Nabner exclusion",
    2.0,
    "A value on a nabner bars itself and the values on either side from the whole line. A cell that is not yet known "
    "still bars whatever all its candidates bar: a cell that is 4 or 5 bars both.",
)
RENBAN_RANGE = Technique(
    "renban-range",
    "Renban range",
    2.6,
    "A renban holds one unbroken range of values, as long as the line. Drop each range in which some cell has no "
    "candidate, or which has a value that no cell can take. Candidates outside all the remaining ranges go.",
)
FULL_NABNER = Technique(
    "full-nabner",
    "Full nabner",
    2.6,
    "A nabner that is as long as the values allow must take every second one, from the least to the greatest. "
    "Five cells with the digits 1 to 9 hold the odd digits; nine cells with values from -8 to 8 hold the even ones.",
)
LINE_PLACE = Technique(
    "line-place",
    "Only place on a line",
    2.8,
    "A value that lies in every set which a renban or nabner can still hold is somewhere on the line. If only one "
    "cell can take it, that cell does.",
)
NABNER_PACKING = Technique(
    "nabner-packing",
    "Nabner packing",
    3.4,
    "Each value on a nabner needs a gap beside it, so only so many fit among the candidates. A value goes if taking "
    "it would leave too little room for the other cells.",
)
LINE_SUBSET = Technique(
    "line-subset",
    "Subset on a line",
    3.4,
    "A renban or nabner uses each of its values once, as a house does its digits. Cells that have only as many values "
    "as cells use them up, and values that have only as many places as values fill them.",
)

MOST_CASES = 4
Argue = Callable[[int, int], Reason]
"""The reason for losing a table, and a mask of the line's lowest value."""


def shape_technique(line: Line) -> Technique:
    return (FULL_NABNER if line.shapes.all == 1 else NABNER_PACKING) if line.spaced else RENBAN_RANGE


@dataclass(slots=True)
class Arguments:
    """What a propagator had in hand: the shapes that remain, and by index the fits that it tried."""

    state: LineState
    masks: Masks
    houses: bool
    claimed: Sequence[Limit]
    choice: int
    fits: dict[int, Fit]

    def removals(self, table: int, starts: int) -> Removals:
        line = self.state.line
        cells = present(self.masks, line.removals(table))
        return (*cells, (line.lowest.variable, starts)) if starts and line.lowest else cells

    def split(self, wanted: Removals) -> list[Removals]:
        return [shared(wanted, self.removals(table, starts)) for table, starts, _ in self._ideas(wanted)]

    def reason(self, wanted: Removals) -> Reason:
        reasons = [argue(table, starts) for table, starts, argue in self._ideas(wanted)]
        premises = merged(pair for reason in reasons for pair in reason.premises or ())
        return Reason(lambda: reasons[-1].words()._replace(text=in_turn(r.words().text for r in reasons)), premises)

    def broken(self, _: Removals) -> Reason:
        return self._by_case(self.state.table, 0) if self.choice else self._out_of_shape(-1, 0)

    def _ideas(self, wanted: Removals) -> Iterator[tuple[int, int, Argue]]:
        """Each removal goes to the plainest argument for it."""
        line, gone = self.state.line, dict(wanted)
        table = line.table([line.scale.levels[gone.get(cell, 0)] for cell in line.cells])
        starts = gone.get(line.lowest.variable, 0) if line.lowest else 0
        if part := table & union(self.state.bars().values()):
            yield part, 0, self._barred
            table ^= part
        part = table & ~line.scale.rows[line.shapes.reach(self.choice)]
        if (ruled_out := starts and starts & ~line.starts[self.choice]) or part:
            yield part, ruled_out, self._out_of_shape
            table, starts = table ^ part, starts ^ ruled_out
        for lost, argue in self.placings() if table else ():
            if part := table & lost:
                yield part, 0, argue
                table ^= part
        alike: dict[frozenset[Obstacle], list[int]] = {}
        for one in [*((1 << bit, 0) for bit in members(table)), *((0, 1 << bit) for bit in members(starts))]:
            group = alike.setdefault(frozenset(self._cases(*one)), [0, 0])
            group[:] = group[0] | one[0], group[1] | one[1]
        yield from ((part, unfit, self._by_case) for part, unfit in alike.values())

    def placings(self) -> Iterator[tuple[int, Argue]]:
        """Tables that go because a value, or a digit in either shade, has one place."""
        state, line = self.state, self.state.line
        lone = [(1 << level, spots) for level, spots in enumerate(state.places)]
        lone += [(1 << low | 1 << high, state.places[low] | state.places[high]) for low, high in line.scale.twins]
        for levels, spots in lone:
            if spots.bit_count() == 1 and not self.choice & ~line.shapes.meeting[levels]:
                yield state.table & line.pairs(~levels, spots), partial(self._lone_place, levels, spots)

    def _grounds(self, unwanted: int) -> Grounds:
        return Grounds(self.state.line, self.masks, self.houses, unwanted, self.claimed)

    def _barred(self, table: int, _: int) -> Reason:
        line, bars, chosen, left = self.state.line, self.state.bars(), [], table
        while left:
            chosen.append(max(bars, key=lambda i: (bars[i] & left).bit_count()))
            left &= ~bars[chosen[-1]]
        lacking = union(line.pairs(~self.state.sets[i], 1 << i) for i in chosen)
        told = partial(words.barred, self.state, sorted(chosen), _levels(table))
        return self._grounds(0).reason(told, NABNER_EXCLUSION if line.spaced else LINE_REPEAT, lacking)

    def _out_of_shape(self, table: int, starts: int) -> Reason:
        line = self.state.line
        levels = _levels(table) if table >= 0 else line.scale.everything
        grounds = self._grounds(line.shapes.meeting[levels] | line.starting[starts])
        return grounds.reason(partial(words.out_of_shape, grounds, levels), shape_technique(line))

    def _lone_place(self, levels: int, spot: int, *_: int) -> Reason:
        line = self.state.line
        grounds = self._grounds(~line.shapes.meeting[levels])
        told = partial(words.lone_place, grounds, levels, line.cells[lowest(spot)])
        return grounds.reason(told, LINE_PLACE, line.pairs(levels, ~spot))

    def too_many_cases(self, table: int) -> int:
        """The part of a table whose argument would have too many cases for one step."""
        having, cases = self.state.line.shapes.having, self._cases
        many = bitset(level for level, own in enumerate(having) if (self.choice & own).bit_count() > MOST_CASES)
        if table := table & self.state.line.scale.rows[many]:
            table &= ~union([*self.state.bars().values(), *(lost for lost, _ in self.placings())])
        return bitset(bit for bit in members(table) if len(cases(1 << bit, 0)) > MOST_CASES)

    def _cases(self, table: int, starts: int) -> dict[Obstacle, int]:
        """Each obstacle, with the remaining shapes in which it denies an entry of the table or a lowest value."""
        line, cases = self.state.line, dict[Obstacle, int]()
        doubted = [(line.shapes.having[level], level, position) for level, position in entries(table)]
        for choice, level, position in (*doubted, (line.starting[starts], 0, 0)):
            for index in members(self.choice & choice):
                found = self.fits[index].obstacle(level, position)
                cases[found] = cases.get(found, 0) | 1 << index
        return cases

    def _by_case(self, table: int, starts: int) -> Reason:
        line, cases, levels = self.state.line, self._cases(table, starts), _levels(table)
        shapes, technique, (first, *others) = line.shapes, _case_technique(cases), cases
        if not others and first.kind == "naked" and not self.state.table & line.pairs(~first.levels, first.positions):
            told = partial(words.used_up, line, first)
            return self._grounds(0).reason(told, technique, first.lacking(line, line.scale.everything))
        lacking = union(found.lacking(line, shapes.reach(choice)) for found, choice in cases.items())
        # Such an obstacle stands in every shape that has its values, so the sentence need not list the shapes.
        by_value = not others and first.kind in ("hidden", "twin") and first.positions > 0 and levels > 0
        covered = shapes.with_values[first.levels, first.levels.bit_count()] if by_value else union(cases.values())
        supposed = levels if self.choice & ~covered else None
        grounds = self._grounds(~covered & (shapes.all if supposed is None else shapes.meeting[levels]))
        told = partial(words.by_value if by_value else words.by_case, grounds, supposed, cases)
        return grounds.reason(told, technique, lacking)


def _levels(table: int) -> int:
    return bitset(level for level, _ in entries(table))


def _case_technique(cases: Iterable[Obstacle]) -> Technique:
    obstacles = [part for found in cases for part in found.causes or (found,)]
    if any(found.kind == "block" for found in obstacles):
        return LINE_BLOCK
    if any(found.kind in ("twin", "overflow") for found in obstacles):
        return LINE_PIGEONHOLE
    return LINE_PLACE if all(x.kind == "hidden" and x.levels.bit_count() == 1 for x in obstacles) else LINE_SUBSET
