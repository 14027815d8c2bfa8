"""`vpa web`."""

import sys
import time
from typing import Any

import click

from vpanalyzer.cli import options
from vpanalyzer.cli.printing import progress_bar
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.quantities import parse_count

_USUAL_PORT, _HIGHEST_PORT = 8596, 65_535


@click.command()
@click.option("--port", metavar="N", help="Default: 8596. 0 picks a free one.")
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Default: this computer alone. With 0.0.0.0, a phone at home can open it, with a token.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
@options.history
@options.no_history
@click.option(
    "--export",
    metavar="DIR",
    help="Serve nothing, and write the pages as a static site that works with no network.",
)
def web(export: str | None, **serving: Any) -> None:
    """Open vpa in the browser: paytables, hands, a machine to practise on, cards and money.

    \b
    Examples:
      vpa web
      vpa web --host 0.0.0.0 --no-browser
      vpa web --export site
    """
    if export is None:
        return _serve(**serving)
    for keyword, value in serving.items():
        if value not in (None, False):
            raise VpaError(say("{export=} starts no server; drop {}", term(keyword)))

    from vpanalyzer.web.offline.export import export as write_site

    with progress_bar("Exporting") as progress:
        folder = write_site(export, progress)
    return print(f"Exported to {folder}. Put it on any file host with https, and open index.html.")


def _serve(
    port: str | None, host: str | None, no_browser: bool, history: str | None, no_history: bool
) -> None:
    import webbrowser
    from threading import Thread

    from vpanalyzer.training.history_file import default_file
    from vpanalyzer.web.records import Records
    from vpanalyzer.web.server.listening import serving

    if no_history and history:
        raise VpaError(say("{no_history=} and {history=} do not go together"))
    kept = None if no_history else Records(history or default_file())
    number = parse_count(_USUAL_PORT if port is None else port, "the port", 0, _HIGHEST_PORT)
    with serving("127.0.0.1" if host is None else host, number, kept) as address:
        try:
            print(address, flush=True)
            if not no_browser:
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            while True:
                time.sleep(3600)
        finally:
            print("vpa web has stopped.", file=sys.stderr)
