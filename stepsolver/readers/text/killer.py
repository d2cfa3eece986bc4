"""The two one-line codes for killer sudoku."""

from stepsolver.model.errors import PuzzleError
from stepsolver.readers.draft import Draft, plain_board
from stepsolver.readers.text.lines import KILLER_ARROWS, KILLER_NUMBERS

_ARROWS = {
    **{"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0)},
    **{"`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1)},
}
_SUMS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"


def read(code: str) -> Draft | None:
    """None if the code is no killer's."""
    draft = Draft(9, "text")
    if found := KILLER_NUMBERS.match(code):
        owners = _numbered(code[found.end() :])
        for direction in ("down", "up") if found[1] else ():
            draft.add("diagonal", direction=direction)
    elif KILLER_ARROWS.fullmatch(code):
        owners = _pointed(code)
    else:
        return None
    for owner in dict.fromkeys(owners):
        if total := owner[0]:
            draft.add("cage", [cell for cell, other in enumerate(owners) if other == owner], sum=total)
    return draft


def _numbered(code: str) -> list[tuple[int, int]]:
    """Each cell's sum and cage, written as one number: 256 times the sum, plus the cage."""
    numbers = [number.strip() for number in code.rstrip(": ").split(":", 81)[:81]]
    for place, number in enumerate(numbers, 1):
        if not (number.isascii() and number.isdigit() and len(number) <= 5):
            raise PuzzleError(f"entry {place} of the killer code is not a number of up to five digits")
    if len(numbers) < 81:
        raise PuzzleError(f"the killer code has {len(numbers)} numbers, but should have 81")
    return [divmod(int(number), 256) for number in numbers]


def _pointed(code: str) -> list[tuple[int, int]]:
    """Each cell's sum and the cell that holds it, found by following the arrows."""
    if len(code) != 81:
        raise PuzzleError(f"the killer code has {len(code)} characters, but should have 81")
    board, owners = plain_board(9), []
    for start in board.cells:
        cell: int | None = start
        for _ in board.cells:
            if cell is not None and code[cell] in _ARROWS:
                cell = board.step(cell, *_ARROWS[code[cell]])
        if cell is None or code[cell] in _ARROWS:
            raise PuzzleError(f"in the killer code, the arrows from {board.names[start]} never reach a sum")
        owners.append((_SUMS.index(code[cell]), cell))
    return owners
