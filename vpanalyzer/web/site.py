"""Where the pages find one another and their files. That is all that an exported site changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Site(NamedTuple):
    address: Callable[[str], str] = str  # of the page or document with that path
    static: str = "/static"
    head: str = "served_head.html"  # the template that starts the scripts
    version: str = ""
    python_bytes: int = 0  # to be downloaded


_SITE: ContextVar[Site] = ContextVar("site")


def present_site() -> Site:
    return _SITE.get(Site())


@contextmanager
def within(site: Site) -> Iterator[None]:
    token = _SITE.set(site)
    try:
        yield
    finally:
        _SITE.reset(token)
