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
    from htp_core.runs import Header, Run

_MOST_NAMED = 3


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
    from htp_core.experiments.summary import shown_fields
    from htp_core.files import Unusable, remarks_on
    from htp_core.importers import IMPORTERS
    from htp_core.importers.importing import BadFile, known_formats, on_earlier_imports
    from htp_core.phrases import counted, listed
    from htp_core.runs.replay import Outcome

    groups: dict[tuple[str, ...], Counter[str]] = {}
    bad: list[Unusable] = []
    notes: dict[str, list[str]] = {}
    before, stored = set(out.glob("*.jsonl")), dict[Path | None, "Header"]()
    for run in results:
        if isinstance(run, Unusable):
            bad.append(run)
            continue
        if run.path in stored:  # two files hold the same record
            continue
        stored[run.path] = run.header
        assert run.header.imported
        group = (IMPORTERS[run.header.imported.format].title, run.header.settings.label, run.answered_by)
        groups.setdefault(group, Counter())[run.status] += 1
        for each in run.import_notes[1:]:
            notes.setdefault(each, []).append(run.header.task.id)
        if as_json:
            say_json(shown_fields(Outcome(run)))
    if not groups:
        causes = [each.cause for each in bad if each.asked]
        raise InputError("\n".join(causes) or f"There is no log here. The known formats are: {known_formats()}.")
    for remark in [*remarks_on(each for each in bad if each.asked), *on_earlier_imports([*stored.values()], out)]:
        note(remark)
    if others := [each.id for each in bad if not each.asked]:
        note(f"Passed over {counted(len(others), 'file')} of no known format, such as {others[0]}.")
    if not as_json:
        statuses = ("solved", "failed", "unchecked")
        rows = [(*group, count.total(), *(count[each] for each in statuses)) for group, count in groups.items()]
        say_table(["Format", "Method", "Answered by", "Runs", *map(str.capitalize, statuses)], rows)
        few = min(_MOST_NAMED, len(stored) - 1)
        told = [each + f" (Task {listed(ids)})" * (len(ids) <= few) for each, ids in notes.items()]
        say("\n".join(["", *told, ""]) if told else "")
        again = len(before & stored.keys())
        there = f" ({again:,} {'was' if again == 1 else 'were'} there already)" * bool(again)
        why = f" To see why they failed: {command('report', out, '--failures')}"
        failed = any(count["failed"] for count in groups.values())
        say(f"Imported {counted(len(stored), 'run')} into {out}{there}.{why * failed}")
    if any(isinstance(each, BadFile) for each in bad):
        raise Exit(BAD_INPUT)
