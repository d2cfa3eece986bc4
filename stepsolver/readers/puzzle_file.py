"""Recognise and parse TOML."""

import re

from stepsolver.model.errors import PuzzleError
from stepsolver.readers.draft import Fields
from stepsolver.readers.limits import MOST_DEPTH, MOST_TOML, check_depth, too_deep
from stepsolver.readers.messages import excerpt

_SIGN = re.compile(
    r"""^[ \t]*+(?:
        ["']?(?:title|author|source|rules|size|digits|givens|regions|clues|format|shading)["']?[ \t]*+=
      | [\w.-]{1,30}+[ \t]*+=[ \t]*+(?:\"{3}|'{3}|\[)
      | \[\[?(?:shading|position|clues|(?-i:solution))\]\]?[ \t]*+$
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_BLANKS = re.compile("[\u00a0\u202f]")
"""No-break spaces, which come with text copied from a web page."""
# The parser takes time and memory in the square of a dotted key's length, before the depth can be checked.
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,\[])[ \t]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MOST_DEPTH + 1}}}""",
    re.MULTILINE,
)


def is_toml(text: str) -> bool:
    return "=" in text and bool(_SIGN.search(text))


def parse(text: str) -> Fields:
    import tomllib

    if len(text) > MOST_TOML and len(re.sub(r"(?m)^[ \t]*+#.*", "", text)) > MOST_TOML:
        raise PuzzleError(f"it has more than {MOST_TOML:,} characters of TOML, which is the limit")
    if _DEEP_KEY.search(text):
        raise too_deep()
    try:
        document = tomllib.loads(_BLANKS.sub(" ", text))
    except tomllib.TOMLDecodeError as error:
        raise PuzzleError(f"it is not valid TOML: {excerpt(str(error), 200)}{_culprit(text, str(error))}") from None
    except RecursionError:
        raise too_deep() from None
    except ValueError:
        raise PuzzleError("it holds a number that is too long") from None
    if not document:
        raise PuzzleError("it is empty")
    check_depth(document)
    return document


def _culprit(text: str, message: str) -> str:
    if not (found := re.search(r"at line ([0-9]+)", message)):
        return ". A bracket or a quotation mark may have been left open."
    line = "".join(text.split("\n")[int(found[1]) - 1 :][:1])
    curly = " Curly quotation marks must be straight ones." if re.search("[\u201c\u201d\u2018\u2019]", line) else ""
    return f", in `{excerpt(line, 70)}`.{curly}"
