"""Errors that users are meant to read."""


class PuzzleError(ValueError):
    """Input that cannot be used. The message names the file, the place and the cause."""

    status = "invalid"


class UnsupportedError(PuzzleError):
    """Well-formed input whose rules stepsolver cannot read or reason about."""

    status = "unsupported"
