"""Logic, selecting, runs and unknowns: what they mean on one known grid, how they read, and their faults."""

import tomllib

import pytest

import stepsolver
from stepsolver.clues import registry
from stepsolver.clues.check import is_solution
from stepsolver.model.board import Filling
from stepsolver.model.errors import PuzzleError
from tests.clues.samples import puzzle_of

DIGITS = (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)
GRID = Filling(DIGITS, tuple(mark == "#" for mark in "#.##.....#.#####"))
ROW = 'side="left", index=1'
ODD, EVEN = '{type="odd", cells="r1c1"}', '{type="even", cells="r1c1"}'
A_AND_B = {"range": {"A": "1-9", "B": "1-9"}}


def read(*entries, **top):
    clues = tomllib.loads(f"clues = [{', '.join(f'{{ {entry} }}' for entry in entries)}]")["clues"]
    return puzzle_of(*clues, **{"size": 4, "shading": {"shaded_value": 1}} | top)


MEANINGS = {
    f'type="any", clues=[{ODD}, {EVEN}]': True,
    f'type="all", clues=[{ODD}, {EVEN}]': False,
    f'type="not", clues=[{ODD}, {EVEN}]': True,
    f'type="not", clues=[{ODD}]': False,
    'type="not", clues=[{type="odd", cells="r1c1", shade="unshaded"}]': True,
    'type="not", clues=[{type="extra-region", cells="r1c1 r1c2 r1c3 r1c4 r2c1"}]': True,
    'type="shades", cells="r1c1 r1c2", shade="different"': True,
    f'type="sum", {ROW}, between="shaded", value=5': True,
    f'type="sum", {ROW}, between="shaded", of="shaded", value=3': True,
    f'type="sum", {ROW}, between="unshaded", value="0-99"': False,
    f'type="sum", {ROW}, of="either", value=2': True,
    f'type="sum", {ROW}, of="shaded", with="even", first=1, value=4': True,
    f'type="sum", {ROW}, of="unshaded", first=2, value="0-99"': False,
    f'type="product", {ROW}, of="shaded", value=12': True,
    'type="product", side="left", index=2, of="shaded", value=1': True,
    'type="thermo", cells="r2c1 r2c2 r2c3", of="shaded"': True,
    'type="renban", cells="r1c1 r1c2 r1c3", of="shaded"': False,
    'type="cage", cells="r1c1 r2c3 r1c3", of="shaded", sum=4': True,
    f'type="skyscraper", {ROW}, of="shaded", value=3': True,
    f'type="x-sum", {ROW}, with="234", value=5': True,
    f'type="x-sum", {ROW}, of="unshaded", value="0-99"': False,
    'type="count", over="grid", of="shaded", value=9': True,
    'type="count", cells="r1c1", over="grid", of="unshaded", with="same"': True,
    'type="count", cells="r1c2", look="e", reach="sight", of="shaded", self=true, value=3': True,
    'type="count", cells="r1c3", look="e", reach="sight", of="shaded", self=false, value=1': True,
    f'type="runs", {ROW}, of="shaded", value=[1, 7]': True,
    f'type="runs", {ROW}, of="shaded", value=[7, 1]': False,
    f'type="runs", {ROW}, of="shaded", value=["?"]': False,
    f'type="runs", {ROW}, of="shaded", value=["*", 1, "*", "5-9", "*"]': True,
    f'type="runs", {ROW}, of="either", value=[2]': True,
    'type="runs", side="left", index=2, of="shaded", value=[]': True,
}


@pytest.mark.parametrize("entry", MEANINGS)
def test_meaning(entry):
    assert is_solution(read(entry), GRID) == MEANINGS[entry]


def test_rules_in_words(snapshot):
    puzzles = {entry: read(entry) for entry in MEANINGS}
    lines = [
        f"{entry}\n    {own.clues[0].name(own.board)}: {own.clues[0].rule(own.board)}" for entry, own in puzzles.items()
    ]
    assert "\n".join(lines) == snapshot


@pytest.mark.parametrize("value", ["-5 to -2", "-5--2"])
def test_a_range_may_be_negative(value):
    puzzle = read(f'type="sum", cells="r1c3", value="{value}"', shading={"shaded_value": "negative"})
    assert is_solution(puzzle, GRID)
    assert puzzle.clues[0].fields(puzzle.board)["value"] == "-5 to -2"


def test_a_part_states_no_shade_and_lifts_no_negative_constraint():
    dot = 'type="any", clues=[{type="white-dot", cells="r1c1 r1c2", shade="shaded"}]'
    puzzle = read(dot, 'type="white-dot", each="pair", negate=true')
    assert (puzzle.shades, puzzle.clues[1].exempt) == ((), frozenset())


@pytest.mark.parametrize(
    ("cells", "name", "distinct", "holds"),
    [("r1c3", "A", [], True), ("r1c4", "A", [], False), ("r1c3", "B", ["A B"], False), ("r1c4", "B", ["A B"], True)],
)
def test_clues_share_an_unknown(cells, name, distinct, holds):
    cages = 'type="cage", cells="r1c1 r1c2", sum="A"', f'type="cage", cells="{cells}", sum="{name}"'
    assert is_solution(read(*cages, unknowns=A_AND_B | {"distinct": distinct}), GRID) == holds


def test_unknowns_do_not_count_towards_uniqueness():
    either = f'type="any", clues=[{ODD}, {{type="cage", cells="r1c1", sum="A"}}]'
    puzzle = read(either, unknowns=A_AND_B, shading=None, givens="1234 3412 2143 ....")
    assert stepsolver.solve(puzzle).status == "solved"
    assert "A and B from 1 to 9" in puzzle.clues[-1].rule(puzzle.board)


def test_an_older_plugin_keeps_a_name_that_is_now_built_in(monkeypatch):
    monkeypatch.setitem(registry.DEFINED, "product", None)
    stepsolver.define_rule("product", "the digits are odd")(lambda cells: all(cell.digit % 2 for cell in cells))
    assert is_solution(read('type="product", cells="r1c1 r1c3"'), GRID)


def nested(depth):
    return ODD[1:-1] if not depth else f'type="not", clues=[{{{nested(depth - 1)}}}]'


CAGE = 'type="cage", cells="r1c1 r1c2", sum='
LONG = " ".join(f"r{row}c{column}" for row in (1, 2, 3) for column in (1, 2, 3, 4))
THREE = ", ".join(f'{{{CAGE}"{name}"}}' for name in "ABC")
FAULTS = [
    ('type="any"', {}, "clue 1 (any): `clues` is missing"),
    ('type="any", clues=[]', {}, "a list of one or more clues"),
    ('type="any", clues=[{type="odd", cells="r9c9"}]', {}, "clue 1 (any): part 1 (odd): `cells` has r9c9"),
    ('type="not", clues=[{type="anti-king"}]', {}, "`anti-king`, which cannot stand inside"),
    (f'type="any", when="shaded", clues=[{ODD}]', {}, "do not take `when`"),
    (f'type="any", says="{"x" * 301}", clues=[{ODD}]', {}, "the limit is 300"),
    (nested(9), {}, "nest 8 deep"),
    (f'type="any", clues=[{", ".join([ODD] * 2001)}]', {}, "more than 2,000 clues"),
    ('type="shades", cells="r1c1"', {}, "`shade` is missing"),
    ('type="renban", cells="r1c1 r1c2", between="shaded"', {"shading": None}, "`between` reads the shading"),
    ('type="renban", cells="r1c1 r1c2", with="od"', {}, 'Did you mean "odd"?'),
    ('type="renban", cells="r1c1 r1c2", first=0', {}, "`first` must be at least 1"),
    ('type="white-dot", cells="r1c1 r1c2", first=1', {}, "Only lines, cages"),
    (f'type="sum", {ROW}, with="same", value=3', {}, "compares with the first of `cells`"),
    ('type="count", cells="r1c1", look="e s", first=1', {}, "only one direction"),
    ('type="count", cells="r1c1", look="e", self=true', {}, 'goes with reach = "sight"'),
    (f'type="zipper", cells="{LONG}", of="shaded"', {}, "more than 1,024 ways"),
    (f'type="cage", cells="{LONG}", each="segment", sum="A"', {"unknowns": {"range": {"A": "1-999"}}}, "conditions"),
    (f'type="runs", {ROW}, of="shaded", value=3', {}, "must be a list such as"),
    (f'type="runs", {ROW}, of="shaded", value=["x"]', {}, 'not "x"'),
    (f'type="runs", {ROW}, of="shaded", value=[1, 1, 1]', {}, "4 cells hold at most 2"),
    (f'{CAGE}"A"', {}, "declare it under [unknowns]"),
    (f'{CAGE}"a"', {"unknowns": A_AND_B}, 'no number or declared unknown. Did you mean "A"?'),
    (f"{CAGE}3", {"unknowns": {"range": {"A": "1-5000"}}}, "[unknowns]: `range` of A has 5,000 values"),
    (f"{CAGE}3", {"unknowns": {"range": {"2x": "1-5"}}}, 'cannot declare "2x"'),
    (f"{CAGE}3", {"unknowns": A_AND_B | {"distinct": ["A C"]}}, '`distinct` has "C"'),
    (f"{CAGE}3", {"unknowns": A_AND_B | {"distinct": ["A A"]}}, "two or more names, once each"),
    (f"{CAGE}3", {"unknowns": {"range": {"A": 1, "B": 1}, "distinct": ["A B"]}}, "only one value between them"),
    (f'type="any", clues=[{THREE}]', {"unknowns": {"range": dict.fromkeys("ABC", "1-99")}}, "970,299 combinations"),
]


@pytest.mark.parametrize(("entry", "top", "message"), FAULTS, ids=[message for *_, message in FAULTS])
def test_a_fault_names_its_cause(entry, top, message):
    with pytest.raises(PuzzleError) as caught:
        read(entry, **top)
    assert str(caught.value).startswith("test.toml: ")
    assert message in str(caught.value)
