"""How a turn ends. Its reply enters the outbox in the transaction that removes it from the queue."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.agent import summaries
from bot.agent.briefing import member_behind, scene_of
from bot.agent.endings import scheduled, spoken, troubles
from bot.agent.model import ModelError
from bot.agent.reports import Report
from bot.agent.transcript import Transcript
from bot.dialogue.scene import Setup
from bot.i18n import locale_of
from bot.services import budget
from bot.telegram import outbox
from bot.views import problems
from scheduler import runs
from scheduler.problems import Fault
from storage import turns
from storage.database import Transaction
from storage.models import Chat, Kind, Reason, Status, Turn


@dataclass(frozen=True)
class Ending:
    turn: Turn
    transcript: Transcript
    error: ModelError | None
    report: Report = field(default_factory=Report)
    is_in_outage: bool = False  # the provider has failed every turn for a while


def end(tx: Transaction, setup: Setup, ended: Sequence[Ending]) -> None:
    by_id = {ending.turn.id: ending for ending in ended}

    def end_all(held: Sequence[Turn]) -> None:
        for turn in held:
            _end(tx, setup, turn, by_id[turn.id])

    if held := turns.hold(tx, [ending.turn for ending in ended]):
        tx.isolate(held, end_all, lambda turn: _give_up(tx, turn))
    for stopped in (by_id[turn_id] for turn_id in by_id.keys() - {turn.id for turn in held}):
        if chat := tx.get(Chat, stopped.turn.chat_id):  # a stopped turn's tokens count too
            budget.spend(tx, chat, member_behind(stopped.turn), None, stopped.transcript.tokens)


def _end(tx: Transaction, setup: Setup, turn: Turn, ending: Ending) -> None:
    transcript, error = ending.transcript.or_stored(turn), ending.error
    budget.spend(tx, turn.chat, member_behind(turn), turn.run, transcript.tokens)
    run = turn.run
    if error and run and (ready_at := scheduled.next_try(tx, turn, run, error)):
        turn.lease_id, turn.ready_at, turn.attempts = None, ready_at, turn.attempts + 1
        turn.transcript = transcript.model_copy(update={"tokens": 0}).stored()
        return
    # A person can just ask again, so a passing trouble is news only once it lasts or has cost a run.
    if error and (
        error.fault == Fault.OPERATOR or (error.fault == Fault.TRANSIENT and (run or ending.is_in_outage))
    ):
        troubles.tell_owners(tx, setup.settings, error)
    for tool in transcript.in_doubt:
        troubles.tell_of_doubt(tx, turn, tool)
    if not run:
        spoken.end(scene_of(tx, setup, turn), turn, transcript, error or ending.report)
    elif run.kind == Kind.FOLLOW_UP:
        summaries.end(tx, setup, turn.chat, run, transcript.answer)
    else:
        scheduled.end(tx, setup.settings, turn, run, transcript, error or ending.report)
    tx.delete(turn)


def _give_up(tx: Transaction, turn: Turn) -> None:
    if turn.run:
        runs.finish(tx, turn.run, Status.FAILED, Reason.OWN_FAULT)
    outbox.put(tx, turn.chat, turn.thread_id, problems.given_up(turn.run, locale_of(turn.chat)))
    tx.delete(turn)
