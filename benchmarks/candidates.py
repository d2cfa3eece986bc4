"""Time `candidates` on puzzles with one clue removed, as a setter meets them halfway through an edit.

    python benchmarks/candidates.py CORPUS/hybrids/*.toml
    python benchmarks/candidates.py --whole --time-limit 10 CORPUS/faults/four-clue-start.toml

The clue is drawn at random, with the file's name as the seed. Times are CPU seconds, and leave out start-up.
"""

import argparse
import random
import statistics
import time
import tomllib
from pathlib import Path

import stepsolver
from stepsolver.clues.build import build_puzzle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("puzzles", type=Path, nargs="+")
    parser.add_argument("--time-limit", type=float, default=20)
    parser.add_argument("--whole", action="store_true", help="remove no clue")
    options = parser.parse_args()
    times, finished = [], 0
    for file in options.puzzles:
        data = tomllib.loads(file.read_text("utf-8"))
        if not options.whole:
            del data["clues"][random.Random(file.stem).randrange(len(data["clues"]))]
        puzzle = build_puzzle(data, file.name)
        start = time.process_time()
        found = stepsolver.candidates(puzzle, time_limit=options.time_limit)
        times.append(time.process_time() - start)
        finished += found.complete
        left, unproven = (sum(map(len, digits)) for digits in (found.candidates, found.unproven))
        count = f"{found.count}{'' if found.exact else '+'}"
        print(f"{file.stem:40} {times[-1]:5.1f} s {count:>6} solutions, {left} digits, {unproven} unproven", flush=True)
    print(f"median {statistics.median(times):.2f} s, longest {max(times):.1f} s; {finished} of {len(times)} complete")


if __name__ == "__main__":
    main()
