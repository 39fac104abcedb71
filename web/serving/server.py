"""Running the table until Ctrl-C."""

import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from woundbook.web.serving.live import Live

MOST_CONNECTIONS = 400
GRACE_SECONDS = 1


class TableServer(uvicorn.Server):
    def __init__(self, app: ASGIApp, live: Live) -> None:
        config = uvicorn.Config(
            app,
            http="h11",
            loop="asyncio",
            ws="none",
            log_level="error",
            access_log=False,  # it would print the tokens
            proxy_headers=False,  # nobody may claim to be this computer by a header
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)
        self.live = live

    def serve_on(self, listener: socket.socket) -> None:
        with suppress(KeyboardInterrupt), listener:
            self.run([listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.live.close()
        await super().shutdown(sockets)
