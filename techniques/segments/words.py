"""Sentences about lines that the shading cuts into segments. Like the rules, they call a segment a run."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from stepsolver.engine.premises import needed
from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import members
from stepsolver.model.board import Board, House, Masks, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.primitives import Primitive, Segments
from stepsolver.techniques.cases.case_words import case_by_case, doubtful, labels
from stepsolver.techniques.cases.cell_words import placements
from stepsolver.techniques.cases.one_case import OneCase
from stepsolver.techniques.segments.equal_line import EqualLine
from stepsolver.words.clauses import joined
from stepsolver.words.phrases import a_number, capital, listed, numbers

ALIAS = "the run"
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
    arguments = case_by_case("it is" * (len(cases) > 1), argued, packed, wanted)
    return Wording(
        " ".join([f"On {rule.source.name}, {rule.says.rstrip('.')}.", claim, *arguments]), Marks(cells=(cell,))
    )


def equal_shares(board: Board, rule: Primitive, houses: Sequence[House], whole: int) -> Wording:
    return Wording(
        f"The equal runs of {rule.source.name} fill {listed(house.name for house in houses)}, so their total divides "
        f"{whole}. One of them holds {a_number(board.digits[-1])}, so it is at least that.",
        Marks(areas=tuple(house.cells for house in houses)),
    )


def total_limited(line: EqualLine, masks: Masks, place: int | None, totals: int, made: int) -> Wording:
    """The segment over a place can make only `made`. With no place, it is the whole line that allows no other."""
    if place is not None:
        return Wording(f"{_rule(line)} {capital(_makes(line, place, made))}.", Marks(cells=(line.cells[place],)))
    known, left = _common(line, masks, totals)
    uncut = f"The line cannot be cut into runs that all make {_spelled(line, left & ~made)}." if left & ~made else ""
    return Wording(" ".join(filter(None, (_rule(line), known, uncut))))


def misfits(line: EqualLine, masks: Masks, totals: int, wanted: Removals, whole: bool) -> Wording:
    """Why each of `wanted` would spoil the open `totals`. If `whole`, the argument may take in the whole line."""
    known, left = _common(line, masks, totals, limits=whole or not wanted)
    uncut = f"{'the line could not be cut into' if whole else 'the cells there could not form'} runs that all make that"
    outcomes: dict[str, Removals] = {}
    for cell, mask in wanted:
        made, own = line.through(line.reach([*masks[:cell], mask, *masks[cell + 1 :]]).segments), line.cells.index(cell)
        place = min((i for i, some in enumerate(made) if not some & left), key=lambda i: abs(i - own), default=None)
        outcome = uncut if place is None else _makes(line, place, made[place], "could", place == own)
        outcomes[outcome] = (*outcomes.get(outcome, ()), (cell, mask))
    sentences = [f"With {placements(line.board, some)}, {outcome}." for outcome, some in outcomes.items()]
    ending = "But the line cannot be cut into runs that all make that." if left else "No total suits them all."
    return Wording(" ".join(filter(None, (_rule(line), known, *(sentences or [ending])))))


def _common(line: EqualLine, masks: Masks, totals: int, *, limits: bool = True) -> tuple[str, int]:
    """A sentence on the open totals and, if `limits`, on the fewest segments that limit them; and those it leaves."""
    made = line.through(line.reach(masks).segments)

    def left(places: Sequence[int]) -> int:
        return reduce(and_, (made[place] for place in places), totals)

    places = sorted(range(len(made)) if limits else (), key=lambda place: -made[place].bit_count())
    least = left(places)
    places = needed(places, lambda fewer: left(fewer) == least)
    clauses = [_makes(line, place, made[place]) for place in places]
    if not places or reduce(and_, (made[place] for place in places)) != least:
        clauses.insert(0, f"that total is {_spelled(line, totals)}")
    leaves = f", which leaves {_spelled(line, least)}" if clauses[1:] and least else ""
    return f"{capital(joined(clauses))}{leaves}.", least


def _rule(line: EqualLine) -> str:
    name = line.rule.source.name
    if line.mixer:
        return f"{capital(line.mixer.source.name)} puts both shades on {name}, whose runs all have the same total."
    return f"All runs of one shade on {name} have the same total."


def _makes(line: EqualLine, place: int, made: int, can: str = "can", own: bool = False) -> str:
    run = "its run" if own else f"the run through {line.board.names[line.cells[place]]}"
    return f"{run} {can} make only {_spelled(line, made)}" if made else f"there is no way to complete {run}"


def _spelled(line: EqualLine, totals: int) -> str:
    return numbers(line.low + total for total in members(totals))
