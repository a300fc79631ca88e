"""Whole data sets."""

import json
import pickle
import subprocess
import sys
import tracemalloc

import datasets
import numpy as np
import pandas as pd
import pytest

import satdoku
from samples import AMBIGUOUS, CLASHING, SMALL, SMALL_SOLUTION, is_solution, nested, numbers


@pytest.fixture(scope="module")
def made():
    return satdoku.generate(40, seed=3, givens=(28, 34))


def command(*arguments, text=""):
    words = [sys.executable, "-m", "satdoku", *arguments]
    return subprocess.run(words, input=text, text=True, capture_output=True).stdout.splitlines()


def lines(grids):
    return ["".join(map(str, grid)) for grid in grids]


def test_generated_puzzles_are_those_of_the_command(made):
    printed = command("generate", "--count", "40", "--seed", "3", "--givens", "28-34")
    assert made.puzzles.tolist() == [numbers(line) for line in printed]
    assert all(map(is_solution, made.solutions, made.puzzles))
    hard = satdoku.generate(3, seed=1, difficulty="medium")
    assert satdoku.rate_many(hard.puzzles).difficulties.tolist() == ["medium"] * 3
    assert satdoku.generate(0).puzzles.shape == (0, 81)
    with pytest.raises(ValueError, match="17 givens"):
        satdoku.generate(givens=10)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", ">i4", "u8", "i8", "f8"])
@pytest.mark.parametrize(
    "view",
    [
        lambda grids: grids,
        lambda grids: grids.reshape(-1, 9, 9),
        lambda grids: grids[::-3],
        lambda grids: grids.reshape(-1, 9, 9).transpose(0, 2, 1),
        np.asfortranarray,
        lambda grids: np.broadcast_to(grids[0], (5, 81)),
        lambda grids: grids[:0],
    ],
)
def test_arrays_of_any_type_and_stride(made, dtype, view):
    checked = satdoku.check_many(view(made.puzzles.astype(dtype)))
    assert (checked.verdicts == "unique").all()
    assert checked.solutions.dtype == np.dtype(dtype)
    np.testing.assert_array_equal(checked.solutions, view(made.solutions))


@pytest.mark.parametrize("threads", [1, 3])
def test_bad_rows_are_marked_in_every_block(made, threads):
    puzzles = np.tile(made.puzzles, (1_000, 1)).astype(np.int64)
    puzzles[1, 10] = 10
    puzzles[2, 80] = 256
    puzzles[3] = 0
    puzzles[35_000, 0] = -1
    puzzles[39_999, :2] = 5
    checked = satdoku.check_many(puzzles, threads=threads)
    odd = np.flatnonzero(checked.verdicts != "unique")
    assert odd.tolist() == [1, 2, 3, 35_000, 39_999]
    assert checked.verdicts[odd].tolist() == ["invalid", "invalid", "multiple", "invalid", "none"]
    places = {row: message[:4] for row, message in checked.errors.items()}
    assert places == {1: "r2c2", 2: "r9c9", 35_000: "r1c1"}
    expected = np.tile(made.solutions, (1_000, 1))
    expected[odd] = 0
    np.testing.assert_array_equal(checked.solutions, expected)


def test_an_array_is_not_copied_whole(made):
    puzzles = np.broadcast_to(made.solutions[0].astype(np.int16), (600_000, 81))
    tracemalloc.start()
    checked = satdoku.check_many(puzzles)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak - checked.solutions.nbytes - checked.verdicts.nbytes < puzzles.size // 2


def test_texts_and_lists_come_back_as_they_went_in():
    rows = [SMALL, AMBIGUOUS, CLASHING, "12", None, f"Killer Sudoku\n{SMALL}"]
    checked = satdoku.check_many(rows)
    assert checked.verdicts.tolist() == [
        "unique",
        "multiple",
        "none",
        "invalid",
        "invalid",
        "unknown",
    ]
    assert checked.solutions.tolist() == [SMALL_SOLUTION] + [None] * 5
    assert list(checked.errors) == [3, 4, 5]

    ragged = satdoku.check_many([nested(SMALL), [[1, 2], [3]], nested(CLASHING)])
    assert ragged.verdicts.tolist() == ["unique", "invalid", "none"]
    assert ragged.solutions.tolist() == [nested(SMALL_SOLUTION), *[nested("." * 16)] * 2]
    assert satdoku.check_many([]).verdicts.tolist() == []
    assert satdoku.check_many([AMBIGUOUS], rules="even r1c1").verdicts.tolist() == ["unique"]


def test_wrong_stated_solutions_are_named_by_their_rows():
    wrong = "1" + SMALL_SOLUTION[1:]
    rows = [None, f"{SMALL},{SMALL_SOLUTION}", f"{SMALL},{wrong}", SMALL, f"{AMBIGUOUS},{wrong}"]
    checked = satdoku.check_many(rows)
    assert checked.verdicts.tolist() == ["invalid", "unique", "unique", "unique", "multiple"]
    assert list(checked.wrong_solutions) == [2, 4]
    assert "both hold 1" in checked.wrong_solutions[2]


@pytest.mark.parametrize(
    "puzzles", [SMALL, 5, np.zeros(81, int), np.zeros((3, 80), int), np.zeros((3, 81), bool)]
)
def test_what_is_no_collection_of_grids_is_refused(puzzles):
    with pytest.raises(ValueError, match=r"puzzles|80 cells"):
        satdoku.check_many(puzzles)


def test_rows_are_judged_one_by_one(made):
    line = lines(made.puzzles)[0]
    assert satdoku.check_many([line, line[:64], SMALL]).verdicts[1:].tolist() == [
        "invalid",
        "unique",
    ]
    assert satdoku.check_many([[0] * 80]).verdicts.tolist() == ["invalid"]
    assert "dtype=str" in satdoku.check_many([int(line)]).errors[0]
    puzzles = [numbers(SMALL)] * 2
    assert satdoku.grade_many(puzzles, [[], []]).empty.tolist() == [6, 6]
    assert list(satdoku.grade_many(puzzles, [[1] * 15] * 2).errors) == [0, 1]
    assert list(satdoku.grade_many(puzzles, [SMALL_SOLUTION, "cut \ud83d"]).errors) == [1]
    assert "r1c2=6" in satdoku.grade_many(made.puzzles[:1], [[[1, 2, 3]] * 27]).errors[0]
    assert satdoku.shuffle_many([SMALL], [""]).solutions.tolist() == [None]


def test_a_disguise_never_loses_its_boxes():
    tall = satdoku.Puzzle(satdoku.generate(seed=1, box=(3, 2)).puzzles[0], box=(3, 2))
    assert "box=" in satdoku.shuffle_many([str(tall)]).errors[0]
    shuffled = satdoku.shuffle_many([str(tall)], box=(3, 2), count=5).puzzles
    assert set(satdoku.check_many(shuffled, box=(3, 2)).verdicts) == {"unique"}


def test_ratings_are_those_of_the_command(made):
    rated = satdoku.rate_many([*lines(made.puzzles), AMBIGUOUS, "x"])
    printed = command("rate", text="\n".join(lines(made.puzzles)))
    pairs = zip(rated.ratings[:40], rated.difficulties, strict=False)
    assert [f"{rating} {word}" for rating, word in pairs] == printed
    assert np.isnan(rated.ratings[40:]).all()
    assert rated.verdicts[39:].tolist() == ["unique", "multiple", "invalid"]


def test_disguises_are_those_of_the_command_and_keep_their_form(made):
    shuffled = satdoku.shuffle_many(made.puzzles, made.solutions, count=3, seed=5, threads=2)
    printed = command("shuffle", "--count", "3", "--seed", "5", text="\n".join(lines(made.puzzles)))
    assert shuffled.puzzles.tolist() == [numbers(line) for line in printed]
    assert all(map(is_solution, shuffled.solutions, shuffled.puzzles))
    forms = satdoku.canonical_many(made.puzzles).grids
    assert len(np.unique(forms, axis=0)) == 40
    assert len(np.unique(shuffled.puzzles, axis=0)) == 120
    again = satdoku.canonical_many(shuffled.puzzles).grids
    np.testing.assert_array_equal(again, forms[shuffled.sources])

    texts = ["x", *lines(made.puzzles[1:])]
    as_texts = satdoku.shuffle_many(texts, lines(made.solutions), count=3, seed=5)
    assert as_texts.puzzles.tolist() == [None] * 3 + lines(shuffled.puzzles[3:])
    assert as_texts.solutions.tolist() == [None] * 3 + lines(shuffled.solutions[3:])


def test_forms_do_not_depend_on_how_a_text_is_written():
    texts = [SMALL, SMALL.replace(".", "0"), "3" + SMALL[1:], AMBIGUOUS]
    assert len(set(satdoku.canonical_many(texts).grids)) == 3
    by_solution = satdoku.canonical_many(texts, by="solution")
    assert len(set(by_solution.grids[:3])) == 1
    assert by_solution.grids[3] is None
    assert "several solutions" in by_solution.errors[3]


def test_grades_of_arrays(made):
    random = np.random.default_rng(1)
    noise = random.integers(0, 10, made.puzzles.shape)
    is_open = made.puzzles == 0
    attempts = np.where(is_open & (random.random(noise.shape) < 0.02), noise, made.solutions)
    grades = satdoku.grade_many(made.puzzles, attempts.reshape(-1, 9, 9))
    is_right = attempts == made.solutions
    assert grades.correct.tolist() == (is_open & is_right).sum(axis=1).tolist()
    assert grades.empty.tolist() == (attempts == 0).sum(axis=1).tolist()
    assert grades.wrong.tolist() == (~is_right & (attempts > 0)).sum(axis=1).tolist()
    assert grades.solved.tolist() == is_right.all(axis=1).tolist()
    assert 0 < grades.solved.sum() < 40
    with pytest.raises(ValueError, match="40 puzzles, and 39 attempts"):
        satdoku.grade_many(made.puzzles, attempts[1:])


def test_grades_of_replies():
    replies = [f"The answer is {SMALL_SOLUTION}.", ["r1c1=3", "r2c1=4"], "no idea", None, [-1] * 16]
    grades = satdoku.grade_many([SMALL] * 5 + ["x"], [*replies, SMALL_SOLUTION])
    assert grades.correct.tolist() == [6, 1, 0, 0, 0, 0]
    assert grades.empty.tolist() == [0, 4, 6, 6, 6, 0]
    assert grades.first_mistake.tolist() == [None, "r2c1=4", None, None, None, None]
    assert (grades.move_count[1], grades.moves_before_mistake[1]) == (2, 1)
    assert list(grades.errors) == [2, 3, 4, 5]
    line = json.dumps({"puzzle": SMALL, "answer": "r1c1=3 r2c1=4"})
    assert json.loads(command("grade", "-f", "json", text=line)[0])["first_mistake"] == "r2c1=4"


def test_pandas_and_datasets_work_as_they_are(made):
    frame = pd.DataFrame({"text": lines(made.puzzles), "cells": list(made.puzzles)})
    assert satdoku.check_many(frame.text).solutions.tolist() == lines(made.solutions)
    for puzzles in (
        frame.cells,
        pd.DataFrame(made.puzzles),
        pd.DataFrame(made.puzzles, dtype="Int64"),
    ):
        np.testing.assert_array_equal(satdoku.check_many(puzzles).solutions, made.solutions)
    assert frame.text.map(satdoku.solve).tolist() == lines(made.solutions)

    def solved(batch):
        checked = satdoku.check_many(batch["cells"])
        return {"verdict": checked.verdicts, "solution": checked.solutions}

    data = datasets.Dataset.from_pandas(frame).map(solved, batched=True, num_proc=2)
    assert list(data["solution"]) == made.solutions.tolist()
    assert satdoku.check_many(data["text"]).verdicts.tolist() == list(data["verdict"])
    assert pickle.loads(pickle.dumps(made)).seed == 3
