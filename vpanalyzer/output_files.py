"""Writing a file whole or not at all, and never over an input."""

import errno
import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from vpanalyzer.errors import VpaError, quoted

_LONGEST_NAME_SHOWN = 200
_PATIENCE = 30  # seconds to wait for another run
_CAUSES = {
    errno.ENOENT: "its folder does not exist",
    errno.EISDIR: "it is a directory",
    errno.ELOOP: "its symbolic links form a loop",
    errno.EBADF: "it is not open for writing",
}


def shown(target: str | os.PathLike[str]) -> str:
    """A file's name for a message."""
    return quoted(target, _LONGEST_NAME_SHOWN)


def output_path(target: str | os.PathLike[str]) -> Path:
    """As in a shell, a ~ that names no user is an ordinary character."""
    if "\0" in str(target):
        raise VpaError(f"cannot write {shown(target)}: a name cannot hold a null character")
    return Path(os.path.expanduser(target))  # noqa: PTH111 (Path.expanduser raises there)


def refuse_overwriting(target: str | os.PathLike[str], inputs: Iterable[object]) -> None:
    path = output_path(target)
    for source in inputs:
        if not isinstance(source, str | os.PathLike):
            continue
        try:
            found = os.fstat(0) if source == "-" else output_path(source).stat()
            same = path.is_file() and os.path.samestat(found, path.stat())
        except (OSError, ValueError):
            continue
        if same:
            raise VpaError(f"{target} is an input of this command; write to another file")


@contextmanager
def explaining(action: str, target: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror)
        raise VpaError(f"cannot {action} {shown(target)}: {cause}") from None
    except UnicodeEncodeError:
        raise VpaError(f"cannot {action} {shown(target)}: this system cannot spell it") from None


def _mode(path: Path) -> int | None:
    """The kind and permissions of what is at `path`, or None if nothing is there yet."""
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def _descriptor(path: Path) -> int | None:
    """The open file that a name such as /dev/stdout or /dev/fd/3 stands for."""
    _mode(path)  # raises on a loop of links, which the walk below would never leave
    while True:
        if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
            return int(path.name)
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()


@contextmanager
def _partial_beside(path: Path) -> Iterator[Path]:
    partial = path.with_name(f".vpa-{os.urandom(6).hex()}.part")
    try:
        yield partial
    finally:
        with suppress(OSError):
            partial.unlink()


def check_writable(target: str | os.PathLike[str]) -> None:
    """Refuse now what `writing` would refuse after the work. This leaves nothing behind."""
    if target == "":
        raise VpaError("the name of an output file is empty")
    path = output_path(target)
    with explaining("write", target):
        if (descriptor := _descriptor(path)) is not None:
            os.write(descriptor, b"")
            return
        mode = _mode(path)
        if os.fspath(target).endswith(("/", os.sep)) or (mode and stat.S_ISDIR(mode)):
            raise OSError(errno.EISDIR, "")
        if mode and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
        if mode is None or stat.S_ISREG(mode):
            with _partial_beside(path.resolve()) as partial:
                partial.touch()


def make_folder(folder: Path) -> None:
    with explaining("make the folder", folder):
        mode = _mode(folder)
        if mode and not stat.S_ISDIR(mode):
            raise OSError(errno.EEXIST, "a file has that name")
        folder.resolve().mkdir(parents=True, exist_ok=True)


@contextmanager
def writing(target: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the name `target` only once it is complete."""
    path = output_path(target)
    with explaining("write", target):
        mode = _mode(path)
        if (descriptor := _descriptor(path)) is not None:
            # To open it again by name would empty a file that the shell opened with >>.
            with open(descriptor, "wb", closefd=False) as file:
                yield file
        elif mode and not stat.S_ISREG(mode):  # a device or a pipe cannot be replaced
            with path.open("wb") as file:
                yield file
        else:
            with _partial_beside(path.resolve()) as partial:
                with partial.open("xb") as file:
                    yield file
                if mode:
                    partial.chmod(mode)
                partial.replace(path.resolve())


def encoded(chunks: str | Iterable[str]) -> Iterator[bytes]:
    for chunk in [chunks] if isinstance(chunks, str) else chunks:
        yield chunk.encode(errors="replace")  # it may quote a file name that is not UTF-8


def write_text(target: str | os.PathLike[str], chunks: str | Iterable[str]) -> None:
    with writing(target) as file:
        file.writelines(encoded(chunks))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One run at a time gets in. Making a folder is atomic on every system, and on shared disks."""
    lock, deadline = folder / ".vpa-lock", time.monotonic() + _PATIENCE
    with explaining("write in", folder):
        while True:
            with suppress(FileExistsError):
                lock.mkdir()
                break
            if time.monotonic() > deadline:
                raise OSError(
                    errno.EBUSY, f"another vpa is writing there; if none is, remove {shown(lock)}"
                )
            time.sleep(0.02)
    try:
        yield
    finally:
        lock.rmdir()


def check_can_save_in(folder: Path) -> None:
    """Refuse now what `save_without_replacing` would refuse. This leaves nothing behind."""
    with explaining("save in", folder):
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise OSError(errno.ENOTDIR, f"{shown(nearest)} is not a folder")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise OSError(errno.EACCES, "it is read-only")


def _create(path: Path, content: bytes) -> bool:
    """Whether `path` now holds `content`. Whatever was there already is left as it is."""
    try:
        file = path.open("xb")
    except FileExistsError:
        may_match = path.is_file() and path.stat().st_size == len(content)
        return may_match and os.access(path, os.R_OK) and path.read_bytes() == content
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a file could load as a game with fewer rows
        raise
    return True


def save_without_replacing(wanted: Path, content: bytes) -> Path:
    """The file that now holds `content`: `wanted`, or if that is taken, NAME_2, NAME_3 ..."""
    # No game's id has an underscore, so a number after one is never taken for a pay.
    others = (wanted.with_stem(f"{wanted.stem}_{number}") for number in count(2))
    path = wanted
    with explaining("save in", wanted.parent):
        wanted.parent.mkdir(parents=True, exist_ok=True)
        while not _create(path, content):
            path = next(others)
    return path
