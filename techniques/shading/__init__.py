"""Techniques for connected shades, banned 2x2 blocks, and cells known to be alike or opposite."""

from collections.abc import Iterable, Iterator, Sequence

from stepsolver.core.board import Board
from stepsolver.core.deduction import Finder, Technique
from stepsolver.core.rules import Rules
from stepsolver.core.watcher import Watcher
from techniques.shading import (
    carry,
    clashes,
    classes,
    connection,
    copies,
    cuts,
    pairings,
    patches,
    rim,
    stretches,
    tied_walls,
    ties,
    windows,
)
from techniques.shading.laws import Laws
from techniques.shading.pictures import Picturer

TECHNIQUES: tuple[Technique, ...] = (
    windows.BLOCK,
    ties.LINE_END,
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
    clashes.RIM_CLASHES,
    copies.RIM_COPIES,
    patches.FRAME_LINKS,
    pairings.RELATION_WHAT_IF,
    stretches.RIM_WHAT_IF,
)


def rungs(rules: Rules) -> Iterable[Watcher | Finder]:
    board = rules.board
    if not board.shading:
        return
    laws, stated = Laws.of(rules), ties.StatedTies(rules)
    blocks, walls = list(windows.window_watchers(board, laws)), list(tied_walls.tied_walls(stated, laws))
    yield from blocks
    yield from _connection_rungs(board, laws, walls)
    yield from carry.carry_watchers(rules, laws)
    if laws.both_connected:
        yield rim.Rim(board, laws)
        yield from clashes.clash_finders(rules, laws)
        yield from copies.copy_finders(rules, laws)
    if laws.complete:
        yield rim.FrameParity(board, laws)
    yield Finder(classes.COLOUR_CLASS, classes.colour_classes)
    yield from patches.patch_finders(board, laws)
    yield from stated.finders()
    if board.shading == "yin-yang" and walls:
        joining = [kind(board, laws, shaded) for kind in (connection.Pocket, cuts.Pinch) for shaded in laws.connected]
        watchers = [*stated.watchers(), *(block for block in blocks if block.used == "both"), *joining, *walls]
        picturer = Picturer(board, sorted(watchers, key=lambda watcher: watcher.technique.rating))
        yield Finder(stretches.RIM_WHAT_IF, stretches.RimWhatIf(board, laws, picturer).find)
        if not rules.symmetric:
            yield Finder(pairings.RELATION_WHAT_IF, pairings.RelationWhatIf(board, picturer, walls[0].groups).find)


def _connection_rungs(board: Board, laws: Laws, walls: Sequence[Watcher]) -> Iterator[Watcher | Finder]:
    exits = [connection.OnlyExit(board, laws, shaded) for shaded in laws.connected]
    pockets = [connection.Pocket(board, laws, shaded) for shaded in laws.connected]
    pinches = [cuts.Pinch(board, laws, shaded) for shaded in laws.connected]
    for only_exit, pinch in zip(exits, pinches, strict=True):
        pinch.simpler = (only_exit,)
        yield cuts.CutCell(board, laws, pinch.shaded)
        yield Finder(classes.CLASS_CUT, classes.ClassCut(pinch).find)
    yield from (watchers := (*exits, *pockets, *pinches, *walls))
    if laws.complete:
        yield Finder(classes.CLASS_PICTURE, classes.ClassPicture(watchers).find)
