"""German words for check-ins. `scheduler.reader.checkins` says what each is for."""

from scheduler.reader.checkins import Action, Sort, Words
from scheduler.reader.languages.de import any_keyboard

_I_AM = "(?:(?:ich )?(?:bin|habe?) )?"
_ABSENT = "(?:(?:bin|habe?) ich )?(?:leider )?(?:abwesend|weg|nicht da|krank|(?:im )?urlaub|frei)"
_SKIP = "(?:überspringen?|aussetzen|auslassen)"
_OWN_TIME = (
    r"(?:jeweils |jede[r]? )?(?:in |zur |nach )?(?:(?:der |seiner )?eigene[nr]? zeit(?:zone)?|ortszeit)"
)
_CHECK_IN = r"(?:stand-?up|daily|check-?in|runde|retro)"
_OPENS_A_DAY = r"am |vo[nm] |morgen|übermorgen|nächste|diese|\w+tag\b|mittwoch|\d"
_WHO = rf"(?: (?P<who>@\w+|(?!bis |für |heute|{_OPENS_A_DAY})[^\W\d]+))?"
_DIGEST = "(?:zusammenfassung|übersicht)"
_PLAIN = {
    Action.SHOW: "anzeigen|einstellungen",
    Action.HELP: "hilfe",
    Action.JOIN: "mitmachen|teilnehmen|beitreten",
    Action.LEAVE: "verlassen|austreten",
    Action.BACK: f"{_I_AM}(?:zurück|wieder da)",
    Action.PAUSE: "pausieren",
    Action.RESUME: "fortsetzen|weiter",
    Action.DELETE: "löschen",
    Action.EXPORT: "exportieren",
    Action.STATS: "statistik",
    Action.UNDO: "rückgängig",
    Action.START: "(?:jetzt )?starten|jetzt",
    Action.AWAY: _I_AM + _ABSENT,
    Action.OWN_TIME: _OWN_TIME,
    Action.SAME_TIME: "gleiche zeit(?: für alle)?|gleichzeitig",
    Action.UNBLOCK: "nicht mehr blockiert|blocker (?:gelöst|erledigt)",
    Action.IN_PRIVATE: "(?:frage? mich )?privat",
    Action.IN_GROUP: "(?:frage? mich )?(?:hier|in der gruppe)",
    Action.NO_HOLIDAYS: "feiertage aus|keine feiertage",
    Action.NO_PIN: f"(?:{_DIGEST} )?nicht anheften",
    Action.PIN: f"(?:{_DIGEST} )?anheften",
    Action.NO_WEEKLY: "wochenrückblick aus|kein wochenrückblick",
    Action.WEEKLY: "wochenrückblick(?: an)?",
}
_EXCUSES = (
    (Action.SKIP, rf"(?:heute )?{_SKIP}|{_I_AM}(?:heute {_ABSENT}|{_ABSENT} heute)"),
    (Action.AWAY, rf"{_I_AM}{_ABSENT} (?P<words>(?:bis|für) .+)"),
    (Action.AWAY, rf"{_I_AM}(?P<words>(?:bis|für) .+?) {_ABSENT}"),
    (Action.SKIP, rf"(?:{_SKIP}|{_I_AM}{_ABSENT}) (?P<words>.+)"),
    (Action.SKIP, rf"{_I_AM}(?P<words>(?:{_OPENS_A_DAY}).*?) (?:{_SKIP}|{_ABSENT})"),
    (Action.DAY_OFF, rf"keine? {_CHECK_IN} (?P<words>.+)"),
    (Action.DAY_OFF, rf"(?P<words>.+) keine? {_CHECK_IN}"),
)
_ORDERS = (
    *_PLAIN.items(),
    (Action.DAY_ON, r"freien tag (?:am )?(?P<words>.*?) ?streichen"),
    (Action.DAY_OFF, r"freier? tage?\b:? ?(?P<words>.*)"),
    (Action.NEW, r"neu(?:e[rs]?)? (?P<name>.+?)(?:(?<!\d):|:(?!\d))(?P<words>.+)"),
    (Action.NEW, r"neu(?:e[rs]?)?\b(?! (?:uhr)?zeit)(?P<words>.*)"),
    (Action.JOIN, r"(?:(?P<who>[^:]+) )?hinzufügen"),
    (Action.LEAVE, r"(?:(?P<who>[^:]+) )?entfernen"),
    (Action.AWAY, rf"entschuldige{_WHO} (?P<words>(?:bis|für) .+)"),
    (Action.SKIP, rf"entschuldige{_WHO}(?: heute| (?P<words>.+))?"),
    (Action.WORKDAYS, r"(?:meine tage|ich arbeite)\b:? ?(?:sind )?(?P<words>.*)"),
    (Action.UNBLOCK, "blocker von (?P<who>.+) (?:gelöst|erledigt)"),
    (Action.HOLIDAYS, r"feiertage\b:? ?(?:in |von )?(?P<words>.*)"),
    (Action.WINDOW, r"(?:zeit)?fenster\b:? ?(?P<words>.*)"),
    (Action.DIGEST, rf"{_DIGEST}\b:? ?(?P<words>.*)"),
    (Action.SCHEDULE, r"zeitplan\b:? ?(?P<words>.*)"),
)

WORDS = Words(
    excuses=[(action, any_keyboard(form)) for action, form in _EXCUSES],
    orders=[(action, any_keyboard(form)) for action, form in _ORDERS],
    questions="fragen",
    own_time=_OWN_TIME,
    digest_at=any_keyboard(rf",? ?(?:und |mit )?(?:die |einer? )?\b{_DIGEST}\b"),
    beside_schedule=any_keyboard(r"\b(?:richte|starte|einrichten|ein|das|unser|für|fürs|hier|bitte)\b"),
    standup=r"\bstand-?up\b",
    sorts={Sort.RETRO: r"\br(?:ü|ue)ckblick", Sort.MOOD: r"\b(?:stimmung|puls|befinden)"},
    asks_for_plan=any_keyboard(
        r"\b(?:als nächstes|pläne|planst|geplant|steht (?:\w+ )?an|hast du (?:\w+ )?vor)\b"
    ),
    asks_for_blocker=r"\b(?:im wege?|blockier\w+|hindernis\w*|hindert|h(?:ä|ae)lt dich .{0,20}auf)\b",
    plan_label=any_keyboard(r"(?:heute|als nächstes|pläne) ?[:–—] ?"),
    blocker_label=r"(?:blockiert|hindernis(?:se)?|probleme?) ?[:–—] ?",
    blocked=r"(?:ich )?(?:bin )?(?:noch )?(?:blockiert (?:durch|von|wegen)|h(?:ä|ae)nge (?:an|bei))\b",
    nothing=r"nein|nee|nichts|nix|keine|alles (?:gut|klar|ok)",
    not_blocked=r"keine? (?:blocker|hindernisse|probleme)|nicht (?:mehr )?blockiert|nichts im wege?",
    aside=r"\b(?:hallo(?: zusammen)?|moin|leider|bitte|danke|aktuell|derzeit|momentan|bisher|soweit)\b",
)
