"""The server's guards, its jobs and its workers."""

import asyncio
import json
import multiprocessing

import pytest

from stepsolver.setting.rulesets import RULESETS
from stepsolver.workbench.guards import MOST_BYTES
from stepsolver.workbench.workers import Settings, Workers
from tests.cli.running import finish, start, wait_until
from tests.workbench.serving import JSON, Server

PLUGIN = """
import stepsolver

@stepsolver.define_rule("product-cage", "the digits multiply to {product}", drawn_as="cage")
def product_cage(cells, *, product):
    return cells[0].digit * cells[1].digit == product
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    (folder / "rules.py").write_text(PLUGIN)
    running = Server(folder / "work.json", "--plugin", folder / "rules.py")
    yield running
    assert running.stop() == (0, "")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (JSON, 200),
        (JSON | {"Host": "puzzles.example"}, 403),
        (JSON | {"Origin": "http://puzzles.example"}, 403),
        (JSON | {"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        (JSON | {"Content-Length": str(MOST_BYTES + 1)}, 413),
    ],
)
def test_only_its_own_page_is_answered(server, headers, status):
    assert server.address == f"http://127.0.0.1:{server.port}/"
    assert server.request("PUT", "/work", "{}", headers)[0] == status


def test_no_path_in_a_request_is_read(server, tmp_path):
    (file := tmp_path / "mine.toml").write_text('title = "Private"\nsize = 4')
    answers = [
        server.ask("open", text=str(file)),
        server.ask("open", sample=str(file)),
        server.ask("view", text=str(file)),
        server.ask("view", text="size = 4", plugins=[str(file)]),
    ]
    assert all("error" in answer and "Private" not in str(answer) for answer in answers)
    assert server.request("GET", "/static/../server.py")[0] == 404


@pytest.mark.parametrize(
    ("job", "fields", "message"),
    [
        ("_solving", {}, "There is no job"),
        ("hint", {"text": "size = 4", "level": 1, "digits": {"99": 1}}, "off the grid"),
        ("hint", {"text": "size = 4", "level": 1, "marks": {"1": [7]}}, "digits are 1 to 4"),
        ("edit", {"text": "size = 4", "edits": [{"what": "clue", "position": 3}]}, "no clue 4"),
        ("edit", {"text": "size = 4", "edits": [{"what": "shade", "cells": [0], "shaded": True}]}, "no shading"),
        ("edit", {"text": "size = 4", "edits": [{"what": "clue", "clue": {"type": None}}]}, "request is wrong"),
    ],
)
def test_a_wrong_request_is_told_why(server, job, fields, message):
    assert message in server.ask(job, **fields)["error"]["message"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("size = 4\nclues = [\n  oops\n]", 3),
        ('clues = [\n # { type = "x" },\n { type = "odd", cells = "r1c1" },\n { type = "renbam" },\n]', 4),
        ('title = "A"\n\nsize = 40', 3),
        ('size = 4\n[shading]\nkind = "yin-yang"\nshaded = "r9c9"', 4),
    ],
)
def test_a_fault_has_its_line(server, text, line):
    assert server.ask("view", text=text)["error"]["line"] == line


def test_a_plugin_has_a_form(server):
    form = server.ask("catalogue")["result"]["forms"]["product-cage"]
    assert form["placing"] == "area"
    assert [(field["name"], field["kind"]) for field in form["fields"] if field["required"]] == [("product", "number")]
    clue = {"type": "product-cage", "cells": "r1c1 r1c2", "product": 12}
    text = server.ask("edit", text="size = 4", edits=[{"what": "clue", "clue": clue}])["result"]["text"]
    assert server.ask("candidates", text=text)["result"]["candidates"][0] == [3, 4]


@pytest.mark.parametrize("name", RULESETS)
def test_a_ruleset_opens_with_its_tools(server, name):
    text = server.ask("open", ruleset=name, size=6)["result"]["text"]
    assert server.ask("view", text=text)["result"]["tools"] == list(RULESETS[name].tools)


def test_a_port_in_use_is_refused(server, tmp_path):
    result = finish(start("serve", "--no-browser", "--port", server.port, "--work", tmp_path / "work.json"))
    assert result.status == 2 and "cannot be used" in result.err


def test_a_stale_job_is_killed():
    async def first_message():
        lines = []

        async def is_stale():
            return bool(lines)

        request = json.dumps({"text": 'size = 16\n[shading]\nkind = "yin-yang"'}).encode()
        async for line in Workers(Settings(600)).run("explain", request, is_stale):
            assert multiprocessing.active_children()
            lines.append(json.loads(line))
        return lines

    assert [list(line) for line in asyncio.run(first_message())] == [["progress"]]
    wait_until(lambda: not multiprocessing.active_children())
