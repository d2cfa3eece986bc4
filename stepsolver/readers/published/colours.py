"""Colours as they look on white paper, and the words that setters use for them."""

import colorsys
import re
from functools import lru_cache
from typing import NamedTuple

FAR = 360.0

_HEX = re.compile(r"#?([0-9a-f]{6}(?:[0-9a-f]{2})?)|#([0-9a-f]{3,4})")
_RGB = re.compile(r"rgba?\( *(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})(?:[, /]+(\d?\.?\d{1,9}))? *\)")
_CSS = {
    **{"black": "000000", "white": "ffffff", "grey": "808080", "gray": "808080", "lightgray": "d3d3d3"},
    **{"red": "ff0000", "orange": "ffa500", "yellow": "ffff00", "green": "008000", "blue": "0000ff"},
    **{"purple": "800080", "pink": "ff69b4"},
}
_NAMES = (
    *((15, "red"), (42, "orange"), (70, "yellow"), (160, "green"), (190, "teal"), (255, "blue"), (315, "purple")),
    *((345, "pink"), (361, "red")),
)
_HUES = {
    "red": (345, 375),
    "orange": (16, 42),
    "peach": (12, 40),
    "brown": (15, 45),
    "gold": (38, 60),
    "yellow": (43, 68),
    "green": (70, 160),
    "teal": (155, 192),
    "blue": (190, 250),
    "lavender": (240, 290),
    "purple": (258, 312),
    "pink": (295, 350),
}
_GREYS = {"black": (0.0, 0.3), "grey": (0.3, 0.95), "white": (0.95, 1.0)}
WORDS = (*_HUES, *_GREYS)


class Colour(NamedTuple):
    code: str
    hue: float
    saturation: float
    brightness: float

    @property
    def is_grey(self) -> bool:
        return self.saturation < 0.08 or self.brightness < 0.2

    @property
    def name(self) -> str:
        if self.is_grey:
            return next(name for name, (_, top) in _GREYS.items() if self.brightness <= top)
        return next(name for limit, name in _NAMES if self.hue < limit)

    def distance(self, words: str) -> float:
        """How far this is from "blue" or "dark blue", in degrees of hue. Below 1 it is within the word's range."""
        tone, _, word = words.rpartition(" ")
        lightness = self.brightness * (1 - self.saturation / 2)
        fit = {"light": 1 - lightness, "dark": lightness}.get(tone, 0.5) / 2
        if (word in _GREYS) != self.is_grey:
            return FAR
        if self.is_grey:
            low, high = _GREYS[word]
            return fit if low <= self.brightness <= high else FAR if "white" in (word, self.name) else 40
        low, high = _HUES[word]
        off = abs((self.hue - (low + high) / 2 + 180) % 360 - 180)
        return max(0, off - (high - low) / 2) + fit + off / FAR


@lru_cache(maxsize=256)
def parse(text: str) -> Colour | None:
    """None for what is transparent, or no colour at all."""
    text = _CSS.get(text.lower(), text.lower())
    if found := _HEX.fullmatch(text):
        *channels, alpha = (*bytes.fromhex(found[1] or "".join(2 * digit for digit in found[2])), 255)[:4]
        opacity = alpha / 255
    elif found := _RGB.fullmatch(text):
        channels, opacity = [min(255, int(part)) for part in found.groups()[:3]], min(1, float(found[4] or 1))
    else:
        return None
    if opacity < 0.03:
        return None
    seen = [round(255 - (255 - channel) * opacity) for channel in channels]
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(channel / 255 for channel in seen))
    return Colour(f"#{bytes(seen).hex()}", hue * 360, saturation, brightness)


def ink(text: str) -> Colour | None:
    """The colour, if it shows on white."""
    colour = parse(text)
    return colour if colour and colour.name != "white" else None
