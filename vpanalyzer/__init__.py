"""Exact video poker analysis. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vpanalyzer.analysis.best_plays import deals, ev_many
    from vpanalyzer.analysis.browsing import compare, games, show
    from vpanalyzer.analysis.evaluator_audit import audit_evaluator
    from vpanalyzer.analysis.hand import ev
    from vpanalyzer.analysis.progressives import progressive
    from vpanalyzer.analysis.returns import rtp
    from vpanalyzer.analysis.risks import risk
    from vpanalyzer.analysis.shuffle_audit import audit_shuffle
    from vpanalyzer.analysis.simulation import simulate
    from vpanalyzer.analysis.strategies import strategy
    from vpanalyzer.analysis.sweeps import sweep
    from vpanalyzer.errors import VpaError
    from vpanalyzer.readers.loading import load
    from vpanalyzer.reporting.folders import report
    from vpanalyzer.rules.paytable import Paytable
    from vpanalyzer.sidegames.affinities import affinity
    from vpanalyzer.sidegames.showdown import rank
    from vpanalyzer.sidegames.squares import squares_advise, squares_score, squares_simulate

__version__ = "0.1.0"
__all__ = [
    "Paytable",
    "VpaError",
    "affinity",
    "audit_evaluator",
    "audit_shuffle",
    "compare",
    "deals",
    "ev",
    "ev_many",
    "games",
    "load",
    "progressive",
    "rank",
    "report",
    "risk",
    "rtp",
    "show",
    "simulate",
    "squares_advise",
    "squares_score",
    "squares_simulate",
    "strategy",
    "sweep",
]

# Each name loads on first use, so that `vpa --help` does not wait for numpy.
_HOMES = {
    "Paytable": "rules.paytable",
    "VpaError": "errors",
    "affinity": "sidegames.affinities",
    "audit_evaluator": "analysis.evaluator_audit",
    "audit_shuffle": "analysis.shuffle_audit",
    "compare": "analysis.browsing",
    "deals": "analysis.best_plays",
    "ev": "analysis.hand",
    "ev_many": "analysis.best_plays",
    "games": "analysis.browsing",
    "load": "readers.loading",
    "progressive": "analysis.progressives",
    "rank": "sidegames.showdown",
    "report": "reporting.folders",
    "risk": "analysis.risks",
    "rtp": "analysis.returns",
    "show": "analysis.browsing",
    "simulate": "analysis.simulation",
    "squares_advise": "sidegames.squares",
    "squares_score": "sidegames.squares",
    "squares_simulate": "sidegames.squares",
    "strategy": "analysis.strategies",
    "sweep": "analysis.sweeps",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'vpanalyzer' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"vpanalyzer.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
