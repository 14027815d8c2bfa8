"""Run under Pyodide by compile.mjs, since only that Python can write its own bytecode."""

import py_compile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_READS_ITSELF = "vpanalyzer/__init__.py"
_NO_DOCSTRINGS = 2


def compile_zip(source: str, target: str) -> None:
    """The same files always give the same bytes, so that an unchanged site is no new version."""
    with ZipFile(source) as given, ZipFile(target, "w") as compiled:
        for name in given.namelist():
            content = given.read(name)
            if name.endswith(".py") and name != _READS_ITSELF:
                name, content = f"{name}c", _bytecode(name, content)
            compiled.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _bytecode(name: str, source: bytes) -> bytes:
    Path("module.py").write_bytes(source)
    undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
    # vpa reads some of its own docstrings, and numpy adds to its own.
    optimize = 0 if name.startswith(("vpanalyzer/", "numpy/")) else _NO_DOCSTRINGS
    py_compile.compile(
        "module.py", "module.pyc", name, doraise=True, optimize=optimize, invalidation_mode=undated
    )
    return Path("module.pyc").read_bytes()
