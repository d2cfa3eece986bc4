"""The workbench: a local page to set, play and explain puzzles. It draws and asks; worker processes answer."""
