"""Check that a puzzle keeps its grade when it is transposed, its digits are relabelled or its clues are shuffled.

    python benchmarks/invariance.py CORPUS/classic_rated.csv --every 6
    python benchmarks/invariance.py CORPUS/hybrids/*.toml

A CSV file needs a puzzle column of classics. Puzzle files must name their cells as in r1c2.
"""

import argparse
import csv
import json
import random
import re
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import stepsolver
from stepsolver.model.puzzle import Puzzle

DIGITS = "123456789"
MIRRORED = {"top": "left", "bottom": "right", "n": "w", "s": "e", "ne": "sw", "row": "column"}
MIRRORED |= {word: other for other, word in MIRRORED.items()}

Copies = tuple[str, Puzzle, dict[str, Puzzle]]


def classics(table: Path, every: int, chance: random.Random) -> Iterator[Copies]:
    for grid in [row["puzzle"] for row in csv.DictReader(table.read_text().splitlines())][::every]:
        turned = "".join(grid[column::9] for column in range(9))
        relabelled = grid.translate(str.maketrans(DIGITS, "".join(chance.sample(DIGITS, 9))))
        yield (
            grid,
            stepsolver.load(grid),
            {"transposed": stepsolver.load(turned), "relabelled": stepsolver.load(relabelled)},
        )


def variant(file: Path, chance: random.Random) -> Copies:
    puzzle, fields = stepsolver.load(file), tomllib.loads(file.read_text("utf-8"))
    shuffled = replace(puzzle, clues=tuple(chance.sample(puzzle.clues, len(puzzle.clues))))
    rows = range(0, len(puzzle.board.cells), size := puzzle.board.size)
    fields["regions"] = " ".join("".join(str(n + 1) for n in puzzle.board.regions[row : row + size]) for row in rows)
    with tempfile.TemporaryDirectory() as folder:
        lines = (f"{key} = {transposed(key, value)}\n" for key, value in fields.items() if key != "solution")
        (copy := Path(folder, file.name)).write_text("".join(lines), "utf-8")
        return file.stem, puzzle, {"transposed": stepsolver.load(copy), "shuffled": shuffled}


def transposed(key: str, value: object) -> str:
    """A field of the transposed puzzle, as TOML."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{name} = {transposed(name, own)}' for name, own in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(transposed(key, own) for own in value)}]"
    if isinstance(value, str) and key in ("givens", "regions"):
        value = "\n".join(map("".join, zip(*value.split(), strict=True)))
    elif isinstance(value, str) and key in ("side", "look", "axis"):
        value = " ".join(MIRRORED.get(word, word) for word in value.split())
    elif isinstance(value, str):
        value = re.sub(r"r(\d+)c(\d+)", r"r\2c\1", value)
    return json.dumps(value, ensure_ascii=False)


def grade(puzzle: Puzzle) -> tuple[float, str] | None:
    found = stepsolver.solve(puzzle).grade
    return found and (found.rating, found.label)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--every", type=int, default=1, help="take every Kth row of a table")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance, counts = random.Random(args.seed), Counter[tuple[str, str]]()
    for file in args.files:
        for name, puzzle, copies in (
            classics(file, args.every, chance) if file.suffix == ".csv" else [variant(file, chance)]
        ):
            original = grade(puzzle)
            for change, copy in copies.items():
                found = grade(copy)
                counts[change, "all"] += 1
                for part, old, new in zip(("rating", "label"), original or (), found or (), strict=False):
                    counts[change, part] += old == new
                if found != original:
                    print(f"{name}: {original}, but {found} when {change}", flush=True)
    for change in dict(list(counts)):
        rating, label, every = (counts[change, part] for part in ("rating", "label", "all"))
        print(f"{change}: of {every} copies, {rating} keep their rating and {label} their label")


if __name__ == "__main__":
    main()
