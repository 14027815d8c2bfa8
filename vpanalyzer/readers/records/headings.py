"""Finding a column by its heading, in a CSV file that a person or another program wrote."""

import re
from collections.abc import Mapping, Sequence

CELL_SEPARATORS = ",;\t|"
MOST_TITLES = 20  # lines in which to look for the header


def heading_key(heading: str) -> str:
    """In lower case, without spaces, marks or anything in brackets."""
    return re.sub(r"\(.*\)|[\W_]", "", heading.lower())


def column_headed(heading: str, columns: Mapping[str, Sequence[str]]) -> str | None:
    """The name of the column, where `columns` has the keys of each one's other headings."""
    key = heading_key(heading)
    return next((name for name, others in columns.items() if key in (name, *others)), None)
