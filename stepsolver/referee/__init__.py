"""The referee: a SAT model of the primitives, which shares no code with the techniques."""

from stepsolver.referee.judge import Referee

__all__ = ["Referee"]
