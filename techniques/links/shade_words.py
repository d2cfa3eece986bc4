"""Sentences about cells that a clue makes alike or opposite."""

from collections.abc import Iterable, Mapping, Sequence

from stepsolver.engine.propagator import Reason
from stepsolver.engine.removals import as_conclusions
from stepsolver.model.board import Board, Removals
from stepsolver.model.deduction import Trace
from stepsolver.model.facts import Related
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Primitive
from stepsolver.techniques.links.words import being
from stepsolver.words.claims import claims
from stepsolver.words.phrases import capital, counted, listed, named

Idea = tuple[Grid, Removals, Reason]
"""The grid of one case, some removals that it needs, and their reason."""


def traces(ties: Iterable[Related]) -> tuple[Trace, ...]:
    return tuple(Trace("opposite" if tie.opposite else "alike", (tie.cell, tie.other)) for tie in ties)


def too_close(grid: Grid, line: Primitive, a: int, b: int, gap: int) -> str:
    facts = listed(being(grid.board, cell, grid.board.spread(grid.ranks[cell])) for cell in (a, b))
    clash = "equal" if not gap else "equal or consecutive" if grid.ranks[a] & grid.ranks[b] else "consecutive"
    return f"{facts}. In one shade their values would be {clash}, which {line.source.name} forbids."


def too_far_apart(board: Board, line: Primitive, bounds: Mapping[int, int], lacking: Sequence[int]) -> str:
    """`bounds` are the cells' least digits. `lacking` are values that the line cannot hold together, if that is why."""
    anchor, *others = bounds
    if lacking:
        why = "two 1s on it would see each other" if lacking[1:] else f"none of its cells can have value {lacking[0]}"
        zero = f" {named(board, sorted(bounds))} are not 0." * (board.low == 0)
        return f"{capital(line.source.name)} needs the values -1, 0 and 1 to have both signs, but {why}.{zero}"
    return (
        f"{board.names[anchor]} is at least {bounds[anchor]} and {named(board, others)} at least {bounds[others[0]]}. "
        f"With opposite signs they would span {bounds[anchor] + bounds[others[0]] + 1} values or more, and "
        f"{line.source.name} has {counted(len(line.cells), 'cell')}."
    )


def cases(grid: Grid, group: Sequence[Related], by_shade: Sequence[Sequence[Idea]]) -> str:
    """Each case in turn, or only the first if the second is the same with the shades swapped."""
    board, size = grid.board, grid.board.size
    light, dark = ({cell: cut for _, removals, _ in ideas for cell, cut in removals} for ideas in by_shade)
    swapped = {cell: (cut >> size | cut << size) & board.full for cell, cut in dark.items()}
    mirrored = light and light == swapped and all(grid.masks[c] == board.spread(grid.ranks[c]) for c in board.cells)
    sentences = [f"{claims(board, grid.masks, group[1:])}."] if group[1:] else []
    for shaded, ideas in enumerate(by_shade[:1] if mirrored else by_shade):
        if ideas:
            sentences.append(f"Take {board.names[group[0].cell]} as {board.shade_word(bool(shaded))}.")
        for held, removals, reason in ideas:
            sentences.append(reason.words().text)
            if removals and all(cut != held.masks[variable] for variable, cut in removals):
                facts = as_conclusions(grid.rules, held.masks, removals, places=False)
                sentences.append(f"Then {claims(board, held.masks, facts)}.")
            else:
                sentences.append("That case cannot be.")
    return " ".join([*sentences, *["The other shade mirrors this."] * bool(mirrored)])
