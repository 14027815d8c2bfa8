"""A tournament's plan as a card to print: the table of which chart when, and the charts."""

from math import ceil

from vpanalyzer.api.tournament.results import TournamentResult, contest_text
from vpanalyzer.errors import Caveat, VpaError
from vpanalyzer.quantities import counted, money_text
from vpanalyzer.render.card_wording import CardSection, card_key, card_sections
from vpanalyzer.render.pages.tournament import plan_grid, value_text
from vpanalyzer.render.strategy_card import front_height, laid_out
from vpanalyzer.render.templating import TEMPLATES
from vpanalyzer.rules.paytable import Paytable

_STEPS_ON_A_LINE = 3
_MORE_HEADER = 1  # in rules: it has a line more than a strategy card's


def _sections(game: Paytable, result: TournamentResult) -> list[CardSection]:
    has_wilds = bool(game.wild or game.jokers)
    return [
        section._replace(title=f"Chart {chart.name}" + f": {section.title}" * has_wilds)
        for chart in result.charts or ()
        for section in card_sections(game, chart.lines, as_understood=False)
    ]


def _about(result: TournamentResult) -> list[str]:
    column = "the coins that you still need" if result.target else "your score"
    about = [
        f"Find the hands left, counting the one to be played, and read along to {column}. "
        "A score is the coins won, with no bets taken off."
    ]
    if (result.plan_value or 0) < result.base_value:
        about.append("Here the usual holds do better than this plan, if you know them well.")
    if scores := result.prize_scores:
        places = dict.fromkeys([scores[0], scores[-1]])
        takes = (f"place {each.place:,} usually takes {money_text(each.score)}" for each in places)
        about.append(f"If the others play the usual holds, {', and '.join(takes)}.")
    return about + [note for note in result.notes if isinstance(note, Caveat)]


def plan_page(game: Paytable, result: TournamentResult) -> str:
    if result.plan_value is None:
        raise VpaError("no hold can change this result, so there is no plan to print")
    sections, table = _sections(game, result), plan_grid(result)
    key, about, contest = (
        card_key(game, sections, versus=None),
        _about(result),
        contest_text(result),
    )
    bands = [(hands, list(filter(None, steps))) for hands, *steps in table.rows]
    lines = sum(ceil(len(steps) / _STEPS_ON_A_LINE) for _, steps in bands)
    front = front_height(game.name, lines, [contest, *about], key) + _MORE_HEADER
    return TEMPLATES.get_template("plan_card.html").render(
        title=game.name,
        contest=f"{contest}, at {counted(result.coins, 'coin')} a hand",
        worth="mean prize" if result.field else "chance",
        values=[value_text(result, each) for each in (result.plan_value, result.base_value)],
        column=table.header[1],
        bands=bands,
        key=key,
        about=about,
        **laid_out(sections, front, lines),
    )
