"""How long a task's silence holds: while all that the model was shown stays the same, within one day."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.agent.tools.tool import RemoteTool, Tool
from bot.agent.tools.watching import KEEP_NOTE, STAY_SILENT
from bot.agent.transcript import Transcript
from bot.settings import Settings
from scheduler import tasks
from scheduler.schedules.clock import midnight
from storage.models import Chat, Job, Run, Watch

MOST_COUNTERS = 10


def of(run: Run | None, chat: Chat, settings: Settings) -> Watch | None:
    """None after an edit, or a change in anything else that the model is told."""
    if not (run and not run.one_shot and (job := run.job) and (watch := job.watch)):
        return None
    if watch.basis != _basis(job, chat, settings):
        return None
    is_clock_set_back = any(source.read_at > run.started_at for source in watch.sources)
    return replace(watch, until=run.started_at) if is_clock_set_back else watch


def after(
    run: Run, chat: Chat, settings: Settings, transcript: Transcript, old: Watch | None, *, is_quiet: bool
) -> Watch | None:
    """What a good run leaves for the next. Unless it `is_quiet`, that only serves to show changes."""
    job = run.job
    if not (job and job.message == run.message and transcript.sources):
        return None
    until = _end_of_day(run) if is_quiet and not tasks.minds_the_clock(run.message) else run.started_at
    if minutes := transcript.look_again_in:
        until = min(until, run.started_at + timedelta(minutes=minutes))
    counters = dict.fromkeys([*transcript.counters, *(old.counters if old else ())])
    return Watch(_basis(job, chat, settings), tuple(transcript.sources), until, (*counters,)[:MOST_COUNTERS])


def can_be_repeated(transcript: Transcript, tools: Mapping[str, Tool]) -> bool:
    """Whether the model went only by sources that can be read again without it, and saw them all."""
    again = {name for name, tool in tools.items() if isinstance(tool, RemoteTool) and tool.read_again}
    return all(
        call.name in (KEEP_NOTE.name, STAY_SILENT.name)
        or (call.name in again and step is not transcript.steps[-1] and not transcript.was_refused(call))
        for step in transcript.steps
        for call in step.tool_calls
    )


def _basis(job: Job, chat: Chat, settings: Settings) -> str:
    told = [job.message, job.name, job.schedule, job.note, job.last_result, chat.memory, settings.persona]
    return hashlib.sha256(
        json.dumps([*told, settings.task_model or settings.openai_model]).encode()
    ).hexdigest()


def _end_of_day(run: Run) -> datetime:
    """A new date may mean a new address, or a deadline that has come."""
    zone = ZoneInfo(run.zone)
    return midnight(run.started_at.astimezone(zone).date() + timedelta(days=1), zone)
