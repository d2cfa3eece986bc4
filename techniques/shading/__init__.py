"""Techniques for connected shades, banned 2x2 blocks, and cells known to be alike or opposite."""
