"""What is known of quantities, as badges for the board and as sentences."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stepsolver.model import quantities as q
from stepsolver.model.facts import Excludes, Fact
from stepsolver.model.grid import Grid
from stepsolver.model.quantities import Quantity
from stepsolver.path import Step
from stepsolver.reports.replay import named_cells
from stepsolver.words.phrases import capital, counted, listed
from stepsolver.words.quantities import is_within


class Look(NamedTuple):
    """The word on a badge, and for the legend an example of what follows it and what the two mean."""

    word: str
    example: str
    meaning: str


LOOKS: dict[type[Quantity], Look] = {
    q.IslandHeight: Look("▲", "≤6", "The height of any island at this cell: here, at most 6."),
    q.IslandSize: Look("size ", "≥3", "How many cells the island at this cell has: here, at least 3."),
    q.LowestValue: Look("low ", "2,3", "The lowest value on the renban from this cell: here, 2 or 3."),
    q.SegmentTotal: Look("sum ", "9…12", "The total of each run on the line from this cell: here, 9 to 12."),
    q.SightLength: Look("sees ", "≠2", "How many cells a clue sees in this direction: here, anything but 2."),
    q.UnknownValue: Look("", "A 9…12", "What an unknown can be: here, A is 9 to 12."),
    q.CaseHeld: Look("", "2 ways", "How many ways are left to satisfy the clue that starts at this cell."),
}
_MOST_LISTED = 2
_MOST_RECALLED = 3


class Badge(NamedTuple):
    """`label` is drawn, and `words` say the same in full. A `fresh` badge is what its step concludes or supposes."""

    variable: int
    label: str
    words: str
    fresh: bool


def mentioned(facts: Iterable[Fact]) -> list[Quantity]:
    return list(dict.fromkeys(fact.quantity for fact in facts if isinstance(fact, Excludes)))


def badges(step: Step) -> Iterator[Badge]:
    """The quantities that a step narrows or cites, as they stand after it. A trial leaves citing to its steps."""
    found = [fact for fact in step.deduction.conclusions if isinstance(fact, Excludes)]
    narrowed = mentioned(found)
    for quantity in mentioned([*found, *(() if step.steps else step.deduction.premises)]):
        mask = step.before[quantity.variable]
        for fact in found:
            mask &= ~fact.mask if fact.quantity is quantity else mask
        words = f"{capital(is_within(step.board, quantity, mask))}." if mask else "No value is left."
        yield Badge(quantity.variable, label(quantity, mask), words, quantity in narrowed)


def label(quantity: Quantity, mask: int) -> str:
    """As in "▲≤6". Where the values are too scattered to list, it gives only their bounds."""
    if isinstance(quantity, q.CaseHeld):
        return f"{mask.bit_count()} way{'s' * (mask.bit_count() != 1)}"
    possible = quantity.full & ~1 if isinstance(quantity, q.IslandHeight) else quantity.full
    word, values, gone = LOOKS[type(quantity)].word, quantity.values(mask & possible), quantity.values(possible & ~mask)
    if isinstance(quantity, q.UnknownValue):
        word = f"{quantity.unknown.name} "
    if not values:
        return f"{word.strip()} none"
    if len(values) <= _MOST_LISTED:
        return f"{word.strip()} {','.join(map(str, values))}"
    if not gone or gone[-1] < values[0]:
        return f"{word}≥{values[0]}"
    if gone[0] > values[-1]:
        return f"{word}≤{values[-1]}"
    return f"{word}≠{gone[0]}" if len(gone) == 1 else f"{word.strip()} {values[0]}…{values[-1]}"


def legend(steps: Iterable[Step]) -> list[Look]:
    kinds = {type(quantity) for step in steps for quantity in mentioned(step.deduction.conclusions)}
    return [look for kind, look in LOOKS.items() if kind in kinds]


def with_recall(step: Step) -> str:
    """A step's text for a format with no board. It also gives the quantities that it cites without naming them."""
    text, cited = step.text, [] if step.steps else mentioned(step.deduction.premises)
    if not cited:
        return text
    cited = [one for one in cited if not (isinstance(one, q.UnknownValue) and f"{one.unknown.name} is " in text)]
    cells = named_cells(step)
    unnamed = [one for one in cited if not (one.cell in cells if _of_an_island(one) else one.rule.source.name in text)]
    clauses = [is_within(step.board, one, step.before[one.variable]) for one in unnamed[:_MOST_RECALLED]]
    others = f", and {counted(len(unnamed) - len(clauses), 'more such fact')}" * (len(unnamed) > len(clauses))
    return f"{text} (From earlier: {'; '.join(clauses) if others else listed(clauses)}{others}.)" if clauses else text


def known(grid: Grid) -> list[str]:
    """A sentence for each quantity that is narrowed. The grid itself shows that a shaded cell is on no island."""
    board, masks = grid.board, grid.masks
    return [
        f"{capital(is_within(board, one, mask))}."
        for one in grid.rules.quantities
        if (mask := masks[one.variable]) not in (0, one.full)
        and not (_of_an_island(one) and board.shade_of(masks[one.cell]))
    ]


def _of_an_island(quantity: Quantity) -> bool:
    return isinstance(quantity, q.IslandHeight | q.IslandSize)
