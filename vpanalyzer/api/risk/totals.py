"""The means of `risk`'s result: over all the play, from those for a round."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from vpanalyzer.model.money.meter_stages import MeterStages
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.stake import Stake
from vpanalyzer.quantities import Estimate

_SETTLING_ROUNDS = 3


class RoundRates(NamedTuple):
    """The means for one sort of round, such as those of one stage."""

    edge: Estimate
    hand_pay_chance: Estimate
    paid_by_hand: Estimate
    hit_chance: Estimate = Estimate(0.0)  # of the highest meter


def stage_rates(scenario: Scenario, stages: MeterStages) -> list[RoundRates]:
    stake, never = scenario.stake, Estimate(0.0)
    payouts = [each.payout for each in stages.solutions.values()]
    hits = stages.hit_chances(scenario.highest_meter) if stake.meters else [0.0]
    return [
        RoundRates(
            Estimate(payout.edge, payout.rtp.error),
            payout.hand_pay_chance or never,
            payout.paid_by_hand if stake.handpay else never,
            Estimate(hit),
        )
        for payout, hit in zip(payouts, hits, strict=True)
    ]


def _money(name: str, bets: Estimate, stake: Stake) -> dict[str, Any]:
    bet = float(stake.bet)
    return {name: bet * bets.value, f"{name}_error": bet * bets.error or None}


def totals(
    scenario: Scenario, rates: Sequence[RoundRates], total: Callable[..., Estimate]
) -> dict[str, Any]:
    """Means over all the play. `total` finds one from its mean for each sort of round."""
    stake, (edges, hand_pays, paid_by_hand, hits) = scenario.stake, zip(*rates, strict=True)
    fields = _money("mean_coin_in", total([Estimate(1.0)] * len(rates)), stake)
    fields |= _money("mean_result", total(edges, less_left_behind=True), stake)
    graph = scenario.solve().graph

    def settled(rates: Sequence[Estimate], unlike: int = _SETTLING_ROUNDS) -> Estimate:
        """A trip starts with nothing carried over, so its first few rounds are not average ones."""
        value, error = total(rates)
        return Estimate(value, error + graph.carries_over * unlike * rates[0].value)

    if stake.handpay:
        # They may come mostly from what is carried over, as at the end of a long countdown.
        unlike = max(_SETTLING_ROUNDS, graph.depth)
        number = settled(hand_pays, unlike)
        fields |= {"mean_handpays": number.value, "mean_handpays_error": number.error or None}
        fields |= _money("mean_handpay_total", settled(paid_by_hand, unlike), stake)
    if stake.meters:
        hit = settled(hits)
        fields |= {"chance_hit": min(1.0, hit.value), "chance_hit_error": hit.error or None}
        fields["meter"] = scenario.meter_text(scenario.highest_meter)
    return fields
