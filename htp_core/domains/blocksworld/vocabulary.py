"""The two ways of speaking about one world: as blocks, and with every word disguised."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from htp_core.domains.blocksworld.world import ARITY, Action, Fact
from htp_core.runs import prompt_files

# The first twelve are PlanBench's, in the order of its letters.
COLOURS = (
    *("red", "blue", "orange", "yellow", "white", "magenta", "black", "cyan", "green", "violet", "silver", "gold"),
    *("brown", "pink", "teal", "navy", "olive", "lime", "maroon", "coral"),
)


@dataclass(frozen=True)
class Vocabulary:
    domain: str
    noun: str
    names: tuple[str, ...]
    """For PDDL's objects a, b, c and so on."""
    predicates: Mapping[str, str]
    """The kind of fact that each PDDL predicate states."""
    operators: Mapping[str, str]
    """The PDDL name of each kind of action."""
    facts: Mapping[str, str]
    actions: Mapping[str, str]
    """As a plan is written."""
    steps: Mapping[str, str]
    """Actions in short, for nodes."""
    subgoals: Mapping[str, str]
    """Facts as the rule library labels them."""

    def fact(self, fact: Fact) -> str:
        return self.facts[fact.kind].format(*fact.blocks)

    def listed(self, facts: Iterable[Fact]) -> str:
        return ", ".join(map(self.fact, facts))

    def action(self, action: Action) -> str:
        return self.actions[action.kind].format(*action.blocks)

    def step(self, action: Action) -> str:
        return self.steps[action.kind].format(*action.blocks)

    def subgoal(self, fact: Fact) -> str:
        return self.subgoals[fact.kind].format(*fact.blocks)

    def text(self, name: str) -> str:
        """The file of this vocabulary in `prompts`, where `{}` stands for its domain."""
        return prompt_files(__package__)[name.format(self.domain)].strip()

    @property
    def by_letter(self) -> dict[str, str]:
        return dict(zip(ascii_lowercase, self.names, strict=False))


PLAIN = Vocabulary(
    domain="blocksworld",
    noun="block",
    names=COLOURS,
    predicates={kind: kind for kind in ("on", "ontable", "clear", "holding", "handempty")}
    | {"on-table": "ontable", "arm-empty": "handempty", "hand-empty": "handempty"},
    operators={kind: kind for kind in ARITY},
    facts={
        "on": "{} is on top of {}",
        "ontable": "{} is on the table",
        "clear": "{} is clear",
        "holding": "the hand is holding {}",
        "handempty": "the hand is empty",
    },
    actions={
        "pick-up": "pick up the {} block",
        "put-down": "put down the {} block",
        "stack": "stack the {} block on top of the {} block",
        "unstack": "unstack the {} block from on top of the {} block",
    },
    steps={
        "pick-up": "pick up {}",
        "put-down": "put down {}",
        "stack": "stack {} on {}",
        "unstack": "unstack {} from {}",
    },
    subgoals={"on": "{} on top of {}", "ontable": "{} on the table"},
)

DISGUISED = Vocabulary(
    domain="mystery",
    noun="object",
    names=tuple(ascii_lowercase[: len(COLOURS)]),
    predicates={"craves": "on", "planet": "ontable", "province": "clear", "pain": "holding", "harmony": "handempty"},
    operators={"pick-up": "attack", "put-down": "succumb", "stack": "overcome", "unstack": "feast"},
    facts={
        "on": "{} craves {}",
        "ontable": "planet {}",
        "clear": "province {}",
        "holding": "pain {}",
        "handempty": "harmony",
    },
    actions={
        "pick-up": "attack object {}",
        "put-down": "succumb object {}",
        "stack": "overcome object {} from object {}",
        "unstack": "feast object {} from object {}",
    },
    steps={
        "pick-up": "attack {}",
        "put-down": "succumb {}",
        "stack": "overcome {} from {}",
        "unstack": "feast {} from {}",
    },
    subgoals={"on": "{} craves {}", "ontable": "planet {}"},
)
