"""Errors that users are meant to read."""


class PuzzleError(ValueError):
    """Input that cannot be used. The message names the file, the place and the cause."""

    status = "invalid"


class UnsupportedError(PuzzleError):
    """Well-formed input whose rules stepsolver cannot read or reason about."""

    status = "unsupported"


class CutShortError(PuzzleError):
    """Input whose reading was cut short."""

    status = "time-limit"


class NoHintError(PuzzleError):
    """A readable puzzle for which there is no hint. `status` says why, as it would for a solve."""

    def __init__(self, message: str, status: str = "stuck") -> None:
        super().__init__(message)
        self.status = status
