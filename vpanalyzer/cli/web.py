"""`vpa web`."""

import sys
import time

import click

from vpanalyzer.cli import options
from vpanalyzer.errors import VpaError, say
from vpanalyzer.quantities import parse_count

_HIGHEST_PORT = 65_535


@click.command()
@click.option("--port", metavar="N", default="8596", help="Default: 8596. 0 picks a free one.")
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    help="Default: this computer alone. With 0.0.0.0, a phone at home can open it, with a token.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
@options.history
@options.no_history
def web(port: str, host: str, no_browser: bool, history: str | None, no_history: bool) -> None:
    """Open vpa in the browser: paytables, hands, a machine to practise on, cards and money.

    \b
    Examples:
      vpa web
      vpa web --host 0.0.0.0 --no-browser
    """
    import webbrowser
    from threading import Thread

    from vpanalyzer.training.history_file import default_file
    from vpanalyzer.web.records import Records
    from vpanalyzer.web.server.listening import serving

    if no_history and history:
        raise VpaError(say("{no_history=} and {history=} do not go together"))
    kept = None if no_history else Records(history or default_file())
    number = parse_count(port, "the port", 0, _HIGHEST_PORT)
    with serving(host, number, kept) as address:
        try:
            print(address, flush=True)
            if not no_browser:
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            while True:
                time.sleep(3600)
        finally:
            print("vpa web has stopped.", file=sys.stderr)
