"""The rules of a shading in words, a clause for each property."""

from collections.abc import Iterator

from stepsolver.model.board import NO_REGION, Board, box_regions
from stepsolver.model.primitives import Island, Islands, Skyline
from stepsolver.model.puzzle import Puzzle
from stepsolver.model.shading import Shading
from stepsolver.words.phrases import capital, counted, listed, named
from stepsolver.words.shades import a_noun, being, noun


def every_house(board: Board) -> str:
    houses = ["row", "column"]
    if set(board.regions) != {NO_REGION}:
        houses.append("box" if board.regions == box_regions(board.size) else "outlined region")
    return f"every {listed(houses)}"


def shading_rule(puzzle: Puzzle, shading: Shading) -> str:
    board = puzzle.board
    sentences = [f"{shading.title}: every cell is {being(board, True)} or {being(board, False)}"]
    sentences += [", and ".join(_areas(board, shading)), *_shapes(board, shading), *_counts(board, shading)]
    on_islands = any(isinstance(rule, Island | Islands | Skyline) for rule in puzzle.rules.primitives)
    if False not in shading.connected and (on_islands or shading.names[1] == "island"):
        sentences.append(f"An island is a group of {board.shade_word(False)} cells that are connected edge to edge")
    if puzzle.symmetric:
        sentences.append("Swapping the shades gives the same puzzle, so either way round is right")
    return " ".join(f"{capital(sentence)}." for sentence in sentences if sentence)


def _areas(board: Board, shading: Shading) -> Iterator[str]:
    connected, no_2x2 = ([board.shade_word(shade) for shade in own] for own in (shading.connected, shading.no_2x2))
    if connected:
        which = "the cells of each shade" if connected[1:] else f"all the {connected[0]} cells"
        yield f"{which} are connected edge to edge"
    for word in map(board.shade_word, shading.reach_border):
        yield f"every group of {word} cells reaches the border"
    if no_2x2:
        yield f"no 2x2 block is all {'one shade' if no_2x2[1:] else no_2x2[0]}"


def _shapes(board: Board, shading: Shading) -> Iterator[str]:
    for shaded, form in shading.shape:
        ends = dict(shading.ends).get(shaded)
        yield (
            f"the {board.shade_word(shaded)} cells form one {form}, a cell wide, that does not branch or touch itself "
            f"along an edge{f', and that ends at {named(board, ends)}' if ends else ''}"
        )
    for word in map(board.shade_word, shading.no_diagonal[:1]):
        yield f"no 2x2 block is a checkerboard, with two {word} cells that meet only at a corner"
    for shaded, touch in shading.no_touch:
        yield f"no two {noun(board, shaded)}s share an edge{' or a corner' * (touch == 'corner')}"


def _counts(board: Board, shading: Shading) -> Iterator[str]:
    for shaded, count in shading.per_house:
        yield f"{every_house(board)} has exactly {counted(count, noun(board, shaded))}"
    for shaded, count in shading.per_digit:
        yield f"every digit is in exactly {counted(count, noun(board, shaded))}"


def value_rule(board: Board) -> str:
    if not board.worth:
        return ""
    shaded = f"{capital(a_noun(board, True))}'s value is {board.worth.shaded}."
    return f"{shaded} Any other cell's value is {board.worth.unshaded}."
