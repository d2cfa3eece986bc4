"""Arguments that join almost locked sets: the larger wings, ALS-XZ, ALS-XY-Wing and death blossom."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import lowest, members
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic import words
from stepsolver.techniques.classic.almost_locked import AlmostLocked, Sets, almost_locked_sets
from stepsolver.techniques.classic.chain_steps import blossom_step, chain_step, linked_step
from stepsolver.techniques.classic.strong_links import Node, Strong, strong_links
from stepsolver.techniques.houses.evidence import finder, with_count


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

_MOST_PETALS = 4


def propagators(rules: Rules) -> Iterator[Finder]:
    yield from (finder(technique, set_pairs, technique, size, costly=True) for size, technique in WINGS.items())
    yield finder(ALS_XZ, set_pairs, ALS_XZ, None, costly=True)
    yield finder(ALS_XY_WING, set_wings, costly=True)
    yield finder(DEATH_BLOSSOM, death_blossoms, costly=True)


def set_pairs(technique: Technique, wing: int | None, grid: Grid) -> Iterator[Deduction]:
    """Two sets cannot both hold a digit whose places all see each other, so one of them holds all its other digits.

    With `wing`, one set is a single cell and the other has that many.
    """
    pairs = strong_links(grid).pairs
    if wing and not pairs:
        return
    sets, done = almost_locked_sets(grid), 0
    grid.clock.spend((10 if wing else 25) * len(sets.all))
    for index, one in enumerate(sets.all[: len(pairs) if wing else None]):
        for other in members(_useful_partners(sets, one) & (sets.of_size[wing] if wing else -2 << index)):
            for gone, hinges, ranks in _pair_removals(grid, sets, one, sets.all[other]):
                if gone & ~done:
                    done |= gone
                    yield _pair_step(technique, grid, one, sets.all[other], hinges, ranks, gone)


def _useful_partners(sets: Sets, one: AlmostLocked) -> int:
    """The sets that are barred from one digit of this set, and are barred from or share a victim on another."""
    useful = barred_before = either_before = 0
    for node in one.nodes.values():
        barred, sharing = sets.partners[node]
        useful |= barred & either_before | sharing & barred_before
        barred_before |= barred
        either_before |= barred | sharing
    return useful


def _pair_removals(grid: Grid, sets: Sets, one: AlmostLocked, other: AlmostLocked) -> list[tuple[int, int, int]]:
    """Removals, each with the ranks that the sets cannot both hold and the ranks that they must then hold."""
    common, victims, area = members(one.ranks & other.ranks), sets.victims, len(grid.ranks)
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
    links = one.link(far, hinge), other.link(hinge, far)
    joints = [(one.nodes[rank], other.nodes[rank]) for rank in members(hinges)]
    ends = [node for part in (one, other) for rank, node in part.nodes.items() if ranks >> rank & 1]
    text = partial(words.set_pair, grid.board, one, other, hinges, ranks)
    return linked_step(technique, grid, links, joints, ends, gone, text)


def _petals(grid: Grid, nodes: Sequence[Node], targets: int) -> tuple[list[Strong], int]:
    """For each node, the link through a set by which it kills the first target; and all that the links kill."""
    sets, rank, petals, gone = almost_locked_sets(grid), lowest(targets) // len(grid.ranks), [], -1
    for node in nodes:
        petal, kills = sets.locked_by(node, targets & -targets)
        petals.append(petal.link(node[0], rank))
        gone &= kills
    return petals, gone


def set_wings(grid: Grid) -> Iterator[Deduction]:
    """A set holds one of any two of its digits, and either locks another set that kills the victim."""
    sets, done = almost_locked_sets(grid), 0
    grid.clock.spend(15 * len(sets.all))
    for hub in sets.all:
        arms = [(node, reach) for node in hub.nodes.values() if sets.victims[node] and (reach := sets.reach(node))]
        for (one, near), (other, far) in combinations(arms, 2):
            while near & far and (targets := near & far & ~done):
                (first, last), gone = _petals(grid, (one, other), targets)
                done |= gone
                chain = first._replace(off=first.on, on=first.off), hub.link(one[0], other[0]), last
                yield chain_step(ALS_XY_WING, grid, chain, gone)


def death_blossoms(grid: Grid) -> Iterator[Deduction]:
    """Whichever digit a cell takes, it locks some set that kills the victim."""
    sets, done = almost_locked_sets(grid), 0
    grid.clock.spend(10 * len(sets.all))
    for stem in members(with_count(grid, 2, _MOST_PETALS)):
        nodes, targets = [(rank, 1 << stem) for rank in members(grid.ranks[stem])], -1
        for node in nodes:
            targets &= sets.reach(node)
        while new := targets & ~done:
            petals, gone = _petals(grid, nodes, new)
            done |= gone
            yield blossom_step(DEATH_BLOSSOM, grid, stem, petals, gone)
