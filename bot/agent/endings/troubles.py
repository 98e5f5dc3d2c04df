"""Troubles that are no job's fault, such as an empty account. They pause nothing, and are told once a day."""

from datetime import timedelta

from bot.agent.model import ModelError
from bot.i18n import locale_of
from bot.services import access, budget
from bot.settings import Settings
from bot.telegram import outbox
from bot.views import problems
from scheduler.problems import Problem
from storage import chats
from storage.database import Transaction
from storage.models import Chat, Job, Turn

QUIET_FOR = timedelta(days=1)


def tell_owners(tx: Transaction, settings: Settings, error: ModelError) -> None:
    for chat in access.owners_to_tell(tx, settings, f"model {error.problem}", _quiet_for(tx, error.problem)):
        outbox.put(tx, chat, 0, problems.for_owners(error.problem, error.explanation, locale_of(chat)))


def tell_chat(tx: Transaction, chat: Chat, thread_id: int, problem: Problem) -> None:
    quiet_for = _quiet_for(tx, problem)
    if chats.first_notice(tx, chat, f"model {problem}", tx.now + quiet_for):
        back_in = _until_renewal(tx) if problem.ends_with_the_day else None
        outbox.put(tx, chat, thread_id, problems.stopped(problem, back_in, locale_of(chat)))


def tell_of_job(tx: Transaction, chat: Chat, job: Job, problem: Problem) -> None:
    """Each task says so itself, since a notice that someone else brought about is soon out of sight."""
    if chats.first_notice(tx, chat, f"no tokens {job.id}", budget.renewal(tx)):
        chats.first_notice(tx, chat, f"model {problem}", budget.renewal(tx))  # the chat has now been told too
        outbox.put(
            tx, chat, job.thread_id, problems.held_back(job, problem, _until_renewal(tx), locale_of(chat))
        )


def _until_renewal(tx: Transaction) -> timedelta:
    return timedelta(minutes=(budget.renewal(tx) - tx.now) // timedelta(minutes=1) + 1)


def tell_of_doubt(tx: Transaction, turn: Turn, tool: str) -> None:
    if not turn.run or chats.first_notice(tx, turn.chat, f"doubt {turn.run.number}", tx.now + QUIET_FOR):
        outbox.put(tx, turn.chat, turn.thread_id, problems.in_doubt(tool, locale_of(turn.chat)))


def _quiet_for(tx: Transaction, problem: Problem) -> timedelta:
    return budget.renewal(tx) - tx.now if problem.ends_with_the_day else QUIET_FOR
