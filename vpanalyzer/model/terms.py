"""Every term of a scenario, declared once: its keyword, its type and its `Term`.

The keywords of the functions, the flags of the commands, the fields of the pages and the columns
of a list of machines all come from here. A function or a command names the class of terms that it
takes. A term in money also has a field of its name in `Stake`, where its arithmetic is.

A feature declares its terms in its data file. Only their types are here, for type checkers.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from vpanalyzer.quantities import (
    Cashbacks,
    Count,
    Multipliers,
    Number,
    Rates,
    parse_cashback,
    parse_count,
    parse_money,
    parse_positive,
    parse_rate,
    typed_cashbacks,
)
from vpanalyzer.readers.typed_contests import Prizes, parse_coins, parse_prizes
from vpanalyzer.readers.typed_options import (
    FEATURE_GAMES,
    Term,
    assignments,
    terms_of_features,
    typed_percent,
)
from vpanalyzer.rules.feature_spec import MOST_LINES

if TYPE_CHECKING:  # a command's help does not wait for numpy
    from vpanalyzer.model.feature import Feature
    from vpanalyzer.model.strategies.sources import StrategyName

USUAL_SPEED = 600
MOST_CONTEST_HANDS = 5000
_MOST_PLAYERS = 1_000_000
THE_MACHINE, THE_MONEY = "The machine", "Cash back and hand pays"


class BetTerms(TypedDict, total=False):
    coins: Annotated[
        Count | None,
        Term(
            "Coins",
            "N",
            "The bet to analyse. Default: the largest.",
            THE_MACHINE,
            example="max",
            headings=("coin", "coinsbet", "creditsbet", "coinsperhand", "coinsperline", "maxcoins"),
        ),
    ]


class GameTerms(BetTerms, total=False):
    feature: Annotated[
        "str | Feature | None",
        Term(
            "Feature",
            "NAME",
            "Play with a feature, such as ultimate-x, super-times-pay or multi-strike.",
            FEATURE_GAMES,
            doc='A feature\'s name, such as "ultimate-x" or "multi-strike", or a `Feature` of your '
            "own. By default the game's own, if it has one.",
            headings=("features",),
        ),
    ]
    free_ride: Rates | None


class StateTerms(TypedDict, total=False):
    """Where a feature game stands."""

    strike_level: Count | None
    multipliers: Multipliers | None
    streams: str | Iterable[str | Iterable[int]] | None
    countdown: Count | None


class MachineTerms(GameTerms, total=False):
    lines: Annotated[
        Count | None,
        Term(
            "Lines",
            "N",
            f"Multi-play: lines that share each deal, 1 to {MOST_LINES}.",
            THE_MACHINE,
            example="usual",
            parse=partial(parse_count, what="lines", most=MOST_LINES),
            headings=("line", "plays", "multiplay", "multiline", "paylines", "handsperdeal"),
            loose_words=("hands", "hand", "play", "ways"),
        ),
    ]


class CoinTerms(TypedDict, total=False):
    denom: Annotated[
        Number | None,
        Term(
            "Coin value",
            "MONEY",
            "The value of a coin, such as 0.25 or 25c.",
            THE_MACHINE,
            doc='The value of a coin, such as 0.25 or "25c". By default, 1.',
            example="1",
            parse=partial(parse_money, what="the denomination"),
            is_amount=True,
            headings=(
                *("denoms", "denomination", "denominations"),
                *("coinsize", "coinvalue", "creditvalue"),
            ),
            loose_words=("bet", "bets", "stake", "stakes", "wager", "credit", "credits", "coinin"),
        ),
    ]


class WinTerms(CoinTerms, total=False):
    """What a win is worth in money, and so what a hold is."""

    handpay: Annotated[
        Number | None,
        Term(
            "Hand pay from",
            "MONEY",
            "A win of this much is a hand pay.",
            THE_MONEY,
            doc="A round that pays this much money or more is a hand pay.",
            example="none",
            parse=partial(parse_money, what="the hand pay"),
            is_amount=True,
            headings=("handpaythreshold", "handpaylimit"),
            loose_words=("handpays",),
        ),
    ]
    tax: Annotated[
        Number | None,
        Term(
            "Tax on it, %",
            "PCT",
            "Taken from each hand pay.",
            THE_MONEY,
            doc='The share taken from each hand pay, such as 0.24 or "24%".',
            example="0",
            parse=partial(parse_rate, what="the tax"),
            from_text=partial(typed_percent, what="the tax"),
            is_amount=True,
            headings=("taxes",),
        ),
    ]
    tip: Annotated[
        Number | None,
        Term(
            "Tip",
            "MONEY",
            "Given away from each hand pay.",
            THE_MONEY,
            doc="The money given away from each hand pay.",
            example="0",
            parse=partial(parse_money, what="the tip", may_be_zero=True),
            is_amount=True,
            loose_words=("tips",),
        ),
    ]


class MoneyTerms(WinTerms, total=False):
    """The terms of a `Stake`."""

    cashback: Annotated[
        Cashbacks | None,
        Term(
            "Cash back",
            "PCT",
            'Returned on every bet: 0.2, "1 per 500" or "0.1% x5". Several add up.',
            THE_MONEY,
            doc='The share of every bet that is given back, such as 0.005, "0.5%", "1 per 200" or '
            '"0.1% x5". Several add up, in a list or as in "0.25% + 0.5%".',
            example="e.g. 0.2%",
            parse=parse_cashback,
            from_text=typed_cashbacks,
            repeats=True,
            is_amount=True,
            headings=("cb", "clubcashback", "slotclubcashback"),
            loose_words=(
                *("multiplier", "points", "point", "club", "comp", "comps", "cash", "rebate"),
                *("rewards", "freeplay", "bounceback", "mailer", "mailers", "promo", "promotion"),
            ),
        ),
    ]


class StrategyTerms(TypedDict, total=False):
    strategy: Annotated[
        "StrategyName | None",
        Term(
            "Strategy",
            "S",
            "Play by simple, basic, advanced, safest, a chart file, or another GAME's strategy.",
            doc='How to play: "simple", "basic" or "advanced" for a generated chart, "safest" '
            'for the least risk of ruin, "goal" in `risk` for the best chance of one, a chart\'s '
            "file or text, another game whose best holds to use, or a function from five cards to "
            "those to hold. By default, optimally.",
            headings=("chart", "strategychart"),
        ),
    ]


class Terms(MachineTerms, MoneyTerms, StrategyTerms):
    """A machine, played in some way, for money."""


class SpeedTerms(TypedDict, total=False):
    speed: Annotated[
        Number | None,
        Term(
            "Hands an hour",
            "N",
            f"Hands an hour. Default: {USUAL_SPEED}.",
            doc=f"Rounds an hour. By default, {USUAL_SPEED}.",
            example=str(USUAL_SPEED),
            parse=partial(parse_positive, what="the speed"),
            is_amount=True,
            headings=(
                *("handsperhour", "handsanhour", "handshour", "handsperhr", "handshr", "hph"),
                "roundsperhour",
            ),
            loose_words=("pace", "hour", "hr"),
        ),
    ]


class HourlyTerms(Terms, SpeedTerms):
    """Of the functions that count in hours."""


class ContestTerms(SpeedTerms, total=False):
    """Of a tournament, beside its hands."""

    hours: Annotated[
        Number | None, Term("Hours", "H", "In place of hands, the time left: 0.25 or 15min.")
    ]
    target: Annotated[
        Number | None,
        Term(
            "Target score",
            "COINS",
            "The score to reach, in coins won.",
            example="in coins",
            parse=partial(parse_coins, what="the target"),
        ),
    ]
    field: Annotated[
        Count | None,
        Term(
            "Players",
            "N",
            "Or the number of players, counting you.",
            example="or set this",
            parse=partial(parse_count, what="the field", least=2, most=_MOST_PLAYERS),
        ),
    ]
    prizes: Annotated[
        Prizes | None,
        Term(
            "Prizes",
            "MONEY,...",
            "From the first down, like 1000,500,50x7. Ties split them.",
            example="1000,500,50x7",
            parse=parse_prizes,
        ),
    ]
    score: Annotated[
        Number | None,
        Term(
            "Score so far",
            "COINS",
            "The coins won so far.",
            example="0",
            parse=partial(parse_coins, what="the score", may_be_zero=True),
        ),
    ]
    played: Annotated[
        Count | None,
        Term(
            "Hands played",
            "N",
            "Against a field, the hands that your score took.",
            example="0",
            parse=partial(parse_count, what="the hands played", least=0, most=MOST_CONTEST_HANDS),
        ),
    ]


class TournamentTerms(ContestTerms, MachineTerms):
    """Of `tournament` and `train`."""


class TableTerms(BetTerms, CoinTerms, total=False):
    """What changes a paytable. A program mostly does that with the methods of `Paytable`."""

    pay: Annotated[
        Mapping[str, Number] | None,
        Term(
            "Promotion",
            "ROW=PAY",
            'Change or add a row: "royal=976" a coin, "royal=4880coins", or "four 7s=+25usd".',
            THE_MACHINE,
            doc="For the machines of `file`, changes as `Paytable.with_pays` takes them.",
            example="e.g. four 7s=+$25",
            from_text=partial(assignments, keyword="pay", example="royal flush=976"),
            repeats=True,
            is_amount=True,
            headings=("pays", "payout"),
            loose_words=("payouts", "schedule", "fh", "fl"),
        ),
    ]
    meter: Annotated[
        Mapping[str, Number] | None,
        Term(
            "Meter today",
            "ROW=MONEY",
            "A progressive meter, or a list with one for each line; needs --denom.",
            THE_MACHINE,
            doc="For the machines of `file`, meters as `Paytable.with_meters` takes them.",
            example="its reset",
            from_text=partial(assignments, keyword="meter", example="royal flush=1250.75"),
            repeats=True,
            is_amount=True,
            headings=("meters", "jackpot", "jackpots", "jp", "progressive", "progressives", "prog"),
            loose_words=("royal", "rf"),
        ),
    ]


class ListTerms(HourlyTerms, TableTerms):
    """Of `compare`, and the columns of a list of machines."""


class ReturnTerms(Terms, StateTerms):
    """Of `rtp`."""


class ChartingTerms(MachineTerms, MoneyTerms, StateTerms):
    """Of `strategy`."""


class HoldTerms(MachineTerms, WinTerms, StrategyTerms, StateTerms):
    """Of `ev` and `ev_many`."""


class ArrayTerms(GameTerms, StateTerms):
    """Of `ev_array` and `hold_table`."""


class EveryTerm(ListTerms, StateTerms, ContestTerms):
    pass


_ASKER = {ReturnTerms: "rtp", ChartingTerms: "strategy", HoldTerms: "ev", ArrayTerms: "ev"}


@cache
def terms_in(taken: Any) -> dict[str, Term]:
    """The terms of one of these classes by keyword, with those of the features that go with it."""
    found = {
        keyword: annotation.__metadata__[0]
        for keyword, annotation in taken.__annotations__.items()
        if hasattr(annotation, "__metadata__")
    }
    if "feature" not in found:
        return found
    return found | {
        keyword: term
        for keyword, term in terms_of_features().items()
        if taken is EveryTerm or not term.asked_by or _ASKER.get(taken) in term.asked_by
    }


def given_in(taken: Any, terms: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `terms` that are of that class. One that is None was not given."""
    return {
        keyword: terms[keyword] for keyword in terms_in(taken) if terms.get(keyword) is not None
    }


def parsed(taken: Any, terms: Mapping[str, Any]) -> dict[str, Any]:
    declared = terms_in(taken)
    return {name: declared[name].parse(value) for name, value in given_in(taken, terms).items()}


def speed_in(terms: Mapping[str, Any]) -> Fraction:
    speed: Fraction = parsed(SpeedTerms, terms).get("speed", Fraction(USUAL_SPEED))
    return speed
