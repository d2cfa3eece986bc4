"""What each candidate is worth in each cell."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias, cast

if TYPE_CHECKING:
    from fractions import Fraction

Value: TypeAlias = "int | Fraction"
"""A whole number is always an `int`."""
ValueTable: TypeAlias = "tuple[Value, ...]"
"""One value for each candidate."""


@dataclass(frozen=True)
class Worth:
    """`shaded` and `unshaded` complete "a cell's value is", and stand for `tables`, which has one for each cell."""

    shaded: str
    unshaded: str
    tables: tuple[ValueTable, ...] = field(compare=False)

    @cached_property
    def plain(self) -> tuple[int, ...] | None:
        return whole_table(*self.tables)


def whole_table(*tables: ValueTable) -> tuple[int, ...] | None:
    """The one table that these all are, if they are alike and have no fraction."""
    first = tables[0]
    alike = all(table is first or table == first for table in tables)
    return cast(tuple[int, ...], first) if alike and all(isinstance(value, int) for value in first) else None
