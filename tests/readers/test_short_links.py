import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread

import pytest

from stepsolver.model.errors import PuzzleError
from stepsolver.readers import limits, load
from stepsolver.readers.fetch import SERVER_VARIABLE
from tests.readers.making import GIVENS, PUZZLE, compress, fpuzzles, sudokupad


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.silent:
            self.server.released.wait()
            return
        self.send_response(self.server.status)
        self.send_header("Location", "/api/puzzle/elsewhere")
        self.end_headers()
        self.wfile.write(self.server.body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, offline):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, server.silent, server.released = [], 200, False, Event()
        server.body = "scl" + compress(json.dumps(sudokupad(PUZZLE)))
        monkeypatch.setenv(SERVER_VARIABLE, f"http://127.0.0.1:{server.server_port}")
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("https://sudokupad.app/a1b2c3d4e5", "a1b2c3d4e5"),
        ("sudokupad.app/setter/frozen-shore?setting-nogrid=1", "setter/frozen-shore"),
        ("https://beta.sudokupad.app/sudoku/a1b2c3d4e5.", "a1b2c3d4e5"),
        ("https://app.crackingthecryptic.com/sudoku/?puzzleid=a1b2c3d4e5", "a1b2c3d4e5"),
        ("sudokupad://puzzle/a1b2c3d4e5", "a1b2c3d4e5"),
        ("sudokupad.svencodes.com/a1b2c3d4e5", "a1b2c3d4e5"),
        ("https://sudokupad.app/sclera-77", "sclera-77"),
        ("https://sudokupad.app/scfi12ab9x", "scfi12ab9x"),
        ("https://sudokupad.app/penpal-puzzle", "penpal-puzzle"),
    ],
)
def test_a_short_link_takes_one_request(server, address, name):
    puzzle = load(address)
    assert (puzzle.givens, puzzle.source) == (GIVENS, f"https://sudokupad.app/{name}")
    assert server.asked == [f"/api/puzzle/{name}"]


@pytest.mark.parametrize("body", ["fpuzzles" + compress(json.dumps(fpuzzles(PUZZLE))), json.dumps(sudokupad(PUZZLE))])
def test_other_forms_of_answer(server, body):
    server.body = body
    assert load("https://sudokupad.app/abc").givens == GIVENS


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (404, "", "no puzzle with this id"),
        (500, "", "status 500"),
        (302, "", "status 302"),
        (200, "<html>Sign in</html>", "not a puzzle"),
        (200, "https://sudokupad.app/again", "not a puzzle"),
        (200, "x" * (limits.MOST_BYTES + 1), "larger than 1,000,000 bytes"),
    ],
    ids=range(6),
)
def test_a_bad_answer_is_reported_without_a_second_request(server, status, body, words):
    server.status, server.body = status, body
    with pytest.raises(PuzzleError, match=words):
        load("https://sudokupad.app/abc")
    assert len(server.asked) == 1


def test_a_silent_server_is_given_up_on(server, monkeypatch):
    server.silent = True
    monkeypatch.setattr(limits, "FETCH_SECONDS", 0.2)
    with pytest.raises(PuzzleError, match="A short link needs the network"):
        load("https://sudokupad.app/abc")


def test_offline():
    with pytest.raises(PuzzleError, match=r"could not be reached .* offline"):
        load("https://sudokupad.app/abc")


@pytest.mark.parametrize(
    ("source", "words"),
    [("a1b2c3d4e5", "give the link https://sudokupad.app/a1b2c3d4e5"), ("sudokupad.app/a/../../b", "damaged")],
)
def test_what_is_no_short_link_is_not_fetched(server, source, words):
    with pytest.raises(PuzzleError, match=words):
        load(source)
    assert server.asked == []
