"""A pasted table's every word is used, noted or refused."""

import io
import json
import random
import re
import zipfile

import openpyxl
import pytest

import vpanalyzer as vpa
from tests.common import JACKS
from tests.readers.test_pasted import FORMS, table

PLAIN = table("{name} {pay}", rows=JACKS)


@pytest.fixture
def read(tmp_path):
    def load(text):
        (tmp_path / "table").write_bytes(text.encode() if isinstance(text, str) else text)
        return vpa.load(tmp_path / "table")

    return load


def among_rows(extra, template="{name} {pay}", place=4):
    lines = table(template, rows=JACKS).splitlines()
    return "\n".join([*lines[:place], extra, *lines[place:]])


@pytest.mark.parametrize("place", [0, 4, 9])
@pytest.mark.parametrize(
    ("extra", "template"),
    [
        ("// 'Four Aces': 160,", "'{name}': {pay},"),
        ("# Four Aces 160", "{name} {pay}"),
        ("/* 'Four Aces': 160, */", "'{name}': {pay},"),
        ("/*\n'Four Aces': 160,\n'Four 2-4': 80,\n*/", "'{name}': {pay},"),
        ("<!-- <tr><td>Four Aces</td><td>160</td></tr> -->", "<tr><td>{name}<td>{pay}</tr>"),
    ],
)
def test_a_row_in_a_comment_is_noted_and_not_paid(read, extra, template, place):
    game = read(among_rows(extra, template, place))
    assert game.pays == JACKS
    assert any("Four Aces" in note and "comment" in note for note in game.notes)


def test_a_row_in_a_json_comment_is_noted_and_not_paid(read):
    game = read(json.dumps(JACKS, indent=1).replace("{", '{\n// "four aces": 160,'))
    assert game.pays == JACKS
    assert "four aces" in game.notes[0]


@pytest.mark.parametrize("place", [0, 4, 9])
@pytest.mark.parametrize(
    ("extra", "word"),
    [
        ("-- Four Aces 160", "commented out"),
        ("; Four Aces 160", "commented out"),
        ("% Four Aces 160", "commented out"),
        ("' Four Aces 160", "commented out"),
        ("~~Four Aces 160~~", "struck out"),
        ("<s>Four Aces 160</s>", "struck out"),
        ("<tr hidden><td>Four Aces<td>160</tr>", "hidden"),
        ('<tr style="display: none"><td>Four Aces<td>160</tr>', "hidden"),
        ('"""\nFour Aces 160\n"""', "program code"),
        ("#if 0\nFour Aces 160\n#endif", "program code"),
        ("=begin\nFour Aces 160\n=end", "program code"),
    ],
)
def test_other_ways_to_switch_a_row_off_are_refused(cli, extra, word, place):
    cli("rtp -", stdin=among_rows(extra, place=place)).refused(word)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4A+k 400\n4A 160\nFL 6", ["line 1", "kicker"]),
        ("4 Aces w/ K 400\nFL 6", ["line 1", "kicker"]),
        ("4 Aces with kicker 400\nFL 6", ["line 1", "kicker's ranks"]),
        ("4oaK 25\n4K 50\nFL 6", ["line 2", "kings"]),
        ("4 Aces|with 2,3,4|400\nFlush||6\nStraight||4", ["line 1", "part of the row's name"]),
        ("Flush 6\nRoyal flush on a Tuesday 900\nStraight 4", ["line 2", "cannot express"]),
        (PLAIN + "Four Aces +100", ["line 10", "bonus"]),
        (PLAIN + "Dealt full house 2x", ["line 10", "bonus"]),
        ("Hand,Pay,Multiplier\nFull house,9,12\nFlush,6,11", ["could each be the pays"]),
        (PLAIN + "<template><tr><td>Four Aces<td>160</tr></template>", ["hidden"]),
        (PLAIN + "\n" + PLAIN, ["2 games"]),
        (json.dumps({"lobby": {"pays": JACKS}, "bar": {"pays": JACKS}}), ["2 games"]),
        (json.dumps([JACKS, JACKS, JACKS]), ["3 games"]),
    ],
)
def test_what_could_mean_two_things_is_refused(cli, text, words):
    cli("rtp -", stdin=text).refused(*words)


def test_a_bare_k_is_refused_in_a_change_and_warned_of_in_a_saved_file(cli):
    cli("rtp ddb-9-6 --pay 4A+k=400").refused("kicker")
    assert "read as a king" in cli("rtp -", stdin='[pays]\n"4 Aces w/ K" = 400').err


@pytest.mark.parametrize("name", ["four aces in a row", "royal flush on the draw", "big flush"])
def test_a_rule_that_cannot_be_expressed_suggests_no_other_hand(name):
    with pytest.raises(vpa.VpaError, match="cannot express") as error:
        vpa.load({name: 100})
    assert "Did you mean" not in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "Royl Flush|800\nFlush|six\nStraight|4\nFull house|9\nTwo pair|-2\nStraight|5",
        '[pays]\n"royl flush" = 800\nflush = "six"\nstraight = 4\npair = -2\nfoo = 1',
    ],
)
def test_every_bad_line_is_named_in_one_error(cli, text):
    done = cli("rtp -", stdin=text)
    done.refused()
    assert len(set(re.findall(r"(?m)^  line (\d)", done.err))) == 4


def test_4k_is_four_of_a_kind_where_no_other_row_is(read):
    short = PLAIN.replace("four of a kind", "4K").replace("three of a kind", "3k")
    assert read(short).pays == JACKS
    assert read("4A 80\n" + short).pays == {**JACKS, "four aces": 80}


def test_a_title_names_any_wild_rank(read):
    rows = table("{name} {pay}", rows={**vpa.load("sjw-9-6-4").pays, "straight flush": 5})
    game = read("Sevens and Joker Wild\n" + rows.replace("four sevens", "natural four sevens"))
    assert (game.wild, game.jokers, game.pays["four sevens"]) == (("7",), 1, 100)


def workbook(rows, edit=lambda xml: xml):
    book, saved, edited = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(
                name, edit(old.read(name).decode()) if "sheet1" in name else old.read(name)
            )
    return edited.getvalue()


def test_a_workbook_with_wrong_stored_dimensions_keeps_its_rows(read):
    assert read(workbook(JACKS.items(), lambda xml: xml.replace("A1:B9", "A1:B4"))).pays == JACKS


def test_formulas_are_read_only_with_their_results(read):
    rows = [(name, f"={pay}") for name, pay in JACKS.items()]

    def saved_as(result):
        return workbook(rows, lambda xml: re.sub(r"<f>(\d+)</f><v ?(?:/>|></v>)", result, xml))

    assert read(saved_as(r"<f>\1</f><v>\1</v>")).pays == JACKS
    for unsaved in (workbook(rows), saved_as(r"<f>\1</f><v>0</v>")):
        with pytest.raises(vpa.VpaError, match="formula"):
            read(unsaved)


def test_files_that_would_take_gigabytes_are_refused(read):
    with pytest.raises(vpa.VpaError, match="unpacks to over"):
        read(workbook(JACKS.items(), lambda xml: xml + " " * 20_000_000))
    for key in (
        "a." * 30_000 + "a = 1",
        "[" + '"a" . ' * 9_000 + "a]",
        "x = {" + "a." * 99 + "a=1}",
    ):
        with pytest.raises(vpa.VpaError, match="dotted parts"):
            read(f"[pays]\n{key}")


@pytest.mark.parametrize("form", FORMS)
def test_a_comment_or_an_unknown_word_never_changes_the_pays(read, form):
    """The table is refused, or pays as it did. A comment may hide a row, with a note."""
    rng, lines, clean = random.Random(form), FORMS[form].split("\n"), vpa.load("ddb-9-6").pays
    comments = ["// old", "# was 7", "/* 9 */", "<!-- 4 Kings 99 -->"]
    tried = set()
    for _ in range(40):
        place = rng.choice([0, len(lines) - 2, rng.randrange(len(lines))]) % len(lines)
        addition = rng.choice(["zorb", "Tuesday", "(bonus)", *comments])
        gaps = [0, len(lines[place]), *(gap.start() for gap in re.finditer(r"[ \t]", lines[place]))]
        at = rng.choice(gaps)
        changed = f"{lines[place][:at]} {addition} {lines[place][at:]}"
        if (place, changed) in tried:
            continue
        tried.add((place, changed))
        try:
            game = read("\n".join([*lines[:place], changed, *lines[place + 1 :]]))
        except vpa.VpaError:
            continue
        if game.pays != clean:
            assert addition in comments, changed
            assert any("comment" in note for note in game.notes), changed


@pytest.mark.parametrize(
    "row", ["4 Aces w/ 2,3,4,400 today", "4 Aces w/ 2,3,4,n/a", "Four 6,7,8,50 today"]
)
def test_a_row_s_last_rank_never_stands_in_for_an_unreadable_pay(read, row):
    with pytest.raises(vpa.VpaError, match="line 2"):
        read(f"Royal Flush,800\n{row}\nFour of a kind,25\nFlush,6\n")
