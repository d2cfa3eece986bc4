"""Sentences about the border."""

from collections.abc import Mapping, Sequence

from stepsolver.engine.propagator import BROKEN, Wording
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.facts import Shade
from stepsolver.model.primitives import Segments
from stepsolver.techniques.shading.patches import Tie
from stepsolver.techniques.shading.related_words import given, relation, traces_of
from stepsolver.techniques.shading.witnesses import Grounds, Witness, border_of, stretch_over
from stepsolver.words.clauses import either
from stepsolver.words.digits import digits
from stepsolver.words.phrases import counted, listed, named, numbers

_TWICE = "The shade changes at most twice round the border"
_MOST_ARCS = 2


def _span(board: Board, stretch: Sequence[int]) -> str:
    first, last = board.names[stretch[0]], board.names[stretch[-1]]
    return f"from {first} clockwise to {last}" if stretch[1:] else f"at {first}"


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


def changes(board: Board, ties: Sequence[Tie], used: Mapping[Witness, Grounds], broken: bool) -> Wording:
    """A lone witness quotes its clue's own argument. Two that differ only in the shade are told together."""
    shades: dict[tuple[tuple[int, ...], str], list[bool]] = {}
    for witness, grounds in used.items():
        shades.setdefault((witness.stretch, _failure(board, witness, grounds)), []).append(witness.shaded)
    text = "".join(
        f"Were the border all {'one shade' if own[1:] else board.shade_word(own[0])} {_span(board, stretch)}, {why}. "
        for (stretch, why), own in shades.items()
    )
    if len(used) == 1 and (inference := next(iter(used.values())).broken):
        text += f"{inference.reason(BROKEN).words().text} "
    text += (
        f"{given(board, ties)}{_TWICE}, {'but that takes' if broken else 'and anything else would take'} four changes."
    )
    marks = Marks(areas=tuple(dict.fromkeys(stretch for stretch, _ in shades)), traces=traces_of(ties))
    names = dict.fromkeys(clue.rule.source.name for witness in used for clue in witness.clues)
    return Wording(text, marks, cause=f"else four border changes, given {listed(names)}")


def _failure(board: Board, witness: Witness, grounds: Grounds) -> str:
    names = listed(clue.rule.source.name for clue in witness.clues)
    if not witness.clues[1:]:
        return f"{names} would break"
    cells = counted(sum(len(clue.rule.cells) for clue in witness.clues), "cell")
    return f"{names} would have {f'only {digits(board, grounds.ranks)}' if grounds.ranks else 'no digits'} for {cells}"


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


def frame(board: Board, ties: Sequence[Tie], goal: Tie | None, arcs: Mapping[int, int], more: bool = False) -> Wording:
    """`arcs` has each stretch that a shade could own if `goal` were false, with its number of edges."""
    stretches = [stretch_over(board, arc) for arc in arcs]
    if isinstance(goal, Shade):
        case = f"Were {board.names[goal.cell]} {board.shade_word(not goal.shaded)},"
    else:
        case = f"If {relation(board, goal._replace(opposite=not goal.opposite), 'were')}," if goal else "Then"
    where = f"the border {either([_span(board, s) for s in stretches])}" if len(arcs) <= _MOST_ARCS else "a stretch"
    text = (
        f"The line between the shades passes every inner grid point once, so a shade with part of the border owns an "
        f"{'odd' if board.size % 2 else 'even'} number of the frame's edges (a corner has two). {given(board, ties)}"
        f"{case} one shade would have just {where}, and own {numbers(arcs.values())} of them."
    )
    text += " Each further cell along the border adds one edge, so only every other place can end it." * more
    cause = f"frame parity: else a shade owns {numbers(arcs.values())} edges"
    return Wording(text, Marks(traces=(Trace("route", stretches[0]), *traces_of(ties))), cause=cause)


def one_shade(board: Board, stretch: Sequence[int]) -> str:
    return f"the border is all one shade {_span(board, stretch)}"


def rim_what_if(board: Board, ties: Sequence[Tie], stretches: Sequence[tuple[int, ...]]) -> Wording:
    ending = "Either way a rule breaks, so each stretch" if stretches[1:] else "Then a rule breaks, so that stretch"
    text = (
        f"What if the border were all one shade {listed((_span(board, s) for s in stretches), 'or')}? {ending} holds "
        f"a change of shade. {given(board, ties)}{_TWICE}."
    )
    return Wording(text, Marks(areas=tuple(stretches), traces=traces_of(ties)))
