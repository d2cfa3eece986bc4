"""Watchers that look over all the islands at once, yet cite for each step only the clues that it needs."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Self, TypeVar

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import NO_MARKS, Marks, Technique
from stepsolver.model.geometry import cells_cut, plane_of
from stepsolver.model.primitives import Primitive
from stepsolver.model.rules import Rules
from stepsolver.techniques.islands.chart import Chart, chart_of
from stepsolver.techniques.shading.laws import cited
from stepsolver.words.phrases import capital, named

P = TypeVar("P", bound=Primitive)


class Story(NamedTuple):
    """An argument, with the set of cells and the primitives that it may rest on.

    `cores` are smaller sets of cells that may be enough, smallest first.
    """

    text: str
    cells: int
    primitives: tuple[Primitive, ...]
    marks: Marks = NO_MARKS
    technique: Technique | None = None
    cores: tuple[int, ...] = ()


class Sighting(NamedTuple):
    """One idea: its removals, or None for a broken rule. `tell` is given the set of cells whose removals matter."""

    cuts: Cuts | None
    tell: Callable[[int], Story]


def area(cells: int) -> Marks:
    return Marks(areas=(tuple(members(cells)),))


class Surveyor(Watcher):
    """A watcher made of sightings. `only` limits it to some clues."""

    def __init__(self, rules: Rules, only: tuple[int, ...] | None = None) -> None:
        self.rules, self.board, self.plane, self.only = rules, rules.board, plane_of(rules.board), only
        self.cells = tuple(self.board.cells)
        self._narrower: dict[tuple[int, ...], Self] = {}
        self.clues = cited(*self.prepare())

    @abstractmethod
    def prepare(self) -> Iterable[Primitive]:
        """Pick out, with `stated`, the primitives that the watcher reads, and return them."""

    @abstractmethod
    def survey(self, chart: Chart) -> Iterator[Sighting]:
        """Each idea in a position, the plainest first. Removals may be stale or empty."""

    def stated(self, kind: type[P]) -> list[P]:
        return [p for p in self.rules.all(kind) if self.only is None or p.source.clue in (None, *self.only)]

    def _sightings(self, masks: Masks) -> Iterator[Sighting]:
        for cuts, tell in self.survey(chart_of(self.plane, masks)):
            if cuts is None:
                yield Sighting(None, tell)
            elif cuts and (cuts := tuple([(cell, gone & masks[cell]) for cell, gone in cuts if gone & masks[cell]])):
                yield Sighting(cuts, tell)

    def narrow(self, masks: Masks) -> Cuts | None:
        removed: dict[int, int] = {}
        for cuts, _ in self._sightings(masks):
            if cuts is None or _emptied(masks, cuts):
                return None
            for cell, gone in cuts:
                # Two ideas that empty a cell between them are left for the next call to find as one contradiction.
                if (both := gone | removed.get(cell, 0)) != masks[cell]:
                    removed[cell] = both
        return tuple(removed.items())

    def _covering(self, masks: Masks, wanted: Cuts | None) -> Sighting | None:
        return covering(masks, self._sightings(masks), wanted)

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        if wanted is None:
            return self._covering(masks, None) is not None
        return any(not (wanted := _beyond(masks, wanted, cuts or ())) for cuts, _ in self._sightings(masks))

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        if self._covering(masks, wanted):
            return [wanted]
        ideas = []
        for cuts, _ in self._sightings(masks):
            rest = _beyond(masks, wanted, cuts or ())
            if idea := _beyond(masks, wanted, rest):
                ideas.append(idea)
            wanted = rest
        return ideas

    def _story(self, masks: Masks, wanted: Cuts | None) -> Story | None:
        if not (sighting := self._covering(masks, wanted)):
            return None
        if wanted or sighting.cuts is None:
            return sighting.tell(cells_cut(wanted or ()))
        cell = _emptied(masks, sighting.cuts)[0]
        story = sighting.tell(1 << cell)
        text = f"{story.text} That leaves nothing for {named(self.board, [cell])}."
        return story._replace(text=text, cells=story.cells | 1 << cell)

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        if not (story := self._story(masks, wanted)):
            return self.cells
        full, targets = self.board.full, cells_cut(wanted or ())
        for core in story.cores:
            if self.shows([m if (core | targets) >> cell & 1 else full for cell, m in enumerate(masks)], wanted):
                return members(core)
        return members(story.cells)

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        story = self._story(masks, wanted)
        assert story
        return Reason(capital(story.text), story.marks, story.technique)

    def focused(self, masks: Masks, wanted: Cuts | None) -> Watcher:
        if not (story := self._story(masks, wanted)):
            return self
        if not self._limited(clues := cited(*story.primitives))._covering(masks, wanted):
            clues = self.clues
        for clue in reversed(clues):
            fewer = tuple(other for other in clues if other != clue)
            if fewer and self._limited(fewer)._covering(masks, wanted):
                clues = fewer
        return self._limited(clues)

    def _limited(self, clues: tuple[int, ...]) -> Self:
        if clues not in self._narrower:
            self._narrower[clues] = type(self)(self.rules, clues)
        return self._narrower[clues]


def covering(masks: Sequence[int], sightings: Iterable[Sighting], wanted: Cuts | None) -> Sighting | None:
    """The first sighting that removes all of `wanted` or, for None, that breaks a rule."""
    for sighting in sightings:
        if wanted is None:
            if sighting.cuts is None or _emptied(masks, sighting.cuts):
                return sighting
        elif sighting.cuts and not _beyond(masks, wanted, sighting.cuts):
            return sighting
    return None


def _emptied(masks: Sequence[int], cuts: Cuts) -> list[int]:
    return [cell for cell, gone in cuts if not masks[cell] & ~gone]


def _beyond(masks: Sequence[int], wanted: Cuts, cuts: Cuts) -> Cuts:
    """The part of `wanted` that these removals leave."""
    removed = dict(cuts)
    return tuple((cell, left) for cell, gone in wanted if (left := gone & masks[cell] & ~removed.get(cell, 0)))
