"""The Python that a browser runs: Pyodide, and vpa with the packages that it needs."""

import hashlib
import importlib.metadata
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from vpanalyzer.errors import VpaError
from vpanalyzer.readers import FOLDER as CATALOG
from vpanalyzer.results import Progress

# To move to another Pyodide, change all of these, and run the tests marked `offline`.
_PYODIDE = "pyodide@314.0.8"
_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_NUMPY = "numpy==2.6.0"
_NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
_FOR_PYODIDE = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
    "package.json",  # it names the licence
)
_PURE_PACKAGES = ("jinja2", "markupsafe", "chardet")  # copied as they are installed here
_UNUSED_FOLDERS = {
    *("..", "__pycache__", "tests", "testing", "f2py", "include"),
    *("cli", "audit", "sidegames", "server", "static"),  # of vpa
}
_UNUSED_SUFFIXES = {".pyi", ".pxd", ".a", ".pyd"}
_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent.parent


def runtime_files(progress: Progress) -> dict[str, bytes]:
    """Pyodide's own files, and `packages.zip`, to be unpacked into its site-packages."""
    node = _program("node")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _pack(fetch_published(folder), folder / "packages.zip")
        progress(0.2)
        # A phone would take several times as long to start if it had to compile all this itself.
        zips = ("python_stdlib.zip", "packages.zip")
        _run("compile Python with node", folder, node, str(_HERE / "compile.mjs"), *zips)
        return {name: (folder / name).read_bytes() for name in (*_PYODIDE_FILES, "packages.zip")}


def fetch_published(folder: Path) -> Path:
    """Puts Pyodide's files in the folder, with the wheel of numpy that it returns."""
    _run(f"get {_PYODIDE} with npm", folder, _program("npm"), "pack", _PYODIDE)
    with tarfile.open(_checked(folder, "*.tgz", _PYODIDE_SHA256)) as archive:
        for name in _PYODIDE_FILES:
            packed = archive.extractfile(f"package/{name}")
            assert packed
            (folder / name).write_bytes(packed.read())
    pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
    _run(f"get {_NUMPY} with pip", folder, *pip, *_FOR_PYODIDE, _NUMPY)
    return _checked(folder, "*.whl", _NUMPY_SHA256)


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise VpaError(f"exporting needs {name}, which is not on PATH; install Node.js 20 or later")
    return path


def _run(purpose: str, folder: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_words = [f"\n  {line[:200]}" for line in done.stderr.splitlines()[-8:]]
        raise VpaError(f"cannot {purpose}, which says:{''.join(last_words)}")


def _checked(folder: Path, pattern: str, sha256: str) -> Path:
    [file] = folder.glob(pattern)
    if hashlib.sha256(file.read_bytes()).hexdigest() != sha256:
        raise VpaError(
            f"the {file.name} that was fetched is not the published one: its SHA-256 differs. "
            "Check which registry npm and pip use"
        )
    return file


def _pack(numpy_wheel: Path, target: Path) -> None:
    with ZipFile(numpy_wheel) as wheel, ZipFile(target, "w") as packages:
        for name in filter(_is_used, wheel.namelist()):
            packages.writestr(name, wheel.read(name))
        for name, file in sorted(dict(_installed_files()).items()):
            if file.is_file() and _is_used(name) and file.suffix != ".so":
                packages.writestr(name, file.read_bytes())


def _installed_files() -> Iterator[tuple[str, Path]]:
    for package in _PURE_PACKAGES:
        for file in importlib.metadata.files(package) or ():
            yield file.as_posix(), Path(file.locate())
    for name, folder in (("vpanalyzer", _PACKAGE), ("vpanalyzer/paytables", CATALOG)):
        for path in folder.rglob("*"):
            yield f"{name}/{path.relative_to(folder).as_posix()}", path


def _is_used(name: str) -> bool:
    path = Path(name)
    is_code = not path.parts[0].endswith(".dist-info")
    is_unused = path.suffix in _UNUSED_SUFFIXES or not _UNUSED_FOLDERS.isdisjoint(path.parts)
    return not name.endswith("/") and not is_unused and (is_code or "licen" in name.lower())
