"""A practice session: its opening, each deal and verdict, and the score."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.render.formats import Page
from vpanalyzer.render.pages.parts import PageStyle, heading

if TYPE_CHECKING:
    from vpanalyzer.model.scenario import Scenario
    from vpanalyzer.training.trainer import Question, Score, Verdict


def opening_page(scenario: "Scenario", seed: int) -> Page:
    game, feature = scenario.paytable, scenario.feature
    played = f", {feature.title}" if feature.name and not game.feature else ""
    how = "Hold by position (1 3 4), by card (Ah Qh), all or none."
    if not feature.deals_five:
        how = "The first two cards are kept. Pick 3 or 4."
    return [f"{heading(game.id, game.name, game.coins)}{played}, seed {seed}\n{how} q ends."]


def deal_page(number: int, question: "Question", style: PageStyle) -> Page:
    cards = "  ".join(style.cards([card]) for card in question.cards)
    places = "   ".join(str(place + 1) for place in range(len(question.cards)))
    return [f"{f'Hand {number} {question.state}'.strip()}\n  {cards}\n  {places}"]


def verdict_page(verdict: "Verdict", coins: int, style: PageStyle) -> Page:
    yours, best = verdict.yours, verdict.best
    if yours.rank == 1:
        judgement = f"Right: {style.cards(yours.hold)}, EV {yours.ev:.4f}."
    else:
        judgement = (
            f"Best is {style.cards(best.hold)}, EV {best.ev:.4f}. Holding "
            f"{style.cards(yours.hold)} costs {yours.cost:.4f} of the bet "
            f"({counted(yours.cost * coins, 'coin')})."
        )
    lines = [judgement, *([f"Chart: {verdict.chart_line}"] if verdict.chart_line else [])]
    if verdict.chart_hold is not None:
        held = style.cards(verdict.chart_hold)
        lines.append(f"This deal is an exception: the chart holds {held}.")
    return ["\n".join(f"  {line}" for line in lines)]


def score_page(score: "Score") -> Page:
    if score.hands == 0:
        return ["No hands played."]
    error = f" ± {percent_text(score.std_error, 2)}" if score.std_error else ""
    return [
        f"Accuracy: {score.right} of {counted(score.hands, 'hand')} right "
        f"({percent_text(score.right / score.hands, 0)}).\n"
        f"Playing like this would return about {percent_text(score.rtp, 2)}{error}; "
        f"optimal play returns {percent_text(score.optimal_rtp, 2)}."
    ]
