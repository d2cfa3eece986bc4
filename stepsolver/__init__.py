"""Solve, explain and grade variant sudoku."""
