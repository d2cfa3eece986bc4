"""Propagators, their reasons, the trail that they leave and the walk back along it."""
