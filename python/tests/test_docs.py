"""The Python examples of the README, the manual and the docstrings print what they show."""

import doctest
import importlib
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import satdoku
from samples import ROOT, SMALL, SMALL_SOLUTION

PAGES = ["README.md", "docs/python.md", "docs/data-set.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_runs_from_start_to_finish(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    monkeypatch.chdir(tmp_path)
    session = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {"__name__": "manual"}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted > 0
    assert results.failed == 0


def test_the_docstrings():
    names = [f"satdoku.{module.name}" for module in pkgutil.iter_modules(satdoku.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["satdoku", *names]]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
    assert all(getattr(satdoku, name).__doc__ for name in satdoku.__all__)


def test_the_package_brings_the_command():
    command = Path(sys.executable).with_name("satdoku")
    solved = subprocess.run([command, "solve", SMALL, "-f", "line"], capture_output=True, text=True)
    assert (solved.stdout, solved.returncode) == (f"{SMALL_SOLUTION}\n", 0)
    assert subprocess.run([command, "check", "11" + "." * 14], capture_output=True).returncode == 1
