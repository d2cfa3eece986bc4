"""Primitives for a rule that can be met in one of several ways."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from stepsolver.clues.builder import Builder, Line, Needs, cells_read, once
from stepsolver.clues.conditions import segment_cases
from stepsolver.clues.notation import Span
from stepsolver.model.primitives import Allow, Case, Cases, Island, Primitive, Segments, Skyline, Theme
from stepsolver.words.clauses import either


def way(builder: Builder, label: str, needs: Needs, stated: Iterable[Primitive]) -> Case | None:
    """A case, or None if it plainly fails. What it says of single cells joins its needs."""
    masks, then = dict[int, int](), []
    limits = list(needs)
    for rule in nestable(builder, stated):
        if isinstance(rule, Allow):
            limits += [(cell, rule.mask) for cell in rule.cells]
        else:
            then.append(rule)
    for cell, mask in limits:
        masks[cell] = masks.get(cell, mask) & mask
    if not all(masks.values()) or (kept := builder.simplified(then, tuple(masks.items()))) is None:
        return None
    return Case(label, tuple((cell, mask) for cell, mask in masks.items() if mask != builder.board.full), kept)


def one_of(
    builder: Builder, cells: Line, ways: Iterable[Case | None], subject: str, theme: Theme, limit: str = ""
) -> list[Primitive]:
    """At least one of the ways holds. A clue that has none is blamed on the first of `cells`."""
    tried = list(ways)
    cases = tuple(case for case in tried if case)
    if not limit and len(cases) < len(tried) and theme in ("choice", "digit"):
        limit = f"can only be {either([case.label for case in cases])}, whatever the other cells hold"
    if not cases:
        return [builder.impossible(cells)]
    if any(not case.needs and not case.then for case in cases):
        return []
    return [Cases(builder.source, cells_of(builder, cases), cases, subject, theme, limit)]


def either_shade(builder: Builder, cells: Line, stated: dict[bool, Sequence[Primitive]]) -> list[Primitive]:
    """The primitives of one shade hold, or those of the other. Where both are lists of cases, they make one list."""
    word = builder.board.shade_word
    lists = {shade: own[0] for shade, own in stated.items() if len(own) == 1 and isinstance(own[0], Cases)}
    if len(lists) == 2 and lists[True].subject == lists[False].subject:
        cases = [c._replace(label=f"{c.label} ({word(shade)})") for shade, own in lists.items() for c in own.cases]
        limit = lists[True].limit if lists[True].limit == lists[False].limit else ""
        return [replace(lists[True], cells=cells_of(builder, cases), cases=tuple(cases), limit=limit)]
    ways = (way(builder, word(shade), (), own) for shade, own in stated.items())
    return one_of(builder, cells, ways, "the shade that counts", "choice")


def rest_of_house(builder: Builder, rest: Line, taken: Span) -> Primitive:
    """These cells make up the total of a row or column, when its other digits add up to `taken`."""
    (low, high), whole = taken, sum(set(builder.board.digits))
    name = "the rest of the line" + f" ({whole}-{low} = {whole - low} in all)" * (low == high)
    return builder.named(name).total(builder.terms(rest), whole - high, whole - low)


def nestable(builder: Builder, stated: Iterable[Primitive]) -> Iterator[Primitive]:
    """The same rule in primitives that a case may hold."""
    for rule in stated:
        if isinstance(rule, Segments):
            yield from segment_cases(rule, replace(builder, source=rule.source))
        else:
            yield rule


def cells_of(builder: Builder, cases: Sequence[Case]) -> Line:
    """All that the cases read. An island can reach any cell."""
    needed = tuple(cell for case in cases for cell, _ in case.needs)
    stated = [rule for case in cases for rule in case.then]
    anywhere = builder.board.cells if any(isinstance(rule, Island | Skyline) for rule in stated) else ()
    return once((*cells_read(needed, stated), *anywhere))
