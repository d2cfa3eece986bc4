"""Why a value cannot go in a cell, within one shape of a line."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from stepsolver.model.bitset import bitset, members
from stepsolver.model.matching import shortfall
from stepsolver.techniques.renban.line import Line, Sets
from stepsolver.techniques.renban.value_words import blocks_named, line_cells
from stepsolver.words.phrases import numbers


class Blame(NamedTuple):
    """One argument. `positions` is a set.

    hidden:   `levels` fit only `positions`.
    naked:    `positions` can take only `levels`.
    twin:     `levels` is one level, which fits only `positions`; they all see the cell that wants its twin.
    overflow: the digits of `levels` appear twice, and outside the house `where` they fit only `positions`.
    block:    `levels` is the only value in some shade, so it lies in each 2x2 block, that is among `positions`.
    """

    kind: Literal["hidden", "naked", "twin", "overflow", "block"]
    levels: int
    positions: int
    where: str = ""


def blame(line: Line, shape: int, sets: Sets, position: int, level: int) -> Blame:
    """The simplest argument by which `Line.fitted` denies a level to a position."""
    places = line.places(sets)
    held = [1 << level if i == position else own for i, own in enumerate(sets)]
    found = _subsets(shape, sets, places, held)
    twins = line.twins_in(shape)
    for twin in (sum(pair) - level for pair in twins if level in pair):
        if not line.apart[places[twin]] >> position & 1:
            found.append(Blame("twin", 1 << twin, places[twin]))
    found += _overflows(line, shape, places, position, level)
    if line.sole_of_shade(shape) == 1 << level and not line.in_all_blocks >> position & 1:
        found.append(Blame("block", 1 << level, line.in_all_blocks))
    return min(found, key=_weight, default=None) or Blame("twin", shape, 0)


def failure(line: Line, shape: int, sets: Sets) -> Blame | None:
    """An argument by which a shape cannot be filled at all, if a single one shows it."""
    places = line.places(sets)
    return min([*_subsets(shape, sets, places, sets), *_overflows(line, shape, places)], key=_weight, default=None)


def _weight(found: Blame) -> tuple[bool, int]:
    return found.kind not in ("hidden", "naked"), found.levels.bit_count()


def _subsets(shape: int, sets: Sets, places: Sets, held: Sets) -> list[Blame]:
    """The groups that run short when `sets` are narrowed to `held`. The narrowed position is no part of a group."""
    found = []
    fixed = bitset(i for i, (own, left) in enumerate(zip(sets, held, strict=True)) if own != left)
    taken = sum(held[i] for i in members(fixed))
    levels = members(shape & ~taken)
    if group := [levels[i] for i in shortfall([places[level] & ~fixed for level in levels])]:
        found.append(Blame("hidden", bitset(group), bitset(i for level in group for i in members(places[level]))))
    others = [i for i in range(len(sets)) if not fixed >> i & 1]
    if group := [others[i] for i in shortfall([sets[i] & shape & ~taken for i in others])]:
        found.append(Blame("naked", bitset(v for i in group for v in members(sets[i] & shape)), bitset(group)))
    return found


def _overflows(line: Line, shape: int, places: Sets, position: int | None = None, level: int = 0) -> Iterator[Blame]:
    """The houses outside which the repeated digits lack room, once the position, if any, takes the level."""
    twins = line.twins_in(shape)
    doubled, spots = line.doubles(twins, places)
    for part in line.big_parts if twins else ():
        outside = spots & ~part.bits
        lost = position is not None and outside >> position & 1 and not doubled >> level & 1
        if outside.bit_count() - lost < len(twins):
            yield Blame("overflow", doubled, outside, part.house.name)


def said(line: Line, found: Blame) -> str:
    """The argument as a clause."""
    scale, count = line.scale, found.positions.bit_count()
    cells = line_cells(line, found.positions)
    values = scale.say(found.levels, "and")
    if found.kind == "naked":
        if count > found.levels.bit_count():
            return f"{cells} have only {values} between them"
        return f"{cells} use up {values}" if count > 1 else f"{cells} must take {values}"
    if found.kind == "block":
        return f"only {values} can differ in shade from the rest, so {blocks_named(line, line.blocks)} must hold it"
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
    if count < found.levels.bit_count():
        return f"{values} would have only {cells} between them" if count else f"no cell can take {values}"
    return f"only {cells} can take {values}"
