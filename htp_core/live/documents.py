"""The class's two pages as HTML. Each is one document, which asks nothing of any other server."""

import os
from functools import cache
from pathlib import Path

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse

from htp_core.classroom import roster
from htp_core.classroom.contest import MOST_MAPS
from htp_core.classroom.exercises import TASKS
from htp_core.homework import served
from htp_core.views import bundle

_FOLDER = Path(__file__).with_name("pages")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data: blob:; connect-src 'self' ws: wss:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}


def document(entry: str, title: str) -> HTMLResponse:
    return HTMLResponse(_rendered(entry, title, ""), headers=_HEADERS)


def refusal(message: str) -> HTMLResponse:
    return HTMLResponse(_rendered("", "Teacher", message), 403, _HEADERS)


def qr_code(address: str) -> str:
    """Dark on light in either theme, since some cameras read no other."""
    return segno.make_qr(address, error="m").svg_data_uri(border=3, light="white", omitsize=True)


@cache
def _rendered(entry: str, title: str, message: str) -> str:
    sheets = (bundle.PLAYER, bundle.PLAYER.with_name("lesson"), _FOLDER)
    given = {"notice": roster.NOTICE, "longestName": roster.LONGEST_NAME, "mostMaps": MOST_MAPS, "tasks": TASKS}
    given["hasHomework"] = bool(os.environ.get(served.VARIABLE))
    pages = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
    return pages.get_template("page.html.jinja").render(
        title=title,
        message=message,
        script=bundle.script(_FOLDER / entry) if entry else "",
        styles="\n".join(map(bundle.styles, sheets)),
        given=given,
    )
