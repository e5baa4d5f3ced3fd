"""A user's rule library in a domain that has one of its own."""

from collections.abc import Sequence

from htp_core.domains.domain import Domain
from htp_core.domains.general import GeneralGuidance
from htp_core.methods.briefing import Support
from htp_core.methods.htp import Guidance, Menus, RuleBased, parse_library
from htp_core.runs import Task, edited
from htp_core.runs.prompts import built_in, current_edits, full_name


def library_name(domain: Domain) -> str:
    """The name of the edit that replaces its library."""
    return full_name(domain.prompts[0], domain.library) if domain.prompts else ""


def foreign_library(domain: Domain) -> str | None:
    """The library among the current edits, if the domain's guidance cannot work with it."""
    given = current_edits().get(library_name(domain))
    if given is None or (own := built_in(domain.prompts[0]).get(domain.library)) is None:
        return None
    return None if domain.understands(parse_library(own), parse_library(given)) else given


def supports_of(domain: Domain, task: Task, aids: bool) -> Sequence[Support]:
    """With a foreign library, HTP has general guidance, and neither rule-based answers nor menus."""
    if (library := foreign_library(domain)) is None:
        return domain.supports(task, aids)
    with edited({name: text for name, text in current_edits().items() if name != library_name(domain)}):
        others = [each for each in domain.supports(task, aids) if not isinstance(each, Guidance | RuleBased | Menus)]
    return [GeneralGuidance(library, domain.briefing(task, aids).knowledge), *others]
