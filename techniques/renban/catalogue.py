"""The names, ratings and lessons of this family."""

from stepsolver.model.deduction import Technique

LINE_REPEAT = Technique(
    "line-repeat",
    "No repeated value",
    2.0,
    "A renban never repeats a value, so a known value leaves the rest of the line. Where shading changes values, the "
    "same digit may still return in the other shade.",
)
NABNER_EXCLUSION = Technique(
    "nabner-exclusion",
    "Nabner exclusion",
    2.0,
    "A value on a nabner bars itself and the values on either side from the whole line. A cell that is not yet known "
    "still bars whatever all its candidates bar: a cell that is 4 or 5 bars both.",
)
RENBAN_RANGE = Technique(
    "renban-range",
    "Renban range",
    2.6,
    "A renban holds one unbroken range of values, as long as the line. Drop each range in which some cell has no "
    "candidate, or which has a value that no cell can take. Candidates outside all the remaining ranges go.",
)
FULL_NABNER = Technique(
    "full-nabner",
    "Full nabner",
    2.6,
    "A nabner that is as long as the values allow must take every second one, from the least to the greatest. "
    "Five cells with the digits 1 to 9 hold the odd digits; nine cells with values from -8 to 8 hold the even ones.",
)
LINE_PLACE = Technique(
    "line-place",
    "Only place on a line",
    2.8,
    "A value that lies in every set which a renban or nabner can still hold is somewhere on the line. If only one "
    "cell can take it, that cell does.",
)
LINE_POINTING = Technique(
    "line-pointing",
    "Digit a line must hold",
    2.8,
    "When every set that a renban or nabner can still hold has some digit, that digit is on the line. A cell that "
    "sees all its places there cannot hold it.",
)
LONG_RENBAN = Technique(
    "long-renban",
    "Long renban",
    2.8,
    "A renban through positive and negative values is forced by its length alone to hold the small digits. With "
    "values from -8 to 8, nine cells hold 0 to 4, and seventeen hold one 0 and every other digit in both shades.",
)
CROSSING_ZERO = Technique(
    "crossing-zero",
    "Crossing zero",
    3.0,
    "A renban has both signs only if it holds -1, 0 and 1, and then repeats each digit up to its shorter end. If it "
    "cannot hold a 0 and two 1s, its cells other than a 0 all have one shade.",
)
LINE_CLAIMING = Technique(
    "line-claiming",
    "Digit a house puts on a line",
    3.2,
    "When all of a house's places for a digit lie on one renban or nabner, the line holds that digit. Only the sets "
    "of values that include it remain.",
)
NABNER_PACKING = Technique(
    "nabner-packing",
    "Nabner packing",
    3.4,
    "Each value on a nabner needs a gap beside it, so only so many fit among the candidates. A value goes if taking "
    "it would leave too little room for the other cells.",
)
LINE_SUBSET = Technique(
    "line-subset",
    "Subset on a line",
    3.4,
    "A renban or nabner uses each of its values once, as a house does its digits. Cells that have only as many values "
    "as cells use them up, and values that have only as many places as values fill them.",
)
HOUSE_PIGEONHOLE = Technique(
    "line-pigeonhole",
    "One copy to a house",
    3.8,
    "A line with signed values may hold a digit twice, but each house holds it once. So the line's cells in one house "
    "need that many different digits, and the two copies of a digit lie in cells that do not see each other.",
)
LINE_BLOCK = Technique(
    "line-block",
    "A line over a 2x2 block",
    3.8,
    "A 2x2 block that lies wholly on a line cannot be one shade, so the line has a value of each shade there. With "
    "signed values, a renban that covers a block must reach 0, and if it stops there the 0 is in the block.",
)
LINE_COVER = Technique(
    "line-cover",
    "Lines use up a digit",
    4.4,
    "Several lines may each need the same digit. If all their places for it lie in only as many houses as the copies "
    "needed, each of those houses has its copy on a line, and nowhere else.",
)
