"""Sentences about cells that a clue makes alike or opposite."""

from collections.abc import Sequence

from stepsolver.engine.propagator import Reason
from stepsolver.engine.removals import as_conclusions
from stepsolver.model.board import Removals
from stepsolver.model.facts import Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.words.claims import claims
from stepsolver.words.phrases import options
from stepsolver.words.shades import being

Idea = tuple[Grid, Removals, Reason]
"""The grid of one case, some removals that it needs, and their reason."""


def cases(grid: Grid, group: Sequence[Related], by_shade: Sequence[Sequence[Idea]]) -> str:
    """Each case in turn, or only the first if the second is the same with the shades swapped."""
    board, size = grid.board, grid.board.size
    light, dark = ({cell: cut for _, removals, _ in ideas for cell, cut in removals} for ideas in by_shade)
    signed = all(a == -b for a, b in zip(board.values, board.values[size:], strict=False))
    swapped = {cell: (cut >> size | cut << size) & board.full for cell, cut in dark.items()}
    mirrored = signed and light and light == swapped
    mirrored = mirrored and all(grid.masks[c] == board.spread(grid.ranks[c]) for c in board.cells)
    sentences = [f"{claims(board, grid.masks, group[1:])}."] if group[1:] else []
    for shaded, ideas in enumerate(by_shade[:1] if mirrored else by_shade):
        name, shade = board.names[group[0].cell], being(board, bool(shaded))
        sentences.append(f"Take {name} as {shade}." if ideas else f"With {name} {shade}, the result follows at once.")
        for held, removals, reason in ideas:
            sentences.append(reason.words().text)
            if removals and all(cut != held.masks[variable] for variable, cut in removals):
                facts = as_conclusions(grid.rules, held.masks, removals, places=False)
                if len(removals) == 1 and removals[0][1].bit_count() <= 2 and isinstance(facts[0], Shade):
                    sentences.append(
                        f"That rules out {options(board, removals[0][1])} in {board.names[facts[0].cell]}."
                    )
                sentences.append(f"Then {claims(board, held.masks, facts)}.")
            else:
                sentences.append("That case cannot be.")
    return " ".join([*sentences, *["The other shade mirrors this."] * bool(mirrored)])
