"""Sentences about lines that the shading cuts into segments. Like the rules, they call a segment a run."""

from collections.abc import Sequence
from functools import reduce
from itertools import product
from operator import and_

from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import highest, lowest, members
from stepsolver.model.board import Board, House, Masks, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.memo import union
from stepsolver.model.primitives import Links, Primitive, Segments
from stepsolver.techniques.cases.one_case import OneCase
from stepsolver.techniques.cases.words import case_by_case, doubtful, labels, were, with_causes
from stepsolver.techniques.segments.equal_line import EqualLine, Usable
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import a_number, capital, listed, named, numbers, options

_MOST_LISTED = 3


def segment(board: Board, cells: Sequence[int], shaded: bool | None) -> str:
    last = f"to {board.names[cells[-1]]}" if cells[1:] else "alone"
    return f"{'' if shaded is None else f'{board.shade_word(shaded)} '}{board.names[cells[0]]} {last}"


def possible_segments(
    board: Board, rule: Segments, cell: int, cases: Sequence[OneCase], packed: int, wanted: Removals, *, longer: bool
) -> Wording:
    """`cases` are the segments over the cell that the shades allow, but for any `longer` than one that is too much."""
    name, argued = board.names[cell], doubtful(cases, wanted)
    alive = [case for case in cases if case.outcome(packed) is not None]
    if 0 < len(alive) <= _MOST_LISTED:
        cause = (runs := with_causes(alive, packed, wanted)) and f"the run through {name} is {runs}"
    else:
        cause = f"no run through {name} allows otherwise" * bool(argued[_MOST_LISTED:])
    if not cases:
        claim = f"The shades around {name} leave it no run of a length that could obey this."
    elif wanted and len(cases) > max(_MOST_LISTED, len(argued) + 1):
        cases, need = argued, f"have to be {labels(argued)}" if argued else "have no length that could obey this"
        claim = f"If {were(board, wanted)}, the run through {name} would {need}."
    else:
        claim = f"By the shades, the run through {name} can only be {labels(cases)}."
    claim = f"{claim[:-1]}, or longer." if longer else claim
    sentences = [claim, *case_by_case("it is" * (len(cases) > 1 or longer), argued, packed, wanted)]
    sentences += ["Any longer run includes one that already makes too much."] * longer
    text = f"On {rule.source.name}, {rule.says.rstrip('.')}. {' '.join(sentences)}"
    return Wording(text, Marks(cells=(cell,)), cause=cause and f"on {rule.source.name}, {cause}")


def no_partner(board: Board, rule: Segments, link: Links, shaded: bool, wanted: Removals) -> Wording:
    shade, lost = board.shade_word(shaded), options(board, union(mask for _, mask in wanted))
    return Wording(
        f"By {rule.source.name}, no {shade} run is a single cell, so each {shade} cell has a neighbour of its own "
        f"shade on the line. By {link.source.name}, {link.says}. That gives no partner to {lost}.",
        cause=f"{link.source.name} allows it no {shade} neighbour",
    )


def equal_shares(board: Board, rule: Primitive, houses: Sequence[House], whole: int) -> Wording:
    return Wording(
        f"The equal runs of {rule.source.name} fill {listed(house.name for house in houses)}, so their total divides "
        f"{whole}. One of them holds {a_number(board.digits[-1])}, so it is at least that.",
        Marks(areas=tuple(house.cells for house in houses)),
        cause=f"equal runs share out {whole}",
    )


def total_limited(line: EqualLine, masks: Masks, totals: int, gone: int) -> Wording:
    """Why the total is none of `gone`: some segments cannot make it, or else the whole line cannot."""
    cells, cause, left = _limiting(line, masks, totals, gone)
    sentences = [_rule(line)]
    if not cells or totals != line.anything:
        sentences.append(f"That total is {_spelled(line, totals)}.")
    if cells:
        sentences.append(f"{capital(cause)}.")
    if left:
        cause = f"the line cannot be cut into runs that all make {_spelled(line, left)}"
        cause += _stuck(line, masks, totals, left)
        sentences.append(f"{capital(cause)}.")
    return Wording(" ".join(sentences), Marks(cells=cells), cause=cause)


def misfits(line: EqualLine, masks: Masks, totals: int, wanted: Removals, *, limits: bool) -> Wording:
    """Why each of `wanted` would spoil the open `totals`, or if `limits` those of them that the segments allow."""
    cells, makes, left = _limiting(line, masks, totals, totals) if limits else ((), "", totals)
    sentences = [_rule(line)] + [f"That total is {_spelled(line, totals)}."] * (totals != line.anything)
    leaves = f", which leaves {_spelled(line, left) or 'no total'}" * bool(sentences[1:] or cells[1:])
    sentences += [f"{capital(makes)}{leaves}."] * bool(cells)
    outcomes: dict[str, Removals] = {}
    for cell, mask in wanted:
        _, makes, uncut = _limiting(line, supposed := [*masks[:cell], mask, *masks[cell + 1 :]], totals, left, "could")
        outcome = f"the line could not be cut into such runs{_stuck(line, supposed, totals, uncut)}" if uncut else makes
        outcomes[outcome] = (*outcomes.get(outcome, ()), (cell, mask))
    sentences += [f"If {were(line.board, some)}, {outcome}." for outcome, some in outcomes.items()]
    sentences += [f"But it cannot be cut so{_stuck(line, masks, totals, left)}."] if left and not wanted else []
    cause = f"each run on {line.rule.source.name} totals {_spelled(line, left)}; else {', or '.join(outcomes)}"
    return Wording(" ".join(sentences), Marks(cells=cells), cause=cause * (len(outcomes) < _MOST_LISTED))


def _stuck(line: EqualLine, masks: Masks, totals: int, tried: int) -> str:
    """A clause, after a colon, on where runs with the `tried` totals come to a halt on their way along the line."""
    segments, arriving, halts = line.reach(masks, totals)[0], {(0, False): tried, (0, True): tried}, set[int]()
    for first, shaded in product(range(len(line.cells)), (False, True)):
        lengths, come = segments.get((first, shaded), {}), arriving.get((first, shaded), 0)
        halts |= {first} if first and come & ~union(lengths.values()) else set()
        for length, made in lengths.items():
            arriving[first + length, not shaded] = arriving.get((first + length, not shaded), 0) | made & come
    if line.rule.closed or not halts:
        return ""
    start, where = line.board.names[line.cells[0]], named(line.board, (line.cells[at] for at in sorted(halts)), "or")
    return f": cutting from {start}, a new run must begin at {where}, and cannot match those before it"


def _limiting(
    line: EqualLine, masks: Masks, totals: int, tested: int, can: str = "can"
) -> tuple[tuple[int, ...], str, int]:
    """Few cells whose segments rule out as many of the `tested` totals as all do; a clause on them; what is left."""
    segments = line.reach(masks, totals)[0]
    made = line.through(segments)
    left, places = reduce(and_, made, tested), sorted(range(len(made)), key=lambda place: -made[place].bit_count())
    places = sorted(needed(places, lambda some: reduce(and_, (made[place] for place in some), tested) == left))

    runs = [_run_through(line, segments, place, made[place], tested, can) for place in places]
    return tuple(line.cells[place] for place in places), joined(runs), left


def _run_through(line: EqualLine, segments: Usable, place: int, made: int, tested: int, can: str) -> str:
    """What the segment over a place can make: for each extent, if they are few and no one bound covers them."""
    shades: dict[tuple[int, int, str], list[bool]] = {}
    for (first, shaded), lengths in segments.items():
        for length in (length for length in lengths if (place - first) % len(line.cells) < length):
            shades.setdefault((first, length, _making(line, lengths[length], tested)), []).append(shaded)
    extents = [
        f"{segment(line.board, (line.cells * 2)[first : first + length], None if own[1:] else own[0])} (making {sums})"
        for (first, length, sums), own in shades.items()
    ]
    whole = _making(line, made, tested)
    few = len(extents) == 1 or (0 < len(extents) <= _MOST_LISTED + 1 and whole == _spelled(line, made))
    what = f"be {listed(extents, 'or')}" if few else f"make {whole}"
    return f"the run through {line.board.names[line.cells[place]]} {can} only {what}"


def _making(line: EqualLine, made: int, tested: int) -> str:
    """What a segment can make: as one bound, if that rules out as many of the tested totals."""
    gone = tested & ~made
    if made.bit_count() > _MOST_LISTED and 0 < gone < made & -made:
        return f"{line.low + lowest(made)} or more"
    if made.bit_count() > _MOST_LISTED and gone & -gone > made:
        return f"{line.low + highest(made)} or less"
    return _spelled(line, made) or "a total with a repeated digit"


def _rule(line: EqualLine) -> str:
    name = line.rule.source.name
    if line.mixer:
        return f"{capital(line.mixer.source.name)} puts both shades on {name}, whose runs all have the same total."
    return f"All runs of one shade on {name} have the same total."


def _spelled(line: EqualLine, totals: int) -> str:
    return numbers(line.low + total for total in members(totals))
