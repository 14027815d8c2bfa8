"""A scenario from a command's keywords. Every command builds its own here."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from inspect import Parameter, signature
from typing import Any, ParamSpec, TypeVar, Unpack, get_args, get_type_hints

from vpanalyzer.arguments import checked, describe
from vpanalyzer.errors import VpaError, located, say
from vpanalyzer.features import choose_feature, options_of, with_chosen_feature
from vpanalyzer.model.feature import PLAIN, Feature, State
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.stake import make_stake
from vpanalyzer.model.strategies.sources import StrategyName, StrategySource
from vpanalyzer.model.terms import EveryTerm, MoneyTerms, parsed, terms_in
from vpanalyzer.quantities import money_text
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.typed_options import terms_of_features
from vpanalyzer.results import Progress, no_progress
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.rule import Rule

_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")
_TYPES = get_type_hints(EveryTerm, localns={"Feature": Feature, "StrategyName": StrategyName})


def takes_terms(function: Callable[_Arguments, _Returned]) -> Callable[_Arguments, _Returned]:
    """`checked`, for a function that ends in `**terms`. Its signature and its help list them."""
    written = signature(function)
    *own, last = written.parameters.values()
    terms = terms_in(*get_args(last.annotation))
    own += [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=_TYPES.get(name, Any))
        for name in terms
    ]
    vars(function)["__signature__"] = written.replace(parameters=own)
    describe(function, {name: term.doc or term.help for name, term in terms.items()})
    return checked(function)


def make_scenario(
    game: Game,
    *,
    progress: Progress = no_progress,
    for_holds: bool = False,
    **terms: Unpack[EveryTerm],
) -> Scenario:
    """Every combination that cannot be solved is refused here, before any slow work.

    `for_holds` says that the caller needs only the holds and the return, which may be all that is
    known of a game on several lines.
    """
    lines, strategy = terms.get("lines"), terms.get("strategy")
    game = load(game, coins=terms.get("coins"))
    if lines is None and game.meters:
        lines = game.meters.lines
    chosen = choose_feature(game, terms.get("feature"), lines, _of_features(terms))
    notes = (*chosen.notes, *_check_stated_return(game, chosen.lines, terms))
    paytable = chosen.game.noting(*notes) if notes else chosen.game
    paytable.check_pays_are_known()
    money = parsed(MoneyTerms, terms)
    stake = make_stake(paytable, chosen.feature, chosen.lines or 1, money)
    stake_given = bool(money) or lines is not None
    scenario = Scenario(paytable, chosen.feature, stake, stake_given=stake_given)
    if not for_holds:
        scenario.require_rule_of_lines()
    if chosen.feature is not PLAIN:
        _refuse_unsolved(scenario)
        refuse_changed_money(scenario, paytable.money_pays.rules if paytable.money_pays else ())
    for rule, _, pays in paytable.readings:
        refuse_overtaking(scenario, rule, max(pays))
    return scenario if strategy is None else scenario.following(StrategySource(strategy), progress)


def _check_stated_return(
    game: Paytable, lines: int | None, terms: Mapping[str, Any]
) -> tuple[str, ...]:
    """The readers cannot solve a feature. The return is for the game before any change to it."""
    if not game.origin.unchecked_return:
        return ()

    from vpanalyzer.readers.plausibility import with_stated_return

    as_read, stated = game.origin.unchecked_return
    own = {key: terms[key] for key in options_of(as_read, None) if key in terms}
    with located(f"checking the return of {as_read.name}"):
        rtp = make_scenario(as_read, for_holds=True, lines=lines, **own).solve().gross_rtp
    return with_stated_return(as_read, stated, float(rtp)).notes[-1:]


def featured(game: Paytable, terms: Mapping[str, Any]) -> Paytable:
    """The game with the feature of those terms made part of it."""
    return with_chosen_feature(game, terms.get("feature"), terms.get("lines"), _of_features(terms))


def _of_features(terms: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in terms.items() if name in terms_of_features()}


def _refuse_unsolved(scenario: Scenario) -> None:
    feature, graph, stake = scenario.feature, scenario.solve().graph, scenario.stake
    if stake.meters or stake.handpay:
        scenario.require_rule_of_lines("a meter's worth" if stake.meters else "a hand pay")
    is_multi_play = stake.lines > 1 and not scenario.is_like_one_line
    if is_multi_play and len(graph.turns_at) > 1 and scenario.solve().is_exact:
        raise VpaError(say("{} is solved for one line; drop {lines=}", feature.title))
    if stake.deducts and graph.carries_over and graph.most_hands > 1:
        raise VpaError(say("{} is not solved with {tax=} or {tip=}", feature.title))
    for rule in scenario.paytable.schedule.rules:
        if (rule.directions and not feature.deal.is_in_order) or (
            rule.dealt and feature.deal.cards < 5
        ):
            raise VpaError(f"{feature.title} is not solved with a row for a {rule.name}")


def overtaken_row(scenario: Scenario, rule: Rule, pay: Fraction) -> Rule | None:
    """A row that pays more than a meter's base, and would lose hands to the meter at that pay.

    A second hit, or a multiplier, would get the meter's base pay and not that row's.
    """
    from vpanalyzer.rules.pay_changes import rows_losing_hands

    if scenario.stake.lines == 1 and scenario.solve().graph.is_plain:
        return None
    reset = scenario.paytable.at_reset().schedule
    rows = rows_losing_hands(reset, rule, pay)
    return next((row for row in rows if reset.pays[row.name] > reset.pays[rule.name]), None)


def refuse_overtaking(scenario: Scenario, rule: Rule, pay: Fraction) -> None:
    if other := overtaken_row(scenario, rule, pay):
        raise VpaError(
            f"a meter of {money_text(round(pay * scenario.stake.line_bet, 2))} for {rule.name} is "
            f"over the pay for {other.name}, and takes its hands. What those get as a second hit, "
            "or with a multiplier, is not solved; ask about one line, with no feature",
            blame="meter",
        )


def refuse_changed_money(scenario: Scenario, in_money: Collection[Rule]) -> None:
    """A casino pays its bonus as it stands, and a machine would multiply the row that holds it."""
    game, solution = scenario.paytable, scenario.solve()
    if not in_money:
        return
    machine, coins = solution.machine, scenario.stake.coins
    kinds_raised = {
        row.rule.category
        for row in game.rows
        if scenario.coins_paid[row.rule.name] != row.per_coin(coins) * coins
    }

    def added(state: State, row: int, pay: Fraction) -> list[Fraction]:
        return [step.pay - pay for step in solution.graph.steps_after(state, row, pay)]

    changed = {
        machine.rows[row]
        for turn in solution.graph.turns
        for row, pay in enumerate(machine.pays)
        if added(turn.state, row, pay) != added(turn.state, row, pay + 1)
    }
    for rule in in_money:
        if rule.name in changed or rule.category in kinds_raised:
            raise VpaError(
                f"{scenario.feature.title} changes what {rule.name} pays, and is not solved with "
                "an amount of money that stays as it is. If the machine treats yours like any "
                "other pay, give it in coins, like '+100coins'",
                blame="pay",
            )
