"""Imported episodes, from logs of our own writing."""

from htp_core.importers.importer import Given
from htp_core.importers.importing import read_log


def steps(turns):
    return [{"action": action, "observation": seen} for action, seen in turns]


def imported(folder, *lines, name="log.jsonl"):
    (folder / name).write_text("\n".join(lines))
    return list(read_log(folder / name, Given()))
