"""PDDL for domains and formalizers alike: finding it in a reply, and solving it."""
