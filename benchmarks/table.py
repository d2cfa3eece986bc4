"""Print the main table of docs/benchmarks.md: what the paths of some sets of puzzles need, and whether `verify` agrees.

    python benchmarks/table.py                 # the samples
    python benchmarks/table.py FOLDER...       # a row for each folder of puzzle files

A CSV file with a puzzle column, or a JSON Lines file with a link field, is a set too. Puzzles that are not solved are
named on standard error. The exit status is 1 if `verify` refuses a path.
"""

import argparse
import csv
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import stepsolver
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.deduction import TRIAL_KINDS
from stepsolver.path import SolvePath
from stepsolver.verify import verify

NEEDS = ("Direct", "What-if", "Bifurcation", "Nested", "Search", "Not solved")
COLUMNS = ("Set", "Puzzles", *NEEDS, "Clean", "Median trials", "Verified", "Median time", "Slowest")
MOST_CLEAN_TRIALS = 5


class Result(NamedTuple):
    needs: str
    trials: int
    verified: bool
    seconds: float


def sources(place: Path) -> list[str | Path]:
    if place.is_dir():
        return sorted(place.glob("*.toml"))
    lines = place.read_text("utf-8").splitlines()
    return (
        [row["puzzle"] for row in csv.DictReader(lines)]
        if place.suffix == ".csv"
        else [json.loads(line)["link"] for line in lines]
    )


def needs(path: SolvePath) -> str:
    """The most that a path needed."""
    kinds = {step.kind for step in path.steps}
    if path.status != "solved" or "search" in kinds:
        return "Search" if path.status == "solved" else "Not solved"
    if any(inner.steps for step in path.steps for inner in step.steps):
        return "Nested"
    return "Bifurcation" if "bifurcation" in kinds else "What-if" if "what-if" in kinds else "Direct"


def fault_of(path: SolvePath, record: object, time_limit: float) -> str:
    try:
        proof = verify(path.puzzle, record, Clock(time_limit))
    except OutOfTimeError:
        return "Verifying reached the time limit."
    return "" if proof.ok else proof.message


def measure(source: str | Path, time_limit: float, verifying: bool) -> Result:
    start = time.process_time()
    try:
        puzzle = stepsolver.load(source)
    except stepsolver.PuzzleError as error:
        print(error, file=sys.stderr)
        return Result("Not solved", 0, False, time.process_time() - start)
    path = stepsolver.solve(puzzle, time_limit=time_limit)
    record, seconds = json.loads(stepsolver.render(path, "json")), time.process_time() - start
    if path.status != "solved":
        print(f"{puzzle.title or source}: {path.status}", file=sys.stderr)
    verified = verifying and path.status == "solved"
    if verified and (fault := fault_of(path, record, time_limit)):
        print(f"{puzzle.title or source}: {fault}", file=sys.stderr)
        verified = False
    return Result(needs(path), sum(step.kind in TRIAL_KINDS for step in path.steps), verified, seconds)


def row(name: str, results: list[Result]) -> list[object]:
    counts, times = Counter(result.needs for result in results), [result.seconds for result in results]
    clean = sum(result.needs in NEEDS[:2] and result.trials <= MOST_CLEAN_TRIALS for result in results)
    trials, verified = statistics.median(result.trials for result in results), sum(one.verified for one in results)
    figures = [len(results), *map(counts.__getitem__, NEEDS), clean, f"{trials:g}", verified]
    return [name, *figures, f"{statistics.median(times):.2g} s", f"{max(times):.2g} s"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path, nargs="*", default=[Path(__file__).parent.parent / "samples"])
    parser.add_argument("--every", type=int, default=1, help="take every Kth puzzle")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds for each puzzle")
    parser.add_argument("--no-verify", action="store_true")
    args = parser.parse_args()
    if empty := [str(place) for place in args.sets if not place.exists() or not sources(place)]:
        parser.error(f"no puzzles in {', '.join(empty)}")
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    refused = False
    for place in args.sets:
        results = [measure(source, args.time_limit, not args.no_verify) for source in sources(place)[:: args.every]]
        refused |= not args.no_verify and any(one.needs != "Not solved" and not one.verified for one in results)
        print(f"| {' | '.join(map(str, row(place.stem, results)))} |", flush=True)
    return int(refused)


if __name__ == "__main__":
    sys.exit(main())
