"""Cells that a connected shade cannot do without."""

from abc import abstractmethod
from collections.abc import Iterable

from stepsolver.engine.watcher import Cuts, Reason
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks, Technique, Trace
from stepsolver.model.geometry import cells_cut
from stepsolver.techniques.shading.connection import Connection, Parting
from stepsolver.words.phrases import capital, named

CUT_CELL = Technique(
    "cut-cell",
    "Cut cell",
    3.0,
    "Two cells of a connected shade must be joined by some route. A cell that lies on every possible route between "
    "them has that shade too.",
)
WALL = Technique(
    "diagonal-wall",
    "Diagonal wall",
    3.4,
    "Cells of one shade that touch by edges or corners form a wall that the other shade cannot cross. A wall that "
    "closes a ring, or runs from border to border, leaves a connected shade on one side only. If that shade is on "
    "both sides, it takes the wall's last gap.",
)
NO_LOOPS = Technique(
    "no-loops",
    "No loops",
    3.4,
    "A loop of one shade must have the other shade inside it, or there would be a 2x2 block. That would be cut off "
    "from the rest. So a cell that would close a loop takes the other shade, unless the loop is the whole border.",
)
SEPARATED = Technique(
    "checkerboard-separates",
    "Checkerboard separates",
    3.6,
    "Where a 2x2 block is a checkerboard, its two island cells belong to different islands. Joined, they would make "
    "a ring with one of the two water cells inside. So a cell that would join them is water.",
)
ONE_LANDING = Technique(
    "one-landing",
    "One landing",
    3.6,
    "Island cells that touch by edges or corners cannot reach the border in two places with water on both sides. "
    "They would cut the water in two. So a cell that would complete such a chain is water.",
)

_WINDOW_CELLS = 4


class Bottleneck(Connection):
    """A cell on every route from a known cell of a connected shade to a witness has that shade.

    The witness is another known cell or, if the other shade may fill no window, a whole window. The step is told
    as a route, a wall or a checkerboard, whichever has the smallest picture.
    """

    technique = CUT_CELL

    @abstractmethod
    def suspects(self, reached: int) -> int:
        """A set that has every cell whose loss would split the cells reached."""

    def narrow(self, masks: Masks) -> Cuts | None:
        plane = self.plane
        own, other = plane.known(masks, self.shaded)
        if not own or not other:
            return ()
        reached = plane.flood(own & -own, plane.everywhere ^ other)
        if self.falls_short(reached, own):
            return ()
        needed = [cell for cell in members(self.suspects(reached) & ~own) if self._needs(cell, own, reached)]
        return plane.paint(bitset(needed), self.shaded)

    def _needs(self, cell: int, own: int, free: int) -> bool:
        return self.falls_short(self.plane.flood(own & -own, free & ~(1 << cell)), own)

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        own, other = self.plane.known(masks, self.shaded)
        if not wanted or not own or any(gone & self.board.shade_mask(self.shaded) for _, gone in wanted):
            return False
        return all(own >> cell & 1 or self._needs(cell, own, self.plane.everywhere ^ other) for cell, _ in wanted)

    def _partings(self, masks: Masks, wanted: Cuts | None) -> list[Parting]:
        own, other = self.plane.known(masks, self.shaded)
        return [found for cell, _ in wanted or () if (found := self.parting(own, other, 1 << cell))]

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """Cells that part the same known cells are one idea."""
        plane = self.plane
        own, other = plane.known(masks, self.shaded)
        ideas: dict[int, list[tuple[int, int]]] = {}
        for cut in wanted:
            free = plane.everywhere & ~other & ~(1 << cut[0])
            kept = plane.flood(own & -own, free) & own
            rest = own ^ kept
            in_two = rest and not rest & ~plane.flood(rest & -rest, free)
            ideas.setdefault(kept if in_two else -cut[0], []).append(cut)
        return [tuple(idea) for idea in ideas.values()]

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        return {cell for parting in self._partings(masks, wanted) for cell in self.witnesses(parting)}

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, gaps = self.board, cells_cut(wanted or ())
        partings = self._partings(masks, wanted)
        side, wall, inside, outside = parting = min(partings, key=lambda part: part.side.bit_count())
        roomy = (
            not (self.board.shading and self.board.shading.symmetric)
            and self.is_cell(gaps)
            and side.bit_count() > _WINDOW_CELLS
        )
        if roomy and (window := self._checkerboard(masks, gaps)):
            return self._as_checkerboard(masks, window, gaps)
        if self.is_cell(gaps) and (0 < wall.bit_count() < side.bit_count() or self._closes_loop(masks, gaps)):
            return self._as_wall(masks, parting, gaps)
        free = self.plane.everywhere ^ self.plane.known(masks, self.shaded)[1]
        text = f"Every route from {self.subject(inside)} to {self.goal(outside)}{'' if self.is_cell(outside) else ','}"
        text += f" passes through {named(board, members(gaps), most=6)}."
        route = Trace("route", self.plane.route(1 << inside, outside, free))
        return Reason(text, Marks(areas=(tuple(members(side)),), traces=(route, *self.walls(wall))), CUT_CELL)

    def _closes_loop(self, masks: Masks, gap: int) -> bool:
        """Whether the gap is needed only because a loop of the other shade would hold a whole window."""
        own, other = self.plane.known(masks, self.shaded)
        parting = self.parting(own, other, gap)
        if not parting or self.is_cell(parting.outside):
            return False
        ends = self.plane.grow(gap) & other
        return any((group & ends).bit_count() > 1 for group in self.plane.groups(other))

    def _as_wall(self, masks: Masks, parting: Parting, gap: int) -> Reason:
        board, plane, (_, wall, inside, outside) = self.board, self.plane, parting
        landings = len(plane.groups((wall | gap) & plane.rim))
        shape = "a wall from border to border" if landings > 1 else "a ring"
        text = (
            f"were {board.names[lowest(gap)]} {self.other_word}, it would complete {shape} with "
            f"{named(board, members(wall), most=6)}, and part {self.subject(inside)} from {self.goal(outside)}."
        )
        return Reason(capital(text), Marks(traces=self.walls(wall | gap)), self._wall_kind(masks, gap, landings))

    def _wall_kind(self, masks: Masks, gap: int, landings: int) -> Technique:
        if self._closes_loop(masks, gap):
            return NO_LOOPS
        return ONE_LANDING if not (self.board.shading and self.board.shading.symmetric) and landings > 1 else WALL

    def _checkerboard(self, masks: Masks, gap: int) -> int:
        """A checkerboard window whose two island cells the gap would join, or no cells."""
        plane = self.plane
        water, land = plane.known(masks, self.shaded)
        joined = plane.flood(gap, land)
        for window in map(plane.window, members(plane.full_windows(joined ^ gap | water))):
            pair = window & land
            if len(plane.groups(pair)) == 2 and pair & ~plane.flood(pair & -pair, land):
                return window
        return 0

    def _as_checkerboard(self, masks: Masks, window: int, gap: int) -> Reason:
        board, plane = self.board, self.plane
        land = plane.known(masks, self.shaded)[1]
        pair, (first, second) = window & land, members(window & ~land)
        text = (
            f"The island cells {named(board, members(pair))} meet at a corner. Were {board.names[lowest(gap)]} island, "
            f"it would join them in a ring, and part {self.subject(first)} from {self.subject(second)}."
        )
        ring = plane.route(pair & -pair, pair & pair - 1, land | gap)
        return Reason(
            text, Marks(areas=(tuple(members(window)),), traces=(Trace("wall", (*ring, ring[0])),)), SEPARATED
        )


class CutCell(Bottleneck):
    """Finds bottlenecks among the articulation points of the graph of cells that the shade can reach."""

    used = "ladder"
    cost = 900

    def suspects(self, reached: int) -> int:
        if not self.plane.pinches(reached):
            return 0
        import networkx

        beside = self.plane.beside
        edges = [
            (cell, other) for cell in members(reached) for other in members(beside[cell] & reached) if cell < other
        ]
        return bitset(networkx.articulation_points(networkx.Graph(edges)))


class Pinch(Bottleneck):
    """Finds bottlenecks by looking round each cell, which is quick enough for trials."""

    used = "trials"
    cost = 60

    def suspects(self, reached: int) -> int:
        return self.plane.pinches(reached)
