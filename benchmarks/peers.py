"""Run stepsolver beside the Python peers on classics, and compare CPU time and peak memory.

    pip install '.[bench]'
    python benchmarks/peers.py CORPUS/classic_rated.csv --every 6 --peer hodoku-py
    python benchmarks/peers.py CORPUS/human_timed.csv --peer dedoku

Each solver has a process of its own, and is timed after its imports. A puzzle that reaches the cap counts as the cap.
Our time includes reading the grid, grading and the wording of every top-level step.
"""

import argparse
import csv
import importlib.util
import multiprocessing
import resource
import signal
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

Solver = Callable[[str], bool]


class CapReached(BaseException):
    """Not an Exception, so that no solver's own handler can swallow it."""


class Run(NamedTuple):
    seconds: list[float]
    solved: int
    capped: int
    megabytes: float


def ours() -> Solver:
    import stepsolver

    def solve(grid: str) -> bool:
        path = stepsolver.solve(stepsolver.load(grid))
        return all(step.text for step in path.steps) and path.status == "solved"

    return solve


def hodoku_py() -> Solver:
    import hodoku

    solver = hodoku.Solver()
    return lambda grid: bool(solver.solve(grid).solved)


def dedoku() -> Solver:
    import dedoku

    return lambda grid: bool(dedoku.solve(grid).solved)


SOLVERS = {"stepsolver": ours, "hodoku-py": hodoku_py, "dedoku": dedoku}
PEER_MODULES = {"hodoku-py": "hodoku", "dedoku": "dedoku"}


def _interrupt(*_: object) -> None:
    raise CapReached


def measure(name: str, grids: list[str], cap: float) -> Run:
    solve, seconds, solved, capped = SOLVERS[name](), [], 0, 0
    signal.signal(signal.SIGPROF, _interrupt)
    for timed, grid in enumerate([grids[0], *grids]):
        start, finished = time.process_time(), None
        try:
            signal.setitimer(signal.ITIMER_PROF, cap)
            finished = solve(grid)
            signal.setitimer(signal.ITIMER_PROF, 0)
        except CapReached:
            pass
        if timed:
            seconds.append(min(time.process_time() - start, cap))
            solved, capped = solved + bool(finished), capped + (finished is None)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Run(seconds, solved, capped, peak / (2**20 if sys.platform == "darwin" else 2**10))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path, help="a CSV file with a puzzle column")
    parser.add_argument("--every", type=int, default=1, help="take every Kth row")
    parser.add_argument("--cap", type=float, default=5.0, help="CPU seconds a puzzle")
    parser.add_argument("--peer", choices=list(PEER_MODULES), action="append", help="default: both")
    args = parser.parse_args()
    peers = args.peer or list(PEER_MODULES)
    if missing := [name for name in peers if not importlib.util.find_spec(PEER_MODULES[name])]:
        parser.error(f"not installed: {', '.join(missing)}; run pip install '.[bench]'")
    grids = [row["puzzle"] for row in csv.DictReader(args.table.read_text().splitlines())][:: args.every]
    print(f"{len(grids)} puzzles, capped at {args.cap:g} s")
    print(f"{'solver':12}{'solved':>8}{'capped':>8}{'mean ms':>10}{'median ms':>11}{'peak MB':>9}{'ours/theirs':>13}")
    means: dict[str, float] = {}
    for name in ("stepsolver", *peers):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            run = pool.apply(measure, (name, grids, args.cap))
        means[name] = statistics.mean(run.seconds)
        mean, median, ratio = means[name], statistics.median(run.seconds), means["stepsolver"] / means[name]
        times = f"{1000 * mean:10.1f}{1000 * median:11.1f}"
        print(f"{name:12}{run.solved:8}{run.capped:8}{times}{run.megabytes:9.0f}{ratio:13.3f}", flush=True)


if __name__ == "__main__":
    main()
