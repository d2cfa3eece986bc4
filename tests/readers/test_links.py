import json
import random
from urllib.parse import quote

import pytest

from stepsolver.model.errors import PuzzleError, UnsupportedError
from stepsolver.readers import load, read_text
from stepsolver.readers.lz import decompress
from tests.readers.making import GIVENS, PUZZLE, compress, fpuzzles, link, pack, sudokumaker, sudokupad

NOISE = "".join(random.Random(0).choices("abcdefghijklmnop" * 9 + "\u3fff\u5fff\u7fff\u9fff\ubfff", k=900))
DOCUMENT = fpuzzles(PUZZLE, title="Fjörd 🌊", ruleset=NOISE)
LINK = link(DOCUMENT)
PAYLOAD = LINK.partition("=")[2]


def wrapped(text, width, lead=""):
    return "\n".join(lead + text[at : at + width] for at in range(0, len(text), width))


def test_decodes_what_another_implementation_wrote():
    assert (
        decompress("N4IgLglmA2CmIC4QDEBWA3gTgEwASB4NwKH2QAaETAVzgGdEQBDRp5kAXyA=").text
        == '{"title":"Fjörd 🌊","rules":"aaaaaaaaaa"}'
    )


def test_the_test_link_has_the_characters_that_get_mangled():
    assert "+" in PAYLOAD
    assert PAYLOAD.count("//") > 1


MANGLED = {
    "plain": LINK,
    "www": f"http://www.f-puzzles.com/?load={PAYLOAD}==",
    "no scheme": f"f-puzzles.com/?load={PAYLOAD}",
    "fpuz": f"https://sudokupad.app/fpuz{PAYLOAD}",
    "fpuzzles with settings": f"https://beta.sudokupad.app/fpuzzles{PAYLOAD}?setting-nogrid=1",
    "old host": f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{PAYLOAD}",
    "app scheme": f"sudokupad://puzzle/fpuz{PAYLOAD}",
    "prefix alone": f"fpuzzles{PAYLOAD}",
    "payload alone": PAYLOAD,
    "percent": f"https://f-puzzles.com/?load={quote(PAYLOAD, safe='')}%3D",
    "percent twice": f"https://f-puzzles.com/?load={quote(quote(PAYLOAD, safe=''))}",
    "redirected": f"https://example.org/url?q={quote(LINK, safe='')}&amp;sa=D",
    "plus as space": LINK.replace("+", " "),
    "plus as %20": LINK.replace("+", "%20"),
    "folded slashes": f"https://sudokupad.app/fpuz{PAYLOAD.replace('//', '/')}",
    "angle brackets": f"<{LINK}>",
    "markdown": f"[{LINK[:50]}...]({LINK})",
    "markdown escapes": LINK.replace("+", "\\+"),
    "in a sentence": f"Try this one: {LINK}. Good luck!",
    "wrapped": wrapped(LINK, 72),
    "wrapped after the equals sign": f"https://f-puzzles.com/?load=\n{PAYLOAD}",
    "wrapped and quoted": wrapped(LINK, 70, "> ").replace("\n", "\r\n"),
    "zero-width spaces": wrapped(LINK, 30).replace("\n", "\u200b"),
    "spaces put in": wrapped(LINK, 90).replace("\n", " "),
    "raw JSON": json.dumps(DOCUMENT),
    "indented JSON": json.dumps(DOCUMENT, indent=2),
}


@pytest.mark.parametrize("name", MANGLED)
def test_mangled_links_give_the_same_puzzle(name):
    puzzle = load(MANGLED[name])
    assert (puzzle.givens, puzzle.title, puzzle.rules_text, puzzle.origin) == (GIVENS, "Fjörd 🌊", NOISE, "link")


@pytest.mark.parametrize("make", [fpuzzles, sudokupad, lambda givens: sudokumaker(givens=givens)])
def test_each_editor_is_read_as_a_link_and_as_json(make):
    assert load(link(make(PUZZLE))).givens == read_text(json.dumps(make(PUZZLE)), "a.json").givens == GIVENS


@pytest.mark.parametrize("length", [12, 60, 400, len(PAYLOAD) - 3])
def test_a_link_cut_short_is_invalid_and_says_so(length):
    with pytest.raises(PuzzleError, match=r"^the link: .*cut short") as caught:
        load(f"https://sudokupad.app/fpuz{PAYLOAD[:length]}")
    assert caught.value.status == "invalid"


@pytest.mark.parametrize("address", ["https://f-puzzles.com/", "https://sudokupad.app/", "sudokupad.app/fpuzN4Ig"])
def test_a_link_without_a_puzzle(address):
    with pytest.raises(PuzzleError, match="holds no puzzle"):
        load(address)


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("https://f-puzzles.com/?id=abc123", "export the long link"),
        ("https://tinyurl.com/abc123", "copy the address"),
        ("https://example.org/puzzle", "only links to"),
        ("https://not-sudokupad.app.example.org/abc", "only links to"),
    ],
)
def test_other_links_are_declined(address, words):
    with pytest.raises(UnsupportedError, match=words):
        load(address)


def test_a_small_link_that_unpacks_to_gigabytes_is_refused():
    repeats = [(code, code.bit_length()) for code in range(4, 100_000)]
    with pytest.raises(PuzzleError, match="unpacks to more than 2,000,000 characters"):
        load("https://f-puzzles.com/?load=" + pack([(0, 2), (ord("{"), 8), (0, 3), (ord('"'), 8), *repeats[2:]]))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"grid":' + "[" * 50 + "1" + "]" * 50 + "}", "nested more than 40 deep"),
        ('{"grid":' + "[" * 5000 + "]" * 5000 + "}", "nested more than 40 deep"),
        ('{"size":' + "9" * 5000 + "}", "number that is too long"),
        ('{"size":9,"grid":[[{}]],}', "JSON is broken at line 1"),
        ('{"name":"x"}', "no grid"),
    ],
    ids=range(5),
)
def test_bad_json_in_a_link(text, words):
    with pytest.raises(PuzzleError, match=words):
        load("https://f-puzzles.com/?load=" + compress(text))
