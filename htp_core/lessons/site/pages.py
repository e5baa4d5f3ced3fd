"""The text of each file of a site. A page opened from a disk can neither fetch nor import, so data comes as scripts."""

import json
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from htp_core.lessons.course import LessonData
from htp_core.lessons.lesson import glossary
from htp_core.lessons.moment import find_moment
from htp_core.lessons.samples import examples
from htp_core.lessons.site.gallery import gallery, slug
from htp_core.lessons.site.publishing import Author, for_the_public
from htp_core.phrases import counted
from htp_core.runs import Run, fingerprint
from htp_core.views import bundle

_HERE = Path(__file__).parent


def site_files(lessons: Sequence[LessonData], own: Sequence[Run], author: Author) -> dict[str, str]:
    """By their names, all in one folder. `own` are the author's runs for the gallery."""
    sections = gallery(list(map(for_the_public, own)), author.load)
    front = find_moment(list(map(author.load, examples("plan")[0].runs)), 0, "before prune")
    scripts = {"htp.js": _script()} | {_file_of(lesson): f"htp.receive({_literal(lesson)});" for lesson in lessons}
    # A browser must not pair a new page with a script that it kept from an earlier build.
    sources = {name: f"{name}?{fingerprint(text)[:8]}" for name, text in scripts.items()}
    contents = [
        {
            "name": lesson["name"],
            "title": lesson["title"],
            "minutes": lesson["minutes"],
            "questions": sum(bool(page["quiz"]) for page in lesson["pages"]),
            "source": sources[_file_of(lesson)],
        }
        for lesson in lessons
    ]
    templates = Environment(loader=FileSystemLoader(_HERE / "templates"), autoescape=True, undefined=StrictUndefined)
    styles = bundle.styles(bundle.PLAYER.with_name("lesson")) + bundle.styles(_HERE)
    templates.globals.update(styles=styles, script=sources["htp.js"], contents=contents, counted=counted)

    def page(name: str, **values: object) -> str:
        return templates.get_template(f"{name}.html.jinja").render(values)

    return scripts | {
        **{each.file: page("run", exhibit=each) for section in sections.values() for each in section},
        "lessons.html": page("lessons"),
        "gallery.html": page("gallery", sections=sections),
        "glossary.html": page("glossary", topics=glossary()),
        "index.html": page("index", front=front),
    }


def _script() -> str:
    body = f"{bundle.script(_HERE / 'site.js')}\nglobalThis.htp = new Site({json.dumps(bundle.styles())});"
    return f'"use strict";\n(() => {{\n{body}\n}})();'


def _literal(data: object) -> str:
    """A browser parses JSON faster than it does the same as a script."""
    return f"JSON.parse({json.dumps(json.dumps(data, separators=(',', ':')))})"


def _file_of(lesson: LessonData) -> str:
    name = lesson["name"]
    return f"lesson-{name if name == slug(name) else f'{slug(name)}-{fingerprint(name)[:6]}'}.js"
