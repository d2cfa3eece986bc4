"""Sentences about renbans and nabners."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from operator import and_

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset, highest, lowest, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Marks
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.techniques.renban.fitting import Obstacle
from stepsolver.techniques.renban.limits import Grounds, Limit
from stepsolver.techniques.renban.line import Line, LineState
from stepsolver.words.clauses import joined, seeing
from stepsolver.words.digits import a_digit, digits, spots
from stepsolver.words.gaps import Gaps, Group, value_sets
from stepsolver.words.phrases import a_number, capital, counted, listed, named, numbers

_MOST_LISTED = 3
_MOST_SETS = 4


def barred(state: LineState, positions: Sequence[int], levels: int) -> Wording:
    line, scale = state.line, state.line.scale
    facts = joined([f"{line.board.names[line.cells[i]]} {scale.holding(state.sets[i])}" for i in positions])
    rule = f"no two {_unit(line)}s are equal or consecutive" if line.spaced else f"no {_unit(line)} repeats"
    bar = ". Together they bar" if positions[1:] else ", which bars"
    effect = f"{bar} {scale.say(levels, 'and')} from the other cells" if line.spaced else ""
    text, cause = f"On {line.source.name} {rule}. {facts}{effect}.", f"on {line.source.name}, {facts}"
    return Wording(text, Marks(cells=_cells(line, positions)), cause=cause)


def out_of_shape(grounds: Grounds, unwanted: int) -> Wording:
    line, scale, result, why = grounds.line, grounds.line.scale, _shapes_left(grounds), list[str]()
    if not result:
        beside = union(scale.near[level] ^ 1 << level for level in members(unwanted))
        bars = reduce(and_, line.shapes.chosen(grounds.left), beside)
        result = f"has {scale.say(bars, 'and')}, and " * bool(bars) + f"has no room for {scale.describe(unwanted)}"
        why = [_crowded(grounds, 0, 1 << level) for level in members(unwanted) if unwanted.bit_count() <= _MOST_LISTED]
        why *= all(why)
    elif line.spaced and scale.twins and not grounds.left:
        why = [*filter(None, [_crowded(grounds, 0)])]
    elif grounds.left and unwanted and not (grounds.limits or line.spaced):
        result = f"cannot have {scale.say(unwanted)}, which is in no such range"
    cause = f"on {line.source.name}, {'; '.join(why)}" if why else _cause(grounds, result)
    return Wording(_followed(sentence(grounds, f"the line {result}"), why), marks(grounds), cause=cause)


def lone_place(grounds: Grounds, levels: int, cell: int) -> Wording:
    line, scale = grounds.line, grounds.line.scale
    needed = scale.say(levels) if levels.bit_count() == 1 and not scale.plain else a_number(scale.digits_in(levels)[0])
    text = f"{_always(grounds, needed, [levels])} On the line, only {line.board.names[cell]} can take that."
    return Wording(
        text, marks(grounds, (cell,)), cause=_needing(grounds, f"{needed}, which has no other place", [levels])
    )


def only_copy(grounds: Grounds, house: House, rank: int, places: int, victims: int) -> Wording:
    """`places` are the cells of the house that may hold the digit."""
    line, board, levels = grounds.line, grounds.line.board, grounds.line.scale.rank_levels[rank]
    digit, off = rank + board.low, places & ~line.bits
    both = f"cannot hold both {line.scale.bare(levels, 'and')}, and " * bool(levels & levels - 1)
    why = f"That is the {digit} of {house.name}, which has no place off the line."
    if off:
        why = f"If that were in {spots(board, victims, 'or')}, it would see {spots(board, off)}, "
        why += f"and so force the {digit} of {house.name} onto the line as well."
    text = f"{sentence(grounds, f'the line {both}has at most one {digit}')} {why}"
    pattern = Marks((house.cells,), candidates=tuple((cell, rank) for cell in members(places)))
    return Wording(text, pattern, cause=f"{line.source.name} has at most one {digit}, and {house.name} needs its own")


def onlooker(grounds: Grounds, cell: int, ranks: int, given: int, unseen: int) -> Wording:
    """With a level of `given`, the line has all the `ranks` of an outside cell, which sees all but `unseen`."""
    line, board, name = grounds.line, grounds.line.board, grounds.line.board.names[cell]
    held = f"has {listed(a_digit(board, rank) for rank in members(ranks))}"
    condition = f"if the line has {line.scale.describe(given)}, it also {held}"
    text = _always(grounds, held[4:], [line.scale.rank_levels[rank] for rank in members(ranks)])
    text = sentence(grounds, condition) if grounds.left & ~line.shapes.meeting[given] else text
    sight = f"{name} is {digits(board, ranks, 'or')} and sees every place for those on"
    rest = f" but {_named(line, unseen)}" * bool(unseen)
    ending = f"{_named(line, unseen)} would have to match {name}" if unseen else f"{name} would have no digit"
    cause = f"{sight} {line.source.name}{rest}"
    return Wording(f"{text} {sight} the line{rest}, so {ending}.", marks(grounds, (cell,)), cause=cause)


def used_up(line: Line, found: Obstacle) -> Wording:
    text = f"On {line.source.name} no {_unit(line)} repeats, and {_obstacle(line, found)}."
    cause = f"{_obstacle(line, found)} on {line.source.name}"
    return Wording(text, Marks(cells=_cells(line, members(found.positions))), cause=cause)


def by_value(grounds: Grounds, supposed: int | None, cases: dict[Obstacle, int]) -> Wording:
    """The line has the one obstacle's values: always, or whenever it has one of the levels `supposed`."""
    (found,) = cases
    line, values = grounds.line, grounds.line.scale.say(found.levels, "and")
    given = f"if the line has {line.scale.describe(supposed or 0)}, it also has {values}"
    each, snag = [1 << level for level in members(found.levels)], _obstacle(line, found)
    text = f"{sentence(grounds, given) if supposed else _always(grounds, values, each)} {capital(snag)}."
    cause = _needing(grounds, values, each, f"; and {snag}")
    if supposed:
        cause = _cause(grounds, f"with {line.scale.describe(supposed)} also has {values}", f"; and {snag}")
    return Wording(text, marks(grounds, _cells(line, members(found.positions))), cause=cause)


def by_case(grounds: Grounds, supposed: int | None, cases: dict[Obstacle, int]) -> Wording:
    """`cases` has the shapes in which each obstacle stands: all that remain, or all with a level of `supposed`."""
    line, covered = grounds.line, union(cases.values())
    each = [f"with {_shape_names(line, choice)}, {_obstacle(line, found)}" for found, choice in cases.items()]
    given = f"if the line has {line.scale.describe(supposed)}, it" if supposed else "the line"
    opening, cause = f"{_rule(line)}.", ""
    if supposed != 0:
        listing = f"one of the {counted(covered.bit_count(), 'set')} that follow"
        few = listing if line.spaced and each[1:] else _shape_names(line, covered)
        opening = sentence(grounds, f"{given} can only hold {few}")
        if not each[1:]:
            each = [_obstacle(line, found) for found in cases]
            given = f"with {line.scale.describe(supposed)} " if supposed else ""
            cause = _cause(grounds, f"{given}can only hold {few}", f"; then {each[0]}")
    cells = _cells(line, members(union(found.positions for found in cases)))
    text = " ".join([opening, *(f"{capital(case)}." for case in each)])
    return Wording(text, marks(grounds, cells), cause=cause)


def pointing(grounds: Grounds, state: LineState, watched: int, doubled: int, targets: int, seen: int) -> Wording:
    """The targets see the positions `seen`, and with them all places of `watched`, but only some of `doubled`."""
    line, scale, board = state.line, state.line.scale, state.line.board
    reach, ranks = line.shapes.reach(grounds.left), members(scale.ranks[watched])
    each = [own & watched if reach & own & ~watched else own for own in map(scale.rank_levels.__getitem__, ranks)]
    held = [_some(line, levels) for levels in each]
    known = [x for x in grounds.limits if x.kind == "needs" and not x.levels & ~union(each)]
    if known and len(ranks) == 1 and not doubled:
        cause = f"{seeing(board, members(targets))} {held[0]} in {_named(line, bitset(known[0].positions), 'or')}"
        return Wording(f"{cause}.", marks(grounds), cause=cause)
    needs = listed([*held, *(f"two {digit}s" for digit in scale.digits_in(doubled))])
    each += [1 << level for level in members(doubled)]
    text, cause, places = _always(grounds, needs, each), needs, state.spots(doubled)
    if watched:
        cells, who = bitset(line.cells[i] for i in members(seen)) | targets, seeing(board, members(targets))
        house = next((house.name for house in board.houses if not cells & ~house.bits), "")
        where = f"places for {listed(held)}"
        text += f" Its {where} all lie in {house}." if house else f" {who} all its {where}."
        brief = _named(line, seen, "or") if seen.bit_count() <= _MOST_LISTED else f"cells that {who}"
        cause = listed([f"{listed(held)} in {house or brief}", *(f"two {d}s" for d in scale.digits_in(doubled))])
    effects: dict[str, list[int]] = {}
    for target in members(targets) if doubled else ():
        effects.setdefault(_effect(state, target, doubled), []).append(target)
    digit = listed(map(a_number, scale.digits_in(doubled)), "or")
    if cases := [f"{digit} in {named(board, cells, 'or', 4)} would {effect}" for effect, cells in effects.items()]:
        text += f" Its places for {digit} are {_named(line, places)}. {capital(joined(cases))}."
        cause += f"; one there would {', or '.join(effects)}"
    marked = _cells(line, members(state.spots(watched | doubled)))
    return Wording(text, marks(grounds, marked), cause=_needing(grounds, cause, each))


def _effect(state: LineState, target: int, levels: int) -> str:
    """What a digit in the target would do to the line's two copies of it."""
    line = state.line
    unseen = bitset(i for i in members(state.spots(levels)) if not line.rules.house_peers[target] >> line.cells[i] & 1)
    if _cells(line, members(unseen)) in ((), (target,)):
        return f"see all {'its other' if unseen else 'its'} places"
    part = next((part for part in line.parts if unseen.bit_count() > 1 and not unseen & ~part.bits), None)
    if part or unseen.bit_count() == 1:
        return f"force both into {part.house.name}" if part else f"leave only {_named(line, unseen)}"
    absent = bitset(level for level in members(levels) if not state.places[level] & unseen)
    why = f"no place for {line.scale.say(absent)}" if absent else "no two of opposite shades out of each other's sight"
    return f"leave only {_named(line, unseen)}, with {why}"


def too_close(grid: Grid, line: Line, a: int, b: int, gap: int) -> str:
    board = grid.board
    facts = joined([f"{board.names[cell]} is {digits(board, grid.ranks[cell], 'or')}" for cell in (a, b)])
    clash = "equal" if not gap else "equal or consecutive" if grid.ranks[a] & grid.ranks[b] else "consecutive"
    return f"{facts}. In one shade their values would be {clash}, which {line.source.name} forbids."


def one_sign(grounds: Grounds, cells: Collection[int]) -> str:
    board = grounds.line.board
    zero = f" {named(board, sorted(cells))} are not 0, so they have a sign." * (board.low == 0)
    return f"{sentence(grounds, 'the line cannot hold both -1 and 1')} With both signs it would have to.{zero}"


def too_far_apart(line: Line, bounds: Mapping[int, int]) -> str:
    """`bounds` are the cells' least digits."""
    board, (anchor, *others) = line.board, bounds
    return (
        f"{board.names[anchor]} is at least {bounds[anchor]} and {named(board, others)} at least {bounds[others[0]]}. "
        f"With opposite signs they would span {bounds[anchor] + bounds[others[0]] + 1} values or more, and "
        f"{line.source.name} has {counted(len(line.cells), 'cell')}."
    )


def _cause(grounds: Grounds, predicate: str, then: str = "") -> str:
    """What the line is or does, and its limits. If those are many there is no short cause."""
    clauses = _limits(grounds)
    claim = f"{grounds.line.source.name} {predicate}"
    if clauses and (grounds.left.bit_count(), *(limit.kind for limit in grounds.limits)) != (1, "range"):
        claim += f", as {joined(clauses)}"
    claim = claim if clauses else f"by its length, {claim}"
    return f"{claim}{then}" * (len(clauses) < _MOST_LISTED)


def _needing(grounds: Grounds, has: str, each: Sequence[int], then: str = "") -> str:
    """The cause that goes with `_always`."""
    if not grounds.limits:
        return _cause(grounds, f"needs {has}", then)
    if left := _shapes_left(grounds):
        return _cause(grounds, left, f"; so it needs {has}{then}")
    why = _crowded(grounds, each[0]) if len(each) == 1 else ""
    return why and f"{grounds.line.source.name} needs {has}: {why}{then}"


def _obstacle(line: Line, found: Obstacle) -> str:
    scale, count, cells = line.scale, found.positions.bit_count(), _named(line, found.positions)
    values, short = scale.say(found.levels, "and"), count - found.levels.bit_count()
    if found.kind == "empty":
        causes = "; ".join(_obstacle(line, cause) for cause in found.causes)
        return f"{cells} needs {scale.say(found.levels)} and cannot have it: {causes}"
    if found.kind == "naked" and short > 0:
        return f"{cells} have only {values} between them"
    if found.kind == "naked":
        return f"{cells} use up {values}" if count > 1 else f"{cells} must take {values}"
    if found.kind == "block":
        return f"only {values} can differ in shade from the rest, so {_blocks(line, line.blocks)} must hold it"
    if found.part:
        repeated, house = numbers(scale.digits_in(found.levels), "and"), found.part.house.name
        room = f"only {cells} can take one" if count else "no cell can take one"
        return f"the repeated {repeated} cannot have both copies in {house}, and outside it {room}"
    if found.kind == "twin":
        twin = f"{a_number(scale.digits_in(found.levels)[0])} of the other shade"
        return f"{values} fits only {cells}, so {twin} cannot stand where it sees all of those"
    return f"{values} would have only {cells} between them" if short < 0 else f"only {cells} can take {values}"


def sentence(grounds: Grounds, result: str) -> str:
    """The line's rule, the limits, and a clause that follows from them. A limit that is an argument stands alone."""
    rule, clauses = _rule(grounds.line), _limits(grounds)
    if any(limit.kind in ("house", "once", "block") for limit in grounds.limits):
        return ". ".join(map(capital, [rule, *clauses, f"hence {result}."]))
    return f"{rule}{f'. {capital(joined(clauses))}' if clauses else ''}, so {result}."


def _always(grounds: Grounds, has: str, each: Sequence[int]) -> str:
    """Like `sentence`, for something that every remaining shape has: one of the levels in `each` set."""
    line, count, scale = grounds.line, grounds.left.bit_count(), grounds.line.scale
    signs = len(each) == 1 and (each[0] & line.shapes.reach(grounds.left)).bit_count() > 1
    has += " of one sign or the other" * (scale.signed and signs and count > 1)
    if not (grounds.limits or line.spaced) and count > 1:
        return f"{_rule(line)}, and every such range from {_stretch(line, scale.everything)} has {has}."
    if left := _shapes_left(grounds):
        turn = ", including" if count == 1 else f". Every such {'set' if line.spaced else 'range'} has"
        return sentence(grounds, f"the line {left}{turn} {has}")
    taken = union(x.levels for x in grounds.limits if x.kind == "needs" and x.levels.bit_count() == len(x.positions))
    why = [_crowded(grounds, levels) for levels in each if not levels & taken]
    why = why if all(why) else ["otherwise too few values could keep their gaps"]
    return _followed(sentence(grounds, f"the line needs {has}"), why)


def _followed(text: str, clauses: Sequence[str]) -> str:
    return " ".join([text, *(f"{capital(clause)}." for clause in clauses)])


def _some(line: Line, levels: int) -> str:
    """As in "a 3", or "value -3" for only some of a digit's levels."""
    scale = line.scale
    return a_number(scale.digits_in(levels)[0]) if scale.of_ranks[scale.ranks[levels]] == levels else scale.say(levels)


def _crowded(grounds: Grounds, without: int, besides: int = 0) -> str:
    """The count by which a nabner fails without some levels, or besides one. Empty if none does."""
    line, scale, limits = grounds.line, grounds.line.scale, grounds.limits
    twins, held = [*map(bitset, scale.twins)], [x for x in limits if x.kind in ("needs", "house")]
    groups = [Group(bitset(_cells(line, x.positions)), x.levels, twins if x.house else ()) for x in held]
    levels = scale.everything & ~union(x.levels for x in limits if x.kind == "lacks")
    whole = Group(line.bits, levels, [x.levels for x in limits if x.kind == "once"])
    given = f"besides {scale.say(besides)}" if besides else f"without {_some(line, without)}" if without else "in all"
    count = Gaps(line.board, scale.values, scale.near, whole, groups).shortfall(without, besides)
    return count and f"{given}, {count}"


def _shapes_left(grounds: Grounds) -> str:
    """The shapes that the limits leave, as a predicate; empty for a nabner that has too many to list."""
    line, left = grounds.line, grounds.left
    if not left:
        return "cannot be filled"
    if line.spaced:
        return f"can only hold {_shape_names(line, left)}" * (left.bit_count() <= _MOST_SETS)
    return f"lies within {_windows(line, left)}" if left & left >> 1 else f"can only hold {_shape_names(line, left)}"


def _windows(line: Line, choice: int) -> str:
    """Stretches of values that have just the chosen ranges within them, as in "-8 to 1 or -1 to 8"."""
    windows: list[int] = []
    for shape in line.shapes.chosen(choice):
        joins = windows and highest(shape) == highest(windows[-1]) + 1 and shape & windows[-1]
        windows.append(windows.pop() | shape if joins else shape)
    return listed((_stretch(line, window) for window in windows), "or")


def _stretch(line: Line, levels: int) -> str:
    return f"{line.scale.values[lowest(levels)]} to {line.scale.values[highest(levels)]}"


def marks(grounds: Grounds, cells: tuple[int, ...] = ()) -> Marks:
    houses = dict.fromkeys(limit.house.cells for limit in grounds.limits if limit.house)
    cited = _cells(grounds.line, [i for limit in grounds.limits if limit.kind == "needs" for i in limit.positions])
    return Marks(areas=tuple(houses), cells=tuple(dict.fromkeys((*cells, *cited))))


def _limits(grounds: Grounds) -> list[str]:
    """The limits as clauses, those on single cells first."""
    ordered = sorted(grounds.limits, key=lambda x: (x.kind in ("house", "once", "block"), x.positions))
    return list(dict.fromkeys(_limit(grounds, limit) for limit in ordered))


def _limit(grounds: Grounds, limit: Limit) -> str:
    """Limits of one kind and place that belong together give the same clause."""
    line, scale, positions = grounds.line, grounds.line.scale, limit.positions
    alike = [x for x in grounds.limits if (x.kind, x.house, x.positions) == (limit.kind, limit.house, positions)]
    levels, dead = union(other.levels for other in alike), line.shapes.all & ~limit.allows
    if limit.kind == "range":
        gone, kept = (union(shape & -shape for shape in line.shapes.chosen(own)) for own in (dead, limit.allows))
        if kept.bit_count() > _MOST_LISTED and (kept < gone & -gone or gone < kept & -kept):
            side, bound = ("most", highest(kept)) if kept < gone else ("least", lowest(kept))
            return f"its lowest value is known to be at {side} {scale.values[bound]}"
        few = 0 < kept.bit_count() <= max(_MOST_LISTED, gone.bit_count())
        return f"its lowest value is known {'' if few else 'not '}to be {scale.bare(kept if few else gone)}"
    if limit.kind == "lacks":
        return f"none of its cells can take {scale.describe(levels)}"
    if limit.kind == "once":
        return _once(grounds.state, limit.levels)
    if limit.kind == "block":
        blocks = _blocks(line, [positions[start : start + 4] for start in range(0, len(positions), 4)])
        cells = (f"a cell that {scale.holding(x.levels)}" if x.levels else "a shade that it lacks" for x in alike)
        return f"{blocks} cannot be all one shade, so {'each' if positions[4:] else 'it'} needs {listed(cells)}"
    if limit.house and limit.kind == "claims":
        claimed = sorted(other.rank + scale.low for other in alike)
        value = f" as {scale.say(levels)}" if scale.of_ranks[scale.ranks[levels]] != levels and scale.signed else ""
        return f"{limit.house.name} has no place off the line for its {listed(claimed)}{value}"
    if limit.house:
        clause = f"its {counted(len(positions), 'cell')} in {limit.house.name} need different digits"
        clause += f" and cannot have {scale.describe(missing)}" if (missing := scale.everything & ~levels) else ""
        most = counted(max(scale.ranks[shape & levels].bit_count() for shape in line.shapes.chosen(dead)), "digit")
        return clause + f", but a range within {_windows(line, dead)} offers them at most {most}" * (not line.spaced)
    return f"{_named(line, bitset(positions))} {scale.holding(limit.levels, len(positions) > 1)}"


def _once(state: LineState, twins: int) -> str:
    line, places, (digit,) = state.line, state.spots(twins), state.line.scale.digits_in(twins)
    if places.bit_count() < 2:
        return f"{f'only {_named(line, places)}' if places else 'no cell'} on it can be {a_number(digit)}"
    if part := next((part for part in line.parts if not places & ~part.bits), None):
        return f"its places for {a_number(digit)} all lie in {part.house.name}, so it has no second {digit}"
    return f"values {line.scale.bare(twins, 'and')} fit only cells that see each other, so it has no second {digit}"


def _named(line: Line, positions: int, last: str = "and") -> str:
    return named(line.board, _cells(line, members(positions)), last, most=len(line.cells))


def _cells(line: Line, positions: Sequence[int]) -> tuple[int, ...]:
    return tuple(line.cells[i] for i in positions)


def _blocks(line: Line, blocks: Sequence[Sequence[int]]) -> str:
    return f"the 2x2 block{'s' * (len(blocks) > 1)} at {named(line.board, (line.cells[b[0]] for b in blocks))}"


def _unit(line: Line) -> str:
    return "digit" if line.scale.plain else "value"


def _rule(line: Line) -> str:
    count, unit = len(line.cells), _unit(line)
    holds = f"{counted(count, unit)} with gaps between" if line.spaced else counted(count, f"consecutive {unit}")
    return f"{capital(line.source.name)} holds {holds}"


def _shape_names(line: Line, choice: int) -> str:
    """As in "2 to 6 or 3 to 7" and "{1, 3, 7}"."""
    shapes, values = line.shapes.chosen(choice), line.scale.values
    return value_sets(values, shapes, "or") if line.spaced else listed((_stretch(line, own) for own in shapes), "or")
