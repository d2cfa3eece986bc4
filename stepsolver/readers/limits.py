"""How much input is read. Each limit is far above real use, and is checked before the work that it guards."""

from stepsolver.model.errors import PuzzleError, UnsupportedError

MOST_BYTES = 1_000_000
"""Of one puzzle, in a file or as a link, and of one line of a collection."""
MOST_TOML = 250_000
"""Characters of a puzzle file without its comment lines: TOML is far slower to parse than the other formats."""
MOST_LINES = 10_000
"""Of a text that should hold one puzzle."""
MOST_UNPACKED = 2_000_000
"""Characters of a link once it is decompressed."""
MOST_DEPTH = 40
"""Lists and tables inside one another."""
MOST_CLUES = 2_000
MOST_PARTS = 10_000
"""Entries in one list of a link, and its drawings in all."""
SIZES = range(4, 17)
FETCH_SECONDS = 10.0


def too_large() -> PuzzleError:
    return PuzzleError(
        f"it is larger than {MOST_BYTES:,} bytes, the limit for one puzzle. `stepsolver grade` reads collections."
    )


def too_deep() -> PuzzleError:
    return PuzzleError(f"its lists and tables are nested more than {MOST_DEPTH} deep, which is the limit")


def check_depth(document: object) -> None:
    level = [document]
    for _ in range(MOST_DEPTH + 1):
        groups = [part for part in level if isinstance(part, dict | list)]
        if not groups:
            return
        level = [inner for group in groups for inner in (group.values() if isinstance(group, dict) else group) if inner]
    raise too_deep()


def check_shape(rows: int, columns: int) -> None:
    if rows != columns or rows not in SIZES:
        raise UnsupportedError(
            f"its grid has {rows} rows and {columns} columns; stepsolver reads square grids "
            f"from {SIZES[0]}x{SIZES[0]} to {SIZES[-1]}x{SIZES[-1]}"
        )
