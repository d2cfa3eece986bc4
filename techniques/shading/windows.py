"""Patterns in 2x2 and 2x3 blocks."""

from collections.abc import Iterable, Iterator

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.geometry import plane_of
from stepsolver.techniques.shading.laws import Laws
from stepsolver.words.phrases import named

BLOCK = Technique(
    "two-by-two",
    "2x2 block",
    1.2,
    "No 2x2 block may be all water, or all of one shade in yin-yang. When three cells of a block have that shade, "
    "the fourth takes the other.",
)
CHECKERBOARD = Technique(
    "checkerboard",
    "Checkerboard",
    2.0,
    "When both shades are connected, no 2x2 block is a checkerboard. The path that joins one diagonal pair would "
    "part the other pair for good.",
)
THREE_CORNERS = Technique(
    "three-corners",
    "Three corners",
    2.6,
    "Look for a 2x3 block with three corners of one shade and one of the other. The middle cell beside the odd "
    "corner matches that corner. Otherwise the last cell would make either a 2x2 block or a checkerboard.",
)


class Window(Watcher):
    """Three cells of a shade that may fill no window give the fourth the other shade."""

    technique = BLOCK
    reads = "shades"
    cost = 2

    def __init__(self, board: Board, cells: tuple[int, ...], laws: Laws) -> None:
        self.board, self.cells, self.clues = board, cells, laws.clues
        self.banned = self._banned(laws)

    def _banned(self, laws: Laws) -> list[int]:
        """The shadings that the window cannot have, each as the set of its shaded positions."""
        return [0b1111 * shaded for shaded in laws.no_block]

    def narrow(self, masks: Masks) -> Cuts | None:
        board = self.board
        light = dark = 0
        for position, cell in enumerate(self.cells):
            if not masks[cell] & board.shaded:
                light |= 1 << position
            elif not masks[cell] & board.unshaded:
                dark |= 1 << position
        free = 0b1111 ^ light ^ dark
        if free & free - 1:
            return ()
        for pattern in self.banned:
            if pattern & ~free == dark:
                return ((self.cells[free.bit_length() - 1], board.shade_mask(pattern != dark)),) if free else None
        return ()

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board = self.board
        known = [cell for cell in self.cells if not wanted or cell != wanted[0][0]]
        word = board.shade_word(bool(board.shade_of(masks[known[0]])))
        if wanted:
            text = f"{named(board, known)} are {word}, and no 2x2 block may be all {word}."
        else:
            text = f"{named(board, known)} make a 2x2 block that is all {word}."
        return Reason(text, Marks(areas=(self.cells,)))


class Checkerboard(Window):
    """No window is a checkerboard. Needs both shades connected: the two diagonals' paths would have to cross.

    It also applies the ban on blocks, so that trials need one watcher a window.
    """

    technique = CHECKERBOARD

    def _banned(self, laws: Laws) -> list[int]:
        return [*super()._banned(laws), 0b1001, 0b0110]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board = self.board
        known = [cell for cell in self.cells if not wanted or cell != wanted[0][0]]
        dark = [cell for cell in known if board.shade_of(masks[cell])]
        light = [cell for cell in known if cell not in dark]
        if not dark or not light:
            return super().explain(masks, wanted)._replace(technique=BLOCK)
        if wanted:
            shaded = len(dark) == 2
            pair, odd = (dark, light) if shaded else (light, dark)
            text = (
                f"{named(board, pair)} are {board.shade_word(shaded)} and {named(board, odd)} is not. "
                f"With {board.names[wanted[0][0]]} {board.shade_word(not shaded)} they would make a checkerboard, "
                "where one shade cuts the other in two."
            )
        else:
            text = f"{named(board, self.cells)} make a checkerboard, where one shade cuts the other in two."
        return Reason(text, Marks(areas=(self.cells,)))


class ThreeCorners(Watcher):
    """In a 2x3 block with one odd corner, the middle cell beside that corner matches it.

    Needs both shades connected and both block bans. If that cell matched the other three corners, the last cell
    would fill a window with them in one shade, or make a checkerboard in the other.
    """

    technique = THREE_CORNERS
    reads = "shades"
    cost = 20

    def __init__(self, board: Board, laws: Laws) -> None:
        self.board, self.plane = board, plane_of(board)
        self.cells, self.clues = tuple(board.cells), laws.clues
        self._frames = []
        for height, width, along, across in ((1, 2, 1, board.size), (2, 1, board.size, 1)):
            fits = bitset(cell for cell in board.cells if board.step(cell, height, width) is not None)
            self._frames.append((fits, along, across))

    def _patterns(self, masks: Masks) -> Iterator[tuple[int, int, tuple[int, ...], bool]]:
        """Each cell decided, the other middle cell, the corners with the odd one first, and that corner's shade."""
        dark, light = self.plane.known(masks, True)
        for shaded, odd, even in ((True, dark, light), (False, light, dark)):
            for fits, along, across in self._frames:
                for near, far in ((0, across), (across, 0)):
                    sides = fits & even >> far & even >> far + 2 * along & ~(odd >> near + along)
                    if not sides:
                        continue
                    for end, other_end in ((near, near + 2 * along), (near + 2 * along, near)):
                        for origin in members(sides & odd >> end & even >> other_end):
                            corners = tuple(origin + offset for offset in (end, other_end, far, far + 2 * along))
                            yield origin + near + along, origin + far + along, corners, shaded

    def narrow(self, masks: Masks) -> Cuts | None:
        cuts: dict[int, int] = {}
        for cell, _, _, shaded in self._patterns(masks):
            if self.board.shade_of(masks[cell]) is None:
                cuts.setdefault(cell, self.board.shade_mask(not shaded))
        return tuple(cuts.items())

    def _pattern(self, masks: Masks, cut: tuple[int, int]) -> tuple[int, int, tuple[int, ...], bool] | None:
        cell, gone = cut
        shaded = not gone & self.board.shaded
        return next((found for found in self._patterns(masks) if (found[0], found[3]) == (cell, shaded)), None)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        return [(cut,) for cut in wanted]

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        return {cell for cut in wanted or () if (found := self._pattern(masks, cut)) for cell in found[2]}

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        found = self._pattern(masks, wanted[0]) if wanted else None
        assert found
        cell, last, (odd, *even), shaded = found
        board, word = self.board, self.board.shade_word(not shaded)
        text = (
            f"{named(board, sorted(even))} are {word} and {board.names[odd]} is not. Were {board.names[cell]} {word}, "
            f"{board.names[last]} would make a 2x2 block in one shade and a checkerboard in the other."
        )
        return Reason(text, Marks(areas=(tuple(sorted((cell, last, odd, *even))),)))


def window_watchers(board: Board, laws: Laws) -> Iterator[Watcher]:
    for cells in board.windows:
        window = Window(board, cells, laws)
        yield window
        if laws.both_connected:
            checkerboard = Checkerboard(board, cells, laws)
            window.used, checkerboard.simpler = "ladder", (window,)
            yield checkerboard
    if laws.complete:
        yield ThreeCorners(board, laws)
