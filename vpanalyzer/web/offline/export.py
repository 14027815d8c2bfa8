"""Writing the static site.

The pages lie at the top. All else is in one folder that is named after its contents, so no page
can ever meet the scripts or the Python of another version.
"""

import base64
import hashlib
import json
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from vpanalyzer.errors import VpaError, needing_extra
from vpanalyzer.output_files import check_can_save_in, explaining, output_path, shown
from vpanalyzer.results import Progress

with needing_extra("web", "Exporting"):
    import jinja2  # noqa: F401

from vpanalyzer.web.offline.addresses import exported_address
from vpanalyzer.web.offline.runtime import runtime_files
from vpanalyzer.web.pages import PAGES, page
from vpanalyzer.web.site import Site, within

_OWN_NAMES = "vpa-site.txt"  # lists what an export put in its folder, for the next to replace
_SERVICE_WORKER = "service-worker.js"  # it looks after its own folder, so it must be at the top
_HERE = Path(__file__).parent

Files = dict[str, bytes]


def export(target: str, progress: Progress) -> Path:
    """The folder must be new, empty or an earlier export. Hidden entries, such as .git, stay."""
    if not target:
        raise VpaError("the name of the folder to export to is empty")
    folder = output_path(target)
    check_can_save_in(folder)
    with explaining("export to", folder):
        earlier = _earlier_export(folder)
    files = _site(runtime_files(progress))
    progress(0.9)
    with explaining("export to", folder):
        _place(files, folder, earlier)
    return folder


def _earlier_export(folder: Path) -> list[Path]:
    entries = list(folder.iterdir()) if folder.is_dir() else []
    if folder / _OWN_NAMES in entries:
        own = (folder / _OWN_NAMES).read_text("utf-8", "replace").splitlines()
        return [entry for entry in entries if entry.name in own]
    if any(not entry.name.startswith(".") for entry in entries):
        raise VpaError(f"{shown(folder)} has files that vpa did not export; name a new folder")
    return []


def _site(runtime: Files) -> Files:
    # Every host knows what .js is, and a browser runs no module that is sent as something else.
    own = {f"python/{name.replace('.mjs', '.js')}": content for name, content in runtime.items()}
    for folder in (_HERE.parent / "static", _HERE / "static"):
        own |= {file.name: file.read_bytes() for file in sorted(folder.iterdir())}
    version = hashlib.sha256(repr([*map(_integrity, own.values())]).encode()).hexdigest()[:12]
    static = f"vpa-{version}"
    service_worker, manifest = own.pop(_SERVICE_WORKER), own.pop("manifest.json")
    files = {f"{static}/{name}": content for name, content in own.items()}
    files["manifest.json"] = manifest.replace(b"STATIC", static.encode())
    listed = {"version": version, "files": {name: _integrity(files[name]) for name in files}}
    python_bytes = sum(len(runtime[name]) for name in runtime if name.endswith((".zip", ".wasm")))
    with within(Site(exported_address, static, "exported_head.html", version, python_bytes)):
        pages = {exported_address(path): page(path).encode() for path in PAGES}
    contents = json.dumps(json.dumps(listed | {"pages": list(pages)})).encode()
    return files | pages | {_SERVICE_WORKER: service_worker.replace(b'"CONTENTS"', contents)}


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _place(files: Files, folder: Path, earlier: list[Path]) -> None:
    """All is written before anything is moved, and a failure moves everything back."""
    names = [*dict.fromkeys(name.partition("/")[0] for name in files), _OWN_NAMES]
    for name in names:
        if (folder / name).exists() and folder / name not in earlier:
            raise VpaError(f"{shown(folder / name)} is in the way, and vpa did not export it")
    with ExitStack() as unmaking:
        if not folder.exists():
            folder.mkdir(parents=True)
            unmaking.callback(folder.rmdir)
        with TemporaryDirectory(prefix=".vpa-", dir=folder) as scratch, ExitStack() as undoing:
            for name, content in (files | {_OWN_NAMES: "\n".join(names).encode()}).items():
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(content)
            moves = [(entry, Path(scratch, f"{entry.name}.old")) for entry in earlier]
            for source, target in moves + [(Path(scratch, name), folder / name) for name in names]:
                source.rename(target)
                undoing.callback(target.rename, source)
            undoing.pop_all()
        unmaking.pop_all()
