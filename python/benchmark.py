"""Times the Python package on one thread, beside lib_sudoku and rustoku if they are installed.

Run it as `python -I python/benchmark.py PUZZLES`, on a file with a unique 9x9 on each line.
Without `-I`, Python imports the sources beside this file, which lack the compiled module.
"""

import argparse
import importlib.util
import resource
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import satdoku

ROUNDS = 7
MILLIONS = 10


def peers(lines: list[str], lists: list[list[int]]) -> dict[str, Callable[[], object]]:
    """Each installed peer's call on every puzzle, in the form that it takes."""
    runs: dict[str, Callable[[], object]] = {}
    if importlib.util.find_spec("lib_sudoku"):
        import lib_sudoku

        arrays = [bytearray(grid) for grid in lists]
        assert list(lib_sudoku.solve(arrays[0])) == satdoku.solve(lists[0])
        runs["lib_sudoku.solve(bytes)"] = lambda: [lib_sudoku.solve(grid) for grid in arrays]
    if importlib.util.find_spec("rustoku"):
        import rustoku

        assert rustoku.solve(lines[0]) == satdoku.solve(lines[0])
        runs["rustoku.solve(text)"] = lambda: [rustoku.solve(line) for line in lines]
    return runs


def race(runs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The best time of each, over rounds in which they take turns."""
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(ROUNDS):
        for name, run in runs.items():
            began = time.perf_counter()
            run()
            best[name] = min(best[name], time.perf_counter() - began)
    return best


def peak_megabytes() -> float:
    """The most memory that this process has held, on Linux."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def main() -> None:
    """Print the time for each puzzle, and the memory for many."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path)
    lines = parser.parse_args().puzzles.read_text().replace(".", "0").split()
    lists = [list(map(int, line)) for line in lines]
    narrow = np.array(lists, np.uint8)
    wide = narrow.astype(np.int64).reshape(-1, 9, 9)

    theirs = peers(lines, lists)
    times = race(
        theirs
        | {
            "solve(list)": lambda: [satdoku.solve(grid) for grid in lists],
            "solve(text)": lambda: [satdoku.solve(line) for line in lines],
            "check_many(uint8)": lambda: satdoku.check_many(narrow, threads=1),
            "check_many(int64)": lambda: satdoku.check_many(wide, threads=1),
            "check_many(texts)": lambda: satdoku.check_many(lines, threads=1),
        }
    )
    for name, seconds in times.items():
        lead = f"{min(times[peer] for peer in theirs) / seconds:6.1f}x" if theirs else ""
        print(f"{name:24} {1e6 * seconds / len(lines):7.2f} us {lead}")

    many = np.resize(narrow, (MILLIONS * 10**6, 81))
    before = peak_megabytes()
    checked = satdoku.check_many(many)
    results = (checked.solutions.nbytes + checked.verdicts.nbytes) / 1e6
    extra = peak_megabytes() - before - results
    print(f"{MILLIONS} million rows: {results:.0f} MB of results, and {extra:.0f} MB more")


if __name__ == "__main__":
    main()
