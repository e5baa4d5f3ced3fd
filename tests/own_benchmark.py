"""The example benchmark, and a fake model that plans it."""

import json
import re
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples" / "benchmark"


def scheduler(request):
    """It books the meetings in the order of the query. Where an outline is shown, it puts the second one first."""
    prompt = request.prompt
    if '"note"' in prompt or '"result"' in prompt:
        return json.dumps({"note": ["Swap two."], "steps": {}, "result": ["Swap two."]})
    hour = int(re.search(r"between (\d+):00", prompt)[1])
    meetings = list(dict(re.findall(r"(\w+) \((\d) hours?\)", prompt)).items())
    if "Swap two." in prompt and "[Times]" in prompt:
        meetings[:2] = meetings[1::-1]
    lines = []
    for name, hours in meetings:
        lines.append(f"{name}: {hour}:00-{hour + int(hours)}:00")
        hour += int(hours)
    return "\n".join(lines)
