"""The built-in clue types, one module a family."""
