"""The puzzles that come with stepsolver."""

from pathlib import Path

from stepsolver.model.errors import PuzzleError

PREFIX = "sample:"


def names() -> list[str]:
    return sorted(path.stem for path in _folder().glob("*.toml"))


def path_of(name: str) -> Path:
    known, wanted = names(), name.strip().lower().removesuffix(".toml")
    if wanted in known:
        return _folder() / f"{wanted}.toml"
    from difflib import get_close_matches

    guess = "".join(f" Did you mean {PREFIX}{close}?" for close in get_close_matches(wanted[:80], known, 1))
    raise PuzzleError(f"There is no sample named {name[:80]!r}.{guess} `stepsolver samples` lists them all.")


def _folder() -> Path:
    """A wheel has the samples inside the package; a checkout has them beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / "samples" if (package / "samples").is_dir() else package.parent / "samples"
