"""Classes of cells that are known to be alike or opposite."""

from collections.abc import Iterable, Iterator, Sequence

from stepsolver.engine.watcher import Cuts, Watcher
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Deduction, Marks, Technique, Trace
from stepsolver.model.facts import Fact, Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.techniques.shading.connection import Connection, Parting
from stepsolver.words.phrases import listed, named

Tie = Shade | Related

CLASS_CUT = Technique(
    "related-cut",
    "Related cells cut a shade",
    3.6,
    "Cells known to be alike or opposite can be shaded in only two ways. If one way would complete a wall with a "
    "connected shade on both sides, it is the other.",
)
CLASS_PICTURE = Technique(
    "related-route",
    "Related cells need a route",
    3.9,
    "Yin-yang's rules treat both shades alike, so cells known to be alike or opposite can be pencilled in two "
    "temporary colours. Exits, pockets and walls work on those colours, and link more cells to them.",
)

_FEWEST_PICTURED = 4


def premises_of(grid: Grid, ties: Iterable[Tie]) -> tuple[Fact, ...]:
    """The ties, with each relation spelt out as the links that proved it."""
    chains = ([tie] if isinstance(tie, Shade) else grid.relations.chain(tie.cell, tie.other) for tie in ties)
    return tuple(dict.fromkeys(fact for chain in chains for fact in chain))


def traces_of(ties: Iterable[Fact]) -> tuple[Trace, ...]:
    links = (tie for tie in ties if isinstance(tie, Related))
    return tuple(Trace("opposite" if link.opposite else "alike", (link.cell, link.other)) for link in links)


def said(board: Board, ties: Sequence[Tie]) -> str:
    """As in "r1c1 is shaded, r1c2 and r1c3 are alike and r2c1 is opposite to r2c2"."""
    clauses = []
    for shaded in (True, False):
        if cells := [tie.cell for tie in ties if isinstance(tie, Shade) and tie.shaded == shaded]:
            clauses.append(f"{named(board, cells)} {'are' if cells[1:] else 'is'} {board.shade_word(shaded)}")
    links = [tie for tie in ties if isinstance(tie, Related)]
    alike: list[set[int]] = []
    for pair in ({link.cell, link.other} for link in links if not link.opposite):
        alike = [group for group in alike if not group & pair] + [pair.union(*(g for g in alike if g & pair))]
    clauses += [f"{named(board, sorted(group))} are alike" for group in alike]
    clauses += [f"{board.names[a.cell]} is opposite to {board.names[a.other]}" for a in links if a.opposite]
    return ", and ".join(clauses) if len(clauses) == 2 else listed(clauses)


def _kin(board: Board, links: Sequence[Related], most: int = 6) -> str:
    sides = ((word, [a.other for a in links if a.opposite == (word != "like")]) for word in ("like", "opposite to"))
    return ", and ".join(f"{word} {named(board, cells, most=most)}" for word, cells in sides if cells)


class ClassPicture:
    """Where the rules treat both shades alike, what follows from picturing a class in one shading holds in the other.

    So a cell that a watcher of shades then decides is related to the class. Known shades play no part.
    """

    def __init__(self, watchers: Sequence[Watcher]) -> None:
        self.watchers = watchers

    def find(self, grid: Grid) -> Iterator[Deduction]:
        board = grid.board
        for cells in grid.relations.classes():
            if len(cells) < _FEWEST_PICTURED or grid.settled & bitset(cells):
                continue
            masks = [board.full] * len(grid.masks)
            for cell in cells:
                masks[cell] = board.shade_mask(not grid.relations.opposite(cells[0], cell))
            for watcher in self.watchers:
                grid.clock.spend(watcher.cost)
                if cuts := watcher.narrow(masks):
                    yield from (self._deduction(grid, masks, watcher, idea) for idea in watcher.ideas(masks, cuts))
                    break

    def _deduction(self, grid: Grid, masks: Masks, watcher: Watcher, idea: Cuts) -> Deduction:
        board, watcher = grid.board, watcher.focused(masks, idea)
        first, *others = sorted(cell for cell in watcher.evidence(masks, idea) if masks[cell] != board.full)
        links = [Related(first, cell, masks[cell] != masks[first]) for cell in others]
        text, marks, *_ = watcher.explain(masks, idea)
        word = board.shade_word(masks[first] == board.shaded)
        reason = (
            f"{board.names[first]} is known to be {_kin(board, links, most=4)}. "
            f"Picture it {word}: the argument is the same either way. {text}"
        )
        conclusions = tuple(Related(first, cell, gone == masks[first]) for cell, gone in idea)
        return Deduction(CLASS_PICTURE, premises_of(grid, links), conclusions, reason, watcher.clues, marks)


class ClassCut:
    """A class does not take the shading that would part a connected shade."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def find(self, grid: Grid) -> Iterator[Deduction]:
        connection = self.connection
        own, other = connection.plane.known(grid.masks, connection.shaded)
        if own and connection.parting(own, other):
            return
        for cells in grid.relations.classes():
            whole = bitset(cells)
            if whole & (own | other):
                continue
            grid.clock.spend(60)
            flipped = bitset(cell for cell in cells if grid.relations.find(cell)[1])
            for barred in (flipped, whole ^ flipped):
                if barred and (parting := connection.parting(own | whole ^ barred, other | barred)):
                    yield self._deduction(grid, parting, whole, barred)
                    break

    def _deduction(self, grid: Grid, parting: Parting, whole: int, barred: int) -> Deduction:
        connection, board = self.connection, grid.board
        cited = bitset(connection.witnesses(parting))
        first, *others = members(parting.wall & barred) + members(cited & whole & ~barred)
        links = [Related(first, cell, not barred >> cell & 1) for cell in others]
        shades = [Shade(cell, bool(board.shade_of(grid.masks[cell]))) for cell in members(cited & ~whole)]
        opening = f"{board.names[first]} is known to be {_kin(board, links)}. " if links else ""
        reason = (
            f"{opening}Were {board.names[first]} {connection.other_word}, the wall "
            f"{named(board, members(parting.wall), most=6)} would part {connection.subject(parting.inside)} from "
            f"{connection.goal(parting.outside)}."
        )
        conclusions = tuple(Shade(c, connection.shaded == bool(barred >> c & 1)) for c in (first, *others))
        marks = Marks(traces=connection.walls(parting.wall) + traces_of(links))
        return Deduction(CLASS_CUT, premises_of(grid, [*shades, *links]), conclusions, reason, connection.clues, marks)
