"""What steps are about, in the puzzle's own terms, and the titles of chapters."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from stepsolver.model.facts import Excludes, Holds, Implies, Lacks, Related, Shade, Twins, cells_of
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Step
from stepsolver.solving.highlights import NOTABLE, is_plain
from stepsolver.words.claims import claims
from stepsolver.words.phrases import capital, listed

PLAIN_MEANS = _SINGLES, _PENCIL_MARKS = "singles", "pencil marks"
_MOST_MEANS = 2
_LEAST_SHARE = 0.2
_LEAST_STEPS = 4
_LEAST_ON_THE_BORDER = 3
_KIND_OF_CLUE = re.compile(r"the (\D+?) (?:at|from|between) r\d")
_LONGEST_NAME = 3
"""A technique's title of more words than this is a description, and makes no title for a chapter."""
_SHADING_RULES = {"2x2": "the 2x2 rule", "checkerboard": "the checkerboard", "round the border": "the border"}
_SHAPE = re.compile(r"\b(?:island|2x2 block) at r\d+c\d+")


class Names:
    def __init__(self, puzzle: Puzzle) -> None:
        self.board, self._houses = puzzle.board, {house.cells: house.name for house in puzzle.rules.houses}
        self._clues = [clue.name(puzzle.board) for clue in puzzle.clues]
        self._nouns = {rule.source.clue: rule.source.noun for rule in puzzle.rules.primitives}

    def cell(self, step: Step) -> str:
        return self.board.names[step.deduction.conclusions[0].cell]

    def subject(self, step: Step) -> str:
        """The one clue that a step is about, or else the first island or block that it names, if any.

        For a trial it is the one that does most.
        """
        if step.steps:
            uses = Counter(self.subject(inner) for inner in step.steps if inner.clues)
            return max(filter(None, uses), key=uses.__getitem__, default="")
        argument, local = step.deduction.argument, self._local_clues(step)
        named = local if len(local) == 1 else [name for name in local if name.lower() in argument.lower()]
        if len(named) == 1:
            return named.pop()
        shape = _SHAPE.search(argument)
        return f"the {shape[0]}" if shape else ""

    def _local_clues(self, step: Step) -> list[str]:
        """Those that stand somewhere, unlike a rule for the whole grid."""
        return list(dict.fromkeys(name for clue in step.clues if any(map(str.isdigit, name := self._clues[clue]))))

    def broken(self, end: Step) -> str:
        """The rule that a contradiction breaks."""
        if end.clues:
            local = self._local_clues(end)
            return self.subject(end) or listed(local if len(local) == _MOST_MEANS else self.kinds(end))
        if rule := next((rule for sign, rule in _SHADING_RULES.items() if sign in end.deduction.argument), ""):
            return rule
        return self.house(end) or ("the rules of sudoku" if is_plain(end) else "connectivity")

    def house(self, step: Step) -> str:
        """The one house that a step is about, unless it is about one clue."""
        areas = step.deduction.marks.areas
        return self._houses.get(areas[0], "") if len(areas) == 1 and len(step.clues) != 1 else ""

    def place(self, step: Step) -> str:
        """With its preposition: "in box 1", "for the renban from r2c5", "at r4c4"."""
        if step.kind == "direct" and (house := self.house(step)):
            return f"in {house}"
        if step.kind == "direct" and (subject := self.subject(step)):
            return f"for {subject}"
        return f"at {self.cell(step)}"

    def means(self, steps: Sequence[Step], least: int = _LEAST_STEPS) -> list[str]:
        """What does most of the work in these steps, if they are many: "the thermometers", "singles"."""
        uses = Counter(means for step in steps if step.kind == "direct" for means in self.kinds(step))
        enough = max(least, _LEAST_SHARE * len(steps))
        common = [means for means, times in uses.most_common(_MOST_MEANS) if times >= enough]
        return sorted(common, key=lambda means: means in PLAIN_MEANS)

    def kinds(self, step: Step) -> list[str]:
        """The kinds of rule that a step uses."""
        if step.clues:
            return list(dict.fromkeys(map(self._kind, step.clues)))
        if any(isinstance(fact, Twins) for fact in (*step.deduction.premises, *step.deduction.conclusions)):
            return ["colouring"]
        if not is_plain(step):
            return ["the shading rules" if step.board.shading else "earlier results"]
        single = step.rating < NOTABLE and any(isinstance(fact, Holds) for fact in step.deduction.conclusions)
        return [_SINGLES if single else _PENCIL_MARKS]

    def _kind(self, clue: int) -> str:
        """A clue with all its like: "the cages"."""
        name, noun = self._clues[clue], self._nouns.get(clue, "clue")
        if list(self._nouns.values()).count(noun) < 2:
            return name
        if kind := _KIND_OF_CLUE.match(name):
            noun = kind[1]
        if " of " in noun:
            return f"the {noun.replace(' of ', 's of ')}"
        return f"the {noun[:-1]}ies" if noun.endswith("ty") else f"the {noun}s"

    def opening_titles(self, steps: Sequence[Step], lead: Step | None) -> Iterator[str]:
        """For the steps before the first key step. The chapter tells its `lead`, so the title starts with that."""
        if lead and lead.kind == "convention":
            yield lead.deduction.technique.title
        elif lead:
            most_used = self.means([step for step in steps if not is_plain(step)], least=1)
            means = list(dict.fromkeys([self.kinds(lead)[0], *most_used]))
            yield from (f"Starting from {listed(means[:count])}" for count in (_MOST_MEANS, 1))
        yield "Starting from the givens"

    def titles(self, step: Step) -> Iterator[str]:
        """For the chapter that a step opens, the best first."""
        if self._is_about_the_border(step):
            yield from ("The border", "Back to the border", "The border once more")
        yield from self._direct_titles(step) if step.kind == "direct" else self._trial_titles(step)

    def _direct_titles(self, step: Step) -> Iterator[str]:
        idea, local = step.deduction.technique.title, self._local_clues(step)
        if is_plain(step):
            idea = idea.partition(" in a ")[0]
        is_name = len(idea.split()) <= _LONGEST_NAME and " in " not in idea
        if is_plain(step) and is_name:
            yield from (f"{idea} {place}" for place in self._places_of_pattern(step))
        elif house := self.house(step):
            yield f"{idea} in {house}" if is_name else capital(listed([house, *self.kinds(step)[:1]]))
        if subject := self.subject(step) or (listed(local) if len(local) == 2 else ""):
            yield from (capital(subject), f"Back to {subject}")
        yield f"{idea if is_name else capital(listed(self.kinds(step)))} at {self.cell(step)}"

    def _places_of_pattern(self, step: Step) -> Iterator[str]:
        """A subset or a locked candidate is in its house, and a fish or a wing is on its digit."""
        marks, facts = step.deduction.marks, step.deduction.conclusions
        if marks.areas and (marks.cells or not marks.areas[1:]) and (house := self._houses.get(marks.areas[0])):
            yield f"in {house}"
        gone = {digit for fact in facts if isinstance(fact, Lacks) for digit in self.board.digits_in(fact.mask)}
        if len(gone) == 1:
            yield f"on the {gone.pop()}s"

    def _trial_titles(self, step: Step) -> Iterator[str]:
        fact, cell = step.deduction.conclusions[0], self.cell(step)
        if step.kind == "search":
            yield f"Computer search at {cell}"
        elif isinstance(fact, Implies):
            yield f"A lemma about {cell}"
        else:
            yield from self._tested(step)
        yield f"Why {claims(self.board, step.before, [fact])}"

    def _tested(self, trial: Step) -> Iterator[str]:
        """Titles from the clue that carries a supposition on, and the rule that it breaks."""
        fact, end = trial.deduction.conclusions[0], trial.steps[-1]
        refuted = end.kind == "contradiction"
        carrier = self.subject(trial) or listed(self.means([step for step in trial.steps if step.clues], least=1)[:1])
        if carrier and refuted and carrier not in self.broken(end):
            yield f"{capital(carrier)} against {self.broken(end)}"
        if tested := (refuted and self.subject(end)) or carrier:
            yield from (f"Testing {tested}", f"Back to {tested}")
        if isinstance(fact, Excludes):
            yield f"Testing {fact.quantity.rule.source.name}"

    def _is_about_the_border(self, step: Step) -> bool:
        facts = (*step.deduction.conclusions, *step.deduction.premises)
        cells = cells_of(fact for fact in facts if isinstance(fact, Shade | Related))
        on_the_border = len(cells) >= _LEAST_ON_THE_BORDER and set(cells) <= set(self.board.rim)
        return on_the_border and "the border" in step.deduction.argument
