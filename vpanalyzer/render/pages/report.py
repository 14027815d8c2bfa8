"""The files that a report wrote."""

from typing import TYPE_CHECKING

from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.results import Listing

if TYPE_CHECKING:
    from vpanalyzer.render.report_folder import ReportFile


def report_page(result: "Listing[ReportFile]") -> Page:
    return [Grid(["Wrote"], [[file.path] for file in result], "<")]
