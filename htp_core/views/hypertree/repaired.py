"""The steps of a planning run that may go back into its tree, to repair its plan or to amend it."""

from typing import Unpack

from htp_core.methods.method import Pseudocode
from htp_core.runs import Run
from htp_core.runs.events import Event
from htp_core.runs.events.planning import PlanWritten
from htp_core.runs.events.repairs import Amended, Backtracked, Drafted, Reopened, Restored, Reviewed
from htp_core.views.hypertree import captions, repair_captions
from htp_core.views.hypertree.builder import HypertreeShow, StoryBuilder


class RepairedStoryBuilder(StoryBuilder):
    """Adds the steps of repairs and amendments to those of the paper's method. A run with neither gains none."""

    def __init__(self, run: Run) -> None:
        self.is_amended = run.last(Amended) is not None
        self._review_phase = "Repair" if run.last(Reopened) and not self.is_amended else "Review"
        self._repair_phase = ""
        """From the first draft on, all steps but those of the final plan belong to it."""
        self._reopened: list[int] = []
        self._outline_before = 0
        self._drafted: str | None = None
        """The question that wrote the latest draft."""
        super().__init__(run)

    def pseudocode(self) -> Pseudocode:
        *lines, last = super().pseudocode()
        redo = "redo a node, keep the rest" if self.method.reopens else "rewrite it"
        return [*lines, *[("amend", f"Beyond the paper: on a wish, {redo}")] * self.is_amended, last]

    def _add(self, caption: str, phase: str, question: str | None = None, **show: Unpack[HypertreeShow]) -> None:
        if self._repair_phase and "frame" not in show:
            phase, show["reopened"] = self._repair_phase, self._reopened
        super()._add(caption, phase, question, **show)

    def _tell(self, event: Event) -> None:
        growth, now = self.growth, len(self.steps)
        match event:
            case Backtracked():
                edges = growth.bring_back(now, event.earlier, event.chain)
                caption = repair_captions.backtracked(growth, event, self.divides)
                node, fresh = (growth.edges[edges[0]].parent, edges[:1]) if event.node is None else (event.node, [])
                self._add(caption, "Build", line="backtrack", node=node, chain=event.chain, edges=fresh)
            case Drafted():
                self._repair_phase = self._review_phase
                self._draft("a draft plan", event.question, event.text)
            case Reviewed():
                self._add(repair_captions.reviewed(growth, event), "", event.question, line="review", node=event.node)
            case Amended():
                self._repair_phase = "Amend"
                self._draft("the plan that will be amended", event.question, event.plan)
                self._add(repair_captions.amended(growth, event), "", line="amend", node=event.node)
            case Reopened():
                self._reopen(event, now)
            case Restored():
                growth.bring_back(now, self._outline_before, event.chain)
                self._choose(event.chain, now)
                self.workings.restore(now)
                self._reopened = []
                caption = captions.because("The repair fails, so the earlier plan stands", event.why)
                self._add(caption, "", line="reopen", chain=event.chain)
            case PlanWritten() if self._drafted is not None and self._drafted == event.question:
                self._add("This is the final plan.", "Plan", event.question, line="plan", frame=0)
            case _:
                super()._tell(event)

    def _draft(self, what: str, question: str | None, text: str) -> None:
        self._reopened = []
        if question is None or question != self._drafted:
            self._add(self._as_written(what), "", question, line="plan", note=text)
        self._drafted = question

    def _reopen(self, event: Reopened, now: int) -> None:
        growth, self._outline_before = self.growth, min(self.growth.live)
        growth.bring_back(now, self._outline_before, event.chain, event.undivided)
        faded = growth.end(now, self._outline_before, "reopened", event.why)
        self.workings.reopen(now, event.nodes)
        growth.chains[self._outline_before].fate = "expanded"  # it gives way to the new one, and is not dropped
        self.chosen, self._reopened = event.chain, list(event.nodes)
        amending = self._repair_phase == "Amend"
        caption, line = repair_captions.reopened(growth, event), "amend" if amending else "reopen"
        self._add(
            caption, "", event.question, line=line, node=next(iter(event.nodes), None), edges=faded, note=event.why
        )
