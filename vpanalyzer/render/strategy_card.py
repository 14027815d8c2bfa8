"""A chart as a card to print. It folds once lengthwise, and then into panels like a bank card."""

from collections.abc import Iterable
from itertools import product
from math import ceil
from typing import NamedTuple

from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.api.strategy import StrategyResult
from vpanalyzer.errors import Caveat
from vpanalyzer.model.feature import FRESH, FinalRow, Step
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.quantities import counted, decimal_text, percent_text, plus_minus
from vpanalyzer.readers.names.feature_names import kind_named
from vpanalyzer.render.card_wording import CardSection, card_key, card_sections, changes_section
from vpanalyzer.render.templating import TEMPLATES
from vpanalyzer.rules.paytable import Paytable

# The type has one size. These lengths are in millimetres.
_PANEL = 54
_MARGINS = 7
_MOST_PANELS = 4  # that Letter and A4 both have room for
_ROW_HEIGHTS = (3.5, 5.0)  # the least that the type needs, and the most that looks right
# These heights are in rules of one line.
_LINE_HEIGHT = 0.8  # of a note, a pay, or a rule's second line
_TALLEST_PAY = 1.5
_HEADING_HEIGHT = 1.6
_TITLE_HEIGHT = 6
_RULE_LETTERS = 43  # on a line
_NOTE_LETTERS = 69
_TITLE_LETTERS = 30
_MOST_CHANGES = 40  # from another game; they fit on one sheet

Column = list[CardSection]


def _notes_height(texts: Iterable[str]) -> float:
    lines = sum(ceil(len(text) / _NOTE_LETTERS) for text in texts)
    return _LINE_HEIGHT * lines + 0.4 * bool(lines)


def _height(column: Column) -> float:
    height = 0.0
    for section in column:
        lengths = (len(rule.words + rule.letter) for rule in section.rules)
        height += sum(1 + _LINE_HEIGHT * ((length - 1) // _RULE_LETTERS) for length in lengths)
        height += _HEADING_HEIGHT + _notes_height(map(" ".join, section.footnotes.items()))
    return height


def _room(panels: int) -> float:
    return (panels * _PANEL - _MARGINS) / _ROW_HEIGHTS[0]


def _filled(sections: Column, front: float, room: float, *, parts: bool) -> list[Column]:
    """Columns of that height, after the `front` of the first. A footnote stays with its rule.

    Unless it `parts` them anywhere, a section starts a new column if it does not fit.
    """
    columns: list[Column] = [[]]
    left = room - front
    for section in sections:
        while _height([section]) > left:
            count = 0
            while (parts or left == room) and _height([_first(section, count + 1)]) <= left:
                count += 1
            if count := max(count, left == room):
                columns[-1].append(_first(section, count))
                title = f"{section.title.removesuffix(', continued')}, continued"
                section = CardSection(title, section.rules[count:])
            columns.append([])
            left = room
        columns[-1] += [section] * bool(section.rules)
        left -= _height([section])
    return columns


def _first(section: CardSection, count: int) -> CardSection:
    return section._replace(rules=section.rules[:count])


class _Layout(NamedTuple):
    """Of two layouts, the lesser is the better."""

    sheets: int
    panels: int
    pieces: int  # of sections
    columns: list[Column]


def _layout(sections: Column, front: float) -> _Layout:
    layouts = []
    for panels, parts in product(range(1, _MOST_PANELS + 1), (False, True)):
        if front <= _room(panels) or panels == _MOST_PANELS:
            columns = _filled(sections, front, _room(panels), parts=parts)
            columns += [[]] * (len(columns) % 2)
            layouts.append(_Layout(len(columns) // 2, panels, sum(map(len, columns)), columns))
    return min(layouts)


def front_height(title: str, rows: int, notes: list[str], key: list[tuple[str, str]]) -> float:
    """The first column starts with the title, a table and the key, which ends in the colours."""
    front = _TITLE_HEIGHT + 1.4 * (len(title) // _TITLE_LETTERS) + 2 * _HEADING_HEIGHT
    return front + _LINE_HEIGHT * (rows + 1) + _notes_height([*notes, *map(": ".join, key)])


def laid_out(sections: Column, front: float, rows: int) -> dict[str, object]:
    """What the template needs to place them. The table's `rows` take up any spare room."""
    _, panels, _, columns = _layout(sections, front)
    heights = [front + _height(columns[0]), *map(_height, columns[1:])]
    least, most = _ROW_HEIGHTS
    row = max(least, min(most, least * _room(panels) / max(heights)))
    spare = max(0, least * _room(panels) / row - heights[0])
    return {
        "sheets": list(zip(columns[::2], columns[1::2], strict=True)),
        "panels": panels,
        "panel": _PANEL,
        "row": round(row, 2),
        "pay_row": round(min(_TALLEST_PAY, _LINE_HEIGHT + spare / rows), 2),
    }


def _multipliers(scenario: Scenario) -> dict[str, str]:
    """What each row earns for its line's next hands, where the feature works so."""
    feature, earned = scenario.feature, {}
    if (look := feature.look()).earned_multiplier(FRESH) is None:
        return {}
    for row, pay in scenario.paytable.pays.items():
        step = feature.step(FRESH, FinalRow(row), pay)
        assert isinstance(step, Step)
        sizes = (look.earned_multiplier(step.then), *look.queued(step.then))
        earned[row] = "" if sizes == (1,) else f"{'-'.join(map(str, sizes))}×"
    return earned


def _pay_columns(game: Paytable, result: StrategyResult) -> dict[str, dict[str, str]]:
    """Under each heading, what it shows for each row. The pays for one coin may not be known."""
    kind = kind_named(result.feature)
    paid, earned = {row: pay * game.coins for row, pay in game.pays.items()}, {}
    if kind.takes_extra_coins:  # its coins may buy other pays
        feature = None if game.feature else result.feature
        scenario = make_scenario(game, for_holds=True, feature=feature, lines=result.lines_played)
        paid, earned = scenario.coins_paid, _multipliers(scenario)
    for_one = {row.rule.name: row.per_coin(1) for row in game.at_reset().rows}
    bets = {} if game.unknown_short_rows else {"1 coin": for_one}
    bets[counted(kind.coins_bet(game.coins), "coin")] = paid
    columns = {bet: {row: decimal_text(pays[row]) for row in paid} for bet, pays in bets.items()}
    return columns | ({"Next hand": earned} if earned else {})


def _about(game: Paytable, result: StrategyResult, *, has_multipliers: bool) -> list[str]:
    about = [result.stake] if result.stake else []
    if has_multipliers:
        coins = kind_named(result.feature).coins_bet(game.coins)
        lines = result.lines_played or 1
        about.append(
            f"This card is for {counted(lines, 'line')} at {counted(coins, 'coin')} a line, "
            f"{counted(lines * coins, 'coin')} in all, with the multipliers above. "
            "One chart serves whatever multipliers are showing."
        )
    if result.versus and not result.changes:
        about.append("No play changes.")
    elif result.versus and (rest := (result.changes or ())[_MOST_CHANGES:]):
        worth = percent_text(sum(change.gain for change in rest), 4)
        about.append(f"This card leaves out {counted(len(rest), 'lesser change')}, worth {worth}.")
    return about + [note for note in result.notes if isinstance(note, Caveat)]


def card_page(game: Paytable, result: StrategyResult) -> str:
    sections = card_sections(game, result.lines or (), as_understood=bool(result.understood))
    if result.versus and result.changes:
        sections = [changes_section(result.changes[:_MOST_CHANGES])]
    key, pays = card_key(game, sections, result.versus), _pay_columns(game, result)
    about = _about(game, result, has_multipliers="Next hand" in pays)
    title = game.name
    if result.feature and not game.feature:
        title += f", {kind_named(result.feature).title}"
    front = front_height(title, len(game.pays), [result.assumes or "", *about], key)
    return TEMPLATES.get_template("card.html").render(
        title=title,
        game=game,
        result=result,
        error=plus_minus(result.rtp_error, percent=True, places=3),
        pays=pays,
        key=key,
        about=about,
        **laid_out(sections, front, len(game.pays)),
    )
