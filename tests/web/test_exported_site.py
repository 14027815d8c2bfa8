"""The exported site in Chromium, at a phone's size. The returns are the Wizard of Odds'."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.web.hosting import PHONE, hosting
from tests.web.serving import answered, enter, figure, new_context
from vpanalyzer.web.offline.addresses import exported_address
from vpanalyzer.web.pages import PAGES

pytestmark = pytest.mark.offline
PLAY = "play.html?level=simple&advice=after&seed=1"
MARKUP = "<img src=x onerror=document.title='run'>"


@pytest.fixture
def phone(tab):
    """A browser that has never seen the site. Any error of a script fails the test."""
    errors = []
    with new_context(tab.context.browser, **PHONE) as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield context
    assert errors == []


@pytest.fixture
def address(exported_site):
    with hosting(exported_site) as address:
        yield address


def opened(phone, address):
    page = phone.new_page()
    page.goto(address)
    return answered(page)


def go(page, *links):
    for name in links:
        page.get_by_role("link", name=name, exact=True).last.click()
        assert answered(page).locator("#fault").all_inner_texts() == []
    return page


def press(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name, exact=True).click()
        answered(page)
    return page


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name, exact=True).click()
    return download.value.path()


def test_after_one_visit_every_page_works_with_no_host(phone, exported_site, cli):
    asked, pythons, seen = [], [], set()
    phone.on("request", lambda request: asked.append(request.url))
    with hosting(exported_site) as address:
        page = opened(phone, f"{address}index.html?game=nsud")
        expect(figure(page, "Return")).to_have_text("99.7283%")
        expect(page.locator("#works-offline")).to_be_attached()
    page.on("worker", lambda worker: pythons.append(worker))
    page.on("framenavigated", lambda frame: seen.add(frame.url.split("?")[0].removeprefix(address)))
    page.goto(address)

    press(answered(page), "Choose by the pays on the glass")
    page.locator("summary", has_text="Jacks or Better").first.click()
    page.get_by_role("button", name="Full house 8, flush 5").first.click()
    expect(figure(answered(page), "Return")).to_have_text("97.2984%")
    assert "full house,8" in downloaded(page, "CSV").read_text("utf-8")
    press(go(enter(page, "Machine", "9/6 jacks"), "My machines"), "Keep this machine")
    expect(figure(page, "Return")).to_have_text("99.5439%")
    enter(go(page, "Hand"), "Hand", "Ah Qh Th 6c 4h")
    expect(page.locator(".best-hold")).to_contain_text("1.2868")
    card = go(page, "Card").frame_locator(".printable").locator("h1")
    expect(card).to_contain_text("9/6 Jacks or Better")
    expect(page.get_by_role("button", name="Print the card")).to_be_enabled()
    enter(go(page, "What differs"), "The game that you know", "8/5 jacks")
    expect(figure(page, "Changes")).to_be_visible()
    go(page, "Price your chart").get_by_label("Your chart").fill("two pair\nhigh pair")
    expect(figure(page, "Return by this chart")).to_be_visible()
    expect(figure(go(page, "Money"), "Risk of ruin")).to_be_visible()
    expect(figure(go(page, "Progressive"), "Break-even meter")).to_contain_text("1,219")
    expect(go(page, "Side by side").locator(".ranking")).to_contain_text("99.728%")
    expect(figure(go(page, "Tournament"), "By the usual holds")).to_contain_text("3.621")
    press(go(page, "Play"), "Deal").get_by_text("Tell after").click()
    press(answered(page), "Draw")
    expect(press(go(page, "Tournament"), "Deal").locator("[data-hold]")).to_have_count(5)
    saved = downloaded(go(page, "Your progress", "Game", "Play", "Your progress"), "Save to a file")

    assert cli("train --stats -f json --history", saved).json["hands"] == 1
    assert seen >= {exported_address(path) for path in PAGES}
    assert len(pythons) == 1
    assert {url for url in asked if not url.startswith((address, "blob:", "about:"))} == set()


def test_the_form_is_filled_in_and_can_be_changed_before_python_has_come(phone, address):
    page, held = phone.new_page(), []
    phone.route("**/packages.zip", lambda route: held.append(route), times=1)
    with phone.expect_event("request", lambda request: request.url.endswith("packages.zip")):
        page.goto(f"{address}index.html?game=job-8-5&pay.5.flush=30&lines=1")
    expect(page.get_by_label("Machine", exact=True)).to_have_value("job-8-5")
    expect(page.locator("#working")).to_contain_text("Loading Python")
    page.get_by_role("button", name="3", exact=True).click()
    held[0].continue_()
    expect(answered(page).locator("#headline")).to_contain_text("3 lines")
    expect(figure(page, "Return")).to_have_text("98.3927%")  # 8/6


def test_long_work_stops_in_the_same_python_and_a_chart_is_made_once(phone, address):
    page, pythons = opened(phone, f"{address}index.html?game=oej-200-75-50"), []
    page.on("worker", lambda worker: pythons.append(worker))
    page.get_by_role("link", name="Card").click()  # this game's chart takes over ten seconds
    expect(page.locator("#working")).to_be_visible()
    page.wait_for_timeout(500)
    press(page, "Stop")
    expect(page.locator("#fault")).to_contain_text("Stopped")
    expect(figure(go(page, "Game"), "Return")).to_contain_text("100.28")
    assert pythons == []

    # Only the making of a chart reports how far it is.
    watch = """addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
        const working = document.querySelector("#working");
        window.hasMade ||= /Working/.test(working.innerText) && !!working.querySelector("[value]");
    }).observe(document.body, { subtree: true, attributes: true }))"""
    page.add_init_script(watch)
    for is_new in (True, False):
        page.goto(f"{address}card.html?game=job-8-5")
        expect(answered(page).frame_locator(".printable").locator("h1")).to_be_visible()
        assert page.evaluate("window.hasMade") == is_new


def test_two_tabs_lose_nothing_and_a_reload_keeps_the_hand(phone, address):
    one = opened(phone, f"{address}{PLAY}")
    other = opened(phone, f"{address}{PLAY}&lines=2")
    for _ in range(4):  # a deal and a draw, twice, in both at once
        for page in (one, other):
            page.evaluate("setTimeout(() => go.click(), 500 - Date.now() % 500)")
        one.wait_for_timeout(600)
        answered(one), answered(other)
    credits = press(one, "Deal").locator("#credits").inner_text()
    hand = one.locator(".hand").aria_snapshot()
    one.reload()
    assert answered(one).locator(".hand").aria_snapshot() == hand
    other.reload()
    expect(answered(other).locator("#credits")).to_have_text(credits)
    expect(figure(go(other, "Your progress"), "Hands")).to_have_text("4")


def test_a_saved_file_comes_back_on_another_device_as_text(phone, address, tab):
    page = opened(phone, f"{address}machines.html?game=nsud&casino={MARKUP}")
    saved = downloaded(
        go(press(page, "Keep this machine"), "Play", "Your progress"), "Save to a file"
    )
    with new_context(tab.context.browser) as other_phone:
        page = opened(other_phone, f"{address}play-progress.html")
        page.get_by_label("Bring a file back").set_input_files(saved)
        expect(page.locator("#answer")).to_contain_text("0 hands and 1 machine")
        expect(go(page, "Game", "My machines").locator(".my-machines")).to_contain_text(MARKUP)


def test_a_browser_that_refuses_to_store_says_so_and_loses_nothing_later(
    phone, address, exported_site
):
    [script] = exported_site.glob("*/storage.js")
    refusing = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };\n"
    body = refusing + script.read_text("utf-8")
    page = phone.new_page()
    page.route("**/storage.js", lambda to: to.fulfill(body=body, content_type="text/javascript"))
    page.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw 1 } })")
    page.goto(f"{address}{PLAY}")
    press(answered(page), "Deal", "Draw")
    expect(page.locator("#unstored")).to_contain_text("refuses to store")

    page.workers[0].evaluate("delete indexedDB.open")
    press(opened(phone, f"{address}{PLAY}&lines=2"), "Deal", "Draw")
    expect(figure(go(page, "Your progress"), "Hands")).to_have_text("2")


def test_the_site_is_kept_after_a_failed_download_and_after_its_cache_is_cleared(phone, address):
    phone.route("**/packages.zip", lambda route: route.abort(), times=1)
    page = press(opened(phone, address), "Try again")
    expect(page.locator("#works-offline")).to_be_attached()
    page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    page.reload()
    expect(page.locator("#works-offline")).to_be_attached()
    assert page.evaluate("caches.match('hand.html').then(Boolean)")


def test_a_new_version_comes_whole_or_not_at_all(phone, exported_site, tmp_path, cli, monkeypatch):
    site = shutil.copytree(exported_site, tmp_path / "games" / "vpa")
    runtime = {file.name: file.read_bytes() for file in site.glob("*/python/*")}
    runtime["package.json"] += b"\n"
    monkeypatch.setattr("vpanalyzer.web.offline.export.runtime_files", lambda progress: runtime)
    version = "document.documentElement.dataset.version"
    update = """navigator.serviceWorker.ready.then(async (registration) => {
        const { installing } = await registration.update();
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        return installing.state;
    })"""
    with hosting(site) as address:
        page = press(opened(phone, f"{address}{PLAY}"), "Deal", "Draw")
        expect(page.locator("#works-offline")).to_be_attached()
        old, credits = page.evaluate(version), page.locator("#credits").inner_text()

        cli("web --export", site)
        [packages] = site.glob("*/python/packages.zip")
        packages.write_bytes(runtime["packages.zip"][:1000])  # an upload that is not finished
        os.utime(packages, (0, 0))  # the host's clock has only whole seconds
        assert page.evaluate(update) == "redundant"
        packages.write_bytes(runtime["packages.zip"])
        assert page.evaluate(update) == "installed"
        assert go(page, "Your progress").evaluate(version) == old
    with page.expect_navigation():
        page.get_by_role("button", name="Use it now").click()
    assert answered(page).evaluate(version) != old
    assert len(page.evaluate("caches.keys()")) == 1
    expect(figure(page, "Hands")).to_have_text("1")
    expect(go(page, "Machine").locator("#credits")).to_have_text(credits)
