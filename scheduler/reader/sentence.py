"""Takes a sentence apart: the request, the mentions of time and how each is tied to it, and the task."""

import re
from collections.abc import Iterable
from itertools import accumulate

from scheduler.reader.grammar import english, requests
from scheduler.reader.grammar.requests import CLAUSE_ENDS, CONNECTORS, Request
from scheduler.reader.scanning import Mention, Phrase, mentions_among, scan, touching
from scheduler.reader.slots import REPEAT, Span, When, has
from scheduler.reader.tokens import tokenise
from scheduler.wording import DAY

_DENIAL_REACH = 5  # Tokens before a request in which a denial cancels it.
_PERIOD_DAYS = {"day": 1, "week": 7, "month": 30, "year": 360}
_COURTESY_AT_END = re.compile(r"(?i)\b(?:please|pls|plz|thanks|thank you|thx)$")
_EDGE = " \t\r\n,;:.-–—\ufeff"


class Sentence:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, tokenise(text)
        self.keys = [*(token.key for token in self.tokens), ""]
        phrases = list(scan(self.tokens))
        self._ending_at = {phrase.end: phrase for phrase in phrases}
        self._subordinators = [0, *accumulate(key in requests.SUBORDINATORS for key in self.keys)]
        self.asks = self._asks(phrases)
        self.mentions = mentions_among(self._time_phrases(phrases), self.tokens)
        self.own = self._own_mentions()

    @property
    def request(self) -> Request | None:
        return self.asks[0].meaning if self.asks else None

    @property
    def is_request(self) -> bool:
        if not self.request:
            return False
        if self.own and not all(mention.event for mention in self.own):
            return True
        if self.keys[self.asks[0].end] in requests.QUESTION_WORDS:
            return False
        if self.request.kept and self.request.needs_time:  # "Tell me about tomorrow" is only chat.
            return any(
                has(m.when, REPEAT) or "delay" in m.when for m in self.mentions if not self.is_aside(m)
            )
        return bool(self.mentions) or not self.request.needs_time

    @property
    def has_task(self) -> bool:
        """Whether the reminder is *to* do something, rather than *about* something."""
        return (
            not self.asks or next((k for k in self.keys[self.asks[0].end :] if k in CONNECTORS), "") == "to"
        )

    def is_aside(self, mention: Mention) -> bool:
        """Whether a mention describes something in the task: "tickets for Friday", "my 3pm call"."""
        return self.describes(mention) or (
            self.keys[mention.start] == "for" and "lasting" not in mention.when
        )

    def describes(self, mention: Mention) -> bool:
        before, after = self.keys[mention.start - 1], self.keys[mention.end]
        if after == "'s":
            return True
        if not after.isalpha() or after in english().pauses:
            return False
        adjective = mention.end - mention.start == 1 and "every" in mention.when and mention.start > 0
        return adjective or before in requests.DETERMINERS

    def subordinate(self, first: Mention, second: Mention) -> bool:
        """Whether a word such as "that" or "about" stands between two mentions."""
        return self._subordinators[second.start] > self._subordinators[first.end]

    def words_of(self, mention: Mention) -> str:
        return self.text[self.tokens[mention.start].start : self.tokens[mention.end - 1].end]

    def other_words(self) -> list[str]:
        taken = self._positions([*self.mentions, *self.asks])
        return [key for position, key in enumerate(self.keys) if position not in taken and key.isalpha()]

    def message(self, used: list[Mention]) -> str:
        """The text as it was written, less the request and the time words that were used."""
        gone = self._positions(used)
        for ask in self.asks:
            gone.update(range(self._lead_in(ask, gone), ask.start if ask.meaning.kept else ask.end))
        for position in sorted(gone):
            if self.keys[position + 1] in (",", ":", ")") or (
                self.keys[position + 1] == "(" and position + 2 in gone
            ):
                gone.add(position + 1)
        for ask in self.asks:
            position = ask.end
            while position in gone:
                position += 1
            if not ask.meaning.kept and self.keys[position] in CONNECTORS:
                gone.add(position)
        if self.asks and self.keys[0] in requests.SETTING_VERBS and (opening := self._opening()):
            gone.update(range(opening.end))  # "Set a payment reminder"
        text, written = "", 0
        for position in sorted(gone):
            token = self.tokens[position]
            text, written = _joined(text, self.text[written : token.start]), token.end
        text = _joined(text, self.text[written:])
        if self.asks and self.keys[self._lead_in(self.asks[-1], gone)] in ("can", "could", "will", "would"):
            text = text.rstrip("? ")
        return _COURTESY_AT_END.sub("", text.strip(_EDGE).rstrip("!") if self.asks else "").strip(_EDGE) or (
            "" if self.asks else text.strip(_EDGE)
        )

    def _opening(self) -> Phrase | None:
        return next((p for p in self._ending_at.values() if p.start == 0 and p.role == "courtesy"), None)

    def _asks(self, phrases: list[Phrase]) -> list[Phrase]:
        """The phrases that ask for the reminder. Others are part of its task: "remind me to remind Bob"."""
        asks: list[Phrase] = []
        for phrase in phrases:
            if phrase.role != "request":
                continue
            start = self._lead_in(phrase)
            before = self.keys[max(0, start - _DENIAL_REACH) : start]
            heads_clause = not before or before[-1] in CLAUSE_ENDS
            if asks:
                same_breath = (
                    before[-1:] in (["to"], [])
                    and start - asks[-1].end <= 1
                    and asks[-1].meaning.needs_clause
                )
                wanted = (heads_clause or same_breath) and not phrase.meaning.kept
            elif heads_clause:
                wanted = True
            else:
                clause = (
                    " ".join(before)
                    .translate(dict.fromkeys(map(ord, ".;!?,"), "|"))
                    .rpartition("|")[2]
                    .split()
                )
                denied = not requests.DENIALS.isdisjoint(clause) or before[-1] in ("you", "i", "they", "will")
                being_set = (
                    not requests.SETTING_VERBS.isdisjoint(clause)
                    and self.keys[phrase.start] in requests.NOUNS
                )
                weak = phrase.meaning.needs_clause or phrase.meaning.needs_time
                wanted = not denied and (
                    being_set
                    or not weak
                    or (start < phrase.start and self.keys[start] in requests.SETTING_VERBS)
                )
            if wanted:
                asks.append(phrase)
        return asks

    def _lead_in(self, ask: Phrase, used: set[int] | None = None) -> int:
        """Where a request begins, with the courtesies and time words that lead up to it."""
        start = position = ask.start
        for _ in range(8):
            phrase = self._ending_at.get(position - (self.keys[position - 1] in (",", ":")))
            if (
                not phrase
                or phrase.role not in ("courtesy", "time")
                or (phrase.end < position and phrase.role == "time" and not self._opens(phrase))
            ):
                break
            if used is not None and phrase.role == "time" and phrase.start not in used:
                break
            position = phrase.start
            if phrase.role == "courtesy" or not position or self.keys[position - 1] in CLAUSE_ENDS:
                start = position
        return start

    def _opens(self, phrase: Phrase) -> bool:
        """Whether only time words and courtesies come before a phrase in its sentence."""
        position = phrase.start
        for _ in range(8):
            if not position or self.keys[position - 1] in (".", "!", "?", "\n"):
                return True
            earlier = self._ending_at.get(position - (self.keys[position - 1] == ","))
            if not earlier or earlier.role not in ("courtesy", "time"):
                return False
            position = earlier.start
        return False

    def _time_phrases(self, phrases: list[Phrase]) -> list[Phrase]:
        """Limits mean nothing without a repeat, and "read for 30 minutes" is none."""
        timed = [phrase for phrase in phrases if phrase.role in ("time", "event")]
        repeat = When()
        for phrase in timed:
            if has(phrase.meaning, REPEAT):
                repeat = phrase.meaning | repeat
        count, unit = repeat.get("every", (1, "day"))
        period = count * (_PERIOD_DAYS[unit] * DAY if unit != "second" else 1)
        expected = {0, *(ask.end for ask in self.asks)}
        kept = []
        for place, phrase in enumerate(timed):
            span: Span | None = phrase.meaning.get("lasting")
            if span and span.roughly():
                beside_time = any(
                    other is not phrase and (other.end == phrase.start or other.start == phrase.end)
                    for other in timed[max(0, place - 1) : place + 2]
                )
                is_limit = span.roughly() > period and (
                    repeat or (beside_time and self.keys[phrase.start] == "for")
                )
                if (
                    phrase.start in expected
                    and not is_limit
                    and (len(timed) == 1 or (span.days and self.keys[phrase.end] == "at"))
                ):
                    phrase = phrase._replace(meaning=When(delay=span))  # "10 min"
                elif not is_limit:
                    continue
            elif (
                phrase.meaning.keys() & {"until", "count", "without"}
                and not repeat
                and "start" not in phrase.meaning
                and phrase.start not in expected
            ):
                continue
            kept.append(phrase)
        return kept

    def _own_mentions(self) -> list[Mention]:
        """Those that belong to the request itself: "remind me *tomorrow* to", "a *daily* reminder"."""
        own: list[Mention] = []
        for ask in self.asks[:4]:
            start = self._lead_in(ask)
            connector = next(
                (p for p in range(ask.end, len(self.tokens)) if self.keys[p] in CONNECTORS - {"for"}), -1
            )
            reach = ask.end
            for mention in self.mentions:
                leads = start <= mention.start < ask.start
                follows = touching(self.tokens, reach, mention.start) and not self.describes(mention)
                if follows and reach > ask.end and not mention.event:
                    follows = own[-1].event
                before_task = (
                    mention.start >= ask.end
                    and mention.end == connector
                    and self.keys[connector] == "to"
                    and not own
                )
                if (leads or follows or before_task) and mention not in own:
                    own.append(mention)
                    reach = max(reach, mention.end)
        return own

    @staticmethod
    def _positions(spans: Iterable[Mention | Phrase]) -> set[int]:
        return {position for span in spans for position in range(span.start, span.end)}


def _joined(text: str, piece: str) -> str:
    """Closes the gap left by removed words."""
    if not text or not piece.strip(" "):
        return text or piece
    text, piece = text.rstrip(" "), piece.lstrip(" ")
    if piece[0] in ".,;:!?":
        return text.rstrip(",;:") + piece if text[-1:] not in ".!?" else text + piece[1:]
    return text + piece if "\n" in (text[-1:], piece[0]) else f"{text} {piece}"
