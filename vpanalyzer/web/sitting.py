"""What some pages need beside their address. An address only asks; a move changes what is kept."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from vpanalyzer.errors import VpaError, printable
from vpanalyzer.training.seat import Seat

if TYPE_CHECKING:
    from vpanalyzer.web.records import Records


class Move(NamedTuple):
    """A button that was pressed, like `deal 12 0` or `keep`, and any file that came with it."""

    text: str
    file_name: str = ""
    content: bytes = b""

    @contextmanager
    def as_file(self) -> Iterator[PathLike[str]]:
        if not self.content:
            raise VpaError(f"{printable(self.file_name) or 'the file'} is empty")
        with TemporaryDirectory() as folder:
            path = Path(folder, "sent")
            path.write_bytes(self.content)
            yield _SentFile(path, printable(self.file_name))


@dataclass(frozen=True)
class _SentFile:
    """Messages call it by the player's name for it, which is never used as a path."""

    path: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name


class Sitting(NamedTuple):
    records: "Records | None" = None
    seats: Mapping[str, Seat] = {}  # at the practice machines, as they were last kept
    move: Move | None = None

    def kept(self) -> "Records":
        if self.records is None:
            raise VpaError("vpa was started with no history, so nothing is kept")
        return self.records
