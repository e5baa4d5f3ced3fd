"""What every route of the class does: find out who asks, read a small request, and keep one visitor from the rest."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from htp_core.classroom import roster
from htp_core.errors import InputError, RunStopped
from htp_core.live.room import Room
from htp_core.runs import describe
from htp_core.runs.writing import Unwritable

Handler = Callable[[Request], Awaitable[Any]]

_MOST_BYTES = 20_000
_MOST_WAITING = 6
_PAUSE_SECONDS = 0.1
_PUSH_SECONDS = 0.12
_PRIVATE = {"Cache-Control": "no-store"}

_turns: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()
_waiting: Counter[Path] = Counter()


def room_of(connection: HTTPConnection) -> Room:
    room: Room = connection.app.state.room
    return room


def folder_of(connection: HTTPConnection) -> Path:
    """The visitor's own, which need not exist."""
    token = connection.cookies.get(roster.COOKIE)
    if roster.token_from(token) != token:
        raise HTTPException(403, "The class needs a cookie to know you. Allow cookies, and load the page again.")
    return roster.folder_of(room_of(connection).runs, str(token))


def answering(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    """What the handler returns goes out as JSON, and what it refuses as one message."""

    @wraps(handler)
    async def answer(request: Request) -> Response:
        try:
            result = await handler(request)
            response = result if isinstance(result, Response) else JSONResponse(result)
        except HTTPException as error:
            response = JSONResponse({"problem": error.detail}, error.status_code)
        except ValidationError as error:
            response = JSONResponse({"problem": f"That cannot be used ({describe(error)})."})
        except Unwritable as error:
            print(error, flush=True)  # it names the host's files
            response = JSONResponse({"problem": "That could not be saved. The teacher's terminal says why."})
        except (InputError, RunStopped) as error:
            response = JSONResponse({"problem": str(error)})
        response.headers.update(_PRIVATE)
        return response

    return answer


async def body_of(request: Request) -> bytes:
    """Another site cannot make a browser send JSON here, so it cannot act with the visitor's cookies."""
    length = request.headers.get("content-length", "")
    if request.headers.get("content-type") != "application/json" or not length.isdecimal():
        raise HTTPException(400, "The request must be JSON.")
    if int(length) > _MOST_BYTES:
        raise HTTPException(413, "That is too long.")
    return await request.body()


@asynccontextmanager
async def in_turn(visitor: Path) -> AsyncIterator[None]:
    """One request of a visitor's at a time, with a pause after each, so that nobody holds a core."""
    if _waiting[visitor] >= _MOST_WAITING:
        raise HTTPException(429, "That was too quick. Try again.")
    lock = _turns.setdefault(visitor, asyncio.Lock())
    _waiting[visitor] += 1
    try:
        await lock.acquire()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(_PAUSE_SECONDS, lock.release)
    finally:
        _waiting[visitor] -= 1
        if not _waiting[visitor]:
            del _waiting[visitor]


def is_from_here(socket: WebSocket) -> bool:
    """Any site can open a socket, and the browser then sends the visitor's cookies."""
    origin, headers = socket.headers.get("origin"), socket.headers
    return origin is None or urlsplit(origin).netloc in (headers.get("host"), headers.get("x-forwarded-host"))


async def push(socket: WebSocket, view: Callable[[], Awaitable[object]]) -> None:
    """Send the view whenever it has changed, until the socket closes or says anything."""
    await socket.accept()
    closed, sent = asyncio.ensure_future(socket.receive()), None
    try:
        with suppress(WebSocketDisconnect, RuntimeError):
            while not closed.done():
                if (now := await view()) != sent:
                    await socket.send_text(json.dumps(now, separators=(",", ":")))
                    sent = now
                await asyncio.wait([closed], timeout=_PUSH_SECONDS)
    finally:
        closed.cancel()
