"""A client that speaks Streamlit's protocol as a browser's tab does, and draws nothing."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection


@dataclass(frozen=True)
class Click:
    began: float
    seconds: float
    """From the request to the end of the last script run that it caused."""
    size: int
    """The bytes of the messages that came back, before any compression."""
    errors: tuple[str, ...]


@dataclass(frozen=True)
class Widget:
    proto: Any
    fragment: str

    @property
    def key(self) -> str:
        return str(self.proto.id).split("-", 2)[2]


class LightTab:
    def __init__(self, socket: ClientConnection, address: str) -> None:
        self.query = ""
        self._socket, self._address = socket, address
        self._page, self._page_hash = "", ""
        self._pages: dict[str, str] = {}
        self._elements: dict[tuple[int, ...], tuple[Element, str]] = {}
        self._cache: dict[str, tuple[ForwardMsg, int]] = {}
        """Each message that the server marked for keeping, with the run that last used it."""
        self._runs, self._cache_age = 0, 0

    def widgets(self, kind: str) -> Iterator[Widget]:
        for element, fragment in self._elements.values():
            if element.WhichOneof("type") == kind:
                yield Widget(getattr(element, kind), fragment)

    async def open(self, page: str, query: str = "") -> Click:
        """Load a page, or follow a link to it."""
        self._page, self._page_hash, self.query = page, self._pages.get(page, ""), query
        return await self._rerun([])

    async def press(self, button: Widget) -> Click:
        return await self._rerun([WidgetState(id=button.proto.id, trigger_value=True)], button.fragment)

    async def _rerun(self, changed: list[WidgetState], fragment: str = "") -> Click:
        request = BackMsg()
        state = request.rerun_script
        state.query_string, state.page_script_hash, state.fragment_id = self.query, self._page_hash, fragment
        state.page_name = "" if self._page_hash else self._page
        state.context_info.url = f"{self._address}/{self._page}"
        fields = (field for kind in ("text_input", "text_area") for field in self.widgets(kind))
        state.widget_states.widgets.extend([*changed, *(WidgetState(id=f.proto.id, string_value="") for f in fields)])
        state.cached_message_hashes.extend(self._cache)
        began, size, errors = time.monotonic(), 0, list[str]()
        await self._socket.send(request.SerializeToString())
        while True:
            data = await self._socket.recv(decode=False)
            size += len(data)
            if self._take(ForwardMsg.FromString(data), errors):
                return Click(began, time.monotonic() - began, size, tuple(errors))

    def _take(self, message: ForwardMsg, errors: list[str]) -> bool:
        """Whether the message ends the wait."""
        place = tuple(message.metadata.delta_path)
        if message.ref_hash:
            message = self._cache[message.ref_hash][0]
        if message.metadata.cacheable:
            self._cache[message.hash] = message, self._runs
        match message.WhichOneof("type"):
            case "new_session":
                self._cache_age = message.new_session.config.max_cached_message_age
                redrawn = message.metadata.run.fragment_ids
                self._elements = {at: each for at, each in self._elements.items() if redrawn and each[1] not in redrawn}
            case "navigation":
                self._pages = {page.url_pathname: page.page_script_hash for page in message.navigation.app_pages}
                self._page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "page_not_found":
                errors.append(f"There is no page {self._page}.")
            case "delta" if message.delta.HasField("new_element"):
                element = message.delta.new_element
                self._elements[place] = element, message.delta.fragment_id
                if element.HasField("exception") or element.alert.format == Alert.ERROR:
                    errors.append(element.exception.type or element.alert.body)
            case "script_finished" if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                self._age_cache(message.metadata.run.fragment_ids)
                return True
        return False

    def _age_cache(self, fragments: Sequence[str]) -> None:
        """A fragment's run drops only what that fragment drew."""
        self._runs += 1
        self._cache = {
            name: (message, used)
            for name, (message, used) in self._cache.items()
            if self._runs - used <= self._cache_age or (fragments and message.delta.fragment_id not in fragments)
        }
