"""A real Dask scheduler and two workers, on loopback."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from distributed import LocalCluster

import vpanalyzer as vpa
from tests.common import ROOT

HANDS = 10_000_000
PATIENCE = "vpanalyzer.montecarlo.cluster.PATIENCE_SECONDS"
# A scheduler, or given its address a worker, with nothing to restart it.
MACHINE = """
import asyncio, sys
from distributed import Scheduler, Worker
{prelude}
async def serve():
    here = dict(host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0")
    node = Worker(sys.argv[1], nthreads=1, **here) if sys.argv[1:] else Scheduler(port=0, **here)
    async with node:
        print(node.address, flush=True)
        await node.finished()
asyncio.run(serve())
"""
NOT_INSTALLED = """
class Hider:
    def find_spec(self, name, *_):
        if name == "vpanalyzer":
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Hider())
"""


def empty_cluster():
    return LocalCluster(
        n_workers=0,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    )


def test_a_killed_worker_changes_no_count(machine, address, cli):
    victim, _ = machine(address)
    machine(address)
    progress = after_one_batch(victim.kill)
    result = vpa.simulate("fpdw", hands=HANDS, seed=3, scheduler=address, progress=progress)
    assert victim.poll() is not None
    assert result == vpa.simulate("fpdw", hands=HANDS, seed=3, jobs=1)

    line = "simulate fpdw --versus nsud --hands 1e5 --seed 3 -f json"
    assert cli(f"{line} --scheduler {address}").json == cli(line).json


@pytest.fixture
def short_wait_for_workers(monkeypatch):
    """A fast clock. Less patience would also cut off the answers of a busy scheduler."""
    clock = SimpleNamespace(monotonic=lambda: 30 * time.monotonic(), sleep=time.sleep)
    monkeypatch.setattr("vpanalyzer.montecarlo.cluster.time", clock)


def test_a_scheduler_that_is_gone_or_has_no_workers(cli, monkeypatch, short_wait_for_workers):
    with empty_cluster() as empty:
        line = f"simulate fpdw --scheduler {empty.scheduler_address}"
        cli(line).refused("no workers")
    monkeypatch.setattr(PATIENCE, 0.2)
    cli(line).refused("cannot reach")


@pytest.fixture
def machine(tmp_path):
    started = []

    def start_one(*scheduler, prelude=""):
        command = [sys.executable, "-c", MACHINE.format(prelude=prelude), *scheduler]
        command_env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        process = subprocess.Popen(
            command, cwd=ROOT, env=command_env, stdout=subprocess.PIPE, text=True
        )
        started.append(process)
        return process, process.stdout.readline().strip()

    yield start_one
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def address():
    """Of a scheduler in this process, with no workers."""
    with empty_cluster() as empty:
        yield empty.scheduler_address


def after_one_batch(action):
    """A `progress` that acts once."""
    actions = [action]
    return lambda done: actions and actions.pop()()


def endless(address, action):
    progress = after_one_batch(action)
    return vpa.simulate(
        "job-9-6", hands=1e12, seed=3, scheduler=address, progress=progress, keep_partial=True
    )


def test_the_last_worker_dying_keeps_the_result_so_far(machine, address, short_wait_for_workers):
    worker, _ = machine(address)
    result = endless(address, worker.kill)
    assert (result.partial, "lost its last worker" in result.failure) == (True, True)
    assert result.rows == vpa.simulate("job-9-6", hands=result.hands, seed=3).rows


def test_the_scheduler_dying_prints_the_result_so_far(machine, cli, monkeypatch, caplog):
    scheduler, address = machine()
    machine(address)
    bar = nullcontext(after_one_batch(scheduler.kill))
    monkeypatch.setattr("vpanalyzer.cli.money.progress_bar", lambda label: bar)
    done = cli(f"simulate job-9-6 --hands 1e12 --scheduler {address}")
    done.refused("lost the Dask scheduler", address)
    assert "partial" in done.out
    assert [record.message for record in caplog.records] == []


def test_a_scheduler_without_the_package_is_named(machine, cli):
    _, address = machine(prelude=NOT_INSTALLED)
    machine(address)
    done = cli(f"simulate job-9-6 --scheduler {address}")
    done.refused(f"scheduler at '{address}' does not have vpanalyzer")


def test_a_worker_with_other_code_and_the_same_version_number(machine, address, cli, tmp_path):
    copy = shutil.copytree(ROOT / "vpanalyzer", tmp_path / "other" / "vpanalyzer")
    with (copy / "montecarlo" / "dealer.py").open("a") as file:
        file.write("CHANGED = True\n")
    other_code = f"sys.path.insert(0, {str(copy.parent)!r})"
    machine(address)
    result = endless(address, lambda: machine(address, prelude=other_code))
    assert "joined during the run has another version" in result.failure
    cli(f"simulate job-9-6 --scheduler {address}").refused("worker at", "another version")
