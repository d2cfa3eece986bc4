import pytest

from stepsolver import cli
from tests.cli.running import Result


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder. An internal error fails the test with its traceback."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STEPSOLVER_DEBUG", "1")

    def call(*arguments):
        status = cli.run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call
