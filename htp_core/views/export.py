"""One HTML file that holds runs and the whole player, and asks the network for nothing."""

import html
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from htp_core.runs import Run
from htp_core.views import bundle
from htp_core.views.names import task_name
from htp_core.views.payload import player_data


def export_html(runs: Sequence[Run]) -> str:
    data, task = player_data(runs), runs[0].header.task
    pages = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
    return pages.get_template("export.html.jinja").render(
        title=task_name(task), data=data, script=bundle.script(), styles=bundle.styles()
    )


def notebook_html(runs: Sequence[Run]) -> str:
    """The export in a frame, which keeps its keys and styles apart from the notebook's."""
    page = html.escape(export_html(runs))
    return f'<iframe title="HTP Explorer" srcdoc="{page}" style="width: 100%; height: 680px; border: 0"></iframe>'
