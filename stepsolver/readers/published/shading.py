"""The `[shading]` table that some statements add up to, and which clues read the values that it gives."""

import re
from collections.abc import Sequence

from stepsolver.readers.draft import Fields
from stepsolver.readers.published.phrases import Rule, filled, plain, spelled
from stepsolver.readers.published.statements import Statement, speaks_of
from stepsolver.words.phrases import listed

_WATER = {"connected": True, "no_2x2": True}
_ONE_EACH = {"per_house": 1, "per_digit": 1}
_KINDS: dict[str, Fields] = {
    "yin-yang": {"shaded_cells": _WATER, "unshaded_cells": _WATER},
    "nurikabe": {"shaded_cells": _WATER},
    "cave": {"shaded_cells": {"reach_border": True}, "unshaded_cells": {"connected": True}},
    "doublers": {"shaded_cells": _ONE_EACH, "shaded_value": "double"},
    "negators": {"shaded_cells": _ONE_EACH, "shaded_value": "negative"},
    "halvers": {"shaded_cells": _ONE_EACH, "shaded_value": "digit / 2"},
}
_EVERY_CLUE = re.compile(r"\b(?:all|any|every|other) (?:other )?(?:clue|constraint|rule)")
_NO_VALUE_TWICE = re.compile(r"distinct value|value (?:(?:on|in|along) [\w ]*)?distinct")


def table_of(statements: Sequence[Statement]) -> tuple[Fields, str]:
    """The table, and its rules in words. Values alone, or guesses at a part of a genre, make no shading."""
    stated = [statement for statement in statements if statement.rule.shading]
    shading = _merged(stated)
    if not _kind_of(shading):
        stated = [statement for statement in stated if not statement.guessed]
        shading = _merged(stated)
    if not any(isinstance(value, dict) for value in shading.values()):
        return {}, ""
    kind = _kind_of(shading)
    covered = _KINDS.get(kind, {})
    told = [kind, *(s.rule.name for s in stated if covered.keys().isdisjoint(s.rule.shading))]
    rest = {key: value for key, value in shading.items() if key not in covered}
    return ({"kind": kind} if kind else {}) | rest, listed(dict.fromkeys(filter(None, told)))


def _merged(stated: Sequence[Statement]) -> Fields:
    shading: Fields = {}
    for statement in stated:
        for part in (statement.rule.shading, statement.rule.named_shading if statement.named else {}):
            for key, value in filled(part, statement.settings).items():
                old = shading.get(key)
                shading[key] = old | value if isinstance(old, dict) and isinstance(value, dict) else value
    return shading


def _kind_of(shading: Fields) -> str:
    sides = {key for key, value in shading.items() if isinstance(value, dict)}
    return next((kind for kind, own in _KINDS.items() if own.items() <= shading.items() and sides <= own.keys()), "")


def has_values(shading: Fields) -> bool:
    return any(key.endswith("_value") for key in (*shading, *_KINDS.get(str(shading.get("kind")), {})))


def keep_digits(statements: Sequence[Statement], rules: Sequence[Rule]) -> list[Rule]:
    """Where the text names the clues that read values, as in "for the purpose of cages", the others read digits."""
    scopes = [s.sentence for s in statements if s.rule.scoped and "not" not in spelled(s.sentence).split()]
    if any(_EVERY_CLUE.search(spelled(scope)) for scope in scopes):
        return []
    drawn = [rule for rule in rules if rule.on and rule.on[0] != "cells"]
    named = [rule for rule in drawn if any(speaks_of(scope, rule) for scope in scopes)]
    return [rule for rule in rules if rule not in named] if named else []


def bans_equal_values(statement: Statement) -> bool:
    """No clue type says that values, and not digits, differ."""
    return statement.rule.of_digits and bool(_NO_VALUE_TWICE.search(plain(spelled(statement.sentence))))
