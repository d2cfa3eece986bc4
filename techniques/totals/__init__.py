"""Techniques for totals, counts, listed digits and lines of sight."""
