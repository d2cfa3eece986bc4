"""What the page's script needs to draw each step, packed small. static/model.js reads it."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Masks
from stepsolver.model.facts import Excludes, Fact, Holds, Implies, Lacks, Related, Relation, Shade, Twins, cells_of
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Step
from stepsolver.reports.drawing.marks import listed_digits
from stepsolver.reports.quantities import badges, mentioned
from stepsolver.reports.replay import final_grid, lemmas_cited, named_cells, proofs, supports
from stepsolver.words.claims import claims
from stepsolver.words.phrases import capital

Frame = dict[str, object]


def packed(puzzle: Puzzle, steps: Sequence[Step], original: Puzzle) -> str:
    """Every step in reading order, then the end. `original` has the givens that were set, not those entered."""
    board, masks, frames = puzzle.board, [0] * len(puzzle.board.cells), []
    # A list of all the steps that are open starts each of them from the one position.
    separate = len(steps) > 1 and all(step.before is steps[0].before for step in steps)
    for top, rests in zip(steps, [[]] * len(steps) if separate else supports(puzzle, steps), strict=True):
        for step in with_inner([top]):
            frame = _frame(puzzle, step) | {"changes": _changes(masks, step.before), "rests": step is top and rests}
            frames.append({name: value for name, value in frame.items() if value})
            masks = step.before[: len(board.cells)]
    end = steps[0].before if separate else final_grid(puzzle, steps).masks
    if steps:
        # What a player's pencil marks rule out is no step's conclusion.
        end = [mask & first for mask, first in zip(end, steps[0].before, strict=True)]
    data = {
        "size": board.size,
        "low": board.low,
        "shadeWords": board.shading and [board.shade_word(False), board.shade_word(True)],
        "givens": original.givens,
        "entered": sorted(set(puzzle.givens) - set(original.givens)),
        "pencilled": sorted(pencil_marks(puzzle, original)),
        "separate": separate,
        "quantities": _lifetimes(steps),
        "lemmas": list(_lemmas(steps)),
        "frames": frames,
        "end": {"changes": _changes(masks, end)},
    }
    return b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode()


def pencil_marks(position: Puzzle, original: Puzzle) -> dict[int, list[int]]:
    """The digits that a player pencilled in each cell. A hint states them as clues, after the setter's own."""
    board = position.board
    marks = (clue.fields(board) for clue in position.clues[len(original.clues) :])
    return {board.names.index(str(mark["cells"])): list(map(int, listed_digits(board, mark))) for mark in marks}


def with_inner(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from with_inner(step.steps)


def _lifetimes(steps: Sequence[Step]) -> list[tuple[int, int, int]]:
    """Each quantity that the steps speak of: its variable, its cell, and the number of the last step that does."""
    last = {
        quantity: number
        for number, top in enumerate(steps, 1)
        for step in with_inner([top])
        for quantity in mentioned((*step.deduction.premises, *step.deduction.conclusions))
    }
    return sorted((quantity.variable, quantity.cell, number) for quantity, number in last.items())


def _lemmas(steps: Sequence[Step]) -> Iterator[tuple[list[int], str, int, int]]:
    """Each lemma: its cells, its words, and the numbers of the step that proves it and of the last that cites it."""
    proven = proofs(steps)
    last = {
        proof: number
        for number, top in enumerate(steps, 1)
        for step in with_inner([top])
        for proof in lemmas_cited(step, proven)
    }
    for lemma, at in proven.items():
        words = f"{capital(claims(steps[at].board, steps[at].before, [lemma]))}."
        yield cells_of((*lemma.conditions, *lemma.results)), words, at + 1, last.get(at, at + 1)


def _changes(old: Masks, new: Masks) -> list[list[int]]:
    """Each set of candidates that came or went, followed by the cells where it did."""
    by_change: dict[int, list[int]] = {}
    for cell, (before, after) in enumerate(zip(old, new, strict=False)):
        if before != after:
            by_change.setdefault(before ^ after, []).append(cell)
    return [[change, *cells] for change, cells in by_change.items()]


def _frame(puzzle: Puzzle, step: Step) -> Frame:
    found, marks = step.deduction.conclusions, step.deduction.marks
    # A trial rests on all that its steps do, which would mark most of the grid.
    premises = () if step.steps else step.deduction.premises
    cells = _premise_cells(puzzle, step, premises)
    return {
        "kind": step.kind,
        "clues": step.clues,
        "premises": cells,
        "pencilled": sorted(_pencilled(puzzle, step, premises, cells)),
        "ties": _relations(premises),
        "digits": [(fact.cell, fact.rank) for fact in found if isinstance(fact, Holds)],
        "removals": [(fact.cell, fact.mask) for fact in found if isinstance(fact, Lacks)],
        "shades": [(fact.cell, fact.shaded) for fact in found if isinstance(fact, Shade)],
        "relations": _relations(found),
        "twins": [(fact.cell, fact.other) for fact in found if isinstance(fact, Twins) and fact.equal],
        "implications": [*_implications(found, fresh=True), *_implications(premises, fresh=False)],
        "badges": list(badges(step)),
        "areas": marks.areas,
        "otherAreas": marks.other_areas,
        "cells": marks.cells,
        "candidates": marks.candidates,
        "links": marks.links,
        "traces": marks.traces,
    }


def _relations(facts: Sequence[Fact]) -> list[tuple[int, int, bool]]:
    return [(fact.cell, fact.other, fact.opposite) for fact in facts if isinstance(fact, Related)]


def _implications(facts: Sequence[Fact], fresh: bool) -> list[tuple[list[int], list[int], bool]]:
    return [(cells_of(fact.conditions), cells_of(fact.results), fresh) for fact in facts if isinstance(fact, Implies)]


def _pencilled(puzzle: Puzzle, step: Step, premises: Sequence[Fact], marked: Sequence[int]) -> set[int]:
    """The cells whose candidates the step relies on, unless digits in the grid show as much."""
    board, deduction = step.board, step.deduction
    lemmas = [fact for fact in (*premises, *deduction.conclusions) if isinstance(fact, Implies)]
    implied = [fact for lemma in lemmas for fact in (*lemma.conditions, *lemma.results)]
    cells = {fact.cell for fact in implied if isinstance(fact, Lacks | Holds)}
    if step.kind == "contradiction":
        cells.update(*deduction.marks.areas)
    for fact in premises:
        if isinstance(fact, Lacks | Holds) and (fact.cell in marked or step.kind == "contradiction"):
            cells.add(fact.cell)
        elif isinstance(fact, Lacks):
            seen = {board.ranks(step.before[peer]) for peer in puzzle.rules.peer_lists[fact.cell]}
            if any(1 << rank not in seen for rank in members(board.ranks(fact.mask))):
                cells.add(fact.cell)
    return cells


def _premise_cells(puzzle: Puzzle, step: Step, premises: Sequence[Fact]) -> list[int]:
    """The cells to look at. Where a marked house merely lacks digits, those are the digits that keep them out."""
    board, marks = step.board, step.deduction.marks
    if marks.links:
        return sorted({cell for link in marks.links for cell in (*link.cells, *link.other_cells)})
    in_areas = {cell for area in (*marks.areas, *marks.other_areas) for cell in area}
    cells, absent, names = set(), dict.fromkeys(range(board.size), 0), named_cells(step)
    for fact in premises:
        if isinstance(fact, Excludes | Relation):
            continue
        if not isinstance(fact, Shade) and board.ranks(step.before[fact.cell]).bit_count() == 1:
            # A filled cell of a marked house only takes up room.
            if fact.cell in names or step.clues or not (fact.cell in in_areas or marks.candidates):
                cells.add(fact.cell)
        elif isinstance(fact, Lacks) and fact.cell in in_areas and board.spread(board.ranks(fact.mask)) == fact.mask:
            for rank in members(board.ranks(fact.mask)):
                absent[rank] |= 1 << fact.cell
        else:
            cells.add(fact.cell)
    wanted = {rank: spots for rank, spots in absent.items() if spots}
    if len(wanted) == 1:
        cells.update(_blockers(puzzle, step.before, *wanted.popitem()))
    return sorted(cells)


def _blockers(puzzle: Puzzle, masks: Masks, rank: int, spots: int) -> Iterator[int]:
    """A few cells that hold this digit and between them see as many of these spots as can be seen."""
    board, peers = puzzle.board, puzzle.rules.peers
    holders = bitset(cell for cell in board.cells if board.ranks(masks[cell]) == 1 << rank)
    while holders:
        best = max(members(holders), key=lambda cell: (peers[cell] & spots).bit_count())
        if not peers[best] & spots:
            return
        spots &= ~peers[best]
        yield best
