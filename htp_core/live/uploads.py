"""Streamlit holds every upload in memory, and takes any number of them. This gives each visitor an allowance."""

from cachetools import TTLCache
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from htp_core import limits
from htp_core.classroom import quotas, roster

_SECONDS = 600


class UploadAllowance:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._sent: TTLCache[str, int] = TTLCache(10 * roster.MOST_STUDENTS, _SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "PUT" and not self._admit(HTTPConnection(scope)):
            said = f"In a classroom, uploads are limited to {quotas.STORED_MEGABYTES} MB. Try again in ten minutes."
            await PlainTextResponse(said, 413)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _admit(self, upload: HTTPConnection) -> bool:
        visitor, length = upload.cookies.get(roster.COOKIE, "")[:64], upload.headers.get("content-length", "")
        size = int(length) if length.isdecimal() else quotas.UPLOAD_MEGABYTES * limits.MEGABYTE
        total = self._sent.get(visitor, 0) + size
        if is_admitted := total <= quotas.STORED_MEGABYTES * limits.MEGABYTE:
            self._sent[visitor] = total
        return is_admitted
