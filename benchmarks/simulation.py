"""Dealing and playing real cards, as whole processes."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import VPA, Figure, Run, run


def _simulate(hands: float, jobs: int, *more: str) -> Run:
    return run(VPA, "simulate", "job-9-6", f"--hands={hands}", f"--jobs={jobs}", "--seed=1", *more)


def measure(scratch: Path) -> Iterator[Figure]:
    short, one, two = _simulate(1e8, 1), _simulate(1e9, 1), _simulate(1e9, 2)
    yield Figure("A billion hands on one core", 1000 / one.seconds, "million/s", at_least=12)
    yield Figure("on two cores", one.seconds / two.seconds, "times as fast", at_least=1.7)
    yield Figure("Memory for 100 million hands", short.megabytes, "MB", at_most=400)
    yield Figure("for a billion", one.megabytes, "MB", at_most=400)
    yield Figure("for a billion on two cores", two.megabytes, "MB", at_most=400)
    paired = _simulate(1e8, 1, "--versus=bp-8-5")
    yield Figure("A second strategy", paired.seconds / short.seconds, "times as long", at_most=3)
    sessions = _simulate(10, 1, "--sessions=1e7")
    yield Figure("Memory for ten million sessions", sessions.megabytes, "MB", at_most=600)
