"""Solve the puzzles of a corpus, and prove every saved path with `verify`.

Prints each failure and a line of CPU times for each set. Exits with 1 if anything failed.
"""

import argparse
import csv
import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import stepsolver
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.verify import verify

SETS = ("signed", "fjord", "hybrids", "classics", "links")


class Result(NamedTuple):
    """`fault` is empty if the path was verified. A path that the time limit cut short is verified as far as it goes."""

    name: str
    fault: str
    finished: bool = False
    solving: float = 0.0
    verifying: float = 0.0


def sources(corpus: Path, name: str) -> Iterator[tuple[str, str | Path]]:
    """Each puzzle of a set, as its name and something that `stepsolver.load` reads."""
    if name == "classics":
        with (corpus / "classic_rated.csv").open(encoding="utf-8", newline="") as file:
            yield from ((f"row {number}", row["puzzle"]) for number, row in enumerate(csv.DictReader(file), 1))
    elif name == "links":
        rows = map(json.loads, (corpus / "links.jsonl").read_text(encoding="utf-8").splitlines())
        yield from ((row["id"], row["link"]) for row in rows if row["expect"] == "solve")
    else:
        yield from ((path.stem, path) for path in sorted((corpus / name).glob("*.toml")))


def examine(name: str, source: str | Path, time_limit: float) -> Result:
    start = time.process_time()
    try:
        puzzle = stepsolver.load(source)
    except stepsolver.PuzzleError as error:
        return Result(name, str(error))
    path = stepsolver.solve(puzzle, time_limit=time_limit)
    record = json.loads(stepsolver.render(path, "json"))
    solved = time.process_time()
    try:
        ok, message = verify(puzzle, record, Clock(time_limit))
    except OutOfTimeError:
        ok, message = False, "Verifying reached the time limit."
    return Result(name, "" if ok else message, path.status == "solved", solved - start, time.process_time() - solved)


def summary(name: str, results: list[Result]) -> str:
    slowest = max(results, key=lambda result: result.verifying)
    return (
        f"{name}: {sum(not result.fault for result in results)} of {len(results)} verified, "
        f"{sum(not result.finished for result in results)} unfinished; "
        f"solving {sum(result.solving for result in results):.1f} s, "
        f"verifying {sum(result.verifying for result in results):.1f} s "
        f"(slowest: {slowest.name}, {slowest.verifying:.1f} s)"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the corpus folder")
    parser.add_argument("sets", nargs="*", metavar="SET", default=SETS, help=f"any of {', '.join(SETS)} (default: all)")
    parser.add_argument("--every", type=int, default=1, metavar="K", help="take every Kth puzzle of each set")
    parser.add_argument("--time-limit", type=float, default=120, metavar="S", help="for each solve, and each verify")
    options = parser.parse_args()
    if options.every < 1:
        parser.error("--every must be at least 1")
    failed = False
    for name in options.sets:
        try:
            chosen = list(sources(options.corpus, name))[:: options.every]
        except OSError as error:
            parser.error(str(error))
        if not chosen:
            parser.error(f"{options.corpus} has no puzzles in a set named {name}")
        results = []
        for title, source in chosen:
            results.append(result := examine(title, source, options.time_limit))
            if result.fault:
                failed = True
                print(f"FAILED {title}: {result.fault}", flush=True)
        print(summary(name, results), flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
