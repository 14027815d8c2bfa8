"""A command's help: what most people want of it first, and then the shared options in groups."""

from collections.abc import Sequence
from typing import Any

import click

from vpanalyzer.model.terms import THE_MACHINE, EveryTerm, terms_in

_OWN = "Options"


def _groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for keyword, term in terms_in(EveryTerm).items():
        if term.group:
            groups.setdefault(term.group, []).append(f"--{keyword.replace('_', '-')}")
    groups[THE_MACHINE] += ["--wild", "--jokers"]
    return groups | {
        "Sampling": ["--samples", "--seed", "--jobs", "--scheduler"],
        "Output": ["--format", "--output", "--plot", "--help"],
    }


class GroupedCommand(click.Command):
    def __init__(self, *arguments: Any, leading: Sequence[str] = (), **keywords: Any) -> None:
        """`leading` are shared options that matter enough here to stand with its own."""
        super().__init__(*arguments, **keywords)
        self._leading = leading

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = {
            max(each.opts, key=len): record
            for each in self.get_params(ctx)
            if isinstance(each, click.Option) and (record := each.get_help_record(ctx))
        }
        groups = {
            title: [flag for flag in flags if flag in records and flag not in self._leading]
            for title, flags in _groups().items()
        }
        own = [flag for flag in records if not any(flag in flags for flags in groups.values())]
        width = max(len(usage) for usage, _ in records.values())
        for title, flags in ({_OWN: own} | groups).items():
            if flags:
                with formatter.section(title):
                    rows = (records[flag] for flag in flags)
                    formatter.write_dl([(usage.ljust(width), words) for usage, words in rows])
