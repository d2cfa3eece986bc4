"""The names, ratings and lessons of this family."""

from stepsolver.model.deduction import Technique

REPEAT_OPPOSITE = Technique(
    "repeat-opposite",
    "A repeat means opposite shades",
    2.0,
    "Values on a renban or nabner all differ. Two of its cells with the same digit must therefore differ in shade.",
)
CLOSE_OPPOSITE = Technique(
    "nabner-opposite",
    "Close digits on a nabner",
    3.0,
    "Two digits that are equal or consecutive cannot share a shade on a nabner, for their values would be too close. "
    "They have opposite shades, even while neither shade is known.",
)
TOO_FAR_APART = Technique(
    "too-far-apart",
    "Too far apart",
    3.2,
    "With opposite signs, the digits a and b span a + b + 1 values. If a renban is shorter than that, the two cells "
    "share a shade.",
)
LINE_SHADES = Technique(
    "line-shades",
    "Shades tied by a clue",
    3.8,
    "Read a clue once for each shade of one of its cells. If another cell follows that shade both times, the two are "
    "alike; if it takes the other both times, they are opposite.",
)
RELATED_DIGITS = Technique(
    "related-digits",
    "Related shades limit digits",
    3.9,
    "Cells known to be alike or opposite can be shaded in only two ways. A candidate that their clue allows in "
    "neither way goes, before any shade is known. Alike cells on a nabner, for one, never hold consecutive digits.",
)
LINKED_SHADE = Technique(
    "linked-shade",
    "Shade across a link",
    1.2,
    "Some clues say that their cells are alike in shade, or opposite. One known shade then gives the others.",
)
SHADE_CLUSTER = Technique(
    "shade-cluster",
    "Cluster of linked shades",
    1.4,
    "Clues that make cells alike or opposite join up where they share a cell. The whole cluster can then be shaded in "
    "only two ways, which is worth marking before either is known.",
)
PAIR_SHADES = Technique(
    "pair-shades",
    "Shades of a pair",
    2.6,
    "When a rule on two cells depends on their shades, try the digits with the cells alike and with them opposite. If "
    "nothing fits one way, the cells are related the other way.",
)
KNOWN_PARTNER = Technique(
    "known-partner",
    "Partner of a known digit",
    1.7,
    "A dot, a sum or a line ties a cell to its neighbour. Once one digit is known, the neighbour keeps only the "
    "candidates that may stand beside it.",
)
NO_PARTNER = Technique(
    "no-partner",
    "Digit with no partner",
    2.0,
    "Some digits can stand beside nothing under a rule. With the digits 1 to 9, a black dot never touches 5, 7 or 9, "
    "and a whisper never holds 5.",
)
PARTNERS = Technique(
    "partners",
    "Partners",
    2.4,
    "Each candidate of a linked cell needs a partner among the candidates of the next. One without a partner goes, "
    "which may in turn leave a candidate further along without one.",
)
CONDITION_FAILS = Technique(
    "condition-fails",
    "A condition that cannot hold",
    2.4,
    "Some rules bind two cells only under certain shades. If the digits cannot obey the rule, the cells are not "
    "shaded in that way.",
)
EQUAL_CELLS = Technique(
    "equal-partners",
    "Equal partners",
    2.0,
    "Mirrored cells of a palindrome and matching cells of a clone are equal. Whatever one cannot be, the other cannot "
    "be either.",
)
THERMOMETER = Technique(
    "thermometer",
    "Rising values",
    2.0,
    "Along a thermometer or across an inequality, each cell lies above the least that the one before can be, and "
    "below the most that the one after can be. Count up from the low end and down from the high end.",
)
POLARITY = Technique(
    "whisper-polarity",
    "Whisper polarity",
    2.4,
    "When neighbours must differ by more than half the range, two low digits never touch, nor do two high ones. The "
    "line alternates, so one cell known to be low or high decides them all.",
)
PARITY = Technique(
    "alternating-parity",
    "Alternating parity",
    2.4,
    "Consecutive digits are one odd and one even, as are neighbours on a parity line. Along such links parity "
    "alternates, so one cell's parity decides them all.",
)
SHORE = Technique(
    "shore",
    "Shore",
    1.7,
    "Under the fortress rule, an unshaded cell is larger than each shaded cell beside it. So it exceeds the least "
    "that they can be, and they stay below the most that it can be.",
)
SHORE_EXTREMES = Technique(
    "shore-extremes",
    "Ones and nines on a shore",
    2.0,
    "The smallest digit exceeds nothing, so if it is unshaded its neighbours are too. Nothing exceeds the largest, so "
    "if it is shaded its neighbours are too. Either digit may still have either shade.",
)
SHORE_ORDER = Technique(
    "shore-order",
    "Land climbs, water sinks",
    2.4,
    "Under the fortress rule, a larger neighbour of an unshaded cell is unshaded, and a smaller neighbour of a shaded "
    "cell is shaded. This also limits which digits a cell of unknown shade can have in each shade.",
)
COMPARISON_CHAIN = Technique(
    "comparison-chain",
    "Shade along a comparison",
    2.4,
    "Where another clue makes digits rise from cell to cell, the fortress rule carries shade along it. After an "
    "unshaded cell all are unshaded, and before a shaded cell all are shaded.",
)
SHORE_COUNT = Technique(
    "shore-count",
    "Shore count",
    3.0,
    "Neighbours that see each other need different digits. An unshaded cell beside three such shaded cells must leave "
    "three digits below its own, and a shaded cell must leave room above in the same way.",
)
WATER_NINE = Technique(
    "water-nine",
    "Largest digit in water",
    3.0,
    "Nothing exceeds the largest digit, so if it is shaded its neighbours are too. Each cell diagonal to it is then "
    "unshaded, or a 2x2 block would be wholly shaded.",
)
WINDOW_PEAK = Technique(
    "window-peak",
    "Peak of a block",
    3.6,
    "Every 2x2 block has an unshaded cell, and the largest of those exceeds both its neighbours in the block, "
    "whatever their shade. If only one cell can be that peak, it is.",
)
CROWDED_PARTNERS = Technique(
    "crowded-partners",
    "Partners that see each other",
    3.0,
    "When the cells linked to a cell see each other, they need different digits. A candidate with too few partners "
    "goes: a 4 on a whisper needs a 9 on both sides, so it cannot lie between cells of one house.",
)
LINK_POINTING = Technique(
    "link-pointing",
    "Digit that linked cells need",
    3.0,
    "Linked cells may be unable to do without some digit: a black dot among 2, 4 and 8 always has the 4. A cell that "
    "sees all its places among them cannot hold it.",
)
THERMO_ZERO = Technique(
    "signed-thermometer",
    "Thermometer across zero",
    3.6,
    "A thermometer with negative values passes the small digits twice, once in each sign. A cell denies its digit in "
    "both signs to the cells that it sees, and that may leave too few values for the climb.",
)
DOT_RUN = Technique(
    "dot-run",
    "Run of dots",
    3.2,
    "Cells that see each other cannot return to a digit, so a run of dots among them rises or falls steadily. A "
    "cluster of dots often has only a few fillings, and a candidate in none of them goes.",
)
DENIED_DIGIT = Technique(
    "denied-digit",
    "No place left in a house",
    3.6,
    "A candidate rules digits out of the cells linked to it, as well as its own digit out of the cells that it sees. "
    "If that covers all of a house's places for some digit, the candidate goes.",
)
WHEREVER = Technique(
    "linked-places",
    "Wherever a digit goes",
    3.8,
    "A house must put each digit somewhere. If every place for it, with what it forces on linked cells, rules out "
    "the same candidate, that candidate goes. With no consecutive neighbours, a 5 in one of two adjacent cells keeps "
    "4 and 6 out of both.",
)
EQUAL_SIGHT = Technique(
    "equal-sight",
    "Equal cells share what they see",
    3.6,
    "Two cells that must be equal act as one cell that sees all that either sees. If between them they see every "
    "place for a digit in some house, neither holds it.",
)
