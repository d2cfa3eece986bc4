"""Sentences about cells that are known to be alike or opposite."""

from collections.abc import Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.words.phrases import named


def related_shade(grid: Grid, source: int, others: Sequence[int], links: Sequence[Related], broken: bool) -> Wording:
    board = grid.board
    kin = [
        f"{word} {named(board, cells, most=6)}"
        for word, opposite in (("like", False), ("opposite to", True))
        if (cells := [cell for cell in others if grid.relations.opposite(source, cell) == opposite])
    ]
    shade, other = (board.shade_word(bool(board.shade_of(grid.masks[cell]))) for cell in (source, others[0]))
    text = f"{board.names[source]} is {shade}, and is known to be {', and '.join(kin)}"
    traces = tuple(Trace("opposite" if link.opposite else "alike", (link.cell, link.other)) for link in links)
    return Wording(f"{text}, which is {other}." if broken else f"{text}.", Marks(traces=traces))
