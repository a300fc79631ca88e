"""The solutions of one puzzle, and its forced cells."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, Literal, TypeAlias, cast

from . import _native
from ._grids import GridT, whole_number
from ._puzzle import Puzzle, as_puzzle

Verdict: TypeAlias = Literal["unique", "multiple", "none", "unknown"]
Level: TypeAlias = Literal["naked", "singles", "locked", "probing", "exact"]


@dataclass(frozen=True)
class Answer(Generic[GridT]):
    """What `check` finds. It is true if the puzzle is unique, and states no wrong solution."""

    verdict: Verdict
    """It is "unknown" if time ran out, or the puzzle was read only in part."""
    solutions: list[GridT]
    """The solutions that were found: two if there are several."""
    applied_verdict: Verdict
    """The verdict by the rules that were applied."""
    unapplied: list[str]
    """The parts of the puzzle that could be rules, and were not applied."""
    stated_solution_ok: bool | None
    """Whether the solution that the source states solves the puzzle. It is None without one."""
    stated_solution_fault: str | None
    """What is wrong with that solution."""

    def __bool__(self) -> bool:
        return self.verdict == "unique" and self.stated_solution_fault is None


class Count(int):
    """A number of solutions. It is shown with a + if counting stopped at the limit."""

    complete: bool
    """Whether there are known to be no more."""

    def __repr__(self) -> str:
        return f"{int(self)}" if self.complete else f"{int(self)}+"


def solve(puzzle: GridT | Puzzle[GridT], *, timeout: float | None = None) -> GridT | None:
    """A solution, or None if there is none. `check` also tells whether there are others."""
    read: Puzzle[GridT] = as_puzzle(puzzle)
    solution = _native.solve(read._native, timeout)
    return None if solution is None else read._grid(solution)


def check(puzzle: GridT | Puzzle[GridT], *, timeout: float | None = None) -> Answer[GridT]:
    """Whether the puzzle has one solution, several or none.

    >>> check(".124.43..3121..3").verdict
    'unique'
    """
    read: Puzzle[GridT] = as_puzzle(puzzle)
    checked = _native.check(read._native, timeout)
    applied = cast("Verdict", checked["verdict"])
    return Answer(
        verdict="unknown" if read._native.is_partial() else applied,
        solutions=[read._grid(numbers) for numbers in checked["solutions"]],
        applied_verdict=applied,
        unapplied=read.unapplied,
        stated_solution_ok=checked["stated_solution_ok"],
        stated_solution_fault=checked["stated_solution_fault"],
    )


def forced_cells(
    grid: GridT | Puzzle[GridT], *, by: Level = "singles", timeout: float | None = None
) -> GridT | None:
    """The grid with every cell that inference forces, or None if it finds a contradiction.

    By default that is unit propagation, which finds naked and hidden singles. Each level of `by`
    finds all that the one before it finds, and "exact" finds what all solutions share.
    """
    read: Puzzle[GridT] = as_puzzle(grid)
    forced = _native.forced_cells(read._native, by, timeout)
    return None if forced is None else read._grid(forced)


def solutions(puzzle: GridT | Puzzle[GridT], *, timeout: float | None = None) -> Iterator[GridT]:
    """An iterator over the solutions, each of which is found only when it is asked for.

    The timeout covers all the time that is spent in waiting for them.
    """
    read: Puzzle[GridT] = as_puzzle(puzzle)
    return map(read._grid, _native.solutions(read._native, timeout))


def all_solutions(
    grid: GridT | Puzzle[GridT], *, limit: int | None = None, timeout: float | None = None
) -> list[GridT]:
    """Every solution, or the first `limit`. A sparse grid has too many to hold: see `solutions`."""
    most = None if limit is None else whole_number("limit", limit, 1)
    return list(islice(solutions(grid, timeout=timeout), most))


def count(
    puzzle: GridT | Puzzle[Any], *, limit: int | None = 1_000_000, timeout: float | None = None
) -> Count:
    """The number of solutions, up to the limit. None lifts the limit."""
    most = None if limit is None else whole_number("limit", limit, 1)
    found, complete = _native.count(as_puzzle(puzzle)._native, most, timeout)
    result = Count(found)
    result.complete = complete
    return result
