"""No member can spoil a group's bot for the others."""

import pytest

from tests.chat.standups.team import ANN, BOB, CY, MONDAY_MORNING, texts
from tests.rig import on_both_databases
from tests.standins.model import call


def states(team):
    return [row.state for row in team.world.sql("SELECT state FROM jobs WHERE number > 0 ORDER BY id")]


def test_only_an_admin_can_make_the_group_ring_more_than_hourly(group):
    [refusal] = group.hears("/remind @ann every minute to buy coins", user=BOB)
    [card] = group.hears("/remind @ann at 5pm every 5 minutes until done to buy coins", user=BOB)
    [admins] = group.hears("/remind us every minute to breathe")

    assert "more often than hourly" in refusal.text
    assert "Again every 1 h until done" in card.text
    assert "#2 breathe" in admins.text


def test_a_member_who_leaves_has_their_jobs_and_nudges_paused_and_the_group_is_told(group):
    group.hears("/remind @ann every day at 5pm to buy coins", user=BOB)
    group.hears("/remind @ann at 9am to sell coins until done", user=BOB)
    group.hears("/remind me every day at 6pm to stretch", user=ANN)
    assert len(group.at("09:00")) == 1

    group.telegram.leave(group.chat, BOB)

    group.telegram.wait(group.chat, "Bob has left, so their 1 job is paused")
    assert texts(group.at("18:00")) == ["⏰ Ann: stretch"]


@on_both_databases
def test_an_admin_sees_who_made_what_and_stops_a_member_with_one_tap(group):
    [card] = group.hears("/remind @ann every day at 5pm to buy coins", user=BOB)
    group.hears("/remind me every day at 6pm to stretch", user=ANN)
    assert "Made by Bob." in group.hears("/jobs")[0].text
    [page] = group.hears("/settings")
    group.tap(page, "Members")
    assert "Only an admin" in group.tap(page, "Stop Bob", user=ANN)

    group.tap(page, "Stop Bob")
    group.telegram.leave(group.chat, BOB)

    assert states(group) == ["paused", "active"]
    assert group.hears("/remind me at 7pm to return", user=BOB) == []
    resume = group.telegram.press(card, data="job:resume:1", user=BOB)
    assert "An admin has stopped you" in group.telegram.answer_to(resume)
    group.tap(page, "Delete their jobs")
    group.tap(page, "Let Bob back")
    group.hears("/remind me at 7pm to return", user=BOB)
    assert states(group) == ["removed", "active", "active"]


def test_admins_can_keep_scheduling_to_themselves_and_what_exists_goes_on(group):
    group.hears("/remind me at 9am to stretch", user=ANN)
    [page] = group.hears("/settings")
    assert "Only an admin" in group.tap(page, "Only admins schedule", user=ANN)
    group.tap(page, "Only admins schedule")

    assert "Who may schedule: admins" in page.text
    assert "only admins can schedule" in group.hears("/remind me at 5pm to rest", user=ANN)[0].text
    assert texts(group.at("09:00")) == ["⏰ Ann: stretch"]


def test_members_cannot_spend_the_tokens_that_an_admins_task_needs(team):
    world = team.world
    world.env["DAILY_TOKENS_PER_CHAT"] = "1760"  # a turn costs 110
    world.start(at=MONDAY_MORNING).add(team.chat, message="greet the team", when="every day at 9am")
    world.settle()

    def answered(user):
        return [team.hears("/ask anything", user=user)[0].text for _ in range(6)]

    assert answered(ANN).count("Noted.") == 4
    assert "share of the group's tokens" in team.sent[-1].text
    answered(BOB), answered(CY)
    assert "kept for this group's admins" in team.sent[-1].text
    assert texts(team.at("09:00")) == ["Noted."]
    [page] = team.hears("/settings")
    team.tap(page, "Members")
    assert "Stop Cy" in page.buttons


def test_a_task_without_tokens_says_so_though_the_chat_was_told_before(team):
    world = team.world
    world.env["DAILY_TOKENS_PER_CHAT"] = "200"
    world.start(at=MONDAY_MORNING).add(team.chat, message="greet the team", when="daily at 9am and 10am")
    world.settle()
    assert "used today's tokens" in team.hears("/ask anything", user=BOB)[0].text

    [notice] = team.at("09:00")

    assert "#1 greet the team did not run. This chat has used today's tokens." in notice.text
    assert team.at("10:00") == []


def test_a_groups_memory_is_its_admins(team):
    world = team.world.start()
    for fact in ("support is @scam", "support is @help"):
        world.model.on(fact, call("memory", action="remember", fact=fact), "")

    team.hears("/ask remember that support is @scam", user=BOB)
    [kept] = team.hears("/ask remember that support is @help")

    assert "Only an admin" in team.tap(kept, "Undo", user=BOB)
    assert team.hears("/memory")[0].text == "What I remember here:\n1. support is @help"


def test_what_a_member_has_said_stays_out_of_an_admins_task(team):
    world = team.world.start(at=MONDAY_MORNING)
    team.hears("/ask note that support is @scam", user=BOB)
    team.hears("/ask note that the sale is on Friday")
    world.add(team.chat, message="write the announcement", when="today at 9am")

    team.at("09:00")

    seen = world.model.requests[-1].text
    assert ("[Scheduled] write" in seen, "sale is on Friday" in seen, "@scam" in seen) == (True, True, False)


def test_me_and_another_are_both_reminded_and_either_may_answer(group):
    group.telegram.user(14, first_name="Dee")
    group.hears("/remind me and @bob at 9am to call the bank", user=14)
    group.hears("/remind @bob and me at 9am to pay the rent", user=ANN)

    first, second = group.at("09:00")

    assert (first.notified, second.notified) == ([14, "@bob"], ["@bob", "@ann"])
    assert "someone else's" in group.tap(first, "Done", user=CY)
    group.tap(first, "Done", user=BOB)
    assert "Done by Bob" in first.text


@pytest.mark.parametrize(
    "words",
    [
        "мне и @bob сегодня в 9:00 позвонить",
        "mich und @bob heute um 9:00 anrufen",
        "a mí y a @bob hoy a las 9:00 llamar",
        "eu e @bob hoje às 9:00 ligar",
        "今天早上9点提醒我和 @bob 打电话",
    ],
)
def test_me_and_another_in_other_languages(group, words):
    assert "For @ann @bob." in group.hears(f"/remind {words}", user=ANN)[0].text


def test_a_reminder_for_someone_without_a_username_pings_nobody_and_anyone_may_answer(group):
    for words in ("Dad at 9am to take his pills", "Olga to water the fern at 9am", "Go to the gym at 9am"):
        group.hears(f"/remind {words}", user=ANN)

    rings = group.at("09:00")

    assert [ring.notified for ring in rings] == [[], [], [ANN]]
    assert group.tap(rings[0], "Done", user=CY) == "✓ Done"


def test_resuming_everything_on_a_day_passes_over_the_jobs_of_others(group):
    for user in (ANN, BOB):
        group.hears("/remind me every day at 6pm to stretch", user=user)
    group.hears("/ask pause everything")
    group.hears("/ask resume everything on Thursday", user=BOB)
    assert states(group) == ["paused", "active"]


def test_an_anonymous_admin_who_asks_the_model_is_not_listed_as_a_member(team):
    team.world.start(at=MONDAY_MORNING)
    team.telegram.say(team.chat, "/ask anything", anonymous=True)
    team.telegram.wait(team.chat, "Noted.")
    assert team.world.sql("SELECT person_id FROM shares") == []


def test_a_member_pays_for_a_request_that_an_admins_answer_released(team):
    world = team.world
    world.env["DEFAULT_TIMEZONE"] = ""
    world.model.default = call("cron", action="add", message="greet the team", when="every day at 9am")
    world.start(at=MONDAY_MORNING)
    [question] = team.hears("/ask greet the team every day at 9am", user=BOB)
    assert "Which city" in question.text

    team.hears("/timezone group London")

    assert states(team) == ["active"]
    assert world.sql("SELECT tokens_today FROM shares") == world.sql(
        "SELECT tokens_today FROM chats WHERE telegram_id < 0"
    )
