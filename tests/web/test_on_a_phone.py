"""What must be on a phone's screen, and stay under the thumb."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.serving import answered, enter, figure


@pytest.fixture(autouse=True)
def phone(page):
    page.set_viewport_size({"width": 390, "height": 720})


def test_the_best_hold_is_on_the_cards_of_a_hand_that_starts_with_one_of_the_last(visit):
    page = visit("/hand", hand="Kh Qh 5s 5d 9c")
    for card in "Kh", "Ah", "Qh", "Jh", "Th":
        page.locator(f"[data-card={card}]").dispatch_event("click")
    assert answered(page).locator(".dealt .to-hold:visible").count() == 5
    assert page.locator(".best-hold").inner_text() == "Hold 5: worth 800.0000 a coin"
    expect(page.locator(".best-hold")).to_be_in_viewport(ratio=1)


def test_a_tapped_pay_is_replaced_and_pasted_lines_have_numbers(visit):
    page = visit("/")
    pay = page.get_by_label("full house, bet of 1")
    pay.click()
    page.keyboard.type("8")
    assert pay.input_value() == "8"
    answered(page).keyboard.press("Backspace")
    assert answered(page).locator("#fault").count() == 0
    page.get_by_text("Paste a table").click()
    assert pay.input_value() == "8"
    page.get_by_label("Paytable").fill("Royal 800\n\nFlush 6")
    assert page.locator(".line-numbers").inner_text().split() == ["1", "2", "3"]


def test_compare_shows_its_ranking_or_its_error_and_large_text_fits(visit):
    page = visit("/money/compare", denom="25c", game2="8/5 jacks", game3="9/5 jacks")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("[data-heading='An hour']").first).to_be_in_viewport(ratio=1)
    page.locator("#game2").fill("8/5")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#fault")).to_be_in_viewport(ratio=0.9)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_warning_is_seen_and_leaves_draw_where_it_was(visit):
    page = visit("/play", level="simple", seed=3, advice="after")
    page.get_by_text("Warn first").click()
    answered(page).keyboard.press("Space")
    answered(page).evaluate("scrollTo(0, 0)")
    place = page.locator("#go").bounding_box()
    for key in "1", "2", "3", "4", "5", "Space":
        page.keyboard.press(key)
    expect(page.locator(".warning")).to_be_in_viewport(ratio=1)
    assert page.locator("#go").bounding_box() == place


def test_three_taps_give_a_return_and_a_verdict_and_one_more_a_feature(visit, page):
    visit("/").get_by_role("button", name="Choose by the pays").click()
    page.locator("summary", has_text=re.compile("^Bonus Poker$")).click()
    page.get_by_role(
        "button", name="Full house 7, flush 5, straight 4 For five coins: 35"
    ).first.click()
    # Wizard of Odds gives 98.01% and 99.17%, and 99.40% with Ultimate X on ten lines.
    verdict = answered(page).locator(".plain-verdict")
    expect(verdict).to_contain_text("A fair machine. With no mistakes you lose 1.99 for each 100")
    expect(verdict).to_contain_text("1.15 points below full pay in this family: 8/5 Bonus Poker")
    expect(verdict).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Ultimate X", exact=True).click()
    expect(figure(answered(page), "Return")).to_contain_text("99.40")


def test_a_machine_is_kept_goes_out_and_comes_back_after_its_removal(visit, page):
    visit("/machines", game="nsud", denom="1", meter=5000).get_by_label("Casino").fill("Bar top")
    page.get_by_role("button", name="Keep this machine").click()
    expect(page.locator(".my-machines")).to_contain_text("Bar top")
    expect(enter(page, "Its meter now", "$6,000").locator(".my-machines h3")).to_contain_text(
        "6,000"
    )
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as CSV").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".my-machines")).to_have_count(0)
    page.get_by_label("Add from CSV").set_input_files(download.value.path())
    expect(page.locator(".my-machines")).to_contain_text("Bar top")
