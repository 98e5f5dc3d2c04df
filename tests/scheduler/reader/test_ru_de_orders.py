"""Russian and German about jobs and check-ins that exist."""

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
        (
            Cue.DONE,
            "Готово!|всё, сделала|уже выпил, спасибо|erledigt|hab ich schon gemacht|ist erledigt, danke",
        ),
        (Cue.STOP, "хватит|отмени это|hör auf|hoer auf|stopp"),
        (Cue.DISMISSAL, "не надо|забей|vergiss es|egal"),
        (Cue.YES, "да|ага, давай|ja bitte|klar"),
    ],
)
def test_short_utterances(cue, texts):
    assert [text for text in texts.split("|") if not cues.is_only(text, cue)] == []


@pytest.mark.parametrize(
    "text", ["не готово", "ещё не сделал", "готово?", "noch nicht erledigt", "fast fertig"]
)
def test_what_is_not_done_is_not_taken_for_done(text):
    assert not cues.is_only(text, Cue.DONE)


@pytest.mark.parametrize(
    ("text", "verb", "period", "names", "spared"),
    [
        ("приостанови всё, кроме таблеток, до 20-го", Cue.PAUSE, until(20), (), ("таблеток",)),
        ("поставь на паузу на 2 часа", Cue.PAUSE, until(4, 12), (), ()),
        ("поставь хор на паузу до 20-го", Cue.PAUSE, until(20), ("хор",), ()),
        ("сними всё с паузы", Cue.RESUME, None, (), ()),
        ("пауза до 17:00", Cue.PAUSE, until(4, 17), (), ()),
        ("пропусти пятницу", Cue.SKIP, days(8), (), ()),
        ("приостанови хор на следующей неделе", Cue.PAUSE, days(11, 17), ("хор",), ()),
        ("удали напоминания про спортзал", Cue.REMOVE, None, ("спортзал",), ()),
        ("pausiere alles außer den Pillen bis zum 20.", Cue.PAUSE, until(20), (), ("Pillen",)),
        ("für 2 Stunden pausieren", Cue.PAUSE, until(4, 12), (), ()),
        ("pausiere bis 17 Uhr", Cue.PAUSE, until(4, 17), (), ()),
        ("Freitag überspringen", Cue.SKIP, days(8), (), ()),
        ("Chor nächste Woche aussetzen", Cue.PAUSE, days(11, 17), ("Chor",), ()),
        ("loesche die Erinnerungen ans Training", Cue.REMOVE, None, ("Training",), ()),
    ],
)
def test_orders_about_jobs(text, verb, period, names, spared):
    order = read_order(text, MONDAY, BERLIN)
    assert (order.verb, order.period, order.names, order.spared) == (verb, period, names, spared)


def test_new_words():
    assert new_words("измени текст на Полить кактус") == "Полить кактус"
    assert new_words("ändere den Text zu Kaktus gießen") == "Kaktus gießen"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("на час позже", "Fri 8 Jan at 19:00"),
        ("давай на полчаса раньше", "Fri 8 Jan at 17:30"),
        ("лучше в 8", "Every Friday at 20:00"),
        ("перенеси на 19:30", "Every Friday at 19:30"),
        ("по вторникам", "Every Tuesday at 18:00"),
        ("eine halbe Stunde früher", "Fri 8 Jan at 17:30"),
        ("verschieb es auf 19:30 Uhr", "Every Friday at 19:30"),
        ("lieber dienstags", "Every Tuesday at 18:00"),
    ],
)
def test_rescheduling_keeps_what_is_not_said(text, meaning):
    old = said("every Friday at 6pm").schedule
    assert words(read_change(old, [text], MONDAY, BERLIN)) == meaning


@pytest.mark.parametrize(
    "text", ["отложи на час", "ещё час", "час", "через часик", "noch eine Stunde", "1 Std"]
)
def test_snoozes(text):
    assert (words(said(text)), said(text).message) == ("Wed 6 Jan at 11:00", "")


@pytest.mark.parametrize(
    ("text", "action", "rest"),
    [
        ("сегодня пропускаю", Action.SKIP, ""),
        ("я в отпуске до понедельника", Action.AWAY, "до понедельника"),
        ("завтра без стендапа", Action.DAY_OFF, "завтра"),
        ("я вернулась", Action.BACK, ""),
        ("bin heute krank", Action.SKIP, ""),
        ("ich bin bis Montag im Urlaub", Action.AWAY, "bis Montag"),
        ("morgen kein Standup", Action.DAY_OFF, "morgen"),
        ("bin zurueck", Action.BACK, ""),
        ("Feiertage in Österreich", Action.HOLIDAYS, "Österreich"),
    ],
)
def test_check_in_orders(text, action, rest):
    order = checkins.read_order(text)
    assert (order.action, order.words) == (action, rest)


@pytest.mark.parametrize("text", ["Der Fehler ist weg", "Server wieder frei", "Анна болеет"])
def test_a_report_is_no_excuse(text):
    assert checkins.read_excuse(text) is None


def test_check_in_days_and_reports():
    for text in ("до понедельника", "bis Montag"):
        assert parts.day(text, MONDAY, BERLIN) == date(2027, 1, 11)
    for text in ("с 15 по 17 марта", "vom 15. bis 17. März"):
        assert parts.days(text, MONDAY, BERLIN) == [date(2027, 3, day) for day in (15, 16, 17)]
    assert parts.duration("полтора часа") == parts.duration("anderthalb Stunden") == timedelta(minutes=90)
    assert checkins.read_report("Сегодня: вход. Блокеры: нет ключей", ["a", "b"]).blocker == "нет ключей"
    assert checkins.read_report("Heute: Login. Keine Blocker", ["a", "b"]).is_clear
