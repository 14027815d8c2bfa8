"""What people type and save: game names, the catalog, and files."""

import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent
# The catalog's files: inside the package in a wheel, beside it in a checkout.
FOLDER = (
    _PACKAGE / "paytables" if (_PACKAGE / "paytables").is_dir() else _PACKAGE.parent / "paytables"
)


def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"), parse_float=Decimal)
