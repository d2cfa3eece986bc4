"""Arguments that join almost locked sets: the larger wings, ALS-XZ, ALS-XY-Wing, death blossom and chains."""

from collections.abc import Iterator
from functools import lru_cache, partial

from stepsolver.core.bitset import lowest, members
from stepsolver.core.board import Board
from stepsolver.core.deduction import Deduction, Finder, Technique
from stepsolver.core.grid import Grid
from stepsolver.core.rules import Rules
from techniques.classic.almost_locked import AlmostLocked, Sets, almost_locked_sets
from techniques.classic.chain_steps import linked_step, with_length
from techniques.classic.chains import ChainKind, find_chains
from techniques.classic.evidence import limited
from techniques.classic.phrases import digits, spots
from techniques.classic.survey import Strong, Survey, survey
from techniques.classic.web import Web


def _wing(letters: str, size: str, rating: float) -> Technique:
    lesson = (
        f"One cell is x or z, and {size} cells of a house have one digit too many between them, x and z included. If "
        "the cell is x it takes x from the others, which must then hold z. Either way z is among them, so a cell that "
        "sees all their places for z loses it."
    )
    return Technique(f"{letters.lower()}-wing", f"{letters}-Wing", rating, lesson)


WINGS = {3: _wing("WXYZ", "three", 5.5), 4: _wing("VWXYZ", "four", 6.2), 5: _wing("UVWXYZ", "five", 6.6)}
ALS_XZ = Technique(
    "als-xz",
    "Almost locked sets",
    7.5,
    "An almost locked set is some cells of one house with one digit more than cells, so it can miss only one digit. "
    "If two such sets cannot both hold x, one of them holds all its other digits. A digit z of both is then in one of "
    "them, and leaves every cell that sees all their places for z.",
)
ALS_XY_WING = Technique(
    "als-xy-wing",
    "ALS-XY-Wing",
    8.2,
    "This is an XY-Wing whose three cells are almost locked sets. If the first set lacks z it holds x, so the second "
    "lacks x and holds y, so the third lacks y and holds z. The first or the third set holds z.",
)
DEATH_BLOSSOM = Technique(
    "death-blossom",
    "Death blossom",
    8.3,
    "Each digit of one cell takes that digit from an almost locked set, which must then hold all its others. If every "
    "one of these sets has z, then z is in one of them. A cell that sees all their places for z loses it.",
)
ALS_CHAIN = Technique(
    "als-chain",
    "Chain with almost locked sets",
    8.4,
    "An almost locked set can miss only one of its digits, so any two of them are strongly linked. Such links join an "
    "alternating chain like any other: if the first end is false, the last is true.",
)
TECHNIQUES = (*WINGS.values(), ALS_XZ, ALS_XY_WING, DEATH_BLOSSOM, ALS_CHAIN)

_MOST_PETALS = 4


@lru_cache(maxsize=1)
def _set_links(position: Survey) -> list[Strong]:
    return list(almost_locked_sets(position).links())


KINDS = (
    ChainKind(ALS_XY_WING, lambda s: Web(s, _set_links(s), False), range(3, 4), lambda _: ALS_XY_WING.rating),
    ChainKind(
        ALS_CHAIN,
        lambda s: Web(s, s.cell_links + s.house_links + s.group_links + _set_links(s), True),
        range(2, 9),
        lambda links: with_length(ALS_CHAIN.rating, 2 * links),
    ),
)


def rungs(rules: Rules) -> Iterator[Finder]:
    for size, technique in WINGS.items():
        yield Finder(technique, partial(set_pairs, size), costly=True)
    yield Finder(ALS_XZ, partial(set_pairs, None), costly=True)
    yield Finder(DEATH_BLOSSOM, death_blossoms, costly=True)
    for kind in KINDS:
        yield Finder(kind.technique, partial(find_chains, kind), costly=True)


def set_pairs(wing: int | None, grid: Grid, ceiling: float) -> Iterator[Deduction]:
    """Two sets cannot both hold a digit whose places all see each other, so one of them holds all its other digits.

    With `wing`, one set is a single cell and the other has that many.
    """
    position = survey(grid)
    if wing and not position.pairs:
        return
    sets, done = almost_locked_sets(position), 0
    grid.clock.spend(10 * len(sets.all))
    for index, one in enumerate(sets.all[: len(position.pairs) if wing else None]):
        for other in members(_useful_partners(sets, one) & (sets.of_size[wing] if wing else -2 << index)):
            for gone, hinges, ranks in _pair_removals(position, sets, one, sets.all[other]):
                if gone & ~done:
                    done |= gone
                    yield _pair_step(WINGS[wing] if wing else ALS_XZ, grid, one, sets.all[other], hinges, ranks, gone)


def _useful_partners(sets: Sets, one: AlmostLocked) -> int:
    """The sets that are barred from one digit of this set, and are barred from or share a victim on another."""
    useful = barred_before = either_before = 0
    for node in one.nodes.values():
        barred, sharing = sets.partners(node)
        useful |= barred & either_before | sharing & barred_before
        barred_before |= barred
        either_before |= barred | sharing
    return useful


def _pair_removals(position: Survey, sets: Sets, one: AlmostLocked, other: AlmostLocked) -> list[tuple[int, int, int]]:
    """Removals, each with the ranks that the sets cannot both hold and the ranks that they must then hold."""
    common, victims, area = members(one.ranks & other.ranks), sets.victims, position.area
    hinges = sum(1 << rank for rank in common if not other.nodes[rank][1] & ~victims[one.nodes[rank]])
    shared = {rank: (victims[one.nodes[rank]] & victims[other.nodes[rank]]) << rank * area for rank in common}
    if hinges.bit_count() == 1:
        return [(gone, hinges, 1 << rank) for rank, gone in shared.items() if 1 << rank != hinges]
    gone = 0
    for rank, cells in (*one.nodes.values(), *other.nodes.values()):
        gone |= shared[rank] if hinges >> rank & 1 else victims[rank, cells] << rank * area
    return [(gone, hinges, one.ranks | other.ranks)]


def _pair_step(
    technique: Technique, grid: Grid, one: AlmostLocked, other: AlmostLocked, hinges: int, ranks: int, gone: int
) -> Deduction:
    hinge = lowest(hinges)
    far = lowest(ranks if hinges.bit_count() == 1 else hinges ^ 1 << hinge)
    return linked_step(
        technique,
        grid,
        survey(grid),
        (one.link(far, hinge), other.link(hinge, far)),
        [(one.nodes[rank], other.nodes[rank]) for rank in members(hinges)],
        [node for part in (one, other) for rank, node in part.nodes.items() if ranks >> rank & 1],
        gone,
        0.0,
        partial(_tell_pair, grid.board, one, other, hinges, ranks),
    )


def _describe(board: Board, one: AlmostLocked) -> str:
    if one.cells.bit_count() == 1:
        return f"{spots(board, one.cells)} is {digits(board, one.ranks, 'or')}"
    return f"{spots(board, one.cells)} hold all but one of {digits(board, one.ranks)}"


def _tell_pair(board: Board, one: AlmostLocked, other: AlmostLocked, hinges: int, ranks: int) -> str:
    sets = f"{_describe(board, one)}; {_describe(board, other)}. Their places for"
    if hinges.bit_count() == 1:
        hinge = digits(board, hinges)
        return f"{sets} {hinge} see each other, so one set misses {hinge} and must hold {digits(board, ranks)}."
    return (
        f"{sets} {digits(board, hinges)} see each other, so each set takes one of those and must hold all of its "
        "other digits."
    )


def death_blossoms(grid: Grid, ceiling: float) -> Iterator[Deduction]:
    """Whichever digit a cell takes, some set loses that digit and so holds one that the victim sees throughout."""
    position = survey(grid)
    sets, area, done = almost_locked_sets(position), position.area, 0
    grid.clock.spend(20 * len(sets.all))
    kills = [sum(sets.victims[node] << rank * area for rank, node in one.nodes.items()) for one in sets.all]
    for stem in members(position.empty):
        if 1 < grid.ranks[stem].bit_count() <= _MOST_PETALS:
            petals = {rank: members(sets.barred_by(rank, stem)) for rank in members(grid.ranks[stem])}
            targets = position.live & ~done
            for rank, indices in petals.items():
                reached = 0
                for index in indices:
                    reached |= kills[index]
                targets &= reached & ~(grid.everywhere << rank * area)
            while targets:
                target = targets & -targets
                chosen = {rank: next(i for i in indices if kills[i] & target) for rank, indices in petals.items()}
                gone = grid.everywhere << lowest(target) // area * area
                for index in chosen.values():
                    gone &= kills[index]
                done, targets = done | gone, targets & ~gone
                yield _blossom_step(grid, stem, {rank: sets.all[index] for rank, index in chosen.items()}, gone)


def _blossom_step(grid: Grid, stem: int, petals: dict[int, AlmostLocked], gone: int) -> Deduction:
    position = survey(grid)
    far = lowest(gone) // position.area
    step = linked_step(
        DEATH_BLOSSOM,
        grid,
        position,
        [petal.link(rank, far) for rank, petal in petals.items()],
        [((rank, 1 << stem), petal.nodes[rank]) for rank, petal in petals.items()],
        [petal.nodes[far] for petal in petals.values()],
        gone,
        0.0,
        partial(_tell_blossom, grid.board, stem, petals, far),
    )
    step.premises += tuple(limited(grid, (stem,)))
    return step


def _tell_blossom(board: Board, stem: int, petals: dict[int, AlmostLocked], far: int) -> str:
    cases = [
        f"{rank + board.low} leaves only {digits(board, petal.ranks ^ 1 << rank)} for {spots(board, petal.cells)}"
        for rank, petal in petals.items()
    ]
    return f"In {board.names[stem]}, {'; '.join(cases)}. Each case puts {far + board.low} in one of those cells."
