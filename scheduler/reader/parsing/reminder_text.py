"""The reminder's words: the text as it was written, less the request and the time words that were used."""

import re

from scheduler.reader.meanings.requests import PARTICLE
from scheduler.reader.parsing.mentions import Mention, joiners
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.parsing.tokens import HAN, POSSESSIVE

_LOOSE_ENDS = " \t\r\n\ufeff,;:–—\u3000，；：、"
_MARKS = frozenset(".,;:!?。，；：！？、")
_UNSPACED = re.compile(f"[{HAN}。，；：！？、]{{2}}")


def message(sentence: Sentence, used: list[Mention]) -> str:
    keys, words = sentence.keys, sentence.words
    gone = _request_words(sentence)  # Positions among the tokens.
    for mention in used:
        start = mention.start - ((keys[mention.start - 1], keys[mention.end]) == ("(", ")"))
        closes = keys[mention.end] == ")" and "(" in keys[start : mention.end]
        start += (
            keys[start] in words.particles
            and keys[start + 1] in words.need_no_preposition
            and not mention.own
        )
        gone.update(range(start, mention.end + (closes or keys[mention.end] == POSSESSIVE)))
    for mention in used:  # "at 5 *and then* at 7", "to row *and again* at 7"
        joined = joiners(keys, mention.start, words)
        if not (words.ands | words.thens).isdisjoint(joined) and (
            mention.start - len(joined) - 1 in gone or keys[mention.end] in ("", ".")
        ):
            gone.update(range(mention.start - len(joined), mention.start))
    joining = words.ands | words.ors | {",", "-"}
    glue = {position + 1 for position in gone if keys[position + 1] in joining and position + 2 in gone}
    gone |= glue - {ask.head - 1 for ask in sentence.asks if keys[ask.head - 1] == ","}
    asks = [ask for ask in sentence.asks if not ask.request.kept]
    for ask in asks:
        # After "a *rent* reminder", the "for" is needed to join the words that are left.
        if not ask.request.noun or gone.issuperset(range(ask.head, ask.start)):
            gone.update(range(ask.end, _task_start(sentence, ask.end, gone)))
    is_verb_last = any(
        p.role == "closing" and p.start == ask.start for ask in asks[:1] for p in sentence.pieces
    )
    if is_verb_last or (not asks and 0 in gone):
        gone.update(range(_task_start(sentence, 0, gone)))
    gone.update(range(_task_end(sentence, gone), len(sentence.tokens)))
    return _without(sentence, gone).strip().strip(_LOOSE_ENDS).removesuffix(" -")


def _request_words(sentence: Sentence) -> set[int]:
    positions: set[int] = set()
    for ask in sentence.asks:
        end = ask.start if ask.request.kept else ask.end
        describes = False  # Between a verb and its noun, what looks like a courtesy is part of the task.
        for piece in (piece for piece in sentence.pieces if ask.head <= piece.start < end):
            if piece.role in ("request", "closing") or (piece.role == "courtesy" and not describes):
                positions.update(range(piece.start, piece.end))
            describes |= (
                sentence.words.time_leads and sentence.keys[piece.start] in sentence.words.setting_verbs
            )
        positions.update(p for p in range(ask.head, end) if sentence.keys[p] in sentence.words.restaters)
        if sentence.keys[ask.head - 1] in sentence.words.before_requests and not ask.request.kept:
            positions.add(ask.head - 1)
    for piece in sentence.pieces if sentence.asks else ():
        is_the_tasks = piece.meaning == PARTICLE and not sentence.request.noun  # "kauf Brot *ein*"
        if piece.role == "closing" and piece.start >= sentence.asks[0].start and not is_the_tasks:
            positions.update(range(piece.start, piece.end))
    return positions


def _task_start(sentence: Sentence, position: int, gone: set[int]) -> int:
    keys, words = sentence.keys, sentence.words
    while position in gone or keys[position] in words.lead_ins or keys[position] in (",", ":", "."):
        position += 1
    if keys[position] in words.purposes and keys[position + 1] in words.speakers:  # "for me to"
        position += 2 * (keys[position + 2] in words.task_marks)
    if keys[position] in words.task_marks:
        following = next(p for p in range(position + 1, len(keys)) if p not in gone)
        position = (
            following if keys[following] in words.task_marks else position
        )  # "remind me to at 5 to call"
    return position + (keys[position] in words.connectors - words.kept_marks)


def _task_end(sentence: Sentence, gone: set[int]) -> int:
    """Before the closing "thanks", and the question mark of "can you remind me?"."""
    keys, words, end = sentence.keys, sentence.words, len(sentence.tokens)
    lead_ins = {key for ask in sentence.asks for key in keys[ask.head : ask.end]}
    trailing = words.sign_offs | set(".,;!") | ({"?"} if lead_ins & words.polite_verbs else set())
    while end - 1 in gone or keys[end - 1] in trailing:
        end -= 1
    return end


def _without(sentence: Sentence, gone: set[int]) -> str:
    """Closes each gap with one space, and keeps one mark where two would meet."""
    kept: list[str] = []
    written = 0
    gaps = [(token.start, token.end) for position, token in enumerate(sentence.tokens) if position in gone]
    for start, end in [*gaps, (len(sentence.text), 0)]:
        stretch, written = sentence.text[written:start].strip(" "), end
        if stretch[:1] in _MARKS and (not kept or kept[-1][-1] in _MARKS) and stretch[1:2] in ("", " "):
            stretch = stretch[1:].lstrip(" ")
        if stretch:
            joins_directly = (
                not kept
                or stretch[0] in _MARKS
                or "\n" in (seam := kept[-1][-1] + stretch[0])
                or _UNSPACED.match(seam)
            )
            kept.append(stretch if joins_directly else f" {stretch}")
    return "".join(kept)
