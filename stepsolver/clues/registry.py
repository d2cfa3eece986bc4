"""The clue types that a puzzle file can name."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from stepsolver.clues.base import BaseClue

_FAMILIES: tuple[str, ...] = ("lines", "chains", "everywhere", "islands", "sums", "tallies", "marks", "outside")
_FAMILIES += ("progressions", "balances", "pointers", "mixtures", "runs", "logic", "areas")


@cache
def _family(name: str) -> dict[str, type[BaseClue]]:
    found = vars(import_module(f"stepsolver.clues.kinds.{name}")).values()
    return {k.type_name: k for k in found if isinstance(k, type) and issubclass(k, BaseClue) and "type_name" in vars(k)}


class _BuiltIn(Mapping[str, type[BaseClue]]):
    """Making a model takes a millisecond or two, so a family is imported only when the search reaches it."""

    def __getitem__(self, name: str) -> type[BaseClue]:
        for family in map(_family, _FAMILIES):
            if name in family:
                return family[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for family in _FAMILIES for name in _family(family))

    def __len__(self) -> int:
        return sum(len(_family(family)) for family in _FAMILIES)


BUILT_IN = _BuiltIn()

_FIRST_TYPES = """
    anti-king anti-knight arrow between black-dot cage candidates clone count diagonal disjoint-groups
    double-arrow entropic even extra-region greater-than indexer island island-skyscraper islands little-killer
    lockout maximum minimum modular nabner non-consecutive odd pair-sum palindrome parity quad region-sum renban
    sandwich segment-sum shade-fortress skyscraper sum thermo whisper white-dot x-sum zipper
"""
RESERVED = frozenset(_FIRST_TYPES.split())
"""A plugin may take the name of any other built-in type, so that a new type never breaks an old plugin."""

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
    "japanese-sums": "runs",
    "or": "any",
    "and": "all",
    "pencil-marks": "candidates",
}
"""What setters may call a type, for suggestions."""
