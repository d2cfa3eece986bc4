"""Random clues and grids that cover every type and modifier."""

import random
from itertools import product

from stepsolver.clues.build import build_puzzle
from stepsolver.clues.notation import DIRECTIONS
from stepsolver.model.board import Filling
from stepsolver.model.errors import PuzzleError

WHENS = (None, "shaded", "unshaded", "mixed", "shaded unshaded", "shaded mixed", "unshaded mixed")
MODIFIERS = list(product((None, "cell", "pair", "segment"), WHENS))
SIDES = ("top", "right", "bottom", "left")
PLAIN_LINES = [
    "renban",
    "nabner",
    "palindrome",
    "between",
    "entropic",
    "parity",
    "greater-than",
    "zipper",
    "double-arrow",
    "region-sum",
    "sequence",
    "same-difference",
    "split-pea",
    "average-arrow",
    "index-line",
]
MARKS = ["even", "odd", "extra-region", "minimum", "maximum"]
EXPRESSIONS = ("digit / 2", "digit / 2", "row + column", "digit + 1", "digit // 2", "digit - box")
GLOBALS = ["anti-knight", "anti-king", "disjoint-groups", "non-consecutive", "shade-fortress", "global-entropy"]


def puzzle_of(*clues, shading=None, **top):
    if isinstance(shading, str):
        shading = {"kind": shading}
    return build_puzzle({"clues": list(clues), **top, **({} if shading is None else {"shading": shading})}, "test.toml")


def random_filling(rng, board):
    """A 4x4 sudoku under any shading, legal or not."""
    digits = rng.choice(GRIDS)
    bias = rng.choice((0.5, 0.5, 0.15, 0.85, 0.0, 1.0)) if board.shading else 0
    return Filling(tuple(d + board.low for d in digits), tuple(rng.random() < bias for _ in digits))


def _grids(done=()):
    cell = len(done)
    if cell == 16:
        yield done
        return
    seen = {d for c, d in enumerate(done) if c // 4 == cell // 4 or c % 4 == cell % 4 or _box(c) == _box(cell)}
    for digit in sorted({0, 1, 2, 3} - seen):
        yield from _grids((*done, digit))


def _box(cell):
    return cell // 8, cell % 4 // 2


GRIDS = list(_grids())


def _cells(rng, count):
    return [f"r{cell // 4 + 1}c{cell % 4 + 1}" for cell in rng.sample(range(16), count)]


def _line(rng):
    cells = _cells(rng, rng.choice((1, 2, 2, 3, 3, 4, 5, 6)))
    return cells + rng.choice(([], [], [], [], cells[:1], cells[1:2]))


def _span(rng, most):
    low = rng.randint(0, most)
    return rng.choice((low, low, f"{low}-{low + rng.randint(1, 3)}", -low))


def _outside(rng):
    return {"side": rng.choice(SIDES), "index": rng.randint(1, 4)}


def _tally(rng):
    own = {"cells": _cells(rng, rng.choice((1, 1, 1, 2)))}
    where = rng.choice(
        (
            own | {"look": rng.sample(list(DIRECTIONS), rng.choice((1, 2, 4, 8)))},
            own | {"look": "n e s w"},
            own | {"over": _cells(rng, rng.randint(1, 6))},
            {"over": rng.choice(("grid", _cells(rng, 3)))},
            _outside(rng),
            {"cells": _line(rng)},
        )
    )
    return where | {
        "of": rng.choice((None, "shaded", "unshaded", "same", "opposite", "either")),
        "reach": (reach := rng.choice(("all", "next", "sight", "first-run"))),
        "self": rng.choice((None, None, True, False)) if reach == "sight" else None,
        "value": rng.choice((None, _span(rng, 4))),
        "negate": rng.random() < 0.25,
    }


def _dot(rng, **fields):
    return {"cells": rng.choice((_cells(rng, 2), _line(rng))), "negate": rng.random() < 0.3, **fields}


def _clone(rng):
    count = rng.randint(1, 3)
    return {"cells": _cells(rng, count), "copy": _cells(rng, count)}


def _island(rng):
    measures = {key: rng.choice(("digit", _span(rng, 4), "2-30")) for key in ("size", "sum", "height")}
    measures["size_times_sum"] = rng.choice((2, 3, 10))
    return {"cells": _cells(rng, 1)} | dict(rng.sample(list(measures.items()), rng.randint(1, 2)))


def _areas(rng):
    rules = {key: rng.choice((_span(rng, 4), "1-3", "2-30")) for key in ("size", "sum", "height", "different")}
    rules |= {"height": rng.choice((rules["height"], "size")), "distinct": True, "rule": "renban"}
    place = {"of": rng.choice(("shaded", "unshaded")), "within": rng.choice((None, "region"))}
    return place | dict(rng.sample(list(rules.items()), rng.randint(1, 2)))


def _islands(rng):
    rules = {"cells": _cells(rng, rng.randint(1, 2)), "distinct": True, "min_size": 2, "no_touch": True, "no_2x2": True}
    return dict(rng.sample(list(rules.items()), rng.randint(1, 2)))


def _runs(rng):
    items = [rng.choice(("?", "*", "*", _span(rng, 5), "1-9")) for _ in range(rng.choice((0, 1, 1, 2, 2, 3)))]
    return _outside(rng) | {"of": rng.choice(("shaded", "unshaded", "either")), "value": items}


def _logic(rng):
    names = rng.choices([name for name in LOCAL | UNMODIFIED if name not in GLOBALS], k=rng.choice((1, 1, 2)))
    parts = [random_entry(rng, name, *rng.choice(MODIFIERS + [(None, None)] * 60)) for name in names]
    return {"clues": [with_selection(rng, part) if rng.random() < 0.15 else part for part in parts]}


def with_selection(rng, entry):
    """The entry with some of the fields that drop cells."""
    options = {
        "between": ("shaded", "unshaded"),
        "of": ("shaded", "unshaded", "either", "same", "opposite"),
        "with": ("odd", "even", "same", "13", "2"),
        "first": (1, 2, 3),
    }
    return entry | {key: rng.choice(options[key]) for key in rng.sample(list(options), rng.choice((1, 1, 1, 2, 3)))}


LOCAL = {
    **dict.fromkeys(PLAIN_LINES + MARKS, lambda rng: {"cells": _line(rng)}),
    **dict.fromkeys(
        ("sandwich", "x-sum", "skyscraper", "numbered-room"), lambda rng: _outside(rng) | {"value": _span(rng, 5)}
    ),
    "count": _tally,
    "sum": _tally,
    "product": _tally,
    "clone": _clone,
    "white-dot": lambda rng: _dot(rng, difference=rng.randint(0, 2)),
    "black-dot": lambda rng: _dot(rng, ratio=rng.randint(2, 3)),
    "pair-sum": lambda rng: _dot(rng, sum=rng.randint(-1, 5)),
    "whisper": lambda rng: {"cells": _line(rng), "gap": rng.randint(1, 3)},
    "lockout": lambda rng: {"cells": _line(rng), "gap": rng.randint(1, 2)},
    "thermo": lambda rng: {"cells": _line(rng), "slow": rng.random() < 0.5},
    "modular": lambda rng: {"cells": _line(rng), "modulus": rng.randint(2, 5)},
    "arrow": lambda rng: {"cells": _line(rng), "pill": rng.choice((1, 1, 2))},
    "sum-line": lambda rng: {"cells": _line(rng), "sum": rng.randint(2, 6)},
    "cage": lambda rng: {"cells": _line(rng), "sum": rng.choice((None, rng.randint(-3, 7)))},
    "little-killer": lambda rng: {"cells": _line(rng), "sum": rng.randint(-3, 7)},
    "candidates": lambda rng: {"cells": _line(rng), "digits": rng.choice(("1", "13", "123"))},
    "quad": lambda rng: _dot(rng, digits=rng.choice(("1", "11", "23", "123"))),
    "indexer": lambda rng: {"cells": _line(rng), "kind": rng.choice(("row", "column", "box"))},
}
UNMODIFIED = {
    **dict.fromkeys(GLOBALS, lambda rng: {}),
    "diagonal": lambda rng: {"direction": rng.choice(("up", "down"))},
    "anti-diagonal": lambda rng: {"direction": rng.choice(("up", "down"))},
    "counting-circles": lambda rng: {"cells": _cells(rng, rng.choice((1, 2, 3, 3, 4)))},
    "magic-square": lambda rng: {"cells": rng.choice(("r1c1 r1c3 r3c1 r3c3", "r1c1 r1c2 r2c1 r2c2", _cells(rng, 16)))},
    "segment-sum": lambda rng: {"cells": _line(rng)},
    "island-skyscraper": lambda rng: _outside(rng) | {"value": _span(rng, 2)},
    "island": _island,
    "islands": _islands,
    "shades": lambda rng: {"cells": _cells(rng, rng.randint(1, 2))},
    "runs": _runs,
    **dict.fromkeys(("any", "all", "not"), _logic),
    "areas": _areas,
}


def random_entry(rng, name, each=None, when=None):
    entry = {"type": name, **(LOCAL | UNMODIFIED)[name](rng), "each": each, "when": when}
    entry["reads"] = rng.choice((None, None, "value", "digit"))
    entry["shade"] = rng.choice((None,) * 12 + ("shaded", "unshaded", "same", "different"))
    if name in ("shades", "any", "all", "not"):
        entry |= {"reads": None, "shade": rng.choice(("shaded", "same", "different")) if name == "shades" else None}
    if each in ("cell", "pair") and rng.random() < 0.15:
        entry["cells"] = None
    return {key: value for key, value in entry.items() if value is not None}


def random_puzzles(name, modifiers, seed=0, kinds=("yin-yang", "nurikabe"), expressions=True, selecting=False):
    """A one-clue puzzle for each pair of `each` and `when` that the type can take."""
    rng = random.Random(f"{name} {seed}")
    for each, when in modifiers:
        for _ in range(40):
            shading = {"kind": rng.choice(kinds), "shaded_value": rng.choice((1, 1, -1, -1, 2, 0, -2, 3))}
            if expressions and rng.random() < 0.35:
                shading |= {"shaded_value": rng.choice(EXPRESSIONS), "unshaded_value": rng.choice((1, 1, *EXPRESSIONS))}
            if not when and rng.random() < 0.15:
                shading = None
            try:
                entry = random_entry(rng, name, each, when)
                entry = with_selection(rng, entry) if selecting else entry
                puzzle = puzzle_of(entry, shading=shading, size=4, digits=rng.choice(("1-4", "0-3")))
            except PuzzleError:
                continue
            yield rng, puzzle
            break
