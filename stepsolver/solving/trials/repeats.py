"""What-ifs that make one argument from different suppositions are one idea, and so the cases of one step."""

from collections.abc import Sequence

from stepsolver.engine.findings import Finding
from stepsolver.engine.removals import after, present, removals_of
from stepsolver.model.board import Masks
from stepsolver.model.deduction import WHAT_IF_STEPS
from stepsolver.model.facts import Fact, Relation
from stepsolver.model.rules import Rules
from stepsolver.solving.tidy import Argued
from stepsolver.solving.trials.trial import MOST_CASES, ArguedTrial


def without_repeats(rules: Rules, start: Masks, waves: Sequence[Sequence[Argued]]) -> list[list[Argued]]:
    """A what-if joins an earlier one that uses just the same rules, if it rests on nothing found since."""
    path, masks, related = list[list[Argued]](), start, set[Fact]()
    earlier: dict[object, list[tuple[ArguedTrial, Masks, set[Fact]]]] = {}
    for wave in waves:
        kept = []
        for step in wave:
            if isinstance(step, ArguedTrial) and (argument := _rules_used(step)):
                firsts = earlier.setdefault(argument, [])
                if first := next((own[0] for own in firsts if _fits(rules, step, *own)), None):
                    first.add_cases(step)
                    continue
                firsts.append((step, masks, related.copy()))
            kept.append(step)
        facts = [fact for step in wave for fact in step.conclusions]
        masks = after(rules, masks, facts)
        related.update(fact for fact in facts if isinstance(fact, Relation))
        path += [kept] if kept else []
    return path


def _rules_used(step: ArguedTrial) -> frozenset[object]:
    """The propagators of a what-if that refutes its suppositions; none for any other trial."""
    trial = step.trial
    sources = [sub.source for case in trial.branches for sub in case.steps] if trial.refutes and trial.length else []
    return frozenset(s.propagator if s.propagator.clues else s.technique for s in sources if isinstance(s, Finding))


def _fits(rules: Rules, step: ArguedTrial, first: ArguedTrial, masks: Masks, related: set[Fact]) -> bool:
    return (
        first.trial.length + step.trial.length <= WHAT_IF_STEPS
        and len(first.trial.branches) + len(step.trial.branches) <= MOST_CASES
        and not present(masks, removals_of(rules.board, step.premises))
        and related.issuperset(fact for fact in step.premises if isinstance(fact, Relation))
    )
