"""Signs that a chart has been misread, since nobody would write what it has been taken to say."""

import numpy as np

from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.reading import ChartLine
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.rule import Category, ranks_text

_FEW_PAIRS = 4  # ranks; a chart with no more is an experiment


def refuse_missing_pairs(kept_by: Array, types: HoldTypes) -> None:
    """Nobody keeps jacks and kings but not queens, so a line has been misread or left out."""
    plays = types.plays(types.is_best & (types.made == Category.PAIR) & (types.wilds == 0))
    ranks = types.set_rank[types.types_of(plays)]
    kept = set(ranks[kept_by[types.play_deals[plays]] >= 0].tolist())
    between = frozenset(range(min(kept, default=0), max(kept, default=0)))
    if len(kept) > _FEW_PAIRS and (missing := between - kept - set(types.kinds.wild_ranks)):
        raise VpaError(
            f"no line keeps a pair of {ranks_text(missing)}, though higher and lower pairs are "
            "kept. Add one; to throw that pair away, start the chart with 'format 2'"
        )


def refuse_shadowed_draws(lines: list[ChartLine], types: HoldTypes) -> None:
    """If a wider line above leaves a draw no holds, that line means less than it says."""
    above: dict[tuple[range, bytes], tuple[int, ChartRule]] = {}  # with any repeat left out
    for line in lines:
        for rule in line.rules:
            held = np.flatnonzero(rule.types)
            if not len(held) or types.made[held].any():
                continue
            key = (line.wilds, rule.types.tobytes())
            for (wilds, _), (number, wider) in () if key in above else above.items():
                if wilds == line.wilds and number != line.number and wider.types[held].all():
                    raise VpaError(
                        f"{quoted(rule.text)} can never apply, since {quoted(wider.text)} on line "
                        f"{number} takes in all its holds. Narrow that line, or remove this one",
                        line=line.number,
                    )
            if not (rule.exceptions or rule.prefers or rule.keeps_top or rule.rivals is not None):
                above.setdefault(key, (line.number, rule))
