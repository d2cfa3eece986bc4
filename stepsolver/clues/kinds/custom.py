"""A setter's own rule as a clue. Its Python is run once, to make a table that the solver reads as a Scan."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from math import comb, perm
from typing import Any, ClassVar, NamedTuple

from stepsolver.clues.base import Reading
from stepsolver.clues.builder import Builder, Line, once
from stepsolver.clues.check import all_differ
from stepsolver.clues.modifiers import Local
from stepsolver.clues.plugins import describe
from stepsolver.model.bitset import members
from stepsolver.model.board import Board
from stepsolver.model.errors import PuzzleError, UnsupportedError
from stepsolver.model.machine import DEAD, Machine, TooLarge, minimal
from stepsolver.model.primitives import Distinct, Primitive, Scan, Source
from stepsolver.model.values import Value

MOST_PREDICATE_MOVES = 650_000
MOST_SCAN_MOVES = 250_000
MOST_STATES = 5_000

Settings = tuple[tuple[str, object], ...]


class Cell(NamedTuple):
    """What a rule may know of one cell."""

    digit: int
    value: Value
    shaded: bool


@cache
def _keywords(function: Callable[..., object]) -> dict[str, inspect.Parameter]:
    return {p.name: p for p in inspect.signature(function).parameters.values() if p.kind is p.KEYWORD_ONLY}


@dataclass(frozen=True, eq=False)
class Logic:
    name: str

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        return {key: parameter for function in self.functions() for key, parameter in _keywords(function).items()}

    def functions(self) -> Sequence[Callable[..., object]]:
        raise NotImplementedError

    def holds(self, cells: Sequence[Cell], settings: Settings) -> bool:
        raise NotImplementedError

    def machine(self, symbols: Sequence[Cell], length: int, settings: Settings) -> Machine:
        raise NotImplementedError

    def guarded(self, function: Callable[..., object], settings: Settings, verdict: bool) -> Callable[..., Any]:
        """The setter's function with its fields filled in, and with any failure as a message."""
        bound = partial(function, **{key: value for key, value in settings if key in _keywords(function)})
        file = getattr(getattr(function, "__code__", None), "co_filename", "")

        def call(*arguments: object) -> object:
            try:
                result = bound(*arguments)
                if not verdict:
                    hash(result)
                elif result is None:
                    raise PuzzleError("It returned None, not True or False.")
            except (Exception, SystemExit) as error:
                given = ", ".join(map(repr, arguments))[:300]
                raise PuzzleError(f'The rule "{self.name}" failed on {given}: {describe(error, file)}') from error
            return bool(result) if verdict else result

        return call

    def too_large(self, length: int, advice: str) -> UnsupportedError:
        return UnsupportedError(f'The rule "{self.name}" is too large to reason about on {length} cells. {advice}')


@dataclass(frozen=True, eq=False)
class Predicate(Logic):
    """Its states are the cells read so far."""

    test: Callable[..., object]
    unordered: bool
    distinct: bool

    def functions(self) -> Sequence[Callable[..., object]]:
        return [self.test]

    def holds(self, cells: Sequence[Cell], settings: Settings) -> bool:
        return bool(self.guarded(self.test, settings, True)(sorted(cells) if self.unordered else list(cells)))

    def machine(self, symbols: Sequence[Cell], length: int, settings: Settings) -> Machine:
        if self._moves(symbols, length) > MOST_PREDICATE_MOVES:
            most = max(n for n in range(length) if self._moves(symbols, n) <= MOST_PREDICATE_MOVES)
            tip = "" if self.unordered else " pass unordered=True if their order does not matter,"
            raise self.too_large(length, f"Here a predicate can take {most}. Use fewer cells,{tip} or use define_scan.")
        test = self.guarded(self.test, settings, True)

        def advance(state: tuple[Cell, ...], position: int, symbol: int) -> tuple[Cell, ...] | None:
            cell = symbols[symbol]
            if self.distinct and any(other.digit == cell.digit for other in state):
                return None
            return tuple(sorted((*state, cell))) if self.unordered else (*state, cell)

        return minimal(tuple[Cell, ...](), advance, lambda state: test(list(state)), length, range(len(symbols)))

    def _moves(self, symbols: Sequence[Cell], length: int) -> int:
        """How many moves it takes to list every filling, so that a hopeless rule is refused at once."""
        count, digits = len(symbols), len({cell.digit for cell in symbols})
        if self.distinct:
            states = [(comb if self.unordered else perm)(digits, n) * (count // digits) ** n for n in range(length)]
        else:
            states = [comb(count + n - 1, n) if self.unordered else count**n for n in range(length)]
        return count * sum(states)


@dataclass(frozen=True, eq=False)
class Stepper(Logic):
    start: Hashable
    step: Callable[..., object]
    accept: Callable[..., object]

    def functions(self) -> Sequence[Callable[..., object]]:
        return [self.step, self.accept]

    def holds(self, cells: Sequence[Cell], settings: Settings) -> bool:
        state, step = self.start, self.guarded(self.step, settings, False)
        for cell in cells:
            if (state := step(state, cell)) is None:
                return False
        return bool(self.guarded(self.accept, settings, True)(state))

    def machine(self, symbols: Sequence[Cell], length: int, settings: Settings) -> Machine:
        step, accept = self.guarded(self.step, settings, False), self.guarded(self.accept, settings, True)
        try:
            return minimal(
                self.start, lambda s, _, i: step(s, symbols[i]), accept, length, range(len(symbols)), MOST_SCAN_MOVES
            )
        except TooLarge:
            raise self.too_large(length, _FEWER_STATES) from None


_FEWER_STATES = "It has too many states: keep only what later cells need, and return None as soon as it is broken."


@lru_cache(maxsize=512)
def _machine(logic: Logic, symbols: tuple[Cell, ...], length: int, settings: Settings) -> Machine:
    machine = logic.machine(symbols, length, settings)
    if (states := sum(map(len, machine))) > MOST_STATES:
        advice = f"It must tell {states:,} partial fillings apart, and the limit is {MOST_STATES:,}. Use fewer cells."
        raise logic.too_large(length, advice)
    return machine


class OwnClue(Local):
    """`drawn_as` tells reports how to draw it."""

    logic: ClassVar[Logic]
    sentence: ClassVar[str]
    drawn_as: ClassVar[str]
    distinct: ClassVar[bool]

    def _settings(self) -> Settings:
        return tuple((key, getattr(self, f"own_{key}")) for key in self.logic.parameters)

    def clause(self, board: Board) -> str:
        return "no digit repeats, and " * self.distinct + self._sentence()

    def _sentence(self) -> str:
        return self.sentence.format(**dict(self._settings())).strip().rstrip(".")

    def is_shade_blind(self, board: Board) -> bool:
        return False

    def longest(self, board: Board) -> int | None:
        return board.size if self.distinct else None

    def accepts(self, grid: Reading, cells: Line) -> bool:
        if self.distinct and not all_differ(grid.digits[cell] for cell in cells):
            return False
        return self.logic.holds([Cell(grid.digits[c], grid.values[c], grid.shaded[c]) for c in cells], self._settings())

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        board, candidates = builder.board, members(builder.within)
        seen = [{c: Cell(board.digits[c], builder.tables[at][c], c >= board.size) for c in candidates} for at in cells]
        symbols = tuple(dict.fromkeys(symbol for own in seen for symbol in own.values()))
        moves = _machine(self.logic, symbols, len(cells), self._settings())
        if not moves[0]:
            return [builder.impossible(cells)]
        columns = [{candidate: symbols.index(symbol) for candidate, symbol in own.items()} for own in seen]

        def advance(state: Hashable, position: int, candidate: int) -> int | None:
            assert isinstance(state, int)
            after = moves[position][state][columns[position][candidate]] if candidate in candidates else DEAD
            return None if after == DEAD else after

        scan = Scan(builder.source, cells, 0, advance, lambda _: True, self._sentence())
        return [Distinct(builder.source, cells), scan] if self.distinct and len(cells) > 1 else [scan]

    def vet(self, board: Board) -> None:
        """Run the setter's code on every length of piece now, longest first, so that its faults are told on loading."""
        super().vet(board)
        line, masks = once(self.line(board)), [board.full]
        lengths = [len(cells) for cells in self.pieces(board)[:1]]
        if self.each == "segment":
            lengths = list(range(len(line), 0, -1))
            masks = [board.shade_mask(w == "shaded") for w in self.when or ("shaded", "unshaded") if w != "mixed"]
        for length in lengths:
            for mask in masks:
                builder = Builder(board, Source(None, "", ""), self.tables(board), mask)
                self.whole_piece(builder, tuple(range(length)))
