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


def from_lowest(heights: int) -> int:
    """All heights at or above the lowest of these."""
    return -(heights & -heights)


_Run = tuple[int, int, int, int, list[tuple[int, int, int]]]
"""A move's start, end and heights; its heights if it may be seen; and the ways to arrive at it: how many islands have
been seen, how tall the tallest may be, and the heights that would rise above it."""


def _forward(view: View, most: int) -> tuple[list[int], list[_Run]]:
    """For each count of islands seen on the whole line, how tall the tallest may be; and the runs met on the way."""
    length, runs = len(view.options), list[_Run]()
    tallest = [[0] * (most + 2) for _ in range(length + 1)]
    tallest[0][0] = WATER
    tallest.append(tallest[-1])
    for start in range(length):
        states = [(count, tall, -(tall & -tall) << 1) for count, tall in enumerate(tallest[start][:-1]) if tall]
        for end, heights, new in view.moves(start) if states else ():
            after, hidden, visible = tallest[end + 1], -(heights & -heights), heights * new
            runs.append((start, end, heights, visible, states))
            for count, before, taller in states:
                after[count] |= before & hidden
                after[count + 1] |= visible & taller
    return tallest[-1], runs


def counts(view: View) -> set[int]:
    """How many islands could be seen."""
    return {count for count, tallest in enumerate(_forward(view, len(view.options))[0]) if tallest >= view.least}


@lru_cache(maxsize=1 << 14)
def supported(view: View, low: int, high: int) -> tuple[int, ...]:
    """The options of each position that let between `low` and `high` islands be seen."""
    length = len(view.options)
    tallest, runs = _forward(view, high := min(high, length))
    finishing = [[0] * (high + 2) for _ in range(length)]
    finishing += [[tall & -view.least if low <= count <= high else 0 for count, tall in enumerate(tallest)]] * 2
    support = [0] * (length + 1)
    for start, end, heights, visible, states in reversed(runs):
        here, after, hidden, used = finishing[start], finishing[end + 1], -(heights & -heights), 0
        for count, before, taller in states:
            if hiding := before & after[count] & hidden:
                here[count] |= hiding
                used |= heights & (1 << hiding.bit_length()) - 1
            if seen := visible & after[count + 1] & taller:
                here[count] |= before & (1 << seen.bit_length() - 1) - 1
                used |= seen
        if used:
            support[end] |= WATER
            for position in range(start, end):
                support[position] |= used
    return tuple(support[:length])


def plainest(view: View, every: int, holds: Callable[[View], bool]) -> View:
    """The view without each bound on a height, second meeting and shade that `holds` can spare, the farthest first."""
    view = next(filter(holds, [view._replace(least=WATER)]), view)
    for position, options in reversed(list(enumerate(view.options))):
        floor, cap = every & from_lowest(options & every), every & (1 << (options & every).bit_length()) - 1
        wider = dict.fromkeys(options | extra for extra in (every, floor, cap, floor & cap) if floor)
        view = next(filter(holds, (view.given(position, own) for own in wider)), view)
        view = next(filter(holds, [view.joining(position, position)]), view)
    for position, options in reversed(list(enumerate(view.options))):
        view = next(filter(holds, [view.given(position, every | WATER if options == WATER else options | WATER)]), view)
    return view
