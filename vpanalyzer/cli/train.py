"""`vpa train`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, print_notes, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, in_shell, say, term, worded
from vpanalyzer.model.terms import ContestTerms, TournamentTerms, given_in
from vpanalyzer.quantities import parse_count
from vpanalyzer.render.formats import Page, plain_text
from vpanalyzer.render.pages import train as pages

if TYPE_CHECKING:
    from vpanalyzer.model.scenario import Scenario
    from vpanalyzer.training.coach import Question
    from vpanalyzer.training.tournament import TournamentMachine
    from vpanalyzer.training.trainer import Trainer


def _ask(read_hold: Callable[[str], int], hint: Callable[[], str]) -> int | None:
    """None if the player stops."""
    while True:
        typed = input("Hold: ").strip()
        # A capital Q holds the queen.
        if typed == "q" or typed.lower() in ("quit", "exit"):
            return None
        if typed.lower() in ("?", "hint"):
            print(f"  {hint()}")
        elif not typed:
            print("  Type positions (1 3 4), cards (Ah Qh), all or none; ? for a hint; q ends.")
        else:
            try:
                return read_hold(typed)
            except VpaError as error:
                print(f"  {worded(error, in_shell)}")


def _show(page: Page) -> None:
    print(plain_text(page), end="")


def _lesson(trainer: "Trainer", scenario: "Scenario", questions: Iterable["Question"]) -> None:
    style = Output().style
    _show(pages.opening_page(scenario, trainer.seed))
    try:
        for number, question in enumerate(questions, 1):
            print()
            _show(pages.deal_page(number, question, style))
            if (bits := _ask(trainer.read_hold, trainer.hint)) is None:
                break
            verdict = trainer.answer(bits)
            _show(pages.verdict_page(verdict, scenario.stake.coins * scenario.stake.lines, style))
    except EOFError:
        print()
    except KeyboardInterrupt:
        print("\n")
        _show(pages.score_page(trainer.score(), style))
        raise
    print()
    _show(pages.score_page(trainer.score(), style))


def _tournament(machine: "TournamentMachine", scenario: "Scenario", seed: int | None) -> None:
    from vpanalyzer.training.trainer import typed_bits

    style, seat = Output().style, machine.new_seat(seed=seed)
    _show(pages.opening_page(scenario, seat.seed))
    try:
        while not machine.standing(seat).is_over:
            print()
            seat = machine.deal(seat)
            _show(pages.tournament_deal_page(seat, machine.standing(seat), style))
            if (bits := _ask(partial(typed_bits, seat.cards), partial(machine.hint, seat))) is None:
                break
            seat = machine.draw(seat, bits)
            _show(pages.tournament_draw_page(seat, machine.standing(seat), style))
    except EOFError:
        print()
    finally:
        print()
        _show(pages.tournament_end_page(seat, machine.standing(seat)))


def _reviews(trainer: "Trainer", game: str) -> Iterator["Question"] | None:
    """None, with a word to the player, if nothing is due."""
    if due := trainer.coach.due():
        return map(trainer.deal_again, due)
    waiting = trainer.coach.unlearned()
    _show(pages.nothing_due_page(game, waiting[0].due if waiting else None))
    return None


def _refuse_with(flag: str, others: dict[str, Any]) -> None:
    for name, value in others.items():
        if value not in (None, False, ()):
            raise VpaError(say("{} and {} do not go together", flag, term(name)))


@click.command(
    cls=ResultCommand, terms=TournamentTerms, sections={"A tournament": options.CONTEST_FLAGS}
)
@click.argument("game", nargs=-1, shell_complete=completion.games)
@click.option("--hands", metavar="N", help="Stop after this many. Default: until you type q.")
@click.option("--hard", is_flag=True, help="Favour the deals where tempting mistakes cost most.")
@click.option("--rule", metavar="RULE", help="Drill one rule of the chart, by its words or number.")
@options.input_option(
    "--versus", "GAME", "Drill the plays that change from that game's strategy.", completion.games
)
@click.option("--review", is_flag=True, help="Play again the missed deals that are due.")
@click.option("--stats", is_flag=True, help="Show your accuracy, and the rules that cost most.")
@options.input_option(
    "--strategy", "S", "The chart to learn: a level or a file. Default: basic.", completion.charts
)
@options.history
@options.no_history
@options.seed
def train(
    game: tuple[str, ...],
    hands: str | None,
    hard: bool,
    rule: str | None,
    versus: str | None,
    review: bool,
    stats: bool,
    strategy: str | None,
    history: str | None,
    no_history: bool,
    seed: int | None,
    games: GameOptions,
    output: Output,
    **given: Any,
) -> None:
    """Practise: hold cards from dealt hands, and see the best play and the chart's rule.

    \b
    Examples:
      vpa train job-9-6 --hard --hands 20
      vpa train job-9-6 --rule "3 to a royal"
      vpa train ddb-9-6 --versus job-9-6
      vpa train job-9-6 --review
      vpa train job-9-6 --hands 50 --target 350
      vpa train --stats
    """
    from vpanalyzer.api.scenarios import make_scenario
    from vpanalyzer.api.tournament.contests import parse_contest
    from vpanalyzer.montecarlo.statistics import chosen_seed
    from vpanalyzer.readers.loading import load
    from vpanalyzer.training.coach import Coach, history_name
    from vpanalyzer.training.history_file import HistoryFile, default_file
    from vpanalyzer.training.progress import training_stats
    from vpanalyzer.training.tournament import TournamentMachine
    from vpanalyzer.training.trainer import Trainer

    contest = given_in(ContestTerms, given)
    if contest:
        drills = {"hard": hard, "rule": rule, "review": review, "strategy": strategy}
        _refuse_with(term(next(iter(contest))), drills | {"stats": stats, "history": history})
    if versus is not None:
        others = {"hard": hard, "rule": rule, "review": review, "stats": stats}
        _refuse_with(term("versus"), others | contest)
    if no_history:
        _refuse_with(term("no_history"), {"history": history, "review": review, "stats": stats})
    kept = HistoryFile(default_file() if history is None else history)
    if stats:
        lesson = {"hands": hands, "hard": hard, "rule": rule, "review": review, "seed": seed}
        _refuse_with(term("stats"), lesson | {"strategy": strategy, "denom": games.denom})
        _refuse_with(say("{stats=} with no GAME"), {} if game else given | games._asdict())
        name = (
            history_name(make_scenario(games.load(game), for_holds=True, **given)) if game else None
        )
        result = training_stats(kept.answers(name), datetime.now().astimezone())
        output.emit(result, pages.stats_page(result))
        return
    if not game:
        raise click.UsageError("Missing argument 'GAME...'.")
    if output != Output():
        raise VpaError(say("a lesson is played in the terminal; -f and -o are for {stats=}"))
    if review:
        _refuse_with(term("review"), {"hard": hard, "rule": rule})
    _refuse_with(term("hard"), {"rule": rule} if hard else {})
    if sys.stdin is None:
        raise VpaError("standard input is closed, so no hold can be typed")
    if contest:
        scenario = make_scenario(*games.load_unpriced(game), for_holds=True, **given)
        with progress_bar("Solving") as progress:
            machine = TournamentMachine(
                scenario, parse_contest(hands=hands, **contest)[0], progress
            )
        print_notes(machine.notes)
        _tournament(machine, scenario, seed)
        return
    most = None if hands is None else parse_count(hands, "hands")
    scenario = make_scenario(games.load(game), for_holds=True, denom=games.denom, **given)
    if not no_history:
        kept.create()
    elif games.denom is not None and not games.meter:
        print_notes([say("{denom=} prices the mistakes in your history, and none is kept.")])
    has_idle_lines = scenario.stake.lines > 1 and given.get("lines") and not scenario.stake.meters
    if has_idle_lines and scenario.solve().has_one_strategy:
        print_notes([say("{lines=} changes no hold in this game.")])
    seed, other = chosen_seed(seed), None if versus is None else load(versus)
    with progress_bar("Writing the chart") as progress:
        answers = None if no_history else kept
        coach = Coach(scenario, strategy, history=answers, progress=progress, versus=other)
    trainer = Trainer(coach, hard=hard, rule=rule, seed=seed)
    print_notes(coach.notes)
    questions = _reviews(trainer, history_name(scenario)) if review else iter(trainer.deal, None)
    if questions is not None:
        _lesson(trainer, scenario, islice(questions, most))
