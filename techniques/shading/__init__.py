"""Techniques for connected shades, banned 2x2 blocks, and cells known to be alike or opposite."""

from collections.abc import Iterable, Iterator

from stepsolver.core.board import Board
from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques.shading import carry, classes, connection, cuts, patches, rim, windows
from techniques.shading.laws import Laws

TECHNIQUES: tuple[Technique, ...] = (
    windows.BLOCK,
    connection.ONLY_EXIT,
    windows.CHECKERBOARD,
    connection.POCKET,
    windows.THREE_CORNERS,
    rim.RIM,
    cuts.CUT_CELL,
    cuts.WALL,
    cuts.NO_LOOPS,
    cuts.SEPARATED,
    cuts.ONE_LANDING,
    rim.FRAME_PARITY,
    classes.COLOUR_CLASS,
    patches.WINDOW_LINKS,
    patches.RIM_LINKS,
    classes.CLASS_CUT,
    patches.WIDE_LINKS,
    classes.CLASS_PICTURE,
    carry.CARRIED,
    patches.FRAME_LINKS,
)


def rungs(rules: Rules) -> Iterable[Watcher | Finder]:
    board = rules.board
    if not board.shading:
        return
    laws = Laws.of(rules)
    yield from windows.window_watchers(board, laws)
    yield from _connection_rungs(board, laws)
    yield from carry.carry_watchers(rules, laws)
    if laws.both_connected:
        yield rim.Rim(board, laws)
    if laws.complete:
        yield rim.FrameParity(board, laws)
    yield Finder(classes.COLOUR_CLASS, classes.colour_classes)
    yield from patches.patch_finders(board, laws)


def _connection_rungs(board: Board, laws: Laws) -> Iterator[Watcher | Finder]:
    exits = [connection.OnlyExit(board, laws, shaded) for shaded in laws.connected]
    pockets = [connection.Pocket(board, laws, shaded) for shaded in laws.connected]
    pinches = [cuts.Pinch(board, laws, shaded) for shaded in laws.connected]
    for only_exit, pinch in zip(exits, pinches, strict=True):
        pinch.simpler = (only_exit,)
        yield cuts.CutCell(board, laws, pinch.shaded)
        yield Finder(classes.CLASS_CUT, classes.ClassCut(pinch).find)
    yield from (watchers := (*exits, *pockets, *pinches))
    if laws.complete:
        yield Finder(classes.CLASS_PICTURE, classes.ClassPicture(watchers).find)
