"""Small groups of cells whose legal shadings are listed, read together with what is known to be alike or opposite."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board
from stepsolver.model.deduction import Deduction, Marks, Technique
from stepsolver.model.facts import Related, Shade
from stepsolver.model.grid import Grid
from stepsolver.techniques.shading.classes import Tie, premises_of, said, traces_of
from stepsolver.techniques.shading.laws import Laws
from stepsolver.techniques.shading.rim import frame_edges, frame_share
from stepsolver.words.phrases import listed, named

WINDOW_LINKS = Technique(
    "block-relations",
    "Alike and opposite in a block",
    3.0,
    "The bans on 2x2 blocks and checkerboards work before any shade is known. In yin-yang, three alike cells make "
    "the fourth opposite, two alike pairs oppose each other, and a cell unlike both its neighbours is unlike its "
    "diagonal too.",
)
RIM_LINKS = Technique(
    "rim-relations",
    "Alike and opposite round the rim",
    3.4,
    "The shade changes at most twice round the border, and there is a change on each side of two opposite cells. "
    "Once both changes are accounted for, every other stretch of the border has one shade, even if it is not yet "
    "known which.",
)
WIDE_LINKS = Technique(
    "wide-block-relations",
    "Alike and opposite in two blocks",
    3.8,
    "Two 2x2 blocks side by side share two cells. Keeping a full block and a checkerboard out of both at once can "
    "tie cells that neither block ties alone.",
)
FRAME_LINKS = Technique(
    "frame-relations",
    "Frame parity pairs",
    5.6,
    "Frame parity lets the second change of shade on the border fall only at every other place, once the first is "
    "fixed. The border cells between those places are alike in pairs.",
)

Bans = dict[str, tuple[int, ...]]
"""What a window cannot be, in words, with those shadings as sets of shaded positions."""


class Shadings(NamedTuple):
    """Legal shadings, numbered. `every` is the set of all, and `dark[i]` of those that shade the i-th cell."""

    every: int
    dark: tuple[int, ...]

    @classmethod
    def of(cls, patterns: Sequence[int], length: int) -> "Shadings":
        dark = (bitset(n for n, pattern in enumerate(patterns) if pattern >> i & 1) for i in range(length))
        return cls((1 << len(patterns)) - 1, tuple(dark))


class Patch:
    """Whatever all the shadings that fit the known ties agree on is true. `rule` is why no others are legal.

    `simpler` are the same cells under part of the rule. A step quotes the first that is enough.
    """

    def __init__(self, cells: tuple[int, ...], shadings: Shadings, rule: str, simpler: Sequence["Patch"] = ()) -> None:
        self.cells, self.rule, self.every, self.simpler = cells, rule, shadings.every, simpler
        self.dark = dict(zip(cells, shadings.dark, strict=True))

    def fitting(self, ties: Iterable[Tie]) -> int:
        alive = self.every
        for tie in ties:
            if isinstance(tie, Shade):
                alive &= self.dark[tie.cell] if tie.shaded else ~self.dark[tie.cell]
            else:
                differ = self.dark[tie.cell] ^ self.dark[tie.other]
                alive &= differ if tie.opposite else ~differ
        return alive

    def forces(self, ties: Iterable[Tie], tie: Tie) -> bool:
        return not self.fitting(ties) & ~self.fitting([tie])

    def known(self, grid: Grid) -> list[Tie]:
        """The shades known here, and a tie between each undecided cell and each related one before it."""
        ties: list[Tie] = []
        classes: dict[int, list[tuple[int, bool]]] = {}
        for cell in self.cells:
            if (shade := grid.board.shade_of(grid.masks[cell])) is not None:
                ties.append(Shade(cell, shade))
                continue
            root, flip = grid.relations.find(cell)
            ties += [Related(other, cell, flip != turn) for other, turn in classes.setdefault(root, [])]
            classes[root].append((cell, flip))
        return ties

    def news(self, grid: Grid, ties: Iterable[Tie]) -> list[Tie]:
        """What these ties force that the grid does not know, with no relation that the others imply."""
        alive = self.fitting(ties)
        found: list[Tie] = []
        firsts: dict[int, int] = {}
        joined = set()
        for cell in self.cells if alive else ():
            if grid.board.shade_of(grid.masks[cell]) is not None:
                continue
            dark = self.dark[cell] & alive
            if dark in (0, alive):
                found.append(Shade(cell, bool(dark)))
                continue
            first = firsts.setdefault(min(dark, dark ^ alive), cell)
            if (pair := (first, grid.relations.find(cell)[0])) not in joined:
                joined.add(pair)
                if first != cell:
                    found.append(Related(first, cell, dark != self.dark[first] & alive))
        return found

    def deduce(self, grid: Grid, technique: Technique, clues: tuple[int, ...]) -> Deduction | None:
        ties = self.known(grid)
        grid.clock.spend(len(self.cells) + 2 * len(ties))
        if not (news := self.news(grid, ties)):
            return None
        goal = min(news, key=lambda tie: isinstance(tie, Related))
        needed = ties
        for tie in sorted(ties, key=lambda tie: -len(premises_of(grid, [tie]))):
            if self.forces(rest := [other for other in needed if other != tie], goal):
                needed = rest
        conclusions = tuple(self.news(grid, needed))
        rule = next((p.rule for p in self.simpler if all(p.forces(needed, tie) for tie in conclusions)), self.rule)
        marks = Marks(areas=(self.cells,), traces=traces_of(needed))
        reason = f"{said(grid.board, needed)}. {rule}" if needed else rule
        return Deduction(technique, premises_of(grid, needed), conclusions, reason, clues, marks)


def _finder(technique: Technique, patches: Sequence[Patch], laws: Laws, needs_ties: bool = True) -> Finder:
    def find(grid: Grid) -> Iterator[Deduction]:
        tied = bitset(cell for cells in grid.relations.classes() for cell in cells) & ~grid.settled
        for patch, cells in zip(patches, areas, strict=True):
            worth = (cells & tied).bit_count() > 1 if needs_ties else cells & ~grid.settled
            if worth and (found := patch.deduce(grid, technique, laws.clues)):
                yield found

    areas = [bitset(patch.cells) for patch in patches]
    return Finder(technique, find)


@cache
def _strip(windows: int, banned: tuple[int, ...]) -> Shadings:
    """The shadings of a row of windows, whose cells are listed two by two along it."""
    length = 2 * windows + 2
    legal = [p for p in range(1 << length) if all(p >> 2 * i & 0b1111 not in banned for i in range(windows))]
    return Shadings.of(legal, length)


@cache
def border_shadings(board: Board, with_parity: bool) -> Shadings:
    """The shadings of the border with at most two changes."""
    whole = (1 << len(board.rim)) - 1
    arcs = [
        (1 << end) - (1 << start)
        for start, end in combinations(range(len(board.rim)), 2)
        if not with_parity or frame_edges(board, board.rim[start:end]) % 2 == board.size % 2
    ]
    return Shadings.of([0, whole, *arcs, *(whole ^ arc for arc in arcs)], len(board.rim))


def _wide_blocks(board: Board) -> Iterator[tuple[int, ...]]:
    for first, second in pairwise(board.windows):
        if first[1] == second[0]:
            yield first[0], first[2], first[1], first[3], second[1], second[3]
    for first, second in zip(board.windows, board.windows[board.size - 1 :], strict=False):
        yield *first, *second[2:]


def _block_patch(board: Board, cells: tuple[int, ...], corners: Sequence[int], bans: Bans) -> Patch:
    """One window or a strip of them, named by their top left corners."""
    banned = tuple(pattern for patterns in bans.values() for pattern in patterns)
    subject = "Neither 2x2 block, at {}, can" if corners[1:] else "The 2x2 block at {} cannot"
    rule = f"{subject.format(named(board, corners, 'or'))} be {listed(bans, 'or')}."
    simpler = [_block_patch(board, cells, corners, {ban: bans[ban]}) for ban in bans if len(bans) > 1]
    return Patch(cells, _strip(len(corners), banned), rule, simpler)


def patch_finders(board: Board, laws: Laws) -> Iterator[Finder]:
    filled = "one shade" if len(laws.no_block) > 1 else board.shade_word(True)
    bans: Bans = {f"all {filled}": tuple(0b1111 * shaded for shaded in laws.no_block)}
    if laws.both_connected:
        bans["a checkerboard"] = (0b1001, 0b0110)
    yield _finder(WINDOW_LINKS, [_block_patch(board, cells, cells[:1], bans) for cells in board.windows], laws)
    if not laws.both_connected:
        return
    yield _finder(WIDE_LINKS, [_block_patch(board, cells, cells[:3:2], bans) for cells in _wide_blocks(board)], laws)
    twice = "The shade changes at most twice round the border"
    rim = Patch(board.rim, border_shadings(board, False), f"{twice}, and anything else would take four changes.")
    yield _finder(RIM_LINKS, [rim], laws)
    if laws.complete:
        frame = Patch(board.rim, border_shadings(board, True), f"{twice}, and by frame parity {frame_share(board)}.")
        yield _finder(FRAME_LINKS, [frame], laws, needs_ties=False)
