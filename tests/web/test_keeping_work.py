"""What a player has typed or held outlives leaving, Back, a reload and a failed request."""

from playwright.sync_api import expect

from tests.common import ROOT
from tests.web.serving import answered, enter


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_function("name => document.title.startsWith(name)", arg=name)
    return answered(page)


def test_a_table_goes_along_at_once_and_the_hand_is_as_it_was_left(visit):
    page = follow(visit("/hand", hand="AhQhTh6c4h"), "Game")
    page.get_by_text("Paste a table").click()
    page.get_by_label("Paytable").fill((ROOT / "examples/machine.txt").read_text())
    assert "table=" in page.url
    expect(follow(page, "Hand").get_by_text("This is your pasted table")).to_be_visible()
    assert page.get_by_label("Hand", exact=True).input_value() == "AhQhTh6c4h"


def test_the_money_pages_share_a_stake_and_a_meter_stays_with_its_machine(visit):
    page = visit("/money/progressive", game="job-9-6", denom="1", cashback="0.2", meter=5000)
    trip = page.get_by_role("link", name="Trip").get_attribute("href")
    assert all(each in trip for each in ("denom=1", "cashback=0.2", "meter=5000", "bankroll=300"))
    trip = visit("/hand", game="job-8-5").get_by_role("link", name="Money").get_attribute("href")
    assert "denom=1" in trip
    assert "meter" not in trip


def test_an_answer_on_its_way_does_not_write_over_the_step_that_back_led_to(visit):
    page, held = visit("/"), []
    page.route("**/", lambda route: held.append(route), times=1)
    with page.expect_request("**/"):
        page.get_by_label("Machine", exact=True).fill("8/5 jacks")
        page.keyboard.press("Enter")
    page.go_back()
    expect(page.locator("#headline")).to_contain_text("9/6 Jacks")
    held[0].continue_()
    assert answered(page).evaluate("location.search").startswith("?game=9%2F6")
    expect(page.get_by_label("Machine", exact=True)).to_have_value("9/6 Jacks or Better")


def test_another_page_comes_without_a_new_document_and_back_returns(visit):
    page = visit("/hand", game="nsud", hand="2s Kc Jc")
    page.evaluate("window.isSameDocument = true")
    page.get_by_role("link", name="Money").click()
    expect(page).to_have_title("Trip · vpa")
    answered(page).go_back()
    expect(page.get_by_label("Hand", exact=True)).to_have_value("2s Kc Jc")
    assert page.evaluate("window.isSameDocument")


def test_holds_outlive_a_reload_and_the_machine_a_failed_request(visit):
    page = visit("/play", level="simple", advice="none", seed=1)
    page.keyboard.press("Space")
    answered(page).keyboard.press("2")
    page.reload()
    answered(page).route("**/play", lambda route: route.abort(), times=1)
    page.keyboard.press("Space")
    assert answered(page).locator(".cabinet").is_visible()
    page.get_by_role("button", name="Try again").click()
    assert answered(page).locator("#fault").count() == 0
    assert page.locator("[data-hold][aria-pressed=true]").get_attribute("data-hold") == "1"
    assert "advice=none" in page.get_by_role("link", name="Play").get_attribute("href")


def test_a_meter_does_not_stay_on_the_page_for_another_machine(visit):
    page = enter(visit("/machines", game="job-8-5", denom="25c", meter=2500), "Machine", "ddb-8-5")
    expect(page.get_by_label("Meter today")).to_have_value("")
    assert "meter" not in page.url
