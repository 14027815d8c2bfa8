"""The web templates, and the page's wording of errors and notes."""

import re
from functools import lru_cache
from operator import attrgetter
from typing import Any

from jinja2 import PackageLoader
from markupsafe import Markup, escape

from vpanalyzer import errors
from vpanalyzer.cards import held_places
from vpanalyzer.quantities import decimal_text
from vpanalyzer.render.pages.parts import with_feature
from vpanalyzer.render.templating import TEMPLATES
from vpanalyzer.web.events import Part
from vpanalyzer.web.fields import FIELDS, field_named
from vpanalyzer.web.site import present_site
from vpanalyzer.web.views.faces import card_face, spoken

_PLACES = {  # where a page does the work of a command
    "show": "the Game page",
    "ev": "the Hand page",
    "train": "the Play page",
    "strategy": "the Card page",
    "risk": "the Trip page",
}


def on_page(mention: errors.Mention) -> str:
    match mention:
        case errors.TermMention("pay", value):
            return f"{value} in " * bool(value) + "the grid of the Game page"
        case errors.TermMention(keyword, value):
            label = FIELDS[keyword].label if keyword in FIELDS else keyword.replace("_", " ")
            return f"“{label.removesuffix(', %')}”" + f" {value}" * (value is not None)
        case errors.CommandMention(name):
            return _PLACES.get(name, "the command line")
        case errors.Hint():
            return mention.page
        case errors.Choices():
            return mention.listing


def beside_buttons(mention: errors.Mention) -> str:
    return "" if isinstance(mention, errors.Choices) else on_page(mention)


def sentence(message: str | errors.VpaError, wording: errors.Wording = on_page) -> str:
    text = errors.worded(message, wording)
    return text[:1].upper() + text[1:]


def _shown(value: object) -> object:
    return errors.worded(value, on_page) if isinstance(value, errors.Message) else value


def _coloured(text: str) -> Markup:
    safe = str(escape(_shown(text)))
    return Markup(re.sub(r"\w[♥♦]", r'<span class="red-suit">\g<0></span>', safe))


_WEB = TEMPLATES.overlay(loader=PackageLoader("vpanalyzer.web"), finalize=_shown)
_WEB.filters = _WEB.filters | {"amount": decimal_text, "coloured": _coloured, "sentence": sentence}
_WEB.globals = _WEB.globals | {"field": field_named, "face": card_face}
_WEB.globals.update(spoken=spoken, with_feature=with_feature, held_places=held_places)
for _macros in ("form", "parts", "draw"):
    _WEB.globals[_macros] = _WEB.get_template(f"macros/{_macros}.html").module
# A hand and its holds have over 200 small cards.
_WEB.filters["small_card"] = lru_cache(512)(attrgetter("small")(_WEB.globals["draw"]))


def html(template: str, **values: Any) -> str:
    site = present_site()
    return _WEB.get_template(template).render(values, site=site, address=site.address)


def part(id: str, template: str, **values: Any) -> Part:
    return Part(id, html(template, **values))
