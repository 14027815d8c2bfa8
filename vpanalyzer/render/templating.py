"""The Jinja templates of every HTML page. All text is escaped."""

from pathlib import Path

from vpanalyzer.cards import with_symbols
from vpanalyzer.errors import needing_extra
from vpanalyzer.quantities import percent_text

with needing_extra("report", "Writing HTML"):
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(percent=percent_text, symbol=lambda card: with_symbols([card]))
