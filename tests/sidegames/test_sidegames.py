"""Showdowns, Poker Squares and affinity."""

import random
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
from phevaluator import evaluate_cards

import vpanalyzer as vpa
from tests.common import CARDS, twin_of
from tests.reference import twin

RANKS = "23456789TJQKA"
# Wikipedia's American points.
AMERICAN = twin.Game(
    {"royal flush": 100, "straight flush": 75, "four of a kind": 50, "full house": 25, "flush": 20}
    | {"straight": 15, "three of a kind": 10, "two pair": 5, "pair": 2}
)


def one_hand_of_each_class():
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) > 1:
            yield [rank + "cdhs"[place % 4] for place, rank in enumerate(ranks)]
        if len(set(ranks)) == 5:
            yield [rank + "s" for rank in ranks]


def test_the_order_of_all_classes_is_phevaluators():
    hands = list(one_hand_of_each_class())
    assert len(hands) == 7462
    for hand in hands:
        assert vpa.rank([hand]).hands[0].strength == 7463 - evaluate_cards(*hand), hand


@pytest.mark.parametrize("size", [6, 7])
def test_the_best_five_of_more_cards(size):
    rng = random.Random(size)
    for _ in range(600):
        hand = rng.sample(rng.choice([CARDS, CARDS[:24], CARDS[::2]]), size)
        (ranked,) = vpa.rank([hand]).hands
        assert 7463 - ranked.strength == evaluate_cards(*hand) == evaluate_cards(*ranked.best), hand
        assert set(ranked.best) < set(hand)


@pytest.mark.parametrize("board_size", [2, 3, 4])
def test_chances_against_enumeration(board_size):
    rng = random.Random(board_size)
    cards = rng.sample(CARDS[::2], 6 + board_size)
    hands, board = [cards[0:2], cards[2:4], cards[4:6]], cards[6:]
    wins, ties, boards = [0] * 3, [0] * 3, 0
    for rest in combinations([card for card in CARDS if card not in cards], 5 - board_size):
        places = [evaluate_cards(*hand, *board, *rest) for hand in hands]
        boards += 1
        for player, place in enumerate(places):
            (wins if places.count(min(places)) == 1 else ties)[player] += place == min(places)
    result = vpa.rank(hands, board=board)
    assert result.boards == boards
    assert [(h.win, h.tie) for h in result.hands] == [
        (w / boards, t / boards) for w, t in zip(wins, ties, strict=True)
    ]


def test_before_the_flop(cli):
    # Aces against aces win only by a flush, with four or five of one of their suits on the board.
    result = cli("rank AsAh AdAc -f json").json
    first, second = result["hands"]
    assert (result["boards"], first["win"], first["equity"]) == (
        1712304,
        second["win"],
        pytest.approx(0.5),
    )
    others = [card for card in CARDS[:48] if card[1] != "s"]
    spades = [card for card in CARDS[:48] if card[1] == "s"]
    boards = [
        *combinations(spades, 5),
        *((*four, o) for four in combinations(spades, 4) for o in others),
    ]
    wins = sum(evaluate_cards("As", "Ah", *b) < evaluate_cards("Ad", "Ac", *b) for b in boards)
    assert first["win"] == 2 * wins / 1712304


def test_winners_and_splits(cli):
    assert "Hand 2 wins" in cli("rank 'As 2d 3c 4h 5s' '2s 3d 4c 5h 6s'").out
    assert "Split between hands 1 and 3" in cli("rank Ah2c Kd3c Ad4c --board 'As Ks Qd 9h 8c'").out
    assert cli("rank As Ks Qs Js Ts -f json").json["hands"][0]["name"] == "royal flush"


def rows_of(cells):
    return [cells[at : at + 5] for at in range(0, 25, 5)]


def twin_score(cells, diagonals):
    rows = rows_of(cells)
    lines = [*rows, *zip(*rows, strict=True), *([cells[::6], cells[4:21:4]] if diagonals else [])]
    return sum(AMERICAN.pay(list(line)) for line in lines)


@pytest.mark.parametrize("diagonals", [False, True])
def test_finished_grids_score_as_the_twin_does(diagonals):
    rng = random.Random(1)
    for _ in range(30):
        cells = rng.sample(CARDS[-28:], 25)
        assert vpa.squares_score(rows_of(cells), diagonals=diagonals).score == twin_score(
            cells, diagonals
        )


ROYALS = "As Ks Qs Js Ts / Ah Kh Qh Jh Th / Ad Kd Qd Jd Td / Ac Kc Qc Jc Tc"


def test_points_systems_and_unfinished_lines(cli, tmp_path):
    (tmp_path / "grid.csv").write_text(
        ROYALS.replace(" / ", "\n").replace(" ", ",") + "\n,,2c,2d,\n"
    )
    (tmp_path / "mine.toml").write_text("[pays]\npair = 1")
    for points, score in (("american", 400 + 250 + 2), ("British", 120 + 80 + 1), ("mine.toml", 6)):
        assert cli(f"squares score grid.csv --points {points} -f json").json["score"] == score
    assert cli(f"squares score {ROYALS} / . . . . . -f json").json["finished"] is False


@pytest.mark.parametrize("diagonals", [False, True])
def test_advice_near_the_end_is_the_mean_over_the_last_card(diagonals):
    cells = random.Random(2).sample(CARDS[-32:], 25)
    card, free = cells[0], (0, 18)
    grid = [None if at in free else each for at, each in enumerate(cells)]
    advice = vpa.squares_advise(grid, card=card, diagonals=diagonals, samples=4000, seed=1)
    unseen = [each for each in CARDS if each not in (*grid, card)]
    assert len(advice.cells) == 2
    for cell in advice.cells:
        place = 5 * cell.row + cell.column - 6
        endings = (
            [card if at == place else each or last for at, each in enumerate(grid)]
            for last in unseen
        )
        exact = sum(twin_score(ending, diagonals) for ending in endings) / len(unseen)
        assert abs(cell.score - exact) <= 3.5 * cell.std_error


def test_the_advisor_completes_a_royal():
    grid = "As Ks Qs Js ." + " ." * 20
    best = vpa.squares_advise(grid, card="Ts", samples=100, seed=1).cells[0]
    assert (best.row, best.column) == (1, 5)


def test_the_advisor_beats_blind_greedy_play_and_repeats(cli):
    # Placing for the best mean completion, blind to the cards seen, averages about 98.
    line = "squares simulate --games 30 --samples 100 --seed 1 -f json"
    result = cli(line).json
    assert result["mean"] > 98 + 2 * result["std_error"]
    assert cli(f"{line} --games 2 --jobs 1").json["scores"] == result["scores"][:2]


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        ("job-9-6", "Js", "Ts"),
        ("job-9-6", "5d", "Ac"),
        ("fpdw", "2c", "2h"),
        ("jw-20-7-5", "Kh", "9h"),
    ],
)
def test_affinity_against_enumeration(game, one, other):
    slow = twin_of(game)
    rest = [card for card in slow.deck if card not in (one, other)]
    pays = [slow.pay([one, other, *three]) for three in combinations(rest, 3)]
    result = vpa.affinity(game)
    high, low = sorted(result.ranks.index(card[0]) for card in (one, other))
    cell = result.grid[high][low] if one[1] == other[1] else result.grid[low][high]
    assert cell == float(sum(pays) / len(pays))


def test_offers_against_enumeration(cli):
    offers = cli("affinity --have 'Js Ts' --offered 'Qs Jd 4s' --pay royal=0 -f json").json[
        "offers"
    ]
    slow = twin_of(vpa.load("job-9-6").with_pays({"royal": 0}))
    assert (len(offers), offers[0]["take"]) == (7, ["Jd"])
    assert offers[0]["rules_out"] == ["straight flush", "flush", "straight"]
    for offer in offers:
        held = ["Js", "Ts", *offer["take"]]
        rest = combinations([card for card in CARDS if card not in held], 5 - len(held))
        pays = [slow.pay([*held, *more]) for more in rest]
        assert offer["mean_pay"] == float(sum(pays) / len(pays))


def test_the_table_as_csv_and_as_a_picture(cli, tmp_path):
    lines = cli("affinity -f csv --plot map.png").out.splitlines()
    assert (len(lines), lines[0]) == (14, "rank,A,K,Q,J,T,9,8,7,6,5,4,3,2")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("rank AsKs", "5 to 7"),
        ("rank AsKs AsQd", "As"),
        ("rank AsKs QdQh --board 'Qd 2c 3c'", "Qd"),
        ("rank AsKs QdQh --board 2c3c4c5c6c7c", "at most 5"),
        ("squares score As Ks", "25 cells"),
        ("squares score my-grid", "cannot read my-grid"),
        (f"squares score {ROYALS} / . . . .", "row 5"),
        (f"squares score {ROYALS} / . . . . As", "As"),
        (f"squares advise {ROYALS} / . . . . . --card As", "As"),
        (f"squares advise {ROYALS} / 2c 3c 4c 5c 6c --card 7c", "full"),
        ("squares simulate --points french", "american"),
        ("affinity --have As", "--offered"),
        ("affinity --have As --offered As", "As"),
    ],
)
def test_bad_input(cli, line, word):
    cli(line).refused(word)


def test_cards_in_arrays():
    grid = np.array([*(row.split() for row in ROYALS.split("/")), [np.nan] * 5], object)
    assert vpa.squares_score(grid).score == 4 * 100 + 5 * 50
    assert vpa.rank(["AhAd", "KhKd"], board=np.array(["As", "2c", "7d", "9h", "Jc"])).winners == (
        1,
    )
    offers = vpa.affinity(have=grid[0, :4], offered=grid[:2, 4]).offers
    assert [(offer.take, offer.mean_pay) for offer in offers] == [(("Ts",), 800), (("Th",), 4)]


def test_four_cards_and_a_board_are_not_taken_for_omaha(cli):
    assert "Omaha" in cli("rank AsKsQsJs 7c7d7h2s --board 2c3c9h").err
