"""What a history shows: the deals to review, and how the player is doing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from vpanalyzer.results import Result
from vpanalyzer.training.history import SavedAnswer

# A missed deal comes back at once, and after each right answer waits longer. Then it is learned.
_WAITS = tuple(timedelta(days=days) for days in (0, 1, 3, 7, 21, 60))


class Review(NamedTuple):
    due: datetime
    last: SavedAnswer


def reviews(answers: Sequence[SavedAnswer]) -> list[Review]:
    """The missed deals that are not yet learned, soonest first."""
    waiting: dict[tuple[str, str, str], tuple[int, Review]] = {}
    for answer in answers:
        key, when = (answer.game, answer.state, answer.deal), _time_of(answer)
        if not answer.is_right or answer.had_hint:
            waiting[key] = 0, Review(when, answer)
        elif key in waiting and when >= waiting[key][1].due:  # an early answer proves little
            step = waiting.pop(key)[0] + 1
            if step < len(_WAITS):
                waiting[key] = step, Review(when + _WAITS[step], answer)
    return sorted(review for _, review in waiting.values())


def _time_of(answer: SavedAnswer) -> datetime:
    return datetime.fromisoformat(answer.answered_at)


@dataclass(frozen=True)
class DayStats:
    day: str  # where the player was, as YYYY-MM-DD
    hands: int
    accuracy: float
    cost: float


@dataclass(frozen=True)
class RuleStats:
    game: str
    rule: str
    hands: int
    mistakes: int
    cost: float


@dataclass(frozen=True, kw_only=True)
class TrainingStats(Result):
    """Costs are the mean money that the mistakes would have lost."""

    _listed = "rules"
    hands: int
    accuracy: float | None
    cost: float
    due: int  # deals to review now
    days: tuple[DayStats, ...]
    rules: tuple[RuleStats, ...]  # costliest first
    notes: tuple[str, ...] = ()


def _mistakes(answers: Sequence[SavedAnswer]) -> int:
    return sum(not answer.is_right for answer in answers)


def _cost(answers: Sequence[SavedAnswer]) -> float:
    return sum((answer.cost for answer in answers), 0.0)


def training_stats(answers: Sequence[SavedAnswer], now: datetime) -> TrainingStats:
    by_day: dict[str, list[SavedAnswer]] = defaultdict(list)
    by_rule: dict[tuple[str, str], list[SavedAnswer]] = defaultdict(list)
    for answer in answers:
        by_day[_time_of(answer).date().isoformat()].append(answer)
        by_rule[answer.game, answer.rule].append(answer)
    rules = (
        RuleStats(game, rule, len(given), _mistakes(given), _cost(given))
        for (game, rule), given in by_rule.items()
    )
    return TrainingStats(
        hands=len(answers),
        accuracy=1 - _mistakes(answers) / len(answers) if answers else None,
        cost=_cost(answers),
        due=sum(review.due <= now for review in reviews(answers)),
        days=tuple(
            DayStats(day, len(given), 1 - _mistakes(given) / len(given), _cost(given))
            for day, given in sorted(by_day.items())
        ),
        rules=tuple(sorted(rules, key=lambda rule: -rule.cost)),
    )
