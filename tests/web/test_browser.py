"""The main jobs in a real, headless Chromium, which reaches nothing but the bot."""

import shutil
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.web.visit import TELEGRAMS_SCRIPT
from tests.standins.server import PATIENCE
from tests.web.visitors import init_data, link, start_with_web

# In place of Telegram's script, with the little of it that the page uses.
THEME_SCRIPT = """
window.Telegram = { WebApp: { ready() { window.isReady = true }, expand() {} } };
document.documentElement.style.setProperty("--tg-theme-secondary-bg-color", "#123456");
"""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs a browser: install Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])


@pytest.fixture
def open_page(browser):
    """Pages of a phone's width. A script's error, or anything blocked by the policy, fails the test."""
    contexts, complaints = [], []

    def open_(**options):
        contexts.append(browser.new_context(viewport={"width": 390, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.route(
            TELEGRAMS_SCRIPT, lambda route: route.fulfill(body=THEME_SCRIPT, content_type="text/javascript")
        )
        page.on("pageerror", complaints.append)
        page.on(
            "console", lambda said: "Content Security Policy" in said.text and complaints.append(said.text)
        )
        return page

    yield open_
    for context in contexts:
        context.close()
    assert complaints == []


def enter(world, page):
    page.goto(link(world, 7))
    page.get_by_role("button", name="Sign in").click()


def test_a_person_signs_in_by_link_and_adds_edits_and_deletes_jobs(world, open_page):
    start_with_web(world).telegram.ask(7, "/remind every day at 8am walk the dog")
    enter(world, page := open_page())

    page.get_by_label("What, and when").fill("every Friday at 5pm water the fern")
    expect(page.locator("#reading")).to_contain_text("Every Friday at 17:00")
    page.keyboard.press("Enter")
    page.get_by_label("A new time").fill("10am")
    expect(page.locator("#reading")).to_contain_text("Every Friday at 10:00")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert "Every Friday at 10:00" in world.telegram.ask(7, "/jobs").text

    page.get_by_role("link", name="All jobs").click()
    page.get_by_label("Tick all").check()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("status")).to_have_text("Removed 2 jobs.")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("listitem")).to_have_count(2)

    for section in ("Calendar", "Jobs", "Team", "Settings"):
        page.get_by_role("link", name=section, exact=True).click()
        page.wait_for_load_state()
        assert page.locator("html").evaluate("page => page.scrollWidth") == 390, section


def test_a_sentence_is_asked_about_and_added_with_no_script(world, open_page):
    enter(start_with_web(world), page := open_page(java_script_enabled=False))
    page.get_by_label("What, and when").fill("call the vet")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Tomorrow at").click()
    expect(page.get_by_role("status")).to_have_text("Added 1 job.")
    assert "call the vet" in world.telegram.ask(7, "/jobs").text


def test_inside_telegram_it_signs_in_by_itself_and_takes_the_theme(world, open_page):
    start_with_web(world, WEB_URL="https://bot.example").telegram.ask(7, "/remind in 2 days renew the pass")
    page = open_page()
    # Chromium trusts loopback as it does HTTPS.
    page.goto(f"http://127.0.0.1:{world.env['WEB_LISTEN']}/telegram#tgWebAppData={quote(init_data(7))}")

    expect(page.get_by_role("link", name="renew the pass")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 52, 86)")
    page.wait_for_load_state()
    assert page.evaluate("window.isReady")
    assert "tgWebAppData" not in page.url
