"""The agent's tools. A turn is offered only those that it may use."""

from bot.agent.tools import cron, fetch, memory, search, standup, watching
from bot.agent.tools.tool import Tool
from bot.settings import Settings
from storage.models import Turn

FOR_PEOPLE = (cron.CRON, fetch.FETCH, memory.MEMORY)
FOR_GROUPS = (*FOR_PEOPLE, standup.STANDUP)
FOR_ONE_SHOTS = (cron.CRON_WHEN_FIRED, fetch.FETCH)
FOR_REPEATS = (*FOR_ONE_SHOTS, watching.STAY_SILENT, watching.KEEP_NOTE)


def offered(turn: Turn, settings: Settings) -> dict[str, Tool]:
    if turn.run:
        tools = [*(FOR_ONE_SHOTS if turn.run.one_shot else FOR_REPEATS)]
        tools += [standup.HISTORY_WHEN_FIRED] if turn.chat.is_group else []
    else:
        tools = [*(FOR_GROUPS if turn.chat.is_group else FOR_PEOPLE)]
    tools += [search.SEARCH] if settings.search_provider else []
    return {tool.name: tool for tool in tools}
