"""Asking for a reminder: plain words, questions and their answers, edits and voice notes."""

import pytest

from tests.standins.model import Failure, Held, call
from tests.standins.telegram import GROUP
from tests.talk import MONDAY, REMIND, Talk, rule


@pytest.fixture
def me(world):
    return Talk(world.without_model().start(at=MONDAY))


@pytest.fixture
def with_model(world):
    return Talk(world.start(at=MONDAY))


def test_a_reminder_is_confirmed_and_delivered_with_no_model(me):
    card = me.say("remind me to call Mum tomorrow at 6pm")
    assert card.text == "⏰ #1 call Mum\nTue 5 Jan 2027 at 18:00, Berlin time.\nIn 1 day 8 h."
    assert me.at("5 17:59") == []
    assert me.texts_at("5 18:00") == ["⏰ call Mum"]


def test_the_card_states_each_default(me):
    assert me.say("/remind friday pay rent").text.endswith("No time given, so 09:00.")
    assert me.say("/remind at 5 leave").text.endswith("No am or pm given, so 17:00.")


def test_the_reader_stands_in_for_a_failed_model(with_model):
    with_model.world.model.default = Failure(400)
    card = with_model.say("remind me tomorrow at 6pm to call Mum")
    assert rule(card) == "Tue 5 Jan 2027 at 18:00, Berlin time."
    assert "Set as a plain reminder" in card.text
    assert with_model.say("remind me to stretch").text == "When?"
    assert rule(with_model.say("friday at noon")) == "Fri 8 Jan 2027 at 12:00, Berlin time."


def test_a_request_that_waited_out_downtime_counts_from_when_it_was_sent(me):
    me.world.stop()
    me.telegram.say(7, "remind me in 10 minutes to stir")
    card, reminder = me.hear(lambda: me.world.start(at="2027-01-04T10:30+01:00"))
    assert card.text.endswith("Due now.")
    assert reminder.text.startswith("⏰ stir\nLate: this was due Mon 4 Jan 10:10")


def test_remind_in_reply_brings_that_message_back(me):
    recipe = me.telegram.say(GROUP, "Soak the beans", user=2)
    group = Talk(me.world, GROUP)
    group.say(f"{REMIND} at 8pm", reply_to=recipe)
    (reminder,) = group.at("4 20:00")
    assert (reminder.text, reminder.reply_to) == ("⏰ User1: “Soak the beans”", recipe)


def test_reminding_someone_else_in_private_says_who_gets_it(me):
    assert "It comes to you." in me.say("remind @bob at 5pm to lock up").text


# Questions


def test_a_tapped_answer_counts_from_the_tap_and_only_once(me):
    question = me.say("remind me to stretch")
    assert question.buttons == ["In 10 min", "In 1 hour", "Tomorrow at 09:00"]
    me.at("7 12:00")
    assert me.double_tap(question, "In 1 hour") == "That has been answered already, or is too old."
    assert me.texts_at("7 13:00:30") == ["⏰ stretch"]


@pytest.mark.parametrize(
    ("request_", "answer", "meant"),
    [
        ("remind me tomorrow after work to shop", "6pm", "Tue 5 Jan 2027 at 18:00"),
        ("remind me to shop", "6pm", "Tue 5 Jan 2027 at 18:00"),
        ("remind me to shop", "tomorrow at 6pm", "Wed 6 Jan 2027 at 18:00"),
        ("remind me at 5pm on 3/4 to shop", "tomorrow", "Wed 6 Jan 2027 at 17:00"),
        ("remind me at 5pm on 3/4 to shop", "3 April", "Sat 3 Apr 2027 at 17:00"),
        ("remind me tomorrow after work to shop", "in 2 hours", "Tue 5 Jan 2027 at 02:05"),
        ("remind me every day after work to shop", "6pm please", "Every day at 18:00"),
    ],
)
def test_past_midnight_each_tomorrow_is_that_of_its_own_message(me, request_, answer, meant):
    me.say(request_)
    me.at("5 00:05")
    assert rule(me.say(answer)) == f"{meant}, Berlin time."


def test_an_answer_days_later_to_a_day_that_has_passed_is_asked_again(me):
    question = me.say("remind me tomorrow after work to shop")
    me.at("8 12:00")
    refusal = me.say("6pm", reply_to=question)
    assert refusal.text == "That would be Tue 5 Jan 2027 at 18:00, which has passed. Send a day and a time."
    assert rule(me.say("today 6pm", reply_to=question)) == "Fri 8 Jan 2027 at 18:00, Berlin time."


def test_a_repeat_answered_days_later_has_missed_nothing(me):
    question = me.say("remind me every Tuesday after work to shop")
    me.at("20 12:00")
    assert "Next: Tue 26 Jan 18:00" in me.say("6pm", reply_to=question).text


def test_an_abandoned_question_does_not_take_a_later_message(me):
    me.say("remind me to stretch")
    me.at("6 12:00")
    assert "stretch" not in me.say("5pm").text


def test_a_new_request_is_not_swallowed_as_an_answer(me):
    question = me.say("remind me to buy milk")
    assert me.say("remind me to call at 5pm").text.startswith("⏰ #1 call\n")
    assert me.tap(question, "In 1 hour")[0].text.startswith("⏰ #2 buy milk\n")


def test_talk_that_mentions_a_time_goes_to_the_model(with_model):
    with_model.say("/remind buy milk")
    notice, answer = with_model.say_all("weather tomorrow?")
    assert notice.text.startswith("Your request is not scheduled yet.") and answer.text == "Noted."


@pytest.mark.parametrize(
    ("answer", "day"),
    [("the first", "Tue 5"), ("second one", "Fri 8"), ("Fri", "Fri 8"), ("Thursday", "Thu 7")],
)
def test_a_choice_can_be_typed_as_well_as_tapped(me, answer, day):
    me.say("remind me tomorrow or Friday at 5pm to call")
    assert rule(me.say(answer)) == f"{day} Jan 2027 at 17:00, Berlin time."


def test_a_garbled_answer_keeps_the_question_open(me):
    me.say("remind me to stretch")
    assert me.say("soonish-ish").text.startswith("I can't read that as a time.")
    assert rule(me.say("5pm")) == "Mon 4 Jan 2027 at 17:00, Berlin time."


def test_never_mind_drops_the_question(me):
    question = me.say("remind me to stretch")
    assert me.say("Never mind!").text == "OK, nothing was scheduled."
    assert me.tap(question, "In 1 hour") == []


def test_in_a_group_only_the_asker_answers(me):
    group = Talk(me.world, GROUP)
    question = group.say(f"{REMIND} file the report", user=2)
    assert question.text == "When?\nReply to this message to answer."
    assert group.toast(question, "In 1 hour", user=3) == "That question is for someone else."
    assert not any("#1" in m.text for m in group.say_all("4pm", user=3, reply_to=question))
    assert rule(group.say("5pm", user=2, reply_to=question)) == "Mon 4 Jan 2027 at 17:00, Berlin time."


# Edits


def test_an_edit_changes_the_job_and_makes_no_other(me):
    me.say("remind me tomorrow at 8am to buy stamps")
    (card,) = me.edit(me.said, "remind me tomorrow at 11am to buy ink")
    assert card.text.startswith("⏰ #1 buy ink\n")
    assert me.texts_at("5 11:00") == ["⏰ buy ink"]


def test_an_edit_past_midnight_keeps_the_requests_tomorrow(me):
    me.say("remind me tomorrow at 8am to buy stmps")
    me.at("5 00:05")
    (card,) = me.edit(me.said, "remind me tomorrow at 8am to buy stamps")
    assert rule(card) == "Tue 5 Jan 2027 at 08:00, Berlin time."


def test_a_mended_typo_keeps_a_skip(me):
    me.say("remind me daily at 8am to rnu")
    request = me.said
    me.tap(me.say("/jobs 1"), "Skip next")
    (card,) = me.edit(request, "remind me daily at 8am to run")
    assert "Next: Wed 6 Jan 08:00" in card.text


@pytest.mark.parametrize(("since", "due"), [("8pm", "5 20:00"), ("/timezone Tokyo", "5 18:00")])
def test_a_mended_typo_leaves_the_time_where_it_has_been_put_since(me, since, due):
    card = me.say("remind me tomorrow at 6pm to cal Mum")
    request = me.said
    me.say(since, reply_to=card)
    me.edit(request, "remind me tomorrow at 6pm to call Mum")
    assert me.texts_at(due) == ["⏰ call Mum"]


@pytest.mark.parametrize("when", ["at 6pm", "at 6"])
def test_a_typo_mended_through_the_model_leaves_the_time_too(with_model, when):
    me, model = with_model, with_model.world.model
    for words in ("cal Mum", "call Mum"):
        model.on(f"to {words}", call("cron", action="add", message=words, when=when, verbatim=True), "")
    card = me.say(f"remind me {when} to cal Mum")
    request = me.said
    me.say("8pm", reply_to=card)
    me.edit(request, f"remind me {when} to call Mum")
    assert me.texts_at("4 20:00") == ["⏰ call Mum"]


def test_mending_a_tasks_verb_leaves_its_time_too(with_model):
    me, model = with_model, with_model.world.model
    for words in ("sumarise the news", "summarise the news"):
        model.on(words, call("cron", action="add", message=words, when="every day at 8am"), "")
    card = me.say("every day at 8am sumarise the news")
    request = me.said
    me.say("11am", reply_to=card)
    (card,) = me.edit(request, "every day at 8am summarise the news")
    assert card.text.startswith("🤖 #1 summarise the news\nEvery day at 11:00")


def test_a_new_time_in_an_unclear_request_is_asked_about_again(me):
    question = me.say("remind me on 3/4 at 5pm to run")
    request = me.said
    me.tap(question, "Sat 3 Apr 2027")
    (question,) = me.edit(request, "remind me on 3/4 at 6pm to run")
    assert rule(me.tap(question, "Sat 3 Apr 2027")[0]) == "Sat 3 Apr 2027 at 18:00, Berlin time."


def test_an_edit_back_to_the_first_time_moves_the_job_back(me):
    me.say("remind me at 5pm to run")
    for clock in ("6pm", "5pm"):
        me.edit(me.said, f"remind me at {clock} to run")
    assert me.texts_at("4 17:00") == ["⏰ run"]


def test_an_edit_keeps_the_time_that_was_given_as_an_answer(me):
    me.say("remind me to buy mlk")
    request = me.said
    me.say("5pm")
    me.edit(request, "remind me to buy milk")
    assert me.texts_at("4 17:00") == ["⏰ buy milk"]


def test_an_edit_withdraws_the_question_about_the_old_words(me):
    question = me.say("remind me to buy mlk")
    me.edit(me.said, "remind me to buy milk at 5pm")
    assert me.tap(question, "In 1 hour") == []
    assert me.texts_at("4 17:00") == ["⏰ buy milk"]


def test_an_edit_to_a_past_time_leaves_the_job(me):
    me.say("remind me at 5pm to buy milk")
    me.at("4 12:00")
    (refusal,) = me.edit(me.said, "remind me at 11am to buy milk")
    assert "has already passed" in refusal.text
    assert me.texts_at("4 17:00") == ["⏰ buy milk"]


def test_an_edit_after_delivery_never_sends_it_again(me):
    me.say("remind me at 11am to buy mlk")
    me.at("4 11:00")
    assert me.edit(me.said, "remind me at 11am to buy milk") == []
    (notice,) = me.edit(me.said, "remind me at 11pm to buy milk")
    assert "the edit changed nothing" in notice.text
    assert me.at("4 23:00") == []


@pytest.mark.parametrize("queued", [False, True], ids=["after its turn", "during its turn"])
def test_an_edit_changes_the_job_that_the_model_made(with_model, queued):
    me, model = with_model, with_model.world.model
    first = Held(
        call("cron", action="add", message="stamps", when="tomorrow at 8am", verbatim=True), not queued
    )
    model.on("at 8am", first, "")
    model.on("at 11am", call("cron", action="add", message="stamps", when="tomorrow 11am", verbatim=True), "")
    request = me.telegram.say(7, "remind me tomorrow at 8am about stamps")
    model.wait("at 8am")
    if not queued:
        me.world.settle()
    me.telegram.edit(request, "remind me tomorrow at 11am about stamps")
    if queued:
        me.world.until(lambda: len(me.world.sql("SELECT id FROM turns")) == 2)
        first.release()
    me.telegram.wait(7, "Changed to match your edit.")
    assert me.texts_at("5 11:00") == ["⏰ stamps"]


# Voice


def test_a_voice_note_is_shown_and_handled_as_text(with_model):
    with_model.say("/remind stretch")
    heard, card = with_model.hear(lambda: with_model.telegram.voice(7, "Tomorrow at 6 p.m."))
    assert (heard.text, rule(card)) == ("🎤 Tomorrow at 6 p.m.", "Tue 5 Jan 2027 at 18:00, Berlin time.")


def test_a_provider_that_cannot_transcribe_is_named_as_the_cause(with_model):
    with_model.world.model.transcription = Failure(404)
    (answer,) = with_model.hear(lambda: with_model.telegram.voice(7, "hello"))
    assert "could not transcribe" in answer.text


def test_a_voice_note_with_no_model_asks_for_text(me):
    (answer,) = me.hear(lambda: me.telegram.voice(7, "hello"))
    assert answer.text.endswith("Please type it, or tell me when to bring it back.")


def test_words_that_call_something_off_schedule_nothing(world):
    me = Talk(world.without_model().start(at=MONDAY))
    me.say("remind me to eat")
    assert me.say("/cancel").text == "OK, never mind. Nothing was scheduled or changed."
    assert me.say("/cancel").text == "There is no open question to cancel. To delete a job, use /jobs."
    assert me.say("5pm").text.startswith("Shall I remind you?\nI read it as: Reminder.")
    assert me.say("cancel my reminder at 5pm").text.endswith("/jobs lists and deletes them.")
    assert not world.sql("SELECT id FROM jobs")
