"""Whether Telegram can reach the webhook. Only Telegram knows, since a broken proxy shows the bot nothing."""

from datetime import UTC, datetime, timedelta

from telegram import WebhookInfo

# Telegram tries again every two minutes at most, and goes on showing its last error after a success.
RECENT = timedelta(minutes=5)


def fault_in(info: WebhookInfo, url: str) -> str | None:
    if info.url != url:
        return "Telegram posts updates to another address" if info.url else "Telegram has no webhook set"
    failed_at = info.last_error_date
    if info.pending_update_count and failed_at and datetime.now(UTC) - failed_at < RECENT:
        waiting = info.pending_update_count
        return f"Telegram cannot deliver updates ({waiting:,} waiting): {info.last_error_message}"
    return None
