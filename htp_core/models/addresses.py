"""Model servers' addresses, which may hold credentials and decide who gets the key."""

import ipaddress
import os
from urllib.parse import urlsplit

from htp_core.errors import InputError

OPENAI = "https://api.openai.com/v1"
_DEFAULT_PORTS = {"http": 80, "https": 443}


def environment_address() -> str | None:
    return os.environ.get("OPENAI_BASE_URL", "").strip() or None


def public(address: str) -> str:
    """An address in one standard spelling, without user, password or query: fit to record and to compare."""
    try:
        parts = urlsplit(address.strip())
        host, port = parts.hostname, parts.port
        sound = parts.scheme in _DEFAULT_PORTS and address.strip().isprintable() and "@" not in parts.path
        (host or "").encode("idna")
    except ValueError:
        sound = False
    if not sound or not host or " " in host or "\\" in address:
        # The address is not repeated: where it cannot be read, neither can its password be taken out.
        raise InputError("The model server's address is not valid. It must look like http://localhost:11434/v1.")
    place = f"[{host}]" if ":" in host else host
    if port not in (None, _DEFAULT_PORTS[parts.scheme]):
        place += f":{port}"
    return f"{parts.scheme}://{place}{parts.path.rstrip('/').removesuffix('/chat/completions')}"


def is_environments(address: str) -> bool:
    """Whether this is the server that the environment's key was set for."""
    return public(address) == public(environment_address() or OPENAI)


def is_loopback(address: str) -> bool:
    host = urlsplit(public(address)).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
