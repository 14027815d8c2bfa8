"""What every command that prints a result shares: its options, their help, and their reading."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output
from vpanalyzer.model.terms import THE_MACHINE, EveryTerm, terms_in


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


class ResultCommand(click.Command):
    """Its function gets -f, -o and any --plot as `output`.

    With a class of `terms`, it gets those that change a paytable as `games`, and the others as
    keywords. `leading` are shared options that matter enough to stand with its own in the help.
    `sections` put some of its own under titles there.
    """

    def __init__(
        self,
        terms: Any = None,
        leading: Sequence[str] = (),
        takes_html: bool = False,
        sections: Mapping[str, Sequence[str]] | None = None,
        **keywords: Any,
    ) -> None:
        super().__init__(**keywords)
        self._terms, self._leading, self._takes_html = terms, leading, takes_html
        self._sections = sections or {}
        flags = options.term_flags(terms) if terms else []
        for add_option in (*flags, *options.format_and_output(takes_html=takes_html)):
            add_option(self)

    def invoke(self, ctx: click.Context) -> None:
        given = dict(ctx.params)
        format, file, plot = given.pop("format"), given.pop("output"), given.pop("plot", None)
        output = Output(format, file, plot, self._takes_html)
        output.check()
        if self._terms:
            given["games"] = games = GameOptions(*map(given.pop, GameOptions._fields))
            if "denom" in terms_in(self._terms):
                given["denom"] = games.denom
        assert self.callback is not None
        ctx.invoke(self.callback, output=output, **given)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """What most people want comes first, and then the shared options in groups."""
        if not self._terms:
            super().format_options(ctx, formatter)
            return
        records = {
            max(each.opts, key=len): record
            for each in self.get_params(ctx)
            if isinstance(each, click.Option) and (record := each.get_help_record(ctx))
        }
        groups = {
            title: [flag for flag in flags if flag in records and flag not in self._leading]
            for title, flags in {**self._sections, **_groups()}.items()
        }
        own = [flag for flag in records if not any(flag in flags for flags in groups.values())]
        width = max(len(usage) for usage, _ in records.values())
        for title, flags in ({"Options": own} | groups).items():
            if flags:
                with formatter.section(title):
                    rows = (records[flag] for flag in flags)
                    formatter.write_dl([(usage.ljust(width), words) for usage, words in rows])
