"""Comparing what Telegram received with what was due.

What was due comes from the workload, not from the bot. The bot's run history is read for one thing:
it must account for each occurrence of a repeating job that was merged, skipped or failed.
"""

import copy
import json
import re
from collections import Counter, defaultdict
from itertools import pairwise
from math import inf

from benchmarks.chaos.workload import SCRIPTS, SERIES, TAG, WORDS, Sort

# A send is in flight until the bot has heard that it arrived, and has recorded that. These bound both.
IN_FLIGHT_SECONDS = 5
MOST_IN_FLIGHT = 100
LANDING_SECONDS = 2  # for a request that was on its way as a fault ended
VIOLATIONS = ("lost", "wrong chat", "out of order", "early", "done twice", "unexplained repeat")
MISSED = re.compile(r"(\d+) more \w+ missed")


class Received(list):
    """The bot's messages as they first arrived. Each one's `now` is the message as edits have left it."""

    def append(self, message):
        arrived = copy.copy(message)
        arrived.now = message
        super().append(arrived)


class Audit:
    """`unanswered` are the calls that Telegram acted on without saying so."""

    def __init__(self, items, sent, runs=(), blows=(), unanswered=()):
        self.violations = defaultdict(list)
        self.series, self.repeats = Counter(), Counter()
        self._blows = [blow for blow in blows if blow.upset_sending]
        self._unanswered = list(unanswered)
        self._repeated_in = defaultdict(set)
        self._queues = defaultdict(list)
        self._copies = defaultdict(list)
        self._by_own_chat = {item.chat: item for item in items if item.sort in SCRIPTS}
        self._shown = self._sort_out(items, self._without_repeats(sent))
        by_job = defaultdict(list)
        for run in runs:
            by_job[run.job_id].append(run)
        for item in items:
            if item.sort in SERIES:
                self._check_series(item, by_job[item.job_id])
            elif item.sort in SCRIPTS:
                self._check_script(item)
            elif item.sort in (Sort.COMMAND, Sort.REQUEST):
                self._check_request(item)
            else:
                self._check_single(item)
        for queue in self._queues.values():
            for earlier, later in pairwise(queue):
                if earlier.serial > later.serial:
                    self.violations["out of order"].append(f"{later} came before {earlier}")

    def _without_repeats(self, sent):
        originals, latest, followed_at = [], {}, {}
        for message in sent:
            copies = self._copies_of(message)
            if earlier := copies[-1] if copies else None:
                if cause := self._explain(earlier, message, followed_at.get(earlier, inf)):
                    self.repeats[cause] += 1
                else:
                    self.violations["unexplained repeat"].append(
                        f"{message}, {message.at - earlier.at:.1f} s"
                    )
            else:
                originals.append(message)
            copies.append(message)
            if (previous := latest.get(message.chat)) and previous is not earlier:
                followed_at[previous] = message.at
            latest[message.chat] = message
        return originals

    def _copies_of(self, message):
        """Where people tap, a message may change between a send and its repeat. Its first line does not."""
        if message.chat in self._by_own_chat:
            return self._copies[message.chat, message.text.partition("\n")[0]]
        return self._copies[
            message.chat, message.topic, _text(message), json.dumps(message.markup), message.reply_to
        ]

    def _explain(self, earlier, again, followed_at):
        """A chat has at most one send in flight, so a fault explains one repeat of its last message.

        Another of the chat's lines may have its turn before the repeat.
        """
        for call in self._unanswered:
            if (call.chat, _text(call)) == (earlier.chat, _text(earlier)) and call.at <= earlier.at:
                self._unanswered.remove(call)
                return "Telegram's answer lost"
        for blow in self._blows:
            over = blow.end + LANDING_SECONDS
            cut_off = blow.start - IN_FLIGHT_SECONDS < earlier.at < over and again.at > blow.start
            # A request that froze on its way out lands at the thaw, behind its replacement.
            thawed = blow.name == "freeze" and blow.start < earlier.at < over and blow.end < again.at < over
            chats = self._repeated_in[blow]
            was_last = followed_at > blow.start
            if ((was_last and cut_off) or thawed) and again.chat not in chats and len(chats) < MOST_IN_FLIGHT:
                chats.add(again.chat)
                return blow.name
        return None

    def _sort_out(self, items, messages):
        """Each item's messages, known by its tag, by quoting it or by a chat that is its alone."""
        by_tag = {item.tag: item for item in items}
        by_message = {item.message: item for item in items if item.message}
        shown = defaultdict(list)
        for message in messages:
            tag = TAG.search(message.text)
            item = (
                by_tag[tag[0]]
                if tag
                else by_message.get(message.reply_to) or self._by_own_chat.get(message.chat)
            )
            if item and (message.chat, message.topic) == (item.chat, item.topic):
                shown[item].append(message)
            else:
                self.violations["wrong chat"].append(f"{message} in {message.chat}")
        return shown

    def _check_single(self, item):
        # Reminders keep their order in a whole chat; turns, in each topic.
        queue = item.sort, item.chat, None if item.sort == Sort.REMINDER else item.topic
        self._expect(item, self._shown[item], item.times[0], queue)

    def _check_request(self, item):
        """It gets one card and one reminder, which may overtake the card."""
        cards = [message for message in self._shown[item] if "Undo" in str(message.buttons)]
        reminders = [message for message in self._shown[item] if "Done" in str(message.buttons)]
        self._expect(item, cards, item.times[0], (item.sort, item.chat, item.topic))
        self._expect(item, reminders, int(item.message.at) + 2)

    def _check_script(self, item):
        """The chat ends up with one message for each pattern, and no other. Of repeats, one is edited."""
        left = list(self._shown[item])
        for pattern in item.shows:
            fitting = [
                message
                for message in left
                if any(re.search(pattern, _look(each.now), re.DOTALL) for each in self._copies_of(message))
            ]
            if not fitting:
                self._violate("lost", item, f"no {pattern!r} in {[message.now for message in left]}")
                return
            left.remove(fitting[0])
        if left:
            self._violate("done twice", item, left)

    def _check_series(self, item, runs):
        """The runs must cover the due times exactly, and each that says it was sent must have arrived."""
        left, messages = list(item.times), [m for m in self._shown[item] if not m.text.startswith("⚠️")]
        for run in sorted(runs, key=lambda run: run.due_at):
            if not left or abs(run.due_at - left[0]) > 0.001 or run.missed >= len(left):
                self._violate("done twice" if not left or run.due_at < left[0] else "lost", item, run)
                return
            del left[: 1 + run.missed]
            self.series["merged"] += run.missed
            # The last occurrence has no later one to make up for it, so it must arrive whatever happens.
            if left and run.status in ("skipped", "failed") and run.result_preview:
                self.series[run.status] += 1
                continue
            own = [message for message in messages if _is_from(run, message)]
            messages = [message for message in messages if message not in own]
            self._expect(item, own, run.due_at, item)
            self.series["delivered"] += 1
            if own and sum(map(int, MISSED.findall(own[0].text))) != run.missed:
                self._violate("lost", item, f"{own[0]} does not say that {run.missed} were missed")
        if left:
            self._violate("lost", item, f"{len(left)} occurrences have no run")
        if messages:
            self._violate("done twice", item, messages)

    def _expect(self, item, messages, not_before, *queues):
        if len(messages) != 1:
            self._violate("done twice" if messages else "lost", item, self._shown[item])
            return
        if messages[0].at < not_before - 0.001:
            self._violate("early", item, messages)
        for queue in queues:
            self._queues[queue].append(messages[0])

    def _violate(self, name, item, evidence):
        self.violations[name].append(f"{item.sort.value} {item.tag} in {item.chat}: {evidence}")


def _look(message):
    return message.text + "".join(f" [{label}]" for label in message.buttons)


def _text(message):
    """Without the note that a message gains when it is tried again much later."""
    return message.text.partition("\nLate: ")[0]


def _is_from(run, message):
    """A reminder's button names its run, and the model never gives the same answer twice."""
    if message.keys:
        return any(key["callback_data"] == f"done:{run.id}" for key in message.keys)
    return message.text.partition("\n")[0] == run.result_preview


def count_due(items):
    """The occurrences of jobs, and the incoming messages."""
    occurrences = sum(len(item.times) for item in items if item.sort != Sort.QUESTION)
    return occurrences, sum(item.sort in WORDS | SCRIPTS for item in items)
