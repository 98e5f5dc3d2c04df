"""Putting a check-in's notices into the outbox."""

from collections.abc import Sequence

from bot.dialogue.questions import Pending
from bot.dialogue.scene import Scene, Setup
from bot.i18n import locale_of
from bot.telegram import outbox
from bot.telegram.events import Event
from bot.telegram.outbox import Message
from bot.views import cards
from bot.views.checkins import card, prompts, results
from scheduler import jobs, runs
from scheduler.checkins import digests, notices, overview
from scheduler.checkins.notices import Notice
from storage import deliveries, open_questions
from storage.database import Transaction
from storage.models import Chat, CheckIn, JobState, Lane, OpenQuestion, Run, Status, Subject


class Answering(Pending):
    """The person's next message is an answer in this round. With `event`, a tap makes that one an answer."""

    kind = "round"
    round: int
    event: Event | None = None


def announce(
    tx: Transaction, setup: Setup, chat: Chat, told: Sequence[Notice], run: Run | None = None
) -> bool:
    """True if the group is sent something. `run` is then told how the delivery ends."""
    locale, has_sent = locale_of(chat), False

    def send(thread_id: int, message: Message) -> None:
        nonlocal has_sent
        outbox.put(tx, chat, thread_id, message, lane=Lane.DUE, run_id=run.id if run else None)
        has_sent = True

    for notice in told:
        match notice:
            case notices.Prompt(round_):
                send(round_.thread_id, prompts.prompt(notice, setup.username, locale))
            case notices.Nudge(round_):
                send(round_.thread_id, prompts.nudge(notice, setup.username, locale))
            case notices.PrivateQuestion():
                _ask_in_private(tx, notice)
            case notices.Closed(round_) if setup.settings.has_model:
                digests.summarise_first(tx, round_)
            case notices.Closed(round_):
                has_sent |= announce(tx, setup, chat, digests.post(tx, round_), run)
            case notices.Digest(round_, is_new=True):
                send(round_.thread_id, results.digest(notice, locale))
            case notices.Digest(round_):
                _rewrite(tx, chat, results.subject(round_), results.digest(notice, locale))
            case notices.Photo(round_, answer):
                send(round_.thread_id, results.photo(answer))
            case notices.GoneDormant(round_):
                send(round_.thread_id, prompts.gone_dormant(notice, locale))
            case notices.WeekEnded(round_, stats):
                send(round_.thread_id, results.stats(stats, round_.day, locale))
            case notices.NotStarted(checkin, why):
                outbox.put(tx, chat, checkin.job.thread_id, Message(locale.tr(why)))
            case notices.Held(round_, its_run):
                title = prompts.title(round_, locale)
                runs.finish(tx, its_run, Status.OK, title, sending=has_sent and its_run is run)
            case notices.CardChanged(checkin):
                _rewrite(tx, chat, card.subject(checkin), _card(tx, chat, checkin))
    return has_sent


def announce_fired(tx: Transaction, setup: Setup, chat: Chat, run: Run, told: Sequence[Notice]) -> None:
    has_sent = announce(tx, setup, chat, told, run)
    if not run.finished_at:
        runs.finish(tx, run, Status.OK, "", sending=has_sent)


def show_card(scene: Scene, checkin: CheckIn, *, has_changed: bool = False, gist: str | None = None) -> None:
    """Only a group's newest card is kept current. The buttons of older ones still work."""
    current = _card(scene.tx, scene.chat, checkin)
    if has_changed and scene.revise(current, gist):
        return
    for row in deliveries.about(scene.tx, scene.here.chat, card.subject(checkin)):
        row.subject = None
    scene.show(current)


def _card(tx: Transaction, chat: Chat, checkin: CheckIn) -> Message:
    job, locale = checkin.job, locale_of(chat)
    if job.state == JobState.REMOVED:
        return cards.removed(job, locale)
    if not jobs.is_readable(job):
        return cards.unreadable(job, locale)
    return card.card(overview.of(tx, checkin), locale)


def _rewrite(tx: Transaction, chat: Chat, subject: Subject, message: Message) -> None:
    if rows := deliveries.about(tx, chat, subject):
        outbox.rewrite(tx, chat, rows, message, shared=True)


def _ask_in_private(tx: Transaction, notice: notices.PrivateQuestion) -> None:
    chat, person_id = notice.chat, notice.member.person_id
    for question in open_questions.put_to(tx, chat, 0, person_id, [Answering.kind]):
        if (earlier := Answering.of(question)) and not earlier.event:
            open_questions.close(tx, question)
    tx.add(
        OpenQuestion(
            chat_id=chat.id,
            thread_id=0,
            person_id=person_id,
            kind=Answering.kind,
            payload=Answering(round=notice.round.id).stored(),
            choices=[],
            takes_text=True,
            created_at=tx.now,
        )
    )
    outbox.put(tx, chat, 0, prompts.private_question(notice, locale_of(chat)), lane=Lane.DUE)
