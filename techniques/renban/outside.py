"""What the cells around a renban or nabner deny to it."""

from collections.abc import Iterator
from functools import partial

from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.engine.removals import present
from stepsolver.model.bitset import bitset
from stepsolver.model.board import House, Removals
from stepsolver.model.deduction import Technique
from stepsolver.model.geometry import cells_cut, plane_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import intersections, union
from stepsolver.model.rules import Rules
from stepsolver.techniques.houses.evidence import lacking
from stepsolver.techniques.renban import words
from stepsolver.techniques.renban.limits import LINE_CLAIMING, Grounds, remaining
from stepsolver.techniques.renban.line import Line, lines_of

LINE_ONLOOKER = Technique(
    "line-onlooker",
    "Cell that sees a line",
    3.8,
    "A cell that sees all of a renban or nabner needs a digit that the line lacks, so the line cannot hold all of its "
    "candidates. If it sees all but one cell, the line can hold them only by repeating its digit there.",
    formerly=("line-cover",),
)


def propagators(rules: Rules) -> Iterator[Propagator]:
    for line in (line for line in lines_of(rules) if line.shapes.listed):
        yield from [Onlookers(line)] if line.scale.plain else [OnlyCopy(line), Onlookers(line)]


class OnlyCopy(Propagator):
    """Locked candidates, where the cells of a line see each other for a digit that it cannot hold twice."""

    technique = LINE_CLAIMING
    used = "ladder"
    variables = ()
    cost = 40

    def __init__(self, line: Line) -> None:
        self._line, self.clues, self._seeing = line, line.clues, plane_of(line.board).seeing

    def infer(self, grid: Grid) -> Iterator[Inference]:
        line = self._line
        choice = remaining(line.state(grid.masks), grid.masks, True)
        for rank, places in enumerate(grid.places) if choice else ():
            own, twice = places & line.bits, line.shapes.with_values[line.scale.rank_levels[rank], 2]
            for house in line.board.houses if own & own - 1 and not choice & twice else ():
                if own & house.bits and (victims := own & ~house.bits & self._seeing[places & house.bits & ~own]):
                    reason = partial(self._reason, grid, house, rank, twice)
                    yield Inference(lacking(grid.board, victims, 1 << rank), reason)

    def _reason(self, grid: Grid, house: House, rank: int, twice: int, wanted: Removals) -> Reason:
        grounds, places = Grounds(self._line, grid.masks, True, twice), grid.places[rank] & house.bits
        told = partial(words.only_copy, grounds, house, rank, places, cells_cut(wanted))
        return grounds.reason(told, LINE_CLAIMING, gone=lacking(grid.board, house.bits ^ places, 1 << rank))


class Onlookers(Propagator):
    """If a line holds every digit that an outside cell can take, it has that cell's digit out of its sight."""

    technique = LINE_ONLOOKER
    used = "ladder"

    def __init__(self, line: Line) -> None:
        self._line, self.clues, scale, peers = line, line.clues, line.scale, line.rules.house_peers
        sight = enumerate(bitset(i for i, own in enumerate(line.cells) if seen >> own & 1) for seen in peers)
        self._seen = {cell: seen for cell, seen in sight if seen & seen - 1 and cell not in line.cells}
        self.variables, self.cost = (*line.variables, *self._seen), 10 + len(self._seen)
        self._holding = intersections([line.shapes.meeting[own] for own in scale.sure])

    def infer(self, grid: Grid) -> Iterator[Inference]:
        line, state = self._line, self._line.state(grid.masks)
        choice = remaining(state, grid.masks, True)
        for cell, seen in self._seen.items():
            ranks = grid.board.ranks(grid.masks[cell])
            if ranks & ranks - 1 and choice & (holding := self._holding[ranks]):
                levels = line.scale.of_ranks[ranks]
                if (unseen := state.spots(levels) & ~seen).bit_count() < 2:
                    doomed = line.shapes.reach(choice) & ~line.shapes.reach(choice & ~holding)
                    table = state.table & (line.pairs(doomed & ~levels, unseen) if unseen else line.pairs(doomed, -1))
                    if table:
                        reason = partial(self._reason, grid, cell, ranks, unseen)
                        yield Inference(present(grid.masks, line.removals(table)), reason)

    def _reason(self, grid: Grid, cell: int, ranks: int, unseen: int, wanted: Removals) -> Reason:
        line, given = self._line, union(self._line.scale.levels[mask] for _, mask in wanted)
        grounds = Grounds(line, grid.masks, True, line.shapes.meeting[given] & ~self._holding[ranks])
        hidden = line.pairs(line.scale.of_ranks[ranks], ~self._seen[cell] & ~unseen)
        told = partial(words.onlooker, grounds, cell, ranks, given, unseen)
        return grounds.reason(told, LINE_ONLOOKER, hidden, lacking(grid.board, 1 << cell, ~ranks))
