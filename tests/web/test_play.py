"""The practice machine in Chromium. The slow twin says what each hand pays."""

from playwright.sync_api import expect

import vpanalyzer as vpa
from tests.common import twin_of
from tests.web.serving import answered, enter, figure
from vpanalyzer.cards import CARD_NAMES
from vpanalyzer.web.views.faces import card_face

NAMES = {card_face(name).spoken: name for name in CARD_NAMES}


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        answered(page)


def shown(page):
    labels = [card.get_attribute("aria-label") for card in page.locator("[data-hold]").all()]
    return [NAMES[label[3:].removesuffix(", wild")] for label in labels]


def keys_for(hold, cards):
    return [str(cards.index(card) + 1) for card in hold]


def meter(page, name):
    return int(page.locator(f"#{name}").inner_text().replace(",", ""))


def test_best_play_by_keys_pays_as_the_twin_does_and_lights_the_row(visit):
    page, credits, wins = visit("/play", level="simple", seed=1), 1000, 0
    twin = twin_of("job-9-6")
    for _ in range(6):
        press(page, "Space")
        best = vpa.ev(dealt := shown(page), "job-9-6").best.hold
        press(page, *keys_for(best, dealt), "Space")
        row, pay = twin.row(shown(page)), twin.pay(shown(page))
        credits, wins = credits + 5 * (pay - 1), wins + bool(pay)
        assert set(best) <= set(shown(page))
        assert (meter(page, "win"), meter(page, "credits")) == (5 * pay, credits)
        expect(page.locator(".pay-grid .made th")).to_have_text([row] if pay else [])
        expect(page.locator(".verdict h2")).to_have_text("Right")
    assert wins


def test_a_mistake_is_warned_of_kept_in_the_history_and_reviewed(visit, server, cli):
    page = visit("/play", game="job-8-5", level="simple", seed=3)
    page.get_by_role("button", name="Deal").click()
    holds = vpa.ev(dealt := shown(answered(page)), "job-8-5").holds
    for key in keys_for(holds[-1].hold, dealt):
        page.locator("[data-hold]").nth(int(key) - 1).click()
    page.get_by_role("button", name="Draw").click()
    warning = answered(page).locator(".verdict")
    expect(warning).to_contain_text(f"would cost {round(5 * holds[-1].cost, 2)} coins")
    expect(warning).to_contain_text("Chart: ")
    assert shown(page) == dealt
    press(page, "Space")  # insisting
    expect(warning).to_contain_text("A mistake")

    stats = cli("train job-8-5 --stats -f json --history", server.folder / "history.sqlite").json
    assert (stats["hands"], stats["accuracy"]) == (1, 0)
    expect(page.get_by_role("button", name="Review misses (1 due)")).to_be_enabled()
    page.get_by_role("link", name="Your progress").click()
    page.get_by_role("link", name="Review at the machine").click()
    expect(page.get_by_text("Review: no bet")).to_be_visible()
    credits, again = meter(page, "credits"), shown(answered(page))
    assert sorted(card[0] for card in again) == sorted(card[0] for card in dealt)
    press(page, *keys_for(vpa.ev(again, "job-8-5").best.hold, again), "Space")
    assert meter(page, "credits") == credits
    page.get_by_role("link", name="Your progress").click()
    expect(figure(page, "Accuracy")).to_have_text("50.0%")


def test_a_reload_keeps_the_hand_and_the_bet_waits_for_the_draw(visit):
    page = visit("/play", level="simple", advice="after", seed=8, lines=1)
    press(page, "Space")
    dealt = shown(page)
    page.reload()
    assert (shown(answered(page)), meter(page, "credits")) == (dealt, 995)
    press(page, "1", "3")
    page.get_by_text("None", exact=True).click()
    expect(enter(answered(page), "Coins", "4").get_by_text("starts with the next")).to_be_visible()
    page.get_by_role("button", name="Draw").click()
    assert (shown(answered(page))[:3:2], meter(page, "bet")) == (dealt[:3:2], 4)
    credits = meter(page, "credits")
    page.get_by_role("button", name="Bet one").click()
    assert (meter(answered(page), "bet"), meter(page, "credits")) == (5, credits)


def test_the_wheel_stops_on_the_prize_that_is_paid(visit):
    table = '[pays]\npair = 1\n[feature]\nkind = "wheel-poker"\nspins_on = ["pair"]\n'
    table += "wheel = { 10 = 1, 20 = 1, 30 = 1, 40 = 1, 50 = 1 }"
    page = visit("/play", table=table, lines=10, advice="none", level="simple", seed=1)
    press(page, "Space", "Space")
    prizes = page.locator(".spun .prize").all_inner_texts()
    paid = page.locator(".banner .prize, .outcome .prize").all_inner_texts()
    assert meter(page, "win") == sum(5 + int(each.split()[1]) for each in paid) > 0
    for wheel, prize in zip(page.locator(".spun").all(), prizes, strict=True):
        top = min(wheel.locator("text").all(), key=lambda label: label.bounding_box()["y"])
        assert top.text_content() == prize


def test_a_held_card_fills_its_column_of_a_grid_and_the_lines_that_win_are_drawn(visit):
    page = visit("/play", game="spin poker 9/6 jacks", level="simple", advice="none", seed=3)
    press(page, "Space", "1", "2")
    expect(page.locator(".cell .paper:visible")).to_have_count(4)
    while not meter(page, "win"):
        press(page, "Space")
    wins = page.locator(".line-wins b").all_inner_texts()
    assert sum(map(int, wins)) == meter(page, "win")
    expect(page.locator(".paylines polyline")).to_have_count(len(wins))


def test_a_double_press_is_one(visit):
    page = visit("/play", level="simple", seed=1, advice="none")
    page.evaluate("tick = 100")
    press(page, "Space", "Space")
    expect(page.locator("#go")).to_have_text("Draw")
    press(page, "1", "Space", "Space")
    expect(page.locator("#go")).to_have_text("Deal")
    assert meter(page, "credits") == 995 + meter(page, "win")
