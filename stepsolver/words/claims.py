"""Facts as clauses: what a step concludes or supposes."""

from collections.abc import Iterable, Sequence

from stepsolver.model.board import Board, Masks
from stepsolver.model.facts import Excludes, Fact, Holds, Implies, Lacks, Related, Shade, Twins, excluded
from stepsolver.model.rules import Rules
from stepsolver.words.phrases import in_runs, named, numbers, options
from stepsolver.words.quantities import all_measured, is_within
from stepsolver.words.shades import being

_LONGEST_RESULT = 260
_FEW = 2
_SUBJUNCTIVE = {"is": "were", "are": "were", "cannot be": "were not", "has": "had", "sees": "saw", "totals": "totalled"}


def claims(board: Board, before: Masks, facts: Sequence[Fact]) -> str:
    """Facts as one clause with cells that share a result named together. A very long one is cut, digits last."""
    if len(facts) == 1 and isinstance(only := facts[0], Holds):
        return f"{board.names[only.cell]} is {only.rank + board.low}"
    if isinstance(lemma := facts[0], Implies):
        return f"if {claims(board, before, lemma.conditions)}, then {claims(board, before, lemma.results)}"
    by_cell: dict[int, list[Fact]] = {}
    for fact in sorted(facts, key=lambda fact: not isinstance(fact, Holds | Shade)) if facts[8:] else facts:
        if not isinstance(fact, Related | Twins | Excludes):
            by_cell.setdefault(fact.cell, []).append(fact)
    groups: dict[str, list[int]] = {}
    for cell, own in by_cell.items():
        groups.setdefault(_predicate(board, before[cell], own), []).append(cell)
    clauses = all_measured(board, [fact for fact in facts if isinstance(fact, Excludes)], before)
    clauses += [_clause(board, cells, predicate) for predicate, cells in groups.items()]
    clauses += _relations(board, [fact for fact in facts if isinstance(fact, Related)])
    clauses += _twins(board, [fact for fact in facts if isinstance(fact, Twins)])
    shown = len(clauses)
    while shown > 1 and sum(map(len, clauses[:shown])) > _LONGEST_RESULT:
        shown -= 1
    if shown < len(clauses):
        clauses[shown:] = ["more cells lose candidates in the same way"]
    if len(clauses) < 3:
        return (", and " if any(" and " in c or " or " in c for c in clauses) else " and ").join(clauses)
    return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"


def _clause(board: Board, cells: list[int], predicate: str) -> str:
    verb = "" if predicate.startswith("cannot") else "is " if len(cells) == 1 else "are "
    for shaded in (True, False):
        if predicate in (board.shade_word(shaded), being(board, shaded)):
            predicate = being(board, shaded, len(cells))
    return f"{in_runs(board, sorted(cells))} {verb}{predicate}"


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
            clauses.append(f"{in_runs(board, [cell, *others])} share a shade")
        elif len(others) == 1:
            clauses.append(f"{named(board, [cell, *others])} have opposite shades")
        else:
            clauses.append(f"{in_runs(board, others)} have the opposite shade to {board.names[cell]}")
    return clauses


def _twins(board: Board, links: list[Twins]) -> list[str]:
    groups: dict[str, list[int]] = {}
    for cell, other, equal, _ in links:
        groups.setdefault(f"{board.names[cell]} {'equals' if equal else 'differs from'}", []).append(other)
    return [f"{subject} {named(board, others)}" for subject, others in groups.items()]


def leftover_remark(board: Board, facts: Iterable[Fact], kind: type[Holds] | type[Shade]) -> str:
    """Why an argument about shades also gives a digit, or one about digits a shade."""
    cells = [fact.cell for fact in facts if isinstance(fact, kind)]
    if not cells:
        return ""
    have = f"{named(board, cells, most=4)} {'has' if len(cells) == 1 else 'each have'}"
    if kind is Holds:
        return f" In that shade, {have} one digit left."
    return f" {have} candidates left in only one shade after that."


def last_digit_remark(board: Board, before: Masks, facts: Iterable[Fact]) -> str:
    """What an argument removes, where it decides a cell or two by taking their few other digits."""
    lost = {f.cell: board.ranks(before[f.cell]) & ~(1 << f.rank) for f in facts if isinstance(f, Holds)}
    if not 0 < len(lost) <= _FEW or not all(0 < ranks.bit_count() <= _FEW for ranks in lost.values()):
        return ""
    parts = (f"{numbers(board.digits_in(ranks), 'and')} from {board.names[cell]}" for cell, ranks in lost.items())
    return f" That removes {', and '.join(parts)}."


def supposition(board: Board, before: Masks, facts: Sequence[Fact]) -> str:
    """Facts as the clause after "What if"."""
    clause = claims(board, before, facts)
    for stated, supposed in _SUBJUNCTIVE.items():
        clause = clause.replace(f" {stated} ", f" {supposed} ")
    return clause


def nothing_left(rules: Rules, variable: int, mask: int) -> str:
    """The end of an argument that removes all that a variable had."""
    board = rules.board
    if variable >= len(board.cells):
        return f"But {is_within(board, rules.quantity(variable), mask)}."
    return f"That leaves nothing for {board.names[variable]}, which had to be {options(board, mask)}."
