"""Times of day and their zones."""

from functools import partial

from scheduler.reader.meanings.clocks import (
    and_later_hour,
    at,
    between,
    during,
    hour_and_minute,
    in_part,
    into_hour,
    later_tonight,
    minutes_on,
    on_its_day,
    place_named,
    run_together,
    with_meridiem,
    working_hours,
    written,
    zone_named,
)
from scheduler.reader.meanings.dates import day_or_written
from scheduler.reader.meanings.neutral import ZONE_ABBREVIATIONS
from scheduler.reader.parsing.patterns import Rules, same
from scheduler.reader.slots import (
    AFTERNOON,
    END_OF_DAY,
    EVENING,
    MIDDAY,
    MORNING,
    NIGHT,
    SAME_TIME,
    THIS_TIME,
    UNCLEAR,
    VAGUE,
    Clock,
    When,
)
from scheduler.schedules.units import DAY

_NUMBERED = "raum|zimmer|gleis|kapitel|seite|folge|staffel|nummer|nr|linie|bus|kanal|klasse|teil|halle|tor"


def _place(name: str) -> When | None:
    """Reads the "Berliner" of "Berliner Zeit"."""
    if not name.endswith("er") or not name.istitle():
        return None
    found = (place_named(name[:-2] + ending) for ending in ("", "en"))
    return next((when for when in found if when and when["zones"]), When(zones=()))


def _spoken(hour: int, minute: int) -> When | None:
    clock = hour_and_minute(hour, minute) if minute >= 10 else None
    return clock and at(clock)


RULES: Rules = {
    # After a day. Alone, "morgen" is tomorrow.
    "part": {
        "früh|morgen|vormittag": MORNING,
        "ganz|sehr|schon|gleich früh": MORNING,
        "mittag": MIDDAY,
        "nachmittag|spätnachmittag": AFTERNOON,
        "abend": EVENING,
        "nacht": NIGHT,
    },
    "parts": {
        "morgens|vormittags|frühmorgens": MORNING,
        "vorm .": MORNING,
        "mittags": MIDDAY,
        "nachmittags": AFTERNOON,
        "abends|spätabends": EVENING,
        "nachts": NIGHT,
    },
    "in_part": {
        "[früh|spät] <parts>": same,
        "[früh|spät] am [frühen|späten] <part>": same,
        "in der|alle früh|frühe": MORNING,
        "in der nacht": NIGHT,
        "[zur] mittagszeit": MIDDAY,
        "um die mittagszeit": MIDDAY,
        "wenn es mittag|mittagszeit ist": MIDDAY,
        "gegen|zu|z|über mittag": MIDDAY,
        "gegen abend": EVENING,
        "im laufe des <parts>": same,
    },
    "minute": {
        "#": lambda digits: int(digits) if len(digits) == 2 else None,
        "<spelt>": lambda minute: minute if minute >= 10 else None,
        "null <spelt>": same,
    },
    "hour": {"<number>": same, "null": 0},
    "minutes": {
        "viertel": 15,
        "<number> minute": same,
        "<number>": lambda n: n if n in (5, 10, 15, 20, 25) else None,
    },
    "half": {
        "halb|½ <number>": lambda hour: into_hour(30, hour),
        "#/# <number> $": lambda digits, hour: into_hour(30, hour) if digits == "1/2" else None,
    },
    "whole": {
        "<number>": hour_and_minute,
        "<half>": same,
        "mitternacht": Clock(DAY),
        "mittag": hour_and_minute(12),
    },
    # A reading of the clock's face, which alone could be any number.
    "face": {"#|#:#|#.#|#:#:#": written, "<hour>": hour_and_minute},
    "told": {
        "<half>": same,
        "dreiviertel <number>": lambda hour: into_hour(45, hour),
        "drei viertel <number>": lambda hour: into_hour(45, hour),
        "viertel <number>": lambda hour: into_hour(15, hour),
        "<minutes> nach|über|ab <whole>": lambda minutes, clock: clock and minutes_on(clock, minutes),
        "<minutes> vor <whole>": lambda minutes, clock: clock and minutes_on(clock, -minutes),
    },
    "stated": {
        "# uhr": lambda hour: written(f"{hour}:00") if len(hour) < 3 else None,
        "<face> uhr": same,
        "ein uhr": hour_and_minute(1),
        "<hour> uhr <minute> ^|minute|km|seiten": hour_and_minute,
        "<hour> uhr <number> $": hour_and_minute,
        "ein uhr <minute>": lambda minute: hour_and_minute(1, minute),
        "<hour> <minute> uhr": hour_and_minute,
        "# , # uhr": lambda hour, minute: written(f"{hour}:{minute}"),
        "#:#|#:#:# [h]": written,
        "null <spelt> [uhr] [<minute>]": lambda hour, minute: written(f"0{hour}:{minute or 0:02}"),
        "<told> [uhr]": same,
        "mitternacht": Clock(DAY),
    },
    # Unmistakably a time of day.
    "clock": {
        "<stated>": same,
        "<stated> <in_part>": on_its_day,
        "<stated> früh": lambda clock: in_part(clock, MORNING),
        "<face> <parts>": on_its_day,
        "<face> früh": lambda clock: in_part(clock, MORNING),
        "<face> a . m [.]": lambda clock: with_meridiem(clock, 0),
        "<face> pm": lambda clock: with_meridiem(clock, 12),
    },
    "likely": {
        "<clock>": same,
        "<face>": same,
        "<face> h": same,
        "# h #": lambda hour, minute: written(f"{hour}:{minute}"),
        "<hour> <minute>": hour_and_minute,
    },
    "at": {"[<roughly>] um|gegen|punkt [<roughly>] [punkt]": True},
    "listed": {"[nochmal|dann|auch] [um] <clock>": same, "[nochmal|dann|auch] [um] <face> $": same},
    "end": {"<clock>": same, "<face>": same},
    "named_zone": {
        "<zone_name>": same,
        **{name: partial(place_named, name) for name in ZONE_ABBREVIATIONS - {"ist"}},
        "mez|mesz": lambda: zone_named("Europe/Berlin"),
        "deutscher|deutsche|mitteleuropäischer zeit": lambda: zone_named("Europe/Berlin"),
        "mein zeit": When(zones=(None,)),
        "ortszeit": When(zones=(None,)),
        "* zeit": _place,
        "new yorker zeit": lambda: zone_named("America/New_York"),
    },
    "personal": {
        "nach|vor der|dem arbeit|schule|uni|essen|frühstück|mittagessen|abendessen|schlafengehen": VAGUE,
        "nach|vor|zum feierabend": VAGUE,
        "vorm|beim essen|schlafen|schlafengehen|aufstehen|losgehen|frühstück": VAGUE,
        "bei|zum sonnenaufgang|sonnenuntergang": VAGUE,
        "zur selben|gleichen zeit": VAGUE,
        "um die|diese [selbe|gleiche] zeit|uhrzeit": VAGUE,
    },
    "this_time": {
        "um diese zeit|uhrzeit": THIS_TIME,
        "um die zeit|uhrzeit": THIS_TIME,
        "[um|zur] [die] selbe|selben|gleiche|gleichen zeit|uhrzeit": SAME_TIME,
        "um dieselbe zeit|uhrzeit": SAME_TIME,
    },
    "event": {"<personal>": same, "sobald|nachdem": VAGUE, "wenn|bevor ich|wir": VAGUE},
    "time": {
        "<this_time> [am] <day>": lambda time, day: time | day,
        "<this_time> in <span>": lambda time, span: time | When(delay=span),
        "<roughly> <clock>": lambda _, clock: at(clock),
        "[<at>] <clock>": lambda _, clock: at(clock),
        "[für] <at> <likely> [rum|herum]": lambda _, clock: at(clock),
        "auf|bei|spätestens <clock>": at,
        "für <face> $": at,
        "um <listed>+": lambda clocks: at(*clocks),
        "um <face> und|, <listed>+": lambda first, others: at(first, *others),
        "um <face> und [um] <number>": and_later_hour,
        "<end>+ und|, <clock>+": lambda first, others: at(*first, *others),
        "<clock> und|, <listed>+": lambda first, others: at(first, *others),
        "von|zwischen <end> bis|und|- <end>": between,
        "[um] <end> bis|- <clock>": between,
        "[um] # - #": working_hours,
        "[um] kurz vor <end>": lambda clock: at(minutes_on(clock, -5)),
        "[um] kurz nach <end>": lambda clock: at(minutes_on(clock, 5)),
        "wenn|wann|sobald es <likely> ist": at,
        "[einmal] <in_part> und|, einmal <in_part>": lambda *parts: When(parts=parts),
        "heute um <clock>": later_tonight,
        "<in_part>+": lambda parts: When(parts=parts),
        "[bis] [am|zum] ende des tag": When(parts=(END_OF_DAY,)),
        "tagsüber": during(9, 21),
        "während|zur|in [der] arbeitszeit": during(9, 17),
        "später|nachher": VAGUE,
        "[um] #:#|#:#:#": UNCLEAR,
        "[um] #|#.# uhr": UNCLEAR,
        "um * pm|uhr": UNCLEAR,
    },
    "sequel": {
        "<this_time>": same,
        "<personal>": same,
        "<at> <likely>": lambda _, clock: at(clock),
        "vor|nach <clock>": at,
        "auf <face> $": at,
        "#.#": day_or_written,
        "<spelt> <spelt> $": _spoken,
        "<face> $": at,
        "# h $": lambda hour: (clock := written(hour)) and at(clock) if int(hour) > 5 else None,
        "# $": run_together,
        "#": lambda digits: run_together(digits) if digits[0] == "0" else None,
        "zum mittag ^|essen": When(parts=(MIDDAY,)),
        "bis mittag": When(parts=(MIDDAY,)),
        "zum|beim frühstück|mittagessen|abendessen|abendbrot": VAGUE,
        "als erstes|erste": When(parts=(MORNING,)),
        "gleich|bald|irgendwann $": VAGUE,
        "um # $": UNCLEAR,
    },
    "through": {"bis|- <number>": True},
    "idiom": {
        f"{_NUMBERED} [.] <number> [<through>]": True,
        "um|gegen|auf <amount> euro|€|prozent|%|grad|kilo|kg|meter|cm|punkte|personen|leute|stück": True,
        "um <span>": True,
        "auf <end> [zu] verschieben|verlegen|umbuchen": True,
        "von <end> auf <end>": True,
        "um <number> * [zu] kümmern": True,
        "rund um die uhr": True,
    },
    "zone": {"[nach] <named_zone>": same, "( <named_zone> )": same},
    # A whole answer about where someone is: the names that it may stand for.
    "place": {
        "[ich|wir] [bin|sind|wohne|wohnen|lebe|leben|komme] [jetzt|gerade] in|aus|bei [der|den] * [-] [*]": (
            lambda *name: (" ".join(filter(None, name)),)
        ),
        "mez|mesz|deutsche [zeit]": ("Europe/Berlin",),
    },
}
