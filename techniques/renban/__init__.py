"""Techniques for renbans and nabners."""
