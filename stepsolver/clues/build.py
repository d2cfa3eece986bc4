"""From a parsed puzzle file to a Puzzle."""

from collections.abc import Mapping

from stepsolver.clues.base import BaseClue
from stepsolver.clues.entries import read_clues
from stepsolver.clues.faults import at, read_model
from stepsolver.clues.file import LARGEST_DIGIT, PuzzleFile, SolutionTable
from stepsolver.clues.grids import read_digits, read_regions, read_shades
from stepsolver.clues.notation import read_cells
from stepsolver.clues.shading import ShadeTable, ShadingTable, with_shading
from stepsolver.clues.symmetry import is_symmetric
from stepsolver.clues.unknowns import UnknownsTable
from stepsolver.model.board import Board
from stepsolver.model.puzzle import Puzzle

_BELONGS_ABOVE = {
    key: f"In TOML, `{key}` must come before the first [table]: move it up."
    for key in ("title", "author", "source", "rules", "size", "givens", "regions", "clues")
}
_BELONGS_IN_SHADING = dict.fromkeys(ShadingTable.file_fields(), "It belongs under [shading].")
_BELONGS_TO_SHADE = {
    key: f"It belongs to one shade, as in shaded_cells = {{ {key} = ... }}." for key in ShadeTable.file_fields()
}


def build_puzzle(data: Mapping[str, object], where: str) -> Puzzle:
    """Check a parsed puzzle file and make its puzzle. `where` names the file in a PuzzleError."""
    with at(where):
        file = read_model(PuzzleFile, data, advice=_BELONGS_IN_SHADING)
    shading, solution = None, SolutionTable.model_construct()
    if file.shading is not None:
        with at(f"{where}: [shading]"):
            shading = read_model(ShadingTable, file.shading, advice=_BELONGS_ABOVE | _BELONGS_TO_SHADE)
    if file.solution is not None:
        with at(f"{where}: [solution]"):
            solution = read_model(SolutionTable, file.solution, advice=_BELONGS_ABOVE)
    board = _board(file, shading, where)
    with at(where, "givens"):
        givens = read_digits(file.givens, board) if file.givens.strip() else []
    declaration = None
    if file.unknowns is not None:
        with at(f"{where}: [unknowns]"):
            declaration = read_model(UnknownsTable, file.unknowns, advice=_BELONGS_ABOVE).declaration()
    clues = read_clues(file.clues, board, declaration, where)
    shades = _shades(board, shading, clues, where)
    with at(f"{where}: [solution]", "digits"):
        stored_digits = tuple(read_digits(solution.digits, board)) if solution.digits else None
    with at(f"{where}: [solution]", "shading"):
        if solution.shading and not shading:
            raise ValueError("is given, but the puzzle has no [shading] table.")
        stored_shading = read_shades(solution.shading, board) if solution.shading else None
    with at(where):
        symmetric = board.shading is not None and board.shading.symmetric and not shades and is_symmetric(board, clues)
    return Puzzle(
        board,
        tuple((cell, digit) for cell, digit in enumerate(givens) if digit is not None),
        shades,
        tuple(clues),
        symmetric,
        file.title,
        file.author,
        file.source,
        file.rules,
        stored_digits=stored_digits,
        stored_shading=stored_shading,
        file=data,
    )


def _board(file: PuzzleFile, shading: ShadingTable | None, where: str) -> Board:
    size = file.size
    low, high = file.digits or (1, size)
    with at(where, "digits"):
        if high - low + 1 != size or low < 0:
            raise ValueError(f'must be a range of {size} digits for a {size}x{size} grid, such as "0-{size - 1}".')
        if high > LARGEST_DIGIT:
            raise ValueError(f"may not go above {LARGEST_DIGIT}.")
    with at(where, "regions"):
        regions = read_regions(file.regions, size)
    board = Board(size, regions, low)
    return with_shading(board, shading, f"{where}: [shading]") if shading else board


def _shades(
    board: Board, shading: ShadingTable | None, clues: list[BaseClue], where: str
) -> tuple[tuple[int, bool], ...]:
    if shading is None or board.shading is None:
        return ()
    stated = [(cell, shaded, "`ends` under [shading]") for shaded, ends in board.shading.ends for cell in ends]
    for field, shaded, text in (("shaded", True, shading.shaded), ("unshaded", False, shading.unshaded)):
        with at(f"{where}: [shading]", field):
            stated += [(cell, shaded, f"`{field}` under [shading]") for cell in read_cells(text, board)]
    for number, clue in enumerate(clues, 1):
        stated += [(cell, shaded, f"clue {number} ({clue.type_name})") for cell, shaded in clue.stated_shades()]
    first: dict[int, tuple[bool, str]] = {}
    with at(where):
        for cell, shaded, source in stated:
            earlier, other = first.setdefault(cell, (shaded, source))
            if earlier != shaded:
                was, now = board.shade_word(earlier), board.shade_word(shaded)
                raise ValueError(f"{board.names[cell]} is made {was} by {other} but {now} by {source}.")
    return tuple((cell, shaded) for cell, (shaded, _) in sorted(first.items()))
