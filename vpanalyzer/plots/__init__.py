"""Each plot is described once, as data. matplotlib can draw it, and so can the web page."""

from typing import TYPE_CHECKING

from vpanalyzer.plots.marks import Plot

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Plotted:
    """A result that has a picture."""

    def plot(self) -> "Figure":
        """The result as a matplotlib figure, to show or to save. Needs the `report` extra."""
        from vpanalyzer.plots.drawing import drawn

        return drawn(self._plot())

    def _plot(self) -> Plot:
        raise NotImplementedError


def plot_of(result: Plotted) -> Plot:
    return result._plot()
