"""Games side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any, NamedTuple, Unpack

from vpanalyzer.api.compare_list import Entrant, listed_entrants
from vpanalyzer.api.risk.outlook import RiskQuestion, assumptions
from vpanalyzer.api.risk.risk import hands_for, parse_question, risk_of, trip_length
from vpanalyzer.api.rtp import rtp_of
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.errors import Faults, VpaError, located, say
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.strategies.sources import StrategySource
from vpanalyzer.model.terms import ListTerms, MoneyTerms, given_in, speed_in
from vpanalyzer.quantities import Count, Number, parse_money
from vpanalyzer.readers import catalog
from vpanalyzer.readers.loading import Game, load_each
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.results import Listing, Progress, no_progress

_LOW_PERCENTILE = 5


@dataclass(frozen=True)
class ComparedGame:
    """One game's headline figures, per unit bet.

    Attributes:
        game: The game's id.
        name: Its title.
        coins: The bet analysed.
        rtp: The return, after any tax and tips and with any cash back.
        rtp_exact: The same as a fraction, where there is one.
        house_edge: 1 less the return.
        variance: Of one hand's pay. It and the next two are None on five lines of Multi-Strike.
        std_dev: Its square root.
        hit_frequency: The chance that a hand pays anything.
        strategy: The strategy's name, if one was given.
        strategy_cost: What it takes from the game's optimal return.
        feature: The feature's name, if there is one.
        lines: The lines, if there are several or they were given.
        rtp_error: Where there is no fraction, the true return is within this.
        variance_error: Likewise for the variance.
        seed: Where hand pays had to be sampled, the seed.
        stake: With a money option, the bet and its terms in words.
        handpay_probability: With `handpay`, the chance that a round is one.
        handpay_error: Where that is not exact, the truth is within this.
    """

    game: str
    name: str
    coins: int
    rtp: float
    rtp_exact: Fraction | None
    house_edge: float
    variance: float | None
    std_dev: float | None
    hit_frequency: float | None
    strategy: str | None = None
    strategy_cost: float | None = None
    feature: str | None = None
    lines: int | None = None
    rtp_error: float | None = None
    variance_error: float | None = None
    seed: int | None = None
    stake: str | None = None
    handpay_probability: float | None = None
    handpay_error: float | None = None


@dataclass(frozen=True, kw_only=True)
class PricedMachine(ComparedGame):
    """A game at its stakes. Amounts are money.

    Attributes:
        denom: The value of a coin.
        bet: What a round costs.
        speed: Rounds an hour.
        coin_in_per_hour: All that is bet in an hour.
        per_hour: The mean result of an hour. Its error is `rtp_error` times that coin-in.
        hands: On a trip, its rounds.
        hours: The time that they take.
        coin_in: All that they bet.
        mean_coin_in: The mean of that, where a trip may end in ruin.
        mean_result: The trip's mean profit.
        percentile_5: One trip in twenty ends with this profit or less.
        chance_ahead: The chance that it ends with one.
        bankroll: The one given or the one needed. None if no amount is enough.
        risk_of_ruin: The chance of losing it: on the trip, or else in playing forever or until
            the highest meter is hit.
        method: How `risk` found those figures.
        error: Each chance is within this of the truth; by simulation, its standard error.
        mean_result_error: The same for `mean_result`, where it is not exact.
        mean_coin_in_error: The same for `mean_coin_in`.
        percentile_error: An estimate of how far `percentile_5` may be out.
        columns: The file's other columns. In CSV and JSON each is a column or key of its own.
    """

    _inlined = "columns"
    denom: float
    bet: float
    speed: float
    coin_in_per_hour: float
    per_hour: float
    hands: int | None = None
    hours: float | None = None
    coin_in: float | None = None
    mean_coin_in: float | None = None
    mean_result: float | None = None
    percentile_5: float | None = None
    chance_ahead: float | None = None
    bankroll: float | None = None
    risk_of_ruin: float | None = None
    method: str | None = None
    error: float | None = None
    mean_result_error: float | None = None
    mean_coin_in_error: float | None = None
    percentile_error: float | None = None
    columns: dict[str, str] | None = None


class TripLength(NamedTuple):
    """As it was asked. Each machine turns it into rounds at its own bet and speed."""

    hands: Count | None = None
    hours: Number | None = None
    coin_in: Number | None = None

    def rounds(self, bet: Fraction, speed: Fraction) -> int | None:
        if self.coin_in is None:
            return trip_length(self.hands, self.hours, speed)
        return hands_for(parse_money(self.coin_in, "the coin-in"), bet)

    def question(
        self, bankroll: Number | None, ruin: Number | None, seed: Count | None, speed: Fraction
    ) -> RiskQuestion | None:
        """None where neither a trip nor a risk was asked about."""
        if all(each is None for each in (*self, bankroll, ruin)):
            if seed is not None:
                raise VpaError(say("{seed=} is for a trip or a risk that has to be simulated"))
            return None
        hands = trip_length(self.hands, self.hours, speed)
        if self.coin_in is not None:
            if hands:
                raise VpaError(say("{coin_in=} sets the length of a trip; drop its hands or hours"))
            hands = 1  # until the bet is known
        return parse_question(bankroll, ruin, hands, None, seed)


@takes_terms
def compare(
    games: Game | Iterable[Game] = (),
    *,
    all: bool = False,
    file: FileName | None = None,
    hands: Count | None = None,
    hours: Number | None = None,
    coin_in: Number | None = None,
    bankroll: Number | None = None,
    ruin: Number | None = None,
    seed: Count | None = None,
    progress: Progress = no_progress,
    **terms: Unpack[ListTerms],
) -> Listing[ComparedGame]:
    """Games side by side, from the highest return down; with any term in money, by money an hour.

    On a trip they are ranked by its mean result.

    Args:
        games: One game or several, each a catalog name, a file, a dict of pays or a `Paytable`.
        all: Add every game in the catalog.
        file: Add the machines of this CSV file or workbook. The other arguments fill its empty
            cells.
        hands: Price a trip of this many rounds on each.
        hours: Price a trip of this many hours on each.
        coin_in: Price a trip that bets this much in all on each, as to run off free play.
        bankroll: Find the risk of losing this money.
        ruin: Find the bankroll for this risk, such as 0.05 or "5%".
        seed: For a risk that has to be simulated.

    Returns:
        A `Listing` of `ComparedGame`, which in money are `PricedMachine`.

    >>> [each.game for each in compare(["job-8-5", "job-9-6"])]
    ['job-9-6', 'job-8-5']
    """
    given = given_in(ListTerms, terms)
    strategy, per_hour = given.pop("strategy", None), speed_in(terms)
    source = None if strategy is None else StrategySource(strategy)
    length = TripLength(hands, hours, coin_in)
    question = length.question(bankroll, ruin, seed, per_hour)
    if file is None and (given.get("pay") or given.get("meter")):
        raise VpaError(
            say("{pay=} and {meter=} fill the cells of a file; change a game with with_pays()")
        )

    notes: list[str] = []
    entrants = [] if file is None else listed_entrants(file, given, source, notes)
    built_in = [family.paytable(table) for family, table in catalog.tables()] if all else []
    named = load_each(games, given.get("coins"), also=built_in, may_be_none=file is not None)
    for paytable in {(game.id, game): game for game in named}.values():
        with located(paytable.id):
            entrants.append(
                Entrant(
                    make_scenario(paytable, for_holds=True, **given), source, per_hour, paytable.id
                )
            )

    has_money = bool(given_in(MoneyTerms, given)) or "speed" in given
    in_money = has_money or question is not None or file is not None
    ranking = rank_entrants(entrants, question, length, progress, in_money=in_money)
    return Listing(tuple(ranking), (*notes, *ranking.notes))


def rank_entrants(
    entrants: Sequence[Entrant],
    question: RiskQuestion | None,
    length: TripLength,
    progress: Progress,
    *,
    in_money: bool,
) -> Listing[ComparedGame]:
    # Rows of one game are taken together, so that it is solved once.
    turns = sorted(range(len(entrants)), key=lambda at: entrants[at].scenario.paytable.id)
    found: dict[int, ComparedGame] = {}
    notes: dict[int, list[str]] = {}
    with Faults() as faults:
        for done, at in enumerate(turns, 1):
            entrant = entrants[at]
            with faults.at(entrant.line or entrant.place):
                optimal, source = entrant.scenario.unsolved(), entrant.strategy
                played = optimal.following(source, no_progress) if source else optimal
                game, own_notes = _compared(optimal, played, source is not None)
                risk_notes: tuple[str, ...] = ()
                if in_money:
                    game, risk_notes = _priced(game, played, entrant, question, length)
                found[at] = game
                notes[at] = [
                    say("{} ({})", note, entrant.place) if entrant.place else note
                    for note in (*own_notes, *risk_notes)
                ]
            progress(done / len(entrants))
    games = [found[at] for at in sorted(found)]
    all_notes = [note for at in sorted(notes) for note in notes[at]]
    by_coin_in = length.coin_in is not None and any(
        isinstance(game, PricedMachine) and game.risk_of_ruin for game in games
    )
    if by_coin_in:
        all_notes.append(
            "a trip that goes broke bets less than the coin-in, so the machines are ranked by the "
            "mean result for each unit that is bet."
        )
    games.sort(
        key=lambda game: (_worth(game, by_coin_in), game.rtp_exact or game.rtp), reverse=True
    )
    return Listing(tuple(games), tuple(all_notes))


def _worth(game: ComparedGame, by_coin_in: bool) -> float:
    if not isinstance(game, PricedMachine):
        return 0
    if game.mean_result is None:
        return game.per_hour
    return game.mean_result / (game.mean_coin_in or 1) if by_coin_in else game.mean_result


def _compared(
    optimal: Scenario, played: Scenario, has_strategy: bool
) -> tuple[ComparedGame, tuple[str, ...]]:
    shared = [each.name for each in fields(ComparedGame) if not each.name.startswith("strategy")]
    result = rtp_of(played, by_line=played.stake.lines > 1)
    cost = float(optimal.solve().kept_rtp - played.solve().kept_rtp) if has_strategy else None
    figures = {name: getattr(result, name) for name in shared}
    strategy = result.strategy if has_strategy else None
    return ComparedGame(**figures, strategy=strategy, strategy_cost=cost), result.notes


def _priced(
    game: ComparedGame,
    played: Scenario,
    entrant: Entrant,
    question: RiskQuestion | None,
    length: TripLength,
) -> tuple[PricedMachine, tuple[str, ...]]:
    stake, speed = played.stake, entrant.speed
    figures: dict[str, Any] = vars(game) | {"lines": stake.lines, "stake": str(stake)}
    notes: tuple[str, ...] = ()
    if question:
        played.require_rule_of_lines("a trip or a risk")
        asked = question._replace(hands=length.rounds(stake.bet, speed))
        risk = risk_of(played, asked, speed, no_progress)
        names = ["hands", "coin_in", "mean_result", "mean_result_error", "chance_ahead"]
        names += ["method", "error"]
        if asked.bankroll is not None or asked.risk is not None:
            names += ["bankroll", "risk_of_ruin", "mean_coin_in", "mean_coin_in_error"]
        figures |= {name: getattr(risk, name) for name in names} | {"seed": risk.seed or game.seed}
        if asked.hands:
            [low] = (each for each in risk.percentiles or () if each.percent == _LOW_PERCENTILE)
            figures |= {"hours": float(asked.hands / speed), "percentile_5": low.result}
            figures["percentile_error"] = risk.percentile_error or None
        notes = tuple(assumptions(played, asked))
    taken = {each.name for each in fields(PricedMachine)}
    columns = {
        f"your {name}" if name in taken else name: cell
        for name, cell in (entrant.columns or {}).items()
    }
    return PricedMachine(
        **figures,
        denom=float(stake.denom),
        bet=float(stake.bet),
        speed=float(speed),
        coin_in_per_hour=float(stake.bet * speed),
        per_hour=played.solve().payout.edge * float(stake.bet * speed),
        columns=columns or None,
    ), notes


def summarize(scenarios: Sequence[Scenario]) -> Listing[ComparedGame]:
    found = [
        _compared(each, each, has_strategy=False) for each in map(Scenario.unsolved, scenarios)
    ]
    notes = (say("{} ({})", note, game.game) for game, notes in found for note in notes)
    return Listing(tuple(game for game, _ in found), tuple(notes))
