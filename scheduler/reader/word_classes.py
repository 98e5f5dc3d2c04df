"""The classes of words by which the engine tells a sentence's parts apart. The examples are English.

Each holds token keys. A language leaves a class empty if it has no such words, and that rule then rests.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

Words = frozenset[str]
_NONE: Words = frozenset()

SENTENCE_ENDS = frozenset(".;!?\n")


@dataclass(frozen=True, eq=False)
class WordClasses:
    time_leads: bool = False  # The time's usual place is straight before the request, as in Chinese.

    # Words that join.
    ands: Words = _NONE
    ors: Words = _NONE
    buts: Words = _NONE
    thens: Words = _NONE
    agains: Words = _NONE
    alsos: Words = _NONE
    clause_openers: Words = _NONE  # "and", "so", "with"
    pauses: Words = _NONE  # What can follow a finished phrase: "at 5 *to* call", unlike "at 5 houses".

    # Between a request and its task.
    task_marks: Words = _NONE  # "remind me *to*". Without any, a task needs no mark.
    verb_endings: tuple[str, ...] = ()  # Where a verb's own form marks the task: "recuérdame llam*ar*".
    statement_marks: Words = _NONE  # "remind me *that*"
    topic_marks: Words = _NONE  # "remind me *about*"
    kept_marks: Words = _NONE  # Marks that stay in the text, whose case they govern: "*о* встрече".
    purposes: Words = _NONE  # "a reminder *for*", "tickets *for* Friday"
    lead_ins: Words = _NONE  # "remind me *please*"
    sign_offs: Words = _NONE  # "thanks"
    subordinators: Words = _NONE  # After which a time is something else's: "*because* it's on Friday".
    clause_signs: Words = _NONE  # Within a task they do as well: "to tell Al *I'm* away on Friday".
    tellings: Words = _NONE  # What follows is news, not the reminder's time: "to *tell* Al it is at 5".
    other_days: Words = _NONE  # With these, a day before the request may not be its day: "was", "prepare".
    past_verbs: Words = _NONE  # The time that follows may be over: "he *rang* at 9".
    ifs: Words = _NONE  # They open a condition, whose part of the day is not when to remind: "*if* it rains".

    # Around a request.
    speakers: Words = _NONE  # "me", "us"
    polite_verbs: Words = _NONE  # After which a question mark is no part of the task: "*can* you".
    polite_words: Words = _NONE
    setting_verbs: Words = _NONE  # "*create* a reminder"
    task_verbs: Words = _NONE  # Work that the bot can be told to do at some time: "summarise".
    restaters: Words = _NONE  # "an alert *that will* remind me"
    before_requests: Words = _NONE  # Which go with the request: "*so* remind me".
    denials: Words = _NONE  # Before a request, these make it talk about reminders: "why", "cancel".
    question_verbs: Words = _NONE  # "*is* there a reminder"
    question_words: Words = _NONE  # "remind me *what* it was"
    subjects: Words = _NONE  # "*you* remind me of my dad"
    definite: Words = _NONE  # "thanks for *the* reminder"
    indefinites: Words = _NONE  # After a setting verb, they open what is set: "add *a* weekly call".
    entries: Words = _NONE  # Where those words are determiners too, what is set must be one: "meeting".
    fillers: Words = _NONE  # All that an answer may hold beside its time words: "ok", "make it".

    # Around a time.
    prepositions: Words = _NONE  # Any time phrase may begin with one of these.
    clock_marks: Words = _NONE  # "*at* 5"
    deadlines: Words = _NONE  # "*by* the 5th"
    durations: Words = _NONE  # In a length that is no delay: "*durante* 5 dias às 21h".
    origins: Words = _NONE  # "*from* 4 to 6"
    destinations: Words = _NONE  # "move it *to* 5pm"
    determiners: Words = _NONE  # Before a time that describes something: "*my* 3pm call".
    attributives: Words = _NONE  # They open a time that describes what is before: "la cita *del* lunes".
    adjectives: Words = _NONE  # Repeats that can describe something: "the *weekly* report".
    mere_adjectives: Words = _NONE  # Those of them that are no adverbs: "annual".
    late_adjectives: Words = _NONE  # The same, where they follow their noun: "reunião *semanal*".
    plural_days: Words = _NONE  # Which may be possessives: "for *Fridays* meeting".
    linking_verbs: Words = _NONE  # After which a time is part of a statement: "the meeting *is* at 5".
    moving_verbs: Words = _NONE  # "the gig *moved* to 9pm"
    bookings: Words = _NONE  # These arrange something for a time, which is then not the reminder's: "book".
    changes: Words = _NONE  # The same, but only straight after a task mark: "to *push*".
    plannings: Words = _NONE  # Verbs whose object may be a day: "to *confirm* Thursday".
    departures: Words = _NONE  # What must be done some while before an event: "to *leave*".
    closings: Words = _NONE  # After which a time is too late for the task: "the shop *closes* at 6".
    earlies: Words = _NONE  # "leave 10 minutes *early*"
    before_events: Words = _NONE  # "a 15 minute reminder *before* my call"
    whens: Words = _NONE  # Events that may be the task's own question: "ask Al *when* I start".
    exceptions: Words = _NONE  # "except", "unless"
    particles: Words = _NONE  # Which end a task when the time needs no preposition: "put it *on* at 5".
    need_no_preposition: Words = _NONE  # "at", "tomorrow"
    place_marks: Words = _NONE  # Which make the reader look a place up, at some cost: "Tokyo *time*".
    # Words of a task that settle am or pm: an hour below the number is pm. The first row that fits decides.
    # At 7 or less, the hours from there to noon are am, even where pm would come sooner.
    # 0 settles nothing. Up to three words are joined by "_".
    leanings: Mapping[Words, int] = field(default_factory=dict)

    # What a reading must account for: see `unused`.
    time_nouns: Words = _NONE  # Units, weekdays, months, seasons, ordinals, parts of the day.
    numbers: Words = _NONE  # Those that are spelt out.
    names: Words = _NONE  # Time nouns that are often something else: "May", "second", "sun".
    qualifiers: Words = _NONE  # Which change a time beside them: "every", "odd", "last", "ago".
    negations: Words = _NONE  # Which rule out a time after them: "not", "skip", "except".
    links: Words = _NONE  # Small words that tie time words together: "of", "the", "in", "from".
    ties: Words = _NONE  # Links that count one time from another: "the week *of*", "two days *after*".
    plural_endings: tuple[str, ...] = ()  # A number before a plural is an amount: "2 ticket*s*".
    false_friends: Words = _NONE  # Everyday words that are time words in another language: "mars".
    conditions: Words = _NONE  # Which limit a repeat to something unknown: "during", "if".

    @cached_property
    def connectors(self) -> Words:
        return self.task_marks | self.statement_marks | self.topic_marks | self.purposes

    @cached_property
    def glue(self) -> Words:
        """What may stand between two phrases about one time."""
        return frozenset(",:-()") | self.ands | self.buts

    @cached_property
    def joiners(self) -> Words:
        """What may lead up to a second time: "and then"."""
        return frozenset(",") | self.ands | self.ors | self.thens | self.agains | self.alsos

    @cached_property
    def clause_ends(self) -> Words:
        return SENTENCE_ENDS | frozenset(",:-(") | self.clause_openers

    @cached_property
    def all(self) -> Words:
        classes = (each for each in vars(self).values() if isinstance(each, frozenset))
        return _NONE.union(*classes, *self.leanings)
