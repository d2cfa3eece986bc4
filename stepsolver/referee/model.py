"""A puzzle's rules as one SAT formula."""

from functools import cached_property

from stepsolver.model import primitives as p
from stepsolver.model.board import Masks
from stepsolver.model.clock import Clock
from stepsolver.model.facts import Excludes, Fact, Related, excluded
from stepsolver.model.properties import properties_of, property_name
from stepsolver.model.quantities import IslandHeight, IslandSize, Quantity, UnknownValue
from stepsolver.model.rules import Rules
from stepsolver.referee import lines, parity, quantities, shading, spread, sums
from stepsolver.referee.areas import AreaRule
from stepsolver.referee.cells import Cells
from stepsolver.referee.formula import FALSE, TRUE, Formula
from stepsolver.referee.islands import IslandRules
from stepsolver.referee.numbers import Arithmetic, Number
from stepsolver.referee.totals import Totals


class Model:
    """The base rules over the candidates in `domains`, and the clues.

    In a `switched` model a clue holds only while its `switch` is assumed, and is encoded when that is first asked for.
    A quantity is encoded when a fact first mentions it. In an `itemised` model the base rules have switches too:
    `houses` and `properties` give them by name.
    """

    def __init__(
        self, rules: Rules, clock: Clock, domains: Masks | None = None, switched: bool = False, itemised: bool = False
    ) -> None:
        board = rules.board
        self.rules, self.formula = rules, Formula(clock)
        self.grid = Cells(self.formula, board, domains or [board.full] * len(board.cells))
        self.numbers = Arithmetic(self.formula)
        self.houses = {house.name: self.formula.new() if itemised else TRUE for house in board.houses}
        self.properties = {name: self.formula.new() if itemised else TRUE for name in properties_of(rules)}
        self._proving_totals = switched and bool(rules.all(p.Total))
        if self._proving_totals:
            parity.of_houses(self.grid, self.houses.values())
        self.totals = Totals(self.grid, self.numbers)
        self.areas: dict[int | None, list[AreaRule]] = {}
        """The rules for every area that are encoded so far, by clue."""
        self._quantities: dict[Quantity, Number] = {}
        self._choices: dict[tuple[p.Cases, int], list[int]] = {}
        self._segment_totals: dict[tuple[p.EqualSegments, int], list[tuple[int, Number]]] = {}
        self._unknowns = {unknown: self.numbers.ordered(unknown.values) for unknown in rules.unknowns}
        self._waiting: dict[int | None, list[p.Primitive]] = {}
        for rule in rules.primitives:
            self._waiting.setdefault(rule.source.clue, []).append(rule)
        self._switches = {clue: self.formula.new() if switched and clue is not None else TRUE for clue in self._waiting}
        self.grid.houses(list(self.houses.values()))
        both = self.formula.all_of(*(self._property(p.Connected, shaded) for shaded in (True, False)))
        if both != FALSE:
            shading.both_connected(self.grid, both)
        for clue in [None] if switched else list(self._waiting):
            self.switch(clue)

    def switch(self, clue: int | None) -> int:
        stated = self._waiting.pop(clue, ())
        for rule in stated:
            self._encode(rule, self.properties[property_name(rule)] if clue is None else self._switches[clue])
        for shaded in (True, False) if stated and clue is not None else ():
            if (both := self.formula.all_of(self._switches[clue], self._property(p.Connected, shaded))) != FALSE:
                spread.one_component(self.grid, stated, shaded, both)
        return self._switches.get(clue, TRUE)

    def literal(self, fact: Fact) -> int:
        if isinstance(fact, Related):
            return self.grid.opposite(fact.cell, fact.other) * (1 if fact.opposite else -1)
        if isinstance(fact, Excludes):
            if fact.quantity not in self._quantities:
                self._quantities[fact.quantity] = self._number(fact.quantity)
            return quantities.excludes(self.formula, self._quantities[fact.quantity], fact)
        return -self.grid.within(fact.cell, excluded(self.rules.board, fact))

    def _property(self, kind: type[p.Connected | p.NoBlock], shaded: bool) -> int:
        """The guard under which the shading has a property, for a lemma that needs it."""
        rules = (rule for rule in self.rules.all(kind) if rule.source.clue is None and rule.shaded == shaded)
        return self.formula.any_of(self.properties[property_name(rule)] for rule in rules)

    def _number(self, quantity: Quantity) -> Number:
        """The grid alone defines the measures of an island. The others mean something only while their clue holds."""
        if isinstance(quantity, UnknownValue):
            return self._unknowns[quantity.unknown]
        if isinstance(quantity, IslandHeight):
            return self._islands.height(quantity.cell, TRUE)
        rule, guard = quantity.rule, self.switch(quantity.rule.source.clue)
        if isinstance(quantity, IslandSize):
            return self._islands.size(quantity.cell)
        match rule:
            case p.Cases():
                return quantities.case_held(self.formula, self.numbers, self._choices[rule, guard], guard)
            case p.Run():
                meanings = [(guard, quantities.lowest_value(self.grid, quantity, rule))]
            case p.Sight():
                meanings = [(guard, quantities.sight_length(self.grid, quantity, rule))]
            case p.EqualSegments():
                meanings = self._segment_totals[rule, guard] + sums.whole_loop(self.grid, self.numbers, rule, guard)
            case _:
                raise TypeError(f"the referee cannot encode a {type(quantity).__name__}")
        return quantities.tied(self.formula, self.numbers, quantity, meanings)

    @cached_property
    def _islands(self) -> IslandRules:
        no_repeats = (self._switches[rule.source.clue] for rule in self.rules.all(p.Islands) if rule.distinct)
        return IslandRules(self.grid, self.numbers, self.formula.any_of(no_repeats), self._property(p.Connected, True))

    def _encode(self, rule: p.Primitive, guard: int) -> None:
        grid, numbers = self.grid, self.numbers
        self.formula.clock.check()
        match rule:
            case p.Allow():
                for cell in rule.cells:
                    self.formula.add(-guard, grid.within(cell, rule.mask))
            case p.Distinct():
                grid.distinct(rule.cells, guard)
            case p.Links():
                lines.links(grid, rule, guard)
            case p.Run():
                lines.run(grid, rule, guard)
            case p.Spaced():
                lines.spaced(grid, rule, guard)
            case p.Scan():
                lines.scan(grid, rule, guard)
            case p.Contains():
                sums.contains(grid, numbers, rule, guard)
            case p.Total():
                self.totals.total(rule, guard)
                if self._proving_totals:
                    parity.of_total(self.grid, rule, guard)
            case p.Sight():
                sums.sight(grid, numbers, rule, guard)
            case p.EqualSegments():
                self._segment_totals[rule, guard] = sums.equal_segments(grid, numbers, rule, guard)
            case p.Cases():
                self._cases(rule, guard)
            case p.Unknowns():
                for group in rule.groups:
                    for value in sorted({value for unknown in group for value in unknown.values}):
                        self.formula.at_most_one([self._has(unknown, value) for unknown in group], guard)
            case p.Segments():
                self._segments(rule, guard)
            case p.Connected():
                shading.connected(grid, rule.shaded, guard, self._property(p.NoBlock, not rule.shaded))
            case p.NoBlock():
                shading.no_block(grid, rule.shaded, guard)
            case p.ReachBorder():
                shading.reach_border(grid, rule.shaded, guard)
                # The path that joins one diagonal of a checkerboard would shut in a cell of the other.
                if (both := self.formula.all_of(guard, self._property(p.Connected, not rule.shaded))) != FALSE:
                    shading.no_checkerboard(grid, both)
            case p.NoDiagonal():
                shading.no_checkerboard(grid, guard)
            case p.NoTouch():
                shading.no_touch(grid, rule, guard)
            case p.PerHouse():
                shading.per_house(grid, numbers, rule, guard)
            case p.PerDigit():
                shading.per_digit(grid, numbers, rule, guard)
            case p.Shape():
                shading.shape(grid, numbers, rule, guard)
            case p.Island():
                self._islands.island(rule, guard)
            case p.Islands():
                self._islands.islands(rule, guard)
            case p.Areas():
                unknown = self._unknowns[rule.unknown] if rule.unknown else None
                self.areas.setdefault(rule.source.clue, []).append(AreaRule(grid, numbers, rule, guard, unknown))
            case p.Skyline():
                self._islands.skyline(rule, guard)
            case _:
                raise TypeError(f"the referee cannot encode a {type(rule).__name__}")

    def _cases(self, rule: p.Cases, guard: int) -> None:
        self._choices[rule, guard] = choices = [FALSE] * len(rule.cases)
        for index, case in enumerate(rule.cases):
            needs = [self.grid.within(cell, mask) for cell, mask in case.needs]
            if FALSE not in needs:
                choices[index] = choice = self.formula.new()
                for need in (guard, *needs):
                    self.formula.add(-choice, need)
                for inner in case.then:
                    self._encode(inner, choice)
        self.formula.add(-guard, *choices)
        if rule.unknown:
            for value, choice in zip(rule.unknown.values, choices, strict=True):
                self.formula.equate(choice, self._has(rule.unknown, value), guard)

    def _has(self, unknown: p.Unknown, value: int) -> int:
        number = self._unknowns[unknown]
        return self.formula.all_of(number.at_least(value), -number.at_least(value + 1))

    def _segments(self, rule: p.Segments, guard: int) -> None:
        for shaded in (True, False):
            has = [self.grid.shade(cell, shaded) for cell in rule.cells]
            if rule.closed:
                self._piece(rule.piece(rule.cells, shaded), self.formula.all_of(guard, *has))
            for start in range(len(has)):
                opens = self.formula.all_of(guard, -has[start - 1] if start or rule.closed else TRUE)
                self._segments_from(rule, start, shaded, opens)

    def _segments_from(self, rule: p.Segments, start: int, shaded: bool, opens: int) -> None:
        """State the rule of each segment that may begin here, and bar those longer than any that can be."""
        line = rule.cells[start:] + (rule.cells[:start] if rule.closed else ())
        has = [self.grid.shade(cell, shaded) for cell in line] + [FALSE]
        longest = min(has.index(FALSE), len(line) - rule.closed) if opens != FALSE else 0
        self.formula.clock.check()
        pieces = [rule.piece(line[:length], shaded) for length in range(1, longest + 1)]
        while pieces and pieces[-1] is None:
            pieces.pop()
        for index, piece in enumerate(pieces):
            opens = self.formula.all_of(opens, has[index])
            self._piece(piece, self.formula.all_of(opens, -has[index + 1]))
        self.formula.add(-opens, -has[len(pieces)])

    def _piece(self, piece: tuple[p.Primitive, ...] | None, guard: int) -> None:
        if piece is None:
            self.formula.add(-guard)
        elif guard != FALSE:
            for rule in piece:
                self._encode(rule, guard)
