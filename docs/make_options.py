"""`python docs/make_options.py`: write the tables of docs/options.md from what is declared."""

from pathlib import Path

import click

from vpanalyzer.cli.main import COMMANDS, vpa
from vpanalyzer.model.terms import EveryTerm, terms_in

PAGE = Path(__file__).with_name("options.md")
MARK = "<!-- The rest is made by docs/make_options.py. -->\n"


def commands():
    """Each by its whole name, such as `audit rounds`."""
    for name in COMMANDS:
        command = vpa.get_command(None, name)
        parts = getattr(command, "commands", {"": command})
        yield from ((f"{name} {part}".strip(), each) for part, each in parts.items())


def options_of(command):
    """The usage and the help of each."""
    context = click.Context(command)
    options = (each for each in command.params if isinstance(each, click.Option))
    return {each.get_help_record(context)[0]: each.help or "" for each in options}


def tables():
    options = {name: options_of(command) for name, command in commands()}
    terms = {
        (f"--{keyword.replace('_', '-')} {term.metavar}", term.help)
        for keyword, term in terms_in(EveryTerm).items()
    }
    takers = {}
    for name, own in options.items():
        for option in own.items():
            takers.setdefault(option, []).append(name)
    shared = {each: names for each, names in takers.items() if each in terms or len(names) > 2}
    yield from ("", "## Shared options", "", "| Option | Meaning | Commands |", "|---|---|---|")
    for (usage, meaning), names in sorted(shared.items()):
        yield f"| `{usage}` | {meaning} | {', '.join(f'`{name}`' for name in names)} |"
    yield from ("", "## Each command's own", "", "| Command | Option | Meaning |", "|---|---|---|")
    for name, own in options.items():
        rows = (option for option in own.items() if option not in shared)
        yield from (f"| `{name}` | `{usage}` | {meaning} |" for usage, meaning in rows)


def page():
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "\n".join(tables()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
