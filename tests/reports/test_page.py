"""The page as a file, and the drawings on it."""

import random
import re
from dataclasses import replace
from html import unescape

import pytest

import stepsolver
from stepsolver import reports
from stepsolver.clues.registry import BUILT_IN, DEFINED
from stepsolver.model.deduction import Deduction
from stepsolver.model.facts import Lacks
from stepsolver.path import Chapter, Position, SolvePath, Verdict
from stepsolver.reports.drawing.looks import sketches
from stepsolver.reports.drawing.picture import Picture
from stepsolver.reports.parts import loose_runs, parts
from tests.reports import paths
from tests.reports.gallery import GALLERY
from tests.support import puzzle_of


def drawn(toml):
    """Each clue's shapes, by its position."""
    found = {}
    for drawing in Picture(puzzle_of(toml)).clues:
        found.setdefault(drawing.position, []).extend(drawing.shapes)
    return found


def with_shading(*clues):
    return f"clues = [{', '.join(clues)}]\n[shading]\nkind = 'yin-yang'\nshaded_value = 'negative'"


def test_the_gallery_has_every_clue_type():
    puzzles = [puzzle_of(toml) for toml in GALLERY.values()]
    assert {clue.type_name for puzzle in puzzles for clue in puzzle.clues} == {*BUILT_IN, "unknowns"}


@pytest.mark.parametrize("name", GALLERY)
def test_every_clue_with_a_place_has_a_drawing_of_its_own(name):
    puzzle = puzzle_of(GALLERY[name])
    fields = [clue.fields(puzzle.board) for clue in puzzle.clues]
    placed = {at for at, own in enumerate(fields) if own.keys() & {"cells", "side", "direction", "clues"}}
    page = reports.render(SolvePath(puzzle, "stuck"), "html")
    assert set(map(int, re.findall(r'data-clue="(\d+)"', page))) == placed
    assert not [s.look for s in sketches(puzzle.board, puzzle.clues) if s and s.look.startswith("own-")]


@pytest.mark.parametrize("modifier", ["when = 'shaded'", "each = 'segment'", "reads = 'digit'", "shade = 'same'"])
def test_a_modifier_is_tagged_where_it_tells_two_clues_apart(modifier):
    plain, modified = "{type = 'renban', cells = 'r1c1 r1c2'}", f"{{type = 'renban', cells = 'r3c1 r3c2', {modifier}}}"
    assert [any(shape.text for shape in shapes) for shapes in drawn(with_shading(plain, modified)).values()] == [
        False,
        True,
    ]
    assert not any(shape.text for shape in drawn(with_shading(modified))[0])


def test_a_dot_that_may_lie_is_not_struck_out():
    true = "{type = 'black-dot', cells = 'r1c1 r1c2', when = 'shaded unshaded'}"
    false = "{type = 'black-dot', cells = 'r1c1 r1c2', when = 'mixed', negate = true}"
    both = drawn(with_shading(true, false))
    assert both[0] == both[1]
    assert "denial" in [shape.style for shape in drawn(with_shading(false))[0]]


def test_outside_clues_in_one_place_are_stacked():
    clues = [f"{{type = '{kind}', side = 'top', index = 2, value = 5}}" for kind in ("sandwich", "x-sum")]
    spots = [shapes[0].attributes for shapes in drawn(with_shading(*clues)).values()]
    assert spots[0]["cx"] == spots[1]["cx"]
    assert float(spots[1]["cy"]) < float(spots[0]["cy"]) - 30


@pytest.mark.parametrize(("drawn_as", "style"), [("line", "line"), ("cage", "fence"), ("dot", "dot")])
def test_a_setters_rule_is_drawn_as_it_asks(drawn_as, style):
    stepsolver.define_rule("drawn-rule", "anything goes", drawn_as=drawn_as)(lambda cells: True)
    try:
        assert style in [shape.style for shape in drawn("clues = [{type = 'drawn-rule', cells = 'r1c1 r1c2'}]")[0]]
    finally:
        del DEFINED["drawn-rule"]


def test_all_text_is_in_the_markup():
    path = paths.solved()
    page = unescape(reports.render(path, "html"))
    assert all(step.text in page for step in (*path.steps, *path.steps[4].steps))
    assert paths.CHAIN.lesson in page


@pytest.mark.parametrize(
    ("source", "linked"),
    [
        ("https://example.org/a?b=1", True),
        ("javascript:alert(1)", False),
        ("data:text/html,x", False),
        ("A book", False),
    ],
)
def test_only_a_web_address_becomes_a_link(source, linked):
    page = reports.render(paths.solved(source=source), "html")
    assert source in page
    assert (f'href="{source}"' in page) == linked


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_hint_page_does_not_depend_on_the_solution(level):
    hint = paths.hint(level)
    blind = {
        name: replace(getattr(hint, name), stored_digits=None, stored_shading=None) for name in ("puzzle", "original")
    }
    page = reports.render_hint(hint, "html")
    assert page == reports.render_hint(replace(hint, **blind), "html")
    assert len(re.findall(r'<text class="digit( given)?" x', page)) == 4
    assert ("Easy one" in page) == (level == 3)


def test_a_hint_page_shows_the_players_own_grid():
    puzzle = stepsolver.load("sample:classic")
    (given, digit), empty = puzzle.givens[0], min(set(range(81)) - set(dict(puzzle.givens)))
    position = Position(digits=((given, digit % 9 + 1),), marks=((empty, (2, 5, 7)),))
    page = reports.render_hint(stepsolver.hint(puzzle, position), "html")
    assert re.findall(r'<text class="digit" [^>]*>(\d)', page) == [str(digit % 9 + 1)]
    assert re.findall(r'<text class="pencil-mark" [^>]*>(\d)', page) == ["2", "5", "7"]
    assert "with given pencil marks" not in page


def test_a_hint_of_all_steps_gives_each_once_and_lights_only_the_easiest():
    puzzle = stepsolver.load("sample:gentle-signed")
    position = Position(digits=((0, 4), (1, 3), (3, 2)), shades=((0, True), (1, True), (5, False)))
    whole, ideas = (stepsolver.hint(puzzle, position, level, every=True, max_rating=3) for level in (3, 2))
    texts = [step.text for step in whole.steps]
    assert len(set(texts)) == len(texts) > 5
    assert 0 < len(ideas.cells) <= 18


def test_a_conflict_of_rules_with_no_drawing_is_lit_only_among_the_rules():
    verdict = Verdict("no-solution", "No way.", clues=(0,))
    path = SolvePath(puzzle_of("clues = [{type = 'anti-king'}]"), "no-solution", verdict=verdict)
    page = reports.render(path, "html")
    assert "are lit in the rules." in page
    assert page.count('<li class="conflicting"') == 1


def test_a_chapter_that_nearly_finishes_the_grid_keeps_its_picture_back():
    path = stepsolver.solve(stepsolver.load("sample:classic"))
    last = len(path.steps) - 1
    spans = [(0, 2), (3, last - 1), (last, last)]
    path = replace(path, chapters=tuple(Chapter("Title", "Text.", *span) for span in spans))
    assert [part.spoils for part in parts(path)] == [False, True, True]
    assert [place for part in parts(path) for run in part.runs for place in run.places] == list(range(last + 1))
    assert loose_runs(path) == []


def test_a_path_with_thousands_of_steps_stays_small():
    puzzle, rng = puzzle_of(GALLERY["shades"]), random.Random(1)

    def deduction(**more):
        facts = [Lacks(rng.randrange(81), 1 << rng.randrange(18)) for _ in range(9)]
        return Deduction(paths.EASY, tuple(facts[:8]), (facts[8],), "x" * 130, **more)

    trials = [
        deduction(kind="what-if", steps=(deduction(kind="assume"), *(deduction() for _ in range(12))))
        for _ in range(300)
    ]
    page = reports.render(SolvePath(puzzle, "stuck", steps=paths.steps_of(puzzle, trials)), "html")
    assert len(page.encode()) < 1_500_000
