"""Russian, as said in Berlin on Wednesday 6 January 2027 at 10:00."""

import pytest

from scheduler.reader import parts
from tests.scheduler.reader.test_es import documented, ignored_qualifiers
from tests.scheduler.reader.test_reader import said, table, words

TIMES = """
    минут через 10 | Wed 6 Jan at 10:10
    через пол часа | Wed 6 Jan at 10:30
    через 1,5 часа | Wed 6 Jan at 11:30
    через 1ч 20м | Wed 6 Jan at 11:20
    через две с половиной недели | Sun 24 Jan at 09:00
    часов в пять | Wed 6 Jan at 17:00
    в 7 вечера | Wed 6 Jan at 19:00
    вечером в 8:30 | Wed 6 Jan at 20:30
    в 3 дня | Wed 6 Jan at 15:00
    через 3 дня | Sat 9 Jan at 09:00
    завтра в 6:30 | Thu 7 Jan at 06:30
    завтра в 8-30 | Thu 7 Jan at 08:30
    послезавтра в полдевятого вечера | Fri 8 Jan at 20:30
    в половине первого | Wed 6 Jan at 12:30
    без пяти два | Wed 6 Jan at 13:55
    без двадцати пяти три | Wed 6 Jan at 14:35
    в четверть шестого | Wed 6 Jan at 17:15
    в 10 минут четвёртого | Wed 6 Jan at 15:10
    в пятницу в 2 ночи | Fri 8 Jan at 02:00
    сегодня в 2 ночи | Thu 7 Jan at 02:00
    в пт в 19 | Fri 8 Jan at 19:00
    в следующую пятницу днём | Fri 15 Jan at 15:00
    на следующей неделе во вторник | Tue 12 Jan at 09:00
    на выходных | Sat 9 Jan at 09:00
    до пятницы | Fri 8 Jan at 09:00
    25-го | Mon 25 Jan at 09:00
    двадцать третьего февраля | Tue 23 Feb at 09:00
    в 10 15 марта | Mon 15 Mar at 10:00
    14.03 в 10.30 | Sun 14 Mar at 10:30
    в День народного единства | Thu 4 Nov at 09:00
    в понедельник в обеденный перерыв | Mon 11 Jan at 12:00
    в субботу в районе обеда | Sat 9 Jan at 12:00
    в субботу ближе к ночи | Sat 9 Jan at 21:00
    в субботу в 8 пополудни | Sat 9 Jan at 20:00
    в 9 ч. вечера | Wed 6 Jan at 21:00
    в четыре с половиной | Wed 6 Jan at 16:30
    через два часа с четвертью | Wed 6 Jan at 12:15
    когда наступит полдень | Wed 6 Jan at 12:00
    на пасху | Sun 2 May at 09:00
    завтра в 9 и в 18 | Thu 7 Jan at 09:00 and 18:00
    по будням в 7:45 | Weekdays at 07:45
    пн-пт 8:30 | Weekdays at 08:30
    по вторникам и четвергам в 7 вечера | Every Tuesday and Thursday at 19:00
    каждый день в 9 кроме субботы и воскресенья | Weekdays at 09:00
    по будням в 9 кроме праздников | Weekdays at 09:00, except public holidays (DE)
    каждый день в 9 до 15 марта | Every day at 09:00, until Mon 15 Mar
    каждый час с 9 до 18 | Every day, every hour from 09:00 to 18:00
    через день в 9 | Every 2 days at 09:00, from Fri 8 Jan
    раз в две недели по пятницам | Every other Friday at 09:00, from Fri 8 Jan
    5 и 20 числа каждого месяца | Monthly on the 5th and 20th at 09:00
    в последнюю пятницу месяца | Monthly on the last Friday at 09:00
    каждый год 14 марта | Yearly on the 14th of March at 09:00
    каждые 3 дня после выполнения | Every 3 days at 09:00, from Sat 9 Jan, counted from when it is done
"""


@pytest.mark.parametrize(("text", "meaning"), table(TIMES))
def test_time_is_read_wherever_it_stands_and_with_either_e(text, meaning):
    for form in ("напомни мне {} полить фикус", "Напомни полить фикус {}", "{} напомни полить фикус"):
        for sentence in (form.format(text), form.format(text).replace("ё", "е")):
            reading = said(sentence)
            assert (words(reading), reading.message, reading.is_request) == (meaning, "полить фикус", True)


@pytest.mark.parametrize(("text", "meaning"), documented("Russian"))
def test_documented_example_is_read_as_shown(text, meaning):
    assert words(said(text)) == meaning


TASKS = """
    Напомни, пожалуйста, завтра о том, что надо сдать ключ | Thu 7 Jan at 09:00 | надо сдать ключ
    Можешь напомнить мне в 11 про автобус? | Wed 6 Jan at 11:00 | про автобус
    напомни о завтрашней репетиции | Thu 7 Jan at 09:00 | о завтрашней репетиции
    напомни завтра зайти в 5 кабинет | Thu 7 Jan at 09:00 | зайти в 5 кабинет
    напомни завтра купить билеты на 5 марта | Thu 7 Jan at 09:00 | купить билеты на 5 марта
    напомни в пятницу, что в субботу ярмарка | Fri 8 Jan at 09:00 | в субботу ярмарка
    напомни в 11 позвонить на следующей неделе | Mon 11 Jan at 11:00 | позвонить
    завтра день рождения Оли, напомни | Thu 7 Jan at 09:00 | день рождения Оли
    завтра в 15:00 врач, напомни за полчаса | Thu 7 Jan at 14:30 | завтра в 15:00 врач
    напомни в 11 с Олей созвониться | Wed 6 Jan at 11:00 | с Олей созвониться
    напомни помыть пол 5 марта | Fri 5 Mar at 09:00 | помыть пол
    напомни в 11 20 рублей отдать | Wed 6 Jan at 11:00 | 20 рублей отдать
    напомни завтра в 9 20 раз отжаться | Thu 7 Jan at 09:00 | 20 раз отжаться
    напомни в 19 30 приседаний | Wed 6 Jan at 19:00 | 30 приседаний
    напомни в 19 30 Иванов | Wed 6 Jan at 19:30 | Иванов
    напомни завтра довести до 5 | Thu 7 Jan at 09:00 | довести до 5
    напомни завтра посчитать до десяти | Thu 7 Jan at 09:00 | посчитать до десяти
    напомни завтра до 5 сдать отчёт | Thu 7 Jan at 17:00 | сдать отчёт
    напомни сдать отчёт до 5 вечера | Wed 6 Jan at 17:00 | сдать отчёт
    напомни завтра поднять цену с 5 до 7 | Thu 7 Jan at 09:00 | поднять цену с 5 до 7
    напомни завтра отнести справку в 3 окно | Thu 7 Jan at 09:00 | отнести справку в 3 окно
    напомни завтра купить крем 3 в 1 | Thu 7 Jan at 09:00 | купить крем 3 в 1
    напоминай в 8 14 и 20 капли | Every day at 08:00, 14:00 and 20:00 | капли
    маякни ч/з 20 минут про стирку | Wed 6 Jan at 10:20 | про стирку
    не забыть бы завтра взять паспорт | Thu 7 Jan at 09:00 | взять паспорт
    кинь напоминалку на завтра про договор | Thu 7 Jan at 09:00 | про договор
    напоминай в 9 пить воду | Every day at 09:00 | пить воду
    напоминай через день бегать | Every 2 days at 09:00, from Fri 8 Jan | бегать
    напоминай в субботу бегать | Every Saturday at 09:00 | бегать
    напоминай завтра в 9 бегать | Thu 7 Jan at 09:00 | бегать
"""


@pytest.mark.parametrize(("text", "meaning", "message"), table(TASKS))
def test_the_task_keeps_its_own_words(text, meaning, message):
    assert (words(said(text)), said(text).message) == (meaning, message)


@pytest.mark.parametrize("text", ["на день рождения тёти", "на день города", "в субботу за ужином"])
def test_a_time_that_only_the_speaker_knows_is_asked(text):
    assert said(f"напомни {text} испечь пирог").schedule is None


def test_limits_and_repeats_may_be_told_in_a_clause():
    course = said("курс по вторникам в 18 начнётся 2 февраля и закончится 30 марта")
    assert words(course) == "Every Tuesday at 18:00, from Tue 2 Feb, until Tue 30 Mar"
    assert words(said("запиши именины 9 июня как повторяющееся")) == "Yearly on the 9th of June at 09:00"


def test_a_bare_number_after_until_is_not_taken_for_an_hour():
    reading = said("напомни довести до 5")
    assert (reading.schedule, reading.message) == (None, "довести до 5")


def test_once_or_every_other_day_is_asked_when_nothing_says_which():
    text = "напомни через день полить фикус"
    assert [words(said(text, choice.value)) for choice in said(text).question.choices] == [
        "Thu 7 Jan at 09:00",
        "Every 2 days at 09:00, from Fri 8 Jan",
    ]


def test_nudges_and_addressees():
    assert said("напомни в 18 про мазь и повторяй каждые 10 минут, пока не сделаю").nudge_seconds == 600
    assert [said(f"напомни {whom} в 18 про хор").addressee for whom in ("нам", "всем", "@olya")] == [
        "us",
        "everyone",
        "@olya",
    ]


ZONES = """
    по Москве | Europe/Moscow
    мск | Europe/Moscow
    по Перми | Asia/Yekaterinburg
    по Нью-Йорку | America/New_York
    по самарскому времени | Europe/Samara
    по работе | Europe/Berlin
"""


@pytest.mark.parametrize(("text", "zone"), table(ZONES))
def test_a_city_after_the_time_gives_its_zone(text, zone):
    assert said(f"напомни завтра в 10 {text} позвонить").schedule.zone.key == zone


def test_a_place_is_found_in_any_case():
    for text in ("Москва", "в Москве", "по москве", "мск", "я живу в Нижнем Новгороде", "из Ростова-на-Дону"):
        assert [place.zone.key for place in parts.places(text)] == ["Europe/Moscow"], text
    assert [text for text in ("на работе", "дома", "не знаю", "купить хлеб") if parts.places(text)] == []


@pytest.mark.parametrize(
    "text", ["завтра еду к врачу", "не напоминай мне завтра", "удали напоминание на завтра"]
)
def test_talk_about_a_time_is_no_request(text):
    assert not said(text).is_request


def test_qualifier_changes_the_schedule_or_brings_a_question():
    forms = ("напомни {} {} бегать", "напомни бегать {} {}", "{} {} напомни бегать")
    of_a_repeat = """
        по нечётным неделям|если нет дождя|кроме каникул|во время поста|до марта|только зимой|через раз
        со следующего месяца|кроме Нового года|но не в августе|через неделю|в течение двух недель
        кроме первого понедельника|после 5 марта|пока идёт курс|в високосные годы|без праздников
    """
    of_a_one_shot = """
        и за неделю|и за два часа|и на следующий день|и ещё раз в 7|или в субботу|2029 года|следующего года
        через две недели|и потом каждый день|по Токио|и 30-го|спустя три недели|и накануне
    """
    assert ignored_qualifiers(forms, ("каждый день в 8", "по понедельникам в 18:00"), of_a_repeat) == []
    assert ignored_qualifiers(forms, ("в пятницу в 3", "в полдень 12 марта"), of_a_one_shot) == []
