"""What a student can click in a Blocksworld task."""

from collections.abc import Sequence

from htp_core.domains.blocksworld.answers import HABITS, proposals
from htp_core.domains.blocksworld.outline import Reader
from htp_core.domains.blocksworld.subgoals import top_first
from htp_core.domains.blocksworld.world import Action, Fact, State, clear
from htp_core.methods.htp import Hyperchain, Menus, Proposal, Solution, Work
from htp_core.runs import Menu


class BlocksMenus(Menus):
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def branches(self, chain: Hyperchain, leaf: int) -> Sequence[Proposal]:
        return proposals(self._reader, [*HABITS, (top_first, 0.1, "foundations last")])

    def solution(self, outline: Hyperchain, node: int, work: Work) -> Menu[Solution]:
        reader = self._reader
        state, subgoal = reader.state_after(work), reader.subgoal(outline.label(node))

        def picked(picks: Sequence[str]) -> list[Action]:
            return reader.actions_in(Solution({node: picks}, ""))

        def options(picks: Sequence[str]) -> list[str]:
            now = state.after(*picked(picks))
            return [] if now.holds(subgoal) else sorted(map(reader.words.step, now.possible()))

        return Menu(
            hint=f"Pick one action after another until this is true: {reader.words.fact(subgoal)}.",
            options=options,
            reply=lambda picks: reader.solution(outline, node, state, _by_part(state, subgoal, picked(picks))),
            least=0,
        )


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
