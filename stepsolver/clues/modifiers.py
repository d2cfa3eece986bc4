"""Clues that take the modifiers: `each` cuts a clue into pieces, and `when` decides which of them apply."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import ClassVar, Literal

from stepsolver.clues.base import Placed, Reading, refuse_repeats, require_shading
from stepsolver.clues.builder import Builder, Line, joined, once
from stepsolver.clues.conditions import condition_words, conditional, segment_cases, segments
from stepsolver.clues.notation import TypeNames, When, Word
from stepsolver.model.board import Board
from stepsolver.model.errors import UnsupportedError
from stepsolver.model.primitives import Allow, Primitive
from stepsolver.words.phrases import counted, listed

Repeats = Literal["never", "closing", "anywhere"]

_LONGEST_OUTWARD_SEGMENTS = 24


class Local(Placed):
    """A type supplies `clause`, `accepts` and `piece` for one list of cells; the modifiers are handled here.

    preposition:  opens the rule, as in "On a renban".
    shape:        how the clue is named: a "line" by its start, a "pair" by both cells, an "area" by its first cell.
    fewest:       the fewest cells that it may list.
    repeats:      whether a cell may be listed again: never, only to close a loop, or anywhere.
    ignores_sign: the rule holds just the same when every value is negated.
    """

    preposition: ClassVar[str] = "On"
    shape: ClassVar[Literal["line", "pair", "area"]] = "line"
    fewest: ClassVar[int] = 1
    repeats: ClassVar[Repeats] = "never"
    ignores_sign: ClassVar[bool] = False

    each: Word[Literal["cell", "pair", "segment"]] | None = None
    when: When = ()

    # What a clue type supplies

    def clause(self, board: Board) -> str:
        """The rule of one piece."""
        raise NotImplementedError

    def accepts(self, grid: Reading, cells: Line) -> bool:
        """The plain check of one piece."""
        raise NotImplementedError

    def piece(self, builder: Builder, cells: Line) -> Iterable[Primitive]:
        """The primitives of one piece."""
        raise NotImplementedError

    def label(self) -> str:
        """The words between "the" and the place in its name."""
        return self.noun

    def kind_words(self) -> str:
        """Any clue that works like this one, as in "a renban"."""
        return f"{'an' if self.noun[0] in 'aeiouX' else 'a'} {self.noun}"

    def longest(self, board: Board) -> int | None:
        """The most cells that a piece can have and still be filled, if there is a limit."""
        return None

    def looks_outward(self) -> bool:
        """Whether a piece reads cells other than its own."""
        return False

    def piece_work(self, board: Board) -> int:
        return 1

    def line(self, board: Board) -> Line:
        return self.cells

    # What a clue that selects cells replaces

    def obeyed(self, grid: Reading, cells: Line) -> bool:
        return self.accepts(grid, cells)

    def whole_piece(self, builder: Builder, cells: Line) -> list[Primitive]:
        longest = self.longest(builder.board)
        return [builder.impossible(cells)] if longest and len(cells) > longest else list(self.piece(builder, cells))

    def proviso(self, board: Board) -> str:
        """What follows the clause, from its comma on."""
        return ""

    def reads_every_cell(self) -> bool:
        return True

    # Pieces

    def pieces(self, board: Board) -> list[Line]:
        """The pieces, unless they are segments."""
        line = self.line(board)
        if self.each == "cell":
            return [(cell,) for cell in once(line) or board.cells]
        if self.each == "pair":
            return list(pairwise(line)) if line else adjacent_pairs(board)
        return [line if self.repeats == "anywhere" else once(line)]

    def work(self, board: Board) -> int:
        pieces = len(self.line(board)) ** 2 if self.each == "segment" else len(self.pieces(board))
        return pieces * self.piece_work(board) + len(self.cells)

    def work_in_a_case(self, board: Board) -> int:
        """Every stretch that could be a segment is then spelled out."""
        return self.work(board) * (len(self.line(board)) if self.each == "segment" else 1)

    def is_shade_blind(self, board: Board) -> bool:
        same_values = self.unit(board) == "digit" or (self.ignores_sign and board.factor == -1)
        even_handed = ("shaded" in self.when) == ("unshaded" in self.when) and not self.stated_shades()
        return same_values and even_handed

    def check(self, grid: Reading) -> bool:
        by_shade = self.each == "segment"
        pieces = runs(self.line(grid.board), grid.shaded) if by_shade else self.pieces(grid.board)
        return all(self.obeyed(grid, cells) for cells in pieces if self._applies(grid, cells))

    def _applies(self, grid: Reading, cells: Line) -> bool:
        shades = {grid.shaded[cell] for cell in cells}
        return (
            not self.when or ("mixed" if len(shades) > 1 else "shaded" if True in shades else "unshaded") in self.when
        )

    def state(self, builder: Builder) -> Iterable[Primitive]:
        board, line = builder.board, self.line(builder.board)
        if self.each == "segment":
            closed = is_loop(line) and len(line) > 3
            clause = self.clause(board) if self.shape == "line" else self.pair_clause(board)
            says = f"within {self._each_run(board)}, {clause}{self.proviso(board)}"
            whole = segments(builder, once(line), closed, self.when, self.whole_piece, says)
            return segment_cases(whole, builder) if self.looks_outward() else [whole]
        stated = [rule for cells in self.pieces(board) for rule in self._conditional_piece(builder, cells)]
        if self.each == "cell":
            return _pooled(builder, stated)
        return joined(stated) if self.each == "pair" and line else stated

    def _conditional_piece(self, builder: Builder, cells: Line) -> list[Primitive]:
        if name := self._piece_name(builder.board, cells):
            builder = builder.named(name)
        stated, says = self.whole_piece(builder, cells), self.pair_clause(builder.board) + self.proviso(builder.board)
        return conditional(builder, once(cells), stated, self.when, says) if self.when else stated

    def pair_clause(self, board: Board) -> str:
        """The rule of a piece of two cells, with any number that the clause leaves to the drawing."""
        return self.clause(board)

    # Words

    def _piece_name(self, board: Board, cells: Line) -> str:
        return f"the {self.label()} at {board.names[cells[0]]}" if self.each == "cell" else ""

    def names(self, board: Board) -> Iterable[str]:
        places = list(self.places(board))
        yield from (f"the {self.label()} {place}" for place in places)
        if self.when:
            words = condition_words(board, self.when, 1 if self.each in ("cell", "segment") else 3).removeprefix("all ")
            yield from (f"the {self.label()} {place} (for cells {_that_are(words)})" for place in places)

    def places(self, board: Board) -> Iterable[str]:
        names = [board.names[cell] for cell in once(self.cells)]
        if not names:
            yield "rule"
        elif self.shape == "pair" and len(names) == 2:
            yield f"between {names[0]} and {names[1]}"
        else:
            yield f"{'at' if self.shape == 'area' or len(names) == 1 else 'from'} {names[0]}"
            if len(names) > 1:
                yield f"from {names[0]} to {names[-1]}"
            if len(names) > 2:
                yield f"from {names[0]} via {names[1]} to {names[-1]}"

    def says(self, board: Board) -> str:
        return f"{self.scope(board)}, {self.clause(board)}{self.proviso(board)}"

    def scope(self, board: Board) -> str:
        """Where the rule applies, as in "on a renban whose cells are all shaded"."""
        line = self.line(board)
        clue = self.kind_words()
        count = {"cell": 1, "segment": 1, "pair": 2, None: min(len(line), 2 if self.shape == "pair" else 3)}[self.each]
        words = condition_words(board, self.when, count if count != 2 or self.each or self.shape == "pair" else 3)
        if self.each is None:
            subject = "cell is" if count == 1 else "cells are"
            return f"{self.preposition.lower()} {clue}" + (f" whose {subject} {words}" if self.when else "")
        if self.each == "segment":
            return f"within {self._each_run(board)} along {clue}"
        if self.each == "cell":
            return f"in each {words + ' ' if self.when else ''}cell of {clue if line else 'the grid'}"
        if not line:
            return f"where two adjacent cells are {words}" if self.when else "in any two adjacent cells"
        return f"where two neighbours on {clue} are {words}" if self.when else f"in any two neighbours on {clue}"

    def _each_run(self, board: Board) -> str:
        return f"each run of {f'{condition_words(board, self.when, 1)} cells' if self.when else 'one shade'}"

    # Faults

    def vet(self, board: Board) -> None:
        super().vet(board)
        if self.when or self.each == "segment":
            require_shading(board, "`when`" if self.when else '`each = "segment"`')
        line = self.line(board)
        if not line:
            if self.each not in ("cell", "pair"):
                raise ValueError('`cells` is missing. List them, as in cells = "r1c1 r1c2".')
        elif self.each == "segment":
            self._vet_segments(board, line)
        elif self.each is None:
            self._vet_whole(board, line)
        elif self.each == "pair" and len(line) < 2:
            raise ValueError('`each = "pair"` needs at least two cells.')

    def _vet_segments(self, board: Board, line: Line) -> None:
        refuse_repeats(board, line[:-1] if is_loop(line) else line)
        if self.looks_outward() and len(line) > _LONGEST_OUTWARD_SEGMENTS:
            limit = f"at most {_LONGEST_OUTWARD_SEGMENTS} cells"
            raise UnsupportedError(f"A line whose segments read cells off the line may have {limit}, not {len(line)}.")

    def _vet_whole(self, board: Board, line: Line) -> None:
        if self.repeats != "anywhere":
            refuse_repeats(board, line[:-1] if self.repeats == "closing" and is_loop(line) else line)
        if self.shape == "pair" and len(line) != 2:
            advice = ' For a line of them, add each = "pair".' if len(line) > 2 else ""
            raise ValueError(f"`cells` must list two cells, not {len(line)}.{advice}")
        if len(line) < self.fewest:
            raise ValueError(f"`cells` must list at least {counted(self.fewest, 'cell')}, not {len(line)}.")

    def vet_alone(self, board: Board) -> None:
        line, longest = self.line(board), self.longest(board)
        if longest and len(once(line)) > longest and not (self.each or self.when) and self.reads_every_cell():
            raise ValueError(
                f"It has {len(once(line))} cells and is too long to fill: "
                f"this puzzle's {self.unit(board)}s can fill at most {longest}."
            )


class Negatable(Local):
    """A clue that takes `negate`. Over all adjacent pairs it then skips `exempt`, those that carry a clue."""

    hidden = Local.hidden | {"exempt"}

    negate: bool = False
    skip: TypeNames | None = None
    exempt: frozenset[frozenset[int]] = frozenset()

    def skipped_types(self) -> tuple[str, ...]:
        """The types whose pairs are exempt; none unless this is a negative constraint on the whole grid."""
        if not self._is_negative_constraint():
            return ()
        return (self.type_name,) if self.skip is None else self.skip

    def _is_negative_constraint(self) -> bool:
        return self.negate and self.each == "pair" and not self.cells

    def pieces(self, board: Board) -> list[Line]:
        return [cells for cells in super().pieces(board) if frozenset(cells) not in self.exempt]

    def names(self, board: Board) -> Iterable[str]:
        names = super().names(board)
        return (name.replace("the missing ", "the negative ") for name in names) if not self.cells else names

    def _piece_name(self, board: Board, cells: Line) -> str:
        if self.shape == "pair" and self._is_negative_constraint():
            return f"the {self.label()} between {board.names[cells[0]]} and {board.names[cells[1]]}"
        return super()._piece_name(board, cells)

    def scope(self, board: Board) -> str:
        if not self.exempt:
            return super().scope(board)
        marks = listed((name.replace("-", " ") for name in self.skipped_types()), "or")
        return f"{super().scope(board)} {'and have' if self.when else 'with'} no {marks} between them"

    def vet(self, board: Board) -> None:
        super().vet(board)
        if self.skip is not None and not self._is_negative_constraint():
            raise ValueError('`skip` goes with negate = true, each = "pair" and no `cells`.')


def _that_are(words: str) -> str:
    return words if words.startswith("of ") else f"that are {words}"


def _pooled(builder: Builder, stated: Sequence[Primitive]) -> list[Primitive]:
    """One Allow for all the cells that are allowed the same."""
    groups: dict[tuple[int, str], list[int]] = {}
    for rule in stated:
        if isinstance(rule, Allow):
            groups.setdefault((rule.mask, rule.says), []).extend(rule.cells)
    pooled = [builder.allow(tuple(cells), mask, says) for (mask, says), cells in groups.items()]
    return [*pooled, *(rule for rule in stated if not isinstance(rule, Allow))]


def adjacent_pairs(board: Board) -> list[Line]:
    return [(cell, other) for cell in board.cells for other in board.neighbours[cell] if cell < other]


def is_loop(line: Line) -> bool:
    return len(line) > 2 and line[0] == line[-1]


def runs(line: Line, kinds: Sequence[object]) -> list[Line]:
    """The longest runs of cells of one kind along a line. On a loop, a run may cross the join."""
    loop = is_loop(line)
    found = [tuple(run) for _, run in groupby(line[:-1] if loop else line, kinds.__getitem__)]
    if loop and len(found) > 1 and kinds[found[0][0]] == kinds[found[-1][0]]:
        return [found[-1] + found[0], *found[1:-1]]
    return found
