"""A file that was saved with a release opens whole, and means what it meant there.

saved/ has a folder for each released commit. That release wrote its files, but for those with
`typed` or `no-format-line` in their names, and gave the meanings in meanings.json.
"""

import json
import shutil

import pytest

from tests.common import CARDS
from tests.contract.meanings import READERS, SAVED, meaning

FILES = sorted(file for file in SAVED.glob("*/*") if file.suffix in READERS)


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_a_saved_file_keeps_its_meaning(file):
    then = json.loads((file.parent / "meanings.json").read_text(encoding="utf-8"))
    assert meaning(file) == then[file.name]


@pytest.mark.parametrize("release", ["90826ad", "6177f78"])
def test_no_saved_file_is_lost(release):
    then = json.loads((SAVED / release / "meanings.json").read_text(encoding="utf-8"))
    assert set(then) == {file.name for file in FILES if file.parent.name == release}


def test_a_saved_history_brings_back_its_missed_deals(cli):
    shutil.copy(SAVED / "6177f78" / "history.sqlite", "saved.db")
    line = "train job-9-6 --review --history saved.db --strategy"
    done = cli(line, SAVED / "6177f78" / "job-9-6.typed.txt", stdin="all\n" * 6)
    rows = [row.split() for row in done.out.splitlines()]
    dealt = [row for row in rows if len(row) == 5 and set(row) <= set(CARDS)]
    # The lesson's five mistakes, and the deal that had a hint.
    missed = ["3566T", "3567K", "2778K", "7788Q", "3568J", "2459J"]
    assert sorted(sorted(card[0] for card in hand) for hand in dealt) == sorted(map(sorted, missed))
