"""How German is inflected, joined up and mistyped."""

from scheduler.reader.languages.de.words import ORDINALS
from scheduler.reader.parsing.tokens import Spelling

_ADJECTIVES = """
    jede diese nächste übernächste letzte vorletzte vorige kommende folgende gerade ungerade halbe heutige
    morgige stündliche tägliche wöchentliche monatliche jährliche zufällige einzelne neue wiederkehrende
    wiederholende
"""
_OTHER_FORMS = {
    "mein": "meine meinen meinem meiner meines",
    "sekunde": "sekunden sek",
    "minute": "minuten min mins minuen minten",
    "stunde": "stunden std stündchen",
    "tag": "tages",
    "tage": "tagen",
    "monat": "monats",
    "monate": "monaten",
    "jahr": "jahres",
    "jahre": "jahren",
    "werktage": "werktagen",
    "wochentage": "wochentagen",
    "arbeitstage": "arbeitstagen",
    "feiertage": "feiertagen",
    "samstag": "sonnabend",
    "samstags": "sonnabends samstage samstagen",
    "montags": "montagen",
    "dienstags": "dienstage dienstagen",
    "donnerstags": "donnerstage donnerstagen",
    "freitags": "freitage freitagen",
    "sonntags": "sonntage sonntagen",
    "januar": "jänner",
    "märz": "mrz",
    "zwei": "zwo",
    "sechzehn": "sechszehn",
    "siebzehn": "siebenzehn",
    "anderthalb": "eineinhalb",
    "heute": "heut",
    "morgen": "morgn moren mrogen morgem mogen morge",
    "täglich": "tgl tägl",
    "abends": "abens abds abnds",
    "morgens": "morgends morgns",
    "nachmittags": "nachm",
    "daran": "dran",
    "dass": "daß",
    "nochmal": "nochmals",
    "bitte": "bitt pls",
    "erinnere": "erinner erinnre erinere errinere errinnere erinnnere errinner eriner erriner erinne",
    "erinnern": "erinern errinern errinnern",
    "erinnerung": "erinnerungen errinerung erinnerungsalarm reminder",
    "wecker": "weckruf weckalarm aufwachalarm aufweckalarm erinnerungswecker",
    "alle": "aller",
    "zwischen": "zw",
    "darauf": "drauf",
    "wochenende": "we woende",
    "und": "& u",
    "gegen": "soum sogegen",
    "in": "soin",
}
_DAYS = "(?:montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonnabend|sonntag)"
_PARTS = "(?:früh|frueh|morgen|vormittag|mittag|nachmittag|abend|nacht)"

SPELLING = Spelling(
    forms={word: " ".join(word + ending for ending in "nmrs") for word in (*_ADJECTIVES.split(), *ORDINALS)}
    | _OTHER_FORMS
    | {"nächste": "nächsten nächstem nächster nächstes nä nächst"},
    typed_as=(
        {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"},
        {"ä": "a", "ö": "o", "ü": "u", "ß": "ss"},
        {"ß": "ss"},
    ),
    long_words="""
        übermorgen dienstag mittwoch donnerstag freitag samstag sonntag nachmittag vormittag wochenende
        montag januar februar september oktober november dezember minuten wöchentlich monatlich erinnerung
    """,
    lookalikes="nachmittage vormittage montage montan jaguar meinten",
    exact_endings=("s",),
    # The first half of "Montagabend" is a word of its own. "So um 8" is on Sunday, but "so um 8" is not.
    special=rf"\b(?:{_DAYS}|heute|morgen)(?={_PARTS}\b) | \bp\.\ ?m\b\.? | \b(?:u|zw|nä|tä?gl|nachm)\."
    r"| (?<!am\ )\b(?-i:so)\ (?:um|in|gegen|früh|spät|bald|schnell|gut|viel|wie)\b | \b\d+\ ?(?:euro\b|€)",
    ordinal_endings=r"\.?s?te[nmrs]?",
)
