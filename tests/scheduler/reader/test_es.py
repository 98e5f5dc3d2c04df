"""Spanish, as said in Berlin on Wednesday 6 January 2027 at 10:00."""

import itertools
import re
from pathlib import Path

import pytest

from scheduler.reader.accents import PLAIN
from tests.scheduler.reader.test_reader import said, table, words


def documented(language):
    page = (Path(__file__).parents[3] / "docs/phrases.md").read_text("utf-8")
    section = page.split(f"## {language}\n")[1].split("## ")[0]
    return table("\n".join(re.findall(r"^\| (.+) \|$", section, re.MULTILINE)[1:]))


TIMES = """
    mañana | Thu 7 Jan at 09:00
    mañana por la mañana a las 6 | Thu 7 Jan at 06:00
    mañana a las 9 de la noche | Thu 7 Jan at 21:00
    pasado mañana a las 7 y media | Fri 8 Jan at 07:30
    esta mañana a las 11 | Wed 6 Jan at 11:00
    el viernes por la mañana | Fri 8 Jan at 09:00
    por la noche a las 9:15 pm | Wed 6 Jan at 21:15
    esta tarde a las 8 | Wed 6 Jan at 20:00
    a la una menos cuarto | Wed 6 Jan at 12:45
    al cuarto para las seis | Wed 6 Jan at 17:45
    a las 4 de la madrugada | Thu 7 Jan at 04:00
    a las 12 de la noche | Thu 7 Jan at 00:00
    el sáb a las 20hs | Sat 9 Jan at 20:00
    mañana tempranito a las 6 | Thu 7 Jan at 06:00
    a las 7 de la tardecita | Wed 6 Jan at 19:00
    a las 4 d la tarde | Wed 6 Jan at 16:00
    a las 11 y 11 | Wed 6 Jan at 11:11
    a las 3 y pico | Wed 6 Jan at 15:00
    cuando sean las 4 | Wed 6 Jan at 16:00
    faltando diez para las tres | Wed 6 Jan at 14:50
    mañana a las 10 no mejor a las 11 | Thu 7 Jan at 11:00
    pal viernes a las 4 | Fri 8 Jan at 16:00
    en 5 minutillos | Wed 6 Jan at 10:05
    en 10' | Wed 6 Jan at 10:10
    en 3 cuartos de hora | Wed 6 Jan at 10:45
    en ciento veinte minutos | Wed 6 Jan at 12:00
    el lunes sin falta a las 9 | Mon 11 Jan at 09:00
    a las 9 pe eme | Wed 6 Jan at 21:00
    todos los días a las 8 a las 14 y a las 20 | Every day at 08:00, 14:00 and 20:00
    antes del 20 | Wed 20 Jan at 09:00
    mñn 8:30 | Thu 7 Jan at 08:30
    en hora y media | Wed 6 Jan at 11:30
    dentro de un cuarto de hora | Wed 6 Jan at 10:15
    en 1,5 horas | Wed 6 Jan at 11:30
    en quince días | Thu 21 Jan at 09:00
    de hoy en ocho | Wed 13 Jan at 09:00
    el viernes en quince | Fri 22 Jan at 09:00
    el 4/7 | Sun 4 Jul at 09:00
    el 1ro de abril | Thu 1 Apr at 09:00
    el treinta y uno de mayo de dos mil veintiocho | Wed 31 May 2028 at 09:00
    el viernes 15 a las 10 | Fri 15 Jan at 10:00
    el 3 del mes que viene | Wed 3 Feb at 09:00
    el fin de semana que viene | Sat 16 Jan at 09:00
    a fin de mes | Sun 31 Jan at 09:00
    el Viernes Santo | Fri 26 Mar at 09:00
    el 9 de oct. de 2029 a las 11 | Tue 9 Oct 2029 at 11:00
    el 9-oct-29 | Tue 9 Oct 2029 at 09:00
    el 9 de octubre del 29 | Tue 9 Oct 2029 at 09:00
    el 17 del 6 | Thu 17 Jun at 09:00
    el 17 / 6 | Thu 17 Jun at 09:00
    el 1o de junio | Tue 1 Jun at 09:00
    el 19 de este mismo mes | Tue 19 Jan at 09:00
    al final del jueves | Thu 7 Jan at 17:00
    el viernes a última hora | Fri 8 Jan at 17:00
    el viernes hacia el mediodía | Fri 8 Jan at 12:00
    a las 4 45 | Wed 6 Jan at 16:45
    el viernes 3-4pm | Fri 8 Jan at 15:00
    en Acción de Gracias | Thu 25 Nov at 09:00
    el Día de Muertos | Tue 2 Nov at 09:00
    semestralmente | Every 6 months on the 6th at 09:00, from Tue 6 Jul
    cada mañana a las 7 hasta el viernes | Every day at 07:00, until Fri 8 Jan
    diario a las 7 | Every day at 07:00
    todos los 15 | Monthly on the 15th at 09:00
    todos los días 8 am | Every day at 08:00
    los lunes y los jueves a las 18:30 | Every Monday and Thursday at 18:30
    de lunes a viernes a las 7 | Weekdays at 07:00
    todos los días a las 7 menos los fines de semana | Weekdays at 07:00
    todos los días a las 8, 14 y 20 | Every day at 08:00, 14:00 and 20:00
    un día sí y otro no a las 8 | Every 2 days at 08:00, from Fri 8 Jan
    cada quince días | Every other Wednesday at 09:00, from Wed 20 Jan
    cada 8 horas | Every 8 hours
    el último viernes de cada mes a las 5 | Monthly on the last Friday at 17:00
    el 1 y el 15 de cada mes | Monthly on the 1st and 15th at 09:00
    cada 5 de marzo | Yearly on the 5th of March at 09:00
    cada 3 días después de hacerlo | Every 3 days at 09:00, from Sat 9 Jan, counted from when it is done
"""


@pytest.mark.parametrize(("text", "meaning"), table(TIMES))
def test_time_is_read_wherever_it_stands_and_without_accents(text, meaning):
    for form in (
        "recuérdame {} regar el ficus",
        "recuérdame regar el ficus {}",
        "¿me recuerdas {} regar el ficus?",
    ):
        for sentence in (form.format(text), form.format(text).translate(str.maketrans(PLAIN))):
            reading = said(sentence)
            assert (words(reading), reading.message, reading.language) == (meaning, "regar el ficus", "es")
            assert reading.is_request


@pytest.mark.parametrize(("text", "meaning"), documented("Spanish"))
def test_documented_example_is_read_as_shown(text, meaning):
    assert words(said(text)) == meaning


TASKS = """
    recuérdame el viernes comprar pan para el domingo | Fri 8 Jan at 09:00 | comprar pan para el domingo
    avísame a las 5 de preparar la charla del lunes | Wed 6 Jan at 17:00 | preparar la charla del lunes
    recuérdame el ensayo de mañana a las diez | Thu 7 Jan at 10:00 | el ensayo de mañana a las diez
    recuérdame llamar a las 3 primas el sábado | Sat 9 Jan at 09:00 | llamar a las 3 primas
    recuérdame el lunes llamar a Julio | Mon 11 Jan at 09:00 | llamar a Julio
    recuérdame a las 8 estirar todas las noches | Every day at 20:00 | estirar
    recuérdame la pastilla de la noche | Wed 6 Jan at 21:00 | la pastilla de la noche
    recuérdame cada día una pastilla | Every day at 09:00 | una pastilla
    recuérdame a las 5 abrir la lata | Wed 6 Jan at 17:00 | abrir la lata
    me haces acordar mañana de pagar | Thu 7 Jan at 09:00 | pagar
    bueno a ver recuérdame eh mañana pagar | Thu 7 Jan at 09:00 | pagar
    dame un toque a las 4 para salir | Wed 6 Jan at 16:00 | salir
    hazme acordar mañana de que cierra el plazo | Thu 7 Jan at 09:00 | cierra el plazo
    avísame media hora antes del tren de las 18:00 | Wed 6 Jan at 17:30 | tren de las 18:00
"""


@pytest.mark.parametrize(("text", "meaning", "message"), table(TASKS))
def test_the_task_keeps_its_own_numbers_and_days(text, meaning, message):
    assert (words(said(text)), said(text).message) == (meaning, message)


@pytest.mark.parametrize("deadline", ["antes del 20", "antes del día 20", "antes del 20 de enero"])
def test_a_deadline_on_a_daily_repeat_is_asked_about(deadline):
    reading = said(f"recuérdame todos los días a las 8 {deadline} pagar la luz")
    assert reading.question and not reading.schedule


@pytest.mark.parametrize("when", ["a las 6 y 2 de la tarde", "el Viernes Negro", "el mar. 12"])
def test_a_time_that_could_be_misread_is_asked_about(when):
    reading = said(f"recuérdame {when} mirar las ofertas")
    assert reading.question and not reading.schedule


def test_nudges_zones_and_addressees():
    assert said("recuérdame remar a las 5 e insiste cada 10 minutos").nudge_seconds == 600
    assert said("recuérdame mañana a las 9 hora de Lima remar").schedule.zone.key == "America/Lima"
    assert said("recuérdale a @ana el jueves que traiga pan").addressee == "@ana"
    assert said("recuérdanos el jueves la retro").addressee == "us"


@pytest.mark.parametrize(
    "text", ["mañana voy al médico", "¿qué recordatorios tengo mañana?", "cancela el recordatorio de mañana"]
)
def test_talk_about_a_time_is_no_request(text):
    assert not said(text).is_request


def ignored_qualifiers(forms, times, listed):
    """The sentences that are read as if the qualifier were not there."""
    qualifiers = [each for line in listed.strip().splitlines() for each in line.strip().split("|")]
    return [
        form.format(time, qualifier)
        for form, time, qualifier in itertools.product(forms, times, qualifiers)
        if said(form.format(time, qualifier)).schedule == said(form.format(time, "")).schedule
    ]


def test_qualifier_changes_the_schedule_or_brings_a_question():
    forms = ("recuérdame {} {} remar", "recuérdame remar {} {}", "{} {}, recuérdame remar")
    of_a_repeat = """
        en semanas impares|salvo si llueve|menos en vacaciones|durante la cuaresma|hasta marzo|en invierno
        a partir del mes que viene|excepto en Navidad|pero no en agosto|una semana sí y otra no|por 2 semanas
        menos el primer lunes|si hace sol|después del 5 de marzo|mientras dure el curso|en años bisiestos
    """
    of_a_one_shot = """
        y una semana antes|y dos horas antes|y al día siguiente|y otra vez a las 7|o el sábado|de 2029
        del año que viene|dentro de dos semanas|y luego cada día|hora de Tokio|y el 30|tres semanas después
    """
    assert ignored_qualifiers(forms, ("todos los días a las 8", "los lunes a las 18:00"), of_a_repeat) == []
    assert (
        ignored_qualifiers(forms, ("el viernes a las 3", "el 12 de marzo al mediodía"), of_a_one_shot) == []
    )
