"""Puzzles that between them have every clue type and modifier. They are for drawing, and need not be solvable."""

GALLERY = {
    "lines": """
clues = [
  { type = "renban", cells = "r1c1 r1c2 r1c3" },
  { type = "renban", cells = "r1c3 r2c3 r2c2" },
  { type = "nabner", cells = "r1c4 r1c5 r1c6" },
  { type = "whisper", cells = "r1c5 r1c6 r1c7 r2c8" },
  { type = "whisper", cells = "r3c7 r3c8 r3c9", gap = 4 },
  { type = "palindrome", cells = "r3c1 r3c2 r4c3" },
  { type = "palindrome", cells = "r2c4 r2c7" },
  { type = "region-sum", cells = "r3c3 r3c4 r3c5" },
  { type = "entropic", cells = "r4c4 r4c5 r4c6" },
  { type = "modular", cells = "r4c7 r4c8 r4c9" },
  { type = "parity", cells = "r4c1 r5c1 r5c2" },
  { type = "zipper", cells = "r5c3 r5c4 r5c5" },
  { type = "thermo", cells = "r5c6 r5c7 r6c8" },
  { type = "thermo", cells = "r5c9 r6c9 r7c9", slow = true },
  { type = "between", cells = "r6c1 r6c2 r6c3" },
  { type = "lockout", cells = "r6c4 r6c5 r6c6" },
  { type = "double-arrow", cells = "r7c1 r7c2 r7c3 r7c4" },
  { type = "arrow", cells = "r7c5 r7c6 r8c7" },
  { type = "arrow", cells = "r9c1 r9c2 r9c3 r8c4 r9c5", pill = 2 },
  { type = "diagonal", direction = "up" },
]
""",
    "rarer": """
clues = [
  { type = "sum-line", cells = "r1c2 r1c3 r1c4" },
  { type = "sequence", cells = "r1c5 r1c6 r1c7" },
  { type = "same-difference", cells = "r2c3 r2c4 r2c5" },
  { type = "index-line", cells = "r2c6 r2c7 r3c8" },
  { type = "split-pea", cells = "r4c1 r5c1 r6c1 r7c1" },
  { type = "average-arrow", cells = "r8c3 r8c4 r8c5" },
  { type = "arrow", cells = "r9c3 r9c4 r9c5" },
  { type = "magic-square", cells = "r4c4 r4c5 r4c6 r5c4 r5c5 r5c6 r6c4 r6c5 r6c6" },
  { type = "counting-circles", cells = "r4c8 r5c9 r7c8" },
  { type = "numbered-room", side = "top", index = 2, value = 7 },
  { type = "anti-diagonal", direction = "down" },
  { type = "global-entropy" },
]
""",
    "marks": """
clues = [
  { type = "cage", cells = "r1c1 r1c2 r2c2", sum = 12 },
  { type = "cage", cells = "r1c3 r2c3" },
  { type = "white-dot", cells = "r1c4 r1c5" },
  { type = "white-dot", cells = "r1c5 r1c6", difference = 3 },
  { type = "black-dot", cells = "r2c4 r2c5" },
  { type = "black-dot", cells = "r2c5 r2c6", ratio = 3 },
  { type = "white-dot", cells = "r3c4 r3c5", negate = true },
  { type = "pair-sum", cells = "r1c7 r1c8", sum = 10 },
  { type = "pair-sum", cells = "r1c8 r2c8", sum = 5 },
  { type = "pair-sum", cells = "r2c8 r2c9", sum = 7 },
  { type = "greater-than", cells = "r3c7 r3c8 r4c8" },
  { type = "even", cells = "r3c1" },
  { type = "odd", cells = "r3c2" },
  { type = "minimum", cells = "r5c2" },
  { type = "maximum", cells = "r5c4 r5c5" },
  { type = "quad", cells = "r5c7 r5c8 r6c7 r6c8", digits = "1278" },
  { type = "quad", cells = "r6c1 r6c2 r7c1 r7c2", digits = "35", negate = true },
  { type = "clone", cells = "r8c1 r9c1", copy = "r6c4 r7c4" },
  { type = "candidates", cells = "r4c6", digits = "135" },
  { type = "indexer", cells = "r9c3", kind = "row" },
  { type = "indexer", cells = "r9c4", kind = "column" },
  { type = "extra-region", cells = "r7c6 r7c7 r8c6 r8c7 r8c8 r9c8" },
  { type = "little-killer", cells = "r1c3 r2c2 r3c1", sum = 14 },
  { type = "little-killer", cells = "r1c9 r2c8 r3c7 r4c6 r5c5 r6c4 r7c3 r8c2 r9c1", sum = 40 },
  { type = "little-killer", cells = "r9c9", sum = 4 },
  { type = "little-killer", cells = "r7c1 r8c2 r9c3", sum = 20 },
  { type = "sandwich", side = "top", index = 6, value = 15 },
  { type = "x-sum", side = "top", index = 6, value = 21 },
  { type = "skyscraper", side = "left", index = 2, value = 3 },
  { type = "anti-knight" },
  { type = "anti-king" },
  { type = "non-consecutive" },
  { type = "disjoint-groups" },
]
""",
    "shades": """
clues = [
  { type = "count", cells = "r1c1", look = "e se", of = "shaded" },
  { type = "count", cells = "r1c3", look = "n e s w", reach = "sight", of = "same" },
  { type = "count", cells = "r1c5", look = "n ne e se s sw w nw", reach = "next", of = "shaded", shade = "unshaded" },
  { type = "sum", cells = "r1c7", look = "s", of = "opposite", value = 12 },
  { type = "sum", side = "top", index = 4, of = "shaded", value = 22 },
  { type = "sum", side = "top", index = 5, of = "shaded", reach = "first-run", value = 9 },
  { type = "count", side = "left", index = 4, of = "unshaded", value = "2-4" },
  { type = "island-skyscraper", side = "right", index = 2, value = 2 },
  { type = "sum", cells = "r3c4 r3c5", over = "r3c3 r3c2 r3c1" },
  { type = "count", cells = "r3c7", over = "r2c9 r3c9 r4c9", of = "shaded" },
  { type = "sum", cells = "r4c1 r4c2", value = 9, negate = true },
  { type = "count", cells = "r4c4 r4c5 r4c6", each = "segment", value = "2-9" },
  { type = "segment-sum", cells = "r5c1 r5c2 r6c2 r6c1 r5c1" },
  { type = "renban", cells = "r5c4 r5c5 r5c6", each = "segment", when = "shaded" },
  { type = "renban", cells = "r6c4 r6c5 r6c6", reads = "digit" },
  { type = "nabner", cells = "r5c8 r6c8 r7c8", when = "mixed" },
  { type = "white-dot", cells = "r7c1 r7c2", shade = "same" },
  { type = "white-dot", cells = "r7c3 r7c4", shade = "different" },
  { type = "island", cells = "r9c1", size = "digit", sum = 6 },
  { type = "island", cells = "r9c3", height = "digit" },
  { type = "island", cells = "r9c5", size_times_sum = 40 },
  { type = "island", cells = "r9c7", sum = "digit", size = "2-3" },
  { type = "areas", of = "shaded", within = "region", size = "1-7", distinct = true },
  { type = "islands", cells = "r9c1 r9c9", distinct = true },
  { type = "whisper", each = "pair", when = "shaded" },
  { type = "shade-fortress" },
]
[shading]
kind = "nurikabe"
shaded_value = "double"
""",
    "irregular": '''
size = 5
digits = "0-4"
givens = """
0....
.....
..4..
.....
.....
"""
regions = """
AAABB
AABBB
CCCDD
CCDDD
.....
"""
clues = [{ type = "cage", cells = "r4c1 r5c1 r5c2", sum = 3 }]
''',
    "logic": """
clues = [
  { type = "any", clues = [{ type = "renban", cells = "r1c1 r1c2 r1c3" },
    { type = "cage", cells = "r2c1 r2c2", sum = "A" }] },
  { type = "all", clues = [{ type = "odd", cells = "r3c1" }, { type = "even", cells = "r3c2" }] },
  { type = "not", says = "<b>one</b> is shaded", clues = [
    { type = "shades", cells = "r4c1 r4c2", shade = "unshaded" }] },
  { type = "shades", cells = "r5c1 r5c2", shade = "different" },
  { type = "product", cells = "r6c5 r6c6", value = 12 },
  { type = "product", cells = "r7c1", over = "r7c2 r7c3" },
  { type = "product", cells = "r8c5", look = "n e", reach = "next" },
  { type = "product", side = "right", index = 2, first = 2, value = 12 },
  { type = "sum", side = "right", index = 4, between = "shaded", value = "-5 to -2" },
  { type = "sum", side = "right", index = 5, with = "odd", value = "A" },
  { type = "count", cells = "r9c9", over = "grid", of = "shaded", with = "same" },
  { type = "runs", side = "top", index = 4, of = "shaded", value = [12, "?", "10-19"] },
  { type = "runs", side = "left", index = 8, of = "either", value = ["*", 7] },
]
[shading]
kind = "yin-yang"
[unknowns]
range = { A = "1-45" }
""",
    "largest": """
size = 16
clues = [
  { type = "quad", cells = "r1c1 r1c2 r2c1 r2c2", digits = "1 12 16" },
  { type = "thermo", cells = "r5c5 r6c6 r7c7" },
  { type = "sandwich", side = "bottom", index = 16, value = 100 },
]
[shading]
kind = "yin-yang"
shaded = "r16c16"
""",
}
