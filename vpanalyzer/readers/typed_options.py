"""What is declared of a term, and terms as people type them: after a flag, in a field or a cell."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from vpanalyzer.errors import VpaError, quoted, say, term
from vpanalyzer.quantities import decimal_text, parse_number
from vpanalyzer.readers.names.feature_names import file_heads

if TYPE_CHECKING:
    from vpanalyzer.rules.paytable import Paytable

FEATURE_GAMES = "Feature games"


def _as_given(value: Any) -> Any:
    return value


class Term(NamedTuple):
    """All that the library, the commands, the pages and a list of machines know of one term."""

    label: str  # of its field on a page
    metavar: str
    help: str  # of its flag
    group: str = ""  # its heading in a command's help
    doc: str = ""  # of its keyword, where the help will not do
    example: str = ""  # shown in its field while that is empty
    parse: Callable[[Any], Any] = _as_given  # the default is for a term that is read with the game
    from_text: Callable[[Any], Any] = _as_given  # from what people type to what the keyword takes
    repeats: bool = False  # if it may be given several times; `from_text` then gets all the texts
    is_amount: bool = False  # if a column of it may have a unit, and decimal commas
    headings: Sequence[str] = ()  # of its column, beside its name: in lower case, letters only
    loose_words: Sequence[str] = ()  # in a heading, they point to it but leave its cells unclear
    feature: str = ""  # the name of the feature that it belongs to
    # For a feature's term that says where play stands: "ev", "rtp" or "strategy". With none it is
    # a setting, which goes wherever the feature does.
    asked_by: Sequence[str] = ()

    def from_texts(self, texts: Sequence[str]) -> Any:
        return self.from_text(texts if self.repeats else texts[0])


@cache
def terms_of_features() -> dict[str, Term]:
    """The sections `[terms.KEYWORD]` above the presets in each feature's data file.

    Their keys are the fields of `Term`, and `in_percent = true` for a list of percentages.
    """
    found = {}
    for feature, head in file_heads().items():
        for keyword, section in head.get("terms", {}).items():
            keys: dict[str, Any] = dict(section, group=FEATURE_GAMES, feature=feature)
            if keys.pop("in_percent", False):
                keys["from_text"] = _typed_percents
            found[keyword] = Term(**keys)
    return found


def assignments(typed: Sequence[str], keyword: str, example: str) -> dict[str, str]:
    """Repeated ROW=VALUE options as a dict. One text may hold several, with semicolons between."""
    found: dict[str, str] = {}
    for text in (part for each in typed for part in each.rstrip("; ").split(";")):
        row, equals, value = (part.strip() for part in text.rpartition("="))
        if not equals or not row:
            needs = f'needs a row and a value, like "{example}"'
            raise VpaError(say("{} {} {}", term(keyword), quoted(text), needs))
        if row in found:
            raise VpaError(say("{} gives {} twice; give each row once", term(keyword), quoted(row)))
        found[row] = value
    return found


def metered(game: "Paytable", meters: Mapping[str, Any], denom: Any) -> "Paytable":
    if denom is not None:
        return game.with_meters(meters, denom=denom)
    if meters:
        raise VpaError(say("{meter=} is in money, so it needs {denom=}, the value of a coin"))
    return game


def typed_percent(text: str, what: str = "") -> str:
    """With the sign that the library needs. Name `what` it is where 0.05 may well mean 5%."""
    text = text.strip()
    if text.endswith("%"):
        return text
    if what and 0 < (number := parse_number(text, what)) < 1:
        choice = f"write {decimal_text(100 * number)}% or {text}%"
        raise VpaError(say("{} {} is unclear: {}", what, text, choice))
    return f"{text}%"


def _typed_percents(text: str) -> str:
    return ",".join(map(typed_percent, text.split(",")))
