"""The answers that may be too long for a page: the plays of many hands, and a sweep's tables."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from vpanalyzer.cards import TO_SYMBOLS
from vpanalyzer.render.formats import LINE_WIDTH
from vpanalyzer.render.pages.ev import cost_text
from vpanalyzer.render.pages.parts import PageStyle, heading
from vpanalyzer.render.streams import Coded, Stream, StreamColumn

if TYPE_CHECKING:
    from vpanalyzer.api.ev_many import PlayStream
    from vpanalyzer.api.sweep.sweep import SweepResult, SweptTables
    from vpanalyzer.model.solving.best_plays import CodedValues, PlayBlock

_PLAY_COLUMNS = (
    StreamColumn("hand", "Hand", 14, kind="cards"),
    StreamColumn("hold", "Hold", 14, kind="cards"),
    StreamColumn("ev", "EV", 10, "{:.6f}".format),
)
_MONEY = StreamColumn("ev_money", "Money", 12, "{:,.4f}".format)
_GRADE_COLUMNS = (
    StreamColumn("best_hold", "Best hold", 14, kind="cards"),
    StreamColumn("cost", "Cost", 10, lambda cost: cost_text(cost) if cost else "0"),
)
_COST_MONEY = StreamColumn("cost_money", "Cost in money", 13, "{:,.4f}".format)
_RANK = StreamColumn("rank", "Rank", 4)
_RANKS = range(33)
_SWEEP_BLOCK = 1 << 15
_FIGURE_WIDTH = 11
_PAY_WIDTH = 8


def _figures(coded: "CodedValues") -> list[Coded]:
    return [Coded(values, coded.places) for values in (coded.values, coded.money) if values]


def plays_table(plays: "PlayStream", format: str, style: PageStyle) -> Stream:
    def cells(block: "PlayBlock") -> list[Coded | list[str]]:
        texts = block.texts('"{}", ' if format == "json" else "{} ")
        if format == "table" and style.symbols:
            texts = [[text.translate(TO_SYMBOLS) for text in each] for each in texts]
        if format in ("table", "markdown"):
            texts[1:] = [[hold or "none" for hold in holds] for holds in texts[1:]]
        hands, holds, *best = texts
        costs = _figures(block.costs) if block.costs else []
        ranks = [Coded(_RANKS, block.ranks)] * plays.every
        return [hands, holds, *_figures(block.evs), *best, *costs, *ranks]

    game, in_money = plays.game, plays.stake is not None
    first = list(islice(plays.blocks, 1))  # shows whether the hands came with holds
    columns = [*_PLAY_COLUMNS, *[_MONEY] * in_money, *[_RANK] * plays.every]
    if plays.grader.hands:
        columns += [*_GRADE_COLUMNS, *[_COST_MONEY] * in_money]
    title = heading(game.id, game.name, game.coins, plays.stake, plays.feature)
    return Stream(columns, map(cells, chain(first, plays.blocks)), title)


def deals_table(blocks: Iterable["PlayBlock"]) -> Stream:
    """For CSV."""
    cells: Iterator[list[Coded | list[str]]] = (
        [*block.texts(), *_figures(block.evs), Coded(block.weights.tolist())] for block in blocks
    )
    return Stream([*_PLAY_COLUMNS, StreamColumn("weight")], cells)


def _sparse(cells: Mapping[int, object], block: range) -> Coded:
    """A column that only a few tables have."""
    entries = [entry for entry in cells if entry in block]
    places = np.zeros(len(block), np.intp)
    places[[entry - block.start for entry in entries]] = range(1, len(entries) + 1)
    return Coded([None, *(cells[entry] for entry in entries)], places)


def _swept(tables: "SweptTables", start: int, *, with_files: bool) -> Iterator[tuple[str, Coded]]:
    """Each column of one block of tables, by its name."""
    places = tables.places[start : start + _SWEEP_BLOCK]
    block = range(start, start + len(places))
    for axis, steps in zip(
        tables.axes, np.unravel_index(places, tables.returns.shape), strict=True
    ):
        yield from ((row, Coded(tables.pays[row], steps)) for row in tables.tied.get(axis, [axis]))
    yield "rtp", Coded(tables.returns.ravel()[places].tolist())
    if tables.changes is not None:
        solved = dict(zip(tables.solved, tables.details, strict=True))
        yield "changes", Coded(range(len(tables.pays) + 1), tables.changes[start : block.stop])
        if tables.variances is None:
            yield "variance", _sparse({at: each.variance for at, each in solved.items()}, block)
        else:
            yield "variance", Coded(tables.variances.ravel()[places].tolist())
        if tables.variance_errors:
            yield "variance_error", Coded(list(map(tables.variance_errors.get, places.tolist())))
        hits = {at: each.hit_frequency for at, each in solved.items()}
        yield "hit_frequency", _sparse(hits, block)
    if tables.targets:
        ends = [entries.stop for entries in tables.targets.values()]
        yield "target", Coded(list(tables.targets), np.searchsorted(ends, block, side="right"))
    if with_files and tables.files is not None:
        yield "file", _sparse(tables.files, block)


def sweep_table(result: "SweepResult", format: str) -> Stream:
    # To a person the files are too wide, and their names only repeat the pays.
    tables, with_files = result.items, format not in ("table", "markdown")
    names = list(dict(_swept(tables, len(tables), with_files=with_files)))
    fits = sum(max(len(name), _FIGURE_WIDTH) + 2 for name in names) - 2 <= LINE_WIDTH

    def column(name: str) -> StreamColumn:
        if name == "rtp":
            return StreamColumn(name, "Return", _FIGURE_WIDTH, "{:.6%}".format)
        if name in ("target", "file"):
            return StreamColumn(name, kind="text")
        width = max(len(name), _FIGURE_WIDTH) if fits else _PAY_WIDTH
        return StreamColumn(name, name, width, lambda pay: str(round(pay, 4)))

    blocks = (
        [cells for _, cells in _swept(tables, start, with_files=with_files)]
        for start in range(0, len(tables), _SWEEP_BLOCK)
    )
    return Stream(
        list(map(column, names)),
        blocks,
        heading(result.game, result.name, result.coins, feature=result.feature),
    )
