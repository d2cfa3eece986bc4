"""Forcing chains, told as trials made of singles. They serve only puzzles with no clues and no shading.

Ratings rest on shortest chains and on rounds, never on the sub-steps that happen to be told, so they do not depend on
how the grid is turned.
"""

from collections.abc import Iterator, Sequence

from stepsolver.engine.branches import Branch
from stepsolver.engine.propagator import Finder
from stepsolver.engine.removals import removals_of
from stepsolver.model.bitset import members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import BIFURCATION_STEPS, WHAT_IF_STEPS, Deduction, Technique
from stepsolver.model.grid import Grid
from stepsolver.model.memo import union
from stepsolver.model.rules import Rules
from stepsolver.techniques.classic.chain_steps import link_premises, with_length
from stepsolver.techniques.classic.chains import mixed_graph
from stepsolver.techniques.classic.forcing_steps import Trial, follow, shortened, trial_step
from stepsolver.techniques.classic.parallel_singles import ParallelSingles
from stepsolver.techniques.classic.strong_links import Chain, Choice, conflicts, strong_links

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

_NISHIO_RATINGS = (7.5, 7.6, 7.7, 7.8, 7.9, 8.0)
_DYNAMIC_RATINGS = (8.5, 8.6, 8.8, 8.9, 9.1, 9.2, 9.2, 9.3)
"""By the rounds of singles before the failure, from none. The last serves for any more."""
_MOST_BIFURCATIONS = 3
_MOST_SHORTENED = 8


def propagators(rules: Rules) -> Iterator[Finder]:
    if not rules.primitives:
        yield Finder(NISHIO, nishio, costly=True)
        yield Finder(CELL_FORCING, static_cases, costly=True)
        yield Finder(DYNAMIC, dynamic_chains, costly=True)
        yield Finder(DYNAMIC_CASES, dynamic_cases, costly=True)


def nishio(grid: Grid) -> list[Deduction]:
    """A candidate is false if hidden singles of its own digit then leave a house without that digit."""
    failed, rating = _failures(grid, [choice for choice in strong_links(grid).choices if choice.house], _NISHIO_RATINGS)
    trials = [Trial(follow(grid, _one_digit(grid, c // len(grid.ranks)), [c]), 1 << c) for c in failed]
    return _briefest(NISHIO, grid, [trial for trial in trials if trial.length <= WHAT_IF_STEPS], rating)


def _one_digit(grid: Grid, rank: int) -> Masks:
    """The position in which only one digit's places are known."""
    others = grid.board.full ^ 1 << rank
    return [mask if grid.holders[rank] >> cell & 1 else mask | others for cell, mask in enumerate(grid.masks)]


def dynamic_chains(grid: Grid) -> list[Deduction]:
    """A candidate is false if the singles that follow from it break a rule."""
    failed, rating = _failures(grid, strong_links(grid).choices, _DYNAMIC_RATINGS)
    trials = sorted((Trial(follow(grid, grid.masks, [c]), 1 << c) for c in failed), key=lambda trial: trial.length)
    if trials and trials[0].length > WHAT_IF_STEPS:
        trials[:_MOST_SHORTENED] = map(shortened, trials[:_MOST_SHORTENED])
    return _briefest(DYNAMIC, grid, trials, rating)


def _failures(grid: Grid, choices: Sequence[Choice], ratings: Sequence[float]) -> tuple[tuple[int, ...], float]:
    """The candidates that break a rule at the lowest rating, and that rating."""
    singles, rounds, rating = ParallelSingles(strong_links(grid).live, choices), 0, ratings[0]
    while True:
        following = ratings[min(rounds, len(ratings) - 1)]
        if following > grid.ceiling or (singles.failed and following > rating):
            break
        grid.clock.spend(singles.size)
        rounds, rating = rounds + 1, following
        if not singles.advance():
            break
    return members(singles.failed), rating


def _briefest(technique: Technique, grid: Grid, trials: Sequence[Trial], rating: float) -> list[Deduction]:
    """The what-ifs or, failing those, the few shortest bifurcations.

    Those passed over stay open at this rating or less, so passing over them cannot change the puzzle's rating.
    """
    trials = sorted((t for t in trials if t.cases and t.length <= BIFURCATION_STEPS), key=lambda trial: trial.length)
    kept = [trial for trial in trials if trial.length <= WHAT_IF_STEPS] or trials[:_MOST_BIFURCATIONS]
    return [trial_step(technique, grid, trial, rating) for trial in kept]


def dynamic_cases(grid: Grid) -> list[Deduction]:
    """A candidate is false if the singles that follow from each candidate of one choice remove it."""
    live, choices = strong_links(grid).live, strong_links(grid).choices
    singles, trials, going = ParallelSingles(live, choices), list[Trial](), True
    while going and not trials:
        grid.clock.spend(singles.size + len(choices) ** 2 // 20)
        going = singles.advance()
        for candidate in members(live):
            split = [choice for choice in choices if not choice.bits & singles.possible[candidate]]
            if split and not singles.failed & (choice := min(split, key=lambda c: len(c.candidates))).bits:
                trials.append(
                    Trial(follow(grid, grid.masks, choice.candidates, 1 << candidate), 1 << candidate, choice)
                )
    return _briefest(DYNAMIC_CASES, grid, trials, DYNAMIC_CASES.rating)


def static_cases(grid: Grid) -> Iterator[Deduction]:
    """A candidate is false if an unbranched chain from each candidate of one choice removes it."""
    graph, clash, ceiling = mixed_graph(grid), conflicts(grid.rules), grid.ceiling
    depth = next((length for length in range(1, WHAT_IF_STEPS) if not graph.reach(length)), WHAT_IF_STEPS - 1)
    grid.clock.spend(graph.size * depth // 4 + 5 * len(strong_links(grid).choices))
    starts = {candidate: graph.falsified(clash[candidate]) for candidate in members(strong_links(grid).live)}
    found, done = [], 0
    for choice, target in _agreements(grid, starts, graph.if_false[depth]):
        routes = [() if clash[c] >> target & 1 else graph.shortest(starts[c], 1 << target) for c in choice.candidates]
        if 0 < (links := sum(map(len, routes))) <= WHAT_IF_STEPS:
            rating = with_length(CELL_FORCING.rating, 2 * (links + len(routes) - 1))
            found.append((rating, links, target, choice, routes))
    for rating, _, target, choice, routes in sorted(found, key=lambda option: option[:3]):
        if rating <= ceiling and not done >> target & 1 and (trial := _static_trial(grid, choice, routes)).cases:
            ceiling, done = rating, done | trial.gone
            yield trial_step(HOUSE_FORCING if choice.house else CELL_FORCING, grid, trial, rating)


def _agreements(grid: Grid, starts: dict[int, list[int]], if_false: list[int]) -> Iterator[tuple[Choice, int]]:
    """Choices of three or more, each with a candidate that every case removes. Two cases make an alternating chain."""
    links, clash = strong_links(grid), conflicts(grid.rules)
    reach = {candidate: clash[candidate] | union([if_false[n] for n in nodes]) for candidate, nodes in starts.items()}
    for choice in links.choices:
        targets = links.live & ~choice.bits if len(choice.candidates) > 2 else 0
        for candidate in choice.candidates:
            targets &= reach[candidate]
        yield from ((choice, target) for target in members(targets))


def _static_trial(grid: Grid, choice: Choice, routes: Sequence[Chain]) -> Trial:
    """Each case is followed on a grid that knows only its own chain's links."""
    gone, cases = strong_links(grid).live, list[Branch]()
    for supposed, route in zip(choice.candidates, routes, strict=True):
        gone &= mixed_graph(grid).killed_by(route[-1].on) if route else conflicts(grid.rules)[supposed]
    for supposed, route in zip(choice.candidates, routes, strict=True):
        known = grid.only(()).without(removals_of(grid.board, link_premises(grid, route)))
        cases += follow(grid, known.masks, [supposed], gone)
    return Trial(cases if len(cases) == len(routes) else [], gone, choice)
