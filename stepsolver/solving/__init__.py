"""The loop that advances a grid, and the editing of its log into a path."""
