"""Sentences on how islands could still grow. Most are given one island's growth and the removals wanted."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Removals
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.geometry import cells_cut
from stepsolver.model.memo import union
from stepsolver.techniques.islands import measure_words as measures
from stepsolver.techniques.islands.digit_sets import Fit
from stepsolver.techniques.islands.growth import Growth, sea_fault
from stepsolver.techniques.islands.island_map import IslandMap
from stepsolver.techniques.islands.measure_words import MOST_LISTED, Plan, Said, further, sizes
from stepsolver.techniques.islands.words import located
from stepsolver.words.clauses import either, joined
from stepsolver.words.digits import digits, spots
from stepsolver.words.phrases import capital, cell_count, counted, listed, named

Say = Callable[[Growth, Removals], Said]

_NEAR_MISS = 2


def on_growth(growth: Growth, technique: Technique, say: Say, wanted: Removals) -> Wording:
    marks = Marks((members(growth.group),), (members(growth.reach ^ growth.group),))
    (text, cause), name = say(growth, wanted), growth.islands.name(growth.group)
    return Wording(text, marks, None if growth.site.duties else technique, cause and f"the island at {name} {cause}")


def needs(growth: Growth, wanted: Removals) -> Said:
    opening = f"{sizes(growth)[0]} It" if growth.group & growth.islands.measured else measures.subject(growth)
    goal = "get there" if growth.site.duties else f"grow to {min(growth.fits)} cells"
    text = f"{opening} cannot {goal} without {spots(growth.islands.board, cells_cut(wanted))}."
    return text, f"has no other way to {goal}"


def refusals(growth: Growth, wanted: Removals) -> Said:
    """Why the island can take none of these cells beside it."""
    if not growth.slack:
        return f"{sizes(growth)[0]} It is complete.", "is complete"
    why = _grouped(growth, cells_cut(wanted), lambda cell: _refusal(growth, cell))
    clauses = "; ".join(f"{where} {reason}" for reason, where in why)
    sets = measures.digit_sets(growth, measures.plans(growth)) if any("digit" in reason for reason, _ in why) else ""
    return f"{sizes(growth)[0]}{sets} As island, {clauses}.", f"cannot grow there: {clauses}"


def _grouped(growth: Growth, cells: int, say: Callable[[int], str]) -> list[tuple[str, str]]:
    """Each thing that is said of some of these cells, with their names."""
    said = {cell: say(cell) for cell in members(cells)}
    return [(s, named(growth.islands.board, (c for c in said if said[c] == s))) for s in dict.fromkeys(said.values())]


def _refusal(growth: Growth, cell: int) -> str:
    assert growth.overall
    site, grown = growth.site, growth.plane.flood(1 << cell, growth.site.land)
    if not site.zone >> cell & 1:
        return f"would {'touch' if growth.islands.no_touch else 'join'} another clue's island"
    if not growth.ranks[cell] & growth.overall.further:
        return f"could not be {further(growth)}, as any new digit must"
    if brought := growth.plane.beside[cell] & ~site.group & site.land:
        land = f"would bring the land at {growth.islands.board.names[lowest(brought)]}"
        if grown.bit_count() > max(growth.fits):
            return f"{land} and make {counted(grown.bit_count(), 'cell')}"
        if not site.duties or not growth.can_hold(grown, growth.overall.further):
            return f"{land}, and then no digits fit"
    return "would leave it too few cells to get there" if site.duties else "would leave it no digits that fit"


def _adding(growth: Growth, shapes: Sequence[int]) -> str:
    names = growth.islands.board.names
    return listed(("+".join(names[c] for c in members(shape ^ growth.group)) or "nothing" for shape in shapes), "or")


def _fates(known: IslandMap, growth: Growth, shapes: Sequence[int]) -> str:
    """What goes wrong with each of these shapes, which are named if they are few."""
    fates, few = dict[str, list[int]](), len(shapes) <= MOST_LISTED
    for shape in shapes:
        pools, parted = sea_fault(known.plane, known.land, known.water, shape)
        if (pools or parted) and growth.islands.no_pool and growth.islands.one_sea:
            fate = "flood the 2x2 block" if pools else "cut off the water"
            fate += f" at {known.board.names[lowest(pools or parted)]}"
        else:
            fate = measures.unfilled(growth, shape, shape.bit_count()) if few else "have no digits that fit"
        fates.setdefault(fate, []).append(shape)
    each = [f"adding {_adding(growth, own)} would {fate}" for fate, own in fates.items()]
    return "; ".join(each) if few else f"each would {either(list(fates))}"


def shapes(known: IslandMap, left: Mapping[int, Fit], growth: Growth, wanted: Removals) -> Said:
    """The shapes that are left or, if they are too many to list, the failure of those that would allow otherwise."""
    board, cells, failed = known.board, cells_cut(wanted), [s for s in growth.outlines or () if s not in left]
    cause = f"can be finished only by adding {_adding(growth, list(left))}" if left else "has no shape left"

    def meeting(cell: int) -> str:
        return " or ".join(sorted({"takes" if shape >> cell & 1 else "borders" for shape in left}, reverse=True))

    def allows(shape: int, cell: int, mask: int) -> int:
        shore = known.plane.beside[cell] & shape
        return mask & (board.unshaded if shape >> cell & 1 else board.shaded if shore else board.full)

    if len(left) > MOST_LISTED and not cells & ~growth.group:
        room = spots(board, union(left) ^ growth.group)
        cause = f"has {cell_count([*map(int.bit_count, left)])} and keeps to {room} in every shape that works"
    elif len(left) > MOST_LISTED:
        failed = [shape for shape in failed if any(allows(shape, *removal) for removal in wanted)]
        room = spots(board, growth.reach ^ growth.group)
        cause = f"{joined([*map(' '.join, _grouped(growth, cells & ~growth.group, meeting))])} in every shape "
        cause += "that works" if failed else f"that it can make from {room}"
    text = f"{sizes(growth)[0]} It {cause}."
    text += f" The {'other ' * bool(left)}shapes fail: {_fates(known, growth, failed)}." if failed else ""
    ways = [Plan(shape, shape.bit_count(), found.sets) for shape, found in left.items() if shape & cells]
    inside = tuple((cell, mask) for cell, mask in wanted if any(plan.cells >> cell & 1 for plan in ways))
    told = measures.placings(growth, ways, inside) if inside else ""
    if told and len(ways) < len(left):
        where = spots(board, cells, "or")
        text += f" A shape without {where} has it as water on its shore, so take a shape with {where}."
    return text + told, cause


def always_at(known: IslandMap, left: Mapping[int, Fit], places: dict[int, int], growth: Growth, _: Removals) -> Said:
    ways = [Plan(shape, shape.bit_count(), found.sets) for shape, found in left.items()]
    where, sets = located(known.board, places), measures.digit_sets(growth, ways, present=bitset(places))
    return f"{shapes(known, left, growth, ())[0]}{sets} It must hold {where}.", f"has its {where} in every shape"


class Rival(NamedTuple):
    """An island that has a way of so many `steps` to some cells, and can take only `cells`."""

    growth: Growth
    cells: int
    steps: int


def _falling_short(known: IslandMap, rivals: Sequence[Rival], goal: int) -> str:
    """The islands that come nearest, one by one, and then the rest together."""
    rivals = sorted(rivals, key=lambda rival: rival.steps - rival.growth.slack)
    near = [rival for rival in rivals if rival.steps - rival.growth.slack <= _NEAR_MISS] or rivals[:1]
    clauses = [f"the island at {r.growth.islands.name(r.growth.group)} {_limit(known, r, goal)}" for r in near]
    return "; ".join(clauses + ["the others fall further short"] * (len(near) < len(rivals)))


def _limit(known: IslandMap, rival: Rival, goal: int) -> str:
    (growth, _, steps), board = rival, known.board
    most = f"has at most {counted(max(growth.fits, default=0), 'cell')}"
    if not growth.slack:
        return "is complete"
    if steps > growth.slack:
        return f"is {counted(steps, 'step')} away, but {most} and so can add only {growth.slack}"
    if duties := growth.site.duties:
        return f"{most} and must spend them on going to {spots(board, duties[0], 'or')}, which no other reaches"
    if there := [shape for shape in growth.outlines or () if shape & goal]:
        return f"{sizes(growth)[1]}, and fails on the way there, since {_fates(known, growth, there)}"
    if growth.reach & goal:
        return f"{sizes(growth)[1]}, and no shape of that size gets there"
    if beside := goal & growth.plane.grow(growth.group):
        return f"cannot take {board.names[lowest(beside)]}, which {_refusal(growth, lowest(beside))}"
    own = union(ranks for cell in members(growth.group) if not (ranks := growth.ranks[cell]) & ranks - 1)
    holds = f", already holds {digits(board, own)}" * bool(own and growth.overall and not own & growth.overall.further)
    adds = f"can add only {further(growth)}, but every way there takes a cell with none of those"
    return f"{sizes(growth)[1]}{holds} and {adds}"


def _barred(growth: Growth) -> str:
    long = f", or make an island of more than {growth.islands.board.size} cells" * len(growth.islands.distinct)
    return f"would cross water or {'touch' if growth.islands.no_touch else 'join'} another clue's island{long}"


def too_far(known: IslandMap, some: Growth, rivals: Sequence[Rival], cells: int) -> Wording:
    where = named(known.board, members(cells), "or")
    text = (
        f"{where} is land, but no clue's island can reach it"
        if cells & known.land
        else f"No clue's island can reach {where}"
    )
    marks = Marks(other_areas=tuple(members(rival.cells) for rival in rivals), cells=members(cells))
    return Wording(f"{text}: {_falling_short(known, rivals, cells) or f'every way there {_barred(some)}'}.", marks)


def obliged(known: IslandMap, growth: Growth, rivals: dict[int, list[Rival]], rest: Callable[[], Wording]) -> Wording:
    """`rivals` has those of each of the island's duties."""
    wording, text = rest(), ""
    for duty, own in rivals.items():
        where, others = spots(known.board, duty, "or"), [rival for rival in own if rival.growth.group != growth.group]
        need = (
            f"the land at {where} must belong to a clue's island"
            if duty & known.land
            else f"{where} must be land to prevent a pool"
        )
        text += f"{capital(need)}, and only the island at {growth.islands.name(growth.group)} can get there"
        text += f": {_falling_short(known, others, duty)}. " if others else ". "
    return wording._replace(text=text + wording.text, cause="")
