"""Expressions as `shaded_value` and `unshaded_value`."""

from fractions import Fraction

import pytest

from stepsolver.model.board import Filling
from stepsolver.model.errors import PuzzleError
from tests.clues.samples import puzzle_of

GRID = (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)


def valued(expression, *clues, **top):
    return puzzle_of(*clues, shading={"kind": "yin-yang", "shaded_value": expression}, **{"size": 4} | top)


@pytest.mark.parametrize(
    ("expression", "values"),
    [
        ("digit + 5", (6, 7, 8, 9)),
        ("3", (3, 6, 9, 12)),
        ("0 * digit + 5", (5, 5, 5, 5)),
        ("Row * 10 + column - box", (21, 21, 21, 21)),
        ("digit / 2", (Fraction(1, 2), 1, Fraction(3, 2), 2)),
        ("-digit // 3", (-1, -1, -1, -2)),
        ("-digit % 3", (2, 1, 0, 2)),
        ("abs(digit - 3) + (1 < digit <= 3)", (2, 2, 1, 1)),
        ("6 / (digit - 1) if digit != 1 else 0", (0, 6, 3, 2)),
    ],
)
def test_what_r2c3_is_worth(expression, values):
    assert valued(expression).board.value_tables[6] == (1, 2, 3, 4, *values)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("digit + colum", 'has the unknown name "colum". Did you mean "column"?'),
        ("6 / (digit - 2)", "divides by zero for the digit 2."),
        ("digit % (row - 3)", "divides by zero for the digit 1 in r3c1."),
        ("digit * 99999", "values run from -10,000 to 10,000"),
        ("digit * 12345678901", "a number that is too large"),
        ("digit / 13", "common denominator of 13"),
        ("-" * 40 + "digit", "nested more than 30 deep"),
        ("digit" + " + 1" * 100, "the limit is 300"),
        ("digit ** 2", 'cannot have "digit ** 2"'),
        ("print(digit)", 'cannot have "print(digit)"'),
        ("digit * 0.5", 'cannot have "0.5"'),
        ("digit +", "or an expression such as"),
        ("1 / 2", 'Write "digit / 2"'),
        (0.5, '"digit / 2"'),
        (True, "must be a whole number"),
    ],
)
def test_a_bad_expression_names_its_cause(expression, cause):
    with pytest.raises(PuzzleError, match=r"test.toml: \[shading\]") as error:
        valued(expression)
    assert cause in str(error.value)


def test_box_needs_boxes():
    with pytest.raises(PuzzleError, match="`shaded_value` reads `box`, but r1c1 is in no box"):
        valued("box", size=5)


@pytest.mark.parametrize(
    ("entry", "holds"),
    [
        ({"type": "odd", "cells": "r1c1"}, False),
        ({"type": "even", "cells": "r1c1"}, False),
        ({"type": "renban", "cells": "r1c1 r1c3"}, False),
        ({"type": "modular", "cells": "r1c1"}, False),
        ({"type": "white-dot", "cells": "r1c1 r1c3"}, True),
        ({"type": "thermo", "cells": "r1c1 r1c2 r1c3"}, True),
        ({"type": "nabner", "cells": "r1c1 r1c2"}, True),
        ({"type": "cage", "cells": "r1c1 r1c2 r1c3", "sum": 3}, True),
        ({"type": "quad", "cells": "r1c2", "digits": "2"}, True),
        ({"type": "quad", "cells": "r1c2", "digits": "1", "reads": "value"}, True),
        ({"type": "arrow", "cells": "r1c1 r1c2 r2c1 r3c4", "pill": 2}, False),
        ({"type": "arrow", "cells": "r1c1 r1c2 r2c1 r3c4", "pill": 2, "reads": "value"}, True),
    ],
)
def test_halves(entry, holds):
    """The top row is shaded, and worth 1/2, 1, 3/2 and 2."""
    puzzle = valued("digit / 2", entry)
    assert puzzle.clues[0].holds(puzzle.board, Filling(GRID, (True,) * 4 + (False,) * 12)) == holds
