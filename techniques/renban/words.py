"""Sentences about renbans and nabners."""

from collections.abc import Callable, Collection, Mapping, Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.model.bitset import bitset, members
from stepsolver.model.board import House
from stepsolver.model.deduction import Marks
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.techniques.renban.fitting import Obstacle
from stepsolver.techniques.renban.limits import Grounds, Limit
from stepsolver.techniques.renban.line import Line, LineState
from stepsolver.words.clauses import all_of, joined, seeing
from stepsolver.words.digits import a_digit, digits, spots
from stepsolver.words.phrases import a_number, capital, counted, listed, named, numbers
from stepsolver.words.quantities import amounts

_MOST_LISTED = 3


def in_turn(ideas: Sequence[Callable[[], Wording]]) -> Wording:
    told = [idea() for idea in ideas]
    return told[-1]._replace(text=" ".join(wording.text for wording in told))


def barred(state: LineState, positions: Sequence[int], levels: int) -> Wording:
    line, scale = state.line, state.line.scale
    facts = joined([f"{line.board.names[line.cells[i]]} {scale.holding(state.sets[i])}" for i in positions])
    rule = f"no two {_unit(line)}s are equal or consecutive" if line.spaced else f"no {_unit(line)} repeats"
    bar = ". Together they bar" if positions[1:] else ", which bars"
    effect = f"{bar} {scale.say(levels, 'and')} from the other cells" if line.spaced else ""
    text, cause = f"On {line.source.name} {rule}. {facts}{effect}.", f"on {line.source.name}, {facts}"
    return Wording(text, Marks(cells=_cells(line, positions)), cause=cause)


def out_of_shape(grounds: Grounds, unwanted: int) -> Wording:
    line, left, reach = grounds.line, grounds.left, grounds.line.shapes.reach(grounds.left)
    if left.bit_count() <= (_MOST_LISTED if line.spaced else 1):
        result = f"can only hold {_shape_names(line, left)}" if left else "cannot be filled"
    elif line.spaced:
        result = f"would have too little room for the rest with {line.scale.describe(unwanted)}"
    elif (
        left.bit_count() <= _MOST_LISTED + 1
        and line.shapes.all & ~line.shapes.meeting[line.scale.everything & ~reach] != left
    ):
        result = f"can only hold {_shape_names(line, left)}"
    elif reach == line.scale.everything:
        result = (
            f"cannot start at {line.scale.bare(union(s & -s for s in line.shapes.chosen(line.shapes.all & ~left)))}"
        )
    else:
        result = f"lies within {line.scale.spans(reach)}"
    return Wording(sentence(grounds, f"{_it(grounds)} {result}"), marks(grounds), cause=_cause(grounds, result))


def lone_place(grounds: Grounds, levels: int, cell: int) -> Wording:
    line, needed = grounds.line, grounds.line.scale.one(levels)
    text = f"{_always(grounds, needed)} Only {line.board.names[cell]} can take that."
    return Wording(text, marks(grounds, (cell,)), cause=f"the only place for {needed} on {line.source.name}")


def only_copy(grounds: Grounds, house: House, rank: int, places: int, victims: int) -> Wording:
    """`places` are the cells of the house that may hold the digit."""
    line, board, levels = grounds.line, grounds.line.board, grounds.line.scale.rank_levels[rank]
    digit, off = rank + board.low, places & ~line.bits
    once = f"cannot hold both {line.scale.bare(levels, 'and')}" if levels & levels - 1 else f"has at most one {digit}"
    where = f"the {digit} of {house.name} is on the line, in {spots(board, places & line.bits, 'or')}"
    if off:
        where += f", or else in {spots(board, off, 'or')}, {all_of(off.bit_count(), 'which')} "
        where += seeing(board, members(victims))
    text = f"{sentence(grounds, f'{_it(grounds)} {once}')} {capital(where)}."
    pattern = Marks((house.cells,), candidates=tuple((cell, rank) for cell in members(places)))
    return Wording(text, pattern, cause=f"{line.source.name} has at most one {digit}, and {house.name} needs its own")


def onlooker(grounds: Grounds, cell: int, ranks: int, given: int, unseen: int) -> Wording:
    """With a level of `given`, the line has all the `ranks` of an outside cell, which sees all but `unseen`."""
    line, board, name = grounds.line, grounds.line.board, grounds.line.board.names[cell]
    held = f"has {listed(a_digit(board, rank) for rank in members(ranks))}"
    condition = f"if {_it(grounds)} has {line.scale.describe(given)}, it also {held}"
    text = sentence(grounds, condition) if grounds.left & ~line.shapes.meeting[given] else _always(grounds, held[4:])
    sight = f"{name} is {digits(board, ranks, 'or')} and sees every place for those on"
    rest = f" but {_named(line, unseen)}" * bool(unseen)
    ending = f"{_named(line, unseen)} would have to match {name}" if unseen else f"{name} would have no digit"
    cause = f"{sight} {line.source.name}{rest}"
    return Wording(f"{text} {sight} the line{rest}, so {ending}.", marks(grounds, (cell,)), cause=cause)


def used_up(line: Line, found: Obstacle) -> Wording:
    text = f"On {line.source.name} no {_unit(line)} repeats, and {_obstacle(line, found)}."
    return Wording(text, Marks(cells=_cells(line, members(found.positions))), cause=_obstacles(line, [found]))


def by_value(grounds: Grounds, supposed: int | None, cases: dict[Obstacle, int]) -> Wording:
    """The line has the one obstacle's values: always, or whenever it has one of the levels `supposed`."""
    (found,) = cases
    line, values = grounds.line, grounds.line.scale.say(found.levels, "and")
    given = f"if {_it(grounds)} has {line.scale.describe(supposed or 0)}, it also has {values}"
    text = f"{sentence(grounds, given) if supposed else _always(grounds, values)} {capital(_obstacle(line, found))}."
    return Wording(text, marks(grounds, _cells(line, members(found.positions))), cause=_obstacles(line, cases))


def by_case(grounds: Grounds, supposed: int | None, cases: dict[Obstacle, int]) -> Wording:
    """`cases` has the shapes in which each obstacle stands: all that remain, or all with a level of `supposed`."""
    line, covered = grounds.line, union(cases.values())
    each = [f"with {_shape_names(line, choice)}, {_obstacle(line, found)}" for found, choice in cases.items()]
    given = f"if {_it(grounds)} has {line.scale.describe(supposed)}, it" if supposed else _it(grounds)
    opening = f"{_rule(line)}."
    if supposed != 0:
        few = counted(covered.bit_count(), "such set") if line.spaced and each[1:] else _shape_names(line, covered)
        opening = sentence(grounds, f"{given} can only hold {few}")
        each = each if each[1:] else [_obstacle(line, found) for found in cases]
    cells = _cells(line, members(union(found.positions for found in cases)))
    text = " ".join([opening, *(f"{capital(case)}." for case in each)])
    return Wording(text, marks(grounds, cells), cause=_obstacles(line, cases))


def pointing(grounds: Grounds, state: LineState, watched: int, doubled: int, targets: int, seen: int) -> Wording:
    """The targets see the positions `seen`, and with them all places of `watched`, but only some of `doubled`."""
    line, scale, board = state.line, state.line.scale, state.line.board
    reach, ranks = line.shapes.reach(grounds.left), members(scale.ranks[watched])
    held = [
        scale.say(own & watched) if (own := reach & scale.rank_levels[rank]) & ~watched else a_number(rank + scale.low)
        for rank in ranks
    ]
    needs = listed([*held, *(f"two {digit}s" for digit in scale.digits_in(doubled))])
    text, cause = _always(grounds, needs), f"{line.source.name} needs {needs}"
    if watched:
        cells, who = bitset(line.cells[i] for i in members(seen)) | targets, seeing(board, members(targets))
        where = f"{_named(line, seen, 'or')}, {all_of(seen.bit_count(), 'which')} {who}"
        where = where if seen == state.spots(watched) else f"cells that {who}"
        house = next((house.name for house in board.houses if not cells & ~house.bits), "")
        brief = _named(line, seen, "or") if seen.bit_count() <= _MOST_LISTED else f"cells that {who}"
        where, cause = house or where, cause if doubled else f"{cause} in {house or brief}"
        text += f" On the line {'those' if ranks[1:] else 'that'} can lie only in {where}."
    effects: dict[str, list[int]] = {}
    for target in members(targets) if doubled else ():
        effects.setdefault(_effect(state, target, doubled), []).append(target)
    digit = listed(map(a_number, scale.digits_in(doubled)), "or")
    if cases := [f"{digit} in {named(board, cells, 'or', 4)} would {effect}" for effect, cells in effects.items()]:
        text += f" Its places for those are {_named(line, state.spots(doubled))}. {capital(joined(cases))}."
    return Wording(text, marks(grounds, _cells(line, members(state.spots(watched | doubled)))), cause=cause)


def _effect(state: LineState, target: int, levels: int) -> str:
    """What a digit in the target would do to the line's two copies of it."""
    line = state.line
    unseen = [i for i in members(state.spots(levels)) if not line.rules.house_peers[target] >> line.cells[i] & 1]
    if len(unseen) < 2:
        return f"leave only {line.board.names[line.cells[unseen[0]]]} for both" if unseen else "leave them no place"
    if part := next((part for part in line.parts if not bitset(unseen) & ~part.bits), None):
        return f"force both into {part.house.name}"
    if lost := bitset(level for level in members(levels) if not state.places[level] & bitset(unseen)):
        return f"leave no place for {line.scale.say(lost)}"
    return "force them into cells that see each other"


def too_close(grid: Grid, line: Line, a: int, b: int, gap: int) -> str:
    board = grid.board
    facts = joined([f"{board.names[cell]} is {digits(board, grid.ranks[cell], 'or')}" for cell in (a, b)])
    clash = "equal" if not gap else "equal or consecutive" if grid.ranks[a] & grid.ranks[b] else "consecutive"
    return f"{facts}. In one shade their values would be {clash}, which {line.source.name} forbids."


def one_sign(grounds: Grounds, cells: Collection[int]) -> str:
    board = grounds.line.board
    zero = f" {named(board, sorted(cells))} are not 0." * (board.low == 0)
    return sentence(grounds, f"{_it(grounds)} cannot run from -1 to 1, as both signs would need") + zero


def too_far_apart(line: Line, bounds: Mapping[int, int]) -> str:
    """`bounds` are the cells' least digits."""
    board, (anchor, *others) = line.board, bounds
    return (
        f"{board.names[anchor]} is at least {bounds[anchor]} and {named(board, others)} at least {bounds[others[0]]}. "
        f"With opposite signs they would span {bounds[anchor] + bounds[others[0]] + 1} values or more, and "
        f"{line.source.name} has {counted(len(line.cells), 'cell')}."
    )


def _cause(grounds: Grounds, predicate: str) -> str:
    """What the line is or does, and its limit if that is all one clause."""
    clauses = {_limit(grounds, limit) for limit in grounds.limits}
    return f"{grounds.line.source.name} {predicate}" + (f", as {clauses.pop()}" if len(clauses) == 1 else "")


def _obstacles(line: Line, cases: Collection[Obstacle]) -> str:
    if len(cases) > 2 or any(found.causes for found in cases):
        return f"the values of {line.source.name} would not all find a place"
    return f"on {line.source.name}, {', or '.join(_obstacle(line, found) for found in cases)}"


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
        other = f"the other {scale.digits_in(found.levels)[0]}"
        return f"{values} fits only {cells}, and {other} must lie out of {'their' if count > 1 else 'its'} sight"
    return f"{values} would have only {cells} between them" if short < 0 else f"only {cells} can take {values}"


def sentence(grounds: Grounds, result: str) -> str:
    """The line's rule, the limits, and a clause that follows from them."""
    clauses = dict.fromkeys(_limit(grounds, limit) for limit in sorted(grounds.limits, key=lambda x: x.positions))
    return f"{_rule(grounds.line)}{f'. {capital(joined(list(clauses)))}' if clauses else ''}, so {result}."


def _always(grounds: Grounds, has: str) -> str:
    """Like `sentence`, for something that every remaining shape has. It says first which shapes those are."""
    line, count, it = grounds.line, grounds.left.bit_count(), _it(grounds)
    noun, reach = "set" if line.spaced else "range", line.shapes.reach(grounds.left)
    if not grounds.limits and count > 1:
        return f"{_rule(line)}, and every such {noun} has {has}."
    if count <= (_MOST_LISTED - 1 if line.spaced else _MOST_LISTED):
        turn = {1: ", including", 2: ". Either way it has"}.get(count, ". Each of those has")
        return sentence(grounds, f"{it} can only hold {_shape_names(line, grounds.left)}{turn} {has}")
    anywhere = line.spaced or reach == line.scale.everything
    within = "" if anywhere else f"{it} lies within {line.scale.spans(reach)}, and "
    return sentence(grounds, f"{within}every {noun} that fits has {has}")


def marks(grounds: Grounds, cells: tuple[int, ...] = ()) -> Marks:
    houses = dict.fromkeys(limit.house.cells for limit in grounds.limits if limit.house)
    cited = _cells(grounds.line, [i for limit in grounds.limits if limit.kind == "needs" for i in limit.positions])
    return Marks(areas=tuple(houses), cells=tuple(dict.fromkeys((*cells, *cited))))


def _limit(grounds: Grounds, limit: Limit) -> str:
    """A limit as a clause. Those of one kind and house that belong together give the same clause."""
    line, scale, positions = grounds.line, grounds.line.scale, limit.positions
    alike = [other for other in grounds.limits if (other.kind, other.house) == (limit.kind, limit.house)]
    levels, missing = union(other.levels for other in alike), scale.everything & ~limit.levels
    if limit.kind == "range" and line.lowest:
        return f"its lowest value is {amounts(line.lowest, line.starts[limit.allows], line.starts[line.shapes.all])}"
    if limit.kind == "lacks":
        return f"none of its cells can take {scale.describe(levels)}"
    if limit.kind == "once":
        return f"two {listed((f'{digit}s' for digit in scale.digits_in(levels)), 'or')} on it would see each other"
    if limit.kind == "block":
        blocks = _blocks(line, [positions[start : start + 4] for start in range(0, len(positions), 4)])
        shade = line.board.shade_word(limit.shade == scale.levels[line.board.shaded])
        needed = "both shades" if line.block_needs[1:] else f"one {shade} cell"
        if limit.levels != limit.shade:
            needed = f"one {shade} cell ({scale.say(limit.levels) if limit.levels else 'which it cannot have'})"
        return f"{blocks} {'each need' if positions[4:] else 'needs'} {needed}"
    if limit.house and limit.kind == "claims":
        claimed = sorted(other.rank + scale.low for other in alike)
        value = f" as {scale.say(levels)}" if scale.of_ranks[scale.ranks[levels]] != levels and scale.signed else ""
        return f"the {listed(claimed)} of {limit.house.name} {'lie' if claimed[1:] else 'lies'} on it{value}"
    if limit.house:
        among = f" without {scale.describe(missing)}" if missing else ""
        return f"its cells in {limit.house.name} need {counted(len(positions), 'different digit')}{among}"
    cells = _named(line, bitset(positions))
    if 0 < missing.bit_count() < limit.levels.bit_count():
        return f"{cells} cannot {'be' if scale.plain else 'have'} {scale.describe(missing)}"
    return f"{cells} {scale.holding(limit.levels, len(positions) > 1)}"


def _named(line: Line, positions: int, last: str = "and") -> str:
    """Some of a line's cells, by name or, when they are many, by house."""
    for part in line.parts if positions.bit_count() > 4 else ():
        if not part.bits & ~positions and (positions ^ part.bits).bit_count() < 3:
            rest = [line.board.names[line.cells[i]] for i in members(positions ^ part.bits)]
            return listed([f"its cells in {part.house.name}", *rest], last)
    return named(line.board, _cells(line, members(positions)), last, most=len(line.cells))


def _cells(line: Line, positions: Sequence[int]) -> tuple[int, ...]:
    return tuple(line.cells[i] for i in positions)


def _blocks(line: Line, blocks: Sequence[Sequence[int]]) -> str:
    return f"the 2x2 block{'s' * (len(blocks) > 1)} at {named(line.board, (line.cells[b[0]] for b in blocks))}"


def _it(grounds: Grounds) -> str:
    """After the limits, "it" would seem to mean their last cell."""
    return "the line" if grounds.limits else "it"


def _unit(line: Line) -> str:
    return "digit" if line.scale.plain else "value"


def _rule(line: Line) -> str:
    count, unit = len(line.cells), _unit(line)
    holds = f"{counted(count, unit)} with gaps between" if line.spaced else counted(count, f"consecutive {unit}")
    return f"{capital(line.source.name)} holds {holds}"


def _shape_names(line: Line, choice: int) -> str:
    """As in "2 to 6 or 3 to 7" and "{1, 3, 7}"."""
    each = map(line.scale.values_in, line.shapes.chosen(choice))
    return listed((f"{{{', '.join(map(str, v))}}}" if line.spaced else f"{v[0]} to {v[-1]}" for v in each), "or")
