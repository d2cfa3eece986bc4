"""A shading as a set of properties. Genres are only names for such sets."""

from typing import Literal, NamedTuple

Genre = Literal["yin-yang", "nurikabe"]


class Shading(NamedTuple):
    """Each property lists the shades that have it: True for shaded, False for unshaded.

    connected: the shade has at most one area.
    no_2x2:    no 2x2 block is all of the shade.
    names:     the words for shaded and unshaded.
    title:     what the rules call the shading. It is printed, and nothing may depend on it.
    """

    connected: tuple[bool, ...] = ()
    no_2x2: tuple[bool, ...] = ()
    names: tuple[str, str] = ("shaded", "unshaded")
    title: str = "Shading"

    @property
    def symmetric(self) -> bool:
        """Whether both shades have the same properties."""
        return len(self.connected) != 1 and len(self.no_2x2) != 1


GENRES: dict[Genre, Shading] = {
    "yin-yang": Shading(connected=(True, False), no_2x2=(True, False), title="Yin-yang"),
    "nurikabe": Shading(connected=(True,), no_2x2=(True,), names=("water", "island"), title="Nurikabe"),
}
