"""Stated limits on input, each well above real use. Input past one is refused at once."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 100 * MEGABYTE
UNPACKED_BYTES = 200 * MEGABYTE
NESTING = 100
"""Levels of brackets in JSON or PDDL, and levels of a hypertree."""
NODES = 50_000
EVENTS = 500_000
ROUNDS = 2_000
"""Rounds of Algorithm 1 when no depth is given; only a library that recurses gets near it."""
RULES = 2_000
LABEL_CHARACTERS = 500
REPLY_CHARACTERS = 500_000
