"""`htp report`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from htp_core.cli import options
from htp_core.cli.terminal import harmless, note, say_json
from htp_core.errors import InputError

if TYPE_CHECKING:
    from htp_core.runs.kinds import Row

_OWN_CSV = b"kind,id,path,"


def report(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", parser=options.run_path, help="Run files, and folders of them.")
    ],
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write a table with one row for each run.")] = None,
    prices: Annotated[
        tuple[float, float] | None,
        Option(metavar="IN OUT", help="Dollars for a million input and output tokens, to cost planning runs."),
    ] = None,
    prices_for: options.PricesFor = None,
    failures: Annotated[
        bool, Option("--failures", help="Say why runs failed. With --csv or --json, give only the failed runs.")
    ] = False,
    format: Annotated[
        Literal["text", "markdown", "latex"], Option(case_sensitive=False, help="How the tables are printed.")
    ] = "text",
    as_json: options.Json = False,
) -> None:
    """Tabulate runs, with n and 95% intervals, beside the papers' figures."""
    from htp_core.analysis.costs import Prices
    from htp_core.analysis.notes import notes_by_row
    from htp_core.analysis.report import report as sections
    from htp_core.analysis.rows import frame_of, to_csv
    from htp_core.cli import failure_report
    from htp_core.cli.formats import say_report

    if as_json and format != "text":
        raise InputError(f"--json prints a line for each run and no tables, so it does not go with --format {format}.")
    token_prices = Prices.given(prices, prices_for)
    rows = _read(paths)
    frame = frame_of(rows)
    notes = notes_by_row(frame).tolist() if csv or as_json else []
    added: dict[int, Row] = {at: {} for at in range(len(notes))}
    if failures and (csv or as_json):
        added = failure_report.failed_cells(frame)
    if csv:
        more: dict[str, Any] = {
            name: [cells[name] for cells in added.values()] for name in failure_report.COLUMNS if failures
        }
        _write(csv, to_csv(frame.assign(note=notes).loc[list(added)].assign(**more)))
    if as_json:
        for at, own in added.items():
            cells = {name: value for name, value in rows[at].items() if name != "path"}
            say_json({"run": rows[at]["path"], **cells, "note": notes[at], **own})
        for remark in [*failure_report.remarks(frame), *["No run failed."] * (not added)] if failures else []:
            note(remark)
        return
    say_report(failure_report.sections(frame) if failures else sections(frame, token_prices), format)


def _read(paths: Sequence[Path]) -> list["Row"]:
    """Each file once. A damaged file in a folder is skipped with a remark; one that was named is an error."""
    from htp_core.analysis.index import scan
    from htp_core.analysis.rows import row_of
    from htp_core.analysis.verdicts import DISPUTED
    from htp_core.runs.reading import load_run

    rows = []
    for path in paths:
        if not path.is_dir():
            rows.append(row_of(load_run(path)))
            continue
        listing = scan(path)
        rows += listing.rows
        for _, message in listing.problems:
            note(f"Skipped {message}")
    for row in rows:
        for remark in filter(None, (row.get("unknown_events"), row.get(DISPUTED))):
            note(f"{row['path']}: {remark}")
    if not rows:
        raise InputError(f"{', '.join(map(str, paths))}: there is no run file here that can be read.")
    return list({Path(str(row["path"])).resolve(): row for row in rows}.values())


def _write(path: Path, table: str) -> None:
    """An earlier report is replaced, since it can be made again. No other file is."""
    from htp_core.files import read_bytes
    from htp_core.runs.writing import write_whole

    if path.exists() and not (path.is_file() and _OWN_CSV.startswith(read_bytes(path)[: len(_OWN_CSV)])):
        raise InputError(f"{path} exists already, and is not a table that `htp report` wrote. Choose another name.")
    table = "\r\n".join(map(harmless, table.split("\r\n")))  # a table is often printed to a terminal
    write_whole(path, table.encode(errors="backslashreplace"))
    note(f"Wrote {path}")
