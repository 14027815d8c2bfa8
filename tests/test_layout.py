"""The shape of the package."""

import ast
import pkgutil
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter

import vpanalyzer as vpa
from tests.common import ROOT
from vpanalyzer.readers.names.feature_names import built_in_kinds
from vpanalyzer.readers.typed_options import terms_of_features

PACKAGE = ROOT / "vpanalyzer"
# A part may import only from itself and the parts after it.
LAYERS = [
    *("__init__", "__main__", "cli", "web", "gym", "render", "training", "api", "features"),
    *("audit", "sidegames", "model", "montecarlo", "bankroll", "charts", "readers", "machine"),
    *("engine", "rules", "plots", "results", "output_files"),
    *("arguments", "combinatorics", "quantities", "cards", "errors"),
]
SOURCES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in PACKAGE.rglob("*.py")
}


@cache  # so that only the worker that runs these tests parses the package
def nodes_of(module):
    return list(ast.walk(ast.parse(SOURCES[module])))


def names_imported(node):
    if isinstance(node, ast.ImportFrom):
        assert node.level == 0, "imports are absolute"
        return [(node.module, alias.name) for alias in node.names]
    return [(alias.name, "") for alias in node.names] if isinstance(node, ast.Import) else []


def imports():
    """Each module, a module that it imports from, even in a function, and the name imported."""
    for module in SOURCES:
        for node in nodes_of(module):
            for path, name in names_imported(node):
                package, _, source = path.partition(".")
                inner = f"{source}.{name}".lstrip(".")
                # The commands reach the public names lazily, and anyone may read the version.
                is_lazy = not source and (part(module) == "cli" or name == "__version__")
                if package == "vpanalyzer" and not is_lazy:
                    yield module, inner if inner in SOURCES else source or "__init__", name


def part(module):
    return module.partition(".")[0]


def test_imports_point_down():
    for module, source, _ in imports():
        assert LAYERS.index(part(source)) >= LAYERS.index(part(module)), module
        assert (part(module), part(source)) != ("engine", "rules"), module


def test_there_is_no_import_circle():
    graph = TopologicalSorter()
    for module, source, _ in imports():
        graph.add(module.removesuffix(".__init__"), source)
    assert "errors" in list(graph.static_order())


def test_no_module_reaches_into_the_underscore_names_of_another():
    assert [(module, name) for module, _, name in imports() if name.startswith("_")] == []
    for module, nodes in SOURCES.items():
        defined = set(re.findall(r"(?:def |self\.|^ *)(_\w+)", SOURCES[module], re.MULTILINE))
        used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        private = {name for name in used if re.fullmatch(r"_[a-z]\w*", name)}
        assert private - defined <= {"_replace", "_fields", "_asdict", "_exit"}, module


def own_words():
    """Each feature's name, title, terms, figures and classes, as a command would spell them."""
    words = set(terms_of_features())
    for kind in built_in_kinds().values():
        words |= {kind.name, kind.name.replace("-", "_"), kind.title, kind.title.lower()}
        words |= set(kind.figures)
    features = (nodes_of(module) for module in SOURCES if part(module) == "features")
    classes = {node.name for nodes in features for node in nodes if isinstance(node, ast.ClassDef)}
    return words | {name for name in classes if name[0] != "_"}


def words_in_code(nodes):
    """Names and whole strings. A sentence of help may give a feature as an example."""
    for node in nodes:
        for field in ("id", "attr", "arg", "name", "value"):
            if isinstance(word := getattr(node, field, None), str):
                yield word


def test_no_command_asks_which_feature_it_has():
    commands = [
        name for name in SOURCES if part(name) in ("api", "training", "render", "cli", "web")
    ]
    words = own_words()
    assert len(words) > 3 * len(built_in_kinds()) > 0
    found = {(name, word) for name in commands for word in words & {*words_in_code(nodes_of(name))}}
    assert found <= {("training.coach", "levels")}  # the engine's, and not Multi-Strike's
    sources = {source for module, source, _ in imports() if module in commands}
    assert {source for source in sources if source.startswith("features.")} == set()


def test_no_template_or_script_asks_which_feature_it_has():
    files, words = [*PACKAGE.rglob("*.html"), *PACKAGE.rglob("*.js")], own_words()
    assert files
    for file in files:
        # Whole strings and the names of fields, as in Python.
        text = file.read_text(encoding="utf-8")
        assert words & set(re.findall(r"""(?<=["'])[\w -]+(?=["'])|(?<=\w\.)\w+""", text)) == set()


def test_a_plain_return_loads_no_feature_simulator_or_bankroll():
    program = "import sys, vpanalyzer; vpanalyzer.rtp('job-9-6'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "vpanalyzer.api.rtp" in loaded
    assert re.findall(r"vpanalyzer\.(?:features\.|montecarlo|bankroll)\S*", loaded) == []


def test_no_two_classes_share_a_name():
    names = [n.name for each in SOURCES for n in nodes_of(each) if isinstance(n, ast.ClassDef)]
    assert {name for name in names if names.count(name) > 1 and name[0] != "_"} == set()


def test_every_public_name_loads_and_no_module_hides_one():
    modules = {module.name for module in pkgutil.iter_modules(vpa.__path__)}
    assert not modules & set(vpa.__all__)
    assert all(getattr(vpa, name).__doc__ for name in vpa.__all__)


def test_a_type_checker_sees_every_public_name():
    assert {name for module, _, name in imports() if module == "__init__"} == set(vpa.__all__)


def test_only_their_own_commands_and_pages_use_the_side_games():
    users = {module for module, source, _ in imports() if part(source) == "sidegames"}
    outside = {module.rpartition(".")[2] for module in users if part(module) != "sidegames"}
    assert outside <= {"__init__", "sidegames"}


def test_only_the_audits_need_scipy_which_a_browser_lacks():
    def needs_scipy(node):
        return any(path.partition(".")[0] == "scipy" for path, _ in names_imported(node))

    assert {part(module) for module in SOURCES if any(map(needs_scipy, nodes_of(module)))} == {
        "audit"
    }
    users = {module for module, source, _ in imports() if part(source) == "audit"}
    assert set(map(part, users - {"render.pages.audit"})) <= {"__init__", "cli", "audit"}
