"""Play through a SudokuPad replay file, to find where its player stands."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stepsolver.model.errors import PuzzleError, UnsupportedError
from stepsolver.readers.draft import Draft, Progress
from stepsolver.readers.lz import decompress
from stepsolver.readers.node import Node

_ACTION = re.compile(r"([A-Z])([^_]{0,2000})_[^A-Z]*")
_OTHER_LETTERS = re.compile(r"0\.(?:7[89]|80)\.\d+|0\.81\.[012]")
_MOST_ACTIONS = 100_000
_DIGIT, _CORNER, _CENTRE, _COLOUR = _TOOLS = "BCDE"
_SELECT, _DESELECT, _CLEAR, _UNDO, _REDO, _PEN, _OPEN, _CLOSE = "AI", "J", "F", "G", "H", "K", "M", "N"


class _Action(NamedTuple):
    letter: str
    argument: str


def progress_of(replay: Node, draft: Draft) -> Progress:
    """`draft` is the puzzle that the file holds. Colours are named by their keys."""
    if replay["type"].text() != "clzw" or _OTHER_LETTERS.fullmatch(replay["version"].text()):
        raise UnsupportedError("this replay is in an older coding. Open the puzzle in SudokuPad and save it again.")
    packed = replay["data"].text()
    text = decompress(packed).text if packed else ""
    if text is None:
        raise PuzzleError("its moves are damaged or cut short")
    actions = [_Action(*found) for found in _ACTION.findall(text)]
    if len(actions) > _MOST_ACTIONS:
        raise PuzzleError(f"it has more than {_MOST_ACTIONS:,} moves, which is the limit")
    game = _Game(draft, replay["rows"].integer(draft.size), replay["cols"].integer(draft.size))
    for action in _not_undone(actions):
        game.play(action)
    return game.progress()


def _units(actions: Iterable[_Action]) -> Iterator[list[_Action]]:
    """Single actions, and groups that are undone as one."""
    group: list[_Action] | None = None
    for action in actions:
        if action.letter in (_OPEN, _CLOSE):
            yield from filter(None, [group])
            group = [] if action.letter == _OPEN else None
        elif group is not None:
            group.append(action)
        elif action.letter <= _PEN:
            yield [action]
    yield from filter(None, [group])


def _selects(unit: list[_Action]) -> bool:
    return all(action.letter in _SELECT + _DESELECT for action in unit)


def _not_undone(actions: Iterable[_Action]) -> list[_Action]:
    done: list[list[_Action]] = []
    undone: list[list[list[_Action]]] = []
    kept = 0
    for unit in _units(actions):
        if unit[0].letter not in (_UNDO, _REDO):
            done.append(unit)
            undone = undone if _selects(unit) else []
            continue
        if undone:
            del done[kept:]  # The selections since the last undo or redo.
        if unit[0].letter == _REDO:
            done += undone.pop() if undone else []
        elif done:
            start = len(done) - 1
            while start and _selects(done[start]) and done[-1][0].letter != _DESELECT:
                start -= 1
            undone.append(done[start:])
            del done[start:]
        kept = len(done)
    return [action for unit in done for action in unit]


class _Game:
    def __init__(self, draft: Draft, rows: int, columns: int) -> None:
        self.draft, self.columns, self.places = draft, max(columns, 1), len(f"{max(rows * columns - 1, 0):x}")
        self.selected: set[int] = set()
        self.layers: dict[str, dict[int, set[str]]] = {tool: {} for tool in _TOOLS}

    def play(self, action: _Action) -> None:
        letter, argument = action
        if letter in _SELECT:
            self.selected |= self.cells(argument)
        elif letter == _DESELECT:
            self.selected -= self.cells(argument) if argument else self.selected
        elif letter in _TOOLS:
            self.toggle(letter, argument)
        elif letter == _CLEAR:
            own = [tool for number, tool in enumerate(_TOOLS) if str(number) == argument]
            self.clear(own and [*own, _DIGIT, _CENTRE, _CORNER, _COLOUR])

    def cells(self, argument: str) -> set[int]:
        """Those of the padding are left out."""
        numbers = (int(number, 16) for number in re.findall(f"[0-9a-f]{{{self.places}}}", argument))
        top, left = self.draft.padding
        spots = ((number // self.columns - top, number % self.columns - left) for number in numbers)
        return {cell for spot in spots if (cell := self.draft.cell_at(spot)) is not None}

    def open_to(self, tool: str) -> list[int]:
        """The selected cells in which this layer shows: a given hides digits and marks, and a digit hides marks."""
        if tool == _COLOUR:
            return list(self.selected)
        free = (cell for cell in self.selected if cell not in self.draft.givens)
        return [cell for cell in free if tool == _DIGIT or not self.layers[_DIGIT].get(cell)]

    def toggle(self, tool: str, value: str) -> None:
        held = [self.layers[tool].setdefault(cell, set()) for cell in self.open_to(tool)]
        everywhere = all(value in values for values in held)
        for values in held:
            if everywhere:
                values.remove(value)
                continue
            if tool == _DIGIT:
                values.clear()
            values.add(value)

    def clear(self, tools: Iterable[str]) -> None:
        """Empty the first of these layers that shows."""
        for tool in tools:
            if cells := [cell for cell in self.open_to(tool) if self.layers[tool].get(cell)]:
                self.layers[tool] |= {cell: set() for cell in cells}
                return

    def progress(self) -> Progress:
        digits, marks = (
            {cell: found for cell, values in self.layers[tool].items() if (found := _digits(values))}
            for tool in (_DIGIT, _CENTRE)
        )
        colours = {cell: tuple(sorted(values)) for cell, values in self.layers[_COLOUR].items() if values}
        return Progress({cell: found[0] for cell, found in digits.items()}, marks, colours)


def _digits(values: Iterable[str]) -> tuple[int, ...]:
    return tuple(sorted(digit for value in values if (digit := Node(value).whole()) is not None))
