"""Lines on which no cell is a segment by itself."""

from collections.abc import Iterable, Iterator

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import members, transposed
from stepsolver.model.board import Board, Masks
from stepsolver.model.deduction import Technique
from stepsolver.model.memo import union
from stepsolver.model.primitives import Links, Segments
from stepsolver.model.rules import Rules
from stepsolver.words.phrases import options

NO_LONE_CELL = Technique(
    "no-lone-cell",
    "No lone cell",
    2.6,
    "If a run of one shade on a line cannot be a single cell, every cell has a neighbour of its own shade there. "
    "So a digit that could stand beside nothing in some shade, such as a 5 on a whisper, does not take that shade.",
)


class Company(Watcher):
    """A candidate goes if its cell cannot be a segment alone, and a link lets nothing of its shade stand beside it."""

    technique = NO_LONE_CELL
    used = "ladder"

    def __init__(self, board: Board, line: Segments, link: Links) -> None:
        self.board, self.line, self.link, self.cells = board, line, link, line.cells
        self.clues = tuple(sorted({rule.source.clue for rule in (line, link) if rule.source.clue is not None}))
        self.dead = 0
        for shaded in (True, False):
            if all(line.piece((cell,), shaded) is None for cell in line.cells):
                shade = board.shade_mask(shaded)
                beside = union(table[c] for table in (link.follows, transposed(link.follows)) for c in members(shade))
                self.dead |= shade & ~beside

    def narrow(self, masks: Masks) -> Cuts | None:
        cuts = tuple((cell, masks[cell] & self.dead) for cell in self.cells if masks[cell] & self.dead)
        return None if any(masks[cell] == cut for cell, cut in cuts) else cuts

    def evidence(self, masks: Masks, wanted: Cuts | None) -> Iterable[int]:
        return () if wanted else self.cells

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        line, link = self.line, self.link
        lost = union(cut for _, cut in wanted) if wanted else self.dead
        shaded = self.board.shade_of(lost)
        kind = "" if shaded is None else f"{self.board.shade_word(shaded)} "
        return Reason(
            f"By {line.source.name}, no {kind}run is a single cell, so each {kind}cell has a neighbour of its own "
            f"shade on the line. By {link.source.name}, {link.says}. "
            f"That gives no partner to {options(self.board, lost)}."
        )


def companies(rules: Rules) -> Iterator[Company]:
    for line in (line for line in rules.all(Segments) if not line.closed):
        links = (link for link in rules.all(Links) if link.cells in (line.cells, line.cells[::-1]))
        yield from (watcher for link in links if (watcher := Company(rules.board, line, link)).dead)
