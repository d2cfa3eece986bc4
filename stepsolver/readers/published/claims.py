"""Which shapes each statement is about."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from stepsolver.readers.published.colours import FAR, Colour
from stepsolver.readers.published.phrases import table
from stepsolver.readers.published.shape import Shape
from stepsolver.readers.published.statements import Statement

Basis = Literal["text", "guess", "look", "user"]

_NEAR = 45
"""Degrees of hue by which a colour may miss the word for it, if no other colour fits that word better."""
_NO_LOOK = ("hollow thermometer", "drawn cage")


class Claim(NamedTuple):
    statement: Statement
    shapes: tuple[Shape, ...]
    basis: Basis


class Canvas:
    """The shapes, and which drawings have been claimed as what kind of shape."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self.shapes = shapes
        self.claimed: set[int] = set()
        self.ends: set[int] = set()

    def free(self, kinds: Sequence[str], shares: bool = False) -> list[Shape]:
        taken = self.claimed if shares else self.claimed | self.ends
        return [shape for shape in self.shapes if shape.kind in kinds and not shape.parts & taken]

    def take(self, shapes: Sequence[Shape]) -> None:
        self.claimed.update(*(shape.parts for shape in shapes))
        self.ends.update(*(shape.ends for shape in shapes))

    def kinds(self) -> list[str]:
        return list(dict.fromkeys(shape.kind for shape in self.shapes))

    def left(self) -> Iterator[Shape]:
        """What is still free, with each drawing in one shape only."""
        for kind in self.kinds():
            shapes = self.free([kind])
            self.take(shapes)
            yield from shapes


def by_text(canvas: Canvas, statements: Sequence[Statement]) -> Iterator[Claim]:
    """A guess takes a colour that no other statement names, or else what the others leave."""
    firm = [statement for statement in statements if not statement.guessed]
    named = {word for statement in firm for word in statement.colours}
    early = [s for s in statements if s.guessed and s.colours and named.isdisjoint(s.colours)]
    yield from _by_kind(canvas, [*firm, *early])
    yield from _by_kind(canvas, [statement for statement in statements if statement.guessed and statement not in early])


def _by_kind(canvas: Canvas, statements: Sequence[Statement]) -> Iterator[Claim]:
    """Shapes made of several drawings go first, so a thermometer's stem is not taken for a grey line."""
    order = canvas.kinds()
    groups: dict[tuple[str, ...], list[Statement]] = {}
    for statement in statements:
        if kinds := tuple(kind for kind in statement.rule.on if kind in order):
            groups.setdefault(kinds, []).append(statement)
    for kinds in sorted(groups, key=lambda kinds: min(map(order.index, kinds))):
        others = [word for s in statements if s.rule.on == ["line"] and s not in groups[kinds] for word in s.colours]
        claims = list(_shared_out(canvas, kinds, groups[kinds], others))
        for claim in claims:
            canvas.take(claim.shapes)
        yield from claims


def _shared_out(
    canvas: Canvas, kinds: Sequence[str], statements: Sequence[Statement], line_colours: Sequence[str]
) -> Iterator[Claim]:
    """Colours that the text names go to their statements. The rest go to those that name none."""
    free = canvas.free(kinds, any(statement.rule.shares for statement in statements))
    drawn = list(dict.fromkeys(shape.colour for shape in free))
    stated = _meanings([word for statement in statements for word in statement.colours], drawn)
    rest = [colour for colour in drawn if colour not in stated]
    if kinds[0].startswith("line between"):
        rest = [colour for colour in rest if colour not in _meanings(line_colours, rest)] or rest
    vague = [s for s in statements if not any(word in words for word in s.colours for words in stated.values())]
    usual = _meanings([word for s in vague for word in s.rule.usual if word != "any"], rest)
    for statement in statements:
        if statement not in vague:
            own = [colour for colour, words in stated.items() if set(words) & set(statement.colours)]
        elif statement.colours and drawn != [None] and (stated or len(vague) > 1 or kinds[0] in ("line", "dot")):
            own = drawn if len(drawn) == len(statements) == 1 and not statement.guessed else []
        elif len(statements) == 1 and (kinds[0] != "dot" or len(drawn) == 1):
            own = rest
        elif len(vague) > 1 or kinds[0] == "dot":
            own = [colour for colour, words in usual.items() if set(words) & set(statement.rule.usual)]
            if not (own or statement.named or kinds[0] == "dot") and (len(drawn) == 1 or not statement.rule.usual):
                own = [colour for colour in rest if colour not in usual or len(drawn) == 1] or drawn
        else:
            own = rest or ([] if statement.named else drawn)
        allowed = canvas.free(kinds, statement.rule.shares)
        if shapes := tuple(shape for shape in allowed if shape.colour in own):
            yield Claim(statement, shapes, "guess" if statement.guessed else "text")


def _meanings(words: Sequence[str], drawn: Sequence[Colour | None]) -> dict[Colour | None, list[str]]:
    """The words for each colour. Setters are loose with them: "pink" is often purple, and "orange" gold."""
    pairs = sorted((c.distance(word), word, c) for word in set(words) for c in drawn if c)
    meant: dict[Colour | None, list[str]] = {}
    used = set()
    for distance, word, colour in pairs:
        if word not in used and colour not in meant and distance < _NEAR:
            meant[colour] = [word]
            used.add(word)
    for distance, word, colour in pairs:
        kin = any(other and other.name == colour.name and word in meant[other] for other in meant)
        if colour not in meant and distance < FAR and (distance < 1 or kin):
            meant[colour] = [word]
        elif word not in used and distance < _NEAR / 2:
            meant.setdefault(colour, []).append(word)
            used.add(word)
    return meant


def by_look(canvas: Canvas) -> Iterator[Claim]:
    """What a shape means when nothing says otherwise: a line from a bulb is a thermometer."""
    for kind in (kind for kind in canvas.kinds() if kind not in _NO_LOOK):
        for rule in (rule for rule in table().rules.values() if kind in rule.on and rule.usual):
            shapes = tuple(
                shape
                for shape in canvas.free([kind])
                if not shape.note and ("any" in rule.usual or (shape.colour and shape.colour.name in rule.usual))
            )
            if shapes:
                canvas.take(shapes)
                yield Claim(Statement(rule), shapes, "look")
