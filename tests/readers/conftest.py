import socket

import pytest

from stepsolver.readers.fetch import SERVER_VARIABLE


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """Short links go to a loopback port that this test holds and does not listen on."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(SERVER_VARIABLE, f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "*")
        yield
