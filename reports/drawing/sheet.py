"""What a drawer is given: one clue's fields, and the room that other clues have left."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from stepsolver.model.board import Board
from stepsolver.reports.drawing.shapes import CELL, Shape, centre, label

OUTSIDE_DEPTH = 36
_OUTWARD = {"top": -1j, "right": 1, "bottom": 1j, "left": -1}


@dataclass(frozen=True)
class Sketch:
    """A clue to draw. `look` names its drawer, and `tag` tells it from other clues that look much the same.

    Clues of one family on the very same cells are drawn as one mark: this is number `seat` of `seats`.
    A clue that is made of others is drawn as the first of them, with the rest as `others`. Such a part is `doubtful`
    if it need not be true.
    """

    look: str
    fields: Mapping[str, Any]
    tag: str = ""
    seat: int = 0
    seats: int = 1
    doubtful: bool = False
    others: tuple["Sketch", ...] = ()


class Sheet:
    """Hands out places, so that clues which meet are drawn side by side and not on top of each other."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.side = board.size * CELL
        self.margins = dict.fromkeys(_OUTWARD, 0)
        self._cells = {name: cell for cell, name in enumerate(board.names)}
        self._users: dict[Hashable, list[Hashable]] = {}
        self._lanes: dict[Hashable, set[int]] = {}
        self._owners: dict[Hashable, int] = {}

    def cells(self, sketch: Sketch, field: str = "cells") -> list[int]:
        return [self._cells[name] for name in str(sketch.fields.get(field, "")).split()]

    def points(self, sketch: Sketch, field: str = "cells") -> list[complex]:
        return [centre(self.board, cell) for cell in self.cells(sketch, field)]

    def turn(self, place: Hashable, user: Hashable) -> int:
        """How many others came to this place first. The same user gets the same answer again."""
        users = self._users.setdefault(place, [])
        if user not in users:
            users.append(user)
        return users.index(user)

    def lane(self, places: Iterable[Hashable], user: Hashable) -> int:
        """The first lane that is free in all these places."""
        if user not in self._owners:
            taken = [self._lanes.setdefault(place, set()) for place in places]
            self._owners[user] = next(lane for lane in count() if not any(lane in lanes for lanes in taken))
            for lanes in taken:
                lanes.add(self._owners[user])
        return self._owners[user]

    def corner(self, cell: int, text: str) -> list[Shape]:
        """Small writing at the top left of a cell, or at the bottom left when that is in use."""
        if not text:
            return []
        turn = self.turn(("corner", cell), text)
        place = complex(-26 + 24 * (turn // 2), 23 if turn % 2 else -21)
        return [label("corner", centre(self.board, cell) + place, text)]

    def foot(self, cell: int, text: str) -> Shape:
        """Smaller writing at the bottom right of a cell."""
        return label("foot", centre(self.board, cell) + complex(27 - 15 * self.turn(("foot", cell), text), 25), text)

    def outside(self, side: str, index: int, user: Hashable) -> complex:
        """A place beyond the end of a row or column. Index 0 and one past the last are the corners."""
        depth = self.turn((side, index), user)
        self.margins[side] = max(self.margins[side], depth + 1)
        half, along = self.side / 2, (index - 0.5) * CELL
        across = complex(along, half) if side in ("top", "bottom") else complex(half, along)
        return across + _OUTWARD[side] * (half + OUTSIDE_DEPTH * (depth + 0.6))
