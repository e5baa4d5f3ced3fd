"""A finished plan as a Markdown file with a checklist. The file is written anew from typed parts, so that nothing in a
query or a reply becomes a link, an image, a formula or HTML.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from htp_core.errors import InputError
from htp_core.runs import Run
from htp_core.runs.events.planning import Checked
from htp_core.runs.events.repairs import Amended
from htp_core.views.graphs import built, has_hypertree
from htp_core.views.hypertree.outline import final_outline
from htp_core.views.markdown_text import beside, code_span, escaped, fence_for, inert_line, starting_no_block
from htp_core.views.names import task_name
from htp_core.views.payload import cost_of, who_answered
from htp_core.views.plan_text import TextPart, as_written, formatted, plan_lines
from htp_core.views.story import reporting_contradictions

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_AROUND = {"strong": "**", "emphasis": "*", "struck": "~~"}


def has_finished_plan(run: Run) -> bool:
    return bool(run.finished and run.plan)


def plan_markdown(run: Run) -> str:
    if not (run.plan and has_finished_plan(run)):
        raise InputError(f"{run.path.name if run.path else 'This run'} has no finished plan to write as Markdown.")
    task, checked = run.header.task, run.last(Checked)
    about = [
        f"Answered by: {who_answered(run)}",
        f"Method: {run.header.settings.pane_title}; {cost_of(run)}",
        *([checked.verdict.summary] if checked else []),
        *run.import_notes,
    ]
    wishes = [f"{number}. {inert_line(wish.say)}" for number, wish in enumerate(run.all(Amended), 1)]
    with reporting_contradictions(run):
        checklist = list(_steps(run)) or list(_items(run.plan))
    sections = [
        _heading(1, inert_line(task_name(task))),
        "\n".join(f"- {inert_line(line)}" for line in about),
        "## The task",
        _block(as_written(task.query)),
        *(["## Amendments", "\n".join(wishes)] if wishes else []),
        "## The plan",
        *map(_block, formatted(run.plan)),
        "## Checklist",
        "\n".join(checklist).strip(),
    ]
    return _CONTROL.sub("\ufffd", "\n\n".join(sections)) + "\n"


def _steps(run: Run) -> Iterator[str]:
    """The worked outline's steps, under the nodes that lead to them. A chain of thoughts has none."""
    if not (has_hypertree(run) and built(run).divides):
        return
    outline = final_outline(run)
    above: list[tuple[int, str]] = []
    for line in outline if any(line.is_step for line in outline) else ():
        above = [(depth, label) for depth, label in above if depth < line.depth]
        if not line.is_step:
            above += [(line.depth, line.label)] if line.depth else []
            continue
        for depth, label in above:
            yield (
                f"\n{_heading(3, inert_line(label))}\n" if depth == 1 else f"{'  ' * (depth - 2)}- {inert_line(label)}"
            )
        above = []
        yield f"{'  ' * max(line.depth - 2, 0)}- [ ] {inert_line(line.label)}"


def _items(plan: str) -> Iterator[str]:
    """The plan's list items under its headings, or else all its lines."""
    lines = plan_lines(plan)
    has_items, heading = any(line.kind == "item" for line in lines), None
    for line in lines:
        if line.kind == "heading" and any(other.kind != "heading" for other in lines):
            heading = line.text
        elif line.kind == "item" or not has_items:
            if heading:
                yield f"\n{_heading(3, inert_line(heading))}\n"
            heading, text = None, re.sub(r"^\[[ xX]\] ", "", line.text)
            yield f"{'  ' * max(line.depth - 1, 0)}- [ ] {inert_line(text)}"


def _block(part: TextPart) -> str:
    match part.kind:
        case "heading":
            return _heading(min(max(part.level, 2) + 1, 6), _inline(part.parts).replace("\n", " "))
        case "listing":
            fence = fence_for(part.text, 3)
            return f"{fence}\n{part.text.expandtabs(4)}\n{fence}"
        case "quote":
            return "\n".join(f"> {line}" for line in "\n\n".join(map(_block, part.parts)).split("\n"))
        case "rule":
            return "***"
        case "list":
            return "\n".join(map(_block, part.parts))
        case "item":
            marker = f"{part.text or '-'} "
            return marker + _joined(part.parts).replace("\n", "\n" + " " * len(marker))
        case "table":
            head, *rows = ([_cell(cell) for cell in row.parts] for row in part.parts)
            return "\n".join(f"| {' | '.join(cells)} |" for cells in [head, ["---"] * len(head), *rows])
    return "  \n".join(starting_no_block(line.strip()) for line in _inline(part.parts).split("\n"))


def _joined(parts: Sequence[TextPart]) -> str:
    """A list that stands right under an item's words keeps the whole list tight."""
    is_tight = [part.kind for part in parts] == ["paragraph", "list"] and parts[1].parts[0].text in ("", "1.")
    return ("\n" if is_tight else "\n\n").join(map(_block, parts))


def _heading(level: int, text: str) -> str:
    return f"{'#' * level} {text}"


def _cell(cell: TextPart) -> str:
    """A bar ends a cell even within code, so there the code is written as text."""

    def without_bars(part: TextPart) -> TextPart:
        kind = "text" if part.kind == "code" and "|" in part.text else part.kind
        return replace(part, kind=kind, parts=tuple(map(without_bars, part.parts)))

    return _inline(without_bars(cell).parts)


def _inline(parts: Iterable[TextPart]) -> str:
    written, text = "", ""
    for part in parts:
        if part.kind == "text":  # an address may lie across two
            text += part.text
            continue
        around = _AROUND.get(part.kind, "")
        own = "\n" if part.kind == "break" else code_span(part.text) if part.kind == "code" else _inline(part.parts)
        written, text = beside(beside(written, escaped(text)), around + own + around), ""
    return beside(written, escaped(text))
