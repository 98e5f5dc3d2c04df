"""Runs nanobot, unchanged, against the stand-ins and nothing else."""

import os
import socket
import sys

import tiktoken
from nanobot.cli.entry import main
from telegram.ext import ApplicationBuilder


def point_at_stand_in():
    """nanobot has no setting for Telegram's address."""
    build, url = ApplicationBuilder.build, os.environ["TELEGRAM_API_URL"]
    ApplicationBuilder.build = lambda self: build(
        self.base_url(f"{url}/bot").base_file_url(f"{url}/file/bot")
    )


def keep_to_loopback():
    resolve = socket.getaddrinfo

    def resolve_loopback_only(host, *arguments, **options):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            print(f"Stopped, because nanobot asked for the address of {host!r}", file=sys.stderr, flush=True)
            os._exit(1)
        return resolve(host, *arguments, **options)

    def no_vocabulary(name):
        # tiktoken would download it. nanobot then counts bytes, which saves it time and memory.
        raise LookupError(name)

    socket.getaddrinfo = resolve_loopback_only
    tiktoken.get_encoding = no_vocabulary


if __name__ == "__main__":
    point_at_stand_in()
    keep_to_loopback()
    main()
