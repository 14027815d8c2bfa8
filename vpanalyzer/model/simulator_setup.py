"""What the simulator needs of a solution: the rules of each turn and its holds, and no figure."""

from vpanalyzer.model.solution import Solution
from vpanalyzer.montecarlo.cabinet import Setup, TurnRules


def simulator_setup(solution: Solution) -> Setup:
    machine, graph, stake = solution.machine, solution.graph, solution.stake
    numbers = {position: number for number, position in enumerate(graph.turns_at)}
    turns = tuple(
        TurnRules(
            position=numbers[turn.position],
            chance=float(turn.chance),
            holds=play.policy.holds.tobytes(),
            pays=tuple(float(step.pay) for step in turn.steps),
            then=tuple(numbers[step.then] for step in turn.steps),
            same_round=tuple(step.same_round for step in turn.steps),
        )
        for turn, play in solution.plays.items()
    )
    # These only divide up the work, so a wrong solution could not hide behind them.
    starts = solution.chain.starts
    home = max(starts, key=starts.__getitem__)
    return Setup(
        deck=machine.deck,
        wild=machine.schedule.wild,
        row_of_kind=machine.row_of_kind.tobytes(),
        top_rows=tuple(pay == max(machine.pays) for pay in machine.pays),
        turns=turns,
        lines=stake.lines,
        most_hands=graph.most_hands,
        bet=float(stake.bet / stake.line_bet),
        hand_pays=stake,
        home=numbers[home],
        mean_cycle=float(1 / starts[home]) if graph.carries_over else None,
    )
