"""German cues. `scheduler.reader.cues` says what each is for."""

from scheduler.reader.cues import Cue, Cues
from scheduler.reader.languages.de import any_keyboard

_IT = "(?: (?:es|das|alles))?"
_SET = "gestellt|eingestellt|gesetzt|erstellt|eingerichtet|angelegt|geplant|gespeichert|gelöscht|verschoben"
_SOME = r"(?:[^.\n]|(?<=\d)\.){0,80}?"  # Within a sentence, which the dot of a date does not end.
_JOB = r"\w*erinnerung(?:en)?|wecker|alarm|timer|aufgaben?"
_LOOKED_UP = r"wetter\w*|vorhersage|nachrichten|schlagzeilen|\w*preise?|\w*kurse?|ergebnisse?|zusammenfassung"

_CUES = {
    Cue.ASIDE: "bitte|okay|ok|ja|jetzt|schon|gut|mal|danke",
    Cue.LEAD_IN: "nein|ach|oh|warte|moment|sorry|doch|lieber|(?:kannst|könntest|würdest) du",
    Cue.GLUE: (
        "der|die|das|den|dem|des|ein(?:e[nmr]?)?|und|zu[mr]?|an|ans|am|um|im|in|für|mit|von|daran|dass|ist|es"
        "|ich|mich|mir|du|dich|dir|[md]ein(?:e[nmr]?)?|nutzer|erinnere?|erinnerung|zeit|uhr|vergiss nicht"
        "|nicht vergessen|bitte|jetzt"
    ),
    Cue.YES: "j|ja|jo|jep|klar|genau|gerne?|passt|einverstanden|bestätigen|mach das",
    Cue.DISMISSAL: (
        "abbrechen|abbruch|egal|vergiss (?:es|das)|lass (?:es|mal|gut sein)|doch nicht|nein|nee|stopp"
    ),
    Cue.THANKS: "danke(?: ?schön| sehr| dir)?|(?:vielen|besten) dank|super|prima|perfekt|klasse|toll|gut",
    Cue.DONE: (
        "(?:(?:ich|ist|habe?|hab'?s|bin|es|sie|alles|schon|bereits) )*"
        "(?:erledigt|fertig|gemacht|geschafft|getan|genommen)|hör auf zu nerven"
    ),
    Cue.STOP: (
        f"(?:stopp|stoppen?|aufhören|hör (?:damit )?auf|genug|schluss(?: damit)?|es reicht|abbrechen){_IT}"
    ),
    Cue.FIRST: "(?:d(?:er|ie|as|en) )?erste[nrs]?",
    Cue.SECOND: "(?:d(?:er|ie|as|en) )?zweite[nrs]?",
    Cue.THIRD: "(?:d(?:er|ie|as|en) )?dritte[nrs]?",
    Cue.REMOVE: (
        "lösch(?:en?)?|entfern(?:en?)?|beenden?|stopp(?:en?)?|streich(?:en?)?|stornieren?|abbrechen|hör auf"
        "|schluss mit|erinnere? mich nicht mehr|keine erinnerung(?:en)? mehr"
    ),
    Cue.PAUSE: "pausier(?:en?)?|anhalten|aussetzen|unterbrich|unterbrechen",
    Cue.RESUME: (
        "fortsetzen|fortführen|reaktivier(?:en?)?|(?:wieder )?aktivier(?:en?)?|weiter(?:machen)?|mach weiter"
    ),
    Cue.SKIP: "überspring(?:en?)?|auslassen",
    Cue.RUN: "ausführen|führe?|starten?",
    Cue.MOVE: "verschieb(?:en?)?|verleg(?:en?)?|ändere?|ändern|mache?",
    Cue.REMEMBER: "merke? dir|notiere?|beachte",
    Cue.FORGET: "vergiss(?! nicht)",
    Cue.ERASE: "lösche?",
    Cue.SWAP: "tausch(?:en?)?",
    Cue.WORK: (
        r"fasse? .{1,100} zusammen|generiere|(?:prüfe?|überprüfe|schau|checke?|überwache"
        r"|beobachte),? (?:ob|https?)"
        r"|(?:erzähle?|empfiehl) (?:mir|uns)|schlage? (?:mir|uns) .{1,100} vor|frage? mich .{1,100} ab"
        r"|(?:schreibe?|schicke?|sende|gib|nenne?) (?:mir|uns) (?:eine?n?|zwei|drei|fünf|\d+)"
        "(?! (?:nachricht|erinnerung|benachrichtigung|hinweis|ping|stups|zeichen|mail|sms))"
        rf"|(?:prüfe?|überwache|beobachte|verfolge|poste|schicke?|sende|sage?|gib|zeige?) (?:\S+ ){{0,7}}?"
        rf"(?:{_LOOKED_UP}|witz|zitat)|\w+ .{{1,100}} und (?:berichte|(?:sag|gib) (?:mir|uns) bescheid)"
    ),
    Cue.INQUIRY: "was|wann|wo|woran|welche[nrs]?|wer|warum|wieso|wie|ist|sind|habe? ich|hast du|gibt es",
    Cue.SHOW: ("zeige?|liste|steht|an|geplant|(?:noch )?(?:offen|zu tun)|(?:nicht )?erledigt|genommen"),
    Cue.TICK: "markiere?|als|hake|ab",
    Cue.REMARK: "ich|wir|meine?|unsere?",
    Cue.JOB: r"\w*erinner\w*|aufgaben?",
    Cue.JOB_NUMBER: r"nr\.?|nummer|aufgabe|erinnerung",
    Cue.STANDUP: r"stand-?ups?|dailys|check-?ins?",
    Cue.THE_GROUP: "gruppe",
    Cue.THAT_ONE: "das|es|dies(?:e[nrs]?)?|sie",
    Cue.EVERYTHING: "alles?",
    Cue.EXCEPT: "außer|bis auf|ausgenommen|aber nicht",
    Cue.ONES: "nächste[ns]?|einmal|mal|wecker|alarme?|benachrichtigung(?:en)?|sachen",
    Cue.UNTIL: "bis(?! auf)",
    Cue.REWORD: (
        "ändere? den (?:text|titel|namen) (?:zu|in|auf)|nenne? (?:es|sie|das)|umbenennen in|neuer text(?=:)"
    ),
    Cue.CORRECTION: "nein|nee|ups|warte|moment|doch|lieber|besser|stattdessen|ich meinte?",
    Cue.INSTEAD: "stattdessen|lieber|doch",
    Cue.RELATIVE: "später|früher|danach|davor|vorher",
    Cue.NEW_TIME: "auf",
    Cue.REMIND: (
        r"erinner\w*|wecker|(?:wecke?|benachrichtige|nerve?) (?:mich|uns)|vergiss nicht|nicht vergessen"
    ),
    Cue.COMPOSED: (
        r"jedes mal|immer anders|(?:andere|neue|zufällige)[nmr]? (?:worte?n?|nachricht|spruch)|im stile?"
        r"|https?.{1,200} und|und (?:sage?|gib|zeige?|schicke?|schlage?) (?:mir|uns)"
        rf"|(?:an|ans|mit|über) (?:\S+ ){{0,3}}?(?:{_LOOKED_UP}|witz|zitat|gedicht)"
    ),
    Cue.CONDITION: r"(?:wenn|falls|sobald)(?! (?:ich|wir)\b)",
    Cue.AND: "und|dann|auch|außerdem|aber",
    Cue.NEXT_REQUEST: r"(?<![@\w])\w++(?:[.;,] +|\n|,? (?:und|dann) +)(?=erinnere? (?:mich|uns|alle|@))",
    Cue.IN_TURN: "abwechselnd|reihum|der reihe nach|im wechsel",
    Cue.FOR_ANOTHER: "erinnere? (?:mama|papa|oma|opa|die kinder|meine[n]? (?:frau|mann|mutter|vater))",
    Cue.CLAIM: (
        r"(?:ich (?:erinnere|wecke|benachrichtige)|(?:erinnere|wecke|benachrichtige) ich) (?:dich|euch|sie)"
        rf"(?! nicht)|(?:ich werde|werde ich) (?:dich|euch|sie)\b{_SOME}\b(?:erinnern"
        r"|wecken|benachrichtigen)"
        rf"|(?:{_JOB})\b(?:(?!nicht)[^\n]){{0,80}}?\b(?:{_SET})"
        rf"|du wirst\b{_SOME}\berinnert|du (?:bekommst|erhältst)\b{_SOME}\berinnerung"
    ),
    Cue.PROMISE: (
        r"ich (?:melde mich|(?:sage|gebe) (?:dir|euch) .{0,40}bescheid|schicke|sende|prüfe|überwache|behalte)"
        rf"|ich werde\b{_SOME}\b(?:prüfen|schicken|senden|melden|überwachen|beobachten)|eingeplant"
    ),
    Cue.REPORT: (
        "(?<!nicht )(?:verschoben|geändert|aktualisiert|gelöscht|entfernt|gestoppt|pausiert|fortgesetzt)"
    ),
    Cue.NOTE_KEPT: "(?:ich habe )?(?:mir )?(?:notiert|gespeichert|gemerkt)|(?:eine )?notiz|fürs nächste mal",
    Cue.PLEASANTRY: r"(?:sonst )?noch (?:et)?was\b[^?]{0,80}\?|(?:wie|womit) kann ich [^?]{0,60}helfen\?",
}

CUES: Cues = {cue: any_keyboard(words) for cue, words in _CUES.items()}
