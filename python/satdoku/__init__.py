"""A Sudoku solver built on SAT, which can prove and explain its answers.

A grid is text, a flat or nested list, or a NumPy array, with 0 for an empty cell. Results come
back in the form that went in. Every function that takes a grid also takes a `Puzzle`, which adds
variant rules.

>>> solve([[0, 1, 2, 4], [0, 4, 3, 0], [0, 3, 1, 2], [1, 0, 0, 3]])
[[3, 1, 2, 4], [2, 4, 3, 1], [4, 3, 1, 2], [1, 2, 4, 3]]

Bad input raises `ValueError`. A `timeout` is in seconds, for each puzzle. When it runs out, the
verdict is "unknown", and a function whose result has no verdict raises `TimeoutError`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._audit import Audit, Finding, audit, audit_encoder
from ._certificates import Certificate, Claim, prove, verify
from ._formula import Formula, encode
from ._lessons import Lesson, explain
from ._native import version as _version
from ._puzzle import Puzzle
from ._solving import Answer, Count, all_solutions, check, count, forced_cells, solutions, solve
from ._steps import Diagnosis, Rating, Step, diagnose, hints, rate

if TYPE_CHECKING:
    from ._many import (
        Checks,
        Forms,
        Generated,
        Grades,
        Ratings,
        Shuffled,
        canonical_many,
        check_many,
        generate,
        grade_many,
        rate_many,
        shuffle_many,
    )
else:

    def __getattr__(name: str) -> object:
        # These names need NumPy, which takes longer to load than most commands take to run.
        if name in __all__:
            value = getattr(import_module("._many", __name__), name)
            globals()[name] = value
            return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = _version()

__all__ = [
    "Answer",
    "Audit",
    "Certificate",
    "Checks",
    "Claim",
    "Count",
    "Diagnosis",
    "Finding",
    "Forms",
    "Formula",
    "Generated",
    "Grades",
    "Lesson",
    "Puzzle",
    "Rating",
    "Ratings",
    "Shuffled",
    "Step",
    "all_solutions",
    "audit",
    "audit_encoder",
    "canonical_many",
    "check",
    "check_many",
    "count",
    "diagnose",
    "encode",
    "explain",
    "forced_cells",
    "generate",
    "grade_many",
    "hints",
    "prove",
    "rate",
    "rate_many",
    "shuffle_many",
    "solutions",
    "solve",
    "verify",
]
