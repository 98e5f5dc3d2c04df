"""The rule that a reading accounts for every word that bears on time.

Tables can never list all that people write, so whatever they passed over is looked at again here. A word
that bears on time is the task's if it plainly belongs there: "2 tickets", "quiz night", "not to skip lunch".
If it stands with the reminder's time instead, it is unused, and the person is asked.
"""

from scheduler.reader.parsing.mentions import Mention
from scheduler.reader.parsing.sentence import Sentence
from scheduler.reader.slots import When
from scheduler.reader.unused import beside, elsewhere
from scheduler.reader.unused.account import Account

MOST_NAMED = 5


def unused_words(sentence: Sentence, when: When, used: list[Mention]) -> tuple[str, ...]:
    """`when` is what was read from the sentence, and `used` the mentions that it took."""
    account = Account(sentence, when, used)
    found = {
        *elsewhere.before_the_task(account),
        *elsewhere.misspelt_times(account),
        *elsewhere.shortened_days(account),
        *elsewhere.second_thoughts(account),
        *elsewhere.afterthoughts(account),
        *elsewhere.further_alerts(account),
        *elsewhere.contradicting_days(account),
        *elsewhere.bare_places(account),
        *elsewhere.deadlines(account),
        *elsewhere.within_a_repeat(account),
        *(position for position in elsewhere.in_the_task(account) if position not in account.idioms),
    }
    for mention in account.counted:
        if not mention.aside:
            for run in (beside.before(account, mention.start), beside.after(account, mention.end)):
                found.update(run if account.idioms.isdisjoint(run) else ())
    return sentence.words_at(found)[:MOST_NAMED]


def other_words(sentence: Sentence, used: list[Mention]) -> tuple[str, ...]:
    """For a text that has no task: all that is neither its time nor mere filler."""
    words, taken = sentence.words, {p for mention in used for p in range(mention.start, mention.end)}
    for piece in sentence.pieces:
        if piece.role in ("request", "courtesy", "closing"):
            taken.update(range(piece.start, piece.end))
    idle = (words.fillers | words.ands) - words.qualifiers - words.negations
    left = (p for p, token in enumerate(sentence.tokens) if any(map(str.isalnum, token.text)))
    return sentence.words_at(p for p in left if p not in taken and sentence.keys[p] not in idle)[:MOST_NAMED]
