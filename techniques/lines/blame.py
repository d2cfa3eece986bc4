"""Why a value cannot go in a cell, within one shape of a line."""

from typing import Literal, NamedTuple

from stepsolver.core.bitset import bitset, members
from stepsolver.core.words import counted, named, numbers
from techniques.lines.line import Line, Sets
from techniques.lines.matching import shortfall


class Blame(NamedTuple):
    """One argument. `positions` is a set.

    hidden:   `levels` fit only `positions`.
    naked:    `positions` can take only `levels`.
    twin:     `levels` is one level, which fits only `positions`; they all see the cell that wants its twin.
    overflow: the digits of `levels` appear twice, and outside the house `where` they fit only `positions`.
    """

    kind: Literal["hidden", "naked", "twin", "overflow"]
    levels: int
    positions: int
    where: str = ""


def blame(line: Line, shape: int, sets: Sets, position: int, level: int) -> Blame:
    """The simplest argument by which `Line.fitted` denies a level to a position."""
    places = line.places(sets)
    found = _subsets(shape, sets, places, position, level)
    twins = line.twins_in(shape)
    for twin in (sum(pair) - level for pair in twins if level in pair):
        if not line.apart[places[twin]] >> position & 1:
            found.append(Blame("twin", 1 << twin, places[twin]))
    for part in line.big_parts if twins else ():
        doubled, outside = line.overflow(twins, places, part)
        spare = outside.bit_count() - len(twins)
        if spare < 0 or (not spare and outside >> position & 1 and not doubled >> level & 1):
            found.append(Blame("overflow", doubled, outside, part.house.name))
    return min(found, key=_weight, default=None) or _starved(line, shape, sets)


def _weight(found: Blame) -> tuple[bool, int]:
    return found.kind in ("twin", "overflow"), found.levels.bit_count()


def _subsets(shape: int, sets: Sets, places: Sets, position: int, level: int) -> list[Blame]:
    """The groups that run short once the position takes the level."""
    found = []
    levels = members(shape ^ 1 << level)
    spots = [places[other] & ~(1 << position) for other in levels]
    if group := [levels[i] for i in shortfall(spots)]:
        found.append(Blame("hidden", bitset(group), bitset(i for other in group for i in members(places[other]))))
    others = [i for i in range(len(sets)) if i != position]
    if group := [others[i] for i in shortfall([sets[i] & shape & ~(1 << level) for i in others])]:
        found.append(Blame("naked", bitset(v for i in group for v in members(sets[i] & shape)), bitset(group)))
    return found


def _starved(line: Line, shape: int, sets: Sets) -> Blame:
    """The shape fails because some other cell loses all its values to the houses."""
    return Blame("twin", shape, 0)


def said(line: Line, found: Blame) -> str:
    """The argument as a clause."""
    scale, count = line.scale, found.positions.bit_count()
    cells = named(line.board, [line.cells[i] for i in members(found.positions)], most=6)
    values = scale.say(found.levels, "and")
    if found.kind == "naked":
        if count > found.levels.bit_count():
            return f"{cells} have only {values} between them"
        return f"{cells} use up {values}" if count > 1 else f"{cells} must take {values}"
    if found.kind == "overflow":
        digits = numbers(scale.digits_in(found.levels), "and")
        room = f"only {cells} can take one" if count else "no cell can take one"
        return f"the repeated {digits} cannot have both copies in {found.where}, and outside it {room}"
    if found.kind == "twin" and not count:
        return "its repeated digits cannot be kept in cells that do not see each other"
    if found.kind == "twin":
        digit = scale.digits_in(found.levels)[0]
        return (
            f"{values} fits only {cells}, and the other {digit} must lie out of {'their' if count > 1 else 'its'} sight"
        )
    only = f"only {cells}" if count >= found.levels.bit_count() else f"only {counted(count, 'cell')}, {cells},"
    return f"{only} can take {values}"
