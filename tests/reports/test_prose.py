"""The text and Markdown walkthroughs."""

import difflib
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from stepsolver import load, reports
from stepsolver.model.board import Board, box_regions
from stepsolver.model.puzzle import Puzzle
from stepsolver.model.shading import Shading
from stepsolver.path import Chapter, Grade, SolvePath
from stepsolver.reports import prose, quantities, safe
from stepsolver.reports.replay import supports
from stepsolver.solving import hint_words
from tests.reports import paths
from tests.reports.gallery import GALLERY
from tests.support import facts, grid_of, puzzle_of


def words(path, format="text"):
    return " ".join(reports.render(path, format).split())


def chaptered(text="The chain breaks in."):
    return replace(paths.solved(), chapters=(Chapter("The start", "Singles.", 0, 2), Chapter(text[:-1], text, 3, 5)))


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_whole_walkthrough(format, snapshot):
    assert reports.render(chaptered(), format) == snapshot


def test_routine_runs_fold_in_markdown_and_keep_their_steps():
    html = MarkdownIt().render(reports.render(chaptered(), "markdown")).replace("\n", "")
    folded, _, shown = html.partition("<details><summary>Routine: Easy one</summary><ul>")[2].partition("</details>")
    assert folded.count("<li><strong>Easy one</strong>") == 3
    assert "Fourth reason" in shown and "<details>" not in shown


def test_the_rules_of_a_symmetric_puzzle_say_that_the_shades_can_be_swapped():
    symmetric, fixed = (prose.rules(load(f"sample:{name}"))[1].text for name in ("signed-whatif-4", "gentle-fjord"))
    assert "Swapping the shades gives the same puzzle" in symmetric and "minus its digit" in symmetric
    assert "Swapping" not in fixed


@pytest.mark.parametrize("status", ["stuck", "time-limit"])
def test_an_unfinished_path_shows_where_it_stopped(status):
    ending = words(paths.unsolved(status)).partition("Position reached")[2]
    assert "| 1 2 | . . | | # ? | ? ? |" in ending
    assert "| 1 2 | 34 34 |" in ending
    assert "One shade: r4c1 and r4c2. The other shade: r4c3." in ending
    assert "r3c4 is water 3 or 4, or island 2, 3 or 4." in ending


def test_an_ambiguous_puzzle_shows_both_solutions():
    ending = words(paths.unsolved("multiple")).partition("Two solutions")[2]
    assert all(part in ending for part in ("| 1 2 | 3 4 |", "| 1 2 | 4 3 |", "They differ at r1c3 and r1c4."))


@pytest.mark.parametrize("name", GALLERY)
def test_every_rule_is_stated(name):
    puzzle = puzzle_of(GALLERY[name])
    written = words(SolvePath(puzzle, "stuck"))
    assert all(clue.rule(puzzle.board) in written for clue in puzzle.clues)
    assert ("Regions:" in written) == (name == "irregular")


def test_an_inserted_step_adds_one_line_of_markdown():
    path = replace(paths.solved(), grade=None)
    shorter, path = path, replace(path, steps=(path.steps[0], *path.steps))
    changes = difflib.ndiff(*(reports.render(version, "markdown").splitlines() for version in (shorter, path)))
    assert [line for line in changes if line[0] in "+-"] == [
        "+ - **Easy one** (1.2). First reason, from r1c1. So r3c2 is 1."
    ]


def test_a_trial_is_a_nested_list_in_markdown():
    html = MarkdownIt().render(reports.render(paths.solved(), "markdown")).replace("\n", "")
    assert "<ul><li><em>Suppose r2c2 is water.</em><ul><li><strong>Easy one.</strong>" in html


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_no_format_carries_a_terminal_escape(format):
    assert "\x1b" not in reports.render(paths.hostile(), format)


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_chapter_carries_no_terminal_escape(format):
    assert "\x1b" not in reports.render(chaptered(paths.HOSTILE), format)


@pytest.mark.parametrize("path", [paths.hostile(), chaptered(paths.HOSTILE)])
def test_markdown_keeps_hostile_text_as_text(path):
    html = MarkdownIt().render(reports.render(path, "markdown"))
    assert not [tag for tag in ("<b>", "</script>", "<img", "<a ", "<code>code", "<em>bold") if tag in html]
    assert html.count("<h1>") == 1


@pytest.mark.parametrize(
    "text", ["# a", "1. a", "2) a", "- a", "+ a", "> a", "---", "===", "a\\", "&amp;", "![a](b)", "~~a~~", "```", "_a_"]
)
def test_escaped_markdown_reads_as_written(text):
    tokens = MarkdownIt().enable("strikethrough").parse(safe.markdown(text))
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(child.type, child.content) for child in tokens[1].children] == [("text", text)]


def test_terminal_text_keeps_its_lines_and_letters():
    assert safe.terminal("é\tb\r\nc\x1b]0;\x07\x9b\u202e\ud800") == "é\tb\nc\ufffd]0;" + "\ufffd" * 4


def test_a_hint_shows_steps_only_if_it_has_them():
    assert reports.render_hint(paths.hint(1), "text") == "Look at row 3.\n"
    whole = replace(paths.hint(3), text=paths.hint(3).steps[0].text)
    assert reports.render_hint(whole, "text").count("So r3c2 is 1.") == 1


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        ((20, 50), "1 minute"),
        ((170, 340), "3 to 6 minutes"),
        ((1000, 2500), "17 to 40 minutes"),
        ((5500, 10700), "1.5 to 3 hours"),
    ],
)
def test_a_time_is_a_rough_range(seconds, said):
    assert prose.duration(Grade(1.0, "easy", 0, "", effort_range=seconds)) == said


def test_a_step_rests_on_what_established_its_premises():
    path = paths.solved()
    # Givens need no step. Then come a peer's digit, a relation, and both removals behind a named digit.
    assert supports(path.puzzle, path.steps) == [[], [], [], [1], [2], [1, 3]]


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_quantities_are_concluded_recalled_and_listed(format):
    steps, _, ending = words(paths.measured(), format).replace("\\", "").partition("Position reached")
    assert "First reason. So any island at r3c1 is at most 3 high." in steps
    assert "(From earlier: any island at r3c1 is 1, 2 or 3 high.)" in steps
    assert "- The lowest value on the renban from r1c2 is 1 or 2." in ending and "- Any island at r3c1 is" in ending


@pytest.mark.parametrize(
    ("known", "label"),
    [
        ("height(r1c1)<=6", "▲≤6"),
        ("height(r1c1)>=4", "▲≥4"),
        ("height(r1c1)=5", "▲ 5"),
        ("height(r1c1)=0", "▲ none"),
        ("height(r1c1)!=5", "▲≠5"),
        ("height(r1c1)>=3, height(r1c1)<=6", "▲ 3…6"),
        ("case(1)<=1", "2 ways"),
    ],
)
def test_a_badge_is_short(known, label):
    clues = ", ".join(
        f"{{type='{kind}', side='left', index=1, value='3-9'}}" for kind in ("island-skyscraper", "x-sum")
    )
    grid = grid_of(f"clues = [{clues}]\nshading = {{kind = 'nurikabe'}}", known)
    quantity = facts(grid.rules, known)[0].quantity
    assert quantities.label(quantity, grid.masks[quantity.variable]) == label


def test_a_hint_about_a_quantity_points_to_its_clue():
    path = paths.measured()
    assert hint_words.way(path.puzzle, path.steps[3:], 1) == ("Look at the renban from r1c2.", ("r1c2", "r1c3"))
    assert hint_words.choices(path.puzzle, path.steps[:1], 3).cells == ("r3c1", "r3c2", "r3c3", "r3c4")


@pytest.mark.parametrize(
    ("shading", "said"),
    [
        (Shading((True, False), ()), "The cells of each shade are connected edge to edge."),
        (
            Shading((False,), (True,)),
            "All the unshaded cells are connected edge to edge, and no 2x2 block is all shaded.",
        ),
        (Shading((), (True, False)), "No 2x2 block is all one shade."),
    ],
)
def test_the_shading_rule_is_made_of_its_properties(shading, said):
    puzzle = Puzzle(Board(4, box_regions(4), shading=shading))
    assert prose.rules(puzzle)[1].text.startswith(f"Shading: every cell is shaded or unshaded. {said}")


@pytest.mark.parametrize("format", ["text", "html"])
def test_the_title_of_a_shading_is_only_printed(format):
    path = paths.solved()
    board = replace(path.puzzle.board, shading=path.puzzle.board.shading._replace(title="Lagoon"))
    renamed = replace(path, puzzle=replace(path.puzzle, board=board))
    assert words(renamed, format) == words(path, format).replace("Nurikabe", "Lagoon")
