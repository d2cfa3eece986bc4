"""The classic basics in the form that trials need: singles, locked candidates and subsets as watchers."""

from collections.abc import Iterable, Iterator
from copy import copy
from operator import lshift
from typing import Self

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Board, House, Masks
from stepsolver.model.deduction import Marks
from stepsolver.model.rules import Rules
from stepsolver.techniques.houses.intersections import CLAIMING, POINTING
from stepsolver.techniques.houses.singles import HIDDEN_SINGLE_BOX, HIDDEN_SINGLE_LINE
from stepsolver.techniques.houses.subsets import HIDDEN, NAKED, tight_choices
from stepsolver.words.digits import a_digit
from stepsolver.words.phrases import capital, named, numbers

_MOST_REMEMBERED = 100_000


class _Planes(dict[int, int]):
    """A mask's ranks, spaced out so that shifting by a cell and adding gives each rank's set of cells."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __missing__(self, mask: int) -> int:
        board = self._board
        self[mask] = bitset(rank * len(board.cells) for rank in members(board.ranks(mask)))
        return self[mask]


class _DigitWatcher(Watcher):
    """Looks at one digit's places at a time, over the whole grid."""

    reads = "digits"

    def __init__(self, rules: Rules) -> None:
        self.rules, self.board, self.cells = rules, rules.board, tuple(rules.board.cells)
        self.cost = len(self.cells) // 3
        self._planes = _Planes(self.board)
        self._seen: dict[int, list[int] | None] = {}
        self._houses, self._peers = rules.houses, rules.peers

    def _confined_to(self, house: House) -> Self:
        """A copy that argues from one house, so that trimmed premises cannot come to rest on an uncited clue."""
        confined = copy(self)
        confined._houses, confined._seen = (house,), {}
        confined.clues = () if house.clue is None else (house.clue,)
        return confined

    def _affected(self, spots: int) -> list[int] | None:
        """The cells where something follows from one digit's places; None if a house has no place for it."""
        raise NotImplementedError

    def _by_rank(self, masks: Masks) -> Iterator[tuple[int, list[int] | None]]:
        packed = sum(map(lshift, map(self._planes.__getitem__, masks), self.cells))
        count, seen = len(masks), self._seen
        if len(seen) > _MOST_REMEMBERED:
            seen.clear()
        everywhere = (1 << count) - 1
        for rank in range(self.board.size):
            spots = packed >> rank * count & everywhere
            if spots not in seen:
                seen[spots] = self._affected(spots)
            if seen[spots] != []:
                yield rank, seen[spots]

    def _places(self, masks: Masks, house: House, rank: int) -> list[int]:
        digit = self.board.spread(1 << rank)
        return [cell for cell in house.cells if masks[cell] & digit]


class HiddenSingles(_DigitWatcher):
    technique = HIDDEN_SINGLE_LINE

    def _affected(self, spots: int) -> list[int] | None:
        lone = 0
        for house in self._houses:
            places = spots & house.bits
            if not places & (places - 1):
                if not places:
                    return None
                lone |= places
        return members(lone)

    def narrow(self, masks: Masks) -> Cuts | None:
        cuts: dict[int, int] = {}
        for rank, cells in self._by_rank(masks):
            if cells is None:
                return None
            others = ~self.board.spread(1 << rank)
            for cell in cells:
                if masks[cell] & others:
                    cuts.setdefault(cell, masks[cell] & others)
        return tuple(cuts.items())

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        return [(cut,) for cut in wanted]

    def _find(self, masks: Masks, wanted: Cuts | None) -> tuple[House, int] | None:
        board, houses = self.board, self._houses[::-1]
        if wanted is None:
            for house in houses:
                held = 0
                for cell in house.cells:
                    held |= masks[cell]
                if missing := board.unshaded ^ board.ranks(held):
                    return house, lowest(missing)
            return None
        cell, cut = wanted[0]
        ranks = members(board.ranks(masks[cell] & ~cut))
        options = ((house, rank) for house in houses if house.bits >> cell & 1 for rank in ranks)
        return next((pair for pair in options if self._places(masks, *pair) == [cell]), None)

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        if wanted and not masks[wanted[0][0]] & wanted[0][1]:
            return True
        found = self._find(masks, wanted)
        return found is not None and not (wanted and wanted[0][1] & self.board.spread(1 << found[1]))

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        found = self._find(masks, wanted)
        return found[0].cells if found else ()

    def focused(self, masks: Masks, wanted: Cuts | None) -> Watcher:
        found = self._find(masks, wanted)
        return self._confined_to(found[0]) if found else self

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        found = self._find(masks, wanted)
        assert found
        house, rank = found
        text = f"{capital(house.name)} has {'one' if wanted else 'no'} place left for {a_digit(self.board, rank)}."
        technique = HIDDEN_SINGLE_BOX if house.kind == "box" else HIDDEN_SINGLE_LINE
        return Reason(text, Marks((house.cells,)), technique, () if house.clue is None else (house.clue,))


class LockedCandidates(_DigitWatcher):
    """A cell that sees all of a digit's places in a house cannot hold it."""

    technique = POINTING
    _MOST_PLACES = 4

    def _victims(self, places: int) -> int:
        if not 1 < places.bit_count() <= self._MOST_PLACES:
            return 0
        seen, peers = -1, self._peers
        while places:
            low = places & -places
            seen &= peers[low.bit_length() - 1]
            places ^= low
        return seen

    def _affected(self, spots: int) -> list[int]:
        victims = 0
        for house in self._houses:
            victims |= self._victims(spots & house.bits)
        return members(victims & spots)

    def narrow(self, masks: Masks) -> Cuts:
        cuts: dict[int, int] = {}
        for rank, cells in self._by_rank(masks):
            for cell in cells or ():
                cuts[cell] = cuts.get(cell, 0) | masks[cell] & self.board.spread(1 << rank)
        return tuple(cuts.items())

    def _locks(self, masks: Masks, wanted: Cuts) -> list[tuple[House, int, int]] | None:
        """Houses, ranks and victims that account for all of `wanted`."""
        board, locks = self.board, []
        for rank in members(board.ranks(_union(masks, wanted))):
            left = bitset(cell for cell, cut in wanted if masks[cell] & cut & board.spread(1 << rank))
            for house in reversed(self._houses):
                if left & ~house.bits and (hit := left & self._victims(bitset(self._places(masks, house, rank)))):
                    locks.append((house, rank, hit))
                    left ^= hit
            if left:
                return None
        return locks

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        return [
            tuple((cell, masks[cell] & self.board.spread(1 << rank)) for cell in members(victims))
            for _, rank, victims in self._locks(masks, wanted) or ()
        ]

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        locks = self._locks(masks, wanted) if wanted else None
        return locks is not None and len(locks) < 2

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        return [cell for house, _, _ in self._locks(masks, wanted or ()) or () for cell in house.cells]

    def focused(self, masks: Masks, wanted: Cuts | None) -> Watcher:
        locks = self._locks(masks, wanted or ())
        if not locks or len(locks) > 1:
            return self
        house, rank, victims = locks[0]
        confined, places = self._confined_to(house), self._places(masks, house, rank)
        confined._peers = tuple(seen if cell in places else 0 for cell, seen in enumerate(self._peers))
        confined.clues += self.rules.sight_clues((place, victim) for place in places for victim in members(victims))
        return confined

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        locks = self._locks(masks, wanted or ())
        assert locks
        house, rank, victims = locks[0]
        places = self._places(masks, house, rank)
        clues = self.rules.sight_clues((place, victim) for place in places for victim in members(victims))
        return Reason(
            f"The {rank + self.board.low} of {house.name} is in {named(self.board, places, 'or')}, "
            f"which {named(self.board, members(victims))} {'sees' if victims.bit_count() == 1 else 'see'}.",
            Marks((house.cells,), candidates=tuple((cell, rank) for cell in places)),
            POINTING if house.kind == "box" else CLAIMING,
            clues if house.clue is None else (house.clue, *clues),
        )


def _union(masks: Masks, cuts: Cuts) -> int:
    union = 0
    for cell, cut in cuts:
        union |= masks[cell] & cut
    return union


class Subsets(Watcher):
    """Naked pairs and triples, and hidden pairs, in one house."""

    technique = NAKED[2]
    reads = "digits"
    cost = 12

    def __init__(self, board: Board, house: House) -> None:
        self.board, self.house, self.cells = board, house, house.cells
        self.clues = () if house.clue is None else (house.clue,)

    def _subsets(self, masks: Masks) -> Iterator[tuple[bool, int, int]]:
        """Whether it is naked, its cells and its ranks."""
        size, every = self.board.size, self.board.unshaded
        once = twice = thrice = 0
        small, empty = [], []
        for cell in self.cells:
            ranks = (masks[cell] | masks[cell] >> size) & every
            thrice |= twice & ranks
            twice |= once & ranks
            once |= ranks
            if (count := ranks.bit_count()) > 1:
                empty.append((1 << cell, ranks))
                if count < 4:
                    small.append(empty[-1])
        for count in (2, 3):
            if len(small) >= count and len(empty) > count:
                yield from ((True, cells, ranks) for cells, ranks in tight_choices(small, count, count))
        if (scarce := twice & ~thrice) & (scarce - 1):
            places = [(1 << r, sum(cell for cell, ranks in empty if ranks >> r & 1)) for r in members(scarce)]
            pairs = tight_choices([pair for pair in places if pair[1].bit_count() == 2], 2, 2)
            yield from ((False, cells, ranks) for ranks, cells in pairs)

    def _cuts(self, masks: Masks, naked: bool, cells: int, ranks: int) -> dict[int, int]:
        gone = self.board.spread(ranks) if naked else ~self.board.spread(ranks)
        return {cell: masks[cell] & gone for cell in self.cells if masks[cell] & gone and (cells >> cell & 1) != naked}

    def narrow(self, masks: Masks) -> Cuts:
        """Only the first subset that removes anything: the rest are found on the next call."""
        for subset in self._subsets(masks):
            if cuts := self._cuts(masks, *subset):
                return tuple(cuts.items())
        return ()

    def _find(self, masks: Masks, wanted: Cuts) -> tuple[bool, int, int] | None:
        for subset in self._subsets(masks):
            cuts = self._cuts(masks, *subset)
            if not any(masks[cell] & cut & ~cuts.get(cell, 0) for cell, cut in wanted):
                return subset
        return None

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        return wanted is not None and self._find(masks, wanted) is not None

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        found = self._find(masks, wanted or ())
        assert found
        naked, cells, ranks = found
        where, digits = named(self.board, members(cells)), numbers(self.board.digits_in(ranks), "and")
        claim = f"{where} use up {digits}" if naked else f"{digits} fit only in {where}"
        marks = Marks((self.cells,), cells=tuple(members(cells)))
        return Reason(f"In {self.house.name}, {claim}.", marks, (NAKED if naked else HIDDEN)[cells.bit_count()])


def propagators(rules: Rules) -> list[Watcher]:
    found = [HiddenSingles(rules), LockedCandidates(rules), *(Subsets(rules.board, house) for house in rules.houses)]
    for watcher in found:
        watcher.used = "trials"
    return found
