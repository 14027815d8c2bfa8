"""Charts as players write them."""

import pytest

import vpanalyzer as vpa
from tests.charts.test_charts import allowed

TOP = "straight or better; RF4; trips; two pair; SF4; high pair; RF3; FL4; low pair; ST4 outside"
BOTTOM = "2 unsuited high cards, lowest; one high card; toss all"


def chart(*lines):
    return "\n".join(lines).replace("; ", "\n") + "\n"


@pytest.mark.parametrize(
    ("line", "percent"),
    # From a separate solver.
    [
        ("3,4 to a straight flush", 97.060260),
        ("SF3 (0.55)", 97.060260),
        ("any three cards toward a straight flush", 97.060260),
        ("three to a straight flush: type 1", 97.065877),
        ("SF3 1h1i", 97.018600),
        ("three-card double inside straight flush, 2 high cards", 97.003037),
        ("A-J or K-J suited", 96.999355),
        ("RF2, queen highest", 96.989987),
        ("suited JT [no fp]", 97.003819),
        ("3 to a straight flush, consecutive, 5-6-7 or higher", 97.029763),
    ],
)
def test_one_line_in_a_chart(line, percent):
    result = vpa.rtp("job-8-5", strategy=chart(TOP, line, "2 suited high cards", BOTTOM))
    assert round(100 * result.rtp, 6) == percent


@pytest.mark.parametrize(
    ("game", "text", "percent"),
    # From a separate solver.
    [
        ("job-8-5", chart(TOP, "2 to a royal (KQ or QJ)", BOTTOM), 96.510856),
        (
            "job-8-5",
            chart("My card for 8/5 Jacks", "", TOP, "2 suited high cards", BOTTOM),
            96.999145,
        ),
        ("tdb-9-7", chart("quads or better; AAA", TOP, "2 suited high cards", BOTTOM), 96.661591),
        (
            "db-9-7-5",
            chart(TOP, "2 suited high cards", BOTTOM).replace(
                "trips", "three aces\ntrips (other than aces)"
            ),
            97.845152,
        ),
    ],
)
def test_whole_charts(game, text, percent):
    assert round(100 * vpa.rtp(game, strategy=text).rtp, 6) == percent


@pytest.mark.parametrize(
    ("two_deuces", "one_deuce", "no_deuce", "percent"),
    # From a separate solver.
    [
        ("2 deuces + 4 to a royal", "SF4", "three of a kind or better", 99.4048),
        ("RF4", "SF4", "any made paying hand", 99.4048),
        ("RF4", "SF4 with 3 consecutive naturals", "three of a kind or better", 98.8607),
    ],
)
def test_a_draw_above_a_range_of_hands_breaks_them(two_deuces, one_deuce, no_deuce, percent):
    text = chart(
        "3+ deuces:; four deuces; royal flush; deuces only",
        f"2 deuces:; quads or better; {two_deuces}; deuces only",
        f"1 deuce:; full house or better; {one_deuce}; trips or better; deuces only",
        f"0 deuces:; RF4; {no_deuce}; RF3; two pair; pair; FL4; discard everything",
    )
    result = vpa.rtp("fpdw", strategy=text)
    assert round(100 * result.rtp, 4) == percent
    assert any("breaks a dealt royal" in note for note in result.notes)


@pytest.mark.parametrize(
    "headings",
    [
        "## With four deuces|## With three deuces|## With two deuces"
        "|## With one deuce|## With no deuces",
        "Four deuces|Three deuces|Two deuces|One deuce|No deuces",
        "4 DEUCES|3 DEUCES|2 DEUCES|1 DEUCE|0 DEUCES",
        "**4 deuces**|[3 wilds]|Hands with 2 deuces|With a deuce:|Zero deuces:",
    ],
)
def test_section_headings(headings):
    sections = (
        "wild royal or better; wild cards only",
        "wild royal or better; 3 deuces",
        "quads or better; RF4; 2 deuces",
        "straight or better; RF4; SF4; trips; wild cards only",
        "trips or better; RF4; SF4; two pair; pair; FL4; SF3; toss all",
    )
    text = chart(*(f"{a}; {b}" for a, b in zip(headings.split("|"), sections, strict=True)))
    assert round(100 * vpa.rtp("nsud", strategy=text).rtp, 6) == 97.421313  # a separate solver


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("RF2 (QJ)", "2 to a royal (QJ)"),
        ("RF2: K-Q, K-J or Q-J", "2 to a royal (KQ, KJ or QJ)"),
        ("two to a royal, J, Q high", "2 to a royal, Q or J high"),
        ("SF3 (5-Q high)", "3 to a straight flush, 5-Q high"),
        ("SF3 2 high", "3 to a straight flush, 2 high cards"),
        ("SF3 spread 5, king highest", "3 to a straight flush, spread 5, K high"),
        ("SF3 di h1", "3 to a straight flush, 2 gaps, 1 high card"),
        ("SF3-1", "3 to a straight flush, high cards less gaps -1"),
        ("SF3 (0h0i) except 234", "3 to a straight flush, no high cards, no gaps, except 432"),
        ("ST4 i h3", "4 to a straight, inside, 3 high cards"),
        ("Open-ended 4-card straight w/ 1 high card", "4 to an outside straight, 1 high card"),
        ("inside straight draw", "4 to an inside straight"),
        ("Flush 4", "4 to a flush"),
        ("4,5 to a royal", "4 or 5 to a royal"),
        ("low pair (2s-10s)", "low pair (2-T)"),
        ("Any remaining pair (ev 0.82)", "pair"),
        ("high pair (a sure win)", "high pair"),
        ("Ace-King suited", "suited AK"),
        ("KQ/KJ offsuit", "unsuited KQ or KJ"),
        ("KT suited (no fp or sp)", "suited KT, no flush penalty, no straight penalty"),
        ("QJ suited, no 9p", "suited QJ, no 9 penalty"),
        ("QT suited except when sfp", "suited QT, no straight flush penalty"),
        ("7 | 4 to a flush | 1.28 | 2♥ 5♥ 9♥ J♥ K♣", "4 to a flush"),
    ],
)
def test_what_is_understood(typed, understood):
    for text in (typed, understood):
        assert vpa.strategy("job-9-6", check=f"{text}\n").understood == (understood,)


@pytest.mark.parametrize(
    ("cards", "type", "balance"),
    [
        *(("Qs Js 9s", 1, "+1"), ("7s 6s 5s", 1, "+0"), ("Ks Js 9s", 1, "+0")),
        *(
            ("8s 6s 5s", 2, "-1"),
            ("Js 8s 7s", 2, "-1"),
            ("4s 3s 2s", 2, "-1"),
            ("As 4s 2s", 2, "-1"),
        ),
        ("9s 7s 5s", 3, "-2"),
    ],
)
def test_the_classes_of_three_to_a_straight_flush(cards, type, balance):
    rules = [*(f"SF3 type {n}" for n in (1, 2, 3)), *(f"SF3{n:+}" for n in (1, 0, -1, -2))]
    fitting = [rule for rule in rules if allowed(rule, f"{cards} Kh 2d")]
    assert fitting == [f"SF3 type {type}", f"SF3{balance}"]


def test_order_breaks_a_hand_except_in_format_1():
    rules, hand = "three aces\nstraight or better\ntoss all\n", "As Ah Ad 5c 5d"
    held, notes = zip(
        *(
            (len(result.chosen.hold), " ".join(result.notes))
            for result in (
                vpa.ev(hand, strategy=start + rules) for start in ("", "format 1\n", "format 2\n")
            )
        ),
        strict=True,
    )
    assert held == (3, 5, 3)
    assert "breaks a full house" in notes[0]
    assert "line 2: 'three aces' stands above a full house" in notes[1]
    assert notes[2] == ""


def test_every_line_that_is_not_understood_is_listed(cli):
    lines = [
        "Royl flush",
        "RF4",
        "SF3 on Tuesdays",
        "FL4 (suted)",
        "RF2 (KQ, 72x)",
        "pair (only if paid)",
    ]
    done = cli("strategy job-9-6 --check -", stdin="\n".join(lines))
    done.refused(*(f"line {number}:" for number in (1, 3, 4, 5, 6)))
    assert "line 2" not in done.err


def test_a_word_that_is_not_known_is_never_passed_over():
    for rule in ("3 to a straight flush, 1 gap, 2 high cards", "suited KQ or QJ, no flush penalty"):
        words = rule.split()
        for place in range(len(words) + 1):
            with pytest.raises(vpa.VpaError, match="line 2"):
                vpa.rtp(
                    "job-9-6", strategy=f"RF4\n{' '.join([*words[:place], 'zorb', *words[place:]])}"
                )


def test_a_numbered_list_and_a_title_that_is_also_a_rule():
    plain = chart(TOP, BOTTOM)
    numbered = "".join(f"{at} {line}\n" for at, line in enumerate(plain.splitlines(), 1))
    result = vpa.rtp("job-9-6", strategy=f"Jacks or Better\n{numbered}")
    assert result.rtp_exact == vpa.rtp("job-9-6", strategy=plain).rtp_exact
    assert result.notes == ("line 1: skipped 'Jacks or Better'",)


def test_the_check_fits_100_columns(cli):
    rule = "three-card double inside straight flush with 2 high cards, unless fp and 9 penalty"
    out = cli("strategy job-9-6 --check -", stdin=chart(TOP, rule, BOTTOM)).out
    assert max(map(len, out.splitlines())) <= 100
    assert "Understood as" in out


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("4,5 to a royal", "royal flush; 4 to a royal"),
        ("4 to a straight (both ends)", "4 to an outside straight"),
        ("pair of 10s or lower", "low pair"),
    ],
)
def test_two_wordings_play_alike(typed, plain):
    first, second = (vpa.rtp("job-9-6", strategy=chart(each, BOTTOM)) for each in (typed, plain))
    assert first.rtp_exact == second.rtp_exact


def test_format_1_keeps_the_worst_of_several_counts():
    old, new = (chart(f"format {format}", "4,5 to a royal", BOTTOM) for format in (1, 2))
    assert vpa.rtp("job-9-6", strategy=old).rtp < vpa.rtp("job-9-6", strategy=new).rtp


def test_a_phrase_that_may_be_a_condition_or_a_hold_is_refused():
    with pytest.raises(vpa.VpaError, match="another condition or another hold"):
        vpa.rtp("job-9-6", strategy=chart("3 to a straight flush, no gaps or 1 high card", BOTTOM))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 unsuited high cards (keep the lowest 2)", "cannot change how many cards"),
        ("high cards, lowest two", "cannot change how many cards"),
        ("2 high cards, keep the highest one", "cannot change how many cards"),
        ("two pair, keep the higher", "cannot change how many cards"),
        ("2 unsuited high cards, lowest, highest", "not both"),
        ("pair, from two pair, from a full house", "say 'from' once"),
    ],
)
def test_a_condition_that_would_have_no_effect_is_refused(line, cause):
    with pytest.raises(vpa.VpaError, match=cause):
        vpa.rtp("job-8-5", strategy=chart(line, BOTTOM))


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("3 unsuited high cards, lowest two", "3 unsuited high cards, lowest"),
        ("2 high cards, lowest, highest", "2 high cards, highest"),
        ("pair, from two pair, from a full house", "pair, from a full house"),
    ],
)
def test_format_1_still_opens_with_such_a_condition_and_says_so(line, counts):
    saved, meant = (vpa.rtp("job-8-5", strategy=f"format 1\n{each}\n") for each in (line, counts))
    assert saved.rtp_exact == meant.rtp_exact
    assert any("has no effect" in note for note in saved.notes)


@pytest.mark.parametrize(
    ("line", "hand", "holds"),
    [
        ("pair, from two pair, the highest one", "9s 9d 4h 4c 2d", ["9s 9d"]),
        ("4 to an outside straight, the highest one", "9s 8d 7h 6c 5d", ["9s 8d 7h 6c"]),
    ],
)
def test_the_highest_one_is_one_hold(line, hand, holds):
    assert allowed(line, hand) == set(holds)


@pytest.mark.parametrize(
    ("rule", "hand", "holds"),
    [
        ("joker with the highest card", "Jk 9s 8h 7d 6c", {"Jk 9s"}),
        ("joker with the highest card, if T or lower", "Jk Ts 6h 4d 2c", {"Jk Ts"}),
        ("joker with the highest card, if T or lower", "Jk Js 6h 4d 2c", set()),
        ("joker with your highest card if it is A or K", "Jk As Kh 4d 2c", {"Jk As"}),
        ("joker with the highest card, no flush penalty", "Jk As Kh 4s 2c", set()),
        ("joker with any card, no flush penalty", "Jk As Kh 4s 2c", {"Jk Kh", "Jk 2c"}),
    ],
)
def test_one_card_beside_the_joker(rule, hand, holds):
    assert allowed(rule, hand, "jw-20-7-5") == holds


@pytest.mark.parametrize("link", ["pair or", "pair:", "pair, keep"])
def test_the_highest_card_needs_a_rule_of_its_own(link):
    with pytest.raises(vpa.VpaError, match="highest card"):
        allowed(f"{link} joker with the highest card", "Jk 9s 8h 7d 6c", "jw-20-7-5")
