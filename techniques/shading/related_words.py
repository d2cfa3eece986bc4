"""Sentences about cells that are known to be alike or opposite."""

from collections.abc import Iterable, Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.board import Board
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.facts import Fact, Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import in_runs, named


def traces_of(facts: Iterable[Fact]) -> tuple[Trace, ...]:
    links = (fact for fact in facts if isinstance(fact, Related))
    return tuple(Trace("opposite" if link.opposite else "alike", (link.cell, link.other)) for link in links)


def known_to_be(board: Board, links: Sequence[Related]) -> str:
    """What links say of the cell that they all start from."""
    kin = [
        f"{word} {in_runs(board, cells)}"
        for word, opposite in (("like", False), ("opposite to", True))
        if (cells := [link.other for link in links if link.opposite == opposite])
    ]
    return f"is known to be {', and '.join(kin)}"


def given(board: Board, ties: Sequence[Shade | Related]) -> str:
    """An opening sentence with its space, as in "r1c1 is shaded, and r1c2 and r1c3 are alike. ", or nothing."""
    clauses = []
    for shaded in (True, False):
        if cells := sorted(tie.cell for tie in ties if isinstance(tie, Shade) and tie.shaded == shaded):
            clauses.append(f"{named(board, cells)} {'are' if cells[1:] else 'is'} {board.shade_word(shaded)}")
    links = [tie for tie in ties if isinstance(tie, Related)]
    alike: list[set[int]] = []
    for pair in ({link.cell, link.other} for link in links if not link.opposite):
        alike = [group for group in alike if not group & pair] + [pair.union(*(g for g in alike if g & pair))]
    clauses += [f"{named(board, sorted(group))} are alike" for group in alike]
    clauses += [f"{board.names[a.cell]} is opposite to {board.names[a.other]}" for a in links if a.opposite]
    return f"{joined(clauses)}. " if clauses else ""


def related_shade(grid: Grid, source: int, others: Sequence[int], links: Sequence[Related], broken: bool) -> Wording:
    board = grid.board
    ties = [Related(source, cell, bool(grid.relations.opposite(source, cell))) for cell in others]
    shade, other = (board.shade_word(bool(board.shade_of(grid.masks[cell]))) for cell in (source, others[0]))
    text = f"{board.names[source]} is {shade}, and {known_to_be(board, ties)}{f', which is {other}' * broken}."
    kin = " or ".join(sorted({"opposite to" if tie.opposite else "like" for tie in ties}))
    return Wording(text, Marks(traces=traces_of(links)), cause=f"known to be {kin} {board.names[source]}")


def _picture(board: Board, anchor: Shade) -> str:
    return f"Picture {board.names[anchor.cell]} {board.shade_word(anchor.shaded)}: the argument is the same either way."


def related_route(board: Board, anchor: Shade, links: Sequence[Related], argument: str) -> str:
    return f"{board.names[anchor.cell]} {known_to_be(board, links)}. {_picture(board, anchor)} {argument}"


def relation(board: Board, link: Related, verb: str = "is") -> str:
    return f"{board.names[link.other]} {verb} {'opposite to' if link.opposite else 'like'} {board.names[link.cell]}"


def suppose(board: Board, clause: str, anchor: Shade) -> str:
    return f"Suppose {clause}. {_picture(board, anchor)}"


def relation_what_if(board: Board, link: Related, anchor: Shade, chain: str) -> str:
    return (
        f"What if {relation(board, link, 'were')}? Picture {board.names[anchor.cell]} "
        f"{board.shade_word(anchor.shaded)}, with the cells related to it. {chain}"
    )
