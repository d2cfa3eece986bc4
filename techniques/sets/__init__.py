"""Techniques that compare the digits, or the totals, of two sets of cells."""
