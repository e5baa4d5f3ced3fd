"""Streamlit reads Markdown nearly everywhere. Text from users, files and models must stay text."""

import re

# A word joiner, which shows as nothing, breaks up what Streamlit replaces even when it is escaped:
# addresses that become links, `:name:` icons and colours, and arrows such as `->`.
_JOINER = "\u2060"
_REPLACED = re.compile(r":(?=\S)|@|(?<=www)(?=\.)|[-<>~](?=[->=])", re.IGNORECASE)
_MARKS = re.compile(r"[\\`*_{}\[\]()<>#+\-!|~$&=]|(?<=\d)\.(?=\s|$)")


def plain(text: str) -> str:
    """Markdown that shows exactly this text."""
    escaped = _MARKS.sub(r"\\\g<0>", _REPLACED.sub(rf"\g<0>{_JOINER}", text))
    return "  \n".join(line.strip() for line in escaped.splitlines())
