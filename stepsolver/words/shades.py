"""A shade's name as grammar needs it: a cell is "water" or "shaded", but it is "a doubler"."""

from stepsolver.model.board import Board
from stepsolver.model.shading import Shading

_NOUN_ENDINGS = ("er", "or", "ar", "mine", "bomb")
"""A name is any word of the setter's, and "focus cell" or "mirrored cell" is right wherever this list is unsure."""


def is_countable(board: Board, shaded: bool) -> bool:
    """Whether the name is that of one cell, as it is where the rules give a house or a digit a few of them."""
    shading = board.shading or Shading()
    few = any(shade == shaded and 2 * count <= board.size for shade, count in (*shading.per_house, *shading.per_digit))
    word = board.shade_word(shaded)
    return few and word.endswith(_NOUN_ENDINGS) and word != "water"


def noun(board: Board, shaded: bool) -> str:
    """As in "doubler" and "shaded cell"."""
    return board.shade_word(shaded) + ("" if is_countable(board, shaded) else " cell")


def a_noun(board: Board, shaded: bool) -> str:
    """As in "a doubler" and "an unshaded cell"."""
    word = noun(board, shaded)
    return f"{'an' if word[0].lower() in 'aeiou' else 'a'} {word}"


def being(board: Board, shaded: bool, cells: int = 1) -> str:
    """What so many cells of the shade are: "a doubler", "doublers" or "shaded"."""
    if not is_countable(board, shaded):
        return board.shade_word(shaded)
    return a_noun(board, shaded) if cells == 1 else f"{noun(board, shaded)}s"
