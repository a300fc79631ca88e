"""Turns lists and arrays into bytes, one to a cell, and bytes back into what they came from."""

from __future__ import annotations

import math
import operator
import reprlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

if TYPE_CHECKING:
    from numpy.typing import NDArray

GridT = TypeVar("GridT", bound="str | list[Any] | NDArray[Any]")

LARGEST_DIGIT = 64
READ_AS_TEXT = "If pandas has read digits as numbers, give it dtype=str."


class Form(NamedTuple):
    """How a grid of numbers came in."""

    rows: int | None
    """How many rows it had, or None if it was flat."""
    dtype: str | None = None
    """The type of its items, if it was an array."""

    def restore(self, numbers: bytes) -> Any:
        """The grid with these numbers, in this form."""
        if self.dtype is not None:
            import numpy as np

            flat = np.frombuffer(numbers, np.uint8).astype(self.dtype)
            return flat if self.rows is None else flat.reshape(self.rows, -1)
        if self.rows is None:
            return list(numbers)
        width = len(numbers) // self.rows
        return [list(numbers[start : start + width]) for start in range(0, len(numbers), width)]


FLAT = Form(None)


def flatten(grid: object) -> tuple[bytes, Form]:
    """The numbers of a list or an array in reading order, and its form."""
    if isinstance(grid, (list, tuple)):
        if grid and _is_row(grid[0]):
            return _of_rows(grid), Form(len(grid))
        return _of_cells(grid, math.isqrt(len(grid))), FLAT
    if not hasattr(grid, "__array__"):
        advice = f". {READ_AS_TEXT}" if isinstance(grid, (int, float)) and grid > 64 else ""
        raise ValueError(
            f"a grid is text, a list or an array, and this is {reprlib.repr(grid)}{advice}"
        )

    import numpy as np

    array = np.asanyarray(grid)
    if array.ndim not in (1, 2) or array.dtype.kind == "b":
        raise ValueError(
            f"a grid is a flat or square array of numbers, and this one has the shape "
            f"{array.shape} and the type {array.dtype}"
        )
    # A masked cell becomes None in a list, and is refused there.
    numbers, form = flatten(array.tolist())
    return numbers, Form(form.rows, array.dtype.str)


def _is_row(item: object) -> bool:
    return isinstance(item, (list, tuple)) or getattr(item, "ndim", 0) > 0


def _of_rows(rows: Sequence[Any]) -> bytes:
    width = len(rows[0])
    cells: list[object] = []
    for number, row in enumerate(rows, 1):
        if not _is_row(row):
            raise ValueError(f"row {number} is {reprlib.repr(row)}, and no list of numbers")
        if len(row) != width:
            raise ValueError(f"row {number} has {len(row)} cells, and row 1 has {width}")
        cells.extend(row)
    return _of_cells(cells, width)


def _of_cells(cells: Sequence[Any], width: int) -> bytes:
    try:
        return bytes(cells)
    except (TypeError, ValueError):
        return bytes(_number(cell, index, width) for index, cell in enumerate(cells))


def _number(cell: Any, index: int, width: int) -> int:
    """The cell as a byte. It may be a float, as pandas makes one of a column with gaps."""
    try:
        if 0 <= cell <= LARGEST_DIGIT and cell == int(cell):
            return int(cell)
    except (TypeError, ValueError):
        pass
    row, column = divmod(index, width)
    raise ValueError(
        f"r{row + 1}c{column + 1} holds {reprlib.repr(cell)}, which is neither a digit nor 0"
    )


def whole_number(name: str, value: Any, least: int) -> int:
    """The value of an argument that counts something."""
    try:
        number = operator.index(value)
    except TypeError:
        raise ValueError(f"{name} must be a whole number, and is {value!r}") from None
    if not least <= number < 2**64:
        raise ValueError(f"{name} must be at least {least} and below 2**64, and is {number}")
    return number
