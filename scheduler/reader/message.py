"""The reminder's words: the text as it was written, less the request and the time words that were used."""

from scheduler.reader.grammar import requests
from scheduler.reader.mentions import Mention, joiners
from scheduler.reader.sentence import Sentence

_LOOSE_ENDS = " \t\r\n\ufeff,;:–—"
_GLUE = frozenset({",", "and", "or", "-"})
_MARKS = frozenset(".,;:!?")


def message(sentence: Sentence, used: list[Mention]) -> str:
    keys = sentence.keys
    gone = _request_words(sentence)  # Positions among the tokens.
    for mention in used:
        start = mention.start - ((keys[mention.start - 1], keys[mention.end]) == ("(", ")"))
        closes = keys[mention.end] == ")" and "(" in keys[start : mention.end]
        start += keys[start] == "on" and keys[start + 1] in requests.NEED_NO_ON and not mention.own
        gone.update(range(start, mention.end + closes))
    for mention in used:  # "at 5 *and then* at 7", "to row *and again* at 7"
        joined = joiners(keys, mention.start)
        if "and" in joined and (mention.start - len(joined) - 1 in gone or keys[mention.end] in ("", ".")):
            gone.update(range(mention.start - len(joined), mention.start))
    glue = {position + 1 for position in gone if keys[position + 1] in _GLUE and position + 2 in gone}
    gone |= glue - {ask.head - 1 for ask in sentence.asks if keys[ask.head - 1] == ","}
    asks = [ask for ask in sentence.asks if not ask.request.kept]
    for ask in asks:
        # After "a *rent* reminder", the "for" is needed to join the words that are left.
        if not ask.request.noun or gone.issuperset(range(ask.head, ask.start)):
            gone.update(range(ask.end, _task_start(keys, ask.end, gone)))
    if not asks and 0 in gone:
        gone.update(range(_task_start(keys, 0, gone)))
    gone.update(range(_task_end(sentence, gone), len(sentence.tokens)))
    return _without(sentence, gone).strip().strip(_LOOSE_ENDS).removesuffix(" -")


def _request_words(sentence: Sentence) -> set[int]:
    positions: set[int] = set()
    for ask in sentence.asks:
        end = ask.start if ask.request.kept else ask.end
        for phrase in sentence.phrases:
            if ask.head <= phrase.start < end and phrase.role in ("courtesy", "request"):
                positions.update(range(phrase.start, phrase.end))
        positions.update(p for p in range(ask.head, end) if sentence.keys[p] in ("to", "that", "will"))
        if sentence.keys[ask.head - 1] in ("and", "so", "with") and not ask.request.kept:
            positions.add(ask.head - 1)
    return positions


def _task_start(keys: list[str], position: int, gone: set[int]) -> int:
    while position in gone or keys[position] in requests.LEAD_INS:
        position += 1
    position += 2 if keys[position : position + 3] == ["for", "me", "to"] else 0
    if keys[position] == "to":
        following = next(p for p in range(position + 1, len(keys)) if p not in gone)
        position = following if keys[following] == "to" else position  # "remind me to at 5 to call"
    return position + (keys[position] in requests.CONNECTORS)


def _task_end(sentence: Sentence, gone: set[int]) -> int:
    """Before the closing "thanks", and the question mark of "can you remind me?"."""
    keys, end = sentence.keys, len(sentence.tokens)
    lead_ins = {key for ask in sentence.asks for key in keys[ask.head : ask.start]}
    trailing = requests.SIGN_OFFS | ({"?"} if lead_ins & requests.POLITE_VERBS else set())
    while end - 1 in gone or keys[end - 1] in trailing:
        end -= 1
    return end


def _without(sentence: Sentence, gone: set[int]) -> str:
    """Closes each gap with one space, and keeps one mark where two would meet."""
    pieces: list[str] = []
    written = 0
    gaps = [(token.start, token.end) for position, token in enumerate(sentence.tokens) if position in gone]
    for start, end in [*gaps, (len(sentence.text), 0)]:
        piece, written = sentence.text[written:start].strip(" "), end
        if piece[:1] in _MARKS and (not pieces or pieces[-1][-1] in _MARKS) and piece[1:2] in ("", " "):
            piece = piece[1:].lstrip(" ")
        if piece:
            joins_directly = not pieces or piece[0] in _MARKS or "\n" in (pieces[-1][-1], piece[0])
            pieces.append(piece if joins_directly else f" {piece}")
    return "".join(pieces)
