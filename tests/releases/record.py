"""Record what the checked-out product offers and stores: `python -m tests.releases.record FOLDER`.

Run it once for each release, into a new folder under `tests/fixtures`. What it wrote is never changed afterwards.
"""

import gzip
import json
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import htp_core
from htp_core.lessons.lesson import SHIPPED
from htp_core.locations import SAMPLES
from tests.browser import ROOT
from tests.commitment.playing import HOUSE, MAP
from tests.fake_server import FakeServer, replies_of
from tests.releases import surface
from tests.releases.surface import outcome, printed

GARDEN = ROOT / "examples/pddl"
INPUTS = {
    "map.json": json.dumps(MAP),
    "house.json": json.dumps(HOUSE),
    "outline.txt": "[Plan]\n  [Shop]\n    [Bread]\n    [Fruit]\n  [Cook]\n",
    "rules.txt": "[Plan] -> [Food][Drink]\n[Food] -> [make {{Dish}}]\n",
    "prices.csv": "dish,price\nsoup,4\ncrème brûlée,6\n",
    "terse/methods/htp/decide.jinja": '{% include "candidates.jinja" %}\nReply as {"choice": NUMBER}.\n',
    "tasks.csv": "id,query,answer\na,Name the first city.,Oslo\n",
    "checker.py": "def check(task, plan):\n    return task['answer'] in plan\n",
}
WITHOUT_A_MODEL = (
    "plan blocksworld --size 3",
    "plan mystery --size 3 --pruning probability",
    "plan trip --size 4 --without selection",
    "plan trip --size 4 --without decision --repeats 2",
    "plan trip --size 4 --without self-guided --depth 30",
    "plan travel --size 3",
    "plan trip --size 3 --max-calls 4",
    "plan trip --size 5 --model manual --answered-by Zoë",
    "plan custom --outline outline.txt",
    "plan custom --query Picnic",
    "plan custom --query Dinner --rules rules.txt --knowledge prices.csv",
    "play coin --task 8 --strategy aggressive-planner --prior-noise 0.5",
    "play coin --task 2 --strategy threshold-planner --threshold 0.2",
    "play coin --task 2 --strategy oracle-bfs",
    "play coin --task 2 --strategy probability",
    "play coin --tasks map.json --strategy conservative-formalizer",
    "play coin --task 3 --strategy conservative-planner --max-calls 1",
    "play coin --task 4 --strategy hybrid-free-planner --model manual",
    "play household --tasks house.json --strategy hybrid-fixed-planner --switch-after 1",
    "play household --task 1 --strategy aggressive-planner --observability full",
    "plan trip --size 5 --task 38 --width 1 --repairs 2",
    "plan blocksworld --size 4 --prompts terse --label terse",
    "play household --task 2 --strategy hypertree-planner",
)
"""Commands that can be given again later, and must then find their runs."""
_FREE_TEXT = ("--method cot", "--method one-shot", "--method tot", "--without division", "--without outline")


def free_text(plan):
    """A responder for the methods that rules cannot answer."""

    def respond(request):
        if '"branches"' in request.prompt:
            return json.dumps({"branches": [{"step": "Date the cities.", "last": True}]})
        if '"steps"' in request.prompt:
            return json.dumps({"steps": {"1": ["Date the cities."]}, "result": "Done."})
        return f"1. Date the cities.\n2. Join them by flights.\nFinal plan:\n{plan}"

    return respond


def make_runs():
    """Runs of every kind and in every state, in `runs`. Returns the files that each command without a model made."""
    made = {line: [Path(each["run"]).name for each in printed(line)] for line in WITHOUT_A_MODEL}
    trip = htp_core.plan("trip", size=3, out="scratch")
    episode = htp_core.play("coin", task=5, out="scratch")
    with FakeServer(free_text(trip.plan)) as server:
        model = f"--model scripted --base-url {server.url} --temperature 0"
        for flags in _FREE_TEXT:
            printed(f"plan trip --size 3 {flags} {model}")
        printed(f"plan custom --tasks tasks.csv --checker checker.py --method cot {model}")
        server.respond = lambda request: "Final plan:\n" + (GARDEN / "plans/p1.plan").read_text(encoding="utf-8")
        printed(
            f"plan pddl --method cot {model} --domain", GARDEN / "domain.pddl", "--tasks", GARDEN / "problems/p1.pddl"
        )
        written = printed(f"plan trip --size 3 --method cot {model}")[0]["run"]
        server.respond = free_text(trip.plan)
        printed(f"amend --node 0 --say 'Keep it short.' {model}", written)
        server.respond = replies_of(trip, episode)
        printed(f"plan trip --size 3 {model} --model-for select=rules")
        printed(f"plan trip --size 3 {model} --max-tokens 900 --max-calls 3")
        printed(f"play coin --task 5 --strategy conservative-planner {model} --max-calls 1")
    for line, reply in ((WITHOUT_A_MODEL[2], '{"branches": []}'), (WITHOUT_A_MODEL[11], "I give up.")):
        for then in ("rules", "manual"):
            printed(f"fork --at 1 --reply - --model {then}", Path("runs", made[line][0]), stdin=reply)
    return made


def record(folder):
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        offered = {
            "commands": surface.commands(),
            "functions": surface.functions(),
            "json_keys": surface.json_keys(),
            "csv_columns": surface.csv_columns(),
            "addresses": surface.addresses(),
        }
        shutil.rmtree("runs")
        for name, text in INPUTS.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        for part in ("runs", "inputs"):
            (folder / part).mkdir(parents=True)
        offered["batches"], offered["runs"] = make_runs(), {}
        for path in sorted(Path("runs").glob("*.jsonl")):
            (folder / "runs" / f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
            offered["runs"][path.name] = outcome(htp_core.load_run(path))
        for name in INPUTS:
            (folder / "inputs" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(name, folder / "inputs" / name)
    shutil.copytree(SHIPPED, folder / "lessons")
    samples = sorted(SAMPLES.rglob("*.jsonl.gz"))
    offered["samples"] = [path.relative_to(SAMPLES).as_posix().removesuffix(".jsonl.gz") for path in samples]
    (folder / "release.json").write_text(json.dumps(offered, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
