"""How a turn ends. Its reply enters the outbox in the transaction that removes it from the queue."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.agent.briefing import scene_of
from bot.agent.endings import scheduled, spoken, troubles
from bot.agent.endings.troubles import OverBudget
from bot.agent.model import Fault, ModelError
from bot.agent.transcript import Transcript
from bot.chat.standups import digest
from bot.dialogue.scene import Setup
from bot.services import budget
from bot.telegram import outbox
from bot.telegram.outbox import Message
from bot.views import cards
from scheduler import runs
from storage import turns
from storage.database import Transaction
from storage.models import Kind, Reason, Status, Turn

__all__ = ["Outcome", "OverBudget", "end"]


@dataclass(frozen=True)
class Outcome:
    turn: Turn
    transcript: Transcript
    error: ModelError | None


def end(tx: Transaction, setup: Setup, outcomes: Sequence[Outcome]) -> None:
    by_id = {outcome.turn.id: outcome for outcome in outcomes}

    def end_all(held: Sequence[Turn]) -> None:
        for turn in held:
            outcome = by_id[turn.id]
            _end(tx, setup, turn, outcome.transcript.or_stored(turn), outcome.error)

    if held := turns.hold(tx, [outcome.turn for outcome in outcomes]):
        tx.isolate(held, end_all, lambda turn: _give_up(tx, turn))


def _end(tx: Transaction, setup: Setup, turn: Turn, transcript: Transcript, error: ModelError | None) -> None:
    budget.spend(tx, turn.chat, turn.run, transcript.tokens)
    if error and error.fault == Fault.OPERATOR:
        troubles.tell_owners(tx, setup.settings, error)
    if not (run := turn.run):
        spoken.end(scene_of(tx, setup, turn), turn, transcript, error)
    elif run.kind == Kind.FOLLOW_UP:
        digest.summarised(tx, turn.chat, run, transcript.answer)
    elif error and (ready_at := scheduled.next_try(tx, turn, run, error)):
        turn.lease_id, turn.ready_at, turn.attempts = None, ready_at, turn.attempts + 1
        turn.transcript = transcript.model_copy(update={"tokens": 0}).stored()
        return
    else:
        scheduled.end(tx, setup.settings, turn.chat, run, transcript, error)
    tx.delete(turn)


def _give_up(tx: Transaction, turn: Turn) -> None:
    if turn.run:
        runs.finish(tx, turn.run, Status.FAILED, Reason.OWN_FAULT)
    what = f" with {cards.title(turn.run)}" if turn.run else ""
    outbox.put(tx, turn.chat, turn.thread_id, Message(f"Something went wrong on my side{what}."))
    tx.delete(turn)
