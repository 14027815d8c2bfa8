"""The Python of the exported site, run in Node, gives the figures that this Python gives."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.pyodide.questions import QUESTIONS, answer

pytestmark = pytest.mark.offline

# Exact figures are text or whole numbers, and must be equal. Floats are added in another order.
ROUNDING = 1e-9
LOOSER = {
    # The holds for a score are chosen in 32-bit floats.
    **dict.fromkeys(("tournament", "field", "holds for a goal"), 1e-6),
    # Versions of numpy draw different binomial samples from one seed.
    **{name: 1e-2 for name in QUESTIONS if name.startswith("spin-poker")},
}


@pytest.fixture(scope="module")
def asked_in_pyodide(exported_site):
    """Waits only for the answer that is wanted, so that the two Pythons work side by side."""
    [packages] = exported_site.rglob("packages.zip")
    command = ["node", "--experimental-detect-module", Path(__file__).with_name("ask.mjs")]
    with subprocess.Popen(command, cwd=packages.parent, stdout=subprocess.PIPE) as node:
        replies = map(json.loads, node.stdout)
        yield lambda name: next(reply for reply in replies if reply["name"] == name)
        node.kill()


@pytest.mark.parametrize("name", QUESTIONS)
def test_pyodide_gives_the_same_answer(name, asked_in_pyodide):
    def roughly(number):
        return pytest.approx(float(number), rel=LOOSER.get(name, ROUNDING), abs=1e-10)

    here, there = json.loads(answer(name), parse_float=roughly), asked_in_pyodide(name)
    assert "error" not in there, there["error"]
    assert json.loads(there["answer"]) == here
