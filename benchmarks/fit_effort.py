"""Fit the weights of the effort estimate to people's times, and cross-validate the fit.

    pip install '.[bench]'
    python benchmarks/fit_effort.py CORPUS/human_timed.csv

The fit is least squares on the logarithm of the time. Each fold starts from neutral weights, not the shipped ones.
"""

import argparse
import csv
import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import stepsolver
from stepsolver.model.board import Board
from stepsolver.model.clock import Clock
from stepsolver.path import Wave
from stepsolver.solving.attempt import Attempt, Options
from stepsolver.solving.effort import FITTED, Weights, hunting, working
from stepsolver.solving.loop import Loop
from stepsolver.techniques.ladder import ladder

NEUTRAL = Weights(5.0, 1.0, 0.0, 0.5, 5.0, 5.0)
ROUNDS = 10
NUDGE = 1e-6


class Sample(NamedTuple):
    waves: list[Wave]
    board: Board
    working: float
    seconds: float


def sample(row: dict[str, str]) -> Sample:
    puzzle = stepsolver.load(row["puzzle"])
    loop = Loop(Attempt(puzzle, Options(), Clock()), ladder(puzzle.rules))
    loop.run()
    return Sample(loop.waves, puzzle.board, working(stepsolver.solve(puzzle).steps), float(row["mean_seconds"]))


def estimates(samples: Sequence[Sample], weights: Weights) -> list[float]:
    return [hunting(one.waves, one.board, weights) + one.working for one in samples]


def fit(samples: Sequence[Sample]) -> Weights:
    """Gauss-Newton, with slopes taken by differences so that the formula lives in one place."""
    actual, weights = np.log([one.seconds for one in samples]), np.array(NEUTRAL)
    for _ in range(ROUNDS):
        here, *nudged = (
            np.log(estimates(samples, Weights(*point.tolist())))
            for point in (weights, *(weights + NUDGE * np.eye(len(weights))))
        )
        weights += np.linalg.lstsq((np.array(nudged) - here).T / NUDGE, actual - here, rcond=None)[0]
    return Weights(*weights.tolist())


def spearman(xs: Sequence[float], ys: Sequence[float]) -> float:
    """Ties share their mean rank."""

    def ranks(values: Sequence[float]) -> list[float]:
        last, copies = {value: i for i, value in enumerate(sorted(values))}, Counter(values)
        return [last[value] - (copies[value] - 1) / 2 for value in values]

    return statistics.correlation(ranks(xs), ranks(ys))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path, help="a CSV file with puzzle and mean_seconds columns")
    parser.add_argument("--folds", type=int, default=10)
    args = parser.parse_args()
    samples = [sample(row) for row in csv.DictReader(args.table.read_text().splitlines())]
    seconds, held_out = [one.seconds for one in samples], [0.0] * len(samples)
    for fold in range(args.folds):
        weights = fit([one for i, one in enumerate(samples) if i % args.folds != fold])
        held_out[fold :: args.folds] = estimates(samples[fold :: args.folds], weights)
    weights = fit(samples)
    print(f"Fitted: {Weights(*(round(weight, 3) for weight in weights))}")
    for name, guesses in (
        ("shipped weights", estimates(samples, FITTED)),
        ("fitted weights", estimates(samples, weights)),
        (f"{args.folds}-fold cross-validation", held_out),
    ):
        spread = np.percentile([max(a / b, b / a) for a, b in zip(guesses, seconds, strict=True)], 80)
        print(f"{name:26} Spearman {spearman(guesses, seconds):.3f}, four in five within a factor of {spread:.2f}")


if __name__ == "__main__":
    main()
