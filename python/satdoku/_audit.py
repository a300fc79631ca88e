"""Checks whether somebody's clauses encode Sudoku, and says why not."""

from __future__ import annotations

import json
import os
import reprlib
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._formula import literal_of
from ._puzzle import Box, Rules, Settings, as_puzzle

Clauses: TypeAlias = "Iterable[Iterable[int]] | str"
Variables: TypeAlias = "Mapping[tuple[int, int, int], int]"


@dataclass(frozen=True)
class Finding:
    """One thing that an audit has found."""

    kind: str
    """It is "too-weak", "too-strong", "failed", or "correct" for what does no harm."""
    message: str
    lines: list[int] = field(default_factory=list)
    """The clauses that it is about, counted from 1. For DIMACS text, their lines."""
    cells: list[str] = field(default_factory=list)
    """The cells of its example."""
    rule: str | None = None
    """The variant rule that extra clauses state, if they are those of one."""
    puzzle: list[int] | None = None
    """For a function, the smallest test puzzle that shows it."""


@dataclass(frozen=True, repr=False)
class Audit:
    """What `audit` and `audit_encoder` find. It is true if the verdict is "correct"."""

    verdict: str
    """One of "correct", "too-weak", "too-strong", "both", "failed", "invalid" and "unknown"."""
    findings: list[Finding]
    text: str
    """The whole report, with a counterexample for each kind of fault."""
    data: dict[str, Any]
    """The fields of `satdoku audit --format json`."""

    def assert_correct(self) -> None:
        """Raise `AssertionError` with the report, unless the verdict is "correct"."""
        __tracebackhide__ = True  # pytest then shows the caller's line, and not this one.
        if not self:
            raise AssertionError(self.text)

    def __bool__(self) -> bool:
        return self.verdict == "correct"

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        faults = [finding.message for finding in self.findings if finding.kind != "correct"]
        reason = faults[0] if faults else self.data.get("error")
        return f"<Audit {self.verdict}: {reason}>" if reason else f"<Audit {self.verdict}>"


class Task(NamedTuple):
    """What the clauses should state, for the native module."""

    puzzle: _native.Puzzle | None
    options: _native.Options
    numbering: str | None
    variables: str | None
    timeout: float | None

    @classmethod
    def of(
        cls,
        puzzle: object,
        settings: Settings,
        numbering: str | None,
        variables: Variables | None,
        timeout: float | None,
    ) -> Task:
        """The task that these keyword arguments make."""
        read = None if puzzle is None else as_puzzle(puzzle, settings)._native
        listed = None if variables is None else _map_text(variables)
        return cls(read, settings.options(), numbering, listed, timeout)


def _map_text(variables: Variables) -> str:
    # PySAT's IDPool keeps its mapping in an attribute.
    mapping = getattr(variables, "obj2id", variables)
    if not isinstance(mapping, Mapping):
        raise ValueError(f"variables must be a mapping, and is {reprlib.repr(variables)}")
    lines = []
    for key, variable in mapping.items():
        if not isinstance(key, tuple) or len(key) != 3:
            raise ValueError(f"variables has the key {key!r}, which is no (row, column, digit)")
        numbers = [literal_of(number, f"variables[{key!r}]") for number in (*key, variable)]
        lines.append(" ".join(map(str, numbers)))
    return "\n".join(lines)


def _dimacs(clauses: Clauses) -> str:
    """The clauses as DIMACS without a header, so that the number of a line is that of a clause."""
    if isinstance(clauses, str):
        return clauses
    lines = []
    for index, clause in enumerate(_items(clauses, "clauses")):
        place = f"clauses[{index}]"
        literals = [literal_of(item, f"an item of {place}") for item in _items(clause, place)]
        if 0 in literals:
            raise ValueError(f"{place} holds 0, which is no literal: variables count from 1")
        lines.append(" ".join(map(str, [*literals, 0])))
    return "\n".join(lines)


def _items(value: Any, place: str) -> Iterable[Any]:
    try:
        return iter(value)  # type: ignore[no-any-return]
    except TypeError:
        raise ValueError(f"{place} is {reprlib.repr(value)}, and should be a list") from None


def _result(fields: str, text: str, *, is_of_text: bool) -> Audit:
    data = json.loads(fields)
    if not is_of_text:
        # They are all about the form of a file, such as its missing header.
        data.pop("warnings", None)
    findings = [Finding(**each) for each in data["findings"]]
    if not is_of_text and any(finding.lines for finding in findings):
        text += "\nThe file is the list of clauses, and line 1 is its first clause.\n"
    return Audit(data["verdict"], findings, text, data)


def audit(
    clauses: Clauses,
    *,
    puzzle: object = None,
    rules: Rules = (),
    box: Box = None,
    layout: str | None = None,
    numbering: str | None = None,
    variables: Variables | None = None,
    timeout: float | None = None,
) -> Audit:
    """Whether the models of the clauses are exactly the solved grids, and if not, why.

    The clauses are lists of literals, a PySAT `CNF`, or DIMACS text. They should state the
    `rules` too, and the givens of the `puzzle` if there is one. Their size and numbering are worked
    out, unless `box` and `numbering` say so. For any other numbering, such as an `IDPool` gives,
    `variables` maps each (row, column, digit), counted from 1, to its variable.
    """
    task = Task.of(puzzle, Settings.of(rules, box, layout), numbering, variables, timeout)
    return _result(*_native.audit(_dimacs(clauses), task), is_of_text=isinstance(clauses, str))


def audit_encoder(
    function: Callable[[list[list[int]]], Clauses],
    *,
    puzzle: object = None,
    rules: Rules = (),
    box: Box = None,
    numbering: str | None = None,
    variables: Variables | None = None,
    timeout: float | None = None,
) -> Audit:
    """Call a function on test puzzles, and `audit` what it returns.

    The function takes a nested list with 0 for an empty cell, 9x9 unless `box` says otherwise.
    Each fault comes with the smallest puzzle that shows it. An exception is a finding too. The
    timeout covers the audit of each formula, and cannot end the function itself.

    In a test, write `audit_encoder(encode).assert_correct()`.
    """
    if not callable(function):
        raise ValueError(f"audit_encoder takes a function, and this is {reprlib.repr(function)}")

    def encoder(rows: list[list[int]]) -> tuple[bool, str]:
        try:
            return True, _dimacs(function(rows))
        except (Exception, SystemExit) as error:
            return False, _failure(error)

    task = Task.of(puzzle, Settings.of(rules, box), numbering, variables, timeout)
    return _result(*_native.audit_encoder(encoder, task), is_of_text=False)


def _failure(error: BaseException) -> str:
    """A sentence on an exception from the student's function, or from reading its result."""
    frames = traceback.extract_tb(error.__traceback__)
    own_files = {__file__, literal_of.__code__.co_filename}
    theirs = [frame for frame in frames if frame.filename not in own_files]
    if not theirs and isinstance(error, ValueError):
        return f"The function's result is no formula: {error}."
    if not theirs:
        return f"The function raised {error!r}."
    # The exception may come from a library, and the student needs the line that called that.
    *_, last = (frame for frame in theirs if frame.filename == theirs[0].filename)
    return (
        f"The function raised {error!r} in {os.path.basename(last.filename)}, line {last.lineno}."
    )
