"""Techniques for connected shades, banned 2x2 blocks, and cells known to be alike or opposite."""

from collections.abc import Iterable

from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques.shading import classes, connection, cuts, patches, rim, windows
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
    patches.FRAME_LINKS,
)


def rungs(rules: Rules) -> Iterable[Watcher | Finder]:
    board = rules.board
    if not board.shading:
        return
    laws = Laws.of(rules)
    yield from windows.window_watchers(board, laws)
    for shaded in laws.connected:
        only_exit, pinch = connection.OnlyExit(board, laws, shaded), cuts.Pinch(board, laws, shaded)
        pinch.simpler = (only_exit,)
        yield from (only_exit, connection.Pocket(board, laws, shaded), cuts.CutCell(board, laws, shaded), pinch)
        yield classes.ClassCut(pinch).finder()
    if laws.both_connected:
        yield rim.Rim(board, laws)
    if laws.complete:
        yield rim.FrameParity(board, laws)
    yield Finder(classes.COLOUR_CLASS, classes.colour_classes)
    yield from patches.patch_finders(board, laws)
