"""What a worker does for each request. Every job only joins the page to a call that the commands use too."""

import time
from collections.abc import Callable
from typing import Any, get_type_hints

from pydantic import ValidationError

from stepsolver import api
from stepsolver.advice import Addition
from stepsolver.clues.plugins import load_plugin
from stepsolver.model.board import Board, Filling
from stepsolver.model.clock import Clock, OutOfTimeError
from stepsolver.model.errors import PuzzleError
from stepsolver.model.grid import Grid
from stepsolver.path import Position
from stepsolver.readers import puzzle_file, samples, sources
from stepsolver.readers.convert import converted, write
from stepsolver.readers.draft import Draft
from stepsolver.reports import prose
from stepsolver.reports.advice import advice_record
from stepsolver.setting.candidates import candidates
from stepsolver.setting.document import Document, read
from stepsolver.setting.export import checked_link, export
from stepsolver.setting.forms import forms
from stepsolver.setting.redundant import redundant
from stepsolver.setting.rulesets import RULESETS
from stepsolver.setting.suggest import suggest
from stepsolver.solving.mistakes import judged, with_entries
from stepsolver.workbench import requests, views
from stepsolver.workbench.views import Json
from stepsolver.workbench.workers import Settings

_OPENED = "what was opened"
_LIVE_SECONDS = 30.0
"""The most that is spent on candidates, which nobody asked for."""
_SECONDS_BETWEEN_REPORTS = 0.2


def answer(job: str, body: bytes, settings: Settings, send: Callable[[Json], None]) -> None:
    """Send any `progress`, and then a `result` or an `error`."""
    request = None
    try:
        for plugin in settings.plugins:
            load_plugin(plugin)
        if job.startswith("_") or job not in vars(_Jobs):
            raise PuzzleError(f"There is no job {job[:40]!r}.")
        work = getattr(_Jobs(settings.time_limit, lambda progress: send({"progress": progress})), job)
        request = _parsed(get_type_hints(work)["request"], body)
        send({"result": work(request)})
    except PuzzleError as error:
        send({"error": views.fault(str(error), getattr(request, "text", ""))})
    except OutOfTimeError:
        send({"error": {"message": "The time limit was reached."}})
    except Exception as error:
        send({"error": {"message": f"Internal error ({type(error).__name__}: {error}). This is a bug in stepsolver."}})


def _parsed(model: type[requests.Request], body: bytes) -> Any:
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise PuzzleError(f"The request is wrong at {'.'.join(map(str, first['loc']))!r}: {first['msg']}.") from None


class _Jobs:
    """Each public method is a job, and its parameter's type is the model of its request."""

    def __init__(self, time_limit: float, report: Callable[[Json], None]) -> None:
        self._time_limit, self._report, self._report_due = time_limit, report, 0.0

    def catalogue(self, request: requests.Request) -> Json:
        titles = {name: puzzle_file.parse(_sample(name)).get("title", name) for name in samples.names()}
        return {
            "rulesets": [{"name": name, "title": r.title, "summary": r.summary} for name, r in RULESETS.items()],
            "samples": [{"name": name, "title": title} for name, title in titles.items()],
            "forms": {
                name: form._asdict() | {"fields": [f._asdict() | {"is_label": f.is_label} for f in form.fields]}
                for name, form in forms().items()
            },
        }

    def open(self, request: requests.Open) -> Json:
        if request.ruleset:
            if request.ruleset not in RULESETS:
                raise PuzzleError(f"There is no ruleset {request.ruleset[:40]!r}.")
            return {"text": write(RULESETS[request.ruleset].file(request.size))}
        return {"text": _sample(request.sample)} if request.sample else _opened(request.text, {})

    def give_rule(self, request: requests.GiveRule) -> Json:
        """Read the link again. If its file has been edited since, only add the clues that are new."""
        before = _opened(request.source, request.looks)
        after = _opened(request.source, request.looks | {request.look: request.type})
        if request.text != before["text"]:
            document, old = Document(request.text), read(before["text"])
            for clue in (new := read(after["text"])).clues:
                if clue.fields(new.board) not in [other.fields(old.board) for other in old.clues]:
                    document.add_clue(clue.fields(new.board))
            after["text"] = document.text
        return after

    def view(self, request: requests.OfPuzzle) -> Json:
        return views.view(read(request.text))

    def edit(self, request: requests.Edit) -> Json:
        puzzle, document = read(request.text), Document(request.text)
        board, givens = puzzle.board, dict(puzzle.givens)
        for edit in request.edits:
            match edit:
                case requests.PutClue(position=None):
                    document.add_clue(edit.clue or {})
                case requests.PutClue(position=int(position), clue=None):
                    document.remove_clue(position)
                case requests.PutClue(position=int(position)):
                    document.replace_clue(position, edit.clue or {})
                case requests.PutGivens():
                    givens = {cell: digit for cell, digit in givens.items() if cell not in edit.cells}
                    givens |= {} if edit.digit is None else dict.fromkeys(_on(board, edit.cells), edit.digit)
                    document.set_givens(board, givens)
                case requests.PutShades():
                    document.set_shade(board, _on(board, edit.cells), edit.shaded)
        return {"text": document.text, "view": views.view(read(document.text))}

    def candidates(self, request: requests.OfPuzzle) -> Json:
        puzzle, limit = read(request.text), min(self._time_limit, _LIVE_SECONDS)
        return advice_record(candidates(puzzle, time_limit=limit, progress=lambda r: self._report(advice_record(r))))

    def redundant(self, request: requests.OfPuzzle) -> Json:
        puzzle, limit = read(request.text), self._time_limit
        return advice_record(redundant(puzzle, time_limit=limit, progress=lambda r: self._report(advice_record(r))))

    def suggest(self, request: requests.Suggest) -> Json:
        puzzle = read(request.text)
        found = suggest(puzzle, request.types, seed=request.seed, time_limit=self._time_limit)
        listed = [{"name": new.name, "edit": _edit_for(puzzle.board, new)} for new in found.suggestions]
        return {"message": found.message, "suggestions": listed}

    def hint(self, request: requests.Play) -> Json:
        puzzle = read(request.text)
        position = _position(puzzle.board, request)
        if request.level:
            hint = api.hint(puzzle, position, request.level, time_limit=self._time_limit, progress=self._solving)
            page = api.render(hint, "html") if hint.steps else None
            return {"status": hint.status, "text": hint.text, "cells": hint.cells, "page": page}
        clock = Clock(self._time_limit)
        found = judged(api.check(puzzle, time_limit=self._time_limit), position, clock)
        if not isinstance(found, Filling):
            return {"status": "mistake", "text": found.text, "cells": found.cells}
        if Grid.start(with_entries(puzzle, position)).finished:
            return {"status": "finished", "text": "The grid is complete, and all of it is right.", "cells": []}
        return {"status": "hint", "text": "There is no mistake so far.", "cells": []}

    def explain(self, request: requests.OfPuzzle) -> Json:
        path = api.solve(read(request.text), time_limit=self._time_limit, progress=self._solving)
        summary = prose.grade_line(path.grade) if path.grade else f"{prose.HEADLINES[path.status]}."
        return {"summary": summary, "page": api.render(path, "html")}

    def export(self, request: requests.Export) -> Json:
        puzzle = read(request.text)
        text, warning = (export(puzzle, "svg"), "") if request.to == "svg" else checked_link(puzzle, self._time_limit)
        return {"text": text, "warning": warning}

    def _solving(self, share: float, doing: str) -> None:
        if time.monotonic() >= self._report_due:
            self._report_due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            self._report({"share": share, "doing": doing})


def _sample(name: str) -> str:
    return samples.path_of(name).read_text(encoding="utf-8")


def _opened(text: str, looks: dict[str, str]) -> Json:
    """A puzzle file stays as it was written, even with a fault, so that it can be mended on the page."""
    if puzzle_file.is_toml(text) and not sources.is_json(text):
        return {"text": sources.cleaned(text), "isFile": True}
    contents = sources.understand(text, _OPENED, looks)
    is_link = isinstance(contents, Draft) and contents.origin == "link"
    reading = views.reading(contents) if isinstance(contents, Draft) and is_link else None
    return {"text": converted(contents, _OPENED), "reading": reading}


def _on(board: Board, cells: list[int]) -> list[int]:
    if any(cell not in board.cells for cell in cells):
        raise PuzzleError("A cell is off the grid.")
    return cells


def _position(board: Board, play: requests.Play) -> Position:
    _on(board, [*play.digits, *play.shades, *play.marks])
    if not {*play.digits.values(), *(digit for marks in play.marks.values() for digit in marks)} <= set(board.digits):
        raise PuzzleError(f"The digits are {board.low} to {max(board.digits)}.")
    marks = tuple((cell, tuple(digits)) for cell, digits in play.marks.items() if digits and cell not in play.digits)
    return Position(tuple(play.digits.items()), tuple(play.shades.items()) if board.shading else (), marks)


def _edit_for(board: Board, addition: Addition) -> Json:
    if addition.clue:
        return {"what": "clue", "clue": addition.clue}
    if addition.given:
        return {"what": "given", "cells": [board.names.index(addition.given)], "digit": addition.digit}
    return {"what": "shade", "cells": [board.names.index(addition.shade)], "shaded": addition.shaded}
