"""Timing whole processes and warm calls against `python -c "import numpy"` in the same run."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

VPA = str(Path(sys.executable).with_name("vpa"))
IMPORT_NUMPY = (sys.executable, "-c", "import numpy")

# A child inherits its parent's peak memory, so commands start from this small, fresh parent.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
output = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=output)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


def run(*command: str | os.PathLike[str], status: int = 0) -> Run:
    done = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *command], capture_output=True, text=True
    )
    if done.returncode != status:
        raise RuntimeError(f"{command} failed: {done.stderr}")
    seconds, peak = map(float, done.stdout.split())
    return Run(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3))


def against_import(*command: str | os.PathLike[str], repeats: int = 15) -> tuple[float, float]:
    """The command's median time in numpy imports, run in turns with them, and its peak memory."""
    pairs = [(run(*IMPORT_NUMPY), run(*command)) for _ in range(repeats)]
    baseline, measured = (
        statistics.median(r.seconds for r in runs) for runs in zip(*pairs, strict=True)
    )
    return measured / baseline, max(pair[1].megabytes for pair in pairs)


def import_seconds() -> float:
    return statistics.median(run(*IMPORT_NUMPY).seconds for _ in range(11))


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
