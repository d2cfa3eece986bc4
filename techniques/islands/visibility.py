"""What can be seen along one line of cells, given the heights that its islands could have."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

WATER = 1
"""A cell's *options* are a mask of its `IslandHeight`: bit 0 for water, and bit `rank + 1` for a height."""


class View(NamedTuple):
    """Each position's options, and the first position known to be on its island if it is land.

    The tallest island of the line is at least as high as the option `least`.
    """

    options: tuple[int, ...]
    firsts: tuple[int, ...]
    least: int = WATER

    def given(self, position: int, options: int) -> "View":
        return self._replace(options=(*self.options[:position], options, *self.options[position + 1 :]))

    def joining(self, position: int, first: int) -> "View":
        return self._replace(firsts=(*self.firsts[:position], first, *self.firsts[position + 1 :]))

    def moves(self, start: int) -> Iterator[tuple[int, int, bool]]:
        """Each run from `start` that water or the edge can end: its end, its heights, and whether it may be new.

        The empty run has the height of water, which hides nothing and is never seen.
        """
        options = self.options
        if options[start] & WATER:
            yield start, WATER, False
        heights, new = ~WATER, True
        for end in range(start + 1, len(options) + 1):
            if not (heights := heights & options[end - 1]):
                return
            new = new and self.firsts[end - 1] >= start
            if end == len(options) or options[end] & WATER:
                yield end, heights, new


def _from_lowest(heights: int) -> int:
    """All heights at or above the lowest of these."""
    return -(heights & -heights)


def _to_highest(heights: int) -> int:
    """All heights at or below the highest of these."""
    return (1 << heights.bit_length()) - 1


def _forward(view: View, most: int) -> list[list[int]]:
    """For each place where a run may start and each count of islands seen before it, how tall the tallest may be."""
    length = len(view.options)
    tallest = [[0] * (most + 2) for _ in range(length + 1)]
    tallest[0][0] = WATER
    for start in range(length):
        states = [(count, before) for count, before in enumerate(tallest[start][:-1]) if before]
        for end, heights, new in view.moves(start) if states else ():
            after = tallest[min(end + 1, length)]
            for count, before in states:
                after[count] |= before & _from_lowest(heights)
                if new:
                    after[count + 1] |= heights & _from_lowest(before) << 1
    return tallest


def counts(view: View) -> set[int]:
    """How many islands could be seen."""
    return {count for count, tallest in enumerate(_forward(view, len(view.options))[-1]) if tallest >= view.least}


@lru_cache(maxsize=1 << 14)
def supported(view: View, low: int, high: int) -> tuple[int, ...]:
    """The options of each position that let between `low` and `high` islands be seen."""
    length = len(view.options)
    high = min(high, length)
    tallest = _forward(view, high)
    finishing = [[0] * (high + 2) for _ in range(length)]
    finishing.append([tall & -view.least if low <= count <= high else 0 for count, tall in enumerate(tallest[-1])])
    support = [0] * (length + 1)
    for start in reversed(range(length)):
        states = [(count, before) for count, before in enumerate(tallest[start][:-1]) if before]
        for end, heights, new in view.moves(start) if states else ():
            after, used = finishing[min(end + 1, length)], 0
            for count, before in states:
                hiding = before & after[count] & _from_lowest(heights)
                seen = heights & after[count + 1] & _from_lowest(before) << 1 if new else 0
                finishing[start][count] |= hiding | before & _to_highest(seen) >> 1
                used |= seen | heights & _to_highest(hiding)
            if used:
                support[end] |= WATER
                for position in range(start, end):
                    support[position] |= used
    return tuple(support[:length])


def plainest(view: View, every: int, holds: Callable[[View], bool]) -> View:
    """The view without each bound on a height, second meeting and shade that `holds` can spare, the farthest first."""
    view = next(filter(holds, [view._replace(least=WATER)]), view)
    for position, options in reversed(list(enumerate(view.options))):
        floor, cap = every & _from_lowest(options & every), every & _to_highest(options & every)
        wider = dict.fromkeys(options | extra for extra in (every, floor, cap, floor & cap) if floor)
        view = next(filter(holds, (view.given(position, own) for own in wider)), view)
        view = next(filter(holds, [view.joining(position, position)]), view)
    for position, options in reversed(list(enumerate(view.options))):
        view = next(filter(holds, [view.given(position, every | WATER if options == WATER else options | WATER)]), view)
    return view
