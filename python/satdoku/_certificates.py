"""Proofs of a verdict, which others can check."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Any, Generic

from . import _native
from ._grids import GridT
from ._puzzle import Puzzle, as_puzzle


@dataclass(frozen=True)
class Certificate(Generic[GridT]):
    """What `prove` gives."""

    verdict: str
    solutions: list[GridT]
    files: dict[str, bytes] = field(repr=False)
    """The content of each of its files, by name."""


@dataclass(frozen=True)
class Claim:
    """What a certificate proves. See that its puzzle is the one that you mean."""

    verdict: str
    puzzle: Puzzle[str]


def prove(
    puzzle: GridT | Puzzle[GridT],
    folder: str | os.PathLike[str] | None = None,
    *,
    timeout: float | None = None,
) -> Certificate[GridT]:
    """A certificate of the verdict, which is also saved if a new or empty `folder` is named."""
    read: Puzzle[GridT] = as_puzzle(puzzle)
    verdict, found, files = _native.prove(read._native, folder, timeout)
    return Certificate(verdict, [read._grid(numbers) for numbers in found], files)


def verify(
    certificate: Certificate[Any] | str | os.PathLike[str], *, timeout: float | None = None
) -> Claim:
    """Check a certificate or its folder without a SAT solver. A false one raises `ValueError`."""
    if isinstance(certificate, Certificate):
        verdict, rules = _native.verify_files(certificate.files, timeout)
    else:
        verdict, rules = _native.verify_folder(certificate, timeout)
    return Claim(verdict, Puzzle(rules))
