"""Check the classic techniques against positions with a known instance of each.

    python benchmarks/technique_cases.py CORPUS/technique_cases.jsonl

A row passes when the named technique's instances make all the expected eliminations and placements, or make none
for a near miss. Rows are counted under our names for their technique. The exit status is 1 if a
technique passes under 95% of its rows or any step removes a true digit.
"""

import argparse
import json
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, box_regions
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Holds, Lacks, excluded
from stepsolver.model.grid import Grid
from stepsolver.model.puzzle import Puzzle
from stepsolver.techniques.classic.instances import instances

BOARD = Board(9, box_regions(9))
TARGET = 0.95

_TWO_LINKS = "skyscraper two-string-kite turbot-fish"
_GROUPED = "alternating-chain grouped-chain als-chain"
OURS = {
    "Full House": "last-cell",
    "Hidden Single": "hidden-single-box hidden-single-line",
    "Locked Candidates (Pointing)": "pointing",
    "Locked Candidates (Claiming)": "claiming",
    "Locked Pair": "naked-pair",
    "Locked Triple": "naked-triple",
    "Turbot Fish": _TWO_LINKS,
    "Dual Two-String Kite": "two-string-kite",
    # With only two places in its box, an empty rectangle is a turbot fish.
    "Empty Rectangle": "empty-rectangle turbot-fish",
    "Dual Empty Rectangle": "empty-rectangle turbot-fish",
    "Simple Colors Trap": "simple-colouring",
    "Simple Colors Wrap": "simple-colouring",
    "Multi-Colors 1": f"{_TWO_LINKS} x-chain",
    "Multi-Colors 2": f"{_TWO_LINKS} x-chain",
    "X-Chain": f"{_TWO_LINKS} x-chain",
    **{f"Unique Rectangle Type {number}": "unique-rectangle" for number in range(1, 6)},
    "Unique Rectangle Type 6": "hidden-rectangle",
    **{f"Avoidable Rectangle Type {number}": "avoidable-rectangle" for number in (1, 2)},
    "BUG+1": "bug",
    "Alternating Inference Chain": "alternating-chain",
    "Continuous Nice Loop": "alternating-chain",
    "Discontinuous Nice Loop": "alternating-chain",
    "Grouped Alternating Inference Chain": _GROUPED,
    "Grouped Continuous Nice Loop": _GROUPED,
    "Grouped Discontinuous Nice Loop": _GROUPED,
    "ALS-XY-Chain": "als-chain",
    **{
        f"Siamese {form} {fish}": f"finned-{fish.lower()} sashimi-{fish.lower()}"
        for form in ("Finned", "Sashimi")
        for fish in ("Swordfish", "Jellyfish")
    },
}
"""Our names for each of the file's techniques, where they are not its own name in lower case."""

Row = dict[str, Any]


def position(row: Row) -> Grid:
    grid = Grid.start(Puzzle(BOARD, tuple((cell, int(d)) for cell, d in enumerate(row["clues"]) if d in "123456789")))
    for cell, (digit, candidates) in enumerate(zip(row["givens"], row["candidates"], strict=True)):
        if digit in "123456789":
            grid.apply(Holds(cell, int(digit) - 1))
        else:
            grid.apply(Lacks(cell, BOARD.full ^ bitset(int(d) - 1 for d in candidates)))
    grid.unique = lambda: True
    return grid


def effects(steps: list[Deduction]) -> Iterator[tuple[str, int, int]]:
    for fact in (fact for step in steps for fact in step.conclusions):
        if isinstance(fact, Holds):
            yield "placements", fact.cell, fact.rank + 1
        yield from (("eliminations", fact.cell, rank + 1) for rank in members(excluded(BOARD, fact)))


def our_names(row: Row) -> str:
    name: str = row["technique"]
    return OURS.get(name, name.lower().replace(" ", "-"))


def passes(row: Row, steps: list[Deduction]) -> bool:
    names = our_names(row).split()
    found = set(effects([step for step in steps if step.technique.name in names]))
    if row["expect_none"]:
        return not found
    return all((key, cell, digit) in found for key in ("eliminations", "placements") for cell, digit in row[key])


def false_steps(row: Row, steps: list[Deduction]) -> list[Deduction]:
    truth = [1 << int(digit) - 1 for digit in row["solution"]]
    return [step for step in steps if any(excluded(BOARD, fact) & truth[fact.cell] for fact in step.conclusions)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Kth row")
    parser.add_argument("--match", default="", help="only techniques whose name holds this text")
    args = parser.parse_args()
    rows = [row for row in map(json.loads, args.cases.read_text().splitlines()) if args.match in row["technique"]]
    totals, passed = Counter[str](), Counter[str]()
    checked = wrong = 0
    for row in rows[:: args.every]:
        steps = list(instances(position(row)))
        checked += len(steps)
        for step in false_steps(row, steps):
            wrong += 1
            print(f"WRONG {row['id']}: {step.technique.name} removes a true digit")
        totals[our_names(row)] += 1
        passed[our_names(row)] += passes(row, steps)
    offered = [name for name in totals if "franken" not in name and "mutant" not in name]
    short = [name for name in offered if passed[name] < math.ceil(TARGET * totals[name])]
    for name in offered:
        print(f"{name:48}{passed[name]:4} of {totals[name]:<4}{'SHORT' if name in short else ''}".rstrip())
    print(f"Franken and mutant fish are not offered: {totals.total() - sum(totals[name] for name in offered)} rows")
    print(f"{wrong} of {checked} steps remove a true digit")
    return int(bool(wrong or short))


if __name__ == "__main__":
    raise SystemExit(main())
