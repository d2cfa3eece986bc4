"""The workbench in Chromium. Every test also fails on a console error, or a request to anywhere else."""

import json
import os
import shutil
import tomllib
from pathlib import Path

import pytest

import stepsolver
from stepsolver.clues.build import build_puzzle
from stepsolver.readers import lz
from stepsolver.setting.rulesets import RULESETS
from tests.cli.running import CLASSIC, SOLUTION, wait_until
from tests.reports.browser import DESKTOP, LAUNCH, PHONE, PROGRAMS, expect, on_board, sync_api
from tests.support import ROOT
from tests.workbench.serving import Server

_POINT = """(point) => {
  const board = document.querySelector("#picture svg");
  board.scrollIntoView({ block: "nearest" });
  const { x, y } = new DOMPoint(...point).matrixTransform(board.getScreenCTM());
  return [x, y];
}"""


@pytest.fixture(scope="module")
def chromium():
    if not (program := next(filter(None, map(shutil.which, PROGRAMS["chromium"])), None)):
        pytest.skip("these tests need `chromium` on PATH")
    with sync_api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, **LAUNCH["chromium"])
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("workbench") / "work.json")
    yield running
    assert running.stop() == (0, "")


class Bench:
    """A page, with a setter's gestures. Places are in cells from the top left, so r1c1's centre is (1, 1)."""

    def __init__(self, page):
        self.page = page

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()

    def tab(self, name):
        self.page.click(f"nav [data-tab={name}]")

    def paste(self, text):
        self.page.fill("#pasted", text)
        self.page.click("#open-pasted")
        expect(on_board(self.page, ".paper")).to_be_visible()

    def point(self, row, column):
        return self.page.evaluate(_POINT, [(column - 0.5) * 60, (row - 0.5) * 60])

    def click(self, row, column):
        self.page.mouse.click(*self.point(row, column))

    def drag(self, cells):
        first, *rest = (self.point(int(name[1]), int(name[3])) for name in cells.split())
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def says(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def file(self):
        return tomllib.loads(self.page.input_value("#file"))

    def picture(self, name):
        """Set STEPSOLVER_SCREENSHOTS to a folder to look at what the tests see."""
        if folder := os.environ.get("STEPSOLVER_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


@pytest.fixture
def visit(chromium, server):
    faults, pages = [], []

    def open_page(viewport=DESKTOP, **options):
        server.work.unlink(missing_ok=True)
        pages.append(page := chromium.new_page(viewport=viewport, **options))
        own = (server.address, f"blob:{server.address}")
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(server.address)
        page.wait_for_selector("body.ready")
        return Bench(page)

    yield open_page
    for page in pages:
        saved(page)
        page.close()
    assert faults == []


def saved(page):
    page.wait_for_function("() => localStorage.length === 0")


def test_a_signed_yin_yang_from_nothing_to_its_walkthrough(visit):
    bench, wanted = visit(), stepsolver.suggest(build_puzzle(RULESETS["signed"].file(4), "test")).puzzle
    page = bench.page
    bench.picture("open")
    page.select_option("#size", "4")
    page.get_by_role("button", name="Signed yin-yang").click()
    bench.says("#count", "solutions")
    for number, clue in enumerate(wanted.file["clues"], 1):
        bench.press(clue["type"].capitalize())
        bench.drag(clue["cells"])
        expect(page.locator("#clues li")).to_have_count(number)
    bench.picture("drawing")
    bench.press("Givens")
    for cell, key in [*wanted.givens, *((cell, "us"[shaded]) for cell, shaded in wanted.shades)]:
        bench.click(cell // 4 + 1, cell % 4 + 1)
        page.keyboard.press(str(key))
    bench.says("#count", "exactly one solution")
    expect(on_board(page, ".digit")).to_have_count(16)
    assert bench.file()["clues"] == wanted.file["clues"]
    bench.picture("unique")
    bench.tab("explain")
    expect(page.frame_locator("iframe").locator("body.ready #caption")).to_be_attached()
    bench.says("#explain-status", stepsolver.solve(wanted).grade.label.capitalize())
    bench.picture("explain")
    for label, start in (("Download the page", "<!DOCTYPE"), ("File", "title ="), ("Picture", "<svg")):
        with page.expect_download() as download:
            bench.press(label)
        assert download.value.path().read_text("utf-8").startswith(start)
    bench.press("Copy SudokuPad link")
    assert stepsolver.load(page.input_value("#exported input")).clues == wanted.clues


def test_edges_margins_conflicts_and_advice(visit):
    bench = visit()
    page = bench.page
    page.select_option("#size", "4")
    page.get_by_role("button", name="Island skyscrapers").click()
    bench.press("White dot")
    bench.click(2, 2.45)
    bench.says("#clues", "r2c2 and r2c3")
    bench.press("Island skyscraper")
    bench.click(0.1, 3)
    page.keyboard.type("4\n")
    bench.says("#count", "no solution")
    assert bench.file()["clues"][1:] == [
        {"type": "white-dot", "cells": "r2c2 r2c3", "shade": "same"},
        {"type": "island-skyscraper", "side": "top", "index": 3, "value": 4},
    ]
    bench.says("#clues .conflicting", "above column 3")
    bench.picture("conflict")
    page.fill("#form [name=value]", "1")
    page.keyboard.press("Enter")
    bench.says("#count", "solutions")
    bench.press("Suggest")
    bench.says("#advice", "has one solution")
    bench.picture("suggestions")
    bench.press("Add them all")
    bench.says("#count", "exactly one solution")
    digit = on_board(page, ".digit").first.text_content()
    bench.press("Givens")
    bench.click(1, 1)
    bench.press(digit)
    expect(on_board(page, ".digit.given")).not_to_have_count(0)
    bench.press("Redundant clues")
    bench.says("#advice", f"The given {digit} in r1c1: ")
    bench.picture("redundant")


def test_any_clue_has_a_form_and_the_file_can_be_edited(visit):
    bench = visit()
    page = bench.page
    bench.paste('title = "<b>Mine</b>"\nsize = 6')
    expect(page.locator("#title")).to_have_text("<b>Mine</b>")
    page.select_option("#other-tools", "cage")
    bench.drag("r1c1 r1c2 r2c2")
    page.keyboard.type("1")
    bench.says("#form", "The cage at r1c1")
    page.keyboard.type("0\n")
    bench.says("#clues", "The 10 cage")
    page.select_option("#other-tools", "clone")
    bench.drag("r3c1 r4c1")
    bench.drag("r5c5 r6c5")
    page.select_option("#other-tools", "anti-king")
    bench.press("Add")
    expect(page.locator("#clues li")).to_have_count(3)
    assert bench.file()["clues"] == [
        {"type": "cage", "cells": "r1c1 r1c2 r2c2", "sum": 10},
        {"type": "clone", "cells": "r3c1 r4c1", "copy": "r5c5 r6c5"},
        {"type": "anti-king"},
    ]
    page.fill("#file", page.input_value("#file").replace("clone", "clown"))
    bench.says("#file-fault", 'no clue type "clown"')
    bench.says("#file-lines .faulty", "clown")
    bench.picture("fault")
    bench.press("Undo")
    expect(page.locator("#file-fault")).to_be_hidden()
    bench.press("Remove clue 1")
    expect(on_board(page, ".is-cage")).to_have_count(0)


def test_a_pasted_link_is_played_undone_and_kept(visit, server):
    grid = [
        [{"value": int(d), "given": True} if d != "." else {} for d in CLASSIC[at : at + 9]] for at in range(0, 81, 9)
    ]
    line = {"lines": [["R1C1", "R1C2"]], "outlineC": "#8B5A2B", "width": 0.3}
    bench = visit()
    page = bench.page
    bench.paste("https://f-puzzles.com/?load=" + lz.compress(json.dumps({"size": 9, "grid": grid, "line": [line]})))
    bench.click(1, 2)
    bench.picture("link")
    page.select_option("#rule-of-look", "renban")
    bench.says("#clues", "renban")
    bench.says("#count", "exactly one solution")
    expect(on_board(page, ".digit:not(.given)")).to_have_count(0)
    bench.tab("play")
    bench.click(1, 1)
    page.keyboard.type(SOLUTION[0])
    page.keyboard.press("ArrowRight")
    page.keyboard.type("9")
    bench.press("Any mistakes?")
    bench.says("#hint", "The digit is wrong in r1c2.")
    expect(on_board(page, ".flagged")).to_have_count(1)
    bench.picture("mistake")
    page.keyboard.press("Control+z")
    page.keyboard.type("p56")
    for level, words in (("Where to look", "Look at"), ("The step", "So ")):
        bench.press(level)
        bench.says("#hint", words)
    bench.picture("hint")
    saved(page)
    page.goto("about:blank")
    assert server.stop() == (0, "")
    server.start(server.port)
    page.goto(server.address)
    expect(on_board(page, ".pencil-mark")).to_have_text(["5", "6"])
    bench.press("Undo")
    page.reload()
    expect(on_board(page, ".pencil-mark")).to_have_text(["5"])
    expect(on_board(page, ".digit:not(.given)")).to_have_text([SOLUTION[0]])


def test_a_solve_is_cancelled_and_an_edit_drops_the_stale_count(visit):
    bench, dropped = visit(), []
    page = bench.page
    page.on("requestfailed", lambda request: dropped.append(request.url.rpartition("/")[2]))
    bench.paste('size = 16\n[shading]\nkind = "yin-yang"')
    bench.click(1, 1)
    page.keyboard.type("12")
    expect(on_board(page, ".digit.given")).to_have_text("12")
    bench.tab("explain")
    bench.says("#explain-status", "Solving")
    bench.picture("solving")
    bench.press("Cancel")
    bench.says("#explain-status", "Cancelled")
    wait_until(lambda: page.title() and {"candidates", "explain"} <= set(dropped))


def test_a_phone(visit):
    bench = visit(PHONE, has_touch=True, is_mobile=True)
    page = bench.page
    page.set_input_files("#chosen", ROOT / "samples" / "gentle-fjord.toml")
    bench.says("#count", "exactly one solution")
    page.check("#show-forced")
    for tab in ("open", "set", "explain", "play"):
        bench.tab(tab)
        if tab == "explain":
            expect(page.locator("iframe")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        bench.picture(f"phone-{tab}")
    page.touchscreen.tap(*bench.point(1, 1))
    for key in ("2", "Island"):
        page.get_by_role("button", name=key, exact=True).tap()
    page.get_by_role("button", name="Any mistakes?").tap()
    bench.says("#hint", "The shade is wrong in r1c1.")
    bench.picture("phone-mistake")
