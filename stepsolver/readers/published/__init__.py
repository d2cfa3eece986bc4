"""Read a published puzzle, whose clues are drawings and whose rules are text.

An editor's reader lists `drawings`. `shapes` puts them on the grid, `statements` reads the rules text by the table in
`phrases.toml`, and `matching` lets the statements claim the shapes.
"""
