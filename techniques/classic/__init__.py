"""The classic patterns and chains, rated on Sudoku Explainer's scale."""
