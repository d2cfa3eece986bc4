"""Drawings and rules text together, as SudokuPad keeps them."""

import itertools
import json
from types import SimpleNamespace

import pytest

import stepsolver
from stepsolver.model.errors import PuzzleError
from stepsolver.readers import read_text, sources
from stepsolver.readers.convert import convert
from tests.readers.making import PUZZLE, SOLUTION, fpuzzles, link, sudokupad

GREY, GREEN, PURPLE, RED = "#CFCFCF", "#67F067", "#F067F0", "#E6261F"


def at(name):
    return [int(name[1]) - 0.5, int(name[3]) - 0.5]


def line(colour, cells):
    return {"color": colour, "wayPoints": [at(name) for name in cells.split()]}


def mark(centre, size=0.8, fill="#FFFFFF", border="#000000", **keys):
    place = at(centre) if isinstance(centre, str) else centre
    looks = {"backgroundColor": fill, "borderColor": border, "rounded": True}
    return {"center": place, "width": size, "height": size, **looks, **keys}


def text(centre, words):
    return {"center": centre, "text": words}


def document(rules="", givens="", solution="", **drawings):
    return sudokupad(givens, metadata={"rules": rules, "solution": solution}, **drawings)


def draft(*args, looks=None, **keys):
    return sources.understand(json.dumps(document(*args, **keys)), "test", looks or {})


def clues(*args, **keys):
    return [" ".join(map(str, clue.values())) for clue in draft(*args, **keys).clues]


def solved(*args, **keys):
    return stepsolver.solve(read_text(json.dumps(document(*args, **keys)), "test"))


LOOKS = {
    "a branching thermometer, drawn from its tip": (
        {
            "lines": [line(GREY, "r1c3 r1c1"), line(GREY, "r1c2 r2c2")],
            "underlays": [mark("r1c1", fill=GREY, border=GREY)],
        },
        ["thermo r1c1 r1c2 r1c3", "thermo r1c1 r1c2 r2c2"],
    ),
    "an arrow from a pill": (
        {
            "arrows": [{"color": GREY, "wayPoints": [[0.9, 1.5], [3.3, 1.5]]}],
            "overlays": [mark([0.5, 1], width=1.8)],
        },
        ["arrow r1c1 r1c2 r2c2 r3c2 r4c2 2"],
    ),
    "a line between circles": (
        {"lines": [line(GREY, "r5c1 r5c4")], "overlays": [mark("r5c1"), mark("r5c4")]},
        ["between r5c1 r5c2 r5c3 r5c4"],
    ),
    "a line with a white outline": (
        {"lines": [line("#FFFFFF", "r1c1 r1c3"), line(GREEN, "r1c1 r1c3")]},
        ["whisper r1c1 r1c2 r1c3"],
    ),
    "a line with rounded bends": (
        {"lines": [{"color": GREEN, "d": "M32 32L64 32Q96 32 96 64L96 96"}]},
        ["whisper r1c1 r1c2 r2c2"],
    ),
    "a line in two strokes": (
        {"lines": [line(PURPLE, "r1c1 r1c2"), line(PURPLE, "r2c2 r1c2")]},
        ["renban r1c1 r1c2 r2c2"],
    ),
    "marks on edges": (
        {"overlays": [mark([0.5, 1], 0.3), mark([1, 3.5], 0.3, "#000"), text([4.5, 5], "X"), text([8.5, 1], "<")]},
        ["white-dot r1c1 r1c2", "black-dot r1c4 r2c4", "pair-sum r5c5 r5c6 10", "greater-than r9c2 r9c1"],
    ),
    "a quad in three drawings": (
        {"overlays": [mark([1, 1], 0.7), text([0.9, 1], "1 2"), text([1.1, 1], "7")]},
        ["quad r1c1 r1c2 r2c1 r2c2 127"],
    ),
    "a little killer": (
        {"arrows": [{"wayPoints": [[-0.2, 2.2], [-0.02, 2.02]]}], "overlays": [text([-0.5, 2.5], "11")]},
        ["little-killer r1c2 r2c1 11"],
    ),
    "a diagonal": ({"lines": [{"color": "#34BBE6", "wayPoints": [[9, 0], [0, 9]]}]}, ["diagonal up"]),
    "a cage that is only a label": ({"cages": [{"cells": [[0, 0]], "value": "7"}]}, []),
}


@pytest.mark.parametrize("name", LOOKS)
def test_a_conventional_look(name):
    drawings, expected = LOOKS[name]
    assert clues(**drawings) == expected


def test_the_text_beats_the_look_and_colours_match_loosely():
    lines = [line(GREEN, "r1c1 r1c2"), line(PURPLE, "r3c1 r3c2")]
    rules = "Green lines are renbans. Adjacent digits on a pink line differ by at least 4."
    assert sorted(clues(rules, lines=lines)) == ["renban r1c1 r1c2", "whisper r3c1 r3c2 4"]


SHADINGS = {
    "Normal yin-yang rules apply.": {"kind": "yin-yang"},
    "Shade some cells so that all shaded cells are connected, all unshaded cells are connected, and no 2x2 area is "
    "entirely shaded or unshaded. Unshaded cells count as negative.": {
        "kind": "yin-yang",
        "unshaded_value": "negative",
    },
    "All water is orthogonally connected, and no 2x2 area is entirely water.": {"kind": "nurikabe"},
    "All unshaded cells are connected (the cave). All walls are connected to the edge of the grid.": {"kind": "cave"},
    "There is one doubler in each row, column and box. Each digit is doubled once.": {"kind": "doublers"},
    "Each row, column and box has one halver. They all hold different digits.": {"kind": "halvers"},
    "Each row, column and box has one negator.": {"shaded_value": "negative", "shaded_cells": {"per_house": 1}},
}


@pytest.mark.parametrize("rules", SHADINGS)
def test_a_shading(rules):
    found = draft(rules)
    assert (found.shading, found.sentences) == (SHADINGS[rules], [])


def test_cages_with_one_total():
    cages = [{"cells": [[0, 0], [0, 1]]}, {"cells": [[1, 0], [2, 0], [2, 1]]}]
    found = draft("All cages have the same sum.", cages=cages)
    assert [clue["type"] for clue in found.clues] == ["cage", "cage", "sum", "sum"]
    assert found.data()["unknowns"] == {"range": {"T": "0-18"}}
    assert solved("All cages have the same sum.", PUZZLE, SOLUTION, cages=cages).status == "unsupported"


def test_a_signed_yin_yang():
    rules = "Place the digits 0-8 once each in every row, column and box. Yin-yang. Shaded digits are negative."
    found = draft(rules)
    assert (found.low, found.shading, found.sentences) == (0, {"kind": "yin-yang", "shaded_value": "negative"}, [])


def test_values_with_no_rule_for_the_shading_are_reported():
    found = draft("Doublers count double.")
    assert (found.shading, found.sentences) == ({}, ['"Doublers count double."'])


def test_only_the_clues_that_are_named_read_values():
    drawings = {"lines": [line(GREEN, "r1c1 r1c2")], "overlays": [mark([4.5, 1], 0.3)]}
    rules = "Normal doubler rules apply. Green lines are German whispers. A white dot joins consecutive digits. "
    assert clues(rules, **drawings) == ["whisper r1c1 r1c2", "white-dot r5c1 r5c2"]
    assert clues(f"{rules} Doublers count double on lines.", **drawings)[1] == "white-dot r5c1 r5c2 digit"


def test_counting_circles_include_those_of_arrows():
    drawings = {"arrows": [line(GREY, "r1c1 r1c3")], "overlays": [mark("r1c1"), mark("r5c5")]}
    found = clues("Normal arrow rules apply. Counting circles rules apply.", **drawings)
    assert found == ["arrow r1c1 r1c2 r1c3", "counting-circles r1c1 r5c5"]


def test_a_padded_grid():
    padded = document("X-sums rules apply.")
    padded["cells"] = [[{} for _ in range(11)] for _ in range(11)]
    padded["cells"][2][0], padded["cells"][1][1] = {"value": 20}, {"value": 4}
    padded["regions"] = [[[row + 1, column + 1] for row, column in box] for box in padded["regions"]]
    found = sources.understand(json.dumps(padded), "test", {})
    assert (found.givens, found.clues) == ({0: 4}, [{"type": "x-sum", "side": "left", "index": 2, "value": 20}])


def test_a_mark_of_any_kind_is_exempt_from_all_dots_are_given():
    marks = [mark([0.5, 1], 0.3), text([4.5, 5], "V")]
    assert clues("All white dots are given.", overlays=marks)[-1] == "white-dot pair True white-dot pair-sum"


def test_the_stored_solution_refuses_a_rule_and_never_supplies_one():
    fits = [line(RED, "r1c1 r1c2")]
    assert clues(solution=SOLUTION, lines=fits) == []
    assert clues("Red lines are German whispers.", solution=SOLUTION, lines=fits) == ["whisper r1c1 r1c2"]
    path = solved("Red lines are renbans.", PUZZLE, SOLUTION, lines=fits)
    assert path.status == "unsupported"
    assert "the stored solution breaks the renban" in path.message


def test_a_negative_constraint_that_the_stored_solution_breaks_is_left_out_and_reported():
    path = solved("All Vs are given.", PUZZLE, SOLUTION)
    assert path.status == "solved"
    assert '"all Vs are given", which was left out' in path.message


def test_a_sentence_that_only_resembles_a_rule_gives_a_guess_and_is_reported():
    rules = "Santa's sleigh leaves a red line, whose neighbouring digits differ by at least 5 as he flies home."
    found = draft(rules, lines=[line(RED, "r1c1 r1c2")])
    assert found.clues == [{"type": "whisper", "cells": "r1c1 r1c2"}]
    assert found.understood[0].endswith("as a sentence that was not understood seems to say")
    assert found.sentences == [f'"{rules}"']


def test_a_rule_whose_drawing_is_missing_is_reported():
    assert draft("Thermometers rise from the bulb.").sentences == [
        'which drawing is meant by "Thermometers rise from the bulb."'
    ]


@pytest.mark.parametrize(
    ("rules", "stored", "status"),
    [
        ("Happy birthday, Ann!", "", "solved"),
        ("Every 7 counts as a 3.", "", "unsupported"),
        ("Every 7 counts as a 3.", SOLUTION, "solved"),
        ("The green line is as long as a piece of string.", "", "unsupported"),
    ],
)
def test_a_sentence_that_was_not_understood(rules, stored, status):
    path = solved(rules, PUZZLE, stored, lines=[line(GREEN, "r1c1 r1c2")])
    assert path.status == status
    assert rules in path.message


@pytest.mark.parametrize(("diagonals", "status"), [(1, "solved"), (0, "unsupported")])
def test_either_of_two_kinds_is_no_twist_if_the_editor_tells_them_apart(diagonals, status):
    rules = "Numbers outside the grid give either the sum of the diagonal or the sum of the digits between 1 and 9."
    sandwiches, arrows = [{"cell": "R1C0", "value": "18"}], [{"cell": "R0C3", "direction": "DL", "value": "3"}]
    made = fpuzzles(PUZZLE, ruleset=rules, sandwichsum=sandwiches, littlekillersum=arrows * diagonals)
    path = stepsolver.solve(stepsolver.load(link(made)))
    assert path.status == status and rules in path.message


def test_fog_gives_a_warning():
    assert "cannot see yet" in solved(givens=PUZZLE, foglight=[[0, 0]]).message


@pytest.mark.parametrize("format", ["text", "markdown", "html", "json"])
def test_every_output_says_how_the_link_was_read(format):
    path = solved("Happy birthday", PUZZLE, lines=[line(GREEN, "r1c1 r1c2"), line(RED, "r5c1 r5c2")])
    output = stepsolver.render(path, format)
    assert all(part in output for part in ("green line: whisper, by its look", "Happy birthday", "red line"))


def test_the_user_settles_a_drawing():
    lines = [line(GREEN, "r1c1 r1c2"), line(RED, "r5c1 r5c2"), line("#880000", "r7c1 r7c2")]
    looks = {"Green Line": "decoration", "red line #880000": "parity"}
    found = draft(lines=lines, looks=looks)
    assert (found.clues, found.unread_parts()) == ([{"type": "parity", "cells": "r7c1 r7c2"}], ("red line #e6261f",))


@pytest.mark.parametrize(
    ("looks", "message"),
    [({"blue line": "renban"}, "It has green line"), ({"green line": "renbam"}, 'Did you mean "renban"')],
)
def test_a_mistake_in_settling_a_drawing(looks, message):
    with pytest.raises(PuzzleError, match=message):
        draft(lines=[line(GREEN, "r1c1 r1c2")], looks=looks)


def test_convert_keeps_directions_and_numbers():
    barbed = {"wayPoints": [[0.5, 0.7], [0.5, 0.84], [0.55, 0.84], [0.5, 0.9], [0.45, 0.84], [0.5, 0.84]]}
    small = {"wayPoints": [[4.3, 4.5], [4.05, 4.5]]}
    dot = [mark([2.5, 3], 0.4), text([2.5, 3], "6")]
    written = convert(link(document(lines=[barbed, line(GREEN, "r9c1 r9c2")], arrows=[small], overlays=dot)))
    assert '\n  { type = "whisper", cells = "r9c1 r9c2" },' in written
    assert '# { type = "black small arrow", cells = "r1c1", look = "e" },' in written
    assert '# { type = "black small arrow", cells = "r5c5", look = "n" },' in written
    assert '# { type = "white numbered dot", cells = "r3c3 r3c4", value = 6 },' in written


def spoilt_link():
    pair = next(cell for cell in range(80) if cell % 9 < 8 and int(SOLUTION[cell]) + int(SOLUTION[cell + 1]) == 10)
    cells = [f"R{pair // 9 + 1}C{pair % 9 + column}" for column in (1, 2)]
    return link(fpuzzles(PUZZLE, xv=[{"cells": cells, "value": "X"}], ruleset="All Xs and Vs are given."))


def test_a_text_that_spoils_the_editors_own_puzzle_is_left_out_with_a_warning():
    path = stepsolver.solve(stepsolver.load(spoilt_link()))
    assert path.status == "solved" and "the rules text, with which there is no single solution" in path.message


def test_a_slow_machine_reads_a_spoilt_link_the_same(monkeypatch):
    usual, hours = convert(spoilt_link()), itertools.count(0, 3600)
    monkeypatch.setattr("stepsolver.model.clock.time", SimpleNamespace(monotonic=lambda: next(hours)))
    assert convert(spoilt_link()) == usual


def test_the_text_stays_when_the_referee_runs_out_of_conflicts(monkeypatch):
    assert "negate" not in convert(spoilt_link())
    monkeypatch.setattr("stepsolver.readers.published.fallback._CONFLICTS", 1)
    assert "negate" in convert(spoilt_link())
