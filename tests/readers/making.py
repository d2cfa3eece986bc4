"""Links and grids made for the readers' tests."""

import json
from string import ascii_lowercase, ascii_uppercase, digits

ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
PUZZLE = ".1..3...2..6.9.3..4......1........2..74..8..1.2...65.9.58....6..3...2.9.9.......5"
SOLUTION = "715634982286197354493285716369451827574928631821376549158749263637512498942863175"
GIVENS = tuple((cell, int(char)) for cell, char in enumerate(PUZZLE) if char != ".")
ROWS = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]


def pack(codes):
    """Pairs of a number and its width in bits, as lz-string's base 64."""
    bits = "".join(f"{number:0{width}b}"[::-1] for number, width in codes)
    return "".join(ALPHABET[int(bits[at : at + 6].ljust(6, "0"), 2)] for at in range(0, len(bits), 6))


def compress(text):
    data = text.encode("utf-16-le", "surrogatepass")
    units = tuple(int.from_bytes(data[at : at + 2], "little") for at in range(0, len(data), 2))
    known, codes, previous, at, count = {}, [], (), 0, 3
    while at < len(units):
        end = at + 1
        while end < len(units) and units[at : end + 1] in known:
            end += 1
        phrase = units[at:end]
        if phrase in known:
            codes.append((known[phrase], count.bit_length()))
        else:
            wide = phrase[0] > 255
            codes += [(int(wide), count.bit_length()), (phrase[0], 16 if wide else 8)]
            known[phrase], count = count, count + 1
        if previous:
            known[(*previous, phrase[0])], count = count, count + 1
        previous, at = phrase, end
    return pack([*codes, (2, count.bit_length())])


def fpuzzles(givens="", size=9, **keys):
    cells = [{"value": int(char), "given": True} if char != "." else {} for char in givens.ljust(size * size, ".")]
    return {"size": size, "grid": [cells[start : start + size] for start in range(0, size * size, size)], **keys}


def sudokupad(givens="", **keys):
    cells = [{"value": char} if char != "." else {} for char in givens.ljust(81, ".")]
    boxes = [[[box // 3 * 3 + at // 3, box % 3 * 3 + at % 3] for at in range(9)] for box in range(9)]
    return {"cells": [cells[start : start + 9] for start in range(0, 81, 9)], "regions": boxes, **keys}


def sudokumaker(*constraints, givens="", **keys):
    cells = [{"value": int(char), "given": True} if char != "." else {} for char in givens.ljust(81, ".")]
    boxes = {"type": 1, "regions": [cell // 27 * 3 + cell % 9 // 3 for cell in range(81)]}
    puzzle = {"cells": cells, "constraints": [{"type": 0}, boxes, *constraints], **keys}
    return {"formatVersion": "1.5.0", "puzzle": puzzle}


def link(document):
    payload = compress(json.dumps(document, separators=(",", ":"), ensure_ascii=False))
    if "puzzle" in document:
        return "https://sudokumaker.app/?puzzle=" + payload.replace("/", "-")
    return ("https://f-puzzles.com/?load=" if "grid" in document else "https://sudokupad.app/scl") + payload


def clues_of(puzzle):
    return [clue.fields(puzzle.board) for clue in puzzle.clues]
