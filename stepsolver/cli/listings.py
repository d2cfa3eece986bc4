"""What `samples` and `techniques` print."""

import textwrap
import tomllib

from stepsolver.api import catalogue, technique_named
from stepsolver.readers import samples


def sample_list() -> str:
    files = {name: tomllib.loads(samples.path_of(name).read_text("utf-8")) for name in samples.names()}
    width = max(map(len, files), default=0)
    lines = [f"{samples.PREFIX}{name:{width}}  {file['title']}" for name, file in files.items()]
    return "\n".join([*lines, "", "All were made for this project. Try: stepsolver solve sample:gentle-signed", ""])


def technique_list() -> str:
    known = catalogue()
    width = max(len(technique.name) for technique in known)
    lines = [f"{technique.rating:4.1f}  {technique.name:{width}}  {technique.title}" for technique in known]
    note = "Ratings are on Sudoku Explainer's scale; a longer instance rates higher. Give a name to read its lesson."
    return "\n".join([*lines, "", note, ""])


def lesson(name: str) -> str:
    technique = technique_named(name)
    heading = f"{technique.title} ({technique.name}), rated from {technique.rating:.1f}"
    return f"{heading}\n\n{textwrap.fill(technique.lesson, 100)}\n"
