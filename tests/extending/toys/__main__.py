"""`htp`, with the toys."""

from htp_core.cli import main
from tests.extending.toys import LINES

for registry, name, line in LINES:
    registry.lines[name] = line
main()
