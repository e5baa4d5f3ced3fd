"""A lecture hall on the class's own page: one vote, and then the contest, while the teacher's page follows both."""

import asyncio
import json
import random
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import Any

import httpx2
import psutil
from websockets.asyncio.client import connect

from benchmarks.browsing import HTP
from benchmarks.classroom import LONGEST_WAIT, MOST_BYTES, PAUSE_SECONDS, STUDENTS
from benchmarks.tables import Judged, Row, Table, duration, kilobytes, megabytes
from htp_core.classroom import roster, teacher
from tests.browser import serving

_VOTE_SECONDS = 4.0
"""The last vote sets out after this long, so that all are cast within five."""
_CONTEST_SECONDS = 120
_OPTIONS = ["North", "East", "South", "West"]


@dataclass
class Tab:
    """A page's socket and its requests, without the drawing."""

    client: httpx2.AsyncClient
    cookie: str
    view: dict[str, Any] = field(default_factory=dict)
    waits: list[float] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)

    async def follow(self, page: str) -> None:
        address = f"ws://{self.client.base_url.netloc.decode()}/{page}/follow"
        async with connect(address, additional_headers={"Cookie": self.cookie}, proxy=None) as socket:
            async for message in socket:
                self.view = json.loads(message)

    async def post(self, path: str, **body: object) -> Any:
        began = time.perf_counter()
        response = await self.client.post(path, json=body, headers={"Cookie": self.cookie})
        self.waits.append(time.perf_counter() - began)
        self.sizes.append(response.num_bytes_downloaded)
        if (reply := response.json()) and "problem" in reply:
            raise RuntimeError(reply["problem"])
        return reply


def measure(folder: Path) -> Iterator[Table]:
    with serving(folder, (*HTP, "app", "--classroom")) as app:
        flag = f"--port={app.rpartition(':')[2]}"
        server = next(child for child in psutil.Process().children() if flag in child.cmdline())
        yield from asyncio.run(_hold(app, teacher.kept_key(folder / "runs"), server))


async def _hold(app: str, key: str, server: psutil.Process) -> list[Table]:
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx2.AsyncClient(base_url=app, limits=limits, timeout=60, trust_env=False) as client:
        lead = Tab(client, f"{teacher.COOKIE}={key}")
        phones = [Tab(client, f"{roster.COOKIE}={secrets.token_hex(16)}") for _ in range(STUDENTS)]
        for number, phone in enumerate(phones):
            await phone.post("/class/join", name=f"Student {number}")
        following = asyncio.gather(lead.follow("teacher"), *(phone.follow("class") for phone in phones))
        try:
            return [await _vote(lead, phones), await _contest(lead, phones, server)]
        finally:
            following.cancel()
            await asyncio.gather(following, return_exceptions=True)


async def _vote(lead: Tab, phones: list[Tab]) -> Table:
    await lead.post("/teacher/do/lead_runs", arguments={"references": ["sample/plans/claude-trip-2"]})
    await lead.post("/teacher/do/ask_own", arguments={"question": "Which way?", "options": _OPTIONS})
    while not all((tab.view.get("slide") or {}).get("ballot") for tab in (lead, *phones)):
        await asyncio.sleep(0.05)
    chance = random.Random(0)
    chosen = [chance.randrange(len(_OPTIONS)) for _ in phones]

    async def vote(number: int, phone: Tab) -> None:
        """Every fourth is sent twice at once, as by a double tap."""
        phone.waits.clear()
        await asyncio.sleep(_VOTE_SECONDS * number / (len(phones) - 1))
        body = {"ballot": phone.view["slide"]["ballot"], "option": chosen[number]}
        await asyncio.gather(*(phone.post("/class/vote", **body) for _ in range(1 + (number % 4 == 0))))

    began = time.perf_counter()
    await asyncio.gather(*(vote(number, phone) for number, phone in enumerate(phones)))
    cast = time.perf_counter() - began
    while sum(lead.view["tally"]) < len(phones) and time.perf_counter() - began < 30:
        await asyncio.sleep(0.01)
    shown = time.perf_counter() - began
    await asyncio.sleep(1)
    is_right = lead.view["tally"] == [chosen.count(option) for option in range(len(_OPTIONS))]
    waits = [wait for phone in phones for wait in phone.waits]
    row: Row = [
        str(len(waits)),
        Judged(duration(cast), "within 5.0 s", cast <= 5),
        Judged(str(sum(lead.view["tally"])), f"{len(phones)}, each for its option", is_right),
        duration(quantiles(waits, n=20)[-1]),
        duration(shown),
    ]
    return Table(["Votes sent", "All cast after", "Counted", "95th percentile wait", "On the projector after"], [row])


async def _contest(lead: Tab, phones: list[Tab], server: psutil.Process) -> Table:
    await lead.post("/teacher/do/start_contest", arguments={"maps": 3})
    until = time.monotonic() + _CONTEST_SECONDS

    async def play(number: int, phone: Tab) -> None:
        """All phones ask for the first map together."""
        chance, view = random.Random(number), await phone.post("/class/contest")
        opening.append(phone.waits[-1])
        phone.waits.clear()
        phone.sizes.clear()
        await asyncio.sleep(chance.uniform(0, PAUSE_SECONDS))
        while time.monotonic() < until:
            options = (view["page"]["quiz"] or {}).get("options", [])
            sends = view["can_send"] and (not options or chance.random() < 0.5)
            do, option = (
                "next" if view["has_ended"] else "send" if sends else "pick",
                chance.randrange(len(options) or 1),
            )
            view = await phone.post("/class/contest", do=do, turn=view["turn"], picks=view["picks"], option=option)
            await asyncio.sleep(PAUSE_SECONDS * chance.uniform(0.5, 1.5))

    opening: list[float] = []
    await asyncio.gather(*(play(number, phone) for number, phone in enumerate(phones)))
    waits, memory = [wait for phone in phones for wait in phone.waits], server.memory_info().rss
    slow = quantiles(waits, n=20)[-1]
    row: Row = [
        duration(max(opening)),
        f"{len(waits):,}",
        duration(median(waits)),
        Judged(duration(slow), f"under {duration(LONGEST_WAIT)}", slow < LONGEST_WAIT),
        kilobytes(fmean(size for phone in phones for size in phone.sizes)),
        Judged(megabytes(memory), f"under {megabytes(MOST_BYTES)}", memory < MOST_BYTES),
    ]
    return Table(
        ["The last phone has its map after", "Moves", "Median wait", "95th percentile", "Mean size", "Memory"], [row]
    )
