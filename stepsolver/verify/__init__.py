"""Checking a saved path with the referee's SAT model, and no technique code."""

from stepsolver.verify.replay import Verification, verify

__all__ = ["Verification", "verify"]
