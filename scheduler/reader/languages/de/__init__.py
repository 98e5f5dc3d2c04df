"""German. No tables are here, because this module is loaded to find a sentence's language."""

MARKERS = """
    erinnere erinner erinnre erinnern erinnert erinnerung mich mir uns bitte daran dass und nicht ich ein eine
    einen einer einem für fuer zum zur bis vom beim der das dem wecker weck wecke uhr halb viertel dreiviertel
    heute morgen übermorgen uebermorgen ubermorgen früh morgens vormittag mittag mittags nachmittag
    nachmittags abend abends nacht nachts mitternacht jeden jede jedes alle täglich taeglich stündlich
    wöchentlich monatlich jährlich werktags wochentags wochenende nächste nächsten nächstes naechste naechsten
    diesen diese minuten sekunden stunde stunden std tagen woche wochen monat monats monaten jahr jahren
    montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag montags dienstags mittwochs
    donnerstags freitags samstags sonntags januar februar märz maerz juni juli oktober dezember später früher
    vorher außer ausser anrufen kaufen termin treffen weihnachten silvester ostern um mo fr mez mesz zeit mit
    den auf ist zu mein meine meinen meinem meiner kalender geburtstag ersten zweiten dritten letzten ende
    anfang immer werktag
"""

_TYPED = str.maketrans({"ä": "(?:ä|ae?)", "ö": "(?:ö|oe?)", "ü": "(?:ü|ue?)", "ß": "(?:ß|ss)"})


def any_keyboard(pattern: str) -> str:
    """A regular expression that also matches its words as they are typed without ä, ö, ü and ß."""
    return pattern.translate(_TYPED)
