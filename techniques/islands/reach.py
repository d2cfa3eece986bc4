"""Which island could own each cell, where every island has one seed."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.deduction import MOST_CLUES, Marks, Technique
from stepsolver.model.primitives import Primitive
from stepsolver.techniques.islands.chart import Chart
from stepsolver.techniques.islands.growth import Growth, growth, shapes_left, shaping
from stepsolver.techniques.islands.prospect import Prospect, prospect_of
from stepsolver.techniques.islands.prospect_words import joiners, summary
from stepsolver.techniques.islands.survey import Sighting, Story, covering
from stepsolver.techniques.shading.laws import cited
from stepsolver.words.phrases import capital, counted, listed, named, numbers

OUT_OF_REACH = Technique(
    "out-of-reach",
    "Out of reach",
    3.0,
    "When every island holds one marked cell, all land belongs to one of those islands. A cell that none of them "
    "can grow to is water, and a cell that only some can reach holds a digit that one of those could take.",
)
ONLY_OWNER = Technique(
    "only-island",
    "Only one island reaches",
    4.2,
    "Loose land needs an island, and so does every 2x2 block, which cannot be all water. If only one island can get "
    "there, it must. That spends some of its cells, fixes part of its route and keeps it from going elsewhere.",
)

_MOST_NAMED = 3
_ROOM_FOR_RIVAL = 160
"""The length of a story beyond which it does not also say why another island falls short."""


class Claim(NamedTuple):
    """The cells that an island could take. `shaped` says that its shapes were listed to find them."""

    prospect: Prospect
    cells: int
    shaped: bool = False


class Reach(Growth):
    """Every land cell is on the island of some seed, so it is within that island's reach."""

    technique = OUT_OF_REACH
    cost = 400

    def survey(self, chart: Chart) -> Iterator[Sighting]:
        for _, seeds in self.charter.seedings:
            prospects = list(self.prospects(chart, seeds))
            if not seeds & ~chart.land and all(prospect.overall for prospect in prospects):
                yield from self._share_out(chart, [Claim(prospect, prospect.reach) for prospect in prospects])

    def _share_out(self, chart: Chart, claims: list[Claim]) -> Iterator[Sighting]:
        yield from self._unclaimed(chart, claims)
        yield from self._digits(chart, claims)

    def _unclaimed(self, chart: Chart, claims: list[Claim]) -> Iterator[Sighting]:
        lost = chart.land | chart.undecided
        for claim in claims:
            lost &= ~claim.cells
        tell = partial(self._too_far, chart, claims)
        for cell in members(lost & chart.land):
            if self._citable(chart, claims, 1 << cell):
                yield Sighting(None, partial(self._stranded, chart, claims, cell))
        for part in self.plane.groups(lost & chart.undecided):
            for cells in [part] if self._citable(chart, claims, part) else [1 << cell for cell in members(part)]:
                if self._citable(chart, claims, cells):
                    yield Sighting(chart.flooding(cells), tell)

    def _digits(self, chart: Chart, claims: list[Claim]) -> Iterator[Sighting]:
        """Loose land holds a digit that some island within reach could take."""
        loose = chart.land
        for claim in claims:
            loose &= ~claim.prospect.group
        for cell in members(loose):
            ranks = 0
            for prospect, cells, _ in claims:
                ranks |= prospect.overall.further if prospect.overall and cells >> cell & 1 else 0
            if ranks and chart.masks[cell] & ~ranks and self._citable(chart, claims, 1 << cell):
                yield Sighting(chart.limiting(1 << cell, ranks), partial(self._owned, chart, claims, ranks))

    def _contenders(self, chart: Chart, claims: list[Claim], cells: int) -> list[Claim]:
        """The islands that only their own clues, and not walls or a rule for all, could keep from these cells."""
        found = []
        for claim in claims:
            group = claim.prospect.group
            free = self._ways(chart, claims, group)
            if self.plane.rings(group, free, self.charter.most(0) - group.bit_count())[-1] & cells:
                found.append(claim)
        return found

    def _ways(self, chart: Chart, claims: list[Claim], group: int) -> int:
        """The cells that neither water nor another seed's island closes to a group."""
        shores = self.plane.halo if self.charter.no_touch else self.plane.grow
        return self.plane.everywhere & ~chart.water & ~shores(sum(claim.prospect.group for claim in claims) ^ group)

    def _grounds(self, chart: Chart, claims: list[Claim], cells: int) -> tuple[int, tuple[Primitive, ...]]:
        """The cells and clues that show which islands can reach these cells."""
        grounds, primitives = cells | self.charter.seeds, self.charter.general
        for claim in claims:
            grounds |= claim.prospect.grounds(chart) | (chart.land | chart.water) * claim.shaped
        for claim in self._contenders(chart, claims, cells):
            primitives += claim.prospect.primitives
            for duty in claim.prospect.site.duties:
                primitives += tuple(p for c in self._contenders(chart, claims, duty) for p in c.prospect.primitives)
        return grounds, primitives

    def _citable(self, chart: Chart, claims: list[Claim], cells: int) -> bool:
        return len(self.clues) <= MOST_CLUES or len(cited(*self._grounds(chart, claims, cells)[1])) <= MOST_CLUES

    def _sharing(self, chart: Chart, claims: list[Claim], cells: int, text: str) -> Story:
        near = self._contenders(chart, claims, cells)
        marks = Marks(other_areas=tuple(tuple(members(claim.cells)) for claim in near), cells=tuple(members(cells)))
        return Story(text, *self._grounds(chart, claims, cells), marks, cores=self._cores(chart, claims, near, cells))

    def _cores(self, chart: Chart, claims: list[Claim], near: list[Claim], cells: int) -> tuple[int, ...]:
        """The seeds and the islands in question; then also the shades round the cells, and then those islands' room."""
        plane, groups = self.plane, sum(claim.prospect.group for claim in claims)
        own = cells | self.charter.seeds | sum(claim.prospect.group for claim in near)
        farthest = max(self.charter.most(claim.prospect.group) for claim in claims)
        approach = plane.rings(cells, ~chart.water & ~groups, farthest)[-1]
        walls = chart.joined(plane.halo(approach) & chart.land) | plane.grow(approach) & chart.water
        room = 0
        for claim in near:
            room |= plane.halo(claim.prospect.reach)
        return own, own | walls, own | walls | room & ~chart.undecided, own | walls | room

    def _too_far(self, chart: Chart, claims: list[Claim], cells: int) -> Story:
        text = f"no island can reach {named(self.board, members(cells), 'or', 5)}"
        limits = self._limits(chart, claims, cells)
        if not limits:
            text += ": water and other islands are in the way."
        else:
            limits[_MOST_NAMED:] = ["the rest fall short too"] * (len(limits) > _MOST_NAMED)
            text += f". {capital('; '.join(limits))}."
        return self._sharing(chart, claims, cells, text)

    def _stranded(self, chart: Chart, claims: list[Claim], cell: int, _: int) -> Story:
        story = self._too_far(chart, claims, 1 << cell)
        name = self.board.names[cell]
        return story._replace(text=f"{name} is land, but {story.text.replace(name, 'it', 1)}")

    def _limits(self, chart: Chart, claims: list[Claim], cells: int) -> list[str]:
        """What stops each island that has a way to these cells but cannot reach them, the nearest first."""
        near = [claim for claim in self._contenders(chart, claims, cells) if not claim.cells & cells]
        near.sort(key=lambda claim: len(self.plane.route(claim.cells, cells, self.plane.everywhere)))
        return [
            f"{self.charter.name(claim.prospect.group)} {self._limit(chart, claims, claim, cells)}" for claim in near
        ]

    def _limit(self, chart: Chart, claims: list[Claim], claim: Claim, cells: int) -> str:
        prospect = claim.prospect
        if duties := prospect.site.duties:
            return f"must go to {named(self.board, members(duties[0]), 'or', 2)}, which no other reaches"
        if not prospect.slack:
            return "is complete"
        steps = len(self.plane.route(prospect.group, cells, self._ways(chart, claims, prospect.group))) - 1
        if steps > prospect.slack:
            return f"is {counted(steps, 'step')} away and can add only {counted(prospect.slack, 'cell')}"
        return "has no shape that gets there" if claim.shaped else "would take in digits or land that it cannot hold"

    def _owned(self, chart: Chart, claims: list[Claim], ranks: int, cells: int) -> Story:
        owners = [claim.prospect for claim in claims if claim.cells & cells]
        seeds = [lowest(owner.group & self.charter.seeds) for owner in owners]
        text = f"only the island at {named(self.board, seeds, 'or', 4)} can reach {named(self.board, members(cells))}"
        if owners[1:]:
            text += f", and their clues let a new cell be only {numbers(self.board.digits_in(ranks))}."
        else:
            told = self._again(owners[0], summary(owners[0], digits=True))
            text += f". {told} {joiners(owners[0], cells)}"
        return self._sharing(chart, claims, cells, text)

    def _again(self, prospect: Prospect, text: str) -> str:
        """A sentence about an island that has just been named."""
        return capital(text).replace(capital(self.charter.name(prospect.group)), "That island")


class OnlyOwner(Reach):
    """Loose land, and each window with no land yet, is a duty of the only island that can reach it."""

    technique = ONLY_OWNER
    cost = 500

    def _share_out(self, chart: Chart, claims: list[Claim]) -> Iterator[Sighting]:
        yield from super()._share_out(chart, claims)
        shaped = [self._shaped(chart, claim.prospect) for claim in claims]
        if shaped != claims:
            yield from self._unclaimed(chart, shaped)
        bound = []
        for claim, duties in zip(shaped, self._duties(chart, shaped), strict=True):
            if duties:
                prospect = prospect_of(self.charter, claim.prospect.site._replace(duties=duties))
                for cuts, tell in (*growth(chart, prospect), *shaping(chart, prospect)):
                    yield Sighting(cuts, partial(self._obliged, chart, shaped, prospect, Sighting(cuts, tell)))
                claim = self._shaped(chart, prospect)
            bound.append(claim)
        if bound != shaped:
            yield from self._unclaimed(chart, bound)

    def _shaped(self, chart: Chart, prospect: Prospect) -> Claim:
        cells = prospect.reach
        if shapes := shapes_left(chart, prospect):
            cells = bitset(cell for shape in shapes for cell in members(shape.cells))
        return Claim(prospect, cells, cells != prospect.reach)

    def _duties(self, chart: Chart, claims: list[Claim]) -> list[tuple[int, ...]]:
        plane, once, twice, groups = self.plane, 0, 0, 0
        for claim in claims:
            twice |= once & claim.cells
            once |= claim.cells
            groups |= claim.prospect.group
        needs = [1 << cell for cell in members(chart.land & ~groups & ~twice)]
        needs += [plane.window(corner) & once for corner in members(plane.full_windows(~chart.land & ~twice))]
        found = []
        for claim in claims:
            duties: list[int] = []
            for need in sorted(needs, key=int.bit_count):
                if need and not need & ~claim.cells and all(duty & ~need for duty in duties):
                    duties += [need] if self._citable(chart, claims, need | sum(duties)) else []
            found.append(tuple(duties))
        return found

    def _obliged(self, chart: Chart, claims: list[Claim], prospect: Prospect, found: Sighting, cells: int) -> Story:
        duties, tell = prospect.site.duties, found.tell
        wanted = found.cuts and tuple(cut for cut in found.cuts if cells >> cut[0] & 1)
        for duty in reversed(duties):
            fewer = tuple(other for other in duties if other != duty)
            freer = prospect_of(self.charter, prospect.site._replace(duties=fewer))
            if fewer and (same := covering(chart.masks, (*growth(chart, freer), *shaping(chart, freer)), wanted)):
                duties, tell = fewer, same.tell
        story = tell(cells)
        needs = [self._need(chart, duty) for duty in duties[:2]] + ["more"] * (len(duties) > 2)
        text = f"only {self.charter.name(prospect.group)} can reach {listed(needs)}"
        rivals = self._limits(chart, claims, duties[0]) if len(duties) == 1 else []
        if len(rivals) == 1 and len(story.text) < _ROOM_FOR_RIVAL:
            text += f": {rivals[0]}. {capital(story.text)}"
        else:
            text += f". {self._again(prospect, story.text)}"
        whole = self._sharing(chart, claims, bitset(cell for duty in duties for cell in members(duty)), text)
        cores = tuple(core | prospect.group for core in whole.cores)
        return Story(text, whole.cells | story.cells, whole.primitives + story.primitives, story.marks, cores=cores)

    def _need(self, chart: Chart, duty: int) -> str:
        if duty & chart.land:
            return f"the land at {named(self.board, members(duty))}"
        return f"{named(self.board, members(duty), 'or')} to prevent a pool"
