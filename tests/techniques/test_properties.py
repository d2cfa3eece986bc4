"""Caves, snakes, loops and marked cells."""

from itertools import product
from random import Random

import pytest

from stepsolver.clues.build import build_puzzle
from stepsolver.model.bitset import bitset, members
from stepsolver.model.grid import Grid
from stepsolver.techniques.ladder import ladder
from stepsolver.techniques.totals.digit_sets import ANY
from stepsolver.techniques.totals.groups import Cap, Capped
from tests.clues.samples import UNMODIFIED
from tests.generated.grids import random_filling
from tests.generated.puzzles import PROPERTIES, SHADED_VALUES, frame
from tests.support import grid_of, puzzle_of, steps_found
from tests.techniques.harness import POSITIONS, Example, Family, Prover, clue, puzzle
from tests.techniques.test_shading import drawn, pictured


def shading(table):
    return f"size = 6\nshading = {{ {table} }}"


def plain(cells):
    return ", ".join(f"{cell}=unshaded" for cell in cells.split())


def undoubled(digits, cells):
    return ", ".join(f"{cell}!=shaded {digits}" for cell in cells.split())


def cage(cells, total):
    return puzzle(DOUBLERS, clue("cage", cells, f"sum = {total}"))


def boxed(total, top=""):
    cages = (clue("cage", f"r{row}c1 r{row}c2 r{row}c3", f"sum = {own}") for row, own in ((1, 12), (2, total - 12)))
    return puzzle(top or DOUBLERS, *cages)


def two_rows(total):
    rows = " ".join(f"r{row}c{column}" for row in (1, 2) for column in range(1, 7))
    return puzzle(MIRRORS, clue("sum", rows, f"value = {total}"))


def areas(more, size=6):
    return puzzle(f"size = {size}\nshading = {{}}", clue("areas", more=f'of = "shaded", {more}'))


FREE, CAVE, DOUBLERS = shading(""), shading('kind = "cave"'), shading('kind = "doublers"')
LOOP, SNAKE = (shading(f'shaded_cells = {{ shape = "{shape}" }}') for shape in ("loop", "snake"))
ENDED = shading('shaded_cells = { shape = "snake", ends = "r1c1 r1c5" }')
STARS = shading('shaded_cells = { per_house = 1, no_touch = "corner" }, names = ["star", "empty"]')
MIRRORS = shading('shaded_cells = { per_house = 1, per_digit = 1 }, shaded_value = "7 - digit"')
FIVE = "r1c1 r1c2 r1c3 r2c1 r2c2"
PAIRS = shading("shaded_cells = { per_house = 2 }")
ONE_TO_SIZE = 'distinct = true, height = "size"'
BELOW_ROW_1 = " ".join(f"r{row}c{column}" for row in range(2, 7) for column in range(1, 7))


class TestProperties(Family):
    examples = {
        "checkerboard: cave": pictured(CAVE, ". ..#o ..o.", "r3c4=unshaded", ". ..#o ..o.", FREE),
        "checkerboard: banned": pictured(
            shading("shaded_cells = { no_diagonal = true }"), "#o o.", "r2c2=unshaded", "#o #."
        ),
        "shut-off-from-border": pictured(CAVE, ".oo o..o .oo", "r2c2=unshaded", ".oo o..o .o."),
        "way-to-border": pictured(CAVE, ". .ooo o#..o .oo.", "r3c4=shaded", ". .ooo o#..o .o.."),
        "no-branch": pictured(LOOP, ". .###", "r3c3=unshaded", ". .##"),
        "no-branch: three": pictured(SNAKE, "..# .#.#", "r2c3=unshaded", "..# .#"),
        "no-branch: an end": pictured(ENDED, "##", "r2c1=unshaded", "##", SNAKE),
        "two-neighbours": pictured(LOOP, "#", "r1c2=shaded, r2c1=shaded", "#", SNAKE),
        "two-neighbours: ends found": pictured(SNAKE, "#o..o# . . . . #", "r6c2=shaded", "#o...# . . . . #"),
        "dead-end": pictured(LOOP, ".o", "r1c1=unshaded", ".o", SNAKE),
        "dead-end: snake": pictured(ENDED, ". . . . . .o", "r6c1=unshaded", ". . . . . ..o"),
        "early-closing": pictured(LOOP, "### #.# ##. . . ....#", "r3c3=unshaded", "### #.# ##."),
        "early-closing: snake": pictured(SNAKE, "### #.# ##.", "r3c3=unshaded", "### #.. ##."),
        "early-closing: ends": pictured(ENDED, "##.## . . #", "r1c3=unshaded", "##.##"),
        "marks-found": pictured(DOUBLERS, "#", "r1c6=unshaded", "#", PAIRS),
        "marks-found: digit": Example(DOUBLERS, "r1c1=shaded, r1c1=5", "r4c4!=shaded 5", "r1c1=5"),
        "mark-single": pictured(PAIRS, "oooo", "r1c5=shaded, r1c6=shaded", "ooo"),
        "mark-single: digit": Example(
            DOUBLERS, undoubled(5, f"r1c2 r1c3 r1c4 r1c5 r1c6 {BELOW_ROW_1}"), "r1c1=5", undoubled(5, BELOW_ROW_1)
        ),
        "locked-mark": pictured(DOUBLERS, "ooo", "r2c5=unshaded", "oo"),
        "locked-mark: two to a house": pictured(PAIRS, "#oo ...#", "r2c5=unshaded", "#oo"),
        "locked-mark: its digit": Example(
            DOUBLERS, "r1c1=5, " + plain("r1c2 r1c3 r1c4 r1c5 r1c6"), "r4c4!=shaded 5", plain("r1c2 r1c3 r1c4 r1c5")
        ),
        "locked-mark: a digit's house": Example(
            DOUBLERS, undoubled(5, BELOW_ROW_1), "r1c1!=shaded 4", undoubled(5, BELOW_ROW_1[5:])
        ),
        "mark-subset": pictured(DOUBLERS, ".oo.oo . .oo.oo", "r6c1=unshaded", ".oo.oo . .oo.o."),
        "mark-subset: digits": Example(
            DOUBLERS,
            "r1c1=shaded, r3c4=shaded, r1c1 in 5 6, r3c4 in 5 6, " + drawn(".ooooo . ooo.oo"),
            "r6c6!=shaded 5",
            "r1c1=shaded, r3c4=shaded, r1c1 in 5 6, r3c4 in 4 5 6, " + drawn(".ooooo . ooo.oo"),
        ),
        "marks-never-touch": pictured(STARS, ". ..#", "r3c4=unshaded", ". ..o"),
        "no-room-for-marks": pictured(STARS, ". oo..oo", "r3c4=unshaded", ". o...oo"),
        "clue-needs-mark": Example(cage("r1c1 r1c2", 12), "", "r1c6=unshaded", "", cage("r1c1 r1c2", 11)),
        "clue-needs-mark: or its digits": Example(
            cage("r1c1 r1c2", 11), "", "r1c6!=shaded 5 6", "", cage("r1c1 r1c2", 9)
        ),
        "clue-needs-mark: a digit's": Example(
            cage("r1c1 r1c2", 16), "r1c1!=shaded 5, r1c2!=shaded 5", "r4c4!=shaded 6", "r1c1!=shaded 5"
        ),
        "lone-mark": Example(
            puzzle(DOUBLERS, clue("thermo", "r1c1 r1c2")), "", "r1c1!=shaded 3",
            "", puzzle(DOUBLERS, clue("thermo", "r2c3 r3c4")),
        ),
        "total-with-one-mark": Example(cage("r1c1 r1c2", 16), "", "r1c1!=shaded 3", "", cage("r1c1 r1c2", 12)),
        "total-parity: a doubler is even": Example(
            cage("r2c3 r3c4", 9), "r2c3=4", "r3c4=unshaded", "r2c3=3, r2c3=unshaded"
        ),
        "rule-of-45: a house with its doubler": Example(boxed(26), "", "r1c1!=shaded 2", "", boxed(23)),
        "rule-of-45: the shift of a house": Example(boxed(24, MIRRORS), "", "r1c1!=shaded 3 4", "", boxed(22, MIRRORS)),
        "rule-of-45: the shifts of all digits": Example(two_rows(50), "", "r4c4!=shaded 1", "", two_rows(46)),
        "rule-of-45: a shift and a cell": Example(
            puzzle(MIRRORS, clue("cage", FIVE, "sum = 24")), "", "r2c3!=3 4 5 6", "",
            puzzle(MIRRORS, clue("cage", FIVE, "sum = 22")),
        ),
        "area-rule: repeats": Example(
            areas("distinct = true"), drawn(". ..## ...#") + ", r2c3=5", "r3c4!=5", drawn(". ..#. ...#") + ", r2c3=5"
        ),
        "area-rule: one to its size": pictured(areas(ONE_TO_SIZE), "##o oo", "r1c1!=3", "##. oo"),
        "area-rule: a digit that it needs": Example(
            areas(ONE_TO_SIZE), drawn("#..o ooo") + ", r1c1=2, r1c2!=1", "r1c3=1", drawn("#..o ooo") + ", r1c1=2"
        ),
        "area-rule: total": pictured(areas("sum = 4"), "##o oo", "r1c1!=2", "#.o oo", areas('sum = "2-4"')),
        "area-rule: an unknown total": pictured(
            areas('sum = "N"', 4) + '\nunknowns = { range = { N = "1-10" } }', "##o oo", "unknown(N)<=7", "##. oo"
        ),
        "area-rule: different": Example(
            areas("different = 2"), drawn("## #") + ", r1c1=1, r1c2=2", "r2c1!=3", drawn("## #") + ", r1c1=1"
        ),
        "area-rule: renban": Example(
            areas('rule = "renban"', 4), drawn("##o oo") + ", r1c1=1", "r1c2=2", drawn("##. oo") + ", r1c1=1"
        ),
        "area-join": pictured(areas("size = 2"), "#.#", "r1c2=unshaded", "#..#"),
        "area-join: in a region": pictured(
            areas('size = "1-2", within = "region"'), ".##", "r1c1=unshaded", "#.#o", areas('size = "1-3"')
        ),
        "area-join: a digit": Example(
            areas("distinct = true"), drawn(". ..## ") + ", r2c3=5", "r3c4!=shaded 5", drawn(". ..#") + ", r2c3=5"
        ),
        "area-growth": pictured(areas("size = 2"), "#o", "r2c1=shaded", "#"),
    }  # fmt: skip


def prove_near_legal_grids(data, chance, positions):
    """Some candidates go at random, and now and then one that the grid needs, so that rules break too."""
    legal = build_puzzle(data, "test")
    board, prover, size = legal.board, Prover(legal), legal.board.size
    own = [p for p in ladder(legal.rules) if ".shading." in type(p).__module__]
    for _ in range(positions):
        kept = board.candidates_of(random_filling(board, chance))
        shades, digits, masks = chance.random(), chance.random(), []
        for candidate in (c if chance.random() < 0.96 else chance.randrange(2 * size) for c in kept):
            mask = board.shade_mask(candidate >= size) if chance.random() < shades else board.full
            masks.append(mask & ~bitset(c for c in range(2 * size) if c != candidate and chance.random() < digits))
        grid = Grid.empty(legal.rules).with_masks([*masks, *legal.rules.full[len(masks) :]])
        for steps in (steps_found(grid, propagators=[propagator]) for propagator in own):
            for step in chance.sample(steps, min(len(steps), 2)):
                prover.prove(grid, step)


@pytest.mark.parametrize("name", PROPERTIES)
def test_the_steps_of_every_property_are_proven(name):
    prove_near_legal_grids(frame(6, 1, name), Random(name), POSITIONS // 2)


@pytest.mark.parametrize("seed", range(POSITIONS * 2))
def test_the_steps_of_every_area_rule_are_proven(seed):
    chance = Random(seed)
    empty = frame(4, chance.choice((0, 1, 1)), "free", chance.choice(SHADED_VALUES))
    entry = {"type": "areas"} | {key: value for key, value in UNMODIFIED["areas"](chance).items() if value is not None}
    if "sum" in entry and chance.random() < 0.5:
        entry, empty = entry | {"sum": "N"}, empty | {"unknowns": {"range": {"N": "-3 to 9"}}}
    for field in {"size", "different"} & entry.keys():
        entry[field] = chance.choice((2, "1-2", "2-3"))
    prove_near_legal_grids(empty | {"clues": [entry]}, chance, 2)


@pytest.mark.parametrize("seed", range(30))
def test_a_capped_group_agrees_with_enumeration(seed):
    chance, size, cells = Random(seed), 5, 4
    tables = tuple(tuple(chance.randint(-3, 9) for _ in range(2 * size)) for _ in range(cells))
    cap = Cap((0b0111, 0b1110), 0b11111 << size * chance.randint(0, 1), chance.randint(1, 2))
    group, masks = Capped(size, tables, cap), tuple(chance.randint(1, 1023) for _ in range(cells))
    ways = {
        way: sum(table[c] for table, c in zip(tables, way, strict=True)) - group.base
        for way in product(*map(members, masks))
        if len({c % size for c in way}) == cells
        and all(sum(cap.mask >> way[index] & 1 for index in members(own)) <= cap.most for own in cap.sets)
    }
    assert group.totals(masks, ANY) == bitset(set(ways.values()))
    allowed = chance.getrandbits(group.span + 1) & chance.getrandbits(group.span + 1)
    fitting = [way for way, total in ways.items() if allowed >> total & 1]
    kept = tuple(bitset({way[index] for way in fitting}) for index in range(cells))
    assert group.support(masks, ANY, allowed) == (kept, bitset({bitset(c % size for c in way) for way in fitting}))


@pytest.mark.parametrize(
    "text",
    [areas(ONE_TO_SIZE), puzzle(FREE, clue("x-sum", more='side = "top", index = 1, of = "either", value = 9'))],
    ids=["areas", "cases"],
)
def test_what_is_remembered_is_free_but_only_within_one_solve(text):
    built = puzzle_of(text)
    propagators, charged = [p for p in ladder(built.rules) if p.clues], []
    for _ in range(2):
        grid = grid_of(built, "r1c1=shaded, r2c1=shaded, r3c1=unshaded")
        for _ in range(2):
            before = grid.clock.work
            steps_found(grid, propagators=propagators)
            charged.append(grid.clock.work - before)
    assert charged[:2] == charged[2:] and charged[0] >= charged[1]
