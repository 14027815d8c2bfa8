"""A real Dask scheduler and two workers, on loopback."""

import os
import signal

import pytest
from distributed import Client, LocalCluster

import vpanalyzer as vpa
from vpanalyzer.montecarlo import workers

HANDS = 40_000_000


def start(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    )


@pytest.fixture
def cluster():
    with start(2) as started:
        yield started


def test_a_killed_worker_changes_no_count(cluster, cli):
    with Client(cluster, set_as_default=False) as client:
        victims = list(client.run(os.getpid).values())

    def kill_one(done):
        if done > 0.2 and len(victims) == 2:
            os.kill(victims.pop(), signal.SIGKILL)

    address = cluster.scheduler_address
    result = vpa.simulate("fpdw", hands=HANDS, seed=3, scheduler=address, progress=kill_one)
    assert len(victims) == 1
    assert result == vpa.simulate("fpdw", hands=HANDS, seed=3, jobs=2)

    line = "simulate fpdw --hands 1e5 --seed 3 -f json"
    assert cli(f"{line} --scheduler {address}").json == cli(line).json


def test_a_scheduler_that_is_gone_or_has_no_workers(cli, monkeypatch):
    monkeypatch.setattr(workers, "_SECONDS_TO_CONNECT", 1)
    with start(0) as empty:
        line = f"simulate fpdw --scheduler {empty.scheduler_address}"
        cli(line).refused("no workers")
    cli(line).refused("cannot reach")
