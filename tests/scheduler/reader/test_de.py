"""German, as said in Berlin on Wednesday 6 January 2027 at 10:00."""

import pytest

from scheduler.reader import parts
from tests.scheduler.reader.test_es import documented, ignored_qualifiers
from tests.scheduler.reader.test_reader import said, table, words

KEYBOARDS = (
    {},
    {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"},
    {"ä": "a", "ö": "o", "ü": "u", "ß": "ss"},
)
TIMES = """
    in ner Viertelstunde | Wed 6 Jan at 10:15
    in anderthalb Stunden | Wed 6 Jan at 11:30
    in fünfundzwanzig Minuten | Wed 6 Jan at 10:25
    morgen um halb acht | Thu 7 Jan at 07:30
    um halb eins | Wed 6 Jan at 12:30
    um viertel vor fünf | Wed 6 Jan at 16:45
    um dreiviertel 5 | Wed 6 Jan at 16:45
    um viertel 5 | Wed 6 Jan at 16:15
    um 5 vor halb 8 abends | Wed 6 Jan at 19:25
    morgen um 8 Uhr 30 | Thu 7 Jan at 08:30
    morgen Abend um 8:30 | Thu 7 Jan at 20:30
    morgens um 6 | Thu 7 Jan at 06:00
    heute Morgen um 11 | Wed 6 Jan at 11:00
    Montag Morgen | Mon 11 Jan at 09:00
    Montagabend | Mon 11 Jan at 19:00
    übermorgen früh | Fri 8 Jan at 09:00
    Freitag um 3 Uhr nachts | Fri 8 Jan at 03:00
    Freitagnacht um 3 | Sat 9 Jan at 03:00
    nächsten Dienstag um zwölf Uhr dreißig | Tue 12 Jan at 12:30
    am So um 11 | Sun 10 Jan at 11:00
    so um 11 | Wed 6 Jan at 11:00
    heute in einer Woche | Wed 13 Jan at 09:00
    bis Freitag | Fri 8 Jan at 09:00
    am 15 | Fri 15 Jan at 09:00
    am 14.3. | Sun 14 Mar at 09:00
    am 14. 3. | Sun 14 Mar at 09:00
    am vierzehnten dritten | Sun 14 Mar at 09:00
    am März vierzehn | Sun 14 Mar at 09:00
    morgen in aller Frühe um fünf | Thu 7 Jan at 05:00
    inner Stunde | Wed 6 Jan at 11:00
    morgen um 1/2 8 | Thu 7 Jan at 07:30
    morgen um 3 rum | Thu 7 Jan at 15:00
    morgen um 6 a. m. | Thu 7 Jan at 06:00
    morgen sieben vierzig | Thu 7 Jan at 07:40
    um null sechs dreißig | Thu 7 Jan at 06:30
    am 2. Weihnachtstag | Sun 26 Dec at 09:00
    am Karsamstag | Sat 27 Mar at 09:00
    am Buß- und Bettag | Wed 17 Nov at 09:00
    zu Erntedank | Sun 3 Oct at 09:00
    am Silvesterabend um 8 | Fri 31 Dec at 20:00
    um zehn vor Mittag | Wed 6 Jan at 11:50
    Freitag zum Mittag | Fri 8 Jan at 12:00
    in 40' | Wed 6 Jan at 10:40
    allabendlich | Every day at 19:00
    wenn es fünf ist | Wed 6 Jan at 17:00
    um die Mittagszeit | Wed 6 Jan at 12:00
    sieben Tage die Woche um 8 | Every day at 08:00
    ab Montag 10 Tage lang um 8 und 20 Uhr | Every day at 08:00 and 20:00, from Mon 11 Jan, until Wed 20 Jan
    die nächsten 3 Tage um 21 Uhr | Every day at 21:00, until Fri 8 Jan
    am 3.4. um 8.30 Uhr | Sat 3 Apr at 08:30
    am Freitag, den 15. Januar um 18h | Fri 15 Jan at 18:00
    am zweiundzwanzigsten März | Mon 22 Mar at 09:00
    Ende des Monats | Sun 31 Jan at 09:00
    an Pfingsten | Sun 16 May at 09:00
    morgen um 8 und um 20 Uhr | Thu 7 Jan at 08:00 and 20:00
    jeden Morgen um 7 | Every day at 07:00
    montagabends | Every Monday at 19:00
    Mo-Fr um 7:15 | Weekdays at 07:15
    täglich um 9 außer am Wochenende | Weekdays at 09:00
    werktags um 9 außer an Feiertagen | Weekdays at 09:00, except public holidays (DE)
    jeden Tag um 8 bis zum 15. März | Every day at 08:00, until Mon 15 Mar
    stündlich von 9 bis 17 Uhr | Every day, every hour from 09:00 to 17:00
    alle zwei Wochen montags | Every other Monday at 09:00, from Mon 11 Jan
    am 1. und 15. jedes Monats | Monthly on the 1st and 15th at 09:00
    jeden ersten Montag im Monat | Monthly on the first Monday at 09:00
    alle 3 Tage nach Erledigung | Every 3 days at 09:00, from Sat 9 Jan, counted from when it is done
"""
FORMS = (
    "erinnere mich {} an den Chor",
    "Erinner mich bitte an den Chor {}",
    "Kannst du mich {} an den Chor erinnern?",
    "{} an den Chor erinnern",
)


@pytest.mark.parametrize(("text", "meaning"), table(TIMES))
def test_time_is_read_wherever_it_stands_and_from_any_keyboard(text, meaning):
    for form in FORMS:
        for keyboard in KEYBOARDS:
            reading = said(form.format(text).translate(str.maketrans(keyboard)))
            assert (words(reading), reading.message, reading.is_request) == (meaning, "den Chor", True), form


@pytest.mark.parametrize(("text", "meaning"), documented("German"))
def test_documented_example_is_read_as_shown(text, meaning):
    assert words(said(text)) == meaning


TASKS = """
    Erinnere mich morgen daran, um 11 Tee zu kochen | Thu 7 Jan at 11:00 | Tee zu kochen
    Ich möchte morgen an die Fähre erinnert werden | Thu 7 Jan at 09:00 | die Fähre
    Lass mich morgen den Schirm nicht vergessen | Thu 7 Jan at 09:00 | den Schirm
    Richte für Freitag eine Erinnerung an die Miete ein | Fri 8 Jan at 09:00 | die Miete
    erinnere mich morgen: kauf Tee ein | Thu 7 Jan at 09:00 | kauf Tee ein
    erinnere mich am Freitag, dass Samstag Markt ist | Fri 8 Jan at 09:00 | dass Samstag Markt ist
    erinnere mich morgen, Öl um 5 Grad zu kühlen | Thu 7 Jan at 09:00 | Öl um 5 Grad zu kühlen
    erinnere mich um 11 Uhr 20 Euro abzuheben | Wed 6 Jan at 11:00 | 20 Euro abzuheben
    erinnere mich morgen, Seite 3 bis 5 zu lesen | Thu 7 Jan at 09:00 | Seite 3 bis 5 zu lesen
    erinnere mich, den 5. Band morgen zu holen | Thu 7 Jan at 09:00 | den 5. Band zu holen
    erinnere mich morgen, Öl auf 20 zu kühlen | Thu 7 Jan at 09:00 | Öl auf 20 zu kühlen
    erinnere mich Montag so früh es geht loszugehen | Mon 11 Jan at 09:00 | so früh es geht loszugehen
    erinnere mich morgen Reis zum Mittag zu kochen | Thu 7 Jan at 09:00 | Reis zum Mittag zu kochen
    erinnere mich morgen ans Altglas | Thu 7 Jan at 09:00 | Altglas
    erinnere mich um 11 die nächsten 3 Tage zu planen | Wed 6 Jan at 11:00 | die nächsten 3 Tage zu planen
    erinnere mich morgen einen täglichen Lauf zu planen | Thu 7 Jan at 09:00 | einen täglichen Lauf zu planen
    erinnere mich um zehn Uhr an den Zahnarzt | Thu 7 Jan at 10:00 | den Zahnarzt
    erinnere mich heute um neun an die Schule | Wed 6 Jan at 21:00 | die Schule
    nächsten Monat am dritten Miete zahlen | Wed 3 Feb at 09:00 | Miete zahlen
    erstelle für Montag einen Termin um 16 Uhr | Mon 11 Jan at 16:00 | erstelle einen Termin
    plane einen wöchentlichen Lauf für Freitag | Every Friday at 09:00 | plane einen Lauf
    plane einen täglichen Lauf um 18 Uhr | Every day at 18:00 | plane einen Lauf
    erinnere mich morgen an die 2. Rate | Thu 7 Jan at 09:00 | die 2. Rate
    um 15 Uhr ist Probe, erinnere mich eine Stunde vorher | Wed 6 Jan at 14:00 | um 15 Uhr ist Probe
"""


@pytest.mark.parametrize(("text", "meaning", "message"), table(TASKS))
def test_the_task_keeps_its_own_words(text, meaning, message):
    assert (words(said(text)), said(text).message) == (meaning, message)


def test_this_weekday_and_the_next_ones_are_counted_together():
    assert "22 Jan" in words(said("erinnere mich diesen Freitag und die nächsten zwei Freitage an Tee"))


def test_numbered_week_of_a_month_brings_a_question():
    assert said("erinnere mich in der dritten Woche im Juni an Tee").question


def test_nudges_zones_and_addressees():
    assert said("erinnere mich um 18 Uhr an die Salbe und nerv mich alle 10 Minuten").nudge_seconds == 600
    assert said("erinnere mich um 15 Uhr Londoner Zeit an Jo").schedule.zone.key == "Europe/London"
    assert said("erinnere @anna morgen an den Chor").addressee == "@anna"
    assert said("erinnere uns morgen an den Chor").addressee == "us"
    assert [place.zone.key for place in parts.places("ich wohne in Wien")] == ["Europe/Vienna"]


ENCLOSED = """
    ich brauche einen Wecker für morgen um 5 | Thu 7 Jan at 05:00
    kannst du mich morgen um 6 wecken? | Thu 7 Jan at 06:00
    ich will am Samstag um neun geweckt werden | Sat 9 Jan at 09:00
    kannst du mir morgen um 14 Uhr Bescheid geben | Thu 7 Jan at 14:00
    trag für den neunten Februar Impfung um elf ein | Tue 9 Feb at 11:00
    stell mir für morgen den Wecker auf viertel vor sechs | Thu 7 Jan at 05:45
"""
TALK = (
    "kannst du mich morgen abholen",
    "lösche die Erinnerung für morgen",
    "ich muss morgen früh los",
    "ich muss morgen um 6 die Kinder wecken",
    "trag morgen eine warme Jacke",
    "ich habe morgen einen Wecker dabei",
)


@pytest.mark.parametrize(("text", "meaning"), table(ENCLOSED))
def test_request_may_enclose_its_time(text, meaning):
    assert (words(said(text)), said(text).is_request) == (meaning, True)


@pytest.mark.parametrize("text", TALK)
def test_talk_about_a_time_is_no_request(text):
    assert not said(text).is_request


def test_qualifier_changes_the_schedule_or_brings_a_question():
    forms = (
        "erinnere mich {} {} an Sport",
        "erinnere mich an Sport {} {}",
        "kannst du mich {} {} an Sport erinnern",
    )
    of_a_repeat = """
        in ungeraden Wochen|wenn es nicht regnet|außer in den Ferien|während der Fastenzeit|bis März
        ab nächstem Monat|außer an Weihnachten|aber nicht im August|jede zweite Woche|zwei Wochen lang
        außer am ersten Montag|nach dem 5. März|solange der Kurs läuft|in Schaltjahren
        im Wechsel|nur im Winter|an Feiertagen
    """
    of_a_one_shot = """
        und eine Woche vorher|und zwei Stunden davor|und am nächsten Tag|und nochmal um 7|oder Samstag|2029
        nächstes Jahr|in zwei Wochen|und dann jeden Tag|Tokioter Zeit|und am 30.|drei Wochen später|in KW 12
    """
    assert ignored_qualifiers(forms, ("jeden Tag um 8", "montags um 18:00"), of_a_repeat) == []
    assert ignored_qualifiers(forms, ("am Freitag um 3", "mittags am 12. März"), of_a_one_shot) == []
