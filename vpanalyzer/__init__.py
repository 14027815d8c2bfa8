"""Exact and Monte Carlo video poker analysis. Only the names in `__all__` are public."""

import ast
from importlib import import_module
from typing import TYPE_CHECKING, Any

# To make a name public, import it here. It is loaded on first use, so that `vpa --help` does not
# wait for numpy.
if TYPE_CHECKING:
    from vpanalyzer.api.compare import (
        ComparedGame as ComparedGame,
        PricedMachine as PricedMachine,
        compare as compare,
    )
    from vpanalyzer.api.ev import EvResult as EvResult, Hold as Hold, ev as ev
    from vpanalyzer.api.ev_array import (
        HoldTable as HoldTable,
        ev_array as ev_array,
        hold_table as hold_table,
    )
    from vpanalyzer.api.ev_many import (
        Deal as Deal,
        GradedPlay as GradedPlay,
        Play as Play,
        Plays as Plays,
        deals as deals,
        ev_many as ev_many,
    )
    from vpanalyzer.api.game_results import PlayedResult as PlayedResult
    from vpanalyzer.api.games import CatalogEntry as CatalogEntry, games as games
    from vpanalyzer.api.grading import Grade as Grade, MistakeKind as MistakeKind
    from vpanalyzer.api.log.log import LogPlan as LogPlan, LogResult as LogResult, log as log
    from vpanalyzer.api.log.luck import (
        LogCount as LogCount,
        LoggedPlay as LoggedPlay,
        LogGroup as LogGroup,
    )
    from vpanalyzer.api.log.years import LogYear as LogYear
    from vpanalyzer.api.progressive import (
        MeterStep as MeterStep,
        ProgressiveResult as ProgressiveResult,
        progressive as progressive,
    )
    from vpanalyzer.api.rebate import (
        QuittingLimits as QuittingLimits,
        QuittingPoint as QuittingPoint,
        RebateResult as RebateResult,
        rebate as rebate,
    )
    from vpanalyzer.api.risk.outlook import (
        HitCount as HitCount,
        ResultBand as ResultBand,
        RiskPoint as RiskPoint,
    )
    from vpanalyzer.api.risk.risk import RiskResult as RiskResult, risk as risk
    from vpanalyzer.api.rtp import RtpResult as RtpResult, RtpRow as RtpRow, rtp as rtp
    from vpanalyzer.api.show import (
        ExplainedRow as ExplainedRow,
        ShownRow as ShownRow,
        ShowResult as ShowResult,
        show as show,
    )
    from vpanalyzer.api.simulate.session_summary import (
        HistogramBar as HistogramBar,
        Percentile as Percentile,
        SessionPath as SessionPath,
        SessionSummary as SessionSummary,
    )
    from vpanalyzer.api.simulate.simulate import (
        SimulatedRow as SimulatedRow,
        SimulationResult as SimulationResult,
        simulate as simulate,
    )
    from vpanalyzer.api.simulate.trace import TracePoint as TracePoint
    from vpanalyzer.api.simulate.versus import Rival as Rival
    from vpanalyzer.api.strategy import StrategyResult as StrategyResult, strategy as strategy
    from vpanalyzer.api.strategy_mistakes import Misplay as Misplay, PricedLine as PricedLine
    from vpanalyzer.api.sweep.sweep import (
        SweepResult as SweepResult,
        SweptTable as SweptTable,
        sweep as sweep,
    )
    from vpanalyzer.api.tournament.results import (
        AimedHold as AimedHold,
        PlanChart as PlanChart,
        PlanStep as PlanStep,
        PrizeScore as PrizeScore,
        TournamentResult as TournamentResult,
    )
    from vpanalyzer.api.tournament.tournament import tournament as tournament
    from vpanalyzer.audit.evaluator import (
        EvaluatorAudit as EvaluatorAudit,
        MismatchGroup as MismatchGroup,
        audit_evaluator as audit_evaluator,
    )
    from vpanalyzer.audit.rounds import (
        RoundFault as RoundFault,
        RoundsAudit as RoundsAudit,
        audit_rounds as audit_rounds,
    )
    from vpanalyzer.audit.shuffle import (
        ShuffleAudit as ShuffleAudit,
        ShuffleFinding as ShuffleFinding,
        audit_shuffle as audit_shuffle,
    )
    from vpanalyzer.errors import VpaError as VpaError
    from vpanalyzer.features.multi_strike import StrikeLevel as StrikeLevel
    from vpanalyzer.model.feature import (
        FRESH as FRESH,
        Feature as Feature,
        FinalRow as FinalRow,
        Step as Step,
    )
    from vpanalyzer.model.money.meter_changes import MeterChange as MeterChange
    from vpanalyzer.model.solving.hold_changes import HoldChange as HoldChange
    from vpanalyzer.model.strategies.functions import vectorized as vectorized
    from vpanalyzer.montecarlo.lines import CardGrid as CardGrid
    from vpanalyzer.readers.loading import load as load
    from vpanalyzer.render.report_folder import ReportFile as ReportFile, report as report
    from vpanalyzer.results import (
        FeatureFigures as FeatureFigures,
        GameResult as GameResult,
        Listing as Listing,
        Result as Result,
    )
    from vpanalyzer.rules.paytable import Paytable as Paytable
    from vpanalyzer.sidegames.affinity import (
        AffinityResult as AffinityResult,
        Offer as Offer,
        affinity as affinity,
    )
    from vpanalyzer.sidegames.auction.advice import (
        AuctionAdvice as AuctionAdvice,
        AuctionBid as AuctionBid,
        auction_advise as auction_advise,
    )
    from vpanalyzer.sidegames.auction.simulation import (
        AuctionPlayer as AuctionPlayer,
        AuctionSimulation as AuctionSimulation,
        auction_simulate as auction_simulate,
    )
    from vpanalyzer.sidegames.rank import (
        RankedHand as RankedHand,
        RankResult as RankResult,
        rank as rank,
    )
    from vpanalyzer.sidegames.squares.squares import (
        Placement as Placement,
        ScoredLine as ScoredLine,
        SquaresAdvice as SquaresAdvice,
        SquaresScore as SquaresScore,
        SquaresSimulation as SquaresSimulation,
        squares_advise as squares_advise,
        squares_score as squares_score,
        squares_simulate as squares_simulate,
    )

__version__ = "0.2.0"


def _public_modules() -> dict[str, str]:
    """The module of each name that this file imports for type checkers."""
    with open(__file__, "rb") as file:  # noqa: PTH123 (`vpa --help` need not wait for pathlib)
        source = ast.parse(file.read())
    imports = next(node.body for node in source.body if isinstance(node, ast.If))
    return {
        alias.name: str(node.module)
        for node in imports
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }


_MODULES = _public_modules()

if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'vpanalyzer' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_MODULES[name]), name)
        return globals()[name]


def __dir__() -> list[str]:
    return [*_MODULES, "__version__"]
