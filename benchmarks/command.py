"""Measure the installed command as a whole process: its start-up, how `grade` scales, and the memory of a solve.

    python benchmarks/command.py CORPUS/human_timed.csv CORPUS/fjord/*.toml

The table needs a puzzle column. It is graded once, and then ten times over in one file.
"""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

STARTS = 20


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def cost(*arguments: str) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(["stepsolver", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status):
        sys.exit(f"stepsolver {' '.join(arguments)} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("puzzles", type=Path, nargs="*", help="puzzle files to solve, for their peak memory")
    options = parser.parse_args()
    print(f"--help: median {statistics.median(cost('--help').seconds for _ in range(STARTS)):.3f} s")
    grids = [row["puzzle"] for row in csv.DictReader(options.table.read_text().splitlines())]
    with tempfile.TemporaryDirectory() as folder:
        for copies in (1, 10):
            (file := Path(folder, "grids.txt")).write_text("".join(f"{grid}\n" for grid in grids) * copies)
            _, cpu, megabytes = cost("grade", str(file), "--jobs", "1")
            print(f"grade, {copies * len(grids)} puzzles: {cpu:.1f} s of CPU, {megabytes:.0f} MB")
    for puzzle in options.puzzles:
        _, cpu, megabytes = cost("solve", str(puzzle), "--format", "html")
        print(f"solve {puzzle.stem}: {cpu:.1f} s of CPU, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
