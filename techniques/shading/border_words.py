"""Sentences about the border."""

from collections.abc import Iterable, Mapping, Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.facts import Shade
from stepsolver.model.primitives import Segments
from stepsolver.techniques.shading.patches import Tie
from stepsolver.techniques.shading.related_words import given, relation, traces_of
from stepsolver.techniques.shading.witness_words import failures, span
from stepsolver.techniques.shading.witnesses import Grounds, Witness, border_of, frame_edges, stretch_over
from stepsolver.words.phrases import counted, listed, named, numbers

_TWICE = "The shade changes at most twice round the border"


def rim(board: Board, ties: Sequence[Tie], goals: Sequence[Shade]) -> Wording:
    """Four cells that alternate; or the two ends of the arc to fill, and a cell of the other shade."""
    cells = sorted((tie.cell for tie in ties), key=board.rim.index)
    if not goals:
        text = f"{named(board, cells)} alternate in shade round the border, so one shade cuts the other in two."
        return Wording(text, Marks(cells=tuple(cells)))
    border, word = border_of(board), board.shade_word(goals[0].shaded)
    arc = stretch_over(board, border.agreed(border.fitting(ties))[goals[0].shaded])
    text = (
        f"{_TWICE}. {named(board, (arc[0], arc[-1]))} are {word} and {named(board, set(cells) - set(arc))} is not, "
        f"so the stretch between them that avoids it is all {word}."
    )
    cause = f"on the border between the {word} {named(board, (arc[0], arc[-1]))}"
    return Wording(text, Marks(traces=(Trace("route", arc),)), cause=cause)


def changes(board: Board, ties: Sequence[Tie], used: Mapping[Witness, Grounds], goals: Sequence[Tie]) -> Wording:
    """With no goals, a rule is broken."""
    stretches = tuple(dict.fromkeys(witness.stretch for witness in used))
    if alternation := _alternation(board, ties, used, goals):
        ending = f"{alternation} That is four changes of shade, and the border has at most two."
    elif len(used) == 2 * len(stretches) == 4 and goals:
        ending = f"{given(board, ties)}{_TWICE}, and each of those stretches takes one change."
    else:
        ending = f"{given(board, ties)}{_TWICE}, {'and anything else would take' if goals else 'but that takes'} four."
    bars = (f"{w.clues[0].rule.source.name} bars all {board.shade_word(w.shaded)}" for w in used)
    cause = f"on the border, {listed(dict.fromkeys(bars))}"
    return Wording(failures(board, used) + ending, Marks(areas=stretches, traces=traces_of(ties)), cause=cause)


def _alternation(board: Board, ties: Sequence[Tie], used: Iterable[Witness], goals: Sequence[Tie]) -> str:
    """The four places that would alternate in shade if a goal were false, where the argument is just that."""
    shades = [tie for tie in (*ties, *goals) if isinstance(tie, Shade)]
    if len(shades) < len(ties) + len(goals) or len({goal.shaded for goal in shades[len(ties) :]}) > 1:
        return ""
    places = [((tie.cell,), tie.shaded) for tie in shades[: len(ties)]] + [(w.stretch, not w.shaded) for w in used]
    opening = "Going round, the border is"
    if goals:
        places.append((stretch := stretch_over(board, bitset(goal.cell for goal in goals)), not shades[-1].shaded))
        cell = f"any border cell {span(board, stretch)}" if stretch[1:] else board.names[stretch[0]]
        opening = f"Were {cell} {board.shade_word(not shades[-1].shaded)}, the border would in turn be"
    middles = {p: (2 * board.rim.index(p[0][0]) + len(p[0]) - 1) % (2 * len(board.rim)) for p in places}
    ordered = sorted(places, key=middles.__getitem__)
    if [shaded for _, shaded in ordered] not in ([True, False] * 2, [False, True] * 2):
        return ""
    told = (
        f"{board.shade_word(shaded)} "
        + ("there" if goals and (cells, shaded) == places[-1] else "somewhere " * bool(cells[1:]) + span(board, cells))
        for cells, shaded in ordered
    )
    return f"{opening} {listed(told)}."


def copies(
    board: Board, ties: Sequence[Tie], line: Segments, shaded: bool, rank: int, sides: Sequence[House]
) -> Wording:
    word, both = board.shade_word(shaded), " and the ".join(f"{rank + board.low} of {side.name}" for side in sides)
    text = (
        f"The {both} are different cells, both {word} and on {line.source.name}. No {word} run on it repeats a digit, "
        f"so some cell between them is {board.shade_word(not shaded)}. {given(board, ties)}{_TWICE}, so it is {word} "
        "the other way round."
    )
    return Wording(text, Marks(areas=tuple(side.cells for side in sides), traces=traces_of(ties)))


def frame(board: Board, ties: Sequence[Tie], goal: Tie | None, arcs: Iterable[int]) -> Wording:
    """`arcs` has each stretch that a shade could own if `goal` were false."""
    edges = {stretch_over(board, arc): frame_edges(board, arc) for arc in sorted(arcs, key=int.bit_count)}
    if isinstance(goal, Shade):
        case = f"Were {board.names[goal.cell]} {board.shade_word(not goal.shaded)},"
    else:
        case = f"If {relation(board, goal._replace(opposite=not goal.opposite), 'were')}," if goal else "Then"
    owned = [
        f"{counted(count, 'edge')}, {span(board, cells)}"
        + f" ({counted(len(cells), 'cell')}, with {counted(count - len(cells), 'corner')})" * (count > len(cells))
        for cells, count in edges.items()
    ]
    parity = "odd" if board.size % 2 else "even"
    text = (
        f"The line between the shades passes each of the {len(board.windows)} inner grid points once, and these "
        f"alternate like a chessboard. That fixes where it can end: each shade on the border owns an {parity} number "
        f"of the frame's {4 * board.size} edges: one for a cell, and two for a corner. "
        f"{given(board, ties)}{case} one shade would own {'; or '.join(owned)}."
    )
    cause = f"frame parity: else a shade owns {numbers(edges.values())} of its edges"
    return Wording(text, Marks(areas=tuple(edges), traces=traces_of(ties)), cause=cause)


def one_shade(board: Board, stretch: Sequence[int]) -> str:
    return f"the border is all one shade {span(board, stretch)}"


def rim_what_if(board: Board, ties: Sequence[Tie], stretches: Sequence[tuple[int, ...]]) -> Wording:
    ending = "Either way a rule breaks, so each stretch" if stretches[1:] else "Then a rule breaks, so that stretch"
    text = (
        f"What if the border were all one shade {listed((span(board, s) for s in stretches), 'or')}? {ending} holds "
        f"a change of shade. {given(board, ties)}{_TWICE}."
    )
    return Wording(text, Marks(areas=tuple(stretches), traces=traces_of(ties)))
