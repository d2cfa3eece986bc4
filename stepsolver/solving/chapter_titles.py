"""What steps are about, in the puzzle's own terms, and the titles of chapters."""

from collections import Counter
from collections.abc import Iterator, Sequence

from stepsolver.model.facts import Excludes, Holds, Implies, Related, Shade, cells_of
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Step
from stepsolver.solving.highlights import NOTABLE, is_plain
from stepsolver.words.phrases import capital, listed

_MOST_MEANS = 3
_LEAST_SHARE = 0.15
_LEAST_ON_THE_BORDER = 4


class Names:
    def __init__(self, puzzle: Puzzle) -> None:
        self.board, self._houses = puzzle.board, {house.cells: house.name for house in puzzle.rules.houses}
        self._clues = [clue.name(puzzle.board) for clue in puzzle.clues]
        self._nouns = {rule.source.clue: rule.source.noun for rule in puzzle.rules.primitives}

    def cell(self, step: Step) -> str:
        return self.board.names[step.deduction.conclusions[0].cell]

    def clue(self, step: Step) -> str:
        """The one clue that a step is about, if there is one. For a trial it is the one that does most."""
        if step.steps:
            uses = Counter[str]()
            for inner in step.steps:
                uses[self.clue(inner)] += 2 if inner.kind == "contradiction" else 1
            return next((name for name, _ in uses.most_common() if name), "")
        named = {self._clues[clue] for clue in step.clues}
        if len(named) > 1:
            argument = step.deduction.argument.lower()
            named = {name for name in named if name.lower() in argument}
        return named.pop() if len(named) == 1 else ""

    def house(self, step: Step) -> str:
        areas = step.deduction.marks.areas
        return (
            listed(self._houses[area] for area in areas)
            if 0 < len(areas) < 3 and set(areas) <= self._houses.keys()
            else ""
        )

    def place(self, step: Step) -> str:
        """With its preposition: "in box 1", "with the renban from r2c5", "at r4c4"."""
        if step.kind == "direct" and (house := self.house(step)):
            return f"in {house}"
        if step.kind == "direct" and (clue := self.clue(step)) and self._is_local(clue):
            return f"with {clue}"
        return f"at {self.cell(step)}"

    @staticmethod
    def _is_local(clue: str) -> bool:
        return any(letter.isdigit() for letter in clue)

    def means(self, steps: Sequence[Step]) -> list[str]:
        """What does most of the work in these steps, as plural nouns: "the thermometers", "singles"."""
        uses = Counter(means for step in steps if step.kind == "direct" for means in self._means(step))
        common = [means for means, times in uses.most_common(_MOST_MEANS) if times >= _LEAST_SHARE * len(steps)]
        return sorted(common, key=lambda means: not means.startswith("the "))

    def _means(self, step: Step) -> list[str]:
        if nouns := dict.fromkeys(self._kind(clue) for clue in step.clues):
            return list(nouns)
        if not is_plain(step):
            return ["the shading rules"]
        single = step.rating < NOTABLE and isinstance(step.deduction.conclusions[0], Holds)
        return ["singles" if single else "pencil marks"]

    def _kind(self, clue: int) -> str:
        noun = self._nouns.get(clue, "clue")
        if sum(other == noun for other in self._nouns.values()) < 2:
            return self._clues[clue]
        return f"the {noun}{'es' if noun.endswith(('s', 'ch', 'x')) else 's'}"

    def opening_titles(self, steps: Sequence[Step]) -> Iterator[str]:
        if all(step.kind == "convention" for step in steps):
            yield steps[0].deduction.technique.title
        elif means := [means for means in self.means(steps) if means.startswith("the ")]:
            yield f"Starting from {listed(means[:2])}"
        yield "What the givens give"

    def titles(self, step: Step) -> Iterator[str]:
        """For the chapter that a step opens, the best first."""
        if step.kind != "direct":
            yield from self._trial_titles(step)
            return
        idea, clue = step.deduction.technique.title, self.clue(step)
        if self._is_about_the_border(step):
            yield from ("The border", "Back to the border")
        if house := self.house(step):
            yield f"{idea} in {house}"
        if clue and self._is_local(clue):
            yield capital(clue)
            yield f"Back to {clue}"
        yield f"{idea} at {self.cell(step)}"

    def _trial_titles(self, step: Step) -> Iterator[str]:
        fact, cell = step.deduction.conclusions[0], self.cell(step)
        if step.kind == "search":
            yield f"Search at {cell}"
        elif isinstance(fact, Implies):
            yield f"A lemma about {cell}"
        elif isinstance(fact, Excludes):
            yield f"Testing {fact.quantity.rule.source.name}"
        elif clue := self.clue(step):
            yield f"Testing {cell} against {clue}"
        yield f"The {'shade of' if isinstance(fact, Shade | Related) else 'digit in'} {cell}"

    def _is_about_the_border(self, step: Step) -> bool:
        facts = (*step.deduction.conclusions, *step.deduction.premises)
        cells = cells_of(fact for fact in facts if isinstance(fact, Shade | Related))
        on_the_border = len(cells) >= _LEAST_ON_THE_BORDER and set(cells) <= set(self.board.rim)
        return on_the_border and "border" in step.deduction.argument
