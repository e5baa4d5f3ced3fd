"""The domains that methods plan in. A new one is a folder and a line in `DOMAINS`."""

from htp_core.domains.domain import Domain
from htp_core.registry import Registry

DOMAINS: Registry[Domain] = Registry(
    "domain",
    {
        "blocksworld": "htp_core.domains.blocksworld:BLOCKSWORLD",
        "mystery": "htp_core.domains.blocksworld:MYSTERY",
        "trip": "htp_core.domains.trip:TRIP",
        "travel": "htp_core.domains.travel:TRAVEL",
        "pddl": "htp_core.domains.pddl:PDDL",
        "custom": "htp_core.domains.custom:CUSTOM",
    },
)
