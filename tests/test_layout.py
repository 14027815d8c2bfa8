"""The shape of the package."""

import ast
import pkgutil

import vpanalyzer as vpa
from tests.common import ROOT

# A part may import only from itself and the parts after it.
LAYERS = [
    *("__init__", "__main__", "cli", "render", "reporting", "training", "audit", "sidegames"),
    *("api", "analysis", "model", "montecarlo", "bankroll", "charts", "readers", "engine", "rules"),
    *("results", "arguments", "combinatorics", "quantities", "cards", "errors"),
]


def imports_by_part():
    for path in (ROOT / "vpanalyzer").rglob("*.py"):
        part = path.relative_to(ROOT / "vpanalyzer").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("vpanalyzer."):
                yield part, node.module.split(".")[1], path


def test_imports_point_down():
    for part, imported, path in imports_by_part():
        assert LAYERS.index(imported) >= LAYERS.index(part), path
        assert (part, imported) != ("engine", "rules"), path


def test_every_public_name_loads_and_no_module_hides_one():
    modules = {module.name for module in pkgutil.iter_modules(vpa.__path__)}
    assert not modules & set(vpa.__all__)
    assert all(getattr(vpa, name).__doc__ for name in vpa.__all__)


def test_only_its_own_commands_and_plot_use_the_side_games():
    users = {path.name for part, used, path in imports_by_part() if used == "sidegames" != part}
    assert users <= {"__init__.py", "affinity.py", "rank.py", "squares.py", "plots.py"}
