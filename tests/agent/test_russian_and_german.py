"""The guards hold for people who write in Russian or German."""

from types import SimpleNamespace

import pytest

from bot.dialogue.reading import named
from tests import talk
from tests.agent.conftest import cron

REQUESTS = ["напомни завтра в полседьмого вечера полить", "erinnere mich morgen Abend um halb sieben an Efeu"]


@pytest.mark.parametrize(
    ("message", "claim"),
    [
        (REQUESTS[0], "Хорошо, напомню завтра. Что-нибудь ещё?"),
        ("да, давай", "Готово, я поставил напоминание."),
        ("ага", "Напоминание на завтра создано!"),
        (REQUESTS[1], "Klar, ich erinnere dich morgen. Sonst noch etwas?"),
        ("ja bitte", "Ich habe die Erinnerung eingerichtet."),
        ("gerne", "Ich werde dich am 9. März daran erinnern."),
    ],
)
def test_a_false_confirmation_is_caught(chat, message, claim):
    assert chat.say(message, claim).texts[-1].startswith("Nothing was scheduled")


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("когда моё напоминание?", "Напоминание установлено на вечер."),
        ("ist meine Erinnerung aktiv?", "Ja, die Erinnerung ist gestellt."),
    ],
)
def test_a_true_answer_is_left_alone(chat, message, answer):
    chat.add("Efeu", verbatim=True)
    assert chat.say(message, answer).texts == [answer]


@pytest.mark.parametrize("message", REQUESTS)
def test_the_sentence_outranks_the_models_time(chat, message):
    [card] = chat.say(message, cron("add", message=message.split()[-1], at="2027-03-09T19:30")).texts
    assert "Tue 9 Mar 2027 at 18:30" in card


@pytest.mark.parametrize("when", ["по пятницам в половине седьмого вечера", "freitags um 18 Uhr 30"])
def test_the_tool_takes_the_time_untranslated(chat, when):
    assert "Every Friday at 18:30" in chat.add("Efeu", when=when).text


@pytest.mark.parametrize(
    ("request_", "done"),
    [
        ("напомни в 11 полить и повторяй каждые 10 мин", "готово"),
        ("erinnere mich um 11 an Efeu und nerv mich alle 10 Minuten", "erledigt"),
    ],
)
def test_done_stops_the_nudges(world, request_, done):
    me = talk.Talk(world.without_model().start(at=talk.MONDAY))
    me.say(request_)
    assert [len(me.at(f"4 {clock}")) for clock in ("11:00", "11:10")] == [1, 1]
    me.say(done)
    assert me.at("4 11:20") == []


@pytest.mark.parametrize(
    ("text", "is_for_her"),
    [
        ("напомни Ann в 11 полить", True),
        ("kannst du Ann um 11 an Efeu erinnern", True),
        ("напомни в 11 позвонить Ann", False),
    ],
)
def test_a_person_picked_from_the_list_is_the_addressee_after_any_languages_request(text, is_for_her):
    ann = SimpleNamespace(name="Ann")
    assert named(SimpleNamespace(text=text, mentions=[ann])) == (ann if is_for_her else None)
