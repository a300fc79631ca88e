"""The solve of one puzzle, told clause by clause."""

from __future__ import annotations

import html
import json
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native
from ._formula import Encoding
from ._grids import GridT
from ._puzzle import Puzzle, as_puzzle


@dataclass(frozen=True, repr=False)
class Lesson:
    """What `explain` gives. In a notebook it is a page to step through."""

    text: str
    """The lesson in words."""
    data: dict[str, Any]
    """Every step, with the fields of `satdoku explain --format json`."""
    _puzzle: Puzzle[Any] = field(compare=False)
    _encoding: Encoding
    _search: str | None
    _timeout: float | None

    @property
    def verdict(self) -> str:
        """How many solutions the SAT loop found."""
        return str(self.data["verdict"])

    def to_html(self) -> str:
        """The lesson as one page that works offline."""
        return _native.lesson_page(
            self._puzzle._native, self._encoding, self._search, self._timeout
        )

    def _repr_html_(self) -> str:
        # In a frame, the page's styles and keys do not meet the notebook's.
        page = html.escape(self.to_html())
        return (
            f'<iframe title="Lesson" sandbox="allow-scripts" srcdoc="{page}" '
            'style="width: 100%; height: 820px; border: 0"></iframe>'
        )

    def __repr__(self) -> str:
        return self.text


def explain(
    puzzle: GridT | Puzzle[Any],
    *,
    encoding: Encoding = "extended",
    search: Literal["dpll", "cdcl"] | None = None,
    focus: str = "summary",
    timeout: float | None = None,
) -> Lesson:
    """The variables, the clauses, and why each digit follows.

    With `search`, a solver carries on where propagation stops. `focus` is how much the text tells:
    "summary", "everything", or one cell, such as "r4c7".
    """
    read = as_puzzle(puzzle)
    text, data = _native.explain(read._native, encoding, search, focus, timeout)
    return Lesson(text, json.loads(data), read, encoding, search, timeout)
