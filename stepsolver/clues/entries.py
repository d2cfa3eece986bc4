"""From the entries of `clues` in a puzzle file to clues."""

from collections.abc import Sequence
from functools import partial

from stepsolver.clues.base import NUMBER_FIELDS, BaseClue, Placed, named_apart
from stepsolver.clues.faults import at, read_model
from stepsolver.clues.file import MOST_CLUES, MOST_WORK
from stepsolver.clues.modifiers import Negatable
from stepsolver.clues.notation import Letter, quoted, suggestion, tidy_word
from stepsolver.clues.plugins import load_installed
from stepsolver.clues.registry import BUILT_IN, DEFINED, OTHER_NAMES, RESERVED
from stepsolver.clues.unknowns import KEYWORDS, MOST_TOGETHER, NAME, Declaration, WithUnknowns, combinations_of, find
from stepsolver.model.board import Board
from stepsolver.model.errors import UnsupportedError
from stepsolver.model.primitives import Unknown

DEEPEST = 8

_SELECTING = "Only lines, cages, count, sum, product, sandwich, x-sum and skyscraper take `{}`."
_NOT_MODIFIABLE = {
    "each": "Global rules, island clues, segment-sum, runs, any, all and not do not take `each`.",
    "when": "Global rules, island clues, segment-sum, runs, any, all and not do not take `when`.",
    "negate": "Only white-dot, black-dot, pair-sum, count, sum, product and quad take `negate`.",
    **{field: _SELECTING.format(field) for field in ("between", "with", "first")},
}


def read_clues(entries: Sequence[object], board: Board, declaration: Declaration | None, where: str) -> list[BaseClue]:
    reader, clues, work = _Reader(board, declaration.declared if declaration else ()), [], 0
    for number, entry in enumerate(entries, 1):
        clues.append(clue := reader.read(entry, f"{where}: clue {number}"))
        with at(f"{where}: clue {number} ({clue.type_name})"):
            if (values := combinations_of(clue)) > MOST_TOGETHER:
                limit = f"{values:,} combinations of values, and the limit is {MOST_TOGETHER:,}"
                raise UnsupportedError(f"Its unknowns have {limit}.")
            values = max((len(unknown.values) for unknown in clue.unknowns()), default=0)
            if (work := work + (values * clue.work_in_a_case(board) or clue.work(board))) > MOST_WORK:
                raise UnsupportedError(f"With this one, the clues come to more than {MOST_WORK:,} separate conditions.")
    clues = named_apart(board, _with_exemptions(clues, where))
    clues = [WithUnknowns(clue=clue) if clue.unknowns() else clue for clue in clues]
    return [*clues, declaration] if declaration else clues


class _Reader:
    def __init__(self, board: Board, declared: Sequence[Unknown]) -> None:
        self._board, self._declared, self._count = board, {unknown.name: unknown for unknown in declared}, 0

    def read(self, entry: object, place: str, depth: int = 0) -> BaseClue:
        self._count += 1
        with at(place):
            if self._count > MOST_CLUES:
                raise ValueError(f"With those inside others, there are more than {MOST_CLUES:,} clues, the limit.")
            if not isinstance(entry, dict):
                raise ValueError(f'This must be a table such as {{ type = "renban", ... }}, not {quoted(entry)}.')
            fields = {key: value for key, value in entry.items() if str(key).lower() != "type"}
            kind = _clue_type(next((value for key, value in entry.items() if key not in fields), None))
        with at(f"{place} ({kind.type_name})"):
            unknowns = {}
            for key, value in fields.items() if kind.type_name not in DEFINED else ():
                if (field := str(key).lower()) == "clues" and field in kind.file_fields():
                    fields[key] = self._parts(value, depth + 1)
                elif field in NUMBER_FIELDS and field in kind.file_fields() and _is_name(value):
                    unknowns[field] = find(self._declared, value, field)
                    fields[key] = unknowns[field].low
            clue = read_model(kind, fields, self._board, _NOT_MODIFIABLE)
            clue.vet(self._board)
            if not depth:
                clue.vet_alone(self._board)
        for field, unknown in unknowns.items():
            clue = clue.with_number(field, Letter(unknown))
        return clue

    def _parts(self, entries: object, depth: int) -> list[BaseClue]:
        if not isinstance(entries, list) or not entries:
            raise ValueError(f"`clues` must be a list of one or more clues, not {quoted(entries)}.")
        if depth > DEEPEST:
            raise ValueError(f"Clues may nest {DEEPEST} deep, and no deeper.")
        return [self.read(entry, f"part {number}", depth) for number, entry in enumerate(entries, 1)]


def _is_name(value: object) -> bool:
    return isinstance(value, str) and bool(NAME.fullmatch(value)) and value.lower() not in KEYWORDS


def _clue_type(written: object) -> type[BaseClue]:
    if written is None:
        raise ValueError("`type` is missing.")
    name = str(tidy_word(written))
    if name not in DEFINED and name not in RESERVED:
        load_installed()
    if name in DEFINED:
        return DEFINED[name]
    if name not in BUILT_IN:
        hint = suggestion(name, [*BUILT_IN, *DEFINED], OTHER_NAMES)
        hint = hint or " If it is a rule of your own, load it with --plugin FILE.py."
        raise ValueError(f"There is no clue type {quoted(written)}.{hint}")
    return BUILT_IN[name]


def _with_exemptions(clues: list[BaseClue], where: str) -> list[BaseClue]:
    """Tell each negative constraint which pairs carry a clue. One inside another clue does not count."""
    pairs = [(c.type_name, frozenset(c.cells)) for c in clues if isinstance(c, Placed) and len(c.cells) == 2]

    def exempting(place: str, clue: BaseClue) -> BaseClue:
        if not (isinstance(clue, Negatable) and clue.skipped_types()):
            return clue
        with at(f"{place} ({clue.type_name}): `skip`"):
            names = {_clue_type(name).type_name for name in clue.skipped_types()}
        return clue.model_copy(update={"exempt": frozenset(pair for name, pair in pairs if name in names)})

    return [clue.rebuilt(partial(exempting, f"{where}: clue {number}")) for number, clue in enumerate(clues, 1)]
