"""Sentences about blocks, the ends of lines, and digits that a shade carries."""

from collections.abc import Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board
from stepsolver.model.deduction import Marks
from stepsolver.model.facts import Related, Shade
from stepsolver.model.primitives import Links, Segments
from stepsolver.techniques.shading.related_words import given, traces_of
from stepsolver.words.phrases import listed, named, numbers, options


def window(board: Board, cells: tuple[int, ...], ban: Sequence[bool], last: int | None, checkered: str) -> Wording:
    """`last` is the cell that would complete the banned pattern, unless it is complete."""
    word, shades = board.shade_word(ban[0]), dict(zip(cells, ban, strict=True))
    if last is None:
        text = f"{named(board, cells)} make {f'a 2x2 block that is all {word}' if ban[0] == ban[1] else checkered}."
    elif ban[0] == ban[1]:
        text = f"{named(board, (c for c in cells if c != last))} are {word}, and no 2x2 block may be all {word}."
    else:
        known = given(board, [Shade(cell, shade) for cell, shade in shades.items() if cell != last])
        text = f"{known}With {board.names[last]} {board.shade_word(shades[last])} they would make {checkered}."
    cause = (
        f"else the 2x2 block at {board.names[cells[0]]} is {f'all {word}' if ban[0] == ban[1] else 'a checkerboard'}"
    )
    return Wording(text, Marks(areas=(cells,)), cause=cause)


def three_corners(board: Board, cells: Sequence[int], shaded: bool) -> Wording:
    (odd, middle, near, far, last, across), word = cells, board.shade_word(shaded)
    text = (
        f"{named(board, sorted((near, far, across)))} are {word} and {board.names[odd]} is not. Were "
        f"{board.names[middle]} {word}, {board.names[last]} would make a 2x2 block in one shade and a checkerboard in "
        "the other."
    )
    cause = f"else {board.names[last]} makes a 2x2 block or a checkerboard"
    return Wording(text, Marks(areas=(tuple(sorted(cells)),)), cause=cause)


def blocks(
    board: Board, cells: tuple[int, ...], ties: Sequence[Shade | Related], bans: Sequence[tuple[bool, ...]]
) -> Wording:
    full = [ban[0] for ban in bans if ban[0] == ban[1]]
    banned = [f"all {'one shade' if full[1:] else board.shade_word(full[0])}"] if full else []
    banned += ["a checkerboard"] * (len(bans) > len(full))
    text = f"{given(board, ties)}The 2x2 block at {board.names[cells[0]]} cannot be {listed(banned, 'or')}."
    return Wording(text, Marks(areas=(cells,), traces=traces_of(ties)))


def line_end(line: Segments) -> str:
    return (
        f"On {line.source.name}, {line.says.rstrip('.')}. No run can be an end cell alone, so each end of the line "
        "matches the next cell."
    )


def _carrying(board: Board, link: Links, shaded: bool) -> str:
    return f"By {link.source.name}, {link.says}, and the {board.shade_word(shaded)} cells are connected."


def no_neighbour(board: Board, link: Links, shaded: bool, lonely: int, cell: int) -> Wording:
    word = board.shade_word(shaded)
    text = f"No {word} cell can be beside {options(board, lonely)}, so that could not reach the {word} cell"
    cause = f"{link.source.name} allows it no {word} neighbour"
    return Wording(f"{_carrying(board, link, shaded)} {text} {board.names[cell]}.", Marks(cells=(cell,)), cause=cause)


def carried(board: Board, link: Links, shaded: bool, cells: Sequence[int], kind: Sequence[int]) -> Wording:
    """`kind` has the candidates left for the chessboard colour of the last cell, and for the other."""
    if any(kind):
        own, other = (numbers(board.digits_in(mask)) for mask in kind)
        colour = f"the chessboard colour of {board.names[cells[-1]]}" if cells[1:] else "its chessboard colour"
        text = f"Stepping from {named(board, cells, most=4)}, they are {own} on {colour} and {other} on the other."
    else:
        text = f"No such steps join the digits that {named(board, cells, most=4)} can hold."
    cause = f"{link.source.name}, alternating from {named(board, cells, most=3)}"
    return Wording(f"{_carrying(board, link, shaded)} {text}", Marks(cells=tuple(cells)), cause=cause)
