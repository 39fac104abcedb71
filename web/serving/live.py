"""Keeping open pages up to date, whoever writes to the campaign."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from typing import Any

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from woundbook.web.serving.gate import Door

POLL_SECONDS = 0.2
HEARTBEAT_SECONDS = 5
STALLED_SECONDS = 20
MOST_STREAMS: dict[Door, int] = {"referee": 12, "players": 48}

Snapshot = dict[str, Any]
"""All that a page shows of the campaign. Each is whole, so a page that missed some needs only the next."""


class Live:
    """`mark` gives something that changes whenever the campaign does."""

    def __init__(self, mark: Callable[[], object]) -> None:
        self.streams = Counter[Door]()
        self.closing = False
        self.changed = asyncio.Event()
        self._mark = mark

    def wake(self) -> None:
        """Have every stream look again. One whose page is as it was sends nothing."""
        waited_for, self.changed = self.changed, asyncio.Event()
        waited_for.set()

    def close(self) -> None:
        self.closing = True
        self.wake()

    async def watch(self) -> None:
        """Notice what the shell, the prompt or another server writes."""
        last: object = None
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if not self.streams.total():
                last = None
                continue
            mark = await run_in_threadpool(self._mark)
            if mark != last:
                last = mark
                self.wake()


class PageStream(Response):
    """One open page's snapshots, for as long as its link holds good."""

    def __init__(self, live: Live, door: Door, draw: Callable[[], Snapshot], admitted: Callable[[], bool]) -> None:
        super().__init__()
        self.live, self.door, self.draw, self.admitted = live, door, draw, admitted

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.live.streams[self.door] >= MOST_STREAMS[self.door]:
            await PlainTextResponse("Too many pages are open. Close one.", 503)(scope, receive, send)
            return
        events = EventSourceResponse(
            self._events(), ping=HEARTBEAT_SECONDS, ping_message_factory=_heartbeat, send_timeout=STALLED_SECONDS
        )
        self._count(+1)
        try:
            await events(scope, receive, send)
        except TimeoutError:
            pass  # a phone went to sleep without a word, and will come back by itself
        finally:
            self._count(-1)

    def _count(self, change: int) -> None:
        self.live.streams[self.door] += change
        self.live.wake()  # the referee is shown how many phones are connected

    async def _events(self) -> AsyncIterator[ServerSentEvent]:
        shown = None
        while not self.live.closing:
            changed = self.live.changed
            snapshot = await run_in_threadpool(self.draw)
            if not self.admitted():  # asked after drawing, in case another campaign was opened meanwhile
                yield ServerSentEvent("{}", event="dismissed")
                return
            if snapshot != shown:
                shown = snapshot
                yield ServerSentEvent(json.dumps(snapshot), event="snapshot")
            await changed.wait()


def _heartbeat() -> ServerSentEvent:
    """Named, since a script cannot see a comment."""
    return ServerSentEvent("{}", event="heartbeat")
