"""What the page may ask. A puzzle always comes as text, and is never taken for the name of a file."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue


def _without_null(value: JsonValue) -> JsonValue:
    if value is None:
        raise ValueError("a puzzle file has no null")
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _without_null(inner)
    return value


Cell = Annotated[int, Field(ge=0)]
Entry = Annotated[dict[str, JsonValue], AfterValidator(_without_null)]
"""A clue as a puzzle file has it."""


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class OfPuzzle(Request):
    text: str


class Open(Request):
    """One of `text`, `sample` and `ruleset`."""

    text: str = ""
    sample: str = ""
    ruleset: str = ""
    size: int = Field(6, ge=4, le=16)


class GiveRule(OfPuzzle):
    """`source` is the link that was opened, with the `looks` that were named before this one."""

    source: str
    looks: dict[str, str]
    look: str
    type: str


class PutClue(Request):
    """Add a clue, replace the one at `position`, or with no `clue` remove it."""

    what: Literal["clue"]
    position: int | None = None
    clue: Entry | None = None


class PutGivens(Request):
    what: Literal["given"]
    cells: list[Cell]
    digit: int | None


class PutShades(Request):
    what: Literal["shade"]
    cells: list[Cell]
    shaded: bool | None


class Edit(OfPuzzle):
    edits: list[Annotated[PutClue | PutGivens | PutShades, Field(discriminator="what")]] = Field(max_length=500)


class Suggest(OfPuzzle):
    types: list[str] = []
    seed: int = 0


class Play(OfPuzzle):
    """A player's position, and the level of hint that they want. Level 0 asks only for mistakes."""

    digits: dict[Cell, int] = {}
    shades: dict[Cell, bool] = {}
    marks: dict[Cell, list[int]] = {}
    level: Literal[0, 1, 2, 3]


class Export(OfPuzzle):
    to: Literal["sudokupad", "svg"]
