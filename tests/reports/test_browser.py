"""Driving the page in a browser."""

from dataclasses import replace

import pytest

import stepsolver
from stepsolver.model.deduction import Deduction, Marks
from stepsolver.model.facts import Implies, Related
from stepsolver.path import Chapter, Position, SolvePath
from stepsolver.solving.replay import step_of
from tests.reports import paths
from tests.reports.browser import PHONE, browser, click_cell, emulation, expect, on_board, show
from tests.reports.gallery import GALLERY
from tests.support import facts, puzzle_of

__all__ = ["browser", "emulation", "show"]


def in_chapters():
    chapters = (Chapter("The <b>start</b>", "It opens at r3c2.", 0, 3), Chapter("The finish", "The rest falls.", 4, 5))
    return replace(paths.solved(), chapters=chapters)


def written_out(*steps, toml=paths.PUZZLE):
    """An unfinished path. Each step is a function of a maker of deductions, and of a reader of facts."""
    puzzle = puzzle_of(toml)

    def read(known):
        return tuple(facts(puzzle.rules, known)) if isinstance(known, str) else known

    def deduce(premises, conclusions, words="A reason.", **more):
        return Deduction(paths.EASY, read(premises), read(conclusions), words, **more)

    return SolvePath(puzzle, "stuck", steps=paths.steps_of(puzzle, [step(deduce, read) for step in steps]))


def test_equal_cells_share_a_letter_until_their_digits_are_written(show):
    page = show(
        written_out(
            lambda deduce, _: deduce("", "r2c2=r3c3, r3c3=r4c4, r2c2!=r3c1"),
            lambda deduce, _: deduce("r2c2=r3c3", "r2c2=4"),
        )
    )
    page.click("#next")
    expect(on_board(page, ".kin")).to_have_text(["\N{GREEK SMALL LETTER ALPHA}"] * 3)
    page.click("#next")
    expect(on_board(page, ".kin")).to_have_count(2)


def test_stepping_by_button_key_slider_and_plot(show):
    page = show(paths.solved())
    caption = page.locator("#caption")
    expect(on_board(page, ".digit")).to_have_count(3)
    page.click("#next")
    expect(caption).to_contain_text("First reason")
    expect(on_board(page, ".digit.fresh")).to_have_text("1")
    expect(on_board(page, ".premise")).to_have_count(1)
    expect(on_board(page, ".conclusion")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(on_board(page, ".cited .line")).to_have_count(1)
    page.click("#previous")
    expect(on_board(page, ".digit")).to_have_count(4)
    page.locator("#slider").fill("3")
    expect(on_board(page, ".kin")).to_have_text(["A", "A", "a"])
    page.keyboard.press("Shift+ArrowRight")
    expect(on_board(page, ".link.strong")).to_have_count(1)
    expect(on_board(page, ".link.weak")).to_have_count(1)
    expect(on_board(page, ".candidate.gone")).to_have_text("4")
    expect(on_board(page, ".only-unshaded.fresh")).to_have_count(1)
    page.locator("#plot a").last.click()
    expect(caption).to_contain_text("Last reason")


def test_a_what_if_is_stepped_through_as_a_supposition(show):
    page = show(paths.solved(), "#step-5")
    caption = page.locator("#caption")
    page.click("#next")
    expect(caption).to_contain_text("Last reason")
    page.click("#previous")
    page.click("#enter")
    expect(page.locator("#step-5 .assume")).to_be_visible()
    expect(on_board(page, ".stripes")).to_have_count(1)
    page.click("#next")
    expect(caption).to_contain_text("Suppose r2c2 is water.Easy one. An inner reason.")
    expect(on_board(page, ".digit.supposed")).to_have_text("4")
    page.click("#next")
    expect(caption).to_contain_text("The dot breaks.")
    page.click("#next")
    expect(caption).to_contain_text("Last reason")
    expect(on_board(page, ":is(.supposed, .stripes, .supposing)")).to_have_count(0)


def test_why_keeps_only_the_steps_that_a_cell_depends_on(show):
    page = show(paths.solved(), "#step-6")
    shown = page.locator("#steps .step:visible > .number")
    click_cell(page, 2, 1)
    expect(shown).to_have_text(["2", "4", "6"])
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#caption")).to_contain_text("Fourth reason")
    page.select_option("#why-cell", label="r2c2")
    expect(shown).to_have_text(["3", "5"])
    click_cell(page, 1, 1)
    expect(page.locator("#why")).to_contain_text("r1c1 is given")
    page.click("#why-close")
    expect(shown).to_have_text(["4", "5", "6"])
    expect(page.locator("#caption")).to_contain_text("Last reason")


def test_a_tap_on_an_open_cell_spoils_nothing_and_why_has_a_way_back(show):
    page = show(paths.solved(), "#step-2", viewport=PHONE)
    caption = page.locator("#caption")
    click_cell(page, 2, 1)
    expect(page.locator("#why")).to_contain_text("r2c1 is not settled yet")
    expect(caption).to_contain_text("Second reason")
    page.get_by_role("button", name="Show its digit").click()
    expect(caption).to_contain_text("Last reason")
    page.click("#previous")
    page.get_by_role("button", name="Back to step 2").click()
    expect(caption).to_contain_text("Second reason")


def test_the_address_and_the_board_agree(show):
    page = show(paths.solved())
    caption = page.locator("#caption")
    page.click("#step-4 .number")
    page.click("#step-6 .number")
    page.click("#options a")
    expect(page.locator("#guide")).to_be_in_viewport()
    page.reload()
    expect(caption).to_contain_text("Last reason")
    for words, address in [("Fourth reason", "#step-4"), ("The puzzle", "")]:
        page.evaluate("history.back()")
        expect(caption).to_contain_text(words)
        assert page.evaluate("location.hash") == address


def test_an_arrow_key_steps_after_a_drop_down_is_used(show):
    page = show(paths.solved(), "#step-3")
    page.focus("#pencil")
    page.select_option("#pencil", label="all")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#caption")).to_contain_text("Second reason")
    expect(page.locator("#pencil")).to_have_value("16")


@pytest.mark.parametrize(("width", "height"), [(844, 340), (932, 370), (1024, 700), (1366, 625)])
def test_a_low_window_shows_the_board_the_buttons_and_all_of_a_long_step(show, width, height):
    path = written_out(lambda deduce, _: deduce("", "r3c2=1", "This is a long argument. " * 20))
    page = show(path, "#step-1", viewport={"width": width, "height": height})
    for part in ("#picture svg", "#next", "#caption > p"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert on_board(page, ".paper").bounding_box()["height"] > 250


def test_badges_keep_off_the_dots(show):
    dots = [f'{{ type = "white-dot", cells = "r3c2 {other}" }}' for other in ("r2c2", "r4c2", "r3c1", "r3c3")]
    toml = paths.PUZZLE.replace(
        "clues = [", f"clues = [{{ type = 'renban', cells = 'r3c2 r3c3' }}, {', '.join(dots)}, "
    )
    page = show(written_out(lambda deduce, _: deduce("", "lowest(0)!=3"), toml=toml), "#step-1")
    badge = on_board(page, ".quantity rect").bounding_box()
    for dot in (dot.bounding_box() for dot in on_board(page, ".dot").all()):
        sides = [("x", "width"), ("y", "height")]
        assert any(dot[at] + dot[size] <= badge[at] or badge[at] + badge[size] <= dot[at] for at, size in sides)


def test_the_sign_on_a_tie_keeps_off_the_digit_between_its_cells(show):
    page = show(written_out(lambda deduce, _: deduce("", (Related(4, 6, opposite=True),))), "#step-1")
    assert abs(float(on_board(page, ".tie").get_attribute("cx")) - 90) > 20


def test_the_candidates_that_a_step_turns_on_are_on_view(show):
    row = Marks(areas=((4, 5, 6, 7),))

    def trial(deduce, _):
        suppose = deduce("", "r2c1!=2, r2c2!=2, r2c4!=2", "Suppose so.", kind="assume")
        broken = deduce("r2c1!=2, r2c2!=2, r2c4!=2", "", "Row 2 has no place for a 2.", kind="contradiction", marks=row)
        return deduce("", "r3c1!=2", kind="what-if", steps=(suppose, broken))

    page = show(
        written_out(
            trial,
            lambda deduce, _: deduce("", "r2c1!=3, r2c2!=3"),
            lambda deduce, _: deduce("r2c1!=3, r2c2!=3", "r2c4=3", marks=row),
        ),
        "#step-1.2",
    )
    page.select_option("#pencil", label="needed")
    expect(on_board(page, ".candidate")).to_have_text(["3", "4"] * 3)
    page.locator("#slider").fill("3")
    expect(on_board(page, ".candidate")).to_have_text(["2", "4"] * 2)


@pytest.mark.parametrize("name", ["lines", "marks", "shades"])
def test_every_clue_has_a_lit_look(show, name):
    page = show(SolvePath(puzzle_of(GALLERY[name]), "multiple"))
    unlit = page.evaluate("""() => {
        const clues = [...document.querySelectorAll("#picture .clue")];
        const look = (position) => clues.filter((clue) => clue.dataset.clue === position)
            .flatMap((clue) => [...clue.children].map((shape) => getComputedStyle(shape)))
            .map((style) => [style.fill, style.stroke, style.strokeWidth]).join();
        const plain = clues.map((clue) => look(clue.dataset.clue));
        for (const clue of clues) clue.classList.add("cited");
        return clues.filter((clue, at) => look(clue.dataset.clue) === plain[at]).map((clue) => clue.classList[1]);
    }""")
    assert unlit == []


def test_chapters_show_their_grids_and_fold_their_steps(show):
    page = show(in_chapters())
    first, last = page.locator(".chapter").all()
    expect(first.locator("> h3")).to_have_text("1. The <b>start</b>")
    expect(first.locator(".digit.fresh")).to_have_text(["2", "1"])
    expect(page.locator(".step:visible")).to_have_count(0)
    expect(last.locator(".board")).to_have_count(0)
    last.locator(".spoiler summary").click()
    expect(last.locator(".digit.fresh")).to_have_text(["3"])
    first.locator("figure").click()
    expect(page.locator("#caption")).to_contain_text("Fourth reason")
    page.locator("#slider").fill("1")
    expect(page.locator("#step-1")).to_be_visible()
    page.locator("#slider").fill("6")
    expect(page.locator(".step:visible > .number")).to_have_text(["5", "6"])
    click_cell(page, 1, 2)
    expect(page.locator(".chapter:visible .step:visible > .number")).to_have_text(["2"])
    expect(last).to_be_hidden()


def test_a_lemma_is_drawn_linked_to_and_reached_by_why(show):
    def lemma(read):
        return (Implies(read("r2c2=shaded"), read("r2c4=4")),)

    def proof(deduce, read):
        inner = (deduce("", "r2c2=shaded", "Suppose so.", kind="assume"), deduce("r2c2=shaded", "r2c4=4"))
        return deduce("", lemma(read), kind="what-if", steps=inner)

    def use(deduce, read):
        inner = (
            deduce("", "r2c2=shaded", "Suppose so.", kind="assume"),
            deduce(lemma(read) + read("r2c2=shaded"), "r2c4=4", "It is known."),
            deduce("r2c4=4", "", "It breaks.", kind="contradiction"),
        )
        return deduce(lemma(read), "r2c2=unshaded", kind="what-if", steps=inner)

    page = show(written_out(proof, lambda deduce, _: deduce("", "r3c2=1"), use), "#step-3.2")
    expect(on_board(page, ".implication:not(.fresh)")).to_have_count(1)
    page.locator("#caption").get_by_text("See step 1").click()
    expect(on_board(page, ":is(.implication.fresh, .assumed, .implied)")).to_have_count(3)
    expect(on_board(page, ".digit")).to_have_count(3)
    click_cell(page, 2, 4)
    expect(page.locator("#why-notes li")).to_have_text(["If r2c2 is water, then r2c4 is 4. Why?"])
    click_cell(page, 2, 2)
    page.get_by_role("button", name="Show its shade").click()
    expect(page.locator(".step:visible > .number")).to_have_text(["1", "3"])


def test_a_link_opens_its_step_even_inside_a_fold_or_a_trial(show):
    page = show(paths.solved(), "#step-2")
    expect(page.locator("#step-2")).to_be_in_viewport()
    expect(page.locator("#caption")).to_contain_text("Second reason")
    page.evaluate("location.hash = '#step-5.2'")
    expect(page.locator("#caption")).to_contain_text("An inner reason")
    page.keyboard.press("Escape")
    page.wait_for_url("**#step-5")


def test_names_lessons_and_the_solution(show):
    page = show(paths.solved())
    page.hover("#step-4 .cell >> nth=0")
    expect(on_board(page, ".pointed")).to_have_attribute("y", "61")
    page.click("#step-4 a[href='#t-chain']")
    expect(page.locator("#lesson")).to_contain_text(paths.CHAIN.lesson)
    page.keyboard.press("Escape")
    expect(page.locator("#solution svg")).to_be_hidden()
    page.click("#solution summary")
    expect(page.locator("#solution .digit:visible")).to_have_count(16)


def test_a_phone_shows_the_board_with_its_step_and_never_scrolls_sideways(show):
    page = show(paths.solved(title="x" * 200, source="https://example.org/" + "y" * 200), viewport=PHONE)
    page.click("#step-5 > p")
    for part in ("#picture", "#next", "#caption"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.click("#enter")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_hostile_text_stays_text(show):
    page = show(paths.hostile(), "#step-5")
    expect(page.locator("h1")).to_contain_text("</script><b>x</b>")
    expect(page.locator("#caption")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator("h1 *, img, a[href^=javascript]")).to_have_count(0)


@pytest.mark.usefixtures("emulation")
def test_the_text_is_readable_without_a_script(show):
    page = show(paths.solved(), java_script_enabled=False)
    expect(page.locator("#player")).to_be_hidden()
    expect(on_board(page, ".digit")).to_have_count(3)
    page.click("#step-5 summary")
    expect(page.get_by_text("An inner reason")).to_be_visible()


@pytest.mark.usefixtures("emulation")
def test_print_has_a_picture_for_each_chapter_and_no_solution(show):
    page = show(in_chapters(), "#step-6")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(".chapter .board:visible")).to_have_count(1)
    expect(page.locator("#step-1")).to_be_visible()
    expect(page.locator("#solution")).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(on_board(page, ".digit.fresh")).to_have_text("3")


def test_broken_and_ambiguous_puzzles_light_the_trouble(show):
    expect(on_board(show(paths.unsolved("no-solution")), ".cited")).to_have_attribute("data-clue", "1")
    page = show(paths.unsolved("multiple"))
    expect(on_board(page, ".flagged")).to_have_count(2)
    expect(page.locator("#rivals .board")).to_have_count(2)


def test_a_hint_lights_its_cells_and_keeps_the_players_digits_apart(show):
    page = show(paths.hint(1))
    expect(on_board(page, ".flagged")).to_have_count(2)
    expect(page.locator("#player")).to_be_hidden()
    page = show(paths.hint(3))
    expect(on_board(page, ".digit:not(.given)")).to_have_text(["4", "1"])


def test_a_hint_keeps_the_players_pencil_marks_from_start_to_end(show):
    puzzle = stepsolver.load("sample:classic")
    solution = stepsolver.solve(puzzle).solution.digits
    cell = max(set(range(81)) - set(dict(puzzle.givens)))
    page = show(stepsolver.hint(puzzle, Position(marks=((cell, (solution[cell],)),))))
    page.select_option("#pencil", label="needed")
    page.locator("#slider").fill("0")
    expect(on_board(page, ".pencil-mark")).to_have_text([str(solution[cell])])
    page.keyboard.press("End")
    expect(on_board(page, ".candidate")).to_have_text([str(solution[cell])])


def test_steps_that_are_open_at_once_do_not_build_on_each_other(show):
    hint = paths.hint(3)
    start = hint.steps[0].before
    steps = tuple(step_of(hint.puzzle.rules, found, start) for found in paths.deductions(hint.puzzle.rules)[:2])
    expect(on_board(show(replace(hint, steps=steps), "#step-2"), ".digit:not(.given)")).to_have_text(["2", "4"])


def test_the_largest_grid_shows_the_candidates_of_both_shades(show):
    page = show(SolvePath(puzzle_of(GALLERY["largest"]), "stuck"))
    expect(page.locator("#reached .candidate")).to_have_count(16**3)
    expect(page.locator("#reached .shaded")).to_have_count(1)


def test_every_frame_of_a_real_path_draws_and_the_last_is_the_solution(show):
    path = stepsolver.solve(stepsolver.load("sample:gentle-signed"))
    page = show(path)
    page.evaluate("""() => {
        for (const trial of document.querySelectorAll(".trial")) trial.open = true;
        const next = document.querySelector("#next");
        while (next.ariaDisabled !== "true") next.click();
    }""")
    expect(on_board(page, ".digit")).to_have_text([str(digit) for digit in path.solution.digits])
    expect(on_board(page, ".shaded")).to_have_count(sum(path.solution.shaded))


def test_a_badge_shows_a_quantity_for_as_long_as_it_matters(show):
    page = show(paths.measured(), "#step-1")
    expect(on_board(page, ".quantity.fresh text")).to_have_text("▲≤3")
    assert "Any island at r3c1 is" in on_board(page, ".board").get_attribute("aria-label")
    expect(page.locator("#guide .quantity")).to_have_count(2)
    page.click("#next")
    expect(on_board(page, ".quantity")).to_have_class("quantity ")
    page.click("#next")
    expect(on_board(page, ".quantity.relied-on text")).to_have_text("▲≤3")
    page.click("#next")
    expect(on_board(page, ".quantity text")).to_have_text(["low 1,2"])
    page.click("#enter")
    expect(on_board(page, ".quantity.supposed text")).to_have_text("low 3")
    expect(page.locator("#reached li")).to_have_count(2)


def test_why_tells_a_quantity_once_it_is_known_and_traces_it(show):
    page = show(paths.measured(), viewport=PHONE)
    notes = page.locator("#why-notes li")
    click_cell(page, 3, 1)
    expect(page.locator("#why")).to_be_visible()
    expect(notes).to_have_count(0)
    page.locator("#slider").fill("3")
    click_cell(page, 3, 1)
    expect(notes).to_contain_text(["Any island at r3c1 is"])
    notes.get_by_role("button").click()
    expect(page.locator(".step:visible > .number")).to_have_text(["1"])
    page.get_by_role("button", name="Back to step 3").click()
    expect(page.locator("#caption")).to_contain_text("Third reason")
