"""Fuzz the readers: any input must give a puzzle or a PuzzleError, and whatever is converted must load again.

    pip install atheris
    python -m benchmarks.fuzz_readers {text,json,link} -max_total_time=60

Further options go to libFuzzer, which saves a failing input in the current folder. The network is shut off.
"""

import json
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["stepsolver"]):
    from stepsolver.model.errors import PuzzleError
    from stepsolver.readers import collection, fetch, links, read_text
    from stepsolver.readers.convert import convert
    from stepsolver.readers.position import load_position

from tests.readers import making, test_collection, test_convert, test_editors, test_links, test_text

ODD_VALUES = [None, True, 0, -1, 1, 9, 17, 81, 10**12, 0.5, float("nan"), "", "0", "R1C1", "R0C3", "\ud800", [], {}]
CLASSIC = read_text(making.PUZZLE, "seed")
DOCUMENTS = [
    *(making.fpuzzles(making.PUZZLE[:9] if "size" not in keys else "", **keys) for keys, _ in test_editors.FPUZZLES),
    *(making.sudokumaker(*constraints) for constraints, _ in test_editors.SUDOKUMAKER),
    *(making.sudokupad(**keys) for keys, _ in test_editors.SUDOKUPAD),
    *(document for document, _ in test_editors.UNREAD),
    test_convert.DRAWN_IN_SUDOKUPAD,
    test_convert.DRAWN_IN_SUDOKUMAKER,
]
SEEDS = {
    "text": [
        *test_text.FORMS.values(),
        *test_collection.PAIRS.values(),
        *(game.values[0] for game in test_text.saved_games()),
        "6<<>>>>>d" * 9,
        "3x3::k:" + "1281:" * 81,
        f'digits = "{making.PUZZLE}"\nshading = "?"',
    ],
    "json": [json.dumps(document) for document in DOCUMENTS],
    "link": list(test_links.MANGLED.values()),
}


def no_fetch(name):
    raise PuzzleError("short links are not fetched here")


def no_sockets(event, _):
    if event.startswith("socket."):
        raise RuntimeError(f"the readers reached for the network: {event}")


def parts_of(value):
    """Every container in a document with each of its keys, leaving out most of the grid's many cells."""
    keys = list(value) if isinstance(value, dict) else range(min(len(value), 3)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from parts_of(value[key])


def mutate_json(data, most, seed):
    """Bytes changed at random seldom leave JSON whole, so swap values instead."""
    rng = random.Random(seed)
    document = json.loads(data) if data.startswith(b"{") else json.loads(rng.choice(SEEDS["json"]))
    holder, key = rng.choice(list(parts_of(document)))
    donor, donor_key = rng.choice(list(parts_of(rng.choice(DOCUMENTS))))
    if isinstance(holder, dict) and isinstance(donor_key, str) and rng.random() < 0.3:
        holder[donor_key] = donor[donor_key]
    else:
        holder[key] = rng.choice([*ODD_VALUES, donor[donor_key], [holder[key]]])
    changed = json.dumps(document).encode()
    return changed if len(changed) <= most else data


def mutate_text(data, most, seed):
    """Half of the changes move whole lines, since the order of lines is what the splitter reads."""
    rng = random.Random(seed)
    if rng.random() < 0.5:
        return atheris.Mutate(data, most)
    lines, donor = data.split(b"\n"), rng.choice(SEEDS["text"]).encode().split(b"\n")
    at, start = rng.randrange(len(lines) + 1), rng.randrange(len(donor))
    lines[at : at + rng.randrange(2)] = donor[start : start + rng.choice([0, 1, 1, 2, 9])]
    return b"\n".join(lines)[:most]


MUTATORS = {"json": mutate_json, "text": mutate_text}


def check_one(file):
    try:
        written = convert(file)
    except PuzzleError:
        return
    read_text(written, "converted.toml")


def check_many(file):
    for entry in collection.entries([file]):
        with suppress(PuzzleError):
            entry.load()
    with suppress(PuzzleError):
        load_position(file, CLASSIC)


def main():
    target, *options = sys.argv[1:] or [""]
    if target not in SEEDS:
        raise SystemExit(__doc__)
    fetch.fetch = no_fetch
    sys.addaudithook(no_sockets)
    with tempfile.TemporaryDirectory() as folder:
        file, seeds = Path(folder, "input"), Path(folder, "seeds")
        seeds.mkdir()
        for number, text in enumerate(SEEDS[target]):
            (seeds / str(number)).write_text(text, "utf-8")

        def run(data):
            file.write_bytes(data)
            check_one(file)
            if target == "text":
                check_many(file)
            elif target == "link":
                links.is_cut_short(data.decode(errors="replace"))

        arguments = [sys.argv[0], str(seeds), "-max_len=8000", "-timeout=10", *options]
        atheris.Setup(arguments, run, **({"custom_mutator": MUTATORS[target]} if target in MUTATORS else {}))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
