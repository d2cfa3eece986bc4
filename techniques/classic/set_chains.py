"""Arguments that join almost locked sets: the larger wings, ALS-XZ, ALS-XY-Wing, death blossom and chains."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import lowest, members
from stepsolver.model.board import Board
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic.almost_locked import AlmostLocked, Sets, almost_locked_sets
from stepsolver.techniques.classic.chain_steps import chain_step, linked_step, with_length
from stepsolver.techniques.classic.chains import ChainKind, find_chains
from stepsolver.techniques.classic.survey import Survey, survey
from stepsolver.techniques.classic.web import Web
from stepsolver.techniques.houses.evidence import limited, with_count
from stepsolver.words.digits import digits, spots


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


def _full_web(position: Survey) -> Web:
    links = [*position.cell_links, *position.house_links, *position.group_links]
    return Web(position, [*links, *almost_locked_sets(position).links()], True)


KINDS = (ChainKind(ALS_CHAIN, _full_web, range(2, 11), lambda links: with_length(ALS_CHAIN.rating, 2 * links)),)


def rungs(rules: Rules) -> Iterator[Finder]:
    for size, technique in WINGS.items():
        yield Finder(technique, partial(set_pairs, size), costly=True)
    yield Finder(ALS_XZ, partial(set_pairs, None), costly=True)
    yield Finder(ALS_XY_WING, set_wings, costly=True)
    yield Finder(DEATH_BLOSSOM, death_blossoms, costly=True)
    for kind in KINDS:
        yield Finder(kind.technique, partial(find_chains, kind), costly=True)


def set_pairs(wing: int | None, grid: Grid) -> Iterator[Deduction]:
    """Two sets cannot both hold a digit whose places all see each other, so one of them holds all its other digits.

    With `wing`, one set is a single cell and the other has that many.
    """
    position = survey(grid)
    if wing and not position.pairs:
        return
    sets, done = almost_locked_sets(position), 0
    grid.clock.spend((10 if wing else 25) * len(sets.all))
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
    sets, hinge = f"{_describe(board, one)}; {_describe(board, other)}.", digits(board, hinges)
    if hinges.bit_count() == 1:
        must = f"one set misses {hinge} and must hold {digits(board, ranks)}"
        return f"{sets} Their places for {hinge} see each other, so {must}."
    return (
        f"{sets} For each of {hinge}, their places see each other. Each set therefore takes one of those, and holds "
        "all its other digits."
    )


def set_wings(grid: Grid) -> Iterator[Deduction]:
    """A set holds one of any two of its digits, and either locks another set that kills the victim."""
    position = survey(grid)
    sets, done = almost_locked_sets(position), 0
    grid.clock.spend(15 * len(sets.all))
    for hub in sets.all:
        arms = [(node, reach) for node in hub.nodes.values() if sets.victims[node] and (reach := sets.reach(node))]
        for (one, near), (other, far) in combinations(arms, 2):
            while near & far and (targets := near & far & ~done):
                (first, kills), (last, also_kills) = (sets.locked_by(n, targets & -targets) for n in (one, other))
                rank, done = lowest(targets) // position.area, done | kills & also_kills
                chain = first.link(rank, one[0]), hub.link(one[0], other[0]), last.link(other[0], rank)
                yield chain_step(ALS_XY_WING, grid, position, chain, kills & also_kills)


def death_blossoms(grid: Grid) -> Iterator[Deduction]:
    """Whichever digit a cell takes, it locks some set that kills the victim."""
    position = survey(grid)
    sets, done = almost_locked_sets(position), 0
    grid.clock.spend(10 * len(sets.all))
    for stem in members(with_count(grid, 2, _MOST_PETALS)):
        nodes, targets = [(rank, 1 << stem) for rank in members(grid.ranks[stem])], position.live
        for node in nodes:
            targets &= sets.reach(node)
        while new := targets & ~done:
            petals, gone = {}, targets
            for node in nodes:
                petals[node[0]], kills = sets.locked_by(node, new & -new)
                gone &= kills
            done |= gone
            yield _blossom_step(grid, stem, petals, gone)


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
