"""Forcing chains, told as trials made of singles. They serve only puzzles with no clues and no shading.

Ratings rest on shortest chains and on rounds, never on the story that happens to be told, so they do not depend on
how the grid is turned.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from stepsolver.engine.propagator import Finder
from stepsolver.model.bitset import lowest, members
from stepsolver.model.board import Board
from stepsolver.model.deduction import BIFURCATION_STEPS, WHAT_IF_STEPS, Deduction, Link, Marks, Technique
from stepsolver.model.facts import Fact
from stepsolver.model.grid import Grid
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic.chain_steps import with_length
from stepsolver.techniques.classic.chains import mixed_web
from stepsolver.techniques.classic.lanes import Lanes
from stepsolver.techniques.classic.stories import Squeeze, Story, follow, holds, known, squeezed, stated, sub_steps
from stepsolver.techniques.classic.survey import Choice, conflicts, survey
from stepsolver.techniques.classic.web import Web
from stepsolver.words.digits import a_digit
from stepsolver.words.phrases import counted, listed

NISHIO = Technique(
    "nishio",
    "Nishio",
    7.5,
    "Suppose that a cell holds a digit, and follow that digit alone from house to house. If some house ends with no "
    "place for it, the cell does not hold it.",
)
CELL_FORCING = Technique(
    "cell-forcing",
    "Cell forcing chains",
    8.0,
    "Suppose each digit of one cell in turn, and follow an unbranched chain of singles from it. A candidate that "
    "goes in every case is false.",
)
HOUSE_FORCING = Technique(
    "house-forcing",
    "House forcing chains",
    8.0,
    "Suppose each place of a digit in one house in turn, and follow an unbranched chain of singles from it. A "
    "candidate that goes in every case is false.",
)
DYNAMIC = Technique(
    "dynamic-chain",
    "Dynamic forcing chain",
    8.5,
    "Suppose that a cell holds a digit, and place the singles that follow, each using all that came before. If a cell "
    "ends with no digit, or a house with no place for one, the supposition is false.",
)
DYNAMIC_CASES = Technique(
    "dynamic-cases",
    "Dynamic cases",
    9.4,
    "Suppose each digit of a cell, or each place of a digit in a house, in turn. Place the singles that follow, each "
    "using all that came before. A candidate that goes in every case is false.",
)
TECHNIQUES = (NISHIO, CELL_FORCING, HOUSE_FORCING, DYNAMIC, DYNAMIC_CASES)

_NISHIO_ROUNDS = 6
_DYNAMIC_RATINGS = (8.5, 8.6, 8.8, 8.9, 9.1, 9.2, 9.2, 9.3)
"""By the rounds of singles before the failure, from none. The last serves for any more."""
_MOST_BIFURCATIONS = 3
_MOST_SINGLES_NAMED = 8

Plan = tuple[list[Story], int, Choice | None]
"""The cases of a trial, the candidates that it removes, and the choice that it splits on."""


def rungs(rules: Rules) -> Iterator[Finder]:
    if not rules.primitives:
        yield Finder(NISHIO, nishio, costly=True)
        yield Finder(CELL_FORCING, static_cases, costly=True)
        yield Finder(DYNAMIC, dynamic_chains, costly=True)
        yield Finder(DYNAMIC_CASES, dynamic_cases, costly=True)


def nishio(grid: Grid) -> list[Deduction]:
    """A candidate is false if hidden singles of its own digit then leave a house without that digit."""
    ceiling = grid.ceiling
    choices = [choice for choice in survey(grid).choices if choice.house]
    ratings = [round(NISHIO.rating + 0.1 * rounds, 1) for rounds in range(_NISHIO_ROUNDS)]
    return [step for step in _refutations(NISHIO, grid, choices, ratings, ceiling) if step.kind == "what-if"]


def dynamic_chains(grid: Grid) -> list[Deduction]:
    """A candidate is false if the singles that follow from it break a rule."""
    ceiling = grid.ceiling
    return _refutations(DYNAMIC, grid, survey(grid).choices, _DYNAMIC_RATINGS, ceiling)


def _refutations(
    technique: Technique, grid: Grid, choices: Sequence[Choice], ratings: Sequence[float], ceiling: float
) -> list[Deduction]:
    position = survey(grid)
    lanes, rounds, rating = Lanes(position.live, choices), 0, ratings[0]
    while True:
        following = ratings[min(rounds, len(ratings) - 1)]
        if following > ceiling or (lanes.failed and following > rating):
            break
        grid.clock.spend(lanes.size)
        rounds, rating = rounds + 1, following
        if not lanes.advance():
            break
    plans: list[Plan] = []
    for candidate in members(lanes.failed):
        own = choices
        if technique is NISHIO:
            own = [choice for choice in choices if choice.candidates[0] // position.area == candidate // position.area]
        plans.append(([follow(position, own, candidate)], 1 << candidate, None))
    return _briefest(technique, grid, plans, rating)


def _length(plan: Plan) -> int:
    return sum(len(story.singles) for story in plan[0])


def _briefest(technique: Technique, grid: Grid, plans: Sequence[Plan], rating: float) -> list[Deduction]:
    """The what-ifs or, failing those, the few shortest bifurcations.

    Those passed over stay open at this rating or less, so passing over them cannot change the puzzle's rating.
    """
    grid.clock.spend(200 * len(plans))
    plans = sorted((plan for plan in plans if _length(plan) <= BIFURCATION_STEPS), key=_length)
    kept = [plan for plan in plans if _length(plan) <= WHAT_IF_STEPS] or plans[:_MOST_BIFURCATIONS]
    return [_trial(technique, grid, plan, rating) for plan in kept]


def dynamic_cases(grid: Grid) -> list[Deduction]:
    """A candidate is false if the singles that follow from each candidate of one choice remove it."""
    position = survey(grid)
    lanes = Lanes(position.live, position.choices)
    plans: dict[int, Plan] = {}
    going = True
    while going and not plans:
        grid.clock.spend(lanes.size + len(position.choices) ** 2 // 20)
        going = lanes.advance()
        for candidate in members(position.live):
            standing = lanes.possible[candidate]
            split = [choice for choice in position.choices if not choice.bits & standing]
            if split and not lanes.failed & (choice := min(split, key=lambda c: len(c.candidates))).bits:
                stories = [follow(position, position.choices, case, 1 << candidate) for case in choice.candidates]
                plans[candidate] = stories, 1 << candidate, choice
    return _briefest(DYNAMIC_CASES, grid, list(plans.values()), DYNAMIC_CASES.rating)


def static_cases(grid: Grid) -> Iterator[Deduction]:
    """A candidate is false if an unbranched chain from each candidate of one choice removes it."""
    ceiling = grid.ceiling
    web, clash = mixed_web(survey(grid)), conflicts(grid.rules)
    depth = next((length for length in range(1, WHAT_IF_STEPS) if not web.reach(length)), WHAT_IF_STEPS - 1)
    grid.clock.spend(web.size * depth // 4 + 5 * len(web.survey.choices))
    starts = {candidate: web.falsified(clash[candidate]) for candidate in members(web.survey.live)}
    found, done = [], 0
    for choice, target in _agreements(web, starts, depth):
        routes = [_shortest(web, starts[candidate], 1 << target, clash[candidate]) for candidate in choice.candidates]
        if 0 < (links := sum(length for length, _ in routes)) <= WHAT_IF_STEPS:
            rating = with_length(CELL_FORCING.rating, 2 * (links + len(routes) - 1))
            found.append((rating, links, target, choice, routes))
    for rating, _, target, choice, routes in sorted(found, key=lambda option: option[:3]):
        if rating <= ceiling and not done >> target & 1:
            plan = _static_plan(web, choice, routes, 1 << target)
            ceiling, done = rating, done | plan[1]
            yield _trial(HOUSE_FORCING if choice.house else CELL_FORCING, grid, plan, rating)


def _agreements(web: Web, starts: dict[int, list[int]], depth: int) -> Iterator[tuple[Choice, int]]:
    """Choices of three or more, each with a candidate that every case removes. Two cases make an alternating chain."""
    position, clash = web.survey, conflicts(web.survey.rules)
    reach = {candidate: clash[candidate] for candidate in starts}
    for candidate, nodes in starts.items():
        for node in nodes:
            reach[candidate] |= web.if_false[depth][node]
    for choice in position.choices:
        targets = position.live & ~choice.bits if len(choice.candidates) > 2 else 0
        for candidate in choice.candidates:
            targets &= reach[candidate]
        yield from ((choice, target) for target in members(targets))


def _shortest(web: Web, nodes: list[int], target: int, at_once: int) -> tuple[int, int]:
    """The fewest links from one of these false nodes to the target's removal, and that node."""
    if at_once & target:
        return 0, 0
    return next((length, node) for length, kills in enumerate(web.if_false) for node in nodes if kills[node] & target)


def _static_plan(web: Web, choice: Choice, routes: list[tuple[int, int]], target: int) -> Plan:
    position = web.survey
    stories, gone = [], position.live
    for supposed, (length, node) in zip(choice.candidates, routes, strict=True):
        singles, last = [], supposed
        for link in web.route(node, target, length) if length else ():
            singles.append(Squeeze(link.on[0] * position.area + lowest(link.on[1]), link.house, 1 << last))
            last = singles[-1].candidate
        stories.append(Story(supposed, tuple(singles)))
        gone &= conflicts(position.rules)[last]
    return stories, gone, choice


def _trial(technique: Technique, grid: Grid, plan: Plan, rating: float) -> Deduction:
    stories, gone, choice = plan
    board = grid.board
    premises: list[Fact] = known(grid, choice.candidates[0], choice.house) if choice else []
    steps = tuple(step for story in stories for step in sub_steps(technique, grid, story, premises))
    return Deduction(
        technique,
        tuple(dict.fromkeys(premises)),
        survey(grid).removals(gone),
        partial(_tell_cases, board, stories, choice) if choice else partial(_tell_failure, board, stories[0]),
        marks=_marks(board, stories),
        rating=rating,
        kind="what-if" if _length(plan) <= WHAT_IF_STEPS else "bifurcation",
        steps=steps,
    )


def _marks(board: Board, stories: list[Story]) -> Marks:
    singles = [single for story in stories for single in story.singles]
    true = [holds(board, c) for c in (*(story.supposed for story in stories), *(s.candidate for s in singles))]
    pairs = [(holds(board, cause), holds(board, s.candidate)) for s in singles for cause in members(s.causes)]
    links = (Link((one.cell,), one.rank, (other.cell,), other.rank, False) for one, other in pairs)
    return Marks(
        candidates=tuple((fact.cell, fact.rank) for fact in true),
        links=tuple(links) if len(singles) <= WHAT_IF_STEPS else (),
    )


def _tell_failure(board: Board, story: Story) -> str:
    assert story.failure
    forced = f"{counted(len(story.singles), 'more digit')} follow"
    if len(story.singles) <= _MOST_SINGLES_NAMED:
        forced = listed(stated(board, single.candidate) for single in story.singles)
    ending = squeezed(board, story.failure, "no")
    return f"What if {stated(board, story.supposed)}? Then {f'{forced}, and then ' if forced else ''}{ending}."


def _tell_cases(board: Board, stories: list[Story], choice: Choice) -> str:
    first = holds(board, choice.candidates[0])
    split = f"Try each digit of {board.names[first.cell]}."
    if choice.house:
        split = f"Try each place for {a_digit(board, first.rank)} in {choice.house.name}."
    cases = [
        f"{stated(board, story.supposed)} and so {stated(board, story.singles[-1].candidate)}"
        if story.singles
        else stated(board, story.supposed)
        for story in stories
    ]
    return f"{split} Either {'; or '.join(cases)}."
