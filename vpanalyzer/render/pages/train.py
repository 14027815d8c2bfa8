"""A practice session: its opening, each deal and verdict, and the score."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TYPE_CHECKING

from vpanalyzer.cards import with_symbols
from vpanalyzer.errors import command, say
from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import PageStyle, heading, places_for
from vpanalyzer.render.pages.tournament_play import (
    result_sentence,
    standing_text,
    worth_name,
    worth_text,
)

if TYPE_CHECKING:
    from vpanalyzer.model.scenario import Scenario
    from vpanalyzer.training.coach import Question, Verdict
    from vpanalyzer.training.progress import TrainingStats
    from vpanalyzer.training.seat import Seat
    from vpanalyzer.training.tournament import Standing
    from vpanalyzer.training.trainer import Score

_RED, _PLAIN = "\x1b[31m", "\x1b[39m"
_MOST_DAYS = 14
_MOST_RULES = 10


def opening_page(scenario: "Scenario", seed: int) -> Page:
    game, feature = scenario.paytable, scenario.feature
    title = f"{heading(game.id, game.name, game.coins, feature=feature.name)}, seed {seed}"
    return [f"{title}\n{feature.deal.how_to_hold} ? gives a hint, and q ends."]


def _cards(names: Iterable[str], style: PageStyle, between: str = " ") -> str:
    def shown(name: str) -> str:
        is_red = style.colours and name[1] in "dh"
        return f"{_RED}{style.cards([name])}{_PLAIN}" if is_red else style.cards([name])

    return between.join(map(shown, names)) or "none"


def _deal_text(title: str, cards: tuple[str, ...], style: PageStyle) -> str:
    places = "   ".join(str(place + 1) for place in range(len(cards)))
    return f"{title}\n  {_cards(cards, style, between='  ')}\n  {places}"


def deal_page(number: int, question: "Question", style: PageStyle) -> Page:
    return [_deal_text(f"Hand {number} {question.state}".strip(), question.cards, style)]


def verdict_page(verdict: "Verdict", coins: int, style: PageStyle) -> Page:
    """`coins` are those on all the lines."""
    yours, best = verdict.yours, verdict.best
    held, best_held = _cards(yours.hold, style), _cards(best.hold, style)
    if verdict.is_right:
        lines = [f"Right: {held}, EV {yours.ev:.4f}."]
    else:
        played = f"Holding {held}" if yours.hold else "Discarding everything"
        lines = [
            f"Best is {best_held}, EV {best.ev:.4f}. {played} costs {yours.cost:.4f} a coin "
            f"({counted(round(yours.cost * coins, 2), 'coin')})."
        ]
    if verdict.habit:
        lines.append(f"In {verdict.habit[0]} you would hold {_cards(verdict.habit[1], style)}.")
    lines += [f"Chart: {verdict.rule}"] if verdict.rule else []
    if verdict.is_right and yours.rank > 1:
        lines.append(f"This deal is an exception: {best_held} is better by {yours.cost:.4f}.")
    elif verdict.chart_hold is not None:
        by_chart = _cards(verdict.chart_hold, style)
        lines.append(f"This deal is an exception: the chart holds {by_chart}.")
    return ["\n".join(f"  {line}" for line in lines)]


def verdict_sentences(
    seat: "Seat",
    standing: "Standing | None" = None,
    cards: Callable[[Iterable[str]], str] = with_symbols,
) -> list[str]:
    """A warning while the hand waits, and else how it was played. `standing` is a tournament's."""
    if (verdict := seat.verdict) is None:
        return []

    def holding(hold: tuple[str, ...]) -> str:
        return f"holding {cards(hold)}" if hold else "discarding everything"

    yours, best = holding(verdict.yours.hold), holding(verdict.best.hold)
    costs, is_best = ("would cost", "is") if seat.is_waiting else ("cost", "was")
    if standing:
        costs = "would take" if seat.is_waiting else "took"
        cost = f"{worth_text(standing, verdict.yours.cost)} off your {worth_name(standing)}"
    else:
        lines = len(seat.lines)
        coins = round(verdict.yours.cost * seat.coins * lines, 2)
        cost = counted(coins, "coin") if coins else "less than 0.01 coins"
        cost += f" on average over the {lines} lines" if lines > 1 else " on average"
    if verdict.is_right and seat.warned:
        said = [f"Mended: {yours} is right. The hand still counts as missed."]
    elif verdict.is_right:
        said = [f"{_opening(yours)} is right."]
    else:
        said = [f"{_opening(yours)} {costs} {cost}.", f"The best play {is_best} {best}."]
    if verdict.usual_hold is not None:
        said.append(f"The usual play would be {holding(verdict.usual_hold)}.")
    if verdict.habit:
        said.append(f"In {verdict.habit[0]} the play is {holding(verdict.habit[1])}.")
    said += [f"Chart: {verdict.rule}."] if verdict.rule else []
    if verdict.rule and verdict.is_right and verdict.yours.rank > 1:
        said.append(f"This deal is an exception: {best} is better by {cost}.")
    elif (by_chart := verdict.chart_hold) is not None:
        said.append(f"This deal is an exception: the chart's play is {holding(by_chart)}.")
    return said


def _opening(words: str) -> str:
    return words[0].upper() + words[1:]


def _mistakes_page(mistakes: list["Verdict"], style: PageStyle) -> Page:
    lines = [
        f"  {f'Dealt {_cards(each.question.cards, style)} {each.question.state}'.strip()}: hold "
        f"{_cards(each.best.hold, style)}, not {_cards(each.yours.hold, style)}. "
        f"Cost {each.yours.cost:.4f}." + (f"\n    {each.rule}" if each.rule else "")
        for each in sorted(mistakes, key=lambda each: -each.yours.cost)
    ]
    return ["\n".join(["Your mistakes, costliest first:", *lines])] if lines else []


def _accuracy_text(hands: int, mistakes: int) -> str:
    right = hands - mistakes
    return (
        f"Accuracy: {right} of {counted(hands, 'hand')} right ({percent_text(right / hands, 0)})."
    )


def score_page(score: "Score", style: PageStyle) -> Page:
    if score.hands == 0:
        return ["No hands played."]
    lines = [_accuracy_text(score.hands, len(score.mistakes))]
    if score.rtp is not None:
        places = places_for(score.std_error, 2)
        error = f" ± {percent_text(score.std_error, places)}" if score.std_error else ""
        yours = f"Playing like this would return about {percent_text(score.rtp, places)}{error}"
        if score.rtp < 0:  # one blunder can cost several bets
            yours = "These are too few hands to tell your return"
        lines.append(f"{yours}; {score.best_play} returns {percent_text(score.optimal_rtp, 2)}.")
    return ["\n".join(lines), *_mistakes_page(score.mistakes, style)]


def _outlook_text(standing: "Standing") -> str:
    return (
        f"{standing_text(standing)}, {worth_name(standing)} {worth_text(standing, standing.value)}"
    )


def tournament_deal_page(seat: "Seat", standing: "Standing", style: PageStyle) -> Page:
    return [_deal_text(f"{_outlook_text(standing)} before this deal", seat.cards, style)]


def tournament_draw_page(seat: "Seat", standing: "Standing", style: PageStyle) -> Page:
    (line,) = seat.lines
    made = f"{line.row}, {counted(line.win, 'coin')}" if line.row else "nothing"
    said = verdict_sentences(seat, standing, lambda hold: _cards(hold, style))
    said.append(f"You draw to {_cards(line.cards, style)}: {made}.")
    return ["\n".join(f"  {sentence}" for sentence in said)]


def tournament_end_page(seat: "Seat", standing: "Standing") -> Page:
    stopped = f"You stop with {_outlook_text(standing)}."
    lines = [result_sentence(standing) if standing.is_over else stopped]
    if seat.hands:
        lines.append(_accuracy_text(seat.hands, seat.mistakes))
    if seat.mistakes:
        cost = worth_text(standing, seat.cost)
        lines.append(f"In all, mistakes took {cost} off your {worth_name(standing)}.")
    return ["\n".join(lines)]


def nothing_due_page(game: str, next_due: datetime | None) -> Page:
    when = f" The next is due on {next_due.astimezone():%Y-%m-%d at %H:%M}." if next_due else ""
    return [f"No missed deal of {game} is due for review.{when}"]


def stats_tables(stats: "TrainingStats") -> Page:
    days = [
        [day.day, f"{day.hands:,}", percent_text(day.accuracy, 0), f"{day.cost:,.2f}"]
        for day in stats.days[-_MOST_DAYS:]
    ]
    rules = [
        [
            rule.rule or "(no rule)",
            rule.game,
            f"{rule.mistakes:,} of {rule.hands:,}",
            f"{rule.cost:,.2f}",
        ]
        for rule in stats.rules[:_MOST_RULES]
        if rule.mistakes
    ]
    return [
        Grid(["Day", "Hands", "Accuracy", "Cost"], days),
        Grid(["Costliest rules", "Game", "Missed", "Cost"], rules, "<<>", 40) if rules else "",
    ]


def stats_page(stats: "TrainingStats") -> Page:
    if stats.accuracy is None:
        return [say("The history has no such hands yet. Play some with {}.", command("train GAME"))]
    return [
        facts(
            ("Hands", f"{stats.hands:,}"),
            ("Accuracy", percent_text(stats.accuracy, 1)),
            ("Mistakes cost", f"{stats.cost:,.2f}, on average, at the stakes of each lesson"),
            ("Due for review", counted(stats.due, "deal")),
        ),
        *stats_tables(stats),
    ]
