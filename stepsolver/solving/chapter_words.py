"""The sentences of a chapter. Each function gives whole sentences, or nothing."""

from collections import Counter
from collections.abc import Sequence

from stepsolver.model.facts import Fact, Holds, Related, Shade, cells_of
from stepsolver.path import Step
from stepsolver.solving.chapter_gains import Gain
from stepsolver.solving.chapter_titles import PLAIN_MEANS, Names
from stepsolver.solving.highlights import is_plain, pattern
from stepsolver.words.claims import claims
from stepsolver.words.phrases import capital, counted, listed

_MOST_PLACES = 2
_MOST_DIGITS_NAMED = 2
_LONGEST_RESULT = 18
_LONGEST_BREAK = 36
_SHORT_ARGUMENT = 60
_LONGEST_ARGUMENT = 85
"""These four count words. What is longer is summed up, since the step itself gives it in full."""
_TRIAL_NOUNS = {"what-if": "what-if", "bifurcation": "bifurcation", "search": "search step"}


def length(text: str) -> int:
    return len(text.split())


def _claims(step: Step) -> str:
    """A step's result. If that is long, its best part, or only how many cells it reaches."""
    facts = step.deduction.conclusions
    decided = [fact for fact in facts if isinstance(fact, Holds | Shade)]
    linked = [fact for fact in facts if isinstance(fact, Related)]
    best: Sequence[Fact] = decided or linked or facts
    for part in (facts, best):
        if length(result := claims(step.board, step.before, part)) <= _LONGEST_RESULT:
            return result
    cells = set(cells_of(best))
    if decided or linked:
        return f"the shades of {counted(len(cells), 'cell')} are linked" if not decided else _decided(decided)
    first = claims(step.board, step.before, best[:1])
    return f"{first}, and {counted(len(cells) - 1, 'more cell')} lose candidates" if len(cells) > 2 else first


def _decided(facts: Sequence[Fact]) -> str:
    return _found(sum(isinstance(fact, Shade) for fact in facts), sum(isinstance(f, Holds) for f in facts)) + " follow"


def _found(shades: int, digits: int) -> str:
    return listed(counted(count, noun) for count, noun in ((shades, "shade"), (digits, "digit")) if count)


def _lowered(text: str) -> str:
    """For the middle of a sentence. A name such as X-Wing keeps its capitals."""
    word = text.partition(" ")[0]
    return text if any(map(str.isupper, word[1:])) else text[:1].lower() + text[1:]


def tellings(names: Names, step: Step) -> list[str]:
    """A step by its result alone, then in outline, and then by its whole argument if that is short enough."""
    if step.kind == "convention":
        return [step.text]
    result, argument = _claims(step), step.deduction.argument
    if step.kind == "search":
        return [f"No short argument was found here, so a computer search shows that {result}."]
    whole = f"{argument} So {result}."
    if step.kind != "direct":
        brief, outline = f"A {_TRIAL_NOUNS[step.kind]} shows that {result}.", _trial_outline(names, step, result)
        return [brief, whole if step.kind == "what-if" and length(argument) <= _SHORT_ARGUMENT else outline]
    brief = _brief(names, step, result)
    if length(argument) <= _SHORT_ARGUMENT:
        return [brief, whole]
    lesson = step.deduction.technique.lesson.partition(". ")[0].removesuffix(".")
    return [brief, f"{lesson}. Here, {_lowered(brief)}", *([whole] if length(argument) <= _LONGEST_ARGUMENT else [])]


def _brief(names: Names, step: Step, result: str) -> str:
    if (subject := names.subject(step)) and subject.removeprefix("the ") not in result:
        return f"{capital(subject)} shows that {result}."
    if step.clues:
        return f"By {listed(names.kinds(step)[:_MOST_PLACES])}, {result}."
    return f"{capital(result)} ({step.deduction.cause or _lowered(step.deduction.technique.title)})."


def _trial_outline(names: Names, trial: Step, result: str) -> str:
    """What is supposed, what carries it on, the rule that breaks, and the result."""
    supposed = [step for step in trial.steps if step.kind == "assume"]
    broken = [step for step in trial.steps if step.kind == "contradiction"]
    links = [step for step in trial.steps if step.kind not in ("assume", "contradiction")]
    steps = counted(len(links), "step") + (" of bifurcation" if trial.kind == "bifurcation" else "")
    if means := _own(names.means(links, least=1)):
        steps += f" with {listed(means)}"
    cases = _cases(names, supposed)
    if len(broken) < len(supposed):
        if not supposed[1:]:
            return f"A trial of {steps} gives a lemma: {result}."
        return f"Try {cases} in turn. After {steps}, every case agrees that {result}."
    rules = listed(dict.fromkeys(map(names.broken, broken)), "or")
    if supposed[1:]:
        return f"Try {cases} in turn. After {steps}, each breaks {rules}. So {result}."
    end = broken[0].deduction.argument
    ending = f"a rule breaks: {_lowered(end)}" if length(end) <= _LONGEST_BREAK else f"that breaks {rules}."
    if {*cells_of(trial.deduction.conclusions)} - {*cells_of(supposed[0].deduction.conclusions)}:
        # The supposition is of a whole stretch of cells, which its facts, one link at a time, would not show.
        cases = supposed[0].text.partition(". ")[0].removeprefix("Suppose ")
        result = f"that is false, and by the shading rules {result}"
    return f"Suppose {cases}. {f'After {steps},' if links else 'At once'} {ending} So {result}."


def _own(means: Sequence[str]) -> list[str]:
    return [name for name in means if name not in PLAIN_MEANS]


def _cases(names: Names, supposed: Sequence[Step]) -> str:
    if not supposed[1:]:
        return _claims(supposed[0])
    cells = list(dict.fromkeys(map(names.cell, supposed)))
    return f"{counted(len(supposed), 'case')} at {listed(cells)}"


def _places(names: Names, steps: Sequence[Step]) -> str:
    """As in "in box 7 and box 8", or "in five more places"."""
    places = list(dict.fromkeys(map(names.place, steps)))
    if len(places) > _MOST_PLACES:
        return f"in {counted(len(places), 'more place')}"
    parts, last = [], ""
    for place in places:
        preposition, _, name = place.partition(" ")
        parts.append(name if preposition == last else place)
        last = preposition
    return listed(parts)


def repeats(names: Names, run: Sequence[Step]) -> str:
    """The steps of a run after its first."""
    first, *others = run
    if first.kind != "direct":
        return _similar_trials(others)
    alike = [step for step in others if names.kinds(step) == names.kinds(first)]
    # An island and its clue are one place.
    elsewhere = [
        step for step in alike if names.place(step).replace(" clue", "") != names.place(first).replace(" clue", "")
    ]
    return f"The same idea works {_places(names, elsewhere)}." if elsewhere else ""


def _similar_trials(steps: Sequence[Step]) -> str:
    if not steps:
        return ""
    noun = _TRIAL_NOUNS[steps[0].kind]
    if not steps[1:]:
        return f"A similar {noun} shows that {_claims(steps[0])}."
    return f"{capital(counted(len(steps), f'similar {noun}'))} follow."


def _count_of_trials(steps: Sequence[Step]) -> str:
    kinds = Counter(_TRIAL_NOUNS[step.kind] for step in steps if step.kind in _TRIAL_NOUNS)
    return listed(counted(times, noun) for noun, times in kinds.items())


def trials_counted(steps: Sequence[Step]) -> str:
    return f"This stretch also needs {count}." if (count := _count_of_trials(steps)) else ""


def trials(run: Sequence[Step], rest: Sequence[Step]) -> str:
    """The trials of a chapter besides the `run` that opens it."""
    found = [step for step in rest if step.kind in _TRIAL_NOUNS]
    if not found:
        return ""
    if len(run) == 1 and all(pattern(step) == pattern(run[0]) for step in found):
        return _similar_trials(found)
    if not found[1:]:
        return f"This stretch also needs a {_TRIAL_NOUNS[found[0].kind]}, which shows that {_claims(found[0])}."
    return trials_counted(found)


def aside(step: Step) -> str:
    """A pattern of ordinary sudoku has a name that players know."""
    name = f" ({_lowered(step.deduction.technique.title)})" if is_plain(step) else ""
    return f"On the way, {_lowered(step.deduction.argument)} So {_claims(step)}{name}."


def convention(steps: Sequence[Step]) -> str:
    named = (step for step in steps if step.kind == "convention")
    return next((f"The two shades can be swapped, so say that {_claims(step)}." for step in named), "")


def unfinished(last: Step) -> tuple[str, str]:
    """The end of a path that leaves the grid unfinished, in short and in full."""
    if last.kind == "contradiction":
        return "Then a rule breaks.", f"Then a rule breaks: {_lowered(last.deduction.argument)}"
    return "The path stops here.", "The path stops here."


def bare_gain(gain: Gain) -> str:
    """It holds none of the puzzle's own words, so its length is bounded."""
    if gain.finished:
        return "The rest follows."
    found = _found(gain.shades, len(gain.digits))
    return f"That gives {found}." if found else "That places nothing yet."


def gain(names: Names, gain: Gain, means: Sequence[str], follows: bool) -> str:
    """What a chapter yields, and by what means. It `follows` an idea that was told, or else stands first."""
    if gain.finished and means:
        return f"{'From there, the' if follows else 'The whole'} grid falls to {listed(means)}."
    deeds = []
    if gain.shades:
        deeds.append(f"colours {counted(gain.shades, 'cell')}")
    elif gain.tied:
        deeds.append(f"links the shades of {counted(gain.tied, 'cell')}")
    if gain.digits:
        deeds.append(f"places {_digits(names, gain)}")
    if gain.finished:
        return bare_gain(gain) if follows else "The whole grid follows from the givens."
    if not deeds:
        return bare_gain(gain) if follows else "A first pass places nothing."
    means = means if gain.digits else _own(means)
    if follows:
        subject = f"With {listed(means)}, that" if means else "That"
    else:
        subject = f"A first pass with {listed(means)}" if means else "A first pass"
    return f"{subject} {listed(deeds)}{f', completing {gain.completed}' if gain.completed else ''}."


def _digits(names: Names, gain: Gain) -> str:
    board, count = names.board, len(gain.digits)
    if count > _MOST_DIGITS_NAMED:
        return f"{'the first ' * gain.first_digits}{counted(count, 'digit')}"
    named = listed(f"the {fact.rank + board.low} in {board.names[fact.cell]}" for fact in gain.digits)
    return f"the first digit{'s' * (count > 1)}, {named}" if gain.first_digits else named
