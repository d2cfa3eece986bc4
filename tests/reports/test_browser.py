"""Driving the page in headless Chromium. Every test also fails on a console error or a network request."""

import shutil
from dataclasses import replace

import pytest

import stepsolver
from stepsolver import reports
from stepsolver.path import Hint, SolvePath
from stepsolver.solving.replay import step_of
from tests.reports import paths
from tests.reports.gallery import GALLERY
from tests.support import puzzle_of

sync_api = pytest.importorskip("playwright.sync_api", reason="the browser tests need the playwright package")
expect = sync_api.expect
expect.set_options(timeout=20_000)

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need `chromium` on PATH")

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a path or a hint as a local file."""
    faults, pages = [], []

    def open_page(subject, address="", viewport=DESKTOP, **options):
        file = tmp_path / f"{len(pages)}.html"
        file.write_text(
            (reports.render_hint if isinstance(subject, Hint) else reports.render)(subject, "html"), "utf-8"
        )
        page = browser.new_page(viewport=viewport, **options)
        pages.append(page)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or faults.append(request.url))
        page.goto(file.as_uri() + address)
        if options.get("java_script_enabled", True):
            page.wait_for_selector("body.ready")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def on_board(page, selector):
    return page.locator(f"#picture {selector}")


def click_cell(page, row, column, size=4):
    paper = on_board(page, ".paper").bounding_box()
    side = paper["width"] / size
    page.mouse.click(paper["x"] + (column - 0.5) * side, paper["y"] + (row - 0.5) * side)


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
    page = show(paths.solved())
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
    page.hover("#key-steps .cell >> nth=0")
    expect(on_board(page, ".pointed")).to_have_attribute("y", "61")
    page.click("#key-steps a[href='#t-chain']")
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


def test_the_text_is_readable_without_a_script(show):
    page = show(paths.solved(), java_script_enabled=False)
    expect(page.locator("#player")).to_be_hidden()
    expect(on_board(page, ".digit")).to_have_count(3)
    page.click("#step-5 summary")
    expect(page.get_by_text("An inner reason")).to_be_visible()


def test_print_has_a_picture_for_each_key_step_and_no_solution(show):
    page = show(paths.solved(), "#step-6")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#key-steps .board:visible")).to_have_count(2)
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
