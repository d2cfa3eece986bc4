"""Fit the effort of variants to the lengths of solving videos, and cross-validate the fit.

    python benchmarks/fit_variants.py CORPUS/archive.jsonl.xz measures.jsonl

Solving takes half an hour, so each puzzle's measures are kept in the second file, and a later run goes on from there.
The fit is least squares on the logarithm of the length. It knows nothing of a video's host or year.
"""

import argparse
import json
import lzma
import math
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from fit_effort import spearman

import stepsolver
from stepsolver.readers import read_text
from stepsolver.solving import variant_effort
from stepsolver.solving.variant_effort import Measures

GROUPS = ("standard", "hybrid")
FOLDS = 10
Row = dict[str, Any]


def measured(row: Row) -> Measures | None:
    """Those that its grade was made from. None if it is not solved, or is a classic."""
    with mock.patch.object(variant_effort, "effort", wraps=variant_effort.effort) as graded:
        try:
            stepsolver.solve(read_text(row["text"], "puzzle.json"), time_limit=30)
        except stepsolver.PuzzleError:
            return None
    return graded.call_args and graded.call_args.args[0]


def table(archive: Path, cache: Path, solving: bool) -> list[Row]:
    with lzma.open(archive, "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["video_seconds"] and row["group"] in GROUPS]
    known = dict(map(json.loads, cache.read_text().splitlines())) if cache.exists() else {}
    with cache.open("a") as file:
        for row in (row for row in rows if solving and row["id"] not in known):
            known[row["id"]] = measured(row)
            print(json.dumps([row["id"], known[row["id"]]]), file=file, flush=True)
    return [row | {"measures": known[row["id"]]} for row in rows if known.get(row["id"])]


def fit(rows: list[Row]) -> list[float]:
    columns, lengths = np.array([row["measures"] for row in rows]), np.log([row["video_seconds"] for row in rows])
    return np.linalg.lstsq(columns, lengths, rcond=None)[0].tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archive", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--cached", action="store_true", help="use only the puzzles that are measured already")
    args = parser.parse_args()
    rows = table(args.archive, args.cache, not args.cached)
    folds = [fit([row for i, row in enumerate(rows) if i % FOLDS != fold]) for fold in range(FOLDS)]
    held_out = [variant_effort.effort(row["measures"], folds[i % FOLDS]) for i, row in enumerate(rows)]
    seconds, weights = [row["video_seconds"] for row in rows], fit(rows)
    errors = [abs(math.log(guess / actual)) for guess, actual in zip(held_out, seconds, strict=True)]
    deciles = np.percentile([variant_effort.effort(row["measures"], weights) for row in rows], range(10, 100, 10))
    print(f"FITTED = {Measures(*(round(weight, 3) for weight in weights))}")
    print(f"SPREAD = {math.exp(np.percentile(errors, 80)):.1f}\nDECILES = {tuple(map(round, deciles))}")
    rank, near = spearman(held_out, seconds), np.mean(np.array(errors) < math.log(2))
    print(f"{len(rows)} variants, cross-validated: Spearman {rank:.3f}, {near:.0%} within a factor of two")


if __name__ == "__main__":
    main()
