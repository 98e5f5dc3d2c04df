"""Time zones from what people say: a zone's name, an offset, a place or a point on the map."""

import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from scheduler.places import gazetteer
from scheduler.places.gazetteer import City, Region, fold

# Stands in until a person's zone is known. It keeps UTC, under a name that tells it from a chosen UTC.
UNKNOWN = ZoneInfo("Etc/Universal")
MAX_CHOICES = 6
_MAX_LENGTH = 100
_DOMINANCE = 12  # London outweighs its namesake 21 times; Portland, Oregon, only 10.
_OTHER_NAME_DISCOUNT = 10
_SHORT_NAMED_CITY = 100_000

# People say EST all year and mean New York, while the IANA zone "EST" has no summer time.
_SPOKEN = {
    "UTC": "utc, gmt, z, zulu, universal, coordinated universal, greenwich mean",
    "America/New_York": "et, est, edt, eastern, us eastern, east coast",
    "America/Chicago": "ct, cst, cdt, central, us central",
    "America/Denver": "mt, mst, mdt, mountain, us mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, us pacific, west coast",
    "America/Anchorage": "akst, akdt",
    "America/Halifax": "adt, atlantic",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Pacific/Auckland": "nzt, nzst, nzdt",
    "Europe/London": "bst, british",
    "Europe/Lisbon": "wet, western european",
    "Europe/Berlin": "cet, cest, met, central european",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Africa/Lagos": "wat, west africa",
    "Africa/Nairobi": "eat, east africa",
    "Asia/Kolkata": "indian",
    "Asia/Karachi": "pkt",
    "Asia/Jakarta": "wib",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Manila": "pht",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Sydney": "aet, aest, aedt, australian eastern",
}
_AMBIGUOUS = {
    "ist": {"India": "Asia/Kolkata", "Israel": "Asia/Jerusalem", "Ireland": "Europe/Dublin"},
    "ast": {"Halifax": "America/Halifax", "Puerto Rico": "America/Puerto_Rico", "Arabia": "Asia/Riyadh"},
}
_FRACTIONAL = {  # Zones that keep such an offset all year.
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}
_NICKNAMES = {
    "nyc": "new york city",
    "ny": "new york city",
    "la": "los angeles",
    "sf": "san francisco",
    "bay area": "san francisco",
    "dc": "washington dc",
    "hk": "hong kong",
    "kl": "kuala lumpur",
    "nz": "new zealand",
    "cdmx": "mexico city",
    "rio": "rio de janeiro",
    "bali": "denpasar",
    "goa": "panjim india",
}
# Each is also a town or a zone somewhere, but said alone it is far more often just the word.
_EVERYDAY_WORDS = re.compile(
    "along|bank|basic|bear|best|caller|come|date|deal|drug|dual|eat|goes|gold|google|green|hire|hola|holiday|"
    "hook|manage|march|met|mine|most|much|name|normal|okay|para|rest|rich|same|save|solo|spoken|surprise|than|"
    "time|turn|university|wat|wedding|wet|yoga"
)

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2}?)(?:[:.]?([0-5]\d)|(\.5))?h?", re.ASCII)
_ZONE_SUFFIX = re.compile(r"(?: (?:standard|daylight|summer))?(?: time)?(?: ?zone)?$")
_LEAD_IN = re.compile(
    r"^(?:(?:i['’]?m|i am|we['’]?re|we are|i|we|it['’]?s|it is|my|time ?zone|city|is|use|live|living|based|"
    r"currently|now|here|in|near|from|on|at) )+",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(r"(?:,? (?:please|thanks|now|right now))?[^\w)]*$", re.IGNORECASE)


@dataclass(frozen=True)
class Place:
    label: str
    zone: ZoneInfo


def parse_zone(text: str) -> ZoneInfo:
    """Read an IANA name, an offset or an abbreviation. The ValueError is worded for the user."""
    name = _zone_name(text)
    if offset := _OFFSET.fullmatch(name.replace(" ", "")):
        return _fixed_zone(offset[1], int(offset[2]), "30" if offset[4] else offset[3] or "00")
    if name in _AMBIGUOUS:
        raise ValueError(f"{name.upper()} can mean {' or '.join(_AMBIGUOUS[name])}. Name a city instead.")
    if name not in _zone_keys():
        raise ValueError(
            "I don't know that time zone. Try a name like Europe/Berlin or an offset like UTC+3."
        )
    return ZoneInfo(_zone_keys()[name])


def find_places(text: str) -> list[Place]:
    """What `text` may mean: one place when that is clear, several to choose from, or none."""
    if len(text) > _MAX_LENGTH:
        return []
    said = _SIGN_OFF.sub("", _LEAD_IN.sub("", " ".join(text.split())))
    name = _zone_name(said)
    if _EVERYDAY_WORDS.fullmatch(name) and not (said.isupper() and name in _zone_keys()):
        return []
    if choices := _AMBIGUOUS.get(name):
        return [Place(label, ZoneInfo(key)) for label, key in choices.items()]
    try:
        zone = parse_zone(said)
    except ValueError:
        return _choose(_candidates(name))
    return [Place(_zone_label(zone), zone)]


def is_zone_city(text: str) -> bool:
    """Whether a zone is named after it. This needs no gazetteer."""
    return _zone_name(text) in _zone_cities()


def zone_at(latitude: float, longitude: float) -> ZoneInfo:
    """The zone of a point, by boundaries from OpenStreetMap's contributors (ODbL), as shipped in tzfpy."""
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise ValueError("That location is not on the map.")
    # tzfpy never frees its 35 MB, so a process of its own answers this rare question.
    program = f"import tzfpy; print(tzfpy.get_tz({longitude:f}, {latitude:f}))"
    key = subprocess.check_output([sys.executable, "-P", "-c", program], text=True, timeout=30).strip()
    return parse_zone(key or f"{round(longitude / 15):+}")


def _zone_name(text: str) -> str:
    name = " ".join(text[:_MAX_LENGTH].casefold().replace("_", " ").replace("−", "-").split())
    return _ZONE_SUFFIX.sub("", re.sub(" ?/ ?", "/", name))


@cache
def _zone_keys() -> dict[str, str]:
    # tzdata's list, because the host's has "localtime" in it.
    keys = (files("tzdata") / "zones").read_text("utf-8").split()
    spoken = {name: key for key, names in _SPOKEN.items() for name in names.split(", ")}
    return {_zone_name(key): key for key in keys if key != "Factory"} | spoken


@cache
def _zone_cities() -> frozenset[str]:
    mainland = ("africa/", "america/", "asia/", "australia/", "europe/")
    return frozenset(name.rpartition("/")[2] for name in _zone_keys() if name.startswith(mainland))


def _fixed_zone(sign: str, hours: int, minutes: str) -> ZoneInfo:
    offset = f"{sign}{hours}:{minutes}"
    if minutes == "00" and hours <= (14 if sign == "+" else 12):
        # The Etc zones count westwards, as POSIX does.
        return ZoneInfo(f"Etc/GMT{-int(f'{sign}{hours}'):+}" if hours else "UTC")
    if offset not in _FRACTIONAL:
        raise ValueError(f"No place keeps UTC{offset} all year. Name a city instead.")
    return ZoneInfo(_FRACTIONAL[offset])


def _zone_label(zone: ZoneInfo) -> str:
    if fixed := re.fullmatch(r"Etc/GMT([+-]\d+)", zone.key):
        return f"UTC{-int(fixed[1]):+}"
    return zone.key.rpartition("/")[2].replace("_", " ")


def _candidates(said: str) -> Counter[Place]:
    """Places that fit, each weighed by the number of people there."""
    name = _NICKNAMES.get(fold(said), fold(said))
    if not name:
        return Counter()
    # Hundreds of small towns share a name with a short word: Of, Bar, Can.
    cities = [city for city in _cities(name) if not _is_short(name) or city.population >= _SHORT_NAMED_CITY]
    if found := _weigh_regions(gazetteer.regions_named(name)) + _weigh_cities(cities):
        return found
    words = name.split()
    for length in range(len(words) - 1, 0, -1):
        cities = _cities(" ".join(words[:length]))
        if found := _weigh_cities([city for city in cities if _lies_in(city, words[length:])]):
            return found
    if "," not in said:
        return Counter()
    # A town too small to be listed, or a region that is not: the other half still says where.
    town, region = fold(said.partition(",")[0]), fold(said.rpartition(",")[2])
    if regions := gazetteer.regions_named(region):
        return _weigh_regions(regions)
    if gazetteer.regions_coded(region):  # "Paris, ME" is not the one in France.
        return Counter()
    return _weigh_cities([city for city in _cities(town) if city.population >= gazetteer.LARGE_CITY])


def _is_short(name: str) -> bool:
    return len(name) <= 3 and name.isascii()


def _cities(name: str) -> list[City]:
    others = [] if _is_short(name) else gazetteer.cities_also_named(name)
    # A name that a city once had, or has abroad, counts for less than another's own.
    discounted = [city._replace(population=city.population // _OTHER_NAME_DISCOUNT) for city in others]
    return discounted + gazetteer.cities_named(name)


def _lies_in(city: City, words: list[str]) -> bool:
    """Whether `words` are one or more of the city's regions, as in "Maine" or "IL USA"."""
    for length in range(1, len(words) + 1):
        name = " ".join(words[:length])
        if any(
            region.holds(city) for region in gazetteer.regions_named(name) + gazetteer.regions_coded(name)
        ):
            return length == len(words) or _lies_in(city, words[length:])
    return False


def _weigh_cities(cities: list[City]) -> Counter[Place]:
    smallest_first = sorted(cities, key=lambda city: city.population)
    return Counter({Place(city.label, ZoneInfo(city.zone)): city.population + 1 for city in smallest_first})


def _weigh_regions(regions: list[Region]) -> Counter[Place]:
    weights: Counter[Place] = Counter()
    for region in regions:
        people: Counter[ZoneInfo] = Counter()
        for city in gazetteer.cities_in(region):
            people[ZoneInfo(city.zone)] += city.population + 1
        for zone, count in people.items():
            label = (
                region.name
                if len(people) == 1 and not region.state
                else f"{region.name} ({_zone_label(zone)} time)"
            )
            weights[Place(label, zone)] += count
    return weights


def _choose(candidates: Counter[Place]) -> list[Place]:
    """Places whose clocks always agree count together, and the largest stands for them."""
    largest: dict[tuple[timedelta | None, ...], Place] = {}
    weights: Counter[Place] = Counter()
    for place, weight in candidates.most_common():
        weights[largest.setdefault(_offsets(place.zone), place)] += weight
    ranked = weights.most_common(MAX_CHOICES)
    choices = [place for place, _ in ranked]
    if len(ranked) < 2 or ranked[0][1] >= _DOMINANCE * ranked[1][1]:
        return choices[:1]
    # People look for their own town, not for one that keeps the same time.
    choices += [place for place, _ in candidates.most_common(MAX_CHOICES) if place not in choices]
    return sorted(choices[:MAX_CHOICES], key=lambda place: -candidates[place])


def _offsets(zone: ZoneInfo) -> tuple[timedelta | None, ...]:
    now = datetime.now(UTC)
    return tuple((now + timedelta(weeks=week)).astimezone(zone).utcoffset() for week in range(53))
