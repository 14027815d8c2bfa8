"""`python -m benchmarks [GROUP...]`: measure, print a table, and exit 1 if a target is missed."""

import compileall
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import vpanalyzer
from benchmarks.harness import import_seconds

GROUPS = (
    "exact",
    "catalog",
    "features",
    "functions",
    "simulation",
    "money",
    "aims",
    "makers",
    "sidegames",
    "web",
    "offline",
    "charts",
    "all_charts",
)


def main() -> int:
    # An installed package has its bytecode; a checkout may not.
    compileall.compile_dir(Path(vpanalyzer.__file__).parent, quiet=1)
    print(f'python -c "import numpy": {import_seconds():.3f} s\n')
    print("| What | Measured | Target |\n|---|---:|---:|")
    missed = False
    for group in sys.argv[1:] or GROUPS:
        with tempfile.TemporaryDirectory() as scratch:
            for figure in import_module(f"benchmarks.{group}").measure(Path(scratch)):
                bounds = (("≤", figure.at_most), ("≥", figure.at_least))
                target = "".join(f"{sign} {bound:,}" for sign, bound in bounds if bound is not None)
                value = f"{float(f'{figure.value:.3g}'):,.10g}"
                verdict = " MISSED" if figure.missed else ""
                print(f"| {figure.what} | {value} {figure.unit} | {target}{verdict} |", flush=True)
                missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
