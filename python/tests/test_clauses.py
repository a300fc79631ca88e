"""Clauses for PySAT, and audits of a student's."""

from itertools import combinations

import pytest
from pysat.formula import CNF, IDPool
from pysat.solvers import Solver

import satdoku
from samples import HARD, SMALL, houses, is_solution, nested, numbers


def model_of(clauses):
    with Solver(bootstrap_with=clauses) as solver:
        return solver.get_model() if solver.solve() else None


@pytest.mark.parametrize(
    "options",
    [{}, {"encoding": "triad", "simplify": True}, {"at_most_one": "binary", "numbering": "rcd"}],
)
def test_clauses_go_to_pysat_and_its_model_comes_back(options):
    formula = satdoku.encode(numbers(HARD), **options)
    assert is_solution(formula.decode(model_of(formula.clauses)), numbers(HARD))
    assert CNF(from_string=formula.to_dimacs()).clauses == formula.clauses


def test_a_model_that_is_no_solution_is_refused():
    formula = satdoku.encode(satdoku.Puzzle(SMALL, "even r1c1"))
    assert model_of(formula.clauses) is None
    with pytest.raises(ValueError, match="None"):
        formula.decode(None)
    with pytest.raises(ValueError, match="breaks even r1c1"):
        formula.decode(model_of(satdoku.encode(SMALL).clauses))
    with pytest.raises(ValueError, match="0 digits in r1c1"):
        formula.decode([])


def student(rows, house_count=27, variable=lambda cell, digit: 9 * cell + digit):
    size = len(rows)
    digits = range(1, size + 1)
    cells = [number for row in rows for number in row]
    clauses = [[variable(cell, digit) for digit in digits] for cell in range(size * size)]
    for house in houses(size)[:house_count]:
        for first, second in combinations(house, 2):
            clauses += [[-variable(first, digit), -variable(second, digit)] for digit in digits]
    return clauses + [[variable(cell, digit)] for cell, digit in enumerate(cells) if digit]


def test_a_correct_function_passes():
    satdoku.audit_encoder(student).assert_correct()
    assert satdoku.audit(CNF(from_clauses=student(nested(HARD))), puzzle=HARD)


def test_a_wrong_function_fails_with_the_feedback():
    audit = satdoku.audit_encoder(lambda rows: student(rows, house_count=18))
    assert (audit.verdict, audit.findings[0].kind, bool(audit)) == ("too-weak", "too-weak", False)
    with pytest.raises(AssertionError, match=r"(?s)box.*It accepts this"):
        audit.assert_correct()
    assert satdoku.audit_encoder(student, rules="diagonal").verdict == "too-weak"


def test_a_finding_counts_the_clauses_from_1():
    clauses = [*student(nested("." * 81)), [-1, -721]]
    audit = satdoku.audit(clauses)
    assert (audit.verdict, audit.findings[0].lines) == ("too-strong", [len(clauses)])


def test_a_pool_of_variables_can_be_named():
    pool = IDPool()
    clauses = student(
        nested(SMALL), variable=lambda cell, digit: pool.id((cell // 4 + 1, cell % 4 + 1, digit))
    )
    assert satdoku.audit(clauses, variables=pool, puzzle=SMALL).verdict == "correct"


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda rows: student(rows) if rows[4][4] == 0 else 1 / 0, "ZeroDivisionError"),
        (lambda rows: CNF().append(5), "in test_clauses.py, line"),
        (lambda rows: None, "clauses is None"),
        (lambda rows: [[1, 0]], "clauses[0] holds 0"),
        (lambda rows: [[1, 2.5]], "2.5"),
        (lambda rows: [1, 2], "clauses[0] is 1"),
    ],
)
def test_a_function_that_fails_is_a_finding(function, message):
    audit = satdoku.audit_encoder(function)
    assert audit.verdict == "failed"
    assert message in audit.findings[-1].message
    assert sum(number > 0 for number in audit.findings[-1].puzzle) <= 1


def test_an_interrupt_in_the_function_is_no_finding():
    def interrupted(rows):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        satdoku.audit_encoder(interrupted)
