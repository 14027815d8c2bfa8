"""Files in each encoding are read right, or refused with a reason."""

import subprocess
import sys

import pytest

import vpanalyzer as vpa
from tests.common import ROOT

HAND = b"Ah Qh Th 6c 4h\n"


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "file").write_bytes(data)
        return tmp_path / "file"

    return save


@pytest.mark.parametrize(
    ("line", "encoding"), [("2♣ 3d 5h 7s 9c", "utf-8"), ("2c–3d 5h 7s 9c", "cp1252")]
)
def test_the_first_character_beyond_ascii_may_come_late(saved, line, encoding):
    *_, last = vpa.ev_many(saved((b"#" + b"x" * 998 + b"\n") * 1000 + HAND + line.encode(encoding)))
    assert last.hand == ("2c", "3d", "5h", "7s", "9c")


@pytest.mark.parametrize("short_by", range(1, 6))
@pytest.mark.parametrize("size", [1 << 16, 1 << 18, 1 << 20])
def test_the_only_suit_symbol_may_straddle_a_power_of_two(saved, size, short_by):
    comments = ((b"#" + b"x" * 1022 + b"\n") * (size // 1024))[short_by:]
    (play,) = vpa.ev_many(saved(comments + "2♣ 3d 5h 7s 9c\n".encode()))
    assert play.hand[0] == "2c"


def test_a_paytable_may_start_with_a_long_stretch_of_ascii(saved):
    text = "# remark\n" * 50_000 + '[pays]\n"flush ♠" = 7'
    assert vpa.load(saved(text.encode())).pays == {"flush in spades": 7}


@pytest.mark.parametrize("data", [b"[pays]\n\x1b[1mflush\x1b[0m = 6", b"[pays]\nflush = 6\r\n\x1a"])
def test_a_terminals_controls_do_not_make_a_file_binary(saved, data):
    assert vpa.load(saved(data)).pays == {"flush": 6}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(50), ["not a text file"]),
        ("Flush 6".encode("utf-32"), ["UTF-8"]),
        (b"Flush 6\nStraight\x81 4", ["line 2", "UTF-8"]),
        (b"\xef\xbb\xbfFlush 6\nFour 2\x964 40", ["line"]),
        ("Flush 6\nStraight 45".encode("utf-16")[:-1], ["line 2", "UTF-8"]),
        # Two encodings in one file: the no-break space must not turn 5-K into 5-A.
        (b"Caf\xe9\nFlush 6\nFour 5-K\xc2\xa0 50", ["line 3"]),
    ],
)
def test_a_table_that_cannot_be_decoded_is_refused(cli, data, words):
    cli("rtp -", stdin=data).refused("standard input", *words)


def test_a_stray_byte_far_down_a_file_of_hands_is_named(cli):
    data = "A♥ Qh Th 6c 4h\n".encode() + HAND * 40_000 + b"2c\x963d 5h 7s 9c\n"
    cli("ev --file - -o out.csv", stdin=data).refused("line 40002", "UTF-8")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line", ["A♥Q♥T♥6♣4♥", "A♥ Q♥ T♥ 6♣ 4♥", "A♥ Qh Th 6c 4h"])
def test_utf_16_with_no_byte_order_mark_is_read_right_or_refused(cli, encoding, line):
    done = cli("ev --file -", stdin=(f"{line}\n" * 100).encode(encoding))
    if done.status:
        done.refused("save it as UTF-8")
    else:
        assert done.out.count("Ah Qh Th 6c 4h") == 100


def test_a_catalog_game_does_not_load_chardet():
    code = "import sys, vpanalyzer; vpanalyzer.rtp('job-9-6'); sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
