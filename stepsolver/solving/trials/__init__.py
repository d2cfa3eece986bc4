"""What-ifs, case splits, bifurcation and search: the ladder's upper rungs."""
