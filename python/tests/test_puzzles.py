"""The questions about one puzzle."""

import html
import pickle
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

import satdoku
from samples import (
    AMBIGUOUS,
    CLASHING,
    HARD,
    ROOT,
    SAMPLES,
    SMALL,
    SMALL_SOLUTION,
    is_solution,
    nested,
    numbers,
)
from satdoku import Puzzle


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_the_samples_have_their_known_answers(sample):
    puzzle = Puzzle(ROOT / "puzzles" / sample["file"])
    assert sorted(satdoku.all_solutions(puzzle)) == sorted(sample["solutions"])
    assert satdoku.count(puzzle) == len(sample["solutions"])
    for level in ("naked", "singles", "exact"):
        assert satdoku.forced_cells(puzzle, by=level) == sample[level]


@pytest.mark.parametrize("form", [str, numbers, nested])
def test_a_result_has_the_form_of_its_grid(form):
    solution = form(SMALL_SOLUTION)
    assert satdoku.solve(form(SMALL)) == solution
    assert satdoku.forced_cells(form(SMALL)) == solution
    assert satdoku.all_solutions(form(SMALL)) == [solution]
    assert satdoku.check(Puzzle(form(SMALL))).solutions == [solution]


@pytest.mark.parametrize("dtype", ["uint8", "int8", ">i4", "int64", "float32"])
@pytest.mark.parametrize("shape", [(16,), (4, 4)])
def test_an_array_keeps_its_shape_and_type(dtype, shape):
    solution = satdoku.solve(np.array(numbers(SMALL), dtype).reshape(shape))
    assert (solution.shape, solution.dtype) == (shape, np.dtype(dtype))
    assert solution.ravel().tolist() == numbers(SMALL_SOLUTION)


def test_a_text_keeps_its_symbols_and_its_blanks():
    assert satdoku.solve(Puzzle(".WOD.DR..RWOW..R", symbols="WORD")) == "RWODODRWDRWOWODR"
    assert satdoku.forced_cells(HARD.replace(".", "0")) == HARD.replace(".", "0")


def test_each_verdict():
    answers = [satdoku.check(grid) for grid in (HARD, AMBIGUOUS, CLASHING)]
    assert [answer.verdict for answer in answers] == ["unique", "multiple", "none"]
    assert [len(set(answer.solutions)) for answer in answers] == [1, 2, 0]
    assert [bool(answer) for answer in answers] == [True, False, False]
    assert is_solution(numbers(answers[0].solutions[0]), numbers(HARD))
    assert satdoku.solve(CLASHING) is None
    assert satdoku.forced_cells(CLASHING) is None


def test_a_stated_solution_is_judged():
    assert satdoku.check(SMALL).stated_solution_ok is None

    right = satdoku.check(f"{SMALL},{SMALL_SOLUTION}")
    assert right
    assert (right.stated_solution_ok, right.stated_solution_fault) == (True, None)

    wrong = satdoku.check(f"{SMALL},1{SMALL_SOLUTION[1:]}")
    assert not wrong
    assert (wrong.verdict, wrong.stated_solution_ok) == ("unique", False)
    assert "both hold 1" in wrong.stated_solution_fault

    words = satdoku.check(f"puzzle,solution\n{SMALL},I give up")
    assert words.stated_solution_ok is False
    assert "cannot be read" in words.stated_solution_fault

    for solution in satdoku.all_solutions(AMBIGUOUS):
        assert satdoku.check(f"{AMBIGUOUS},{solution}").stated_solution_ok is True


def test_rules_and_boxes_apply_to_lists():
    empty = [[0] * 4] * 4
    assert satdoku.count(empty) == 288
    assert satdoku.count(Puzzle(empty, rules=["diagonal"])) == 48
    assert satdoku.count(Puzzle(Puzzle(empty, "diagonal"), ["odd r1c1"])) == 24
    assert repr(satdoku.count(empty, limit=5)) == "5+"
    samurai = satdoku.solve(Puzzle([0] * 369, layout="samurai"))
    assert sorted(samurai[:9]) == list(range(1, 10))


def test_boxes_that_may_be_turned_give_no_verdict():
    tall = satdoku.generate(seed=1, givens=30, box=(3, 2)).puzzles[0]
    assert satdoku.check(Puzzle(tall, box=(3, 2))).verdict == "unique"
    assert satdoku.check(tall).verdict == "unknown"
    assert satdoku.check_many([tall]).verdicts.tolist() == ["unknown"]


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ([0] * 80, "80 cells"),
        ([], "0 cells"),
        ([0] * 10 + [10] + [0] * 70, "r2c2: 10 is not a digit"),
        ([0] * 10 + [-1] + [0] * 70, "r2c2 holds -1"),
        ([0] * 10 + [257] + [0] * 70, "r2c2 holds 257"),
        ([0] * 15 + [1.5], "r4c4 holds 1.5"),
        ([[0, 0, "x", 0]] * 4, "r1c3 holds 'x'"),
        ([[0] * 4, [0] * 3, [0] * 5, [0] * 4], "row 2 has 3 cells"),
        ([[0] * 4, 0, [0] * 4, [0] * 4], "row 2 is 0"),
        ([[]], "0 cells|1x"),
        (np.full(16, np.nan), "r1c1 holds nan"),
        (np.ma.masked_equal(numbers(SMALL), 2), "r1c3 holds None"),
        (np.zeros((2, 4, 4), int), "shape"),
        (".124.43..3Q21..3", "line 1, column 11"),
        (f"{SMALL}\n{SMALL}", "several"),
        (None, "None"),
    ],
)
def test_a_bad_grid_is_refused_with_its_place(grid, message):
    with pytest.raises(ValueError, match=message):
        satdoku.solve(grid)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Puzzle(SMALL, rules=["diagonal", "wobble"]), r"rules\[1\]"),
        (lambda: Puzzle(numbers(SMALL), rules=["odd r5c1"]), "r5c1"),
        (lambda: Puzzle(numbers(SMALL), rules=["digits 0-3"]), "as text"),
        (lambda: Puzzle(numbers(SMALL), box=(2, 3)), "36 cells"),
        (lambda: satdoku.forced_cells(SMALL, by="guess"), "by: "),
        (lambda: satdoku.solve(SMALL, timeout=-1), "timeout"),
        (lambda: satdoku.count(SMALL, limit=-1), "limit"),
        (lambda: satdoku.hints(SMALL, cell="r9c9"), "r9c9 is outside"),
        (lambda: satdoku.explain(SMALL, focus="r9c9"), "r9c9 is outside"),
        (lambda: satdoku.diagnose(SMALL, attempt=HARD), "size"),
        (lambda: satdoku.rate(AMBIGUOUS), "several solutions"),
        (lambda: next(satdoku.hints(SMALL, attempt="4124.43..3121..3")), "r1c1=4"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_puzzle_that_was_read_in_part_gets_no_plain_answer():
    text = f"Killer Sudoku\n{HARD}"
    answer = satdoku.check(text)
    assert (answer.verdict, answer.applied_verdict) == ("unknown", "unique")
    assert "Killer" in answer.unapplied[0]
    names = "solve forced_cells all_solutions count encode hints rate diagnose explain prove"
    for name in names.split():
        with pytest.raises(ValueError, match=r"Not applied.*Killer"):
            getattr(satdoku, name)(text)
    with pytest.warns(UserWarning, match="left out"):
        vouched = Puzzle(text, ignore_unknown=True)
    assert satdoku.check(vouched).verdict == "unique"


def test_solutions_come_one_at_a_time_on_any_thread():
    solutions = satdoku.solutions([0] * 81)
    first = next(solutions)
    with ThreadPoolExecutor(2) as pool:
        more = list(pool.map(lambda _: tuple(next(solutions)), range(20)))
    assert len({tuple(first), *more}) == 21
    assert all(is_solution(grid, [0] * 81) for grid in more)


def test_the_steps_fill_the_grid_and_draw_themselves():
    steps = list(satdoku.hints(HARD))
    grid = numbers(HARD)
    for move in (move for step in steps for move in step.places):
        grid[9 * int(move[1]) + int(move[3]) - 10] = int(move[5])
    assert is_solution(grid, numbers(HARD))
    assert max(step.rating for step in steps) == satdoku.rate(HARD).rating
    picture = "".join(ElementTree.fromstring(steps[4]._repr_svg_()).itertext())
    assert "Hidden pair" in picture
    assert [step.places for step in satdoku.hints(HARD, cell="r4c6")] == [[], ["r4c6=9"]]


def test_a_title_stays_text_in_a_notebook():
    puzzle = Puzzle(f'satdoku 3\ntitle <b>&"x\n{SMALL}')
    assert '<b>&"x' in "".join(ElementTree.fromstring(puzzle._repr_svg_()).itertext())
    lesson = satdoku.explain(puzzle)
    assert "r1c1=3" in lesson.text
    assert lesson.verdict == "unique"
    page = html.unescape(lesson._repr_html_().split('srcdoc="')[1].split('"')[0])
    assert page == lesson.to_html()
    assert "<b>&" not in page


def test_diagnoses():
    assert satdoku.diagnose(CLASHING).conflict == ["r1c1=1", "r1c2=1"]
    assert satdoku.diagnose(AMBIGUOUS).open_cells == ["r1c1", "r1c3", "r2c1", "r2c3"]
    assert satdoku.diagnose(AMBIGUOUS, clues="cage").clue_fixes
    assert satdoku.diagnose(SMALL, attempt="4124.43..3121..3").wrong_entries == ["r1c1=4"]


def test_a_certificate_verifies_until_it_is_changed(tmp_path):
    certificate = satdoku.prove(HARD, tmp_path / "proof")
    assert satdoku.verify(certificate) == satdoku.verify(tmp_path / "proof")
    assert satdoku.verify(certificate) == satdoku.Claim("unique", Puzzle(HARD))
    certificate.files["proof.lrat"] = b""
    with pytest.raises(ValueError, match=r"proof\.lrat"):
        satdoku.verify(certificate)


def test_objects_pickle():
    puzzle = Puzzle(nested(AMBIGUOUS), rules=["even r1c1"])
    values = [
        puzzle,
        Puzzle(ROOT / "puzzles/killer.txt"),
        satdoku.check(puzzle),
        satdoku.encode(puzzle),
        satdoku.audit(satdoku.encode(SMALL).clauses[1:]),
        satdoku.diagnose(puzzle),
        satdoku.explain(puzzle),
        satdoku.prove(puzzle),
        satdoku.rate(puzzle),
        next(satdoku.hints(puzzle)),
    ]
    assert pickle.loads(pickle.dumps(values)) == values
    assert satdoku.solve(pickle.loads(pickle.dumps(puzzle))) == satdoku.solve(puzzle)
    assert pickle.loads(pickle.dumps(satdoku.count(puzzle))).complete
    assert puzzle != Puzzle(AMBIGUOUS)
    assert Puzzle(puzzle.to_rules()) in {puzzle}
