"""Kinds of sentence that people type in every language, as said on Wednesday 6 January 2027 at 10:00."""

from datetime import date

import pytest

from scheduler.reader import cues, parts
from scheduler.reader.orders import read_order
from scheduler.sentences import kind_asked_for
from tests.scheduler.reader.test_languages import NOW
from tests.scheduler.reader.test_reader import BERLIN, said, words

KINDS = {
    "Wed 6 Jan at 22:00": """
        remind me at ten | erinnere mich um zehn | напомни в десять | recuérdame a las diez | me lembra às dez
        十点提醒我
    """,
    "Thu 7 Jan at 06:00": """
        erinnere mich um 6 Uhr | morgen um 6 zum Flughafen | завтра в 6 в аэропорт | amanhã 6 da matina
        morgen 0600 Bus | 听朝六点叫我
    """,
    "Thu 7 Jan at 10:00": """
        明天这个时候提醒我 | напомни завтра в это же время | erinnere mich morgen um die gleiche Zeit
        recuérdame mañana a esta hora | me lembra amanhã nesse horário | lembra-me a esta hora amanhã
        /remind завтра о 10:00 зателефонувати | напомнизавтра в 10 | 提醒我 tomorrow 10am 开会
    """,
    "Every day at 09:00, from Fri 8 Jan, until Sun 10 Jan": """
        с пятницы по воскресенье в 9 | von Freitag bis Sonntag um 9 | del viernes al domingo a las 9
        de sexta a domingo às 9 | 周五到周日每天9点 | каждый день с пятницы по воскресенье в 9
    """,
    "Every Friday, Saturday and Sunday at 09:00": """
        каждую неделю с пятницы по воскресенье в 9 | Fr-So um 9 | de viernes a domingo a las 9
        每周五到周日9点
    """,
    "Weekdays at 09:00": """
        с понедельника по пятницу в 9 | von Montag bis Freitag um 9 | 週間每天早上九點叫我
    """,
    "Yearly on the 17th of March at 09:00": """
        Sam's birthday is 17 March, remind me every year | др у Саши 17 марта напоминай каждый год
        el cumple de Sofi es el 17 de marzo, recuérdamelo cada año | 把3月17号妈妈生日加到日历，每年提醒
        o niver da Sofia é 17 de março, me lembra todo ano
    """,
    "Fri 3 Mar 2028 at 09:00": """
        me lembra 3 de março de 28 de renovar | me lembra 3/mar/28 do seguro | me lembra em 3 mar 28 da CNH
        recuérdame el 3 de marzo de 28 renovar | напомни 3 марта 28 года | erinnere mich am 3. März 28 an Jo
    """,
    "Every Friday at 17:00": """
        以后周五下午五点都提醒我写周报 | 添加一个周五下午五点的每周例会 | 周五下午五点站会，设为每周重复
        帮我建一个周五下午五点的重复日程 | 创建一个日程，周五下午五点周会，重复
        добавь еженедельную встречу в пятницу в 17
    """,
    "Sat 9 Jan at 02:00": """
        в ночь на субботу в 2 часа | в ночь с пятницы на субботу в 2 | in der Nacht auf Samstag um 2
        la noche del viernes al sábado a las 2 | na madrugada de sexta pra sábado às 2
    """,
    "Thu 7 Jan at 01:00": "recuérdame hoy a la 1 de la mañana | me lembra hoje 1 da manhã",
    "Thu 7 Jan at 19:00": """
        напомни в четверк в 7 вечра | erinnere mich morge um 7 abens | mañana alas 7 dela tarde
        me lembra na qinta 7 da noit | me lembra amanhã de noite 7h
    """,
    "Every day at 08:00, 13:00 and 19:00": """
        tägl. 8, 13 und 19 Uhr Tabletten | todos los días 8, 13 y 19 hs pastillas | todo dia 8h, 13h e 19h
    """,
    "Every day at 09:00 and 21:00, until Sat 16 Jan at 09:00": """
        утром и вечером в 9 капли 10 дней | morgens und abends um 9 Tropfen, 10 Tage lang
        de manhã e de noite às 9 colírio por 10 dias | 早晚9点提醒我滴眼药水，10天 | в 9 и 21 капли 10 дней
        remind me at 9am and 9pm to take drops for 10 days
    """,
    "Every day at 21:00, until Sun 10 Jan": """
        recuérdame durante 5 días a las 21:00 las gotas | me lembra de tomar o remédio às 21h por 5 dias
        晚上9点提醒我吃药，连续5天 | каждый день в 21 капли 5 дней | täglich um 21 Uhr Tropfen, 5 Tage
    """,
    "Every Monday, Tuesday, Wednesday, Thursday, Friday and Saturday at 20:00": """
        каждый вечер в 8 пианино, в воскресенье не надо | jeden Abend um 8 Klavier, sonntags nicht
        todas las noches a las 8 piano, los domingos no | toda noite às 8 piano, domingo não
    """,
    "Thu 7 Jan at 09:00": """
        erinnere mich morgen den Termin von 14 auf 16 Uhr zu verschieben
        recuérdame mañana cambiar la cita de las 2 a las 4 | me lembra amanhã de reservar mesa pra 6 às 21h
        me lembra amanhã de mudar a consulta das 14h pras 16h | 今天是周三，周四提醒我交表
    """,
    "Weekdays at 07:00; also weekends at 08:30": """
        по будням в 7, по выходным в 8:30 | dia de semana às 7 e fim de semana às 8:30
        weekdays at 7am and on the weekend at 8:30am
    """,
    "Monthly on the 20th, 21st and 22nd at 09:00": """
        jeden Monat vom 20. bis 22. Zähler ablesen | cada mes del 20 al 22 | todo mês do dia 20 ao 22
    """,
    "Fri 15 Jan at 09:00": """
        el viernes que viene, o sea el 15 | nächsten Freitag, also am 15. | в следующую пятницу, то есть 15-го
        sexta-feira, ou seja, dia 15
    """,
    "Wed 6 Jan at 11:30": "recuérdame en 1:30 hs | me lembra daqui 1:30h",
    "Wed 6 Jan at 19:00": "晚上提醒我明天要交作业 | Marta a las 7 pm | напомни маме в 19 позвонить",
    "Every 20 minutes, until Wed 6 Jan at 12:00": "每20分钟提醒我一次，到12点",
    "Yearly on the 10th of March at 09:00": "каждый год за неделю до 17 марта",
    "Every day, every hour from 09:00 to 22:00": """
        каждый час пить воду, после 22 не надо | stündlich trinken, nach 22 Uhr nicht mehr
        cada hora tomar agua, después de las 10 pm no | de hora em hora beber água, depois das 22h não
    """,
    "Thu 7 Jan at 15:00": """
        明下午3点提醒我 | morgen im Laufe des Nachmittags | mañana en el transcurso de la tarde
        amanhã no período da tarde | morgen 15h Friseur | напомни завтра где-то в районе 3 написать
    """,
    "Wed 6 Jan at 15:30": "в полчетвертого | напомни в 15:30 спросить, во сколько он завтра придет",
    "Wed 3 Feb at 08:30": "3. Feb halb neun Tickets kaufen",
    "Monthly on the 15th at 09:00": "monatlich zum 15. Strom",
    "Fri 8 Jan at 15:30": "recuérdame vie 15.30 retro | me lembra sex 15.30 retro | Fr 15.30 Retro",
    "Wed 6 Jan at 16:00": "hoy, más o menos a las cuatro | por ahí de las 4 | hoje, mais ou menos às quatro",
    "Every day at 22:00": """
        每天晚10关灯 | 每天完上10点 | jeden Tag um 22 Uhr 30 Minuten lesen | в 22 капли ежедн
        晚上10点关灯 每天提醒 | в 22 таблетки, напоминай каждый день | Pills are at 10pm. Remind me every day
        la pastilla es a las 22, recuérdamelo todos los días | Tablette um 22 Uhr, erinnere mich jeden Tag
    """,
    "Every Friday at 18:00, until Fri 15 Jan": "diesen und nächsten Freitag um 18 Uhr",
    "Monthly on the 20th at 09:00, until Wed 30 Jun": "每月20号提醒我还车贷，还到6月",
    "Every 8 hours": "recuérdame c/8 hs el ibuprofeno | me lembra 8/8h do ibuprofeno",
    "Every 10 minutes, until Wed 6 Jan at 10:50": "erinnere mich 5 mal alle 10 Minuten",
    "Monthly on the third weekday at 09:00": "immer am 3. Werktag Miete prüfen",
    "Wed 6 Jan at 18:05": "напомни в начале седьмого | erinnere mich um fünf ab sechs",
}
ASKED = """
    erinnere mich Sonntag zum Abendessen an Jo | erinnere mich morgen vorm Schlafen an Jo
    recuérdame el lunes apenas llegue llamar | recuérdame un día de estos pagar | me lembra domingo na janta
    me lembra amanhã na saída do trabalho | напомни завтра к открытию сходить | напомни на неделе подстричься
    каждые полчаса до 18 разминка | 开完会半小时后提醒我 | 提醒我年后第一个工作日交报告 | 这两天提醒我交水费
    me lembra sem ser essa sexta a outra de pagar | erinnere mich am Montag drauf an Jo
    напомни через недельку-другую спросить | 每天7点叫我，周末8点半
    提醒我明天下午三点哦不下午四点开会 | напомни завтра в три ой нет в четыре
    erinnere mich morgen um drei ach nee um vier | me lembra amanhã às três ah não às quatro da reunião
    erinnere mich Donnerst. 17 Uhr an Jo | erinnere mich Sonntach um 11 an Jo | 寒假期间每天9点提醒我看书
    на каникулах каждый день в 9 | in den Ferien jeden Tag um 9 | en vacaciones todos los días a las 9
    nas férias todo dia às 9 | recuérdame el lunes digo el jueves
    recuérdame el viernes al entrar mandarlo | lembra-me sexta ao entrar | напомни завтра до темноты
    recuérdame este viernes y el otro a las 6 | напомни в субб в 10 | recuérdame el biernes a las 3
    me lembra sexat 15h da reunião
"""
WORK = """
    每天7点给我讲一个笑话 | 每周五下午写一首诗给我 | 每天晚上推荐一部电影 | по субботам предлагай три ужина
    каждое утро присылай мне новую загадку | каждый день в 9 рассказывай анекдот
    los domingos sugiéreme tres cenas | Schick mir jeden Morgen um 7 ein Rätsel
    schlag mir sonntags drei Abendessen vor | toda sexta escreva um poema pra mim
    todo domingo sugira três jantares
"""
NO_WORK = """
    cada día a las 7 dame un toque | todo dia às 7h me dá um toque | 每天晚上写一篇日记
    schick mir morgen um 7 eine Nachricht | завтра в 9 напиши мне про молоко
"""


def sentences(text):
    return [each.strip() for line in text.strip().splitlines() for each in line.split("|")]


@pytest.mark.parametrize(
    ("text", "meaning"), [(text, meaning) for meaning, texts in KINDS.items() for text in sentences(texts)]
)
def test_kind_of_sentence_means_the_same_in_each_language(text, meaning):
    assert words(said(text)) == meaning


@pytest.mark.parametrize("text", sentences(ASKED))
def test_time_that_only_the_speaker_knows_brings_a_question(text):
    assert said(text).question


@pytest.mark.parametrize("text", sentences(WORK) + sentences(NO_WORK))
def test_what_must_be_made_afresh_is_a_task_and_a_call_is_not(text):
    assert (kind_asked_for(said(text), text) == "task") == (text in sentences(WORK))


def test_chinese_job_number_may_come_before_its_noun():
    text = "把12号提醒改到九点"
    assert 1 in [found.end() for found in cues.find(text, cues.Cue.JOB_NUMBER)]
    assert words(said(text)) == "Wed 6 Jan at 21:00"
    assert read_order("取消12号提醒", NOW, BERLIN).names == ("12",)
    assert read_order("暂停提醒3天", NOW, BERLIN).period


@pytest.mark.parametrize("text", ["bis Februar", "до февраля", "hasta febrero", "até fevereiro"])
def test_pause_until_a_month_ends_as_it_begins(text):
    assert parts.day(text, NOW, BERLIN) == date(2027, 2, 1)
