"""A watcher costs nothing while its sources stay the same, and fails when they do."""

from datetime import timedelta

import pytest

from bot.agent import differences
from scheduler.tasks import minds_the_clock
from tests.agent.conftest import MONDAY, Talk, cron
from tests.standins.model import call
from tests.standins.server import Raw

SILENCE = call("stay_silent")


class Watcher(Talk):
    def __init__(self, world, site):
        super().__init__(world)
        self.site, self.fetch = site, call("fetch", url=site.serve("/", "Lamp: 59 €"))
        self.card = self.add(f"watch {site.url}/", when="every 5 minutes")

    def check(self, *then, after=timedelta(minutes=5)):
        """The next occurrence. The model fetches the page, and by default stays silent."""
        return self.at(after, self.fetch, *(then or [SILENCE]))

    @property
    def statuses(self):
        return self.column("status", "runs")


@pytest.fixture
def watcher(world, site):
    world.env |= {"FETCH_ALLOWED_HOSTS": "127.0.0.1", "OPENAI_MODEL": "large", "TASK_MODEL": "small"}
    return Watcher(world.start(at=MONDAY), site)


def test_the_model_is_asked_only_about_a_change_and_is_shown_it(watcher, site):
    assert {request.body["model"] for request in watcher.check().requests} == {"small"}
    assert watcher.world.model.requests[0].body["model"] == "large"
    assert watcher.check().requests == []
    site.serve("/", "Lamp: 47 €")
    assert watcher.check(400).requests  # a run that fails does not use the news up
    turn = watcher.check("Now 47 €.")
    assert turn.results[0].endswith("[Changed since you last read it]\n- Lamp: 59 €\n+ Lamp: 47 €")
    watcher.check(), watcher.check()
    assert watcher.statuses == ["silent", "unchanged", "failed", "ok", "silent", "unchanged"]
    assert len(site.visits) == 6


def test_the_model_looks_on_a_new_day_on_request_and_after_an_edit(watcher):
    watcher.check()
    assert watcher.check(after=timedelta(hours=13)).requests == []
    assert watcher.check(after=timedelta(hours=1)).requests
    assert watcher.run(watcher.card, watcher.fetch, SILENCE).requests
    turn = watcher.say("/ask alter #1", cron("update", job_id=1, message=f"mind {watcher.site.url}/"))
    if turn.asks_for_a_tap:
        watcher.press(turn.replies[0], "Confirm")
    assert watcher.check().requests
    assert watcher.check().requests == []


def test_the_model_may_name_counters_and_a_time_to_look_again(watcher, site):
    site.serve("/", "Lamp: 59 €, 12 viewing")
    watcher.check(call("stay_silent", ignore="# viewing", minutes=12))
    site.serve("/", "Lamp: 59 €, 1,300 viewing")
    watcher.check(), watcher.check(), watcher.check()
    site.serve("/", "Lamp: 47 €, 7 viewing")
    watcher.check()
    assert watcher.statuses == ["silent", "unchanged", "unchanged", "silent", "silent"]


def test_a_change_past_the_cut_is_shown(watcher, site):
    site.serve("/", "Nothing much.\n" * 2000 + "Closed")
    watcher.check()
    site.serve("/", "Nothing much.\n" * 2000 + "Open")
    assert watcher.check().results[0].endswith("- Closed\n+ Open")


def test_a_silence_that_did_not_wait_for_the_page_does_not_hold(watcher):
    watcher.at(timedelta(minutes=5), [watcher.fetch, SILENCE])
    assert watcher.check().requests


def test_a_site_is_asked_only_whether_the_page_has_changed(watcher, site):
    site.pages["/"] = Raw("Lamp: 59 €", content_type="text/plain", headers={"ETag": '"a"'})
    watcher.check()
    site.pages["/"] = Raw("", 304)
    watcher.check()
    watcher.check(after=timedelta(days=1))  # the daily look takes no site's word for it
    assert watcher.statuses == ["silent", "unchanged", "failed"]


def test_a_page_that_is_gone_fails_each_run_until_the_job_is_paused(watcher, site):
    watcher.check()
    del site.pages["/"]
    said = [
        text for last in (SILENCE, "", SILENCE, "All is well.", SILENCE) for text in watcher.check(last).texts
    ]
    assert watcher.statuses == ["silent", *["failed"] * 5]
    assert said[1] == "All is well.\nA source could not be read."
    assert "failed this time" in said[0]
    assert "is paused" in said[2]


def test_a_sites_outage_is_mentioned_once_and_pauses_nothing(watcher, site):
    watcher.world.env["MAX_CONSECUTIVE_ERRORS"] = "2"
    site.pages["/"] = Raw("", 503)
    [notice] = [text for _ in range(3) for text in watcher.check().texts]
    assert "A source did not answer." in notice
    assert (watcher.statuses, len(watcher.jobs)) == (["failed"] * 3, 1)


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("Drawn at 09:58:10", "Drawn at 10:03:11", True),
        ('{"at":"2027-03-08T09:58:10.120Z"}', '{"at":"2027-03-08T10:03:10.450Z"}', True),
        ('{"now":1804496400000,"eur":59}', '{"now":1804496700123,"eur":59}', True),
        ('{"now":1804496400,"eur":59}', '{"now":1804496700,"eur":47}', False),
        ("Leaves at 14:05", "Leaves at 14:25", False),
        ("Score 2:10", "Score 2:11", False),
        ("1,204 stars", "1,209 stars", False),
    ],
)
def test_only_a_time_that_keeps_pace_is_a_clock(old, new, is_same):
    assert differences.is_same(old, new, timedelta(minutes=5)) == is_same


def test_a_counter_needs_words_beside_it():
    assert differences.counters_in("#|# €| # viewing |Lamp") == ["# viewing"]


def test_a_change_is_shown_with_what_it_belongs_to():
    story = "Once upon a time, " * 30
    shown = differences.describe(f"Stars\n12\n{story}it rained", f"Stars\n13\n{story}it snowed")
    assert "+ Stars 13\n" in shown
    assert shown.endswith("it snowed")


@pytest.mark.parametrize(
    ("message", "minds"),
    [
        ("tell me if the parcel has not shipped by 17:00", True),
        ("warn me if the ferry leaves in 30 minutes", True),
        ("this evening, say so if the shop is still shut", True),
        ("check https://example.org:8080/a every 5 minutes and tell me when it is under 50", False),
        ("tell me when tickets for 12 March go on sale", False),
    ],
)
def test_a_task_that_names_a_time_of_day_is_always_looked_at(message, minds):
    assert minds_the_clock(message) == minds
