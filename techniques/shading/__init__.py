"""Techniques for connected shades, banned 2x2 blocks, and cells known to be alike or opposite."""

from collections.abc import Iterable, Iterator, Sequence

from stepsolver.engine.propagator import Finder
from stepsolver.engine.watcher import Watcher
from stepsolver.model.board import Board
from stepsolver.model.primitives import Links
from stepsolver.model.rules import Rules
from stepsolver.techniques.shading import (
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
from stepsolver.techniques.shading.chequer import chequers
from stepsolver.techniques.shading.laws import Laws
from stepsolver.techniques.shading.pictures import Picturer


def propagators(rules: Rules) -> Iterable[Watcher | Finder]:
    board = rules.board
    if not board.shading:
        return
    laws, stated = Laws.of(rules), ties.StatedTies(rules)
    blocks, walls = list(windows.window_watchers(board, laws)), list(tied_walls.tied_walls(stated, laws))
    yield from blocks
    yield from chequers(rules, rules.all(Links))
    yield from _connection_rungs(board, laws, walls)
    yield from carry.carry_watchers(rules, laws)
    if laws.both_connected:
        yield rim.Rim(board, laws)
        yield from clashes.clash_finders(rules, laws)
        yield from copies.copy_finders(rules, laws)
    if laws.complete:
        yield rim.FrameParity(board, laws)
    yield from patches.patch_finders(board, laws)
    yield from stated.finders()
    if len(board.shading.connected) == len(board.shading.no_2x2) == 2 and walls:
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
