"""A puzzle's clauses, for PySAT or any other solver."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeAlias

from . import _native
from ._grids import GridT
from ._puzzle import Puzzle, as_puzzle

Encoding: TypeAlias = Literal["minimal", "exact-cell", "efficient", "extended", "triad"]


class Style(NamedTuple):
    """How the clauses are written."""

    encoding: str
    at_most_one: str
    numbering: str
    simplify: bool


@dataclass(frozen=True, repr=False)
class Formula(Generic[GridT]):
    """What `encode` gives."""

    clauses: list[list[int]]
    """Each clause as a list of literals, as PySAT takes them."""
    _puzzle: Puzzle[GridT]
    _style: Style

    @property
    def variable_count(self) -> int:
        """The highest variable in the clauses."""
        return max((abs(literal) for clause in self.clauses for literal in clause), default=0)

    def decode(self, model: Iterable[int]) -> GridT:
        """The solution in a solver's model. It raises `ValueError` if that is no solution."""
        if model is None:
            raise ValueError("the model is None, so the solver has found no solution")
        literals = [literal_of(literal, f"model[{index}]") for index, literal in enumerate(model)]
        return self._puzzle._grid(_native.decode(self._puzzle._native, self._style, literals))

    def to_dimacs(self, *, comments: Literal["none", "brief", "full"] = "brief") -> str:
        """The text that `satdoku encode` writes. Full comments name each clause's rule."""
        return _native.dimacs(self._puzzle._native, self._style, comments)

    def __repr__(self) -> str:
        return f"<Formula of {len(self.clauses)} clauses on {self.variable_count} variables>"


def literal_of(value: object, place: str) -> int:
    """The value as a DIMACS number."""
    try:
        literal = operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        raise ValueError(f"{place} is {value!r}, and a literal is a whole number") from None
    if abs(literal) >= 2**63:
        raise ValueError(f"{place} is {literal}, which is too large for a literal")
    return literal


def encode(
    puzzle: GridT | Puzzle[GridT],
    *,
    encoding: Encoding = "extended",
    at_most_one: str = "pairwise",
    numbering: str = "dense",
    simplify: bool = False,
    timeout: float | None = None,
) -> Formula[GridT]:
    """The puzzle as clauses. The keywords are the options of `satdoku encode`.

    On a 9x9, row r, column c and digit d are variable 81(r-1) + 9(c-1) + d, unless `numbering` is
    "rcd" or a formula such as "289*r+17*c+d".

    >>> encode(".124.43..3121..3").clauses[:2]
    [[1, 2, 3, 4], [-1, -2]]
    """
    read: Puzzle[GridT] = as_puzzle(puzzle)
    style = Style(encoding, at_most_one, numbering, simplify)
    return Formula(_native.encode(read._native, style, timeout), read, style)
