"""Opening a page in a headless browser. Every test also fails on a console error or a network request."""

import shutil
from importlib.metadata import version

import pytest

from stepsolver import reports
from stepsolver.path import Hint

sync_api = pytest.importorskip("playwright.sync_api", reason="the browser tests need the playwright package")
expect = sync_api.expect
expect.set_options(timeout=20_000)

PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
LAUNCH = {
    "chromium": {
        "args": ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    },
    # This channel drives a stock Firefox, through WebDriver BiDi.
    "firefox": {
        "channel": "moz-firefox",
        "firefox_user_prefs": {"network.dns.disabled": True, "network.proxy.type": 0},
    },
}
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request):
    name = request.param
    program = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if not program:
        pytest.skip(f"these tests need `{name}` on PATH")
    if name == "firefox" and not version("playwright").startswith("1.58."):
        pytest.skip("driving Firefox needs the version of playwright that the `test` extra asks for")
    with sync_api.sync_playwright() as playwright:
        launched = playwright[name].launch(executable_path=program, **LAUNCH[name])
        yield launched
        launched.close()


@pytest.fixture
def emulation(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("WebDriver BiDi cannot turn scripts off in Firefox, nor show it as printed")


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
