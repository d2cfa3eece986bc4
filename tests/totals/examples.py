"""Running one technique on a small puzzle file and a few known facts."""

from tests.support import concluded, grid_of, steps_found

SIGNED = '[shading]\nkind = "yin-yang"\nshaded_value = "negative"'
YIN_YANG = '[shading]\nkind = "yin-yang"'


def puzzle(*clues, top="", shading=""):
    return f"{top}\nclues = [{', '.join(f'{{ {clue} }}' for clue in clues)}]\n{shading}"


def cage(cells, total):
    return f'type = "cage", cells = "{cells}", sum = {total}'


def arrow(cells):
    return f'type = "arrow", cells = "{cells}"'


def found(family, technique, text, known):
    """The technique's conclusions in that position, and its sentences."""
    grid = grid_of(text, known)
    steps = steps_found(grid, technique, list(family.rungs(grid.rules)))
    return concluded(steps), " ".join(step.text for step in steps)
