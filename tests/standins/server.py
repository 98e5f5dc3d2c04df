"""What the stand-ins share: an HTTP server on a thread of its own, and waiting for its state."""

import asyncio
import socket
import threading
import time
from dataclasses import dataclass, field

from aiohttp import web

PATIENCE = 15  # Seconds. Only a failing test waits this long.


def free_port():
    """A connection leaves it in TIME_WAIT, so for a minute the system gives it to no other test."""
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return listener.getsockname()[1]


@dataclass
class Raw:
    """An HTTP response exactly as given, such as a proxy's error page or broken JSON."""

    body: str | bytes
    status: int = 200
    content_type: str = "application/json"
    headers: dict = field(default_factory=dict)

    def response(self):
        body = self.body.encode() if isinstance(self.body, str) else self.body
        return web.Response(
            body=body, status=self.status, content_type=self.content_type, headers=self.headers
        )


def hang_up(request):
    """Closes the connection. The response that this returns never reaches the client."""
    request.transport.abort()
    return web.Response()


class Server:
    """Listens on loopback, at `url`, from construction until `close()` or the end of a `with` block.

    Subclasses define `async handle(request)`, change their state while holding `changed`, and notify it.
    """

    def __init__(self):
        self.changed = threading.Condition()
        self.alarm = lambda: None  # Called while waiting; it raises when waiting has become pointless.
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, name=type(self).__name__, daemon=True)
        self._thread.start()
        self._runner = None
        self._port = 0
        self.come_back()
        self.url = f"http://127.0.0.1:{self._port}"

    def until(self, probe, what="a condition", timeout=PATIENCE):
        """Returns the first true value of `probe()`. `what`, a text or a function, explains a time-out."""
        __tracebackhide__ = True
        deadline = time.monotonic() + timeout
        with self.changed:
            while not (found := probe()):
                self.alarm()
                if time.monotonic() > deadline:
                    raise AssertionError(f"Waited {timeout} s for {what() if callable(what) else what}")
                self.changed.wait(0.05)
        return found

    def go_down(self):
        """Cuts every connection and refuses new ones until `come_back()`."""
        self._run(self._stop_listening())

    def come_back(self):
        self._run(self._listen())

    def close(self):
        self.go_down()
        self._run(self._cancel_tasks())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    async def _listen(self):
        def roomy_request(*parts):
            return web.BaseRequest(*parts, self.loop, client_max_size=50 * 2**20)

        server = web.Server(
            self.handle, request_factory=roomy_request, handler_cancellation=True, access_log=None
        )
        self._runner = web.ServerRunner(server, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port, backlog=4096).start()
        self._port = self._runner.addresses[0][1]

    async def _stop_listening(self):
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    async def _cancel_tasks(self):
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
