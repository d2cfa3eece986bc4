"""The web server: the page's files, the saved work, and a door to the workers."""

import json
import os
import socket
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from stepsolver.model.errors import PuzzleError
from stepsolver.workbench.guards import Guard
from stepsolver.workbench.workers import Settings, Workers

USUAL_PORT = 8710

_HOST = "127.0.0.1"


def serve(port: int | None, settings: Settings, work: Path, announce: Callable[[str], None]) -> None:
    """Run until interrupted. With no `port`, take the usual one if it is free. `announce` is given the address."""
    workers = Workers(settings)

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            workers.stop()
            super().handle_exit(sig, frame)

    with _listen(port) as listener:
        port = listener.getsockname()[1]
        config = uvicorn.Config(application(port, workers, work), log_level="warning", lifespan="off", ws="none")
        announce(f"http://{_HOST}:{port}/")
        Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise PuzzleError(f"port {port} cannot be used: {os.strerror(error.errno or 0)}") from None


def application(port: int, workers: Workers, work: Path) -> Starlette:
    own, shared = (Path(str(files(package))) / "static" for package in ("stepsolver.workbench", "stepsolver.reports"))

    async def page(_: Request) -> Response:
        return FileResponse(own / "index.html")

    async def job(request: Request) -> Response:
        lines = workers.run(request.path_params["job"], await request.body(), request.is_disconnected)
        return StreamingResponse(lines, media_type="application/x-ndjson")

    async def saved(request: Request) -> Response:
        return _save(work, await request.body()) if request.method == "PUT" else _restore(work)

    return Starlette(
        routes=[
            Route("/", page),
            Route("/jobs/{job}", job, methods=["POST"]),
            Route("/work", saved, methods=["GET", "PUT"]),
            Mount("/static", StaticFiles(directory=own)),
            Mount("/shared", StaticFiles(directory=shared)),
        ],
        middleware=[Middleware(Guard, port=port)],
        exception_handlers={ClientDisconnect: lambda request, error: Response(status_code=400)},
    )


def _restore(work: Path) -> Response:
    try:
        return Response(json.dumps(json.loads(work.read_bytes())), media_type="application/json")
    except (OSError, ValueError, RecursionError):
        return JSONResponse(None)


def _save(work: Path, body: bytes) -> Response:
    """The file is written whole or not at all."""
    draft = work.with_name(f".{work.name}.{os.getpid()}.tmp")
    try:
        work.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(body)
        draft.replace(work)
    except OSError as error:
        return JSONResponse({"error": f"Your work cannot be saved in {work}: {error.strerror}."})
    return JSONResponse({})
