"""`vpa rank`."""

import click

import vpanalyzer
from vpanalyzer.cli.options import output_options
from vpanalyzer.cli.printing import Output
from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.render.formats import Grid


@click.command("rank")
@click.argument("hands", nargs=-1, required=True, metavar="HAND...")
@click.option("--board", metavar="CARDS", help="Up to five cards that all hands share.")
@output_options
def command(hands: tuple[str, ...], board: str | None, output: Output) -> None:
    """The best five of each hand, and the winner; in Hold'em, each hand's chances.

    \b
    Examples:
      vpa rank "As Ks Qs Js 9s" "7c 7d 7h 2s 2d"
      vpa rank AsKs QdQh --board "Qs 7s 2c"
    """
    result = vpanalyzer.rank(hands, board=board)
    header = ["#", "Hand", "Best five", "Name", "Strength", "Win", "Tie"]
    rows = [
        [
            str(number),
            output.cards(hand.hand),
            output.cards(hand.best) if hand.best else "",
            hand.name or "",
            f"{hand.strength:,}" if hand.strength else "",
            percent_text(hand.win, 2),
            percent_text(hand.tie, 2),
        ]
        for number, hand in enumerate(result.hands, 1)
    ]
    shown = [at for at, cell in enumerate(rows[0][: 5 if result.winners else 7]) if cell]
    grid = Grid(
        [header[at] for at in shown],
        [[row[at] for at in shown] for row in rows],
        "".join("<" if at < 4 else ">" for at in shown),
    )
    verdict = f"Over all {counted(result.boards, 'board')}."
    if len(result.winners) > 1:
        verdict = f"Split between hands {' and '.join(map(str, result.winners))}."
    elif result.winners:
        verdict = f"Hand {result.winners[0]} wins." if len(rows) > 1 else ""
    output.emit(
        result, [f"Board: {output.cards(result.board)}" if result.board else "", grid, verdict]
    )
