"""Spanish and Portuguese about jobs and check-ins that exist."""

from datetime import date, timedelta

import pytest

from scheduler.reader import checkins, cues, parts, read_change
from scheduler.reader.checkins import Action
from scheduler.reader.cues import Cue
from scheduler.reader.orders import new_words, read_order
from tests.scheduler.reader.test_orders import BERLIN, MONDAY, days, until
from tests.scheduler.reader.test_reader import said, words


@pytest.mark.parametrize(
    ("cue", "texts"),
    [
        (Cue.DONE, "¡Hecho!|listo, gracias|ya esta|ya lo hice|ya me la tomé|feito|já fiz|ta pronto|ja tomei"),
        (Cue.STOP, "para ya|basta|cancélalo|chega|pare com isso"),
        (Cue.DISMISSAL, "olvidalo|da igual|deixa pra lá|esquece"),
        (Cue.YES, "sí|si, por favor|sim|pode ser"),
    ],
)
def test_short_utterances(cue, texts):
    assert [text for text in texts.split("|") if not cues.is_only(text, cue)] == []


@pytest.mark.parametrize("text", ["no está hecho", "¿hecho?", "casi listo", "ainda não fiz", "feito?"])
def test_what_is_not_done_is_not_taken_for_done(text):
    assert not cues.is_only(text, Cue.DONE)


@pytest.mark.parametrize(
    ("text", "verb", "period", "names", "spared"),
    [
        ("pausa todo menos las pastillas hasta el 20", Cue.PAUSE, until(20), (), ("pastillas",)),
        ("páusalo por 2 horas", Cue.PAUSE, until(4, 12), (), ()),
        ("salta el viernes", Cue.SKIP, days(8), (), ()),
        ("no me lo recuerdes mañana", Cue.REMOVE, days(5), (), ()),
        ("borra los del gimnasio", Cue.REMOVE, None, ("gimnasio",), ()),
        ("pausa tudo menos o remédio até dia 20", Cue.PAUSE, until(20), (), ("remédio",)),
        ("pausar até as 17h", Cue.PAUSE, until(4, 17), (), ()),
        ("pula sexta", Cue.SKIP, days(8), (), ()),
        ("pausa o piano na semana que vem", Cue.PAUSE, days(11, 17), ("piano",), ()),
        ("apaga os lembretes da academia", Cue.REMOVE, None, ("academia",), ()),
    ],
)
def test_orders_about_jobs(text, verb, period, names, spared):
    order = read_order(text, MONDAY, BERLIN)
    assert (order.verb, order.period, order.names, order.spared) == (verb, period, names, spared)


def test_new_words():
    assert new_words("cambia el texto a Regar el boj") == "Regar el boj"
    assert new_words("muda o texto para Regar o buxo") == "Regar o buxo"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("una hora más tarde", "Fri 8 Jan at 19:00"),
        ("adelántalo media hora", "Fri 8 Jan at 17:30"),
        ("mejor a las 8", "Every Friday at 20:00"),
        ("cámbialo a los martes", "Every Tuesday at 18:00"),
        ("meia hora mais cedo", "Fri 8 Jan at 17:30"),
        ("muda para as 19h30", "Every Friday at 19:30"),
    ],
)
def test_rescheduling_keeps_what_is_not_said(text, meaning):
    old = said("every Friday at 6pm").schedule
    assert words(read_change(old, [text], MONDAY, BERLIN)) == meaning


@pytest.mark.parametrize(
    ("text", "action", "rest"),
    [
        ("hoy no estoy", Action.SKIP, ""),
        ("estoy de vacaciones hasta el lunes", Action.AWAY, "hasta el lunes"),
        ("dia libre el 26 de marzo", Action.DAY_OFF, "el 26 de marzo"),
        ("ya volví", Action.BACK, ""),
        ("tô de folga hoje", Action.SKIP, ""),
        ("estou de ferias ate segunda", Action.AWAY, "ate segunda"),
        ("sem daily amanhã", Action.DAY_OFF, "amanhã"),
        ("feriados do Brasil", Action.HOLIDAYS, "Brasil"),
    ],
)
def test_check_in_orders(text, action, rest):
    order = checkins.read_order(text)
    assert (order.action, order.words) == (action, rest)


def test_check_in_days_and_reports():
    for text in ("hasta el lunes", "ate segunda"):
        assert parts.day(text, MONDAY, BERLIN) == date(2027, 1, 11)
    for text in ("del 15 al 17 de marzo", "de 15 a 17 de março"):
        assert parts.days(text, MONDAY, BERLIN) == [date(2027, 3, day) for day in (15, 16, 17)]
    assert parts.duration("hora y media") == parts.duration("uma hora e meia") == timedelta(minutes=90)
    assert (
        checkins.read_report("Hoy: el login. Bloqueos: faltan claves", ["a", "b"]).blocker == "faltan claves"
    )
    assert checkins.read_report("Hoje: o login. Sem impedimentos", ["a", "b"]).is_clear
