"""Other people's logs as runs. A new format is a file, and a line in `IMPORTERS`."""

from htp_core.importers.importer import Importer
from htp_core.registry import Registry

IMPORTERS: Registry[Importer] = Registry(
    "format",
    {
        "adapt": "htp_core.importers.adapt:ADAPT",
        "chat": "htp_core.importers.chat:CHAT",
        "pddlego": "htp_core.importers.pddlego:PDDLEGO",
        "episodes": "htp_core.importers.episode_lines:EPISODE_LINES",
        "knowagent": "htp_core.importers.knowagent:KNOWAGENT",
        "planbench": "htp_core.importers.planbench:PLANBENCH",
        "natural-plan": "htp_core.importers.natural_plan:NATURAL_PLAN",
        "htp-authors": "htp_core.importers.htp_authors:HTP_AUTHORS",
        "travelplanner": "htp_core.importers.travelplanner:TRAVELPLANNER",
        "react": "htp_core.importers.react:REACT",
    },
)
"""A log has the first format that recognises it."""
