"""Best holds as text, a block at a time, fast enough for millions of hands.

A stream cannot know its widths before it ends, so its columns are fixed here, not by tabulate.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from typing import NamedTuple

from vpanalyzer.api.ev_many import PlayStream
from vpanalyzer.cards import SUIT_SYMBOLS, SUITS
from vpanalyzer.model.best_plays import PlayBlock
from vpanalyzer.render.pages.parts import PageStyle, heading

_SYMBOLS = str.maketrans(SUITS, SUIT_SYMBOLS)


class _Layout(NamedTuple):
    card: str
    ev: str
    money: str  # follows the EV, where there is money


_LAYOUTS = {
    "csv": _Layout("{} ", "{!r}", ",{!r}"),
    "json": _Layout('"{}", ', "{!r}", ', "ev_money": {!r}'),
    "markdown": _Layout("{} ", "{:.6f}", " | {:,.4f}"),
    "table": _Layout("{} ", "{:12.6f}", "{:14,.4f}"),
}


def _columns(blocks: Iterable[PlayBlock], format: str) -> Iterator[Iterator[tuple[str, str, str]]]:
    layout = _LAYOUTS[format]
    values: list[str] = []
    for block in blocks:
        if not values:
            money = map(layout.money.format, block.money) if block.money else repeat("")
            values = [
                layout.ev.format(ev) + more for ev, more in zip(block.evs, money, strict=False)
            ]
        evs = map(values.__getitem__, block.ev_places.tolist())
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
    yield ["hand", "hold", "ev", *["ev_money"] * (stream.stake is not None)]
    for block in blocks:
        for hand, hold, at in zip(*block.texts(), block.ev_places.tolist(), strict=True):
            yield [hand, hold, block.evs[at], *([block.money[at]] if block.money else [])]


def plays_text(stream: PlayStream, format: str, style: PageStyle) -> Iterator[str]:
    # Read the first block before any heading, so that a wrong file prints only its error.
    blocks = _columns(chain(list(islice(stream.blocks, 1)), stream.blocks), format)
    in_money, game = stream.stake is not None, stream.game
    if format == "json":
        before = "[\n"
        for rows in blocks:
            yield before + ",\n".join(
                [f'  {{"hand": [{hand}], "hold": [{hold}], "ev": {ev}}}' for hand, hold, ev in rows]
            )
            before = ",\n"
        yield "\n]\n"
    elif format == "csv":
        yield "hand,hold,ev" + ",ev_money" * in_money + "\n"
        for rows in blocks:
            yield "".join([f"{hand},{hold},{ev}\n" for hand, hold, ev in rows])
    elif format == "markdown":
        yield "| Hand | Hold | EV |" + " Money |" * in_money + "\n"
        yield "| --- | --- | ---: |" + " ---: |" * in_money + "\n"
        for rows in blocks:
            yield "".join([f"| {hand} | {hold or 'none'} | {ev} |\n" for hand, hold, ev in rows])
    else:
        yield f"{heading(game.id, game.name, game.coins, stream.stake)}\n\n"
        yield f"{'Hand':16}{'Hold':14}{'EV':>12}" + f"{'Money':>14}" * in_money + "\n"
        for rows in blocks:
            text = "".join([f"{hand}  {hold or 'none':14}{ev}\n" for hand, hold, ev in rows])
            yield text.translate(_SYMBOLS) if style.symbols else text
