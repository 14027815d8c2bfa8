"""Best holds as text, a block at a time, fast enough for millions of hands.

A stream cannot know its widths before it ends, so its columns are fixed here, not by tabulate.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from vpanalyzer.cards import SUIT_SYMBOLS, SUITS
from vpanalyzer.model.best_plays import PlayBlock, play_blocks
from vpanalyzer.model.machine import machine_for
from vpanalyzer.readers.hand_files import read_hands
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.rules.paytable import Paytable, schedule_of

_SYMBOLS = str.maketrans(SUITS, SUIT_SYMBOLS)


def _columns(
    blocks: Iterable[PlayBlock], card: str = "{} ", ev: str = "{!r}"
) -> Iterator[Iterator[tuple[str, str, str, int]]]:
    ev_texts: list[str] = []
    for block in blocks:
        ev_texts = ev_texts or [ev.format(value) for value in block.evs]
        evs = map(ev_texts.__getitem__, block.ev_places.tolist())
        yield zip(*block.texts(card), evs, block.weights.tolist(), strict=True)


def deals_csv(blocks: Iterable[PlayBlock]) -> Iterator[str]:
    yield "hand,hold,ev,weight\n"
    for rows in _columns(blocks):
        yield "".join([f"{hand},{hold},{ev},{weight}\n" for hand, hold, ev, weight in rows])


def _json(blocks: Iterable[PlayBlock]) -> Iterator[str]:
    before = "[\n"
    for rows in _columns(blocks, card='"{}", '):
        lines = [
            f'  {{"hand": [{hand}], "hold": [{hold}], "ev": {ev}}}' for hand, hold, ev, _ in rows
        ]
        yield before + ",\n".join(lines)
        before = ",\n"
    yield "\n]\n"


def file_of_plays(
    hands: FileName, game: Paytable, notes: list[str], format: str, title: str, *, symbols: bool
) -> Iterator[str]:
    """The best hold of each hand in a file. Remarks are added to `notes` along the way."""
    machine = machine_for(schedule_of(game))
    notes += game.notes + machine.warnings
    blocks = play_blocks(machine, read_hands(hands, game.jokers, notes))
    # Read the first block before any heading, so that a wrong file prints only its error.
    blocks = chain(list(islice(blocks, 1)), blocks)
    if format == "json":
        yield from _json(blocks)
    elif format == "csv":
        yield "hand,hold,ev\n"
        for rows in _columns(blocks):
            yield "".join([f"{hand},{hold},{ev}\n" for hand, hold, ev, _ in rows])
    elif format == "markdown":
        yield "| Hand | Hold | EV |\n| --- | --- | ---: |\n"
        for rows in _columns(blocks, ev="{:.6f}"):
            yield "".join([f"| {hand} | {hold or 'none'} | {ev} |\n" for hand, hold, ev, _ in rows])
    else:
        yield f"{title}\n\n{'Hand':16}{'Hold':14}{'EV':>12}\n"
        for rows in _columns(blocks, ev="{:12.6f}"):
            text = "".join([f"{hand}  {hold or 'none':14}{ev}\n" for hand, hold, ev, _ in rows])
            yield text.translate(_SYMBOLS) if symbols else text
