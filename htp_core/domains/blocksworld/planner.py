"""What the general method needs to know about one Blocksworld task."""

from collections.abc import Iterator, Sequence

from htp_core.domains.blocksworld import plans
from htp_core.domains.blocksworld.answers import BlocksAnswers
from htp_core.domains.blocksworld.checker import GOAL
from htp_core.domains.blocksworld.outline import Reader
from htp_core.domains.blocksworld.statements import read_problem, write_problem
from htp_core.domains.blocksworld.subgoals import actions_for, reach, tower_by_tower
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import Action, Fact, Problem, State, clear, placed
from htp_core.hypertree.library import RuleLibrary
from htp_core.hypertree.notation import parse_library
from htp_core.hypertree.planner import Assignment, Planner, Solution, SolutionMenu, Work
from htp_core.hypertree.structure import ROOT, Hyperchain
from htp_core.runs.events.planning import Check
from htp_core.runs.header import Task
from htp_core.runs.prompts import render
from htp_core.runs.session import Session


class BlocksPlanner(Planner):
    plan_needs_results = False

    def __init__(self, words: Vocabulary, task: Task) -> None:
        self._words = words
        self._problem = read_problem(words, task.query, f"Task {task.id}")
        self._reader = Reader(words, self._problem)
        self._library = parse_library(words.text("library"))
        self.rule_based = BlocksAnswers(self._reader)
        self.query = f"{words.text('actions')}\n\n{task.query}"
        self.plan_format = (
            "Write [PLAN], then one action a line, then [PLAN END]. Word each action as one of: "
            f"{'; '.join(plans.forms(words.actions.values()))}."
        )
        self.example, self.worked_example = _examples(words, self._library)

    def library(self, session: Session) -> RuleLibrary:
        return self._library

    def check_branch(self, chain: Hyperchain, leaf: int, children: Sequence[str]) -> None:
        for label in children:
            self._reader.subgoal(label)

    def is_subtask(self, outline: Hyperchain, node: int) -> bool:
        return node != ROOT

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        words, subgoal = self._words, self._reader.subgoal(outline.label(node))
        earlier = list(self._reader.actions(work))
        reported = [solution.result for solution in work.solutions.values()]
        # Rules and menus follow the earlier steps from the start. The prompt never shows what they find.
        state = self._problem.start.after(*earlier)

        def solution(parts: Sequence[Sequence[Action]]) -> Solution:
            steps: dict[int, list[str]] = {}
            for part, actions in zip(outline.children(node) or [node] * len(parts), parts, strict=True):
                steps.setdefault(part, []).extend(map(words.step, actions))
            end = state.after(*(action for actions in parts for action in actions))
            return Solution({part: lines for part, lines in steps.items() if lines}, words.listed(end.facts()))

        def picked(picks: Sequence[str]) -> list[Action]:
            return self._reader.actions_in(Solution({node: picks}, ""))

        def options(picks: Sequence[str]) -> list[str]:
            now = state.after(*picked(picks))
            return [] if now.holds(subgoal) else sorted(map(words.step, now.possible()))

        return Assignment(
            instruction=render(__package__, "assignment", forms=plans.forms(words.steps.values())),
            knowledge=render(
                __package__, "progress", steps=list(map(words.step, earlier)), state="".join(reported[-1:])
            ),
            by_rules=lambda: solution(reach(state, subgoal)),
            check=self._reader.actions_in,
            menu=SolutionMenu(
                hint=f"Pick one action after another until this is true: {words.fact(subgoal)}.",
                options=options,
                solution=lambda picks: solution(_by_part(state, subgoal, picked(picks))),
                least=0,
            ),
        )

    def read_plan(self, reply: str) -> str:
        return plans.write_plan(self._words, plans.read_plan(self._words, self._problem.blocks, reply))

    def deciders(self, outline: Hyperchain, check: Check) -> Sequence[int]:
        if check.group != GOAL:
            return ()
        subgoals = self._reader.subgoals(outline)
        return [node for node, subgoal in subgoals.items() if self._words.fact(subgoal) == check.name]


def _by_part(state: State, subgoal: Fact, actions: Sequence[Action]) -> list[list[Action]]:
    """Clicked actions, each under the first part of the sub-goal that was still to do."""
    parts: list[list[Action]] = [[] for _ in range(len(subgoal.blocks) + 1)]
    at = 0
    for action in actions:
        while at < len(subgoal.blocks) and state.held is None and state.holds(clear(subgoal.blocks[at])):
            at += 1
        parts[at].append(action)
        state = state.after(action)
    return parts


def _examples(words: Vocabulary, library: RuleLibrary) -> tuple[str, str]:
    """One small task: with its plan, and worked through as an outline."""
    first, second, third = words.names[:3]
    problem = Problem(State(((first, third), (second,))), (placed(first, second), placed(second, third)))
    state, plan, lines = problem.start, [], ["[Plan]"]
    for subgoal in tower_by_tower(problem):
        label, actions = words.subgoal(subgoal), actions_for(state, subgoal)
        lines += [f"  [{label}]", *_worked(words, library.forced_branch(label) or (), reach(state, subgoal))]
        state = state.after(*actions)
        lines.append(f"    Now: {words.listed(state.facts())}.")
        plan += actions
    statement = write_problem(words, problem)
    return f"{statement}\n{plans.write_plan(words, plan)}", "\n".join([statement, *lines])


def _worked(words: Vocabulary, labels: Sequence[str], parts: Sequence[Sequence[Action]]) -> Iterator[str]:
    for label, actions in zip(labels, parts, strict=True):
        yield f"    [{label}]"
        yield from (f"      {words.step(action)}" for action in actions)
