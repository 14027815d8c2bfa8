"""What the audits of an evaluator, a shuffle and a log of rounds found."""

from typing import TYPE_CHECKING

from vpanalyzer.errors import hint, joined, say, term
from vpanalyzer.quantities import counted, decimal_text, percent_text, plus_minus
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import heading

if TYPE_CHECKING:
    from vpanalyzer.audit.evaluator import EvaluatorAudit
    from vpanalyzer.audit.rounds import RoundsAudit
    from vpanalyzer.audit.shuffle import ShuffleAudit


def evaluator_page(result: "EvaluatorAudit") -> Page:
    page: Page = [
        heading(result.game, result.name, result.coins),
        facts(
            ("Hands", f"{result.hands:,}, seed {result.seed}"),
            ("In all orders", f"the {result.rare_hands:,} rarest"),
            ("Mismatches", f"{result.mismatches:,}" if result.mismatches else "none: it passes"),
            ("Return", percent_text(result.rtp)),
            ("Return as coded", percent_text(result.rtp_as_coded)),
        ),
    ]
    rows = [
        [
            f"{group.expected} ({decimal_text(group.expected_pay)})",
            group.got if group.got[0].isdigit() else f"{group.got} ({decimal_text(group.got_pay)})",
            f"{group.count:,}",
            ", ".join(group.examples[:2]),
        ]
        for group in result.groups
    ]
    if rows:
        page.append(Grid(["Expected", "Got", "Hands", "Examples"], rows, "<<><"))
    if unsteady := dict.fromkeys(group.expected for group in result.groups if group.order_matters):
        page.append(f"The answer depends on the order of the cards: {', '.join(unsteady)}.")
    changes = dict.fromkeys(group.pay_option for group in result.groups if group.pay_option)
    if changes:
        flags = joined(" ", (term("pay", change) for change in changes))
        pays = dict(change.rsplit("=", 1) for change in changes)
        fix = hint(shell=flags, python=f"game.with_pays({pays})")
        page.append(say("The program's paytable differs. If that is meant, audit with {}", fix))
    return page


def shuffle_page(result: "ShuffleAudit") -> Page:
    verdict = "too short to tell" if result.too_short else "no bias found"
    rows = [
        [
            finding.what,
            "" if finding.observed is None else f"{finding.observed:,}",
            "" if finding.expected is None else f"{finding.expected:,.1f}",
            f"{finding.p_value:.2g}",
        ]
        for finding in result.worst
        if finding.p_value < 1
    ]
    return [
        facts(
            ("Verdict", "biased" if result.biased else verdict),
            ("Deals", f"{result.deals:,}"),
            ("p-value", f"{result.p_value:.2g}, corrected for {result.tests:,} tests"),
            ("Would find", f"a card {percent_text(result.detectable_bias, 0)} off at one position"),
        ),
        f"Tested: {', '.join(result.tested)}.",
        Grid(["Furthest from fair", "Observed", "Expected", "p-value"], rows) if rows else "",
    ]


def rounds_page(result: "RoundsAudit") -> Page:
    luck = plus_minus(result.std_error, percent=True)
    luck += " (one standard error)" if luck else ""
    draws = f"p-value {result.p_value:.2g}, corrected for {result.tests:,} tests"
    is_multi_play = result.final_hands > result.rounds
    noun = "hand" if is_multi_play else "round"
    return [
        heading(result.game, result.name, result.coins),
        facts(
            ("Verdict", "faulty" if result.faults else "no fault found"),
            ("Rounds", f"{result.rounds:,}"),
            *[("Final hands", f"{result.final_hands:,}")] * is_multi_play,
            ("Return paid", percent_text(result.paid_rtp, 2) + luck),
            ("Holds deserved", percent_text(result.deserved_rtp, 2)),
            ("Draws", draws if result.tests else "none to test"),
        ),
        *(
            "\n  ".join(
                [f"{fault.kind.capitalize()}: {counted(fault.count, noun)}", *fault.examples]
            )
            for fault in result.faults
        ),
    ]
