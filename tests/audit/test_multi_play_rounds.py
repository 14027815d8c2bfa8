"""Audits of logged multi-play. The slow twin plays the game."""

import random
from functools import cache

import pytest

import vpanalyzer as vpa
from tests.audit.test_rounds import kinds, simple_hold, twin_game

LINES = 3


def own_packs(rng, rest):
    return [rng.sample(rest, 5) for _ in range(LINES)]


def one_pack(rng, rest):
    cards = rng.sample(rest, 5 * LINES)
    return [cards[at::LINES] for at in range(LINES)]


def last_copies_first(rng, rest):
    draws = own_packs(rng, rest)
    return [*draws[:-1], draws[0]] if rng.random() < 0.05 else draws


@cache
def play(count, draw=own_packs, game="job-9-6"):
    rng, twin, log = random.Random(1), twin_game(game), []
    for _ in range(count):
        deal = rng.sample(twin.deck, 5)
        hold = simple_hold(deal)
        finals = [(hold + cards)[:5] for cards in draw(rng, twin.unseen(deal))]
        pays = [int(twin.pay(final)) for final in finals]
        log.append((" ".join(deal), " ".join(hold), list(map(" ".join, finals)), pays))
    return log


def row_each(deal, hold, finals, pays):
    return "\n".join(f"{at + 1},{deal},{hold},{finals[at]},{pays[at]}" for at in range(LINES))


def deal_once(deal, hold, finals, pays):
    later = (f"{at + 1},,,{finals[at]},{pays[at]}" for at in range(1, LINES))
    return "\n".join([f"1,{deal},{hold},{finals[0]},{pays[0]}", *later])


def columns(deal, hold, finals, pays):
    return ",".join([deal, hold, *(f"{finals[at]},{pays[at]}" for at in range(LINES)), ",0"])


def columns_and_total(deal, hold, finals, pays):
    return ",".join([deal, hold, *finals, str(5 * sum(pays))])


def one_cell(deal, hold, finals, pays):
    return f"{deal},{hold},{' | '.join(finals)},{';'.join(map(str, pays))}"


HEADERS = {
    row_each: "line,deal,hold,final,pay",
    deal_once: "line,deal,hold,final,pay",
    columns: "deal,hold," + ",".join(f"Final hand {n},line_{n}_pay" for n in (1, 2, 3, 4)),
    columns_and_total: "deal,hold,final1,final2,final3,pay",
    one_cell: "deal,hold,finals,pays",
}


def saved(folder, layout, log):
    file = folder / "log.csv"
    file.write_text("\n".join([HEADERS[layout], *(layout(*each) for each in log)]))
    return file


@pytest.mark.parametrize("layout", HEADERS)
def test_each_layout_is_read_and_its_wrong_pay_found(tmp_path, layout):
    finals = ["Ah Kh 9h 4h 7h", "Ah Kh 9h 4h 7h", "Ah Kh 9h 4h As"]
    log = [*play(100), ("Ah Kh 9h 4h 2c", "Ah Kh 9h 4h", finals, [6, 5, 1])]
    result = vpa.audit_rounds("job-9-6", saved(tmp_path, layout, log))
    assert (result.rounds, result.final_hands) == (101, 303)
    assert kinds(result) == {"wrong pay": 1}
    assert result.paid_rtp == pytest.approx(sum(sum(pays) for *_, pays in log) / 303)


def test_numbered_columns_may_come_in_any_order(tmp_path):
    file = saved(tmp_path, columns, play(100))
    expected = vpa.audit_rounds("job-9-6", file)
    file.write_text(
        "\n".join(",".join(row.split(",")[::-1]) for row in file.read_text().split("\n"))
    )
    assert vpa.audit_rounds("job-9-6", file) == expected


def test_the_lines_draws_are_the_only_luck():
    deal, hold, finals, pays = next(each for each in play(100) if len(each[1]) == len("Qc Qh"))
    twin, cards = twin_game("job-9-6"), deal.split()
    outcomes = twin.outcomes(cards, [cards.index(card) for card in hold.split()])
    result = vpa.audit_rounds("job-9-6", [(deal, hold, finals, pays)])
    assert result.deserved_rtp == pytest.approx(twin.mean(outcomes))
    assert result.std_error**2 == pytest.approx(twin.variance(outcomes) / LINES)


@pytest.mark.parametrize("game", ["job-9-6", "jwd-9-5-4"])
def test_lines_with_their_own_packs_pass(game):
    result = vpa.audit_rounds(game, play(1500, own_packs, game))
    assert (result.rounds, result.faults) == (1500, ())


@pytest.mark.parametrize("draw", [one_pack, last_copies_first])
def test_lines_that_depend_on_each_other_are_caught(draw):
    assert list(kinds(vpa.audit_rounds("job-9-6", play(400, draw)))) == ["lines not independent"]


def test_too_few_pays_are_refused():
    deal, hold, finals, pays = play(100)[0]
    with pytest.raises(vpa.VpaError, match="3 final hands and 2 pays"):
        vpa.audit_rounds("job-9-6", [(deal, hold, finals, pays[:2])])


@pytest.mark.parametrize("layout", HEADERS)
def test_the_shuffle_audit_counts_each_deal_once(tmp_path, layout):
    result = vpa.audit_shuffle(saved(tmp_path, layout, play(100)))
    assert (result.deals, result.biased) == (100, False)
