"""The Gymnasium environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import vpanalyzer as vpa

NAMES = np.array([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"] + ["Jk"])


def make(**settings):
    return gymnasium.make("vpanalyzer.gym:VideoPoker-v0", **settings)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"game": "jw-20-7-5", "hands": 3}])
def test_it_passes_gymnasiums_checker(settings):
    check_env(make(**settings).unwrapped)


@pytest.mark.parametrize("game", ["job-9-6", "jw-20-7-5"])
def test_each_step_agrees_with_the_hand_priced_alone(game):
    env, paytable = make(game=game, hands=600), vpa.load(game)
    seen, _ = env.reset(seed=1)
    for step in range(600):
        hand, kept = NAMES[seen], (step >> np.arange(5)) & 1 == 1
        seen, reward, is_over, _, info = env.step(step % 32)
        assert is_over == (step == 599)
        if step % 5:
            continue
        alone, final = vpa.ev(hand, paytable, hold=hand[kept]), NAMES[info["final_hand"]]
        assert (info["ev"], info["regret"]) == pytest.approx((alone.chosen.ev, alone.chosen.cost))
        assert [card in hand for card in final] == kept.tolist()
        made = vpa.ev(final, paytable)
        assert (info["row"], reward) == (made.dealt_row, made.dealt_pay)


def test_a_seed_deals_the_same_cards_to_any_agent_and_the_best_action_has_no_regret():
    env = make()

    def episodes(seed, actions):
        deals = [env.reset(seed=seed)[0].tolist()]
        infos = []
        for action in actions:
            infos.append(env.step(action)[-1])
            deals.append(env.reset()[0].tolist())
        return deals, infos

    deals, infos = episodes(7, [0] * 50)
    again, mended = episodes(7, [info["best_action"] for info in infos])
    assert deals == again != episodes(8, [0] * 50)[0]
    assert {info["regret"] for info in mended} == {0} != {info["regret"] for info in infos}


def test_what_it_cannot_play_is_refused():
    with pytest.raises(vpa.VpaError, match="only plain games"):
        make(game="9/6 jacks ultimate x")
    env = make().unwrapped
    env.reset(seed=1)
    for action in (-1, 32, 1.5):
        with pytest.raises(vpa.VpaError, match="0 to 31"):
            env.step(action)
    env.step(0)
    with pytest.raises(vpa.VpaError, match="reset"):
        env.step(0)
