"""The logs of PDDLego+, a formalizer, and of PlanGen, its planner: one text for each Coin Collector or ALFWorld game.

Each part of such a log begins with a label at the start of a line. Prompts repeat the history, and are not read for it.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from htp_core.errors import InputError
from htp_core.importers.episodes import EpisodeBuilder
from htp_core.importers.importer import Importer, Log
from htp_core.phrases import counted
from htp_core.runs import Run
from htp_core.runs.events.common import Limit
from htp_core.runs.events.episodes import Formalized, Restarted

_LABELS = {
    "opening": r"(?:Initial Observation|Observations):",
    "goal": r"(?:taskDescription|Goal):",
    "shown": r"brief_obs:",
    "step": r"==== ?Step \d+",
    "retry": r"---- ?Larger Loop No\. (?=[1-9])",
    "kept": r"successful_actions:",
    "revision": r"--Small Loop--:",
    "prompt": r"Prompt:",
    "pddl": r"Generated df and pf:",
    "solved": r"Actions from solver\(df, pf\):",
    "planned": r"Generated [Aa]ctions:",
    "queue": r"Current action_queue:",
    "action": r"> (?:Action: )?",
    "won": r"(?:Coin found!|Done!|Success! Task completed\.)\s*\Z",
    "other": r"Valid Actions:|Gold path:|---- ?Larger Loop|Small Loop, |After (?:taking )?action '",
}
_PART = re.compile("^(?:" + "|".join(f"(?P<{name}>{label})" for name, label in _LABELS.items()) + ")", re.MULTILINE)
_IS_LOG = re.compile(r"^(?:Initial Observation|Observations): You are in ", re.MULTILINE)
_FILE = re.compile(r"\d{4}-\d\d-\d\d_(?P<model>.+?)_(?P<id>(?:PDDL|baseline)_.*?)(?:\.txt)?(?:\.gz)?")
_ROOMS = re.compile(r"_(\d{1,2})_\d+$")
_TRIAL = re.compile(r"Trial \d+ - (.+)")
_QUOTED = re.compile(r"'([^']*)'|\"([^\"]*)\"")
_PROBLEM = re.compile(r"(?=\(\s*define\s*\(\s*problem)", re.IGNORECASE)
_COMPLAINT = re.compile(r"Here is the error message: (?:None; )?(.{0,2000}?)\s*(?:Now modify|\Z)", re.DOTALL)
_RETRIES = "Before each retry the game was reset, and the actions that had worked were replayed. Those are not counted."
_FORGETS = (
    "Before each retry the game was reset and nothing was replayed, so the agent lost its progress. "
    "Some of its refused actions are that program's doing, and not the model's."
)
_UNTOLD = (
    "Where the coin lies in the first room, the program does not show it to the model, which must come back to find it."
)


def _parts(text: str) -> list[tuple[str, str]]:
    labels = [*_PART.finditer(text), None]
    return [
        (str(label.lastgroup), text[label.end() : following and following.start()].strip())
        for label, following in pairwise(labels)
        if label
    ]


def _actions(listed: str) -> list[str]:
    return [single or double for single, double in _QUOTED.findall(listed.partition("\n")[0])]


def _read(log: Log) -> Iterator[Run]:
    parts = _parts(log.text)
    if sum(label == "opening" for label, _ in parts) > 1:
        raise InputError(f"{log.name}: it holds several games of PDDLego+. Give each a file of its own.")
    episode = _begin(log, first := dict(reversed(parts)))
    prompt, revision, retrying, queue = "", 0, False, []
    for at, (label, text) in enumerate(parts):
        match label:
            case "retry":
                retrying = True
            case "kept" if retrying:
                retrying = False
                episode.restart(_actions(text))
            case "revision":
                revision = int(text[:1]) if text[:1].isdecimal() else 0
            case "prompt":
                prompt = text
            case "pddl":
                episode.call(text, prompt, "Revise the PDDL." if revision else "Write PDDL for the next subgoal.")
                episode.events.append(_formalized(text, str(episode.question), revision, parts[at + 1 : at + 4]))
            case "planned" | "solved":
                if label == "planned":
                    episode.call(text, prompt)
                if actions := _actions(text):
                    episode.plan(actions)
            case "queue":
                queue = _actions(text)
            case "action":
                action, _, observation = text.partition("\n")
                episode.act(action.strip(), observation.removeprefix(f"Action: {action.strip()}\n"))
                queue = []
    labels = [label for label, _ in parts]
    strategy = "pddlego+" if "pddl" in labels or "_PDDL_" in log.name else "plangen"
    restarts = [event for event in episode.events if isinstance(event, Restarted)]
    forgets = strategy == "plangen" and any(each.undone and not each.replayed for each in restarts)
    notes = [_FORGETS if forgets else _RETRIES] if restarts else []
    notes += [_UNTOLD] * ("a coin" in first["opening"] and "coin" not in first.get("shown", "coin"))
    limit = _limit(labels)
    yield episode.finish(log.text, strategy, labels[-1] == "won", "", notes, _ending(parts, queue, limit), limit)


def _begin(log: Log, first: dict[str, str]) -> EpisodeBuilder:
    """Seeds are not logged, so two logs are never known to be of one game unless their names end alike."""
    named, trial = _FILE.fullmatch(log.name), _TRIAL.match(log.text)
    id = named["id"] if named else log.name.partition(".")[0]
    model = trial[1].strip() if trial else named["model"] if named else ""
    rooms = _ROOMS.search(id) if "coin" in first.get("goal", "") else None
    return EpisodeBuilder(
        log,
        id,
        first["opening"] if "coin" in first.get("goal", "") else f"{first['opening']}\n{first.get('goal', '')}",
        model,
        difficulty=f"{rooms[1]} rooms" if rooms else "",
        source="the PDDLego+ logs",
    )


def _formalized(text: str, question: str, revision: int, following: list[tuple[str, str]]) -> Formalized:
    """What the solver said stands only in the prompt that asks for the next revision."""
    domain, *problem = _PROBLEM.split(text, maxsplit=1)
    after = dict(following)
    solved = bool(_actions(after.get("solved", "")))
    complaint = None if solved else _COMPLAINT.search(after.get("prompt", ""))
    return Formalized(
        question=question,
        revision=revision,
        domain=domain.strip(),
        problem="".join(problem),
        solved=solved,
        message=complaint[1].strip() if complaint else "",
    )


def _limit(labels: list[str]) -> Limit | None:
    """Its program allows 20 steps, and 4 retries in each."""
    if list(takewhile(lambda label: label != "step", reversed(labels))).count("retry") == 4:
        return "attempts"
    return "steps" if labels.count("step") == 20 else None


def _ending(parts: list[tuple[str, str]], queue: list[str], limit: Limit | None) -> str:
    label, text = parts[-1]
    steps = counted(sum(label == "step" for label, _ in parts), "turn")
    if label == "won":
        unlogged = f" It has no line for the winning action, “{queue[0]}”, which is not counted." if queue else ""
        return f"The log records success.{unlogged}"
    if label == "solved" and not _actions(text):
        return "The log ends where the solver finds no plan in the last revision of the PDDL."
    if limit == "attempts":
        return "The log ends without the goal, after five tries in a row have failed."
    return f"The log ends without the goal, after {steps} of its program."


PDDLEGO = Importer(
    "PDDLego+ and PlanGen logs", lambda log: bool(_IS_LOG.search(log.text[:5000])) and "Step 0" in log.text, _read
)
