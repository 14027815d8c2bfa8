"""What the shell offers for a value: each name here is a parameter's `shell_complete`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Completions = list["CompletionItem"]
Completer = Callable[[click.Context, click.Parameter, str], Completions]

CHART_LEVELS = ("simple", "basic", "advanced")

files = click.Path().shell_complete
folders = click.Path(file_okay=False).shell_complete


def _names_or_files(*words: str, with_games: bool) -> Completer:
    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> Completions:
        from click.shell_completion import CompletionItem

        from vpanalyzer.readers import catalog

        titles = {table.id: table.name for _, table in catalog.tables()} if with_games else {}
        names = [name for name in (*words, *titles) if name.startswith(typed)]
        if not names:
            return [CompletionItem(typed, type="file")]
        # bash offers either our words or its own files, so files that start alike go in as words.
        nearby = sorted(path.name for path in Path().glob(f"{typed}*"))
        names += [name for name in nearby if name.isprintable() and not name.startswith(".")]
        return [CompletionItem(name, help=titles.get(name)) for name in dict.fromkeys(names)]

    return complete


def features(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from vpanalyzer.features import feature_names

    return [name for name in feature_names() if name.startswith(typed)]


games = _names_or_files(with_games=True)
charts = _names_or_files(*CHART_LEVELS, with_games=False)
strategies = _names_or_files(*CHART_LEVELS, with_games=True)
points = _names_or_files("american", "british", with_games=True)
OF_TERMS: dict[str, Any] = {"feature": features, "strategy": strategies}
