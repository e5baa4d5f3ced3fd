"""What a header of format 1 did not store: its id, and the wording of its prompts. Its tables may never change."""

from typing import Any

from htp_core.runs.header import Header
from htp_core.runs.questions import fingerprint

_SETTINGS = (
    *("kind", "method", "width", "branches", "depth", "pruning", "without"),
    *("strategy", "priors", "prior_noise", "observability", "switch_after", "threshold"),
)
_IDENTIFYING = {
    **dict.fromkeys(("type", "temperature", "max_tokens", "seed", "repeat"), True),
    "task": {"domain", "id", "query", "data", "hidden", "difficulty", "source"},
    "answerer": {"kind", "name", "server"},
    "parent": {"id", "name", "at", "reply"},
}
# The two halves of the wording that format 1 was released with. A domain has a second one, for HTP.
_METHODS = {"htp": "89b78af7", "cot": "9d373471", "one-shot": "714d61f3", "tot": "89b78af7"}
_STRATEGIES = "de43a06b"
_DOMAINS = {
    "blocksworld": ("81d2fc44", "501853e1"),
    "mystery": ("81d2fc44", "501853e1"),
    "trip": ("3ceb67bf", "67543d90"),
    "travel": ("52bf88e9", "ea2623a8"),
    "custom": ("a4d9071a", "75bcf143"),
    "coin": ("db5c3e6b", "db5c3e6b"),
    "household": ("594331d2", "594331d2"),
}


def migrated(header: Header) -> Header:
    method = header.settings.method_name
    first = _STRATEGIES if header.settings.kind == "play" else _METHODS.get(method)
    second = _DOMAINS.get(header.task.domain, ("", ""))[method == "htp"]
    return header.model_copy(update={"id": derived_id(header), "wording": f"{first}-{second}" if first else ""})


def derived_id(header: Header) -> str:
    """The id that format 1 gave a run: a fingerprint of its header. A run that an address makes anew has it too."""
    fields: Any = _IDENTIFYING | {"settings": {*_SETTINGS, *header.settings.spelt_out()}}
    return fingerprint(header.model_dump(mode="json", include=fields, exclude_none=True))


def shortcoming(header: Header) -> str | None:
    """Why a plan that was begun with the prompts of format 1 must not be compared as later ones are."""
    if header.wording.partition("-")[0] not in _METHODS.values():
        return None
    return "reworded" if header.task.domain == "trip" else "unequal aids"
