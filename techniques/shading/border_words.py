"""Sentences about the border."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, pairwise, product

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board, House
from stepsolver.model.deduction import Marks, Trace
from stepsolver.model.facts import Related, Shade, cells_of
from stepsolver.model.primitives import Segments
from stepsolver.techniques.shading.patches import Tie
from stepsolver.techniques.shading.related_words import given, relation, traces_of
from stepsolver.techniques.shading.witness_words import failures, span
from stepsolver.techniques.shading.witnesses import Grounds, Witness, border_of, frame_edges, stretch_over
from stepsolver.words.phrases import counted, listed, named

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
        if stretches and len(used) == len(stretches):
            each = "Each of those stretches" if stretches[1:] else "That stretch"
            ending = f"{each} therefore has a cell of the other shade. {ending}"
    else:
        ending = f"{given(board, ties)}{_TWICE}{_spent(board, ties, used, goals)}."
    return Wording(failures(board, used) + ending, Marks(areas=stretches, traces=traces_of(ties)))


def _spent(board: Board, ties: Sequence[Tie], used: Collection[Witness], goals: Sequence[Tie]) -> str:
    """Where the changes are known to lie, and what that leaves."""
    border, mixed = border_of(board), [s for s, count in Counter(w.stretch for w in used).items() if count > 1]
    pairs = (p for p in combinations(cells_of(ties), 2) if not border.fitting([*ties, Related(p[0], p[1], False)]))
    apart: list[tuple[int, ...]] = []
    for stretch in sorted([*mixed, *(stretch_over(board, bitset(pair)) for pair in pairs)], key=len):
        apart += [stretch] * all(len({*stretch} & {*other}) < 2 for other in apart)
    even = [
        stretch_over(board, bitset(cells_of([tie]))) for tie in ties if isinstance(tie, Related) and not tie.opposite
    ]
    clear = all(len({*stretch} & {*other}) < 2 for stretch, other in product(even, apart))
    alike = " or ".join(span(board, stretch) for stretch in even if clear)
    if not (goals and len(used) == 2 * len(mixed) and (apart[1:] or (apart and alike))):
        return f", {'and anything else would take' if goals else 'but that takes'} four"
    lying = f". One change lies {' and another '.join(span(board, stretch) for stretch in apart)}"
    return (
        f"{lying}, so there is none elsewhere" if apart[1:] else f"{lying}, so it cannot change and change back {alike}"
    )


def _alternation(board: Board, ties: Sequence[Tie], used: Iterable[Witness], goals: Sequence[Tie]) -> str:
    """The four places that would alternate in shade if a goal were false, where the argument is just that."""
    links, ends = [tie for tie in ties if isinstance(tie, Related)], [g for g in goals if isinstance(g, Shade)]
    if len(ends) < len(goals) or len({goal.shaded for goal in ends}) > 1 or not all(tie.opposite for tie in links):
        return ""
    places: list[tuple[tuple[int, ...], bool]] = [((tie.cell,), tie.shaded) for tie in ties if isinstance(tie, Shade)]
    places += [(witness.stretch, not witness.shaded) for witness in used]
    opening, supposed = "Going clockwise, the border is", None
    if ends:
        places.append(supposed := (stretch_over(board, bitset(goal.cell for goal in ends)), not ends[0].shaded))
        cell = f"any border cell {span(board, supposed[0])}" if ends[1:] else board.names[ends[0].cell]
        opening = f"Were {cell} {board.shade_word(supposed[1])}, going clockwise the border would be"
    # Two opposite cells have whichever shade the argument needs there.
    for shades in product((True, False), repeat=len(links)) if len(places) + len(links) == 4 else ():
        every = places + [(stretch_over(board, bitset(link[:2])), s) for link, s in zip(links, shades, strict=True)]
        every.sort(key=lambda place: (2 * board.rim.index(place[0][0]) + len(place[0]) - 1) % (2 * len(board.rim)))
        if all(one[1] != other[1] for one, other in pairwise(every)):
            where = (
                "at that cell" if p == supposed else "somewhere " * bool(p[0][1:]) + span(board, p[0]) for p in every
            )
            told = (f"{board.shade_word(shaded)} {at}" for (_, shaded), at in zip(every, where, strict=True))
            return f"{given(board, links)}{opening} {listed(told)}."
    return ""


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
    lengths = [
        f"{count}, {span(board, cells)}"
        + f" ({counted(len(cells), 'cell')}, and a corner counts twice)" * (count > len(cells))
        for cells, count in edges.items()
    ]
    points, parity = len(board.windows), "odd" if board.size % 2 else "even"
    text = (
        f"No 2x2 block is one shade or a checkerboard, so the line between the shades passes each of the {points} "
        f"inner grid points once, and is {points + 1} cell sides long. Grid points alternate like a chessboard, so any "
        f"path between its two ends has an {parity} length. Those ends are where the border changes shade, so each "
        f"shade has an {parity} length of the frame. {given(board, ties)}"
        f"{case} one shade would have a length of {'; or of '.join(lengths)}. That is not {parity}."
    )
    return Wording(text, Marks(areas=tuple(edges), traces=traces_of(ties)))


def one_shade(board: Board, stretch: Sequence[int]) -> str:
    return f"the border is all one shade {span(board, stretch)}"


def rim_what_if(board: Board, ties: Sequence[Tie], cases: Mapping[tuple[int, ...], str]) -> Wording:
    """`cases` tells how each stretch fails if it is shaded."""
    each = (
        f"What if the border were all one shade, say {board.shade_word(True)}, {span(board, stretch)}? {chain} "
        "That stretch therefore holds a change of shade. "
        for stretch, chain in cases.items()
    )
    return Wording(f"{''.join(each)}{given(board, ties)}{_TWICE}.", Marks(areas=tuple(cases), traces=traces_of(ties)))
