"""What people type and save: game names, the catalog, and files."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# The catalog's files: inside the package in a wheel, beside it in a checkout.
FOLDER = (
    _PACKAGE / "paytables" if (_PACKAGE / "paytables").is_dir() else _PACKAGE.parent / "paytables"
)
