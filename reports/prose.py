"""What every format says about a puzzle and its path, apart from the steps themselves."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from stepsolver.model.board import Board
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Grade, Hint, SolvePath, Step
from stepsolver.reports.shading_prose import every_house, shading_rule, value_rule
from stepsolver.words.phrases import capital, counted, listed

HEADLINES = {
    "solved": "Solved",
    "multiple": "More than one solution",
    "no-solution": "No solution",
    "stuck": "Stuck",
    "time-limit": "Out of time",
    "unsupported": "Not supported",
    "invalid": "Not a valid puzzle",
}
TRIAL_NOUNS = {"what-if": "what-if", "bifurcation": "bifurcation", "search": "search step"}
_MOST_BOTTLENECKS = 5


class Rule(NamedTuple):
    """A sentence of the rules, and the positions of the clues that it speaks of."""

    text: str
    clues: tuple[int, ...] = ()
    about_shades: bool = False


class Mention(NamedTuple):
    """A step within a sentence. Each format has its own way to point at it, and then says its `title`, if any."""

    place: int
    title: str = ""


Sentence = list[str | Mention]


def hint_summary(hint: Hint) -> str:
    """A hint's text, unless its steps say the same."""
    return "" if hint.text == " ".join(step.text for step in hint.steps) else hint.text


def title(puzzle: Puzzle) -> str:
    return puzzle.title.strip() or "Untitled puzzle"


def rules(puzzle: Puzzle) -> list[Rule]:
    board = puzzle.board
    by_text: dict[str, list[int]] = {}
    for position, clue in enumerate(puzzle.clues):
        by_text.setdefault(clue.rule(board), []).append(position)
    base = [Rule(_digit_rule(board))]
    if board.shading:
        shading = shading_rule(puzzle, board.shading)
        base.append(Rule(f"{shading} {value_rule(board)}".strip(), about_shades=True))
    return base + [Rule(text, tuple(clues)) for text, clues in by_text.items()]


def _digit_rule(board: Board) -> str:
    return f"{capital(every_house(board))} holds the digits {board.low} to {board.low + board.size - 1} once each."


def duration(grade: Grade) -> str:
    """The range of a grade's time, to the precision that an estimate deserves."""
    minutes = [max(1, round(seconds / 60)) for seconds in grade.effort_range]
    if minutes[0] >= 90:
        return f"{' to '.join(f'{round(own / 30) / 2:g}' for own in minutes)} hours"
    rounded = dict.fromkeys(str(own if own < 20 else 5 * round(own / 5)) for own in minutes)
    return f"{' to '.join(rounded)} minute{'s' * (minutes[1] > 1)}"


def grade_line(grade: Grade) -> str:
    label = f"At most {grade.label}" if grade.upper_bound else capital(grade.label)
    return f"{label}: rated {grade.rating:.1f}, {duration(grade)} for a person."


def hardest(path: SolvePath) -> int | None:
    """The position of a step that sets the rating: a key step if there is one, and otherwise the first."""
    graded = [(-step.rating, not step.key, index) for index, step in enumerate(path.steps) if step.kind != "convention"]
    return min(graded)[-1] if graded and path.grade else None


def why(path: SolvePath) -> list[Sentence]:
    """The reasons for the grade."""
    if path.grade is None or (peak := hardest(path)) is None:
        return []
    mention = Mention(peak, path.steps[peak].deduction.technique.title)
    sentences: list[Sentence] = [["The hardest step is ", mention, f", rated {path.steps[peak].rating:.1f}."]]
    sentences += [_bottlenecks(path.grade.bottlenecks), [_trials(path.steps, path.grade.trial_share)]]
    if (share := path.grade.percentile) is not None:
        rank = f"longer than for {share}%" if share else "among the shortest tenth"
        sentences.append([f"The time is that of an expert who talks it through, and is {rank} of published variants."])
    if path.grade.upper_bound:
        sentences.append(["The path needed search, so the grade is only a bound: a person may find an easier way."])
    return sentences


def _bottlenecks(places: Sequence[int]) -> Sentence:
    if not places:
        return ["There is no bottleneck."]
    shown = places[:_MOST_BOTTLENECKS]
    words: Sentence = [f"Few moves are open at {counted(len(places), 'bottleneck')}"]
    words.append(": " if len(shown) == len(places) else ", starting with ")
    for count, place in enumerate(shown, 1):
        words += [Mention(place), "." if count == len(shown) else " and " if count == len(shown) - 1 else ", "]
    return words


def _trials(steps: Sequence[Step], share: float) -> str:
    kinds = Counter(str(step.kind) for step in steps)
    used = [counted(kinds[kind], noun) for kind, noun in TRIAL_NOUNS.items() if kinds[kind]]
    if not used:
        return "Every step is direct: nothing has to be supposed."
    return f"Trials are {f'{share:.0%}' if share >= 0.01 else 'under 1%'} of the steps: {listed(used)}."


def roles(path: SolvePath) -> dict[int, str]:
    """What each key step is to the path, by its position. Most are nothing in particular."""
    found = {index: "" for index, step in enumerate(path.steps) if step.key}
    opening = [index for index in found if path.steps[index].kind != "convention"][:1]
    bottlenecks = path.grade.bottlenecks if path.grade else ()
    for role, places in (("bottleneck", bottlenecks), ("break-in", opening), ("hardest", [hardest(path)])):
        found |= {index: role for index in found if index in places}
    return found
