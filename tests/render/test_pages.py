"""Pages, and their layout as text."""

import subprocess
import sys

import pytest

import vpanalyzer as vpa
from vpanalyzer.render.formats import Grid, facts, markdown_text, plain_text
from vpanalyzer.render.pages.ev import ev_page
from vpanalyzer.render.pages.parts import PageStyle

GRID = Grid(["Name", "Pay"], [["007", "1.50"], ["a|*b*", "1e3"], ["True", ""]], "<>")


def test_cells_stay_text():
    assert plain_text([GRID]) == "Name    Pay\n007    1.50\na|*b*   1e3\nTrue\n"


def test_markdown_is_aligned_and_escaped():
    assert markdown_text([GRID]).splitlines() == [
        "| Name     |  Pay |",
        "| ---      | ---: |",
        "| 007      | 1.50 |",
        r"| a\|\*b\* |  1e3 |",
        "| True     |      |",
    ]


def test_labels_keep_their_indent():
    assert plain_text([facts(("  deal", "2"), ("All", "19"))]) == "  deal  2\nAll     19\n"


def test_a_table_may_have_no_rows():
    assert plain_text([Grid(["A", "B"], [], "<")], bold=True) == "\x1b[1mA  B\x1b[0m\n"


@pytest.mark.parametrize(("symbols", "hold"), [(False, "Ah Qh Th"), (True, "A♥ Q♥ T♥")])
def test_the_style_picks_the_suits(symbols, hold):
    page = ev_page(vpa.ev("Ah Qh Th 6c 4h"), PageStyle(symbols=symbols))
    assert page[1].rows[0][1] == hold


def test_pages_load_no_front_end():
    script = """
import importlib, pkgutil, sys
from vpanalyzer.render import pages
for module in pkgutil.iter_modules(pages.__path__, "vpanalyzer.render.pages."):
    importlib.import_module(module.name)
print(*{"click", "numpy", "vpanalyzer.cli"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
