"""How much input is read. Each limit is far above real use, and is checked before the work that it guards."""

from stepsolver.core.errors import PuzzleError

MOST_BYTES = 2_000_000
"""Of one puzzle, in a file or as a link, and of one line of a collection."""
MOST_UNPACKED = 4_000_000
"""Characters of a link once it is decompressed."""
MOST_DEPTH = 40
"""Lists and tables inside one another."""
SIZES = range(4, 17)
FETCH_SECONDS = 10.0


def too_large(where: str) -> PuzzleError:
    return PuzzleError(f"{where}: it is larger than {MOST_BYTES:,} bytes, the limit for one puzzle")


def too_deep() -> PuzzleError:
    return PuzzleError(f"its lists and tables are nested more than {MOST_DEPTH} deep, which is the limit")
