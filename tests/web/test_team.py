"""The team's pages."""

import pytest

from bot.web import team as pages
from scheduler.checkins import archive
from tests.chat.standups.team import ANN, BOB, CY, Team
from tests.rig import on_both_databases
from tests.standins.server import free_port
from tests.standins.telegram import ADMIN
from tests.web.visitors import sign_in


@pytest.fixture
def team(world):
    """In Monday's round. `home` is the standup's page."""
    world.env["WEB_LISTEN"] = str(free_port())
    team = Team(world.without_model()).in_round()
    team.home = "/team/{}".format(*world.sql("SELECT job_id FROM standups")[0])
    return team


def go_on_to_tuesday(team):
    team.at("12:00")
    team.prompt = team.at("2027-01-05T09:30+01:00")[-1]


def said(page):
    return [paragraph.text_content() for paragraph in page.find("//ul[contains(@class, 'said')]//p")]


@on_both_databases
def test_rounds_are_shown_by_day_by_person_and_as_a_grid(team):
    team.answer(ANN, "1. <b>the ledger</b>\n2. refunds\n3. waiting for keys")
    team.command("skip", user=CY)
    go_on_to_tuesday(team)
    team.answer(ANN, "more refunds")
    team.answer(BOB, "the receipts")
    bob = sign_in(team.world, BOB)

    assert "3 members 1 open blocker Tue 5 Jan 2 of 3 Mon 4 Jan 1 of 2" in bob.get("/team").text
    today, monday = bob.get(team.home), bob.get(team.home, day="2027-01-04")
    assert said(today) == ["more refunds", "the receipts"]
    assert "Ann Since Mon 4 Jan waiting for keys" in today.text
    assert "<b>the ledger</b>" in monday.text
    assert "No answer: Bob Away: Cy" in monday.text
    assert bob.get(team.home, day="1999-01-01").text == monday.text
    assert said(bob.get(f"{team.home}/people/{ANN}")) == ["more refunds", *said(monday)]
    assert (
        "Ann Answered Answered 2/2 Bob No answer Answered 1/2 Cy Away No answer 0/1"
        in bob.get(f"{team.home}/people").text
    )


@on_both_databases
def test_search_finds_each_answer_once_however_it_is_paged(team, monkeypatch):
    team.answer(ANN, "Migración del ОТЧЁТ")
    team.answer(BOB, "nothing of the kind")
    go_on_to_tuesday(team)
    team.answer(BOB, "отчет: MIGRACION 100%")
    team.answer(ANN, "отчёта, migraciones")
    ann = sign_in(team.world, ANN)
    for shown, searched in (1, 10_000), (25, 1), (2, 300):
        monkeypatch.setattr(pages, "ANSWERS_SHOWN", shown)
        monkeypatch.setattr(archive, "MOST_SEARCHED", searched)
        found = []
        page = ann.get(f"{team.home}/search", q=" migracion  Отчет")
        while further := page.find("//a[@rel='next']/@href"):
            found += said(page)
            page = ann.get(f"{team.home}/search{further[0]}")
        assert found + said(page) == ["отчет: MIGRACION 100%", "отчёта, migraciones", "Migración del ОТЧЁТ"]
        assert ann.get(f"{team.home}/search", q="100%").find("//mark/text()") == ["100%"]


def test_a_long_round_is_paged(team, monkeypatch):
    monkeypatch.setattr(pages, "ANSWERS_SHOWN", 1)
    for person, text in ((BOB, "one"), (ANN, "two"), (BOB, "three")):
        team.answer(person, text)
    cy = sign_in(team.world, CY)
    first = cy.get(team.home)
    second = cy.get(first.find("//a[@rel='next']/@href")[0])
    assert (said(first), said(second), second.find("//a[@rel='next']")) == (["one", "three"], ["two"], [])


def test_a_private_answer_reaches_the_others_with_the_digest(team):
    team.hears("/start " + team.prompt.button("Answer privately")["url"].partition("=")[2], chat=ANN)
    team.hears("a delicate matter", chat=ANN)

    def is_seen_by(person):
        visitor = sign_in(team.world, person)
        paths = ("", f"/people/{ANN}", "/search?q=delicate")
        return {"a delicate matter" in said(visitor.get(team.home + path)) for path in paths}

    assert (is_seen_by(ANN), is_seen_by(BOB), is_seen_by(ADMIN)) == ({True}, {False}, {False})
    team.at("11:31")
    assert is_seen_by(BOB) == {True}


def test_only_those_in_the_group_see_it(team):
    outsider, bob = sign_in(team.world, 99), sign_in(team.world, BOB)
    assert "No check-ins in your groups" in outsider.get("/team").text
    assert outsider.get(team.home).text == outsider.get("/team/12345").text
    assert (bob.get(team.home).status, bob.get(f"{team.home}/settings").status) == (200, 404)
    team.telegram.leave(team.chat, BOB, notify=False)
    assert bob.get(team.home).status == 404


@on_both_databases
def test_an_admins_changes_reach_the_card(team):
    admin = sign_in(team.world, ADMIN)
    for form, fields, on_card in [
        ("questions", {"questions": "1. Won?\r\n\r\n2. Lost?"}, "1. Won?\n2. Lost?"),
        ("schedule", {"when": "10:15", "minutes": 45}, "Weekdays at 10:15, Berlin time. Digest 45 min later"),
        ("schedule", {"own_time": "on", "minutes": 45}, "in each member's own time"),
        ("schedule", {"own_time": "on", "digest": "17:00"}, "Digest at 17:00"),
        ("options", {"weekly": "on", "holidays": "de"}, "Public holidays in DE"),
        ("state", {"verb": "pause"}, "Paused."),
        (f"people/{BOB}/days", {"day0": "on", "day2": "on"}, "Bob (only Monday and Wednesday)"),
        (f"people/{ANN}/days", {"day0": "on", "back_on": "2027-01-11"}, "Ann (back Mon 11 Jan)"),
        (f"people/{ANN}/days", {"day0": "on", "was_away": "2027-01-11"}, "Ann (only Monday)"),
        (f"people/{CY}/place", {"verb": "remove"}, "In (2)"),
        (f"people/{ADMIN}/place", {"verb": "join"}, "In (3)"),
    ]:
        assert admin.post(f"{team.home}/{form}", **fields).text.startswith("Saved."), form
        team.telegram.wait_for_edit(team.card, on_card)


def test_a_refused_form_keeps_what_was_typed_and_changes_nothing(team):
    admin, before = sign_in(team.world, ADMIN), team.world.sql("SELECT * FROM standups, jobs")
    for form, field, typed, more, why in [
        ("questions", "questions", "Why? " * 50, {}, "up to 200 characters"),
        ("schedule", "when", "whenever we fancy", {"own_time": "on"}, "couldn't read that"),
        ("schedule", "when", "every hour", {}, "at most once a day"),
        ("schedule", "when", "tomorrow at 9:00", {}, "#1 repeats"),
        ("schedule", "when", "Fridays at 10:00", {"minutes": "0"}, "from 1 minute to 24 hours"),
        ("options", "holidays", "Atlantis", {"pin": "on"}, "don't know that place"),
        (f"people/{ANN}/days", "back_on", "2026-01-01", {"day3": "on"}, "the day that you are back"),
    ]:
        page = admin.post(f"{team.home}/{form}", **{field: typed}, **more)
        [kept] = page.find(f"//*[@name='{field}']")
        assert (page.status, kept.value) == (422, typed)
        assert why in page.find("//*[@role='alert']")[0].text
        assert page.find("//*[@checked]/@name") == [name for name, value in more.items() if value == "on"]
    assert team.world.sql("SELECT * FROM standups, jobs") == before


def test_a_member_changes_only_their_own_place(team):
    team.answer(ANN, "1. a\n2. b\n3. waiting for keys")
    ann, bob = sign_in(team.world, ANN), sign_in(team.world, BOB)
    assert not bob.get(f"{team.home}/people/{ANN}").find("//main//form")
    for verb in ("remove", "unblock"):
        assert "Only an admin" in bob.post(f"{team.home}/people/{ANN}/place", verb=verb).text
    assert "Only an admin" in bob.post(f"{team.home}/questions", questions="Mine?").text
    assert "Since Mon 4 Jan" in bob.get(team.home).text
    ann.post(f"{team.home}/people/{ANN}/place", verb="unblock")
    assert "No open blockers." in bob.get(team.home).text


def test_an_unreadable_schedule_can_be_mended(team):
    team.world.sql("UPDATE jobs SET schedule = 'nonsense', state = 'unreadable' WHERE kind = 'standup'")
    admin = sign_in(team.world, ADMIN)
    assert "Unreadable schedule" in admin.get(team.home).text
    assert "Every Friday at 10:00" in admin.post(f"{team.home}/schedule", when="Fridays at 10:00").text
