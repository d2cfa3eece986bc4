"""Sentences about what a clue's remaining cases show, and about what single cells hold."""

from collections.abc import Iterable, Iterator, Sequence

from stepsolver.engine.propagator import Wording
from stepsolver.engine.removals import as_conclusions, as_premises
from stepsolver.model.board import Board, Masks, Removals
from stepsolver.model.deduction import Marks
from stepsolver.model.facts import Implies, Related, Shade, cells_of
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.primitives import Allow, Case, Cases, Theme
from stepsolver.techniques.cases.one_case import Idea, OneCase
from stepsolver.words.claims import claims
from stepsolver.words.clauses import either, joined
from stepsolver.words.digits import digits
from stepsolver.words.phrases import capital, counted, listed, named, numbers, options
from stepsolver.words.quantities import case_verb
from stepsolver.words.shades import being

_MOST_LISTED = 6
_MOST_NAMED = {"runs": 6, "kept": 8}
_MOST_GIVEN = 4


class CaseWords:
    """`blocked` are the labels of the cases that would fill a 2x2 block. Candidates are packed, as in `OneCase`."""

    def __init__(self, board: Board, stated: Sequence[Cases], blocked: Sequence[str]) -> None:
        self._board, self._rule, self._stated, self._blocked = board, stated[0], stated, blocked
        self._it, self._it_is = ("they", "they are") if case_verb(stated[0]) == "are" else ("it", "it is")

    def failing(self, cases: Sequence[OneCase], packed: int) -> Wording:
        """Why these cases go."""
        fitting, known = [case for case in cases if case.fits(packed)], self._known(cases, packed)
        cause = "the digits cannot meet it that way" if fitting else known
        ruled_out = f"{known}, which rules out any case that needs otherwise." if known else ""
        if known and self._rule.theme == "length":
            ruled_out = f"{known}, and a stretch must fit both the cells on it and those at which it stops."
        return self._wording(cause, self._demand(), ruled_out, *case_by_case(self._it_is, fitting, packed, ()))

    def common(self, cases: Sequence[OneCase], packed: int, wanted: Removals) -> Wording:
        """Why each of the open cases fails or removes `wanted`."""
        fitting, it, rule = [case for case in cases if case.fits(packed)], self._it, self._rule
        if rule.theme == "condition" and (met := [case for case in fitting if case.needs and not packed & case.barred]):
            cases = fitting = met  # The case with no needs stands for every other shading.
        argued, cause, demand = doubtful(fitting, wanted), self._cause(fitting, packed, wanted), self._demand()
        if wanted and len(fitting) > _MOST_LISTED:
            cases, fitting, supposed = doubtful(cases, wanted), argued, were(self._board, wanted)
            claim = f"if {supposed}, {f'{it} would be {labels(argued)}' if argued else 'no case would be left'}"
        elif len(fitting) > 1:
            evident = len(fitting) == len(rule.cases) and rule.theme in ("shade", "choice", "digit")
            telling = len(fitting) < len(cases) or (len(argued) < len(fitting) and not evident)
            claim = f"{it} can only be {labels(fitting)}" * telling
        elif fitting and rule.theme == "shade":
            demand, claim = "", f"{listed(own.source.name for own in self._stated)} is {fitting[0].label}"
        else:
            claim = f"{self._it_is} {fitting[0].label}" if fitting else "no case is left"
        known = "" if rule.theme == "shade" else self._known(cases, packed)
        claim = ", so ".join(filter(None, (known, claim)))
        argument = case_by_case(self._it_is * (len(fitting) > 1), argued, packed, wanted)
        return self._wording(cause, demand, claim and f"{capital(claim)}.", *argument)

    def _cause(self, fitting: Sequence[OneCase], packed: int, wanted: Removals) -> str:
        name, alive = self._rule.source.name, [case for case in fitting if case.outcome(packed) is not None]
        if not 0 < len(alive) <= _MOST_GIVEN:
            return f"every way left to meet {name} needs that" if alive else f"{name} cannot be met"
        inner = case_cause(alive[0], packed, wanted) if len(alive) == 1 else ""
        if self._rule.theme == "shade" and inner and not fitting[1:]:
            return f"{name} is {alive[0].label}{inner}"
        if self._rule.theme in ("condition", "shade"):
            return f"{name} can be met only as {labels(alive)}{inner}"
        return f"for {name}, {self._rule.subject} {case_verb(self._rule)} {labels(alive)}{inner}"

    def _wording(self, cause: str, *sentences: str) -> Wording:
        return Wording(" ".join(filter(None, sentences)), Marks(cells=self._rule.cells), cause=cause)

    def _demand(self) -> str:
        names, rule = listed(rule.source.name for rule in self._stated), self._rule
        if rule.limit:
            demand = f"For {names}, {rule.subject} {rule.limit}."
        elif rule.theme == "shade":
            demand = f"{capital(names)} depends on its own shade."
        elif rule.theme in ("choice", "runs"):
            demand = f"For {names}, consider {rule.subject}."
        else:
            demand = f"{capital(rule.subject)} decide{'s' * (self._it == 'it')} what is asked by {names}."
        return demand + f" Being {either(self._blocked)} would fill a 2x2 block." if self._blocked else demand

    def _known(self, cases: Sequence[OneCase], packed: int) -> str:
        """A clause on a few cells that between them rule out every case that does not fit. Empty if all do."""
        board, left, cells = self._board, [case for case in cases if not case.fits(packed)], list[int]()
        masks = dict(left[0].packing.unpack(packed)) if left else {}
        while left:
            clashes = [cell for case in left for cell, mask in case.needs if not masks[cell] & mask]
            cells.append(max(clashes, key=clashes.count))
            left = [case for case in left if all(masks[c] & mask for c, mask in case.needs if c == cells[-1])]
        if all(mask in (board.shaded, board.unshaded) for case in cases for _, mask in case.needs):
            masks = {cell: board.shade_mask(bool(masks[cell] & board.shaded)) for cell in cells}
        alike = {masks[cell]: sorted(own for own in cells if masks[own] == masks[cell]) for cell in sorted(cells)}
        return joined(
            [f"{named(board, c)} {'are each' if c[1:] else 'is'} {options(board, m)}" for m, c in alike.items()]
        )


def doubtful(cases: Sequence[OneCase], wanted: Removals) -> list[OneCase]:
    """The cases that need an argument: those whose needs alone leave some of `wanted`, or all for a broken rule."""
    return [case for case in cases if not wanted or case.packing.pack(wanted) & ~case.barred]


def labels(cases: Sequence[OneCase]) -> str:
    return some_of(cases[0].packing.theme if cases else None, [case.label for case in cases])


def some_of(theme: Theme | None, names: Sequence[str]) -> str:
    """Some cases by their labels. Arrangements and choices of cells are too long to list when they are many."""
    if theme == "unknown" and all(name.lstrip("-").isdecimal() for name in names):
        return numbers(map(int, names))
    if theme == "runs":
        places = [name.partition(" (")[0] for name in names]
        twins = (
            f"{p} (in either shade)" if places.count(p) > 1 else name for p, name in zip(places, names, strict=True)
        )
        names = list(dict.fromkeys(twins))
    if theme in _MOST_NAMED and len(names) > _MOST_NAMED[theme]:
        return f"one of {len(names)} cases, such as {names[0]}"
    return either(names)


def against_relation(board: Board, rule: Cases, fact: Related) -> str:
    known = f"{named(board, fact[:2])} are {'opposite' if fact.opposite else 'alike'}"
    return f"{known}, which rules out every case of {rule.source.name} that shades them otherwise."


def sharing_relation(board: Board, rule: Cases, fact: Related, cases: Sequence[Case]) -> str:
    shades = "opposite shades" if fact.opposite else "one shade"
    left = f"For {rule.source.name}, {rule.subject} {case_verb(rule)} {some_of(rule.theme, [c.label for c in cases])}."
    return f"{left} In each case {named(board, fact[:2])} have {shades}."


def case_cause(case: OneCase, packed: int, wanted: Removals) -> str:
    """What a lone case's own argument adds to a cause, if it needs one."""
    reasons = case.reasons(packed, case.packing.pack(wanted))[0]
    return f": {cause}" if reasons and (cause := reasons[-1][2].words().cause) else ""


def with_causes(cases: Sequence[OneCase], packed: int, wanted: Removals) -> str:
    """A few cases, each with its own cause if it needs one. Empty if one of them has no short cause."""
    causes = {case: case_cause(case, packed, wanted) for case in doubtful(cases, wanted)}
    each = "; or ".join(case.label + causes.get(case, "") for case in cases)
    return each * all(causes.values()) if causes else labels(cases)


def case_by_case(it_is: str, cases: Sequence[OneCase], packed: int, wanted: Removals) -> Iterator[str]:
    """Each case's argument, in the words of its own propagators. Cases with the same one are told together.

    Those that fail come first. `it_is` leads up to a label, and is empty if the one case has just been named.
    """
    alike: dict[str, list[OneCase]] = {}
    for case in sorted(cases, key=lambda case: case.outcome(packed) is not None):
        ideas, emptied = case.reasons(packed, case.packing.pack(wanted))
        ending = [] if emptied is None else [f"That leaves nothing for {case.packing.board.names[emptied]}."]
        texts = [with_result(idea) if ideas[1:] else idea[2].words().text for idea in ideas]
        alike.setdefault(in_turn([*texts, *ending]), []).append(case)
    for place, (argument, group) in enumerate(alike.items()):
        yield f"Suppose {'instead ' * bool(place)}{it_is} {labels(group)}. {argument}" if it_is else argument
        if it_is and wanted and all(case.outcome(packed) is None for case in group):
            yield "That case is out."


def with_result(idea: Idea) -> str:
    """An argument within a case and what it gives, unless that is to break the clue."""
    held, removals, reason = idea
    board, text = held.board, reason.words().text
    if not removals or any(cut == held.masks[variable] for variable, cut in removals):
        return text
    facts = as_conclusions(held.rules, held.masks, removals, places=False)
    if len(removals) == 1 and removals[0][1].bit_count() <= 2 and isinstance(facts[0], Shade):
        text += f" That rules out {options(board, removals[0][1])} in {board.names[facts[0].cell]}."
    return f"{text} Then {claims(board, held.masks, facts)}."


def in_turn(arguments: Iterable[str]) -> str:
    """Several arguments from one clue, which state its rule once."""
    said: dict[str, list[str]] = {}
    for rule, stop, rest in (argument.partition(". ") for argument in arguments):
        said.setdefault(rule + stop.strip(), []).append(rest)
    return " ".join(filter(None, (text for rule, rests in said.items() for text in (rule, *rests))))


def given(board: Board, masks: Masks | dict[int, int], cells: Sequence[int]) -> str:
    """What is known of some cells, to follow "with": "r1c1 (3 or 4) and r1c2 (shaded)"."""
    if len(cells) > _MOST_GIVEN:
        return f"the candidates left in {named(board, cells)}"
    return joined([f"{board.names[cell]} ({options(board, masks[cell])})" for cell in cells]) or "any digits"


def were(board: Board, removals: Removals) -> str:
    """To follow "if": "r1c1 or r1c2 were 3, or r1c3 were 4"."""
    alike = {mask: [cell for cell, own in removals if own == mask] for _, mask in removals}
    return ", or ".join(f"{named(board, cells, 'or')} were {options(board, mask)}" for mask, cells in alike.items())


def restriction(board: Board, rule: Allow, wanted: Removals) -> Wording:
    text = f"{named(board, (cell for cell, _ in wanted))} must be {rule.says}, by {rule.source.name}."
    return Wording(text, cause=f"{rule.says}, by {rule.source.name}")


def last_shade(board: Board, cell: int, shaded: bool) -> str:
    return f"Every digit is ruled out for {board.names[cell]} as {being(board, not shaded)}."


def no_repeats(board: Board, ranks: dict[int, int], wanted: Removals) -> Wording:
    """`ranks` has the digits that each cell can be."""
    rule, known = f"No digit repeats in {named(board, ranks)}", [own for own in ranks.values() if own.bit_count() == 1]
    if wanted:
        held = union(known) & board.ranks_cut(wanted)
        return Wording(
            f"{rule}, which already hold {digits(board, held)}.", cause=f"{digits(board, held)} would repeat"
        )
    if twice := next((own for own in known if known.count(own) > 1), 0):
        cells = named(board, (cell for cell, own in ranks.items() if own == twice))
        return Wording(f"{rule}, but {cells} are each {digits(board, twice)}.")
    left = digits(board, union(ranks.values()))
    return Wording(f"{rule}, but those {counted(len(ranks), 'cell')} have only {left} between them.")


def known_implication(grid: Grid, lemma: Implies, premises: Removals, denied: Removals) -> Wording:
    full = list(grid.rules.full)
    now = claims(grid.board, full, as_premises(grid.rules, premises))
    text = f"It is known that {claims(grid.board, full, [lemma])}. {'But' if denied else 'Now'} {now}."
    cells = tuple(cells_of((*lemma.conditions, *lemma.results)))
    return Wording(text, Marks(cells=cells), cause=f"by the known implication, since {now}")
