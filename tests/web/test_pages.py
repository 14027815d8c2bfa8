"""Each page's job, in Chromium. Figures are published ones, or the command line's own."""

import re

import pytest
from playwright.sync_api import expect

import vpanalyzer as vpa
from tests.common import ROOT
from tests.web.serving import answered, enter, fault_beside, figure
from vpanalyzer.web.pages import PAGES

# The Wizard of Odds' returns for Jacks or Better.
JACKS_9_6, JACKS_8_6, JACKS_8_5, SHORT_COIN = "99.5439%", "98.3927%", "97.2984%", "98.3735%"
SIMPLE_CHART = (ROOT / "examples/jacks-16-lines.txt").read_text()
PASTED = (ROOT / "examples/machine.txt").read_text()


def retype(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    return answered(page)


def test_a_machine_is_found_by_shorthand_and_carried_to_the_next_page(visit):
    page = enter(visit("/"), "Machine", "8/5 jacks")
    expect(figure(page, "Return")).to_have_text(JACKS_8_5)
    page.get_by_role("link", name="Hand").click()
    expect(page.get_by_label("Machine", exact=True)).to_have_value("8/5 jacks")


def test_cash_backs_of_an_address_share_one_field(page, server):
    page.goto(f"{server.origin}/money/progressive?denom=1&cashback=0.1&cashback=0.25")
    expect(answered(page).get_by_label("Cash back")).to_have_value("0.1; 0.25")


def test_a_family_offers_its_games(visit):
    page = enter(visit("/"), "Machine", "jacks or better")
    page.get_by_role("button", name="8/5 Jacks or Better full house 8, flush 5,").click()
    expect(figure(page, "Return")).to_have_text(JACKS_8_5)


def test_the_figures_follow_the_grid_and_the_address_keeps_it(visit):
    page = retype(visit("/"), "full house, bet of 5", "40")
    expect(figure(page, "Return")).to_have_text(JACKS_8_6)
    expect(page.get_by_label("full house, bet of 5")).to_be_focused()
    expect(page.get_by_label("full house, bet of 1")).to_have_value("8")
    retype(page, "flush, bet of 1", "5").reload()
    expect(figure(page, "Return")).to_have_text(JACKS_8_5)
    page.go_back()
    expect(figure(page, "Return")).to_have_text(JACKS_8_6)
    page.get_by_role("button", name="Undo the edits").click()
    expect(figure(page, "Return")).to_have_text(JACKS_9_6)


def test_the_last_edit_of_a_row_stands_and_a_royal_keeps_its_short_pays(visit):
    page = retype(visit("/"), "full house, bet of 5", "35")
    retype(page, "full house, bet of 1", "9")
    expect(figure(page, "Return")).to_have_text(JACKS_9_6)
    retype(page, "royal flush, bet of 5", "9000").get_by_role("button", name="Bet 1").click()
    expect(figure(answered(page), "Return")).to_have_text(SHORT_COIN)
    expect(page.get_by_label("royal flush, bet of 5")).to_have_value("9000")


def test_a_row_copied_cell_by_cell_with_tab_is_one_edit(visit):
    page = visit("/")
    page.get_by_label("full house, bet of 1").select_text()
    for typed in "8", "16":
        page.keyboard.type(typed)
        page.keyboard.press("Tab")  # before the answer, which changes the cell that Tab selects
        answered(page)
    expect(page.get_by_label("full house, bet of 3")).to_have_value("24")
    expect(figure(retype(page, "flush, bet of 5", "25"), "Return")).to_have_text(JACKS_8_5)


def test_an_answer_fades_while_its_question_is_being_changed(visit):
    page = visit("/")
    page.get_by_label("Coins", exact=True).fill("1")
    expect(page.locator("#headline")).to_have_css("opacity", "0.35")
    page.set_viewport_size({"width": 1280, "height": 800})  # where `#answer` has no box to fade
    expect(page.locator("#answer > *").first).to_have_css("opacity", "0.35")


def test_a_new_machine_drops_the_old_one_s_edits(visit):
    page = enter(visit("/", **{"pay.5.royal flush": 9000}), "Machine", "8/5 jacks")
    expect(figure(page, "Return")).to_have_text(JACKS_8_5)


def test_a_pasted_table_is_priced_and_downloaded(visit, cli, tmp_path):
    page = visit("/")
    page.get_by_text("Paste a table").click()
    retype(page, "Paytable", PASTED)
    expected = cli("rtp - -f json", stdin=PASTED).json["rtp"]
    expect(figure(page, "Return")).to_have_text(f"{expected:.4%}")
    for link in "Paytable file", "CSV":
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        download.value.save_as(download.value.suggested_filename)
    assert cli("rtp pasted.toml -f json").json["rtp"] == expected
    assert (tmp_path / "pasted.csv").read_text() == cli("rtp - -f csv", stdin=PASTED).out


def test_a_feature_is_chosen_and_the_grid_changes_between_its_bet_and_the_base_game(visit):
    page = visit("/")
    page.get_by_label("Feature").select_option("Super Times Pay")
    expect(figure(page, "Return")).to_have_text("99.8204%")  # the Wizard of Odds'
    for bet, rtp in (("Bet 5", JACKS_9_6), ("Bet 6", "99.8204%")):
        page.get_by_role("button", name=bet).click()
        expect(figure(page, "Return")).to_have_text(rtp)
        expect(page.get_by_role("button", name=bet)).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("path", "name", "typed", "words"),
    [
        ("/", "game", "jaks", "No game is named 'jaks'"),
        ("/", "pay.5.flush", "3O", "must be a number"),
        ("/card/yours", "chart", "two pair\nthree bananas", "Line 2"),
        ("/money/compare", "denom2", "a lot", "must be a number"),
    ],
)
def test_bad_input_is_kept_with_its_message_and_no_figure(visit, path, name, typed, words):
    page = visit(path)
    page.locator(f"[name='{name}']").fill(typed)
    page.keyboard.press("Tab")
    for when in "as typed", "after a reload":
        if when == "after a reload":
            page.reload()
        expect(fault_beside(page, name)).to_contain_text(words)
        expect(page.locator(f".field [name='{name}']")).to_have_value(typed)
        expect(page.locator(".key-figures, .holds").first).to_be_hidden()


def test_a_word_in_the_address_is_never_ignored(visit):
    expect(visit("/", coin=1).get_by_role("alert")).to_contain_text("Did you mean 'coins'?")


def test_a_late_answer_does_not_replace_a_newer_one(visit, server):
    page, held = visit("/"), []
    page.route("**/", lambda route: route.continue_() if held else held.append(route))
    page.get_by_label("Machine", exact=True).fill("8/5 jacks")
    with page.expect_request("**/"):
        page.keyboard.press("Enter")
    enter(page, "Machine", "8/6 jacks")
    held[0].fulfill(body=server.post("/", game="8/5 jacks").text)
    page.evaluate("fetch('/static/icon.svg')")  # by its end, the late answer has had its turn
    expect(figure(page, "Return")).to_have_text(JACKS_8_6)


def test_a_tapped_hand_shows_every_hold(visit, cli):
    page = visit("/hand", game="fpdw")
    for card in "deuce of spades", "king of clubs", "jack of clubs", "deuce of diamonds":
        page.get_by_role("button", name=card, exact=True).click()
    expect(page.get_by_text("Choose 1 more card")).to_be_visible()
    page.get_by_role("button", name="nine of clubs").click()
    holds = cli("ev 2s Kc Jc 2d 9c -g fpdw -f json").json["holds"]
    expect(page.locator(".holds .ev")).to_have_text([f"EV {hold['ev']:.6f}" for hold in holds])
    expect(page.locator(".holds .cost").nth(1)).to_have_text(f"Cost {holds[1]['cost']:.6f}")
    expect(page.get_by_text("Dealt 2♠ K♣ J♣ 2♦ 9♣: straight flush")).to_be_visible()
    page.locator(".holds summary").nth(1).click()
    # Of 47 draws to K J 2 2 of clubs, the two other deuces and the A, Q and T make a wild royal.
    expect(page.get_by_role("row", name="wild royal flush")).to_contain_text("510.6383%")


def test_a_hand_is_chosen_by_keyboard_alone_and_back_returns_to_the_last(visit):
    page = visit("/hand", hand="AAKK5")
    expect(page.get_by_text("suits assumed")).to_be_visible()
    page.get_by_role("button", name="Clear").press("Enter")
    answered(page).keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    for key in ["ArrowDown", *["Space", "ArrowRight"] * 5]:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("ten of hearts, worth 800")
    page.go_back()
    expect(page.get_by_label("Hand", exact=True)).to_have_value("AAKK5")


def test_the_card_of_a_level_is_the_command_s(visit, cli, tmp_path):
    page = visit("/card", level="simple")
    cli("strategy job-9-6 --level simple -o card.html")
    card = page.frame_locator("iframe")
    expect(card.locator("li").last).to_contain_text("Discard everything")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download it").click()
    assert download.value.path().read_bytes() == (tmp_path / "card.html").read_bytes()
    page.frames[1].evaluate("() => { window.print = () => document.title = 'printed' }")
    page.get_by_role("button", name="Print the card").click()
    assert page.frames[1].title() == "printed"
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf())) == 1


def test_slow_work_shows_progress_and_leaves_other_pages_free(page, server):
    page.goto(f"{server.origin}/card?game=oej-200-75-50&level=advanced")
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert JACKS_8_5 in server.post("/", game="8/5 jacks").text
    expect(page.get_by_role("progressbar")).to_be_visible()


def test_machines_stand_side_by_side_on_their_own_terms(visit):
    page = visit("/money/compare", denom="25c")
    second = page.get_by_role("group", name="Machine 2")
    second.get_by_label("Machine").fill("8/5 jacks")
    second.get_by_label("Coin value").fill("1c")
    page.get_by_role("button", name="Compare").click()
    # The published edges, times 30 and 750 of coin-in an hour.
    rows = [re.compile(r"8/5 Jacks.*-0\.81"), re.compile(r"9/6 Jacks.*-3\.42")]
    expect(page.locator(".ranking tbody tr")).to_have_text(rows)


@pytest.mark.parametrize("path", PAGES)
def test_every_page_fits_a_phone_and_names_its_controls(page, visit, server, path):
    fields = {"/hand": {"hand": "AhQhTh6c4h"}, "/card/yours": {"chart": SIMPLE_CHART}}
    fields |= {"/play": {"level": "simple"}, "/card": {"level": "simple"}, "/money": {"hours": 0.1}}
    fields["/money/tournament"] = {"hands": 2, "field": 9, "prizes": 50, "deal": "AhQhTh6c4h"}
    loaded, complaints = [], []
    page.on("response", lambda response: loaded.append((response.url, response.status)))
    page.on("console", lambda message: complaints.append(message.text))
    page.set_viewport_size({"width": 360, "height": 740})
    visit(path, **fields.get(path, {}))
    expect(page.locator("body")).to_have_attribute("data-state", "answered")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert all(url.startswith(server.origin) and status in (200, 304) for url, status in loaded)
    assert complaints == []
    nameless = r"- (?:button|textbox|combobox|radio|link)(?! \")"
    assert not re.search(nameless, page.locator("body").aria_snapshot())


def test_the_page_follows_a_dark_screen(visit):
    page, brightness = visit("/"), {}
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        brightness[scheme] = sum(map(int, re.findall(r"\d+", colour))) / 3
    assert brightness["dark"] < 50 < 200 < brightness["light"]


def test_the_card_is_for_the_meter_of_the_page_before(visit):
    page = visit("/money/progressive", game="job-8-5", denom="25c", meter=2500)
    page.get_by_role("link", name="Card").click()
    page.wait_for_url("**/card?*")
    answered(page)
    game = vpa.load("job-8-5").with_meters({"royal flush": 2500}, denom=0.25)
    expect(page.locator("#summary")).to_contain_text(f"{vpa.rtp(game, strategy='basic').rtp:.4%}")
