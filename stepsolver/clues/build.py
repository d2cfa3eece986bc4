"""From a parsed puzzle file to a Puzzle."""

from collections import Counter
from collections.abc import Mapping, Sequence

from stepsolver.clues.base import BaseClue, Placed
from stepsolver.clues.faults import at, read_model
from stepsolver.clues.file import LARGEST_DIGIT, MOST_WORK, PuzzleFile, SolutionTable
from stepsolver.clues.grids import read_digits, read_regions, read_shades
from stepsolver.clues.modifiers import Negatable
from stepsolver.clues.notation import quoted, read_cells, suggestion, tidy_word
from stepsolver.clues.plugins import load_installed
from stepsolver.clues.registry import BUILT_IN, DEFINED, OTHER_NAMES, RESERVED
from stepsolver.clues.shading import ShadeTable, ShadingTable, with_shading
from stepsolver.clues.symmetry import is_symmetric
from stepsolver.model.board import Board
from stepsolver.model.errors import UnsupportedError
from stepsolver.model.puzzle import Puzzle

_BELONGS_ABOVE = {
    key: f"In TOML, `{key}` must come before the first [table]: move it up."
    for key in ("title", "author", "source", "rules", "size", "givens", "regions", "clues")
}
_BELONGS_IN_SHADING = dict.fromkeys(ShadingTable.file_fields(), "It belongs under [shading].")
_BELONGS_TO_SHADE = {
    key: f"It belongs to one shade, as in shaded_cells = {{ {key} = ... }}." for key in ShadeTable.file_fields()
}
_NOT_MODIFIABLE = {
    "each": "Global rules, island clues and segment-sum do not take `each`.",
    "when": "Global rules, island clues and segment-sum do not take `when`.",
    "negate": "Only white-dot, black-dot, pair-sum, count, sum and quad take `negate`.",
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
    clues = _named_apart(board, _with_exemptions(_clues(file.clues, board, where), where))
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


def _clues(entries: Sequence[object], board: Board, where: str) -> list[BaseClue]:
    clues, work = [], 0
    for number, entry in enumerate(entries, 1):
        with at(f"{where}: clue {number}"):
            if not isinstance(entry, dict):
                raise ValueError(f'This must be a table such as {{ type = "renban", ... }}, not {quoted(entry)}.')
            fields = {key: value for key, value in entry.items() if str(key).lower() != "type"}
            kind = _clue_type(next((value for key, value in entry.items() if key not in fields), None))
        with at(f"{where}: clue {number} ({kind.type_name})"):
            clues.append(read_model(kind, fields, board, _NOT_MODIFIABLE))
            clues[-1].vet(board)
            if (work := work + clues[-1].work(board)) > MOST_WORK:
                raise UnsupportedError(f"With this one, the clues come to more than {MOST_WORK:,} separate conditions.")
    return clues


def _clue_type(written: object) -> type[BaseClue]:
    if written is None:
        raise ValueError("`type` is missing.")
    name = str(tidy_word(written))
    if name not in DEFINED and name not in RESERVED:
        load_installed()
    if name not in DEFINED and name not in BUILT_IN:
        hint = suggestion(name, [*BUILT_IN, *DEFINED], OTHER_NAMES)
        hint = hint or " If it is a rule of your own, load it with --plugin FILE.py."
        raise ValueError(f"There is no clue type {quoted(written)}.{hint}")
    return DEFINED.get(name) or BUILT_IN[name]


def _with_exemptions(clues: list[BaseClue], where: str) -> list[BaseClue]:
    """Tell each negative constraint which pairs carry a clue."""
    pairs = [(c.type_name, frozenset(c.cells)) for c in clues if isinstance(c, Placed) and len(c.cells) == 2]
    found = list(clues)
    for position, clue in enumerate(clues):
        if isinstance(clue, Negatable) and clue.skipped_types():
            with at(f"{where}: clue {position + 1} ({clue.type_name}): `skip`"):
                names = {_clue_type(name).type_name for name in clue.skipped_types()}
            exempt = frozenset(pair for name, pair in pairs if name in names)
            found[position] = clue.model_copy(update={"exempt": exempt})
    return found


def _named_apart(board: Board, clues: list[BaseClue]) -> list[BaseClue]:
    """Give each clue the shortest of its names that fits no other clue."""
    options = [list(clue.names(board)) for clue in clues]
    uses = Counter(name for names in options for name in set(names))
    titles = [min(names, key=uses.__getitem__) for names in options]
    return [
        clue if title == names[0] else clue.model_copy(update={"title": title})
        for clue, names, title in zip(clues, options, titles, strict=True)
    ]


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
