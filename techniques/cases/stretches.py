"""The stretches of a line that could be its segments, tried against the grid."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from stepsolver.engine.watcher import Cuts
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Masks
from stepsolver.model.memo import Memo
from stepsolver.model.primitives import Primitive, Segments
from stepsolver.techniques.cases.option import Fullest, Option

_MOST_REMEMBERED = 400
_MOST_SHADINGS = 2_000


@dataclass(slots=True, eq=False)
class Stretch:
    """`inside` and `ends` are sets of positions on the line: the stretch's own, and those just beyond it."""

    cells: tuple[int, ...]
    shaded: bool
    inside: int
    ends: int
    primitives: tuple[Primitive, ...]
    reads: int
    """The packed candidates that its primitives depend on."""
    removals: dict[int, int | None] = field(default_factory=dict)


class SegmentedLine:
    """A line's possible segments.

    Sets of candidates along the line are *packed* into one integer, a mask's width for each position.
    """

    def __init__(self, board: Board, rule: Segments, fullest: Fullest) -> None:
        self.board, self.rule, self._fullest = board, rule, fullest
        self.cells, self.closed = rule.cells, rule.closed
        self.clues = () if rule.source.clue is None else (rule.source.clue,)
        self._width = board.full.bit_length()
        self._options: dict[Stretch, Option] = {}
        self.stretches = list(self._stretches())
        """Shortest first."""
        self._fitting = Memo(self._allowed_by, _MOST_SHADINGS)

    def _stretches(self) -> Iterator[Stretch]:
        count = len(self.cells)
        spans = [(start, length) for length in range(1, count) for start in range(count)]
        for start, length in (span for span in [*spans, (0, count)] if self.closed or sum(span) <= count):
            cells = (self.cells * 2)[start : start + length]
            inside = bitset(place % count for place in range(start, start + length))
            ends = bitset(i % count for i in (start - 1, start + length) if self.closed or 0 <= i < count) & ~inside
            for shaded in (True, False):
                if (stated := self.rule.piece(cells, shaded)) is not None:
                    reads = self._each(inside, self.board.shade_mask(shaded)) if stated else 0
                    yield Stretch(cells, shaded, inside, ends, stated, reads)

    def _each(self, positions: int, mask: int) -> int:
        return sum(mask << position * self._width for position in members(positions))

    def pack(self, masks: Masks, cuts: Cuts) -> int | None:
        """Those of the removals that are still to make; None if one is off the line."""
        left = [(cell, cut & masks[cell]) for cell, cut in cuts if cut & masks[cell]]
        if any(cell not in self.cells for cell, _ in left):
            return None
        return sum(cut << self.cells.index(cell) * self._width for cell, cut in left)

    def unpack(self, packed: int) -> Cuts:
        width, full = self._width, self.board.full
        cuts = ((cell, packed >> position * width & full) for position, cell in enumerate(self.cells))
        return tuple(cut for cut in cuts if cut[1]) if packed else ()

    def _read(self, masks: Masks) -> tuple[int, list[Stretch]]:
        """The packed candidates, and the stretches that their shades allow."""
        packed = light = dark = 0
        unshaded, width = self.board.unshaded, self._width
        for cell in reversed(self.cells):
            mask = masks[cell]
            packed = packed << width | mask
            light += light + (mask <= unshaded)
            dark += dark + (not mask & unshaded)
        return packed, self._fitting[light, dark]

    def _allowed_by(self, known: tuple[int, int]) -> list[Stretch]:
        return [s for s in self.stretches if not (s.inside & known[not s.shaded] or s.ends & known[s.shaded])]

    def through(self, masks: Masks, position: int) -> list[Stretch]:
        """The stretches over one position that the shades allow."""
        return [stretch for stretch in self._read(masks)[1] if stretch.inside >> position & 1]

    def removals(self, masks: Masks, positions: int) -> dict[int, int | None]:
        """For each of a set of positions, what all the stretches over it remove, packed; None if none can be filled."""
        packed, fitting = self._read(masks)
        found: dict[int, int | None] = dict.fromkeys(members(positions))
        for stretch in fitting:
            if doubtful := stretch.inside & positions:
                if (key := packed & stretch.reads) not in stretch.removals:
                    self._remember(stretch, key, masks)
                if (gone := stretch.removals[key]) is None:
                    continue
                while doubtful:
                    position = doubtful.bit_length() - 1
                    doubtful ^= 1 << position
                    found[position] = left = (found[position] or packed) & gone
                    if not left:
                        positions ^= 1 << position
                if not positions:
                    break
        return found

    def _remember(self, stretch: Stretch, key: int, masks: Masks) -> None:
        if len(stretch.removals) > _MOST_REMEMBERED:
            stretch.removals.clear()
        board, gone = self.board, None
        if outcome := self.option(stretch).outcome(masks):
            gone = self._each(stretch.ends, board.shade_mask(stretch.shaded))
            gone |= self._each(stretch.inside, board.shade_mask(not stretch.shaded))
            for position in members(stretch.inside) if stretch.primitives else ():
                gone |= (board.full ^ outcome[self.cells[position]]) << position * self._width
        stretch.removals[key] = gone

    def option(self, stretch: Stretch) -> Option:
        """The stretch in its shade, and the cells just beyond it in the other."""
        if stretch not in self._options:
            needs = [(cell, self.board.shade_mask(stretch.shaded)) for cell in stretch.cells]
            needs += [(self.cells[end], self.board.shade_mask(not stretch.shaded)) for end in members(stretch.ends)]
            self._options[stretch] = Option(needs, stretch.primitives, self._fullest)
        return self._options[stretch]
