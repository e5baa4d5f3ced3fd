"""What the teacher's browser can ask. Every route here needs the key of the private address."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter, validate_call
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from htp_core.classroom import roster, teacher
from htp_core.live import documents, marks, overview
from htp_core.live.commands import Commands
from htp_core.live.http import Handler, answering, body_of, is_from_here, push, room_of
from htp_core.live.messages import Invitation, TeacherView
from htp_core.live.offers import offers
from htp_core.live.room import Room
from htp_core.models.addresses import is_loopback

_NOT_YOURS = (
    "This page is the teacher's. It opens from the private address that htp --classroom prints in the terminal."
)
_ROSTER_SECONDS = 1.0


@dataclass(frozen=True)
class _Order:
    tab: str = ""
    slide: str | None = None
    """The key of the slide that it was given on, if it means nothing on any other."""
    arguments: dict[str, Any] = field(default_factory=dict)


_ORDER = TypeAdapter(_Order)


def _is_teacher(connection: HTTPConnection) -> bool:
    return teacher.is_key(connection.cookies.get(teacher.COOKIE))


async def _page(request: Request) -> Response:
    """The key moves into a cookie, so that the projector does not show it."""
    if teacher.is_key(key := request.query_params.get("key")):
        response = RedirectResponse("teacher", 303)
        response.set_cookie(teacher.COOKIE, str(key), roster.COOKIE_SECONDS, httponly=True)
        return response
    return documents.document("teacher.js", "Teacher") if _is_teacher(request) else documents.refusal(_NOT_YOURS)


def _guarded(path: str, handler: Handler, method: str = "GET") -> Route:
    async def guard(request: Request) -> object:
        if not _is_teacher(request):
            raise HTTPException(403, _NOT_YOURS)
        return await handler(request)

    return Route(f"/teacher/{path}", answering(guard), methods=[method])


def _looking(path: str, look: Callable[..., object]) -> Route:
    """`look` gets the room, and the parts of the path."""
    return _guarded(path, lambda request: run_in_threadpool(look, room_of(request), **request.path_params))


async def _command(request: Request) -> object:
    room, order, name = room_of(request), _ORDER.validate_json(await body_of(request)), request.path_params["name"]
    if name.startswith("_") or not hasattr(Commands, name):
        raise HTTPException(404, "There is no such command.")
    visitor = roster.folder_of(room.runs, roster.token_from(request.cookies.get(roster.COOKIE))).name

    def obey() -> object:
        with room.lock:
            if order.slide is not None and not (room.shown and room.shown.slide["key"] == order.slide):
                return None
            room.stepped_by = order.tab
            return validate_call(getattr(Commands(room, visitor), name))(**order.arguments)

    return await run_in_threadpool(obey)


async def _invitation(request: Request) -> Invitation:
    """The address that the teacher typed, or else the one that they came by, or else the machine's own."""
    came_by = f"{request.url.scheme}://{request.headers.get('x-forwarded-host', request.url.netloc)}"
    base = room_of(request).state.address or (request.app.state.address() if is_loopback(came_by) else came_by)
    return {"address": f"{base}/join", "code": documents.qr_code(f"{base}/join"), "is_reachable": not is_loopback(base)}


def _download(name: str, table: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(table, media_type="text/csv", headers=headers)


async def _follow(socket: WebSocket) -> None:
    if not (_is_teacher(socket) and is_from_here(socket)):
        await socket.close()
        return
    room = room_of(socket)
    views: dict[object, TeacherView] = {}

    async def view() -> object:
        """The tally is always the latest. What takes reading the students' folders is up to a second old."""
        when = time.monotonic() // _ROSTER_SECONDS, room.state.hide_names, room.activity.doing
        if when not in views:
            views.clear()
            views[when] = await run_in_threadpool(_whole_view, room)
        return views[when] | room.following(with_tally=True) | {"stepped_by": room.stepped_by}

    await push(socket, view)


def _whole_view(room: Room) -> TeacherView:
    room.notice_deletion()
    with room.lock:
        return overview.teacher_view(room, roster.students(room.folder))


ROUTES: list[BaseRoute] = [
    Route("/teacher", answering(_page)),
    _guarded("do/{name}", _command, "POST"),
    _guarded("invitation", _invitation),
    _looking("offers", offers),
    _looking("students", overview.attendees),
    _looking("students/{id}", overview.runs_of),
    _looking("students/{id}/{run_id}", overview.run_of),
    _looking("class.csv", lambda room: _download("class.csv", overview.class_csv(room))),
    _looking("homework", marks.gradebook_tables),
    _looking(
        "homework/{index:int}.csv", lambda room, index: _download("gradebook.csv", marks.gradebook_csv(room, index))
    ),
    WebSocketRoute("/teacher/follow", _follow),
]
