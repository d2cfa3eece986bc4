"""Ask SudokuPad for the puzzle behind a short link. This is stepsolver's only use of the network for input."""

import os
from http.client import HTTPException
from queue import Empty, SimpleQueue
from threading import Thread
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import HTTPRedirectHandler, Request, build_opener

from stepsolver.model.errors import PuzzleError
from stepsolver.readers import limits
from stepsolver.readers.messages import excerpt

SERVER_VARIABLE = "STEPSOLVER_SUDOKUPAD_URL"
_SERVER = "https://sudokupad.app"
_ADVICE = "A short link needs the network; a long link or an exported file does not."


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def fetch(name: str) -> str:
    """The server's answer for a puzzle id, from one request."""
    url = f"{(os.environ.get(SERVER_VARIABLE) or _SERVER).rstrip('/')}/api/puzzle/{quote(name)}"
    answers: SimpleQueue[bytes | PuzzleError] = SimpleQueue()
    # A socket's time-out covers neither the name look-up nor a server that drips its answer; a thread covers both.
    Thread(target=lambda: answers.put(_request(url)), daemon=True).start()
    try:
        answer = answers.get(timeout=limits.FETCH_SECONDS)
    except Empty:
        raise PuzzleError(f"SudokuPad did not answer within {limits.FETCH_SECONDS:g} seconds. {_ADVICE}") from None
    if isinstance(answer, PuzzleError):
        raise answer
    if len(answer) > limits.MOST_BYTES:
        raise PuzzleError(f"SudokuPad's answer is larger than {limits.MOST_BYTES:,} bytes, which is the limit")
    return answer.decode("utf-8-sig", "replace")


def _request(url: str) -> bytes | PuzzleError:
    try:
        request = Request(url, headers={"User-Agent": "stepsolver"})
        with build_opener(_NoRedirects).open(request, timeout=2 * limits.FETCH_SECONDS) as response:
            return bytes(response.read(limits.MOST_BYTES + 1))
    except HTTPError as error:
        error.close()
        if error.code == 404:
            return PuzzleError("SudokuPad has no puzzle with this id")
        return PuzzleError(f"SudokuPad answered with status {error.code} and no puzzle. {_ADVICE}")
    except (OSError, HTTPException, ValueError) as error:
        cause = excerpt(str(error.reason if isinstance(error, URLError) else error), 80)
        return PuzzleError(f"SudokuPad could not be reached ({cause}). Are you offline? {_ADVICE}")
