"""Anything can be a reminder: files, albums, links and forwards come back as themselves."""

import time
from datetime import datetime

import pytest

from tests.command import records
from tests.standins.chats import FILE_KINDS, wire_file
from tests.standins.model import call
from tests.standins.refusals import bad_request
from tests.talk import MONDAY, Talk, rule

ASKED = "When shall I remind you of this?"


def forwarded(at="2027-01-03T20:00+01:00"):
    date = int(datetime.fromisoformat(at).timestamp())
    return {"forward_origin": {"type": "hidden_user", "date": date, "sender_user_name": "Landlord"}}


def files_in(messages):
    found = [message.extra[kind] for message in messages for kind in FILE_KINDS if kind in message.extra]
    return [(each[0] if isinstance(each, list) else each)["file_id"] for each in found]


@pytest.fixture
def talk(world):
    world.without_model()
    return Talk(world.start(at=MONDAY))


def test_every_kind_of_file_comes_back_after_its_message_is_deleted(talk):
    for kind in FILE_KINDS:
        question = talk.say("", **wire_file(kind, f"my-{kind}"))
        talk.telegram.delete(talk.said)
        talk.tap(question, "Tomorrow")
    assert files_in(talk.at("5 09:00")) == [f"my-{kind}" for kind in FILE_KINDS]
    assert not talk.telegram.refused


def test_a_captioned_photo_is_one_message_through_nudge_snooze_and_done(talk):
    talk.say("", caption="remind me at 11am to pay this until I do it", **wire_file("photo", "bill"))
    [first] = talk.at("4 11:00")
    [nudge] = talk.at("4 11:15")
    talk.tap(nudge, "1 h")
    assert "💤" in nudge.text
    [back] = talk.at("4 12:20")
    assert files_in([first, nudge, back]) == ["bill"] * 3
    assert back.text.startswith("⏰ pay this\nLate")
    talk.tap(back, "Done")
    assert (back.text, back.buttons) == ("⏰ pay this\n✓ Done", ["Undo"])
    assert not {first.id, nudge.id} & set(talk.telegram.chat(7).messages)
    assert not talk.telegram.refused


@pytest.mark.parametrize("captioned", [0, 11, None])
def test_an_album_is_one_reminder(talk, captioned):
    said = []
    for place in range(12):
        caption = "remind me about this tomorrow at 9am" if place == captioned else ""
        said += talk.say_all("", caption=caption, media_group_id="a", **wire_file("photo", f"p{place}"))
    if captioned is None:
        assert [each.text for each in said] == [ASKED]
        talk.say("tomorrow at 9am")
    *album, reminder = talk.at("5 09:00")
    assert files_in(album) == [f"p{place}" for place in range(12)]
    talk.tap(reminder, "Done")
    assert reminder.text == "⏰ Photo\n✓ Done"
    assert not talk.telegram.refused


def test_a_burst_of_forwards_gets_one_question_and_keeps_its_lines(talk):
    now = time.time()
    assert talk.say("The key:\nunder the mat", date=now, **forwarded()).text == ASKED
    assert talk.say_all("", caption="Here", date=now, **wire_file("photo", "mat"), **forwarded()) == []
    talk.say("remind me tomorrow at 9am to fetch it")
    [reminder] = talk.at("5 09:00")
    assert reminder.text == "⏰ fetch it\n“The key:\nunder the mat”\n“Here”"
    assert files_in([reminder]) == ["mat"]


def test_tomorrow_in_a_forward_counts_from_its_own_date(talk):
    question = talk.say("The plumber comes tomorrow at 4pm", **forwarded())
    [card] = talk.tap(question, question.buttons[0])
    assert rule(card).startswith("Mon 4 Jan 2027 at 16:00")


@pytest.mark.parametrize("comment", ["remind me about this tomorrow at 9am", "tomorrow at 9am"])
def test_a_comment_is_the_request_for_what_is_forwarded_with_it(talk, comment):
    def send():
        with talk.telegram.changed:
            talk.telegram.say(7, comment)
            talk.telegram.say(7, "Rent is due", **forwarded())
            talk.telegram.say(7, "", **wire_file("document", "invoice"), **forwarded())

    talk.hear(send)
    [reminder] = talk.at("5 09:00")
    assert (reminder.text, files_in([reminder])) == ("⏰ “Rent is due”", ["invoice"])


def test_what_is_sent_before_an_unrelated_request_is_left_out_of_it(talk):
    talk.say("https://example.org/recipe")
    talk.at("4 10:30")
    talk.say("remind me at 11am to call Bob")
    assert talk.texts_at("4 11:00") == ["⏰ call Bob"]


def test_editing_the_time_keeps_the_link(talk):
    talk.say("https://example.org/recipe")
    talk.say("at 5pm")
    talk.edit(talk.said, "at 6pm")
    assert talk.texts_at("4 18:00") == ["⏰ “https://example.org/recipe”"]


def test_a_long_caption_follows_its_file(talk):
    talk.say("", caption="word " * 200, **wire_file("video", "clip"), **forwarded())
    talk.say("/remind at 5pm", reply_to=talk.said)
    video, reminder = talk.at("4 17:00")
    assert files_in([video]) == ["clip"] and reminder.text.count("word") == 200
    talk.say("done", reply_to=video)
    assert reminder.buttons == ["Undo"]


def test_a_reminder_whose_file_is_refused_still_comes(talk):
    talk.say("", caption="remind me at 5pm to sign", **wire_file("photo", "lost"))
    talk.telegram.fail("sendPhoto", bad_request("wrong file identifier/HTTP URL specified"))
    [reminder] = talk.at("4 17:00")
    assert reminder.text == "⏰ sign\n📎 Telegram would not let me send the file again."
    assert "Done" in reminder.buttons


def test_in_a_group_a_reply_brings_another_members_file_back(talk):
    photo = talk.telegram.say(-100, "", caption="The plan", **wire_file("photo", "plan"))
    group = Talk(talk.world, -100)
    group.say("/remind at 5pm Berlin time", reply_to=photo)
    [reminder] = group.at("4 17:00")
    assert files_in([reminder]) == ["plan"] and reminder.text.endswith("“The plan”")


def test_forget_leaves_no_file_id(talk):
    talk.say("", caption="remind me every day at 5pm", **wire_file("photo", "secret"))
    talk.at("4 17:00")
    talk.say("", **wire_file("photo", "secret"))
    talk.tap(talk.say("/forget"), "Erase")
    for table in ("jobs", "runs", "deliveries", "questions"):
        assert "secret" not in str(talk.world.sql(f"SELECT * FROM {table}"))


def test_with_a_model_a_plain_caption_costs_no_call_and_its_answer_has_quick_times(world):
    talk = Talk(world.start(at=MONDAY))
    talk.say("", caption="remind me about this tomorrow at 9am", **wire_file("photo", "bill"))
    assert not world.model.requests
    answer = talk.say("The boiler man needs the key", **forwarded())
    assert answer.text == "Noted."
    talk.tap(answer, "Tomorrow")
    talk.say("", **wire_file("video", "clip"))
    talk.say("tomorrow at 9am")
    assert len(world.model.requests) == 1
    due = talk.at("5 09:00")
    assert [each.text for each in due] == ["⏰ Photo", "⏰ “The boiler man needs the key”", "⏰ Video"]
    assert files_in(due) == ["bill", "clip"]


def test_a_reminder_that_the_model_sets_keeps_the_photo(world):
    talk = Talk(world.start(at=MONDAY))
    world.model.on(
        "this starts", call("cron", action="add", message="the concert", when="at 5pm", verbatim=True), "Set."
    )
    said = talk.hear(lambda: talk.telegram.send_file(7, b"poster", "remind me when this starts"))
    talk.tap(said[0], "Confirm")
    [reminder] = talk.at("4 17:00")
    assert reminder.text == "⏰ the concert" and reminder.has_file


def test_a_forwarded_voice_note_comes_back_and_a_spoken_request_does_not(world):
    talk = Talk(world.start(at=MONDAY))
    talk.hear(lambda: talk.telegram.voice(7, "Ring me back", **forwarded()))
    talk.hear(lambda: talk.telegram.voice(7, "at 5pm"))
    [reminder] = talk.at("4 17:00")
    assert reminder.text == "⏰ “Ring me back”" and len(files_in([reminder])) == 1


def test_files_survive_an_export(talk):
    world = talk.world
    talk.say("", caption="remind me at 5pm", **wire_file("photo", "bill"))
    records(world, "export", "all.jsonl")
    world.stop()
    world.env["DATABASE_URL"] = f"sqlite:///{world.folder}/new.db"
    records(world, "import", "all.jsonl")
    assert files_in(talk.hear(lambda: world.start(at="2027-01-04T17:00+01:00"))) == ["bill"]


@pytest.mark.parametrize("has_model", [False, True])
def test_a_forward_does_not_answer_its_own_question(world, has_model):
    talk = Talk((world if has_model else world.without_model()).start(at=MONDAY))
    talk.say("tomorrow at 4pm", **forwarded())
    assert not world.sql("SELECT id FROM jobs")
    assert rule(talk.say("at noon")).startswith("Mon 4 Jan 2027 at 12:00")


def test_a_command_says_when_as_well_as_plain_words(talk):
    talk.say("Rent is due", **forwarded())
    talk.say("/remind at 5pm")
    assert talk.texts_at("4 17:00") == ["⏰ “Rent is due”"]


def test_about_this_is_no_part_of_the_text_in_any_language(talk):
    captions = [
        "напомни об этом завтра",
        "erinnere mich morgen daran",
        "recuérdame esto mañana",
        "me lembra disso amanhã",
        "明天提醒我这个",
    ]
    cards = [talk.say("", caption=caption, **wire_file("photo", "p")) for caption in captions]
    assert [card.text.splitlines()[0] for card in cards] == [f"⏰ #{n} Photo" for n in range(1, 6)]
