"""Work that would take hours ends at a timeout or on Ctrl-C, and lets other threads run."""

import os
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import satdoku
from samples import PIGEONS, SMALL

ENDLESS = {
    "solve": lambda **limit: satdoku.solve(PIGEONS, **limit),
    "forced_cells": lambda **limit: satdoku.forced_cells(PIGEONS, by="exact", **limit),
    "all_solutions": lambda **limit: satdoku.all_solutions([0] * 81, **limit),
    "count": lambda **limit: satdoku.count([0] * 81, limit=None, **limit),
    "hints": lambda **limit: next(satdoku.hints(PIGEONS, **limit)),
    "rate": lambda **limit: satdoku.rate(PIGEONS, **limit),
    "prove": lambda **limit: satdoku.prove(PIGEONS, **limit),
    "generate": lambda **limit: satdoku.generate(9, box=(7, 7), **limit),
}
WITH_VERDICT = {
    "check": lambda **limit: satdoku.check(PIGEONS, **limit).verdict,
    "diagnose": lambda **limit: satdoku.diagnose(PIGEONS, **limit).verdict,
    "explain": lambda **limit: satdoku.explain(PIGEONS, **limit).verdict,
    "check_many": lambda **limit: satdoku.check_many([PIGEONS, SMALL], **limit).verdicts[0],
    "rate_many": lambda **limit: satdoku.rate_many([PIGEONS], **limit).verdicts[0],
    "grade_many": lambda **limit: satdoku.grade_many([PIGEONS], [""], **limit).verdicts[0],
}
LARGE = {
    "many rows": lambda: satdoku.rate_many(
        np.broadcast_to(satdoku.generate(seed=1, difficulty="expert").puzzles, (10**7, 81))
    ),
    "many puzzles": lambda: satdoku.generate(10**12),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_timeout_is_never_no_solution(name):
    with pytest.raises(TimeoutError):
        ENDLESS[name](timeout=0.1)


@pytest.mark.parametrize("name", WITH_VERDICT)
def test_a_timeout_makes_the_verdict_unknown(name):
    assert WITH_VERDICT[name](timeout=0.1) == "unknown"


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize("name", ENDLESS | WITH_VERDICT | LARGE)
def test_ctrl_c_stops_the_work(name):
    # The timer is Python code, so it can fire only if the work has released the GIL.
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            (ENDLESS | WITH_VERDICT | LARGE)[name]()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, earlier)
    assert satdoku.check(SMALL)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_ends_the_command():
    with subprocess.Popen(
        [sys.executable, "-m", "satdoku", "solve", "--all", "." * 81],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode in (130, -signal.SIGINT)
