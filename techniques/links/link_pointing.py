"""Digits that linked cells cannot do without."""

from collections.abc import Iterable, Iterator

from stepsolver.engine.watcher import Cuts, Reason, Watcher
from stepsolver.model.bitset import bitset, lowest, members
from stepsolver.model.board import Masks
from stepsolver.model.deduction import Marks
from stepsolver.model.memo import union
from stepsolver.techniques.links import catalogue
from stepsolver.techniques.links.bonds import Bond
from stepsolver.techniques.links.chains import Chain
from stepsolver.techniques.links.link_words import rule_of
from stepsolver.words.clauses import seeing
from stepsolver.words.phrases import a_number, capital, listed, named, numbers, options


class LinkPointing(Watcher):
    """A cell cannot hold a digit if the linked cells that it sees leave the line no filling without that digit."""

    technique = catalogue.LINK_POINTING

    def __init__(self, bond: Bond) -> None:
        self.bond, self.board, self.clues = bond, bond.board, bond.clues
        self._onward = [arc.allows for arc in bond.arcs[: len(bond.pairs)]]
        self._back = [arc.allows for arc in bond.arcs[len(bond.pairs) :]]
        line, peers = bitset(bond.cells), bond.rules.house_peers
        self._views: dict[int, list[int]] = {}
        for cell in self.board.cells:
            if not line >> cell & 1 and (peers[cell] & line).bit_count() > 1:
                self._views.setdefault(self.view_of(cell), []).append(cell)
        self.cells = bond.cells
        self.cost = 5 + 2 * len(bond.cells) * (1 + len(self._views))

    def view_of(self, cell: int) -> int:
        """The set of positions on the line that a cell sees."""
        seen = self.bond.rules.house_peers[cell]
        return bitset(i for i, other in enumerate(self.bond.cells) if seen >> other & 1)

    def filling(self, own: list[int]) -> list[int] | None:
        """One way to fill the line from these masks, as a mask for each cell."""
        reached = [own[0]]
        for allows, mask in zip(self._onward, own[1:], strict=True):
            reached.append(mask & allows[reached[-1]])
        if not reached[-1]:
            return None
        chosen = [reached[-1] & -reached[-1]]
        for allows, mask in zip(self._back, reached[-2::-1], strict=True):
            mask &= allows[chosen[-1]]
            chosen.append(mask & -mask)
        return chosen[::-1]

    def needed(self, own: list[int], view: int, digits: int, known: list[list[int]]) -> int:
        """Those of `digits`, a mask, that every filling has among the positions in `view`. `known` gathers fillings."""
        board, positions = self.board, members(view)
        for filling in known:
            digits &= board.spread(board.ranks(union(filling[i] for i in positions)))
        needed = 0
        while digits:
            digit = board.spread(board.ranks(digits & -digits))
            if without := self.filling([mask & ~digit if view >> i & 1 else mask for i, mask in enumerate(own)]):
                known.append(without)
                digits &= board.spread(board.ranks(union(without[i] for i in positions)))
            else:
                needed |= digit
                digits &= ~digit
        return needed

    def narrow(self, masks: Masks) -> Cuts | None:
        own = [masks[cell] for cell in self.bond.cells]
        if (first := self.filling(own)) is None:
            return ()
        return tuple(self._cuts(own, [first]))

    def _cuts(self, own: list[int], known: list[list[int]]) -> Iterator[tuple[int, int]]:
        for view, cells in self._views.items():
            if needed := self.needed(own, view, self.board.full, known):
                yield from ((cell, needed) for cell in cells)

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        board, groups = self.board, dict[int, dict[int, int]]()
        if len(self.cells) == 2:
            return (wanted,)
        for cell, cut in wanted:
            for rank in members(board.ranks(cut)):
                group = groups.setdefault(self._holders(masks, cell, rank), {})
                group[cell] = group.get(cell, 0) | cut & board.spread(1 << rank)
        return [tuple(group.items()) for group in groups.values()]

    def _holders(self, masks: Masks, cell: int, rank: int) -> int:
        """A least set of positions that a cell sees, among which the line needs a digit."""
        own, view = [masks[other] for other in self.bond.cells], self.view_of(cell)
        for position in members(view):
            if self.needed(own, view ^ 1 << position, self.board.spread(1 << rank), []):
                view ^= 1 << position
        return view

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        board, bond = self.board, self.bond
        assert wanted is not None, "it never finds a line broken"
        ranks, targets = board.ranks(union(cut for _, cut in wanted)), seeing(board, [cell for cell, _ in wanted])
        digits = board.digits_in(ranks)
        if len(bond.cells) == 2:
            held, plainer = listed(map(a_number, digits)), bond.by_digits()
            bond = plainer if plainer is not bond and LinkPointing(plainer).shows(masks, wanted) else bond
            text = f"{rule_of([bond])} {_pairs(bond, masks)}, so the pair has {held}. {targets} both cells."
            return Reason(text, Marks(cells=bond.cells))
        rank = lowest(board.ranks(wanted[0][1]))
        holders = [bond.cells[i] for i in members(self._holders(masks, wanted[0][0], rank))]
        without = [mask & ~board.spread(1 << rank) if cell in holders else mask for cell, mask in enumerate(masks)]
        digit, outside = rank + board.low, named(board, dict(wanted), "or", 4)
        case = f"{a_number(digit)} in {outside} would bar {digit} from {named(board, holders, most=6)}"
        more = f" The same goes for {numbers(set(digits) - {digit}, 'and')}." if digits[1:] else ""
        return Reason(f"{_failure(bond, without, case)}{more}", Marks(cells=tuple(holders)))


class SelfSight(LinkPointing):
    """A cell of a rising line cannot take a candidate whose digit the cells that it sees there need as well.

    That happens only where two values share a digit, as on a thermometer that crosses zero.
    """

    technique = catalogue.THERMO_ZERO

    def __init__(self, bond: Bond) -> None:
        super().__init__(bond)
        self._own_views = [self.view_of(cell) for cell in bond.cells]
        self.cost = 4 * len(bond.cells) ** 2

    def _cuts(self, own: list[int], known: list[list[int]]) -> Iterator[tuple[int, int]]:
        board = self.board
        for at, (cell, view) in enumerate(zip(self.cells, self._own_views, strict=True)):
            cut = 0
            for candidate in members(own[at]):
                held = [*own[:at], 1 << candidate, *own[at + 1 :]]
                digit = board.spread(board.ranks(1 << candidate))
                if self.filling([m & ~digit if view >> i & 1 else m for i, m in enumerate(held)]) is None:
                    cut |= 1 << candidate if self.filling(held) else 0
            if cut:
                yield cell, cut

    def ideas(self, masks: Masks, wanted: Cuts) -> Iterable[Cuts]:
        return [((cell, 1 << candidate),) for cell, cut in wanted for candidate in members(cut)]

    def explain(self, masks: Masks, wanted: Cuts | None) -> Reason:
        assert wanted is not None, "it never finds a line broken"
        board, ((cell, cut),) = self.board, wanted
        digit, seen = board.spread(board.ranks(cut)), self.bond.rules.house_peers[cell]
        rivals = [other for other in self.cells if seen >> other & 1 and masks[other] & digit & ~cut]
        held = [cut if c == cell else m & ~digit if seen >> c & 1 else m for c, m in enumerate(masks)]
        barred = named(board, rivals, most=4)
        case = f"if {board.names[cell]} were {options(board, cut)}, {barred} could not have that digit in either shade"
        return Reason(_failure(self.bond, held, case), Marks(cells=tuple(rivals)))


def _failure(bond: Bond, masks: Masks, case: str) -> str:
    """How a line fails in the case that these masks describe. `case` is a clause that leads to them."""
    rule = rule_of([bond])
    if emptied := [cell for cell in bond.cells if not masks[cell]]:
        return f"{rule} {capital(case)}, leaving nothing for {bond.board.names[emptied[0]]}."
    text = Chain(bond).explain(masks, None).text.removeprefix(rule).strip()
    return f"{rule} {capital(case)}. Then {text[0].lower()}{text[1:]}"


def _pairs(bond: Bond, masks: Masks) -> str:
    """The pairs of digits that two linked cells can be."""
    board, arc = bond.board, bond.arcs[0]
    pairs = {
        tuple(sorted((board.digits[first], board.digits[second])))
        for first in members(masks[arc.origin])
        for second in members(masks[arc.target] & arc.allows[1 << first])
    }
    return f"Their digits can only be {listed((f'{{{a}, {b}}}' for a, b in sorted(pairs)), 'or')}"
