"""Reasons that a state machine cannot give: what a person would say about a between line, a lockout or a skyscraper.

They only word a step. A remark is a sentence with the removals that it shows, given the remarks before it.
One with no removals shows that the clue is broken.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from stepsolver.clues.builder import Builder, Line
from stepsolver.clues.notation import Span
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.primitives import Table
from stepsolver.words.phrases import capital, listed, named, numbers, options

Remark = tuple[str, Removals]

_LARGEST_HOUSE_FILLED = 9
"""In a larger house, following which digits are used takes too long, and digits are taken to be free to repeat."""


@dataclass(frozen=True)
class Remarks:
    """For a clue whose cells all have the values in `table`."""

    builder: Builder
    table: Table

    def mask(self, test: Callable[[int], bool]) -> int:
        return bitset(candidate for candidate, value in enumerate(self.table) if test(value))


@dataclass(frozen=True)
class BracketRemarks(Remarks):
    """The ends are argued first, since what they can be decides the inner cells."""

    ends: tuple[int, int]
    inner: Line

    def on_end(self, masks: Masks, end: int, other: int, doubted: int) -> Iterator[Remark]:
        raise NotImplementedError

    def on_inner(self, masks: Masks) -> tuple[str, int]:
        """A sentence, and the candidates that it bars from every inner cell."""
        raise NotImplementedError

    def __call__(self, masks: Masks, wanted: Removals) -> Iterator[Remark]:
        doubted, masks = dict(wanted), masks.copy()
        inside = [(cell, mask) for cell, mask in wanted if cell in self.inner]
        if any(mask & ~self.on_inner(masks)[1] for _, mask in inside):
            doubted |= {end: masks[end] for end in self.ends}
        for end, other in (self.ends, self.ends[::-1]):
            for text, cuts in list(self.on_end(masks, end, other, doubted.get(end, 0))):
                yield text, cuts
                masks[end] &= ~cuts[0][1]
            if not masks[end]:
                return
        text, barred = self.on_inner(masks)
        if shown := tuple((cell, mask & barred) for cell, mask in inside if mask & barred):
            yield text, shown

    def values(self, mask: int) -> list[int]:
        return sorted({self.table[candidate] for candidate in members(mask)})

    def both_ends(self, masks: Masks) -> str:
        return listed(f"{self.builder.board.names[end]} ({numbers(self.values(masks[end]))})" for end in self.ends)


class BetweenRemarks(BracketRemarks):
    def on_end(self, masks: Masks, end: int, other: int, doubted: int) -> Iterator[Remark]:
        """What stops the least of some values from being the lower end stops them all; likewise upwards."""
        values = [v for v in self.values(doubted) if all(self._obstacle(masks, other, v, way) for way in (1, -1))]
        if values:
            low, high = self._obstacle(masks, other, values[0], 1), self._obstacle(masks, other, values[-1], -1)
            cut, board = doubted & self.mask(values.__contains__), self.builder.board
            cannot = f"As {options(board, cut)}, {board.names[end]} is neither"
            yield f"{cannot} the lower end ({low}) nor the higher ({high}).", ((end, cut),)

    def _obstacle(self, masks: Masks, other: int, value: int, way: int) -> str:
        """Why the line cannot run from this value up (1) or down (-1) to the other end; empty if it seems able to."""
        board, unit = self.builder.board, self.builder.unit
        if not any(way * some > way * value for some in self.table):
            return f"nothing is {'above' if way > 0 else 'below'} {value}"
        furthest = {cell: self.values(masks[cell])[-1 if way > 0 else 0] for cell in (*self.inner, other)}
        limit = "at most" if way > 0 else "at least"
        says = {
            cell: f"{board.names[cell]} is {f'{limit} ' * (len(self.values(masks[cell])) > 1)}{far}"
            for cell, far in furthest.items()
        }
        if stuck := [cell for cell, far in furthest.items() if way * far <= way * value]:
            return says[stuck[0]]
        low, high = sorted((value, furthest[other]))
        room, span = self.mask(lambda some: low < some < high), f"between {low} and {high}"
        if shut := [cell for cell in self.inner if not masks[cell] & room]:
            return f"{says[other]}, and {board.names[shut[0]]} has nothing {span}"
        for house in board.houses if unit == "digits" else ():
            crowd = [cell for cell in self.inner if cell in house.cells]
            left = {some for cell in crowd for some in self.values(masks[cell] & room)}
            if len(left) < len(crowd):
                return f"{says[other]}, and {named(board, crowd, most=4)} have only {numbers(left, 'and')} {span}"
        return ""

    def on_inner(self, masks: Masks) -> tuple[str, int]:
        first, last = (self.values(masks[end]) for end in self.ends)
        fitting = {v for v in self.table if first[0] < v < last[-1] or last[0] < v < first[-1]}
        lies = f"only {numbers(fitting)} can" if fitting else "nothing can"
        return f"Between {self.both_ends(masks)}, {lies} lie.", self.mask(lambda value: value not in fitting)


@dataclass(frozen=True)
class LockoutRemarks(BracketRemarks):
    gap: int

    def on_end(self, masks: Masks, end: int, other: int, doubted: int) -> Iterator[Remark]:
        """The nearest partner on each side locks out least."""
        board, partners = self.builder.board, self.values(masks[other])
        if lonely := doubted & self.mask(lambda value: all(abs(value - p) < self.gap for p in partners)):
            near = f"{board.names[other]} ({numbers(partners)}) is less than {self.gap} away"
            yield f"With {options(board, lonely)} in {board.names[end]}, {near}.", ((end, lonely),)
        cut, victims = 0, set[int]()
        for value in self.values(doubted & ~lonely):
            spans = [(p, value) for p in partners if p <= value - self.gap][-1:]
            spans += [(value, p) for p in partners if p >= value + self.gap][:1]
            if all(shut := [self._shut_out(masks, *span) for span in spans]):
                cut |= doubted & self.mask(value.__eq__)
                victims.update(cells[0] for cells in shut)
        if cut:
            far = f"any {board.names[other]} ({numbers(partners)}) that is far enough away"
            shut_out = listed((f"{board.names[c]} ({numbers(self.values(masks[c]))})" for c in sorted(victims)), "or")
            yield f"With {options(board, cut)} in {board.names[end]}, {far} locks out all of {shut_out}.", ((end, cut),)

    def _shut_out(self, masks: Masks, low: int, high: int) -> list[int]:
        outside = self.mask(lambda value: not low <= value <= high)
        return [cell for cell in self.inner if not masks[cell] & outside]

    def on_inner(self, masks: Masks) -> tuple[str, int]:
        first, last = (self.values(masks[end]) for end in self.ends)
        spans = [sorted((one, other)) for one in first for other in last if abs(one - other) >= self.gap]
        locked = {value for value in self.table if all(low <= value <= high for low, high in spans)}
        always = f"At least {self.gap} apart, {self.both_ends(masks)} always lock out {numbers(locked, 'and')}."
        return always, self.mask(locked.__contains__)


@dataclass(frozen=True)
class SkyscraperRemarks(Remarks):
    """Only the candidates of `kept` are buildings."""

    cells: Line
    clue: Span
    kept: int = -1

    def __call__(self, masks: Masks, wanted: Removals) -> Iterator[Remark]:
        board = self.builder.board
        if found := self._miscount(masks):
            yield f"With the candidates left, {found[0]}{found[1]}.", ()
            return
        wanted = tuple(sorted(wanted, key=lambda cut: self.cells.index(cut[0])))
        if tall := {cell: cut for cell, mask in wanted if (cut := mask & self._too_tall(cell))}:
            yield self._staircase(list(tall)), tuple(tall.items())
        verdicts: dict[str, dict[tuple[int, str], list[int]]] = {}
        for cell, mask in wanted:
            cut = mask & ~tall.get(cell, 0)
            if cut and (found := self._miscount([*masks[:cell], cut, *masks[cell + 1 :]])):
                verdicts.setdefault(found[0], {}).setdefault((cut, found[1]), []).append(cell)
        for verdict, groups in verdicts.items():
            each = (f"{options(board, cut)} in {named(board, at, 'or')}{view}" for (cut, view), at in groups.items())
            cuts = tuple((cell, cut) for (cut, _), cells in groups.items() for cell in cells)
            yield f"{capital(verdict)} with {', or '.join(each)}.", cuts

    def _too_tall(self, cell: int) -> int:
        """At best, every cell up to this one is seen, and then every taller value."""
        heights = {value for candidate, value in enumerate(self.table) if self.kept >> candidate & 1}
        behind = self.clue.low - self.cells.index(cell) - 1
        return self.kept & self.mask(lambda value: sum(height > value for height in heights) < behind)

    def _staircase(self, cells: Sequence[int]) -> str:
        names, short = self.builder.board.names, [self.clue.low - self.cells.index(cell) - 1 for cell in cells]
        needs = [f"{short[0]} taller one{'s' * (short[0] > 1)} behind {names[cells[0]]}"]
        needs += [f"{count} behind {names[cell]}" for cell, count in zip(cells[1:], short[1:], strict=True)]
        opening = "That" if list(cells) == [self.cells[0]] else "Even if all in front are seen, that"
        return f"{opening} needs {listed(needs)}."

    def _miscount(self, masks: Masks) -> tuple[str, str] | None:
        """How many would be seen, and the skyline that comes nearest; None if the clue is among the counts."""
        views = self._views(masks)
        if not views:
            return "some digit would repeat", ""
        if any(map(self.clue.has, views)):
            return None
        if min(views) < self.clue.low < max(views):
            return f"only {numbers(views)} could be seen", ""
        limit, count = ("at most", max(views)) if max(views) < self.clue.low else ("at least", min(views))
        return f"{limit} {count} would be seen", f" (at best {', '.join(map(str, views[count]))})" * bool(count)

    def _views(self, masks: Masks) -> dict[int, tuple[int, ...]]:
        """For each count that can be seen, one skyline that has it."""
        size, values = self.builder.board.size, self.table
        states: dict[tuple[int, tuple[int, ...], int], tuple[int, ...]] = {(0, (), 0): ()}
        for cell in self.cells:
            moves = [((size <= _LARGEST_HOUSE_FILLED) << c % size, c) for c in members(masks[cell])]
            before, states = states, {}
            for (used, _, _), seen in before.items():
                for digit, candidate in moves:
                    if not used & digit:
                        hidden = not self.kept >> candidate & 1 or (seen and seen[-1] >= values[candidate])
                        view = seen if hidden else (*seen, values[candidate])
                        states[used | digit, view[-1:], len(view)] = view
        return {len(view): view for view in states.values()}
