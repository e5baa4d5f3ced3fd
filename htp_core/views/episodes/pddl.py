"""A formalizer's PDDL, and how it changed from one version to the next."""

import re
from collections import Counter
from difflib import unified_diff

from htp_core.runs.events.episodes import Formalized
from htp_core.views.episodes.scene import PddlVersion

_FACT = re.compile(r"\((?::goal|not) ?\([^()]*\) ?\)|\([^()]*\)")
"""An innermost bracket, with the goal or the negation around it."""
_OBJECTS = re.compile(r"\( ?:objects\b([^()]*)\)", re.IGNORECASE)
_TYPED = re.compile(r"(.*?)(?: - (\S+)|$)")
"""Some names, and the type that follows them."""


def pddl_version(event: Formalized, previous: PddlVersion | None) -> PddlVersion:
    """Its changes are lines that start with "+", "-" or a space, and "…" for those that are left out."""
    changes = previous and {
        "problem": _changed_facts(previous["files"]["problem"], event.problem)
        or _changed_lines(previous["files"]["problem"], event.problem),
        "domain": _changed_lines(previous["files"]["domain"], event.domain),
    }
    files = {"domain": event.domain, "problem": event.problem}
    return {"files": files, "changes": changes, "solved": event.solved, "message": event.message}


def _changed_lines(old: str, new: str) -> list[str]:
    lines = list(unified_diff(old.splitlines(), new.splitlines(), n=1, lineterm=""))
    return ["…" if line.startswith("@@") else line for line in lines[3:]]


def _changed_facts(old: str, new: str) -> list[str]:
    """Models put many facts on a line, and reorder them as they like, so lines would hide what changed."""
    before, after = _statements(old), _statements(new)
    return [f"+{fact}" for fact in after - before] + [f"-{fact}" for fact in before - after]


def _statements(problem: str) -> Counter[str]:
    """Each object with its type, and each fact. Comments state nothing."""
    text = " ".join(re.sub(r";.*", "", problem).split())
    objects = [
        f"(:objects {name}{f' - {kind}' if kind else ''})"
        for listed in _OBJECTS.findall(text)
        for names, kind in _TYPED.findall(listed)
        for name in names.split()
    ]
    return Counter([*objects, *_FACT.findall(_OBJECTS.sub("", text))])
