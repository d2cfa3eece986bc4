"""When a rules text spoils a puzzle that the editor's own data state in full."""

from dataclasses import replace

from stepsolver.model.clock import Clock
from stepsolver.model.errors import PuzzleError
from stepsolver.readers.draft import Draft
from stepsolver.readers.stored import FROM_DATA

_CONFLICTS = 20_000
"""The search for one answer: a few seconds' worth. It is counted, so that a link reads the same on every machine."""


def sounder(plain: Draft, read: Draft) -> Draft:
    """`read`, unless only the editor's clues alone have one solution.

    A setter may have missed a mark, or added a twist. It asks only where a stored solution cannot check what the text
    added: a shading, which links do not store, or that all marks are given, in a link that stores no solution.
    """
    banning = not read.solution and any("negate" in clue for clue in read.clues if clue not in plain.clues)
    if read.objection or not plain.clues or not (banning or read.shading):
        return read
    if _is_unique(plain) is not True or _is_unique(read) is not False:
        return read
    left_out = "the rules text, with which there is no single solution"
    keyed = [how for how in read.understood if how.endswith(FROM_DATA)]
    return replace(plain, understood=keyed, sentences=[left_out], fog=read.fog)


def _is_unique(draft: Draft) -> bool | None:
    """None if that cannot be told quickly."""
    from stepsolver.referee import Referee

    try:
        return Referee(draft.build(""), Clock()).is_unique(_CONFLICTS)
    except PuzzleError:
        return None
