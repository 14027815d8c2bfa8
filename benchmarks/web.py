"""`vpa web` on loopback: how soon a warm server answers, and how it bears eight clients."""

import json
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import psutil

from benchmarks.harness import VPA, Figure, import_seconds, seconds

CLIENTS, LOAD_SECONDS = 8, 30
HANDS = [f"A{suit} Q{suit} {rank}c 6d 4s" for suit in "hsdc" for rank in "235789TJK"]

Question = tuple[str, dict[str, str]]  # a path and its fields


def edit(royal: int) -> Question:
    return "", {"game": "job-9-6", "pay.5.royal flush": str(royal)}


def answer(address: str, question: Question) -> str:
    path, query = question[0], urlencode(question[1])
    request = (f"{address}{path}?{query}",) if "api" in path else (address + path, query.encode())
    with urlopen(*request) as response:
        text = response.read().decode()
    if '"Refusal"' in text:
        raise RuntimeError(text)
    return "".join(line for line in text.splitlines() if '"Working"' not in line)


def median_ms(address: str, questions: list[Question]) -> float:
    return 1000 * statistics.median(seconds(lambda q=q: answer(address, q)) for q in questions)


def megabytes(server: psutil.Process) -> float:
    return sum(each.memory_info().rss for each in (server, *server.children())) / 1e6


def under_load(address: str, server: psutil.Process) -> Iterator[Figure]:
    questions = [
        question
        for number, hand in enumerate(HANDS)
        for question in (
            ("hand", {"hand": hand}),
            ("api/ev", {"game": "fpdw", "hand": hand}),
            edit(6000 + 5 * number),
            ("api/rtp", {"game": ("nsud", "ddb-9-6")[number % 2]}),
        )
    ]
    alone = [(question, answer(address, question)) for question in questions]
    end = time.monotonic() + LOAD_SECONDS

    def client(number: int) -> list[bool]:
        agreed, start = [], number * len(alone) // CLIENTS + number
        for question, expected in cycle(alone[start:] + alone[:start]):
            if time.monotonic() > end:
                break
            try:
                agreed.append(answer(address, question) == expected)
            except (OSError, RuntimeError):
                agreed.append(False)
        return agreed

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients, memory = pool.map(client, range(CLIENTS)), []
        while time.monotonic() < end:
            memory.append(megabytes(server))
            time.sleep(0.5)
        agreed = [each for answers in clients for each in answers]
    third = len(memory) // 3
    middle, last = statistics.median(memory[third:-third]), statistics.median(memory[-third:])
    yield Figure(f"{CLIENTS} clients for {LOAD_SECONDS} s", len(agreed), "answers")
    yield Figure("errors, or answers unlike a lone client's", agreed.count(False), "", at_most=0)
    yield Figure("memory of the server and its workers, last 10 s", last, "MB")
    yield Figure("that, over the 10 s before", last / middle, "times", at_most=1.05)


def measure(scratch: Path) -> Iterator[Figure]:
    numpy_ms = 1000 * import_seconds()
    command = [VPA, "web", "--port=0", "--no-browser", "--no-history"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().decode().strip()
            json.loads(answer(address, ("api/ev", {"hand": HANDS[0]})))
            hand = median_ms(address, [("hand", {"hand": hand}) for hand in HANDS])
            yield Figure("The Hand page's answer, warm", hand, "ms", at_most=50)
            yield Figure("the same", hand / numpy_ms, "imports")
            edited = median_ms(address, [edit(4005 + 5 * step) for step in range(25)])
            yield Figure("The Game page's answer to a new pay, warm", edited, "ms", at_most=200)
            yield Figure("the same", edited / numpy_ms, "imports")
            yield from under_load(address, psutil.Process(server.pid))
        finally:
            server.terminate()
