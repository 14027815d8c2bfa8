"""Paytables as people paste and save them."""

import json
import random
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, strategies as st

import vpanalyzer as vpa
from tests.common import JACKS, PUBLISHED
from vpanalyzer.rules.row_names import parse_row

SPELLINGS = {
    "royal flush": "Royal|RF|RoyalFlush|ROYAL_FLUSH|Royal-Flush",
    "natural royal flush": "Nat. Royal Flush|Royal Flush (Natural)|Royal Flush No Deuces",
    "wild royal flush": "WRF|Royal Flush With Deuces|Joker Royal Flush|Royal (Wild)",
    "four deuces": "4 Deuces|Four 2s|four twos|FourDeuces",
    "four deuces with ace": "4 Deuces w/ Ace|4 Deuces + A|Four deuces with an ace",
    "five of a kind": "5 of a Kind|Quints|5oaK|Five-of-a-kind",
    "five of a kind with one wild": "5 of a Kind w/ 1 Deuce",
    "five 3-5": "5 3s,4s,5s|Five 3s thru 5s",
    "straight flush": "SF|Str Flush|Str. Flush",
    "four of a kind": "4 of a Kind|4oaK|Quads|Other Four of a Kind|FourKind|4-of-a-kind",
    "four aces": "4 Aces|4 Aces²|4 Aces no kicker|4 Aces w/o kicker|Quad aces|4 of a kind (Aces)",
    "four 2-4": "4 2s-4s|4 2s,3s,4s|4(2-4)|4 2's–4's|Four 2s, 3s or 4s|four twos through fours"
    "|quads_2_4",
    "four 5-K": "4 5s thru Ks|Four 5s-Kings|4 5 to K|FOUR_5_K",
    "four 2-4 with K-A": "4 2s-4s w/ A or K|four 2-4 with aces or kings",
    "four kings with ace": "4 Kings with aces|4 Kings with an ace|4 Kings with A",
    "four kings with deuce": "4 Kings with a 2|4 Kings with a deuce",
    "four 5-T": "4 5s-10s",
    "four J-K": "4 Js, Qs, Ks|Four JQK|Four Faces|4 face cards",
    "four aces, eights": "4 Aces or 8s|Four Aces and Eights",
    "four 6-7": "four sixes, sevens|4 6s 7s",
    "four aces with 2-4": "4 Aces with any 2,3,4|4 Aces + 2/3/4|4 Aces w/ 2-4 kicker"
    "|four aces with a 2, 3 or 4",
    "four aces with J-K": "4 Aces (J-K kicker)",
    "four 2-4 with A-4": "4 2s,3s,4s w/ Ace,2,3,4|4 2s,3s,4s w/ A-4|4 2-4 w/ A,2,3,4",
    "full house": "FH|fullhouse",
    "three of a kind": "Trips|3 of a kind|ThreeKind|3-Kind",
    "two pair": "Two Pairs|two_pair|2 Pair",
    "jacks or better": "JoB|Js+|Pair of Jacks or Better|JacksOrBetter|JJ+|Pair (Jacks or better)",
    "tens or better": "10s or Better|One Pair (Tens or Better)|Pair T-A",
    "kings or better": "Pair of Kings or Aces",
    "royal flush in spades": "Spade Royal|royal flush ♠",
}
BONUS = {
    "Royal Flush": 800,
    "Straight Flush": 50,
    "4 Aces w/ 2,3,4": 400,
    "4 2s,3s,4s w/ A-4": 160,
    "4 Aces": 160,
    "4 2s–4s": 80,
    "4 5s thru Ks": 50,
    "Full House": 9,
    "Flush": 6,
    "Straight": 4,
    "3 of a Kind": 3,
    "2 Pair": 1,
    "Jacks or Better": 1,
}


def table(template, head="", rows=BONUS):
    return head + "".join(
        template.format(name=name, pay=pay, five=5 * pay, n=n, bets=[pay * b for b in range(1, 6)])
        + "\n"
        for n, (name, pay) in enumerate(rows.items(), 1)
    )


FIVE = "{bets[0]}@{bets[1]}@{bets[2]}@{bets[3]}@{bets[4]}"
FORMS = {
    "spaces": table("{name} {pay}"),
    "colon": table("- {name}: {pay}", "9/6 Double Double Bonus\n\n"),
    "equals": table("{n}. {name} = {pay} for 1"),
    "pay first": table("{pay}  {name}"),
    "five coins": table("{name} – {five:,}"),
    "dollars": table("{name}\t${five:,.2f}"),
    "dots": table(
        "{name:.<25} " + FIVE.replace("@", "  "),
        "DOUBLE DOUBLE BONUS\nJACKS OR BETTER\n1 2 3 4 5\n",
    ),
    "reversed bets": table("{name}\t{bets[4]}\t{bets[3]}\t{bets[2]}\t{bets[1]}\t{bets[0]}"),
    "bet header": table(
        "{name}\t" + FIVE.replace("@", "\t"), "Hand\t1 Coin\t2 Coins\t3 Coins\t4 Coins\t5 Coins\n"
    ),
    "two bets": table("{name};{pay};{five}", "Hand;1 coin;Max bet\n"),
    "csv": table('"{name}",{pay}', "hand,pay\n"),
    "csv unquoted": table("{name},{pay}"),
    "csv of bets": table("{name}," + FIVE.replace("@", ",")),
    "bets as floats": table("{name}," + FIVE.replace("@", ","), "Hand,1.0,2.0,3.0,4.0,5.0\n"),
    "a bet with no label": table("{name}," + FIVE.replace("@", ","), "Hand,,2,3,4,5\n"),
    "csv numbered": table('{n},"{name}",{pay},,'),
    "european": table("{name};{pay},0", "\ufeffMy casino;\n;\nHand;Pay\n") + ";\n",
    "markdown": table("| **{name}** | {pay} |", "# Table 3\n| Hand | Pays |\n|---|---:|\n"),
    "return table": table("{name}\t{pay}\t0.000{n}\t0.0{n}", "Hand\tPayoff\tProbability\tReturn\n")
    + "Nothing\t0\t0.5\t0\nTotal\t\t1\t0.99\n",
    "spaced return table": table(
        "{name} {pay} 12,{n:03} 0.0{n}", "Hand Pays Combinations Return\n"
    ),
    "extra text": table("{name}|see note|{pay}", "Hand|Remark|Payout\n")
    + "Malfunction voids all\n",
    "a cell to the line": table("{name}\n{pay}"),
    "across": "\t".join(BONUS) + "\n" + "\t".join(map(str, BONUS.values())),
    "json": json.dumps(BONUS),
    "json records": json.dumps([{"hand": name, "payout": pay} for name, pay in BONUS.items()]),
    "json lists": json.dumps({"paytable": {n: [p, 2 * p] for n, p in BONUS.items()}}, indent=1),
    "html": table("<tr><td><b>{name}</b></td> <td>{pay}</td></tr>"),
    "copied from a terminal": table("\x1b[1m{name}\x1b[0m:\xa0{pay}", "```text\n") + "```",
    "json with a comment": "// pays\n" + json.dumps(BONUS).replace("}", ",}"),
    "javascript": table("  '{name}': {pay},", "{\n") + "};",
    "minified html": table("<tr><td>{name}</td><td>{pay}</td></tr>").replace("\n", ""),
    "html with a row commented out": "<!--\n<tr><td>4 Kings</td><td>99</td></tr>\n-->\n"
    + table("<tr><td>{name}</td><!-- <td>0</td> --><td>{pay}</td></tr>"),
    "html with cells left open": table("<tr><td>{name}<td>{pay}"),
    "html over many lines": table(
        '<tr>\n <td\n  title="a > b">{name}</td>\n <td>{pay}<sup><a>1</a></sup></td>\n</tr>'
    ),
    "code that is not html": "// while i<n\n" + table("'{name}' => {pay},"),
    "html breaks": table("{name} {pay}<br>").replace("\n", ""),
    "footnotes": table("{name}† {pay}<sup>2</sup>[1]") + "* 250 with fewer than 5 coins",
    "one line": str(BONUS),
    "python": table('    "{name}": {pay},  # per coin', "pays = {\n") + "}",
    "tuples": table('    ("{name}", {pay}),', "PAYS = [\n") + "]",
    "objects": table('  {{ name: "{name}", pay: {pay} }},', "[\n") + "]",
    "array with comments": table("  {pay}, // {name}", "int pays[] = {\n") + "};",
    "json with ids": json.dumps(
        [{"id": 7, "name": name, "cards": ["As"], "pays": [p, 2 * p]} for name, p in BONUS.items()]
    ),
    "european thousands": table("{name};{five}").replace("4000", "4.000").replace("2000", "2.000"),
    "falling bet header": table(
        "{name} {bets[4]} {bets[3]} {bets[2]} {bets[1]} {bets[0]}", "Hand 5 4 3 2 1\n"
    ),
    "pays and odds": table("{name}\t{pay}\t1 in {n}", "Hand\tPays\tOdds\n"),
    "boastful title": table("{name} {pay}", "9/6 Double Double Bonus, royal 4000\n"),
    "times": table("{name} x {pay}"),
    "a tight dash": table("{name} - {pay}").replace("Flush - 6", "Flush -6"),
    "a losing row": table("{name}\t{pay}") + "Non-paying hands\t0",
    "any first heading": table("{name} {pay} 12,{n:03} 0.0{n}", "Event Pays Count Probability\n"),
    "one game in a list": json.dumps({"games": [{"name": "Bar", "pays": BONUS}]}),
    "wholly in a comment": table(" * {name} {pay}", "/*\n") + "*/",
    "dashes as bullets": table("-- {name}: {pay}"),
    "per coin": table("{name}: {pay} per coin"),
    "page furniture": table(
        "{name} {pay}", "Vegas, March 2024\nTable 1\nDouble Double Bonus - 98.98%\n"
    )
    + "High card 0\nTheoretical return 98.98%\nPlay 5 credits\n© 2024 IGT\nPage 1 of 2",
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("pasted") / "table"

    def load(text, **options):
        file.write_bytes(text.encode(errors="replace") if isinstance(text, str) else text)
        return vpa.load(file, **options)

    return load


@pytest.mark.parametrize(
    ("name", "typed"), [(n, t) for n, ts in SPELLINGS.items() for t in ts.split("|")]
)
def test_spellings(name, typed):
    assert parse_row(typed).name == name


@pytest.mark.parametrize(
    "typed",
    [
        "4K",
        "four 2 4",
        "four_a_8",
        "4 Kings with a 2, 3 or 4",
        "High pair",
        "4 to a royal",
        "4 Aces and 2,3,4",
        "4 Aces (2-4)",
        "4 Deuces & Ace",
        "4 2-4 and A-4",
    ],
)
def test_unclear_names_are_refused(typed):
    with pytest.raises(vpa.VpaError):
        parse_row(typed)


@pytest.mark.parametrize("form", FORMS)
def test_forms(read, form):
    assert read(FORMS[form]).pays == vpa.load("ddb-9-6").pays


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_on_standard_input(cli, encoding):
    data = FORMS["five coins"].replace("\n", "\r\n").encode(encoding)
    done = cli("rtp - -f json", stdin=data)
    assert round(100 * done.json["rtp"], 4) == 98.9808
    assert "a bet of 5" in done.err


def test_a_workbook(read, tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["My casino"],
        [],
        [None, "Hand", "Pay"],
        *([None, *item] for item in BONUS.items()),
    ]:
        book.active.append(row)
    book.create_sheet("notes").append(["nothing here"])
    book.save(tmp_path / "a.xlsx")
    assert vpa.load(tmp_path / "a.xlsx").pays == vpa.load("ddb-9-6").pays
    with pytest.raises(vpa.VpaError, match="workbook"):
        read((tmp_path / "a.xlsx").read_bytes()[:500])


def test_five_columns_keep_the_short_coin_royal(read):
    text = table("{name} " + FIVE.replace("@", " "), rows=JACKS)
    game = read(text.replace("800 1600 2400 3200", "250 500 750 1000"))
    assert (game.pays, game.with_coins(4).pays["royal flush"]) == (JACKS, 250)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Royl Flush 800\nFlush 6", ["line 1", "royal flush"]),
        ("Flush 6\nStraight 4\nMystery royal 10000", ["line 3", "Mystery"]),
        ("Flush 6\nStraight 4\nA sequential royal pays 10000 at max bet", ["line 3"]),
        ("Royal flush,\nFlush,6\nStraight,4", ["line 1", "pay"]),
        ("Flush 6\nRoyal flush JACKPOT 5\nStraight 4", ["line 2"]),
        ("Flush;6\nRoyal flush;jackpot\nStraight;4", ["line 2", "pay"]),
        ("Flush 6\nStraight 4\nfour 2-4", ["line 3"]),
        ("Flush 6\nStraight 4\nFlush 5", ["line 3", "line 1", "twice"]),
        ("Flush 6\nStraight -4", ["line 2", "negative"]),
        ("Royal 4.000\nFlush 30", ["line 1", "thousands"]),
        ("Royal,4,000\nFlush,30\nStraight,20", ["line 1"]),
        ("hand,pay\nRoyal,4,000\nFlush,30\nStraight,20", ["line 2"]),
        ("Royal 800 800\nFull house 9 8\nFlush 6 5", ["line 1", "columns"]),
        ("Hand|Pay|Payout\nFull house|9|8\nFlush|6|5", ["could each"]),
        ("Hand|5 coins\nFlush|6\nJoB|2", ["line 3", "per coin"]),
        ("Flush 6\nStraight 4\nNothing 1", ["line 3", "losing"]),
        ("Royal|800|Flush|6\nSF|50|Straight|4", ["line 1", "own"]),
        ('{"flush": 6, "flush": 5}', ["twice"]),
        ('{"flush": 6,\n"flsh": 5}', ["line 2", "flsh"]),
        ('{"flush": 6, "straight": null}', ["straight", "pay"]),
        ('{"flush": 6, "stra', ["JSON"]),
        ("Wild royal 50\nFlush 4\nTwo pair 1", ["--jokers", "--wild"]),
        ("Hand,Pay\nR;F.x &y,1000\nFlush,6\nStraight,4", ["line 2"]),
        ("R.F.x,1000\nFlush,6\nStraight,4", ["line 1"]),
        ("Royal Flush JACKPOT\nFlush 6\nStraight 4", ["line 1", "pay"]),
        ("Flush 6\nStraight 4\nRoyal 4k", ["line 3", "pay"]),
        ("Flush 6\nStraight 4\n* Jackpot 5000", ["line 3"]),
        ("Flush 6 1%\nStraight 4 2%\nJackpot 5000 1%", ["line 3"]),
        ("Flush 6 // Straight 4\nFull house 9", ["line 1"]),
        ("Natural royal 800\nWild\nRoyal 25\nFlush 2", ["line 2", "one line"]),
        ("Four aces 400\nwith a kicker\nFlush 6", ["line 2", "one line"]),
        ("Flush 6\n4 Aces w/ 2, 3, 4\nStraight 4", ["line 2", "pay"]),
        ("Flush,6\n4 Aces w/ 2,3,4\nStraight,4", ["line 2", "pay"]),
        ("Royal $1,234.56\nFlush 6\nJoB 1", ["line 1", "money"]),
        ("See also: Deuces Wild\nFlush 6\nJoB 1", ["--wild none"]),
        ("<tr><td>Flush</td>\n<td>6</td></tr>\n<tr><td>Flsh</td><td>4</td></tr>", ["line 3"]),
        ("1,Flush,x\n2,Straight,y", ["line 1", "pay is missing"]),
        ("hello", ["no paytable"]),
    ],
)
def test_what_is_unclear_is_refused(cli, text, words):
    cli("rtp -", stdin=text).refused(*words)


@pytest.mark.parametrize(
    "template",
    ["#define {} {}", "const {} = {};", "case {}: return {};", "Hand::{} => {},", "  {}({}),"],
)
def test_program_code(read, template):
    lines = [template.format(row.upper().replace(" ", "_"), pay) for row, pay in JACKS.items()]
    assert read("\n".join(lines)).pays == JACKS


@pytest.mark.parametrize(
    ("id", "head", "foot"),
    [
        ("fpdw", "Deuces Wild (no jokers)\n", ""),
        ("fpdw", "Home | Jacks or Better | Deuces Wild | Joker Poker\n", ""),
        ("fpdw", "", "Two pair 0\nPair 0"),
        ("jw-20-7-5", "Table 2 Joker Poker\n", ""),
        ("jw-20-7-5", "Joker Poker (deuces are not wild)\n", ""),
        ("jwd-9-5-4", "Joker Poker\n", "Two jokers are wild"),
    ],
)
def test_words_around_a_table_do_not_mislead_the_inference(read, id, head, foot):
    game = vpa.load(id)
    back = read(table("{name} {pay}", head, {n: int(p) for n, p in game.pays.items()}) + foot)
    assert (back.wild, back.jokers) == (game.wild, game.jokers)


@pytest.mark.parametrize("line", ["a," * 900, "Flush " + "1 " * 900, "Lorem ipsum, dolor. " * 40])
def test_a_long_text_is_refused_at_once(read, line):
    with pytest.raises(vpa.VpaError, match="too long"):
        read(f"{line}\n" * 400)


def test_skipped_lines_and_a_short_royal_are_noted(cli):
    rows = table("{name} {pay}", rows={**JACKS, "royal flush": 250})
    done = cli("rtp -", stdin=rows + "Nothing 0\nTotal 1")
    assert done.status == 0
    for words in ("line 10: skipped", "line 11: skipped", "800 a coin at five coins"):
        assert words in done.err


def test_wild_cards_are_inferred_for_every_published_table(read):
    for published in PUBLISHED:
        game = read(table("{name} {pay}", rows=published["pays"]))
        assert (list(game.wild), game.jokers) == (published["wild"], published["jokers"])
        assert game.fifth_ace == published.get("fifth_ace", False)
        assert any("inferred" in note for note in game.notes) == bool(game.wild or game.jokers)


def test_titles_and_options_settle_the_wild_cards(read):
    text = table("{name} {pay}", rows={**vpa.load("jwd-9-5-4").pays, "straight flush": 20})
    assert read("Double Joker\n" + text).jokers == 2
    assert read("Double Joker\n" + text, jokers=1).jokers == 1
    game = read("Joker Poker\n" + text, wild="Jh,Js")
    assert (game.wild, game.jokers) == (("Jh", "Js"), 0)


@pytest.mark.parametrize("format", ["csv", "json", "markdown", "table"])
@pytest.mark.parametrize("command", ["rtp", "show"])
@pytest.mark.parametrize("game", ["ddb-9-6", "nsud", "jwd-9-5-4", "faddb-8-6"])
def test_our_own_output_reads_back(cli, read, game, command, format):
    back, original = read(cli(f"{command} {game} -f {format}").out), vpa.load(game)
    assert (back.pays, back.wild, back.pack) == (original.pays, original.wild, original.pack)


PAYS = st.decimals(0, 10_000_000, places=4) | st.integers(0, 9)


@given(
    st.dictionaries(
        st.sampled_from(sorted(SPELLINGS)), PAYS | st.tuples(PAYS, PAYS, PAYS), min_size=1
    ),
    st.sampled_from([[], ["2"], ["Jh", "Js", "7"]]),
    st.integers(1, 2),
    st.text(),
)
def test_show_then_load_gives_the_same_paytable(read, pays, wild, jokers, name):
    pays.pop("natural royal flush" if len(pays) > 1 else "", None)
    if not wild and jokers == 1 and "five of a kind" in pays:
        pays.pop("five of a kind with one wild", None)  # the same hands, with one wild card
    game = vpa.load({"name": name, "pays": pays, "wild": wild, "jokers": jokers})
    back = read(vpa.show(game).text)
    assert (back, back.name) == (game, game.name)


def test_row_order_never_changes_a_result(read):
    rng = random.Random(5)
    rows = [*JACKS, "four aces", "four 2-4", "four 3-5", "flush in hearts"]
    for _ in range(4):
        pays = [(row, rng.choice([1, 2, 25])) for row in rows]
        one, other = (
            vpa.rtp(read(table('"{name}" = {pay}', "[pays]\n", dict(rng.sample(pays, len(pays))))))
            for _ in range(2)
        )
        assert one == other


@given(
    st.binary() | st.text(), st.sampled_from(sorted(FORMS)), st.integers(0, 400), st.integers(0, 30)
)
def test_no_text_raises_anything_but_a_vpa_error(read, junk, form, place, cut):
    whole = FORMS[form].encode()
    junk = junk.encode() if isinstance(junk, str) else junk
    for data in (junk, b"[pays]\n" + junk, whole[:place] + junk[:3] + whole[place + cut :]):
        with suppress(vpa.VpaError):
            assert read(data).pays
