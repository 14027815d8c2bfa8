"""What the simulator needs of a solution: the rules of each turn and its holds, and no figure."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from vpanalyzer.model.feature import Step
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.model.solving.state_graph import Turn
from vpanalyzer.model.solving.top_awards import top_prize
from vpanalyzer.montecarlo.cabinet import MeterRules, Setup, StepRules, TurnRules
from vpanalyzer.montecarlo.hands import Hands
from vpanalyzer.montecarlo.lines import OwnPacks


def simulator_setup(solution: SolvedHands) -> Setup:
    # These only divide up the work, so a wrong solution could not hide behind them.
    starts = solution.chain.starts
    home = max(starts, key=starts.__getitem__)
    return Setup(
        **rules_of(solution, lambda turn: solution.plays[turn].hands),
        home=list(starts).index(home),
        mean_cycle=float(1 / starts[home]) if solution.graph.carries_over else None,
    )


def rules_of(solution: SolvedHands, hands_at: Callable[[Turn], Hands]) -> dict[str, Any]:
    """The fields of a Setup that come from the game's rules and the stake."""
    graph, stake, pays = solution.graph, solution.stake, solution.machine.pays
    numbers = {position: number for number, position in enumerate(graph.turns_at)}
    prize = top_prize(solution)

    def row_rules(steps: Sequence[Step], rise: Fraction) -> tuple[StepRules, ...]:
        return tuple(
            StepRules(
                float(step.pay - rise),
                numbers[step.then],
                step.same_round,
                float(step.chance),
                step.pay == prize,
            )
            for step in steps
        )

    turns = tuple(
        TurnRules(
            position=numbers[turn.position],
            chance=float(turn.chance),
            hands=hands_at(turn),
            steps=tuple(map(row_rules, turn.steps, turn.rises)),
        )
        for turn in graph.turns
    )
    meters = (
        MeterRules(float(meter.rise), solution.meters.row_named(meter.rows[0]).places, meter.line)
        for meter in stake.meters
    )
    return {
        "meters": tuple(meters),
        "top_rows": tuple(prize is None and pay == max(pays) for pay in pays),
        "turns": turns,
        "drawing": stake.grid or OwnPacks(stake.lines),
        "most_hands": graph.most_hands,
        "bet": float(stake.bet / stake.line_bet),
        "hand_pays": stake,
    }
