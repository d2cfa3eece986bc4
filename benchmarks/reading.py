"""How well published puzzles are read, without finding their solve paths.

    python benchmarks/reading.py ARCHIVE [--group NAME] [--part tuned|unseen] [--every K] [--blind] [--count] [--list]

ARCHIVE has one JSON object a line, with the editor's `text`, a `group` and perhaps a `solution`; it may be compressed
with xz. The wordings were tuned on the rows whose position leaves 0 or 1 when divided by 3.

A row is `read` if nothing in it was left over, `in part` if something was, and otherwise `declined`. With --count the
referee also counts the solutions of each reading: then a row is `unique`, `declined`, `time-limit` or `WRONG`.
"""

import argparse
import json
import lzma
import re
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import Any

import stepsolver
from stepsolver.readers import read_text
from stepsolver.readers.stored import declined

_SOLUTION = re.compile(r"""(?<=[{,"'])solution(?=["']?:)""")


def rows_of(path: Path) -> list[dict[str, Any]]:
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return [json.loads(line) | {"position": at} for at, line in enumerate(data.decode().splitlines())]


def judge(row: dict[str, Any], blind: bool, limit: float | None) -> tuple[str, float, str]:
    """The verdict, the CPU seconds that reading took, and why."""
    start = time.process_time()
    try:
        puzzle = read_text(_SOLUTION.sub("successMessage", row["text"]) if blind else row["text"], "row")
    except stepsolver.PuzzleError as error:
        return "declined", time.process_time() - start, str(error)
    seconds = time.process_time() - start
    if refusal := declined(puzzle):
        return "declined", seconds, refusal.message
    if limit is None:
        return "in part" if puzzle.unread else "read", seconds, "; ".join(puzzle.unread)
    result = stepsolver.check(puzzle, time_limit=limit)
    if not result.solution:
        return "time-limit" if result.status == "time-limit" else "declined", seconds, result.message
    wrong = row["solution"] and row["solution"] != "".join(map(str, result.solution.digits))
    return "WRONG" if wrong else "unique", seconds, result.message


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--group")
    parser.add_argument("--part", choices=["tuned", "unseen"])
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--blind", action="store_true", help="only rows with a stored solution, which is hidden")
    parser.add_argument("--count", type=float, nargs="?", const=10, metavar="SECONDS", help="ask the referee too")
    parser.add_argument("--list", action="store_true", help="print each row that was not read in full")
    args = parser.parse_args()
    rows = [
        row
        for row in rows_of(args.archive)
        if args.group in (None, row["group"])
        and args.part in (None, "unseen" if row["position"] % 3 == 2 else "tuned")
        and (row["solution"] or not args.blind)
    ]
    tallies: dict[str, Counter[str]] = {}
    times = []
    for row in rows[:: args.every]:
        verdict, seconds, why = judge(row, args.blind, args.count)
        tallies.setdefault(row["group"], Counter())[verdict] += 1
        times.append(seconds)
        if args.list and verdict not in ("read", "unique"):
            print(f"{row['position']:5} {verdict:10} {why}", flush=True)
    for group, tally in sorted(tallies.items()):
        shares = ", ".join(f"{count} {verdict} ({count / tally.total():.0%})" for verdict, count in tally.most_common())
        print(f"{group}, {tally.total()} rows: {shares}")
    high = sorted(times)[len(times) * 95 // 100]
    print(f"Reading, in CPU seconds: median {statistics.median(times):.3f}, 95% {high:.3f}, most {max(times):.3f}")


if __name__ == "__main__":
    main()
