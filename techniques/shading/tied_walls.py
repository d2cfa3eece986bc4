"""Walls that cells which the clues make alike would complete together."""

from collections.abc import Iterable, Iterator, Sequence

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import MOST_CLUES, Marks
from stepsolver.model.geometry import cells_cut
from stepsolver.techniques.shading.classes import CLASS_CUT, traces_of
from stepsolver.techniques.shading.connection import Connection, Parting
from stepsolver.techniques.shading.laws import Laws
from stepsolver.techniques.shading.ties import StatedTies
from stepsolver.words.phrases import named


class TiedWall(Connection):
    """A group of alike cells has a connected shade if, in the other, it would part that shade. Groups are cell sets."""

    technique = CLASS_CUT
    used = "trials"

    def __init__(self, stated: StatedTies, laws: Laws, shaded: bool, groups: Sequence[int]) -> None:
        super().__init__(stated.board, laws, shaded)
        self.stated, self.laws, self.groups = stated, laws, groups
        self.clues += stated.clues(tie for group in groups for tie in stated.among(members(group)))
        self.cost = 15 + len(groups)
        self._rings = [self.plane.halo(group) ^ group for group in groups]
        self._pinched: dict[tuple[int, int], bool] = {}

    def _may_part(self, group: int, ring: int) -> bool:
        """Whether a group's free neighbours fail to join up round it, through the free cells of its ring."""
        if (pinched := self._pinched.get((group, ring))) is None:
            beside = self.plane.grow(group) & ring
            pinched = self._pinched[group, ring] = bool(beside & ~self.plane.flood(beside & -beside, ring))
        return pinched

    def _parts(self, group: int, own: int, other: int) -> bool:
        reached = self.plane.flood(own & -own, self.plane.everywhere & ~other & ~group)
        return bool(own) and not group & (own | other) and self.falls_short(reached, own)

    def narrow(self, masks: Masks) -> Cuts | None:
        own, other = self.plane.known(masks, self.shaded)
        needed, known = 0, own | other
        for group, ring in zip(self.groups, self._rings, strict=True):
            if not group & known and self._may_part(group, ring & ~other) and self._parts(group, own, other):
                needed |= group
        return self.plane.paint(needed, self.shaded) if needed and not self._parts(0, own, other) else ()

    def _group(self, wanted: Cuts | None) -> int:
        """The group that holds all the cells to be given the shade, or no cells."""
        if not wanted or any(gone & self.board.shade_mask(self.shaded) for _, gone in wanted):
            return 0
        return next((group for group in self.groups if not cells_cut(wanted) & ~group), 0)

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        group = self._group(wanted)
        return bool(group) and self._parts(group, *self.plane.known(masks, self.shaded))

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        return [idea for group in self.groups if (idea := tuple(cut for cut in wanted if group >> cut[0] & 1))]

    def focused(self, masks: Masks, wanted: Cuts | None) -> Watcher:
        group = self._group(wanted)
        return TiedWall(self.stated, self.laws, self.shaded, [group]) if group else self

    def _wall(self, masks: Masks, wanted: Cuts | None) -> Parting | None:
        return self.parting(*self.plane.known(masks, self.shaded), self._group(wanted))

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        return self.witnesses(parting) if (parting := self._wall(masks, wanted)) else ()

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        group, parting = self._group(wanted), self._wall(masks, wanted)
        assert parting, "it never finds a rule broken"
        ties = self.stated.among(members(group))
        helped = f" with {named(self.board, members(parting.wall), most=6)}" if parting.wall else ""
        text = (
            f"{self.stated.told(ties)} Were they {self.other_word}, they would make a wall{helped}, and part "
            f"{self.subject(parting.inside)} from {self.goal(parting.outside)}."
        )
        return Reason(text, Marks(traces=self.walls(parting.wall | group) + traces_of(ties)))


def tied_walls(stated: StatedTies, laws: Laws) -> Iterator[TiedWall]:
    relations, room = stated.relations, MOST_CLUES - len(laws.clues)
    sides = (
        [c for c in cells if relations.find(c)[1] == flip] for cells in relations.classes() for flip in (False, True)
    )
    if groups := [bitset(side) for side in sides if side[1:] and len(stated.clues(stated.among(side))) <= room]:
        yield from (TiedWall(stated, laws, shaded, groups) for shaded in laws.connected)
