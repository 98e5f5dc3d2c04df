"""The reader and the model check each other."""

import pytest

from tests.agent.conftest import cron
from tests.standins.model import Reply, call


def reminder(message, when=None, **more):
    return cron("add", message=message, when=when, verbatim=True, **more)


# Every word counts


@pytest.mark.parametrize(
    ("when", "named"),
    [
        ("Mondays at 6am, unless it is a bank holiday", "holiday"),
        ("the 3rd day of the 5th lunar month", "lunar"),
        ("jeudi à 16:00", "jeudi"),
        ("tomorrow at 9am weather permitting", "permitting"),
    ],
)
@pytest.mark.parametrize("action", ["add", "update"])
def test_a_word_of_when_that_cannot_be_used_is_named_and_nothing_is_stored(chat, action, when, named):
    chat.add("brew", verbatim=True)
    before = chat.column("next_at")
    job_id = 1 if action == "update" else None
    [result] = chat.say("do it", cron(action, job_id=job_id, message="steep", when=when), "Sorry.").results
    assert result.startswith("Error") and named in result
    assert chat.column("next_at") == before


def test_a_reading_that_left_words_over_does_not_replace_the_models_schedule(chat):
    add = reminder("water the cress", cron_expr="0 7 2-30/2 * *")
    [card] = chat.say("remind me at 7am on even-numbered dates to water the cress", add).texts
    assert "Next: Wed 10 Mar 07:00, Fri 12 Mar 07:00" in card and "went by your words" not in card


def test_an_exception_in_the_sentence_does_not_turn_the_models_schedule_round(chat):
    add = reminder("feed the hens", cron_expr="0 6 * * 0,1,3-6")
    [card] = chat.say("remind me daily at 6am but skip Tuesday to feed the hens", add).texts
    assert "Next: Wed 10 Mar 06:00, Thu 11 Mar 06:00" in card


# The other reading is one tap away


@pytest.mark.parametrize(
    ("sentence", "when", "stored", "label", "other"),
    [
        ("tomorrow at 6pm", "tomorrow at 7pm", "Tue 9 Mar 2027 at 18:00", "19:00", "Tue 9 Mar 2027 at 19:00"),
        ("at 6am", "Friday at 6am", "Fri 12 Mar 2027 at 06:00", "Tue 9 Mar", "Tue 9 Mar 2027 at 06:00"),
        ("tomorrow at 6", "tomorrow at 6am", "Tue 9 Mar 2027 at 06:00", "18:00", "Tue 9 Mar 2027 at 18:00"),
        ("tomorrow at 6", "tomorrow at 6", "Tue 9 Mar 2027 at 18:00", "06:00", "Tue 9 Mar 2027 at 06:00"),
    ],
    ids=["the reader's stands", "the model's stands", "the model settles a guess", "both guess"],
)
def test_the_reading_that_was_not_stored_is_offered(chat, sentence, when, stored, label, other):
    [card] = chat.say(f"remind me {sentence} to set off", reminder("set off", when)).replies
    assert stored in card.text and len(card.buttons) == 2
    chat.press(card, label)
    assert other in card.text and chat.jobs == ["set off"]


def test_a_time_that_is_neither_half_of_the_day_gives_way_to_the_sentence(chat):
    [card] = chat.say("remind me tomorrow at 6 to set off", reminder("set off", "today at 3pm")).replies
    assert "Tue 9 Mar 2027 at 18:00" in card.text
    chat.press(card, "06:00")
    assert "Tue 9 Mar 2027 at 06:00" in card.text


@pytest.mark.parametrize(
    ("when", "stored", "offered"),
    [("tomorrow", "Thu 11 Mar 2027 at 15:40", "Tue 9 Mar 09:00"), ("Thursday at 2pm", "14:00", "15:40")],
    ids=["no clock time", "a warning"],
)
@pytest.mark.parametrize("event", ["vet, Thursday at 3:40pm", "the vet is on Thursday at 3:40pm"])
def test_an_events_own_time_is_stored_or_offered(chat, event, when, stored, offered):
    card = chat.say(event, cron("add", message="vet", when=when)).replies[0]
    assert stored in card.text
    assert offered in card.buttons[0]


def test_a_move_to_another_time_than_was_said_offers_that_one(chat):
    chat.add("take my pill", verbatim=True)
    [card] = chat.say("move it to 10am", cron("update", job_id=1, when="11am")).replies
    assert "Every day at 11:00" in card.text
    chat.press(card, "10:00")
    assert "Every day at 10:00" in card.text


@pytest.mark.parametrize("at", ["2027-03-09T18:00", "2023-03-09T18:00"], ids=["the same", "in the past"])
def test_no_other_reading_is_offered_where_there_is_none(chat, at):
    [card] = chat.say("remind me tomorrow at 6pm to set off", reminder("set off", at=at)).replies
    assert card.buttons == ["Undo"]


# No time is made up


@pytest.mark.parametrize(
    "add",
    [
        reminder("oil the hinges", "tomorrow at 9am"),
        cron("add", message="oil", every_seconds=86400),
        reminder("oil"),
    ],
    ids=["a reminder", "a task", "no time"],
)
def test_a_request_with_no_time_is_asked_about(chat, add):
    chat.say("remind me at 6pm to oil the chain", reminder("oil the chain", "6pm"))
    chat.say("the match is on Friday at 8pm", "Enjoy it.")
    turn = chat.say("remind me to oil the hinges", add, "Done!")
    assert turn.texts == ["When?"] and len(turn.requests) == 1
    assert chat.jobs == ["oil the chain"]
    assert chat.say("Saturday at 10am").texts[0].startswith("⏰ #2 oil the hinges\nSat 13 Mar 2027 at 10:00")


@pytest.mark.parametrize(
    ("before", "request_"),
    [
        (["the match is on Friday at 8pm", "Enjoy it."], "remind me about the match"),
        (["when is kick-off?", "On Friday at 8pm."], "remind me of that"),
        (
            ["note it", call("memory", action="remember", fact="Choir is Friday at 8pm")],
            "remind me about choir",
        ),
    ],
    ids=["the person's words", "the model's answer", "a remembered fact"],
)
def test_a_time_that_the_conversation_gives_is_not_asked_for(chat, before, request_):
    chat.say(*before)
    assert "Fri 12 Mar 2027 at 20:00" in chat.say(request_, reminder("go", "Friday at 8pm")).texts[0]


def test_the_model_chooses_how_often_to_look_for_a_condition(chat):
    add = cron("add", message="see if the boots are back", every_seconds=3600)
    assert chat.say("notify me if the boots are back in stock", add).texts[0].startswith("🤖 #1")


# The turn ends at the card

MEDDLING = [cron("run", job_id=1), call("memory", action="remember", fact="has a reminder"), "All set!"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("remind me at 6pm to ring my sister", reminder("Give her a call", "6pm")),
        ("remind me at 6pm to buy salt and pepper", reminder("Buy salt and pepper", "6pm")),
        (
            "summarise the news every morning at 7am",
            cron("add", message="Summarise the news", when="daily at 7am"),
        ),
        ("remind me tomorrow to ring my sister", reminder("ring my sister", "tomorrow at 11am")),
        ("remind me at 6pm to book a table for Friday", reminder("book a table for Friday", "6pm")),
        ("please pause the pill", cron("pause", job_id=1)),
        ("move it to 9am", cron("update", job_id=1, when="9am")),
        ("remember that I am vegan", call("memory", action="remember", fact="The user is vegan")),
    ],
)
def test_a_plain_request_costs_one_model_call(chat, text, first):
    chat.add("take my pill", verbatim=True)
    turn = chat.say(text, first, *MEDDLING)
    assert (len(turn.requests), len(turn.replies)) == (1, 1)
    assert text in chat.say("hello", "Hi.").requests[0].text


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("remind me at 6pm to ring Gran. What could I give her?", reminder("ring Gran", "6pm")),
        ("remind me at 6pm to ring Gran and list my jobs", reminder("ring Gran", "6pm")),
        ("pause the pill and the iron tablets", cron("pause", job_id=1)),
        ("pause my pill reminders", cron("pause", job_id=1)),
        ("remember that I am vegan and suggest a dinner", call("memory", action="remember", fact="is vegan")),
    ],
)
def test_a_turn_goes_on_while_part_of_the_message_may_be_unanswered(chat, text, first):
    chat.add("take my pill", verbatim=True)
    chat.add("order a pill box" if "reminders" in text else "iron tablets", verbatim=True)
    assert chat.say(text, first, "Here is the rest.").texts[-1] == "Here is the rest."


def test_a_change_that_is_made_again_is_not_carried_out_and_ends_the_turn(chat):
    chat.add("take my pill", verbatim=True)
    skip = cron("skip", job_id=1)
    turn = chat.say("not tomorrow", skip, cron("list"), skip, skip, skip)
    assert (len(turn.requests), len(turn.replies)) == (3, 1)
    assert chat.column("status", "runs") == ["skipped"]


def test_a_model_that_goes_round_in_circles_gives_way_to_the_reader(chat):
    turn = chat.say("remind me at 6pm to ring Gran", *[cron("list")] * 8)
    assert len(turn.requests) == 2 and chat.jobs == ["ring Gran"]


def test_looking_again_after_a_change_or_a_failed_fetch_is_no_repetition(chat, site):
    chat.add("take my pill", verbatim=True)
    assert chat.say("tidy up", cron("list"), cron("remove", job_id=1), cron("list"), "None left.").texts[
        1:
    ] == ["None left."]
    fetch = call("fetch", url=f"{site.url}/missing")
    assert chat.say("read it", fetch, fetch, "It is gone.").texts == ["It is gone."]


def test_a_report_beside_a_repeated_call_is_delivered(chat):
    note = {"note": "9"}
    script = call("keep_note", **note), Reply("Now 9 €.", [call("keep_note", **note)]), "Noted."
    assert chat.run(chat.add("watch"), *script).texts == ["Now 9 €."]


# Reminder or task


@pytest.mark.parametrize(
    ("text", "verbatim", "opening"),
    [
        ("remind me daily at 9am to stretch", False, "⏰ #1 stretch\n"),
        ("remind me daily at 9am to check the greenhouse", False, "⏰ #1 check the greenhouse\n"),
        ("daily at 9am, summarise the front page", True, "🤖 #1 The model's words\n"),
        ("send me a haiku daily at 9am", True, "🤖 #1 The model's words\n"),
        ("check the stars of our repository daily at 9am and report", True, "🤖 #1 The model's words\n"),
        ("remind me daily at 9am to stretch, in different words each time", False, "🤖"),
        ("remind me daily at 9am of the forecast", False, "🤖"),
        ("remind me daily at 9am to summarise a chapter", False, "⏰ #1 summarise a chapter\n"),
        ("remind me daily at 9am how many stars we have", False, "🤖"),
        ("daily at 9am fetch the eggs", True, "⏰"),
        ("daily at 9am check the greenhouse", True, "⏰"),
        ("daily at 9am check the greenhouse", False, "🤖"),
    ],
)
def test_the_sentence_settles_the_kind_of_job_where_it_is_clear(chat, text, verbatim, opening):
    add = cron("add", message="The model's words", when="daily at 9am", verbatim=verbatim)
    assert chat.say(text, add).texts[0].startswith(opening)


def test_what_comes_beside_a_call_that_answers_the_whole_message_waits_for_a_tap(chat):
    turn = chat.say("remind me at 6pm to ring Gran", [reminder("ring Gran", "6pm"), cron("run", job_id=1)])
    assert turn.texts[1:] == ["Run #1 ring Gran?"]


@pytest.mark.parametrize("action", ["run", "done", "pause", "remove"])
def test_a_job_is_not_run_or_ended_unasked_by_the_turn_that_added_it(chat, action):
    turn = chat.say("Gran, 6pm, once work is done", reminder("ring Gran", "6pm"), cron(action, job_id=1))
    assert turn.replies[1].buttons == ["Confirm", "Cancel"]
    assert chat.jobs == ["ring Gran"]


def test_a_move_that_names_no_jobs_words_does_not_become_a_new_job(chat):
    chat.add("take my pill", verbatim=True)
    turn = chat.say("move my medicine reminder to 8:40am", reminder("medicine", "8:40am"))
    assert "job_id 1" in turn.results[0]
    assert chat.jobs == ["take my pill"]


@pytest.mark.parametrize(
    "question", ["do I have any reminders tomorrow?", "tenho algum lembrete pra amanhã?"]
)
def test_a_question_about_a_days_jobs_adds_none_without_a_tap(chat, question):
    assert chat.say(question, reminder("reminders", "tomorrow")).asks_for_a_tap
    assert chat.jobs == []


def test_a_request_for_a_reminder_does_not_become_a_fact(chat):
    chat.say("remind me to water the lemon tree", call("memory", action="remember", fact="lemon tree"))
    assert chat.say("/memory").texts[0].startswith("I remember nothing")


@pytest.mark.parametrize("action", ["run", "pause", "remove"])
def test_a_question_about_jobs_changes_none_without_a_tap(chat, action):
    chat.add("take my pill", verbatim=True)
    said = chat.say("quais lembretes eu tenho?", cron(action, job_id="1"), "OK")
    assert "Confirm" in said.replies[0].buttons
    assert chat.column("state") == ["active"]
