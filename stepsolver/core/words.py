"""Phrases that sentences share."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from stepsolver.core.board import Board, Masks
from stepsolver.core.facts import Fact, Holds, Lacks, Related, Shade, excluded

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LONGEST_RESULT = 200


def listed(items: Iterable[object], last: str = "and") -> str:
    """As in "a, b and c"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def named(board: Board, cells: Iterable[int], last: str = "and", most: int = 9) -> str:
    """Cell names, cut short past `most`."""
    names = [board.names[cell] for cell in cells]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more cells"]
    return listed(names, last)


def numbers(values: Iterable[int], last: str = "or") -> str:
    """Numbers in order, with runs of four or more as "2 to 6"."""
    parts: list[str] = []
    for _, group in groupby(enumerate(sorted(set(values))), lambda pair: pair[1] - pair[0]):
        run = [str(value) for _, value in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 3 else run
    return listed(parts, last)


def a_number(number: int) -> str:
    """As in "a 5" and "an 8"."""
    return f"{'an' if number in (11, 18) or str(number).startswith('8') else 'a'} {number}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """As in "one cell" and "12 cells"."""
    return f"{_SMALL[count] if 0 <= count < len(_SMALL) else count} {noun if count == 1 else plural or noun + 's'}"


def cell_count(counts: Sequence[int]) -> str:
    """As in "one cell" and "2, 3 or 4 cells"."""
    return counted(counts[0], "cell") if len(set(counts)) == 1 else f"{numbers(counts)} cells"


def capital(text: str) -> str:
    """Start a sentence. A cell name stays as it is."""
    return text if text[:1] == "r" and text[1:2].isdigit() else text[:1].upper() + text[1:]


def options(board: Board, mask: int) -> str:
    """What a cell with these candidates can be: "3 or 4", "shaded 5", "water 2 or island 7 or 8"."""
    light, dark = mask & board.unshaded, mask >> board.size
    if not board.shading or light == dark:
        return numbers(board.digits_in(light))
    sides = [(shade, ranks) for shade, ranks in ((True, dark), (False, light)) if ranks]
    return ", or ".join(
        board.shade_word(shade) + ("" if ranks == board.unshaded else f" {numbers(board.digits_in(ranks))}")
        for shade, ranks in sides
    )


def claims(board: Board, before: Masks, facts: Sequence[Fact], room: int = _LONGEST_RESULT) -> str:
    """Facts as one clause of about `room` characters at most, with cells that share a result named together."""
    if len(facts) == 1 and isinstance(only := facts[0], Holds):
        return f"{board.names[only.cell]} is {only.rank + board.low}"
    by_cell: dict[int, list[Fact]] = {}
    for fact in facts:
        if not isinstance(fact, Related):
            by_cell.setdefault(fact.cell, []).append(fact)
    groups: dict[str, list[int]] = {}
    for cell, own in by_cell.items():
        groups.setdefault(_predicate(board, before[cell], own), []).append(cell)
    clauses = [_clause(board, cells, predicate) for predicate, cells in groups.items()]
    clauses += _relations(board, [fact for fact in facts if isinstance(fact, Related)])
    shown = len(clauses)
    while shown > 1 and sum(map(len, clauses[:shown])) > min(room, _LONGEST_RESULT):
        shown -= 1
    if shown < len(clauses):
        clauses[shown:] = ["the same argument reaches the other marked cells"]
    if len(clauses) < 3:
        return (", and " if any(" and " in c or " or " in c for c in clauses) else " and ").join(clauses)
    return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"


def _clause(board: Board, cells: list[int], predicate: str) -> str:
    verb = "" if predicate.startswith("cannot") else "is " if len(cells) == 1 else "are "
    return f"{named(board, sorted(cells))} {verb}{predicate}"


def _predicate(board: Board, before: int, facts: list[Fact]) -> str:
    shade = next((board.shade_word(fact.shaded) for fact in facts if isinstance(fact, Shade)), "")
    if digit := next((str(fact.rank + board.low) for fact in facts if isinstance(fact, Holds)), ""):
        return f"{shade} {digit}".strip()
    for fact in facts:
        if not isinstance(fact, Lacks):
            before &= ~excluded(board, fact)
    after = before
    for fact in facts:
        after &= ~excluded(board, fact)
    if after == before and shade:
        return shade
    gone = before & ~after or excluded(board, facts[0])
    if shade:
        return f"{shade} {numbers(board.digits_in(after))}" if after else shade
    if not board.ranks(gone) & board.ranks(after):
        gone, after = board.spread(board.ranks(gone)), board.spread(board.ranks(after))
        if after and after.bit_count() < gone.bit_count():
            return options(board, after)
        return f"cannot be {options(board, gone)}"
    whole = board.spread(board.ranks(gone) & ~board.ranks(after))
    parts = [options(board, part) for part in (whole, gone & ~whole) if part]
    denial = f"cannot be {', nor '.join(parts)}"
    return min(denial, options(board, after), key=len) if after and len(parts) > 1 else denial


def _relations(board: Board, links: list[Related]) -> list[str]:
    groups: dict[tuple[int, bool], list[int]] = {}
    for link in links:
        groups.setdefault((link.cell, link.opposite), []).append(link.other)
    clauses = []
    for (cell, opposite), others in groups.items():
        if not opposite:
            clauses.append(f"{named(board, [cell, *others])} share a shade")
        elif len(others) == 1:
            clauses.append(f"{named(board, [cell, *others])} have opposite shades")
        else:
            clauses.append(f"{named(board, others)} have the opposite shade to {board.names[cell]}")
    return clauses
