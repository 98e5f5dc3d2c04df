"""Values and sentences as people read them."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.i18n import ENGLISH, Locale
from bot.telegram.text import bold
from scheduler.phrases import LocalDay, LocalTime

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime.fromisoformat("2027-01-02T11:00Z")


def test_a_moment_has_its_year_and_seconds_only_where_they_matter():
    moments = map(
        datetime.fromisoformat, ["2027-01-05T17:00:20Z", "2028-01-05T17:00Z", "2027-01-02T11:00:10Z"]
    )
    assert [ENGLISH.value(LocalTime(moment, BERLIN, NOW)) for moment in moments] == [
        *("Tue 5 Jan 18:00", "Wed 5 Jan 2028 18:00", "Sat 2 Jan 12:00:10")
    ]


def test_a_duration_has_its_two_largest_units():
    assert [ENGLISH.value(timedelta(seconds=n)) for n in (0, 10, 900, 9000, 86_400, 259_260)] == [
        *("0 s", "10 s", "15 min", "2 h 30 min", "1 day", "3 days")
    ]


def test_a_zone_is_named_by_its_city_or_its_offset():
    keys = "America/New_York", "UTC", "Etc/GMT-3", "Etc/GMT"
    assert [ENGLISH.value(ZoneInfo(key)) for key in keys] == ["New York time", "UTC", "UTC+3", "UTC"]


def test_the_twelve_hour_clock_knows_noon_from_midnight():
    clocks = [time(0, 5), time(12), time(18, 30)]
    assert Locale(twelve_hour=True).listed(clocks) == "12:05 am, 12:00 pm and 6:30 pm"


def test_peoples_text_in_a_sentence_stays_text_and_keeps_its_formatting():
    text = ENGLISH.rich("Removed {title} for {name}", title="{name} {0}", name=bold("Ann"))
    assert text.plain == "Removed {name} {0} for Ann"
    assert text.entities == ({"type": "bold", "offset": 23, "length": 3},)


def test_an_abbreviations_stop_also_ends_the_sentence():
    day = date(2027, 1, 8)
    assert Locale("de").tr("Not on {day}.", day=LocalDay(day, day)) == "Nicht am Fr., 8. Jan."
