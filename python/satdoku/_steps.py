"""A puzzle as a person sees it: the steps that solve it, how hard it is, and what is wrong."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _native
from ._grids import GridT
from ._puzzle import Puzzle, as_puzzle
from ._solving import Verdict


@dataclass(frozen=True)
class Step:
    """One deduction, from `hints`. It draws itself in a notebook."""

    technique: str | None
    """What players call it, such as "hidden single", if they have a name for it."""
    text: str
    """What follows, and why."""
    places: list[str]
    """The digits that it places, such as "r1c2=6"."""
    removes: list[str]
    """The candidates that it rules out, written in the same way."""
    because: list[str]
    """The rules and facts that imply it, with no help from the rest of the puzzle."""
    uses: dict[str, list[str]]
    """The same as data: "cells", "houses", "rules", "candidates" and "excluded"."""
    rating: float
    """How hard it is, from 1 to 12."""
    _puzzle: Puzzle[Any] = field(repr=False, compare=False)
    _attempt: Puzzle[Any] | None = field(repr=False, compare=False)

    def to_svg(self) -> str | None:
        """A picture of the step. It takes the steps before it again, so as not to slow `hints`."""
        attempt = None if self._attempt is None else self._attempt._native
        return _native.step_picture(self._puzzle._native, attempt, self.text)

    def _repr_svg_(self) -> str | None:
        return self.to_svg()

    def __str__(self) -> str:
        return self.text


class Rating(NamedTuple):
    """How hard a puzzle is for a person."""

    rating: float
    """From 1 to 12, on roughly the scale of Sudoku Explainer."""
    difficulty: str
    """One of "easy", "medium", "hard", "expert" and "extreme"."""


@dataclass(frozen=True)
class Diagnosis:
    """What `diagnose` finds. Clues are written as in a rules file, such as "r1c8=2"."""

    verdict: Verdict
    text: str
    """All of it, in sentences."""
    complete: bool
    """False if time ran out, so that a list may lack members."""
    reason: str | None = None
    """With no solution: why, if that is simple."""
    conflict: list[str] = field(default_factory=list)
    """With no solution: a few clues that cannot all hold."""
    remove: list[str] = field(default_factory=list)
    """With no solution: the fewest clues to take away."""
    suspects: list[str] = field(default_factory=list)
    """With no solution: each clue without which there is one."""
    open_cells: list[str] = field(default_factory=list)
    """With several solutions: the cells in which they differ."""
    single_fixes: list[str] = field(default_factory=list)
    """With several solutions: each given that alone makes the puzzle unique."""
    clue_fixes: list[str] = field(default_factory=list)
    """With several solutions: each clue of the kinds asked for that does so."""
    add: list[str] = field(default_factory=list)
    """With several solutions: a few givens that together do so."""
    redundant: list[str] = field(default_factory=list)
    """With one solution: each clue that could go."""
    level: str | None = None
    """With one solution: the weakest level of `forced_cells` that finds it."""
    wrong_entries: list[str] = field(default_factory=list)
    """The entries of the attempt that must be erased."""

    def __str__(self) -> str:
        return self.text


def hints(
    puzzle: GridT | Puzzle[Any],
    *,
    attempt: object = None,
    cell: str | None = None,
    timeout: float | None = None,
) -> Iterator[Step]:
    """An iterator over the steps to the solution, each the simplest that there is.

    They go on from a player's `attempt`, if there is one. With a `cell`, such as "r4c5", only
    those that lead there are told. If there are several solutions, the steps hold in all of them.
    The iterator raises `ValueError` if there is none, or the attempt has a mistake.

    >>> next(hints(".124.43..3121..3")).places
    ['r2c1=2']
    """
    read = as_puzzle(puzzle)
    position = None if attempt is None else read._beside(attempt)
    steps = _native.hints(read._native, position._native if position else None, cell, timeout)
    return map(lambda step: Step(**json.loads(step), _puzzle=read, _attempt=position), steps)


def rate(puzzle: GridT | Puzzle[Any], *, timeout: float | None = None) -> Rating:
    """The rating of the hardest of the `hints`. Only a unique puzzle has one."""
    return Rating(*_native.rate(as_puzzle(puzzle)._native, timeout))


def diagnose(
    puzzle: GridT | Puzzle[Any],
    *,
    attempt: object = None,
    clues: str | Iterable[str] = (),
    timeout: float | None = None,
) -> Diagnosis:
    """Why the puzzle is not proper and what to change, or else which clues are spare.

    It also finds the wrong entries of a player's `attempt`, and offers single `clues` of the kinds
    named, such as ["ratio", "cage"], that make the puzzle unique.
    """
    read = as_puzzle(puzzle)
    position = None if attempt is None else read._beside(attempt)._native
    kinds = clues.split(",") if isinstance(clues, str) else list(clues)
    fields, sentences = _native.diagnose(read._native, position, kinds, timeout)
    return Diagnosis(text="\n".join(sentences), **json.loads(fields))
