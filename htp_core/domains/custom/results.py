"""What a user's `check` returns, as a verdict."""

import reprlib
from collections.abc import Mapping

from htp_core.phrases import shortened
from htp_core.runs.events.planning import Check, Verdict

_FORMS = "Return True or False, a pair (success, reason), or a dict with the key 'success'."
_NAME_CHARACTERS, _REASON_CHARACTERS, _MOST_CHECKS = 80, 2_000, 200


class NoVerdict(Exception):
    pass


def verdict_from(result: object, checker: str) -> Verdict:
    """A failure's `kind` becomes its first failed check, which is what failures are grouped by."""
    success, reason = _outcome(result, "success", "check returned")
    summary = reason or f"{checker} {'accepts' if success else 'rejects'} the plan."
    fields = result if isinstance(result, Mapping) else {}
    checks = _checks(fields.get("checks"))
    if not success and (kind := _name(fields.get("kind"))):
        named = [each for each in checks if each.name == kind and each.passed is False]
        checks = [*(named or [Check(name=kind, passed=False)]), *(each for each in checks if each.name != kind)]
    return Verdict(success=success, summary=summary, checks=tuple(checks))


def _outcome(result: object, key: str, said: str) -> tuple[bool, str]:
    value, reason = result, None
    if isinstance(result, Mapping):
        value, reason = result.get(key), result.get("reason")
    elif isinstance(result, tuple | list) and len(result) == 2:
        value, reason = result
    if getattr(value, "shape", None) == ():  # a scalar of NumPy
        value = value.item()  # type: ignore[attr-defined]
    if not isinstance(value, bool):
        raise NoVerdict(f"{said} {reprlib.repr(result)}. {_FORMS}")
    return value, _text(reason, _REASON_CHARACTERS)


def _checks(given: object) -> list[Check]:
    if given is None:
        return []
    if not isinstance(given, Mapping) or len(given) > _MOST_CHECKS:
        raise NoVerdict(f"'checks' must be a dict of up to {_MOST_CHECKS} names, each with True, False or None.")
    checks = []
    for name, result in given.items():
        said = f"the check '{_name(name)}' is"
        passed, detail = (None, "") if result is None else _outcome(result, "success", said)
        checks.append(Check(name=_name(name) or "unnamed", passed=passed, detail=detail))
    return checks


def _name(given: object) -> str:
    return _text(given, _NAME_CHARACTERS)


def _text(given: object, most: int) -> str:
    if isinstance(given, list | tuple):
        given = "; ".join(map(str, given))
    return "" if given is None else shortened(str(given).encode(errors="replace").decode(), most)
