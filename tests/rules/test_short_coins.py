"""Bets below the largest: their pays are the published ones, or the bet is refused."""

import pytest

import vpanalyzer as vpa

# From VideoPoker.com's pay table app of 2017.
ONE_COIN_PAYS = {
    "jw-20-7-5": "400/200/100/50/20/7/5/3/2/1/1",
    "jwa-20-6-5": "500/200/100/50/20/6/5/3/2/1/1",
    "jw2-10-6": "500/100/50/50/20/10/6/5/2/1",
    "jw2-8-5-five-800": "100/400/100/100/16/8/5/4/2/1",
    "jwd-9-5-4": "500/100/50/25/9/5/4/3/2/1",
    "tdb-9-7": "400/400/400/160/80/50/50/9/7/4/2/1/1",
    "ttb-9-5": "250/50/800/800/400/160/80/50/9/5/3/2/1/1",
    "ldw-25-15-10": "250/500/25/15/10/4/3/2/2/1",
    "aa-40-8": "250/200/40/8/8/8/3/1/1",
}


@pytest.mark.parametrize(("game", "published"), ONE_COIN_PAYS.items())
def test_one_coin_pays_are_the_published_ones(game, published):
    pays = vpa.load(game).with_coins(1).pays
    assert sorted(pays.values()) == sorted(map(int, published.split("/")))
