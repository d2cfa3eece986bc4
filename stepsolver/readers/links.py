"""Find the puzzle in a link, however a chat or mail program has treated it."""

import re
from urllib.parse import unquote

from stepsolver.model.errors import PuzzleError, UnsupportedError
from stepsolver.readers import editors
from stepsolver.readers.draft import Draft
from stepsolver.readers.lz import Unpacked, decompress

# Compressed JSON always starts "N4", which tells a payload from an id that happens to start like a prefix.
_PAYLOAD = re.compile(
    r"""(?:\b(?:load|puzzle)=|(?:^|[/=\s<("'`])(?:fpuzzles|fpuz|scl|ctc)|^)(N4[A-Za-z0-9+/ \-]{6,})""",
)
_OPENING = re.compile(r"(?:load=|puzzle=|/fpuzzles|/fpuz|/scl|/ctc)(?:N4?.{0,6})?$")
_SUDOKUPAD = re.compile(
    r"(?:(?<![\w-])(?:sudokupad\.app|sudokupad\.svencodes\.com|crackingthecryptic\.com)/|sudokupad://puzzle/)"
    r"(?:[\w/.]{0,40}\?(?:[\w=&-]{0,200}&)?puzzleid=|sudoku/)?([\w-][\w./-]*)",
    re.IGNORECASE,
)
_WRAPPED = re.compile(r"[#?&]p=http")
_LONGEST_ID = 200
_OTHERS = (
    (
        r"sudokupad\.(?:app|svencodes\.com)/scf\w{15}",
        "SudokuPad's compact `scf` code is not read. Paste the grid's digits instead.",
    ),
    (r"f-puzzles\.com/\?id=", "this is only a short name. Open it in a browser and export the long link."),
    (r"tinyurl\.com", "this is only a short name. Open it in a browser and copy the address that it opens."),
)
_MOST_REPAIRS, _SUSPECTS, _LONGEST_REPAIRED = 8, 6, 30_000


def read(link: str) -> Draft:
    text = _unmangled(link)
    if found := _PAYLOAD.search(text):
        return _read_payload(found[1])
    if "penpa-edit" in text and not _WRAPPED.search(text):
        from stepsolver.readers.editors import penpa

        return penpa.read(text)
    for sign, message in _OTHERS:
        if re.search(sign, text, re.IGNORECASE):
            raise UnsupportedError(message)
    if not _OPENING.search(text) and (found := _SUDOKUPAD.search(text)):
        return _read_short(found[1].rstrip("./"))
    if re.search(r"(?<![\w-])(?:f-puzzles\.com|sudokumaker\.app|sudokupad)", text, re.IGNORECASE):
        raise PuzzleError("it holds no puzzle. Copy the whole of it again.")
    raise UnsupportedError("only links to f-puzzles, SudokuPad, SudokuMaker, Penpa+ and SudokuWiki are read")


def is_cut_short(link: str) -> bool:
    """Whether this is only the start of a long link."""
    text = _unmangled(link)
    if "penpa-edit" in text:
        from stepsolver.readers.editors import penpa

        return penpa.is_cut_short(text)
    if not (found := _PAYLOAD.search(text)):
        return bool(_OPENING.search(text))
    try:
        return not _unpack(_base64(found[1])).text
    except PuzzleError:
        return False


def _unmangled(link: str) -> str:
    """Undo Markdown, and the escapes of each redirection that the link has been through."""
    text = link.strip().rpartition("](")[2].replace("\\", "")
    for _ in range(3):
        text = unquote(text.replace("&amp;", "&"))
    return text


def _read_short(name: str) -> Draft:
    from stepsolver.readers.fetch import fetch

    if len(name) > _LONGEST_ID or ".." in name:
        raise PuzzleError("it is damaged: it holds neither a puzzle nor the id of one")
    answer = fetch(name).strip()
    if answer.startswith("{"):
        draft = editors.read(editors.parse(answer))
    elif found := _PAYLOAD.match(unquote(answer).strip('"')):
        draft = _read_payload(found[1])
    else:
        raise UnsupportedError("SudokuPad's answer is not a puzzle in a format that stepsolver reads")
    draft.source = f"https://sudokupad.app/{name}"
    return draft


def _read_payload(payload: str) -> Draft:
    result = _unpack(packed := _base64(payload))
    text = result.text or _unfolded(packed, result)
    if not text and " " in payload:
        text = _unpack(_base64(payload.replace(" ", ""))).text
    if text:
        return editors.read(editors.parse(text))
    if result.used >= len(packed):
        raise PuzzleError("it is cut short: its end is missing. Copy the whole of it again.")
    raise PuzzleError(f"it is damaged or cut short near character {result.used} of its data. Copy it again.")


def _base64(payload: str) -> str:
    return payload.replace("-", "/").replace(" ", "+")


def _unpack(payload: str) -> Unpacked:
    """Damage can look like the end code, so the text must also end as JSON does."""
    text, used = decompress(payload)
    return Unpacked(text if text and text.rstrip().endswith("}") else None, used)


def _unfolded(payload: str, result: Unpacked) -> str | None:
    """Restore each `//` that was folded to `/`. Decoding fails soon after a fold, so the suspects are few."""
    for _ in range(_MOST_REPAIRS if len(payload) <= _LONGEST_REPAIRED else 0):
        slashes = [at for at, char in enumerate(payload[: result.used]) if char == "/"][-_SUSPECTS:]
        trials = [(_unpack(mended), mended) for mended in (f"{payload[:at]}/{payload[at:]}" for at in slashes)]
        if not trials:
            break
        best, payload = max(trials, key=lambda trial: (trial[0].text is not None, trial[0].used))
        if best.text:
            return best.text
        result = best
    return None
