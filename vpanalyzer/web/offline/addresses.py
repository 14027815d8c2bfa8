"""An exported site's addresses. Its pages lie side by side, so that it works from any folder."""

from vpanalyzer.web.pages import PAGES


def exported_address(path: str) -> str:
    """A document is no file there: exported.js has it made when it is wanted."""
    if path not in PAGES:
        return f"about:blank#{path}"
    return f"{path.strip('/').replace('/', '-') or 'index'}.html"
