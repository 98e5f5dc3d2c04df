"""Whatever Telegram answers, a message arrives in order, or is recorded as undelivered."""

import asyncio
import contextlib
import itertools
import random
import socket
import socketserver
import threading
import time
from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.telegram.pacing import Pacer
from storage.models import Lane
from tests.rig import OWNER, World, on_both_databases
from tests.standins.limits import Pace
from tests.standins.model import Failure
from tests.standins.refusals import Refusal, bad_request, forbidden, too_many_requests
from tests.standins.server import Raw
from tests.standins.telegram import ADMIN, GROUP, SUPERGROUP, Network

_people = itertools.count(100)


def cases(**named):
    return [pytest.param(value, id=name) for name, value in named.items()]


def worded(make, *descriptions):
    return [pytest.param(make(words), id=words[:45]) for words in descriptions]


@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBUserWarning")
class TestEachError:
    """One bot serves them all, each in a chat of its own."""

    @pytest.fixture(scope="class")
    @staticmethod
    def world(tmp_path_factory):
        with contextlib.closing(World(tmp_path_factory.mktemp("errors"))) as world:
            yield world.start()

    @pytest.fixture
    def chat(self):
        return next(_people)

    def answer_meets(self, world, chat, effect, *, times=1):
        """Returns the fault, once the bot has tried to send a formatted answer."""
        fault = world.telegram.fail("sendMessage", effect, times=times, when=lambda call: call.chat == chat)
        world.model.on("news?", "**Good** [news](https://example.org/a)")
        world.telegram.say(chat, "news?")
        world.telegram.until(lambda: fault.hits)
        return fault

    def outcome(self, world, chat):
        """The state of the chat's first message, and why the chat is suspended if it is."""
        world.settle()
        return world.sql(
            "SELECT state, suspended FROM deliveries JOIN chats ON chats.id = chat_id"
            " WHERE telegram_id = :chat ORDER BY deliveries.id",
            chat=chat,
        )[0]

    @pytest.mark.parametrize(
        "outage",
        cases(
            flood_with_no_wait=Refusal(429, "Too Many Requests: retry after 1"),
            restart=Refusal(500, "Internal Server Error: restart"),
            bad_gateway=Raw("<html>Bad Gateway</html>", 502, "text/html"),
            not_json=Raw("<html>Sign in to the wifi</html>", 200, "text/html"),
            proxy_403=Raw("<html>Access denied</html>", 403, "text/html"),
            proxy_400=Raw("<html>Bad request</html>", 400, "text/html"),
            unauthorized=Refusal(401, "Unauthorized"),
            not_found=Refusal(404, "Not Found: method not found"),
            connection_lost=Network.DROP,
        ),
    )
    def test_an_outage_is_waited_out(self, world, chat, outage, monkeypatch):
        monkeypatch.setattr("bot.workers.settling.FIRST_PAUSE", 0.01)
        self.answer_meets(world, chat, outage, times=2)

        assert world.telegram.wait(chat).marked("bold") == ["Good"]
        assert self.outcome(world, chat) == ("delivered", None)
        assert world.telegram.texts(chat) == ["Good news"]

    def test_a_429_is_obeyed(self, world, chat):
        fault = self.answer_meets(world, chat, too_many_requests(1))

        assert world.telegram.wait(chat, "Good news").at >= fault.hits[0].at + 1

    @pytest.mark.parametrize(
        "silence", [Network.ACT_THEN_DROP, Network.ACT_THEN_HANG], ids=["cut", "timeout"]
    )
    def test_a_send_that_may_have_arrived_is_repeated(self, world, chat, silence, monkeypatch):
        monkeypatch.setattr("bot.telegram.client.CONNECT_SECONDS", 0.2)
        monkeypatch.setattr("bot.telegram.client.READ_SECONDS", 0.2)
        self.answer_meets(world, chat, silence)

        world.telegram.wait(chat, "Good news", count=2)

    @pytest.mark.parametrize(
        "refusal",
        worded(
            forbidden,
            "bot was blocked by the user",
            "user is deactivated",
            "bot can't initiate conversation with a user",
            "bot was kicked from the supergroup chat",
            "bot is not a member of the group chat",
            "the group chat was deleted",
        )
        + worded(
            bad_request,
            "chat not found",
            "private chat not found",
            "not enough rights to send text messages to the chat",
            "have no write access to the chat",
            "need administrator rights in the channel chat",
            "CHAT_WRITE_FORBIDDEN",
            "have no rights to send a message",
        ),
    )
    def test_a_chat_that_cannot_be_written_to_is_suspended(self, world, chat, refusal):
        fault = self.answer_meets(world, chat, refusal, times=None)

        assert self.outcome(world, chat) == ("undelivered", "unreachable")
        assert len(fault.hits) == 1

    @pytest.mark.parametrize(
        "refusal",
        worded(
            bad_request,
            'can\'t parse entities: Unsupported start tag "br" at byte offset 3',
            "ENTITIES_TOO_LONG",
            "entity URL 'a' is invalid: Wrong HTTP URL",
            "message to be replied not found",
        ),
    )
    def test_refused_formatting_is_resent_plain_with_its_links(self, world, chat, refusal):
        self.answer_meets(world, chat, refusal)

        message = world.telegram.wait(chat)
        assert (message.text, message.entities) == ("Good news\nhttps://example.org/a", [])

    @pytest.mark.parametrize(
        "refusal",
        worded(
            bad_request, "message is too long", "text is too long", "message text is empty", "TOPIC_CLOSED"
        )
        + worded(bad_request, "text must be non-empty", "SOMETHING_NEW")
        + worded(forbidden, "something new"),
    )
    def test_any_other_refusal_costs_one_message_with_a_notice_and_never_the_chat(self, world, chat, refusal):
        world.telegram.fail("sendMessage", refusal, times=None, when=lambda call: call.text == f"To {chat}")
        world.model.on("anything?", f"To {chat}")

        assert "was not delivered" in world.telegram.ask(chat, "anything?").text
        assert self.outcome(world, chat) == ("undelivered", None)

    def test_a_chat_that_refuses_even_the_notice_is_not_tried_for_ever(self, world, chat):
        fault = self.answer_meets(world, chat, bad_request("SOMETHING_NEW"), times=None)

        assert self.outcome(world, chat) == ("undelivered", None)
        assert len(fault.hits) == 3  # Formatted, plain, and the notice.

    def test_refused_buttons_are_left_out(self, world, chat):
        def has_buttons(call):
            return call.chat == chat and "reply_markup" in call.parameters

        world.telegram.fail("sendMessage", bad_request("BUTTON_DATA_INVALID"), times=None, when=has_buttons)

        card = world.telegram.ask(chat, "/remind in 5 hours to stretch")

        assert ("#1 stretch" in card.text, card.buttons) == (True, [])

    @pytest.mark.parametrize(
        ("method", "reason"),
        [
            ("editMessageText", "message is not modified: specified new message content and reply markup"),
            ("editMessageText", "message to edit not found"),
            ("answerCallbackQuery", "query is too old and response timeout expired or query ID is invalid"),
        ],
        ids=["not modified", "deleted", "too old"],
    )
    def test_a_tap_takes_effect_even_if_it_cannot_be_shown(self, world, chat, method, reason):
        card = world.telegram.ask(chat, "/remind in 5 hours to stretch")
        fault = world.telegram.fail(method, bad_request(reason))

        world.telegram.press(card, "Undo")
        world.telegram.until(lambda: fault.hits)
        world.settle()

        assert "No jobs" in world.telegram.ask(chat, "/jobs").text
        assert len(world.telegram.to(chat)) == 2

    def test_a_voice_note_that_is_too_big_is_answered(self, world, chat):
        world.telegram.fail("getFile", bad_request("file is too big"))
        world.telegram.voice(chat, "hello")

        assert "Please type it" in world.telegram.wait(chat).text

    def test_a_lone_surrogate_in_a_reply_does_not_jam_the_chat(self, world, chat):
        world.model.on("half an emoji", "Half \ud83d an\0 emoji")

        assert world.telegram.ask(chat, "half an emoji").text.split() == ["Half", "an", "emoji"]


@on_both_databases
def test_a_chats_messages_keep_their_order_through_retries_and_hold_up_no_other_chat(world):
    world.start()
    world.model.default = lambda request: request.prompt.split()[0]
    stuck = world.telegram.fail("sendMessage", Network.DROP, times=None, when=lambda call: call.text == "two")
    for word in ["one", "two", "three"]:
        world.telegram.say(7, word)
    world.until(lambda: len(world.sql("SELECT id FROM deliveries")) == 3 and stuck.hits)

    assert world.telegram.ask(8, "elsewhere").text == "elsewhere"
    assert world.telegram.texts(7) == ["one"]
    stuck.lift()
    world.telegram.wait(7, "three")

    assert world.telegram.texts(7) == ["one", "two", "three"]
    assert len(world.model.requests) == 4


def test_reminders_that_an_outage_held_back_say_that_they_are_late(world):
    world.start(at="2027-03-08T07:00Z")
    world.telegram.ask(7, "/remind today at 9am water the fern")
    last_card = world.telegram.ask(7, "/remind today at 9am feed the cat")
    outage = world.telegram.fail("sendMessage", Network.DROP, times=None)
    world.jump("2027-03-08T08:00Z").settle()
    world.jump("2027-03-08T11:00Z").settle()

    outage.lift()
    world.jump("2027-03-08T11:01Z").settle()

    assert world.telegram.texts(7, after=last_card) == [
        "⏰ water the fern\nLate: this was due Mon 8 Mar 09:00 (Berlin time).",
        "⏰ feed the cat\nLate: this was due Mon 8 Mar 09:00 (Berlin time).",
    ]


def test_a_burst_is_spread_out_and_an_answer_goes_ahead_of_it(world, monkeypatch):
    monkeypatch.setattr("bot.app.GRACE_SECONDS", 0)
    telegram = world.start(at="2027-03-08T09:00Z").telegram
    for person in range(100, 120):
        telegram.say(person, "/remind at 18:00 go home")
    world.settle()
    # The outbox is filled first, so that the order does not depend on this machine's speed.
    jam = telegram.fail("sendMessage", Network.HANG, times=21)
    world.restart("2027-03-08T17:00Z")
    telegram.until(lambda: len(jam.hits) == 20)
    telegram.say(7, "/jobs")
    telegram.until(lambda: len(jam.hits) == 21)
    world.stop()
    telegram.sent.clear()

    started = time.time()
    world.with_real_pacing().start()
    telegram.until(lambda: len(telegram.sent) == 21)

    assert 7 in [message.chat for message in telegram.sent[:6]]
    assert telegram.sent[-1].at - started >= 0.6  # Three in each tenth of a second.


def test_the_pacer_keeps_to_all_of_telegrams_limits_at_once_and_close_to_the_overall_one(monkeypatch):
    """On a clock of its own: on a real one, a busy machine would bunch the requests."""
    clock = SimpleNamespace(now=1000.0)

    async def sleep(seconds):
        clock.now += seconds + 0.0001

    monkeypatch.setattr("bot.telegram.pacing.time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr("bot.telegram.pacing.asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr("tests.standins.limits.time", SimpleNamespace(time=lambda: clock.now))
    chance, pacer, limits, sent = random.Random(429), Pacer(30), Pace(), Counter()

    async def send_for_three_minutes():
        while clock.now < 1180:
            chat = chance.choice([7, GROUP, chance.randrange(100, 10_000)])
            if not pacer.reserve(chat, Lane.DUE):
                await pacer.slot()
                limits.admit(chat)  # Raises the 429.
                sent[chat] += 1

    asyncio.run(send_for_three_minutes())

    assert sent.total() > 29 * 180
    assert sent[GROUP] == 60
    assert sent[7] > 150


@pytest.mark.parametrize(("chat", "at_once"), [(7, 5), (GROUP, 14)], ids=["private", "group"])
def test_one_chat_is_sent_no_more_answers_than_their_share_and_the_rest_waits(world, chat, at_once):
    world.with_real_pacing().start()
    for _ in range(at_once + 3):
        world.telegram.say(chat, "/jobs")
    world.telegram.wait(chat, count=at_once)
    world.settle()
    assert world.telegram.floods == 0

    world.jump(timedelta(seconds=62)).telegram.wait(chat, count=at_once + 3)

    assert world.telegram.floods == 0


def test_every_part_of_a_long_reply_and_a_failure_notice_go_to_the_jobs_topic(world):
    world.start(at="2027-03-08T07:00Z")
    card = world.add(SUPERGROUP, topic=15, message="the report", cron_expr="0 9 * * *")
    report = "\n".join(f"Line {number} of the 📈 report" for number in range(400))
    world.model.on("[Scheduled] the report", report)
    world.jump("2027-03-08T08:00Z").settle()
    world.model.on("[Scheduled] the report", Failure(400))
    world.jump("2027-03-09T08:00Z").settle()

    *parts, notice = messages = world.telegram.to(SUPERGROUP, after=card)
    assert (len(parts), "\n".join(part.text for part in parts)) == (3, report)
    assert "failed this time" in notice.text
    assert {message.topic for message in messages} == {15}


@pytest.mark.parametrize("state", ["closed", "deleted"])
def test_a_topic_that_is_gone_falls_back_to_the_group_until_it_is_back(world, state):
    world.start(at="2027-03-08T07:00Z")
    world.telegram.ask(SUPERGROUP, "/remind every day at 9 water the fern", topic=15)
    topics = world.telegram.chat(SUPERGROUP).topics

    topics[15] = state
    world.jump("2027-03-08T08:00Z").settle()
    topics[15] = "open"
    world.jump("2027-03-09T08:00Z").settle()

    assert [message.topic for message in world.telegram.to(SUPERGROUP, ": water the fern")] == [None, 15]


@on_both_databases
@pytest.mark.parametrize("chat", [7, GROUP], ids=["blocked", "kicked"])
def test_a_block_or_kick_holds_the_chats_jobs_until_the_bot_is_back(world, chat):
    telegram = world.start(at="2027-03-08T07:00Z").telegram
    world.add(chat, message="the report", cron_expr="0 9 * * *")
    world.model.on("[Scheduled] the report", "All is well.")
    world.settle()

    telegram.block(chat) if chat > 0 else telegram.kick_bot(chat)
    world.jump("2027-03-10T12:00Z").settle()
    assert not world.model.asked("[Scheduled] the report")
    assert [call.method for call in telegram.refused] == ["sendChatAction"]
    telegram.unblock(chat) if chat > 0 else telegram.add_bot(chat)

    assert "2 more were missed" in telegram.wait(chat, "All is well.").text


@on_both_databases
def test_a_403_shows_as_undelivered_and_what_it_cost_is_sent_on_return(world):
    world.start(at="2027-03-08T07:00Z")
    world.telegram.ask(7, "/remind every day at 9 water the fern")
    last_card = world.telegram.ask(7, "/remind today at 9am renew the passport")
    world.telegram.block(7, notify=False)
    world.jump("2027-03-08T08:00Z").settle()
    assert world.sql("SELECT delivery FROM runs") == [("undelivered",), ("undelivered",)]

    world.jump("2027-03-08T12:00Z").settle()
    world.telegram.unblock(7)
    world.settle()

    assert world.telegram.texts(7, after=last_card) == [
        "⏰ water the fern\nLate: this was due Mon 8 Mar 09:00 (Berlin time).",
        "⏰ renew the passport\nLate: this was due Mon 8 Mar 09:00 (Berlin time).",
    ]
    history = world.tool(7, action="history")
    assert "#1 water the fern | Mon 8 Mar 09:00: delivered" in history
    assert "#2 renew the passport | Mon 8 Mar 09:00: delivered" in history


def test_a_watcher_does_not_count_as_told_what_was_never_delivered(world):
    world.start(at="2027-03-08T07:00Z")
    world.add(7, message="watch the price", cron_expr="0 9 * * *")
    world.model.on("[Scheduled] watch the price", "It fell to 42.")
    world.settle()
    world.telegram.block(7, notify=False)
    world.jump("2027-03-08T08:00Z").settle()

    world.telegram.unblock(7)
    world.jump("2027-03-09T08:00Z")

    assert "fell to 42" not in world.model.wait("[Scheduled] watch the price", count=2).text


def announce(world, step):
    """One of the ways in which the bot hears of an upgrade, or of the supergroup."""
    telegram = world.telegram
    match step:
        case "to":
            telegram.say(GROUP, migrate_to_chat_id=SUPERGROUP)
        case "from":
            telegram.say(SUPERGROUP, migrate_from_chat_id=GROUP)
        case "error":
            world.jump("2027-03-08T07:30Z")
        case "early":
            telegram.say(SUPERGROUP, "/jobs", user=5)
    world.settle()


@on_both_databases
@pytest.mark.parametrize("steps", ["error", "to from", "from to", "early error from to"])
def test_jobs_memory_roster_and_permission_follow_a_group_to_its_supergroup(world, steps):
    world.env["ALLOWED_USERS"] = str(ADMIN)
    telegram = world.start(at="2027-03-08T07:00Z").telegram
    telegram.ask(GROUP, "/remind today at 8:30am water the fern", user=ADMIN)
    telegram.ask(GROUP, "/standup weekdays at 9:30")
    telegram.ask(GROUP, "/standup join", user=5)
    world.tool(GROUP, "memory", action="remember", fact="We ship on Fridays")

    telegram.upgrade(GROUP, notify=False)
    for step in steps.split():
        announce(world, step)
    world.jump("2027-03-08T08:30Z").settle()

    assert len(telegram.to(SUPERGROUP, ": water the fern")) == 1
    assert telegram.wait(SUPERGROUP, "Standup for").mentions == [5]
    assert "We ship on Fridays" in telegram.ask(SUPERGROUP, "/memory", user=5).text
    assert world.sql("SELECT telegram_id FROM chats WHERE telegram_id < 0") == [(SUPERGROUP,)]


@on_both_databases
def test_what_the_old_group_said_counts_even_when_it_is_handled_after_the_move(world):
    world.env["ALLOWED_USERS"] = str(ADMIN)
    telegram = world.start().telegram
    card = telegram.ask(GROUP, "/remind in 5 hours water the fern")
    telegram.upgrade(GROUP)
    world.settle()

    telegram.say(GROUP, "/remind in 6 hours feed the cat", user=5)
    telegram.press(card, "Undo")
    telegram.kick_bot(GROUP)
    world.settle()

    assert telegram.wait(SUPERGROUP, "#2 feed the cat").reply_to is None
    telegram.wait(SUPERGROUP, "Removed #1")
    assert world.sql("SELECT telegram_id, access, suspended FROM chats") == [(SUPERGROUP, "allowed", None)]


@on_both_databases
def test_a_job_made_in_the_supergroup_before_the_move_was_known_is_kept(world):
    telegram = world.start().telegram
    telegram.ask(GROUP, "/remind in 5 hours water the fern")
    telegram.upgrade(GROUP, notify=False)
    telegram.ask(SUPERGROUP, "/remind in 6 hours feed the cat", user=OWNER)

    announce(world, "from")

    listing = telegram.ask(SUPERGROUP, "/jobs").text
    assert ("#1 water the fern" in listing, "#2 feed the cat" in listing) == (True, True)


@pytest.fixture
def proxy(world):
    """An HTTP proxy that leads to the stand-in, whatever it is asked for. `asked` lists what that was."""

    def relay(source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    class Tunnel(socketserver.StreamRequestHandler):
        def handle(self):
            head = list(itertools.takewhile(bytes.strip, self.rfile))
            server.asked.append(b"".join(head).decode())
            with socket.create_connection(("127.0.0.1", int(world.telegram.url.rpartition(":")[2]))) as far:
                self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
                threading.Thread(target=relay, args=(far, self.request), daemon=True).start()
                relay(self.request, far)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        server.asked, server.daemon_threads = [], True
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_telegram_is_reached_through_the_proxy(world, proxy):
    with socket.socket() as dead_end:  # Bound but not listening, so only the proxy leads to Telegram.
        dead_end.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{dead_end.getsockname()[1]}"
        world.env["TELEGRAM_API_URL"] = f"http://{address}"
        world.env["TELEGRAM_PROXY_URL"] = f"http://ada:secret@127.0.0.1:{proxy.server_address[1]}"

        assert "No jobs" in world.start().telegram.ask(7, "/jobs").text

    assert proxy.asked[0].startswith(f"CONNECT {address} ")
    assert "Basic YWRhOnNlY3JldA==" in proxy.asked[0]
