"""Island watchers against plain enumeration, on random clues that are true of a random solution."""

import os
import random
from functools import cache

import pytest

from stepsolver.model.board import Board, box_regions
from stepsolver.model.primitives import Island, Islands, NoBlock, Skyline
from stepsolver.model.rules import Rules
from stepsolver.model.shading import GENRES
from stepsolver.techniques import islands
from tests.islands.support import islands_of, obeys, random_solution, seen, shore_links, source
from tests.shading.support import shadings, sudokus, watchers

BOARDS = [Board(4, box_regions(4), low, GENRES["nurikabe"]) for low in (1, 1, 0)]
ROUNDS = int(os.environ.get("STEPSOLVER_ROUNDS", "1"))


def skyline_puzzle(board, rng):
    links = shore_links(board, 0) if rng.random() < 0.5 else []
    while True:
        ranks, shades = rng.choice(sudokus(board)), rng.choice(shadings(board))
        if all(obeys(board, link, ranks, shades) for link in links):
            break
    return links + skylines(board, rng, ranks, shades), ranks, shades


def skylines(board, rng, ranks, shades):
    clues, indexes = [], range(1, board.size + 1)
    lines = [board.line_from(side, index) for side in ("top", "left", "right", "bottom") for index in indexes]
    # Heights matter only on a line that crosses two islands, so those lines come first.
    lines.sort(key=lambda line: (-len({islands_of(board, shades).get(cell) for cell in line} - {None}), rng.random()))
    for clue, line in enumerate([*lines[:3], rng.choice(lines[3:])], 1):
        count = seen(board, ranks, shades, line)
        clues.append(Skyline(source(clue), line, count, count + (rng.random() < 0.1)))
    return clues


def island_puzzle(board, rng):
    while True:
        ranks, shades = rng.choice(sudokus(board)), rng.choice(shadings(board))
        found = sorted(set(islands_of(board, shades).values()), key=min)
        seeds = tuple(rng.choice(sorted(island)) for island in found)
        flags = {
            "distinct": rng.random() < 0.5,
            "no_touch": rng.random() < 0.2,
            "min_size": rng.choice((1, 1, 1, 2, 3)),
        }
        clues = [Islands(source(0), seeds if rng.random() < 0.7 else (), **flags)]
        clues += [NoBlock(source(0), tuple(board.cells), False)] * (rng.random() < 0.2)
        if all(obeys(board, clue, ranks, shades) for clue in clues):
            break
    for cell in (*seeds, rng.choice(sorted(found[0]))):
        digits = [ranks[other] + board.low for other in islands_of(board, shades)[cell]]
        measures = {"size_times_total": len(digits) * sum(digits)}
        for name, amount in (("size", len(digits)), ("total", sum(digits)), ("height", max(digits))):
            measures[name] = "digit" if amount == ranks[cell] + board.low else (amount, amount + rng.choice((0, 0, 2)))
        if rng.random() < 0.8:
            clues.append(
                Island(source(len(clues)), (cell,), **dict(rng.sample(list(measures.items()), rng.randint(1, 2))))
            )
    return clues, ranks, shades


def position(board, rng, ranks, shades, known=(0.1, 0.8), errors=(0, 0, 0.1)):
    """Random knowledge of a solution, now and then with a wrong shade as in a trial."""
    shaded, solved, wrong = rng.uniform(*known), rng.random() * 0.6, rng.choice(errors)
    masks, size = [], board.size
    for rank, shade in zip(ranks, shades, strict=True):
        shade ^= rng.random() < wrong
        mask = board.shade_mask(shade) if rng.random() < shaded else board.full
        mask &= board.spread(
            1 << rank | (0 if rng.random() < solved else rng.getrandbits(size) | rng.getrandbits(size))
        )
        masks.append(mask & (rng.getrandbits(2 * size) | 1 << rank + size * shade) if rng.random() < 0.2 else mask)
    return masks


def has_solution(board, rules, masks):
    seas = shadings(board)
    for cell, mask in enumerate(masks):
        if (shade := board.shade_of(mask)) is not None:
            seas = [sea for sea in seas if sea[cell] == shade]
    grids = [grid for grid in sudokus(board) if all(board.ranks(m) >> r & 1 for m, r in zip(masks, grid, strict=True))]
    return any(
        all(mask >> rank + 4 * shade & 1 for mask, rank, shade in zip(masks, grid, sea, strict=True))
        and all(obeys(board, rule, grid, sea) for rule in rules)
        for sea in seas
        for grid in grids
    )


def told(board, clues, masks):
    """Each idea that the watchers find, with its technique and the clues that it cites."""
    for watcher in watchers(islands, Rules(board, clues)):
        cuts = watcher.narrow(masks)
        for idea in [None] if cuts is None else watcher.ideas(masks, cuts) if cuts else ():
            focused = watcher.focused(masks, idea)
            assert focused.shows(masks, idea)
            reason = focused.explain(masks, idea)
            assert len(reason.text) < 380
            cited = [clue for clue in clues if clue.source.clue in focused.clues]
            yield idea, reason.technique or focused.technique, cited


@cache
def check_by_enumeration(make):
    """A step follows from the clues that it cites. Returns the techniques met."""
    rng, used = random.Random(4), set()
    for _ in range(100 * ROUNDS):
        board = rng.choice(BOARDS)
        clues, ranks, shades = make(board, rng)
        masks = position(board, rng, ranks, shades)
        for cell in (cell for clue in clues if isinstance(clue, Island | Islands) for cell in clue.cells):
            masks[cell] = masks[cell] & board.unshaded or 1 << ranks[cell]
        for idea, technique, cited in told(board, clues, masks):
            used.add(technique)
            for cell, gone in idea or [(0, masks[0])]:
                assert not has_solution(board, cited, [*masks[:cell], gone & masks[cell], *masks[cell + 1 :]])
    return used


@cache
def check_long_lines():
    """Four cells hold only two islands, so skylines are also checked against 6x6 solutions."""
    board, rng, used = Board(6, box_regions(6), 1, GENRES["nurikabe"]), random.Random(6), set()
    for _ in range(150 * ROUNDS):
        ranks, shades = random_solution(board, rng)
        masks = position(board, rng, ranks, shades, known=(0.6, 0.95), errors=(0,))
        for idea, technique, _ in told(board, skylines(board, rng, ranks, shades), masks):
            used.add(technique)
            assert idea
            assert not any(gone >> ranks[cell] + board.size * shades[cell] & 1 for cell, gone in idea)
    return used


@pytest.mark.parametrize("make", [skyline_puzzle, island_puzzle])
def test_every_step_follows_from_the_clues_that_it_cites(make):
    assert check_by_enumeration(make)


def test_steps_on_long_lines_keep_the_solution():
    assert check_long_lines()


def test_the_checks_meet_every_technique():
    met = check_by_enumeration(skyline_puzzle) | check_by_enumeration(island_puzzle) | check_long_lines()
    assert met == set(islands.TECHNIQUES)


@pytest.mark.parametrize("make", [skyline_puzzle, island_puzzle])
def test_trial_watchers_accept_exactly_the_finished_grids_that_obey_the_clues(make):
    rng, verdicts = random.Random(5), []
    for _ in range(60 * ROUNDS):
        board = rng.choice(BOARDS)
        clues, _, shades = make(board, rng)
        links = [clue for clue in clues if not isinstance(clue, Island | Islands | Skyline)]
        rungs = [watcher for watcher in watchers(islands, Rules(board, clues)) if watcher.used == "both"]
        near = [sea for sea in shadings(board) if sum(a != b for a, b in zip(sea, shades, strict=True)) < 2]
        for _ in range(30):
            ranks, sea = rng.choice(sudokus(board)), rng.choice(near)
            if all(obeys(board, link, ranks, sea) for link in links):
                masks = [1 << rank + 4 * shade for rank, shade in zip(ranks, sea, strict=True)]
                verdicts.append(all(obeys(board, clue, ranks, sea) for clue in clues))
                assert all(watcher.narrow(masks) == () for watcher in rungs) == verdicts[-1]
    assert 20 < sum(verdicts) < len(verdicts) - 20
