"""Sentences on how one island could still grow. Those that end a story are given the cells that it concludes."""

from collections.abc import Iterator

from stepsolver.model.bitset import lowest, members
from stepsolver.techniques.islands.prospect import Prospect, Shape
from stepsolver.words.phrases import capital, cell_count, counted, listed, named, numbers

_MOST_LISTED = 4
_MOST_SHAPES_LISTED = 3
_LONGEST_SHAPES = 60


def summary(prospect: Prospect, digits: bool = False) -> str:
    """The island's terms and the sizes that they leave, with its digits if asked."""
    charter, overall, count = prospect.charter, prospect.overall, prospect.group.bit_count()
    terms = charter.terms(prospect.group)
    opening = charter.name(prospect.group) + (f", with {terms}," if terms else "")
    if not overall:
        room = prospect.site.zone.bit_count()
        cramped = room < min(charter.most(prospect.group), charter.board.size)
        has = f"has {counted(count, 'cell')}{_holding(prospect, ' holding {}')}"
        has += f", and room for {room - count or 'no'} more" * cramped
        goal = " and get it there" * bool(prospect.site.duties)
        return f"{opening} {has}. No size and digits fit that{goal}."
    text = f"{opening} must have {_sizes(prospect)}"
    if digits and overall.sets.bit_count() <= _MOST_LISTED and all(fit.sets for fit in prospect.fits.values()):
        sets = sorted((charter.board.digits_in(ranks) for ranks in members(overall.sets)), key=lambda s: (len(s), s))
        return f"{text}: {listed(('+'.join(map(str, each)) for each in sets), 'or')}."
    return f"{text}{_holding(prospect, ', and has {} already') * digits}."


def _holding(prospect: Prospect, phrase: str) -> str:
    board = prospect.charter.board
    placed = [ranks for cell in members(prospect.group) if (ranks := prospect.ranks[cell]).bit_count() == 1]
    digits = sorted(digit for ranks in placed for digit in board.digits_in(ranks))
    return phrase.format(listed(digits)) if 0 < len(digits) <= board.size else ""


def _sizes(prospect: Prospect) -> str:
    clues = prospect.charter.measures_in(prospect.group)
    products = [clue.size_times_total for clue in clues if clue.size_times_total]
    if products and len(prospect.fits) < _MOST_LISTED:
        return listed((f"{counted(size, 'cell')} totalling {products[0] // size}" for size in prospect.fits), "or")
    return cell_count(list(prospect.fits))


def other_sizes(prospect: Prospect) -> str:
    """Why an island that is down to a few sizes has none of the others that its clues suggest, if there are any."""
    site, count = prospect.site, prospect.group.bit_count()
    reasons = set()
    for size in _suggested(prospect) if 0 < len(prospect.fits) <= _MOST_LISTED else ():
        if size > site.zone.bit_count():
            reasons.add("there is no room for more")
        elif not all(prospect.plane.rings(site.group, site.zone, size - count)[-1] & duty for duty in site.duties):
            reasons.add("fewer would not get there")
        else:
            reasons.add("no digits within reach suit another size")
    return f"{capital(listed(sorted(reasons)))}." if reasons else ""


def _suggested(prospect: Prospect) -> Iterator[int]:
    """The sizes that the island cannot have, though its clues allow them at a glance."""
    charter, group, board = prospect.charter, prospect.group, prospect.charter.board
    for size in range(max(group.bit_count(), charter.min_size), charter.most(group) + 1):
        allowed = size not in prospect.fits
        for clue in charter.measures_in(group):
            if isinstance(clue.size, tuple):
                allowed &= clue.size[0] <= size
            elif clue.size:
                allowed &= size in board.digits_in(prospect.ranks[clue.cells[0]])
            allowed &= not (clue.size_times_total or 0) % size
        if allowed:
            yield size


def nothing_more(prospect: Prospect, cells: int) -> str:
    return ""


def complete(prospect: Prospect, cells: int) -> str:
    return "It is complete."


def needs(prospect: Prospect, cells: int, subject: str = "It") -> str:
    goal = "get there" if prospect.site.duties else "grow that large"
    return f"{subject} cannot {goal} without {named(prospect.charter.board, members(cells), most=4)}."


def holds(rank: int, prospect: Prospect, cells: int) -> str:
    board = prospect.charter.board
    return f"It must hold {rank + board.low}, at {named(board, members(prospect.places(rank)), 'or', 5)}."


def joiners(prospect: Prospect, cells: int) -> str:
    assert prospect.overall
    return f"Any cell that joins it is {numbers(prospect.charter.board.digits_in(prospect.overall.further))}."


def refusals(prospect: Prospect, cells: int) -> str:
    """Why the island can take none of these cells beside it."""
    by_reason: dict[str, list[int]] = {}
    for cell in members(cells):
        by_reason.setdefault(_refusal(prospect, cell), []).append(cell)
    board = prospect.charter.board
    clauses = (f"{named(board, own, most=3)} {reason}" for reason, own in by_reason.items())
    return f"As island, {'; '.join(clauses)}."


def _refusal(prospect: Prospect, cell: int) -> str:
    assert prospect.overall
    board, site, further = prospect.charter.board, prospect.site, prospect.overall.further
    if not site.zone >> cell & 1:
        return f"would {'touch' if prospect.charter.no_touch else 'join'} another clue's island"
    if not prospect.ranks[cell] & further:
        return f"could not be {numbers(board.digits_in(further))}, as any new cell must"
    grown = prospect.plane.flood(1 << cell, site.land)
    if brought := grown & ~site.group & site.land:
        land = f"would bring the land at {board.names[lowest(brought & prospect.plane.beside[cell])]}"
        if grown.bit_count() > max(prospect.fits):
            return f"{land} and make {counted(grown.bit_count(), 'cell')}"
        if not site.duties or not prospect.can_hold(grown, further):
            return f"{land}, and then no digits fit"
    return "would leave it too few cells to get there" if site.duties else "would leave it no digits that fit"


def shapes_that_fit(prospect: Prospect, shapes: list[Shape], dropped: bool, cells: int) -> str:
    """The shapes that are left or, if they are too many to list, how they all meet the cells concluded."""
    board, group = prospect.charter.board, prospect.group
    text = f"{capital(counted(len(shapes), 'shape'))} fit" if shapes[1:] else f"{'One' if shapes else 'No'} shape fits"
    text += " with no pool or cut in the water" * dropped
    additions = ["+".join(board.names[c] for c in members(shape.cells ^ group)) or "nothing" for shape in shapes]
    if 0 < len(shapes) <= _MOST_SHAPES_LISTED and sum(map(len, additions)) < _LONGEST_SHAPES:
        return f"{text}, adding {listed(additions, 'or')}."
    by_verb: dict[str, list[int]] = {}
    for cell in members(cells & ~group if shapes else 0):
        ways = {"takes" if shape.cells >> cell & 1 else "borders" for shape in shapes}
        by_verb.setdefault(" or ".join(sorted(ways, reverse=True)), []).append(cell)
    meetings = listed(f"{verb} {named(board, own, most=3)}" for verb, own in by_verb.items())
    return f"{text}. {'Each' if shapes[1:] else 'It'} {meetings}." if meetings else f"{text}."
