"""Wordings of the rules, and twists that must not pass for them."""

import pytest

from stepsolver.clues.registry import BUILT_IN
from stepsolver.readers.published import statements
from stepsolver.readers.published.phrases import table


def told(text):
    found, unread = statements.read(text)
    assert unread == []
    rules = (s for s in found if s.rule.clue or s.rule.bans or s.rule.shading)
    return sorted({" ".join([*s.colours, s.rule.name, *map(str, s.settings.values())]) for s in rules})


WORDINGS = {
    "Normal sudoku rules apply.": [],
    "Cells a knight's move apart (in chess) can't hold the same digit.": ["anti-knight"],
    "Equal digits may not be a knight's or king's move apart.": ["anti-king", "anti-knight"],
    "Digits may not repeat at the same position in different boxes.": ["disjoint-groups"],
    "Orthogonally adjacent cells never hold consecutive digits.": ["non-consecutive"],
    "Renban: a magenta line holds a run of consecutive digits, in any order.": ["purple renban"],
    "Neighbouring digits on a green line differ by five or more.": ["green whisper 5"],
    "Orange lines are Dutch whispers, i.e. adjacent digits differ by at least 4.": ["orange whisper 4"],
    "No two digits on a gold line are consecutive. Digits do not repeat on a gold line.": ["gold nabner"],
    "Grey lines read the same forwards or backwards.": ["grey palindrome"],
    "Box borders cut a blue line into segments with equal totals.": ["blue region-sum"],
    "Any three adjacent cells on a peach line hold a low (1-3), a middle (4-6) and a high (7-9) digit.": [
        "peach entropic"
    ],
    "Any 3 adjacent digits on a teal line have one from 147, one from 258 and one from 369.": ["teal modular"],
    "Digits on a red line alternate between odd and even.": ["red parity"],
    "Digits equidistant from the centre of a lilac line sum to the central digit.": ["lavender zipper"],
    "Digits on a line lie strictly between the digits in the circles at its ends.": ["between"],
    "Thermometers rise from the bulb (e.g. 1, 4, 5).": ["thermo"],
    "Along a thermo digits increase or stay the same.": ["slow-thermo"],
    "An arrow's digits add up to the digit in its circle, and may repeat.": ["arrow"],
    "A white dot joins consecutive digits, not all dots are given.": ["white white-dot"],
    "Kropki (no negative constraint): digits joined by a white dot are consecutive.": ["black-dot", "white white-dot"],
    "Digits joined by a red dot are in a 1:3 ratio. All dots are given.": ["all dots are given", "red black-dot 3"],
    "Cells joined by an X or a V sum to 10 or 5 respectively.": ["v", "x"],
    "Adjacent digits never sum to 10.": ["no neighbours sum to 10"],
    "Digits in a cage do not repeat, and add up to the number in its corner (if given).": ["cage"],
    "Cages show their sums. Digits may repeat in a cage.": ["sum-cage"],
    "Grey circles/squares hold odd/even digits, respectively.": ["even", "odd"],
    "Digits in a circle appear in the four cells around it.": ["quad"],
    "Each marked diagonal contains every digit once.": ["diagonal"],
    "Clues outside the grid give the sum of the digits between the 1 and the 9.": ["sandwich"],
    "A clue outside gives the sum of the first X digits, where X is the first digit.": ["x-sum"],
    "Clues outside the grid show the sum along the indicated diagonal.": ["little-killer"],
    "A digit in a circle says how many circles contain that digit.": ["counting-circles"],
    "A circled digit shows how many times it appears in circles.": ["counting-circles"],
    "A grey line can be split into groups of cells that each add up to ten.": ["grey sum-line 10"],
    "Digits on a white line form an arithmetic sequence.": ["white sequence"],
    "Adjacent digits on a turquoise line all have the same difference.": ["teal same-difference"],
    "Digits on a line sum to a concatenation of the circled digits at its ends.": ["split-pea"],
    "The yellow box is a magic square.": ["yellow magic-square"],
    "A clue outside is the digit in the Nth cell, where N is the first digit.": ["numbered-room"],
    "Every 2x2 square has a low, a middle and a high digit.": ["global-entropy"],
    "Each main diagonal has only three different digits.": ["main anti-diagonals"],
    "Circles are unshaded, and count the number of shaded cells around them.": ["minesweeper shaded", "unshaded"],
    "Adjacent digits on an orange line are consecutive.": ["orange consecutive-neighbours"],
    "Digits across a green dot differ by at least 5.": ["green whisper-dot 5"],
    "<b>Anti-king</b><br>X &amp; V": ["anti-king", "v", "x"],
    "1-5-9 rules apply.": ["1-5-9 indexing"],
}


@pytest.mark.parametrize("text", WORDINGS)
def test_a_wording(text):
    assert told(text) == WORDINGS[text]


@pytest.mark.parametrize(
    "text",
    [
        "Digits on a green line do not differ by at least 5.",
        "Digits on a green line differ by at most 2.",
        "The digits on an arrow multiply to the digit in its circle.",
        "Digits on an arrow increase, and sum to the digit in its circle.",
        "Even digits a knight's move apart differ.",
        "A cage shows the sum of its largest and smallest digits.",
        "In box 5, digits a king's move apart differ.",
        "Exactly one thermometer is lying.",
        "Digits joined by an X sum to 11.",
        "Digits on a purple line are consecutive, except in row 1.",
    ],
)
def test_a_twist_is_reported_and_states_no_rule_for_certain(text):
    found, unread = statements.read(text)
    assert [(entry.sentence, entry.strangers) for entry in unread] == [(text, ())]
    assert all(statement.guessed for statement in found)


def test_a_few_unknown_words_are_passed_over_and_named():
    (statement,), (unread,) = statements.read("Digits on a wiggly green line differ by at least 5.")
    assert (statement.rule.name, statement.guessed, unread.strangers) == ("whisper", False, ("wiggly",))


def test_an_endless_text_is_reported_and_not_read():
    _, unread = statements.read("Thermometers rise, " * 5000 + "\n" + "Normal sudoku rules apply. " * 400)
    assert len(unread) == 2


def test_every_row_of_the_table_names_what_exists():
    rules = table().rules
    for rule in rules.values():
        assert {clue["type"] for clue in rule.clues} <= set(BUILT_IN), rule.name
        assert {*rule.stands_for, *rule.yields, *rule.bans} <= set(rules), rule.name
