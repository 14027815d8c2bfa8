"""The web templates, with the words of the fields."""

import re
from collections.abc import Iterable
from typing import Any

from jinja2 import PackageLoader
from markupsafe import Markup, escape

from vpanalyzer.quantities import decimal_text
from vpanalyzer.render.templating import TEMPLATES
from vpanalyzer.web.events import Part
from vpanalyzer.web.fields import field_named, in_page_words
from vpanalyzer.web.views.faces import card_face


def _worded(notes: Iterable[str]) -> list[str]:
    return [in_page_words(note) for note in dict.fromkeys(notes)]


def _coloured(text: str) -> Markup:
    return Markup(re.sub(r"\w[♥♦]", r'<span class="red-suit">\g<0></span>', str(escape(text))))


_WEB = TEMPLATES.overlay(loader=PackageLoader("vpanalyzer.web"))
_WEB.globals = {**TEMPLATES.globals, "field": field_named, "face": card_face, "worded": _worded}
_WEB.filters = {**TEMPLATES.filters, "amount": decimal_text, "coloured": _coloured}


def html(template: str, **values: Any) -> str:
    return _WEB.get_template(template).render(values)


def part(id: str, template: str, **values: Any) -> Part:
    return Part(id, html(template, **values))
