"""HyperTree Planning: the structure, the rule notation, Algorithm 1 and what follows it."""
