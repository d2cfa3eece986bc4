"""What follows from one shade having to be connected: exits and pockets."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks, Technique, Trace
from stepsolver.model.geometry import cells_cut, plane_of
from stepsolver.techniques.shading.laws import Laws
from stepsolver.words.phrases import capital, named

ONLY_EXIT = Technique(
    "only-exit",
    "Only exit",
    1.5,
    "All the water is connected, and so is each shade in yin-yang. A group that has not yet joined the rest and has "
    "one way out must take it, and follow it for as long as there is no choice.",
)
POCKET = Technique(
    "pocket",
    "Pocket",
    2.4,
    "A connected shade cannot appear where it cannot get to. Cells that are walled off from a known cell of that "
    "shade all take the other one.",
)


class Parting(NamedTuple):
    """Why a shade cannot stay on one side of a wall: it is at `inside`, and also somewhere in `outside`.

    `side` is the set of cells on the first side, and `wall` the known cells of the other shade that bound it.
    `outside` is one known cell or, where the other shade may fill no window, a window.
    """

    side: int
    wall: int
    inside: int
    outside: int


class Connection(Watcher):
    """The parts shared by the watchers of one connected shade."""

    reads = "shades"

    def __init__(self, board: Board, laws: Laws, shaded: bool) -> None:
        self.board, self.plane, self.shaded = board, plane_of(board), shaded
        self.cells = tuple(board.cells)
        self.in_every_window = (not shaded) in laws.no_block
        self.clues = laws.connected[shaded] + laws.no_block.get(not shaded, ())
        self.word, self.other_word = board.shade_word(shaded), board.shade_word(not shaded)

    def falls_short(self, reached: int, own: int) -> bool:
        """Whether the shade must also lie beyond the cells reached."""
        return bool(own & ~reached or (self.in_every_window and self.plane.full_windows(~reached)))

    def parting(self, own: int, other: int, gaps: int = 0) -> Parting | None:
        """The plainest way in which the shade is parted if it cannot use `gaps`."""
        plane, found = self.plane, []
        free, left = plane.everywhere & ~other & ~gaps, own
        while left:
            side = plane.flood(left & -left, free)
            left &= ~side
            if self.falls_short(side, own):
                found.append(self._parting(side, own, other, gaps))
        return min(found, key=lambda part: (part.wall.bit_count(), part.side.bit_count()), default=None)

    def _parting(self, side: int, own: int, other: int, gaps: int) -> Parting:
        plane = self.plane
        inside = plane.nearest(gaps or plane.grow(side) & ~side, own & side)
        bounds = plane.grow(side) & ~side
        if own & ~side:
            outside = 1 << plane.nearest(gaps or 1 << inside, own & ~side)
        else:
            outside = plane.window(plane.nearest(gaps or 1 << inside, plane.full_windows(~side)))
        beyond = plane.flood(outside & ~bounds, plane.everywhere & ~bounds)
        return Parting(side, (plane.grow(beyond) | outside) & bounds & other, inside, outside)

    def witnesses(self, parting: Parting) -> list[int]:
        return members(parting.wall | 1 << parting.inside | (parting.outside if self.is_cell(parting.outside) else 0))

    @staticmethod
    def is_cell(cells: int) -> bool:
        return cells.bit_count() == 1

    def subject(self, cell: int) -> str:
        name = self.board.names[cell]
        return f"the water at {name}" if self.word == "water" else f"the {self.word} {name}"

    def goal(self, outside: int) -> str:
        if self.is_cell(outside):
            return self.subject(lowest(outside))
        return f"the 2x2 block at {self.board.names[lowest(outside)]}, which cannot be all {self.other_word}"

    def walls(self, cells: int) -> tuple[Trace, ...]:
        return tuple(Trace("wall", line) for line in self.plane.strokes(cells))


class OnlyExit(Connection):
    """A group with one undecided neighbour takes it, given a witness that the shade also lies elsewhere."""

    technique = ONLY_EXIT
    used = "ladder"
    cost = 30

    def _corridors(self, masks: Masks) -> Iterator[tuple[int, list[int]]]:
        """Each group that must leave by one cell, with the cells that it must follow."""
        plane = self.plane
        own, other = plane.known(masks, self.shaded)
        for group in plane.groups(own):
            reached, corridor = group, []
            while self.is_cell(exits := plane.grow(reached) & ~reached & ~other) and not exits & own:
                if not self.falls_short(reached, own):
                    break
                corridor.append(lowest(exits))
                reached |= exits
            if corridor:
                yield group, corridor

    def narrow(self, masks: Masks) -> Cuts | None:
        return self.plane.paint(bitset(cell for _, cells in self._corridors(masks) for cell in cells), self.shaded)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        for _, corridor in self._corridors(masks):
            if idea := tuple(cut for cut in wanted if cut[0] in corridor):
                yield idea
                wanted = tuple(cut for cut in wanted if cut not in idea)

    def _story(self, masks: Masks, wanted: Cuts | None) -> tuple[int, list[int], Parting] | None:
        """The smallest group whose corridor holds all the cells wanted, that corridor, and what lies beyond it."""
        cells = cells_cut(wanted or ())
        found = [(group, corridor) for group, corridor in self._corridors(masks) if not cells & ~bitset(corridor)]
        if not found or not cells:
            return None
        group, corridor = min(found, key=lambda pair: pair[0].bit_count())
        while not cells >> corridor[-1] & 1:
            corridor.pop()
        own, other = self.plane.known(masks, self.shaded)
        side = group | bitset(corridor[:-1])
        parting = self._parting(side, own, other, 1 << corridor[-1])
        return group, corridor, parting._replace(wall=self.plane.grow(side) & other)

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        if not wanted or any(gone & self.board.shade_mask(self.shaded) for _, gone in wanted):
            return False
        cells = cells_cut(wanted)
        return any(not cells & ~bitset(corridor) for _, corridor in self._corridors(masks))

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        story = self._story(masks, wanted)
        return {*members(story[0]), *self.witnesses(story[2])} if story else self.cells

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        story = self._story(masks, wanted)
        assert story
        group, corridor, parting = story
        way = f"{'along' if corridor[1:] else 'through'} {named(self.board, corridor, most=6)}"
        text = f"{self.subject(parting.inside)} has one way out, {way}, and must reach {self.goal(parting.outside)}."
        route = Trace("route", (parting.inside, *corridor))
        return Reason(capital(text), Marks(areas=(tuple(members(group)),), traces=(route,)))


class Pocket(Connection):
    """A cell with no route to a known cell of a connected shade has the other shade."""

    technique = POCKET
    cost = 15

    def narrow(self, masks: Masks) -> Cuts | None:
        plane = self.plane
        own, other = plane.known(masks, self.shaded)
        if not own:
            return ()
        free = plane.everywhere ^ other
        lost = free ^ plane.flood(own & -own, free)
        return None if lost & own else plane.paint(lost, not self.shaded)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        plane = self.plane
        parts = plane.groups(plane.everywhere ^ plane.known(masks, self.shaded)[1])
        return [idea for part in parts if (idea := tuple(cut for cut in wanted if part >> cut[0] & 1))]

    def _pocket(self, masks: Masks, wanted: Cuts | None) -> Parting:
        plane = self.plane
        own, other = plane.known(masks, self.shaded)
        if wanted is None:
            parting = self.parting(own, other)
            assert parting
            return parting
        cells = cells_cut(wanted)
        side = plane.flood(cells, plane.everywhere ^ other)
        return self._parting(side, own | cells & -cells, other, 0)

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        return self.witnesses(self._pocket(masks, wanted))

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, (side, wall, inside, outside) = self.board, self._pocket(masks, wanted)
        shut = named(board, members(side), most=4) if wanted else self.subject(inside)
        text = f"{named(board, members(wall), most=6)} are {self.other_word}"
        text += f" and wall off {shut} from {self.goal(outside)}."
        if not wanted:
            text += f" But all the {'water' if self.word == 'water' else f'{self.word} cells'} must be connected."
        return Reason(text, Marks(areas=(tuple(members(side)),), traces=self.walls(wall)))
