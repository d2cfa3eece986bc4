"""Digits that a renban or nabner must hold, and the cells that therefore cannot."""

from collections.abc import Iterable
from functools import cached_property

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks
from stepsolver.model.memo import Memo, intersections
from stepsolver.techniques.renban import catalogue
from stepsolver.techniques.renban.line import Line, Sets
from stepsolver.techniques.renban.shapes import Shapes
from stepsolver.techniques.renban.value_words import Grounds, line_cells
from stepsolver.words.clauses import all_of, joined, seeing
from stepsolver.words.phrases import a_number, capital, listed, named

_MOST_CASES = 3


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

        def seeing_pairs(sides: tuple[int, int]) -> int:
            cells = -1
            for i in members(sides[0]):
                cells &= self._sight[i] | self._seeing_all[sides[1] & self.line.apart[1 << i]]
            return cells

        return Memo(seeing_pairs)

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
        grounds = Grounds(line, shapes, line.limits(shapes, sets, self.houses), self._sparing(sets, wanted))
        places, levels = line.places(sets), shapes.reach(grounds.left) & line.scale.of_ranks[bitset(ranks)]
        watched = bitset(level for level in members(levels) if not targets & ~self._seeing_all[places[level]])
        split = [rank for rank in ranks if not watched & line.scale.rank_levels[rank]]
        then = [self._where(self._spots(sets, watched), targets, len(ranks) - len(split))] if watched else []
        then += [self._squeezed(sets, split, targets)] if split else []
        text = grounds.always(self._held(levels, watched, ranks), " ".join(then))
        long = line.scale.signed and not line.spaced and not grounds.limits
        name = catalogue.HOUSE_PIGEONHOLE if split else catalogue.LONG_RENBAN if long else catalogue.LINE_POINTING
        cells = tuple(cell for cell, own in zip(line.cells, sets, strict=True) if own & (levels if split else watched))
        return Reason(text, Marks(cells=cells), grounds.technique(name))

    def _sparing(self, sets: Sets, wanted: Cuts) -> int:
        """The shapes that would let some wanted candidate stand."""
        places, sparing = self.line.places(sets), 0
        for rank, levels, without in self._digits:
            if cells := bitset(cell for cell, mask in wanted if self.line.board.ranks(mask) >> rank & 1):
                low, high = self.shapes.having[levels[0]], self.shapes.having[levels[-1]]
                kinds = (kind for kind in (low & high, low & ~high, high & ~low) if kind)
                sparing |= without | sum(kind for kind in kinds if cells & ~self._blocking(kind, levels, places))
        return sparing

    def _spots(self, sets: Sets, levels: int) -> int:
        return bitset(i for i, own in enumerate(sets) if own & levels)

    def _held(self, levels: int, watched: int, ranks: list[int]) -> str:
        """What the line must hold of each digit. The targets see every place for the levels in `watched`."""
        scale, held = self.line.scale, []
        for rank in ranks:
            own, digit = levels & scale.rank_levels[rank], rank + scale.low
            if not own & watched:
                held.append(f"two {digit}s")
            else:
                held.append(scale.say(own & watched) if own & ~watched else a_number(digit))
        return listed(held)

    def _where(self, spots: int, targets: int, count: int) -> str:
        line, board = self.line, self.line.board
        cells = bitset(line.cells[i] for i in members(spots)) | targets
        subject = f"On the line {'those' if count > 1 else 'that'} can lie only in"
        if house := next((house for house in board.houses if not cells & ~house.bits), None):
            return f"{subject} {house.name}."
        which = all_of(spots.bit_count(), "which")
        return f"{subject} {line_cells(line, spots, 'or')}, {which} {seeing(board, members(targets))}."

    def _squeezed(self, sets: Sets, ranks: list[int], targets: int) -> str:
        """Why cells that see only some of the places for a doubled digit still cannot hold it."""
        board, effects = self.line.board, dict[str, list[int]]()
        for target in members(targets):
            effects.setdefault(self._left_by(target, sets, ranks), []).append(target)
        digit = listed((a_number(rank + board.low) for rank in ranks), "or")
        cases = [f"{digit} in {named(board, cells, 'or', 4)} would {effect}" for effect, cells in effects.items()]
        if len(cases) > _MOST_CASES:
            cases[_MOST_CASES - 1 :] = ["the other cells do likewise"]
        return f"{capital(joined(cases))}."

    def _left_by(self, target: int, sets: Sets, ranks: list[int]) -> str:
        line, levels = self.line, self.line.scale.of_ranks[bitset(ranks)]
        unseen = [i for i in members(self._spots(sets, levels)) if not self._sight[i] >> target & 1]
        if len(unseen) < 2:
            return f"leave only {line.board.names[line.cells[unseen[0]]]} for both" if unseen else "leave them no place"
        if part := next((part for part in line.parts if not bitset(unseen) & ~part.bits), None):
            return f"force both into {part.house.name}"
        if lost := bitset(level for level in members(levels) if not any(sets[i] >> level & 1 for i in unseen)):
            return f"leave no place for {line.scale.say(lost)}"
        return "force them into cells that see each other"
