"""Charts for a game: generated, or read from a file or text."""

from functools import lru_cache

from vpanalyzer.charts.language.holds import HoldTypes, hold_types
from vpanalyzer.charts.language.playing import Chart, follow
from vpanalyzer.charts.language.reading import FORMAT
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.model.machine import Machine, machine_for
from vpanalyzer.readers.text_files import MOST_BYTES, FileName, decode, read_small, source_name
from vpanalyzer.results import Progress
from vpanalyzer.rules.paytable import Paytable, schedule_of


def types_for(game: Paytable, machine: Machine | None = None) -> HoldTypes:
    return hold_types((machine or machine_for(schedule_of(game))).deck, schedule_of(game).kinds)


@lru_cache(maxsize=32)
def _remembered(game: Paytable) -> dict[str, str]:
    """The rules generated so far for this game, by level."""
    return {}


def generated_chart(game: Paytable, level: str, progress: Progress) -> Chart:
    from vpanalyzer.charts.search.generating import LEVELS, generate  # loads scipy

    if level not in LEVELS:
        raise VpaError(f"the level is one of {', '.join(LEVELS)}, not {quoted(level)}")
    machine, types, known = machine_for(schedule_of(game)), types_for(game), _remembered(game)
    if level not in known:
        evs = machine.table.hold_evs(machine.pays)
        known[level] = generate(types, evs, schedule_of(game).rules, LEVELS[level], progress)
    advice = "Play the first rule that fits" + (
        ", and keep wild cards, except to draw to a natural royal."
        if types.kinds.has_wilds
        else "."
    )
    # What is priced is this very text, read like anyone else's.
    return follow(
        f"format {FORMAT}\n# {game.name}: {level} chart\n# {advice}\n\n{known[level]}", types
    )


def is_chart_text(source: FileName) -> bool:
    return isinstance(source, str) and "\n" in source


def written_chart(game: Paytable, source: FileName) -> Chart:
    if is_chart_text(source):
        if len(str(source)) > MOST_BYTES:
            raise VpaError("the chart is over 1 MB, the limit for a chart")
        return follow(str(source), types_for(game))
    data = read_small(source, "chart")
    with located(source_name(source)):
        return follow(decode(data), types_for(game))
