"""The families that only variants need."""

from techniques import islands, lines, possibilities, sets, shading, totals

FAMILIES = (possibilities, shading, islands, lines, totals, sets)
