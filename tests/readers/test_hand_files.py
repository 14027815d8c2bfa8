"""Files of hands, as programs and spreadsheets save them."""

import random

import numpy as np
import openpyxl
import pytest

import vpanalyzer as vpa
from tests.common import CARDS

HANDS = ["Ah Qh Th 6c 4h", "2c 3d 5h 7s 9c"]


@pytest.mark.parametrize(
    "data",
    [
        b"Ah Qh Th 6c 4h\r\n2c 3d 5h 7s 9c\r\n",
        b"Ah Qh Th 6c 4h\r2c 3d 5h 7s 9c\r",
        b"\xef\xbb\xbfAh;Qh;10h;6c;4h\n;;;;\n2c;3d;5h;7s;9c",
        "A♥ Q♥ 10♥ 6♣ 4♥\r\n2c 3d 5h 7s 9c\r\n".encode("utf-16"),
        "Ah Qh Th 6c 4h\n2c 3d 5h 7s 9c\n".encode("utf-16-le"),
        "Mains jouées\n\n# a comment\nAh–Qh–Th–6c–4h\n2c 3d 5h 7s 9c # junk\n".encode("cp1252"),
        b"card1,card2,card3,card4,card5\nAh,Qh,Th,6c,4h\n2c,3d,5h,7s,9c\n",
        b"hand,c1,c2,c3,c4,c5\n1,Ah,Qh,Th,6c,4h\n2,2c,3d,5h,7s,9c\n",
        b'id,hand,note\n1,"Ah,Qh,Th,6c,4h",x\n2,2c 3d 5h 7s 9c,\n',
        b"1. Ah Qh Th 6c 4h\nHand 2: 2c 3d 5h 7s 9c\n",
        b"Hand,Dealt\n1,Ah Qh Th 6c 4h\n2,2c 3d 5h 7s 9c\n",
        b"A,h,Q,h,T,h,6,c,4,h\n2,c,3,d,5,h,7,s,9,c\n",
        b'hand,"my\nnote"\nAh Qh Th 6c 4h,"kept\nKs Kd 2c 3c 4c, ""no"""\n2c 3d 5h 7s 9c,5" chip\n',
        b'note,hand\r\n"a\r\nb",Ah Qh Th 6c 4h\r\n,"2c 3d\n5h 7s 9c"',
        b"Hands, Tuesday, March\nhand,note\nAh Qh Th 6c 4h,deal\n2c 3d 5h 7s 9c,\n",
        b'Ah Qh Th 6c 4h\n"2c 3d\n5h 7s 9c"\n',
        b"hand,hold,ev\nAh Qh Th 6c 4h,Ah Qh Th,1.28\n2c 3d 5h 7s 9c,,0.36\n",
    ],
)
def test_saved_forms(tmp_path, data):
    (tmp_path / "hands").write_bytes(data)
    assert [" ".join(play.hand) for play in vpa.ev_many(tmp_path / "hands")] == HANDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_long_file_keeps_its_columns_and_line_numbers(cli, encoding, ending):
    lines = ["id,hand", *(f"{n},A♥ Qh Th 6c 4h" for n in range(40_000)), "7,Ah Qh"]
    data = ending.join(lines).encode(encoding)
    cli("ev --file - -o out.csv", stdin=data).refused("line 40002", "5 cards")


def test_line_breaks_in_cells_are_counted_through_a_long_file(cli, tmp_path):
    rows = "".join(f'Ah Qh Th 6c 4h,"row\n{n}\nKs Kd 2c 3c 4c"\n' for n in range(20_000))
    (tmp_path / "hands.csv").write_text(f"hand,note\n{rows}")
    hands = [play.hand for play in vpa.ev_many(tmp_path / "hands.csv")]
    assert hands == [("Ah", "Qh", "Th", "6c", "4h")] * 20_000
    cli("ev --file - -o out.csv", stdin=f"hand,note\n{rows}Ah Qh,x\n").refused("line 60002")


def test_the_fast_reader_accepts_only_what_the_careful_one_does(tmp_path):
    rng = random.Random(4)
    file = tmp_path / "hands"
    for _ in range(80):
        line = list(" ".join(rng.sample([*CARDS, "Jk", "10h"], 5)))
        line.insert(rng.randrange(15), rng.choice([*" ,-1x", "", "", "Jk"]))
        file.write_text("2c 3d 5h 7s 9c\n" + "".join(line))
        try:
            expected = vpa.ev("".join(line), "jw-20-7-5").hand
        except vpa.VpaError:
            with pytest.raises(vpa.VpaError, match="line 2"):
                list(vpa.ev_many(file, "jw-20-7-5"))
        else:
            assert list(vpa.ev_many(file, "jw-20-7-5"))[1].hand == expected


def test_a_bad_line_far_down_is_named_and_no_file_is_left(cli, tmp_path):
    (tmp_path / "hands.txt").write_text("Ah Qh Th 6c 4h\n" * 40_000 + "Ah Qh\n")
    (tmp_path / "out.csv").write_text("earlier work")
    cli("ev --file hands.txt -o out.csv").refused("line 40001")
    assert (tmp_path / "out.csv").read_text() == "earlier work"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("", "no cards"),
        ("AKQJ9\n", "suit"),
        ("akqj9\n", "suit"),
        ("AhQhTh6c4x\n", "4x"),
        ("Ah Qx 2 3\n", "line 1"),
    ],
)
def test_a_first_line_that_tries_to_be_a_hand_is_no_title(cli, text, word):
    done = cli("ev --file -", stdin=text)
    done.refused(word)
    assert done.out == ""


def saved_workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "rows",
    [
        [["Ah Qh Th 6c 4h"]],
        [["Tuesday"], [], [None, "Ah", "Qh", "10h", "6c", "4h"]],
        [["note", "hand", "won"], ["a, b", "Ah Qh Th 6c 4h", 5]],
    ],
)
def test_a_workbook_of_hands(tmp_path, rows):
    (play,) = vpa.ev_many(saved_workbook(tmp_path / "hands.xlsx", rows))
    assert play.hand == ("Ah", "Qh", "Th", "6c", "4h")


@pytest.mark.parametrize(
    ("sheets", "words"),
    [
        ([[["Ah Qh Th 6c 4h"], [], ["Ah Qh"]]], "line 3"),
        ([[["Ah Qh Th 6c 4h"]]] * 2, "2 sheets"),
        ([[["Ah Qh Th 6c 4h"]] * 2500], "1,000 rows"),
        ([], "no cards"),
    ],
)
def test_a_workbook_is_never_read_in_part(cli, tmp_path, sheets, words):
    cli("ev --file", saved_workbook(tmp_path / "hands.xlsx", *sheets)).refused(words)


def test_a_table_in_memory_is_not_a_file():
    with pytest.raises(vpa.VpaError, match="name or path, and this is of type ndarray"):
        vpa.compare([], file=np.array([["game"], ["job-9-6"]]))
