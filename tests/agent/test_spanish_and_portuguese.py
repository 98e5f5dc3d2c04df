"""The guards hold for people who write in Spanish or Portuguese."""

import pytest

from tests import talk
from tests.agent.conftest import cron

REQUESTS = ["recuérdame mañana a las 6 de la tarde regar", "me lembra amanhã às 18h de regar"]


@pytest.mark.parametrize(
    ("message", "claim"),
    [
        (REQUESTS[0], "¡Claro! Te lo recordaré mañana. ¿Algo más?"),
        ("sí, por favor", "Listo, he programado el recordatorio."),
        ("vale", "Tu recordatorio quedó programado."),
        (REQUESTS[1], "Pode deixar, vou te lembrar amanhã. Mais alguma coisa?"),
        ("sim, por favor", "Lembrete criado!"),
        ("pode ser", "Combinado, eu te aviso às 18h."),
    ],
)
def test_a_false_confirmation_is_caught(chat, message, claim):
    assert chat.say(message, claim).texts[-1].startswith("Nothing was scheduled")


@pytest.mark.parametrize("message", ["¿está activo mi recordatorio?", "qual é o meu próximo lembrete?"])
def test_a_true_answer_is_left_alone(chat, message):
    chat.add("regar", verbatim=True)
    answer = "Tu recordatorio está programado." if "¿" in message else "Seu lembrete está agendado."
    assert chat.say(message, answer).texts == [answer]


@pytest.mark.parametrize("message", REQUESTS)
def test_the_sentence_outranks_the_models_time(chat, message):
    [card] = chat.say(message, cron("add", message="regar", at="2027-03-08T16:00")).texts
    assert "Tue 9 Mar 2027 at 18:00" in card


@pytest.mark.parametrize("when", ["los viernes a las seis y media de la tarde", "toda sexta às 18h30"])
def test_the_tool_takes_the_time_untranslated(chat, when):
    assert "Every Friday at 18:30" in chat.add("regar", when=when).text


@pytest.mark.parametrize(
    ("request_", "done"),
    [
        ("recuérdame regar a las 11 e insiste cada 10 min", "ya está"),
        ("me lembra de regar às 11h e insiste a cada 10 min", "já fiz"),
    ],
)
def test_done_stops_the_nudges(world, request_, done):
    me = talk.Talk(world.without_model().start(at=talk.MONDAY))
    me.say(request_)
    assert [len(me.at(f"4 {clock}")) for clock in ("11:00", "11:10")] == [1, 1]
    me.say(done)
    assert me.at("4 11:20") == []
