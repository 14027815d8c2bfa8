"""The practice machine: its cards, its pays, and what it tells the history."""

import pickle
from collections import Counter
from fractions import Fraction

import pytest

import vpanalyzer as vpa
from tests.common import CARDS, JACKS, ROOT, twin_of
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.render.pages.train import verdict_sentences
from vpanalyzer.training.history_file import HistoryFile
from vpanalyzer.training.practice import PracticeMachine

CHART = (ROOT / "examples" / "jacks-16-lines.txt").read_text()
NO_CHART = "# any game can follow this\ndiscard everything\n"
ALL = 0b11111


def machine_of(game="job-9-6", chart=CHART, history=None, **terms):
    return PracticeMachine(make_scenario(game, **terms), chart, history=history)


def bits_of(seat, names):
    return sum(1 << place for place, card in enumerate(seat.cards) if card in names)


def paired(seat):
    """A quick way to win often: keep the cards whose rank comes twice."""
    ranks = Counter(card[0] for card in seat.cards)
    return bits_of(seat, [card for card in seat.cards if ranks[card[0]] > 1])


def play(machine, hands, choose=paired):
    """Each hand's seat before the deal, after it, and after the draw."""
    seat = machine.new_seat(10**6, seed=1)
    for _ in range(hands):
        dealt = pickle.loads(pickle.dumps(machine.deal(seat)))
        drawn = machine.draw(dealt, choose(dealt))
        yield seat, dealt, drawn
        seat = drawn


def stacked(machine, cards, seat=None):
    return machine.deal(seat or machine.new_seat(seed=1))._replace(cards=tuple(cards.split()))


@pytest.mark.parametrize(("game", "lines"), [("job-9-6", 100), ("fpdw", 3), ("faddb-8-6", 10)])
def test_each_line_is_drawn_from_the_rest_of_the_deck_and_paid_as_the_twin_pays(game, lines):
    machine, slow = machine_of(game, NO_CHART, lines=lines), twin_of(game)
    for before, dealt, drawn in play(machine, 30, lambda seat: seat.deals):
        assert (dealt.dealt_row or "nothing") == slow.row(dealt.cards)
        assert dealt.credits == before.credits - 5 * lines
        assert drawn.credits == dealt.credits + sum(5 * slow.pay(e.cards) for e in drawn.lines)
        assert len({line.cards for line in drawn.lines}) > 1
        for line in drawn.lines:
            assert (line.row or "nothing") == slow.row(line.cards)
            assert len(set(line.cards)) == 5
            for place, card in enumerate(line.cards):
                is_held = (drawn.held >> place) & 1
                assert card == dealt.cards[place] if is_held else card not in dealt.cards
    assert set(drawn.wild) == slow.wild_cards


def test_ultimate_x_multipliers_are_earned_and_applied_on_each_line():
    machine = machine_of("ux job-9-6", lines=3)
    earns = dict(make_scenario("ux job-9-6", lines=3).feature.earned)
    differed = 0
    for before, dealt, drawn in play(machine, 40):
        in_force = [earns.get(line.row, 1) for line in before.lines]
        assert [line.next_multiplier for line in before.lines] == in_force
        assert [line.multiplier for line in dealt.lines] == in_force
        wins = [
            5 * JACKS.get(e.row, 0) * size for e, size in zip(drawn.lines, in_force, strict=True)
        ]
        assert [line.win for line in drawn.lines] == wins
        assert drawn.credits == before.credits - 30 + sum(wins)
        differed += len(set(in_force)) > 1 and any(wins)
    assert differed


def test_multi_strike_takes_one_bet_for_the_levels_of_a_round():
    machine, level, top = machine_of(chart=None, feature="multi-strike", free_ride="9%,9%,9%"), 1, 1
    for before, dealt, drawn in play(machine, 80):
        assert dealt.state_text.startswith(f"on level {level}")
        assert before.credits - dealt.credits == (20 if level == 1 else 0)
        assert drawn.win == 5 * JACKS.get(drawn.lines[0].row, 0) * 2 ** (level - 1)
        level = level + 1 if level < 4 and (drawn.win or "Free Ride" in dealt.state_text) else 1
        assert drawn.next_text == (f"on level {level}" if level > 1 else "")
        assert drawn.in_round == (level > 1)
        top = max(top, level)
    assert top == 4


def test_a_multiplier_on_the_draw_is_hidden_until_then_and_really_paid():
    came_late = 0
    for _, dealt, drawn in play(machine_of(feature="double-super-times-pay"), 150):
        shown, final = (seat.lines[0].multiplier or 1 for seat in (dealt, drawn))
        assert drawn.win == 5 * JACKS.get(drawn.lines[0].row, 0) * final
        assert drawn.verdict.question.state == dealt.state_text
        came_late += final > shown
    assert 3 <= came_late <= 20  # 1 hand in 15


def test_a_dream_card_is_the_best_fifth_card():
    hands = play(machine_of(feature="dream-card"), 6)
    dreams = [dealt.cards for _, dealt, _ in hands if dealt.state_text]
    assert dreams
    for *four, fifth in dreams:
        worths = {card: vpa.ev([*four, card]).best.ev for card in CARDS if card not in four}
        assert worths[fifth] == max(worths.values())


def test_pick_em_keeps_two_cards_and_the_pick():
    machine, slow = machine_of("pick-em", None), twin_of("pick-em")
    for _, dealt, drawn in play(machine, 30, lambda seat: 0b1000):
        [line] = drawn.lines
        assert line.cards[:3] == (*dealt.cards[:2], dealt.cards[3])
        assert len({*line.cards, *dealt.cards}) == 6
        assert drawn.win == 5 * slow.pay(line.cards)
    with pytest.raises(vpa.VpaError, match="Pick 3 or 4"):
        machine.draw(dealt, 0b1111)


def test_a_shockwave_pays_its_second_four_of_a_kind_like_a_royal():
    machine = machine_of("shockwave-12-8", None)
    first = machine.draw(stacked(machine, "9c 9d 9h 9s 2c"), ALL)
    second = machine.draw(stacked(machine, "5c 5d 5h 5s 2c", first), ALL)
    assert (first.win, second.win) == (125, 4000)
    assert [machine.pays(seat)["four of a kind"] for seat in (first, second)] == [125, 4000]


def test_a_quick_quad_is_paid_as_four_of_a_kind():
    machine = machine_of(chart=NO_CHART, feature="quick-quads")
    seat = machine.draw(stacked(machine, "8c 8d 8h 5s 3c"), ALL)
    assert (machine.bet, seat.lines[0].row) == (6, "four of a kind")
    assert seat.win == machine.pays(seat)["four of a kind"] > 125


def test_a_royal_is_paid_by_its_order_and_by_whether_it_was_dealt():
    pays = {"sequential royal flush": 10_000, "dealt royal flush": 2000}
    machine = machine_of(vpa.load("job-9-6").with_pays(pays))
    hands = ("Th Jh Qh Kh Ah", "Jh Th Qh Kh Ah")
    assert [machine.draw(stacked(machine, hand), ALL).win for hand in hands] == [50_000, 10_000]


def test_a_warning_counts_as_one_miss_even_if_it_is_heeded(tmp_path):
    history = HistoryFile(tmp_path / "h.db")
    machine = machine_of(history=history, lines=3)
    seat, slow = stacked(machine, "Ah Ad 7c 5s 2d"), twin_of("job-9-6")
    assert (machine.check(seat, 0b11).verdict, history.answers()) == (None, [])
    warned = machine.check(seat, ALL)
    cost = float(15 * (slow.ev(seat.cards, [0, 1]) - 1))
    assert warned.is_waiting
    assert verdict_sentences(warned)[:2] == [
        f"Holding A♥ A♦ 7♣ 5♠ 2♦ would cost {cost:.2f} coins on average over the 3 lines.",
        "The best play is holding A♥ A♦.",
    ]
    drawn = machine.draw(machine.check(warned, 0), 0b11)
    assert drawn.verdict.is_right
    assert (drawn.hands, drawn.mistakes, drawn.cost) == (1, 1, pytest.approx(cost))
    [saved] = history.answers()
    assert (saved.is_right, saved.cost, machine.due()) == (False, pytest.approx(cost), 1)


def test_a_review_is_free_and_leaves_the_multipliers_alone(tmp_path):
    history = HistoryFile(tmp_path / "h.db")
    machine = machine_of("ux job-9-6", history=history, lines=3)
    missed = machine.draw(stacked(machine, "Ah Ad Ac 5s 2d"), ALL)
    again = machine.review(missed)
    assert set(again.cards) != set(missed.cards)
    assert sorted(card[0] for card in again.cards) == sorted("AAA52")
    done = machine.draw(again, paired(again))
    assert (done.credits, done.win, machine.due()) == (missed.credits, 0, 0)
    assert [answer.is_right for answer in history.answers()] == [False, True]
    earned = [line.next_multiplier for line in missed.lines]
    assert [line.multiplier for line in machine.deal(done).lines] == earned != [1, 1, 1]
    with pytest.raises(vpa.VpaError, match="no missed deal"):
        machine.review(done)


def test_the_bet_changes_only_between_rounds():
    five, one = machine_of(), machine_of(coins=1)
    dealt = five.deal(five.new_seat(5, seed=1))
    with pytest.raises(vpa.VpaError, match="bet cannot change"):
        one.draw(dealt, 0)
    drawn = five.draw(dealt, 0)
    seat = one.deal(one.add_credits(one.resume(drawn)))
    assert (seat.credits, seat.hands) == (drawn.credits + 999, 1)
    assert seat.cards != dealt.cards


def test_part_of_a_coin_is_not_lost():
    machine = machine_of(vpa.load("job-9-6").with_pays({"flush": "5.5"}))
    assert machine.draw(stacked(machine, "2h 5h 7h 9h Kh"), ALL).credits == Fraction("1022.5")


def test_buttons_out_of_turn_are_refused():
    machine = machine_of()
    seat = machine.new_seat(seed=1)
    for press, words in (
        (lambda: machine.deal(machine.new_seat(4)), "costs 5 credits, and you have 4"),
        (lambda: machine.deal(machine.deal(seat)), "a hand is waiting"),
        (lambda: machine.draw(seat, 0), "deal first"),
        (lambda: machine.draw(machine.deal(seat), 32), "from 0 to 31"),
    ):
        with pytest.raises(vpa.VpaError, match=words):
            press()
