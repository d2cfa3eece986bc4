"""Looking ahead from a position that trials barely move."""

from stepsolver.engine.budgets import BUDGETS
from stepsolver.solving.trials.probes import Probes
from stepsolver.solving.trials.shortlist import OPENING_SHARE


def leads_nowhere(probes: Probes) -> bool:
    """Whether the grid stays shut when every guess that breaks a rule is denied, however long its refutation.

    Nothing is traced, so this is far quicker than making those trials. Past its budget it gives them the benefit.
    """
    ahead, clock = probes.within(probes.base), probes.engine.clock
    goal, until = (1 - OPENING_SHARE) * probes.doubt(probes.base), clock.work + BUDGETS.looking_ahead
    stages, stage = (ahead.shades, lambda: [guess for _, guess in ahead.digits()], ahead.pairs), 0
    while stage < len(stages):
        before = ahead.doubt(ahead.base)
        for guess in stages[stage]():
            if ahead.base[guess.variable] & guess.mask and ahead.end(guess) is None:
                if (left := ahead.denied(guess)) is None or ahead.doubt(left) <= goal:
                    return False
                ahead.move_to(left)
            if clock.work > until:
                return False
        stage = 0 if before - ahead.doubt(ahead.base) > 1 else stage + 1
    return True
