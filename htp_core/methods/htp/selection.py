"""Selection: which divisible leaf of a hyperchain is expanded next."""

from collections.abc import Sequence

from pydantic import AliasChoices, Field

from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.expansion import brief_outline
from htp_core.methods.htp.library import RuleLibrary
from htp_core.methods.htp.patterns import same_label
from htp_core.methods.htp.structure import Hyperchain
from htp_core.runs import Question, Reply, Unreadable, pick_some, read_json, to_json
from htp_core.runs.events.planning import Selected


class _Choice(Reply):
    choice: str = Field(validation_alias=AliasChoices("choice", "leaf", "candidate"))
    why: str | None = None


def select(context: SearchContext, library: RuleLibrary, round: int, chains: Sequence[Hyperchain]) -> list[int]:
    evident = {chain.id: _evident(context, library, chain) for chain in chains}
    questions = {chain.id: _question(context, library, round, chain) for chain in chains if evident[chain.id] is None}
    answers = dict(zip(questions, context.session.ask_all(list(questions.values())), strict=True))
    leaves = []
    for chain in chains:
        leaf, why = evident[chain.id] or answers[chain.id]
        question = questions[chain.id].id if chain.id in questions else None
        context.session.emit(
            Selected(round=round, chain=chain.id, node=leaf, among=len(chain.open), why=why, question=question)
        )
        leaves.append(leaf)
    return leaves


def read_choice(reply: str, labels: Sequence[str]) -> tuple[int, str]:
    """The index of the option that a reply names by its number or its label, and the reason given."""
    bare = reply.strip().strip("`*.").strip()
    if bare.isdecimal() or any(same_label(bare, label) for label in labels):
        choice = _Choice(choice=bare)
    else:
        choice = read_json(reply, _Choice)
    for index, label in enumerate(labels):
        if choice.choice.strip() == str(index + 1) or same_label(choice.choice, label):
            return index, choice.why or ""
    raise Unreadable(f'"choice" must be a number from 1 to {len(labels)}.')


def _evident(context: SearchContext, library: RuleLibrary, chain: Hyperchain) -> tuple[int, str] | None:
    """The leaf to take where there is nothing to ask."""
    if len(chain.open) == 1:
        return chain.open[0], "It is the only divisible leaf."
    if context.settings.without == "selection":
        return chain.open[0], "Without selection, the leftmost leaf is taken."
    # A leaf that can be divided in only one way gives the same children whenever its turn comes.
    fixed = next((leaf for leaf in chain.open if library.forced_branch(chain.label(leaf))), None)
    return None if fixed is None else (fixed, "Its rule leaves no choice, so it goes first.")


def _question(context: SearchContext, library: RuleLibrary, round: int, chain: Hyperchain) -> Question[tuple[int, str]]:
    labels = [chain.label(leaf) for leaf in chain.open]

    def parse(reply: str) -> tuple[int, str]:
        index, why = read_choice(reply, labels)
        return chain.open[index], why

    def write(leaf: int, why: str) -> str:
        return to_json(choice=chain.open.index(leaf) + 1, why=why)

    return Question(
        id=f"round {round}/chain {chain.id}/select",
        kind="select",
        title="Which leaf should be divided next?",
        facts=[chain.lines(), labels],
        prompt=context.search_prompt("select", outline=brief_outline(library, chain), leaves=labels),
        parse=parse,
        focus={"chain": chain.id},
        by_rules=context.by_rules(lambda rules: write(*rules.select(chain))),
        menu=lambda: pick_some("Pick one leaf.", labels, lambda picked: write(chain.open[picked[0]], ""), most=1),
    )
