"""How people ask for a reminder, and put one off. The verb may come last, or in two parts."""

from scheduler.reader.languages.de.words import WORDS
from scheduler.reader.meanings.amounts import bare_minutes
from scheduler.reader.meanings.requests import EVERYONE, GROUP, ME, PARTICLE, SPEAKER, Request, for_handles
from scheduler.reader.parsing.patterns import Rules, same, words
from scheduler.reader.slots import UNCLEAR, When

_SET = "|".join(sorted(WORDS.setting_verbs))
_CAN = "|".join(sorted(WORDS.polite_verbs))
_NOUN = Request(noun=True)
_ALERTS = words("wecken aufwecken benachrichtigen anpingen bescheid")


def _enclosing(whom: Request) -> Request:
    return whom._replace(needs_closing=True, closed_by=_ALERTS)


RULES: Rules = {
    "person": {
        "mich|mir": SPEAKER,
        "uns [alle]": GROUP,
        "@name": for_handles,
        "mich und|, @name": lambda names: for_handles(f"{ME} {names}"),
        "@name und mich": lambda names: for_handles(f"{names} {ME}"),
    },
    "whom": {"[bitte|doch] <person> [doch] [bitte] [mal|noch|nochmal] [bitte] [daran]": same},
    "request": {
        "erinnere|benachrichtige|alarmiere|informiere|warne|ping|pinge <whom>": same,
        "erinnere [bitte] alle [daran] $": EVERYONE,
        "erinnere [bitte] [daran]": SPEAKER,
        "erinnern sie <whom>": same,
        "erinnerst du <whom>": same,
        "nerv|nerve <whom>": lambda whom: whom._replace(nudges=True),
        "/remind <person>": same,
        f"{_CAN} du|sie <whom> erinnern [daran]": same,
        f"{_CAN} du|sie <whom>": _enclosing,
        "kannste|könntste|bitte <whom>": _enclosing,
        "du sollst|musst <whom>": _enclosing,
        "weckst du mich|uns": Request(kept=True),
        "ich möchte|will|würde|muss|müsste [gern|gerne] [daran]": Request(
            needs_closing=True, closed_by=words("geweckt benachrichtigt")
        ),
        "trag|trage [mir] [bitte]": Request(noun=True, weak=True, needs_closing=True, closed_by=words("ein")),
        "lass mich|uns wissen": Request(kept=True, weak=True),
        "lass <person> nicht vergessen": same,
        "lass <person>": lambda whom: whom._replace(needs_closing=True),
        "stelle|stell sicher [,] [dass] [du] <whom>": lambda whom: whom._replace(needs_closing=True),
        "vergiss nicht [,] <whom>": lambda whom: whom._replace(needs_closing=True),
        "vergiss nicht": Request(weak=True),
        "denk|denke [bitte] daran": Request(weak=True),
        "erinnerung|benachrichtigung [daran]": _NOUN,
        "erinnerung für <person>": lambda whom: whom._replace(noun=True),
        f"{_SET} [mir] [bitte] [ein|einen|nen|den|mein|zwei|drei] [neue] wecker|alarm|timer": _NOUN,
        "den|nen wecker|alarm|timer auf|stellen": _NOUN,
        "wecker|alarm|timer": Request(noun=True, kept=True, weak=True),
        "weck|wecke mich|uns [auf]": Request(kept=True),
        "schlag|schlage|empfiehl|erzähl|erzähle|nenn|nenne mir|uns": Request(kept=True, weak=True),
        "sag|sage|schick|schicke|schreib|schreibe|gib|zeig|frag|frage mir|uns|mich": Request(
            kept=True, weak=True
        ),
    },
    "closing": {
        "[mich] [daran] [zu] erinnern [daran]": SPEAKER,
        "[daran] erinnert werden": True,
        "[daran] erinnerst": True,
        "nicht vergessen": Request(weak=True),
        "ein|hinzu|stellen|einstellen|erstellen|setzen|hinzufügen|einrichten $": PARTICLE,
    },
    "courtesy": {
        "bitte|hey|hallo|hi|ok|okay|alexa|siri|bot|mal|eine|einen|neue": True,
        f"{_CAN} du|sie [mir]": True,
        "guten morgen|tag|abend": True,
        "ich brauche|hätte|benötige [gern|gerne]": True,
        f"{_SET} [mir] [bitte] [ein|den|mein]": True,
    },
    "idiom": {"mein|alle erinnerung": True},
    "snooze": {
        "schlummern|snooze|noch|nochmal": True,
        "nicht jetzt|heute [,]": True,
        "jetzt nicht [,]": True,
    },
    "move": {"verschieb|verschiebe|verschieben|ändere|verlege [es|das|sie|ihn]": True},
    "sequel": {
        "<snooze> [für] <span> $": lambda _, span: When(delay=span),
        "schlummern|snooze <number> $": bare_minutes,
        "gib mir [noch] <span> $": lambda span: When(delay=span),
        "<move> auf <point> $": lambda _, point: point,
        "<move> um <span> $": lambda _, span: When(delay=span),
    },
    # Between a request and its task, these can only be a time.
    "unknown": {"oder [um] <face> $": UNCLEAR, "#.#|#.#.# $": UNCLEAR, "vorher|rechtzeitig": UNCLEAR},
}
