"""Kinds of sentence that people type in every language, as said on Wednesday 6 January 2027 at 10:00."""

import pytest

from tests.scheduler.reader.test_reader import said, words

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
