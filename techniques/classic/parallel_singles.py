"""Every supposition of one candidate, followed through singles at the same time.

A set of suppositions is a set of candidates. Rounds are synchronous, so the round in which a supposition fails does
not depend on how the grid is turned or labelled. This finds and rates forcing chains; the engine tells them.
"""

from collections.abc import Sequence

from stepsolver.model.bitset import members
from stepsolver.techniques.classic.strong_links import Choice


class ParallelSingles:
    """`possible[c]` are the suppositions under which candidate c stands, and `failed` those that broke a rule."""

    def __init__(self, live: int, choices: Sequence[Choice]) -> None:
        self._live, self._choices = live, [choice.candidates for choice in choices]
        self.possible = [live] * live.bit_length()
        self._true = [0] * live.bit_length()
        for candidate in members(live):
            self._true[candidate] = 1 << candidate
        self.failed = 0
        self.size = sum(map(len, self._choices))

    def advance(self) -> bool:
        """Clear what the digits placed so far rule out, then place every single. False if nothing new was placed."""
        possible, true = self.possible, self._true
        before = true[:]
        for candidates in self._choices:
            made = twice = 0
            for candidate in candidates:
                twice |= made & true[candidate]
                made |= true[candidate]
            self.failed |= twice
            unmade = self._live ^ made
            for candidate in candidates:
                possible[candidate] &= unmade | true[candidate]
        for candidates in self._choices:
            once = twice = 0
            for candidate in candidates:
                twice |= once & possible[candidate]
                once |= possible[candidate]
            self.failed |= self._live ^ once
            single = once ^ twice
            for candidate in candidates:
                true[candidate] |= possible[candidate] & single
        return true != before
