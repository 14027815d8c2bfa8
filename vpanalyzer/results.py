"""What every result can do: become records, JSON data, or a table in a notebook."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from typing import Any, ClassVar, TypeVar, overload

from vpanalyzer.errors import in_shell, worded

Record = dict[str, Any]
Item = TypeVar("Item")

_NOTEBOOK_ROWS = 100

# Long jobs report the share of their work that is done, from 0 to 1.
Progress = Callable[[float], None]


def no_progress(done: float) -> None:
    pass


def parts_of(progress: Progress, count: int) -> list[Progress]:
    """A reporter for each of several equal parts of the work."""

    def part(number: int) -> Progress:
        return lambda done: progress((number + done) / count)

    return [part(number) for number in range(count)]


@dataclass(frozen=True)
class FeatureFigures:
    """What only one feature has in a result.

    Attributes:
        fields: Each figure by its name.
    """

    # Its other members say how a page shows them, and may change.
    _public = ("fields",)

    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)
    facts: tuple[tuple[str, str], ...] = ()  # each a label and its text
    table: tuple[tuple[str, ...], ...] = ()  # its header, and then its rows
    lines: int = 1  # over which a hold's values are averaged

    def __add__(self, more: "FeatureFigures") -> "FeatureFigures":
        return FeatureFigures({**self.fields, **more.fields}, self.facts + more.facts)


def as_data(value: Any) -> Any:
    """A result as a command's JSON. Fractions become strings, so that they stay exact."""
    if isinstance(value, str):
        return worded(value, in_shell)
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Mapping):
        return {key: as_data(item) for key, item in value.items()}
    if isinstance(value, Sequence):
        return [as_data(item) for item in value]
    own = _public_fields(value)
    carried = own.pop(getattr(value, "_inlined", ""), {})
    return as_data(own | carried)


def _public_fields(item: Any) -> Record:
    """A dataclass's fields, less the optional ones that this result does not have."""
    found: Record = {}
    for each in fields(item):
        if each.name.startswith("_"):
            continue
        if isinstance(value := getattr(item, each.name), FeatureFigures):
            found.update(value.fields)
        elif value is not None or each.default is not None:
            found[each.name] = value
    return found


def as_record(item: Any) -> Record:
    """One flat row: cards joined by spaces, and a column for each entry of a mapping."""
    record: Record = {}
    for name, value in _public_fields(item).items():
        if isinstance(value, Mapping):
            record.update(value)
        elif isinstance(value, tuple):
            if name != "notes" and not any(map(is_dataclass, value)):
                record[name] = (", " if any(" " in str(item) for item in value) else " ").join(
                    map(str, value)
                )
        else:
            record[name] = value
    return record


def prefixed(prefix: str, part: object | None, names: Iterable[str]) -> Record:
    """Columns for those fields of a part of a result that it has."""
    values = {f"{prefix}_{name}": getattr(part, name, None) for name in names}
    return {column: value for column, value in values.items() if value is not None}


class Result:
    """What every result has: `notes`, `records()`, and a table of its own in a notebook."""

    # The field whose items are the records; a result with none is a single record itself.
    _listed: ClassVar[str | None] = None
    # Fields that every record repeats, so that a sampled figure never travels without its seed.
    # They follow the item's own fields, in the order in which the class declares them.
    _repeated: ClassVar[tuple[str, ...]] = ()
    notes: tuple[str, ...]

    def records(self) -> list[Record]:
        """The result as a list of flat dicts, as in its CSV, ready for `pandas.DataFrame`."""
        repeated = {
            column: value
            for column, value in as_record(self).items()
            if self._repeats(column) and value is not None
        }
        records = self._own_records() or ([{}] if repeated else [])
        shared = repeated | self._more_columns()
        return [record | shared for record in records]

    def _own_records(self) -> list[Record]:
        items = [self] if self._listed is None else getattr(self, self._listed)
        return list(map(as_record, items))

    def _repeats(self, column: str) -> bool:
        return column in self._repeated

    def _more_columns(self) -> Record:
        """Figures from deeper in the result, which every record repeats at its end."""
        return {}

    def _repr_html_(self) -> str:
        records = (
            Listing(self[:_NOTEBOOK_ROWS]).records()
            if isinstance(self, Listing)
            else self.records()
        )
        page = html_table(records)
        if isinstance(self, Listing) and len(self) > _NOTEBOOK_ROWS:
            page += f"<p>The first {_NOTEBOOK_ROWS} of {len(self):,} rows.</p>"
        if self._listed is None or isinstance(self, Listing):
            return page
        single = (str, int, float, Fraction)
        summary = {k: v for k, v in _public_fields(self).items() if isinstance(v, single)}
        return html_table([summary]) + page


@dataclass(frozen=True, kw_only=True)
class GameResult(Result):
    """A result for one game.

    Attributes:
        game: The game's id.
        name: Its title.
        coins: The bet analysed.
    """

    game: str
    name: str
    coins: int


@dataclass(frozen=True)
class Listing(Result, Sequence[Item]):
    """A result that is a list: it can be indexed, sliced and looped over.

    Attributes:
        items: Its entries.
        notes: What was assumed.
    """

    _listed = "items"
    items: Sequence[Item]
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    @overload
    def __getitem__(self, place: int) -> Item: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Item]: ...
    def __getitem__(self, place: int | slice) -> Item | Sequence[Item]:
        return self.items[place]


def html_table(records: Sequence[Record]) -> str:
    from html import escape

    def line(tag: str, cells: Iterable[Any]) -> str:
        texts = ("" if cell is None else escape(str(cell)) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    body = "".join(line("td", record.values()) for record in records)
    return f"<table>{line('th', records[0] if records else ())}{body}</table>"
