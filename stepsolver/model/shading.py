"""A shading as a set of properties. Genres are only names for such sets."""

from typing import Literal, NamedTuple, TypeVar

Genre = Literal["yin-yang", "nurikabe", "cave", "doublers", "negators", "halvers"]
Touch = Literal["edge", "corner"]
Form = Literal["snake", "loop"]

T = TypeVar("T")
ByShade = tuple[tuple[bool, T], ...]


class Shading(NamedTuple):
    """Each property lists the shades that have it, True for shaded before False for unshaded, with any amount.

    connected:    the shade has at most one area.
    no_2x2:       no 2x2 block is all of the shade.
    names:        the words for shaded and unshaded.
    title:        what the rules call the shading. It is printed, and nothing may depend on it.
    reach_border: each area of the shade has a cell on the border.
    no_diagonal:  no 2x2 block has just two cells of the shade, on a diagonal.
    no_touch:     no two cells of the shade share an edge; with "corner", an edge or a corner.
    per_house:    how many cells of each row, column and region have the shade.
    per_digit:    how many of the cells that hold each digit have the shade.
    shape:        the shade is one snake or one loop.
    ends:         cells at which a snake ends.
    """

    connected: tuple[bool, ...] = ()
    no_2x2: tuple[bool, ...] = ()
    names: tuple[str, str] = ("shaded", "unshaded")
    title: str = "Shading"
    reach_border: tuple[bool, ...] = ()
    no_diagonal: tuple[bool, ...] = ()
    no_touch: ByShade[Touch] = ()
    per_house: ByShade[int] = ()
    per_digit: ByShade[int] = ()
    shape: ByShade[Form] = ()
    ends: ByShade[tuple[int, ...]] = ()

    def of(self, shaded: bool) -> dict[str, object]:
        """The properties of one shade, as a puzzle file names them."""
        flags = {name: True for name in FLAGS if shaded in getattr(self, name)}
        return flags | {name: amount for name in AMOUNTS for shade, amount in getattr(self, name) if shade == shaded}

    @property
    def symmetric(self) -> bool:
        """Whether both shades have the same properties. A ban on diagonals is one rule, whichever shade has it."""
        return self.of(True) | {"no_diagonal": None} == self.of(False) | {"no_diagonal": None}


FLAGS = ("connected", "reach_border", "no_2x2", "no_diagonal")
AMOUNTS = ("no_touch", "per_house", "per_digit", "shape", "ends")


def _one_to_a_house(name: str) -> Shading:
    once = ((True, 1),)
    return Shading(per_house=once, per_digit=once, names=(name, "plain"), title=f"{name.capitalize()}s")


GENRES: dict[Genre, Shading] = {
    "yin-yang": Shading(connected=(True, False), no_2x2=(True, False), title="Yin-yang"),
    "nurikabe": Shading(connected=(True,), no_2x2=(True,), names=("water", "island"), title="Nurikabe"),
    "cave": Shading(connected=(False,), reach_border=(True,), names=("wall", "cave"), title="Cave"),
    "doublers": _one_to_a_house("doubler"),
    "negators": _one_to_a_house("negator"),
    "halvers": _one_to_a_house("halver"),
}
