"""The sentences of fish, chains, wings, colouring, almost locked sets and forcing chains."""

from collections.abc import Sequence

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, House
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.techniques.classic.almost_locked import AlmostLocked
from stepsolver.techniques.classic.strong_links import Chain, Choice, Node, Strong
from stepsolver.words.digits import digits, place, spots
from stepsolver.words.phrases import capital, counted, listed


def _lines(lines: list[House]) -> str:
    return f"{lines[0].kind}s {listed(line.name.split()[-1] for line in lines)}"


def fish(board: Board, rank: int, base: list[House], cover: list[House], fins: int) -> str:
    digit, bases, covers = rank + board.low, _lines(base), _lines(cover)
    if not fins:
        return f"{capital(bases)} can hold {digit} only in {covers}, so they take the {digit} of each of those lines."
    return (
        f"Either the fin, {spots(board, fins, 'or')}, is {digit}, or {bases} can hold {digit} only in {covers} and "
        f"take the {digit} of each of those lines. Another cell there that sees the whole fin loses it either way."
    )


def _claim(board: Board, node: Node) -> str:
    """As in "r1c1 or r1c2 is 5"."""
    return f"{spots(board, node[1], 'or')} is {node[0] + board.low}"


def _consequence(grid: Grid, link: Strong) -> str:
    """What a link forces once its first end is false."""
    board, (rank, cells) = grid.board, link.on
    if link.house:
        return f"{link.house.name} has its {rank + board.low} in {spots(board, cells, 'or')}"
    if link.cells.bit_count() == 1:
        return _claim(board, link.on)
    left = union(grid.ranks[cell] for cell in members(link.cells)) & ~(1 << link.off[0])
    return f"{spots(board, link.cells)} hold {digits(board, left)}"


def chain(grid: Grid, links: Chain) -> str:
    board, first, last = grid.board, links[0].off, links[-1].on
    where, digit = spots(board, first[1], "or"), first[0] + board.low
    opening = f"If {where} is not {digit}" if first[1].bit_count() == 1 else f"If {digit} is not in {where}"
    closing = f"Thus {_claim(board, first)}" + (" in any case." if last == first else f", or {_claim(board, last)}.")
    return f"{opening}, {'; then '.join(_consequence(grid, link) for link in links)}. {closing}"


def blossom(grid: Grid, stem: int, petals: Sequence[Strong], ends: int) -> str:
    board = grid.board
    cases = "; if it is ".join(f"{petal.off[0] + board.low}, {_consequence(grid, petal)}" for petal in petals)
    return (
        f"{board.names[stem]} is {digits(board, grid.ranks[stem], 'or')}. If it is {cases}. "
        f"One of {spots(board, ends)} is {petals[0].on[0] + board.low} in any case."
    )


def turbot(board: Board, first: Strong, second: Strong) -> str:
    assert first.house and second.house
    digit = first.on[0] + board.low
    far, near, other_near, other_far = (place(board, node[1]) for node in (first.off, first.on, second.off, second.on))
    return (
        f"{capital(first.house.name)} has its {digit} in {far} or {near}, and {second.house.name} in {other_near} or "
        f"{other_far}. As {near} sees {other_near}, at least one of {far} and {other_far} is {digit}."
    )


def w_wing(board: Board, cells: int, rank: int, bridge: Strong) -> str:
    assert bridge.house
    hinge, other = bridge.on[0] + board.low, rank + board.low
    return (
        f"{spots(board, cells)} are each {listed(sorted((hinge, other)), 'or')}. {capital(bridge.house.name)} would "
        f"have no place for {hinge} if both were {hinge}, so one is {other}."
    )


def colours(board: Board, rank: int, one: int, other: int, clash: int) -> str:
    digit = rank + board.low
    ending = f"But {spots(board, clash)} see each other." if clash else f"No {digit} can see a cell of each set."
    return (
        f"Following the houses with two places for {digit}, it is either in all of {spots(board, one)} or in all of "
        f"{spots(board, other)}. {ending}"
    )


def remote_pair(board: Board, ranks: int, one: int, other: int) -> str:
    return (
        f"Cells that are each {digits(board, ranks, 'or')} differ where they see each other. That puts one digit in "
        f"{spots(board, one)} and the other in {spots(board, other)}, so a cell that sees both sets sees both digits."
    )


def _describe(board: Board, one: AlmostLocked) -> str:
    if one.cells.bit_count() == 1:
        return f"{spots(board, one.cells)} is {digits(board, one.ranks, 'or')}"
    return f"{spots(board, one.cells)} hold all but one of {digits(board, one.ranks)}"


def set_pair(board: Board, one: AlmostLocked, other: AlmostLocked, hinges: int, ranks: int) -> str:
    sets, hinge = f"{_describe(board, one)}; {_describe(board, other)}.", digits(board, hinges)
    if hinges.bit_count() == 1:
        must = f"one set misses {hinge} and must hold {digits(board, ranks)}"
        return f"{sets} Their places for {hinge} see each other, so {must}."
    return (
        f"{sets} For each of {hinge}, their places see each other. Each set therefore takes one of those, and holds "
        "all its other digits."
    )


def sue_de_coq(board: Board, hub: tuple[int, int], shares: list[tuple[House, int, int]]) -> str:
    wings = [
        f"In {house.name}, {spots(board, cells)} ({digits(board, ranks, 'or')}) must take "
        f"{counted(cells.bit_count() - (ranks & ~hub[1]).bit_count(), 'digit')} of these."
        for house, cells, ranks in shares
    ]
    return (
        f"{spots(board, hub[0])} draw on {digits(board, hub[1])}. {' '.join(wings)} That leaves just enough, so these "
        "cells use up all their digits."
    )


def split(board: Board, choice: Choice) -> str:
    """That one of a choice's candidates is true."""
    ranks, cells = map(bitset, zip(*(divmod(c, len(board.cells)) for c in choice.candidates), strict=True))
    if choice.house:
        return f"The {digits(board, ranks)} of {choice.house.name} is in {spots(board, cells, 'or')}."
    return f"{spots(board, cells)} is {digits(board, ranks, 'or')}."
