"""What a simulated student does: answers in the seat by clicking, and opens runs between two exercises."""

import asyncio
import random
import time
import tomllib
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin, Subprotocol

from benchmarks.light_browser import Click, LightTab, Widget
from htp_core.classroom import roster
from htp_core.runs import KINDS

SEAT, PAGE = "In the seat", "Opening a run or an exercise"
EXERCISES = ("trip", "coin", "blocksworld", "household")
_TASKS = 20
_CLICKS_AN_EXERCISE = 25
_PATIENCE_SECONDS = 120


@dataclass
class Lesson:
    app: str
    examples: list[tuple[str, str]]
    """The page and the query of each."""
    arrivals: list[Click] = field(default_factory=list)
    clicks: list[tuple[str, Click]] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    """Why each student who dropped out did so."""


def examples_of(checkout: Path) -> list[tuple[str, str]]:
    catalog = tomllib.loads((checkout / "sample_runs" / "catalog.toml").read_text(encoding="utf-8"))
    return [(KINDS[each["kind"]].page, urlencode({"run": each["runs"]}, doseq=True)) for each in catalog["example"]]


async def attend(lesson: Lesson, token: str, number: int, pause: float, until: float) -> None:
    """Arrive within the first pause, and then click once in each. A click that is due waits for the one before it."""
    chance, app = random.Random(number), lesson.app
    await asyncio.sleep(chance.uniform(0, pause))
    began = time.monotonic()
    try:
        async with connect(
            f"ws{app.removeprefix('http')}/_stcore/stream",
            origin=Origin(app),
            subprotocols=[Subprotocol("streamlit")],
            additional_headers={"Cookie": f"{roster.COOKIE}={token}"},
            proxy=None,
            max_size=None,
            ping_interval=None,
            open_timeout=_PATIENCE_SECONDS,
        ) as socket:
            clicks = _clicks(LightTab(socket, app), lesson, number, chance)
            for turn in count(1):
                what, click = await asyncio.wait_for(anext(clicks), _PATIENCE_SECONDS)
                if turn == 1:
                    lesson.arrivals.append(click)
                else:
                    lesson.clicks.append((what, click))
                due = began + (turn + chance.uniform(-0.5, 0.5)) * pause
                await asyncio.sleep(min(due, until) - time.monotonic())
                if time.monotonic() >= until:
                    return
    except (OSError, TimeoutError, WebSocketException) as error:
        lesson.lost.append(repr(error))


async def _clicks(
    tab: LightTab, lesson: Lesson, number: int, chance: random.Random
) -> AsyncIterator[tuple[str, Click]]:
    for turn in count(number):
        exercise = {"exercise": EXERCISES[turn % len(EXERCISES)], "task": chance.randint(1, _TASKS)}
        yield PAGE, await tab.open("Be_the_model", urlencode(exercise))
        # The first exercise is cut short at random, so that the class does not move in step.
        for _ in range(chance.randint(1, _CLICKS_AN_EXERCISE) if turn == number else _CLICKS_AN_EXERCISE):
            if (button := _next_button(tab, chance)) is None:
                break
            yield SEAT, await tab.press(button)
        yield PAGE, await tab.open(*chance.choice(lesson.examples))


def _next_button(tab: LightTab, chance: random.Random) -> Widget | None:
    """An option or Send. Rules answer only what cannot be clicked. A finished run has no such button."""
    buttons = [button for button in tab.widgets("button") if not button.proto.disabled]
    options = [button for button in buttons if button.key.startswith("option ")]
    send, rest = (
        [button for button in buttons if button.proto.label.startswith(starts)]
        for starts in (("Send my answer",), ("None of these", "Go on with none", "Let the rules answer"))
    )
    if send and (not options or chance.random() < 0.5):
        return send[0]
    return chance.choice(options) if options else next(iter(rest), None)
