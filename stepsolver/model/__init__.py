"""The board, its variables and facts, and the primitives in which rules are stated."""
