"""The walkthrough as one self-contained HTML page."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from stepsolver.model.board import Filling
from stepsolver.model.facts import Twins
from stepsolver.model.puzzle import Puzzle
from stepsolver.path import Hint, SolvePath, Step
from stepsolver.reports import digest, frames, prose, quantities, safe
from stepsolver.reports.drawing.picture import Entries, Picture
from stepsolver.reports.parts import loose_runs, parts
from stepsolver.reports.replay import as_set_up, final_grid, known_entries, lemmas_cited, proofs
from stepsolver.words.phrases import capital, named

_STYLES = ("theme.css", "page.css", "board.css")
_SCRIPTS = (
    "model.js",
    "pen.js",
    "cells.js",
    "badges.js",
    "board.js",
    "address.js",
    "player.js",
    "why.js",
    "extras.js",
    "main.js",
)
_HINT_HEADINGS = {"hint": "Hint", "mistake": "There is a mistake", "finished": "Finished"}


def write_path(path: SolvePath) -> str:
    puzzle, picture = path.puzzle, Picture(path.puzzle)
    verdict = path.verdict if path.verdict and path.verdict.status == path.status != "solved" else None
    cells, clues = (verdict.cells, verdict.clues) if verdict else ((), ())
    reached = final_grid(as_set_up(path), path.steps) if path.status in ("stuck", "time-limit") else None
    return _render(
        "walkthrough.html",
        _shared(as_set_up(path), puzzle, path.steps, picture),
        path=path,
        opening=picture.entries(puzzle.givens, puzzle.shades, cells, clues),
        parts=list(parts(path)),
        runs=loose_runs(path),
        grade_line=path.grade and prose.grade_line(path.grade),
        headline=prose.HEADLINES[path.status],
        duration=path.grade and prose.duration(path.grade),
        why=prose.why(path),
        roles=prose.roles(path),
        plot=digest.plot(path.steps),
        solution=path.solution and _filled(picture, path.solution),
        rivals=[_filled(picture, filling, cells) for filling in verdict.solutions] if verdict else [],
        reached=reached and picture.entries(*known_entries(reached)),
        measured=reached and quantities.known(reached),
        lit_cells=named(puzzle.board, cells, most=len(cells)),
    )


def write_hint(hint: Hint) -> str:
    """The page holds the player's position and the hint's own steps, so it has no solution to give away."""
    puzzle, picture = hint.puzzle, Picture(hint.original)
    cells = [cell for cell, name in enumerate(puzzle.board.names) if name in hint.cells]
    return _render(
        "hint.html",
        _shared(puzzle, hint.original, hint.steps, picture),
        hint=hint,
        summary=prose.hint_summary(hint),
        opening=picture.entries(puzzle.givens, puzzle.shades, cells, marks=frames.pencil_marks(puzzle, hint.original)),
        roles={},
        runs=digest.runs(hint.steps, fold=False),
        headline=_HINT_HEADINGS[hint.status],
    )


def board(puzzle: Puzzle, margin: int = 0) -> str:
    """The unsolved puzzle as an <svg> element, with room for `margin` clues on every side."""
    picture = Picture(puzzle, margin)
    drawing = _environment().from_string('{% from "board.html" import board %}{{ board(picture, entries, title) }}')
    entries = picture.entries(puzzle.givens, puzzle.shades)
    return safe.terminal(drawing.render(picture=picture, entries=entries, title=prose.title(puzzle))).strip()


def swatches(puzzle: Puzzle, rules: Sequence[prose.Rule]) -> list[str]:
    """The small drawing that stands beside each rule, as an <svg> element."""
    picture = Picture(puzzle)
    drawing = _environment().from_string('{% from "board.html" import swatch %}{{ swatch(picture, rule) }}')
    return [safe.terminal(drawing.render(picture=picture, rule=rule)).strip() for rule in rules]


def _shared(puzzle: Puzzle, original: Puzzle, steps: Sequence[Step], picture: Picture) -> dict[str, object]:
    return {
        "puzzle": original,
        "title": prose.title(original),
        "picture": picture,
        "rules": prose.rules(original),
        "steps": steps,
        "proofs": proofs(steps),
        "usage": digest.usage(steps),
        "has_twins": any(isinstance(fact, Twins) for step in steps for fact in step.deduction.conclusions),
        "badge_looks": quantities.legend(frames.with_inner(steps)),
        "frames": frames.packed(puzzle, steps, original),
    }


def _filled(picture: Picture, filling: Filling, lit: Sequence[int] = ()) -> Entries:
    return picture.entries(enumerate(filling.digits), enumerate(filling.shaded), lit)


def _render(template: str, shared: dict[str, object], **own: object) -> str:
    return safe.terminal(_environment().get_template(template).render(shared, **own))


def _inlined(names: Sequence[str]) -> Markup:
    return Markup(
        "\n".join((files("stepsolver.reports") / "static" / name).read_text(encoding="utf-8") for name in names)
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("stepsolver.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(styles=_inlined(_STYLES), scripts=_inlined(_SCRIPTS))
    environment.filters.update(capital=capital, lemmas_cited=lemmas_cited, trial_summary=digest.trial_summary)
    environment.tests.update(web_address=safe.is_web_address)
    return environment
