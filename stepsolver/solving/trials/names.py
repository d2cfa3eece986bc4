"""The techniques that trials are filed under, and how a trial is rated."""

from stepsolver.model.deduction import ASSUME, SEARCH_RATING, Technique

CONVENTION = Technique(
    "convention",
    "Naming the shades",
    1.0,
    "If swapping the two shades gives the same puzzle, it turns any solution into another. So one cell's shade may be "
    "chosen freely, once. Pick a cell that is tied to many others.",
)
ONE_RULE = Technique(
    "one-rule",
    "Breaks a rule at once",
    4.2,
    "Some candidates break a rule just by being entered, with nothing to follow up: they leave a clue no way to be "
    "met, or a digit no place.",
)
SHADE_WHAT_IF = Technique(
    "shade-what-if",
    "What if (shade)",
    5.0,
    "Suppose that a cell has one shade, and follow what that forces for a few steps. If a rule breaks, the cell has "
    "the other shade.",
)
DIGIT_WHAT_IF = Technique(
    "digit-what-if",
    "What if (digit)",
    5.0,
    "Suppose that a cell holds one of its candidates, and follow what that forces for a few steps. If a rule breaks, "
    "remove the candidate.",
)
EITHER_WAY = Technique(
    "either-way",
    "Either way",
    5.0,
    "List every way that something can be: a cell's shade, its digit, or a digit's place in a house. Follow each for "
    "a few steps. Whatever comes out in every case is true.",
)
IMPLICATION = Technique(
    "implication",
    "Implication",
    7.8,
    "Suppose something and follow it for a few steps, not to a broken rule but to a result worth remembering: if this, "
    "then that. A later what-if that would be too long to hold in the head can then cite it.",
)
BIFURCATION = Technique(
    "bifurcation",
    "Bifurcation",
    8.5,
    "A trial too long to hold in the head: make a supposition and solve on until a rule breaks. It is sound, and is "
    "shown in full, but it is used only when nothing shorter was found.",
)
NESTED_BIFURCATION = Technique(
    "nested-bifurcation",
    "Nested bifurcation",
    9.5,
    "A long trial that itself gets stuck and needs further trials inside it. Few people would solve this way; the "
    "setter probably had an insight that this solver lacks.",
)
SEARCH = Technique(
    "search",
    "Computer search",
    SEARCH_RATING,
    "No argument short enough to show was found, so a SAT solver established one fact. This is not reasoning that a "
    "person can follow, only a way to get the path moving again.",
)
TECHNIQUES = (
    CONVENTION,
    ASSUME,
    ONE_RULE,
    SHADE_WHAT_IF,
    DIGIT_WHAT_IF,
    EITHER_WAY,
    IMPLICATION,
    BIFURCATION,
    NESTED_BIFURCATION,
    SEARCH,
)

_SHORT, _LONG_WHAT_IF = 7, 7.0
_LENGTH_SURCHARGES = (16, 24, 32, 48, 64, 96, 128, 192)


def rate(technique: Technique, length: int) -> float:
    """A trial's rating from its number of sub-steps. It is never rated below its hardest sub-step either.

    What-ifs are only short or long. Finer grades would vary with the way that the grid is turned.
    """
    if technique in (SHADE_WHAT_IF, DIGIT_WHAT_IF, EITHER_WAY) and length > _SHORT:
        return _LONG_WHAT_IF
    return round(technique.rating + 0.1 * sum(length > limit for limit in _LENGTH_SURCHARGES), 1)
