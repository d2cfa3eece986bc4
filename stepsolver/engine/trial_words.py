"""A trial in one paragraph. A what-if gives every link with its cause; a bifurcation leaves that to its sub-steps."""

from collections.abc import Sequence
from itertools import pairwise

from stepsolver.engine.removals import after
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Deduction, Kind
from stepsolver.model.rules import Rules
from stepsolver.words.claims import claims, supposition
from stepsolver.words.phrases import capital, counted, listed

Case = Sequence[Deduction]


def trial_text(rules: Rules, shown: Masks, split: str, cases: Sequence[Case], kind: Kind) -> str:
    if kind == "direct":
        ((supposed, broken),) = cases
        return f"If {supposition(rules.board, shown, supposed.conclusions)}, a rule would break. {broken.argument}"
    if kind != "what-if":
        return _long_trial(rules, shown, split, cases)
    if split:
        told = " ".join(_case(rules, shown, case) for case in cases)
        agreeing = sum(case[-1].kind != "contradiction" for case in cases)
        ending = "That holds either way." if agreeing == 2 else "That holds in every case."
        return f"{split} {told} {ending}" if agreeing > 1 else f"{split} {told}"
    return " ".join(_what_if(rules, shown, case, "Or" if place else "What") for place, case in enumerate(cases))


def _what_if(rules: Rules, shown: Masks, case: Case, opening: str) -> str:
    guess = supposition(rules.board, shown, case[0].conclusions)
    links, ending = _links(rules, shown, case), _ending(case)
    return " ".join(filter(None, [f"{opening} if {guess}?", links and f"Then {links}.", ending]))


def _case(rules: Rules, shown: Masks, case: Case) -> str:
    guess, links, ending = _supposed(rules, shown, case), _links(rules, shown, case), _ending(case)
    if links:
        return f"If {guess}, then {links}. {ending}".strip()
    return f"Suppose {guess}. {ending}" if ending else f"If {guess}, the result follows at once."


def _supposed(rules: Rules, shown: Masks, case: Case) -> str:
    return claims(rules.board, shown, case[0].conclusions)


def _links(rules: Rules, masks: Masks, case: Case) -> str:
    links = []
    for earlier, step in pairwise(case):
        masks = after(rules, masks, earlier.conclusions)
        if step.conclusions:
            links.append(f"{claims(rules.board, masks, step.conclusions)} ({step.cause or _source(rules, step)})")
    return "; ".join(links)


def _source(rules: Rules, step: Deduction) -> str:
    """What a sub-step rests on, where its own words give no cause."""
    names = {rule.source.clue: rule.source.name for rule in rules.primitives if rule.source.clue in step.clues}
    title = step.technique.title
    return f"by {listed(names.values())}" if 0 < len(names) < 3 else title[0].lower() + title[1:]


def _ending(case: Case) -> str:
    if case[-1].kind != "contradiction":
        return ""
    return f"{'Now' if case[2:] else 'At once'} a rule breaks. {case[-1].argument}"


def _long_trial(rules: Rules, shown: Masks, split: str, cases: Sequence[Case]) -> str:
    length = counted(sum(map(_length, cases)), "step")
    if split:
        return (
            f"A long trial. {capital(split)} {'Both' if len(cases) == 2 else 'All'} cases agree, after {length} in all."
        )
    (case,) = cases
    inner = sum(bool(step.steps) for step in case)
    nesting = f", with {counted(inner, 'further trial')} among them" if inner else ""
    guess = _supposed(rules, shown, case)
    return f"A long trial: suppose {guess}. After {length}{nesting}, a rule breaks. {case[-1].argument}"


def _length(steps: Case) -> int:
    return sum(1 + _length(step.steps) for step in steps if step.kind not in ("assume", "contradiction"))
