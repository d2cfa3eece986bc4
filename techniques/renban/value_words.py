"""Sentences about which sets of values a renban or nabner can hold."""

from collections.abc import Iterable, Sequence

from stepsolver.model.bitset import bitset, members
from stepsolver.model.deduction import Marks, Technique
from stepsolver.model.facts import Fact, plainest
from stepsolver.techniques.renban import catalogue
from stepsolver.techniques.renban.line import Limit, Line, Sets
from stepsolver.techniques.renban.shapes import Shapes
from stepsolver.words.clauses import LONGEST, joined
from stepsolver.words.phrases import capital, counted, listed, named

MOST_LISTED = 3


class Grounds:
    """The few limits that rule out the shapes in `unwanted`, and the shapes that those leave."""

    def __init__(self, line: Line, shapes: Shapes, limits: Iterable[Limit], unwanted: int) -> None:
        self.line, self.shapes = line, shapes
        offered = [part for limit in limits for part in _singly(shapes, limit)]
        plain = [limit for limit in offered if limit.kind in ("needs", "lacks")]
        unwanted &= shapes.all
        self.limits = _cover(offered if _left(plain, unwanted) else plain, unwanted)
        self.left = _left(self.limits, shapes.all)
        self.kinds = {limit.kind for limit in self.limits}
        self.it = "the line" if self.limits else "it"
        """The subject of a result. After the limits, "it" would seem to mean their last cell."""

    @property
    def marks(self) -> Marks:
        houses = dict.fromkeys(limit.house.cells for limit in self.limits if limit.house)
        return Marks(areas=tuple(houses), cells=tuple(self._cells(x for x in self.limits if x.kind == "needs")))

    def premises(self) -> list[Fact]:
        """What the cells must lack for the limits to hold. Claims of houses are not covered."""
        line, scale = self.line, self.line.scale
        gone = dict.fromkeys(line.cells, scale.mask[self._levels("lacks")])
        for limit in self.limits:
            for i in limit.positions:
                gone[line.cells[i]] |= scale.mask[(limit.shade or scale.everything) & ~limit.levels]
            for level, spots in zip(members(limit.levels), limit.places, strict=False):
                for cell in (cell for i, cell in enumerate(line.cells) if not spots >> i & 1):
                    gone[cell] |= scale.mask[1 << level]
        return [fact for cell, mask in gone.items() if mask for fact in plainest(line.board, cell, mask)]

    def technique(self, otherwise: Technique) -> Technique:
        """The name of a step that rests on these limits: the harder of its own and theirs."""
        once = catalogue.CROSSING_ZERO if self.line.scale.signed and not self.line.spaced else None
        names = {"once": once or catalogue.HOUSE_PIGEONHOLE, "house": catalogue.HOUSE_PIGEONHOLE}
        names |= {"claims": catalogue.LINE_CLAIMING, "block": catalogue.LINE_BLOCK}
        found = [otherwise, *(name for kind, name in names.items() if kind in self.kinds)]
        return max(found, key=lambda technique: technique.rating)

    def sentence(self, result: str, then: str = "") -> str:
        """The line's rule, the limits and a clause that follows from them, then any further sentence."""
        text = self._in_full(result, then)
        if len(text) <= LONGEST or not self.limits:
            return text
        return f"{_rule(self.line)}. With its candidates{self._houses()}, {result}. {then}".strip()

    def always(self, has: str, then: str = "") -> str:
        """Like `sentence`, for something that every remaining shape has. It says first which shapes those are."""
        line, count = self.line, self.left.bit_count()
        if not self.limits and count > 1:
            return f"{_rule(line)}, and every such {_shape_noun(line)} has {has}. {then}".strip()
        if count <= (MOST_LISTED - 1 if line.spaced else MOST_LISTED + 1):
            turn = {1: ", including", 2: ". Either way it has"}.get(count, ". Each of those has")
            result = f"{self.it} can only hold {shape_names(line, self.shapes.chosen(self.left))}{turn} {has}"
        elif line.spaced or self.shapes.reach(self.left) == line.scale.everything:
            result = f"every {_shape_noun(line)} that fits has {has}"
        else:
            within = line.scale.spans(self.shapes.reach(self.left))
            result = f"{self.it} lies within {within}, and every range that fits has {has}"
        text = self._in_full(result, then)
        return text if len(text) <= LONGEST else self.sentence(f"{self.it} has {has}", then)

    def _in_full(self, result: str, then: str) -> str:
        because = f". {capital(joined(self._clauses()))}" if self.limits else ""
        return f"{_rule(self.line)}{because}, so {result}. {then}".strip()

    def _houses(self) -> str:
        houses = listed(dict.fromkeys(limit.house.name for limit in self.limits if limit.house))
        return (
            f" and those of {houses}" if houses else ", and no digit twice in a house" if "once" in self.kinds else ""
        )

    def _cells(self, limits: Iterable[Limit]) -> list[int]:
        return list(dict.fromkeys(self.line.cells[i] for limit in limits for i in limit.positions))

    def _levels(self, kind: str) -> int:
        return bitset(level for limit in self.limits if limit.kind == kind for level in members(limit.levels))

    def _clauses(self) -> list[str]:
        scale = self.line.scale
        clauses = list(dict.fromkeys(self._clause(x) for x in self.limits if x.kind not in ("lacks", "once")))
        if lacking := self._levels("lacks"):
            clauses.append(f"none of its cells can take {scale.describe(lacking)}")
        if once := self._levels("once"):
            clauses.append(
                f"two {listed((f'{digit}s' for digit in scale.digits_in(once)), 'or')} on it would see each other"
            )
        return clauses

    def _clause(self, limit: Limit) -> str:
        board, scale, count = self.line.board, self.line.scale, len(limit.positions)
        if limit.kind == "block":
            return self._block(limit)
        if limit.house is None:
            cells = named(board, self._cells([limit]), most=5)
            return f"{cells} {scale.holding(limit.levels, count > 1)}"
        if limit.kind == "claims":
            digits = sorted(x.rank + board.low for x in self.limits if x.kind == "claims" and x.house == limit.house)
            return f"the {listed(digits)} of {limit.house.name} {'lie' if digits[1:] else 'lies'} on it"
        others = _left((other for other in self.limits if other is not limit), self.shapes.all)
        whole = others & self.shapes.with_digits[scale.everything, count] == self.left
        among = "" if whole else f" without {scale.describe(self.shapes.reach(others) & ~limit.levels)}"
        return f"its cells in {limit.house.name} need {counted(count, 'different digit')}{among}"

    def _block(self, limit: Limit) -> str:
        line, positions = self.line, limit.positions
        blocks = blocks_named(line, [positions[start : start + 4] for start in range(0, len(positions), 4)])
        verb = "each need" if positions[4:] else "needs"
        if self.shapes.meeting[limit.shade] == limit.allows or positions[4:]:
            return f"{blocks} {verb} {'both shades' if line.block_needs[1:] else 'an unshaded cell'}"
        needs = (other for other in self.limits if other.kind == "block" and other.positions == positions)
        return f"{blocks} needs {listed(map(self._block_cell, needs))}"

    def _block_cell(self, limit: Limit) -> str:
        line = self.line
        shade = line.board.shade_word(limit.shade == line.scale.levels[line.board.shaded])
        return f"one {shade} cell ({line.scale.say(limit.levels) if limit.levels else 'which it cannot have'})"


def blocks_named(line: Line, blocks: Sequence[Sequence[int]]) -> str:
    corners = named(line.board, (line.cells[block[0]] for block in blocks))
    return f"the 2x2 block{'s' * (len(blocks) > 1)} at {corners}"


def line_cells(line: Line, positions: int, last: str = "and") -> str:
    """Some of a line's cells, by name or, when they are many, by house."""
    cells = [line.cells[i] for i in members(positions)]
    for part in line.parts if len(cells) > 4 else ():
        if not part.bits & ~positions and (positions ^ part.bits).bit_count() < 3:
            rest = [line.board.names[line.cells[i]] for i in members(positions ^ part.bits)]
            return listed([f"its cells in {part.house.name}", *rest], last)
    return named(line.board, cells, last, most=8)


def _unit(line: Line) -> str:
    return "digit" if line.scale.plain else "value"


def _shape_noun(line: Line) -> str:
    return "set" if line.spaced else "range"


def _rule(line: Line) -> str:
    count, unit = len(line.cells), _unit(line)
    holds = f"{counted(count, unit)} with gaps between" if line.spaced else counted(count, f"consecutive {unit}")
    return f"{capital(line.source.name)} holds {holds}"


def shape_name(line: Line, shape: int) -> str:
    """As in "2 to 6" or "{1, 3, 7}"."""
    values = line.scale.values_in(shape)
    return "{" + ", ".join(map(str, values)) + "}" if line.spaced else f"{values[0]} to {values[-1]}"


def shape_names(line: Line, shapes: Sequence[int]) -> str:
    return listed((shape_name(line, shape) for shape in shapes), "or")


def remaining(grounds: Grounds, unwanted: int) -> str:
    """What the limits leave, as a clause that shows the levels in `unwanted` to be out."""
    line, shapes, left = grounds.line, grounds.shapes, grounds.left
    if not left:
        return f"{grounds.it} cannot be filled"
    if left.bit_count() <= (MOST_LISTED if line.spaced else 1):
        return f"{grounds.it} can only hold {shape_names(line, shapes.chosen(left))}"
    if line.spaced:
        return f"{line.scale.describe(unwanted)} would leave too little room for the rest"
    return f"{grounds.it} lies within {line.scale.spans(shapes.reach(left))}"


def barring(line: Line, sets: Sets, targets: Sequence[tuple[int, int]]) -> tuple[str, Marks]:
    """Which cells bar the levels of `targets`, pairs of a position and a level, from the rest of the line."""
    bars, chosen = [line.barred_by(own) for own in sets], list[int]()
    barred = bitset(level for _, level in targets)
    while targets:
        covered = [[(i, level) for i, level in targets if i != j and bar >> level & 1] for j, bar in enumerate(bars)]
        chosen.append(best := max(range(len(sets)), key=lambda j: len(covered[j])))
        targets = [target for target in targets if target not in covered[best]]
    facts = joined([f"{line.board.names[line.cells[j]]} {line.scale.holding(sets[j])}" for j in sorted(chosen)])
    rule = f"no two {_unit(line)}s are equal or consecutive" if line.spaced else f"no {_unit(line)} repeats"
    bar = ". Together they bar" if chosen[1:] else ", which bars"
    effect = f"{bar} {line.scale.say(barred, 'and')} from the other cells" if line.spaced else ""
    return f"On {line.source.name} {rule}. {facts}{effect}.", Marks(cells=tuple(line.cells[j] for j in chosen))


def _singly(shapes: Shapes, limit: Limit) -> list[Limit]:
    if limit.kind != "lacks":
        return [limit]
    return [Limit(~shapes.having[level], "lacks", 1 << level) for level in members(limit.levels)]


def _left(limits: Iterable[Limit], choice: int) -> int:
    for limit in limits:
        choice &= limit.allows
    return choice


def _cover(limits: list[Limit], unwanted: int) -> list[Limit]:
    chosen: list[Limit] = []
    while limits and (left := _left(chosen, unwanted)):
        best = min(limits, key=lambda limit: ((left & limit.allows).bit_count(), limit.levels.bit_count()))
        if left & best.allows == left:
            break
        chosen.append(best)
    goal = _left(chosen, unwanted)
    for limit in chosen.copy():
        if _left(rest := [other for other in chosen if other is not limit], unwanted) == goal:
            chosen = rest
    return chosen
