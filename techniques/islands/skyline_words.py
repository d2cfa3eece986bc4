"""The names and sentences of steps from clues that count islands along a line."""

from collections.abc import Callable
from typing import NamedTuple

from stepsolver.model.bitset import bitset, highest, lowest, members
from stepsolver.model.deduction import Marks, Technique, Trace
from stepsolver.model.primitives import Primitive, Skyline
from stepsolver.techniques.islands.chart import Chart
from stepsolver.techniques.islands.heights import Heights
from stepsolver.techniques.islands.survey import Story
from stepsolver.techniques.islands.view import WATER, View, counts, supported
from stepsolver.words.phrases import capital, counted, listed, named, numbers

RUNS = Technique(
    "island-runs",
    "Runs and islands",
    2.0,
    "Every island that an outside clue sees needs its own run of island cells on the line, with water between. "
    "An island that is met twice counts once. So a clue of k needs k runs and at least 2k-1 cells.",
)
HEIGHT_BOUNDS = Technique(
    "height-bounds",
    "Height bounds",
    3.0,
    "An island is at least as high as any cell known to be on it, and no higher than the best that it could still "
    "reach. Compare those bounds along a clue's line to count the fewest and the most islands that could be seen.",
)
NINE_BLOCKS = Technique(
    "tallest-blocks",
    "The tallest blocks the view",
    3.0,
    "Nothing is seen beyond an island that holds the largest digit, even if that digit lies off the line. So such "
    "an island comes only after all the others that the clue counts.",
)
CLUE_ONE = Technique(
    "one-island-seen",
    "One island seen",
    3.0,
    "A clue of 1 says that no island on its line is taller than the first. So the first island's limit caps all "
    "the others, and it must reach a digit as high as any of theirs.",
)
SUMMIT = Technique(
    "summit",
    "Summit",
    3.4,
    "An island that must be tall has to reach a cell that can hold its top digit. Where island beats water across "
    "every shore, that digit exceeds all its neighbours, which leaves it few places.",
)
STAIRCASE = Technique(
    "staircase",
    "Staircase",
    3.6,
    "The islands that a clue sees rise one after another, so an early one must leave room for taller ones behind "
    "it. That cap binds the whole island, off the line too. A cell that would join it to a higher digit is water.",
)
JUST_ENOUGH = Technique(
    "just-enough-runs",
    "Just enough runs",
    4.2,
    "When a line has no island to spare for its clue, its runs must all be different islands. A cell that would "
    "join two of them, anywhere in the grid, is water.",
)

_MOST_BOUNDS = 3
_MOST_TOPS = 3
Suppose = Callable[[View], list[View]]


class Outlook(NamedTuple):
    """One clue's line in one position. Each story supposes the opposite of its result and counts what is seen."""

    chart: Chart
    heights: Heights | None
    clue: Skyline
    view: View
    shore: tuple[Primitive, ...]

    def broken(self, _: int) -> Story:
        return self._story(lambda view: [view], "")

    def shade(self, shaded: bool, cells: int) -> Story:
        board = self.chart.board
        suppose = self._barring(cells, WATER if shaded else ~WATER)
        return self._story(suppose, f"with {named(board, members(cells), 'or', 5)} {board.shade_word(not shaded)}, ")

    def bridge(self, first: int, second: int, cells: int) -> Story:
        board, ends = self.chart.board, (self.clue.cells[first], self.clue.cells[second])
        opening = f"if {named(board, members(cells), 'or', 4)} joined the islands at {named(board, ends)}, "
        story = self._story(lambda view: [view.joining(second, first)], opening)
        return story._replace(cells=story.cells | self.chart.joined(bitset(ends)), technique=JUST_ENOUGH)

    def cap_on_line(self, ranks: int, cells: int) -> Story:
        where = named(self.chart.board, members(cells), "or", 5)
        opening = f"with an island over {self._digit(highest(ranks))} high at {where}, "
        return self._story(self._barring(cells, ranks << 1 | WATER), opening, STAIRCASE)

    def cap(self, position: int, ranks: int, cells: int) -> Story:
        board, cell = self.chart.board, self.clue.cells[position]
        story, group = self._too_high(position, ranks), self.chart.joined(1 << cell)
        text = story.text
        if inside := cells & group & ~(1 << cell):
            text += f" That island includes {named(board, members(inside), most=4)}."
        if outside := cells & ~group:
            text += f" As land, {named(board, members(outside), 'or', 4)} would be part of it."
        return story._replace(text=text)

    def cap_on_joining(self, position: int, ranks: int, cells: int) -> Story:
        assert self.heights
        story, grounds, floor = self._too_high(position, ranks), 0, highest(ranks) + 1
        for cell in members(cells):
            grounds |= bitset(self.heights.floor_witness(cell, floor)) or self.heights.surroundings(cell)
        text = f"{story.text} Taking in {named(self.chart.board, members(cells), 'or', 4)} would make it that high"
        return story._replace(text=f"{text}{self._because(members(cells), floor)}.", cells=story.cells | grounds)

    def _too_high(self, position: int, ranks: int) -> Story:
        cell = self.clue.cells[position]
        opening = f"were the island at {self._name(cell)} over {self._digit(highest(ranks))} high, "
        story = self._story(self._barring(1 << cell, ranks << 1), opening, STAIRCASE)
        return story._replace(cells=story.cells | self.chart.joined(1 << cell))

    def summit(self, position: int, ranks: int, places: int, _: int) -> Story:
        where = named(self.chart.board, members(places), "or", 5)
        return self._tall(position, ranks, places, f"Only {where} can be its top.")

    def climb(self, position: int, ranks: int, places: int, cells: int) -> Story:
        board = self.chart.board
        where = f", at {named(board, members(places), 'or')}," * (places.bit_count() <= _MOST_TOPS)
        ending = f"It has no such top yet, and can reach one{where} only through "
        return self._tall(position, ranks, places, f"{ending}{named(board, members(cells), most=4)}.")

    def _tall(self, position: int, ranks: int, places: int, ending: str) -> Story:
        assert self.heights
        cell = self.clue.cells[position]
        opening = f"unless the island at {self._name(cell)} is {self._span(ranks)}, "
        story = self._story(self._barring(1 << cell, ranks << 1), opening)
        return story._replace(
            text=f"{story.text} {ending}",
            cells=story.cells | self.heights.surroundings(cell),
            marks=story.marks._replace(cells=tuple(members(places))),
            technique=story.technique if story.technique is CLUE_ONE else SUMMIT,
        )

    def _barring(self, cells: int, allowed: int) -> Suppose:
        """The views in which one of these cells is outside what is allowed."""
        positions = [position for position, cell in enumerate(self.clue.cells) if cells >> cell & 1]
        return lambda view: [view.given(position, view.options[position] & ~allowed) for position in positions]

    def _story(self, suppose: Suppose, opening: str, too_few: Technique = HEIGHT_BOUNDS) -> Story:
        clue, view = self.clue, self._loosest(suppose)
        seen = sorted({count for case in suppose(view) for count in counts(case)})
        bounds, cells = self._bounds(view)
        if not seen:
            outcome = f"the line of {clue.source.name} could not be filled"
        elif seen[-1] < clue.low:
            outcome = f"{clue.source.name} could see {'at most ' * bool(seen[-1])}{counted(seen[-1], 'island')}"
            outcome += f", as {self._obstacle(suppose(view))}" * bool(seen[-1])
        elif seen[0] > clue.high:
            outcome = f"{clue.source.name} would see at least {counted(seen[0], 'island')}"
        else:
            outcome = f"{clue.source.name} would see {numbers(seen)} islands"
        text = "".join(f"{capital(part)}. " for part in (bounds, opening + outcome) if part).strip()
        if self.heights is None or not (bounds or too_few is STAIRCASE):
            technique = RUNS
        elif clue.high == 1:
            technique = CLUE_ONE
        elif seen and seen[-1] < clue.low:
            tallest = 1 << self.chart.board.size
            technique = NINE_BLOCKS if any(options & ~WATER == tallest for options in view.options) else too_few
        else:
            technique = HEIGHT_BOUNDS
        marks = Marks(traces=(Trace("sight", clue.cells),))
        return Story(text, cells | bitset(clue.cells), (clue, *self.shore), marks, technique)

    def _obstacle(self, cases: list[View]) -> str:
        """Why too few islands are seen in each of these views."""
        board = self.chart.board
        every, tallest = board.unshaded << 1, 1 << board.size
        level = [View(tuple(o | every * (o > WATER) for o in case.options), case.firsts) for case in cases]
        if not any(supported(case, self.clue.low, self.clue.high)[0] for case in level):
            return "each needs its own run of land on the line"
        if all(any(options & every == tallest for options in case.options) for case in cases):
            return f"nothing is seen behind one {board.digits[-1]} high"
        return "each must be taller than the last"

    def _loosest(self, suppose: Suppose) -> View:
        """The view with every bound on a height, and every second meeting, left out that the argument can spare."""
        clue, view, every = self.clue, self.view, self.chart.board.unshaded << 1

        def holds(looser: View) -> bool:
            return not any(supported(case, clue.low, clue.high)[0] for case in suppose(looser))

        for position in reversed(range(len(clue.cells))):
            options = view.options[position]
            if not self.chart.water >> clue.cells[position] & 1:
                heights = options & every
                floor, cap = every & -(heights & -heights), every & (1 << heights.bit_length()) - 1
                tries = (view.given(position, options | extra) for extra in (every, floor, cap, floor & cap))
                view = next(filter(holds, tries), view)
            if holds(apart := view.joining(position, position)):
                view = apart
        return view

    def _bounds(self, view: View) -> tuple[str, int]:
        """What a view says beyond the line's shades, and the cells that show it."""
        chart, line = self.chart, self.clue.cells
        by_bound: dict[int, list[int]] = {}
        clauses, grounds = [], 0
        for cell, options, first in zip(line, *view, strict=True):
            if options >> 1 != chart.board.unshaded and not chart.water >> cell & 1:
                by_bound.setdefault(options >> 1, []).append(cell)
                grounds |= self._grounds(cell, options >> 1)
            if line[first] != cell:
                verb = "is" if chart.land >> cell & 1 else "would be"
                clauses.append(f"{self._name(cell)} {verb} on the same island as {self._name(line[first])}")
                grounds |= chart.joined(1 << line[first])
        for ranks, cells in by_bound.items():
            clauses.append(self._bound(cells, ranks))
        if len(clauses) > _MOST_BOUNDS:
            clauses[_MOST_BOUNDS - 1 :] = ["the line's other islands have limits too"]
        return listed(clauses), grounds

    def _bound(self, cells: list[int], ranks: int) -> str:
        assert self.heights
        chart, where = self.chart, named(self.chart.board, cells, "or", 4)
        if not ranks:
            return f"an island at {where} could reach no cell that can be its top"
        subject = f"{'the' if len(cells) == 1 and chart.land >> cells[0] & 1 else 'any'} island at {where}"
        if not ranks & ranks + 1:
            return f"{subject} is {self._span(ranks)} however it grows"
        return f"{subject} is {self._span(ranks)}{self._because(cells, lowest(ranks))}"

    def _because(self, cells: list[int], rank: int) -> str:
        """A remark on the one other cell, if there is one, that makes the islands at these cells at least this high."""
        assert self.heights
        chart = self.chart
        end, *others = {walk[-1] if (walk := self.heights.floor_witness(cell, rank)) else cell for cell in cells}
        if others or end in cells:
            return ""
        ranks = chart.board.ranks(chart.masks[end])
        digit = f"{'at least' if ranks & ranks - 1 else 'the'} {self._digit(lowest(ranks))}"
        return f" ({'with' if chart.land >> end & 1 else 'bordering'} {digit} at {self._name(end)})"

    def _grounds(self, cell: int, ranks: int) -> int:
        assert self.heights
        if ranks and ranks == self.chart.board.unshaded & -(ranks & -ranks):
            return bitset(self.heights.floor_witness(cell, lowest(ranks))) or self.heights.surroundings(cell)
        return self.heights.surroundings(cell)

    def _span(self, ranks: int) -> str:
        board = self.chart.board
        if ranks.bit_count() > 1 and ranks == board.unshaded & -(ranks & -ranks):
            return f"at least {self._digit(lowest(ranks))} high"
        if ranks.bit_count() > 1 and not ranks & ranks + 1:
            return f"at most {self._digit(highest(ranks))} high"
        return f"{numbers(board.digits_in(ranks))} high"

    def _digit(self, rank: int) -> int:
        return rank + self.chart.board.low

    def _name(self, cell: int) -> str:
        return self.chart.board.names[cell]
