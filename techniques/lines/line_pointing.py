"""Digits that a renban or nabner must hold, and the cells that therefore cannot."""

from collections.abc import Iterable
from functools import cached_property

from stepsolver.core.bitset import bitset, members
from stepsolver.core.board import Masks
from stepsolver.core.deduction import Marks
from stepsolver.core.watcher import Cuts, Reason, Watcher
from stepsolver.core.words import listed, named, numbers
from techniques.lines import catalogue
from techniques.lines.line import Line, Sets
from techniques.lines.memo import Memo, intersections
from techniques.lines.shapes import Shapes
from techniques.lines.value_words import Grounds, line_cells


class LinePointing(Watcher):
    """A cell cannot hold a digit that every remaining shape has, if it sees all the digit's places on the line.

    With `houses`, a digit that the line holds in both shades needs two places that do not see each other, so a cell
    loses it if it sees one of every such pair.
    """

    def __init__(self, line: Line, shapes: Shapes, houses: bool) -> None:
        self.line, self.shapes, self.houses, self.clues = line, shapes, houses, line.clues
        self.technique = catalogue.HOUSE_PIGEONHOLE if houses else catalogue.LINE_POINTING
        self.used = "ladder"
        self._sight = [line.rules.house_peers[cell] for cell in line.cells]
        self.cells = line.cells
        self.cost = 10 + 4 * len(line.cells)
        scale = line.scale
        sure = [bitset(v for v in members(own) if scale.rank_sets[v].bit_count() == 1) for own in scale.rank_levels]
        self._digits = [(rank, members(levels), ~shapes.meeting[levels]) for rank, levels in enumerate(sure) if levels]

    @cached_property
    def _seeing_all(self) -> Memo[int, int]:
        return intersections(self._sight)

    def narrow(self, masks: Masks) -> Cuts | None:
        return self._cuts[tuple(item for item in self._denied(masks).items() if item[1])]

    @cached_property
    def _cuts(self) -> Memo[tuple[tuple[int, int], ...], Cuts]:
        return Memo(self._spelt_out, 2000)

    def _spelt_out(self, denied: Iterable[tuple[int, int]]) -> Cuts:
        cuts: dict[int, int] = {}
        for rank, cells in denied:
            for cell in members(cells):
                cuts[cell] = cuts.get(cell, 0) | self.line.board.spread(1 << rank)
        return tuple(cuts.items())

    def _denied(self, masks: Masks) -> dict[int, int]:
        """For each rank that the line must hold, the cells that cannot."""
        sets = self.line.sets(masks)
        choice = self.line.choice(self.shapes, sets, self.houses)
        needed = [(rank, levels) for rank, levels, without in self._digits if choice and not choice & without]
        places, everywhere = self.line.places(sets) if needed else [], (1 << len(masks)) - 1
        return {rank: self._blocking(choice, levels, places) & everywhere for rank, levels in needed}

    def _blocking(self, choice: int, levels: list[int], places: Sets) -> int:
        """The cells that would take a digit away from every chosen shape."""
        if len(levels) == 1:
            return self._seeing_all[places[levels[0]]]
        low, high = (self.shapes.having[level] & choice for level in levels)
        first, second = (places[level] for level in levels)
        cells = self._seeing_all[(first if low & ~high else 0) | (second if high & ~low else 0)]
        if low & high and not self.houses:
            cells &= self._seeing_all[first] | self._seeing_all[second]
        elif low & high:
            cells &= self._seeing_each_pair[first, second]
        return cells

    @cached_property
    def _seeing_each_pair(self) -> Memo[tuple[int, int], int]:
        """For two sets of positions, the cells that see one of each pair, one from each, that could share a digit."""

        def seeing(sides: tuple[int, int]) -> int:
            cells = -1
            for i in members(sides[0]):
                cells &= self._sight[i] | self._seeing_all[sides[1] & self.line.apart[1 << i]]
            return cells

        return Memo(seeing)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        """Digits are told together when they leave the same cells for the same kind of reason."""
        board, groups = self.line.board, dict[tuple[int, bool], int]()
        for rank, cells in self._denied(masks).items():
            key = cells, self._twice(masks, rank)
            groups[key] = groups.get(key, 0) | board.spread(1 << rank)
        parts = (tuple((cell, mask & digits) for cell, mask in wanted if mask & digits) for digits in groups.values())
        return [part for part in parts if part]

    def _twice(self, masks: Masks, rank: int) -> bool:
        choice = self.line.choice(self.shapes, self.line.sets(masks), self.houses)
        return not choice & ~self.shapes.with_values[self.line.scale.rank_levels[rank], 2]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        assert wanted is not None, "it never finds a line broken"
        line, shapes, board = self.line, self.shapes, self.line.board
        sets, targets = line.sets(masks), bitset(cell for cell, _ in wanted)
        ranks = members(board.ranks(bitset(c for _, mask in wanted for c in members(mask))))
        twice = all(self._twice(masks, rank) for rank in ranks)
        grounds = Grounds(line, shapes, line.limits(shapes, sets, self.houses), self._sparing(sets, wanted))
        digits = numbers((rank + board.low for rank in ranks), "and")
        levels = shapes.reach(grounds.left) & line.scale.of_ranks[bitset(ranks)]
        seen = [cell for cell, own in zip(line.cells, sets, strict=True) if own & levels]
        plain = all(not targets & ~line.rules.house_peers[cell] for cell in seen)
        noun = "" if line.scale.plain else "the digits " if ranks[1:] else "the digit "
        text = grounds.sentence(f"it has {noun}{digits}{' twice' * twice}")
        where = self._where(seen, targets, ranks) if plain else self._split(sets, levels, targets)
        long = line.scale.signed and not line.spaced and not grounds.limits
        name = catalogue.LONG_RENBAN if long else catalogue.LINE_POINTING
        name = name if plain or not self.houses else catalogue.HOUSE_PIGEONHOLE
        return Reason(f"{text} {where}", Marks(cells=tuple(seen)), grounds.technique(name))

    def _sparing(self, sets: Sets, wanted: Cuts) -> int:
        """The shapes that would let some wanted candidate stand."""
        places, sparing = self.line.places(sets), 0
        for rank, levels, without in self._digits:
            if cells := bitset(cell for cell, mask in wanted if self.line.board.ranks(mask) >> rank & 1):
                low, high = self.shapes.having[levels[0]], self.shapes.having[levels[-1]]
                kinds = (kind for kind in (low & high, low & ~high, high & ~low) if kind)
                sparing |= without | sum(kind for kind in kinds if cells & ~self._blocking(kind, levels, places))
        return sparing

    def _where(self, seen: list[int], targets: int, ranks: list[int]) -> str:
        board, cells = self.line.board, bitset(seen) | targets
        subject = "On the line they fit" if ranks[1:] else "On the line it fits"
        if house := next((house for house in board.houses if not cells & ~house.bits), None):
            return f"{subject} only in {house.name}."
        verb = "see" if targets.bit_count() > 1 else "sees"
        places = line_cells(self.line, bitset(map(self.line.cells.index, seen)), "or")
        return f"{subject} only {places}, all of which {self._named(targets)} {verb}."

    def _split(self, sets: Sets, levels: int, targets: int) -> str:
        """Why cells that see only some of a digit's places still cannot hold it."""
        line, places, board = self.line, self.line.places(sets), self.line.board
        hemmed = [level for level in members(levels) if not targets & ~self._seeing_all[places[level]]]
        if line.scale.ranks[bitset(hemmed)] == line.scale.ranks[levels]:
            spots = [line.cells[i] for i in members(bitset(i for level in hemmed for i in members(places[level])))]
            return f"Its {line.scale.say(bitset(hemmed), 'and')} can lie only in {named(board, spots, 'or', 6)}."
        spots = [cell for cell, own in zip(line.cells, sets, strict=True) if own & levels]
        unseen = (bitset(cell for cell in spots if not line.rules.house_peers[cell] >> t & 1) for t in members(targets))
        homes = [next((h.name for h in board.houses if not cells & ~h.bits), "") for cells in unseen]
        verb = "do" if targets.bit_count() > 1 else "does"
        if all(homes):
            houses = listed(dict.fromkeys(homes), "or")
            return f"The places that {self._named(targets)} {verb} not see all lie in {houses}, which has room for one."
        return f"The places that {self._named(targets)} {verb} not see cannot take both signs without a repeat."

    def _named(self, cells: int) -> str:
        return named(self.line.board, members(cells), most=4)
