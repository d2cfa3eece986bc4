"""Imported by the fork server alone, so that no job waits for an import or for a clue's model to be built."""

import gc

from stepsolver import api
from stepsolver.clues.registry import BUILT_IN
from stepsolver.workbench import jobs, views

__all__ = ["jobs"]

for _kind in BUILT_IN.values():
    _kind.model_rebuild()
api.catalogue()
views.view(api.load("sample:gentle-signed"))
# The collector would otherwise touch, and so copy, all of this in every job.
gc.freeze()
