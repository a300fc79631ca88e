"""Questions about a whole data set, which run on all cores.

The puzzles are an array of shape (n, 81) or (n, 9, 9), or of another size, or a list or a column of
anything that `Puzzle` takes. A bad row is marked, and the others go on.
"""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from . import _native
from ._blocks import Array, Block, Collection, Errors, Grids
from ._grids import whole_number
from ._puzzle import Box, Rules, Settings
from ._solving import Level

_VERDICTS = np.array(_native.Rows.verdicts())
# The code -1, for a puzzle without a rating, picks the last.
_DIFFICULTIES = np.array([*_native.Rows.difficulties(), ""])
_STANDARD_SYMBOLS = bytes.maketrans(bytes(range(10)), b".123456789")


@dataclass(frozen=True, eq=False)
class Checks:
    """What `check_many` finds."""

    verdicts: Array
    """For each row, "unique", "multiple", "none", "unknown" or "invalid"."""
    solutions: Array
    """The solution of each unique puzzle. Any other row has zeros, or None in place of a text."""
    errors: Errors
    """Why a row is invalid or unknown, by its position."""
    wrong_solutions: Errors
    """What is wrong with the solution that a row states beside its puzzle, by its position."""


@dataclass(frozen=True, eq=False)
class Ratings:
    """What `rate_many` finds."""

    verdicts: Array
    ratings: Array
    """From 1 to 12, or NaN unless the puzzle is unique."""
    difficulties: Array
    """For each row, "easy", "medium", "hard", "expert", "extreme", or else ""."""
    errors: Errors


@dataclass(frozen=True, eq=False)
class Forms:
    """What `canonical_many` finds."""

    grids: Array
    """The canonical forms. A row that is among the errors has zeros, or None in place of a text."""
    errors: Errors


@dataclass(frozen=True, eq=False)
class Shuffled:
    """What `shuffle_many` makes."""

    puzzles: Array
    """The disguises of each row in turn. Those of a row among the errors are zeros, or None."""
    solutions: Array | None
    """Each one's solution, if solutions were given."""
    sources: Array
    """For each disguise, the position of its original."""
    seed: int
    errors: Errors
    """Why a row has no disguises, by the position of the original."""


@dataclass(frozen=True, eq=False)
class Grades:
    """What `grade_many` finds. A row that is neither unique nor multiple has zeros."""

    verdicts: Array
    correct: Array
    """How many of the cells without a given end up with a correct digit."""
    wrong: Array
    """How many end up with another."""
    empty: Array
    """How many are left empty."""
    solved: Array
    """Whether the attempt ends in a solution, with every given as it was."""
    first_mistake: Array
    """The first wrong move, or entry in reading order, such as "r1c2=6"; or else None."""
    move_count: Array
    """How many moves the attempt has. A grid has none."""
    moves_before_mistake: Array
    """How many of those come before the first mistake, or all if there is none."""
    errors: Errors
    """Why a row has no grade, or why its attempt counts as empty."""


@dataclass(frozen=True, eq=False)
class Generated:
    """What `generate` makes."""

    puzzles: Array
    """One flat grid in each row, as bytes."""
    solutions: Array
    """Their solutions, or zeros if another verdict than "unique" was asked for."""
    seed: int


class Pace(NamedTuple):
    """How to work, for the native module."""

    threads: int | None
    timeout: float | None

    @classmethod
    def of(cls, threads: int | None, timeout: float | None) -> Pace:
        """The pace that these keyword arguments set."""
        if threads is not None and whole_number("threads", threads, 1) > 1024:
            raise ValueError(f"threads must be at most 1024, and is {threads}")
        return cls(threads, timeout)


class Shuffling(NamedTuple):
    """Which disguises to make, for the native module."""

    copies: int
    seed: int
    knows_boxes: bool
    numbers: list[int]


class Order(NamedTuple):
    """Which puzzles to make, for the native module."""

    options: _native.Options
    seed: int
    givens: tuple[int, int] | None
    difficulty: str | None
    technique: str | None
    needs: str | None
    symmetry: str
    verdict: str


def _invalid_verdicts(collection: Collection) -> Array:
    return np.full(len(collection), "invalid", _VERDICTS.dtype)


def _verdicts(columns: _native.Columns) -> Array:
    return _VERDICTS.take(np.frombuffer(columns["verdicts"], np.uint8))


def _figures(block: Block, columns: _native.Columns, width: int) -> Array:
    return np.frombuffer(columns["figures"], np.float64).reshape(len(block.positions), width)


def _seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", seed, 0)


def check_many(
    puzzles: object,
    *,
    rules: Rules = (),
    box: Box = None,
    ignore_unknown: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
) -> Checks:
    """The verdict of each puzzle, and its solution if it is unique.

    `rules`, `box` and `ignore_unknown` are as for `Puzzle`, and apply to all.
    """
    collection = Collection(puzzles, Settings.of(rules, box, ignore_unknown=ignore_unknown))
    pace = Pace.of(threads, timeout)
    verdicts = _invalid_verdicts(collection)
    solutions = Grids(collection)
    wrong_solutions: Errors = {}
    for block in collection.blocks():
        columns = _native.check_many(block.rows, pace)
        verdicts[block.selection] = _verdicts(columns)
        solutions.fill(block, columns["grids"], has_grid=any)
        collection.note_errors(block, columns)
        for row, fault in columns["wrong_solutions"]:
            wrong_solutions[int(block.positions[row])] = fault
    return Checks(verdicts, solutions.finish(), collection.sorted_errors(), wrong_solutions)


def rate_many(
    puzzles: object,
    *,
    rules: Rules = (),
    box: Box = None,
    ignore_unknown: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
) -> Ratings:
    """How hard each puzzle is for a person."""
    collection = Collection(puzzles, Settings.of(rules, box, ignore_unknown=ignore_unknown))
    pace = Pace.of(threads, timeout)
    verdicts = _invalid_verdicts(collection)
    ratings = np.full(len(collection), np.nan)
    difficulties = np.full(len(collection), "", _DIFFICULTIES.dtype)
    for block in collection.blocks():
        columns = _native.rate_many(block.rows, pace)
        figures = _figures(block, columns, 2)
        verdicts[block.selection] = _verdicts(columns)
        ratings[block.selection] = figures[:, 0]
        difficulties[block.selection] = _DIFFICULTIES[figures[:, 1].astype(int)]
        collection.note_errors(block, columns)
    return Ratings(verdicts, ratings, difficulties, collection.sorted_errors())


def canonical_many(
    puzzles: object,
    *,
    by: Literal["puzzle", "solution"] = "puzzle",
    rules: Rules = (),
    box: Box = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Forms:
    """The form that each puzzle shares with all its disguises, and with no other puzzle.

    By "solution" it is the form of the puzzle's solution, which a copy with a given more or less
    shares too. A text is always written with 1 to 9 and dots, so that forms can be compared.
    """
    collection = Collection(puzzles, Settings.of(rules, box))
    pace = Pace.of(threads, timeout)
    grids = Grids(collection, spell=lambda numbers: numbers.translate(_STANDARD_SYMBOLS).decode())
    for block in collection.blocks():
        columns = _native.canonical_many(block.rows, by, pace)
        collection.note_errors(block, columns)
        grids.fill(block, columns["grids"])
    return Forms(grids.finish(), collection.sorted_errors())


def shuffle_many(
    puzzles: object,
    solutions: object = None,
    *,
    count: int = 1,
    seed: int | None = None,
    box: Box = None,
    threads: int | None = None,
) -> Shuffled:
    """So many random disguises of each classic puzzle, with its solution disguised alike.

    A disguise relabels the digits, reorders lines and boxes, and may transpose. The same seed gives
    the same disguises as `satdoku shuffle`.
    """
    collection = Collection(puzzles, Settings.of((), box))
    pace = Pace.of(threads, None)
    copies = whole_number("count", count, 1)
    seed = _seed(seed)
    stated = None if solutions is None else collection.beside(solutions, "solutions")
    lanes = [Grids(collection, copies) for _ in range(1 if stated is None else 2)]
    for block in collection.blocks(copies):
        beside = None if stated is None else collection.companions(block, stated, "solution")
        shuffling = Shuffling(copies, seed, box is not None, (block.positions + 1).tolist())
        columns = _native.shuffle_many(block.rows, beside, shuffling, pace)
        collection.note_errors(block, columns)
        for lane, grids in enumerate(lanes):
            grids.fill(block, columns["grids"], lane=(lane, len(lanes)))
    return Shuffled(
        puzzles=lanes[0].finish(),
        solutions=None if stated is None else lanes[1].finish(),
        sources=np.repeat(np.arange(len(collection)), copies),
        seed=seed,
        errors=collection.sorted_errors(),
    )


def grade_many(
    puzzles: object,
    attempts: object,
    *,
    rules: Rules = (),
    box: Box = None,
    ignore_unknown: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
) -> Grades:
    """Score the attempt at each puzzle, by cell and by move.

    An attempt is a grid, a list of moves such as "r1c2=6", or a text with either, such as a model's
    reply. One that cannot be read counts as empty. Where a puzzle has several solutions, an entry
    is correct if some solution has it together with the correct entries before it.
    """
    collection = Collection(puzzles, Settings.of(rules, box, ignore_unknown=ignore_unknown))
    pace = Pace.of(threads, timeout)
    rows = collection.beside(attempts, "attempts")
    verdicts = _invalid_verdicts(collection)
    figures = np.zeros((6, len(collection)), np.int32)
    first_mistake = np.full(len(collection), None, object)
    for block in collection.blocks():
        beside = collection.companions(block, rows, "the attempt counts as empty")
        columns = _native.grade_many(block.rows, beside, pace)
        verdicts[block.selection] = _verdicts(columns)
        figures[:, block.selection] = _figures(block, columns, 6).T
        first_mistake[block.selection] = columns["texts"]
        collection.note_errors(block, columns)
    correct, wrong, empty, solved, move_count, moves_before_mistake = figures
    return Grades(
        verdicts=verdicts,
        correct=correct,
        wrong=wrong,
        empty=empty,
        solved=solved.astype(bool),
        first_mistake=first_mistake,
        move_count=move_count,
        moves_before_mistake=moves_before_mistake,
        errors=collection.sorted_errors(),
    )


def _range_of(givens: int | tuple[int, int] | range | str) -> tuple[int, int]:
    """The fewest and the most givens."""
    if isinstance(givens, range) and givens.step == 1:
        ends: list[object] = [givens.start, givens.stop - 1]
    elif isinstance(givens, str):
        ends = [int(end) if end.strip().isdecimal() else end for end in givens.split("-")]
    else:
        ends = list(givens) if isinstance(givens, (tuple, list)) else [givens]
    if len(ends) not in (1, 2):
        raise ValueError(f"givens must be a number, or the fewest and the most, and is {givens!r}")
    return whole_number("givens", ends[0], 0), whole_number("givens", ends[-1], 0)


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    givens: int | tuple[int, int] | range | str | None = None,
    difficulty: Literal["easy", "medium", "hard", "expert", "extreme"] | None = None,
    technique: str | None = None,
    needs: Level | None = None,
    symmetry: str = "none",
    verdict: Literal["unique", "multiple", "none"] = "unique",
    rules: Rules = (),
    box: Box = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Generated:
    """So many different puzzles, by default unique 9x9s with no spare given.

    The keywords are the options of `satdoku generate`, which makes the same puzzles from the same
    seed. `givens` is a number, or the fewest and the most. If such puzzles are too rare, it raises
    `RuntimeError`. Without a timeout, it gives up on a puzzle after 90 seconds.
    """
    order = Order(
        options=Settings.of(rules, box).options(),
        seed=_seed(seed),
        givens=None if givens is None else _range_of(givens),
        difficulty=difficulty,
        technique=technique,
        needs=needs,
        symmetry=symmetry,
        verdict=verdict,
    )
    wanted = whole_number("count", count, 0)
    cells, *grids = _native.generate(wanted, order, Pace.of(threads, timeout))
    puzzles, solutions = (np.frombuffer(each, np.uint8).reshape(-1, cells).copy() for each in grids)
    return Generated(puzzles, solutions, order.seed)
