import gc
import io
import json
import os
import shlex
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from vpanalyzer.cli.main import main

# The tests already fill every core, and BLAS threads would only wait for one another.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# For the workers: glibc would hand each large array back, and then fault its pages in again.
os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(1 << 28))
os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(1 << 29))
# Or else each of the programs that the tests start would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Tests that ask about every deal make millions of small lists, and each sweep visits all of pytest.
gc.set_threshold(200_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")


def pytest_configure():
    import numpy as np  # only now, since it reads the setting above

    from tests import remembering

    # Wherever a block's rows are shorter than its buffer, numpy copies them into that.
    np.setbufsize(1024)
    remembering.start()


def pytest_sessionfinish():
    """Or pytest sweeps all that is remembered later, when a worker has only 5 s left to end."""
    gc.freeze()


# The longest files, so that no worker starts one when the others have nearly finished.
FIRST = (
    "tests/web/",
    "tests/test_options.py",
    "tests/test_docs.py",
    "tests/model/",
    "tests/reference/",
    "tests/audit/test_evaluator.py",
    "tests/contract/",
    "tests/montecarlo/",
    "tests/rules/test_new_rows.py",
    "tests/charts/",
    "tests/api/",
    "tests/readers/",
)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in FIRST])


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refused(self, *words):
        """Assert the manners of bad input: status 2, and one message that holds the words."""
        assert self.status == 2, self
        assert f"\n{self.err}".count("\nError: ") == 1, self.err
        for word in words:
            assert word.lower() in self.err.lower(), self.err


@pytest.fixture(autouse=True)
def own_data_folder(monkeypatch, tmp_path_factory):
    """So that no test adds to the history of whoever runs it."""
    folder = tmp_path_factory.getbasetemp() / "data"
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: folder)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run `vpa` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([*shlex.split(line), *map(str, more)])
        return Finished(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def exported_site(tmp_path_factory):
    """The folder of a real export, for the tests that are marked `offline`."""
    folder = tmp_path_factory.mktemp("host") / "games" / "vpa"
    assert main(["web", "--export", str(folder)]) == 0
    return folder
