"""Reads documents from standard input until it closes. Each is a line of JSON, and then its bytes."""

import json
import signal
import sys

from bot.net.formats.recognising import read
from bot.net.formats.request import ParseRequest

MOST_MEMORY = 512 * 2**20
MOST_DEPTH = 3000  # tags that are never closed nest, up to the 2,048 levels that lxml takes


def main() -> None:
    sys.setrecursionlimit(MOST_DEPTH)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    while header := sys.stdin.buffer.readline():
        request, size, cpu_seconds = json.loads(header)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # its signal ends the process
        *texts, is_timely = read(sys.stdin.buffer.read(size), ParseRequest(*request))
        print(
            json.dumps([*(text.encode(errors="replace").decode() for text in texts), is_timely]), flush=True
        )


main()
