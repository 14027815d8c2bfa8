"""What the shell offers for a value: each function here is a parameter's `shell_complete`."""

from collections.abc import Callable, Mapping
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


def games(context: click.Context, parameter: click.Parameter, typed: str) -> Completions:
    return _names_or_files(_catalog(), typed)


def charts(context: click.Context, parameter: click.Parameter, typed: str) -> Completions:
    return _names_or_files(dict.fromkeys(CHART_LEVELS), typed)


def strategies(context: click.Context, parameter: click.Parameter, typed: str) -> Completions:
    return _names_or_files(dict.fromkeys(CHART_LEVELS) | _catalog(), typed)


def features(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from vpanalyzer.features import feature_names

    return [name for name in feature_names() if name.startswith(typed)]


def points(context: click.Context, parameter: click.Parameter, typed: str) -> Completions:
    return _names_or_files(dict.fromkeys(("american", "british")) | _catalog(), typed)


OF_TERMS: dict[str, Any] = {"feature": features, "strategy": strategies}


def _catalog() -> dict[str, str]:
    from vpanalyzer.readers import catalog

    return {table.id: table.name for _, table in catalog.tables()}


def _names_or_files(summaries: Mapping[str, str | None], typed: str) -> Completions:
    from click.shell_completion import CompletionItem

    names = [name for name in summaries if name.startswith(typed)]
    if not names:
        return [CompletionItem(typed, type="file")]
    # bash offers either our words or its own files, so files that start alike go in as words.
    nearby = sorted(path.name for path in Path().glob(f"{typed}*"))
    names += [name for name in nearby if name.isprintable() and not name.startswith(".")]
    return [CompletionItem(name, help=summaries.get(name)) for name in dict.fromkeys(names)]
