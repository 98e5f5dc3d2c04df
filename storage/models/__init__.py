"""The tables. A `thread_id` is a forum topic, or 0 for the chat itself."""

from storage.models.chats import Access, Chat, Invitation, NoticeMark, Person, Roll, Suspension
from storage.models.checkins import Answer, Arrangement, Attendance, CheckIn, Member, Presence, Round
from storage.models.clock import ClockMark
from storage.models.enclosures import Enclosure, File, FileKind
from storage.models.groups import Seat, Share
from storage.models.inbox import Update
from storage.models.jobs import Break, Errand, Job, JobState, Kind, Outcome, Reason, Run, Status, Step
from storage.models.leases import Lease, Role
from storage.models.outbox import Delivery, Lane, Pin, Progress
from storage.models.questions import OpenQuestion
from storage.models.subjects import About, Subject
from storage.models.taint import Taint
from storage.models.turns import Conversation, Turn
from storage.models.usage import Usage
from storage.models.watch import Source, Version, Watch

__all__ = [
    "About",
    "Access",
    "Answer",
    "Arrangement",
    "Attendance",
    "Break",
    "Chat",
    "CheckIn",
    "ClockMark",
    "Conversation",
    "Delivery",
    "Enclosure",
    "Errand",
    "File",
    "FileKind",
    "Invitation",
    "Job",
    "JobState",
    "Kind",
    "Lane",
    "Lease",
    "Member",
    "NoticeMark",
    "OpenQuestion",
    "Outcome",
    "Person",
    "Pin",
    "Presence",
    "Progress",
    "Reason",
    "Role",
    "Roll",
    "Round",
    "Run",
    "Seat",
    "Share",
    "Source",
    "Status",
    "Step",
    "Subject",
    "Suspension",
    "Taint",
    "Turn",
    "Update",
    "Usage",
    "Version",
    "Watch",
]
