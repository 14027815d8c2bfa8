"""What a saved file means to whichever version of vpa is imported, as JSON's own types."""

import io
import json
import shutil
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import vpanalyzer as vpa
from vpanalyzer.cli.main import main

SAVED = Path(__file__).parent / "saved"


def printed(*words):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main([str(word) for word in words])
    assert status in (0, 1), err.getvalue()  # 1 is an audit that found faults
    return out.getvalue()


def of_paytable(file):
    game, result = vpa.load(file), vpa.rtp(file)
    bets = [game.with_coins(coins) for coins in range(1, game.max_coins + 1)]
    return {
        "name": game.name,
        "wild": list(game.wild),
        "jokers": game.jokers,
        "coins": game.coins,
        "pays": {row: " ".join(str(bet.pays[row]) for bet in bets) for row in game.pays},
        "lines": result.lines,
        "rtp": f"{result.rtp:.10f}",
    }


def of_chart(file):
    """A chart's file name starts with the id of its game."""
    result = vpa.strategy(file.name.split(".")[0], check=file)
    return {
        "rtp": str(result.rtp_exact),
        "chance of each rule": " ".join(f"{line.probability:.8f}" for line in result.lines),
    }


def of_history(file):
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(file, folder)  # a later version may upgrade the file that it opens
        stats = json.loads(printed("train", "--stats", "--history", copy, "-f", "json"))

    def line(figures, *keys):
        return " | ".join(str(figures[key]) for key in keys) + f" | {figures['cost']:.8f}"

    return {
        "all": line(stats, "hands", "accuracy", "due"),
        "days": [line(day, "day", "hands", "accuracy") for day in stats["days"]],
        "rules": [line(rule, "game", "rule", "hands", "mistakes") for rule in stats["rules"]],
    }


READERS = {".toml": of_paytable, ".txt": of_chart, ".sqlite": of_history}


def meaning(file):
    return READERS[file.suffix](file)
