"""Audits of shuffles, with the example program's logs."""

import random
import runpy

import pytest

import vpanalyzer as vpa
from tests.common import CARDS, ROOT

SHUFFLES = runpy.run_path(str(ROOT / "examples" / "log_shuffles.py"))


def deals(shuffle, count, cards, deck=CARDS):
    rng = random.Random(1)
    for _ in range(count):
        pack = list(deck)
        SHUFFLES[shuffle](pack, rng)
        yield " ".join(pack[:cards])


@pytest.mark.parametrize(("shuffle", "status"), [("naive", 1), ("fair", 0)])
def test_the_chapters_shuffle_and_a_fair_one(cli, shuffle, status):
    done = cli("audit shuffle - -f json", stdin="\n".join(deals(shuffle, 100_000, 5)))
    result = done._replace(status=0).json
    assert (done.status, result["biased"], result["too_short"]) == (status, bool(status), False)
    assert result["deals"] == 100_000
    assert "at position" in result["worst"][1]["what"]


def test_a_bias_in_the_hands_that_no_position_shows():
    # Dealing again whenever the cards make two pair favours no card and no position.
    kept = [deal for deal in deals("fair", 8000, 5) if len(set(deal[::3])) != 3]
    result = vpa.audit_shuffle(kept)
    assert (result.biased, result.worst[0].what, result.worst[0].observed) == (
        True,
        "two pair dealt",
        0,
    )


def test_a_short_log_says_so():
    result = vpa.audit_shuffle(deals("fair", 300, 54, [*CARDS, "Jk", "Jk"]), jokers=2)
    assert (result.biased, result.too_short, "too short" in result.notes[0]) == (False, True, True)


@pytest.mark.parametrize("key", [CARDS.index, lambda card: (card[1], CARDS.index(card)), str])
def test_a_sorted_log_is_refused(cli, key):
    log = "\n".join(" ".join(sorted(deal.split(), key=key)) for deal in deals("fair", 200, 5))
    cli("audit shuffle -", stdin=log).refused("sorted")


@pytest.mark.parametrize(("line", "word"), [("As Ks", "not 2"), ("As As 2c 3c 4c", "twice")])
def test_a_bad_line_is_named(cli, line, word):
    cli("audit shuffle -", stdin=f"As Kd 2c 9h 5s\n{line}").refused("line 2", word)


def test_a_log_of_hands_and_their_draws_is_not_called_biased():
    # A player who draws only when dealt no heart leaves the deck rich in hearts.
    rng = random.Random(1)
    hands = (rng.sample(CARDS, 10) for _ in range(100_000))
    log = [hand[:5] if any(card[1] == "h" for card in hand[:5]) else hand for hand in hands]
    assert not vpa.audit_shuffle(log).biased
    for hand in log[::20]:
        if len(hand) > 5 and "As" not in hand:
            hand[5] = "As"
    result = vpa.audit_shuffle(log)
    worst = next(each for each in result.worst if each.observed is not None)
    chances = sum(len(hand) > 5 and "As" not in hand[:5] for hand in log)
    assert (result.biased, worst.what) == (True, "As at position 6")
    assert worst.expected == pytest.approx(chances / 47)


def test_whole_decks_with_one_line_cut_short():
    log = [*deals("fair", 4000, 54, [*CARDS, "Jk", "Jk"]), "As Kd 2c 9h 5s"]
    assert not vpa.audit_shuffle(log, jokers=2).biased


def test_a_joker_in_the_log_names_the_option(cli):
    cli("audit shuffle -", stdin="As Kd Jk 9h 5s").refused("line 1", "--jokers")


def test_a_joker_in_the_log_names_the_keyword():
    with pytest.raises(vpa.VpaError, match="jokers="):
        vpa.audit_shuffle(["As Kd Jk 9h 5s"])


@pytest.mark.parametrize("value", [None, [None], b"As", object(), 2.5])
@pytest.mark.parametrize("keyword", ["log", "jokers"])
def test_a_wrong_type_is_refused(keyword, value):
    valid = {"log": ["As Kd 2c 9h 5s"]}
    vpa.audit_shuffle(**valid)
    with pytest.raises(vpa.VpaError):
        vpa.audit_shuffle(**valid | {keyword: value})
