"""Best holds as text, a block at a time, fast enough for millions of hands.

A stream cannot know its widths before it ends, so its columns are fixed here, not by tabulate.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from typing import NamedTuple

from vpanalyzer.api.ev_many import PlayStream
from vpanalyzer.cards import SUIT_SYMBOLS, SUITS
from vpanalyzer.model.solving.best_plays import PlayBlock
from vpanalyzer.render.pages.parts import PageStyle, heading

_SYMBOLS = str.maketrans(SUITS, SUIT_SYMBOLS)


class _Layout(NamedTuple):
    card: str
    ev: str
    money: str  # follows the EV, where there is money
    rank: str  # comes last, where a hand has all its holds


_LAYOUTS = {
    "csv": _Layout("{} ", "{!r}", ",{!r}", ",{}"),
    "json": _Layout('"{}", ', "{!r}", ', "ev_money": {!r}', ', "rank": {}'),
    "markdown": _Layout("{} ", "{:.6f}", " | {:,.4f}", " | {}"),
    "table": _Layout("{} ", "{:12.6f}", "{:14,.4f}", "{:6}"),
}


def _columns(blocks: Iterable[PlayBlock], format: str) -> Iterator[Iterator[tuple[str, str, str]]]:
    layout = _LAYOUTS[format]
    values: list[str] = []
    for block in blocks:
        if not values or block.ranks is not None:  # blocks of best holds share their values
            money = map(layout.money.format, block.money) if block.money else repeat("")
            values = [
                layout.ev.format(ev) + more for ev, more in zip(block.evs, money, strict=False)
            ]
        evs = map(values.__getitem__, block.ev_places.tolist())
        if block.ranks is not None:
            evs = map(str.__add__, evs, map(layout.rank.format, block.ranks.tolist()))
        yield zip(*block.texts(layout.card), evs, strict=True)


def deals_csv(blocks: Iterable[PlayBlock]) -> Iterator[str]:
    yield "hand,hold,ev,weight\n"
    blocks = list(blocks)
    for block, rows in zip(blocks, _columns(blocks, "csv"), strict=True):
        weighted = zip(rows, block.weights.tolist(), strict=True)
        yield "".join([f"{hand},{hold},{ev},{weight}\n" for (hand, hold, ev), weight in weighted])


def plays_rows(stream: PlayStream) -> Iterator[list[object]]:
    """The CSV's header and rows, for a workbook."""
    from vpanalyzer.render.xlsx_tables import check_row_count

    # Playing is far quicker than writing, so count all the hands first.
    blocks, count = [], 0
    for block in stream.blocks:
        blocks.append(block)
        count += len(block.ev_places)
        check_row_count(count)
    yield [
        "hand",
        "hold",
        "ev",
        *["ev_money"] * (stream.stake is not None),
        *["rank"] * stream.every,
    ]
    for block in blocks:
        places = block.ev_places.tolist()
        figures = [[values[at] for at in places] for values in (block.evs, block.money) if values]
        ranks = [] if block.ranks is None else [block.ranks.tolist()]
        yield from map(list, zip(*block.texts(), *figures, *ranks, strict=True))


def plays_text(stream: PlayStream, format: str, style: PageStyle) -> Iterator[str]:
    # Read the first block before any heading, so that a wrong file prints only its error.
    blocks = _columns(chain(list(islice(stream.blocks, 1)), stream.blocks), format)
    in_money, game, every = stream.stake is not None, stream.game, stream.every
    if format == "json":
        before = "[\n"
        for rows in blocks:
            yield before + ",\n".join(
                [f'  {{"hand": [{hand}], "hold": [{hold}], "ev": {ev}}}' for hand, hold, ev in rows]
            )
            before = ",\n"
        yield "\n]\n"
    elif format == "csv":
        yield "hand,hold,ev" + ",ev_money" * in_money + ",rank" * every + "\n"
        for rows in blocks:
            yield "".join([f"{hand},{hold},{ev}\n" for hand, hold, ev in rows])
    elif format == "markdown":
        yield "| Hand | Hold | EV |" + " Money |" * in_money + " Rank |" * every + "\n"
        yield "| --- | --- | ---: |" + " ---: |" * (in_money + every) + "\n"
        for rows in blocks:
            yield "".join([f"| {hand} | {hold or 'none'} | {ev} |\n" for hand, hold, ev in rows])
    else:
        yield f"{heading(game.id, game.name, game.coins, stream.stake, stream.feature)}\n\n"
        more = f"{'Money':>14}" * in_money + f"{'Rank':>6}" * every
        yield f"{'Hand':16}{'Hold':14}{'EV':>12}{more}\n"
        for rows in blocks:
            text = "".join([f"{hand}  {hold or 'none':14}{ev}\n" for hand, hold, ev in rows])
            yield text.translate(_SYMBOLS) if style.symbols else text
