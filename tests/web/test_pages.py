import re
from datetime import UTC, datetime
from urllib.parse import urlsplit

import icalendar
import pytest

from bot.i18n.wording import LANGUAGES
from tests.rig import on_both_databases
from tests.standins.telegram import ADMIN, GROUP, USERNAME
from tests.web.visitors import Visitor, sign_in, start_with_web

MONDAY = "2027-03-08T08:00+01:00"


@pytest.fixture
def ann(world):
    return sign_in(start_with_web(world, MONDAY), 7)


def add(visitor, *sentences):
    pages = [visitor.post("/jobs/new", sentence=sentence) for sentence in sentences]
    assert all("Added" in page.text for page in pages), [page.text for page in pages]
    return pages[-1]


def form_of(page, button):
    """The action and the fields that a browser would send for that button."""
    [pressed] = page.find(f"//button[normalize-space()='{button}' or @aria-label='{button}']")
    [form] = pressed.iterancestors("form")
    own = {pressed.get("name"): pressed.get("value")} if pressed.get("name") else {}
    return form.action, dict(form.form_values()) | own


def press(visitor, page, button, **typed):
    action, fields = form_of(page, button)
    return visitor.post(action, **fields | typed)


def next_times(world):
    rows = world.sql("SELECT next_at FROM jobs WHERE number > 0 ORDER BY id")
    return [f"{datetime.fromtimestamp(at, UTC):%d %H:%M}" for (at,) in rows]


def test_a_sentence_is_read_before_anything_is_stored(world, ann):
    text = ann.post("/jobs/reading", sentence="every other Friday at 5pm water the fern").text
    assert "Every other Friday at 17:00" in text
    assert "Fri 12 Mar 17:00 Fri 26 Mar 17:00" in text
    assert next_times(world) == []


@on_both_databases
def test_a_job_from_the_page_rings_in_the_chat_and_is_ticked_off_on_the_page(world, ann):
    add(ann, "today at 9am feed the newt")
    world.jump("2027-03-08T09:00+01:00")
    rung = world.telegram.wait(7, "feed the newt")

    ticked = press(ann, ann.get("/"), "Mark as done: feed the newt")
    assert "Not done" not in ticked.text
    world.telegram.wait_for_edit(rung, "Done")
    assert "Not done 1 feed the newt" in press(ann, ticked, "Undo").text


def test_a_guess_is_stated_even_if_the_sentence_was_not_previewed(ann):
    assert "No am or pm given, so 18:30." in add(ann, "at 6:30 tomorrow leave for the airport").text


def test_an_unclear_sentence_is_kept_and_asked_about(world, ann):
    asked = ann.post("/jobs/new", sentence="call the vet")
    assert (asked.status, asked.find("//textarea/text()"), next_times(world)) == (422, ["call the vet"], [])
    assert press(ann, asked, "In 1 hour", sentence="call the bank").status == 422
    assert "call the vet" in press(ann, asked, "In 1 hour").text
    assert next_times(world) == ["08 08:00"]


def test_the_other_half_of_the_day_is_one_tap_away(world, ann):
    read = ann.post("/jobs/reading", sentence="tomorrow at 6:30 leave for the airport")
    [other] = read.find("//button[@name='other']/text()")
    press(ann, read, other)
    assert ("06:30" in other, next_times(world)) in [(True, ["09 05:30"]), (False, ["09 17:30"])]


def test_a_clock_time_waits_for_a_time_zone(world):
    del world.env["DEFAULT_TIMEZONE"]
    ann = sign_in(start_with_web(world, MONDAY), 7)
    assert "Set your time zone" in ann.post("/jobs/new", sentence="tomorrow at 9am swim").text
    press(ann, ann.get("/settings"), "Save", zone="tokyo")
    add(ann, "tomorrow at 9am swim")
    assert next_times(world) == ["09 00:00"]


def test_the_calendar_puts_each_occurrence_on_its_local_day(ann):
    add(ann, "every Tuesday at 00:30 bins", "20 March at 14:00 picnic")

    def days_with(words, **query):
        return ann.get("/", **query).find(f"//section[.//li[contains(., '{words}')]]/h3//b/text()")

    assert (days_with("bins"), days_with("picnic")) == (["9"], [])
    assert days_with("bins", view="month") == ["9", "16", "23", "30"]
    assert days_with("picnic", view="day", day="2027-03-20") == ["20"]


@on_both_databases
def test_jobs_of_several_chats_are_searched_and_changed_at_once(world):
    admin = sign_in(start_with_web(world, MONDAY), ADMIN)
    add(admin, "every day at 7am GYM bag", "every day at 8pm read")
    world.telegram.ask(GROUP, f"/remind@{USERNAME} us every day at 6pm gym")
    gym = admin.get("/jobs", words="gym").find("//*[@name='job']/@value")

    assert "Changed 2 of 2" in admin.post("/jobs", job=gym, verb="pause", until="2027-03-20").text
    assert next_times(world) == ["20 06:00", "08 19:00", "20 17:00"]
    removed = admin.post("/jobs", job=gym, verb="remove")
    assert "gym" not in removed.text.lower()
    assert (
        "GYM bag"
        in admin.post("/jobs/restore", job=removed.find("//*[@type='hidden'][@name='job']/@value")).text
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "remind @bob and @cyril in turn every Monday at 9am bins",
        "every Monday at 9am @bob and @cyril in turn bins",
    ],
)
def test_a_rotation_is_read_as_it_is_in_the_chat(world, sentence):
    admin = sign_in(start_with_web(world, MONDAY), ADMIN)
    world.telegram.ask(GROUP, f"/remind@{USERNAME} {sentence}")
    [(group,)] = world.sql("SELECT chat_id FROM jobs")
    admin.post("/jobs/new", sentence=sentence, where=group)
    in_chat, on_page = world.sql("SELECT message, rotation FROM jobs ORDER BY id")
    assert on_page == in_chat and on_page[0] == "bins" and "@cyril" in on_page[1]


def test_several_jobs_cannot_be_run_at_once(ann):
    add(ann, "every day at 8pm read")
    ticks = ann.get("/jobs").find("//*[@name='job']/@value")
    assert "could not be read" in ann.post("/jobs", job=ticks, verb="run").text


def test_an_edit_keeps_what_it_leaves_unsaid_and_a_refused_one_keeps_what_was_typed(world, ann):
    page = add(ann, "every Friday at 5pm timesheet")
    refused = press(ann, page, "Save", message="hours\r\nand expenses", sentence="when pigs fly")
    assert (refused.status, refused.find("//textarea/text()")) == (422, ["hours\nand expenses"])
    assert world.sql("SELECT message FROM jobs") == [("timesheet",)]

    assert "Every Friday at 10:00" in press(ann, refused, "Save", sentence="10am", nudge="20").text
    assert world.sql("SELECT message, nudge_seconds FROM jobs") == [("hours\nand expenses", 1200)]


def test_a_second_tap_on_skip_skips_no_other(world, ann):
    page = add(ann, "every day at 9am stretch")
    assert [press(ann, page, "Skip next").status for _ in range(2)] == [200, 422]
    assert next_times(world) == ["09 08:00"]


def test_a_jobs_page_has_its_record(world, ann):
    path, _ = form_of(add(ann, "every day at 9am stretch"), "Save")
    for day in (8, 9):
        world.jump(f"2027-03-{day:02}T09:00+01:00")
        world.telegram.wait(7, "stretch", count=day - 7)
    press(ann, ann.get("/"), "Mark as done: stretch")
    assert "Done 1 of 2 times" in ann.get(path).text
    assert ann.get(path).find("//table//*[@role='img']/@aria-label") == ["Not done", "Done"]


def test_settings_are_those_of_the_chat_and_a_refusal_changes_none(world, ann):
    add(ann, "every day at 9am stretch")
    page = ann.get("/settings")
    refused = press(ann, page, "Save", clock="12", zone="Xyzzyville")
    assert (refused.status, refused.find("//*[@name='zone']/@value")) == (422, ["Xyzzyville"])
    assert "Clock: 18:30" in world.telegram.ask(7, "/settings").text

    press(ann, page, "Save", zone=" lisbon ", move="on", quiet_from="22:00", quiet_until="07:00")
    assert re.search("Europe/Lisbon.*22:00–07:00", world.telegram.ask(7, "/settings").text, re.S)
    assert next_times(world) == ["08 09:00"]


def test_facts_are_remembered_and_forgotten(world, ann):
    page = ann.post("/settings/memory", fact="I keep  bees")
    assert "I keep bees" in world.telegram.ask(7, "/memory").text
    assert "I keep bees" not in press(ann, page, "Forget").text


def test_the_feed_is_a_calendar_until_its_address_is_replaced(world, ann):
    add(ann, "20 March at 14:00 picnic; bring bread, cheese")
    [url] = ann.post("/settings/feed").find("//*[@name='feed']/@value")
    [event] = icalendar.Calendar.from_ical(Visitor(world).get(urlsplit(url).path).html).events

    assert (event.start, event["summary"]) == (
        datetime(2027, 3, 20, 13, tzinfo=UTC),
        "picnic; bring bread, cheese",
    )
    assert url not in ann.get("/settings").html
    ann.post("/settings/feed")
    assert Visitor(world).get(urlsplit(url).path).status == 404


def test_peoples_text_stays_text_on_every_page_in_every_language(ann):
    words = "\"'><img src=x>{{7*7}}{x}"
    path, _ = form_of(add(ann, f"every day at 9am {words}"), "Save")
    ann.post("/settings/memory", fact=words)
    for language in LANGUAGES:
        ann.post("/settings", language=language)
        for page in map(ann.get, ("/", "/?view=month", "/?view=day", "/jobs", path, "/settings")):
            assert words in page.text
            assert (page.find("/html/@lang"), page.find("//img[@src='x']")) == ([language], [])
            assert "'unsafe" not in page.headers["Content-Security-Policy"]
