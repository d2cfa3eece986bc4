"""Sentences about lines that the shading cuts into segments. Like the rules, they call a segment a run."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, House, Masks, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.memo import union
from stepsolver.model.primitives import Links, Primitive, Segments
from stepsolver.techniques.cases.one_case import OneCase
from stepsolver.techniques.cases.words import case_by_case, doubtful, labels, placements
from stepsolver.techniques.segments.equal_line import EqualLine
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import a_number, capital, listed, numbers, options

_MOST_LISTED = 3


def segment(board: Board, cells: Sequence[int], shaded: bool) -> str:
    last = f"to {board.names[cells[-1]]}" if cells[1:] else "alone"
    return f"{board.shade_word(shaded)} {board.names[cells[0]]} {last}"


def possible_segments(
    board: Board, rule: Segments, cell: int, cases: Sequence[OneCase], packed: int, wanted: Removals
) -> Wording:
    """`cases` are the segments over the cell that the shades allow."""
    name, argued = board.names[cell], doubtful(cases, wanted)
    if not cases:
        claim = f"The shades around {name} leave it no run of a length that could obey this."
    elif wanted and len(cases) > _MOST_LISTED:
        cases, need = argued, f"have to be {labels(argued)}" if argued else "have no length that could obey this"
        claim = f"With {placements(board, wanted)}, the run through {name} would {need}."
    else:
        claim = f"The run through {name} can only be {labels(cases)}."
    sentences = [claim, *case_by_case("it is" * (len(cases) > 1), argued, packed, wanted)]
    return Wording(f"On {rule.source.name}, {rule.says.rstrip('.')}. {' '.join(sentences)}", Marks(cells=(cell,)))


def no_partner(board: Board, rule: Segments, link: Links, shaded: bool, wanted: Removals) -> Wording:
    shade, lost = board.shade_word(shaded), options(board, union(mask for _, mask in wanted))
    return Wording(
        f"By {rule.source.name}, no {shade} run is a single cell, so each {shade} cell has a neighbour of its own "
        f"shade on the line. By {link.source.name}, {link.says}. That gives no partner to {lost}."
    )


def equal_shares(board: Board, rule: Primitive, houses: Sequence[House], whole: int) -> Wording:
    return Wording(
        f"The equal runs of {rule.source.name} fill {listed(house.name for house in houses)}, so their total divides "
        f"{whole}. One of them holds {a_number(board.digits[-1])}, so it is at least that.",
        Marks(areas=tuple(house.cells for house in houses)),
    )


def total_limited(line: EqualLine, masks: Masks, totals: int, gone: int) -> Wording:
    """Why the total is none of `gone`: some segments cannot make it, or else the whole line cannot."""
    places, made = _limiting(line, masks, gone)
    text = capital(_makes(line, places, made)) + "." if places else f"That total is {_spelled(line, totals)}."
    if left := reduce(and_, (made[place] for place in places), gone):
        text += f" The line cannot be cut into runs that all make {_spelled(line, left)}."
    return Wording(f"{_rule(line)} {text}", Marks(cells=tuple(line.cells[place] for place in places)))


def misfits(line: EqualLine, masks: Masks, totals: int, wanted: Removals, *, limits: bool) -> Wording:
    """Why each of `wanted` would spoil the open `totals`, or if `limits` those of them that the segments allow."""
    places, made = _limiting(line, masks, totals) if limits else ([], [])
    left = reduce(and_, (made[place] for place in places), totals)
    sentences = [_rule(line)]
    if not places or reduce(and_, (made[place] for place in places)) != left:
        sentences.append(f"That total is {_spelled(line, totals)}.")
    if places:
        leaves = f", which leaves {_spelled(line, left) or 'no total'}" * bool(sentences[1:] or places[1:])
        sentences.append(f"{capital(_makes(line, places, made))}{leaves}.")
    outcomes: dict[str, Removals] = {}
    for cell, mask in wanted:
        places, made = _limiting(line, [*masks[:cell], mask, *masks[cell + 1 :]], left)
        uncut = reduce(and_, (made[place] for place in places), left)
        outcome = "the line could not be cut into equal runs" if uncut else _makes(line, places, made, "could")
        outcomes[outcome] = (*outcomes.get(outcome, ()), (cell, mask))
    sentences += [f"With {placements(line.board, some)}, {outcome}." for outcome, some in outcomes.items()]
    return Wording(" ".join(sentences) + " But the line cannot be cut into such runs." * bool(left and not wanted))


def _limiting(line: EqualLine, masks: Masks, totals: int) -> tuple[list[int], list[int]]:
    """Few places whose segments rule out as many of these totals as all do; and what each place's segment can make."""
    made = line.through(line.reach(masks)[0])
    left, places = reduce(and_, made, totals), sorted(range(len(made)), key=lambda place: -made[place].bit_count())
    return sorted(needed(places, lambda some: reduce(and_, (made[place] for place in some), totals) == left)), made


def _rule(line: EqualLine) -> str:
    name = line.rule.source.name
    if line.mixer:
        return f"{capital(line.mixer.source.name)} puts both shades on {name}, whose runs all have the same total."
    return f"All runs of one shade on {name} have the same total."


def _makes(line: EqualLine, places: Sequence[int], made: Sequence[int], can: str = "can") -> str:
    runs = ((line.board.names[line.cells[place]], _spelled(line, made[place])) for place in places)
    return joined([f"the run through {name} {can} make {f'only {some}' if some else 'nothing'}" for name, some in runs])


def _spelled(line: EqualLine, totals: int) -> str:
    return numbers(line.low + total for total in members(totals))
