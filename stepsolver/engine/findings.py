"""From an inference to a deduction, in the two stages that most findings never reach.

A finding is *argued*, which settles its premises, only if the walk back keeps it. It is *told* only when the grid
that the reader will see is known.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from stepsolver.engine.premises import loosest
from stepsolver.engine.propagator import Inference, Propagator, Reason
from stepsolver.engine.removals import as_conclusions, as_premises, beyond, merged, present, removals_of
from stepsolver.model.board import Masks, Removals
from stepsolver.model.deduction import Deduction, Kind, Technique
from stepsolver.model.facts import Excludes, Fact, Holds, Lacks, Shade, removal_of
from stepsolver.model.grid import Grid
from stepsolver.model.rules import cited
from stepsolver.words.claims import last_digit_remark, leftover_remark

_NEEDS_THOUGHT = 2.5


class Argument(Protocol):
    premises: tuple[Fact, ...]
    conclusions: tuple[Fact, ...]
    technique: Technique
    rating: float

    def tell(self, shown: Masks) -> Deduction:
        """Word the argument for a reader who sees these candidates."""


class Arguable(Protocol):
    technique: Technique
    rating: float
    conclusions: tuple[Fact, ...]

    def argue(self, wanted: tuple[Fact, ...], free: Masks | None) -> Argument:
        """An argument for some of the conclusions. For `free`, see `loosest`; with none, premises are not trimmed."""


class Grounds(NamedTuple):
    """A reason, with the propagator that gave it, the grid in which it did, and all that its inference removes."""

    propagator: Propagator
    grid: Grid
    removals: Removals
    reason: Reason

    def variables(self, wanted: Removals) -> list[int]:
        """Those that the argument may rest on, its own targets included."""
        reads = self.propagator.variables if self.reason.reads is None else self.reason.reads
        targets = [variable for variable, _ in wanted] if self.reason.target is None else [self.reason.target]
        return list(dict.fromkeys([*reads, *targets]))

    def stated(self, wanted: Removals) -> Removals | None:
        """The premises, if the reason states them. A digit or shade also rests on what its cell had lost before."""
        premises = self.reason.premises
        return None if premises is None else (*premises, *beyond(wanted, self.removals))

    @property
    def clues(self) -> tuple[int, ...]:
        return self.propagator.clues if self.reason.clues is None else self.reason.clues


def grounds_for(propagator: Propagator, grid: Grid, wanted: Removals) -> Grounds | None:
    """The propagator's reason for what is left of `wanted`, if it proves that as one idea."""
    left = present(grid.masks, wanted)
    if bool(left) != bool(wanted) or not all(grid.masks):
        return None
    inference = propagator.covering(grid, left)
    if inference is None or len(inference.ideas(left)) != 1:
        return None
    return Grounds(propagator, grid, inference.removals, inference.reason(left))


@dataclass(slots=True, eq=False)
class Finding:
    """One idea that a propagator found in a grid. With no conclusions, it is that a rule is broken."""

    propagator: Propagator
    grid: Grid
    inference: Inference
    technique: Technique
    rating: float
    conclusions: tuple[Fact, ...]

    def grounds(self, wanted: Removals) -> Grounds:
        reason = self.inference.reason(present(self.grid.masks, wanted))
        return Grounds(self.propagator, self.grid, self.inference.removals, reason)

    def argue(self, wanted: tuple[Fact, ...], free: Masks | None, within: Grid | None = None) -> "Claim":
        """A sub-step of a trial is argued `within` the part of its position that the trial keeps."""
        grid, removals = within or self.grid, removals_of(self.grid.board, wanted)
        forms = self.propagator.forms if within else self.propagator.easier
        found = next((g for form in forms if (g := grounds_for(form, grid, removals))), None) or self.grounds(removals)
        if (gone := found.stated(removals)) is None:
            loose = _loosened(found, grid, removals, free)
            gone = loose.gone(range(len(loose.masks)))
            if not within:
                wanted = self._widened(found.propagator, loose, wanted)
                removals = removals_of(grid.board, wanted)
            if inference := found.propagator.covering(loose, removals):
                trimmed = Grounds(
                    found.propagator,
                    loose,
                    inference.removals,
                    inference.reason(removals and present(loose.masks, removals)),
                )
                clues, relations = trimmed.clues, trimmed.reason.relations
                found = trimmed if len(inference.ideas(present(loose.masks, removals))) == 1 else found
            else:
                clues, relations = cited(found.clues, found.propagator.clues), found.reason.relations
        else:
            clues, relations = found.clues, found.reason.relations
        return Claim(found, (*as_premises(grid.rules, gone), *relations), wanted, clues, supposed=bool(within))

    def _widened(self, propagator: Propagator, loose: Grid, wanted: tuple[Fact, ...]) -> tuple[Fact, ...]:
        """Say all that the same premises give in the same variables: "at most 6", not merely "not 7"."""
        board = loose.board
        if not any(isinstance(fact, Lacks | Excludes) for fact in wanted):
            return wanted
        inference = propagator.covering(loose, removals_of(board, wanted))
        proven = dict(present(list(loose.rules.full), inference.removals if inference else ()))
        found = dict(removal_of(board, fact) for fact in self.conclusions if isinstance(fact, Lacks | Excludes))
        for limits in (proven, found):
            widened = tuple(
                f._replace(mask=f.mask | proven.get(v := removal_of(board, f)[0], 0) & limits.get(v, 0))
                if isinstance(f, Lacks | Excludes)
                else f
                for f in wanted
            )
            if widened == wanted or grounds_for(propagator, loose, removals_of(board, widened)):
                return widened
        return wanted

    def absorb(self, wanted: tuple[Fact, ...], needed: Masks, free: Masks) -> tuple[Fact, ...]:
        """Take over needed removals that earlier steps made and that this one would have found as well.

        So a clue that was looked at several times is remarked on once, unless something needed it sooner.
        """
        propagator, grid, board = self.propagator, self.grid, self.grid.board
        cells = (variable for variable in propagator.variables if variable < len(board.cells))
        spare = {cell: bits for cell in cells if (bits := needed[cell] & free[cell] & ~grid.masks[cell])}
        if not spare or propagator.wakes_on in ("shades", "relations"):
            return wanted
        earlier = grid.with_masks([mask | spare.get(variable, 0) for variable, mask in enumerate(grid.masks)])
        inference = propagator.covering(earlier, removals_of(board, wanted))
        extra = [
            Lacks(c, bits) for c, cut in (inference.removals if inference else ()) if (bits := cut & spare.get(c, 0))
        ]
        masks = grid.masks.copy()
        for fact in extra:
            masks[fact.cell] |= fact.mask
        earlier, both = grid.with_masks(masks), removals_of(board, (*wanted, *extra))
        inference = propagator.covering(earlier, both) if extra else None
        if not inference or len(inference.ideas(present(masks, both))) != 1:
            return wanted
        self.grid, self.inference, self.conclusions = earlier, inference, _joined((*self.conclusions, *extra))
        return _joined((*wanted, *extra))


def findings(propagator: Propagator, grid: Grid, inference: Inference) -> list[Finding]:
    """Each idea of an inference that is still in the grid."""
    technique, removals = propagator.technique, present(grid.masks, inference.removals)
    return [
        Finding(propagator, grid, inference, technique, technique.rating, as_conclusions(grid.rules, grid.masks, idea))
        for idea in (inference.ideas(removals) if removals or not inference.removals else ())
    ]


def _loosened(found: Grounds, grid: Grid, wanted: Removals, free: Masks | None) -> Grid:
    propagator, variables = found.propagator, found.variables(wanted)

    def proves(looser: Grid) -> bool:
        return propagator.proves(looser, wanted)

    if not proves(grid.only(variables)):
        variables = list({*propagator.variables, *variables})
    return loosest(grid, variables, proves, propagator.cost, free) if free else grid.only(variables)


@dataclass(slots=True)
class Claim:
    """A finding with its premises.

    One that is `supposed` stands inside a trial, whose later sub-steps rest on all its conclusions, news to the
    reader or not.
    """

    grounds: Grounds
    premises: tuple[Fact, ...]
    conclusions: tuple[Fact, ...]
    clues: tuple[int, ...]
    supposed: bool = False
    technique: Technique = field(init=False)
    rating: float = field(init=False)

    def __post_init__(self) -> None:
        self.technique = self.grounds.propagator.technique
        self.rating = self.technique.rating

    def tell(self, shown: Masks) -> Deduction:
        board, propagator = self.grounds.grid.board, self.grounds.propagator
        conclusions = self.conclusions if self.supposed else _news(shown, self.conclusions) or self.conclusions
        wanted = removals_of(board, conclusions)
        grounds = self._as_seen(shown, wanted)
        wording = grounds.reason.words()
        text = wording.text
        shades = (board.shaded, board.unshaded)
        by_shades = board.shading and all(mask in shades for _, mask in grounds.removals)
        if propagator.wakes_on in ("digits", "shades") or (propagator.wakes_on == "relations" and by_shades):
            text += leftover_remark(board, conclusions, Shade if propagator.wakes_on == "digits" else Holds)
        elif not self.supposed and (wording.technique or propagator.technique).rating >= _NEEDS_THOUGHT:
            text += last_digit_remark(board, shown, conclusions)
        kind: Kind = "direct" if wanted else "contradiction"
        clues = cited(self.clues, grounds.clues)
        technique = wording.technique or propagator.technique
        return Deduction(
            technique,
            self.premises,
            conclusions,
            text,
            clues,
            wording.marks,
            kind=kind,
            cause=wording.cause,
        )

    def _as_seen(self, shown: Masks, wanted: Removals) -> Grounds:
        """The grounds on the reader's grid, so that the words agree with it, unless they would need other premises."""
        own, grid = self.grounds, self.grounds.grid
        if own.reason.premises is None:
            views = (grid.with_masks(masks) for masks in _views(grid, shown))
            return next(filter(None, (grounds_for(own.propagator, view, wanted) for view in views)), own)
        if all(shown[variable] == grid.masks[variable] for variable in own.propagator.variables):
            return own
        seen = grounds_for(own.propagator, grid.with_masks(shown), wanted)
        if not seen or seen.reason.premises is None or seen.reason.relations != own.reason.relations:
            return own
        return seen if dict(merged(seen.reason.premises)) == dict(merged(own.reason.premises)) else own


def _views(grid: Grid, shown: Masks) -> Iterator[Masks]:
    """What the reader sees; and then, should a finding be no single idea there, its own grid with the shades seen."""
    yield shown
    board = grid.board
    shades = ((cell, board.shade_of(shown[cell])) for cell in (board.cells if board.shading else ()))
    yield grid.without((cell, board.shade_mask(not shaded)) for cell, shaded in shades if shaded is not None).masks


def _news(shown: Masks, facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The facts without removals that the reader has already seen."""
    trimmed = (Lacks(f.cell, f.mask & shown[f.cell]) if isinstance(f, Lacks) else f for f in facts)
    return tuple(fact for fact in trimmed if not isinstance(fact, Lacks) or fact.mask)


def _joined(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The same facts with one `Lacks` a cell."""
    joined: dict[object, Fact] = {}
    for fact in facts:
        other = joined.get(key := (fact[0], fact.tag))
        both = isinstance(fact, Lacks) and isinstance(other, Lacks) and Lacks(fact.cell, fact.mask | other.mask)
        joined[key] = both or fact
    return tuple(joined.values())
