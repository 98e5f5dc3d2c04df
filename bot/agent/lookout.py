"""A turn's reading of its sources. A watcher's are read before the model is asked, and often in its place."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from bot.agent import differences
from bot.agent.calls import RemoteCall, SourceError, ToolError
from bot.agent.tools.tool import Arguments, OutsideText, RemoteTool, Tool
from bot.agent.transcript import Transcript
from bot.net.addresses import addresses_in
from storage.models import Source, Watch

_Key = tuple[str, str]  # a tool's name and its arguments


@dataclass
class Lookout:
    call: RemoteCall
    watch: Watch | None
    is_scheduled: bool
    # What the check found is kept for the model, so that nothing is fetched twice.
    _checked: dict[_Key, OutsideText | SourceError] = field(default_factory=dict)

    async def finds_nothing_new(self, tools: Mapping[str, Tool], transcript: Transcript) -> bool:
        if not self.watch or transcript.steps or datetime.now(UTC) >= self.watch.until:
            return False
        same = await asyncio.gather(*(self._check(tools.get(s.tool), s) for s in self.watch.sources))
        if not all(same):
            return False
        transcript.sources, transcript.is_unchanged = [source for source in same if source], True
        return True

    async def read(self, tool: RemoteTool, arguments: Arguments, transcript: Transcript) -> OutsideText:
        """Keeps a record of what a scheduled run has read or failed to, and tells it what has changed."""
        if not self.is_scheduled:
            return await tool.read(self.call, arguments)
        key, address = (tool.name, arguments.model_dump_json(exclude_defaults=True)), tool.address(arguments)
        try:
            found = self._checked.pop(key, None) or await tool.read(self.call, arguments)
            if isinstance(found, SourceError):
                raise found
        except SourceError as error:
            transcript.failed_sources[address] = error.problem
            raise
        transcript.failed_sources.pop(address, None)
        source = Source(*key, found.text, datetime.now(UTC), found.version, found.rest)
        transcript.sources = [*(s for s in transcript.sources if (s.tool, s.arguments) != key), source]
        return found._replace(text=found.text + self._news(key, found))

    async def _check(self, tool: Tool | None, source: Source) -> Source | None:
        """The source as it is to be kept, if it reads the same."""
        if not (isinstance(tool, RemoteTool) and tool.read_again):
            return None
        key = source.tool, source.arguments
        try:
            found = await tool.read_again(self.call, tool.arguments.parse(source.arguments), source.version)
        except SourceError as error:
            self._checked[key] = error
            return None
        except ToolError:
            return None
        found = found or OutsideText(source.text, addresses_in(source.text), source.version, source.rest)
        self._checked[key] = found
        if _whole(found) == _whole(source):
            return replace(source, version=found.version)
        # Its version stays, so that what was taken for a clock has to go on keeping time.
        return source if self._is_same(source, found) else None

    def _is_same(self, old: Source, new: OutsideText) -> bool:
        counters = self.watch.counters if self.watch else ()
        return differences.is_same(_whole(old), _whole(new), datetime.now(UTC) - old.read_at, counters)

    def _news(self, key: _Key, new: OutsideText) -> str:
        for old in self.watch.sources if self.watch else ():
            if (old.tool, old.arguments) == key and not self._is_same(old, new):
                changes = differences.describe(_whole(old), _whole(new))
                return f"\n\n[Changed since you last read it]\n{changes}"
        return ""


def _whole(read: Source | OutsideText) -> str:
    return f"{read.text}\n{read.rest}"
