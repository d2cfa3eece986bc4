"""SudokuPad's shortened JSON, which drops quotes, abbreviates keys and leaves empty objects out of lists."""

import re

_KEYS = {
    "a": "arrows",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "ca": "cages",
    "ce": "cells",
    "cs": "cellSize",
    "ct": "center",
    "d": "duration",
    "d2": "d",
    "fs": "fontSize",
    "h": "height",
    "hl": "headLength",
    "l": "lines",
    "o": "overlays",
    "r": "rounded",
    "re": "regions",
    "t": "title",
    "te": "text",
    "th": "thickness",
    "u": "underlays",
    "v": "value",
    "vd": "videos",
    "w": "width",
    "wp": "wayPoints",
}
_WORDS = {"t": "true", "f": "false", "#0": '"#000000"', "#F": '"#FFFFFF"'} | {w: w for w in ("true", "false", "null")}
_TOKEN = re.compile(
    r"""
      '(?P<string>(?:[^'\\]++|\\.)*+)'?
    | (?P<quoted>"(?:[^"\\]++|\\.)*+"?)
    | (?<=[{,])(?P<key>[\w-]++)(?=:)
    | (?<=:)(?P<word>[\#\w]++)(?=[,}])
    | (?P<slots>\[,++\]?|,{2,}+\]?|,\])
    """,
    re.VERBOSE | re.DOTALL,
)
_QUOTES = {"\\'": "'", '"': '\\"'}


def expand(text: str) -> str:
    """The same data as plain JSON. Bare numbers after a colon become strings, since some of them are colours."""
    return _TOKEN.sub(_plain, text)


def _plain(token: re.Match[str]) -> str:
    text = token[0]
    match token.lastgroup:
        case "string":
            inner = re.sub(r'\\.|"', lambda escape: _QUOTES.get(escape[0], escape[0]), token["string"])
            return f'"{inner}"'
        case "key":
            return f'"{_KEYS.get(text, text)}"'
        case "word":
            return _WORDS.get(text, f'"{text}"')
        case "slots":
            return "{}".join(text)
    return text
