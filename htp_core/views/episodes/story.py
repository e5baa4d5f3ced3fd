"""From an episode's events to the player's steps."""

from typing import Literal

from htp_core.commitment import Knowledge, words_of
from htp_core.commitment.diagnosis import cause_name
from htp_core.commitment.settings import PlaySettings
from htp_core.runs import Run, fingerprint
from htp_core.runs.events import Event
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.common import Answered, Finished
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Formalized, Planned, Restarted, Thought, Tried
from htp_core.runs.events.guesses import Divided, Pursued, RuledOut
from htp_core.runs.events.planning import Expanded, Rooted
from htp_core.views.episodes import captions, guess_captions
from htp_core.views.episodes.atlas import Atlas, hidden_world
from htp_core.views.episodes.clocks import episode_clocks
from htp_core.views.episodes.faults import Faults
from htp_core.views.episodes.guesses import Guesses
from htp_core.views.episodes.pddl import pddl_version
from htp_core.views.episodes.scene import Blame, MapScene, MapShow, PddlVersion, Setback, Things, Wanted
from htp_core.views.episodes.subtasks import Subtasks
from htp_core.views.story import Board, Step, Story
from htp_core.worlds.alfworld.commands import RESULTS
from htp_core.worlds.alfworld.room import read_goal
from htp_core.worlds.grid import OFFSETS

_NOT_BEGUN = Began(goal="", observation="", attempt_limit=0)


def episode_story(run: Run) -> Story[MapShow, MapScene]:
    """The hidden world goes along only once the run has ended: until then, the viewer may be the one who plays."""
    settings = run.header.settings
    assert isinstance(settings, PlaySettings)
    began = run.last(Began) or _NOT_BEGUN
    builder = EpisodeStoryBuilder(run, began, settings.is_told_all)
    return Story(
        builder.steps,
        {
            "strategy": settings.strategy,
            "about": "" if run.header.imported else settings.traits.description,
            "problem": _problem(run, builder.atlas),
            "floor": builder.atlas.floor,
            "observed": builder.atlas.observed and began is not _NOT_BEGUN,
            "callsAre": _calls_are(run),
            "start": began.start,
            "item": began.item,
            "wanted": builder.wanted,
            **builder.atlas.drawn(),
            "setbacks": builder.setbacks,
            "loops": builder.faults.loops,
            "things": [Things(open=open, states=dict(states)) for open, states in builder.things],
            "texts": list(builder.texts),
            "tree": tree.drawn() if (tree := builder.subtasks or builder.guesses) else None,
            "versions": builder.versions,
            "hidden": hidden_world(began) if run.finished else None,
        },
        builder.faults.first,
    )


MAP = Board(episode_story, MapShow, MapScene, episode_clocks)


def _problem(run: Run, atlas: Atlas) -> str:
    """Each log names one game in its own way, so a game is known by what it first shows."""
    task, began = run.header.task, atlas.began
    if atlas.floor == "room":
        return fingerprint([task.domain, began.goal, sorted(fact.subject for fact in began.seen.facts)])
    if atlas.observed:
        return fingerprint([task.domain, task.difficulty, began.observation.rpartition("You are in")[2].split()])
    return fingerprint([task.domain, task.id, task.source, task.query])


def _wanted(sentence: str) -> Wanted | None:
    if not (goal := read_goal(sentence)):
        return None
    state = RESULTS.get(goal.treatment or "")
    return {"item": goal.item, "count": goal.count, "state": state, "target": goal.lamp or goal.target or ""}


def _calls_are(run: Run) -> Literal["counted", "inferred", "at least", "unknown"]:
    """What the count of calls so far is worth. A log may give a total, and hold only some of the calls or none."""
    held, total = len(run.all(Answered)), run.api_calls
    if total is None or held > total or (total and not held):
        return "unknown"
    if run.header.imported and run.header.imported.calls_from:
        return "inferred"
    return "at least" if held < total else "counted"


class EpisodeStoryBuilder:
    """Goes through the events once."""

    def __init__(self, run: Run, began: Began, complete: bool) -> None:
        self.atlas, self.faults = Atlas(began, complete), Faults(run)
        self.wanted = _wanted(began.goal) if self.atlas.floor == "room" else None
        rooted = run.last(Rooted)
        self.subtasks = Subtasks(run, rooted) if rooted and run.header.imported else None
        self.guesses = Guesses(rooted) if rooted and not run.header.imported else None
        self.steps: list[Step[MapShow]] = []
        self.setbacks: list[Setback] = []
        self.versions: list[PddlVersion] = []
        self.things: dict[tuple[tuple[str, ...], tuple[tuple[str, tuple[str, ...]], ...]], int] = {}
        self.texts: dict[str, int] = {}
        self._run, self._is_log = run, run.header.imported is not None
        self._has_rounds = not self._is_log or any(isinstance(event, Planned | Formalized) for event in run.events)
        self._numbers = {asked.question: number for number, asked in enumerate(run.questions, 1)}
        self._calls: int | None = None if _calls_are(run) == "unknown" else 0
        self._failed = self._actions = self._round = self._done = 0
        self._plan: int | None = None
        self._unshown: str | None = None
        self._in_round = False
        self._pursued: Pursued | None = None
        self._ruled_out: list[RuledOut] = []
        self._calls_at_last_plan: int | None = None

        opening = captions.began_unbriefed if self.atlas.observed else captions.began
        caption = opening(began, complete) if began.start else "The episode has not begun."
        self._quote(self._add("began", caption), saw=began.observation)
        for event, following in zip(run.events, [*run.events[1:], None], strict=False):
            self._tell(event, following)

    def _add(self, event: str, caption: str, question: str | None = None) -> MapShow:
        state = self.atlas.knowledge
        show: MapShow = {
            "event": event,
            "calls": self._calls,
            "failed": self._failed,
            "actions": self._actions,
            "round": self._round,
            "plan": self._plan,
            "done": self._done,
            "versions": len(self.versions),
            "room": state.room,
            "at": state.at,
            "holding": state.holding,
            "things": self.things.setdefault((state.open, tuple(state.states.items())), len(self.things)),
        }
        if self.subtasks:
            show["node"] = self.subtasks.in_hand
        if self.guesses:
            show["node"] = show["leaf"] = self.guesses.leaf
        phase = f"{'Round' if self._is_log else 'Plan'} {self._round}" if self._round else "Start"
        self.steps.append(Step(caption, phase, self._numbers.get(question or ""), show))
        self._unshown = None
        return show

    def _quote(self, show: MapShow, wrote: str | None = None, saw: str | None = None) -> None:
        """Each text is sent once, however often an agent repeats itself."""
        if wrote is not None:
            show["wrote"] = self.texts.setdefault(wrote, len(self.texts))
        if saw is not None and self.atlas.observed:
            show["saw"] = self.texts.setdefault(saw, len(self.texts))

    @property
    def _caller(self) -> str:
        return f"Call {self._calls}" if self._calls else "The agent"

    def _tell(self, event: Event, following: Event | None) -> None:
        now = len(self.steps)
        match event:
            case Answered():
                self._calls = None if self._calls is None else self._calls + 1
                self._unshown = event.question
                if self.guesses:
                    self.guesses.leaf = None
                self._begin_round()
            case Formalized():
                self._begin_round()
                self.versions.append(pddl_version(event, self.versions[-1] if self.versions else None))
                self._add("formalized", captions.formalized(event, self._caller), event.question)
            case Planned():
                self._planned(event)
            case Acted():
                self._acted(event, following)
            case AttemptFailed() if event.attempt > self._failed or not self._is_log:
                self._attempt_failed(event)
                self._add("failed", captions.failed(event, self._run), self._unshown)
            case Restarted():
                self.atlas.act(event, now)
                self._plan = None
                self._add("restarted", captions.restarted(event))
            case Thought():
                self._quote(self._add("thought", event.caption(), event.question), wrote=event.text)
            case Expanded() if self.subtasks and not event.scope:
                edges = self.subtasks.divide(event, now)
                show = self._add("divided", captions.divided(event, self.subtasks.label(event.node)), event.question)
                show["node"], show["edges"] = event.node, edges
            case Tried() if self.subtasks and not event.scope:
                self.subtasks.tried(event, now)
                self.faults.first["last try"] = now
                is_bare = self._is_log and self.steps[-1].show["event"] in ("began", "divided", "tried")
                caption = event.caption() + " The log holds no action of this try." * is_bare
                self._add("tried", caption, event.question)["node"] = event.node
            case Divided() if self.guesses:
                self._divided(event, self.guesses)
            case Pursued():
                self._pursued = event
            case RuledOut() if self.guesses:
                self._ruled_out.append(event)
                if not (isinstance(following, RuledOut) and _cause_of(following) == _cause_of(event)):
                    self._prune(self.guesses)
            case MethodStep():
                self._add("method", event.caption(), event.question)
            case Finished():
                self._calls = self._run.api_calls
                if self.guesses:
                    self.guesses.finish(bool(event.success), now)
                self._add("finished", captions.finished(event, self._run), self._unshown)

    def _begin_round(self) -> None:
        if self._has_rounds and not self._in_round:
            self._in_round, self._round, self._plan, self._done = True, self._round + 1, None, 0

    def _planned(self, event: Planned) -> None:
        self._begin_round()
        self.atlas.plan(event, len(self.steps), self._pursued.leaves if self._pursued else ())
        self._plan, self._in_round = self.atlas.latest_plan, False
        if self.guesses and self._pursued:
            self._pursue(self._pursued, self.guesses)
            return
        source = self._caller if event.question or self._is_log else "With no call, it"
        caption = captions.planned(event, "The solver" if self.versions else source, not self.atlas.observed)
        self._add("planned", caption, event.question)

    def _divided(self, event: Divided, tree: Guesses) -> None:
        again = tree.has_run_out(event.node)
        edges = tree.divide(event, len(self.steps))
        if again and edges:
            self.faults.first.setdefault("regrown", len(self.steps))
        caption = guess_captions.divided(event, tree, self._caller, again)
        show = self._add("regrown" if again else "divided", caption, event.question)
        show["node"], show["edges"] = event.node, edges

    def _pursue(self, event: Pursued, tree: Guesses) -> None:
        before, was_asked = tree.pursued, self._calls != self._calls_at_last_plan
        self._pursued, self._calls_at_last_plan = None, self._calls
        tree.pursue(event, len(self.steps))
        switches = not was_asked and not set(event.edges) <= set(before)
        self._add("switched" if switches else "planned", guess_captions.pursued(tree, before, was_asked), self._unshown)

    def _prune(self, tree: Guesses) -> None:
        """All that one observation or one rejection rules out is one step. A rejection climbs to the highest node."""
        events, self._ruled_out, now = self._ruled_out, [], len(self.steps)
        edges = tree.rule_out(events, now)
        nodes = [tree.ways[event.edge].node for event in events]
        origin = events[0].leaf if events[0].by == "rejection" else None
        origin = origin if events[0].given_up is None else events[0].given_up
        above = [node for node in tree.above(origin) if node in nodes] if origin is not None else []
        taken = [tree.ways[event.edge].node for event in events if event.edge in tree.pursued]
        node = above[-1] if above else min(taken or nodes, key=lambda node: len(tree.above(node)))
        name = "traced" if above else "pruned"
        self.faults.first.setdefault(name, now)
        show = self._add(name, guess_captions.ruled_out(events, tree, node, origin if above else None))
        show["node"], show["edges"] = node, edges
        if above and origin is not None:
            show["origin"], tree.leaf = origin, None

    def _acted(self, event: Acted, following: Event | None) -> None:
        before, now, observed = self.atlas.knowledge, len(self.steps), self.atlas.observed
        self.atlas.act(event, now)
        if self.guesses:
            self.guesses.act(self._done, event.accepted, now)
        self._actions += 1
        self._done += event.accepted
        loop = self.faults.acted(event, now)
        if event.expected or not event.accepted:
            kind: Literal["mismatch", "rejection"] = "mismatch" if event.accepted else "rejection"
            side = _side_of_setback(event, before, observed)
            self.setbacks.append({"kind": kind, "step": now, "room": before.room, "at": before.at, "direction": side})
        if (self._is_log or observed) and not event.accepted:
            failure = following if self._is_log and isinstance(following, AttemptFailed) else None
            caption = captions.refused(event, failure, self._run)
            if failure:
                self._attempt_failed(failure)
        else:
            caption = captions.acted(event, before, observed, self.wanted["item"] if self.wanted else "")
        show = self._add("acted", f"{caption} {loop}".rstrip(), self._unshown)
        self._quote(show, event.action, event.observation)

    def _attempt_failed(self, event: AttemptFailed) -> None:
        """Its step is the next to be added."""
        now, state = len(self.steps), self.atlas.knowledge
        latest = self.setbacks[-1] if self.setbacks else None
        if not latest or latest["kind"] != "rejection" or latest["step"] < now - 1 or "verdict" in latest:
            self.setbacks.append(
                {"kind": "failure", "step": now, "room": state.room, "at": state.at, "direction": None}
            )
        self.setbacks[-1]["verdict"] = Blame(
            step=now,
            attempt=event.attempt,
            cause=(cause := cause_name(event.cause, self._run)),
            meaning=captions.CAUSES.get(cause, ""),
            reason=event.reason,
        )
        self.faults.failed(event, now)
        self._failed, self._in_round = event.attempt, False


def _cause_of(event: RuledOut) -> tuple[str, int | None]:
    return event.by, event.given_up


def _side_of_setback(event: Acted, before: Knowledge, observed: bool) -> str | None:
    """The exit that led elsewhere, or the wall or door that was in the way. Other rejections have no side."""
    exits = before.exits.get(before.room, {})
    if event.accepted:
        return exits.get(event.room)
    walls = OFFSETS.keys() - set(exits.values()) if any(exits.values()) else set()
    return next((word for word in words_of(event.action)[-1:] if word in (OFFSETS if observed else walls)), None)
