"""`python docs/make_api.py`: write docs/api.md from the docstrings of `vpanalyzer.__all__`."""

import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import NamedTuple

import vpanalyzer as vpa

PAGE = Path(__file__).with_name("api.md")
WIDTH = 100
INTRODUCTION = """\
# API reference

Every public name of `vpanalyzer`. [Python](python.md) is the guide to using them. The examples
assume `from vpanalyzer import *`.

This page is made from the docstrings by `python docs/make_api.py`. To change it, edit those."""


class Docstring(NamedTuple):
    prose: list[str]  # paragraphs
    sections: dict[str, str]  # the text under each heading, such as "Args"
    examples: list[str]

    def entries(self, heading):
        """A section's `name: meaning` lines, each joined to the indented lines that continue it."""
        lines = re.sub(r"\n +", " ", self.sections.get(heading, "")).splitlines()
        return dict(line.split(": ", 1) for line in lines)


def read_docstring(item):
    found = Docstring([], {}, [])
    for paragraph in inspect.cleandoc(item.__doc__ or "").split("\n\n"):
        heading, _, body = paragraph.partition(":\n    ")
        if paragraph.startswith(">>>"):
            found.examples.append(paragraph)
        elif heading.isalpha() and body:
            found.sections[heading] = body.replace("\n    ", "\n")
        else:
            found.prose.append(paragraph)
    return found


def arguments(function):
    return [each for each in inspect.signature(function).parameters.values() if each.name != "self"]


def public_bases(cls):
    return [base for base in cls.__mro__[1:] if base.__name__ in vpa.__all__]


def public_fields(cls):
    """The fields that a class adds to those of its public bases."""
    if not is_dataclass(cls):
        return []
    inherited = {name for base in public_bases(cls) for name in public_fields(base)}
    return [
        each.name
        for each in fields(cls)
        if is_public(cls, each.name) and each.name not in inherited
    ]


def public_members(cls, is_wanted):
    members = vars(cls).items()
    return {name: each for name, each in members if is_public(cls, name) and is_wanted(each)}


def is_public(cls, name):
    return name in cls._public if hasattr(cls, "_public") else name[0] != "_"


def properties(cls):
    return public_members(cls, lambda member: isinstance(member, property))


def methods(cls):
    return public_members(cls, inspect.isfunction)


def signature(name, function):
    """Without types, which are long unions: Args says in words what each argument takes."""
    words = []
    for each in arguments(function):
        if each.kind is each.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        default = each.default.__name__ if inspect.isfunction(each.default) else repr(each.default)
        words.append(each.name if each.default is each.empty else f"{each.name}={default}")
    lines = [f"{name}({words[0] if words else ''}"]
    for word in words[1:]:
        if len(f"{lines[-1]}, {word},") <= WIDTH:
            lines[-1] += f", {word}"
        else:
            lines[-1] += ","
            lines.append(" " * len(f"{name}(") + word)
    return "\n".join(lines) + ")"


def link(name):
    return f"[`{name}`](#{name.lower()})"


def linked(text):
    """The text with a link on each public class that it names."""
    return re.sub(r"`([A-Z]\w+)`", lambda m: link(m[1]) if m[1] in vpa.__all__ else m[0], text)


def table(heading, entries):
    rows = [
        f"| `{name}` | {linked(text).replace('|', '&#124;')} |" for name, text in entries.items()
    ]
    return "\n".join([f"| {heading} | Meaning |", "|---|---|", *rows]) if rows else ""


def described(docstring, entries):
    """A docstring's blocks, with `entries` in the place of its Args or Attributes."""
    yield from map(linked, docstring.prose)
    yield entries
    for heading, text in docstring.sections.items():
        if heading not in ("Args", "Attributes"):
            yield f"**{heading}:** {linked(' '.join(text.split()))}"
    yield from (f"```pycon\n{example}\n```" for example in docstring.examples)


def function_blocks(name, function, level="###"):
    docstring = read_docstring(function)
    yield f"{level} `{name}`"
    yield f"```python\n{signature(name, function)}\n```"
    yield from described(docstring, table("Argument", docstring.entries("Args")))


def class_blocks(name, cls):
    docstring = read_docstring(cls)
    attributes = docstring.entries("Attributes")
    for member, getter in properties(cls).items():
        attributes[member] = " ".join(getter.__doc__.split())
    yield f"### `{name}`"
    yield from described(docstring, table("Attribute", attributes))
    if bases := public_bases(cls):
        yield f"It also has all that a {link(bases[0].__name__)} has."
    for member, method in methods(cls).items():
        yield from function_blocks(f"{name}.{member}", method, "####")


def page():
    blocks = [INTRODUCTION]
    for title, is_wanted, blocks_of in (
        ("Functions", inspect.isfunction, function_blocks),
        ("Classes", inspect.isclass, class_blocks),
    ):
        names = [name for name in vpa.__all__ if is_wanted(getattr(vpa, name))]
        blocks += [f"## {title}", ",\n".join(map(link, names))]
        blocks += [block for name in names for block in blocks_of(name, getattr(vpa, name))]
    blocks += [
        "## Constants",
        "### `FRESH`",
        "The position at which a `Feature` carries nothing over.",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
