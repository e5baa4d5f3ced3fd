"""What a method is, and what it gets while it runs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar

from htp_core.errors import InputError
from htp_core.methods.briefing import Briefing, Support
from htp_core.methods.feedback import Checker
from htp_core.runs import Calls, Options, Session, render
from htp_core.runs.events.planning import Check
from htp_core.runs.events.repairs import Amended

if TYPE_CHECKING:
    from htp_core.methods.settings import PlanSettings

Pseudocode = list[tuple[str, str]]
"""A method in a few lines, each after the key that steps light it by. Two spaces in front indent a line."""
Wishes = Sequence[Amended]
LAST_LINES = [("plan", "Write the plan"), ("check", "The checker judges it")]


@dataclass(frozen=True)
class Context:
    briefing: Briefing
    supports: Sequence[Support]
    session: Session
    checker: Checker | None = field(default=None, kw_only=True)
    """Only in a run with `--feedback checker`."""

    def prompt(self, package: str, template: str, /, **values: object) -> str:
        """A template of a package, which gets the `query` and all the `knowledge`."""
        return render(package, template, query=self.briefing.query, knowledge=self.briefing.knowledge(), **values)

    def scoped(self, name: str) -> "Context":
        """For another method to run in, with no clash of question ids."""
        return replace(self, session=self.session.scoped(name))


@dataclass(frozen=True)
class Plan:
    text: str
    question: str | None = None
    """The id of the question whose answer it is."""
    deciders: Callable[[Check], Sequence[int]] = lambda check: ()
    """The nodes whose work a check's verdict goes back to."""
    amend: Callable[[Wishes], "Plan"] | None = None
    """How one node is reopened with the latest wish. Without it, the whole plan is written anew."""


class Method:
    """A method with its settings. This base itself stands in for one that only a later version knows."""

    label: ClassVar[str] = ""
    options: ClassVar[type[Options]] = Options
    """Its own settings, which become flags, fields on New run, and columns."""
    ablations: ClassVar[Mapping[str, str]] = {}
    """The modules that `without` can leave out, each with a few words like `about`."""
    inner: ClassVar[tuple[str, ...]] = ()
    """The methods that run inside it, at any depth. Their prompts count as its own."""
    board: ClassVar[str] = "transcript"
    diagram: ClassVar[str] = ""
    """What stands in the tree's place on the board "hypertree", until the plan is played."""
    reopens: ClassVar[bool] = False
    """Whether its plans can be amended at any node, and not only as a whole."""
    runnable: ClassVar[bool] = True
    two_stage: ClassVar[bool] = False
    """Whether it must search for the knowledge that the others are given. Results mark it, and do not rank it."""

    about = ""
    """A few words for under its name in a chart."""
    prompts: tuple[str, ...] = ()
    """The packages whose prompts it sends."""
    caveat = ""
    """A sentence that goes with its figures wherever they are shown."""
    searches = False
    """Whether it uses the width, the branches, the depth and the pruning."""
    divides = False
    """Whether its tree is a hypertree, and not one of thoughts."""
    outline_caption = ""
    """What the player says at the decision, if nothing is decided there."""

    def __init__(self, settings: "PlanSettings") -> None:
        self.settings = settings

    def plan(self, context: Context) -> Plan:
        raise InputError(f"{self.settings.label} is not a method that can plan.")

    def inner_method(self, name: str) -> "Method":
        """It has this method's settings, and leaves no module out."""
        assert name in self.inner, f"'{name}' must be listed in `inner`, or an edit to its prompts would go unnoticed"
        return self.settings.model_validate(
            self.settings.model_dump() | {"method": name, "without": None}
        ).make_method()

    def calls(self, briefing: Briefing) -> Mapping[str, Calls]:
        """Each kind of question that it may ask, and how often. `--model-for` and `--dry-run` go by this."""
        return {"plan": Calls(1, 1, long=True)}

    def pseudocode(self) -> Pseudocode:
        return LAST_LINES

    def why_unfit(self, supports: Callable[[], Sequence[Support]]) -> str | None:
        """Why it cannot plan in the domain that has these, if that is so. They can be slow to make."""
        return None

    def why_rules_cannot(self, supports: Sequence[Support]) -> str | None:
        """Why it means nothing with rule-based answers, if that is so."""
        return "it is a way of prompting a model to reason in free text"
