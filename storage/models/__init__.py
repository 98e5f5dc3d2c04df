"""The tables. A `thread_id` is a forum topic, or 0 for the chat itself."""

from storage.models.chats import Access, Chat, Invitation, Notice, Person
from storage.models.inbox import Update
from storage.models.jobs import Errand, Job, JobState, Kind, Run, Status
from storage.models.leases import Lease, Role
from storage.models.outbox import Delivery, Progress
from storage.models.questions import Question
from storage.models.turns import Conversation, Turn

__all__ = [
    "Access",
    "Chat",
    "Conversation",
    "Delivery",
    "Errand",
    "Invitation",
    "Job",
    "JobState",
    "Kind",
    "Lease",
    "Notice",
    "Person",
    "Progress",
    "Question",
    "Role",
    "Run",
    "Status",
    "Turn",
    "Update",
]
