"""Grids in plain text: one a line, in rows, with pencil marks, or in a table."""
