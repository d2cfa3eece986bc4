"""Small random puzzles, built around a planted grid, with all their solutions found by plain enumeration."""

from itertools import product, starmap
from random import Random

from stepsolver.clues.build import build_puzzle
from stepsolver.clues.check import shades_fit_digits
from stepsolver.clues.unknowns import assignments
from stepsolver.model.board import Filling
from stepsolver.model.errors import PuzzleError
from tests.generated.entries import cell_list, random_entry, random_modifiers, try_clue, with_unknown
from tests.generated.grids import few_digit_grids, few_shadings, random_filling

SHADINGS = (None, "yin-yang", "nurikabe")
PROPERTIES = {
    "free": {},
    "cave": {"kind": "cave"},
    "reef": {"shaded_cells": {"connected": True, "no_2x2": True}, "unshaded_cells": {"reach_border": True}},
    "shores": {"shaded_cells": {"reach_border": True}, "unshaded_cells": {"reach_border": True, "no_2x2": True}},
    "snake": {"shaded_cells": {"shape": "snake"}},
    "snake with an end": {"unshaded_cells": {"shape": "snake", "ends": "r1c2", "no_diagonal": True}},
    "snake with both ends": {"shaded_cells": {"shape": "snake", "ends": "r1c1 r3c4"}},
    "tunnel": {"kind": "cave", "unshaded_cells": {"shape": "snake"}},
    "loop": {"shaded_cells": {"shape": "loop"}},
    "wide loop": {"shaded_cells": {"shape": "loop", "no_diagonal": True, "no_2x2": True}},
    "stars": {"shaded_cells": {"per_house": 1, "no_touch": "corner"}},
    "apart": {"shaded_cells": {"no_touch": "edge"}, "unshaded_cells": {"connected": True}},
    "one to a house": {"shaded_cells": {"per_house": 1, "per_digit": 1}},
    "two to a house": {"unshaded_cells": {"per_house": 2, "per_digit": 2}},
    "one to a digit": {"shaded_cells": {"per_digit": 1}},
}
"""More shadings, by names that `frame` takes."""
SHADED_VALUES = ("digit", "negative", "double", "zero", -2, "digit / 2", "row + column", ("digit + 1", "digit // 2"))

_IRREGULAR = {4: "AAAB\nCABB\nCCDB\nCDDD", 5: "AAABB\nAACBB\nDCCCB\nDDCEE\nDDEEE"}
_MOST_FILLINGS = 2000
_MOST_WITH_UNKNOWNS = 60
_ATTEMPTS = 24


def frame(size, low=1, shading=None, shaded_value="digit", irregular=False):
    """A puzzle file without clues, givens or shades."""
    data = {"size": size, "digits": f"{low}-{low + size - 1}"}
    if irregular and size in _IRREGULAR:
        data["regions"] = _IRREGULAR[size]
    if shading:
        data["shading"] = PROPERTIES.get(shading, {"kind": shading}) | {"shaded_value": shaded_value}
        if isinstance(shaded_value, tuple):
            data["shading"] |= dict(zip(("shaded_value", "unshaded_value"), shaded_value, strict=True))
    return data


class Draft:
    """A puzzle that grows around a planted grid. `solutions` always lists every grid that it allows.

    A `symmetric` draft, which must be a 4x4 yin-yang, takes only clues that cannot tell the shades apart.
    """

    def __init__(self, empty, seed, symmetric=False):
        self._empty, self._random, self._symmetric = empty, Random(seed), symmetric
        self._board = board = build_puzzle(empty, "generated").board
        self._planted = random_filling(board, self._random)
        self._clues = []
        self._shades, shaded = few_shadings(board, self._planted, symmetric, self._random)
        most = max(1, (_MOST_WITH_UNKNOWNS if "unknowns" in empty else _MOST_FILLINGS) // len(shaded))
        self._givens, grids = few_digit_grids(board, self._planted, most, self._random)
        self.solutions = [grid for grid in starmap(Filling, product(grids, shaded)) if shades_fit_digits(board, grid)]

    def data(self):
        board, givens = self._board, self._givens
        rows = (" ".join(str(givens.get(cell, ".")) for cell in row.cells) for row in board.houses[: board.size])
        data = self._empty | {"clues": self._clues, "givens": "\n".join(rows)}
        for word, shade in (("shaded", True), ("unshaded", False)) if board.shading else ():
            cells = [cell for cell, shaded in self._shades.items() if shaded == shade]
            data["shading"] = data["shading"] | {word: cell_list(board, cells)}
        return data

    def puzzle(self):
        return build_puzzle(self.data(), "generated")

    def add_clue(self, name, fitting=True):
        """Add a clue of this type that the planted grid obeys (or, if not `fitting`, breaks), if one turns up."""
        board, base = self._board, self.data() | {"givens": "", "clues": []}
        for attempt in range(_ATTEMPTS):
            if attempt % 8 == 0:
                modifiers = random_modifiers(board, name, self._random)
            entry = random_entry(board, name, modifiers, self._random)
            entry = with_unknown(entry, self._random) if "unknowns" in base else entry
            clue = try_clue(base, entry)
            if clue and clue.holds(board, self._planted) == fitting and self._admit(base, entry):
                return

    def _admit(self, base, entry):
        """A negative constraint skips the pairs of other clues, so it is judged among them and no pair may follow."""
        try:
            puzzle = build_puzzle(base | {"clues": [*self._clues, entry]}, "generated")
        except PuzzleError:
            return False
        exempting = any(old.get("negate") and old["type"] == entry["type"] for old in self._clues)
        if exempting or (self._symmetric and not puzzle.symmetric):
            return False
        clue = puzzle.clues[len(self._clues)]

        def obeys(filling):
            if clue.unknowns():
                return any(assignments(self._board, puzzle.clues, filling))
            return clue.holds(self._board, filling)

        if clue.holds(self._board, self._planted) and self._planted in self.solutions and not obeys(self._planted):
            return False
        self._clues.append(entry)
        self.solutions = list(filter(obeys, self.solutions))
        return True

    def narrow(self):
        """Give digits of the planted grid, and then state its shades, for as long as they rule out other grids."""
        cells = self._random.sample(self._board.cells, len(self._board.cells))
        for field, stated in [("digits", self._givens), ("shaded", self._shades)][: 1 if self._symmetric else 2]:
            for cell in cells:
                wanted = getattr(self._planted, field)[cell]
                left = [filling for filling in self.solutions if getattr(filling, field)[cell] == wanted]
                if len(left) < len(self.solutions):
                    stated[cell], self.solutions = wanted, left
