"""Keeping other people's text as text, wherever it is shown."""

import re

# Control characters, marks that reorder text, and lone surrogates, which no encoding can write.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAK = re.compile("\r\n?|[\x0b\x0c\u2028\u2029]")
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#@]|(?<=\w):(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"'`\\]+", re.IGNORECASE)


def terminal(text: str) -> str:
    """Text that cannot move the cursor or change colours. Line breaks and tabs stay."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", _BREAK.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(terminal(text).split())


def markdown(text: str) -> str:
    """One line of Markdown that shows exactly this text."""
    return _LIST_MARK.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def is_web_address(text: str) -> bool:
    """Whether it is safe to link to."""
    return text.isprintable() and _WEB_ADDRESS.fullmatch(text) is not None
