"""What a student's browser can ask. Who asks is known from their cookie alone, and never from what they send."""

import time
from collections import Counter
from dataclasses import dataclass

from pydantic import TypeAdapter
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from htp_core.classroom import presence, roster, teacher
from htp_core.classroom.roster import Student
from htp_core.errors import InputError
from htp_core.live import documents, playing
from htp_core.live.http import answering, body_of, folder_of, in_turn, is_from_here, push, room_of
from htp_core.live.messages import ContestView, Invitation, Standings, StudentView
from htp_core.live.room import Room, student_view

_MOST_SOCKETS = 8
_RECHECK_SECONDS = 2.0


@dataclass(frozen=True)
class _Name:
    name: str


@dataclass(frozen=True)
class _Vote:
    ballot: str
    option: int


_NAME, _VOTE, _MOVE = TypeAdapter(_Name), TypeAdapter(_Vote), TypeAdapter(playing.Move)


async def _page(request: Request) -> Response:
    """`as` carries a student's token from another of their devices. It never replaces a name that was given here."""
    room, token = room_of(request), roster.token_from(request.cookies.get(roster.COOKIE))
    if "as" in request.query_params:
        carried = roster.token_from(request.query_params["as"])
        known = [each for each in (token, carried) if roster.student_in(roster.folder_of(room.runs, each))]
        token = known[0] if known else token
    response = RedirectResponse("join", 303) if request.query_params else documents.document("student.js", "Class")
    response.set_cookie(roster.COOKIE, token, roster.COOKIE_SECONDS)
    return response


def _student(request: Request) -> Student:
    if student := roster.student_in(folder_of(request)):
        return student
    raise HTTPException(403, "Join the class first.")


async def _join(request: Request) -> None:
    folder, typed = folder_of(request), _NAME.validate_json(await body_of(request))
    async with in_turn(folder):
        await run_in_threadpool(roster.join, folder, typed.name)
    presence.note(folder, presence.Sighting(presence.FOLLOWING))
    await run_in_threadpool(room_of(request).follow_roster)


async def _own_address(request: Request) -> Invitation:
    _student(request)
    address = f"{room_of(request).state.address or str(request.base_url).rstrip('/')}/join"
    address += f"?as={request.cookies[roster.COOKIE]}"
    return {"address": address, "code": documents.qr_code(address), "is_reachable": True}


async def _vote(request: Request) -> None:
    student, vote = _student(request), _VOTE.validate_json(await body_of(request))
    async with in_turn(student.folder):
        await run_in_threadpool(room_of(request).vote, student, vote.ballot, vote.option)


async def _play(request: Request) -> ContestView:
    room, student, move = room_of(request), _student(request), _MOVE.validate_json(await body_of(request))
    async with in_turn(student.folder):
        if room.activity.doing != "contest" or room.contest is None:
            raise InputError("The contest has ended.")
        return await run_in_threadpool(playing.play, room.contest, student, move)


async def _result(request: Request) -> Standings | None:
    room, student = room_of(request), _student(request)
    async with in_turn(student.folder):
        return await run_in_threadpool(playing.own_standings, room.contest, student) if room.contest else None


async def _shown_runs(request: Request) -> Response:
    """Only those of the present slide. A page that asks for older ones is about to be told of the new."""
    if not teacher.is_key(request.cookies.get(teacher.COOKIE)):
        _student(request)
    shown = room_of(request).shown
    if shown is None or shown.slide["runs"] != request.path_params["name"]:
        return Response("null", media_type="application/json")
    return Response(shown.packed, media_type="application/json", headers={"Content-Encoding": "gzip"})


def _note_arrival(room: Room, student: Student) -> None:
    """A phone that wakes up in the contest is where it was."""
    if room.activity.doing != "contest" or room.contest is None:
        presence.note(student.folder, presence.Sighting(presence.FOLLOWING))
    elif presence.last_seen(student.folder) is None:
        presence.note(student.folder, playing.last_known(room.contest, student))


async def _follow(socket: WebSocket) -> None:
    room, token = room_of(socket), roster.token_from(socket.cookies.get(roster.COOKIE))
    folder = roster.folder_of(room.runs, token)
    if not is_from_here(socket) or room.sockets[folder.name] >= _MOST_SOCKETS:
        await socket.close()
        return
    views: dict[tuple[int, float], StudentView] = {}

    async def view() -> StudentView:
        when = room.version, time.monotonic() // _RECHECK_SECONDS
        if when not in views:
            room.notice_deletion()
            views.clear()
            views[when] = student_view(room, roster.student_in(folder), room.following(with_tally=False))
        return views[when]

    if student := roster.student_in(folder):
        _note_arrival(room, student)
    room.sockets[folder.name] += 1
    try:
        await push(socket, view)
    finally:
        room.sockets -= Counter([folder.name])


ROUTES: list[BaseRoute] = [
    Route("/join", answering(_page)),
    Route("/class/join", answering(_join), methods=["POST"]),
    Route("/class/own-address", answering(_own_address)),
    Route("/class/vote", answering(_vote), methods=["POST"]),
    Route("/class/contest", answering(_play), methods=["POST"]),
    Route("/class/result", answering(_result)),
    Route("/class/runs/{name}", answering(_shown_runs)),
    WebSocketRoute("/class/follow", _follow),
]
