"""What people say of their reminders in passing is understood without a model."""

import time

import pytest

from tests.standins.chats import wire_file
from tests.standins.telegram import SUPERGROUP
from tests.talk import MONDAY, Talk, rule


@pytest.fixture
def talk(world):
    world.without_model()
    return Talk(world.start(at=MONDAY))


def test_questions_about_the_day_are_answered_in_every_language(talk):
    talk.say("remind me at 5pm to buy milk")
    talk.say("remind me tomorrow at 8am to take my pill")
    today = ["what's on today?", "what did I not get done?", "was steht heute an?", "¿qué tengo hoy?"]
    today += ["что я не сделал?", "还有什么没做", "¿qué me falta por hacer?", "was ist noch offen?"]
    tomorrow = ["what do I have tomorrow", "o que tenho amanhã?", "что у меня завтра?", "明天有什么安排？"]
    shown = {text: talk.say(text).text for text in today + tomorrow}
    assert [text for text, said in shown.items() if "17:00 buy milk" in said] == today
    assert [text for text, said in shown.items() if "08:00 take my pill" in said] == tomorrow
    assert talk.say("did I take my pill?").text.startswith("⏰ #2")
    assert talk.say("list my reminders").text.count("⏰") == 2
    assert talk.say("what is the capital of Peru?").text.startswith("I have no model")


def test_a_job_is_moved_by_its_name(talk):
    talk.say("remind me Mondays at 7am to go to the gym")
    assert rule(talk.say("move the gym to 8am")).startswith("Every Monday at 08:00")
    assert talk.say("move the car to 5pm").text.startswith("Shall I remind you?")


def test_a_reminder_is_done_by_its_name_or_under_its_card(talk):
    talk.say("remind me at 11am to buy milk")
    talk.say("remind me at 5pm to call the bank")
    card = talk.say("remind me at 6pm to feed the cat")
    [milk] = talk.at("4 11:00")
    talk.say("not done with the milk")
    assert "Done" not in milk.text
    assert talk.say("done with the milk").text == "✓ #1 buy milk"
    assert milk.text.endswith("✓ Done")
    bank = talk.say("mark call the bank as done")
    talk.say("done", reply_to=card)
    talk.tap(bank, "Undo")
    assert [text.splitlines()[0] for text in talk.texts_at("4 18:00")] == ["⏰ call the bank"]


def test_a_time_straight_after_a_reminder_snoozes_it(talk):
    talk.say("remind me at 11am to buy milk")
    talk.at("4 11:00")
    talk.say("at 2pm")
    assert talk.texts_at("4 14:00") == ["⏰ buy milk"]


def test_a_pill_that_was_taken_is_not_asked_for_again_when_it_is_moved(talk):
    card = talk.say("remind me every day at 11am to take my pill")
    talk.tap(talk.at("4 11:00")[0], "Done")
    assert "Next: Tue 5 Jan 12:00" in talk.say("at noon", reply_to=card).text


def test_a_tasks_last_word_is_not_taken_for_a_part_of_until(talk):
    assert talk.say("remind me at 11pm to lock up until I do it").text.startswith("⏰ #1 lock up\n")


def test_a_caption_with_no_time_is_asked_about_and_a_retyped_note_is_not_enclosed(talk):
    talk.say("", caption="parking spot", **wire_file("photo", "p"))
    card = talk.say("at 6pm")
    assert card.text.startswith("⏰ #1 parking spot") and "📎" in card.text
    talk.say("", **wire_file("voice", "v"))
    assert "📎" not in talk.say("remind me to call Tom at 4pm").text


def test_an_offer_is_answered_in_words(talk):
    for number, yes in enumerate(["yes", "да", "ja bitte", "好的", "sí"], 1):
        talk.say("dentist on Friday at 2pm")
        assert talk.say(yes).text.startswith(f"⏰ #{number} dentist")
    talk.say("haircut on Friday at 4pm")
    assert talk.say("no").text.startswith("OK, never mind.")
    talk.say("haircut on Friday at 4pm")
    talk.say("/jobs")
    assert talk.say_all("ok") == []


def test_an_order_straight_after_a_card_is_about_its_job(talk):
    talk.say("remind me every day at 8am to stretch")
    assert "Paused until Thu 7 Jan" in talk.say("pause until Thursday").text
    assert talk.say("delete it").text == "🗑 Removed #1 stretch"


def test_skipping_a_weekday_is_for_once_unless_it_is_for_every_week(talk):
    card = talk.say("remind me every day at 8am to stretch")
    for words in ["skip Friday", "跳过周五"]:
        once = talk.say(words, reply_to=card)
        assert rule(once).startswith("Every day") and "Not on Fri 8 Jan" in once.text
    assert rule(talk.say("skip weekends", reply_to=card)).startswith("Weekdays")


def test_asking_to_be_reminded_again_snoozes_but_a_timer_does_not(talk):
    talk.say("remind me at 11am to buy milk")
    talk.at("4 11:00")
    talk.say("半小时后再提醒我")
    assert [text.splitlines()[0] for text in talk.texts_at("4 11:31")] == ["⏰ buy milk"]
    assert talk.say("set a timer for 10 minutes").text.startswith("⏰ #3")


def test_a_short_russian_name_is_found_in_another_case(talk):
    talk.say("напомни завтра в 9 утра позвонить маме")
    assert talk.say("удали напоминание про маму").text.startswith("🗑")


def test_moving_a_job_in_a_group_edits_its_card(talk):
    group = Talk(talk.world, SUPERGROUP)
    card = group.say("/remind us every Friday at 4pm to fill in timesheets")
    note = group.say("5pm", reply_to=card)
    assert "17:00" in rule(card) and "17:00" in note.text and not note.buttons
    group.say("6pm", reply_to=note)
    assert "18:00" in rule(card) and "17:00" in note.text


def test_yes_moves_the_jobs_to_a_new_zone_but_erases_nothing(talk):
    talk.say("remind me every day at 8am to stretch")
    talk.say("/timezone Tokyo")
    assert "08:00, Tokyo time" in talk.say("yes").text
    talk.say("/forget")
    talk.say("yes")
    assert "stretch" in talk.say("/jobs").text


def test_an_appointment_is_moved_with_its_earlier_alert(talk):
    card = talk.say("remind me Friday at 3pm and 1 hour before about the dentist")
    for words, times in [
        ("Thursday", "Thu 7 Jan 14:00, Thu 7 Jan 15:00"),
        ("5pm", "Thu 7 Jan 16:00, Thu 7 Jan 17:00"),
        ("30 minutes later", "Thu 7 Jan 16:30, Thu 7 Jan 17:30"),
    ]:
        assert f"Next: {times}" in talk.say(words, reply_to=card).text
    assert rule(talk.say("today at 10:30am", reply_to=card)) == "Mon 4 Jan 2027 at 10:30, Berlin time."


def test_a_lead_time_counts_from_the_time_in_a_forward(talk):
    origin = {"type": "hidden_user", "sender_user_name": "Jo", "date": int(time.time())}
    talk.say("The webinar is tomorrow at 18:00", forward_origin=origin)
    assert talk.say("yes").text.startswith("I can't read that as a time")
    card = talk.say("30 min before")
    assert rule(card) == "Tue 5 Jan 2027 at 17:30, Berlin time." and "webinar" in card.text


def test_a_refused_move_can_be_tried_again_under_the_refusal(talk):
    card = talk.say("remind me every day at 8am to stretch")
    refusal = talk.say("20 March", reply_to=card)
    assert refusal.text.startswith("#1 repeats")
    assert rule(talk.say("9am", reply_to=refusal)).startswith("Every day at 09:00")


def test_yes_takes_time_off_and_new_words(talk):
    card = talk.say("remind me every day at 8am to stretch")
    talk.say("go for a walk", reply_to=card)
    assert talk.say("yes").text.startswith("⏰ #1 go for a walk")
    talk.say("I'm on holiday from 10 to 20 January")
    assert "Not from Sun 10 Jan to Wed 20 Jan" in talk.say("ok").text
    assert "Not from" not in talk.say("undo").text
