"""What follows, through links, from every place that a house has for a digit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import House, Masks
from stepsolver.model.deduction import MOST_CLUES, Marks
from stepsolver.model.memo import Memo
from stepsolver.model.rules import Rules
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import Arc, clues_of
from stepsolver.techniques.links.link_words import brief_rule_of
from stepsolver.words.clauses import LONGEST, joined
from stepsolver.words.phrases import a_number, counted, named, options


class Fields:
    """Sets of candidates across the whole grid in one integer, a mask's width for each cell."""

    def __init__(self, rules: Rules) -> None:
        self.board, self.width = rules.board, len(rules.board.values)
        self._seen = [bitset(peer * self.width for peer in members(peers)) for peers in rules.house_peers]
        self.sight: Memo[tuple[int, int], int] = Memo(lambda key: self._seen[key[0]] * self.board.spread(key[1]))
        """For a cell and one rank as a set, that digit in all that the cell sees."""

    def of(self, cuts: Iterable[tuple[int, int]]) -> int:
        return sum(mask << cell * self.width for cell, mask in cuts)

    def cuts(self, field: int) -> Iterator[tuple[int, int]]:
        while field:
            cell = lowest(field) // self.width
            yield cell, (mask := field >> cell * self.width & self.board.full)
            field ^= mask << cell * self.width


class Wherever(Watcher):
    """A candidate goes if each of a house's places for some digit would rule it out.

    A place does so by holding the digit, by seeing it, by a link to it, or by leaving a linked cell only one digit,
    which sees it. What sight alone gives is left to locked candidates.
    """

    technique = catalogue.WHEREVER
    used = "ladder"

    def __init__(self, fields: Fields, house: House, arcs: Mapping[int, Sequence[Arc]]) -> None:
        self.fields, self.board, self.house = fields, fields.board, house
        self.arcs = {cell: arcs.get(cell, ()) for cell in house.cells}
        every = [arc for own in self.arcs.values() for arc in own]
        self.cells = tuple(dict.fromkeys([*house.cells, *(arc.target for arc in every)]))
        self.clues = clues_of(arc.bond for arc in every)
        self.cost = 40 + 3 * len(every)

    def _ruled_out(self, masks: Masks, cell: int, rank: int, arcs: Iterable[Arc]) -> int:
        """What the digit rules out from one place."""
        board, width, sight = self.board, self.fields.width, self.fields.sight
        digit = board.spread(1 << rank)
        own, field = masks[cell] & digit, sight[cell, 1 << rank] | (board.full ^ digit) << cell * width
        for arc in arcs:
            allowed = arc.allows[own]
            field |= (board.full ^ allowed) << arc.target * width
            ranks = board.ranks(allowed & masks[arc.target])
            if not ranks & ranks - 1 and ranks != board.ranks(masks[arc.target]):
                field |= sight[arc.target, ranks]
        return field

    def _places(self, masks: Masks, rank: int) -> list[int]:
        digit = self.board.spread(1 << rank)
        return [cell for cell in self.house.cells if masks[cell] & digit]

    def _field(self, masks: Masks, rank: int) -> int:
        """What every place for a digit rules out, and not by sight alone."""
        places, field = self._places(masks, rank), ~self._digit_in_house[rank]
        if len(places) < 2:
            return 0
        for cell in places:
            if not (field := field & self._ruled_out(masks, cell, rank, self.arcs[cell])):
                return 0
        plain = -1
        for cell in places:
            plain &= self.fields.sight[cell, 1 << rank]
        few = len(self.clues) <= MOST_CLUES or len(clues_of(a.bond for c in places for a in self.arcs[c])) <= MOST_CLUES
        return field & ~plain if few else 0

    @cached_property
    def _digit_in_house(self) -> list[int]:
        board = self.board
        return [self.fields.of((c, board.spread(1 << rank)) for c in self.house.cells) for rank in range(board.size)]

    def narrow(self, masks: Masks) -> Cuts | None:
        field = 0
        for rank in range(self.board.size):
            field |= self._field(masks, rank)
        return tuple(self.fields.cuts(field))

    def shows(self, masks: Masks, wanted: Cuts | None) -> bool:
        return wanted is not None and self._rank(masks, wanted) is not None

    def _rank(self, masks: Masks, wanted: Cuts) -> int | None:
        """A digit whose places give all that is wanted."""
        goal = self.fields.of((cell, cut & masks[cell]) for cell, cut in wanted)
        return next((rank for rank in range(self.board.size) if not goal & ~self._field(masks, rank)), None)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        if self._rank(masks, wanted) is not None:
            return (wanted,)
        goal, parts = self.fields.of(wanted), []
        for rank in range(self.board.size):
            if part := goal & self._field(masks, rank):
                goal ^= part
                parts.append(tuple(self.fields.cuts(part)))
        return parts

    def _needed(self, masks: Masks, wanted: Cuts) -> tuple[int, dict[int, list[Arc]]]:
        """The digit, and for each of its places the arcs without which something wanted would stand."""
        rank, goal = self._rank(masks, wanted) or 0, self.fields.of((cell, cut & masks[cell]) for cell, cut in wanted)
        needed = {cell: list(self.arcs[cell]) for cell in self._places(masks, rank)}
        for cell, arcs in needed.items():
            for arc in arcs.copy():
                if not goal & ~self._ruled_out(masks, cell, rank, (other for other in arcs if other is not arc)):
                    arcs.remove(arc)
        return rank, needed

    def focused(self, masks: Masks, wanted: Cuts | None) -> Watcher:
        proven = wanted and self.shows(masks, wanted)
        return Wherever(self.fields, self.house, self._needed(masks, wanted)[1]) if wanted and proven else self

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        assert wanted is not None, "it never finds a rule broken"
        board, (rank, needed) = self.board, self._needed(masks, wanted)
        cases: dict[tuple[str, ...], list[int]] = {}
        for cell, arcs in needed.items():
            cases.setdefault(tuple(self._effects(masks, cell, rank, arcs, wanted)), []).append(cell)
        where = f"is in {named(board, needed, 'or')}" if len(needed) < 5 else f"has {counted(len(needed), 'place')}"
        sentences = [f"The {rank + board.low} of {self.house.name} {where}."]
        if bonds := [arc.bond for arcs in needed.values() for arc in arcs]:
            sentences.append(brief_rule_of(bonds))
        for effects, cells in cases.items():
            told = f"In {named(board, cells, 'or')} it {joined(effects)}."
            if len(" ".join(sentences)) + len(told) > LONGEST - 50:
                sentences.append("Each other place rules out the same.")
                break
            sentences.append(told)
        marks = Marks(areas=(self.house.cells,), candidates=tuple((cell, rank) for cell in needed))
        return Reason(" ".join(sentences), marks)

    def _effects(self, masks: Masks, cell: int, rank: int, arcs: Sequence[Arc], wanted: Cuts) -> Iterator[str]:
        """How the digit in one place rules out all that is wanted, as predicates."""
        board, fields = self.board, self.fields
        goal, own = fields.of(wanted), masks[cell] & board.spread(1 << rank)
        if cell in dict(wanted):
            goal &= ~fields.of([(cell, board.full)])
            yield "fills that cell"
        if seen := goal & fields.sight[cell, 1 << rank]:
            goal ^= seen
            yield f"sees {named(board, dict(fields.cuts(seen)), most=3)}"
        for arc in arcs:
            if barred := goal & fields.of([(arc.target, board.full ^ arc.allows[own])]):
                goal ^= barred
                yield f"bars {options(board, next(fields.cuts(barred))[1])} from {board.names[arc.target]}"
            ranks = board.ranks(arc.allows[own] & masks[arc.target])
            if not ranks:
                yield f"leaves nothing for {board.names[arc.target]}"
            elif ranks.bit_count() == 1 and (seen := goal & fields.sight[arc.target, ranks]):
                goal ^= seen
                forced = f"{a_number(board.digits_in(ranks)[0])} in {board.names[arc.target]}"
                yield f"puts {forced}, which sees {named(board, dict(fields.cuts(seen)), most=3)}"


def wherevers(rules: Rules, arcs: Mapping[int, Sequence[Arc]]) -> Iterator[Wherever]:
    fields = Fields(rules)
    return (Wherever(fields, house, arcs) for house in rules.board.houses if sum(c in arcs for c in house.cells) > 1)
