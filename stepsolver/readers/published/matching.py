"""Turn a draft's drawings and rules text into clues, and say how each was read.

A rule comes from the user, the text or a conventional look, in that order. The stored solution only refuses a reading,
or chooses among those that the drawing allows.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from stepsolver.model.errors import PuzzleError
from stepsolver.readers.draft import Draft, Fields
from stepsolver.readers.messages import excerpt
from stepsolver.readers.published import claims, placing, shading, statements
from stepsolver.readers.published.claims import Canvas, Claim
from stepsolver.readers.published.fallback import sounder
from stepsolver.readers.published.phrases import Rule, filled, table
from stepsolver.readers.published.shape import Shape
from stepsolver.readers.published.shapes import shapes_of
from stepsolver.readers.published.statements import Statement, Unread
from stepsolver.readers.stored import FROM_DATA, broken_by_stored
from stepsolver.words.phrases import listed

DECORATION = "decoration"

_BASES = {
    "text": "as the rules say",
    "guess": "as a sentence that was not understood seems to say",
    "look": "by its look",
    "user": "as you asked",
}
_DEFAULTS = {("whisper", "gap"): 5, ("white-dot", "difference"): 1, ("black-dot", "ratio"): 2, ("sum-line", "sum"): 10}
_NEED_A_NUMBER = ("sum", "island")
_LONGEST_QUOTE = 240


def interpret(draft: Draft, looks: Mapping[str, str]) -> Draft:
    """`looks` gives the user's rule for each look that they have settled."""
    copy = replace(draft, clues=[*draft.clues], sketches=[*draft.sketches], unread=[*draft.unread])
    copy.understood = [*draft.understood]
    read = _Reading(copy).read(looks)
    return read if looks else sounder(draft, read)


class _Reading:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.keyed = draft, list(draft.clues)
        self.shapes = shapes_of(draft)
        self.names = _names(self.shapes)
        self.statements, self.unread = statements.read(draft.rules) if draft.rules else ([], [])
        self.assumed: list[Rule] = []
        """Rules that no sentence spelled out."""

    def read(self, looks: Mapping[str, str]) -> Draft:
        draft, canvas = self.draft, Canvas(self.shapes)
        draft.understood += [f"{_counted(kind, n)}: {FROM_DATA}" for kind, n in self.keyed_types().items()]
        draft.looks = sorted({name.lower() for shape in self.shapes for name in (shape.look, self.names[shape])})
        self.read_digits()
        self.read_shading()
        found = [*self.by_user(canvas, looks), *claims.by_text(canvas, self.about_drawings())]
        kept, spoken_for = Canvas(self.shapes), Canvas(self.shapes)
        for claim in found:
            if added := self.add_claim(claim):
                kept.take(claim.shapes)
            if added or claim.basis != "guess":
                spoken_for.take(claim.shapes)
        for claim in claims.by_look(spoken_for):
            if self.add_claim(claim):
                kept.take(claim.shapes)
        self.exempt_dots()
        for statement in self.statements:
            self.add_whole_grid(statement)
        self.read_values(found)
        for shape in kept.left():
            note = f'marked "{shape.note}"' if shape.note else ""
            draft.sketch(self.names[shape], placing.place(draft, shape), note)
        draft.sentences = [*map(_quoted, self.unread), *self.unplaced(found)]
        draft.fog |= any(statement.rule.fog for statement in self.statements)
        draft.understood += ["fog: ignored, so a step may use a clue that is still hidden"] if draft.fog else []
        draft.objection = draft.objection or self.doubt(found)
        return draft

    def about_drawings(self) -> list[Statement]:
        """Among several rules for lines, one that names no colour is about the editor's own clues, if it has them."""
        lines = [statement for statement in self.statements if statement.rule.on == ["line"]]
        keyed = [s for s in lines if len(lines) > 1 and not s.colours and s.rule.clue_type in self.keyed_types()]
        return [statement for statement in self.statements if statement not in keyed]

    def unplaced(self, found: Sequence[Claim]) -> list[str]:
        """The sentences that were understood, but whose drawings were not found."""
        met = {claim.statement.rule for claim in found} | {rule for rule in self.assumed if rule.usual}
        types = {clue["type"] for clue in self.draft.clues}
        lost = [s for s in self.statements if s.rule.on and s.rule not in met and s.rule.clue_type not in types]
        sentences = dict.fromkeys(s.sentence for s in lost if not s.guessed and not (s.named and s.rule.usual))
        return [f"which drawing is meant by {_quoted(Unread(sentence))}" for sentence in sentences]

    def keyed_types(self) -> Counter[str]:
        return Counter(str(clue["type"]) for clue in self.keyed)

    def by_user(self, canvas: Canvas, looks: Mapping[str, str]) -> Iterator[Claim]:
        for look, name in looks.items():
            shapes = tuple(shape for shape in self.shapes if look in (shape.look.lower(), self.names[shape].lower()))
            if shapes:
                canvas.take(shapes)
                rule = table().rules.get(name)
                if not rule or not rule.on:
                    rule = Rule(name, clue=[] if name == DECORATION else {"type": name})
                fits = all(len(shape.cells) > (rule.on == ["line"]) for shape in shapes)
                yield Claim(Statement(rule if fits else replace(rule, join="each")), shapes, "user")

    def read_digits(self) -> None:
        draft = self.draft
        for statement in (s for s in self.statements if "top" in s.settings and not s.guessed):
            if statement.settings["top"] != draft.size - 1 or draft.size in draft.givens.values():
                self.unread.append(Unread(statement.sentence))
            elif draft.low:
                draft.low = 0
                draft.understood.append(f"digits 0 to {draft.size - 1}, {_BASES['text']}")

    def read_shading(self) -> None:
        self.draft.shading, told = shading.table_of(self.statements)
        guessed = any(statement.guessed and statement.rule.shading for statement in self.statements)
        if told:
            self.draft.understood.append(f"shading: {told}, {_BASES['guess' if guessed else 'text']}")
        else:
            lost = (s.sentence for s in self.statements if s.rule.shading and not s.guessed)
            self.unread += (Unread(sentence) for sentence in dict.fromkeys(lost))

    def read_values(self, found: Sequence[Claim]) -> None:
        """Say which clues read digits, where shades have values."""
        draft = self.draft
        if not shading.has_values(draft.shading):
            draft.clues = [{key: value for key, value in clue.items() if key != "reads"} for clue in draft.clues]
            return
        types = {clue["type"] for clue in draft.clues}
        rules = [claim.statement.rule for claim in found]
        rules += [rule for rule in table().rules.values() if rule.usual and rule.clue_type in self.keyed_types()]
        if kinds := sorted({rule.clue_type for rule in shading.keep_digits(self.statements, rules)} & types):
            draft.clues = [clue | {"reads": "digit"} if clue["type"] in kinds else clue for clue in draft.clues]
            draft.understood.append(f"{listed(kinds)}: of digits, since the rules name the clues that read values")
        for statement in filter(shading.bans_equal_values, self.statements):
            self.object(f"{_quoted(Unread(statement.sentence))} bans equal values, where stepsolver bans equal digits.")

    def add_claim(self, claim: Claim) -> bool:
        """Take the first way to read the shapes that makes clues which the stored solution obeys."""
        statement, rule = claim.statement, claim.statement.rule
        what = listed(_counted(name, n) for name, n in Counter(self.names[shape] for shape in claim.shapes).items())
        ways = placing.ways(rule.join, self.draft, claim.shapes)
        templates = [rule.clues, *([[rule.otherwise]] if rule.otherwise and claim.basis == "text" else [])]
        readings = [self.clues_for(template, statement, way) for template in templates for way in ways]
        faults = []
        for clues in readings:
            if not (fault := self.fault_of(clues, claim.basis != "user")):
                self.draft.extend(clues)
                self.draft.understood.append(f"{what}: {_told(statement)}, {_BASES[claim.basis]}")
                self.draft.unread += [f'the label "{excerpt(shape.note)}"' for shape in claim.shapes if shape.note]
                if claim.basis == "look" or statement.named:
                    self.assumed.append(rule)
                return True
            faults.append(fault)
        if claim.basis == "user":
            raise PuzzleError(
                f"--as cannot make {what} into {rule.name}: {faults[0] if faults else 'it does not fit.'}"
            )
        if claim.basis == "text" and faults:
            self.object(f"The rules seem to make {what} {_told(statement)}, but {faults[0]}")
        return False

    def clues_for(self, templates: Sequence[Fields], statement: Statement, way: placing.Way) -> list[Fields]:
        clues = []
        for place, template in ((place, template) for place in way for template in templates):
            used = {value[1:] for value in template.values() if isinstance(value, str) and value.startswith("$")}
            fields = filled(template, statement.rule.defaults | statement.settings | place)
            clue = {"type": fields["type"]} | {key: place[key] for key in place if key not in used} | fields
            if clue["type"] not in _NEED_A_NUMBER or not used or used & (statement.settings | place).keys():
                clues.append({k: v for k, v in clue.items() if _DEFAULTS.get((str(clue["type"]), k)) != v})
        return clues

    def fault_of(self, clues: list[Fields], heed_stored: bool = True) -> str:
        dots = [clue for clue in self.draft.clues if "cells" in clue] if any("negate" in c for c in clues) else []
        try:
            puzzle = replace(self.draft, clues=[*dots, *clues]).build("")
        except PuzzleError as error:
            return f"that is not possible: {excerpt(re.sub(r'^[: ]*(clue [0-9]+[^:]*: )?', '', str(error)), 300)}"
        broken = broken_by_stored(puzzle, puzzle.clues[len(dots) :]) if heed_stored else ""
        return broken and f"the stored solution breaks {broken}."

    def exempt_dots(self) -> None:
        """Editors keep "all dots are given" as their non-consecutive flag, and the dots as drawings."""
        clues, strict = self.draft.clues, dict[str, object](type="non-consecutive")
        if strict in clues and any(clue["type"] in ("white-dot", "black-dot") and "cells" in clue for clue in clues):
            clues.remove(strict)
            self.draft.understood.append("non-consecutive: only where there is no dot, as editors write that rule")
            self.draft.extend(self.bans(table().rules["non-consecutive"]))

    def add_whole_grid(self, statement: Statement) -> None:
        rule = statement.rule
        clues = [] if rule.on else [self.with_cells(filled(clue, statement.settings)) for clue in rule.clues]
        clues += () if statement.guessed else self.bans(rule)
        if not (clues := [clue for clue in clues if clue not in self.draft.clues]):
            return
        if not (fault := self.fault_of(clues)):
            self.draft.extend(clues)
            self.draft.understood.append(f"{rule.name}, {_BASES['guess' if statement.guessed else 'text']}")
            self.assumed += [rule] if statement.named else []
        elif rule.bans:
            # A setter may have missed a mark. The other rules stand without this one.
            self.draft.unread.append(f'"{rule.name}", which was left out since {fault.rstrip(".")}')
        elif not statement.guessed:
            self.object(f'The rules seem to say "{rule.name}", but {fault}')

    def with_cells(self, clue: Fields) -> Fields:
        """A rule for a whole row or column gives its `kind` and `index`."""
        if "index" not in clue:
            return clue
        index, span = clue.pop("index"), range(1, self.draft.size + 1)
        return clue | {"cells": " ".join(f"r{index}c{i}" if clue["kind"] == "row" else f"r{i}c{index}" for i in span)}

    def bans(self, rule: Rule) -> Iterator[Fields]:
        """A negative constraint. "All dots" are those of the colours that the puzzle has or speaks of.

        An edge has room for one mark, so any mark exempts its pair.
        """
        drawn = {clue["type"] for clue in self.draft.clues if "cells" in clue}
        marks = [kind for kind in ("white-dot", "black-dot", "pair-sum") if kind in drawn]
        present = drawn & {"white-dot", "black-dot"}
        spoken = present | {s.rule.name for s in self.statements}
        for name in (name for name in rule.bans if name in spoken or not rule.if_present):
            stated = next((s for s in self.statements if s.rule.name == name), Statement(table().rules[name]))
            (clue,) = self.clues_for(stated.rule.clues, stated, [{}])
            if clue == {"type": "white-dot"} and not present and not rule.if_present:
                yield {"type": "non-consecutive"}
            elif not any(clue.items() <= other.items() and "negate" in other for other in self.keyed):
                skip = (
                    {"skip": " ".join(dict.fromkeys([str(clue["type"]), *marks]))}
                    if set(marks) - {clue["type"]}
                    else {}
                )
                yield clue | {"each": "pair", "negate": True} | skip

    def object(self, reason: str) -> None:
        self.draft.objection = self.draft.objection or reason

    def doubt(self, found: Sequence[Claim]) -> str:
        """With no stored solution to check the reading, a sentence that could overturn it is reason to decline."""
        if self.draft.solution:
            return ""
        stated = [clue for s in self.statements for clue in self.clues_for(s.rule.clues, s, [{}])]
        unconfirmed = {c["type"] for c in self.keyed if not any(s.items() <= c.items() for s in stated)}
        keys = [r for r in table().rules.values() if r.usual and r.clue_type in unconfirmed]
        by_hand = [claim.statement.rule for claim in found if claim.basis == "user"]
        for unread in (unread for unread in self.unread if not unread.strangers):
            speaks_of = partial(statements.speaks_of, unread.sentence)
            either = {rule.clue_type for rule in statements.alternatives(unread.sentence)}
            # The editor's own data say which clue is of which kind.
            if any(map(speaks_of, by_hand)) or (len(either) > 1 and either <= {c["type"] for c in self.keyed}):
                continue
            if unread.changes_rules or (not unread.guessed and any(map(speaks_of, [*self.assumed, *keys]))):
                return f"{_quoted(unread)} may change a rule, and the link has no stored solution to check against."
        placed = [claim.statement for claim in found]
        for statement in (s for s in self.statements if s.rule.on and not (s.named or s.guessed or s in placed)):
            if key := next((key for key in keys if key.on == statement.rule.on and key.on != ["line"]), None):
                return f"The editor's data say {key.name}, but the rules seem to say {_told(statement)}."
        return ""


def _names(shapes: Sequence[Shape]) -> dict[Shape, str]:
    """Each shape's look, with its colour's code where two colours would share a name."""
    shades = Counter(look for look, _ in {(shape.look, shape.colour) for shape in shapes})
    return {s: f"{s.look} {s.colour.code}" if s.colour and shades[s.look] > 1 else s.look for s in shapes}


def _told(statement: Statement) -> str:
    details = ", ".join(f"{key} {value}" for key, value in statement.settings.items())
    return f"{statement.rule.name} ({details})" if details else statement.rule.name


def _counted(name: str, count: int) -> str:
    return f"{name} (x{count})" if count > 1 else name


def _quoted(unread: Unread) -> str:
    sentence = f'"{excerpt(unread.sentence, _LONGEST_QUOTE)}"'
    words = listed(f'"{excerpt(word)}"' for word in unread.strangers) if unread.strangers else ""
    return f"{words} in {sentence}" if words else sentence
