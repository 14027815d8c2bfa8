"""`python -m tests.contract.record`: pin a release. Run it once, on the commit that is released."""

import json
import tempfile
from contextlib import chdir
from pathlib import Path

import vpanalyzer as vpa
from tests.contract import cases, observing


def record():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        observing.set_up(Path(folder))
        pins = {
            "names": {"all": vpa.__all__},
            "signatures": observing.signatures(),
            "flags": observing.flags(),
            "commands": {
                observing.case_name(line): observing.command(line)
                for line in (*cases.COMMANDS, *cases.GROWING_COMMANDS)
            },
            "written": {line: observing.written(line) for line in cases.WRITTEN},
            "calls": {name: observing.call(name) for name in cases.CALLS},
        }
    # A line for each case. Mode "x" keeps a released file from being written over.
    with (observing.HERE / f"release-{vpa.__version__}.jsonl").open("x", encoding="utf-8") as file:
        for kind, pinned in pins.items():
            for case, seen in pinned.items():
                print(json.dumps({"kind": kind, "case": case, "seen": seen}), file=file)


if __name__ == "__main__":
    record()
