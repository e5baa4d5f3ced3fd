"""Whether the outline behind a wrong plan was sound: it is copied out as a plan, and the checker judges that."""

from htp_core.domains import DOMAINS
from htp_core.domains.own_library import supports_of
from htp_core.errors import InputError, RunStopped
from htp_core.methods.htp import Hyperchain, RuleBased, Solution, Work
from htp_core.methods.htp.structure import Hypertree
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Run, Unreadable, edited
from htp_core.runs.events.common import RULES
from htp_core.runs.events.planning import Decided, Expanded, Refined, Rooted, Solved
from htp_core.runs.events.repairs import Backtracked, Reopened, Restored


def outline_passes(run: Run) -> bool | None:
    """For a run whose plan failed. None where no code can copy the outline out, as with a path of free thoughts."""
    task, settings = run.header.task, run.header.settings
    if not (isinstance(settings, PlanSettings) and settings.make_method().divides and task.domain in DOMAINS):
        return None
    if run.answered_by == RULES.label:  # its plan is that very copy
        return False
    domain = DOMAINS[task.domain]
    try:
        with edited(run.header.edits or {}):
            rules = RuleBased.among(supports_of(domain, task.public(), settings.aids))
        if rules is None:
            return None
        outline, work = _worked_outline(run)
        sources = [work] * bool(work.solutions) + [Work()] * rules.outline_holds_plan
        verdicts = [domain.check(task, rules.write_plan(outline, each)).verdict.success for each in sources]
    except (
        InputError,
        RunStopped,
        Unreadable,
        LookupError,
        ValueError,
    ):  # an edited file, or labels of another wording
        return None
    return any(verdicts) if verdicts else None


def _worked_outline(run: Run) -> tuple[Hyperchain, Work]:
    """The hyperchain that was decided on, and what self-guided planning made of it."""
    chains: dict[int, Hyperchain] = {}
    work, chosen = Work(), -1
    before = chosen, work
    for event in (each for each in run.events if not each.scope):
        match event:
            case Rooted():
                chains[0] = Hypertree(event.root.label).first_chain()
            case Expanded():
                chain = chains[event.chain]
                for branch in event.branches:
                    labels, divisible = [n.label for n in branch.children], [n.divisible for n in branch.children]
                    edge = chain.tree.attach(event.node, labels, divisible)
                    chains[branch.chain] = chain.taking(event.node, edge, branch.confidence)
            case Decided():
                chosen = event.chain
            case Refined():
                work.notes[event.node] = event.note
            case Solved():
                for growth in event.grown:  # so that later nodes get their ids
                    for step in growth.steps:
                        chains[0].tree.add(growth.node, step.label)
                steps = {growth.node: [step.label for step in growth.steps] for growth in event.grown}
                work.solutions[event.node] = Solution(steps, event.result)
            case Backtracked():
                chains[event.chain] = chains[event.earlier]
            case Reopened():
                before = chosen, Work(dict(work.notes), dict(work.solutions))
                chains[event.chain] = chains[chosen].undividing(event.undivided)
            case Restored():
                chosen, work = before
    outline = chains[chosen]
    return outline, Work(work.notes, {n: work.solutions[n] for n, _ in outline.walk() if n in work.solutions})
