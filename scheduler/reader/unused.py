"""The rule that a reading accounts for every word that bears on time.

Tables can never list all that people write, so whatever they passed over is looked at again here. A word
that bears on time is the task's if it plainly belongs there: "2 tickets", "quiz night", "not to skip lunch".
If it stands with the reminder's time instead, it is unused, and the person is asked.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise, takewhile

from scheduler.reader.meanings.dates import dotted
from scheduler.reader.parsing.mentions import Mention
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.parsing.tokens import POSSESSIVE
from scheduler.reader.slots import DATE, LIMITS, REPEAT, TIME, When, drop, has

MOST_NAMED = 5
_REACH = 4  # Small words that may lie between a time and what qualifies it.
_LONGEST_FRAME = 24  # Tokens between a request and its task.
_CLOCK_FACE = re.compile(r"([01]?\d|2[0-3])([.:]?[0-5]\d)?")
_BULLETS = frozenset({"-", "*", "•", ".", ")", "<opaque>", "<emoji>"})


class _Is(Enum):
    """What a token is to the reading."""

    USED = auto()
    SPARE = auto()  # In a time phrase that was left to the task.
    NOUN = auto()
    NUMBER = auto()
    QUALIFIER = auto()
    NEGATION = auto()
    LINK = auto()
    WORD = auto()  # Any other word.
    EDGE = auto()  # A mark, a request, or an end of the text.


_BEARING = frozenset({_Is.NOUN, _Is.NUMBER, _Is.QUALIFIER})
_TIMES = frozenset({_Is.USED, _Is.SPARE, _Is.NOUN})


def unused_words(sentence: Sentence, when: When, used: list[Mention]) -> tuple[str, ...]:
    """`when` is what was read from the sentence, and `used` the mentions that it took."""
    account = _Account(sentence, when, used)
    return sentence.words_at(account.unused())[:MOST_NAMED]


def other_words(sentence: Sentence, used: list[Mention]) -> tuple[str, ...]:
    """For a text that has no task: all that is neither its time nor mere filler."""
    words, taken = sentence.words, {p for mention in used for p in range(mention.start, mention.end)}
    for piece in sentence.pieces:
        if piece.role in ("request", "courtesy", "closing"):
            taken.update(range(piece.start, piece.end))
    idle = (words.fillers | words.ands) - words.qualifiers - words.negations
    left = (p for p, token in enumerate(sentence.tokens) if any(map(str.isalnum, token.text)))
    return sentence.words_at(p for p in left if p not in taken and sentence.keys[p] not in idle)[:MOST_NAMED]


class _Account:
    def __init__(self, sentence: Sentence, when: When, used: list[Mention]) -> None:
        self.sentence, self.keys, self.words, self.when = sentence, sentence.keys, sentence.words, when
        self.repeats = has(when, REPEAT)
        self.counted = [m for m in sentence.mentions if not m.event and (m in used or _is_within(m, when))]
        self.kinds = [*map(self._kind_of, self.keys), *[_Is.EDGE] * _REACH]
        self.idioms: set[int] = set()
        for piece in sentence.pieces:
            span = range(piece.start, piece.end)
            if piece.role == "idiom":
                self.idioms.update(span)
            elif piece.role in ("time", "request", "closing"):
                self._mark(span, _Is.SPARE if piece.role == "time" else _Is.EDGE)
        for mention in self.counted:
            self._mark(range(mention.start, mention.end), _Is.USED)

    def unused(self) -> set[int]:
        found = {*self._in_frame(), *self._further_alerts(), *self._contradictions(), *self._gaps()}
        for mention in self.counted:
            if not mention.aside:
                beside = [*self._after(mention.end), *self._before(mention.start)]
                found.update(beside if self.idioms.isdisjoint(beside) else ())
        if self.counted:
            found.update(position for position in self._anywhere() if position not in self.idioms)
        return found

    def _kind_of(self, key: str) -> _Is:
        words = self.words
        if key in words.time_nouns or key == "#th":
            return _Is.NOUN
        if key in words.numbers or key.startswith("#"):
            return _Is.NUMBER
        if key in words.qualifiers:
            return _Is.QUALIFIER
        if key in words.negations or key in words.exceptions:
            return _Is.NEGATION
        if key in words.links or key in words.joiners or key in words.buts or key in ("-", "(", "/", "+"):
            return _Is.LINK
        return _Is.WORD if key.isalpha() and key not in words.connectors else _Is.EDGE

    def _mark(self, span: range, kind: _Is) -> None:
        self.kinds[span.start : span.stop] = [kind] * len(span)

    def _past(self, position: int, kinds: frozenset[_Is] | set[_Is], step: int = 1) -> int:
        """The first position from here on, or from here back, that is of none of these kinds."""
        limit = position + step * 3 * _REACH
        while position != limit and self.kinds[position] in kinds:
            position += step
        return position

    def _describes(self, end: int) -> bool:
        """Whether the words that end here describe what follows: "*2* tickets", "*last day* of term"."""
        if self.keys[end] in self.words.topic_marks:
            end = self._past(end + 1, {_Is.LINK})
        is_word = self.kinds[end] is _Is.WORD and self.keys[end] not in self.words.pauses
        return is_word or self.keys[end] == POSSESSIVE

    def _spare_is_the_tasks(self, start: int, end: int) -> bool:
        spare = [m for m in self.sentence.mentions if m.start < end and m.end > start]
        if "clocks" not in self.when and any("clocks" in m.when and not m.describes for m in spare):
            return False  # "on Saturday *for 9am*"
        if self.keys[start] in self.words.purposes or self.keys[end - 1] in self.words.earlies:
            return True  # "for 20 minutes", "10 minutes early"
        if spare:
            return all(mention.aside for mention in spare)
        meanings = [p.meaning for p in self.sentence.pieces if p.role == "time" and start <= p.start < end]
        return all(self._only_ends_the_task(meaning, end) for meaning in meanings)

    def _only_ends_the_task(self, meaning: When, end: int) -> bool:
        """As in "study at 5 *until 7pm*" and "a *10 minute* walk"."""
        if "until" in meaning:
            return not has(meaning["until"], DATE)
        return self._describes(end) and not has(meaning, LIMITS - {"lasting"})

    def _in_frame(self) -> Iterator[int]:
        """Between "remind me" and "to", there is no task for a word to belong to."""
        asks, words = self.sentence.asks, self.words
        if not asks or asks[0].request.noun or asks[0].request.kept:
            return
        ahead = range(asks[0].end, min(asks[0].end + _LONGEST_FRAME, len(self.keys)))
        marks = words.connectors - words.purposes
        end = next((p for p in ahead if self._opens_task(p, marks) or self.keys[p] in ":\n"), ahead.start)
        frame = range(ahead.start, end)
        strays = [p for p in frame if self.kinds[p] is _Is.WORD and self.keys[p] not in words.fillers]
        is_introduced = all(self.kinds[p - 1] not in (_Is.USED, _Is.EDGE) for p in strays)
        if self.keys[end] not in marks or len(strays) > 2 or not is_introduced:
            return  # The task has begun without a mark.
        for position in frame:
            kind, before = self.kinds[position], self.keys[position - 1]
            is_amount = kind is _Is.NUMBER and self._describes(position + 1)
            is_person = self.keys[position] in words.names and before in words.joiners  # "me, Jan and Jo"
            if (kind is _Is.SPARE or kind in _BEARING) and not is_amount and not is_person:
                yield position
            elif kind is _Is.NEGATION and position + 1 < end:
                yield from range(
                    position, self._past(position + 1, _BEARING | {_Is.LINK, _Is.SPARE, _Is.WORD})
                )
            elif position in strays and before in words.links:  # "every day *in Lent*", "at 5 *in Tokyo*"
                is_name = self.sentence.tokens[position].text.istitle()
                yield from (position - 1, position) if self.repeats or is_name else ()
            elif position in strays and self.repeats and before not in words.ands:
                yield position

    def _opens_task(self, position: int, marks: frozenset[str]) -> bool:
        if self.keys[position] not in marks or self.kinds[position] in (_Is.USED, _Is.SPARE):
            return False
        is_link = self.kinds[position] is _Is.LINK and self.kinds[position - 1] in _BEARING
        return not is_link  # "the week *of*"

    def _after(self, position: int) -> range:
        start = self._past(position, {_Is.LINK})
        kind, crossed = self.kinds[start], self.keys[position:start]
        if start - position > _REACH:
            return range(0)
        if kind is _Is.SPARE:
            end = self._past(start, {_Is.SPARE})
            return range(0) if self._spare_is_the_tasks(start, end) else range(start, end)
        if kind is _Is.NEGATION:
            return self._ruled_out(start)
        if not crossed and self.keys[start] in self.words.destinations:  # "the 13th *to 15th*"
            end = self._past(start + 1, {_Is.SPARE, _Is.NOUN, _Is.NUMBER})
            is_range = end > start + 1 and self.keys[start + 1] not in self.words.names - self.words.numbers
            return range(start, end) if is_range and not self._describes(end) else range(0)
        if self.repeats and self.keys[start] in self.words.conditions:
            return range(start, self._past(start + 1, _BEARING | {_Is.WORD, _Is.LINK}))
        end = self._past(start, _BEARING)
        if not crossed and self._may_be_the_hour(start, end):
            return range(start, end)
        has_noun = _Is.NOUN in self.kinds[start:end]
        is_tied = has_noun and end - start > 1 and (bool(crossed) or kind is _Is.QUALIFIER)
        return range(0) if self._describes(end) and not is_tied else range(start, end)

    def _before(self, position: int) -> range:
        end = self._past(position - 1, {_Is.LINK}, -1) + 1
        if end == position and self.keys[end - 1] in self.words.destinations:  # "*ten to* noon"
            start = self._past(end - 2, {_Is.SPARE, _Is.NUMBER}, -1) + 1
            start -= self.keys[start - 1] == "#th"
            return range(start, end) if start < end - 1 else range(0)
        kind, crossed = self.kinds[end - 1], self.keys[end:position]
        if kind in _BEARING and self.words.buts.intersection(crossed):  # "*all days but* Sunday"
            return range(end - 1, position)
        if self.words.ors.intersection(crossed) and kind not in (_Is.WORD, _Is.EDGE):  # "*5 or* 6pm"
            return range(0) if "either" in self.when and kind is _Is.USED else range(end - 1, position)
        if position - end > _REACH or not self.words.clause_ends.isdisjoint(crossed):
            return range(0)
        if kind is _Is.NEGATION:
            return range(end - 1, position)
        start = self._past(end - 1, {_Is.SPARE} if kind is _Is.SPARE else _BEARING, -1) + 1
        if start == end or (kind is _Is.SPARE and self._spare_is_the_tasks(start, end)):
            return range(0)
        before, is_tied = self.keys[start - 1], not self.words.ties.isdisjoint(self.keys[end : position + 1])
        if kind is _Is.QUALIFIER and end - start == 1:
            is_apart = bool(crossed) or self.keys[position] in self.words.links
            return range(0) if is_apart and self.kinds[start - 1] not in _TIMES else range(start, end)
        if kind is _Is.NUMBER and end - start == 1:  # "channel *5* at 7pm", unlike "on *5* at 7pm"
            is_time = before in self.words.prepositions | self.words.clock_marks
            is_time = is_time and before not in self.words.purposes
            is_time |= not crossed and before not in self.words.purposes and self._may_be_the_hour(start, end)
            return range(start, end) if is_time or is_tied or self.kinds[start - 1] is _Is.USED else range(0)
        if is_tied and (crossed or not self._is_lone_name(start, end)):
            return range(start, end)
        is_owned = before in self.words.connectors | self.words.determiners | {POSSESSIVE}
        is_owned &= self.kinds[start] is not _Is.QUALIFIER or before in self.words.connectors
        is_owned |= before in self.words.definite and self.keys[start - 2] in self.words.connectors
        return range(0) if is_owned or self._is_lone_name(start, end) else range(start, end)

    def _may_be_the_hour(self, start: int, end: int) -> bool:
        """A number beside a day that has no time: "tomorrow *3* dentist", unlike "tomorrow 3 tickets"."""
        if (
            self.kinds[start] is not _Is.NUMBER
            or "clocks" in self.when
            or self.keys[start] in self.words.names
        ):
            return False
        counted = takewhile(lambda p: self.kinds[p] is _Is.WORD, range(end, end + 2))
        if any(self.keys[position].endswith(self.words.plural_endings) for position in counted):
            return False
        text = self.sentence.tokens[start].text
        return has(self.when, DATE | REPEAT) and (
            self.keys[start].isalpha() or _CLOCK_FACE.fullmatch(text) is not None
        )

    def _contradictions(self) -> Iterator[int]:
        """In "every day, *Sundays* free", the day that is named is unlikely to be the only one."""
        if self.when.get("every") != (1, "day"):
            return
        timed = [p for p in self.sentence.pieces if p.role == "time" and self.kinds[p.start] is _Is.USED]
        daily_ends = {piece.end for piece in timed if "every" in piece.meaning}
        for piece in timed:
            if 0 < len(piece.meaning.get("weekdays", ())) <= 2 and piece.start not in daily_ends:
                yield from range(piece.start, piece.end)

    def _gaps(self) -> Iterator[int]:
        """Words between two parts of a repeat may reverse the second: "hourly *but stop* at 9"."""
        for first, second in pairwise(self.counted if self.repeats else ()):
            gap = range(first.end, second.start)
            opener, has_word = self.keys[gap.start], _Is.WORD in self.kinds[gap.start : gap.stop]
            is_set_off = opener in self.words.buts or (opener in (",", "(") and not first.own)
            is_request = any(first.end <= ask.start < second.start for ask in self.sentence.asks)
            if is_set_off and has_word and len(gap) <= _REACH and not is_request:
                yield from (position for position in gap if self.keys[position].isalpha())

    def _is_lone_name(self, start: int, end: int) -> bool:
        return end - start == 1 and self.keys[start] in self.words.names

    def _ruled_out(self, negation: int) -> range:
        """A negation and the time that it rules out. "*Don't* forget" has none."""
        is_exception = (
            self.keys[negation] in self.words.exceptions or self.keys[negation - 1] in self.words.buts
        )
        start = self._past(negation + 1, {_Is.LINK, _Is.NEGATION, _Is.QUALIFIER, _Is.NUMBER})
        is_set_off = is_exception or self.keys[negation - 1] in (",", "(")
        if self.repeats and is_set_off:
            start += self.kinds[start] is _Is.WORD  # "skipping *public* holidays"
        is_name = self._is_lone_name(start, self._past(start, _BEARING))
        if self.kinds[start] in _TIMES and (is_set_off or not is_name):
            return range(negation, self._past(start, _TIMES))
        is_open_ended = self.repeats and is_exception and self.keys[negation + 1] not in self.words.task_marks
        return range(negation, start + 1) if is_open_ended else range(0)

    def _anywhere(self) -> Iterator[int]:
        """Further off, only what can hardly be a task's counts."""
        words, first = self.words, self.counted[0]
        for position, (key, kind) in enumerate(zip(self.keys, self.kinds, strict=False)):
            if kind is _Is.NEGATION and self.repeats and self.keys[position - 1] not in words.task_marks:
                yield from self._ruled_out(position)
            elif kind is _Is.NUMBER and key == "#.#" and not has(self.when, DATE):
                if dotted(self.sentence.tokens[position].text) and not self._describes(position + 1):
                    yield position
            elif kind is _Is.NOUN and position > 1 and key not in words.names and key != "#th":
                opener, middle = self.keys[position - 2], self.kinds[position - 1]  # "on odd *days*"
                is_phrase = opener in words.prepositions - words.purposes and not self._describes(
                    position + 1
                )
                is_direct = not self.sentence.subordinate(first, Mention(position - 2, position, When()))
                if (
                    middle in (_Is.QUALIFIER, _Is.WORD)
                    and is_phrase
                    and is_direct
                    and not self._has_one_day()
                ):
                    yield from range(position - 2, position + 1)

    def _has_one_day(self) -> bool:
        return has(self.when, DATE) and not self.repeats

    def _further_alerts(self) -> Iterator[int]:
        """Another line with a time, or another errand with one: "ring Al at 9 and Bo *at 3*"."""
        mentions = [m for m in self.sentence.mentions if not m.event and not m.aside]
        for earlier, mention in pairwise(mentions):
            if mention in self.counted or not has(mention.when, TIME | DATE | REPEAT | {"shift"}):
                continue
            between = self.keys[earlier.end : mention.start]
            is_listed = earlier in self.counted and self._is_next_errand(earlier, mention, between)
            if is_listed or ("\n" in between and self._bounds_its_line(mention)):
                yield from range(mention.start, mention.end)

    def _is_next_errand(self, earlier: Mention, mention: Mention, between: list[str]) -> bool:
        breaks = self.words.ands | self.words.thens | {",", ";", "."}
        if between and between[-1] in breaks and self.keys[mention.end] in self.words.connectors:
            return True  # "at 9 to stretch, *at 1* to eat"
        is_alike = any(has(earlier.when, slots) and has(mention.when, slots) for slots in (TIME, DATE))
        if not is_alike or breaks.isdisjoint(between) or self.sentence.subordinate(earlier, mention):
            return False
        is_stated = self.keys[mention.start - 1] in self.words.linking_verbs
        return not is_stated and (not earlier.own or between[-1] in breaks)

    def _bounds_its_line(self, mention: Mention) -> bool:
        start = mention.start
        while self.keys[start - 1] in _BULLETS:
            start -= 1
        return self.keys[start - 1] == "\n" or self.keys[mention.end] in ("\n", "")


def _is_within(mention: Mention, when: When) -> bool:
    return drop(mention.when, {"note"}).items() <= when.items()
