"""Puzzle files and clue types: their models, plain checks, wording and primitives."""
