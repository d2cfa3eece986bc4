"""How hard the solver looks. Work is counted in units of about a microsecond, so a path is the same on any machine."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Budgets:
    # One step

    premises: int = 2_500
    """Work to trim one step's premises. Past it the rest are kept, which is always sound."""
    fewest_premise_tests: int = 14
    """Proofs tried while trimming, however costly each is."""
    island_open_cells: int = 14
    """An island's shapes are listed only if it has at most this many undecided cells within reach."""
    island_outlines: int = 120
    """Sets of cells tried while listing them."""
    island_shapes: int = 12
    """The most shapes that one step goes through."""
    open_segments: int = 200
    """With more possible segments than about this, a line is cut into equal ones only once their total is known."""

    # One trial

    what_if_rounds: int = 12
    split_rounds: int = 7
    bifurcation_rounds: int = 400
    heavy_propagator: int = 100
    """In a long trial, a propagator that costs more than this waits until the lighter ones are quiet."""
    one_nesting: int = 1_500_000
    """Work to nest trials inside one supposition."""

    # One propagator, while probing

    slight_changes: int = 2_000
    """Work that it may spend in vain on slight changes, before they stop waking it."""
    slight_changes_renewed: int = 100
    """The least that it has again in each new position."""
    slight_find: int = 1_500
    """What it earns by each find that a slight change led to."""

    # One position

    comparing_trials: int = 50_000
    """Work to find a better trial once there is one that opens the grid."""
    bettering_trials: int = 270_000
    """The same while the best only makes some headway. Half as much again may go on tracing, and on splits.

    A puzzle with no shading spends half of this: its trials differ less.
    """
    doubt_before_retracing: float = 0.7
    """Bits that must go, for each step by which a refutation was too long, before it is traced again."""
    avoiding_first_bifurcation: int = 3_000_000
    """Work to find a what-if before the first bifurcation of a puzzle with a shading."""
    avoiding_bifurcation: int = 150_000
    """The same before a later one. A puzzle with no shading spends three times this before its first."""
    looking_ahead: int = 4_000_000
    """Work to learn whether unnested trials could open the grid at all."""
    all_nestings: int = 7_000_000
    """Half of this where unnested trials cannot open the grid."""

    # One puzzle

    before_bettering_less: tuple[int, ...] = (3_000_000, 7_000_000)
    """Past each, the path is long anyway, so trials are compared a third as much and more are taken at once."""
    detours: int = 1_000_000
    """Work to find ways round the trials of a finished path."""
    before_looking_ahead: int = 5_000_000
    """Past this, if the grid is still wide open and unnested trials cannot open it, the small ones are skipped."""
    before_counting_solutions: int = 5_000_000
    """Past this, the referee is asked whether there is a path to find."""
    before_hurrying: int = 16_000_000
    """Past this, the first bifurcation is avoided no harder than the others."""
    before_no_nesting: int = 26_000_000
    """Past this, a finished path gets no second look either."""
    before_only_search: int = 33_000_000

    # Memory

    cached_results: int = 9_000_000
    """Weighed by their variables plus an overhead. This many take about 100 MB."""
    cached_inferences: int = 10_000


BUDGETS = Budgets()
