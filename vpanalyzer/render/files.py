"""Writing a file whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from vpanalyzer.errors import VpaError


def refuse_overwriting(target: str | os.PathLike[str], inputs: Iterable[object]) -> None:
    for source in inputs:
        if not isinstance(source, str | os.PathLike):
            continue
        try:
            found = os.fstat(0) if source == "-" else Path(source).expanduser().stat()
            same = Path(target).is_file() and os.path.samestat(found, Path(target).stat())
        except (OSError, ValueError, RuntimeError):
            continue
        if same:
            raise VpaError(f"{target} is an input of this command; write to another file")


def check_writable(target: str) -> None:
    path = Path(target).expanduser()
    if not path.parent.is_dir():
        raise VpaError(f"cannot write {target}: its folder does not exist")
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise VpaError(f"cannot write {target}: it is a directory")


@contextmanager
def writing(target: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the name `target` only once it is complete."""
    path = Path(target).expanduser()
    partial = None
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with path.open("wb") as file:
                yield file
            return
        path = path.resolve()
        partial = path.with_name(f".vpa-{os.urandom(6).hex()}.part")
        with partial.open("xb") as file:
            yield file
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        cause = "its folder does not exist" if missing else error.strerror
        raise VpaError(f"cannot write {target}: {cause}") from None
    finally:
        if partial is not None:
            with suppress(OSError):
                partial.unlink()


def write_text(target: str | os.PathLike[str], chunks: str | Iterable[str]) -> None:
    with writing(target) as file:
        for chunk in [chunks] if isinstance(chunks, str) else chunks:
            file.write(chunk.encode())
