"""`htp import` and `htp fetch`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from htp_core.cli import options
from htp_core.cli.terminal import BAD_INPUT, command, note, say, say_json, say_table
from htp_core.errors import InputError

if TYPE_CHECKING:
    from htp_core.files import Unusable
    from htp_core.runs import Run


def import_logs(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Logs, and folders of them.")],
    tasks: Annotated[Path | None, Option(metavar="FILE", help="The tasks, if the plans' file lacks them.")] = None,
    database: options.Database = None,
    answered_by: Annotated[
        str,
        Option(metavar="NAME", help="The model that made the runs.  [default: what the log says]", show_default=False),
    ] = "",
    out: options.Out = options.RUNS,
    as_json: options.Json = False,
) -> None:
    """Make runs of other people's plans and episodes. The format is recognised from the content."""
    from htp_core.importers import importing
    from htp_core.importers.importer import Given

    _tell(importing.import_logs(paths, Given(tasks, database, answered_by.strip()), out), out, as_json)


def fetch(
    name: Annotated[str | None, Argument(metavar="NAME", help="The set. Without it, the sets are listed.")] = None,
    out: options.Out = options.RUNS,
    as_json: options.Json = False,
) -> None:
    """Download a public set of runs from GitHub, check its sums, and import it."""
    from htp_core.importers import fetching
    from htp_core.importers.sources import SOURCES

    if name is None:
        for each, source in SOURCES.items():
            line = {"name": each, "megabytes": source.megabytes, "about": source.about, "credit": source.credit}
            say_json(line) if as_json else say("{name} ({megabytes:g} MB)\n  {about}\n  {credit}".format_map(line))
        return
    source = SOURCES.named(name.lower())
    note(f"Fetching {source.title} ({source.megabytes:g} MB). {source.credit}")
    _tell(fetching.fetch(name.lower(), out), out, as_json)


def _tell(results: Iterable["Run | Unusable"], out: Path, as_json: bool) -> None:
    from htp_core.experiments.summary import summarize
    from htp_core.files import Unusable, remarks_on
    from htp_core.importers import IMPORTERS
    from htp_core.importers.importing import BadFile, known_formats
    from htp_core.phrases import counted
    from htp_core.runs.replay import Outcome

    groups: dict[tuple[str, ...], Counter[str]] = {}
    bad: list[Unusable] = []
    notes: dict[str, None] = {}
    for run in results:
        if isinstance(run, Unusable):
            bad.append(run)
            continue
        assert run.header.imported
        group = (IMPORTERS[run.header.imported.format].title, run.header.settings.label, run.answered_by)
        groups.setdefault(group, Counter())[run.status] += 1
        notes |= dict.fromkeys(run.import_notes[1:])
        if as_json:
            say_json(summarize(Outcome(run)).fields | {"questions": len(run.questions)})
    if not groups:
        causes = [each.cause for each in bad if each.asked]
        raise InputError("\n".join(causes) or f"There is no log here. The known formats are: {known_formats()}.")
    for remark in remarks_on(each for each in bad if each.asked):
        note(remark)
    if others := [each.id for each in bad if not each.asked]:
        note(f"Passed over {counted(len(others), 'file')} of no known format, such as {others[0]}.")
    if not as_json:
        statuses = ("solved", "failed", "unchecked")
        rows = [(*group, count.total(), *(count[each] for each in statuses)) for group, count in groups.items()]
        say_table(["Format", "Method", "Answered by", "Runs", *map(str.capitalize, statuses)], rows)
        say("\n".join(["", *notes, ""]) if notes else "")
        total = counted(sum(count.total() for count in groups.values()), "run")
        say(f"Imported {total} into {out}. To see why they failed: {command('report', out, '--failures')}")
    if any(isinstance(each, BadFile) for each in bad):
        raise Exit(BAD_INPUT)
