"""Makes the list of other languages' time words: `python -m scripts.build_foreign_words`.

Loading a hundred of Babel's locales takes too much time and memory for the bot to do it while it runs.
"""

import re
import unicodedata
from collections.abc import Iterator

from babel import Locale, localedata, units
from babel.core import get_cldr_version, get_global
from babel.languages import get_official_languages

from scheduler.reader.unused.foreign import INDEX, UNSPACED

_UNITS = ("minute", "hour", "day", "week", "month", "year")
# Babel leaves out CLDR's "tomorrow", and CLDR has no "every" or "daily".
_MORE = {
    "ar": "غدا غداً الغد بكرة كل يوميا يومياً",
    "bg": "утре вдругиден всеки всяка ежедневно",
    "ca": "demà cada",
    "cs": "zítra zitra pozítří každý každé každou denně",
    "da": "morgen overmorgen hver dagligt",
    "de": "morgen übermorgen jeden jede jedes täglich wöchentlich monatlich werktags wochenende",
    "el": "αύριο μεθαύριο κάθε καθημερινά",
    "es": "mañana manana cada diario diariamente",
    "fa": "فردا هر روزانه",
    "fi": "huomenna ylihuomenna joka päivittäin",
    "fr": "demain chaque tous toutes quotidien",
    "he": "מחר מחרתיים כל",
    "hi": "कल परसों हर रोज़ रोज",
    "hr": "sutra prekosutra svaki svakog",
    "hu": "holnap holnapután minden naponta",
    "id": "besok lusa setiap tiap",
    "it": "domani dopodomani ogni stasera",
    "ja": "明日 明後日 あした あす 毎 来週 今夜",
    "kk": "ертең бүрсігүні күнде",
    "ko": "내일 모레 매일 매주 매달 평일 주말",
    "nl": "morgen overmorgen elke iedere dagelijks",
    "no": "morgen imorgen overmorgen hver daglig",
    "pl": "jutro pojutrze codziennie każdy każdego",
    "pt": "amanhã amanha cada todo todos toda todas diariamente",
    "ro": "mâine maine poimâine fiecare zilnic",
    "ru": "завтра послезавтра каждый каждую каждое ежедневно будням выходным через",
    "sk": "zajtra pozajtra každý denne",
    "sr": "сутра прекосутра сваки sutra svaki",
    "sv": "imorgon morgon övermorgon varje dagligen",
    "sw": "kesho kila",
    "th": "พรุ่งนี้ มะรืน ทุก",
    "tr": "yarın yarin öbür haftaya",
    "uk": "завтра післязавтра щодня щотижня кожен кожного через",
    "uz": "ertaga indinga har",
    "vi": "mai mỗi hàng",
    "zh": "明天 后天 後天 明早 明晚 今晚 每 礼拜 禮拜 週",
}


def words_of(code: str) -> set[str]:
    found = {*_MORE.get(code, "").split()}
    for name in _names(Locale.parse(code)):
        for word in re.findall(r"[^\s\d.,(){}-]+", name.casefold().replace("’", "'").replace("ʼ", "'")):
            if UNSPACED.search(word) or len(word) >= 3:
                found |= {*_forms(word), *_forms(_unaccented(word))}
    for name in Locale.parse(code).days["format"]["abbreviated"].values():
        if len(short := name.casefold().rstrip(".")) > 1 and short.isalpha():
            found.add(f"{short}.")
    return found


def _names(locale: Locale) -> Iterator[str]:
    for context in ("format", "stand-alone"):
        yield from locale.days[context]["wide"].values()
        yield from locale.months[context]["wide"].values()
        yield from locale.day_periods[context]["wide"].values()
    for unit in _UNITS:
        yield from (units.format_unit(count, f"duration-{unit}", locale=locale) for count in (1, 2, 5))


def _unaccented(word: str) -> str:
    """As Latin letters are often typed: "miercoles"."""
    plain = "".join(
        letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)
    )
    return plain if plain.isascii() and len(plain) > 4 else word


def _forms(word: str) -> set[str]:
    """The word, and its stem where enough is left to tell it by: "пятниц-" finds "пятницу" too."""
    return {word, f"{word[:-1]}-"} if len(word) >= 5 and not UNSPACED.search(word) else {word}


def _official_languages() -> list[str]:
    territories = get_global("territory_languages")
    codes = {code for each in territories for code in get_official_languages(each, de_facto=True)}
    return sorted(
        code for code in {*(code.partition("_")[0] for code in codes), *_MORE} if localedata.exists(code)
    )


if __name__ == "__main__":
    credit = f"# Made from Unicode CLDR {get_cldr_version()}. © Unicode, Inc., under the Unicode License v3."
    lines = (" ".join([code, *sorted(words_of(code))]) for code in _official_languages())
    INDEX.write_text("\n".join([credit, *lines, ""]), "utf-8")
