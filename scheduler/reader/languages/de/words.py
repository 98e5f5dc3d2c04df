"""German words by class. `scheduler.reader.word_classes` says what each class is for."""

from scheduler.reader.meanings.neutral import ZONE_ABBREVIATIONS
from scheduler.reader.parsing.patterns import words
from scheduler.reader.word_classes import WordClasses

WEEKDAYS = "montag dienstag mittwoch donnerstag freitag samstag sonntag"
PLURAL_DAYS = "montags dienstags mittwochs donnerstags freitags samstags sonntags"
MONTHS = "januar februar märz april mai juni juli august september oktober november dezember"
_ONES = ["ein", "zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun"]
_TEENS = ["zehn", "elf", "zwölf", *(f"{stem}zehn" for stem in (*_ONES[2:5], "sech", "sieb", *_ONES[7:]))]
_TENS = ["zwanzig", "dreißig", "vierzig", "fünfzig", "sechzig", "siebzig", "achtzig", "neunzig"]
_COMPOUNDS = [f"{ones}und{tens}" if ones else tens for tens in _TENS for ones in ("", *_ONES)]
NUMBERS = {word: n for n, word in enumerate(["eins", *_ONES[1:], *_TEENS, *_COMPOUNDS], 1)}
_IRREGULAR = {1: "erste", 3: "dritte", 7: "siebte", 8: "achte"}
ORDINALS = {
    _IRREGULAR.get(n, word + ("te" if n < 20 else "ste")): n for word, n in NUMBERS.items() if n <= 31
}

_DAYS_AND_MONTHS = words(f"{WEEKDAYS} {PLURAL_DAYS} {MONTHS}")
_ADVERBS = words("""
    heute morgen übermorgen morgens vormittags mittags nachmittags abends nachts stündlich täglich wöchentlich
    monatlich jährlich werktags wochentags
""")
_NOUNS = words("""
    tage woche wochen monate jahre werktag werktage wochentag wochentage arbeitstag arbeitstage wochenenden
    gestern vorgestern mitternacht uhr feiertag feiertage feiertags weihnachten ostern pfingsten tagsüber kw
    kalenderwoche quartal vortag vorabend schaltjahr schaltjahren
""")
_NAMES = words("""
    sekunde minute stunde tag monat jahr vormittag mittag nachmittag abend nacht wochenende frühling sommer
    herbst winter ferien jan feb mär apr jun jul aug sep sept okt nov dez
""") | frozenset(ORDINALS)
_PAUSES = words("""
    an ans am um auf für zu zum zur in im mit und oder aber dass das die der den dem ein eine einen mein daran
    bitte danke ich wir es bis ab von vom bei beim nach vor wenn weil ob wegen außer jede alle nächste diese
    immer nur noch nochmal dann wieder nicht ist habe muss erinnere erinnern erinnert stellen einstellen
    als hinzu wecken aufwecken aufzuwecken wecker timer erinnerung
""")

WORDS = WordClasses(
    ands=words("und sowie"),
    ors=words("oder"),
    buts=words("aber sondern"),
    thens=words("dann danach"),
    agains=words("wieder nochmal erneut"),
    alsos=words("auch"),
    clause_openers=words("und aber also dann"),
    pauses=_PAUSES | _ADVERBS | _DAYS_AND_MONTHS | ZONE_ABBREVIATIONS | words("mez mesz"),
    statement_marks=words("dass an"),  # Unlike "of", "an" never ties the time words before it to the task.
    topic_marks=words("ans wegen"),
    kept_marks=words("dass wegen für"),
    purposes=words("für"),
    lead_ins=words("bitte daran mal doch noch nochmal unbedingt"),
    sign_offs=words("bitte danke daran"),
    subordinators=words("an ans wegen dass weil wenn ob denn damit für"),
    ifs=words("wenn falls"),
    speakers=words("mich mir uns"),
    polite_verbs=words("kannst könntest würdest können könnten"),
    polite_words=words("kannst könntest würdest du bitte hey hallo ok okay und auch"),
    setting_verbs=words("""
        stelle stell stellen erstelle erstell erstellen setze setz setzen mach mache füge füg richte plane
        lege leg trage trag schick schicke sende gib aktiviere programmiere notiere notier vereinbare markiere
        speichere
    """),
    task_verbs=words("""
        prüfe prüf check checke überprüfe überwache beobachte verfolge suche such finde fasse fass lies poste
        schicke schick sende schreibe schreib berichte übersetze
    """),
    restaters=words("und um"),
    before_requests=words("und also"),
    denials=words("""
        nicht nie warum wieso welche wie lösche lösch entferne stopp stoppe ändere verschiebe pausiere
        zeige zeig danke hast hat war keine
    """),
    question_verbs=words("ist sind gibt habe"),
    question_words=words("was wer wo wie warum welche welcher"),
    subjects=words("das es er sie"),
    definite=words("die diese mein deine"),
    indefinites=words("ein eine einen"),
    fillers=words("""
        ok okay ja nein nee doch gut also äh hm na dann lieber besser vielleicht eher bitte danke mach mache
        es das ich meine mein meinte sagen wir wie wäre mit passt stattdessen sorry um auf für am an
        verschiebe verschieb ändere noch nochmal mal erst nur mich bis
    """),
    prepositions=words("am für"),
    clock_marks=words("um"),
    deadlines=words("bis"),
    durations=words("lang nächste kommende"),
    origins=words("von vom"),
    determiners=words("mein das dem"),
    adjectives=words("stündliche tägliche wöchentliche monatliche jährliche heutige morgige"),
    linking_verbs=words("start ist sind beginnt endet startet öffnet schließt"),
    bookings=words("karten tickets tisch geschenk geschenke"),  # The verb comes too late to tell.
    earlies=words("früher"),
    before_events=words("vor vorher"),
    whens=words("wann"),
    exceptions=words("außer ausgenommen"),
    place_marks=words("zeit"),
    time_nouns=_DAYS_AND_MONTHS | _ADVERBS | _NOUNS | _NAMES,
    numbers=frozenset(NUMBERS) | words("halb halbe viertel dreiviertel anderthalb paar einige hundert"),
    names=_NAMES | words("mai august acht eins paar"),
    qualifiers=words("""
        jede gerade ungerade letzte vorletzte nächste übernächste vorige kommende folgende abwechselnd
        zufällige darauf plus anfang mitte ende
    """),
    negations=words("nicht nie niemals kein keine ohne"),
    links=words("am an im in um von vom ab bis nach vor zwischen der des den dem diese"),
    ties=words("nach vor ab des"),
    conditions=words("während wenn falls solange sofern außerhalb"),
    plural_endings=("en", "er", "s", "kg"),
    false_friends=words("die den dem des mal man mit bis hat war tag dir nie sie mai anna"),
    leanings={
        words("frühstück weck wecke wecken aufwecken geweckt wecker alarm wach aufstehen aufzustehen"): 4,
        words("flughafen"): 4,
        words("ins_bett zu_bett schlafen"): 12,
        words("abendessen party kino film konzert bar kneipe"): 10,
        words("besprechung büro schule kita amt arzt arzttermin zahnarzt praxis werkstatt brunch"): 7,
    },
)
