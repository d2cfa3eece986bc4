"""Random entries for a puzzle file, of every clue type and with every modifier."""

from itertools import product

from stepsolver.clues.build import build_puzzle
from stepsolver.clues.registry import BUILT_IN
from stepsolver.model.errors import PuzzleError

TYPES = sorted(BUILT_IN)

_STATEMENTS = [name for name in TYPES if BUILT_IN[name].is_statement or name in ("any", "all", "not")]
_COMPASS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
_KING = list(product((-1, 0, 1), repeat=2))


def try_clue(data, entry):
    """The clue of an entry, or None if the format does not allow it."""
    try:
        return build_puzzle(data | {"clues": [entry]}, "generated").clues[0]
    except PuzzleError:
        return None


def random_modifiers(board, name, random):
    options = {
        "each": ("cell", "pair", "pair"),
        "negate": (True,),
        "with": ("odd", "even", "same", "34"),
        "first": (1, 2),
    }
    if board.shading:
        options |= {
            "each": ("cell", "pair", "segment", "segment"),
            "when": ("shaded", "unshaded", "mixed", "shaded unshaded", "shaded mixed", "unshaded mixed"),
            "shade": ("shaded", "unshaded", "same", "different"),
            "reads": ("digit", "value"),
            "between": ("shaded", "unshaded"),
            "of": ("shaded", "unshaded", "either"),
        }
    fields = BUILT_IN[name].file_fields()
    odds = {"each": 0.3, "when": 0.3, "negate": 0.25, "shade": 0.1, "reads": 0.15}
    odds |= {"with": 0.08, "first": 0.06, "between": 0.06, "of": 0.12}
    return {
        key: random.choice(kinds) for key, kinds in options.items() if key in fields and random.random() < odds[key]
    }


def random_entry(board, name, modifiers, random):
    """An entry for a puzzle file. The format may not allow it."""
    if name == "areas":
        return {"type": name, **_areas(board, random), **modifiers}
    if name in ("count", "sum", "product"):
        return {"type": name, **_tally(board, name, random), **modifiers}
    if name in ("any", "all", "not"):
        names = random.choices(_STATEMENTS, k=random.randint(1, 2) + (name == "any"))
        parts = [random_entry(board, own, random_modifiers(board, own, random), random) for own in names]
        return {"type": name, "clues": parts}
    if name == "shades":
        modifiers = {"shade": random.choice(("shaded", "unshaded", "same", "different"))}
    fields = BUILT_IN[name].file_fields()
    entry = {"type": name, **modifiers}
    if "cells" in fields:
        entry["cells"] = cell_list(board, _clue_cells(board, name, modifiers.get("each"), random))
    for key, (odds, value) in _field_values(board, name, len(entry.get("cells", "").split()), random).items():
        if key in fields and random.random() < odds:
            entry[key] = value
    if name == "runs":
        items = ("?", "*", "*", _span(1, 2 * board.size, random), f"{board.size}-99", f"0-{board.size}")
        entry |= {
            "of": random.choice(("shaded", "unshaded", "either")),
            "value": random.sample(items, random.randint(1, 3)),
        }
    return {key: value for key, value in entry.items() if value != ""}


def _clue_cells(board, name, each, random):
    if (each in ("cell", "pair") and random.random() < 0.15) or (name == "islands" and random.random() < 0.5):
        return []
    if name == "islands":
        return random.sample(board.cells, random.randint(1, 3))
    if name == "island":
        return [random.choice(board.cells)]
    if name == "little-killer":
        return list(range(random.randrange(board.size - 1), len(board.cells), board.size + 1))[: random.randint(2, 3)]
    if not each and getattr(BUILT_IN[name], "shape", "") == "pair":
        return _walk(board, 2, random)
    long = each == "segment" or name == "segment-sum"
    cells = _walk(board, random.randint(3, 7) if long else random.randint(2, board.size + 1), random)
    return [*cells, cells[0]] if (long or each == "pair") and len(cells) > 2 and random.random() < 0.3 else cells


def _field_values(board, name, length, random):
    """For each field, the odds that it is set, and a value."""
    size, top, pick = board.size, board.digits[-1], random.choice
    island = name == "island"
    total = random.randint(-top if min(board.value_tables[0]) < 0 else 0, top * max(length, 2))
    values = {"island-skyscraper": _span(0, 3, random), "skyscraper": random.randint(1, size)}
    return {
        "sum": (0.4 if island else 0.85, pick(("digit", _span(1, 4 * top, random))) if island else total),
        "value": (1, values.get(name, total)),
        "side": (1, pick(("top", "right", "bottom", "left"))),
        "index": (1, random.randint(1, size)),
        "direction": (1, pick(("down", "up"))),
        "kind": (1, pick(("row", "column", "box"))),
        "digits": (1, "".join(map(str, random.choices(board.digits, k=random.randint(1, 3))))),
        "copy": (1, cell_list(board, random.sample(board.cells, length))),
        "gap": (0.9, random.randint(1, size - 1)),
        "difference": (0.3, random.randint(1, 3)),
        "ratio": (0.3, random.randint(2, 3)),
        "modulus": (0.4, random.randint(2, 4)),
        "pill": (0.1, 2),
        "slow": (0.3, True),
        "size": (0.5, pick(("digit", _span(1, 2 * size, random)))),
        "height": (0.3, pick(("digit", _span(board.low, top, random)))),
        "size_times_sum": (0.2, random.randint(1, 3) * random.randint(0, 2 * top)),
        "distinct": (0.4, True),
        "min_size": (0.3, random.randint(2, 5)),
        "no_touch": (0.3, True),
        "no_2x2": (0.3, True),
    }


def _tally(board, name, random):
    """The fields of a `count`, `sum` or `product`."""
    where = random.choice(("look", "look", "side", "over", "cells"))
    entry = {"cells": cell_list(board, _walk(board, 4 if where == "cells" else random.choice((1, 1, 1, 2)), random))}
    if where == "side":
        entry = {"side": random.choice(("top", "right", "bottom", "left")), "index": random.randint(1, board.size)}
    elif where == "look":
        entry["look"] = " ".join(random.sample(_COMPASS, random.randint(1, 4)))
    elif where == "over":
        entry["over"] = cell_list(board, _walk(board, random.randint(1, 5), random))
    if board.shading and random.random() < 0.85:
        entry["of"] = random.choice(("shaded", "unshaded", "same", "opposite"))
    entry["reach"] = random.choice(("all", "next", "sight", "first-run") if "of" in entry else ("all", "next"))
    if entry["reach"] == "sight" and random.random() < 0.3:
        entry["self"] = random.random() < 0.5
    if where in ("side", "cells") or random.random() < 0.5:
        entry["value"] = _span(0, board.size if name == "count" else 3 * board.size, random)
    return entry


def with_unknown(entry, random):
    """The entry with A or B for its `sum` or `value`, or for those of its parts."""
    if "clues" in entry:
        return entry | {"clues": [with_unknown(part, random) for part in entry["clues"]]}
    return entry | {key: random.choice("AAB") for key in ("sum", "value") if key in entry and entry["type"] != "runs"}


def _areas(board, random):
    """Ranges are wide, since every area of a planted grid must fit them."""
    size, top, between = board.size, board.digits[-1], random.randint
    rules = {
        "size": f"{between(1, 2)}-{between(2, size * size)}",
        "sum": f"{between(0, top)}-{between(top, top * size * 2)}",
        "height": random.choice(("size", f"{between(board.low, top - 1)}-{between(top - 1, top)}")),
        "different": f"{between(1, 2)}-{between(2, size)}",
        "distinct": True,
        "rule": "renban",
    }
    entry = {"of": random.choice(("shaded", "unshaded"))} | ({"within": "region"} if random.random() < 0.5 else {})
    return entry | dict(random.sample(list(rules.items()), random.choice((1, 1, 2))))


def _span(low, high, random):
    first = random.randint(low, high)
    return first if random.random() < 0.7 else f"{first}-{first + random.randint(1, 3)}"


def _walk(board, length, random):
    cells = [random.choice(board.cells)]
    while len(cells) < length and (steps := [cell for cell in board.around(cells[-1], _KING) if cell not in cells]):
        cells.append(random.choice(steps))
    return cells


def cell_list(board, cells):
    return " ".join(board.names[cell] for cell in cells)
