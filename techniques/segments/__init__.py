"""Techniques for lines that the shading cuts into segments."""
