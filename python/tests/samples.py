"""Puzzles with known answers, and a check of solutions that shares nothing with satdoku."""

import json
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = [
    json.loads(line) for line in (ROOT / "tests/data/samples.jsonl").read_text().splitlines()
]

SMALL = ".124.43..3121..3"
SMALL_SOLUTION = "3124243143121243"
AMBIGUOUS = ".....1..1.43.31."
CLASHING = "11.............."
HARD = "....74316...6.384......85..7258...34....3..5......2798..894.....4..859..971326485"
# Seventeen cells must differ, and have sixteen digits. No SAT solver refutes that in hours.
PIGEONS = "satdoku 1\nsize 4\nextra a 1x17 1-16\n" + "".join(
    f"count 0 of a.r1c{last + 1} in a.r1c1:r1c{last}\n" for last in range(1, 17)
)


def numbers(line):
    return [0 if symbol == "." else int(symbol) for symbol in line]


def nested(line):
    size = round(len(line) ** 0.5)
    return [numbers(line[start : start + size]) for start in range(0, len(line), size)]


def houses(size):
    side = round(size**0.5)
    cells = range(size * size)
    keys = [
        lambda cell: cell // size,
        lambda cell: cell % size,
        lambda cell: cell // size // side * side + cell % size // side,
    ]
    return [[cell for cell in cells if key(cell) == k] for key in keys for k in range(size)]


def is_solution(grid, puzzle):
    size = round(len(grid) ** 0.5)
    digits = list(range(1, size + 1))
    has_houses = all(sorted(grid[cell] for cell in house) == digits for house in houses(size))
    return has_houses and all(
        given in (0, digit) for given, digit in zip(puzzle, grid, strict=True)
    )
