"""Bounds on what a server takes on: the size of a request, and how many at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from s2s import limits
from s2s.errors import InputError


class BusyError(InputError):
    def __init__(self) -> None:
        super().__init__("The server is busy with other visitors. Try again in a moment.")


class Gate:
    """Two requests run, and a few more wait. Past that, a refusal at once beats a long wait."""

    def __init__(self, admitted: int = limits.REQUESTS_AT_ONCE) -> None:
        self._admitted, self._running = threading.Semaphore(admitted), threading.Semaphore(2)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._admitted.acquire(blocking=False):
            raise BusyError
        try:
            with self._running:
                yield
        finally:
            self._admitted.release()


class BodyLimit:
    """Counts a request's bytes as they come, on Gradio's routes as on ours."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        most, what = limits.REQUEST_BYTES, f"A text may have {limits.TEXT_CHARACTERS:,} characters"
        if scope.get("path", "").endswith(("/s2s/pairs", "/s2s/model")):
            most = limits.PAGE_PAIR_BYTES if scope["path"].endswith("pairs") else limits.PAGE_MODEL_BYTES
            what = f"This upload may have {most // 10**6} MB"
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise HTTPException(413, f"That is over the limit. {what} at most.")
            return message

        await self.app(scope, counted, send)
