"""What `tournament` returns, and its map."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest

from vpanalyzer.api.strategy_mistakes import PricedLine
from vpanalyzer.errors import VpaError, say
from vpanalyzer.plots import Plotted
from vpanalyzer.plots.marks import BLACK, BLUE, GREEN, RED, Curve, Mark, Panel, Plot, Regions
from vpanalyzer.quantities import counted, money_text
from vpanalyzer.results import GameResult, Record, as_record


@dataclass(frozen=True)
class PlanChart:
    """One chart of a plan.

    Attributes:
        name: Its letter.
        chart: Its text, which any `strategy` takes.
        rtp: What it would return if it were played all the time.
        top_award_cycle: The hands that it takes for each top award. None if it never makes one.
        lines: Each line with its examples. A cost is a share of what a hand is worth to the aim.
    """

    name: str
    chart: str
    rtp: float
    top_award_cycle: float | None
    lines: tuple[PricedLine, ...]


@dataclass(frozen=True)
class PlanStep:
    """When to play by one chart. Scores are in coins.

    Attributes:
        most_hands: The most hands left, counting the one being played.
        least_hands: The fewest.
        least_score: The lowest score.
        most_score: The highest. None if there is no limit.
        chart: The chart's name.
        least_needed: With a target, the fewest coins still needed.
        most_needed: The most.
    """

    most_hands: int
    least_hands: int
    least_score: float
    most_score: float | None
    chart: str
    least_needed: float | None = None
    most_needed: float | None = None


@dataclass(frozen=True)
class PrizeScore:
    """The score that a prize usually takes.

    Attributes:
        place: The lowest place that wins it.
        prize: In money.
        score: The least that takes this place or a better one outright, half of the time.
    """

    place: int
    prize: float
    score: float


@dataclass(frozen=True)
class AimedHold:
    """One hold of a dealt hand.

    Attributes:
        rank: Its place, from 1. Holds of equal value share one.
        hold: The cards kept.
        value: The chance or the prize after it, with the best play from then on.
        cost: How much less that is than the best hold's.
        ev: Its mean pay per coin, which the usual holds go by.
    """

    rank: int
    hold: tuple[str, ...]
    value: float
    cost: float
    ev: float


@dataclass(frozen=True, kw_only=True)
class TournamentResult(GameResult, Plotted):
    """What a tournament is worth: a chance of the target, or against a field a mean prize.

    Each value is exact for the play that it describes.

    Attributes:
        hands: Those left to play.
        score: The coins won so far.
        value: By the best holds that vpa finds.
        base_value: By the usual holds, which have the highest average.
        plan: Which chart to use when. None with `deal`, or where no hold can change the result.
        plan_value: By that plan.
        notes: What was assumed.
        charts: The plan's charts, the one with the best return first.
        target: The score to reach.
        field: The players, counting you.
        prizes: From the first down.
        prize_scores: For each different prize, the score that it usually takes.
        speed: In a timed event, hands an hour.
        faster_value: There, by the usual holds with a tenth more hands.
        hand: With `deal`, its cards.
        holds: Its holds, best first.
    """

    _repeated = ("game", "hands", "score", "value", "base_value", "plan_value", "target", "field")
    hands: int
    score: float
    value: float
    base_value: float
    plan: tuple[PlanStep, ...] | None
    plan_value: float | None
    notes: tuple[str, ...]
    charts: tuple[PlanChart, ...] | None = None
    target: float | None = None
    field: int | None = None
    prizes: tuple[float, ...] | None = None
    prize_scores: tuple[PrizeScore, ...] | None = None
    speed: float | None = None
    faster_value: float | None = None
    hand: tuple[str, ...] | None = None
    holds: tuple[AimedHold, ...] | None = None
    # The hands left, and the scores that a twentieth, half and all but a twentieth are under.
    _course: tuple[tuple[float, ...], ...] = ()

    def _own_records(self) -> list[Record]:
        return list(map(as_record, self.holds or self.plan or ()))

    def _repeats(self, column: str) -> bool:
        return super()._repeats(column) and not (self.holds and column == "value")

    def _plot(self) -> Plot:
        if not self.plan or not self.charts:
            raise VpaError(
                say("there is no plan to draw{}", say(" with {deal=}") if self.holds else "")
            )
        top = self.target or max(
            1.3 * self._course[-1][-1], *(1.1 * s.least_score for s in self.plan)
        )

        def height(score: float) -> float:
            return self.target - min(score, self.target) if self.target else score

        boxes = defaultdict(list)
        for step, after in zip_longest(self.plan, self.plan[1:]):
            end = after.least_score if after and after.most_hands == step.most_hands else top
            box = (step.least_hands - 1, step.most_hands, height(step.least_score), height(end))
            boxes[step.chart].append(box)
        marks: list[Mark] = [
            Regions(boxes[chart.name], colour, f"Chart {chart.name}")
            for chart, colour in zip(self.charts, (GREEN, BLUE, RED), strict=False)
        ]
        for at, label in ((2, "the middle player"), (1, "nine players in ten"), (3, "")):
            points = [(each[0], height(each[at])) for each in self._course]
            marks.append(Curve(points, BLACK, label, "solid" if at == 2 else "dashed"))
        axis = "Coins still needed" if self.target else "Score"
        panel = Panel(
            "Which chart to play by", "Hands left", axis, marks, (self.hands, 0), (0, top)
        )
        return Plot(f"{self.name}\n{contest_text(self)}", [panel])


def contest_text(result: TournamentResult) -> str:
    aim = f"to reach {money_text(result.target or 0)} coins"
    if result.field:
        aim = (
            f"in a field of {result.field:,}, for {money_text(sum(result.prizes or ()))} in prizes"
        )
    so_far = f", from a score of {money_text(result.score)}" if result.score else ""
    return f"{counted(result.hands, 'hand')} {aim}{so_far}"
