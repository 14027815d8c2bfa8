"""Your progress: what the history says, and saving it to a file and bringing that back."""

from dataclasses import replace
from datetime import date, datetime

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.quantities import counted
from vpanalyzer.render.pages.train import stats_tables
from vpanalyzer.results import Progress
from vpanalyzer.training.coach import Coach, history_name
from vpanalyzer.training.progress import training_stats
from vpanalyzer.web.events import Document, Events, Summary
from vpanalyzer.web.machine import chosen_machine
from vpanalyzer.web.parts import part
from vpanalyzer.web.query import Query
from vpanalyzer.web.sitting import Move, Sitting
from vpanalyzer.web.views.key_figures import progress_figures, spoken_figures


def _brought_back(sitting: Sitting, move: Move) -> str:
    if move.text != "add":
        raise VpaError(f"this page has no move {quoted(move.text)}")
    records = sitting.kept()
    with move.as_file() as file:
        answers, machines = records.take_in(type(records)(file))
    return (
        f"Added {counted(answers, 'hand')} and {counted(machines, 'machine')} that were not here."
        " Of two counts of a game’s credits, the later stands."
    )


def answer(query: Query, progress: Progress, sitting: Sitting) -> Events:
    game, _, scenario = chosen_machine(query)
    done = _brought_back(sitting, sitting.move) if sitting.move else ""
    answers, now = sitting.kept().answers(), datetime.now().astimezone()
    name = history_name(scenario)
    own = [each for each in answers if each.game == name]
    lists = {game.name: own} | ({"Every game": answers} if own != answers else {})
    stats = {title: training_stats(each, now) for title, each in lists.items()}
    due = stats[game.name].due
    if due:  # a miss on other lines or settings cannot be dealt here
        coach = Coach(scenario, None, history=sitting.records, progress=progress, by_chart=False)
        stats[game.name] = replace(stats[game.name], due=len(coach.due()))
    sections = [
        (title, progress_figures(each), stats_tables(each)) for title, each in stats.items()
    ]
    here = stats[game.name].due
    yield part(
        "answer", "progress.html", sections=sections, due=here, elsewhere=due - here, done=done
    )
    yield Summary(done or spoken_figures(progress_figures(stats[game.name])))


def history_file(query: Query, progress: Progress, sitting: Sitting) -> Events:
    name = f"vpa-{date.today()}.sqlite"
    yield Document(sitting.kept().as_bytes(), "application/vnd.sqlite3", name)
