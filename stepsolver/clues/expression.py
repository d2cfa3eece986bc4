"""`shaded_value` and `unshaded_value`. An expression is parsed and worked out here, and never run as code."""

import ast
import operator
import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from stepsolver.clues.notation import LARGEST_NUMBER, quoted, read_number, suggestion, tidy_word
from stepsolver.model.board import NO_REGION, Board
from stepsolver.model.values import Value, ValueTable, Worth
from stepsolver.words.phrases import listed

LARGEST_FACTOR = 100
LARGEST_VALUE = 10_000
LARGEST_DENOMINATOR = 12
LONGEST_EXPRESSION = 300
DEEPEST_EXPRESSION = 30

_NAMES = ("digit", "row", "column", "box")
_FACTORS = {"digit": 1, "negative": -1, "double": 2, "zero": 0}
_SPOKEN = {
    "1 * digit": "its digit",
    "-1 * digit": "minus its digit",
    "0 * digit": "0",
    "2 * digit": "twice its digit",
    "digit / 2": "half its digit",
}
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_GRAMMAR = "An expression may use whole numbers, + - * / // %, abs, comparisons and A if TEST else B."


class Expression(NamedTuple):
    """`spoken` completes "a cell's value is"."""

    tree: ast.expr
    spoken: str

    def names(self) -> set[str]:
        return {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)} - {"abs"}

    def tabulated(self, board: Board) -> list[ValueTable]:
        """For each cell, the value of each digit."""
        names, boxes = self.names(), list(dict.fromkeys(board.regions))
        if "box" in names and NO_REGION in boxes:
            raise ValueError(f"reads `box`, but {board.names[board.regions.index(NO_REGION)]} is in no box.")
        tables = []
        for cell in board.cells if names != {"digit"} else [0]:
            row, column = divmod(cell, board.size)
            place = {"row": row + 1, "column": column + 1, "box": boxes.index(board.regions[cell]) + 1}
            where = f" in {board.names[cell]}" * (names != {"digit"})
            tables.append(tuple(self._value(place | {"digit": digit}, where) for digit in board.digits[: board.size]))
        return tables * (len(board.cells) // len(tables))

    def _value(self, known: Mapping[str, int], where: str) -> Value:
        case = f"for the digit {known['digit']}{where}"
        try:
            value = _evaluated(self.tree, known)
        except ZeroDivisionError:
            raise ValueError(f"divides by zero {case}.") from None
        if not -LARGEST_VALUE <= value <= LARGEST_VALUE:
            raise ValueError(f"is {quoted(value)} {case}, and values run from -{LARGEST_VALUE:,} to {LARGEST_VALUE:,}.")
        return int(value) if value.denominator == 1 else value


def read_expression(written: object) -> Expression:
    """A word, a factor or an expression. Its complaint follows the name of its field."""
    word = str(tidy_word(written))
    if word in _FACTORS:
        return _times(_FACTORS[word])
    if isinstance(written, float):
        raise ValueError(f'cannot be {quoted(written)}. For a fraction of the digit, write such as "digit / 2".')
    if not isinstance(written, str) or written.strip().lstrip("+-").isdecimal():
        if abs(factor := read_number(written)) > LARGEST_FACTOR:
            raise ValueError(f"must be from -{LARGEST_FACTOR} to {LARGEST_FACTOR}, not {factor}.")
        return _times(factor)
    tree = _parsed(written)
    _vet(tree, 1)
    text = ast.unparse(tree)
    if not (expression := Expression(tree, _SPOKEN.get(text, text))).names():
        advice = 'Write "digit / 2" for a fraction of the digit, or "0 * digit + 5" for a constant.'
        raise ValueError(f"is {quoted(written)}, which names none of {listed(_NAMES)}. {advice}")
    return expression


def _times(factor: int) -> Expression:
    tree = ast.BinOp(ast.Constant(factor), ast.Mult(), ast.Name("digit"))
    return Expression(tree, _SPOKEN.get(f"{factor} * digit", f"its digit times {factor}"))


DIGIT = _times(1)


def worth_of(board: Board, shaded: Expression, unshaded: Expression) -> Worth | None:
    """None if every value is its digit."""
    halves = []
    for field, expression in (("unshaded_value", unshaded), ("shaded_value", shaded)):
        try:
            halves.append(expression.tabulated(board))
        except ValueError as error:
            raise ValueError(f"`{field}` {error}") from None
    alike: dict[ValueTable, ValueTable] = {}
    tables = tuple(alike.setdefault(light + dark, light + dark) for light, dark in zip(*halves, strict=True))
    if (denominator := lcm(*(value.denominator for table in alike for value in table))) > LARGEST_DENOMINATOR:
        limit = f"the limit is {LARGEST_DENOMINATOR}"
        raise ValueError(f"The values need a common denominator of {quoted(denominator)}, and {limit}.")
    return None if list(alike) == [board.digits] else Worth(shaded.spoken, unshaded.spoken, tables)


def _parsed(written: str) -> ast.expr:
    if len(written) > LONGEST_EXPRESSION:
        raise ValueError(f"has {len(written):,} characters, and the limit is {LONGEST_EXPRESSION}.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(" ".join(written.lower().split()), mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        choices = '"digit", "negative", "double", "zero", a whole number or an expression such as "digit + 5"'
        raise ValueError(f"must be {choices}, not {quoted(written)}.") from None


def _vet(node: ast.expr, depth: int) -> None:
    if depth > DEEPEST_EXPRESSION:
        raise ValueError(f"is nested more than {DEEPEST_EXPRESSION} deep, which is the limit.")
    parts: list[ast.expr]
    match node:
        case ast.Name(id=name) if name not in _NAMES:
            hint = suggestion(name, [*_NAMES, *(_FACTORS if depth == 1 else ())], {"col": "column", "value": "digit"})
            raise ValueError(f"has the unknown name {quoted(name)}.{hint or f' The names are {listed(_NAMES)}.'}")
        case ast.Name():
            parts = []
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            if number > LARGEST_NUMBER:
                raise ValueError(f"has a number that is too large: the limit is {LARGEST_NUMBER:,}.")
            parts = []
        case ast.BinOp() if type(node.op) in _OPERATORS:
            parts = [node.left, node.right]
        case ast.UnaryOp() if type(node.op) in _OPERATORS:
            parts = [node.operand]
        case ast.Compare() if all(type(test) in _OPERATORS for test in node.ops):
            parts = [node.left, *node.comparators]
        case ast.IfExp():
            parts = [node.test, node.body, node.orelse]
        case ast.Call(func=ast.Name(id="abs"), args=[argument], keywords=[]):
            parts = [argument]
        case _:
            raise ValueError(f"cannot have {quoted(ast.unparse(node))}. {_GRAMMAR}")
    for part in parts:
        _vet(part, depth + 1)


def _evaluated(node: ast.expr, known: Mapping[str, int]) -> Value:
    """Only for a tree that has been vetted."""
    result: Value
    match node:
        case ast.Name():
            result = known[node.id]
        case ast.Constant(value=int(number)):
            result = number
        case ast.BinOp():
            result = _OPERATORS[type(node.op)](_evaluated(node.left, known), _evaluated(node.right, known))
        case ast.UnaryOp():
            result = _OPERATORS[type(node.op)](_evaluated(node.operand, known))
        case ast.Compare():
            sides = [_evaluated(side, known) for side in (node.left, *node.comparators)]
            result = int(all(_OPERATORS[type(test)](*sides[at : at + 2]) for at, test in enumerate(node.ops)))
        case ast.IfExp():
            result = _evaluated(node.body if _evaluated(node.test, known) else node.orelse, known)
        case _:
            assert isinstance(node, ast.Call)
            result = max(inner := _evaluated(node.args[0], known), -inner)
    return result
