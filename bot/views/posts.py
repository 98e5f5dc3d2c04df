"""Polls and posts as they are published."""

from bot.telegram.outbox import Message
from scheduler import polls
from storage.models import Kind, Run


def message(run: Run) -> Message:
    if run.kind != Kind.POLL:
        return Message(run.message, files=run.enclosure.files if run.enclosure else ())
    question, options = polls.read(run.message)
    return Message(question, document={"options": options})
