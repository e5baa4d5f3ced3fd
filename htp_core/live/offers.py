"""What the teacher can choose to lead."""

from pathlib import Path

from htp_core.analysis.index import scan
from htp_core.classroom import references
from htp_core.classroom.exercises import EXERCISES, first_task
from htp_core.lessons.library import served_library
from htp_core.lessons.samples import examples
from htp_core.live import together
from htp_core.live.activity import host
from htp_core.live.messages import Offer, Offers
from htp_core.live.overview import offer_of
from htp_core.live.room import Room
from htp_core.phrases import counted
from htp_core.runs import KINDS

_NEWEST = 30


def offers(room: Room) -> Offers:
    runs, left = room.runs, room.state.left
    library = served_library()
    samples = [
        Offer(value=list(each.runs), title=each.title, note=each.note) for kind in KINDS for each in examples(kind)
    ]
    return {
        "lessons": [
            {"value": [name], "title": f"{number}. {lesson['title']}", "note": counted(lesson["minutes"], "minute")}
            for number, (name, lesson) in enumerate(library.lessons.items(), 1)
        ],
        "runs": [*_newest(runs, "shared"), *_newest(runs, "mine"), *samples],
        "exercises": [
            {"value": [name, str(first_task(name))], "title": EXERCISES[name], "note": ""} for name in together.OFFERED
        ],
        "problems": library.problems,
        "left": left.about if left else "",
    }


def _newest(runs: Path, place: str) -> list[Offer]:
    folder = host(runs).folders.get(place)
    rows = sorted(scan(folder).rows if folder else [], key=lambda row: str(row["created"]), reverse=True)[:_NEWEST]
    found = [offer_of(row, references.of_file(Path(str(row["path"])), host(runs))) for row in rows]
    return [offer | {"note": f"{offer['note']} · {row['answered_by']}"} for offer, row in zip(found, rows, strict=True)]
