"""A formalizer's PDDL, and how it changed from one version to the next."""

import re
from collections import Counter
from difflib import unified_diff

from htp_core.runs.events.episodes import Formalized
from htp_core.views.episodes.scene import PddlVersion

_FACT = re.compile(r"\((?::goal|not) ?\([^()]*\) ?\)|\((?!:objects)[^()]*\)")
"""An innermost bracket, with the goal or the negation around it."""


def pddl_version(event: Formalized, previous: PddlVersion | None) -> PddlVersion:
    """Its changes are lines that start with "+", "-" or a space, and "…" for those that are left out."""
    changes = previous and {
        "domain": _changed_lines(previous["files"]["domain"], event.domain),
        "problem": _changed_facts(previous["files"]["problem"], event.problem)
        or _changed_lines(previous["files"]["problem"], event.problem),
    }
    files = {"domain": event.domain, "problem": event.problem}
    return {"files": files, "changes": changes, "solved": event.solved, "message": event.message}


def _changed_lines(old: str, new: str) -> list[str]:
    lines = list(unified_diff(old.splitlines(), new.splitlines(), n=1, lineterm=""))
    return ["…" if line.startswith("@@") else line for line in lines[3:]]


def _changed_facts(old: str, new: str) -> list[str]:
    """Models put many facts on a line, and reorder them as they like, so lines would hide what changed."""
    before, after = (Counter(_FACT.findall(" ".join(text.split()))) for text in (old, new))
    return [f"+{fact}" for fact in after - before] + [f"-{fact}" for fact in before - after]
