"""Selection: which divisible leaf of a hyperchain is expanded next."""

import re
from collections.abc import Sequence
from itertools import filterfalse

from pydantic import AliasChoices, Field

from htp_core.methods.htp.branches import Expansion
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.excerpts import outline_around
from htp_core.methods.htp.expansion import attach
from htp_core.methods.htp.library import RuleLibrary
from htp_core.methods.htp.patterns import same_label
from htp_core.methods.htp.structure import Hyperchain
from htp_core.runs import NoReadableReply, Question, Reply, Unreadable, holds_whole_json, pick_some, read_json, to_json
from htp_core.runs.events.planning import Selected

_MOST_LISTED = 50
_NUMBERED = re.compile(r"\W*(?:(?:candidate|leaf|option|number|choice)\W*)?\d{1,9}(?:\W*$|[.:)] )", re.IGNORECASE)


class _Choice(Reply):
    choice: str = Field(validation_alias=AliasChoices("choice", "leaf", "candidate"))
    why: str | None = None


def select(
    library: RuleLibrary, context: SearchContext, round: int, chains: Sequence[Hyperchain]
) -> dict[Hyperchain, int]:
    """The leaf of each hyperchain. One that gets no readable reply ends here."""
    evident = {chain.id: _evident(context, library, chain) for chain in chains}
    questions = {chain.id: _question(context, round, chain) for chain in chains if evident[chain.id] is None}
    answers = dict(zip(questions, context.session.try_all(list(questions.values())), strict=True))
    leaves = {}
    for chain in chains:
        answer = evident[chain.id] or answers[chain.id]
        question = questions[chain.id].id if chain.id in questions else None
        if isinstance(answer, NoReadableReply):
            attach(context, round, chain, chain.open[0], Expansion((), unreadable=str(answer)), questions[chain.id])
            continue
        leaf, why = answer
        context.session.emit(
            Selected(round=round, chain=chain.id, node=leaf, among=len(chain.open), why=why, question=question)
        )
        leaves[chain] = leaf
    return leaves


def read_choice(reply: str, labels: Sequence[str]) -> tuple[int, str]:
    """The index of the option that a reply names by its number or its label, and the reason given."""
    bare = reply.strip().strip("`*.").strip()
    if bare.isdecimal() or any(same_label(bare, label) for label in labels):
        choice = _Choice(choice=bare)
    else:
        choice = read_json(reply, _Choice, _loosely)
    for index, label in enumerate(labels):
        if choice.choice.strip() == str(index + 1) or same_label(choice.choice, label):
            return index, choice.why or ""
    numbers = re.findall(r"\d{1,9}", choice.choice)  # as in "Candidate 2" or "2. [Rome]"
    if numbers and _NUMBERED.match(choice.choice) and 1 <= int(numbers[0]) <= len(labels):
        return int(numbers[0]) - 1, choice.why or ""
    raise Unreadable(f'"choice" must be a number from 1 to {len(labels)}.')


def _loosely(found: object) -> object:
    """A choice in a list of one."""
    if not isinstance(found, dict):
        return found
    return {key: value[0] if isinstance(value, list) and len(value) == 1 else value for key, value in found.items()}


def _evident(context: SearchContext, library: RuleLibrary, chain: Hyperchain) -> tuple[int, str] | None:
    """The leaf to take where there is nothing to ask."""
    if (reopened := context.back_at(chain).leaf) is not None:
        return reopened, "It is the leaf that was reopened."
    if len(chain.open) == 1:
        return chain.open[0], "It is the only divisible leaf."
    if context.settings.without == "selection":
        return chain.open[0], "Without selection, the leftmost leaf is taken."
    # A leaf that can be divided in only one way gives the same children whenever its turn comes.
    for leaf in filterfalse(chain.tree.with_choice.__contains__, chain.open):
        if library.forced_branch(chain.label(leaf)):
            return leaf, "Its rule leaves no choice, so it goes first."
        chain.tree.with_choice.add(leaf)
    return None


def _question(context: SearchContext, round: int, chain: Hyperchain) -> Question[tuple[int, str]]:
    labels = [chain.label(leaf) for leaf in chain.open]
    chosen = not chain.tree.fixed.issuperset(chain.edges.values())  # or else the leaves tell all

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
        prompt=context.search_prompt(
            "select", outline=outline_around(chain, chain.open[0]) if chosen else (), leaves=labels[:_MOST_LISTED]
        ),
        is_whole=holds_whole_json,
        parse=parse,
        focus={"chain": chain.id},
        by_rules=context.by_rules(lambda rules: write(*rules.select(chain))),
        menu=lambda: pick_some(
            "Pick one leaf, here or in the tree.",
            labels[:_MOST_LISTED],
            lambda picked: write(chain.open[picked[0]], ""),
            most=1,
            targets=list(map(str, chain.open)),
        ),
    )
