"""Chapters, and the key steps that open them."""

import json
from dataclasses import replace
from functools import cache

import pytest

import stepsolver
from stepsolver.model.deduction import Deduction, Technique
from stepsolver.model.facts import Holds, Shade
from stepsolver.model.grid import Grid
from stepsolver.path import Step
from stepsolver.solving import chapters
from stepsolver.solving.highlights import chapter_starts, with_key_steps
from tests.support import facts, puzzle_of

SAMPLES = ("classic", "killer", "gentle-signed", "gentle-fjord", "fjord-whatif-5")
PUZZLE = puzzle_of('clues = [{ type = "renban", cells = "r1c2 r1c3" }]\n[shading]\nkind = "yin-yang"')
BLOCK = "r1c1, r1c2, r2c1 and r2c2 make a 2x2 block."


@cache
def solved(name):
    return stepsolver.solve(stepsolver.load(f"sample:{name}"))


def step(name, rating, conclusions, words="A reason.", steps=(), **more):
    technique = Technique(name, name.capitalize(), rating, f"The lesson of the {name}. Its small print.")
    deduction = Deduction(technique, (), tuple(facts(PUZZLE.rules, conclusions)), words, **more)
    return Step(PUZZLE.rules, deduction, Grid.start(PUZZLE).masks, tuple(steps))


def singles(*rows):
    return [
        step("single", 1.2, f"r{row}c{column}={(column + 3 * row) % 9 + 1}") for row in rows for column in range(1, 10)
    ]


def what_if(words):
    inner = [
        step("assume", 1.0, "r1c2=shaded", kind="assume"),
        step("range", 2.6, "r1c3=shaded", clues=(0,)),
        step("block", 1.2, "", BLOCK, kind="contradiction"),
    ]
    return step("trial", 4.5, "r1c2=unshaded", words, inner, kind="what-if")


def tell(*steps):
    return chapters.tell(PUZZLE, with_key_steps(steps))


def keys(*steps):
    return [step.technique for step in with_key_steps(steps) if step.key]


def assert_cover(told, steps):
    assert [place for chapter in told for place in range(chapter.first, chapter.last + 1)] == list(range(len(steps)))
    assert len({chapter.title for chapter in told}) == len(told) <= 12
    assert sum(len(f"{chapter.title} {chapter.text}".split()) for chapter in told) <= 600
    assert all(chapter.title and chapter.text.endswith(".") for chapter in told)


@pytest.mark.parametrize("name", SAMPLES)
def test_chapters_cover_the_steps_within_their_limits(name):
    path = solved(name)
    assert_cover(path.chapters, path.steps)
    assert {place for place, step in enumerate(path.steps) if step.key} <= {chapter.first for chapter in path.chapters}
    assert json.loads(stepsolver.render(path, "json"))["chapters"] == [chapter._asdict() for chapter in path.chapters]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_first_part_of_a_path_says_that_it_stops(name):
    path = solved(name)
    for end in range(1, len(path.steps), 7):
        steps = with_key_steps([replace(step, key=False) for step in path.steps[:end]])
        told = chapters.tell(path.puzzle, steps)
        assert_cover(told, steps)
        assert told[-1].text.endswith("The path stops here.")
    assert "stops" not in path.chapters[-1].text


def test_the_limits_hold_for_many_wordy_ideas():
    steps = []
    for number, single in enumerate(singles(*range(1, 10))):
        wordy = step(f"{'long ' * 20}idea {number}", 3 + number / 100, "r1c1!=1", "Word " * 55 + "end.", clues=(0,))
        steps += [wordy, single]
    assert_cover(tell(*steps), steps)


def test_no_steps_make_no_chapters():
    assert tell() == ()


def test_chapters_are_written_once_and_only_when_read(monkeypatch):
    calls, real = [], chapters.tell
    monkeypatch.setattr(chapters, "tell", lambda *arguments: calls.append(1) or real(*arguments))
    path = stepsolver.solve(stepsolver.load("sample:classic"))
    assert path.grade and not calls
    assert list(path.chapters) == list(path.chapters) and calls == [1]


def test_a_chapter_gives_its_idea_and_what_it_yields():
    (told,) = tell(step("range", 3.0, "r1c2!=9", "The line is short.", clues=(0,)), *singles(5))
    assert told.title == "The renban from r1c2"
    assert told.text == (
        "The line is short. So r1c2 cannot be 9. With singles, that places the first nine digits, completing row 5. "
        "The path stops here."
    )


def test_the_opening_is_named_for_the_rule_that_it_tells():
    shading = [step("block", 1.2, f"r9c{column}=shaded") for column in range(1, 9)]
    clue = step("range", 2.0, "r1c2!=9", "The line is short.", clues=(0,))
    opening, _ = tell(*shading, clue, step("hard", 5.0, "r1c3!=9"), *singles(5))
    assert opening.title == "Starting from the renban from r1c2 and the shading rules"
    assert opening.text.startswith("The line is short.")


def test_a_long_argument_gives_way_to_its_lesson():
    (told,) = tell(step("range", 3.0, "r1c2!=9", "Word " * 100 + "end.", clues=(0,)))
    assert told.text.startswith("The lesson of the range. Here, the renban from r1c2 shows that r1c2 cannot be 9.")


def test_a_long_result_is_summed_up():
    (told,) = tell(step("range", 3.0, ", ".join(f"r1c{digit}!={digit}" for digit in range(1, 10)), clues=(0,)))
    assert "So r1c1 cannot be 1, and eight more cells lose candidates." in told.text


def test_a_what_if_is_named_for_the_rules_that_clash_and_outlined_if_long():
    (short,), (long,) = tell(what_if("What if?")), tell(what_if("Word " * 100 + "end."))
    assert short.title == long.title == "The renban from r1c2 against the 2x2 rule"
    assert short.text.startswith("What if? So r1c2 is unshaded.")
    assert long.text.startswith(
        f"Suppose r1c2 is shaded. After one step with the renban from r1c2, a rule breaks: {BLOCK} So r1c2 is unshaded."
    )


@pytest.mark.parametrize("before", [[], singles(5)])
def test_a_path_that_ends_in_a_contradiction_says_which(before):
    told = tell(*before, step("block", 3.0, "", BLOCK, kind="contradiction"))
    assert told[-1].text.endswith(f"Then a rule breaks: {BLOCK}")


def test_a_step_that_unlocks_much_is_key_and_a_harder_stray_one_is_not():
    idea, stray = step("idea", 3.5, "r1c2!=9", clues=(0,)), step("stray", 4.5, "r1c3!=9", clues=(0,))
    hardest = step("hardest", 5.0, "r1c3!=8", clues=(0,))
    assert keys(idea, *singles(2, 3, 4), stray, hardest, *singles(5, 6)) == ["idea", "hardest"]


def test_a_run_of_one_idea_has_one_key_step():
    run = [step("idea", 3.5, f"r1c2!={digit}", clues=(0,)) for digit in (7, 8, 9)]
    assert keys(*run, *singles(2)) == ["idea"]


def test_a_long_chapter_is_parted_where_a_new_idea_enters():
    hard, mild = step("hard", 9.0, "r1c2!=9", clues=(0,)), step("mild", 2.6, "r1c3!=9", clues=(0,))
    steps = with_key_steps([hard, *singles(*range(2, 8)), mild, *singles(8)])
    assert [step.technique for step in steps if step.key] == ["hard"]
    assert [steps[place].technique for place in chapter_starts(steps)] == ["hard", "mild"]


@pytest.mark.parametrize("name", ["gentle-fjord", "gentle-signed"])
def test_a_chapter_counts_the_shades_and_digits_of_its_own_steps(name):
    path = solved(name)
    for chapter in path.chapters[:-1]:
        found = [fact for step in path.steps[chapter.first : chapter.last + 1] for fact in step.deduction.conclusions]
        for kind, noun in ((Shade, "cells"), (Holds, "digits")):
            count = sum(isinstance(fact, kind) for fact in found)
            assert count < 10 or f" {count} {noun}" in chapter.text
