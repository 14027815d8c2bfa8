"""The exported site in Chromium: its size, how soon it answers, and its memory."""

import gzip
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import VPA, Figure
from benchmarks.web import HANDS
from tests.web.hosting import PHONE, hosting
from vpanalyzer.web.offline.addresses import exported_address
from vpanalyzer.web.offline.runtime import fetch_published
from vpanalyzer.web.pages import PAGES

STARTS = 5
USUAL = {
    "/hand": "?hand=AhQhTh6c4h",
    "/card/yours": "?chart=two+pair%0Ahigh+pair",
    "/card/changes": "?versus=job-8-5",
}
# The host does not give WebAssembly its type, and Pyodide alone would wait for it forever.
ALONE = """
import { loadPyodide } from "./pyodide.mjs";
const [plainFetch, headers] = [self.fetch, { "Content-Type": "application/wasm" }];
self.fetch = async (address) => new Response((await plainFetch(address)).body, { headers });
const wheel = fetch("numpy.zip").then((response) => response.arrayBuffer());
const python = await loadPyodide();
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
python.unpackArchive(await wheel, "zip", { extractDir });
python.runPython("import numpy");
postMessage("started");
"""
ALONE_PAGE = """<body><script>
const worker = new Worker("alone.js", { type: "module" });
worker.onmessage = () => (document.body.dataset.state = "answered");
</script>"""
# Resolves to the time, by the page's own clock, at which the answer is whole.
ANSWERED = """new Promise((resolve, reject) => {
    setTimeout(reject, 120000, new Error("no answer in two minutes"));
    new MutationObserver(() => {
        if (document.body.dataset.state === "answered") resolve(performance.now());
        if (document.body.dataset.state === "refused") reject(new Error(fault.textContent));
    }).observe(document.body, { attributeFilter: ["data-state"] });
})"""
ASKED = f"""async ([name, text]) => {{
    await new Promise((resolve) => setTimeout(resolve, 200)); // until the last answer is drawn
    const field = document.getElementsByName(name)[0];
    field.focus();
    field.value = text;
    field.dispatchEvent(new Event("input", {{ bubbles: true }}));
    await new Promise((resolve) => setTimeout(resolve));
    document.body.dataset.state = "typing"; // Enter then asks at once, with no pause for more
    const start = performance.now();
    field.form.requestSubmit();
    return await {ANSWERED} - start;
}}"""


def first_answer_ms(page: Page, address: str) -> float:
    page.goto(address, wait_until="domcontentloaded")
    return page.evaluate(ANSWERED)


def bare_sites(site: Path) -> None:
    """Pyodide and numpy alone: as they are published, and compiled as the export has them."""
    published, compiled = site.parent / "published", site.parent / "compiled"
    published.mkdir()
    fetch_published(published).rename(published / "numpy.zip")
    shutil.copytree(published, compiled)
    [python] = site.glob("*/python")
    shutil.copy(python / "python_stdlib.zip", compiled)
    with ZipFile(python / "packages.zip") as every, ZipFile(compiled / "numpy.zip", "w") as numpy:
        for entry in every.infolist():
            if entry.filename.startswith("numpy"):
                numpy.writestr(entry, every.read(entry))
    for folder in (published, compiled):
        (folder / "alone.js").write_text(ALONE)
        (folder / "index.html").write_text(ALONE_PAGE)


def starts(browser: Browser, address: str) -> Iterator[Figure]:
    times: dict[str, list[float]] = {"vpa": [], "published": [], "compiled": []}
    for _ in range(STARTS):
        for name, own in times.items():
            with browser.new_context(**PHONE) as context:
                own.append(first_answer_ms(context.new_page(), f"{address}../{name}/"))
    ours, published, compiled = map(statistics.median, times.values())
    yield Figure("The first answer of a first visit", ours / 1000, "s")
    yield Figure(
        "that, over starting Pyodide and numpy as published", ours / published, "times", 1.3
    )
    yield Figure("or over starting them compiled, as here", ours / compiled, "times")


def warm_answers(browser: Browser, address: str) -> Iterator[Figure]:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        first_answer_ms(page, f"{address}hand.html")
        page.wait_for_selector("#works-offline", state="attached")
        hands = [page.evaluate(ASKED, ["hand", hand]) for hand in HANDS]
        yield Figure("A hand", statistics.median(hands), "ms", at_most=50)
        first_answer_ms(page, address)
        royals = [["pay.5.royal flush", str(4005 + 5 * step)] for step in range(15)]
        pays = [page.evaluate(ASKED, royal) for royal in royals]
        yield Figure("A changed pay", statistics.median(pays), "ms", at_most=600)


def peak_megabytes(browser: Browser, address: str) -> float:
    """Of the process that draws the tab and runs its worker. This needs Linux."""
    with browser.new_context(**PHONE) as context:
        first_answer_ms(context.new_page(), address)
        peaks = [
            int(line.split()[1]) / 1e3
            for child in psutil.Process().children(recursive=True)
            if "--type=renderer" in " ".join(child.cmdline())
            for line in Path(f"/proc/{child.pid}/status").read_text().splitlines()
            if line.startswith("VmHWM")
        ]
    return max(peaks)


def measure(scratch: Path) -> Iterator[Figure]:
    site = scratch / "sites" / "vpa"
    subprocess.run([VPA, "web", "--export", site], check=True, capture_output=True)
    size = sum(len(gzip.compress(file.read_bytes())) for file in site.rglob("*") if file.is_file())
    yield Figure("The whole site, compressed", size / 1e6, "MB", at_most=15)
    bare_sites(site)
    with hosting(site) as address, sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        yield from starts(browser, address)
        yield from warm_answers(browser, address)
        alone = peak_megabytes(browser, f"{address}../compiled/")
        peaks = {
            path: peak_megabytes(browser, address + exported_address(path) + USUAL.get(path, ""))
            for path in PAGES
        }
    yield Figure("Memory for Pyodide and numpy alone", alone, "MB")
    yield Figure("for the Game page", peaks["/"], "MB", at_most=400)
    largest = max(peaks, key=peaks.__getitem__)
    yield Figure(f"for the page that needs most, `{largest}`", peaks[largest], "MB", at_most=400)
