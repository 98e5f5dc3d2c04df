"""Which servers a chat may use, and which of their tools a task may."""

from bot.services import access
from bot.settings import Settings
from storage.database import Transaction
from storage.models import Chat


def servers(tx: Transaction, settings: Settings, chat: Chat) -> list[str]:
    return [
        name
        for name, server in settings.mcp_servers.items()
        if chat.telegram_id in server.chats or access.is_owner(tx, settings, chat.telegram_id)
    ]


def for_tasks(tx: Transaction, settings: Settings, chat: Chat) -> list[str]:
    """Only free tools, since nobody is there to tap."""
    return [
        label(name, tool) for name in servers(tx, settings, chat) for tool in settings.mcp_servers[name].free
    ]


def label(server: str, tool: str) -> str:
    """What people know a tool by."""
    return f"{server}/{tool}"
