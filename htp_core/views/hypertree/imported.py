"""The steps of a plan that was made elsewhere. They tell only what its file records."""

from htp_core.methods.method import Pseudocode
from htp_core.phrases import counted, shortened
from htp_core.runs import Run
from htp_core.runs.events import Event
from htp_core.runs.events.common import Answered
from htp_core.runs.events.pictures import BlocksPicture, ItineraryPicture
from htp_core.runs.events.planning import Checked, Node, PlanWritten, Refined, Rooted, Solved
from htp_core.views.hypertree import captions
from htp_core.views.hypertree.builder import HypertreeShow, Reply, StoryBuilder
from htp_core.views.hypertree.playback import moves_of, size_of


class ImportedStoryBuilder(StoryBuilder):
    """A plan with no tree is `bare`: its moves hang from the root, for the graphs alone."""

    def __init__(self, run: Run) -> None:
        self._run, self._verdict = run, run.last(Checked)
        self._who = run.header.answerer.name or "The model"
        self._is_ours = bool(self._verdict and self._verdict.verdict.checks)
        """Whether the verdict is our checker's."""
        self.bare, self.draws_task = not run.last(Rooted), self._is_ours
        super().__init__(run)

    def pseudocode(self) -> Pseudocode:
        check = ("check", "The checker judges it" if self._is_ours else "The file records a verdict")
        plan = "The model replies with a plan" if self._run.api_calls == 1 else "The file holds the plan"
        return [("root", "Start from the task"), ("plan", plan), check] if self.bare else super().pseudocode()

    def _begin(self, run: Run, root: Node) -> None:
        if self.bare:
            self.divides, self.chosen = False, 0
            self._add("This is the task. The plan that was made for it comes next.", "Task", line="root")
        else:
            caption = f"The task starts as one node. The headings of {self._who}'s working divide it into parts."
            self._add(caption, "Build", line="root", node=root.id)

    def _tell(self, event: Event) -> None:
        match event:
            case Refined():
                caption = captions.because(f"On {self._note(event.node, event.note)} as a whole", event.note)
                self._add(caption, "Work out", event.question, line="guide", node=event.node, note=event.note)
            case Solved():
                edges = [self.growth.grow(len(self.steps), part.node, part.steps) for part in event.grown]
                lines = event.result.split("\n")
                worked = f"{self._note(event.node, event.result)} is worked out in {counted(len(lines), 'line')}"
                caption = f"{worked}{'. The last' * (len(lines) > 1)}: {shortened(lines[-1], 150)}"
                self._add(
                    caption, "Work out", event.question, line="guide", node=event.node, edges=edges, note=event.result
                )
            case PlanWritten():
                self._written(event)
            case _:
                super()._tell(event)

    def _note(self, node: int, text: str) -> str:
        """Keep a node's part of the working, to stand beside the plan. Gives the node's label, quoted."""
        self.working[node] = text
        return captions.quoted(self.growth.nodes[node].label)

    def _written(self, event: PlanWritten) -> None:
        answer, size = self._run.last(Answered), size_of(self._verdict) if self._verdict else ""
        if self.working:
            parts = (f"**{self.growth.nodes[node].label}**\n{text}" for node, text in self.working.items())
            self.reply = Reply(title=f"{self._who}'s working", lines="\n\n".join(parts).split("\n"))
        elif answer and answer.reply.strip():
            self.reply = Reply(title=f"{self._who}'s reply", lines=answer.reply.strip().splitlines())
        plan = f"a plan of {size}" if size else "a plan" if event.text.strip() and not self._is_ours else ""
        if not plan:
            caption = "No plan was read from the reply." if self.reply else "The file has no plan for this task."
        elif not self.bare:
            caption = f"The working is written out as {plan}."
        elif self._run.api_calls == 1:
            caption = f"{self._who} answers in one call" + (f", and {plan} is read from it." if self.reply else ".")
        else:
            caption = f"The file holds {plan}" + ("." if self.reply else ", and not how it was made.")
        self._add(caption, "Plan", event.question, line="plan", frame=0, moves=0)

    def _checked(self, event: Checked) -> None:
        moves = moves_of(event, self.reply["lines"] if self.reply else [])
        if self.bare and moves:
            steps = tuple(Node(self.growth.root + at, move.label) for at, move in enumerate(moves, 1))
            self.growth.grow(len(self.steps), self.growth.root, steps)
        has_frames = isinstance(event.picture, BlocksPicture)
        faulty = HypertreeShow()
        for number, move in enumerate(moves, 1):
            lit = HypertreeShow() if move.line is None else HypertreeShow(replyLine=move.line)
            show = lit | HypertreeShow(line="plan", frame=number * has_frames, moves=number, failing=[*move.checks])
            self._add(move.caption, "Plan", None, **show)
            if move.fails:
                faulty = faulty if "plan" in self.faults else lit
                self._fails(event)
        if isinstance(event.picture, ItineraryPicture):
            for check in event.verdict.checks:
                if check.passed is False and not check.detail.startswith("Day "):
                    caption = captions.failed_check(check.name, check.detail)
                    self._add(caption, "Plan", line="check", frame=0, failing=[check.name])
                    self._fails(event)
        remarks = [check.warning for check in event.verdict.checks if check.passed is None and check.warning]
        caption = " ".join([captions.verdict(event.verdict) if self._is_ours else event.verdict.summary, *remarks])
        show = faulty | HypertreeShow(line="check", frame=len(moves) * has_frames, checked=True)
        self._add(caption, "Plan", None, **show)
        self._fails(event)

    def _fails(self, event: Checked) -> None:
        """A benchmark may accept a plan that has a fault."""
        if event.verdict.success is False:
            self._went_wrong("plan")
