"""A puzzle, which remembers the form in which its grid came."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeAlias, cast, overload

from . import _native
from ._grids import Form, GridT, flatten

Box: TypeAlias = "str | tuple[int, int] | None"
Rules: TypeAlias = "str | Iterable[str] | None"


class Settings(NamedTuple):
    """What a puzzle is besides its grid."""

    rules: tuple[str, ...] = ()
    box: str | None = None
    layout: str | None = None
    symbols: str | None = None
    ignore_unknown: bool = False

    @classmethod
    def of(
        cls,
        rules: Rules,
        box: Box,
        layout: str | None = None,
        symbols: str | None = None,
        ignore_unknown: bool = False,
    ) -> Settings:
        """The settings that these keyword arguments make."""
        if isinstance(rules, str):
            rules = [line for line in rules.splitlines() if line.strip()]
        elif rules is None:
            rules = ()
        elif not isinstance(rules, Iterable):
            raise ValueError(f"rules must be a text or a list of texts, and is {rules!r}")
        if isinstance(box, (tuple, list)):
            box = "x".join(map(str, box))
        return cls(
            tuple(map(str, rules)),
            box if box is None else str(box),
            layout,
            symbols,
            ignore_unknown,
        )

    def over(self, earlier: Settings) -> Settings:
        """These settings, added to earlier ones."""
        return Settings(
            earlier.rules + self.rules,
            self.box or earlier.box,
            self.layout or earlier.layout,
            self.symbols or earlier.symbols,
            self.ignore_unknown or earlier.ignore_unknown,
        )

    def options(self) -> _native.Options:
        """The same, for the native module."""
        return _DEFAULT_OPTIONS if self == PLAIN else _native.Options(*self)


PLAIN = Settings()
_DEFAULT_OPTIONS = _native.Options(*PLAIN)


class Puzzle(Generic[GridT]):
    """A grid of givens, with any variant rules. It draws itself in a notebook.

    The source is a grid, any text or link that the `satdoku` command reads, the `Path` of a file
    with one puzzle, or another `Puzzle`. `rules` adds lines of a rules file, such as "diagonal" or
    "cage 12 r1c1 r1c2". `box` is the shape of a box, such as (2, 3), and `layout` names
    overlapping grids, such as "samurai". `symbols` are the digits of a text, in order.

    A source may have parts that could be rules and cannot be applied, such as rule text. They are
    listed in `unapplied`. The verdict is then "unknown", and the functions whose result has no
    verdict raise `ValueError`, unless `ignore_unknown` vouches that those parts add no rule.
    """

    __slots__ = ("_content", "_form", "_native", "_settings")

    _content: bytes
    """The text, or the numbers."""
    _form: Form | str
    """The form of the numbers, or the text as a model of how to write a line."""
    _settings: Settings
    _native: _native.Puzzle

    @overload
    def __init__(
        self: Puzzle[str],
        source: os.PathLike[str],
        rules: Rules = (),
        *,
        box: Box = None,
        layout: str | None = None,
        symbols: str | None = None,
        ignore_unknown: bool = False,
    ) -> None: ...

    @overload
    def __init__(
        self,
        source: GridT | Puzzle[GridT],
        rules: Rules = (),
        *,
        box: Box = None,
        layout: str | None = None,
        symbols: str | None = None,
        ignore_unknown: bool = False,
    ) -> None: ...

    def __init__(
        self,
        source: object,
        rules: Rules = (),
        *,
        box: Box = None,
        layout: str | None = None,
        symbols: str | None = None,
        ignore_unknown: bool = False,
    ) -> None:
        self._read(source, Settings.of(rules, box, layout, symbols, ignore_unknown))

    def _read(self, source: object, settings: Settings) -> None:
        if isinstance(source, str):
            self.__setstate__((source.encode(), source, settings))
        elif isinstance(source, Puzzle):
            self.__setstate__((source._content, source._form, settings.over(source._settings)))
        elif isinstance(source, (list, tuple)) or not isinstance(source, os.PathLike):
            self.__setstate__((*flatten(source), settings))
        else:
            with open(source, "rb") as file:
                self.__setstate__((file.read(), "", settings))
        for warning in self._native.warnings():
            warnings.warn(warning, stacklevel=3)

    def __getstate__(self) -> tuple[bytes, Form | str, Settings]:
        return self._content, self._form, self._settings

    def __setstate__(self, state: tuple[bytes, Form | str, Settings]) -> None:
        self._content, self._form, self._settings = state
        options = self._settings.options()
        if isinstance(self._form, str):
            self._native = _native.Puzzle.of_text(self._content, options)
        else:
            self._native = _native.Puzzle.of_numbers(self._content, self._form.rows, options)

    def _grid(self, numbers: bytes) -> GridT:
        """A grid of this puzzle, in the form of its source."""
        if isinstance(self._form, str):
            return cast("GridT", self._native.line(numbers, self._form))
        return cast("GridT", self._form.restore(numbers))

    def _beside(self, grid: object) -> Puzzle[Any]:
        """Another grid for the same board, such as a player's attempt."""
        return as_puzzle(grid, self._settings._replace(rules=()))

    @property
    def givens(self) -> GridT:
        """The given digits: as one line for a text, and otherwise in the form of the source."""
        return self._grid(self._native.givens())

    @property
    def title(self) -> str | None:
        """The title, if the source has one."""
        return self._native.title()

    @property
    def author(self) -> str | None:
        """Who set it, if the source says so."""
        return self._native.author()

    @property
    def unapplied(self) -> list[str]:
        """The parts of the source that could be rules, and were not applied."""
        return self._native.unapplied()

    def to_rules(self) -> str:
        """The text of a rules file, which keeps everything. Store this, and not a pickle."""
        return self._native.to_rules()

    def to_svg(self, filled: object = None) -> str:
        """A picture of the puzzle, and of the digits that a grid such as its solution adds."""
        shown = self if filled is None else self._beside(filled)
        return self._native.to_svg(shown._native.givens())

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except ValueError:
            # Some rules cannot be drawn, and a notebook then shows the text.
            return None

    def __str__(self) -> str:
        return self._native.framed().rstrip()

    def __repr__(self) -> str:
        line = self._native.line(self._native.givens(), "")
        rules = self._native.rules_in_brief()
        return f"<Puzzle {line} with {rules}>" if rules else f"<Puzzle {line}>"

    def __eq__(self, other: object) -> bool:
        return self._native.is_same(other._native) if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.digest())


def as_puzzle(source: object, settings: Settings = PLAIN) -> Puzzle[Any]:
    """The source as a puzzle, which it may be already."""
    if isinstance(source, Puzzle) and settings == PLAIN:
        return source
    puzzle: Puzzle[Any] = Puzzle.__new__(Puzzle)
    puzzle._read(source, settings)
    return puzzle
