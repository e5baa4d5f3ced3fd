"""Stated limits on input, each well above real use. Input past one is refused at once. docs/limits.md lists them."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 100 * MEGABYTE
"""A plain run file on disk may be larger, so that no run outgrows its reader."""
UNPACKED_BYTES = 200 * MEGABYTE
LINES = 1_000_000
VALUES = 5_000_000
"""Values in JSON, or cells in a table. Each takes far more room in memory than in its file."""
FILES = 50_000
NESTING = 100
"""Levels of brackets in JSON or PDDL, and levels of a hypertree."""
NODES = 50_000
EVENTS = 500_000
EVENT_CHARACTERS = 100_000_000
ANSWER_BYTES = 4 * MEGABYTE
"""What is recorded of one call, apart from its prompt. The longest reply fits, whatever its characters."""
ROUNDS = 2_000
"""Rounds of Algorithm 1 when no depth is given; only a library that recurses gets near it."""
RULES = 500
LIBRARY_CHARACTERS = 1_000_000
RULE_CHARACTERS = 20_000
LABEL_CHARACTERS = 500
REPLY_CHARACTERS = 500_000
CELL_CHARACTERS = 1_000_000
"""A cell of a table that holds a Python literal."""

TASK_CHARACTERS = 100_000
PDDL_CHARACTERS = 1_000_000
"""A domain or a problem whose plans are scored. One that is planned is a task."""
QUERY_CHARACTERS = 20_000
"""The query of a user's own problem, which goes into every prompt."""
TEMPLATE_CHARACTERS = 100_000
PROMPT_CHARACTERS = 10_000_000
"""What an edited template may render."""
WISH_CHARACTERS = 2_000
"""What a user says should change in a plan."""
KNOWLEDGE_BYTES = 2 * MEGABYTE
BLOCKS = 100
CITIES = 50
DAYS = 999
PROBLEMS = 10_000
NAMES = 100
"""Of rooms, of receptacles, and of the objects in one receptacle."""
ACTIONS = 5_000
"""In one imported episode, and in a plan for a PDDL problem."""
