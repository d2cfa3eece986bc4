"""Techniques for islands: their sizes, digits and reach, and the clues that count them along a line."""
