"""Exact video poker analysis. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vpanalyzer.api.compare import compare
    from vpanalyzer.api.deals import deals
    from vpanalyzer.api.ev import ev
    from vpanalyzer.api.ev_many import ev_many
    from vpanalyzer.api.games import games
    from vpanalyzer.api.progressive import progressive
    from vpanalyzer.api.risk import risk
    from vpanalyzer.api.rtp import rtp
    from vpanalyzer.api.show import show
    from vpanalyzer.api.simulate import simulate
    from vpanalyzer.api.strategy import strategy
    from vpanalyzer.api.sweep import sweep
    from vpanalyzer.audit.evaluator import audit_evaluator
    from vpanalyzer.audit.shuffle import audit_shuffle
    from vpanalyzer.errors import VpaError
    from vpanalyzer.readers.loading import load
    from vpanalyzer.render.report_folder import report
    from vpanalyzer.rules.paytable import Paytable
    from vpanalyzer.sidegames.affinity import affinity
    from vpanalyzer.sidegames.rank import rank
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
    "affinity": "sidegames.affinity",
    "audit_evaluator": "audit.evaluator",
    "audit_shuffle": "audit.shuffle",
    "compare": "api.compare",
    "deals": "api.deals",
    "ev": "api.ev",
    "ev_many": "api.ev_many",
    "games": "api.games",
    "load": "readers.loading",
    "progressive": "api.progressive",
    "rank": "sidegames.rank",
    "report": "render.report_folder",
    "risk": "api.risk",
    "rtp": "api.rtp",
    "show": "api.show",
    "simulate": "api.simulate",
    "squares_advise": "sidegames.squares",
    "squares_score": "sidegames.squares",
    "squares_simulate": "sidegames.squares",
    "strategy": "api.strategy",
    "sweep": "api.sweep",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'vpanalyzer' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"vpanalyzer.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
