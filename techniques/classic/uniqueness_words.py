"""The sentences of deadly patterns: first why the pattern must not stand, then what prevents it."""

from stepsolver.model.bitset import bitset
from stepsolver.model.board import Board, House
from stepsolver.words.digits import digits, spots
from stepsolver.words.phrases import capital


def swappable(board: Board, cells: tuple[int, ...], pair: int) -> str:
    return (
        f"If {spots(board, bitset(cells))} held only {digits(board, pair)}, swapping those digits would give a second "
        "solution."
    )


def grave(board: Board, extras: dict[int, int]) -> str:
    spare = " and ".join(f"{digits(board, ranks)} in {board.names[cell]}" for cell, ranks in extras.items())
    return (
        f"Without {spare}, every empty cell would have two digits and every digit two places in a house, which gives "
        "two solutions or none."
    )


def only_escape(board: Board, roof: int) -> str:
    return f"Only {spots(board, roof)} can prevent that."


def one_digit(board: Board, roof: int, extra: int) -> str:
    return f"To prevent that, {spots(board, roof, 'or')} is {digits(board, extra)}."


def subset(board: Board, roof: int, extra: int, cells: int, ranks: int) -> str:
    return (
        f"To prevent that, {spots(board, roof, 'or')} is {digits(board, extra, 'or')}, and with {spots(board, cells)} "
        f"it uses up {digits(board, ranks)}."
    )


def locked_roof(board: Board, house: House, rank: int, roof: int) -> str:
    return (
        f"Only {spots(board, roof)} can prevent that. One is the {rank + board.low} of {house.name}, so the other must "
        "break the pattern."
    )


def hidden_rectangle(board: Board, houses: tuple[House, ...], rank: int, cells: int, doomed: int) -> str:
    return (
        f"{capital(houses[0].name)} and {houses[1].name} can hold {rank + board.low} only in those cells, so "
        f"{digits(board, doomed)} in {spots(board, cells, 'or')} would force just that."
    )
