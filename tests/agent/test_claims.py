"""No false confirmations, and no corrections of what is true."""

import pytest

from tests.agent.conftest import cron
from tests.standins.model import Failure


@pytest.mark.parametrize(
    "words",
    ["Sure, I'll remind you at 6pm!", "Your reminder has been set.", "Reminder set! Shall I add another?"],
)
def test_a_false_confirmation_gives_way_to_the_readers_offer(chat, words):
    [offer] = chat.say("remind me at 6pm to call Mum", words).replies
    assert offer.text.startswith("Nothing was scheduled.\nI read it as: call Mum. Mon 8 Mar 2027 at 18:00")
    chat.press(offer, "Schedule")
    assert chat.jobs == ["call Mum"]
    assert words not in chat.say("hello", "Hi.").requests[0].text


def test_a_false_confirmation_of_a_bare_entry_gives_way_too(chat):
    [offer] = chat.say("Every Wednesday at 6:15pm: choir", "Scheduled. [choir]").replies
    assert offer.text.startswith("Nothing was scheduled.\nI read it as: choir. Every Wednesday at 18:15")


@pytest.mark.parametrize(
    ("job", "message", "is_added"),
    [
        ("take the pill", "tomorrow skip the pill", False),
        ("выпить таблетку", "завтра пропусти таблетку", False),
        ("go to the gym", "tomorrow cancel the gym contract", True),
    ],
)
def test_an_order_about_a_job_does_not_become_a_new_job(chat, job, message, is_added):
    chat.add(job, verbatim=True)
    turn = chat.say(message, cron("add", message="do that", when="tomorrow", verbatim=True), "All set.")
    assert len(chat.jobs) == 1 + is_added
    assert is_added or turn.texts[-1].startswith("Nothing was changed.")


@pytest.mark.parametrize("failure", ["Sure, I'll do that!", Failure(401)], ids=["no call", "no model"])
@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("every Friday at 4pm write me a haiku", "task"),
        ("cada lunes a las 7:15 dame una frase motivadora", "task"),
        ("every Friday at 4pm remind me to write a haiku", "reminder"),
    ],
)
def test_work_that_the_model_failed_to_schedule_does_not_become_a_reminder(chat, failure, message, kind):
    reply = chat.say(message, failure).replies[-1]
    if not chat.jobs:
        chat.press(reply, reply.buttons[0])
    assert chat.column("kind") == [kind]


@pytest.mark.parametrize(
    ("message", "words", "correction"),
    [
        ("remind me at 6pm to call Mum", "Done! Anything else?", "Nothing was scheduled."),
        ("remind me at 6pm to call Mum", "Wird gemacht.", "Nothing was scheduled."),
        ("the stars, every hour", "I'll check them hourly.", "Nothing was scheduled"),
        ("eggs, how long", "[Scheduled] Boil them for 10 minutes.", "Nothing was scheduled or changed"),
        ("yes please", "I'll remind you at 5.", "Nothing was scheduled or changed"),
        ("cancel my pill reminder", "Done.", "Nothing was changed."),
        ("cancel my pill reminder", "I've cancelled your reminder.", "Nothing was changed."),
        ("move it to 10", "Moved to 10.", "Nothing was changed."),
    ],
)
def test_what_was_not_done_is_said_to_be_not_done(chat, message, words, correction):
    chat.add("take my pill", verbatim=True)
    assert chat.say(message, words).texts[-1].startswith(correction)


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("actually make it 8pm", "Done, I've moved it to 8pm."),
        ("7pm instead", "It's changed."),
        ("never mind, cancel it", "Cancelled."),
        ("sorry, late: I finished the API", "I've added that to the digest."),
    ],
)
def test_a_false_change_is_corrected_when_the_talk_has_moved_on_from_the_card(chat, message, words):
    chat.add("take my pill", verbatim=True)
    chat.say("hello", "Hi.")
    assert chat.say(message, words).texts[-1].startswith("Nothing was scheduled or changed just now.")


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("remind me to call Mum", "When?"),
        ("remove the adjectives", "Removed: a dog sat."),
        ("remind me to call Mum", "Sure, I'll remind you. At what time?"),
        ("remind me what the capital of France is", "Paris."),
        ("is my pill reminder set?", "Yes, your reminder is set for 08:00."),
        ("thanks!", "I'll remind you at 8."),
        ("perfect, thanks a lot!", "I'll remind you at 8."),
        ("can you confirm that it is set?", "Yes, your reminder is set."),
        ("how do I set an alarm on my phone?", "Open Clock, tap +, and your alarm is set."),
        ("I ran 5k at 6am yesterday", "Well done."),
        ("what should I eat every day?", "I'll keep it short: greens."),
        ("make it shorter", "Greens."),
        ("delete the second paragraph", "Here it is without."),
        ("cancel my reminder", "Which one?"),
    ],
)
def test_true_answers_and_ordinary_chat_pass_untouched(chat, message, words):
    chat.add("take my pill", verbatim=True)
    assert chat.say(message, words).texts == [words]


def test_a_reminder_said_to_be_set_in_a_chat_with_none_is_corrected(chat):
    turn = chat.say("is my reminder set?", "Yes, your reminder is set.")
    assert turn.texts[-1].startswith("Nothing was scheduled")


def test_a_true_confirmation_follows_the_card(chat):
    add = cron("add", message="call Mum", when="at 6pm", verbatim=True)
    turn = chat.say("Mum, 6pm, please", cron("add", message="call Mum", cron_expr="x"), add, "Set!")
    assert turn.texts[1:] == ["Set!"]
    assert chat.jobs == ["call Mum"]


def test_with_the_model_down_the_reader_sets_the_reminder(chat):
    [card] = chat.say("remind me at 6pm to call Mum", 400).texts
    assert card.startswith("⏰ #1 call Mum\nMon 8 Mar 2027 at 18:00")
    assert "Set as a plain reminder" in card


def test_a_failure_after_a_change_says_how_far_it_got(chat):
    turn = chat.say("do both", cron("add", message="brew", when="at 6pm"), 400)
    assert turn.texts[1].endswith("What is shown above was done, and nothing else.")


def test_a_request_to_move_a_job_makes_no_second_one(chat):
    chat.add("take my pill", verbatim=True)
    turn = chat.say("move my pill reminder to 9am", cron("add", message="move pill", when="9am"), "Done.")
    assert "Use action update, with job_id 1" in turn.results[0]
    assert turn.texts[-1].startswith("Nothing was changed.") and chat.jobs == ["take my pill"]


def test_a_question_about_jobs_adds_none_without_a_tap(chat):
    turn = chat.say("what reminders do I have?", cron("add", message="pill", when="daily at 8am"))
    assert turn.asks_for_a_tap and chat.jobs == []


def test_a_parroted_note_from_the_history_is_no_answer(chat):
    [answer] = chat.say("hello", "(The cards showed it all.)").texts
    assert answer.startswith("I couldn't answer")
