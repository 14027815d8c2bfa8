"""A strategy chart and its exact price, or the plays that differ between two games."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, Unpack

from vpanalyzer.api.game_results import game_fields
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.api.strategy_changes import narrowed_changes
from vpanalyzer.api.strategy_mistakes import Misplay, PricedLine, misplays, priced_lines
from vpanalyzer.charts.language.holds import hold_types_of
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.aims.safest import safest
from vpanalyzer.model.solving.hold_changes import HoldChange, hold_changes, shortfall
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.strategies import sources
from vpanalyzer.model.strategies.functions import StrategyFunction
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.model.terms import ChartingTerms
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.results import GameResult, Progress, Record, as_record, no_progress


@dataclass(frozen=True, kw_only=True)
class StrategyResult(GameResult):
    """A way of playing and its exact price. Returns are after any tax and tips, with cash back.

    Attributes:
        strategy: How it was played.
        rtp: The return when playing so.
        rtp_exact: The same as a fraction.
        optimal_rtp: The return of perfect play, or of `best_play`.
        cost: The difference.
        cost_exact: The same as a fraction.
        notes: What was assumed.
        chart: The chart's text, which reads back unchanged. None with `versus` or a function.
        chart_lines: Its lines of rules.
        lines: Each line with its price and examples.
        changes: With `versus`, the plays that change. With a function, its mistakes. With the
            safest strategy, its holds that are not optimal play's. The costliest come first.
        exceptions: With `exceptions`, every class of deal that is misplayed, costliest first.
        stake: With a money option, the bet and its terms in words.
        feature: The feature's name, if there is one.
        lines_played: With a feature, the lines that share each deal.
        rtp_error: Where the fractions are None, each return is within this of the truth.
        understood: With `check`, each of `chart_lines` in vpa's own words.
        assumes: Where the strategy is for one state of a feature, such as a level of
            Multi-Strike, how `rtp` and `cost` take the others to be played.
        best_play: Where perfect play is not solved, what stands in for it.
        bankroll_saved: With the safest strategy, the share of optimal play's bankroll that this
            chart does without, for the same risk of ruin.
        most_bankroll_saved: The same for the safest holds themselves.
        versus: With `versus`, the name of that game.
    """

    _listed = "lines"
    _repeated = (
        *("game", "strategy", "rtp", "optimal_rtp", "stake", "feature", "rtp_error", "assumes"),
    )
    strategy: str
    rtp: float
    rtp_exact: Fraction | None
    optimal_rtp: float
    cost: float
    cost_exact: Fraction | None
    notes: tuple[str, ...]
    chart: str | None = None
    chart_lines: tuple[str, ...] | None = None
    lines: tuple[PricedLine, ...] | None = None
    changes: tuple[HoldChange, ...] | None = None
    exceptions: tuple[Misplay, ...] | None = None
    stake: str | None = None
    feature: str | None = None
    lines_played: int | None = None
    rtp_error: float | None = None
    understood: tuple[str, ...] | None = None
    assumes: str | None = None
    best_play: str | None = None
    bankroll_saved: float | None = None
    most_bankroll_saved: float | None = None
    versus: str | None = None

    def _own_records(self) -> list[Record]:
        return [as_record(item) for item in self.lines or self.changes or ()]


@takes_terms
def strategy(
    game: Game,
    *,
    level: sources.LevelName | None = None,
    check: FileName | StrategyFunction | None = None,
    versus: Game | None = None,
    strategy: Literal["safest"] | None = None,
    exceptions: bool = False,
    progress: Progress = no_progress,
    **terms: Unpack[ChartingTerms],
) -> StrategyResult:
    """Generate a chart, price your own, or list what changes from another game's strategy.

    With tax or tips, the chart is made and priced for what they leave of each pay.

    Args:
        level: The chart to generate: "simple", "basic" (the default) or "advanced".
        check: Price this instead: a chart's file or text, or a function from five cards to those to
            hold.
        versus: List instead the plays that change from this game's optimal strategy.
        strategy: "safest" charts the holds with the least risk of ruin, for a game with an edge.
            The costs of its lines are then against those holds.
        exceptions: Also list every class of deal that is misplayed.

    >>> strategy("job-9-6", level="simple").chart_lines[-1]
    'discard everything'
    """
    if sum(each is not None for each in (level, check, versus)) > 1:
        raise VpaError(say("give only one of {level=}, {check=} and {versus=}"))
    scenario = make_scenario(game, for_holds=True, **terms)
    paytable, stake, solution = scenario.paytable, scenario.stake, scenario.solve()
    if strategy is not None and (
        str(strategy).strip().lower() != "safest" or (check, versus) != (None, None)
    ):
        raise VpaError(say("here {strategy=} can only be safest, with no {check=} or {versus=}"))
    charted, safe = solution.chart_terms, safest(solution) if strategy else None
    subject: Solution | sources.ChartSubject = solution
    if safe:
        title = "for the least risk of ruin"
        subject = sources.ChartSubject(
            solution.machine, charted._replace(values=safe.values, title=title)
        )
    if other := None if versus is None else load(versus):
        followed = sources.optimal_for(other, paytable)
    elif callable(check):
        followed = sources.StrategySource(check).for_game(paytable, progress, None)
    elif check is not None:
        followed = sources.written_chart(paytable, check)
    else:
        followed = sources.generated_chart(
            paytable, "basic" if level is None else level, progress, subject
        )

    scenario, chart = scenario.played_by(followed), followed.chart
    best = scenario.solve().played_optimally() if followed.deck else solution
    played = best.with_chart(followed)
    lost, types = (
        shortfall(subject if safe else best, followed),
        hold_types_of((solution if check else best).machine),
    )
    ours, theirs = played.payout, best.payout
    cost = (
        None
        if ours.rtp_exact is None or theirs.rtp_exact is None
        else theirs.rtp_exact - ours.rtp_exact
    )
    notes = scenario.hold_notes + charted.notes + stake.idle_handpay_notes("no hold and no return")
    if charted.assumes:
        notes += (f"this return and cost assume {charted.assumes}.",)
    lines_matter = stake.deducts or stake.meters or not solution.is_exact
    if terms.get("lines") and stake.lines > 1 and not lines_matter:
        notes += (say("{lines=} changes no hold and no return in this game."),)
    changes = None
    if other:
        changes = narrowed_changes(best, types, lost)
    elif not chart:
        changes = hold_changes(types, lost)
    elif safe:
        changes = hold_changes(
            types, shortfall(subject, Strategy("usual", fixed=solution.play_asked))
        )
    return StrategyResult(
        **game_fields(paytable),
        strategy=followed.name,
        rtp=ours.rtp.value,
        rtp_exact=ours.rtp_exact,
        optimal_rtp=theirs.rtp.value,
        cost=theirs.rtp.value - ours.rtp.value if cost is None else float(cost),
        cost_exact=cost,
        feature=scenario.feature.name,
        lines_played=stake.lines if scenario.feature.name else None,
        assumes=charted.assumes,
        best_play=None if solution.best_play == OPTIMAL.name else solution.best_play,
        rtp_error=max(ours.rtp.error, theirs.rtp.error) or None,
        notes=notes,
        chart=chart.text if chart else None,
        chart_lines=tuple(line.text for line in chart.lines) if chart else None,
        understood=tuple(line.understood for line in chart.lines) if chart and check else None,
        lines=priced_lines(chart, types, lost) if chart else None,
        changes=changes,
        versus=other.name if other else None,
        bankroll_saved=safe and _saved(safe.usual_rate, played.payout.ruin_law(0).least_rate),
        most_bankroll_saved=safe and _saved(safe.usual_rate, safe.rate),
        exceptions=misplays(chart, types, lost) if exceptions else None,
        stake=str(stake) if scenario.stake_given else None,
    )


def _saved(usual_rate: float, rate: float) -> float:
    """The bankroll for a risk goes as 1 / the adjustment coefficient."""
    if not rate:
        raise VpaError(say("this chart gives up the whole edge; try a higher {level=}"))
    return 1 - usual_rate / rate
