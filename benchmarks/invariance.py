"""Check that a classic keeps its rating when it is transposed or its digits are relabelled.

    python benchmarks/invariance.py CORPUS/classic_rated.csv --every 6

The exit status is 1 if under 99% of the copies keep it.
"""

import argparse
import csv
import random
from pathlib import Path

import stepsolver

DIGITS = "123456789"
TARGET = 0.99


def rating(grid: str) -> float | None:
    grade = stepsolver.solve(stepsolver.load(grid)).grade
    return grade and grade.rating


def copies(grid: str, chance: random.Random) -> dict[str, str]:
    return {
        "transposed": "".join(grid[column::9] for column in range(9)),
        "relabelled": grid.translate(str.maketrans(DIGITS, "".join(chance.sample(DIGITS, 9)))),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path, help="a CSV file with a puzzle column")
    parser.add_argument("--every", type=int, default=1, help="take every Kth row")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance, same, total = random.Random(args.seed), 0, 0
    for row in list(csv.DictReader(args.table.read_text().splitlines()))[:: args.every]:
        original = rating(row["puzzle"])
        for change, grid in copies(row["puzzle"], chance).items():
            total += 1
            if (found := rating(grid)) == original and original is not None:
                same += 1
            else:
                print(f"{row['puzzle']}: {original}, but {found} when {change}")
    print(f"{same} of {total} copies keep their rating ({same / total:.1%})")
    return int(same < TARGET * total)


if __name__ == "__main__":
    raise SystemExit(main())
