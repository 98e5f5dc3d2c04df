"""Calendar files, as the big calendars write them, become reminders at the right times."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.net import parsers
from scheduler import schedules
from tests.talk import MONDAY, Talk

BERLIN = ZoneInfo("Europe/Berlin")
OUTLOOKS_ZONE = """BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T020000
TZOFFSETFROM:-0400
TZOFFSETTO:-0500
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=1SU;BYMONTH=11
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:-0500
TZOFFSETTO:-0400
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=2SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE"""
AT_TEN = "DTSTART;TZID=Europe/Berlin:20270105T100000"


def event(*lines, uid="1", title="Dentist"):
    return "\n".join(["BEGIN:VEVENT", f"UID:{uid}", f"SUMMARY:{title}", *lines, "END:VEVENT"])


def alarm(trigger, action="DISPLAY"):
    return f"BEGIN:VALARM\nACTION:{action}\nTRIGGER{trigger}\nEND:VALARM"


def calendar(*parts):
    return (
        "\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *parts, "END:VCALENDAR", ""])
        .replace("\n", "\r\n")
        .encode()
    )


def send(talk, body):
    [answer] = talk.hear(lambda: talk.telegram.send_file(7, body, name="Invite.ICS"))
    return answer


def times(talk, most=6):
    """Of the latest job, in Berlin."""
    schedule = schedules.load(talk.world.sql("SELECT schedule FROM jobs ORDER BY id")[-1][0])
    moment, found = datetime.fromisoformat(MONDAY), []
    while len(found) < most and (moment := schedule.next_after(moment)):
        found.append(f"{moment.astimezone(BERLIN):%y-%m-%d %H:%M}".removeprefix("27-"))
    return ", ".join(found)


@pytest.fixture
def talk(world):
    world.without_model()
    return Talk(world.start(at=MONDAY))


CASES = {
    "UTC, with an alarm": (
        [event("DTSTART:20270105T140000Z", alarm(":-P0DT0H30M0S"))],
        "01-05 14:30, 01-05 15:00",
    ),
    "a Windows zone": ([event('DTSTART;TZID="Pacific Standard Time":20270105T090000')], "01-05 18:00"),
    "a zone of its own": (
        [OUTLOOKS_ZONE, event("DTSTART;TZID=Customized Time Zone:20270320T090000")],
        "03-20 14:00",
    ),
    "floating, with Apple's idle alarm": (
        [event("DTSTART:20270105T080000", alarm(";VALUE=DATE-TIME:20270104T200000Z", "NONE"))],
        "01-05 08:00",
    ),
    "all day": ([event("DTSTART;VALUE=DATE:20270110", alarm(":-PT15H"))], "01-09 09:00, 01-10 09:00"),
    "a birthday": (
        [event("DTSTART;VALUE=DATE:19900301", "RRULE:FREQ=YEARLY")],
        "03-01 09:00, 28-03-01 09:00, 29-03-01 09:00, 30-03-01 09:00, 31-03-01 09:00, 32-03-01 09:00",
    ),
    "one left out, one moved and one cancelled": (
        [
            event(AT_TEN, "RRULE:FREQ=WEEKLY;COUNT=8", "EXDATE;TZID=Europe/Berlin:20270112T100000"),
            event("RECURRENCE-ID:20270119T090000Z", "DTSTART:20270120T150000Z"),
            event("RECURRENCE-ID:20270202T090000Z", "DTSTART:20270202T090000Z", "STATUS:CANCELLED"),
        ],
        "01-05 10:00, 01-20 16:00, 01-26 10:00, 02-09 10:00, 02-16 10:00, 02-23 10:00",
    ),
    "New York's clocks change first": (
        [event("DTSTART;TZID=America/New_York:20270301T090000", "RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=3")],
        "03-01 15:00, 03-15 14:00, 03-29 15:00",
    ),
    "the last Friday, and the day before": (
        [
            event(
                "DTSTART;TZID=Europe/Berlin:20260130T100000", "RRULE:FREQ=MONTHLY;BYDAY=-1FR", alarm(":-P1D")
            )
        ],
        "01-28 10:00, 01-29 10:00, 02-25 10:00, 02-26 10:00, 03-25 10:00, 03-26 10:00",
    ),
}


def test_calendars_are_read_as_they_are_meant(talk):
    read = {}
    for name, (parts, _) in CASES.items():
        talk.tap(send(talk, calendar(*parts)), "Remind me")
        read[name] = times(talk)
    assert read == {name: expected for name, (_, expected) in CASES.items()}


def test_an_endless_rule_stays_endless(talk):
    offer = send(talk, calendar(event(AT_TEN, "RRULE:FREQ=WEEKLY;BYDAY=TU,TH")))
    talk.tap(offer, "Also 1 h")
    assert times(talk, 3) == "01-05 09:00, 01-05 10:00, 01-07 09:00"
    assert len(times(talk, 1000).split(", ")) == 1000


def test_a_bom_and_a_fold_within_a_letter_change_nothing(talk):
    body = calendar(event(AT_TEN, "LOCATION:Room 1\\, left", title="Zahnärztin"))
    talk.tap(send(talk, b"\xef\xbb\xbf" + body.replace(b"\xc3\xa4", b"\xc3\r\n \xa4")), "Remind me")
    assert talk.texts_at("5 10:00") == ["⏰ Zahnärztin · Tue 5 Jan 2027 at 10:00 · Room 1, left"]


def test_other_line_ends_and_trailing_spaces_change_nothing(talk):
    body = calendar(OUTLOOKS_ZONE, event("DTSTART;TZID=Customized Time Zone:20270320T090000"))
    for end in (b"\n", b"\r", b"  \r\n"):
        assert "Sat 20 Mar 2027 at 14:00" in send(talk, body.replace(b"\r\n", end)).text


def test_several_events_have_one_undo_and_what_is_left_out_is_told(talk):
    coming = [event(f"DTSTART:202702{day:02}T100000Z", uid=day) for day in range(1, 23)]
    others = (
        event(AT_TEN, "STATUS:CANCELLED", uid="a"),
        event(AT_TEN, "RRULE:FREQ=DAILY;INTERVAL=0", uid="b"),
        event("DTSTART:20200101T100000Z", uid="c"),
    )
    offer = send(talk, calendar(*coming, *others))
    assert "1 event is cancelled" in offer.text
    assert offer.text.endswith("I could not read 1 event.\n2 later events are left out.")
    [card] = talk.tap(offer, "Remind me")
    assert card.text.startswith("Set 20 reminders")
    talk.tap(card, "Undo")
    assert talk.say("/jobs").text.startswith("No jobs")


def test_a_cancellation_and_an_unknown_zone_are_named(talk):
    cancellation = send(talk, calendar("METHOD:CANCEL", event(AT_TEN)))
    assert cancellation.text.startswith("1 event is cancelled") and not cancellation.buttons
    assert "so I took yours" in send(talk, calendar(event("DTSTART;TZID=Mars:20270105T100000"))).text


def test_an_odd_rule_or_file_is_refused_and_the_bot_goes_on(talk, monkeypatch):
    monkeypatch.setattr(parsers, "MOST_CPU_SECONDS", 1.0)
    for body in (calendar(event("DTSTART:20100101T100000Z", "RRULE:FREQ=SECONDLY")), b"hello"):
        assert send(talk, body).text.startswith("I can't read that calendar file.")
    assert talk.say("/jobs").text.startswith("No jobs")


def test_a_caption_that_only_asks_to_be_reminded_still_has_the_file_read(talk):
    def answer(caption):
        body = calendar(event(AT_TEN))
        return talk.hear(lambda: talk.telegram.send_file(7, body, caption, name="a.ics"))[0].text

    assert "📅 Dentist" in answer("remind me about this") and "📅 Dentist" in answer("напомни")
    assert answer("remind me Friday to pass this on").startswith("⏰ #1 pass this on")
