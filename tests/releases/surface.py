"""What the product offers to programs, as plain data: its commands, functions, JSON keys and CSV columns."""

import csv
import inspect
import json
import shlex
from pathlib import Path

from typer import Context
from typer.main import get_command
from typer.testing import CliRunner

import htp_core
from htp_core.cli import app
from htp_core.runs.questions import fingerprint
from htp_core.ui import references

JSON_COMMANDS = (
    "plan blocksworld",
    "plan trip",
    "plan travel --submission submission.jsonl",
    "plan trip --model manual",
    "plan custom --query Picnic",
    "play coin --count 1 --strategy aggressive-planner",
    "play household --count 1 --strategy conservative-planner --model manual",
)
ADDRESSES = (
    "plan/trip/0/38/5/width:1",
    "plan/trip/0/2/6/width:4,branches:16,pruning:probability",
    "plan/blocksworld/0/2/5/",
    "plan/mystery/0/1/4/without:selection",
    "plan/travel/0/1/3/depth:40",
    "play/coin/0/8/strategy:aggressive-planner,prior_noise:0.5",
    "play/coin/3/2/strategy:threshold-planner,threshold:0.2",
    "play/coin/0/1/strategy:oracle-bfs,priors:none",
    "play/household/0/4/strategy:hybrid-fixed-planner,priors:none,switch_after:1",
    "play/household/0/4/strategy:aggressive-planner,priors:none,observability:full",
)


def htp(line, *more, stdin=None):
    """What a command prints."""
    words = [*shlex.split(line), *map(str, more)]
    return CliRunner().invoke(app, words, input=stdin, catch_exceptions=False).stdout


def printed(line, *more, stdin=None):
    """The objects that a command prints with --json."""
    return [json.loads(each) for each in htp(line, *more, "--json", stdin=stdin).splitlines()]


def commands():
    """For each command, every flag and argument: whether it is needed or repeats, its count of values, its default."""
    found = {}
    for name, command in get_command(app).commands.items():
        found[name] = {
            flag: [param.required, param.multiple, param.nargs, str(param.default)]
            for param in command.get_params(Context(command))
            for flag in param.opts
        }
    return found


def functions():
    """For each public function, every parameter in order: how it is passed, and its default."""
    public = {name: getattr(htp_core, name) for name in htp_core.__all__}
    return {
        name: {each.name: [each.kind.name, str(each.default)] for each in inspect.signature(value).parameters.values()}
        if inspect.isfunction(value)
        else {}
        for name, value in public.items()
    }


def json_keys():
    """The keys that each command prints. It leaves its runs in `runs`, in the working folder."""
    keys = {}
    for line in JSON_COMMANDS:
        first = printed(line)[0]
        keys[line] = list(first)
        for other in ("show", "show --question 1", "report", "resume"):
            keys[f"{other}, after {line}"] = list(printed(other, first["run"])[0])
    keys["fork"] = list(printed("fork --at 1 --reply -", printed("plan trip")[0]["run"], stdin="2")[0])
    trip = htp_core.plan("trip")
    scored = {"1": {"prompt_0shot": trip.header.task.query, "pred_5shot_pro": trip.plan}}
    Path("plans.json").write_text(json.dumps(scored), encoding="utf-8")
    keys["score"] = list(printed("score trip plans.json")[0])
    keys["dry run"] = list(printed("plan trip --model m --dry-run --prices 1 2")[0])
    keys["amend"] = list(printed("amend --node 0 --say Shorter. --out amended", trip.path)[0])
    keys["submission"] = list(json.loads(Path("submission.jsonl").read_text(encoding="utf-8")))
    return keys


def csv_columns():
    """The columns of a report and of `results()`, over the runs that `json_keys` left."""
    htp("report runs --csv report.csv")
    reported = next(csv.reader(Path("report.csv").read_text(encoding="utf-8").splitlines()))
    return {"report": reported, "results": list(htp_core.results("runs").columns)}


def outcome(run):
    """What a user could quote of a run."""
    replies = [event.reply for event in run.events if event.type == "answered"]
    return {
        "id": run.header.id,
        "status": run.status,
        "answered_by": run.answered_by,
        "api_calls": run.api_calls,
        "input_tokens": run.input_tokens,
        "plan": run.plan and fingerprint(run.plan),
        "replies": fingerprint(replies),
    }


def addresses():
    return {address: outcome(references.load(address)) for address in ADDRESSES}
