"""The clue types that a puzzle file can name."""

from stepsolver.clues.base import BaseClue
from stepsolver.clues.kinds import chains, everywhere, islands, lines, marks, outside, sums, tallies

BUILT_IN: dict[str, type[BaseClue]] = {
    kind.type_name: kind
    for family in (chains, everywhere, islands, lines, marks, outside, sums, tallies)
    for kind in vars(family).values()
    if isinstance(kind, type) and issubclass(kind, BaseClue) and "type_name" in vars(kind)
}

DEFINED: dict[str, type[BaseClue]] = {}
"""Setters' own rules."""

OTHER_NAMES = {
    "thermometer": "thermo",
    "killer": "cage",
    "killer-cage": "cage",
    "german-whisper": "whisper",
    "german-whispers": "whisper",
    "dutch-whisper": "whisper",
    "kropki": "white-dot",
    "difference": "white-dot",
    "ratio": "black-dot",
    "x": "pair-sum",
    "v": "pair-sum",
    "xv": "pair-sum",
    "quadruple": "quad",
    "fortress": "shade-fortress",
    "inequality": "greater-than",
    "knight": "anti-knight",
    "king": "anti-king",
    "pencil-marks": "candidates",
}
"""What setters may call a type, for suggestions."""
