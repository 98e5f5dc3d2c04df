"""English words by class. `scheduler.reader.word_classes` says what each class is for."""

from scheduler.reader.meanings.neutral import ZONE_ABBREVIATIONS
from scheduler.reader.parsing.patterns import words
from scheduler.reader.word_classes import WordClasses

WEEKDAYS = "monday|mon tuesday|tue|tues wednesday|weds thursday|thu|thur|thurs friday|fri saturday sunday"
PLURAL_DAYS = "mondays tuesdays wednesdays thursdays fridays saturdays sundays"
MONTHS = """january|jan february|feb march|mar april|apr may june|jun july|jul august|aug september|sep|sept
    october|oct november|nov december|dec"""
ONES = "one two three four five six seven eight nine"
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty|fourty fifty sixty seventy eighty ninety"
FIRSTS = "first second third fourth fifth sixth seventh eighth ninth"
TENTHS = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"

_DAYS_AND_MONTHS = words(f"{WEEKDAYS} wed sat sun {PLURAL_DAYS} {MONTHS}".replace("|", " "))
_NOUNS = words("""
    days weeks fortnight fortnights months years decade decades
    weekday weekdays workday workdays weekends weeknights mornings afternoons evenings nights
    today tonight tomorrow yesterday noon midday midnight oclock pm twentieth thirtieth
    christmas xmas easter thanksgiving halloween lent ramadan semester dates daytime overnight
""")
_NAMES = words(f"""
    minute hour day week month quarter year morning afternoon evening night eve spring summer autumn fall
    winter secs mins hrs
    seconds minutes hours quarters holiday holidays
    weekend {FIRSTS} {TENTHS}
""")
_PAUSES = words("""
    to that about of for on at in by with and or but so if because when until till from
    starting except every each daily everyday weekly monthly today tonight tomorrow this next please pls
    thanks i im ill we my it its the a an before after then too instead remind regarding is
    would works only he she they you hes shes theyre were hourly weekdays workdays weekends
""")

WORDS = WordClasses(
    ands=words("and"),
    ors=words("or"),
    buts=words("but"),
    thens=words("then"),
    agains=words("again"),
    alsos=words("also"),
    clause_openers=words("and but so then with"),
    pauses=_PAUSES | _DAYS_AND_MONTHS | ZONE_ABBREVIATIONS,
    task_marks=words("to"),
    statement_marks=words("that"),
    topic_marks=words("about of regarding re abt"),
    purposes=words("for"),
    lead_ins=words("please pls plz sometime"),
    sign_offs=words("please pls plz thanks thx"),
    speakers=words("me us"),
    polite_words=words("can could will would may you u please pls plz hey hi ok okay also and now"),
    restaters=words("to that will"),
    before_requests=words("and so with"),
    clock_marks=words("at"),
    deadlines=words("by before"),
    origins=words("from"),
    destinations=words("to"),
    earlies=words("early"),
    before_events=words("for before beforehand prior"),
    whens=words("when"),
    particles=words("on up"),
    need_no_preposition=words("at around in on every each today tonight tomorrow"),
    place_marks=words("time"),
    subordinators=words("for about that because so since if regarding before when whether of due"),
    clause_signs=words("i im ill ive we were he hes she shes they theyre is are"),
    tellings=words("tell say text ask know email message warn mention invite"),
    other_days=words("was saw had went bought study revise prepare prep order book pack buy gift present"),
    past_verbs=words("had went saw met rang called texted emailed sent bought paid took ate started posted"),
    ifs=words("if"),
    indefinites=words("a an"),
    entries=words("meeting call appointment event session sync catchup"),
    determiners=words("my our your his their the a an"),
    plural_days=words(PLURAL_DAYS),
    adjectives=words("hourly daily everyday nightly weekly biweekly monthly quarterly yearly annual"),
    mere_adjectives=words("annual"),
    prepositions=words("on for by before"),
    denials=words("""
        did didnt why what whats which how dont never not no stop cancel delete remove clear change move edit
        update pause resume skip snooze reschedule list show any thanks thank was were got missed mute off
    """),
    exceptions=words("except excluding unless apart besides"),
    question_verbs=words("is are do does"),
    subjects=words("you i they that it which will would can"),
    definite=words("the my your that this those these our"),
    setting_verbs=words("set setup create make add schedule put place establish send start enter get have"),
    polite_verbs=words("can could will would may"),
    task_verbs=words("""
        check summarise summarize fetch post send watch monitor track poll scan search find read report
        review compile generate suggest recommend quiz compose write translate run schedule ping
    """),
    linking_verbs=words("is are was be starts begins ends opens closes due"),
    moving_verbs=words("changed moved rescheduled postponed"),
    bookings=words("""
        book reserve reservation reservations appointment schedule reschedule rearrange postpone move change
        cancel early
    """),
    changes=words(
        "push shift bump delay raise lower increase decrease reduce study revise prepare rsvp thank"
    ),
    plannings=words("confirm cancel plan discuss suggest propose book reschedule rearrange postpone"),
    departures=words("leave head ready"),
    closings=words("close closes shuts departs"),
    question_words=words("what whats who whos where how why which again"),
    fillers=words("""
        ok okay yes yeah yep no nope sure um uh hmm oh well actually maybe perhaps just please pls thanks
        thank you make it do how what about lets say try i id mean meant said think like prefer would be is
        its that good great fine works then instead sorry rather to for at on the set move change snooze again
        only later this me until till reschedule postpone push really best gently kindly quickly
    """),
    time_nouns=_DAYS_AND_MONTHS | _NOUNS | _NAMES,
    numbers=words(f"{ONES} {TEENS} {TENS} half couple few several dozen hundred".replace("|", " ")),
    names=_NAMES | words("may march april june august jan mar sun sat wed one"),
    qualifiers=words("""
        every each other odd even alternate alternating last next previous following preceding past coming
        upcoming subsequent closest nearest random randomly lunar leap ago hence mid bi plus
    """),
    negations=words("no not never skip skipping without barring minus omit omitting pausing exclude"),
    links=words("of the a an in on at from by after before until till since between around within this than"),
    ties=words("of after before from since"),
    conditions=words("during while whenever if throughout provided outside"),
    plural_endings=("s",),
    false_friends=words("""
        ani anna anni augusta augustine augustus bazar china dan dana del den dies jam kane maine
        martha marti martial marty mas mata mac mean mount nap ora ore pap sat sera sine student students
        todo todos wiki yarn julie
    """),
    leanings={
        words("wake_me wake_us wake_up get_up kids_up sunrise"): 4,
        words("before_work before_school leave_for_work leave_for_school go_to_work"): 5,
        words("to_bed for_bed in_bed before_bed #_bed bed_time bedtime to_sleep and_sleep"): 12,
        words("after_work after_dinner order_dinner order_pizza to_the_pub"): 10,
        # Errands for an event are run at another time of day.
        words("book reserve tickets buy order ask return prep pack plan confirm cancel defrost thaw"): 0,
        words("this_morning for_the_morning overnight my_watch watch_for watch_out to_show"): 0,
        words("morning breakfast"): 4,
        words("evening night dinner supper party movie movies concert drinks pub the_bar show watch"): 10,
    },
)
