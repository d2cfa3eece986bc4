"""Primitives for a rule that applies only under some shadings of its cells."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from stepsolver.clues.builder import Builder, Line, Needs, cells_read
from stepsolver.model.board import Board
from stepsolver.model.primitives import (
    Allow,
    Case,
    Cases,
    Contains,
    Distinct,
    Links,
    Primitive,
    Run,
    Segments,
    Spaced,
    Total,
)
from stepsolver.words.phrases import listed, named

When = tuple[str, ...]
Piece = Callable[[Builder, Line], Sequence[Primitive]]


def condition_words(board: Board, when: When, count: int) -> str:
    """The shadings under which a rule applies to `count` cells, as in "both shaded"."""
    if count == 1:
        return listed((board.shade_word(word == "shaded") for word in when if word != "mixed"), "or") or "mixed"
    if when == ("shaded", "unshaded"):
        return "of one shade"
    each, mixed = ("both", "of opposite shades") if count == 2 else ("all", "of both shades")
    return listed((mixed if word == "mixed" else f"{each} {board.shade_word(word == 'shaded')}" for word in when), "or")


def conditional(builder: Builder, cells: Line, stated: Sequence[Primitive], when: When, says: str) -> list[Primitive]:
    """State that the primitives hold if the cells are shaded as `when` says. `says` is their rule as a clause."""
    if not stated:
        return []
    if cells_read(cells, stated) == cells:
        if len(cells) == 1 and all(isinstance(primitive, Allow) for primitive in stated):
            return [_conditional_cell(builder, rule, when) for rule in stated if isinstance(rule, Allow)]
        if len(cells) == 2 and all(isinstance(primitive, _PAIRWISE) for primitive in stated):
            return [_conditional_pair(builder, cells, stated, when, says)]
    subject = f"the shade{'s' * (len(cells) > 1)} of {named(builder.board, cells, most=4)}"
    cases = tuple(_shadings(builder, cells, stated, when))
    return [Cases(builder.source, cells_read(cells, stated), cases, subject, "condition")]


def _shadings(builder: Builder, cells: Line, stated: Sequence[Primitive], when: When) -> Iterator[Case]:
    board = builder.board
    for word in ("shaded", "unshaded", "mixed")[: 3 if len(cells) > 1 else 2]:
        needs = () if word == "mixed" else _all(cells, board.shade_mask(word == "shaded"))
        then = builder.simplified(stated, needs) if word in when else ()
        if then is None:
            continue
        if word == "mixed":
            count = builder.count(_all(cells, board.shaded), 1, len(cells) - 1, f"{board.shade_word(True)} cells")
            yield Case("mixed", (), (count, *then))
        else:
            yield Case(condition_words(board, (word,), len(cells)), needs, then)


def _all(cells: Line, mask: int) -> Needs:
    return tuple((cell, mask) for cell in cells)


def _conditional_cell(builder: Builder, rule: Allow, when: When) -> Allow:
    board = builder.board
    exempt = sum(board.shade_mask(word == "shaded") for word in ("shaded", "unshaded") if word not in when)
    return replace(rule, mask=rule.mask | exempt, says=f"{rule.says} if {condition_words(board, when, 1)}")


def _conditional_pair(builder: Builder, cells: Line, stated: Sequence[Primitive], when: When, says: str) -> Links:
    board, follows = builder.board, []
    for first in range(len(board.digits)):
        shaded = first >= board.size
        exempt = 0 if ("shaded" if shaded else "unshaded") in when else board.shade_mask(shaded)
        exempt |= 0 if "mixed" in when else board.shade_mask(not shaded)
        allowed = board.full
        for primitive in stated:
            allowed &= _partners(board, primitive, cells, first)
        follows.append(allowed | exempt)
    if len(stated) == 1 and isinstance(stated[0], Links):
        says = stated[0].says
    says = f"{says} if they are {condition_words(board, when, 2)}"
    return Links(builder.source, cells, tuple(follows), "other", says, builder.shared(cells) or board.digits)


_PAIRWISE = (Allow, Contains, Distinct, Links, Run, Spaced, Total)


def _partners(board: Board, primitive: Primitive, cells: Line, first: int) -> int:
    """What a primitive of at most these two cells allows in the second, given the first."""
    if isinstance(primitive, Links) and primitive.cells == cells:
        return primitive.follows[first]
    return board.mask_where(
        lambda second: _allows(board, primitive, [first if cell == cells[0] else second for cell in primitive.cells])
    )


def _allows(board: Board, primitive: Primitive, chosen: list[int]) -> bool:
    ranks = [candidate % board.size for candidate in chosen]
    match primitive:
        case Allow(mask=mask):
            return all(mask >> candidate & 1 for candidate in chosen)
        case Contains(ranks=wanted):
            return all(ranks.count(rank) >= wanted.count(rank) for rank in wanted)
        case Links(follows=follows):
            return bool(follows[chosen[0]] >> chosen[1] & 1)
        case Run(values=values) | Spaced(values=values):
            gap = abs(values[chosen[0]] - values[chosen[1]])
            return gap == 1 if isinstance(primitive, Run) else gap > 1
        case Total(tables=tables, low=low, high=high, negate=negate):
            return (low <= sum(table[c] for table, c in zip(tables, chosen, strict=True)) <= high) != negate
    return len(set(ranks)) == len(ranks)


def segments(builder: Builder, line: Line, closed: bool, when: When, state: Piece, says: str) -> Segments:
    """State that each segment obeys `state`, which reads no cell outside it."""

    @cache
    def piece(cells: Line, shaded: bool) -> tuple[Primitive, ...] | None:
        if when and ("shaded" if shaded else "unshaded") not in when:
            return ()
        mask = builder.board.shade_mask(shaded)
        return builder.simplified(state(replace(builder, within=mask), cells), _all(cells, mask))

    return Segments(builder.source, line, closed, piece, says)


def segment_cases(whole: Segments, builder: Builder) -> Iterator[Primitive]:
    """The same rule for segments whose primitives read cells off the line: each stretch is a segment or is not."""
    board = builder.board
    for cells, ends in stretches(whole.cells, whole.closed):
        for shaded in (True, False):
            if (then := whole.piece(cells, shaded)) == ():
                continue
            needs = _all(cells, board.shade_mask(shaded)) + _all(ends, board.shade_mask(not shaded))
            word = board.shade_word(shaded)
            broken = builder.count(needs, 0, len(needs) - 1, "cells that fit such a segment")
            cases = [Case(f"not one whole {word} segment", (), (broken,))]
            cases += [] if then is None else [Case(f"one whole {word} segment", needs, then)]
            subject = f"the shades of {named(board, cells, most=4)}"
            yield Cases(builder.source, cells_read(cells + ends, then or ()), tuple(cases), subject, "condition")


def stretches(line: Line, closed: bool) -> Iterator[tuple[Line, Line]]:
    """Every run of cells that could be a segment, with the cells just beyond its ends."""
    count = len(line)
    yield line, ()
    for start in range(count):
        for length in range(1, count if closed else min(count - 1, count - start) + 1):
            beyond = {place % count for place in (start - 1, start + length) if closed or 0 <= place < count}
            yield (line * 2)[start : start + length], tuple(line[place] for place in sorted(beyond))
