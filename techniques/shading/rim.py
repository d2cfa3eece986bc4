"""The border of a grid in which both shades are connected."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks, Technique, Trace
from stepsolver.techniques.shading.laws import Laws
from stepsolver.words.phrases import counted, listed, named, numbers

RIM = Technique(
    "rim",
    "Rim",
    2.8,
    "When both shades are connected, the shade changes at most twice round the border, or their paths would cross. "
    "So once both shades are on the border, the stretch between two cells of one shade that avoids the other is "
    "all that shade.",
)
FRAME_PARITY = Technique(
    "frame-parity",
    "Frame parity",
    5.5,
    "Every 2x2 block of a yin-yang holds both shades, so the line between the shades passes each inner grid point "
    "once. Colour the points like a chessboard: the line alternates, which fixes the parity of its two ends. "
    "Each shade owns an odd number of the frame's unit edges on a grid of odd size, and an even number otherwise.",
)


class Stretch(NamedTuple):
    """The undecided border cells between one decided cell and the next, clockwise, with the shades of those two."""

    start: int
    between: tuple[int, ...]
    end: int
    start_shaded: bool
    end_shaded: bool

    @property
    def changes(self) -> bool:
        return self.start_shaded != self.end_shaded


def stretches(board: Board, masks: Masks) -> list[Stretch]:
    rim, light, dark = board.rim, board.unshaded, board.shaded
    known = [(i, masks[cell] > light) for i, cell in enumerate(rim) if not (masks[cell] & light and masks[cell] & dark)]
    return [
        Stretch(rim[i], rim[i + 1 : j] if i < j else rim[i + 1 :] + rim[:j], rim[j], first, second)
        for (i, first), (j, second) in zip(known, known[1:] + known[:1], strict=True)
    ]


def frame_edges(board: Board, cells: Iterable[int]) -> int:
    """How many unit edges of the frame some border cells own. A corner owns two."""
    return sum(4 - len(board.neighbours[cell]) for cell in cells)


def frame_share(board: Board) -> str:
    return f"each shade owns an {'odd' if board.size % 2 else 'even'} number of the frame's edges"


class Rim(Watcher):
    """The shade changes at most twice round the border. Needs both shades connected, whose paths cannot cross."""

    technique = RIM
    reads = "shades"
    cost = 12

    def __init__(self, board: Board, laws: Laws) -> None:
        self.board, self.cells, self.clues = board, board.rim, laws.clues

    def narrow(self, masks: Masks) -> Cuts | None:
        parts = stretches(self.board, masks)
        changes = sum(part.changes for part in parts)
        if changes != 2:
            return None if changes else ()
        mask = self.board.shade_mask
        return tuple((cell, mask(not part.end_shaded)) for part in parts if not part.changes for cell in part.between)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        dark = tuple(cut for cut in wanted if not cut[1] & self.board.shaded)
        return [part for part in (dark, tuple(cut for cut in wanted if cut not in dark)) if part]

    def _witnesses(self, masks: Masks, wanted: Cuts | None) -> list[int]:
        """Four cells that alternate; or the two ends of the arc to fill, then a cell of the other shade."""
        parts = stretches(self.board, masks)
        if wanted is None:
            return [part.start for part in parts if part.changes][:4]
        shaded, cells = not wanted[0][1] & self.board.shaded, {cell for cell, _ in wanted}
        first = next(i for i, part in enumerate(parts) if part.changes and part.end_shaded == shaded)
        arc = [part for part in parts[first:] + parts[:first] if cells.intersection(part.between)]
        return [arc[0].start, arc[-1].end, parts[first].start]

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        return [
            cell for idea in (self.ideas(masks, wanted) if wanted else [None]) for cell in self._witnesses(masks, idea)
        ]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, cells = self.board, self._witnesses(masks, wanted)
        if wanted is None:
            text = f"{named(board, cells)} alternate in shade round the border, so one shade cuts the other in two."
            return Reason(text, Marks(cells=tuple(cells)))
        start, end, other = cells
        word = board.shade_word(bool(board.shade_of(masks[start])))
        text = (
            f"The shade changes only twice round the border. {named(board, cells[:2])} are {word} and "
            f"{board.names[other]} is not, so the stretch between them that avoids it is all {word}."
        )
        onward = (board.rim * 2)[board.rim.index(start) :]
        return Reason(text, Marks(traces=(Trace("route", onward[: onward.index(end) + 1]),)))


class FrameParity(Watcher):
    """With both shades on the border, each owns a number of frame edges that has the parity of the grid's size.

    Needs both shades connected and both block bans. The boundary is then one path through all the inner grid
    points, and a path's length fixes whether its ends have the same chessboard colour.
    """

    technique = FRAME_PARITY
    reads = "shades"
    cost = 15

    def __init__(self, board: Board, laws: Laws) -> None:
        self.board, self.cells, self.clues = board, board.rim, laws.clues

    def _changes(self, masks: Masks) -> tuple[Stretch, Stretch] | None:
        """The stretch in which the shaded arc starts, and the one in which it ends."""
        parts = sorted((part for part in stretches(self.board, masks) if part.changes), key=lambda p: p.start_shaded)
        return (parts[0], parts[1]) if len(parts) == 2 else None

    def _core(self, opening: Stretch, closing: Stretch) -> tuple[int, ...]:
        onward = (self.cells * 2)[self.cells.index(opening.end) :]
        return onward[: onward.index(closing.start) + 1]

    def narrow(self, masks: Masks) -> Cuts | None:
        if not (changes := self._changes(masks)):
            return ()
        board, (opening, closing) = self.board, changes
        ends = (opening.between[::-1], closing.between)
        short = (frame_edges(board, self._core(opening, closing)) + board.size) % 2
        parities = [[frame_edges(board, end[:taken]) % 2 for taken in range(len(end) + 1)] for end in ends]
        cuts = []
        for end, own, other in zip(ends, parities, parities[::-1], strict=True):
            lengths = [taken for taken, parity in enumerate(own) if parity ^ short in other]
            if not lengths:
                return None
            cuts += [(cell, board.unshaded) for cell in end[: lengths[0]]]
            cuts += [(cell, board.shaded) for cell in end[lengths[-1] :]]
        return tuple(cuts)

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        return [cell for part in self._changes(masks) or () for cell in (part.start, part.end)]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        changes = self._changes(masks)
        assert changes
        board, core = self.board, self._core(*changes)
        first, last = board.names[core[0]], board.names[core[-1]]
        span = f"from {first} clockwise to {last}" if core[1:] else f"at {first}"
        text = (
            f"The line between the shades passes every inner grid point once, so {frame_share(board)} "
            f"(a corner has two). The shaded stretch {span} owns {counted(frame_edges(board, core), 'edge')}, "
            f"and must stop short of {named(board, dict.fromkeys((changes[0].start, changes[1].end)))}. "
        )
        cases = [
            f"{named(board, cells, 'or', 3)} {board.shade_word(shaded)}"
            for shaded in (True, False)
            if (cells := [cell for cell, gone in wanted or () if bool(gone & board.shaded) == shaded])
        ]
        text += f"With {listed(cases, 'or')}, it would" if cases else "It can only"
        text += f" end up with {numbers(self._shares(*changes, wanted))}."
        free = sorted(cell for part in changes for cell in part.between)
        return Reason(text, Marks(cells=tuple(free), traces=(Trace("route", core),)))

    def _shares(self, opening: Stretch, closing: Stretch, wanted: Cuts | None) -> Iterator[int]:
        """The numbers of edges that the shaded arc can own if it keeps a candidate of `wanted`."""
        board, core = self.board, self._core(opening, closing)
        for start, end in product(range(len(opening.between) + 1), range(len(closing.between) + 1)):
            arc = (*opening.between[start:], *core, *closing.between[:end])
            if not wanted or any(gone & board.shade_mask(cell in arc) for cell, gone in wanted):
                yield frame_edges(board, arc)
