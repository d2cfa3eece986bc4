"""One clue's remaining possibilities, for the primitives that have no family of their own."""
