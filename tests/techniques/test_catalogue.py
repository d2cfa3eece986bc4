"""No technique goes without an example."""

from importlib import import_module
from pathlib import Path

from stepsolver.api import catalogue
from stepsolver.solving.trials import names
from tests.techniques.harness import Family, technique_of


def test_every_technique_has_an_example():
    for path in Path(__file__).parent.glob("test_*.py"):
        import_module(f"tests.techniques.{path.stem}")
    shown = {technique_of(name) for family in Family.__subclasses__() for name in family.examples}
    # Trials, and the step that cites their lemmas, have their examples in tests/trials.
    in_trials = {"known-implication", *(technique.name for technique in names.TECHNIQUES)}
    assert {technique.name for technique in catalogue()} - in_trials == shown - in_trials


def test_no_name_means_two_techniques():
    every = [name for technique in catalogue() for name in (technique.name, *technique.formerly)]
    assert sorted(every) == sorted(set(every))
