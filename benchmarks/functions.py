"""vpa's own share of running a function or an agent that plays: these do next to nothing."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import gymnasium

from benchmarks.harness import Figure, against_import, seconds

_STEPS = 100_000
# Each with its target. The first two cards of a deal depend on its suits, and all five do not.
_STRATEGIES = {
    "A function that treats suits alike": ("lambda hand: hand", 60),
    "A function that does not": ("lambda hand: hand[:2]", 60),
    "A vectorized one that treats suits alike": ("vpa.vectorized(lambda h: 0 * h[:, 0] + 31)", 20),
    "A vectorized one that does not": ("vpa.vectorized(lambda h: 0 * h[:, 0] + 3)", 20),
}


def measure(scratch: Path) -> Iterator[Figure]:
    for what, (strategy, limit) in _STRATEGIES.items():
        code = f"import vpanalyzer as vpa; vpa.rtp('job-9-6', strategy={strategy})"
        imports, megabytes = against_import(sys.executable, "-c", code, repeats=3)
        yield Figure(what, imports, "imports", at_most=limit)
        yield Figure("its memory", megabytes, "MB")

    env = gymnasium.make("vpanalyzer.gym:VideoPoker-v0")
    env.reset(seed=1)
    speed = _STEPS / seconds(partial(_play, env))
    yield Figure("Gymnasium steps, a reset for each", speed, "steps/s", at_least=20_000)


def _play(env: gymnasium.Env) -> None:
    for step in range(_STEPS):
        env.step(step % 32)
        env.reset()
