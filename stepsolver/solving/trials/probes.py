"""Which suppositions break a rule, remembered from one position to the next."""

from collections.abc import Iterator, Sequence
from itertools import compress
from math import log2
from operator import and_, invert, ne
from typing import NamedTuple

from stepsolver.engine.engine import Engine
from stepsolver.engine.removals import removals_of
from stepsolver.engine.run import Run
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks, Removals
from stepsolver.model.facts import Fact, Related
from stepsolver.model.rules import Rules

_QUANTITY_SHARE = 0.1


class Guess(NamedTuple):
    """The supposition that a variable is in `mask`: a shade, a digit, a digit in a shade, or a quantity's values."""

    variable: int
    mask: int

    def removals(self, rules: Rules) -> Removals:
        return ((self.variable, rules.full[self.variable] & ~self.mask),)


class Probes:
    """The end of each guess from the position `base`.

    What followed from a guess still follows once more is known, so an old end is brought up to date, not redone.
    """

    def __init__(self, engine: Engine, base: Masks, ends: dict[Guess, tuple[int, Masks | None]] | None = None) -> None:
        self.engine, self.base, self._gone = engine, base, list(map(invert, base))
        self._ends = ends or {}
        self._version = 0
        self._tied = -1
        self._gains: dict[Removals, float] = {}
        self._runs: dict[Guess, Run] = {}

    def move_to(self, base: Masks, *, retied: bool = False) -> None:
        self.base, self._gone = base, list(map(invert, base))
        self._version += 1
        self._gains, self._runs = {}, {}
        if retied:
            self._tied = self._version

    def forget_ends(self) -> None:
        """Keep only which guesses break a rule."""
        self._ends = {guess: known for guess, known in self._ends.items() if known[1] is None}

    def weight(self, masks: Masks) -> int:
        """How many candidates the cells have."""
        return sum(map(int.bit_count, masks[: len(self.engine.board.cells)]))

    def run(self, guess: Guess) -> Run:
        return Run(self.engine, self.base, guess.removals(self.engine.rules))

    def short_run(self, guess: Guess, rounds: int) -> Run:
        """A guess followed for at least so many rounds. What-ifs and splits in one position share it."""
        if guess not in self._runs:
            self._runs[guess] = self.run(guess)
        run = self._runs[guess]
        run.follow(rounds + 1 - len(run.trail))
        return run

    def within(self, base: Masks) -> "Probes":
        """Probes for a position inside a trial. They start from what is known here."""
        return Probes(self.engine, base, {guess: (-2, end) for guess, (_, end) in self._ends.items()})

    def end(self, guess: Guess) -> Masks | None:
        """All that follows from a guess, or None if it breaks a rule."""
        version, masks = self._ends.get(guess, (self._version, self.base))
        if masks is self.base:
            cuts = [(guess.variable, ~guess.mask)]
        elif masks is None or version == self._version:
            return masks
        else:
            self.engine.clock.spend(5)
            cuts = list(compress(enumerate(gone := list(map(and_, masks, self._gone))), gone))
        masks = masks.copy()
        end = masks if self.engine.settle(masks, cuts, self.engine.relating * (version < self._tied)) else None
        self._ends[guess] = (self._version, end)
        return end

    def disturbed(self, guess: Guess) -> bool:
        """Whether a guess is new, or its end and all that was learnt since have narrowed the same variable.

        Few other guesses have come to break a rule.
        """
        version, end = self._ends.get(guess, (0, None))
        if end is None or version == self._version:
            return True
        self.engine.clock.work += 4
        return any(now & ~own for now, own in compress(zip(self.base, end, strict=True), map(and_, end, self._gone)))

    def denied(self, guess: Guess) -> Masks | None:
        """All that follows if a guess is false."""
        masks = self.base.copy()
        return masks if self.engine.settle(masks, [guess]) else None

    def doubt(self, masks: Masks) -> float:
        """How far a position is from solved, in bits. Quantities count for little, since they follow from the cells."""
        area = len(self.engine.board.cells)
        self.engine.clock.work += 8
        bits = list(map(log2, map(int.bit_count, masks)))
        return sum(bits[:area]) + _QUANTITY_SHARE * sum(bits[area:])

    def gain(self, *removals: tuple[int, int]) -> float:
        """How much doubt goes with these candidates, at once and as a result."""
        if removals not in self._gains:
            masks = self.base.copy()
            left = self.doubt(masks) if self.engine.settle(masks, removals) else 0
            self._gains[removals] = self.doubt(self.base) - left
        return self._gains[removals]

    def unlocked_by(self, facts: Sequence[Fact]) -> float:
        """A relation is worth the one bit of a shade."""
        return self.gain(*removals_of(self.engine.board, facts)) + sum(isinstance(fact, Related) for fact in facts)

    def failing(self, guesses: list[Guess]) -> Iterator[Guess | None]:
        """For each guess, itself if it breaks a rule, else None. A guess implied by one that survived is skipped."""
        digits, lone, light = self.engine.digits, self.engine.lone, self.engine.board.unshaded
        implied: list[list[int]] = [[] for _ in self.base]
        for guess in guesses:
            cell, mask = guess
            if any(not left & ~mask for left in implied[cell]):
                continue
            end = self.end(guess) or []
            yield None if end else guess
            self.engine.clock.spend(6)
            for cell in compress(self.engine.board.cells, map(ne, end, self.base)):
                left, now = end[cell], self.base[cell]
                if digits[left] in lone or (now > light and (left <= light or not left & light)):
                    implied[cell].append(left)

    def shades(self) -> list[Guess]:
        board = self.engine.board
        undecided = [cell for cell in board.cells if board.shade_of(self.base[cell]) is None]
        return [Guess(cell, shade) for cell in undecided for shade in (board.shaded, board.unshaded)]

    def digits(self) -> list[tuple[int, Guess]]:
        """Every digit still open, with the fewest alternatives that it has in its cell or in a house. Fewest first."""
        board, base = self.engine.board, self.base
        choices: dict[Guess, tuple[int, int]] = {}
        for house in self.engine.rules.houses:
            for rank in range(board.size):
                digit = board.spread(1 << rank)
                places = [cell for cell in house.cells if base[cell] & digit]
                for cell in places if len(places) > 1 else ():
                    own = board.ranks(base[cell]).bit_count()
                    guess, score = Guess(cell, digit), (min(len(places), own), own)
                    choices[guess] = min(score, choices.get(guess, score))
        self.engine.clock.spend(2 * len(choices) + 300)
        return [(score[0], guess) for guess, score in sorted(choices.items(), key=lambda item: item[1])]

    def pairs(self) -> list[Guess]:
        """Every digit in a shade, in cells where both are open."""
        board = self.engine.board
        cells = sorted(board.cells, key=lambda cell: self.base[cell].bit_count())
        return [
            Guess(cell, 1 << candidate)
            for cell in cells
            if board.ranks(mask := self.base[cell]).bit_count() > 1
            for candidate in members(board.spread(mask & mask >> board.size))
        ]

    def quantities(self) -> list[Guess]:
        """The least and the greatest value of each quantity that a propagator reads."""
        return [
            Guess(variable, end)
            for variable in range(len(self.engine.board.cells), len(self.base))
            if (mask := self.base[variable]) & mask - 1 and self.engine.reads(variable)
            for end in (mask & -mask, 1 << mask.bit_length() - 1)
        ]
