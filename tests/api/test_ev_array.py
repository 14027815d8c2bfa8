"""All 32 holds of many hands: as arrays, from arrays and frames, and from a file."""

import csv
import io
import itertools
from fractions import Fraction

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import CARDS, CHANCES, JACKS, twin_of
from tests.reference import twin_rows

NAMES = np.array([*CARDS, "Jk", "Jk"])
HAND, NUMBERS = "Ah Qh Th 6c 4h", [50, 42, 34, 16, 10]
OTHER, OTHER_NUMBERS = "Ks Jh Th 7s 5c", [47, 38, 34, 23, 12]
SEQUENTIAL = {"format": 2, "pays": {"sequential royal flush": 1}}
RED_FLUSH = {"format": 2, "pays": {"red flush": 1}}


class Frame:
    """As much of a data frame as vpa may use. Like pandas's, it iterates over its column names."""

    def __init__(self, **cells):
        self.cells, self.columns = cells, list(cells)

    def __iter__(self):
        return iter(self.columns)

    def __getitem__(self, names):
        return Frame(**{name: self.cells[name] for name in np.atleast_1d(names)})

    def to_numpy(self):
        cells = np.array(list(self.cells.values())).T
        return cells[:, 0] if len(self.columns) == 1 else cells


def places(mask):
    return [place for place in range(5) if mask >> place & 1]


def numbers(hand):
    return [NAMES.tolist().index(card) for card in hand.split()]


def dealt(count, deck=52):
    return np.random.default_rng(1).random((count, deck)).argsort(axis=1)[:, :5]


@pytest.mark.parametrize(
    ("game", "hand"),
    [
        ("job-9-6", [34, 50, 16, 10, 42]),
        ("fpdw", [47, 1, 39, 31, 2]),
        ("djw-12-9-6", [47, 52, 1, 39, 31]),
        ({"jokers": 2, "pays": JACKS}, [53, 40, 5, 52, 44]),
        ({"jokers": 2, "pays": JACKS}, [40, 53, 5, 6, 44]),
        ({"pays": {"flush": "0.0001", "straight": 10**7 - 1}}, [20, 24, 28, 33, 4]),
    ],
)
def test_each_mask_is_the_nearest_float_to_the_twins_value(game, hand):
    twin, masks = twin_of(game), [mask for mask in range(32) if mask.bit_count() > 1]
    expected = [float(twin.ev(NAMES[hand].tolist(), places(mask))) for mask in masks]
    assert vpa.ev_array(np.array([hand]), game)[0, masks].tolist() == expected


@pytest.mark.parametrize(
    ("game", "hand"),
    [
        (SEQUENTIAL, "Th Jh 2c Kh Ah"),
        (SEQUENTIAL, "Jh Th 2c Kh Ah"),
        (RED_FLUSH, "Kd 9d 7c 4d 3d"),
        (RED_FLUSH, "Ks 9s 7c 4s 3s"),
        ({"format": 2, "pays": {"dealt natural flush": 1}}, "Kd 9d 7d 4d 3d"),
    ],
)
def test_rows_by_order_suit_and_deal(game, hand):
    (row,), evs = game["pays"], vpa.ev_array([numbers(hand)], game)[0]
    for mask in (0b11011, 0b11010, 0b11111):
        hits, draws = twin_rows.chance(row, hand.split(), places(mask), twin_rows.DECK, set())
        assert evs[mask] == hits / draws


@pytest.mark.parametrize(
    "terms",
    [
        {"game": "job-9-6", "coins": 1},
        {"game": "job-9-6", "feature": "multi-strike", "strike_level": 3},
        {"game": "job-9-6", "feature": "super-times-pay"},
    ],
)
def test_options_mean_what_they_do_for_one_hand(terms):
    evs = vpa.ev_array([HAND], **terms)[0]
    for hold in vpa.ev(HAND, **terms).holds:
        assert evs[sum(1 << HAND.split().index(card) for card in hold.hold)] == hold.ev


def test_the_table_gives_the_published_return():
    table = vpa.hold_table("job-9-6")
    best = table.evs[np.arange(len(table.best)), table.best]
    assert np.array_equal(best, table.evs.max(axis=1))
    published = sum(pay * chance for pay, chance in CHANCES.items())
    assert np.average(best, weights=table.weights) == pytest.approx(published, abs=1e-12)


def test_the_tables_hands_are_those_of_its_evs_in_any_order():
    table = vpa.hold_table("jw-20-7-5")
    backwards = [int(f"{mask:05b}"[::-1], 2) for mask in range(32)]
    assert np.array_equal(vpa.ev_array(table.hands[:, ::-1], "jw-20-7-5")[:, backwards], table.evs)
    assert table.weights.sum() == 53 * 52 * 51 * 50 * 49 // 120


def test_a_caller_may_change_the_table():
    table = vpa.hold_table("job-9-6")
    table.best[:] = table.weights[:] = table.hands[:] = 0
    assert next(vpa.ev_many([HAND])).hold == ("Ah", "Qh", "Th")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: vpa.hold_table(SEQUENTIAL), "sequential"),
        (lambda: vpa.hold_table("ultimate x 9/6 ddb"), "Ultimate X"),
        (lambda: vpa.ev_array([HAND], "ultimate x 9/6 ddb"), "Ultimate X"),
        (lambda: vpa.ev_array([HAND], "pick-em"), "Pick"),
    ],
)
def test_what_has_no_table_is_refused_by_name(call, words):
    with pytest.raises(vpa.VpaError, match=words):
        call()


@pytest.mark.parametrize(
    "hands",
    [
        np.array([NUMBERS, OTHER_NUMBERS], np.int8),
        np.array([NUMBERS, OTHER_NUMBERS], float),
        np.array([NUMBERS, OTHER_NUMBERS], object),
        np.array([HAND, OTHER]),
        NAMES[[NUMBERS, OTHER_NUMBERS]],
        [NUMBERS, OTHER],
        Frame(bet=[5, 5], Hand=[HAND, OTHER]),
        Frame(anything=[HAND, OTHER]),
        Frame(hand=[1, 2], **{f"card{i + 1}": [NUMBERS[i], OTHER_NUMBERS[i]] for i in range(5)}),
        Frame(**dict(zip("vwxyz", NAMES[[NUMBERS, OTHER_NUMBERS]].T, strict=True))),
    ],
)
def test_hands_come_in_many_forms(hands):
    twin = twin_of("job-9-6")
    assert vpa.ev_many(hands).records() == [
        {"hand": HAND, "hold": "Ah Qh Th", "ev": float(twin.ev(HAND.split(), (0, 1, 2)))},
        {"hand": OTHER, "hold": "Jh Th", "ev": float(twin.ev(OTHER.split(), (1, 2)))},
    ]


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        (np.array([NUMBERS, [1, 2, 3, 4, 52]]), "hand 2 .*52 is not a card"),
        (np.array([[1, 2, 3, 4, 256 + 9]]), "265 is not a card"),
        (np.array([[1, 2, 3, 4, -1]]), "-1 is not a card"),
        (np.array([[1, 2, 3, 4, 5.5]]), "5.5 is not a card"),
        (np.array([[1, 2, 3, 4, np.nan]]), "nan is not a card"),
        (np.vstack([dealt(20_000), [50, 2, 3, 4, 50]]), r"index 20000.*\(Ah\) appears twice"),
        (np.array(NUMBERS), r"\(n, 5\)"),
        (dealt(7).T, r"not \(5, 7\)"),
        ([[1, 2, 3, 4]], "5 cards, not 4"),
        (["AAKK5"], "no suit"),
        (Frame(one=[HAND], other=[OTHER]), "which of the columns"),
        (Frame(id=[9], card1=[1], card2=[2], card3=[3], card4=[4]), "which of the columns"),
        (Frame(hand=[1], text=[HAND]), "one number to a row"),
    ],
)
def test_bad_hands_are_named(hands, words):
    with pytest.raises(vpa.VpaError, match=words):
        vpa.ev_array(hands)


def test_no_hands_make_an_empty_array():
    assert vpa.ev_array([]).shape == vpa.ev_array(np.empty((0, 5), int)).shape == (0, 32)


def test_plays_are_lazy():
    plays = vpa.ev_many(itertools.repeat(HAND))
    assert iter(plays) is plays
    assert next(plays).hand == tuple(HAND.split())
    plays.close()
    assert list(plays) == []


def test_records_are_of_the_plays_that_are_left():
    plays = vpa.ev_many([HAND, OTHER])
    next(plays)
    assert [record["hand"] for record in plays.records()] == [OTHER]
    with pytest.raises(vpa.VpaError, match="all been read"):
        plays.records()


def test_a_file_lists_every_hold_as_one_hand_does(cli):
    hands = ["2s Kc Jc 2d 9c", "Ac Ad Kh Ks 5h", "5h 5c 5d 5s 9c"]
    listed = cli("ev --file - --all -g fpdw --denom 25c -f json", stdin="\n".join(hands)).json
    assert listed == [
        {
            "hand": hand.split(),
            "hold": list(hold.hold),
            "ev": hold.ev,
            "ev_money": pytest.approx(hold.ev_money),
            "rank": hold.rank,
        }
        for hand in hands
        for hold in vpa.ev(hand, "fpdw", denom="25c").holds
    ]


def test_every_block_of_a_long_file_has_its_own_values(cli):
    text = f"{HAND}\n" * 1100 + OTHER
    rows = list(csv.reader(io.StringIO(cli("ev --file - --all -f csv", stdin=text).out)))
    value = twin_of("job-9-6").ev(OTHER.split(), (1, 2))
    assert (rows[0], len(rows)) == (["hand", "hold", "ev", "rank"], 1 + 32 * 1101)
    assert rows[-32] == [OTHER, "Jh Th", repr(float(value)), "1"]


def test_every_hold_reaches_a_workbook(cli):
    from openpyxl import load_workbook

    cli("ev --file - --all -o holds.xlsx", stdin=HAND)
    rows = list(load_workbook("holds.xlsx").active.values)
    assert len(rows) == 33
    assert rows[2] == (HAND, "Ah Qh Th 4h", pytest.approx(Fraction(9 * 6 + 6, 47)), 2)


def test_every_hold_of_a_file_refuses_what_it_cannot_give(cli):
    cli("ev --file - --all --strategy job-8-5", stdin=HAND).refused("--strategy", "--all")
    cli("ev --file - --all -g 'ultimate x 9/6 ddb'", stdin=HAND).refused("Ultimate X")


def test_an_array_warns_of_what_it_cannot_note(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text("My hands\nAh Qh Th 6c 4h\n")
    with pytest.warns(UserWarning, match="My hands"):
        assert vpa.ev_array(path).shape == (1, 32)
