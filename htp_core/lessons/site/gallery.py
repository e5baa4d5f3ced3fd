"""The runs that a site offers: the author's, and then the shipped examples."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from htp_core.lessons.samples import grouped_examples
from htp_core.phrases import shortened
from htp_core.runs import Run, fingerprint
from htp_core.runs.events.common import Answered
from htp_core.runs.events.episodes import Began
from htp_core.runs.replay import is_fork_of
from htp_core.views.names import query_words, wish_of
from htp_core.views.payload import PlayerData, player_data


@dataclass(frozen=True)
class Exhibit:
    file: str
    title: str
    note: str
    data: PlayerData

    @property
    def who(self) -> str:
        return "; ".join(dict.fromkeys(pane["who"] for pane in self.data["panes"]))


def gallery(own: Sequence[Run], load: Callable[[str], Run]) -> dict[str, list[Exhibit]]:
    """The exhibits, by their heading."""
    distinct = list({_file_of(run): run for run in own}.values())
    sections = {"Runs of this course": [_own_exhibit(run, distinct) for run in distinct]} if own else {}
    for heading, shipped in grouped_examples("plan", "play").items():
        sections[heading] = [
            Exhibit(f"example-{slug(each.title)}.html", each.title, each.note, player_data(list(map(load, each.runs))))
            for each in shipped
        ]
    return sections


def slug(text: str) -> str:
    """A part of a file's name that any file system and any web server takes."""
    return "-".join(re.findall(r"[a-z0-9]+", text.lower()))[:80]


def _own_exhibit(run: Run, others: Sequence[Run]) -> Exhibit:
    """A fork stands beside its parent, if that was given too."""
    task, parent = run.header.task, next((other for other in others if is_fork_of(run, other)), None)
    name = query_words(task) or f"{task.domain.capitalize()}, task {shortened(task.id, 40)}"
    role = ", amended" if wish_of(run) else ", a fork" * bool(run.header.parent)
    data = player_data([parent, run] if parent else [run])
    pane = data["panes"][-1]
    about = f"The goal: {began.goal}." if (began := run.last(Began)) and began.goal else wish_of(run) or task.query
    note = f"{pane['status'].capitalize()}, {pane['cost']}. {textwrap.shorten(about, 70, placeholder=' …')}"
    return Exhibit(_file_of(run), f"{name}: {run.header.settings.pane_title}{role}", note, data)


def _file_of(run: Run) -> str:
    """It stays the same from build to build, so that links last. In format 1, tries at the same work share an id."""
    replies = fingerprint([run.header.id, [answer.reply for answer in run.all(Answered)]])
    return f"run-{slug(run.header.stem)}-{replies[:10]}.html"
