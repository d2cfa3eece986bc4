"""Why a stretch of the border cannot be all of a shade."""

from collections.abc import Mapping, Sequence

from stepsolver.engine.propagator import BROKEN
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board
from stepsolver.model.grid import Grid
from stepsolver.model.primitives import Run, Spaced, Total
from stepsolver.techniques.shading.witnesses import Grounds, Witness
from stepsolver.techniques.totals.equation_words import worked
from stepsolver.words.digits import digits
from stepsolver.words.phrases import counted, listed


def span(board: Board, stretch: Sequence[int]) -> str:
    """The direction is given only where the stretch turns a corner."""
    if all(len(board.neighbours[cell]) > 2 for cell in stretch[1:-1]):
        first, last = board.names[min(stretch)], board.names[max(stretch)]
        return f"from {first} to {last}" if stretch[1:] else f"at {first}"
    return f"from {board.names[stretch[0]]} clockwise to {board.names[stretch[-1]]}"


def failures(board: Board, used: Mapping[Witness, Grounds]) -> str:
    """Opening sentences, with a space after each. Both shades of a stretch are told together."""
    stretches: dict[tuple[tuple[int, ...], str], dict[bool, str]] = {}
    for witness, grounds in used.items():
        names = listed(clue.rule.source.name for clue in witness.clues)
        stretches.setdefault((witness.stretch, names), {})[witness.shaded] = _failure(board, witness, grounds)
    text = ""
    for (stretch, names), whys in stretches.items():
        (shaded, why), *other = whys.items()
        alike = bool(other) and other[0][1] == why
        text += f"Were the border all {'one shade' if alike else board.shade_word(shaded)} {span(board, stretch)}, "
        text += f"{names} would {why} "
        if other and not alike:
            cases = {witness: own for witness, own in used.items() if witness.stretch == stretch}
            mirrored = _mirrored(board, cases)
            text += (
                "The other shade mirrors this. "
                if mirrored
                else f"All {board.shade_word(not shaded)}, it would {other[0][1]} "
            )
    return text


def _mirrored(board: Board, cases: Mapping[Witness, Grounds]) -> bool:
    """Whether shades only change the signs of a line's values, and both cases rest on the same digits."""
    first, *_, last = (
        [board.ranks(mask) for mask in case.supposed.masks[: len(board.cells)]] for case in cases.values()
    )
    lines = all(isinstance(clue.rule, Run | Spaced) for witness in cases for clue in witness.clues)
    return lines and board.factor == -1 and first == last


def _failure(board: Board, witness: Witness, grounds: Grounds) -> str:
    """What follows "would", to the end of its sentences."""
    (rule, propagator, _), *others = witness.clues
    if others:
        cells = counted(sum(len(clue.rule.cells) for clue in witness.clues), "cell")
        house = next(house for house in board.houses if not bitset(witness.stretch) & ~house.bits)
        left = f"only {digits(board, grounds.ranks)}" if grounds.ranks else "no digits"
        return f"have {left} for {cells} of {house.name}."
    if isinstance(rule, Total) and not (rule.target or rule.negate or rule.counts):
        if (least := _extreme(rule, grounds.supposed, 1)) and sum(least) > rule.high:
            return f"total at least {worked(least)}."
        if (most := _extreme(rule, grounds.supposed, -1)) and sum(most) < rule.low:
            return f"total at most {worked(most)}."
    broken = propagator.covering(grounds.supposed, BROKEN)
    return f"break. {broken.reason(BROKEN).words().text}" if broken else "have no digits that fit."


def _extreme(total: Total, grid: Grid, sign: int) -> tuple[int, ...]:
    """What each cell adds to the least total, or for a sign of -1 to the greatest. Nothing if there is no total."""
    board, cells = grid.board, bitset(total.cells)
    distinct = total.distinct or any(not cells & ~house.bits for house in board.houses)
    best: dict[int, tuple[int, ...]] = {0: ()}
    for cell, table in zip(total.cells, total.tables, strict=True):
        options = [(distinct << c % board.size, table[c]) for c in members(grid.masks[cell])]
        ways = ((used | d, (*added, a)) for used, added in best.items() for d, a in options if not used & d)
        best = dict(sorted(ways, key=lambda way: -sign * sum(way[1])))
    return min(best.values(), key=lambda added: sign * sum(added), default=())
