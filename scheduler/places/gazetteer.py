"""Cities, states and countries by name. The data is GeoNames' (CC BY 4.0); see `data/README.md`."""

import gzip
import re
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

LARGE_CITY = 200_000

_DATA = files("scheduler.places") / "data"
_IGNORED = re.compile("[\u0300-\u036f.'’ʻ‘]")
_GAP = re.compile(r"[^\w;]+")
_SPELLINGS = {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "saint ": "st ", "fort ": "ft ", "mount ": "mt "}


class Region(NamedTuple):
    name: str
    country: str
    state: str = ""  # Empty for a whole country.

    def holds(self, city: "City") -> bool:
        return self.country == city.country and self.state in ("", city.state)


class City(NamedTuple):
    name: str
    country: str
    state: str
    zone: str
    population: int

    @property
    def label(self) -> str:
        names = _regions().names
        return f"{self.name}, {names.get((self.country, self.state)) or names[self.country, '']}"


class _Regions(NamedTuple):
    names: dict[tuple[str, str], str]
    by_name: dict[str, list[Region]]
    by_code: dict[str, list[Region]]


def fold(name: str) -> str:
    """The form in which names are compared: no case, accents, punctuation or leading "the"."""
    name = _GAP.sub(" ", _IGNORED.sub("", unicodedata.normalize("NFKD", name.casefold())))
    for spelling, usual in _SPELLINGS.items():
        name = name.replace(spelling, usual)
    return name.strip().removeprefix("the ")


def regions_named(name: str) -> list[Region]:
    return _regions().by_name.get(name, [])


def regions_coded(code: str) -> list[Region]:
    return _regions().by_code.get(code, [])


def cities_named(name: str) -> list[City]:
    return _cities_marked(f"|{name}|")


def cities_also_named(name: str) -> list[City]:
    """Cities by a former, foreign or native name, such as Bombay or München."""
    return [] if ";" in name else _cities_marked(f";{name};")


def cities_in(region: Region) -> list[City]:
    return list(filter(region.holds, _cities_marked(f"\t{region.country}\t{region.state}")))


def _cities_marked(mark: str) -> list[City]:
    index, wanted = _city_index(), mark.encode()
    cities = []
    end = 0
    while (found := index.find(wanted, end)) != -1:
        start, end = index.rfind(b"\n", 0, found) + 1, index.index(b"\n", found)
        name, country, state, zone, population, _marks = index[start:end].decode().split("\t")
        cities.append(City(name, country, state, zone, int(population)))
    return cities


@cache
def _city_index() -> bytes:
    """A line for each city. Searched as bytes, it needs no parsing and 3 MB."""
    return gzip.decompress((_DATA / "cities.tsv.gz").read_bytes())


@cache
def _regions() -> _Regions:
    regions = _Regions({}, defaultdict(list), defaultdict(list))
    for line in (_DATA / "regions.tsv").read_text("utf-8").splitlines():
        name, country, state, code, *spellings = line.split("\t")
        region = Region(name, country, state)
        regions.names[country, state] = name
        regions.by_code[code].append(region)
        for spelling in spellings:
            regions.by_name[spelling].append(region)
    return regions
