"""Wording that lines and links share."""

from collections.abc import Sequence

from stepsolver.core.watcher import Reason
from stepsolver.core.words import listed

LONGEST = 370
"""The most characters in a reason."""


def joined(clauses: Sequence[str]) -> str:
    """Clauses as a list, parted by semicolons if they hold lists of their own."""
    if len(clauses) > 2 and any(", " in clause for clause in clauses):
        return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"
    return ", and ".join(clauses) if len(clauses) == 2 and " or " in clauses[0] else listed(clauses)


def emptying(reason: Reason, cell_name: str) -> Reason:
    """The reason for some removals, ended as a contradiction because they were a cell's last candidates."""
    return reason._replace(text=f"{reason.text} That leaves nothing for {cell_name}.")
