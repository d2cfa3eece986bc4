"""Singles, locked candidates and subsets: what every puzzle needs, on the ladder and in trials."""
