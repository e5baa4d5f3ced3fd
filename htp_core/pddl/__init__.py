"""PDDL for domains and formalizers alike: finding it in files and replies, reading it, simulating it and solving it."""
