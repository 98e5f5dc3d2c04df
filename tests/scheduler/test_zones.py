from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scheduler.places import gazetteer
from scheduler.places.zones import find_places, parse_zone, zone_at


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Europe/Berlin", "Europe/Berlin"),
        (" america / new york ", "America/New_York"),
        ("AMERICA/PORT-AU-PRINCE", "America/Port-au-Prince"),
        ("Etc/GMT+3", "Etc/GMT+3"),
        ("UTC+3", "Etc/GMT-3"),
        ("gmt − 8", "Etc/GMT+8"),
        ("+1000", "Etc/GMT-10"),
        ("GMT+0", "UTC"),
        ("+05:30", "Asia/Kolkata"),
        ("utc+5.5", "Asia/Kolkata"),
        ("EST", "America/New_York"),
        ("Eastern Standard Time", "America/New_York"),
        ("pst", "America/Los_Angeles"),
        ("CET", "Europe/Berlin"),
        ("utc", "UTC"),
    ],
)
def test_zones_are_read_as_people_mean_them(text, key):
    assert parse_zone(text).key == key
    assert [place.zone.key for place in find_places(text)] == [key]


@pytest.mark.parametrize(
    "text",
    ["", "localtime", "posixrules", "Factory", "Europe", "../UTC", "UTC+15", "-13", "+10:30", "IST", "3"],
)
def test_what_names_no_one_zone_is_refused_with_advice(text):
    with pytest.raises(ValueError, match=r"Name a city|Try a name"):
        parse_zone(text)


def test_every_accepted_offset_holds_all_year():
    accepted = 0
    for minutes in range(-15 * 60, 15 * 60, 15):
        try:
            zone = parse_zone(f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60}:{abs(minutes) % 60:02}")
        except ValueError:
            continue
        accepted += 1
        offsets = {datetime(2027, month, 1, tzinfo=zone).utcoffset() for month in range(1, 13)}
        assert offsets == {timedelta(minutes=minutes)}
    assert accepted == 35


def test_reading_a_zone_loads_no_city_data():
    gazetteer._city_index.cache_clear()
    parse_zone("PST")
    assert gazetteer._city_index.cache_info().currsize == 0


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("Europe/Moscow", "Москва, москва, Moskau, Moscú, 莫斯科, Обнинск"),
        ("Asia/Shanghai", "北京, 北京市, Peking, Pequim, 深圳, Пекин"),
        ("Europe/Berlin", "München, Muenchen, Мюнхен, Alemania, Германия, 德国"),
        ("Europe/Lisbon", "Lisboa, Lissabon"),
        ("Europe/Vienna", "Wien, Österreich"),
        ("America/New_York", "Nueva York, Нью-Йорк, 纽约"),
    ],
)
def test_a_place_is_found_by_its_name_in_other_languages(key, names):
    for name in names.split(", "):
        assert [place.zone.key for place in find_places(name)] == [key], name


@pytest.mark.parametrize(
    ("text", "label", "key"),
    [
        ("Pune", "Pune, India", "Asia/Kolkata"),
        ("Pune, Maharashtra", "Pune, India", "Asia/Kolkata"),
        ("nyc", "New York City, New York", "America/New_York"),
        ("São Paulo", "São Paulo, Brazil", "America/Sao_Paulo"),
        ("sao  paulo", "São Paulo, Brazil", "America/Sao_Paulo"),
        ("I’m in Berlin!", "Berlin, Germany", "Europe/Berlin"),
        ("berlin time please", "Berlin, Germany", "Europe/Berlin"),
        ("London", "London, United Kingdom", "Europe/London"),
        ("london ontario", "London, Ontario", "America/Toronto"),
        ("Portland, Maine", "Portland, Maine", "America/New_York"),
        ("Springfield IL", "Springfield, Illinois", "America/Chicago"),
        ("Paris, TX, USA", "Paris, Texas", "America/Chicago"),
        ("Bombay", "Mumbai, India", "Asia/Kolkata"),
        ("Москва", "Moscow, Russia", "Europe/Moscow"),
        ("Normal, Illinois", "Normal, Illinois", "America/Chicago"),
        ("India", "India", "Asia/Kolkata"),
        ("I live in the UK", "United Kingdom", "Europe/London"),
        ("Kleinkleckersdorf, Germany", "Germany", "Europe/Berlin"),
        ("UTC+3", "UTC+3", "Etc/GMT-3"),
        ("EAT", "Nairobi", "Africa/Nairobi"),
    ],
)
def test_a_clear_place_is_the_only_answer(text, label, key):
    assert [(place.label, place.zone.key) for place in find_places(text)] == [(label, key)]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Portland", {"America/Los_Angeles", "America/New_York"}),
        ("IST", {"Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"}),
        ("USA", {"America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"}),
        ("Georgia", {"America/New_York", "Asia/Tbilisi"}),
    ],
)
def test_an_ambiguous_name_gives_choices_that_can_be_told_apart(text, keys):
    places = find_places(text)
    assert keys <= {place.zone.key for place in places}
    assert len({place.label for place in places}) == len(places) <= 6


@pytest.mark.parametrize(
    "text",
    [
        "",
        "?",
        "ok",
        "Okay",
        "thanks",
        "no",
        "yes",
        "hello",
        "same",
        "of",
        "eat",
        "no, ok",
        "remind me to call Paris",
    ],
)
def test_ordinary_words_are_not_places(text):
    assert find_places(text) == []


def test_a_namesake_elsewhere_is_not_offered_for_an_unlisted_town():
    assert find_places("Paris, ME") == []


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text() | st.lists(st.sampled_from([*"+-:,;|/5 \t\0", "utc", "paris", "us", "in "])).map("".join))
def test_any_text_gives_at_most_six_places(text):
    assert len(find_places(text)) <= 6


@pytest.mark.parametrize(
    ("latitude", "longitude", "key"),
    [(18.52, 73.86, "Asia/Kolkata"), (38.88, -7.16, "Europe/Lisbon"), (0, -150, "Etc/GMT+10")],
    ids=["Pune", "Elvas, by the Spanish border", "at sea"],
)
def test_a_location_gives_its_zone(latitude, longitude, key):
    assert zone_at(latitude, longitude).key == key


def test_a_location_off_the_map_is_refused():
    with pytest.raises(ValueError, match="not on the map"):
        zone_at(float("nan"), 0)
