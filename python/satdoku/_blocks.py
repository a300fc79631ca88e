"""Cuts a collection of puzzles into blocks for the native module, and collects their grids.

Only one block is converted at a time, so an array of any type and stride is never copied whole.
"""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._grids import READ_AS_TEXT, flatten
from ._puzzle import Puzzle, Settings, as_puzzle

Array: TypeAlias = NDArray[Any]
Errors: TypeAlias = dict[int, str]

ROWS_IN_BLOCK = 32_768
NUMERIC = "iuf"


def as_rows(collection: object, name: str, cells: int | None = None) -> Array:
    """An array of numbers with a grid in each row if that is what it is, or else one of objects.

    `cells` is how many each grid should have, if that is known.
    """
    if isinstance(collection, (str, bytes, dict, Puzzle)) or not hasattr(collection, "__iter__"):
        raise ValueError(f"{name} must be an array or a list, and is {reprlib.repr(collection)}")
    if hasattr(collection, "__array__"):
        array = np.asanyarray(collection)
    else:
        array = np.fromiter(collection, dtype=object)
    if array.dtype.kind == "O" and array.ndim == 1:
        return _stacked(array, cells)
    if array.dtype.kind in "UTO" and array.ndim > 0:
        return array
    if array.dtype.kind not in NUMERIC or array.ndim not in (2, 3):
        raise ValueError(
            f"{name} must be numbers in the shape (n, 81) or (n, 9, 9), or the like, "
            f"and has the shape {array.shape} and the type {array.dtype}. {READ_AS_TEXT}"
        )
    return array


def _stacked(items: Array, cells: int | None) -> Array:
    """The items as one array of numbers if they are all alike, which is far quicker to read."""
    if len(items) == 0 or not isinstance(items[0], (list, tuple, np.ndarray)):
        return items
    try:
        stacked = np.array(items.tolist())
    except ValueError:
        return items
    if stacked.dtype.kind not in NUMERIC or stacked.ndim not in (2, 3):
        return items
    # Rows of a wrong size are bad one by one, even if all are alike.
    count = stacked[0].size
    fits = count == cells if cells else count >= 16 and math.isqrt(count) ** 2 == count
    return stacked if fits else items


def _unfit_rows(rows: Array) -> Array:
    """The positions of the rows with a number that is no byte, or with a masked cell."""
    if rows.dtype.kind == "f" or np.ma.is_masked(rows):
        fits = np.ma.filled((rows >= 0) & (rows <= 255) & (rows == np.floor(rows)), False)
    elif rows.dtype == np.uint8 or rows.size == 0 or (rows.min() >= 0 and rows.max() <= 255):
        return np.empty(0, np.intp)
    else:
        fits = (rows >= 0) & (rows <= 255)
    return np.flatnonzero(~fits.reshape(len(rows), -1).all(axis=1))


def _bytes_of(rows: Array) -> bytes:
    return np.asarray(rows).astype(np.uint8, copy=False).tobytes()


@dataclass
class Block:
    """Some rows of a collection, without those that could not be read."""

    rows: _native.Rows
    positions: Array
    """Where each row stands in the collection."""
    selection: slice | Array
    """The same, as a slice if none is left out, which is quicker."""
    puzzles: list[Puzzle[Any]] | None = None
    """The rows one by one, unless they are an array of numbers."""


class Collection:
    """The puzzles of one call, and the errors of its rows."""

    def __init__(self, puzzles: object, settings: Settings) -> None:
        self.rows = as_rows(puzzles, "puzzles")
        self.settings = settings
        self.options = settings.options()
        self.errors: Errors = {}
        self.last_line: _native.Puzzle | None = None
        self.is_numeric = self.rows.dtype.kind in NUMERIC

    def __len__(self) -> int:
        return len(self.rows)

    def blocks(self, copies: int = 1) -> Iterator[Block]:
        """The blocks in order. They are smaller if each row will give several `copies`."""
        cells = math.prod(self.rows.shape[1:])
        size = max(1, ROWS_IN_BLOCK * 81 // max(cells, 81) // copies)
        for start in range(0, len(self), size):
            part = self.rows[start : start + size]
            yield self._of_numbers(part, start) if self.is_numeric else self._of_items(part, start)

    def _of_numbers(self, part: Array, start: int) -> Block:
        positions = np.arange(start, start + len(part))
        selection: slice | Array = slice(start, start + len(part))
        unfit = _unfit_rows(part)
        if len(unfit) > 0:
            for position in unfit:
                self._read(start + int(position), part[position])
            part = np.delete(np.asarray(part), unfit, axis=0)
            selection = positions = np.delete(positions, unfit)
        height = part.shape[1] if part.ndim == 3 else None
        cells = math.prod(part.shape[1:])
        rows = _native.Rows.of_numbers(_bytes_of(part), cells, height, self.options)
        return Block(rows, positions, selection)

    def _of_items(self, part: Array, start: int) -> Block:
        read = {index: self._read(index, item) for index, item in enumerate(part.tolist(), start)}
        sound = {index: puzzle for index, puzzle in read.items() if puzzle is not None}
        positions = np.fromiter(sound, np.intp)
        rows = _native.Rows.of_puzzles([puzzle._native for puzzle in sound.values()])
        return Block(rows, positions, positions, list(sound.values()))

    def _read(self, position: int, item: object) -> Puzzle[Any] | None:
        try:
            puzzle = as_puzzle(item, self.settings)
            if isinstance(item, str) and "\n" not in item.strip():
                self._check_length(item, puzzle._native)
        except ValueError as error:
            self.errors[position] = str(error)
            return None
        return puzzle

    def _check_length(self, line: str, puzzle: _native.Puzzle) -> None:
        """Refuse a line that a file would not take after the last one: it may have been cut off."""
        last = self.last_line
        is_smaller = last is not None and len(puzzle.givens()) < len(last.givens())
        if last and is_smaller and (objection := last.objection_to(line)):
            raise ValueError(objection)
        self.last_line = puzzle

    def note_errors(self, block: Block, columns: _native.Columns) -> None:
        """Keep the errors that the native module has found in a block."""
        for row, message in columns["errors"]:
            self.errors.setdefault(int(block.positions[row]), message)

    def sorted_errors(self) -> Errors:
        """All errors, in the order of the rows."""
        return dict(sorted(self.errors.items()))

    def beside(self, grids: object, name: str) -> Array:
        """The rows of another argument, which has one for each puzzle."""
        cells = math.prod(self.rows.shape[1:]) if self.is_numeric else None
        rows = as_rows(grids, name, cells)
        if len(rows) != len(self):
            raise ValueError(f"there are {len(self)} puzzles, and {len(rows)} {name}")
        if cells and rows.dtype.kind in NUMERIC and math.prod(rows.shape[1:]) != cells:
            raise ValueError(f"puzzles has the shape {self.rows.shape}, and {name} {rows.shape}")
        return rows

    def companions(self, block: Block, rows: Array, name: str) -> bytes | list[bytes | str]:
        """What stands `beside` the rows of a block, for the native module."""
        part = rows[block.selection]
        if self.is_numeric and part.dtype.kind in NUMERIC and _are_grids(part):
            return _bytes_of(part)
        each: list[bytes | str] = []
        for position, item in zip(block.positions.tolist(), part.tolist(), strict=True):
            try:
                each.append(_companion(item))
            except ValueError as error:
                self.errors[position] = f"{name}: {error}"
                each.append("")
        return each


def _are_grids(rows: Array) -> bool:
    return rows.shape[2:] != (3,) and len(_unfit_rows(rows)) == 0


def _companion(item: object) -> bytes | str:
    """A grid's numbers, or a text. A list of texts, such as moves, gets a line for each."""
    if isinstance(item, (list, tuple, np.ndarray)) and all(isinstance(x, str) for x in item):
        item = "\n".join(item)
    if isinstance(item, str):
        # A reply that was cut short may end in half a character.
        return item.encode(errors="replace").decode()
    numbers, form = flatten(item)
    if form.rows is not None and len(numbers) == 3 * form.rows:
        raise ValueError("lists of three numbers are not read; write moves as r1c2=6")
    return numbers


class Grids:
    """Collects so many `copies` of a grid for each row, in the form that the row has.

    `spell` writes a text in another way than the row's own.
    """

    def __init__(
        self, collection: Collection, copies: int = 1, spell: Callable[[bytes], str] | None = None
    ) -> None:
        rows = collection.rows
        self.errors = collection.errors
        self.copies = copies
        self.spell = spell
        if collection.is_numeric:
            self.array = np.zeros((len(rows), copies, *rows.shape[1:]), rows.dtype)
        else:
            self.array = np.full((len(rows), copies), None, object)

    def fill(
        self,
        block: Block,
        numbers: bytes,
        *,
        has_grid: Callable[[bytes], bool] = bool,
        lane: tuple[int, int] = (0, 1),
    ) -> None:
        """Take the grids of a block.

        A text is None if its row has an error, or its numbers fail `has_grid`. `lane` is which to
        take of how many grids that alternate.
        """
        chosen, lanes = lane
        if block.puzzles is None:
            shape = (len(block.positions), self.copies, lanes, *self.array.shape[2:])
            grids = np.frombuffer(numbers, np.uint8).reshape(shape)
            self.array[block.selection] = grids[:, :, chosen]
            return
        start = 0
        for position, puzzle in zip(block.positions.tolist(), block.puzzles, strict=True):
            cells = len(puzzle._native.givens())
            is_text = isinstance(puzzle._form, str)
            write = self.spell if is_text and self.spell else puzzle._grid
            for copy in range(self.copies):
                grid = numbers[start + chosen * cells : start + (chosen + 1) * cells]
                start += lanes * cells
                if not is_text or (position not in self.errors and has_grid(grid)):
                    self.array[position, copy] = write(grid)

    def finish(self) -> Array:
        """All grids, with those of one row together."""
        grids = self.array.reshape(len(self.array) * self.copies, *self.array.shape[2:])
        if grids.dtype.kind != "O":
            return grids
        # Lists that differ only in a bad row still give one array, with zeros there.
        present = [grid for grid in grids if grid is not None]
        if any(isinstance(grid, str) for grid in present):
            return grids
        if len({np.shape(grid) for grid in present}) != 1:
            return grids
        zeros = np.zeros_like(present[0])
        return np.array([zeros if grid is None else grid for grid in grids])
