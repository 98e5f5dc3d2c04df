"""Reading an order about jobs that exist, such as "pause everything but the pills until the 20th"."""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from scheduler.reader import cues, parts
from scheduler.reader.cues import Cue
from scheduler.reader.detecting import parse
from scheduler.reader.reading import read
from scheduler.schedules import At
from scheduler.schedules.clock import midnight

_VERBS = (Cue.RESUME, Cue.SKIP, Cue.REMOVE, Cue.PAUSE)
_NOT_A_NAME = (Cue.LEAD_IN, Cue.ASIDE, Cue.EVERYTHING, Cue.JOB, Cue.ONES, Cue.THAT_ONE, Cue.GLUE)
_MOST_TIME_WORDS = 10


@dataclass(frozen=True)
class Period:
    """Whole days, or from now until a moment."""

    days: tuple[date, ...] = ()
    until: datetime | None = None

    def before(self, zone: ZoneInfo) -> "Period":
        """From now until it begins."""
        return Period(until=self.until or midnight(self.days[0], zone))


@dataclass(frozen=True)
class JobOrder:
    verb: Cue
    period: Period | None
    names: tuple[str, ...]  # for each job or jobs that it names, the words to search for
    spared: tuple[str, ...]  # the same, for those that it leaves alone
    is_for_all: bool


def read_order(text: str, now: datetime, zone: ZoneInfo) -> JobOrder | None:
    """The verb comes first or last. Whatever is not a time is taken for the jobs' names."""
    if len(text) > cues.LONGEST_UTTERANCE or cues.opens(text, Cue.INQUIRY, Cue.REMARK):
        return None
    verb = next((each for each in _VERBS if _is_at_an_end(text, each)), None)
    if not verb or (not cues.opens(text, verb) and read(text, now, zone).is_request):
        return None  # The verb may be the end of a reminder's task.
    period, rest = take_period(cues.without(text, verb), now, zone)
    if _has_a_clock_time(rest, now, zone):  # the 5 of "cancel my reminder at 5" is no job's number
        return None
    named, *spared = cues.split(rest, Cue.EXCEPT)
    is_for_all = cues.has(named if named.strip() else rest, Cue.EVERYTHING)  # "except pills, pause all"
    return JobOrder(verb, period, names(named), names(", ".join(spared)), is_for_all)


def period(text: str, now: datetime, zone: ZoneInfo) -> Period | None:
    """All of the text, as in "Friday", "from 3 to 9 May", "until 5pm" or "for two weeks"."""
    has_end = cues.has(text, Cue.UNTIL)
    if (days := parts.days(text, now, zone)) and (len(days) > 1 or not has_end):
        return Period(tuple(days))
    if (span := parts.duration(text)) and span.seconds:
        return Period(until=now + span)
    if day := parts.day(text, now, zone):
        return Period(until=midnight(day, zone))
    if not has_end or cues.has(text, Cue.JOB):
        return None
    # Its "until" may be the only sign of the language: "até as 17h".
    language = parse(text).language.code
    end = read(cues.without(text, Cue.UNTIL), now, zone, language=language, strict=True).schedule
    return Period(until=end.moment) if isinstance(end, At) else None


def new_words(text: str) -> str | None:
    """What "change the text to buy oat milk" wants a job to say."""
    if not cues.opens(text, Cue.REWORD):
        return None
    return text[cues.find(text, Cue.REWORD)[0].end() :].strip(" :：,\"'“”„«»") or None


def _is_at_an_end(text: str, verb: Cue) -> bool:
    found = cues.find(text, verb)
    return bool(found) and (cues.opens(text, verb) or not names(text[found[-1].end() :]))


def take_period(text: str, now: datetime, zone: ZoneInfo) -> tuple[Period | None, str]:
    """The longest run of words that is a period, and the text without it."""
    words = cues.word_spans(text)
    before_noun = {found.end() for found in cues.find(text, Cue.JOB_NUMBER) if not found[0]}  # 5号提醒
    for length in range(min(len(words), _MOST_TIME_WORDS), 0, -1):
        for (start, _), (_, end) in zip(words, words[length - 1 :], strict=False):
            is_a_number = text[start:end].isdigit() or start in before_noun  # a job's, not a day's
            if not is_a_number and (found := period(text[start:end], now, zone)):
                return found, f"{text[:start]} {text[end:]}"
    return None, text


def _has_a_clock_time(text: str, now: datetime, zone: ZoneInfo) -> bool:
    numbered = {found.end() for found in cues.find(text, Cue.JOB_NUMBER)}
    first = next((start for start, end in cues.word_spans(text) if text[start:end].isdigit()), None)
    is_bare = first is None or len(before := text[:first].rstrip()) in numbered or not before
    return not is_bare and read(text, now, zone).has_time


def names(text: str) -> tuple[str, ...]:
    pieces = (piece for clause in text.replace("、", ",").split(",") for piece in cues.split(clause, Cue.AND))
    named = (cues.without(piece, *_NOT_A_NAME) for piece in pieces)
    spans = ((each, cues.word_spans(each)) for each in named)
    return tuple(" ".join(each[start:end] for start, end in found) for each, found in spans if found)
