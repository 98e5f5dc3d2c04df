"""The `cron` tool, as good and bad models call it."""

import time

import pytest

from tests.agent.conftest import Talk, cron

FILLED = {
    "message": "",
    "when": None,
    "job_id": 0,
    "name": " ",
    "at": "null",
    "every_seconds": 0,
    "cron_expr": "",
    "tz": "",
    "verbatim": False,
    "recurring": True,
    "durable": True,
}


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ({"when": "every other Friday at 5pm"}, "Next: Fri 12 Mar 17:00, Fri 26 Mar 17:00"),
        ({"at": "2027-04-01T09:00"}, "Thu 1 Apr 2027 at 09:00, Berlin time"),
        ({"at": "2027-04-01T13:00Z", "tz": "America/New_York"}, "Thu 1 Apr 2027 at 09:00, New York time"),
        ({"every_seconds": "300"}, "about 288 model runs a day"),
        ({"cron_expr": "0 9 * * 1-5"}, "Next: Tue 9 Mar 09:00, Wed 10 Mar 09:00"),
        ({"cron_expr": "0 9 * * *", "recurring": False}, "Tue 9 Mar 2027 at 09:00"),
        ({"when": "in 2 hours", "durable": False}, "It ends with this conversation"),
        ({"when": "in 2 hours", "verbatim": "true", "name": "Tea"}, "⏰ #1 brew (Tea)"),
        (FILLED | {"when": "in 2 hours"}, "🤖 #1 brew\n"),
    ],
    ids=["when", "at", "tz", "every_seconds", "cron_expr", "once", "not durable", "verbatim", "every field"],
)
def test_the_card_shows_what_was_stored(chat, arguments, shown):
    [card] = chat.say("do it", cron(" Add", **arguments | {"message": "brew"})).replies
    assert shown in card.text
    assert "Undo" in card.buttons


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({}, "exactly one of"),
        ({"when": "in 2 hours", "every_seconds": 60}, "You gave when and every_seconds"),
        ({"when": "3/4 at 9am"}, "Ask the user"),
        ({"at": "2027-03-01T09:00"}, "already passed"),
        ({"every_seconds": 5}, "too often"),
        ({"cron_expr": "0 9 30 2 *"}, "never"),
        ({"when": "at 9am", "tz": "Mars/Olympus"}, "tz:"),
        ({"when": "at 9am", "message": " "}, "needs a message"),
        ({"when": "at 9am", "chat_id": 5}, "chat_id"),
    ],
    ids=["no time", "two times", "unclear", "past", "too often", "never", "zone", "no message", "a chat"],
)
def test_a_bad_add_stores_nothing_and_says_why(chat, arguments, complaint):
    turn = chat.say("do it", cron("add", **{"message": "brew"} | arguments), "All done!")
    assert complaint in turn.results[0]
    assert chat.jobs == []
    assert turn.texts[-1].startswith("Nothing was scheduled")


def test_a_job_is_listed_paused_resumed_skipped_and_removed(chat):
    chat.add("brew", verbatim=True)
    assert chat.say("list", cron("list"), "One.").results == [
        "job_id 1 | reminder | brew | Every day at 08:00, Berlin time | active | Next: Tue 9 Mar 08:00"
    ]
    assert "Paused" in chat.say("hold it", cron("pause", job_id=1)).texts[0]
    assert "Next: Tue 9 Mar" in chat.say("go on", cron("resume", job_id="#1")).texts[0]
    assert "Next: Wed 10 Mar" in chat.say("not tomorrow", cron("skip", job_id="1")).texts[0]
    [removed] = chat.say("enough", cron("remove", job_id=1)).replies
    assert chat.jobs == []
    chat.press(removed, "Undo")
    assert chat.jobs == ["brew"]


def test_a_paused_job_run_now_runs_once_and_stays_as_it_was(chat):
    chat.add("brew", verbatim=True)
    chat.say("hold it", cron("pause", job_id=1))
    next_at = chat.column("next_at")
    assert chat.say("once now", cron("run", job_id=1)).texts.count("⏰ brew") == 1
    assert (chat.column("state"), chat.column("next_at")) == (["paused"], next_at)


@pytest.mark.parametrize(
    "arguments",
    [{"when": "10"}, {"cron_expr": "0 10 * * *"}, FILLED | {"when": "10am", "recurring": False}],
    ids=["bare hour", "cron_expr", "every field"],
)
def test_move_it_to_10_keeps_the_job_and_its_history(chat, arguments):
    chat.add("brew", verbatim=True)
    chat.say("once now", cron("run", job_id=1))
    [card] = chat.say("move it to 10", cron("update", **arguments | {"job_id": 1})).texts
    assert card.startswith("⏰ #1 brew\nEvery day at 10:00")
    assert "delivered" in chat.say("and before?", cron("history", job_id=1), "Once.").results[0]


def test_a_timestamp_does_not_end_a_series_by_accident(chat):
    chat.add("brew")
    turn = chat.say("move it to 10", cron("update", job_id=1, at="2027-03-09T10:00"), "Moved!")
    assert "#1 repeats" in turn.results[0]
    assert turn.texts[-1].startswith("Nothing was changed")


def test_an_update_changes_words_zone_and_kind(chat):
    chat.add("brew")
    [card] = chat.say("so", cron("update", job_id=1, message="steep", tz="Asia/Tokyo", verbatim=True)).texts
    assert card.startswith("⏰ #1 steep\nEvery day at 08:00, Tokyo time")


@pytest.mark.parametrize("action", ["remove", "update", "pause", "resume", "skip", "run"])
def test_another_chats_job_cannot_be_touched(chat, action):
    other = Talk(chat.world)
    other.add("secret")
    turn = chat.say("do it", [cron(action, job_id=1, message="mine"), cron("list"), cron("history")], "No.")
    assert "no job #1" in turn.results[0]
    assert turn.results[1:] == ["This chat has no jobs.", "No runs yet."]
    assert other.jobs == ["secret"]


def test_in_a_group_only_the_creator_or_an_admin_changes_a_job(shared_world):
    group = Talk(shared_world, -55)
    group.say("/ask do it", cron("add", message="brew", when="daily at 8am"), user=21)
    assert "Only the person" in group.say("/ask end it", cron("remove", job_id=1), "No.", user=22).results[0]
    group.say("/ask end it", cron("remove", job_id=1))
    assert group.jobs == []


def test_forty_adds_meet_a_cap_and_the_user_sees_what_was_made(chat):
    adds = [cron("add", message=f"task {n}", when="in 2 hours") for n in range(40)]
    turn = chat.say("do it", adds, "All 40 are in.")
    assert chat.jobs == [f"task {n}" for n in range(10)]
    assert sum("Undo" in reply.buttons for reply in turn.replies) == 10
    assert turn.texts[-1] == "Not all of that was done: only what the cards above show."


def test_a_request_copied_whole_loses_its_time_words(chat):
    text = "Remind me tomorrow at 6pm to call Mum"
    chat.say(text, cron("add", message=text, when="tomorrow at 6pm"))
    assert chat.jobs == ["call Mum"]


def test_a_repeated_call_makes_one_job(chat):
    add = cron("add", message="brew", every_seconds=3600)
    assert len(chat.say("do it", add, add).replies) == 1
    assert chat.jobs == ["brew"]


def test_a_fired_turn_may_end_only_its_own_job(chat):
    chat.add("brew")
    card = chat.add("watch")
    meddling = [cron("add", message="x", when="at 9am"), cron("pause", job_id=1), cron("remove", job_id=1)]
    turn = chat.run(card, [*meddling, cron("remove")], "It is out.")
    assert [result.startswith("Error") for result in turn.results] == [True, True, True, False]
    assert set(turn.requests[0].tools) == {"cron", "fetch", "stay_silent", "keep_note"}
    assert turn.texts == ["🏁 #2 watch has ended itself.", "It is out."]
    assert chat.jobs == ["brew"]


def test_stop_this_stops_only_the_job_replied_to(chat):
    cards = [chat.add(name) for name in ("tides", "comets", "stocks", "trains", "rain")]
    [report] = chat.run(cards[2], "Up 2%.").replies
    turn = chat.say("stop this", [cron("remove"), cron("remove", job_id=1)], reply_to=report)
    assert "for job #3 (stocks)" in turn.requests[0].prompt
    assert chat.jobs == ["tides", "comets", "trains", "rain"]
    assert turn.texts == ["🗑 Removed #3 stocks", "Remove #1 tides?"]


@pytest.mark.parametrize(
    "mistake",
    [cron("remove", job_id=1), cron("update", job_id=1, message="call Mum")],
    ids=["remove", "update"],
)
def test_a_new_request_never_costs_an_old_job(chat, mistake):
    chat.add("brew")
    turn = chat.say("remind me at 6pm to call Mum", mistake, "Done.")
    assert "Use action add" in turn.results[0]
    assert chat.jobs == ["brew"]


def test_minutes_count_from_the_message_however_long_the_chat_was_idle(chat):
    sent_at = int(time.time()) - 40
    chat.say("hello", "Hi.", date=sent_at - 5 * 3600)
    chat.say("do it", cron("add", message="brew", when="in 3 minutes"), date=sent_at)
    assert chat.column("next_at") == [sent_at + 180]


@pytest.mark.parametrize(
    ("sentence", "arguments", "stored"),
    [
        ("tomorrow at 6pm", {"at": "2027-03-08T18:00"}, "Tue 9 Mar 2027 at 18:00"),
        ("tomorrow at 6pm", {"at": "2027-03-09T18:00Z"}, "Tue 9 Mar 2027 at 18:00"),
        ("tomorrow at 6pm", {"at": "2023-03-09T18:00"}, "Tue 9 Mar 2027 at 18:00"),
        ("tomorrow at 6pm", {"when": "tomorrow"}, "Tue 9 Mar 2027 at 18:00"),
        ("tomorrow at 6pm", {"when": "6pm", "at": "6pm", "tz": "here"}, "Tue 9 Mar 2027 at 18:00"),
        ("tomorrow at 6pm", {"cron_expr": "0 18 * * *"}, "Tue 9 Mar 2027 at 18:00"),
        ("every day at 6pm", {"when": "every day at 6pm", "recurring": False}, "Every day at 18:00"),
        ("every other Friday at 5pm", {"cron_expr": "0 17 * * 5"}, "Fri 12 Mar 17:00, Fri 26 Mar 17:00"),
    ],
    ids=["day", "zone", "year", "half", "muddle", "repeat", "once", "inexpressible"],
)
def test_a_clear_sentence_outranks_the_models_time(chat, sentence, arguments, stored):
    add = cron("add", message="call Mum", **arguments)
    [card] = chat.say(f"remind me {sentence} to call Mum", add, "I'll remind you tonight.").texts
    assert stored in card
    assert "went by your words" in card


@pytest.mark.parametrize(
    ("sentence", "times", "shown"),
    [
        ("remind me at 6am to leave", ["Friday at 6am"], "Fri 12 Mar 2027 at 06:00"),
        ("remind me tomorrow at 6 to leave", ["tomorrow at 6am"], "Tue 9 Mar 2027 at 06:00"),
        ("remind me at 6pm to call and at 8pm to eat", ["8pm"], "Mon 8 Mar 2027 at 20:00"),
        ("remind me daily at 8am and 8pm to eat", ["daily at 8am", "daily at 8pm"], "Every day at 08:00,"),
    ],
    ids=["day known from the conversation", "am or pm left open", "two requests", "split in two"],
)
def test_the_model_decides_what_the_sentence_leaves_open(chat, sentence, times, shown):
    turn = chat.say(sentence, [cron("add", message="go", when=when) for when in times])
    assert shown in turn.texts[0]
    assert "went by your words" not in "".join(turn.texts)


def test_an_interval_counts_from_when_it_is_stored_and_is_stored_once(world):
    add = cron("add", message="count the stars", every_seconds=3600)
    Talk(world.start()).say("set it up", add, add, date=time.time() - 1800)
    [(created_at, next_at)] = world.sql("SELECT created_at, next_at FROM jobs")
    assert next_at - created_at == pytest.approx(3600, abs=1)


# What only the conversation says


def reminder(message, when, **more):
    return cron("add", message=message, when=when, verbatim=True, **more)


def test_a_question_back_does_not_lose_whom_it_is_for_or_the_nudges(chat):
    group = Talk(chat.world, -chat.id)
    [question] = group.say("/ask remind @bob_x to send the report until done", "When?").replies
    [card] = group.say("at 2pm", reminder("send the report", "2pm"), reply_to=question).texts
    assert "For @bob_x." in card and "until done" in card
    [card] = group.say("/ask and tea at 4pm", reminder("tea", "4pm")).texts
    assert "For @bob_x." not in card and "until done" not in card


def test_an_abandoned_request_lends_nothing_to_another_job(chat):
    chat.say("remind me to stretch until done", "When?")
    [card] = chat.say(
        "check the stars every hour", cron("add", message="check the stars", when="hourly")
    ).texts
    assert card.startswith("🤖") and "until done" not in card


@pytest.mark.parametrize(
    ("message", "addressees"),
    [
        ("remind @bob_x at 3pm to call and remind me at 4pm to check", ["@bob_x", "User1"]),
        ("remind me at 3pm to call and @cy_x at 4pm to check", ["User1", "@cy_x"]),
        ("remind @bob_x and @cy_x at 3pm to call, and at 4pm to check", ["@bob_x @cy_x"] * 2),
    ],
)
def test_each_job_of_a_message_is_for_its_own_people(chat, message, addressees):
    group = Talk(chat.world, -chat.id)
    group.say(f"/ask {message}", reminder("call", "3pm"), reminder("check", "4pm"))
    assert group.column("addressee") == addressees


def test_a_time_counted_from_something_said_earlier_is_not_overridden(chat):
    [card] = chat.say("remind me 2 days later at 10am to write", reminder("write", "22 March at 10am")).texts
    assert "Mon 22 Mar 2027 at 10:00" in card


def test_the_models_zone_stands_only_if_the_person_has_named_it(chat):
    add = reminder("run", "tomorrow at 9am", tz="America/New_York")
    [card] = chat.say("remind me tomorrow at 9am to run", add, "Set for 9am New York time.").texts
    assert "09:00, Berlin time" in card
    chat.say("I'm in New York this week", "Noted.")
    assert "09:00, New York time" in chat.say("remind me tomorrow at 9am to run", add).texts[0]


@pytest.mark.parametrize(
    ("action", "when", "result"),
    [
        ("skip", "on payday", "Nothing was done."),
        ("skip", "tomorrow", "Done."),
        ("pause", "until 18 March", "Next: Thu 18 Mar 08:00"),
        ("pause", "until I am back", "Nothing was done."),
    ],
)
def test_a_time_that_an_action_cannot_honour_is_refused(chat, action, when, result):
    chat.add("take my pill", verbatim=True)
    assert result in chat.say(f"{action} it {when}", cron(action, job_id="1", when=when), "OK").results[0]


def test_a_model_that_was_corrected_cannot_try_other_times_for_the_same_request(chat):
    tries = [reminder("pay rent", when) for when in ("daily at noon", "in 30 days", "next month")]
    chat.say("remind me on the last day of each month at noon to pay rent", *tries)
    assert chat.jobs == ["pay rent"]


@pytest.mark.parametrize(
    "other",
    [
        cron("list"),
        cron("run", job_id="7"),
        cron("add", message="wake me"),
        reminder("wake me", "in 2 hours"),
    ],
    ids=["a look", "a refused call", "an add with no time", "another wrong time"],
)
def test_other_calls_beside_it_do_not_shield_a_wrong_time(chat, other):
    turn = chat.say("wake me at 6:45 tomorrow morning", [reminder("wake me", "in 1 hour"), other])
    assert "Tue 9 Mar 2027 at 06:45" in turn.texts[0]
    assert chat.jobs == ["wake me"]


def test_an_earlier_change_does_not_shield_a_wrong_time(chat):
    chat.add("take my pill", verbatim=True)
    steps = cron("remove", job_id="1"), reminder("call Mum", "in 1 hour")
    turn = chat.say("remind me tomorrow at 6pm to call Mum, and cancel the pill", *steps)
    assert "Tue 9 Mar 2027 at 18:00" in turn.texts[1]


def test_a_further_job_keeps_its_time_when_another_has_the_sentences(chat):
    adds = [reminder("pack", "in 1 hour"), reminder("leave", "tomorrow at 6pm")]
    turn = chat.say("remind me tomorrow at 6pm to leave, and once to pack as you see fit", adds)
    assert "Mon 8 Mar" in turn.texts[0] and "Tue 9 Mar 2027 at 18:00" in turn.texts[1]


@pytest.mark.parametrize("change", [{"nudges": False}, {"verbatim": False}], ids=["off", "made a task"])
def test_update_can_end_a_reminders_nudges(world, change):
    world.start(at="2027-01-04T08:00+01:00")
    assert "until done" in world.telegram.ask(7, "/remind daily at 9am pill, nag me until I do it").text
    world.tool(7, action="update", job_id="1", **change)
    assert "until done" not in world.telegram.ask(7, "/jobs 1").text
