"""A pasted table is checked against its family, its title and any return that it states.

The pays that are expected are the published ones, and so are the returns.
"""

import io

import openpyxl
import pytest
from openpyxl.styles import Font

import vpanalyzer as vpa
from tests.common import JACKS, PUBLISHED
from vpanalyzer.readers.loading import load_text

PLAIN_GAMES = [entry.id for entry in vpa.games() if not vpa.load(entry.id).feature]


def text_of(pays, template="{name} {pay}", times=1, **changed):
    """`changed` gives other lines for some rows, which it names with underscores."""
    pays = vpa.load(pays).pays if isinstance(pays, str) else pays
    lines = (
        changed.get(name.replace(" ", "_"), template.format(name=name, pay=f"{pay * times:g}"))
        for name, pay in ((name, float(pay)) for name, pay in pays.items())
    )
    return "\n".join(line for line in lines if line) + "\n"


def refusal(text):
    with pytest.raises(vpa.VpaError) as error:
        load_text(text)
    return str(error.value)


@pytest.mark.parametrize("template", ["{name} {pay}", "| {name} | {pay} |", "{name}\t{pay}"])
@pytest.mark.parametrize(
    "royal",
    [
        "250 (800 if you play 5 coins)",
        "250 (4,000 on a 5-credit wager)",
        "250 [4000 at max bet]",
        "250 (4000)",
        "250/4000",
        "250 or 800",
        "800 (250 with fewer than 5 coins)",
        "800 (250 for 1-4 coins)",
        "250 per coin, or 4,000 for five coins",
        "250-for-1 (800-for-1 with max coins)",
        "250, rising to 800 when you bet the maximum",
    ],
)
def test_a_royal_with_two_pays_keeps_both(template, royal):
    line = template.format(name="Royal flush", pay=royal)
    game = load_text(text_of(JACKS, template, royal_flush=line))
    assert (game.pays, game.with_coins(1).pays["royal flush"]) == (JACKS, 250)


@pytest.mark.parametrize(
    ("royal", "below"),
    [
        ("Royal flush 250*", "* 4000 with max bet"),
        ("Royal flush† 250", "†800 for 1 when five coins are bet"),
        ("Royal flush 250", "A royal flush pays 4,000 credits with 5 coins played."),
        ("Royal flush 250", "Bet the maximum, and the jackpot is 4000!"),
        ("Royal flush 800*", "*250 with fewer than five coins"),
        ("Royal flush (max bet) 4000\nRoyal flush (1-4 coins) 250", ""),
        ("Royal flush 250\nRoyal flush (5 coins) 800", ""),
        ("Royal flush 4000 (max bet)", ""),
        ("Royal flush 4000*", "* with five coins"),
        ("Royal flush 4,000", ""),
        ("Royal flush 250*", "* 4.000 bei 5 Münzen"),
        ("Royal flush 250[1]", "[1] 4000 for a five-coin bet"),
    ],
)
def test_the_royal_is_paid_as_at_the_largest_bet(royal, below):
    assert load_text(text_of(JACKS, royal_flush=royal) + below).pays == JACKS


def test_one_column_gives_a_short_bets_royal_only_if_it_is_the_short_one():
    short = {**JACKS, "royal flush": 250}
    assert load_text(text_of(short)).with_coins(1).pays == short
    with pytest.raises(vpa.VpaError, match="royal"):
        vpa.rtp(load_text(text_of(JACKS)), coins=1)


def test_a_remark_in_a_column_of_notes_counts():
    rows = text_of(JACKS, "{name};{pay};", royal_flush="Royal flush;250;4000 with max bet")
    assert load_text("Hand;Pays;Notes\n" + rows).pays == JACKS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (text_of(JACKS, royal_flush="Royal flush 250 (3000 at max bet)"), "another pay"),
        (text_of(JACKS, royal_flush="Royal 250*") + "* more at max bet", "has a footnote"),
        (text_of(JACKS, four_of_a_kind="Quads 25*") + "* but for sevens", "has a footnote"),
        (text_of(JACKS, royal_flush="Royal: 250  # 4000 with five coins"), "speaks of 4000"),
        (text_of(JACKS) + "All wins are doubled on a dealt hand", "may change the pays"),
        (text_of({**JACKS, "full house": 6, "flush": 9}), "flush pays more than full house"),
        (text_of("djw-12-9-6", five_wilds=""), "five wilds"),
        (text_of(JACKS, flush="Flush 6 (7 at max bet)"), "another pay"),
        (text_of(JACKS, royal_flush="Royal 250*") + "* 2500 with max bet", "another pay"),
        (text_of(JACKS, royal_flush="Royal flush 6500"), "write 1300"),
        (text_of(JACKS, royal_flush="Royal 4000\nSequential royal 50000"), "one coin or for five"),
        (text_of(JACKS) + "Sequential royal 10000 at max bet", "one coin or for five"),
        (text_of(JACKS, "{name}|{pay}|", royal_flush="Royal|800|Tuesdays only"), "condition"),
        (
            text_of("tdb-9-7", royal_flush="Royal 400*").replace("2-4 800", "2-4 400*")
            + "* 4000 with max bet",
            "four aces with 2-4 has a footnote",
        ),
    ],
)
def test_a_pay_that_could_be_two_is_refused(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize("times", [1, 2, 3, 5, 10, 25, 0.25, 1.25])
@pytest.mark.parametrize("game", ["job-9-6", "nsud", "ddb-9-6", "jw-20-7-5"])
def test_pays_for_any_bet_are_read_per_coin(game, times):
    assert load_text(text_of(game, times=times)).pays == vpa.load(game).pays


@pytest.mark.parametrize(
    ("head", "template"),
    [
        ("Hand 1 Coin 5 Coins\n", "{name} {one} {five}"),
        ("Hand|1-4 coins|5 coins\n", "{name}|{one}|{per_coin}"),
        ("Hand,1 credit,Max bet\n", "{name},{one},{five}"),
        ("", "{name}\t{one}\t{five}"),
    ],
)
def test_a_column_for_one_coin_and_one_for_five(head, template):
    lines = [
        template.format(name=name, one=min(pay, 250), five=5 * pay, per_coin=pay)
        for name, pay in JACKS.items()
    ]
    game = load_text(head + "\n".join(lines))
    assert (game.pays, game.with_coins(2).pays["royal flush"]) == (JACKS, 250)


@pytest.mark.parametrize(
    "template",
    [
        "* A {name} returns {pay} for 1",
        "{name} pays {pay} to 1.",
        "The {name} wins {pay} coins per coin bet",
        "{name}: pays out {pay} times your bet",
        "{name} is worth {pay}-for-1",
        "{name}|five cards that fit|{pay}",
    ],
)
def test_rows_in_words(template):
    assert load_text(text_of({**JACKS, "flush": 7}, template)).pays == {**JACKS, "flush": 7}


def test_each_catalog_table_is_named_with_or_without_its_title():
    for id in PLAIN_GAMES:
        known = vpa.load(id)
        for title in ("", f"{known.name}\n"):
            game = load_text(title + text_of(id))
            said = next(note for note in game.notes if "catalog's" in note)
            assert game.pays == known.pays == vpa.load(said.split()[4].rstrip(":")).pays, id


@pytest.mark.parametrize(
    "id", ["job-9-6", "bp-7-5", "ddb-9-6", "tdb-9-7", "nsud", "bdw-9-4-4-3", "jw-20-7-5", "sdb-9-5"]
)
def test_no_row_can_be_lost(id):
    pays = vpa.load(id).pays
    for lost in pays:
        refusal(text_of({row: pay for row, pay in pays.items() if row != lost}))


def test_a_title_shows_that_rows_are_lost():
    double_bonus = text_of("db-9-6-4")
    assert load_text(double_bonus).pays == vpa.load("db-9-6-4").pays
    assert "four aces with 2-4" in refusal("Double Double Bonus at the bar\n" + double_bonus)


def test_a_table_outside_the_catalog_is_compared_with_the_nearest():
    game = load_text(text_of({**JACKS, "full house": 7, "four sevens": 75}))
    assert "not in the catalog" in game.notes[-1]
    assert "full house 7, a row for four sevens" in game.notes[-1]


@pytest.mark.parametrize(
    ("title", "id"),
    [
        ("9/6 Jacks or Better - Full Pay - 99.54%", "job-9-6"),
        ("Game King: Jacks or Better 45/30", "job-9-6"),
        ("Colorado Belle Casino, 3/15/2024, open 24/7", "job-9-6"),
        ("Jacks or Better, 1-5 coins\nHouse edge 0.46%", "job-9-6"),
        ("Returns 98.37% with one coin and 99.5% with five", "job-9-6"),
        ("Bonus Poker (Jacks or Better) 8/5", "bp-8-5"),
        ("Deuces Wild", "bdw-9-4-4-3"),
        ("NSUD 16/10", "nsud"),
        ("Joker Poker", "jw2-10-6"),
        ("10-7 Double Bonus", "db-10-7-5"),
        ("Nine-six Jacks or Better, one to five coins", "job-9-6"),
        ("Jacks or Better, the full house pays nine", "job-9-6"),
        ("Jacks or Better, 5/10/25 cents", "job-9-6"),
        ("Page 2/3\nDeuces Wild, open 24/7", "fpdw"),
        ("a8-8-5", "a8-8-5"),
    ],
)
def test_a_title_that_agrees(title, id):
    assert load_text(f"{title}\n{text_of(id)}").pays == vpa.load(id).pays


@pytest.mark.parametrize(
    ("title", "id", "words"),
    [
        ("7/5 Jacks or Better", "job-9-6", "7/5"),
        ("Nine-six Jacks or Better", "job-8-5", "Nine-six"),
        ("Nine over six Jacks", "job-8-5", "Nine over six"),
        ("9 - 6 Jacks or Better", "job-8-5", "9 - 6"),
        ("Jacks or Better (nine, six)", "job-8-5", "nine, six"),
        ("Jacks or Better (99.54)", "job-9-5", "99.54%"),
        ("JoB96", "job-8-5", "JoB96"),
        ("The best 9/6 machine in town", "job-8-5", "9/6"),
        ("NSUD near the buffet", "fpdw", "NSUD"),
        ("8/5 Bonus Poker\n9/6 Jacks or Better", "job-8-5", "the pays are"),
        ("Jacks or Better, the flush pays five", "job-9-6", "flush pays 6"),
        ("NSUD", "bdw-9-4-4-3", "NSUD"),
        ("Full-pay machine", "job-8-5", "Full-pay"),
        ("SUPER\nDOUBLE\nBONUS", "db-9-6-4", "SUPER DOUBLE BONUS"),
        ("Jacks or Better (8-5)", "job-9-6", "8-5"),
        ("9–6 Jacks or Better", "job-8-5", "9–6"),
        ("Jacks or Better pay table (full pay)", "job-8-5", "full pay"),
        ("Joker Poker (Aces or Better)", "jw-20-7-5", "kings or better"),
        ("Loose Deuces", "fpdw", "those of Deuces Wild"),
        ("Deuces Wild 44", "fpdw", "44"),
        ("Pick'em", "job-9-6", "nines or better"),
        ("Shockwave", "job-9-6", "those of Jacks"),
        ("RTP: 97.30", "job-9-6", "97.30%"),
        ("SUPER\nHOT ROLL", "job-9-6", "Super Hot Roll"),
        ("Super Time Pay Jacks", "job-9-6", "Super Times Pay"),
        ("9/6 pay table", "job-8-5", "9/6"),
        ("Hand|9/6 pays", "job-8-5", "9/6"),
        ("Full Pay Jacks or Better", "job-8-5", "Full Pay"),
        ("Not So Ugly Ducks", "fpdw", "Ugly"),
        ("Tens or Better", "job-6-5", "tens or better"),
        ("Jacks or Better", "tob-6-5", "tens or better"),
        ("Bonus Poker", "job-8-5", "four aces"),
        ("Bonus Poker", "db-10-7-5", "those of Double Bonus"),
        ("9/6 Jacks", "nsud", "those of Deuces Wild"),
        ("Payback: 99.54%", "job-9-5", "98.4498%"),
        ("House edge 0.46%", "job-9-5", "99.54%"),
        ("Total 1.000000 0.995439", "job-9-5", "99.5439%"),
        ("8/5 Jacks, sequential royals", "job-8-5", "no row pays"),
    ],
)
def test_a_title_that_disagrees(title, id, words):
    assert words in refusal(f"{title}\n{text_of(id)}")


def test_a_caption_below_says_what_the_title_does_not():
    assert "nine-six" in refusal(f"Jacks or Better\n{text_of('job-8-5')}The nine-six game")
    assert "Deuces Wild" in refusal(f"{text_of(JACKS)}Deuces Wild")
    assert load_text(f"Jacks or Better\n{text_of(JACKS)}See also 8/5 Bonus Poker").pays == JACKS


@pytest.mark.parametrize("terms", [{}, {"coins": 5}])
def test_a_stated_return_is_the_features_or_the_base_games(terms):
    def notes(stated):
        game = load_text(f"Super Times Pay Jacks, {stated}\n{text_of(JACKS)}")
        return " ".join(vpa.rtp(game, **terms).notes)

    assert "agree with the stated return, 99.82%." in notes("99.82%")
    assert "99.54%, which is for the game without its feature" in notes("99.54%")
    with pytest.raises(vpa.VpaError, match=r"stated return is 97\.30%.*99\.82"):
        notes("97.30%")


@pytest.mark.parametrize("columns", [2, 3])
@pytest.mark.parametrize(
    ("template", "gap"),
    [("{name} {pay}", " "), ("{name}\t{pay}", "\t\t"), ("{pay} {name}", "    ")],
)
def test_rows_side_by_side(template, gap, columns):
    text = text_of("ddb-9-6", template, times=5).replace("four", "4").replace("three", "3")
    rows = text.splitlines()
    height = -(-len(rows) // columns)
    glass = "\n".join(gap.join(rows[top::height]) for top in range(height))
    assert load_text(glass).pays == vpa.load("ddb-9-6").pays


def test_a_second_pay_on_a_line_is_not_taken_for_part_of_a_name():
    pairs = zip(text_of(JACKS).splitlines(), text_of("job-8-5").splitlines(), strict=True)
    assert "2 games" in refusal("\n".join(map("    ".join, pairs)))
    assert "was" in refusal(text_of("job-9-5", full_house="Full house 9 was 8"))


def test_a_few_rows_get_one_error():
    assert refusal("Royal 800\nfoo 3 x\nflush 6").startswith("line 2: 'foo'")
    assert refusal("Royal 800\nflush 6").startswith("no row is read for straight flush")


@pytest.mark.parametrize(
    "html",
    [
        '<tr style="visibility: collapse"><td>Four aces</td><td>80</td></tr>',
        '<tr style="height:0"><td>Four aces</td><td>80</td></tr>',
        "<tbody hidden>\n<tr><td>Four aces</td><td>80</td></tr></tbody>",
        "<p hidden>Four aces 80</p>",
    ],
)
def test_a_row_that_a_page_does_not_show(html):
    shown = text_of(JACKS, '<tr><td style="overflow:hidden">{name}</td><td>{pay}</td></tr>')
    assert load_text(shown).pays == JACKS
    assert "struck out or hidden" in refusal(shown + html)


@pytest.mark.parametrize("name", ["Pair", "One pair", "High pair", "Pair of jacks"])
def test_a_title_says_which_pair_is_paid(name):
    rows = text_of(JACKS, jacks_or_better=f"{name} 1")
    assert load_text("Jacks or Better\n" + rows).pays == JACKS


def test_a_return_that_no_machine_has_is_refused_unless_it_is_the_designers_word():
    any_pair = text_of(JACKS, jacks_or_better="Pair 1")
    assert "'Pair' is read as every pair" in refusal(any_pair)
    assert "real machines return" in refusal("Hand|Per coin\n" + text_of(JACKS, "{name}|{pay}", 5))
    assert load_text(text_of(JACKS), wild="2").wild == ("2",)
    assert load_text("[pays]\npair = 1").pays == {"pair": 1}


@pytest.mark.parametrize(
    ("title", "feature"),
    [
        ("Super Times Pay Jacks or Better", "super-times-pay"),
        ("IGT Hot Roll Poker - 9/6 Jacks, at the airport", "hot-roll"),
        ("DOUBLE\nSUPER TIMES PAY™", "double-super-times-pay"),
        ("Jacks or Better\nDSTP", "double-super-times-pay"),
        ("Multi\u2011Strike Poker|Pays", "multi-strike"),
        ("Quick Quad", "quick-quads"),
    ],
)
def test_a_feature_in_a_title_is_applied(title, feature):
    assert load_text(f"{title}\n{text_of(JACKS, '{name}|{pay}')}").feature == feature


def test_a_features_own_bet_is_not_taken_for_the_base_games():
    rows = text_of(JACKS, "{name}|{pay}", times=6)
    assert "five-coin game" in refusal(f"Super Times Pay\nHand|6 coins\n{rows}")


def test_a_feature_in_a_files_name_is_applied(tmp_path):
    (tmp_path / "hot-roll.txt").write_text(text_of(JACKS))
    assert vpa.load(tmp_path / "hot-roll.txt").feature == "hot-roll"


@pytest.mark.parametrize("id", ["pick-em", "shockwave-12-8"])
@pytest.mark.parametrize("times", [1, 5])
def test_a_game_that_always_has_a_feature_is_known_by_its_pays(id, times):
    game, known = load_text(text_of(id, times=times)), vpa.load(id)
    assert (game.feature, game.pays) == (known.feature, known.pays)


@pytest.mark.parametrize(
    "title",
    [
        *("ACE$ Bonus", "Barnyard", "Big Split", "Big Times Draw", "Chase the Royal"),
        *("Double Down Stud", "Double Pay", "Deal Draw", "Extra Draw Frenzy", "Flush Attack"),
        *("Good Times Pay", "Lucky Suit", "Magic Deal", "Multi-Strike 16X", "Peek and Play"),
        *("Powerhouse", "Pyramid", "Second Chance Royal", "Spin Poker Deluxe", "Split Card"),
        *("Stack the Deck", "Super Draw 6", "Super Dream Card", "Super Hot Roll", "Super Stacks"),
        *("Super Times Pay Wheel", "Triple Trouble", "Ultimate X Gold", "Wheel Poker Deluxe"),
        "Wheel Poker with Quick Quads",
    ],
)
def test_a_feature_that_is_not_modelled_is_refused_by_its_own_name(title):
    assert f"not model {title}." in refusal(f"{title.upper()} POKER\n{text_of(JACKS)}")
    with pytest.raises(vpa.VpaError, match="not model") as error:
        vpa.load(f"9/6 jacks {title}")
    assert f" {title}." in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "See also: Ultimate X\n" + text_of(JACKS),
        "Hot Roll Extreme\n" + text_of(JACKS),
        text_of(JACKS) + "Also offered with Dream Card",
    ],
)
def test_other_talk_of_a_feature_is_refused(text):
    assert "speaks of" in refusal(text)


def test_a_title_gives_the_lines():
    assert vpa.rtp(load_text("Ten Play Draw Poker\n" + text_of(JACKS))).lines == 10


FRENCH = [
    *("Quinte flush royale", "Quinte flush", "Carré", "Main pleine", "Couleur", "Suite"),
    *("Brelan", "Deux paires", "Valets ou mieux"),
]


@pytest.mark.parametrize(
    ("head", "bets"), [("", [1]), ("", [5]), ("Tableau 2\nMain 1 2 3 4 5\n", [1, 2, 3, 4, 5])]
)
def test_unread_names_are_known_by_their_pays(head, bets):
    rows = [
        f"{name} {' '.join(str(pay * bet) for bet in bets)}"
        for name, pay in zip(FRENCH, JACKS.values(), strict=True)
    ]
    game = load_text(head + "\n".join(rows))
    assert game.pays == JACKS
    assert "'Brelan' as three of a kind" in game.notes[0]


@pytest.mark.parametrize(
    ("names", "pays"),
    [
        (FRENCH, {**JACKS, "flush": 7}.values()),  # not in the catalog
        (FRENCH, {**JACKS, "full house": 6, "flush": 5}.values()),  # Tens or Better pays the same
        ([*FRENCH[:-1], "Paire de 10 ou mieux"], JACKS.values()),
        ([*FRENCH[:-1], "Rois ou mieux"], JACKS.values()),
        ([*FRENCH[:3], "Flush", "Full", *FRENCH[5:]], JACKS.values()),
        ([*FRENCH[:2], "As", "Figures", *FRENCH[2:]], vpa.load("db-10-7-5").pays.values()),
    ],
)
def test_pays_that_leave_a_doubt_name_no_rows(names, pays):
    text = "\n".join(f"{name} {pay}" for name, pay in zip(names, pays, strict=True))
    assert "English" in refusal(text)


def test_a_rank_in_an_unread_name_chooses_between_two_games():
    names = [*FRENCH[:2], "Carré d'as", "Carré de 2, 3 ou 4", "Carré de 5 à R", *FRENCH[3:]]
    pays = vpa.load("bp-8-5").pays
    text = "\n".join(f"{name};{pay}" for name, pay in zip(names, pays.values(), strict=True))
    assert load_text(text).pays == pays


def test_a_refusal_shows_what_was_read():
    shown = refusal(text_of({**JACKS, "flush": 7}, straight="Strait 4")).splitlines()
    assert shown[-5:-2] == ["    5  flush: 7", "?   6  Strait 4", "    7  three of a kind: 3"]


@pytest.mark.parametrize("pay", ["six", "-6", "$6"])
@pytest.mark.parametrize("first", [1, 4, 8])
def test_bad_pays_on_two_lines_are_both_reported_and_marked(first, pay):
    rows = list(JACKS)[first - 1 : first + 1]
    shown = refusal(text_of(JACKS, **{row.replace(" ", "_"): f"{row} {pay}" for row in rows}))
    for number, row in enumerate(rows, first):
        assert f"line {number}: " in shown
        assert f"?   {number}  {row} {pay}" in shown


def test_two_games_side_by_side_are_refused():
    rows = text_of(JACKS, "{name}|{pay}|{pay}", full_house="full house|9|8")
    assert "game" in refusal("Hand|Full pay|Short\n" + rows)
    assert "game" in refusal("Hand|9 / 6|8 / 6\n" + rows)


def test_a_column_out_of_proportion_is_refused():
    rows = [f"{name} {pay} {2 * pay} {3 * pay}" for name, pay in JACKS.items()]
    assert "proportion" in refusal("\n".join(rows).replace("9 18 27", "9 18 72"))


@pytest.mark.parametrize("how", ["hidden", "struck", "thin", "blanked"])
def test_a_workbooks_hidden_or_struck_row_is_never_paid(cli, how):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [("Four aces", 40), *JACKS.items()]:
        book.active.append(row)
    book.active.row_dimensions[1].hidden = how == "hidden"
    book.active["B1"].font = Font(strike=how == "struck")
    book.active.row_dimensions[1].height = 0.75 if how == "thin" else 15
    book.active["B1"].number_format = ";;;" if how == "blanked" else "0"
    book.save(data)
    cli("rtp -", stdin=data.getvalue()).refused("line 1", "struck out or hidden")


def test_a_sheets_name_is_a_title(cli):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Hot Roll"
    for row in JACKS.items():
        book.active.append(row)
    book.save(data)
    assert cli("rtp - -f json", stdin=data.getvalue()).json["feature"] == "hot-roll"


def test_a_workbooks_hidden_columns_and_sheets_are_left_out(cli):
    book, data = openpyxl.Workbook(), io.BytesIO()
    old = book.create_sheet("old")
    old.sheet_state = "hidden"
    for name, pay in JACKS.items():
        book.active.append([name, pay, pay + 1, pay + 2])
        old.append([name, pay + 1])
    book.active.column_dimensions["C"].hidden = True
    book.active.column_dimensions["D"].width = 0.1
    book.save(data)
    done = cli("rtp - -f json", stdin=data.getvalue())
    assert done.json["rtp"] == pytest.approx(float(PUBLISHED[0]["published_return"]))
