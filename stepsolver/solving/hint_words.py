"""What a hint says and which cells it lights. Level 1 names no technique, and level 2 no result."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stepsolver.model.board import Filling
from stepsolver.model.facts import Excludes, Fact, Holds, Shade, cells_of
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Position, Step
from stepsolver.words.phrases import capital, counted, listed, named

_MOST_PLACES = 3
_MOST_PATTERN_CELLS = 6
_MOST_MISTAKES_NAMED = 20


class Said(NamedTuple):
    text: str
    cells: tuple[str, ...]


def mistakes(puzzle: Puzzle, position: Position, solution: Filling) -> Said | None:
    """Where the player is wrong, but not what is right."""
    digits = [cell for cell, digit in position.digits if digit != solution.digits[cell]]
    shades = [cell for cell, shade in position.shades if shade != solution.shaded[cell]]
    marks = [cell for cell, pencilled in position.marks if solution.digits[cell] not in pencilled]
    faults = {
        "The digit is wrong in": digits,
        "The shade is wrong in": shades,
        "The right digit is missing from the pencil marks of": marks,
    }
    sentences = [
        f"{fault} {named(puzzle.board, sorted(cells), most=_MOST_MISTAKES_NAMED)}."
        for fault, cells in faults.items()
        if cells
    ]
    if shades and puzzle.symmetric:
        sentences.append("The two shades may be swapped throughout, so this goes by the rest of your shading.")
    return _said(puzzle, " ".join(sentences), [*digits, *shades, *marks]) if sentences else None


def impossible(puzzle: Puzzle, cells: Iterable[int]) -> Said:
    """For a puzzle with several solutions, where no one entry need be wrong by itself."""
    where = named(puzzle.board, wrong := sorted(set(cells)), most=_MOST_MISTAKES_NAMED)
    return _said(puzzle, f"The puzzle has several solutions, but none has what you entered in {where}.", wrong)


def way(puzzle: Puzzle, steps: Sequence[Step], level: int) -> Said:
    """For steps that build on each other, the last of which decides a cell."""
    if level == 3:
        return _said(puzzle, " ".join(step.text for step in steps), _lit(steps[-1].deduction.conclusions))
    places = list(dict(_place(puzzle, step) for step in steps).items())
    text = f"Look at {', then at '.join(name for name, _ in places[:_MOST_PLACES])}."
    if len(steps) > 1:
        further = ", and they lead further afield" * (len(places) > _MOST_PLACES)
        text += f" It takes {counted(len(steps), 'step')} to decide a cell{further}."
    if level == 2:
        text += f"\n{_ideas(steps)}"
    return _said(puzzle, text, (cell for _, cells in places[:_MOST_PLACES] for cell in cells))


def choices(puzzle: Puzzle, steps: Sequence[Step], level: int) -> Said:
    """For steps that are all open at once. Together they may cover the grid, so only the easiest is lit."""
    text = f"{capital(counted(len(steps), 'step'))} can be made here."
    if level == 3:
        return _said(puzzle, text, _lit(steps[0].deduction.conclusions))
    places = [_place(puzzle, step) for step in steps]
    groups: dict[str, list[str]] = {}
    for step, (name, _) in zip(steps, places, strict=True):
        groups.setdefault(f"{step.deduction.technique.title}: look" if level == 2 else "Look", []).append(name)
    lines = [f"{lead} at {'; '.join(dict.fromkeys(names))}." for lead, names in groups.items()]
    return _said(puzzle, "\n".join([text, *lines]), places[0][1])


def _said(puzzle: Puzzle, text: str, cells: Iterable[int]) -> Said:
    return Said(text, tuple(puzzle.board.names[cell] for cell in sorted(set(cells))))


def _lit(facts: Iterable[Fact]) -> list[int]:
    """A quantity belongs to its whole clue, not to the one cell where the page shows it."""
    return [c for f in facts for c in (f.quantity.rule.cells if isinstance(f, Excludes) else cells_of([f]))]


def _ideas(steps: Sequence[Step]) -> str:
    """Every idea by name, and the lesson of the hardest."""
    titles = list(dict.fromkeys(step.deduction.technique.title for step in steps))
    hardest = max(steps, key=lambda step: step.rating).deduction.technique
    if len(titles) == 1:
        return f"The idea to use: {hardest.title}. {hardest.lesson}"
    return f"The ideas to use, in order: {'; '.join(titles)}.\nThe hardest: {hardest.title}. {hardest.lesson}"


def _place(puzzle: Puzzle, step: Step) -> tuple[str, Sequence[int]]:
    """The houses, clue or pattern that a step is about; failing that, the box or row where it acts."""
    deduction, board = step.deduction, puzzle.board
    if step.kind == "convention":
        return "the rules, and what they say of each shade", ()
    if houses := [house for house in puzzle.rules.houses if house.cells in deduction.marks.areas[:_MOST_PLACES]]:
        return listed(house.name for house in houses), [cell for house in houses for cell in house.cells]
    if step.kind == "direct" and (clue := _clue(puzzle, step)):
        return clue
    pattern = deduction.marks.cells
    if 1 < len(pattern) <= _MOST_PATTERN_CELLS and not any(isinstance(f, Holds | Shade) for f in deduction.conclusions):
        return named(board, sorted(pattern)), pattern
    first = deduction.conclusions[0]
    if isinstance(first, Excludes):
        return first.quantity.rule.source.name, _lit([first])
    house = [house for house in board.houses if first.cell in house.cells and house.kind != "column"][-1]
    return house.name, house.cells


def _clue(puzzle: Puzzle, step: Step) -> tuple[str, Sequence[int]] | None:
    """The first cited clue that has a place of its own."""
    for clue in step.clues:
        parts = [rule for rule in puzzle.rules.primitives if rule.source.clue == clue]
        cells = sorted({cell for part in parts for cell in part.cells})
        if len({part.source.name for part in parts}) == 1 and 1 < len(cells) <= len(puzzle.board.cells) // 2:
            return parts[0].source.name, cells
    return None
