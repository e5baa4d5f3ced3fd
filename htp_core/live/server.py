"""The app with a live class beside it."""

import os
import sys
import webbrowser
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Route, WebSocketRoute
from streamlit import net_util

from htp_core.classroom import teacher
from htp_core.live import student_routes, teacher_routes
from htp_core.live.room import Room
from htp_core.live.uploads import UploadAllowance
from htp_core.locations import APP_FOLDER

_EVERY_INTERFACE = ("0.0.0.0", "::")


def class_app(runs: Path, address: Callable[[], str]) -> Starlette:
    """The class's routes alone. `address` gives the one by which the room's network reaches the server."""
    app = Starlette(routes=[*student_routes.ROUTES, *teacher_routes.ROUTES])
    app.state.room, app.state.address = Room(runs), address
    return app


def serve(runs: Path, options: Mapping[str, Any], say: Callable[[str], None], prepare: Callable[[], None]) -> None:
    """Until it is interrupted. `options` are Streamlit's, and `prepare` runs before the first visitor is served."""
    os.environ[teacher.VARIABLE] = key = teacher.kept_key(runs)
    live = class_app(runs, lambda: _address(lambda: net_util.get_internal_ip() or "localhost"))

    @asynccontextmanager
    async def announce(app: st.App) -> AsyncIterator[None]:
        prepare()
        private = f"{_address(lambda: 'localhost')}/teacher?key={key}"
        say(f"\nYour private address: {private}\nStudents join at:     {live.state.address()}/join\n")
        if not st.get_option("server.headless"):
            webbrowser.open(private)
        yield

    routes: list[BaseRoute] = [
        Route(each.path, live, methods=["GET", "POST"]) if isinstance(each, Route) else WebSocketRoute(each.path, live)
        for each in live.routes
        if isinstance(each, Route | WebSocketRoute)
    ]
    sys.argv = [str(APP_FOLDER / "app.py")]  # Streamlit looks for its settings beside the program that was started
    app = st.App(sys.argv[0], routes=routes, middleware=[Middleware(UploadAllowance)], lifespan=announce)
    app.run(config={**options, "logger.hideWelcomeMessage": True})


def _address(on_every_interface: Callable[[], str]) -> str:
    listening = st.get_option("server.address")
    host = (
        on_every_interface() if listening in _EVERY_INTERFACE else f"[{listening}]" if ":" in listening else listening
    )
    return f"http{'s' * bool(st.get_option('server.sslCertFile'))}://{host}:{st.get_option('server.port')}"
