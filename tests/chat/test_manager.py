"""/jobs, and moving a job by replying to its card."""

import pytest

from tests.standins.telegram import ADMIN, GROUP
from tests.talk import MONDAY, REMIND, Talk, rule


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


@pytest.fixture
def page(me):
    """The details of a daily job."""
    me.say("/remind every day at 8am run")
    return me.say("/jobs 1")


def test_the_list_is_paged_in_one_message(me):
    assert me.say("/jobs").text.startswith("No jobs here yet.")
    for hour in range(1, 10):
        me.telegram.say(7, f"/remind tomorrow at {hour}pm chore")
    me.world.settle()
    page = me.say("/jobs")
    assert page.buttons == ["#1", "#2", "#3", "#4", "#5", "#6", "#7", "#8", "Next ▶"]
    assert me.tap(page, "Next") == []
    assert (
        page.text
        == "⏰ #9 chore\nTue 5 Jan 2027 at 21:00, Berlin time. In 1 day 11 h.\n\nPage 2 of 2, 9 jobs."
    )
    me.tap(page, "#9")
    assert page.buttons == ["Pause", "Run now", "Reschedule", "Delete", "All jobs"]


def test_details_give_the_next_times_and_recent_runs(me, page):
    me.at("5 08:00")
    assert me.say("/jobs #1").text == (
        "⏰ #1 run\nEvery day at 08:00, Berlin time.\n"
        "Next: Wed 6 Jan 08:00, Thu 7 Jan 08:00, Fri 8 Jan 08:00\n"
        "\nRecent runs:\nTue 5 Jan 08:00: delivered"
    )
    assert me.say("/jobs 2").text.startswith("This chat has no job #2.")


def test_a_paused_job_runs_only_on_request_and_resumes_without_a_backlog(me, page):
    me.tap(page, "Pause")
    assert me.at("7 12:00") == []
    assert [message.text for message in me.tap(page, "Run now")] == ["⏰ run"]
    assert me.tap(page, "Resume") == []
    assert "Next: Fri 8 Jan 08:00" in page.text


def test_a_double_tap_skips_one_occurrence(me, page):
    assert me.double_tap(page, "Skip next") == "That occurrence has passed or was skipped already."
    assert me.at("5 08:00") == []
    assert me.texts_at("6 08:00") == ["⏰ run"]


def test_delete_can_be_undone_after_a_restart(me, page):
    assert me.double_tap(page, "Delete") == "#1 has been removed."
    assert (page.text, me.at("5 08:00")) == ("🗑 Removed #1 run", [])
    me.tap(page, "Undo")
    assert me.texts_at("6 08:00") == ["⏰ run"]


def test_a_finished_jobs_button_touches_no_other(me):
    card = me.say("/remind at 11am tea")
    me.at("4 11:00")
    me.say("/remind at 5pm coffee")
    assert me.toast(card, "Undo") == "That job has finished or is gone."
    assert me.texts_at("4 17:00") == ["⏰ coffee"]


def test_a_button_cannot_reach_another_chats_job(me, page):
    other = Talk(me.world, 8)
    delete = page.button("Delete")["callback_data"]
    assert other.toast(other.say("/jobs"), data=delete) == "That job has finished or is gone."


def test_reschedule_asks_until_it_has_a_schedule(me, page):
    me.tap(page, "Reschedule")
    assert me.say("tomorrow at 10am").text.startswith("#1 repeats.")
    assert rule(me.say("10am")) == "Every day at 10:00, Berlin time."
    assert me.at("5 08:00") == []
    assert me.texts_at("5 10:00") == ["⏰ run"]


def test_reschedule_can_be_called_off(me, page):
    me.tap(page, "Reschedule")
    assert me.say("cancel").text == "OK, it stays as it is."


MOVES = [
    ("weekdays at 8am", "10am", "Weekdays at 10:00"),
    ("weekdays at 11am", "make it 6pm", "Weekdays at 18:00"),
    ("every other Friday at 8am", "10am", "Every other Friday at 10:00, from Fri 8 Jan 2027"),
    ("every 31st at 8am", "10am", "Monthly on the 31st (or the month's last day) at 10:00"),
    ("daily at 8am until 20 Jan", "10am", "Every day at 10:00, until Wed 20 Jan 2027"),
    ("weekdays at 8am", "every Sunday at 9am", "Every Sunday at 09:00"),
    ("weekdays at 8am", "mon and wed at 11am", "Every Monday and Wednesday at 11:00"),
    ("weekdays at 8am", "every Sunday", "Every Sunday at 08:00"),
    ("weekdays at 8am and 8pm", "mon and wed", "Every Monday and Wednesday at 08:00 and 20:00"),
    ("20 March at 8am", "every day", "Every day at 08:00"),
    ("weekdays at 8am", "9am and 9pm", "Weekdays at 09:00 and 21:00"),
    ("weekdays at 8am", "daily at 9am until 20 Jan", "Every day at 09:00, until Wed 20 Jan 2027"),
    ("20 March at 8am", "10am", "Sat 20 Mar 2027 at 10:00"),
    ("20 March at 11pm", "friday", "Fri 8 Jan 2027 at 23:00"),
    ("20 March at 8am", "an hour later", "Sat 20 Mar 2027 at 09:00"),
    ("20 March at 8am", "30 minutes earlier", "Sat 20 Mar 2027 at 07:30"),
    ("20 March at 8am", "daily at 9am", "Every day at 09:00"),
    ("20 March at 8pm", "a day later", "Sun 21 Mar 2027 at 20:00"),
    ("27 March at 8pm", "one week later", "Sat 3 Apr 2027 at 20:00"),
    ("20 March at 8pm", "a month earlier", "Sat 20 Feb 2027 at 20:00"),
    ("20 March at 8pm", "make it an hour later, please", "Sat 20 Mar 2027 at 21:00"),
    ("20 March at 8pm", "2 hours sooner", "Sat 20 Mar 2027 at 18:00"),
    ("20 March at 8pm", "the day after", "Sun 21 Mar 2027 at 20:00"),
    ("20 March at 8pm", "the 21st", "Sun 21 Mar 2027 at 20:00"),
    ("20 March at 8pm", "the 2nd at 9am", "Tue 2 Mar 2027 at 09:00"),
    ("20 March at 8pm", "21st of January", "Thu 21 Jan 2027 at 20:00"),
    ("20 March at 8pm", "+1h", "Sat 20 Mar 2027 at 21:00"),
    ("20 March at 8pm", "-30 min", "Sat 20 Mar 2027 at 19:30"),
    ("20 March at 8pm", "2 days later at 10am", "Mon 22 Mar 2027 at 10:00"),
    ("daily at 8am until 20 Jan", "weekdays", "Weekdays at 08:00, until Wed 20 Jan 2027"),
    ("daily at 8am until 20 Jan", "daily at 9am forever", "Every day at 09:00"),
    ("daily at 8am starting 1 February", "weekdays", "Weekdays at 08:00, from Mon 1 Feb 2027"),
    (
        "every other Friday at 5pm starting 15 January",
        "every other Friday at 6pm",
        "Every other Friday at 18:00, from Fri 15 Jan 2027",
    ),
    ("every 2 hours from 9 to 5 on weekdays", "every 4 hours", "Weekdays at 09:00, 13:00 and 17:00"),
    ("20 January at 8pm", "the 2nd", "Tue 2 Feb 2027 at 20:00"),
    ("20 March at 8pm", "9", "Sat 20 Mar 2027 at 21:00"),
    ("daily at 7am", "6:30", "Every day at 06:30"),
    ("weekdays at 8am", "until 20 Jan", "Weekdays at 08:00, until Wed 20 Jan 2027"),
    ("weekdays at 8am", "except Friday", "Every Monday, Tuesday, Wednesday and Thursday at 08:00"),
    ("every 15th at 8am until 1 May", "forever", "Monthly on the 15th at 08:00"),
    ("first Monday of each month at 8am", "7pm", "Monthly on the first Monday at 19:00"),
]


def test_a_reply_to_a_card_changes_only_what_it_names(me):
    moved = [(old, new, rule(me.say(new, reply_to=me.say(f"/remind {old} run")))) for old, new, _ in MOVES]
    assert moved == [(old, new, f"{meant}, Berlin time.") for old, new, meant in MOVES]


def test_a_shift_into_the_past_is_asked_about_and_the_answer_is_not_shifted(me):
    question = me.say("2 days earlier", reply_to=me.say("/remind tomorrow at 8pm run"))
    assert "has already passed" in question.text
    assert rule(me.say("friday at 9am")) == "Fri 8 Jan 2027 at 09:00, Berlin time."


def test_a_reply_to_a_card_can_add_nudges(me):
    card = me.say("9am until I do it", reply_to=me.say("/remind daily at 8am run"))
    assert rule(card) == "Every day at 09:00, Berlin time. Again every 15 min until done, up to 12 times."


def test_a_series_is_not_shifted_from_now(me):
    assert me.say("an hour later", reply_to=me.say("/remind every 2 hours run")).text.startswith(
        "#1 repeats."
    )


def test_an_unreadable_job_can_be_given_a_new_schedule(me, page):
    me.world.sql("UPDATE jobs SET schedule = 'garbled'")
    page = me.say("/jobs 1")
    assert rule(page) == "Unreadable schedule."
    me.say("daily at 9am", reply_to=page)
    assert me.texts_at("5 09:00") == ["⏰ run"]


def test_in_a_group_only_the_maker_or_an_admin_changes_a_job(me):
    group = Talk(me.world, GROUP)
    card = group.say(f"{REMIND} daily at 8am run", user=2)
    refusal = "Only the person who made #1, or an admin, can change it."
    assert group.toast(card, "Undo", user=3) == refusal
    assert group.say("10am", user=3, reply_to=card).text == refusal
    group.tap(card, "Undo", user=ADMIN)
    assert card.text == "🗑 Removed #1 run"


def test_a_full_chat_says_so_and_loses_nothing(me, page, monkeypatch):
    monkeypatch.setattr("scheduler.jobs.checks.MAX_JOBS_PER_CHAT", 2)
    me.say("/remind friday rent")
    (reminder,) = me.at("5 08:00")
    full = "This chat already has 2 jobs, which is the limit. Remove some first."
    assert (me.say("/remind friday gas").text, me.toast(reminder, "1 h")) == (full, full)
    me.tap(page, "Delete")
    assert me.toast(reminder, "1 h").startswith("💤")


def test_running_a_one_shot_now_says_that_it_is_still_to_come(me):
    me.say("/remind at 5pm tea")
    toast = me.toast(me.say("/jobs 1"), "Run now")
    assert toast == "Running it now. It will also come at its own time, unless you delete it."
    assert me.texts_at("4 17:00") == ["⏰ tea"]
