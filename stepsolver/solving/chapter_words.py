"""The sentences of a chapter. Each function gives whole sentences, or nothing."""

from collections import Counter
from collections.abc import Sequence

from stepsolver.path import Step
from stepsolver.solving.chapter_gains import Gain
from stepsolver.solving.chapter_titles import Names
from stepsolver.words.claims import claims
from stepsolver.words.clauses import either
from stepsolver.words.phrases import capital, counted, listed

_MOST_PLACES = 3
_MOST_DIGITS_NAMED = 2
_TRIAL_NOUNS = {"what-if": "what-if", "bifurcation": "bifurcation", "search": "search step"}
_ASIDE_OPENINGS = ("One thing to spot on the way:", "This helps too:", "Also worth seeing:")
_OPENINGS = ("From there,", "Then", "After that,")


def _claims(step: Step) -> str:
    return claims(step.board, step.before, step.deduction.conclusions)


def tellings(names: Names, step: Step) -> tuple[str, str, str]:
    """A step by its result, in outline, and with its whole argument."""
    result = _claims(step)
    if step.kind == "convention":
        return step.text, step.text, step.text
    if step.kind == "search":
        found = f"No short argument was found here, so a computer search shows that {result}."
        return found, found, found
    if not step.steps:
        brief = f"{capital(result)} ({step.deduction.cause or _lowered(step.deduction.technique.title)})."
        return brief, brief, step.text
    outline = _trial_outline(names, step, result)
    return (
        f"A {_TRIAL_NOUNS[step.kind]} shows that {result}.",
        outline,
        step.text if step.kind == "what-if" else outline,
    )


def _trial_outline(names: Names, trial: Step, result: str) -> str:
    """What is supposed, the rule that breaks, and the result."""
    supposed = [_claims(step) for step in trial.steps if step.kind == "assume"]
    broken = [step for step in trial.steps if step.kind == "contradiction"]
    length = len(trial.steps) - len(supposed) - len(broken)
    steps = counted(length, "step") + (" of bifurcation" if trial.kind == "bifurcation" else "")
    if len(broken) < len(supposed):
        if not supposed[1:]:
            return f"{capital(steps)} prove a lemma: {result}."
        return f"Take the cases: {either(supposed)}. After {steps} in all, whichever holds, {result}."
    if supposed[1:]:
        rules = listed(dict.fromkeys(names.clue(step) or "a rule" for step in broken), "or")
        return f"Suppose {either(supposed)}. Each case breaks {rules}, so {result}."
    when = f"After {steps}" if length else "At once"
    return f"Suppose {supposed[0]}. {when}, a rule breaks: {_lowered(broken[0].deduction.argument)} So {result}."


def _lowered(text: str) -> str:
    """For the middle of a sentence. A name such as X-Wing keeps its capitals."""
    word = text.split(maxsplit=1)[0] if text else ""
    return text if any(letter.isupper() or letter == "-" for letter in word[1:]) else text[:1].lower() + text[1:]


def _places(names: Names, steps: Sequence[Step]) -> str:
    """As in "in box 7, box 8 and elsewhere"."""
    places = list(dict.fromkeys(names.place(step) for step in steps))
    parts, last = [], ""
    for place in places[:_MOST_PLACES]:
        preposition, _, name = place.partition(" ")
        parts.append(name if preposition == last else place)
        last = preposition
    return listed([*parts, *["elsewhere"] * (len(places) > _MOST_PLACES)])


def repeats(names: Names, run: Sequence[Step]) -> str:
    """The steps of a run after its first."""
    first, *others = run
    if not others:
        return ""
    if first.kind != "direct":
        more = counted(len(others), f"similar {_TRIAL_NOUNS[first.kind]}")
        if len(others) == 1:
            return f"A similar {_TRIAL_NOUNS[first.kind]} shows that {_claims(others[0])}."
        return f"{capital(more)} follow, {_places(names, others)}."
    if elsewhere := [step for step in others if names.place(step) != names.place(first)]:
        return f"The same idea works {_places(names, elsewhere)}."
    return f"In the same way, {_claims(others[-1])}."


def other_trials(names: Names, steps: Sequence[Step]) -> str:
    trials = [step for step in steps if step.kind in _TRIAL_NOUNS]
    if not trials:
        return ""
    if not trials[1:]:
        return f"On the way, a {_TRIAL_NOUNS[trials[0].kind]} shows that {_claims(trials[0])}."
    kinds = Counter(_TRIAL_NOUNS[step.kind] for step in trials)
    return f"On the way it takes {listed(counted(times, noun) for noun, times in kinds.items())}, {_places(names, trials)}."


def aside(step: Step, turn: int) -> str:
    return f"{_ASIDE_OPENINGS[turn % len(_ASIDE_OPENINGS)]} {_lowered(step.text)}"


def bare_gain(gain: Gain) -> str:
    """It holds none of the puzzle's own words, so its length is bounded."""
    if gain.finished:
        return "That finishes the grid."
    found = [counted(count, noun) for count, noun in ((gain.shades, "shade"), (len(gain.digits), "digit")) if count]
    return f"That gives {listed(found)}." if found else "That places nothing yet."


def gain(names: Names, gain: Gain, rest: Sequence[Step], turn: int, follows: bool, last: bool) -> str:
    """What a chapter yields, and by what means. It `follows` a told idea; `rest` are the steps that are not told."""
    means = listed(names.means(rest)) if len(rest) > 2 else ""
    stop = " The path stops here." if last and not gain.finished else ""
    if gain.finished:
        return (
            f"{_OPENINGS[turn % 3]} the grid falls to {means}."
            if means and follows
            else f"{capital(means)} fill the whole grid."
            if means
            else "That finishes the grid."
        )
    deeds = []
    if gain.shades:
        deeds.append(f"colours {counted(gain.shades, 'cell')}")
    elif gain.tied:
        deeds.append(f"ties together the shades of {counted(gain.tied, 'cell')}")
    if gain.digits:
        deeds.append(f"places {_digits(names, gain)}")
    if not deeds:
        return f"That places nothing yet.{stop}"
    completing = f", completing {gain.completed}" if gain.completed else ""
    subject = (f"With {means}, that" if follows else f"Working through {means}") if means else "That"
    return f"{subject} {listed(deeds)}{completing}.{stop}"


def _digits(names: Names, gain: Gain) -> str:
    board, first = names.board, "first " * gain.first_digits
    named = listed(f"{fact.rank + board.low} in {board.names[fact.cell]}" for fact in gain.digits)
    if len(gain.digits) > _MOST_DIGITS_NAMED:
        return f"{'the first ' * gain.first_digits}{counted(len(gain.digits), 'digit')}"
    return f"the {first}digit{'s' * (len(gain.digits) > 1)}, {named}" if first else named
